use serde_json::{Value, json};

use crate::fixture::{GOOGLE_LINK, PASSES, UNREAD, csv};
use crate::{Desk, finish};

#[tokio::test]
async fn import_shows_the_cases_and_stores_nothing() {
    let desk = Desk::with(&[PASSES, ["T-9", "Bell \x07 and \x1b[2J", "Click Save", "It is saved"]]).await;
    let text = finish(desk.rowcall("import sheet.csv")).await;
    assert_eq!(text.code, Some(0));
    assert!(text.out.starts_with("T-1  Greeting\n  Step     C2    Click the Greet button\n"), "{}", text.out);
    assert!(!text.out.contains(['\x07', '\x1b']));

    let printed: Value = serde_json::from_str(&finish(desk.rowcall("import sheet.csv --json")).await.out).unwrap();
    let case = &printed["cases"][0];
    assert_eq!(json!([case["id"], case["row"], case["steps"]]), json!(["T-1", 2, [PASSES[2]]]));
    assert!(!desk.folder.path().join("out").exists());
}

#[tokio::test]
async fn check_shows_what_was_understood() {
    let desk = Desk::with(&[PASSES, UNREAD]).await;
    let text = finish(desk.rowcall("check sheet.csv")).await;
    assert!(text.out.contains("2 cases: 1 ready, 1 with unread words"), "{text:#?}");
    let printed: Value = serde_json::from_str(&finish(desk.rowcall("check sheet.csv --json")).await.out).unwrap();
    assert_eq!(printed["cases"][1]["steps"][0]["readings"][0]["kind"], "unread");
}

#[tokio::test]
async fn a_google_link_is_a_sheet() {
    let desk = Desk::with(&[]).await;
    let import = || finish(desk.rowcall(&format!("import {GOOGLE_LINK} --google-origin {}", desk.site.url)));
    import().await.assert_refused("Anyone with the link");
    *desk.site.google_sheet.lock().unwrap() = Some(csv(&[PASSES]));
    assert!(import().await.out.starts_with("T-1  Greeting"));
}

#[tokio::test]
async fn an_empty_or_missing_sheet_is_refused_in_the_users_language() {
    let desk = Desk::with(&[]).await;
    finish(desk.rowcall("import sheet.csv")).await.assert_refused("No test case was found");
    finish(desk.rowcall("check sheet.csv --lang ko")).await.assert_refused("케이스를 찾지 못했습니다");
    finish(desk.rowcall("--lang ko import gone.xlsx")).await.assert_refused("gone.xlsx 파일이 없습니다");
    #[cfg(target_os = "linux")]
    {
        let mut command = desk.rowcall("import gone.xlsx");
        command.env_clear().env("LANG", "ko_KR.UTF-8");
        finish(command).await.assert_refused("파일이 없습니다");
    }
}
