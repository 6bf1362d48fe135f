//! Approvals, manual results, and what history keeps of them. These drive a real browser.

use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{FAILS, PASSES, PASSWORD, Row, UNREAD};
use crate::{Studio, each, ok, refused, rows};

const LOOKS: Row = ["T-6", "Looks", "Open /notice", "The page looks tidy"];
const MAILS: Row = ["T-7", "Mail", "Click the Greet button", "An email is sent to the customer"];

impl Studio {
    /// Runs the sheet with this on its notice page. Returns the path and the result of the first case.
    async fn run_showing(&self, sheet: &str, notice: &str) -> (String, Value) {
        *self.site.notice.lock().unwrap() = notice.into();
        let run = self.run(sheet, json!({})).await;
        self.log(&run).await;
        let case = format!("{run}/cases/0");
        let result = self.get(&case).await;
        (case, result)
    }

    fn approval(&self, case: &str, masks: Value) -> reqwest::RequestBuilder {
        self.json(Method::POST, &format!("{case}/approval"), json!({ "masks": masks }))
    }
}

fn notice(text: &str, colour: &str) -> String {
    format!(
        r#"<p>{text}</p><div style="position:fixed;left:600px;top:300px;width:80px;height:80px;background:{colour}"></div>"#
    )
}

#[tokio::test(flavor = "multi_thread")]
async fn an_approval_passes_the_same_screen_and_no_other() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[LOOKS])).await;
    let (stale, _) = studio.run_showing(&sheet, &notice("Open", "red")).await;
    let (case, held) = studio.run_showing(&sheet, &notice("Open since 2026-03-01", "red")).await;
    assert_eq!(json!([held["verdict"], held["approval_bar"]]), json!(["needs_review", null]));
    refused(studio.approval(&stale, json!([])), 409, "stale").await;
    refused(studio.approval(&case, json!([{ "x": 0, "y": 0, "width": 1440, "height": 600 }])), 422, "invalid_input")
        .await;
    ok(studio.approval(&case, json!([]))).await;
    refused(studio.approval(&case, json!([])), 409, "stale").await;

    let (_, same) = studio.run_showing(&sheet, &notice("Open since 2026-04-17", "red")).await;
    assert_eq!(
        json!([same["verdict"], same["decision"]["kind"], same["judged"]["verdict"]]),
        json!(["pass", "approval", "needs_review"])
    );

    let (case, reworded) = studio.run_showing(&sheet, &notice("Shut since 2026-03-01", "red")).await;
    assert_eq!(json!([reworded["verdict"], reworded["since"]]), json!(["needs_review", null]));
    assert!(reworded["reason"]["en"].as_str().unwrap().contains("differs from the baseline"), "{reworded}");
    let drift = studio.get(&format!("{case}/drift")).await;
    assert_eq!(each(&drift[0]["changes"], "/added"), json!([false, true]), "{drift}");
    assert!(drift[0]["changes"][1]["text"].as_str().unwrap().contains("Shut since"), "{drift}");

    let (case, recoloured) = studio.run_showing(&sheet, &notice("Open since 2026-03-01", "blue")).await;
    assert_eq!(recoloured["verdict"], "needs_review");
    let drift = studio.get(&format!("{case}/drift")).await;
    assert_eq!(drift[0]["changes"], json!([]));
    let baseline = ok(studio.approval(&case, drift[0]["regions"].clone())).await;

    // The approval, with its mask and its picture, outlasts the runs.
    ok(studio.request(Method::DELETE, &format!("{sheet}/runs"))).await;
    assert_eq!(studio.get(&format!("{sheet}/runs")).await["total"], 0);
    let picture = studio.request(Method::GET, baseline["screenshot"]["src"].as_str().unwrap()).send().await.unwrap();
    assert_eq!(picture.status(), 200);
    let (case, masked) = studio.run_showing(&sheet, &notice("Open since 2026-03-01", "green")).await;
    assert_eq!(masked["verdict"], "pass");

    ok(studio.request(Method::DELETE, &format!("/api/baselines/{}", baseline["id"]))).await;
    assert_eq!(studio.get(&case).await["verdict"], "needs_review");
    assert_eq!(studio.get(&format!("{sheet}/review")).await["total"], 1);

    // Failing what was approved takes the approval back.
    ok(studio.approval(&case, json!([]))).await;
    let manual = format!("{case}/manual-result");
    ok(studio.json(Method::PUT, &manual, json!({ "verdict": "fail", "note": "Approved by mistake" }))).await;
    assert_eq!(studio.get(&format!("{sheet}/baselines")).await["total"], 0);
    assert_eq!(ok(studio.request(Method::DELETE, &manual)).await["verdict"], "needs_review");

    ok(studio.form(&format!("{sheet}/import"), rows(&[["T-6", "Looks", "Open /notice", "The page looks neat"]]))).await;
    refused(studio.approval(&case, json!([])), 409, "stale").await;
    assert_eq!(studio.get(&format!("{sheet}/review")).await["total"], 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn what_cannot_be_approved_is_closed_by_hand_for_one_run() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[FAILS, UNREAD, MAILS, PASSES])).await;
    let first = studio.run(&sheet, json!({})).await;
    studio.log(&first).await;
    for position in 0..4 {
        refused(studio.approval(&format!("{first}/cases/{position}"), json!([])), 422, "cannot_approve").await;
    }
    let manual = |position, verdict, note: &str| {
        studio.json(
            Method::PUT,
            &format!("{first}/cases/{position}/manual-result"),
            json!({ "verdict": verdict, "note": note }),
        )
    };
    refused(manual(0, "pass", " "), 422, "invalid_input").await;
    refused(manual(1, "fail", ""), 422, "invalid_input").await;
    ok(manual(0, "pass", "The sheet is out of date")).await;
    ok(manual(2, "fail", &format!("No mail came for {PASSWORD}"))).await;
    let run = studio.get(&first).await;
    assert_eq!(
        json!([run["totals"], run["by_hand"]]),
        json!([{ "pass": 2, "fail": 1, "needs_review": 1, "error": 0 }, 2])
    );
    assert_eq!(each(&studio.get(&format!("{sheet}/review")).await["cases"], "/case/heading/id"), json!(["T-3"]));

    let mut project = json!({ "name": "Orders", "url": studio.site.url, "locale": "en-US", "keep_runs": 1 });
    project["accounts"] = json!([{ "role": "admin", "user": "kim" }]);
    ok(studio.json(Method::PUT, "/api/projects/1", project)).await;
    let second = studio.run(&sheet, json!({})).await;
    studio.log(&second).await;
    let dashboard = studio.get(&format!("{sheet}/dashboard")).await;
    assert_eq!(each(&dashboard["action"]["cases"], "/case/verdict"), json!(["fail", "needs_review", "needs_review"]));
    assert_eq!(each(&dashboard["newly_failing"]["cases"], "/case/heading/id"), json!(["T-2"]));
    let comparison = studio.get(&format!("{first}/comparison/2")).await;
    assert_eq!(
        json!([each(&comparison["cases"], "/after/heading/id"), comparison["same"]]),
        json!([["T-2", "T-7"], 2])
    );

    // The next run starts only when the one before has tidied up.
    let third = studio.run(&sheet, json!({ "failed": true })).await;
    studio.log(&third).await;
    assert_eq!(studio.get(&third).await["cases"], 1);
    let removed = async |case: String| studio.get(&case).await["evidence_removed"].take();
    assert_eq!(removed(format!("{first}/cases/3")).await, true);
    assert_eq!(removed(format!("{first}/cases/0")).await, false, "a person confirmed it");
    assert_eq!(removed(format!("{second}/cases/1")).await, false, "it waits for review");
    assert_eq!(studio.get(&format!("{first}/cases/3")).await["verdict"], "pass");
}

