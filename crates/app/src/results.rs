//! A finished case's evidence, as the studio shows it and as it is exported.

pub mod baselines;
pub mod drawing;
pub mod record;
pub mod review;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rowcall_core::{Case, Step, StepRecord, Trace, say};
use rowcall_store::{Evidence, ResultRow, RunCaseRow, RunRow, blocking};
use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::results::record::{Record, Shelf};
use crate::runs::case_run;
use crate::sheets::sentences::{read_claim, read_step};
use crate::view::{
    CaseResult, ClaimResult, Judged, Phase, Place, Reading, Request, ResultOptions, Source, StepResult, StepState, Text,
};
use crate::{App, Error, Missing, Result};

/// A case of a run that has a result.
pub(crate) struct OpenResult {
    pub run: RunRow,
    pub row: RunCaseRow,
    pub evidence: Evidence,
    /// With its hash. Absent if the case did not run, or its evidence has been removed.
    pub record: Option<(Record, String)>,
}

impl App {
    pub async fn result(&self, run: i64, position: u32, options: ResultOptions) -> Result<CaseResult> {
        let open = self.open_result(run, position).await?;
        let ResultRow { judged, reason, record: hash, version, fingerprint, since, .. } =
            open.row.result.as_ref().ok_or(Missing::Result)?;
        let judged = judged.zip(reason.as_deref().map(serde_json::from_str).transpose()?);
        let outline = case_run(&open.row)?;
        let golden = self.store.golden_of_case(open.run.sheet, open.run.environment, &open.row.key).await?;
        let mut result = CaseResult {
            run,
            sheet: open.run.sheet,
            position,
            heading: serde_json::from_str(&open.row.heading)?,
            verdict: outline.verdict,
            reason: outline.reason,
            decision: outline.decision,
            judged: judged.map(|(verdict, reason)| Judged { verdict: verdict.into(), reason }),
            baseline: self.baseline_view_of(&open).await?,
            golden: golden.map(crate::playbook::golden::view).transpose()?,
            version: *version,
            fingerprint: fingerprint.clone(),
            since: since.clone().filter(|_| outline.verdict != crate::view::Verdict::Pass),
            approval_bar: self.approval_bar(&open).await?.as_ref().map(Text::of),
            can_accept: self.can_accept(&open).await?,
            usage: self.case_usage(&open).await?,
            evidence_removed: hash.is_some() && open.record.is_none(),
            millis: outline.millis,
            finished_at: outline.finished_at,
            user: None,
            claims: Vec::new(),
            assumed: Vec::new(),
            steps: Vec::new(),
            screenshots: Vec::new(),
        };
        if let Some((record, hash)) = &open.record {
            let screens = match options.drawn {
                Some(true) => (0..record.trace.screens.len()).collect(),
                _ => record.pictures.iter().map(|picture| picture.screen).collect(),
            };
            let (album, shelf) =
                (Album { record, screens }, Shelf { sheet: open.run.sheet, run: Some(run), record: hash });
            result.user = record.trace.user.clone();
            result.claims = album.claims();
            result.assumed = record.plan.assumed.iter().map(source).collect();
            result.steps = album.steps();
            result.screenshots = album.screens.iter().filter_map(|&screen| record.screenshot(screen, shelf)).collect();
        }
        Ok(result)
    }

    pub(crate) async fn open_result(&self, run: i64, position: u32) -> Result<OpenResult> {
        let run = self.run_row(run).await?;
        let row = self.store.run_case(run.id, position).await?.ok_or(Missing::Result)?;
        let evidence = self.store.evidence(run.sheet).of_run(run.id);
        blocking(move || {
            let hash = row.result.as_ref().and_then(|result| result.record.clone());
            let record = hash.as_deref().map(|hash| evidence.get_json(hash)).transpose()?.flatten().zip(hash);
            Ok(OpenResult { run, row, evidence, record })
        })
        .await
    }

    pub async fn screenshot(&self, sheet: i64, run: Option<i64>, hash: String) -> Result<Vec<u8>> {
        let evidence = self.shelf(sheet, run);
        Ok(blocking(move || evidence.get(&hash)).await?.ok_or(Missing::Evidence)?)
    }

    pub async fn drawing(&self, sheet: i64, run: Option<i64>, record: String, screen: usize) -> Result<String> {
        let evidence = self.shelf(sheet, run);
        blocking(move || {
            let record = Record::load(&evidence, &record).map_err(|_| Missing::Evidence)?;
            Ok(drawing::draw(record.trace.screens.get(screen).ok_or(Missing::Evidence)?))
        })
        .await
    }

    fn shelf(&self, sheet: i64, run: Option<i64>) -> Evidence {
        let evidence = self.store.evidence(sheet);
        run.map_or(evidence.clone(), |run| evidence.of_run(run))
    }

