use reqwest::Method;
use reqwest::multipart::Form;
use serde_json::json;

use crate::fixture::{
    FAILS, GOOGLE_LINK, PASSES, PASSWORD, REPEATS_PASSWORD, Row, UNREAD, WAITS, assert_no_password_in, csv,
};
use crate::{Studio, each, file, ok, refused, rows};

/// Its expectations are in a column that no reader would take for them.
const MISPLACED: &str =
    "ID\tSteps\tExpected result\tRemarks\nT-1\tClick Greet\tWorks properly\t\"Hello\" is displayed\n";

#[tokio::test]
async fn a_preview_follows_the_mapping_and_stores_nothing() {
    let studio = Studio::start().await;
    let project = studio.project().await;
    let pasted = || Form::new().text("text", format!("Regression, spring release\n\n{}", MISPLACED.replace('"', "'")));
    let guessed = ok(studio.form(&format!("{project}/sheets/preview"), pasted())).await;
    assert_eq!(each(&guessed["layout"]["tables"][0]["columns"], "/role"), json!(["id", "steps", "expected", "note"]));
    assert_eq!(each(&guessed["layout"]["skipped"], "/rows/first"), json!([1]));
    assert_eq!(guessed["counts"]["ready"], 0);

    let columns =
        json!([{ "header": "Expected result", "role": "ignored" }, { "header": "Remarks", "role": "expected" }]);
    let mapping = json!({ "columns": columns, "tabs": [] });
    let corrected =
        ok(studio.form(&format!("{project}/sheets/preview"), pasted().text("mapping", mapping.to_string())));
    let corrected = corrected.await;
    assert_eq!(corrected["cases"][0]["expected"][0]["cell"], "D4");
    assert_eq!(corrected["counts"]["ready"], 1);
    assert_eq!(studio.get(&project).await["sheets"], json!([]));

    let sheet = studio.sheet(pasted()).await;
    assert_eq!(ok(studio.json(Method::POST, &format!("{sheet}/preview"), mapping.clone())).await, corrected);
    assert_eq!(studio.get(&sheet).await["sheet"]["counts"]["ready"], 0);
    let change = ok(studio.json(Method::PATCH, &sheet, json!({ "name": "Spring", "mapping": mapping }))).await;
    assert_eq!(change["changed"]["total"], 1);
    // The correction outlives both a restart and the next import.
    let studio = studio.restart().await;
    let again = ok(studio.form(&format!("{sheet}/import"), pasted())).await;
    assert_eq!((&again["unchanged"], &again["detail"]["sheet"]["name"]), (&json!(1), &json!("Spring")));
    assert_eq!(again["detail"]["sheet"]["counts"]["ready"], 1);
}

#[tokio::test]
async fn each_sentence_stands_beside_its_reading() {
    let twice: Row = ["T-6", "Twice", "1. Click Next\n2. Click Next\n3. Click Save", "The layout looks nice"];
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES, UNREAD, twice, PASSES])).await;
    let cases = studio.get(&format!("{sheet}/cases")).await["cases"].take();
    assert_eq!(each(&cases, "/readiness"), json!(["ready", "unread", "manual", "ready"]));
    assert_eq!(each(&cases, "/duplicate_of/row"), json!([null, null, null, 2]));

    assert_eq!(cases[0]["steps"][0]["cell"], "C2");
    assert!(cases[0]["steps"][0]["readings"][0]["text"]["ko"].as_str().unwrap().contains("Greet"));
    assert_eq!(each(&cases[0]["expected"][0]["readings"], "/kind"), json!(["check"]));
    assert!(cases[1]["steps"][0]["unread"][0].as_str().unwrap().contains("Frobnicate"));
    assert_eq!(each(&cases[2]["steps"], "/readings/0/kind"), json!(["step", "step", "step"]));
    assert_eq!(each(&cases[2]["steps"], "/readings/1"), json!([null, null, null]));

    let key = cases[3]["heading"]["key"].as_str().unwrap();
    assert_eq!(studio.get(&format!("{sheet}/cases/{key}")).await, cases[3]);
}

#[tokio::test]
async fn cases_are_filtered_and_paged() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES, FAILS, UNREAD, WAITS])).await;
    let found = async |query| {
        let page = studio.get(&format!("{sheet}/cases?{query}")).await;
        json!([page["total"], each(&page["cases"], "/heading/id")])
    };
    assert_eq!(found("offset=1&limit=2").await, json!([4, ["T-2", "T-3"]]));
    assert_eq!(found("offset=9").await, json!([4, []]));
    assert_eq!(found("search=HELLO+greet").await, json!([1, ["T-1"]]));
    assert_eq!(found("readiness=unread").await, json!([1, ["T-3"]]));
}

