//! Where an installed browser may be.

use std::env;
use std::path::PathBuf;

/// These need far less CPU than a whole browser, and cannot show a window.
const HEADLESS_SHELLS: &[&str] = &["chromium-headless-shell", "chrome-headless-shell"];
const COMMANDS: &[&str] = &[
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge-stable",
    "microsoft-edge",
    "chrome",
    "msedge",
];

/// The best installed browser for running without a window.
pub fn find_browser() -> Option<PathBuf> {
    on_path(HEADLESS_SHELLS).or_else(find_windowed)
}

pub(crate) fn find_windowed() -> Option<PathBuf> {
    on_path(COMMANDS).or_else(|| install_locations().into_iter().find(|path| path.is_file()))
}

fn on_path(commands: &[&str]) -> Option<PathBuf> {
    commands.iter().find_map(|command| which::which(command).ok())
}

fn install_locations() -> Vec<PathBuf> {
    let (folders, programs): (Vec<PathBuf>, &[&str]) = if cfg!(windows) {
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
        (
            folders.map(PathBuf::from).collect(),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
                r"Chromium\Application\chrome.exe",
            ],
        )
    } else if cfg!(target_os = "macos") {
        let homes = [Some(PathBuf::from("/")), env::home_dir()].into_iter().flatten();
        (
            homes.map(|home| home.join("Applications")).collect(),
            &[
                "Google Chrome.app/Contents/MacOS/Google Chrome",
                "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
                "Chromium.app/Contents/MacOS/Chromium",
            ],
        )
    } else {
        (vec!["/opt".into()], &["google/chrome/chrome", "microsoft/msedge/msedge"])
    };
    programs.iter().flat_map(|program| folders.iter().map(move |folder| folder.join(program))).collect()
}