#[tokio::test(flavor = "multi_thread")]
async fn cases_with_one_cause_are_grouped_and_every_step_has_a_picture() {
    let studio = Studio::start().await;
    let lost = |id, expected| [id, "Lost", "1. Open /notice\n2. Click the Export button", expected];
    let sheet = studio
        .sheet(rows(&[PASSES, lost("T-8", r#""Sent" is displayed"#), lost("T-9", r#""Done" is displayed"#)]))
        .await;
    let run = studio.run(&sheet, json!({})).await;
    studio.log(&run).await;
    let causes = studio.get(&format!("{run}/causes")).await;
    assert_eq!(each(&causes, "/cases"), json!([2]));
    assert_eq!(
        each(&studio.get(&format!("{run}/cases?cause={}", causes[0]["id"])).await["cases"], "/heading/id"),
        json!(["T-8", "T-9"])
    );

    let result = studio.get(&format!("{run}/cases/0?drawn=true")).await;
    let before = &result["screenshots"][result["steps"][1]["target"]["screenshot"].as_u64().unwrap() as usize];
    assert_eq!(before["drawn"], true);
    let (_, svg) = crate::send(studio.request(Method::GET, before["src"].as_str().unwrap())).await;
    assert!(svg.contains(">Greet<") && !svg.contains("Hello there"), "{svg}");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_approved_case_holds_a_change_back_only_until_the_app_has_broken_it() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[["T-8", "Looks", "Open /notice\nClick Unfurl", "The page looks tidy"]])).await;
    let (case, _) = studio.run_showing(&sheet, "<button>Unfurl</button>").await;
    ok(studio.approval(&case, json!([]))).await;
    let playbook = json!({ "notes": "", "vocabulary": [{ "word": "Unfurl", "meaning": "Zoom" }] });
    let change = || studio.json(Method::PUT, &format!("{sheet}/playbook"), playbook.clone());
    let rejection = refused(change(), 409, "rejected").await.to_string();
    assert!(rejection.contains("T-8 (pass → needs review)"), "{rejection}");
    studio.run_showing(&sheet, "<p>Closed</p>").await;
    ok(change()).await;
}
