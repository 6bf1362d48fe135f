//! Routines, and above all that nothing is written twice.

use std::sync::Arc;
use std::time::Duration;

use rowcall_core::Verdict::{Fail, NeedsReview, Pass};
use rowcall_core::{
    Answer, Case, Command, Job, Language, Lesson, Notice, Routine, RunEvent, RunSettings, Say, Teaching, TopicKind,
};
use rowcall_engine::Memory;
use rowcall_lang::Callers;
use rowcall_screen::Screen;
use rowcall_teach::Occasion;
use serde_json::{Value, json};

use crate::server::Server;
use crate::sheet::{assert_verdicts, events, job, run, settings};

fn routine(mut json: Value) -> Routine {
    json["confirmed"] = json!({ "steps": true, "proof": true, "already_there": true });
    serde_json::from_value(json).unwrap()
}

fn sentences(steps: &[&str]) -> Value {
    json!({ "kind": "steps", "steps": steps.iter().map(|text| json!({ "act": "sentence", "text": text })).collect::<Vec<_>>() })
}

fn request(method: &str, url: &str, body: &str) -> Value {
    json!({ "kind": "request", "method": method, "url": url, "body": body })
}

/// Makes a note with this work, unless that check finds it.
fn note(work: Value, check: Value) -> Routine {
    routine(json!({
        "name": "Note",
        "sentences": ["A note {{title}} exists", "Jot down {{title}}"],
        "parameters": [{ "name": "title" }],
        "work": work,
        "proof": [{ "kind": "identifier", "text": r"N-\d+" }],
        "outputs": [{ "name": "number", "pattern": r"N-\d+" }],
        "already_there": { "work": check, "proof": [{ "kind": "shows", "text": "{{title}}" }] },
    }))
}

fn by_hand() -> Routine {
    note(sentences(&["Enter \"{{title}}\" in Title", "Click Add"]), sentences(&["Open /notes.html"]))
}

fn by_request(check: &str) -> Routine {
    note(request("POST", "/notes", r#"{"title": "{{title}}"}"#), request("GET", check, ""))
}

fn cleaned_up(note: Routine) -> [Routine; 2] {
    let remove = routine(json!({
        "name": "Remove",
        "work": request("DELETE", "/notes/{{number}}", ""),
        "proof": [{ "kind": "shows", "text": "Removed" }],
        "already_there": { "work": request("GET", "/notes/{{number}}", ""), "proof": [{ "kind": "shows", "text": "Gone" }] },
    }));
    [Routine { clean_up: Some("Remove".into()), ..note }, remove]
}

struct Desk {
    server: Server,
    teaching: Teaching,
}

impl Desk {
    async fn with(routines: &[Routine]) -> Self {
        Self { server: Server::start().await, teaching: Teaching { routines: routines.into(), ..Teaching::default() } }
    }

    fn settings(&self, query: &str) -> RunSettings {
        let url = self.server.url(&format!("notes.html{query}"));
        RunSettings { teaching: Arc::new(self.teaching.clone()), lanes: Some(1), ..settings(url) }
    }

    fn job(&self, precondition: &str, steps: &str, expected: &str) -> Job {
        let case = job(precondition, steps, expected).case;
        let case = Case { callers: Callers::of(&self.teaching.routines).within(&case), ..case };
        Job { plan: rowcall_lang::read(&case), case, ..Job::default() }
    }

    fn titles(&self) -> Vec<String> {
        self.server.ledger.lock().unwrap().notes.values().cloned().collect()
    }
}

#[tokio::test]
async fn lanes_that_need_the_same_data_make_it_once_and_each_get_its_number() {
    let desk = Desk::with(&[by_hand()]).await;
    let counts =
        desk.job("A note \"Milk\" exists", "Click Count", "\"1 notes in all\" is shown\n\"{{number}}\" is shown");
    let together = RunSettings { any_order: true, lanes: Some(3), ..desk.settings("") };
    let results = run(&together, &vec![counts; 3], &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass; 3]);
    assert_eq!(desk.titles(), ["Milk"]);
}

#[tokio::test]
async fn a_step_under_test_is_neither_skipped_into_a_pass_nor_passed_without_its_proof() {
    let desk = Desk::with(&[by_hand()]).await;
    let jots =
        |title: &str| desk.job("", &format!("Jot down \"{title}\"\nJot down \"More {title}\""), "\"Notes\" is shown");
    let results = run(&desk.settings(""), &[jots("Tea"), jots("Tea")], &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass, NeedsReview]);
    let broken = run(&desk.settings("?broken=dead"), &[jots("Jam")], &mut Memory::default()).await.unwrap();
    assert_verdicts(&broken, &[Fail]);
    assert_eq!(desk.titles(), ["Tea", "More Tea"]);
}

