use serde_json::json;

use crate::fixture::{PASSES, Row};
use crate::{Desk, finish, verdicts};

const NOTES: Row = ["D-1", "Memo", r#"Enter "{{Word}}" in the Memo field"#, r#""Noted: {{Shown}}" is displayed"#];

#[tokio::test]
async fn a_case_runs_once_for_each_row_and_a_failed_row_stops_none() {
    let desk = Desk::with(&[NOTES, PASSES]).await;
    desk.write(
        "rows.csv",
        "Word,Shown\nplum,plum\npear,peach\n\"Click Greet, then {{Word}}\",\"Click Greet, then {{Word}}\"\n",
    );
    assert_eq!(finish(desk.run("--each rows.csv --interval 0.1")).await.code, Some(1));
    let report = desk.report();
    assert_eq!(verdicts(&report), ["pass", "fail", "pass", "pass"]);
    assert_eq!(json!([report["cases"][1]["data_row"], report["cases"][3]["data_row"]]), json!([2, null]));

    desk.write("rows.csv", "Wrod\nplum\n");
    finish(desk.run("--each rows.csv")).await.assert_refused("Wrod");
    assert_eq!(finish(desk.run("--only D-1")).await.code, Some(3));
}

#[tokio::test]
async fn resuming_repeats_neither_a_finished_row_nor_one_that_may_have_written() {
    let desk = Desk::with(&[["D-2", "Page", "Open /{{Page}}", r#""{{Title}}" is displayed"#]]).await;
    desk.write("rows.csv", "Page,Title\nnotice,Notice\nheld,Released\nnotice,Notice\n");
    let mut killed = desk.run("--each rows.csv").spawn().unwrap();
    desk.site.holding().await;
    killed.kill().await.unwrap();
    desk.site.release();

    let resumed = finish(desk.run("--each rows.csv --resume")).await;
    assert_eq!(resumed.code, Some(3), "{resumed:#?}");
    assert_eq!((&desk.report()["run"], verdicts(&desk.report())), (&json!(1), vec!["pass", "needs_review", "pass"]));
    finish(desk.run("--each rows.csv --resume")).await.assert_refused("resume");
}
