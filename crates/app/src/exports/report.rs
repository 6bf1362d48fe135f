//! Gathers a run into the report that all the formats are written from.

use std::collections::HashSet;

use rayon::prelude::*;
use rowcall_core::placeholder::Values;
use rowcall_core::{Case, Item, Judgement, Language, Outcome, Plan, Say, Secrets, StepRecord, Verdict, say};
use rowcall_report::{Claim, Entry, Picture, Report};
use rowcall_store::{Evidence, RunCaseRow, blocking};
use serde::{Deserialize, Serialize};

use crate::results::record::Record;
use crate::runs::run_case;
use crate::view::{Run, RunCase, RunState, local_time};
use crate::{App, Result};

/// So that the page stays small enough to mail.
const MOST_PICTURES: usize = 30;
const MOST_FAULTS: usize = 20;

/// Which cases' recordings are opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Verdicts,
    Trouble,
    All,
    /// All, and the first that did not pass have a picture.
    Pictures,
}

/// A record without its screens, which are nearly all of it.
#[derive(Serialize, Deserialize)]
struct Brief {
    case: Case,
    plan: Plan,
    judgement: Judgement,
    trace: Signature,
}

#[derive(Serialize, Deserialize)]
struct Signature {
    user: Option<String>,
    screens: Vec<Address>,
    steps: Vec<StepRecord>,
}

#[derive(Serialize, Deserialize)]
struct Address {
    #[serde(default)]
    url: String,
}

impl App {
    pub(crate) async fn report(&self, run: &Run, depth: Depth, language: Language) -> Result<Report> {
        self.report_of(run, self.store.all_run_cases(run.id).await?, depth, language).await
    }

    pub(super) async fn report_of(
        &self,
        run: &Run,
        rows: Vec<RunCaseRow>,
        depth: Depth,
        language: Language,
    ) -> Result<Report> {
        let (title, evidence) = (self.sheet_row(run.sheet).await?.name, self.store.evidence(run.sheet).of_run(run.id));
        // A password may have been added since the run.
        let (secrets, unreached) = (self.settings(run.project).await?.telling_secrets(), unreached(run, language));
        let cases = blocking(move || {
            let mut troubled: Vec<_> =
                rows.iter().filter_map(|row| Some((row.result.as_ref()?.verdict, row.position))).collect();
            troubled.retain(|(verdict, _)| *verdict != Verdict::Pass && depth == Depth::Pictures);
            troubled.sort_unstable();
            let pictured: HashSet<u32> =
                troubled.into_iter().take(MOST_PICTURES).map(|(_, position)| position).collect();
            let entry = |row: &RunCaseRow| {
                let mut entry = outline(secrets.mask(run_case(row)?), &unreached, language);
                let is_opened =
                    depth != Depth::Verdicts && (depth != Depth::Trouble || entry.verdict != Some(Verdict::Pass));
                if let Some(hash) =
                    row.result.as_ref().and_then(|result| result.record.as_deref()).filter(|_| is_opened)
                {
                    evidence
                        .get_json(hash)?
                        .into_iter()
                        .for_each(|brief| fill_in(&mut entry, secrets.mask(brief), language));
                    entry.picture =
                        pictured.contains(&row.position).then(|| picture(&evidence, hash, &secrets)).flatten();
                }
                Ok(entry)
            };
            rows.par_iter().map(entry).collect::<Result<_>>()
        });
        let is_cut_short = run.state != RunState::Finished;
        Ok(Report {
            language,
            title,
            facts: facts(run, language),
            problem: is_cut_short.then(|| self::unreached(run, language)),
            cases: cases.await?,
        })
    }
}

/// Why a case has no verdict.
pub fn unreached(run: &Run, language: Language) -> String {
    match (&run.problem, &run.finished_at) {
        (Some(problem), _) => problem.say(language),
        (None, None) => say!(language, "실행이 아직 끝나지 않았습니다.", "The run has not ended yet."),
        (None, Some(_)) => {
            say!(language, "이 케이스 전에 실행이 중지되었습니다.", "The run was stopped before this case.")
        }
    }
}

