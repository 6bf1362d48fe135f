//! The bundled demo app. It has a port of its own, so that to the studio it is as foreign as any tested site.

mod backend;

use axum::routing::get;
use rowcall_app::view::{AccountInput, Project, ProjectInput, SecretInput};
use rowcall_app::{App, SheetInput, SheetSource};
use rust_embed::Embed;
use serde::Deserialize;
use tokio::sync::Mutex;

use crate::{Port, StartError, files};

#[derive(Embed)]
#[folder = "../../fixtures/demo"]
struct DemoFiles;

/// Each sheet's name and file.
const SHEETS: [(&str, &str); 3] = [
    ("종이배 문구 (한국어)", "paperboat-ko.xlsx"),
    ("Paperboat (English)", "paperboat-en.csv"),
    ("Paperboat orders (vague)", "paperboat-vague-en.csv"),
];

#[derive(Deserialize)]
struct Manifest {
    accounts: Vec<AccountInput>,
    secrets: Option<Vec<SecretInput>>,
}

#[derive(Default)]
pub struct Demo {
    /// The app's address, once it is served.
    url: Mutex<Option<String>>,
}

impl Demo {
    pub async fn open(&self, app: &App) -> Result<Project, StartError> {
        // Held to the end, so that a double click adds the sheets once.
        let mut served = self.url.lock().await;
        let url = match &*served {
            Some(url) => url.clone(),
            None => {
                let port = Port::take(([127, 0, 0, 1], 0).into()).await?;
                let url = served.insert(port.url()).clone();
                let router = backend::router().fallback(get(|uri| async { files::serve::<DemoFiles>("app/", uri) }));
                tokio::spawn(port.serve(router));
                url
            }
        };
        let Manifest { accounts, secrets } =
            serde_json::from_slice(&bundled("demo.json")).expect("demo.json is well formed");
        let project = ProjectInput { name: "Paperboat".into(), url, accounts, secrets, ..ProjectInput::default() };
        let sheets = SHEETS.map(|(name, file)| SheetInput {
            name: Some(name.into()),
            source: Some(SheetSource::File { name: file.into(), bytes: bundled(file) }),
            mapping: None,
        });
        Ok(app.open_demo(project, sheets.into()).await?)
    }
}

fn bundled(name: &str) -> Vec<u8> {
    DemoFiles::get(name).expect("the demo's files are embedded").data.into_owned()
}