#[tokio::test]
async fn importing_again_tells_what_changed_and_keeps_the_keys_of_moved_rows() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES, FAILS, UNREAD])).await;
    let key = studio.get(&format!("{sheet}/cases")).await["cases"][0]["heading"]["key"].take();
    let reworded = [FAILS[0], FAILS[1], FAILS[2], r#""See you" is displayed"#];
    let change = ok(studio.form(&format!("{sheet}/import"), rows(&[WAITS, reworded, PASSES]))).await;
    let ids = ["added", "changed", "removed"].map(|list| each(&change[list]["cases"], "/id"));
    assert_eq!(json!([ids, change["unchanged"]]), json!([[["T-4"], ["T-2"], ["T-3"]], 1]));
    assert_eq!(studio.get(&format!("{sheet}/cases/{}", key.as_str().unwrap())).await["heading"]["row"], 4);
}

#[tokio::test]
async fn a_failed_import_leaves_the_sheet_as_it_was() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES])).await;
    let before = studio.get(&sheet).await;
    let import = |form| studio.form(&format!("{sheet}/import"), form);
    refused(import(file("")), 422, "empty_file").await;
    refused(import(file(*b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01")), 422, "not_a_sheet").await;
    refused(import(rows(&[])), 422, "no_cases").await;
    refused(import(Form::new().text("name", "New name")), 422, "source_missing").await;
    refused(import(rows(&[FAILS]).text("text", "a")), 422, "source_missing").await;
    refused(import(Form::new().text("link", studio.site.url.clone())), 422, "not_a_google_link").await;
    refused(import(rows(&[FAILS]).text("mapping", "[")), 400, "malformed_request").await;
    assert_eq!(studio.get(&sheet).await, before);
}

#[tokio::test]
async fn a_password_that_the_sheet_repeats_is_masked_and_sealed() {
    let studio = Studio::start().await;
    // At one of these lengths, a shortened sample ends inside the password.
    let titles = (20..100).step_by(2).map(|length| format!("Note {} {PASSWORD} and more\n\n", "x".repeat(length)));
    let project = studio.project().await;
    for title in titles {
        ok(studio.form(&format!("{project}/sheets/preview"), file(title + &csv(&[PASSES])))).await;
    }
    let sheet = studio.sheet(rows(&[REPEATS_PASSWORD])).await;
    let case = studio.get(&format!("{sheet}/cases")).await["cases"][0].take();
    assert_eq!(case["heading"]["title"], "Type ••••••••");
    assert_eq!(case["steps"][0]["text"], r#"Enter "••••••••" in the Memo field"#);
    assert_eq!(each(&case["steps"][0]["readings"], "/kind"), json!(["step"]));
    assert_no_password_in(studio.data.path());
}

#[tokio::test]
async fn a_google_sheet_is_fetched_before_each_run_and_an_old_copy_never_runs() {
    let studio = Studio::start().await;
    let share = |rows: Option<&[Row]>| *studio.site.google_sheet.lock().unwrap() = rows.map(csv);
    share(Some(&[UNREAD]));
    let sheet = studio.sheet(Form::new().text("link", GOOGLE_LINK)).await;
    let mut before = studio.get(&sheet).await;
    let start = || studio.json(Method::POST, &format!("{sheet}/runs"), json!({}));

    share(None);
    let error = refused(start(), 422, "not_refreshed").await;
    assert!(error["message"]["en"].as_str().unwrap().contains("Anyone with the link"));
    before["sheet"]["problem"] = error["message"].clone();
    assert_eq!(studio.get(&sheet).await, before);

    share(Some(&[UNREAD, PASSES]));
    // What a browser sends for a form with no fields.
    let import = studio.request(Method::POST, &format!("{sheet}/import"));
    let refreshed = ok(import.header("content-type", "multipart/form-data; boundary=X").body("--X--\r\n")).await;
    assert_eq!(refreshed["added"]["total"], 1);
    share(Some(&[UNREAD, PASSES, FAILS]));
    let run = ok(start()).await;
    assert_eq!(run["cases"], 3);
    studio.log(&format!("/api/runs/{}", run["id"])).await;
}
