//! Hosts and workers as separate processes, around a real `nats-server` on loopback.

use std::net::TcpListener;
use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::fixture::{FAILS, PASSES, REPEATS_PASSWORD, Row, UNREAD, WAITS, assert_no_password_in, csv};
use crate::{Desk, finish, verdicts, wait_for};

const ALSO_WAITS: Row = ["T-7", "Another slow page", "Open /held?again", r#""Released" is displayed"#];

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Desk {
    async fn broker(&self, port: u16, more: &str) -> Child {
        let mut command = Command::new(which::which("nats-server").unwrap_or("/usr/sbin/nats-server".into()));
        command
            .args(format!("-js -a 127.0.0.1 -p {port} -sd broker {more}").split_whitespace())
            .current_dir(self.folder.path());
        let mut broker = command.stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut log = BufReader::new(broker.stderr.take().unwrap()).lines();
        while !log.next_line().await.unwrap().expect("nats-server ended").contains("Server is ready") {}
        tokio::spawn(async move { while let Ok(Some(_)) = log.next_line().await {} });
        broker
    }

    /// It has a folder of its own, and so none of the host's files.
    async fn worker(&self, options: &str) -> Child {
        let elsewhere = self.folder.path().join("worker");
        std::fs::create_dir_all(&elsewhere).unwrap();
        let mut worker = self.rowcall(&format!("worker --lanes 2 {options}")).current_dir(elsewhere).spawn().unwrap();
        let said = BufReader::new(worker.stdout.as_mut().unwrap()).lines().next_line().await.unwrap();
        assert!(said.is_some_and(|line| line.starts_with("Joined")), "{:#?}", wait_for(worker).await);
        worker
    }

    fn told(&self) -> Value {
        self.report()["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| json!([case["id"], case["verdict"], case["reason"]]))
            .collect()
    }
}

#[tokio::test]
async fn a_fleet_gives_the_verdicts_of_one_machine_and_leaves_nothing_on_its_broker() {
    let attaches = ["T-8", "Attach", "Open /notice\nUpload \"memo.txt\"", r#""memo.txt" is displayed"#];
    let (desk, port) = (Desk::with(&[PASSES, FAILS, UNREAD, REPEATS_PASSWORD, attaches, WAITS]).await, free_port());
    desk.write("memo.txt", "Hello");
    *desk.site.notice.lock().unwrap() =
        r#"<label>File <input type="file" onchange="document.body.append(files[0].name)"></label>"#.into();
    let fleet = format!("--fleet nats://127.0.0.1:{port}");
    let _running = (desk.broker(port, "").await, desk.worker(&fleet).await, desk.worker(&fleet).await);
    let host = desk.run(&fleet).spawn().unwrap();
    desk.site.holding().await;
    assert_no_password_in(&desk.folder.path().join("broker"));
    desk.site.release();
    assert_eq!(wait_for(host).await.code, Some(1));
    let (on_the_fleet, streams) = (desk.told(), desk.folder.path().join("broker/jetstream/$G/streams"));
    assert_eq!(verdicts(&desk.report()), ["pass", "fail", "needs_review", "fail", "pass", "pass"]);
    assert_eq!((streams.read_dir().unwrap().count(), &desk.report()["tested"]["on_fleet"]), (2, &json!(true)));
    assert_no_password_in(&desk.folder.path().join("out"));
    finish(desk.run("")).await;
    assert_eq!(desk.told(), on_the_fleet);
}

#[tokio::test]
async fn a_killed_workers_reading_case_is_done_again_and_one_that_may_write_is_not() {
    let (desk, port) = (Desk::with(&[WAITS]).await, free_port());
    desk.site.release();
    finish(desk.run("")).await;
    desk.write("sheet.csv", &csv(&[WAITS, ALSO_WAITS]));
    desk.site.hold_again();
    let fleet = format!("--fleet nats://127.0.0.1:{port}");
    let (_broker, mut first) = (desk.broker(port, "").await, desk.worker(&fleet).await);
    let host = desk.run(&format!("{fleet} --any-order")).spawn().unwrap();
    desk.site.asked(2).await;
    first.kill().await.unwrap();
    desk.site.release();
    let _second = desk.worker(&fleet).await;
    let ended = wait_for(host).await;
    assert_eq!((verdicts(&desk.report()), desk.site.times_asked()), (vec!["pass", "needs_review"], 3), "{ended:#?}");
    assert!(ended.out.contains("may have written"));
}

#[tokio::test]
async fn a_run_outlasts_a_restart_of_its_broker() {
    let (desk, port) = (Desk::with(&[PASSES, WAITS, FAILS]).await, free_port());
    let fleet = format!("--fleet nats://127.0.0.1:{port}");
    let (mut broker, _worker) = (desk.broker(port, "").await, desk.worker(&fleet).await);
    let host = desk.run(&fleet).spawn().unwrap();
    desk.site.holding().await;
    broker.kill().await.unwrap();
    desk.site.release();
    let _broker = desk.broker(port, "").await;
    let ended = wait_for(host).await;
    assert_eq!((verdicts(&desk.report()), desk.site.times_asked()), (vec!["pass", "pass", "fail"], 1), "{ended:#?}");
}

#[tokio::test]
async fn a_restarted_host_takes_the_result_that_came_while_it_was_away() {
    let (desk, port) = (Desk::with(&[PASSES, WAITS, FAILS]).await, free_port());
    let fleet = format!("--fleet nats://127.0.0.1:{port}");
    let _running = (desk.broker(port, "").await, desk.worker(&fleet).await);
    let mut host = desk.run(&fleet).spawn().unwrap();
    desk.site.holding().await;
    host.kill().await.unwrap();
    desk.site.release();
    let ended = finish(desk.run(&format!("{fleet} --resume"))).await;
    assert_eq!((verdicts(&desk.report()), desk.site.times_asked()), (vec!["pass", "pass", "fail"], 1), "{ended:#?}");
    assert_eq!(json!([desk.report()["run"], desk.report()["totals"]["pass"]]), json!([1, 2]));
}

#[tokio::test]
async fn a_host_starts_its_own_broker_and_sends_each_environment_to_the_workers_that_fit() {
    let (desk, port) = (Desk::with(&[PASSES, FAILS]).await, free_port());
    desk.write(
        "matrix.toml",
        "[lab]\ntags = [\"lab\"]\nviewport = { width = 400, height = 800 }\n[vault]\ntags = [\"vault\"]\n",
    );
    let mut host =
        desk.run(&format!("--host-fleet=127.0.0.1:{port} --matrix matrix.toml --patience 12")).spawn().unwrap();
    let line = BufReader::new(host.stdout.as_mut().unwrap()).lines().next_line().await.unwrap().unwrap();
    finish(desk.rowcall(&format!("worker --fleet nats://127.0.0.1:{port} --fleet-key wrong")))
        .await
        .assert_refused("authorization");
    let _worker = desk.worker(&format!("{} --tag lab", line.split_once("rowcall worker ").unwrap().1)).await;
    let ended = wait_for(host).await;
    let report = |name: &str| -> Value {
        serde_json::from_slice(&std::fs::read(desk.folder.path().join(format!("out/report.{name}.json"))).unwrap())
            .unwrap()
    };
    assert_eq!((verdicts(&report("lab")), &report("vault")["state"]), (vec!["pass", "fail"], &json!("aborted")));
    assert!(ended.err.contains("No worker has the tags vault"), "{ended:#?}");
}

#[tokio::test]
async fn a_worker_of_another_version_is_named_at_once() {
    let (desk, port) = (Desk::with(&[PASSES]).await, free_port());
    let _broker = desk.broker(port, "").await;
    finish(desk.run(&format!("--fleet nats://127.0.0.1:{port} --patience 0"))).await.assert_refused("no worker");
    let jetstream = async_nats::jetstream::new(async_nats::connect(format!("127.0.0.1:{port}")).await.unwrap());
    let old = json!({ "id": "old", "name": "pc-7", "version": "0.0.1" }).to_string();
    jetstream.get_key_value("rowcall_workers").await.unwrap().put("old", old.into()).await.unwrap();
    finish(desk.run(&format!("--fleet nats://127.0.0.1:{port}"))).await.assert_refused("pc-7 has Rowcall 0.0.1");
}

#[cfg(unix)]
#[tokio::test]
async fn over_tls_and_with_a_password_a_worker_runs_only_its_own_commands() {
    let says = |id, step| [id, "Command", step, r#"The Memo field shows "worker""#];
    let (desk, port) = (
        Desk::with(&[says("C-1", "Ask both\nEnter \"{{said}}\" in Memo"), says("C-2", "Ask host")]).await,
        free_port(),
    );
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    desk.write("cert.pem", &own.cert.pem());
    desk.write("key.pem", &own.signing_key.serialize_pem());
    let echoes =
        |name: &str, word: &str| format!("[{name}]\nprogram = \"echo\"\narguments = [\"{word}\"]\nwrites = false\n");
    desk.write("host.toml", &(echoes("both", "host") + &echoes("host", "host")));
    desk.write("worker.toml", &echoes("both", "worker"));
    let routine = |name: &str| {
        let output = r"outputs = [{ name = 'said', pattern = '\w+' }]";
        format!(
            "[[playbook.routines]]\nname = '{name}'\nsentences = ['Ask {name}']\nwrites = false\n{output}\nwork = {{ kind = 'command', name = '{name}' }}\n"
        )
    };
    desk.write("playbook.toml", &format!("format = 1\n{}{}", routine("both"), routine("host")));
    let _broker = desk.broker(port, "--tls --tlscert cert.pem --tlskey key.pem --user kim --pass open-up").await;
    let url = format!("--fleet tls://kim:open-up@127.0.0.1:{port}");
    finish(desk.run(&url)).await.assert_refused("NATS server cannot be used");
    let _worker = desk.worker(&format!("{url} --fleet-ca ../cert.pem --commands ../worker.toml")).await;
    let ended =
        finish(desk.run(&format!("{url} --fleet-ca cert.pem --commands host.toml --playbook playbook.toml"))).await;
    assert_eq!(verdicts(&desk.report()), ["pass", "needs_review"], "{ended:#?}");
}
