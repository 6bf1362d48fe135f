//! The command line, tested on the real binary in a folder of its own.

mod confinement;
mod data_rows;
#[cfg(target_os = "linux")]
mod durability;
mod exports;
#[path = "../../../server/tests/api/fixture.rs"]
mod fixture;
mod fleet;
mod inspect;
mod model;
mod playbook;
mod run;
mod serve;
#[path = "../../../model/tests/providers/stand_in.rs"]
mod stand_in;

use std::fs;
use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::fixture::{CANARY, PASSWORD, Row, Site, csv};

struct Desk {
    folder: TempDir,
    site: Site,
}

#[derive(Debug)]
struct Ended {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    /// A folder that holds these rows as `sheet.csv`.
    async fn with(rows: &[Row]) -> Self {
        let desk = Self { folder: TempDir::new().unwrap(), site: Site::start().await };
        desk.write("sheet.csv", &csv(rows));
        desk
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.folder.path().join(name), content).unwrap();
    }

    fn report(&self) -> Value {
        serde_json::from_slice(&fs::read(self.folder.path().join("out/report.json")).unwrap()).unwrap()
    }

    fn rowcall(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rowcall"));
        command.args(arguments.split_whitespace()).current_dir(self.folder.path()).kill_on_drop(true);
        command.env("ROWCALL_LANG", "en").env("ROWCALL_DATA_DIR", "out/data").env("NO_PROXY", "127.0.0.1");
        command.env("TMPDIR", self.folder.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `rowcall run` of the sheet against the site, with the password in the environment.
    fn run(&self, more: &str) -> Command {
        fs::create_dir_all(self.folder.path().join("out")).unwrap();
        let url = &self.site.url;
        let mut command = self
            .rowcall(&format!("run sheet.csv --url {url} --account admin=kim --json out/report.json --lanes 1 {more}"));
        command.env("ROWCALL_PASSWORD_ADMIN", PASSWORD);
        command
    }
}

async fn finish(mut command: Command) -> Ended {
    wait_for(command.spawn().unwrap()).await
}

/// Everything that any test makes the binary print is searched for the password.
async fn wait_for(child: Child) -> Ended {
    let output = child.wait_with_output().await.unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(out.lines().chain(err.lines()).find(|line| line.contains(CANARY)), None);
    Ended { code: output.status.code(), out, err }
}

impl Ended {
    /// It exited with 2 and one line that holds `words`.
    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(self.code == Some(2) && self.err.contains(words) && self.err.lines().count() == 1, "{self:#?}");
    }
}

fn verdicts(report: &Value) -> Vec<&str> {
    report["cases"].as_array().unwrap().iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}
