//! Runs each row of `fixtures/rules/*.toml` on the page of the same name, once working and once for each fault.
//!
//! `RULES=words cargo test -p rowcall-engine --test rules tables` runs only the rows with those words in their name.

use std::collections::BTreeMap;
use std::fs;

use rowcall_core::{Action, CaseResult, Job, Language, RunSettings, Say, Source, Step, Verdict};
use rowcall_engine::Memory;
use serde::Deserialize;

use crate::server::Server;
use crate::sheet::{fixtures, job, run, settings};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    #[serde(default)]
    precondition: String,
    steps: String,
    expected: String,
    /// A pass, unless the rule is that the case is held.
    working: Option<Verdict>,
    /// The verdict for each fault that the page knows as `?broken=fault`.
    #[serde(default)]
    broken: BTreeMap<String, Verdict>,
}

struct Trial {
    name: String,
    job: Job,
    verdict: Verdict,
}

fn trials(page: &str, name: &str, row: &Row) -> Vec<Trial> {
    assert!(!row.broken.values().any(|verdict| *verdict == Verdict::Pass), "{name}: a broken page never passes");
    let working = (format!("/{page}.html"), row.working.unwrap_or(Verdict::Pass));
    let broken = row.broken.iter().map(|(fault, verdict)| (format!("/{page}.html?broken={fault}"), *verdict));
    let trial = |(address, verdict)| {
        let name = format!("{name} ({address})");
        let mut job = job(&row.precondition, &row.steps, &row.expected);
        job.case.hash.clone_from(&name);
        job.plan.setup.insert(0, Step::new(Source::default(), Action::Open(Some(address))));
        Trial { name, job, verdict }
    };
    [working].into_iter().chain(broken).map(trial).collect()
}

fn all_trials() -> Vec<Trial> {
    let wanted = std::env::var("RULES").unwrap_or_default();
    let files = fs::read_dir(fixtures()).unwrap().map(|entry| entry.unwrap().path());
    let mut all = Vec::new();
    for table in files.filter(|file| file.extension().is_some_and(|extension| extension == "toml")) {
        let rows: BTreeMap<String, Row> = toml::from_str(&fs::read_to_string(&table).unwrap()).unwrap();
        let page = table.file_stem().unwrap().to_str().unwrap();
        all.extend(rows.iter().flat_map(|(name, row)| trials(page, name, row)));
    }
    all.retain(|trial| wanted.split('|').any(|words| trial.name.contains(words)));
    all
}

fn mismatch(trial: &Trial, result: &CaseResult) -> String {
    let (plan, judgement) = (&trial.job.plan, &result.judgement);
    let steps = plan.steps.iter().map(|step| rowcall_lang::describe_action(&step.action, Language::En));
    let claims = plan.claims.iter().zip(&judgement.claims).map(|(claim, result)| {
        let reading = rowcall_lang::describe_reading(&claim.reading, Language::En);
        format!("{reading}: {:?}, {:?}", result.outcome, result.observed)
    });
    let details: Vec<String> = steps.chain(claims).chain([judgement.reason.say(Language::En)]).collect();
    format!("{}: {:?}, not {:?}\n    {}", trial.name, judgement.verdict, trial.verdict, details.join("\n    "))
}

#[tokio::test]
async fn every_row_gets_its_verdict() {
    let trials = all_trials();
    assert!(!trials.is_empty());
    let jobs: Vec<Job> = trials.iter().map(|trial| trial.job.clone()).collect();
    let settings = RunSettings { any_order: true, ..settings(Server::start().await.url("index.html")) };
    let results = run(&settings, &jobs, &mut Memory::default()).await.unwrap();
    let wrong = trials.iter().zip(&results).filter(|(trial, result)| result.judgement.verdict != trial.verdict);
    let report: Vec<String> = wrong.map(|(trial, result)| mismatch(trial, result)).collect();
    assert!(report.is_empty(), "{} of {} verdicts are wrong:\n{}", report.len(), trials.len(), report.join("\n"));
}
