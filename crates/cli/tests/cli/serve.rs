use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Child;

use crate::fixture::{PASSES, WAITS, http_client};
use crate::{Desk, finish, verdicts, wait_for};

pub struct Studio {
    pub url: String,
    pub process: Child,
}

impl Studio {
    pub async fn start(desk: &Desk, command: &str) -> Self {
        let mut process = desk.rowcall(&format!("{command} --port 0 --no-open")).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
        let url = line.split_whitespace().find(|word| word.starts_with("http://127.0.0.1:")).unwrap().into();
        Self { url, process }
    }

    pub async fn get(&self, path: &str) -> reqwest::Response {
        http_client().get(format!("{}/api/{path}", self.url)).send().await.unwrap()
    }

    pub async fn send(&self, method: reqwest::Method, path: &str, body: Value) -> Value {
        let reply = http_client().request(method, format!("{}/api/{path}", self.url)).json(&body).send().await.unwrap();
        reply.error_for_status().unwrap().json().await.unwrap()
    }

    /// To the first project. Gives its id.
    pub async fn add_sheet(&self, name: &str, content: String) -> Value {
        let file = reqwest::multipart::Part::text(content).file_name(format!("{name}.csv"));
        let request = http_client().post(format!("{}/api/projects/1/sheets", self.url));
        let reply = request.multipart(reqwest::multipart::Form::new().part("file", file)).send().await.unwrap();
        reply.error_for_status().unwrap().json::<Value>().await.unwrap()["sheet"]["id"].take()
    }

    pub async fn json(&self, path: &str) -> Value {
        self.get(path).await.json().await.unwrap()
    }
}

#[tokio::test]
async fn demo_has_its_project_ready_and_a_taken_port_is_refused() {
    let desk = Desk::with(&[]).await;
    let studio = Studio::start(&desk, "demo").await;
    assert_eq!(studio.json("projects").await[0]["sheets"].as_array().unwrap().len(), 3);
    let port = studio.url.rsplit(':').next().unwrap();
    finish(desk.rowcall(&format!("--port {port} --no-open"))).await.assert_refused("--port");
}

#[tokio::test]
async fn the_studio_sees_a_command_line_run_and_can_stop_it() {
    let desk = Desk::with(&[PASSES, WAITS]).await;
    let (run, studio) = (desk.run("").spawn().unwrap(), Studio::start(&desk, "serve").await);
    desk.site.holding().await;
    assert_eq!(studio.json("projects").await[0]["sheets"][0]["last_run"]["state"], "running");
    http_client().post(format!("{}/api/runs/1/stop", studio.url)).send().await.unwrap();
    assert_eq!(wait_for(run).await.code, Some(3));
    assert_eq!(verdicts(&desk.report()), ["pass", "error"]);

    // The app has moved to another port, and the sheet is still the same one.
    desk.site.release();
    let desk = Desk { site: crate::fixture::Site::start().await, ..desk };
    assert_eq!(finish(desk.run("--only T-1")).await.code, Some(0));
    assert_eq!(studio.json("sheets/1/runs").await["total"], 2);
}

#[tokio::test]
async fn a_killed_run_shows_as_interrupted_and_keeps_its_results() {
    let desk = Desk::with(&[PASSES, WAITS]).await;
    let (mut run, studio) = (desk.run("").spawn().unwrap(), Studio::start(&desk, "serve").await);
    // A verdict is printed only once it is stored.
    let printed = BufReader::new(run.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    assert!(printed.starts_with("pass"), "{printed}");
    desk.site.holding().await;
    let log = studio.get("runs/1/events").await;
    run.kill().await.unwrap();
    assert!(log.text().await.unwrap().contains(r#""type":"run_finished","state":"interrupted""#));
    let run = studio.json("runs/1").await;
    assert_eq!(json!([run["state"], run["totals"]["pass"]]), json!(["interrupted", 1]));
}
