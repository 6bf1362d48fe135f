//! The operations that a user has. The server and the command line are thin layers over [`App`].

mod diagnostics;
mod error;
mod exports;
mod model;
mod playbook;
mod projects;
mod results;
mod runs;
mod sheets;
mod teaching;
mod upkeep;
pub mod view;

use std::path::PathBuf;
use std::sync::Arc;

pub use diagnostics::MaskedStderr;
pub use error::{Error, ErrorKind, Missing, Mistake, PlaybookError, Result};
pub use exports::{Exported, Verified, json_refusal, verify};
pub use model::connection::ModelChoice;
pub use playbook::file::FILE_LIMIT as PLAYBOOK_LIMIT;
pub use projects::one_off::{EachRow, OneOff};
pub use projects::uploads::UPLOAD_LIMIT;
pub use rowcall_fleet::Access;
pub use rowcall_sheet::google::Endpoints as GoogleEndpoints;
pub use rowcall_sheet::limits::FILE_BYTES as SHEET_LIMIT;
use rowcall_store::Store;
pub use runs::fleet::{FleetChoice, work_for_fleet};
pub use runs::selection::Selection;
pub use sheets::catalog::Catalog;
pub use sheets::source::{SheetInput, SheetSource, read_up_to};
pub use upkeep::{Checkup, back_up, check_up, restore};

#[derive(Clone)]
pub struct App {
    store: Store,
    machine: Arc<Machine>,
    catalogs: Arc<sheets::catalog::Cache>,
    queue: Arc<runs::queue::Queue>,
    /// Held while a project's settings are read, changed and stored.
    editing: Arc<tokio::sync::Mutex<()>>,
    sign_in_window: Arc<tokio::sync::Mutex<Option<projects::sign_in::Window>>>,
    joined: Arc<tokio::sync::Mutex<Option<Arc<runs::fleet::Joined>>>>,
    rescheduled: Arc<tokio::sync::Notify>,
    demonstration: Arc<tokio::sync::RwLock<Option<teaching::demonstration::Live>>>,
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
            demonstration: Arc::default(),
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