    /// Writes the run's finished cases into `folder` as one zstd-compressed JSON list of `{id, case, trace}`.
    pub async fn export_traces(&self, run: i64, folder: &Path) -> Result<PathBuf> {
        #[derive(Serialize)]
        struct Recording<'a> {
            id: Option<&'a str>,
            case: &'a Case,
            trace: &'a Trace,
        }
        let row = self.run_row(run).await?;
        let cases = self.store.all_run_cases(run).await?;
        let evidence = self.store.evidence(row.sheet).of_run(run);
        let secrets = self.settings(row.project).await?.telling_secrets();
        let started: String = row.created_at.chars().filter(char::is_ascii_digit).collect();
        let path = folder.join(format!("run-{started}-{run}.json.zst"));
        blocking(move || {
            let write = || -> io::Result<()> {
                // Successive cases show nearly the same screens, which a wide window turns into almost nothing.
                let mut file = zstd::Encoder::new(File::create(&path)?, 9)?;
                file.long_distance_matching(true)?;
                let mut json = serde_json::Serializer::new(io::BufWriter::new(file));
                let mut list = json.serialize_seq(None)?;
                for record in cases.into_iter().filter_map(|case| case.result?.record) {
                    let record = Record::load(&evidence, &record).map_err(io::Error::other)?;
                    let Record { case, trace, .. } = record.masked_anew(&secrets).unwrap_or(record);
                    list.serialize_element(&Recording { id: case.id.as_deref(), case: &case, trace: &trace })?;
                }
                list.end()?;
                json.into_inner().into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
            };
            match write() {
                Ok(()) => Ok(path),
                Err(cause) => Err(Error::CannotWrite { path, cause }),
            }
        })
        .await
    }
}

/// A record with the screens that are shown of it.
struct Album<'a> {
    record: &'a Record,
    screens: Vec<usize>,
}

impl Album<'_> {
    fn claims(&self) -> Vec<ClaimResult> {
        let claims =
            self.record.plan.claims.iter().zip(&self.record.judgement.claims).map(|(claim, result)| ClaimResult {
                cell: claim.source.cell.clone(),
                expected: claim.source.text.clone(),
                reading: read_claim(claim),
                outcome: result.outcome.into(),
                observed: Text::of(&result.observed),
                place: result.place.and_then(|place| self.place(place.screen, place.rect)),
            });
        claims.collect()
    }

    fn steps(&self) -> Vec<StepResult> {
        let Record { plan, trace, .. } = self.record;
        let opening = Text::from_fn(|language| say!(language, "첫 화면 열기", "Open the first page"));
        let mut steps = vec![self.step(Phase::Setup, None, opening, trace.setup.first())];
        let planned = |phase, step: &Step, record| {
            let written = Some(source(&step.source)).filter(|source| !source.text.is_empty());
            let Reading { text, by_model, .. } = read_step(step);
            StepResult { by_model, ..self.step(phase, written, text, record) }
        };
        steps.extend((1..).zip(&plan.setup).map(|(at, step)| planned(Phase::Setup, step, trace.setup.get(at))));
        steps.extend((0..).zip(&plan.steps).map(|(at, step)| planned(Phase::Step, step, trace.steps.get(at))));
        if let Some(record) = &trace.afterwards {
            let reading = Text::from_fn(|language| say!(language, "데이터 새로 불러오기", "Load the data anew"));
            steps.push(self.step(Phase::Afterwards, None, reading, Some(record)));
        }
        if let Some(stopped) = steps.iter_mut().find(|step| step.state == StepState::NotRun && trace.stopped.is_some())
        {
            stopped.state = StepState::Stopped;
            stopped.screenshot = self.record.last_screen().and_then(|screen| self.picture_of(screen));
        }
        steps
    }

    fn step(&self, phase: Phase, source: Option<Source>, reading: Text, record: Option<&StepRecord>) -> StepResult {
        let requests = record.iter().flat_map(|record| &record.activity.requests).map(|request| Request {
            method: request.method.clone(),
            url: request.url.clone(),
            status: request.status,
            broken: request.is_broken(),
            background: request.background,
        });
        let target = record.and_then(|record| record.touches.last()).and_then(|touch| {
            let node = self.record.trace.screens.get(touch.screen)?.nodes.iter().find(|node| node.id == touch.node)?;
            self.place(touch.screen, node.rect)
        });
        StepResult {
            phase,
            source,
            reading,
            by_model: None,
            state: if record.is_some() { StepState::Done } else { StepState::NotRun },
            millis: record.map(|record| record.millis),
            page_url: record.and_then(|record| Some(self.record.trace.screens.get(record.after)?.url.clone())),
            screenshot: record.and_then(|record| self.picture_of(record.after)),
            target,
            requests: requests.collect(),
            console_errors: record.map(|record| record.activity.console_errors.clone()).unwrap_or_default(),
        }
    }

    fn picture_of(&self, screen: usize) -> Option<u32> {
        self.screens.iter().position(|&shown| shown == screen).map(|at| at as u32)
    }

    /// A place is never drawn on a picture of another screen.
    fn place(&self, screen: usize, rect: rowcall_core::Rect) -> Option<Place> {
        Some(Place { screenshot: self.picture_of(screen)?, rect: self.record.on_picture(screen, rect) })
    }
}

fn source(source: &rowcall_core::Source) -> Source {
    Source { cell: source.cell.clone(), text: source.text.clone() }
}
