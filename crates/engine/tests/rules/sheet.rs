//! Runs rows as a sheet would have them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use futures::{StreamExt, stream};
use rowcall_core::{Case, CaseResult, Item, Job, Reason, RunEvent, RunSettings, Verdict};
use rowcall_engine::{Audience, Memory};
use rowcall_interpreter::Interpreter;
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

pub fn fixtures() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "..", "fixtures", "rules"].iter().collect()
}

/// Each line of a cell is one item.
pub fn job(precondition: &str, steps: &str, expected: &str) -> Job {
    let items = |cell: &str| cell.lines().map(|line| Item { text: line.into(), ..Item::default() }).collect();
    let case =
        Case { precondition: items(precondition), steps: items(steps), expected: items(expected), ..Case::default() };
    Job {
        plan: rowcall_lang::read(&case),
        case: Case { hash: [precondition, steps, expected].join("|"), ..case },
        ..Job::default()
    }
}

pub fn settings(url: String) -> RunSettings {
    RunSettings { url, locale: "en-US".into(), files: vec![fixtures().join("files")], ..RunSettings::default() }
}

/// All that the run reported, or why it stopped as a whole.
pub async fn events(
    settings: &RunSettings,
    jobs: &[Job],
    memory: &mut Memory,
    interpreter: Option<&Interpreter>,
) -> Result<Vec<RunEvent>, Reason> {
    // Browsers that compete for a small machine would stretch the fixtures' timers.
    static ONE_BROWSER: Mutex<()> = Mutex::const_new(());
    let _turn = ONE_BROWSER.lock().await;
    let (sender, mut receiver) = mpsc::channel(16);
    let reported = stream::poll_fn(|context| receiver.poll_recv(context)).map(acknowledged).collect();
    let (ended, reported) = tokio::join!(
        rowcall_engine::run(settings, jobs, memory, interpreter, sender, Audience::default(), CancellationToken::new()),
        reported
    );
    ended.map(|()| reported)
}

fn acknowledged(mut event: RunEvent) -> RunEvent {
    if let RunEvent::CaseStarted { receipt, .. } = &mut event {
        receipt.take();
    }
    event
}

pub async fn run(settings: &RunSettings, jobs: &[Job], memory: &mut Memory) -> Result<Vec<CaseResult>, Reason> {
    run_with(settings, jobs, memory, None).await
}

/// The results in the jobs' order.
pub async fn run_with(
    settings: &RunSettings,
    jobs: &[Job],
    memory: &mut Memory,
    interpreter: Option<&Interpreter>,
) -> Result<Vec<CaseResult>, Reason> {
    let finished = events(settings, jobs, memory, interpreter).await?.into_iter().filter_map(|event| match event {
        RunEvent::CaseFinished { job, result } => Some((job, *result)),
        _ => None,
    });
    let results: BTreeMap<usize, CaseResult> = finished.collect();
    assert_eq!(results.len(), jobs.len());
    Ok(results.into_values().collect())
}

#[track_caller]
pub fn assert_verdicts(results: &[CaseResult], expected: &[Verdict]) {
    let (verdicts, reasons): (Vec<_>, Vec<_>) =
        results.iter().map(|result| (result.judgement.verdict, &result.judgement.reason)).unzip();
    assert_eq!(verdicts, expected, "{reasons:#?}");
}
