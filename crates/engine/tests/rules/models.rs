//! A model interprets and never judges, whatever it answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rowcall_core::{Account, CaseResult, Finding, Job, Obstacle, Occasion, Reason, RunSettings, Verdict};
use rowcall_engine::Memory;
use serde_json::{Value, json};

use crate::connected::interpreter;
use crate::server::Server;
use crate::sheet::{job, run_with, settings};
use crate::stand_in::{StandIn, act, check, plan, repair};

const PUT_AWAY: &str = r#""Put away" is shown"#;

async fn run(page: &str, jobs: &[Job], model: Option<&StandIn>) -> Vec<CaseResult> {
    let interpreter = model.map(|model| interpreter(model, ""));
    let settings = settings(Server::start().await.url(page));
    run_with(&settings, jobs, &mut Memory::default(), interpreter.as_ref()).await.unwrap()
}

/// The jobs of the next run.
fn knowing(jobs: &[Job], results: &[CaseResult], accepted: bool) -> Vec<Job> {
    let next = |(job, result): (&Job, &CaseResult)| {
        let mut interpretation = result.interpretation.clone().unwrap_or_default();
        interpretation.amendments.iter_mut().for_each(|amendment| amendment.mark.accepted = accepted);
        Job { interpretation, ..job.clone() }
    };
    jobs.iter().zip(results).map(next).collect()
}

fn outcomes(results: &[CaseResult]) -> Vec<&'static str> {
    let outcome = |result: &CaseResult| match &result.judgement.reason {
        Reason::Unaccepted { occasion: Occasion::Repair, .. } => "repaired",
        Reason::Unaccepted { .. } => "to accept",
        Reason::StepStopped { obstacle: Obstacle::Unread { .. }, .. } => "unread",
        Reason::StepStopped { obstacle: Obstacle::Missing { .. }, .. } => "missing",
        Reason::Undecided { observed: Finding::SeenByModel(_), .. } => "seen",
        Reason::RowAboveStopped => "waits",
        Reason::Undecided { .. } => "unread",
        reason if reason.verdict() == Verdict::Pass => "pass",
        reason if reason.verdict() == Verdict::Fail => "fail",
        reason => panic!("{reason:?}"),
    };
    results.iter().map(outcome).collect()
}