#[tokio::test]
async fn nothing_is_written_unconfirmed_or_when_the_check_cannot_tell_or_a_name_is_unknown() {
    let unconfirmed = Routine { confirmed: Default::default(), ..by_request("/notes") };
    for (routine, expected) in
        [(unconfirmed, "Notes"), (by_request("/api/500"), "Notes"), (by_request("/notes"), "{{numbr}}")]
    {
        let desk = Desk::with(&[routine]).await;
        let jobs = [desk.job("A note \"Milk\" exists", "Click Count", &format!("\"{expected}\" is shown"))];
        assert_verdicts(&run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap(), &[NeedsReview]);
        assert!(desk.titles().is_empty());
    }
}

#[tokio::test]
async fn a_value_stays_inside_its_string_and_a_clean_up_follows_a_failed_case_too() {
    let desk = Desk::with(&cleaned_up(by_request("/notes"))).await;
    let title = r#"a", "title": "b \ {{today}}"#;
    let mut jobs = ["{{text}}", "Not so"]
        .map(|shown| desk.job("A note {{text}} exists", "Click Count", &format!("\"{shown}\" is shown")));
    jobs.iter_mut().for_each(|job| job.case.values = [("text".into(), title.into())].into());
    assert_verdicts(&run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap(), &[Pass, Fail]);
    assert_eq!((desk.titles().len(), desk.server.ledger.lock().unwrap().saves), (0, 2));
}

#[tokio::test]
async fn each_call_cleans_up_its_own_record_and_never_another() {
    let desk = Desk::with(&cleaned_up(by_hand())).await;
    desk.server.ledger.lock().unwrap().notes.insert("N-70".into(), "Not ours".into());
    let jobs = [desk.job("", "Jot down \"Tea\"\nJot down \"Jam\"", "\"Jam\" is shown")];
    for (query, verdict) in [("", Pass), ("?broken=dead", Fail)] {
        let settings = RunSettings { values: [("number".into(), "N-70".into())].into(), ..desk.settings(query) };
        assert_verdicts(&run(&settings, &jobs, &mut Memory::default()).await.unwrap(), &[verdict]);
        assert_eq!(desk.titles(), ["Not ours"]);
    }
}

#[tokio::test]
async fn only_the_very_value_is_already_there() {
    for routine in [by_hand(), by_request("/notes")] {
        let desk = Desk::with(&[routine]).await;
        desk.server
            .ledger
            .lock()
            .unwrap()
            .notes
            .extend([("N-70".into(), "Kim Lee".into()), ("N-71".into(), "27\" \\ b".into())]);
        let jobs = ["Kim", "27\" \\ b"].map(|title| {
            let mut job = desk.job("A note {{text}} exists", "Click Count", "\"2 notes in all\" is shown");
            job.case.values = [("text".into(), title.into())].into();
            job
        });
        assert_verdicts(&run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap(), &[NeedsReview, Pass]);
        assert_eq!(desk.titles().len(), 2);
    }
}

#[tokio::test]
async fn an_output_that_is_not_given_is_not_an_earlier_one() {
    let mut routine = by_request("/notes");
    routine.outputs[0].pattern = "N-1".into();
    let desk = Desk::with(&[routine]).await;
    let jobs = [desk.job("", "Jot down \"Tea\"\nJot down \"Jam\"\nOpen /notes.html", "\"{{number}}\" is shown")];
    assert_verdicts(&run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap(), &[NeedsReview]);
}

