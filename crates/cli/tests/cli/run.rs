use std::fs;

use serde_json::{Value, json};

use crate::fixture::{FAILS, PASSES, PASSWORD, REPEATS_PASSWORD, UNREAD, assert_no_password_in, csv};
use crate::{Desk, finish, verdicts};

#[tokio::test]
async fn the_exit_code_and_the_report_follow_the_verdicts() {
    let desk = Desk::with(&[PASSES, FAILS, UNREAD, REPEATS_PASSWORD]).await;
    let mut all = desk.run("--traces out/traces");
    all.env("ROWCALL_LOG", "rowcall=trace");
    let all = finish(all).await;
    assert_eq!(all.code, Some(1), "{all:#?}");
    assert!(all.out.contains("  cell      D3\n  expected  \"Goodbye now\" is displayed\n  observed  "), "{}", all.out);
    assert!(all.out.ends_with("Cases: 4. Passed 1, failed 2, to review 1, errors 0\n"), "{}", all.out);
    assert_eq!(verdicts(&desk.report()), ["pass", "fail", "needs_review", "fail"]);
    assert_eq!(desk.report()["cases"][1]["id"], "T-2");

    let traces = desk.folder.path().join("out/traces").read_dir().unwrap().next().unwrap().unwrap().path();
    let traces: Value = serde_json::from_slice(&zstd::decode_all(fs::File::open(traces).unwrap()).unwrap()).unwrap();
    assert_eq!(json!([traces[1]["id"], traces[1]["case"]["row"]]), json!(["T-2", 3]));
    assert_eq!(traces[1]["trace"]["steps"].as_array().unwrap().len(), 1);
    assert_eq!(assert_no_password_in(&desk.folder.path().join("out")), 5);

    assert_eq!(finish(desk.run("--only t-1")).await.code, Some(0));
    assert_eq!(finish(desk.run("--only T-1,4")).await.code, Some(3));
    assert_eq!(verdicts(&desk.report()), ["pass", "needs_review"]);
}

#[tokio::test]
async fn bad_input_is_refused_before_any_browser_starts() {
    let desk = Desk::with(&[PASSES]).await;
    let refusals = [
        (format!("--account kim:{PASSWORD}"), "--account ROLE=USER:PASSWORD"),
        (format!("--basic-auth {PASSWORD}"), "--basic-auth USER:PASSWORD"),
        ("--account help-desk=lee".into(), "ROWCALL_PASSWORD_HELP_DESK"),
        ("--account admin=lee:secret".into(), "More than one account"),
        ("--totp staff=JBSWY3DPEHPK3PXP".into(), "No account has the role"),
        ("--totp admin=123456".into(), "Base32"),
        ("--set order".into(), "--set NAME=VALUE"),
        ("--only T-7".into(), "no case T-7"),
        ("--traces sheet.csv/traces".into(), "cannot be written"),
        ("--data-dir sheet.csv".into(), "The data folder sheet.csv cannot be used"),
    ];
    for (options, words) in refusals {
        finish(desk.run(&options)).await.assert_refused(words);
        assert_eq!(desk.report()["state"], "refused");
    }
    finish(desk.rowcall("run sheet.csv --url staging.example")).await.assert_refused("http://");
    let over_sheet = format!("run sheet.csv --url {} --json ./sheet.csv", desk.site.url);
    finish(desk.rowcall(&over_sheet)).await.assert_refused("overwrite the sheet");
    assert_eq!(fs::read_to_string(desk.folder.path().join("sheet.csv")).unwrap(), csv(&[PASSES]));
    assert_eq!(finish(desk.rowcall("run sheet.csv")).await.code, Some(2));
    let misplaced = finish(desk.rowcall("--data-dir elsewhere import sheet.csv")).await;
    assert!(misplaced.code == Some(2) && misplaced.err.contains("must come after"), "{misplaced:#?}");

    desk.write("sheet.csv", &csv(&[]));
    finish(desk.run("")).await.assert_refused("No test case was found");
}

#[tokio::test]
async fn a_run_that_cannot_go_on_says_why_and_passes_nothing() {
    let desk = Desk::with(&[PASSES, FAILS]).await;
    finish(desk.run("--browser no-such-browser")).await.assert_refused("no-such-browser");
    assert_eq!(verdicts(&desk.report()), ["error", "error"]);

    // Bound and not listening: it refuses connections, and no other program can take it meanwhile.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let dead = closed.local_addr().unwrap().to_string();
    finish(desk.rowcall(&format!("run sheet.csv --url http://{dead}"))).await.assert_refused(&dead);

    let mut wrong = desk.run("");
    wrong.env("ROWCALL_PASSWORD_ADMIN", "not-this-one");
    finish(wrong).await.assert_refused("admin");
    assert_eq!(desk.report()["state"], "aborted");
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_keeps_the_finished_results() {
    let desk = Desk::with(&[PASSES, crate::fixture::WAITS]).await;
    let child = desk.run("").spawn().unwrap();
    desk.site.holding().await;
    assert!(
        std::process::Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id().unwrap()))
            .status()
            .unwrap()
            .success()
    );
    let ended = crate::wait_for(child).await;
    assert!(ended.code == Some(3) && ended.out.ends_with("not run 1\n"), "{ended:#?}");
    assert_eq!(verdicts(&desk.report()), ["pass", "error"]);
    assert_eq!(desk.report()["state"], "stopped");
}
