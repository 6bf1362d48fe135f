//! The browser's process: its flags, its profile, and its end.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rowcall_process::ChildWrapper;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tokio::sync::watch;

use crate::Launch;

const FLAGS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--no-service-autorun",
    "--enable-automation",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--metrics-recording-only",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--force-color-profile=srgb",
    // Every lane must run as if it were the tab in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-smooth-scrolling",
    "--allow-pre-commit-input",
    // A restored page would bring back a document that was reported gone.
    "--disable-back-forward-cache",
    // Without a window, Chromium reports a pointer that cannot hover, and pages switch to their touch layout.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    // A case's page is gone before optimising its scripts has paid off, so only code that runs very long is optimised.
    "--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=60000",
    // Partitioned storage could not be cleared by origin between cases. RenderDocument costs CPU at each navigation.
    "--disable-features=ThirdPartyStoragePartitioning,RenderDocument,PaintHolding,Translate,MediaRouter,\
     OptimizationHints,HttpsUpgrades,AutofillServerCommunication,PasswordLeakDetection,Prerender2",
];

const PREFERENCES: &str = r#"{
    "credentials_enable_service": false,
    "profile": { "password_manager_enabled": false, "password_manager_leak_detection": false },
    "autofill": { "profile_enabled": false, "credit_card_enabled": false }
}"#;

/// How much of the browser's error output is kept to explain a failed start.
const LOG_LINES: usize = 12;

pub struct Process {
    child: Box<dyn ChildWrapper>,
    log: watch::Receiver<Vec<String>>,
    /// Holds the profile and the downloads.
    pub folder: TempDir,
}

impl Process {
    /// `connect` adds what the transport needs to the command.
    pub fn spawn<T>(
        program: &Path,
        launch: &Launch,
        connect: impl FnOnce(&mut Command) -> io::Result<T>,
    ) -> io::Result<(Self, T)> {
        let folder = tempfile::Builder::new().prefix("rowcall-browser-").tempdir()?;
        let profile = folder.path().join("profile");
        std::fs::create_dir_all(profile.join("Default"))?;
        std::fs::write(profile.join("Default/Preferences"), PREFERENCES)?;

        let mut command = rowcall_process::command(program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.display()));
        command.arg(format!("--lang={}", launch.locale)).arg(format!("--accept-lang={}", launch.locale));
        // On Linux the browser's own messages follow this variable, not `--lang`.
        command.env("LANGUAGE", launch.locale.replace('-', "_"));
        if !launch.headed {
            command.args(["--headless", "--hide-scrollbars"]);
        }
        if is_owned_by_root(folder.path()) {
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let connection = connect(&mut command)?;

        let mut child = rowcall_process::spawn_group(command)?;

        let (lines, log) = watch::channel(Vec::new());
        let mut stderr = BufReader::new(child.stderr().take().ok_or(io::ErrorKind::BrokenPipe)?).split(b'\n');
        tokio::spawn(async move {
            while let Ok(Some(line)) = stderr.next_segment().await {
                lines.send_if_modified(|lines| {
                    let has_room = lines.len() < LOG_LINES;
                    let line = String::from_utf8_lossy(&line).trim().to_owned();
                    let wanted = has_room || socket_address_in(&line).is_some();
                    lines.extend(wanted.then_some(line));
                    wanted
                });
            }
        });
        Ok((Self { child, log, folder }, connection))
    }

    /// The address that the browser prints once its debugging port is open.
    pub async fn socket_address(&mut self) -> Option<String> {
        let find = |lines: &Vec<String>| lines.iter().find_map(|line| socket_address_in(line)).map(str::to_owned);
        find(&*self.log.wait_for(|lines| find(lines).is_some()).await.ok()?)
    }

    /// Ends the browser with all its children, and returns the first of what it wrote to its error output.
    pub async fn end(mut self) -> String {
        let _ = self.child.start_kill();
        let _ = tokio::time::timeout(Duration::from_secs(5), async {
            let _ = self.child.wait().await;
            // The output closes when the last child has gone, and with it the last writer to the profile.
            while self.log.changed().await.is_ok() {}
        })
        .await;
        self.log.borrow().join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Once the leader has been reaped, its number may be another's.
        if self.child.id().is_some() {
            let _ = self.child.start_kill();
        }
    }
}

fn socket_address_in(line: &str) -> Option<&str> {
    line.strip_prefix("DevTools listening on ")
}

/// Chromium refuses to start its sandbox as root. A folder that we have just made tells who we are.
#[cfg(unix)]
fn is_owned_by_root(folder: &Path) -> bool {
    folder.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::uid(&metadata) == 0)
}

#[cfg(not(unix))]
fn is_owned_by_root(_folder: &Path) -> bool {
    false
}
