//! The operations that a user has. The server and the command line are thin layers over [`App`].

mod answers;
mod app_map;
mod baselines;
mod cases;
mod catalog;
mod cause;
mod commands;
mod comparison;
mod connection;
mod dashboard;
mod data_rows;
mod demonstration;
mod diagnostics;
mod draft;
mod drawing;
mod environments;
mod error;
mod exports;
mod fleet;
mod interpretations;
mod launch;
mod ledger;
mod log;
mod login;
mod plans;
mod playbook;
mod projects;
mod proposals;
mod questions;
mod queue;
mod record;
mod recorder;
mod repeats;
mod repository;
mod results;
mod review;
mod routines;
mod runs;
mod schedules;
mod selection;
mod sentences;
mod settings;
mod sheets;
mod sign_in;
mod sign_off;
mod source;
mod stages;
mod standing;
mod upkeep;
mod uploads;
pub mod view;
mod vocabulary;
mod webhooks;

use std::path::PathBuf;
use std::sync::Arc;

pub use catalog::Catalog;
pub use connection::ModelChoice;
pub use diagnostics::MaskedStderr;
pub use error::{Error, ErrorKind, Missing, Mistake, PlaybookError, Result};
pub use exports::{Exported, Verified, json_refusal, verify};
pub use fleet::{FleetChoice, work_for_fleet};
pub use playbook::file::FILE_LIMIT as PLAYBOOK_LIMIT;
pub use rowcall_fleet::Access;
pub use rowcall_sheet::google::Endpoints as GoogleEndpoints;
pub use rowcall_sheet::limits::FILE_BYTES as SHEET_LIMIT;
use rowcall_store::Store;
pub use selection::Selection;
pub use source::{SheetInput, SheetSource, read_up_to};
pub use standing::{EachRow, OneOff};
pub use upkeep::{Checkup, back_up, check_up, restore};
pub use uploads::UPLOAD_LIMIT;

#[derive(Clone)]
pub struct App {
    store: Store,
    machine: Arc<Machine>,
    catalogs: Arc<catalog::Cache>,
    queue: Arc<queue::Queue>,
    /// Held while a project's settings are read, changed and stored.
    editing: Arc<tokio::sync::Mutex<()>>,
    sign_in_window: Arc<tokio::sync::Mutex<Option<sign_in::Window>>>,
    joined: Arc<tokio::sync::Mutex<Option<Arc<fleet::Joined>>>>,
    rescheduled: Arc<tokio::sync::Notify>,
    stage: Arc<tokio::sync::RwLock<Option<demonstration::Live>>>,
}

/// The settings that belong to this process, not to a project.
#[derive(Clone, Default)]
pub struct Machine {
    /// The browser's program; found on the machine when absent.
    pub browser: Option<PathBuf>,
    pub headed: bool,
    pub lanes: Option<usize>,
    pub google: GoogleEndpoints,
    pub model: ModelChoice,
    /// The file that declares the commands which routines may run; the data folder's own when absent.
    pub commands: Option<PathBuf>,
    /// The data folder's own when absent.
    pub fleet: Option<FleetChoice>,
    /// How long a paused run waits for the app; a minute when absent.
    pub patience: Option<std::time::Duration>,
}

impl App {
    /// Opens a data folder, by default the user's own.
    pub async fn open(folder: Option<PathBuf>, machine: Machine) -> Result<Self> {
        let folder = upkeep::data_folder(folder)?;
        let store = Store::open(&folder).await.map_err(|cause| Error::Store { folder: Some(folder), cause })?;
        let app = Self {
            store,
            machine: machine.into(),
            catalogs: Arc::default(),
            queue: Arc::default(),
            editing: Arc::default(),
            sign_in_window: Arc::default(),
            stage: Arc::default(),
            rescheduled: Arc::default(),
            joined: Arc::default(),
        };
        app.mark_interrupted().await?;
        Ok(app)
    }

    /// Stops this process's runs, and waits until what they finished is stored and their browsers are closed.
    pub async fn shut_down(&self) {
        self.queue.drain().await;
        self.close_sign_in_window().await;
        self.drop_demonstration(None).await;
        self.joined.lock().await.take();
        self.store.settle().await.ok();
    }
}