fn facts(run: &Run, language: Language) -> Vec<(String, String)> {
    let (id, at) = (run.id, local_time(run.started_at.as_ref().unwrap_or(&run.created_at)));
    let coverage = run
        .tested
        .as_ref()
        .filter(|tested| tested.sheet_cases > run.cases)
        .map(|tested| format!("{} / {}", run.cases, tested.sheet_cases));
    let facts = [
        (
            language.pick("앱", "App"),
            Some(run.environment_name.iter().chain([&run.url]).cloned().collect::<Vec<_>>().join(", ")),
        ),
        (language.pick("실행", "Run"), Some(format!("{id}, {at}"))),
        (language.pick("시험 대상", "Tested"), run.tested.as_ref().map(|tested| tested.say(language))),
        (language.pick("일부만 실행", "Only some cases"), coverage),
    ];
    facts.into_iter().filter_map(|(label, value)| Some((label.into(), value?))).collect()
}

fn outline(
    RunCase { heading, verdict, reason, millis, decision, .. }: RunCase,
    unreached: &str,
    language: Language,
) -> Entry {
    Entry {
        id: heading.id,
        title: heading.title,
        tab: heading.tab,
        category: heading.category,
        row: heading.row,
        data_row: heading.data_row,
        verdict: verdict.map(Into::into),
        reason: reason.map_or_else(|| unreached.into(), |reason| reason.say(language)),
        is_decided_by_a_person: decision.is_some(),
        millis: millis.unwrap_or_default(),
        ..Entry::default()
    }
}

fn fill_in(entry: &mut Entry, Brief { case, plan, judgement, trace }: Brief, language: Language) {
    let values: Values = case.values.iter().collect();
    let texts = |items: &[Item]| items.iter().map(|item| values.fill(&item.text)).collect();
    (entry.precondition, entry.steps, entry.data) = (texts(&case.precondition), texts(&case.steps), texts(&case.data));
    let claims = plan.claims.iter().zip(&judgement.claims);
    let claims = claims.map(|(claim, result)| Claim {
        expected: values.fill(&claim.source.text),
        observed: result.observed.say(language),
        outcome: result.outcome,
    });
    let activities = || trace.steps.iter().map(|step| &step.activity);
    let failed = activities()
        .flat_map(|activity| &activity.requests)
        .filter(|request| request.is_broken() && !request.background);
    let errors = activities().flat_map(|activity| activity.console_errors.clone());
    entry.faults = failed.map(ToString::to_string).chain(errors).take(MOST_FAULTS).collect();
    entry.page_url = trace.steps.last().and_then(|last| trace.screens.get(last.after)).map(|screen| screen.url.clone());
    (entry.claims, entry.user) = (claims.collect(), trace.user);
}

/// Of the place that its verdict rests on, or else of its last screen.
fn picture(evidence: &Evidence, hash: &str, secrets: &Secrets) -> Option<Picture> {
    let record = Record::load(evidence, hash).ok()?;
    let place_of = |outcome| record.judgement.claims.iter().find(|claim| claim.outcome == outcome)?.place;
    let place = place_of(Outcome::Violated)
        .or_else(|| place_of(Outcome::Unknown))
        .filter(|place| record.picture(place.screen).is_some());
    let shot = record.picture(place.map(|place| place.screen).or(record.last_screen())?)?;
    let screen = Some(&record.trace.screens[shot.screen]).filter(|screen| !secrets.are_in(screen))?;
    let share = |pixels: i32, of: i32| 100.0 * pixels as f32 / of as f32;
    let place = place.and_then(|place| record.on_picture(place.screen, place.rect));
    let place = place.map(|rect| {
        [
            share(rect.x, shot.width),
            share(rect.y, shot.height),
            share(rect.width, shot.width),
            share(rect.height, shot.height),
        ]
    });
    Some(Picture { jpeg: evidence.get(&shot.hash).ok()??, page_url: screen.url.clone(), place })
}
