//! Looking after an installation: whether it works, and its backups.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use rowcall_core::{Reason, say};
use rowcall_store::Store;
use serde::Serialize;

use crate::view::Text;
use crate::{App, Error, Machine, Result};

#[derive(Serialize)]
pub struct Checkup {
    /// `browser`, `fonts`, `data_folder` or `model`.
    pub subject: &'static str,
    pub is_well: bool,
    /// What was found, and the cure where one is needed.
    pub text: Text,
}

pub async fn check_up(folder: Option<PathBuf>, machine: Machine) -> Vec<Checkup> {
    let checkup = |subject, found: std::result::Result<Text, Text>| Checkup {
        subject,
        is_well: found.is_ok(),
        text: found.unwrap_or_else(|cure| cure),
    };
    let named = |name: String| Text::from_fn(|_| name.clone());
    let browser = rowcall_engine::browser_name(machine.browser.clone()).await;
    let mut checkups =
        vec![checkup("browser", browser.map(named).map_err(|reason| browser_cure(&reason))), checkup("fonts", fonts())];
    let opened = async {
        let folder = data_folder(folder)?;
        let app = App::open(Some(folder.clone()), machine).await?;
        app.store.examine().await.map_err(|cause| Error::Store { folder: Some(folder.clone()), cause })?;
        app.commands()?;
        app.projects().await.map(|_| (app, folder))
    };
    match opened.await {
        Err(error) => checkups.push(checkup("data_folder", Err(Text::of(&error)))),
        Ok((app, folder)) => {
            checkups.push(checkup("data_folder", Ok(named(folder.display().to_string()))));
            let none = || {
                Text::from_fn(|language| say!(language, "없음. 모델 없이도 동작합니다.", "None, and none is needed."))
            };
            checkups.push(checkup("model", app.try_connected_model().await.map(|name| name.map_or_else(none, named))));
        }
    }
    checkups
}

fn browser_cure(reason: &Reason) -> Text {
    match reason {
        Reason::BrowserFailed { cause } if cause.contains("sandbox") => Text::from_fn(|language| {
            say!(
                language,
                "브라우저의 샌드박스를 쓸 수 없습니다. chromium-sandbox 패키지를 설치하거나 사용자 네임스페이스를 허용하세요.",
                "The browser's sandbox cannot be used. Install the chromium-sandbox package, or allow user namespaces."
            )
        }),
        _ => Text::of(reason),
    }
}

/// Windows and macOS come with Korean fonts.
fn fonts() -> std::result::Result<Text, Text> {
    let listed = || Command::new("fc-list").arg(":lang=ko").output().is_ok_and(|output| !output.stdout.is_empty());
    if !cfg!(target_os = "linux") || listed() {
        return Ok(Text::from_fn(|language| say!(language, "한글 글꼴이 있습니다.", "There is a Korean font.")));
    }
    Err(Text::from_fn(|language| {
        say!(
            language,
            "한글 글꼴이 없어 화면에 네모가 찍힙니다. fontconfig와 fonts-nanum 패키지를 설치하세요.",
            "With no Korean font, screenshots show boxes. Install the fontconfig and fonts-nanum packages."
        )
    }))
}

pub async fn back_up(folder: Option<PathBuf>, path: &Path) -> Result<()> {
    let folder = data_folder(folder)?;
    // A mistyped folder would otherwise be made, and its emptiness backed up.
    Store::find(&folder).map_err(|cause| Error::CannotRead { path: folder.clone(), cause })?;
    App::open(Some(folder), Machine::default()).await?.store.back_up(path).await.map_err(|error| match error {
        rowcall_store::Error::Io(cause) => Error::CannotWrite { path: path.into(), cause },
        error => error.into(),
    })
}

pub async fn restore(path: &Path, folder: Option<PathBuf>) -> Result<()> {
    let (file, folder) =
        (File::open(path).map_err(|cause| Error::CannotRead { path: path.into(), cause })?, data_folder(folder)?);
    Store::restore(file, &folder).await.map_err(|cause| Error::Store { folder: Some(folder), cause })
}

/// By default the user's own.
pub(crate) fn data_folder(named: Option<PathBuf>) -> Result<PathBuf> {
    named.or_else(|| Some(dirs::data_local_dir()?.join("rowcall"))).ok_or(Error::NoDataFolder)
}
