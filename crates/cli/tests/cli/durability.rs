//! What has been acknowledged is there afterwards, whatever ends the process or its browser.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::fixture::{FAILS, PASSES, PASSWORD, Row, WAITS, csv};
use crate::serve::Studio;
use crate::{Desk, finish, verdicts, wait_for};

const TASTE: Row = ["T-9", "Looks", "Click the Greet button", "The page looks nice"];

impl Desk {
    /// The processes of the browsers that were started for this desk, with their command lines.
    fn browsers(&self) -> Vec<(String, String)> {
        let profile = format!("--user-data-dir={}", self.folder.path().display());
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let line = |process: fs::DirEntry| {
            Some((process.file_name().into_string().ok()?, fs::read_to_string(process.path().join("cmdline")).ok()?))
        };
        processes.filter_map(line).filter(|(_, line)| line.contains(&profile)).collect()
    }

    async fn await_no_browser(&self) {
        for _ in 0..300 {
            if self.browsers().is_empty() {
                return;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("left behind: {:?}", self.browsers());
    }
}

/// An address that must answer from now on, with a place in its answer and the value there.
type Promise = (String, &'static str, Value);

/// Imports, runs and approves for as long as it is let.
async fn work(studio: &Studio, first: usize, promised: &mut Vec<Promise>) {
    for turn in first.. {
        let title = format!("Sheet {turn}");
        let sheet = studio.add_sheet(&title, csv(&[PASSES, TASTE, FAILS])).await;
        promised.push((format!("sheets/{sheet}/cases"), "/total", json!(3)));
        let run = studio.send(Method::POST, &format!("sheets/{sheet}/runs"), json!({})).await["id"].take();
        promised.push((format!("runs/{run}"), "/cases", json!(3)));
        let (mut log, mut heard) = (studio.get(&format!("runs/{run}/events")).await, String::new());
        while let Some(chunk) = log.chunk().await.unwrap() {
            heard += &String::from_utf8_lossy(&chunk);
            let events = heard
                .split_inclusive("\n\n")
                .filter_map(|event| serde_json::from_str::<Value>(event.split_once("data:")?.1.lines().next()?).ok());
            for case in events.filter(|event| event["type"] == "case_finished").map(|mut event| event["case"].take()) {
                promised.push((format!("runs/{run}/cases/{}", case["position"]), "/evidence_removed", json!(false)));
            }
        }
        let baseline = studio.send(Method::POST, &format!("runs/{run}/cases/1/approval"), json!({})).await["id"].take();
        promised.push((format!("sheets/{sheet}/baselines"), "/baselines/0/id", baseline));
        promised.push((format!("runs/{run}/cases/1"), "/verdict", json!("pass")));
    }
}

#[tokio::test]
async fn fifty_kills_at_random_moments_lose_nothing_and_leave_no_browser() {
    let (desk, mut promised) = (Desk::with(&[]).await, Vec::<Promise>::new());
    for kill in 0..=50 {
        let mut studio = Studio::start(&desk, "serve").await;
        if kill == 0 {
            let accounts = json!([{ "role": "admin", "user": "kim", "password": PASSWORD }]);
            studio
                .send(Method::POST, "projects", json!({ "name": "Orders", "url": desk.site.url, "accounts": accounts }))
                .await;
        }
        if kill == 50 {
            promised.dedup();
            for (path, place, value) in &promised {
                assert_eq!(studio.json(path).await.pointer(place), Some(value), "{path}");
            }
            break;
        }
        // By turns within an import or a browser's start, within a run, and around its approval.
        let (random, finished) =
            (RandomState::new().hash_one(kill), promised.iter().filter(|promise| promise.1 == "/verdict").count());
        let longest = [40, 900, 1500 + if finished == 0 { 200 * kill } else { 0 }][kill % 3] as u64;
        tokio::time::timeout(Duration::from_millis(random % longest), work(&studio, kill * 100, &mut promised))
            .await
            .unwrap_err();
        studio.process.kill().await.unwrap();
        desk.await_no_browser().await;
    }
    assert!(promised.iter().any(|promise| promise.1 == "/verdict"), "no approval was reached");
    assert_eq!(finish(desk.rowcall("doctor")).await.code, Some(0));
}

#[tokio::test]
async fn a_crashed_browser_and_a_hung_page_each_cost_one_case() {
    let hangs = ["T-6", "Hang", "Open /notice\nClick Spin", r#""Notice" is displayed"#];
    let desk = Desk::with(&[WAITS, PASSES, hangs, FAILS]).await;
    *desk.site.notice.lock().unwrap() = r#"<button onclick="for (;;);">Spin</button>"#.into();
    let run = desk.run("").spawn().unwrap();
    desk.site.holding().await;
    let browser = desk.browsers().into_iter().filter(|(_, line)| !line.contains("--type=")).map(|(id, _)| id);
    Command::new("sh").args(["-c", r#"kill -KILL "$@""#, "sh"]).args(browser).status().await.unwrap();
    let ended = wait_for(run).await;
    assert_eq!(verdicts(&desk.report()), ["error", "pass", "error", "fail"], "{ended:#?}");
    desk.await_no_browser().await;
}

#[tokio::test]
async fn a_disk_that_takes_no_more_refuses_the_import_and_keeps_the_rest() {
    let desk = Desk::with(&[PASSES]).await;
    finish(desk.run("")).await;
    desk.write("sheet.csv", &csv(&vec![FAILS; 30_000]));
    let (run, mut limited) = (desk.run("").into_std(), Command::new("sh"));
    // No file may grow past a megabyte or so, and a write that would is refused as on a full disk.
    limited
        .args(["-c", r#"trap '' XFSZ; ulimit -f 1500; exec "$@""#, "sh"])
        .arg(run.get_program())
        .args(run.get_args());
    limited.envs(run.get_envs().filter_map(|(name, value)| Some((name, value?)))).current_dir(desk.folder.path());
    limited.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
    finish(limited).await.assert_refused("disk space");
    let studio = Studio::start(&desk, "serve").await;
    assert_eq!(
        json!([studio.json("sheets/1/cases").await["total"], studio.json("runs/1/cases/0").await["verdict"]]),
        json!([1, "pass"])
    );
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() })
        .collect()
}

impl Studio {
    /// All that the stored folders hold, as their users see it.
    async fn contents(&self) -> Value {
        let result = self.json("runs/1/cases/2").await;
        let picture = self.get(result["screenshots"][0]["src"].as_str().unwrap().trim_start_matches("/api/")).await;
        json!({
            "project": self.json("projects/1").await["accounts"][0]["user"],
            "cases": self.json("sheets/1/cases").await["total"],
            "totals": self.json("runs/1").await["totals"],
            "observed": result["claims"][0]["outcome"],
            "picture": picture.bytes().await.unwrap().starts_with(b"\xff\xd8"),
            "approvals": self.json("sheets/1/baselines").await["total"],
            "term": self.json("sheets/1/playbook").await["vocabulary"][0]["word"],
            "file": self.json("projects/1/files").await[0]["name"],
        })
    }
}

#[tokio::test]
async fn every_stored_format_opens_whole_and_comes_back_from_a_backup() {
    let totals = json!({ "pass": 2, "fail": 1, "needs_review": 0, "error": 0 });
    let whole = json!({ "project": "kim", "cases": 3, "totals": totals, "observed": "violated", "picture": true, "approvals": 1, "term": "bop", "file": "memo.txt" });
    let stored: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/data-folders"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(stored.len() > 2);
    for stored in stored.iter().filter(|path| path.is_dir()) {
        let desk = Desk::with(&[]).await;
        let data = desk.folder.path().join("out/data");
        for (path, content) in files(stored) {
            let copy = data.join(path.strip_prefix(stored).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::write(copy, content)).unwrap();
        }
        let studio = Studio::start(&desk, "serve").await;
        assert_eq!(studio.contents().await, whole, "{stored:?}");
        assert_eq!(finish(desk.rowcall("backup all.zip")).await.code, Some(0));
        let versions = studio.json("sheets/1/versions").await;
        drop(studio);
        finish(desk.rowcall("backup all.zip")).await.assert_refused("is already there");
        finish(desk.rowcall("restore all.zip")).await.assert_refused("not empty");

        fs::remove_dir_all(&data).unwrap();
        let backup = fs::read(desk.folder.path().join("all.zip")).unwrap();
        let in_a_name = backup.windows(8).rposition(|bytes| bytes == b"memo.txt").unwrap();
        for at in [400, in_a_name] {
            let mut damaged = backup.clone();
            damaged[at] ^= 1;
            fs::write(desk.folder.path().join("damaged.zip"), damaged).unwrap();
            finish(desk.rowcall("restore damaged.zip")).await.assert_refused("no whole backup");
        }
        assert_eq!(finish(desk.rowcall("restore all.zip")).await.code, Some(0));
        let studio = Studio::start(&desk, "serve").await;
        assert_eq!((&studio.contents().await, studio.json("sheets/1/versions").await), (&whole, versions));
    }
}
