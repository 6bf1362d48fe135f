//! One case from start to verdict. It is played again when that does no harm and may get further.

pub mod course;
pub mod driver;
pub mod follow_up;
pub mod play;
pub mod reading;
pub mod scope;

use std::time::{Duration, Instant};

use rowcall_browser::Lane;
use rowcall_core::placeholder::Values;
use rowcall_core::{CaseResult, Job, Needs, Notice, Reason, Secrets, Trace, Verdict};
use rowcall_judge::{judge, page_words};
use rowcall_lang::{passwords_given, read_beside};
use rowcall_teach::needs;

use crate::case::driver::Driver;
use crate::case::play::Play;
use crate::case::reading::Reading;
use crate::case::scope::Scope;
use crate::model::help::Judged;
use crate::model::mend::Mender;
use crate::run::Run;
use crate::run::batch::Reporter;

/// Every wait has its own limit; this one bounds their sum.
pub const LONGEST_CASE: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Afresh,
    WhereTheLastEnded,
    /// It continues a row that did not get to its end.
    Never,
}

/// What a case leaves to the rows that continue it.
#[derive(Default)]
pub struct Carried {
    outputs: Values,
    /// To be run after the last of those rows.
    pub clean_ups: Vec<Result<Job, Box<Notice>>>,
}

/// The result of a case that may not start.
pub fn barred(job: &Job, reason: Reason) -> CaseResult {
    let (plan, trace) = (job.plan.clone(), Trace { stopped: Some(reason), ..Trace::default() });
    let (judgement, needs) = (judge(&plan, &trace), Needs::default());
    CaseResult { judgement, plan, trace, screenshots: Vec::new(), millis: 0, interpretation: None, needs }
}

/// All of it but the interpretation, which is only ever stored sealed.
pub fn masked(job: &Job, result: CaseResult, of_project: &Secrets) -> CaseResult {
    let secrets = of_project.and(passwords_given(&job.case, &job.plan));
    CaseResult {
        plan: secrets.mask(result.plan),
        judgement: secrets.mask(result.judgement),
        trace: secrets.mask(result.trace),
        needs: secrets.mask(result.needs),
        ..result
    }
}

/// Its result is not masked yet.
#[tracing::instrument(name = "case", level = "debug", skip_all, fields(id = job.case.id))]
pub async fn run_case(
    run: &Run<'_>,
    lane: &mut Lane,
    reporter: Reporter<'_>,
    job: &Job,
    start: Start,
    carried: &mut Carried,
) -> CaseResult {
    let mut known = run.help.reading(reporter.job, job).await;
    let scope = Scope::new(run.settings, job, &carried.outputs);
    let bar = match start {
        Start::Never => Some(Reason::RowAboveStopped),
        _ if job.was_interrupted => Some(Reason::Interrupted),
        _ => scope.preflight(&job.plan),
    };
    if let Some(reason) = bar {
        return CaseResult { interpretation: run.help.learned(job, known), ..barred(job, reason) };
    }
    let began = Instant::now();
    let mut may_retry = true;
    let mut reading = Reading::of(job);
    loop {
        let mut play = Play::new(run, lane, job, &reading, &mut known, scope.clone());
        (play.reporter, play.continues) = (Some(reporter), start == Start::WhereTheLastEnded);
        let ended = tokio::time::timeout(LONGEST_CASE + run.help.longest_repairs(), play.play())
            .await
            .unwrap_or(Err(Reason::PageHung));
        carried.clean_ups.extend(play.end_calls());
        if !matches!(ended, Err(Reason::PageHung | Reason::PageCrashed | Reason::OwnStudio | Reason::PageTooLarge)) {
            play.photograph().await;
        }
        // Another lane's sign-in may have ended this session.
        if play.driver.was_thrown_out() && play.may_repeat() && std::mem::take(&mut may_retry) {
            continue;
        }
        let page_words = page_words(&play.driver.trace);
        if let Err(Reason::StepStopped { source, .. }) = &ended
            && let Some(better) = play.better_reading(source, &page_words)
        {
            reading = better;
            continue;
        }
        let Play { driver: Driver { mut trace, plan: as_run, .. }, mender: Mender { course, .. }, screenshots, .. } =
            play;
        carried.outputs.extend(course.scope.outputs());
        trace.stopped = ended.err();
        trace.wrote_before = run.memory().wrote_and_passed(&job.case.hash);
        trace.quoted_labels = reading.labels.clone();
        trace.amended_by = course.used().collect();
        let plan = course.to_be_judged(read_beside(&reading.case, &reading.plan, &page_words), &trace);
        let mut judgement = judge(&plan, &trace);
        if judgement.verdict == Verdict::Fail {
            let judged = Judged { plan: &plan, trace: &trace, judgement: &judgement, screenshots: &screenshots };
            run.help.look(&job.case, judged, &mut known).await;
            if known.sights.iter().any(|sight| sight.seen) {
                trace.sights = known.sights.clone();
                judgement = judge(&plan, &trace);
            }
        }
        let millis = began.elapsed().as_millis() as u64;
        if reporter.job.is_some() {
            run.memory().learn(&job.case.hash, &as_run, &trace, judgement.verdict, millis);
        }
        return CaseResult {
            needs: needs(&reading.case, &plan, &trace, &judgement),
            plan,
            judgement,
            trace,
            screenshots,
            millis,
            interpretation: run.help.learned(job, known),
        };
    }
}