#[tokio::test]
async fn a_reading_passes_only_when_the_rules_see_its_effect_or_a_person_has_accepted_it() {
    let model = StandIn::answering(|material| {
        let readings = [
            ("두들긴다", vec![act("click", "Archive", "")]),
            ("Frobnicate", vec![act("click", "Cancel", "")]),
            ("spry", vec![check("spry and willing", "Archive", "enabled", "")]),
        ];
        if material["steps"].is_array() { plan(material, &readings) } else { json!({ "note": "", "shown": false }) }
    })
    .await;
    let jobs = [
        job("", "Archive를 두들긴다", PUT_AWAY),
        // Nothing that the rules check came of the step.
        job("", "Archive를 두들긴다", r#""Letters" is shown"#),
        // The control's name is the model's own.
        job("", "Frobnicate the quux sideways", PUT_AWAY),
        job("", "Click Archive", "Archive waxes spry and willing throughout"),
        job("", "Click Archive", PUT_AWAY),
    ];
    let first = run("archive.html", &jobs, Some(&model)).await;
    assert_eq!(outcomes(&first), ["pass", "to accept", "to accept", "to accept", "pass"]);
    assert_eq!(model.requests().len(), 4);

    let unaccepted = knowing(&jobs, &first, false);
    let broken = run("archive.html?broken=1", &unaccepted[..4], Some(&model)).await;
    assert_eq!((outcomes(&broken), model.requests().len()), (vec!["to accept"; 4], 4));
    assert_eq!(
        outcomes(&run("archive.html", &unaccepted, None).await),
        ["unread", "unread", "unread", "unread", "pass"]
    );

    let accepted = knowing(&jobs, &first, true);
    assert_eq!(outcomes(&run("archive.html", &accepted, None).await), ["pass"; 5]);
    assert_eq!(
        outcomes(&run("archive.html?broken=1", &accepted, None).await),
        ["fail", "pass", "pass", "fail", "fail"]
    );
}

#[tokio::test]
async fn a_step_is_borne_out_by_what_it_did_itself_and_a_guess_carries_no_later_row() {
    let model = StandIn::answering(|material| {
        let readings = [
            ("Bung", vec![act("enter", "Margin note", "milk")]),
            ("두들긴다", vec![act("hover", "Draw", "")]),
            ("Frobnicate", vec![act("accept_dialog", "", "")]),
        ];
        plan(material, &readings)
    })
    .await;
    let jobs = [
        job("", "Bung milk into Margin note\nClick Keep", r#""Kept milk" is shown"#),
        // The next step alone made it true.
        job("", "Draw를 두들긴다\nClick Archive", PUT_AWAY),
        job("", "Click Shred\nFrobnicate the quux sideways", r#""Shredded" is shown"#),
        job("Continues from the previous case", "Click Archive", PUT_AWAY),
    ];
    let first = run("archive.html", &jobs, Some(&model)).await;
    assert_eq!(outcomes(&first), ["pass", "to accept", "to accept", "waits"]);
    assert_eq!(outcomes(&run("archive.html", &knowing(&jobs, &first, true), None).await), ["pass"; 4]);
}

#[tokio::test]
async fn a_repair_names_a_harmless_control_on_the_screen_and_is_held_until_it_is_accepted() {
    let is_first = Arc::new(AtomicBool::new(true));
    let model = StandIn::answering(move |material: &Value| match material["sentence"].as_str().unwrap() {
        "Click [Submit]" => repair(material, "Archive", "instead"),
        "Click [Stamp]" => repair(material, "Second shelf", "instead"),
        "Click [Tuck]" => repair(material, "Cancel", "instead"),
        "Click [Stow]" => repair(material, "Delete everything", "instead"),
        "Click [Stash]" => repair(material, "Delete everything", "before"),
        "Click [Bury]" if is_first.swap(false, Ordering::Relaxed) => repair(material, "Third shelf", "before"),
        "Click [Bury]" => repair(material, "Second shelf", "before"),
        "Click [Invoice]" => repair(material, "Shred", "before"),
        "Click [Cy Twomb]" => repair(material, "Bob Lee", "instead"),
        _ => repair(material, "Nowhere", "instead"),
    })
    .await;
    let mut jobs = ["Submit", "Stamp", "Tuck", "Stow", "Stash", "Bury", "Hoard", "Invoice", "Cy Twomb"]
        .map(|name| job("", &format!("Click [{name}]"), PUT_AWAY));
    jobs[1] = job("", "Click [Stamp]", r#""Stamped" is shown"#);
    let first = run("archive.html", &jobs, Some(&model)).await;
    assert_eq!(outcomes(&first), [&["repaired"; 2][..], &["missing"; 7]].concat());
    // The target showed up, so the step was done after all; and a case gets two repairs.
    assert_eq!([first[1].trace.steps.len(), first[5].trace.steps.len(), model.requests().len()], [2, 2, 10]);
    assert!(first[2..5].iter().chain(&first[6..]).all(|result| result.trace.steps.is_empty()));

    let again = run("archive.html", &knowing(&jobs, &first, false), Some(&model)).await;
    assert_eq!((outcomes(&again), model.requests().len()), (outcomes(&first), 10));
    assert_eq!(outcomes(&run("archive.html", &knowing(&jobs[..2], &first, true), None).await), ["pass"; 2]);
}

#[tokio::test]
async fn a_look_at_the_screenshot_can_only_hold_a_case_and_does_not_flip() {
    let jobs = [job("", "Click Draw", r#""Quarterly figures" is shown"#)];
    let saying =
        async |shown: bool| StandIn::answering(move |_| json!({ "note": "It is drawn.", "shown": shown })).await;
    let (yes, no) = (saying(true).await, saying(false).await);
    for (first, second, outcome) in [(&yes, &no, "seen"), (&no, &yes, "fail")] {
        let once = run("archive.html", &jobs, Some(first)).await;
        let twice = run("archive.html", &knowing(&jobs, &once, false), Some(second)).await;
        assert_eq!([outcomes(&once), outcomes(&twice)], [[outcome]; 2]);
    }
    assert_eq!([yes.requests().len(), no.requests().len()], [1, 1]);
}

#[tokio::test]
async fn there_is_no_picture_to_send_of_a_password_unless_that_one_is_a_user_name() {
    let account =
        |user: &str, password: &str| Account { user: user.into(), password: password.into(), ..Account::default() };
    let (url, jobs) = (Server::start().await.url("archive.html"), [job("Not logged in", "Click Archive", PUT_AWAY)]);
    for (accounts, is_pictured) in
        [(vec![account("York", "York")], true), (vec![account("York", "York"), account("ann", "Leeds")], false)]
    {
        let results = run_with(&RunSettings { accounts, ..settings(url.clone()) }, &jobs, &mut Memory::default(), None)
            .await
            .unwrap();
        assert_eq!((outcomes(&results), !results[0].screenshots.is_empty()), (vec!["pass"], is_pictured));
    }
}