#[tokio::test]
async fn a_missing_sign_is_told_once_after_five_and_decides_nothing() {
    let desk = Desk::with(&[Routine { signs: vec!["PUT /old".into()], ..by_request("/notes") }]).await;
    let jobs: Vec<Job> = (0..7)
        .map(|at| desk.job(&format!("A note \"Item {at}\" exists"), "Click Count", "\"notes in all\" is shown"))
        .collect();
    let told = |event: RunEvent| match event {
        RunEvent::CaseFinished { result, .. } => Some(format!("{:?}", result.judgement.verdict)),
        RunEvent::Notice(notice) => matches!(*notice, Notice::SignMissed { .. }).then(|| "notice".into()),
        _ => None,
    };
    let events = events(&desk.settings(""), &jobs, &mut Memory::default(), None).await.unwrap();
    assert_eq!(
        events.into_iter().filter_map(told).collect::<Vec<_>>().join(" "),
        "Pass Pass Pass Pass notice Pass Pass Pass"
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_command_has_no_shell_takes_no_option_from_a_value_and_meets_its_deadline() {
    let calling = |name: &str| {
        routine(json!({
            "name": name,
            "sentences": [format!("The {name} has {{{{word}}}}")],
            "parameters": [{ "name": "word" }],
            "writes": false,
            "work": { "kind": "command", "name": name },
            "outputs": [{ "name": "said", "pattern": ".+" }],
        }))
    };
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::with(&["echo", "sleep", "touch"].map(calling)).await;
    let declared = |name: &str| {
        let (arguments, deadline) = (vec!["{{word}}".into()], Duration::from_secs(2));
        (
            name.into(),
            Command { program: name.into(), arguments, folder: folder.path().into(), deadline, writes: false },
        )
    };
    desk.teaching.commands = ["echo", "sleep"].map(declared).into();
    let jobs =
        [("echo", "$(touch x); touch y"), ("echo", "--help"), ("sleep", "600"), ("touch", "z")].map(|(name, word)| {
            let expected = format!("The Title field shows \"{word}\"");
            desk.job(&format!("The {name} has \"{word}\""), "Enter \"{{said}}\" in Title", &expected)
        });
    let results = run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap();
    assert_verdicts(&results, &[Pass, NeedsReview, NeedsReview, NeedsReview]);
    assert!(results[2].judgement.reason.say(Language::En).contains("> 2 s"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn an_element_that_was_pointed_at_serves_only_where_the_rules_cannot_tell() {
    let mut desk = Desk::with(&[]).await;
    let jobs = [
        desk.job("", "Click Apply", "\"Coloured\" is shown"),
        desk.job("", "Enter \"new\" in Tag\nClick Apply", "\"Tagged\" is shown"),
    ];
    let first = run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap();
    assert_verdicts(&first, &[NeedsReview, Pass]);
    let (topic, screen) =
        (first[0].needs.topics[0].clone(), Screen::new(first[0].trace.screens.last().unwrap().clone()));
    assert_eq!(topic.kind, TopicKind::Element);
    let second = screen.all().elements().rfind(|element| element.tag() == "button" && element.text() == "Apply");
    let lesson = Lesson::Step { element: Some(second.unwrap().fingerprint()), value: None };
    desk.teaching.answers.push(Answer { at: String::new(), cases: Vec::new(), topic, lesson });
    assert_verdicts(&run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap(), &[Pass, Pass]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_check_that_crashes_or_is_garbled_leads_to_no_write() {
    let work = request("POST", "/notes", r#"{"title": "{{title}}"}"#);
    let mut desk = Desk::with(&[note(work, json!({ "kind": "command", "name": "find" }))]).await;
    for (script, verdict) in
        [("echo Traceback >&2; exit 1", NeedsReview), (r"printf 'Caf\351'", NeedsReview), ("exit 1", Pass)]
    {
        let (arguments, deadline) = (vec!["-c".into(), script.into()], Duration::from_secs(30));
        let find = Command { program: "sh".into(), arguments, folder: ".".into(), deadline, writes: false };
        desk.teaching.commands = [("find".into(), find)].into();
        let jobs = [desk.job("A note Café exists", "Reload the page", "\"Café\" is shown")];
        let results = run(&desk.settings(""), &jobs, &mut Memory::default()).await.unwrap();
        assert_verdicts(&results, &[verdict]);
        assert_eq!(
            results[0].judgement.reason.say(Language::En).contains("already"),
            verdict == NeedsReview,
            "{script}"
        );
    }
}

#[tokio::test]
async fn what_a_person_pointed_at_is_not_borne_out_by_a_namesake_or_absent_under_a_new_name() {
    let mut desk = Desk::with(&[]).await;
    let on = |desk: &Desk, query: &str| RunSettings {
        url: desk.server.url(&format!("members.html{query}")),
        ..desk.settings("")
    };
    let jobs = [
        desk.job("", "'박세찬' 행의 [정지] 버튼 클릭", "정상 처리된다"),
        desk.job("", "[새 사람] 버튼 클릭", "팝업이 열린다"),
        desk.job("", "페이지 새로고침", "[새 사람] 버튼 미노출"),
    ];
    let first = run(&on(&desk, ""), &jobs, &mut Memory::default()).await.unwrap();
    assert_verdicts(&first, &[NeedsReview, NeedsReview, Pass]);
    let [suspended, stopped] = [0, 1].map(|at| Screen::new(first[at].trace.screens.last().unwrap().clone()));
    let topics = [0, 1].map(|at| first[at].needs.topics[0].clone());
    let occasion = Occasion::of(&topics[0], &first[0].plan, &first[0].trace, &first[0].judgement.claims).unwrap();
    let cell = suspended.all().runs().filter(|run| run.text() == "비활성").last().unwrap();
    let button = stopped.all().elements().find(|element| element.tag() == "button" && element.text() == "회원 등록");
    let lessons = [
        Lesson::Proof { proof: vec![occasion.proof_by(cell).unwrap()] },
        Lesson::Step { element: Some(button.unwrap().fingerprint()), value: None },
    ];
    let answer = |(topic, lesson)| Answer { at: String::new(), cases: Vec::new(), topic, lesson };
    desk.teaching.answers = topics.into_iter().zip(lessons).map(answer).collect();
    assert_verdicts(&run(&on(&desk, ""), &jobs, &mut Memory::default()).await.unwrap(), &[Pass, Pass, Fail]);
    assert_verdicts(&run(&on(&desk, "?broken=neighbour"), &jobs[..1], &mut Memory::default()).await.unwrap(), &[Fail]);
}
