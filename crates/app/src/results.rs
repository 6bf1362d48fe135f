//! A finished case's evidence, as the studio shows it and as it is exported.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rowcall_core::{Case, Step, StepRecord, Trace, say};
use rowcall_store::{Evidence, blocking};
use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::recorder::Record;
use crate::sentences::{read_action, read_claim};
use crate::view::{
    CaseResult, ClaimResult, Phase, Place, Rect, Request, Screenshot, Source, StepResult, StepState, Text,
};
use crate::{App, Error, Missing, Result};

impl App {
    pub async fn result(&self, run: i64, position: u32) -> Result<CaseResult> {
        let sheet = self.run_row(run).await?.sheet;
        let row = self.store.run_case(run, position).await?.ok_or(Missing::Result)?;
        let result = row.result.ok_or(Missing::Result)?;
        let evidence = self.store.evidence(sheet);
        let record = blocking(move || Record::load(&evidence, &result.record)).await?;
        Ok(CaseResult {
            run,
            sheet,
            position,
            heading: serde_json::from_str(&row.heading)?,
            verdict: result.verdict.into(),
            reason: Text::of(&record.judgement.reason),
            millis: result.millis,
            finished_at: result.finished_at,
            user: record.trace.user.clone(),
            claims: record.claims(),
            assumed: record.plan.assumed.iter().map(source).collect(),
            steps: record.steps(),
            screenshots: record.screenshots(sheet),
        })
    }

    pub async fn screenshot(&self, sheet: i64, hash: &str) -> Result<Vec<u8>> {
        let (evidence, hash) = (self.store.evidence(sheet), hash.to_owned());
        Ok(blocking(move || evidence.get(&hash)).await?.ok_or(Missing::Evidence)?)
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
        let cases = self.store.run_cases(run, None, 0, row.cases).await?;
        let evidence = self.store.evidence(row.sheet);
        let started: String = row.created_at.chars().filter(char::is_ascii_digit).collect();
        let path = folder.join(format!("run-{started}-{run}.json.zst"));
        blocking(move || {
            let write = || -> io::Result<()> {
                // Successive cases show nearly the same screens, which a wide window turns into almost nothing.
                let mut file = zstd::Encoder::new(File::create(&path)?, 9)?;
                file.long_distance_matching(true)?;
                let mut json = serde_json::Serializer::new(io::BufWriter::new(file));
                let mut list = json.serialize_seq(None)?;
                for result in cases.into_iter().filter_map(|case| case.result) {
                    let Record { case, trace, .. } =
                        Record::load(&evidence, &result.record).map_err(io::Error::other)?;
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

impl Record {
    fn load(evidence: &Evidence, hash: &str) -> Result<Self> {
        Ok(evidence.get_json(hash)?.ok_or(Missing::Evidence)?)
    }

    fn claims(&self) -> Vec<ClaimResult> {
        let claims = self.plan.claims.iter().zip(&self.judgement.claims).map(|(claim, result)| ClaimResult {
            cell: claim.source.cell.clone(),
            expected: claim.source.text.clone(),
            reading: read_claim(&claim.reading),
            outcome: result.outcome.into(),
            observed: Text::of(&result.observed),
            place: result.place.and_then(|place| self.place(place.screen, place.rect)),
        });
        claims.collect()
    }

    fn steps(&self) -> Vec<StepResult> {
        let Self { plan, trace, .. } = self;
        let opening = Text::from_fn(|language| say!(language, "첫 화면 열기", "Open the first page"));
        let mut steps = vec![self.step(Phase::Setup, None, opening, trace.setup.first())];
        let planned = |phase, step: &Step, record| {
            let written = Some(source(&step.source)).filter(|source| !source.text.is_empty());
            self.step(phase, written, read_action(&step.action).text, record)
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
            stopped.screenshot = self.pictures.len().checked_sub(1).map(|last| last as u32);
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
            let node = self.trace.screens.get(touch.screen)?.nodes.iter().find(|node| node.id == touch.node)?;
            self.place(touch.screen, node.rect)
        });
        StepResult {
            phase,
            source,
            reading,
            state: if record.is_some() { StepState::Done } else { StepState::NotRun },
            millis: record.map(|record| record.millis),
            page_url: record.and_then(|record| Some(self.trace.screens.get(record.after)?.url.clone())),
            screenshot: record.and_then(|record| self.picture_of(record.after)).map(|at| at as u32),
            target,
            requests: requests.collect(),
            console_errors: record.map(|record| record.activity.console_errors.clone()).unwrap_or_default(),
        }
    }

    fn screenshots(&self, sheet: i64) -> Vec<Screenshot> {
        let screenshots = self.pictures.iter().map(|picture| Screenshot {
            src: format!("/api/sheets/{sheet}/screenshots/{}", picture.hash),
            width: picture.width,
            height: picture.height,
            page_url: self.trace.screens.get(picture.screen).map(|screen| screen.url.clone()).unwrap_or_default(),
        });
        screenshots.collect()
    }

    fn picture_of(&self, screen: usize) -> Option<usize> {
        self.pictures.iter().position(|picture| picture.screen == screen)
    }

    /// A place is never drawn on a picture of another screen.
    fn place(&self, screen: usize, rect: rowcall_core::Rect) -> Option<Place> {
        let at = self.picture_of(screen)?;
        let picture = &self.pictures[at];
        let rect = on_picture(rect, self.trace.screens.get(screen)?.viewport, picture.width, picture.height);
        Some(Place { screenshot: at as u32, rect })
    }
}

fn source(source: &rowcall_core::Source) -> Source {
    Source { cell: source.cell.clone(), text: source.text.clone() }
}

/// Turns page coordinates into the pixels of a picture of `viewport`.
fn on_picture(rect: rowcall_core::Rect, viewport: rowcall_core::Rect, width: i32, height: i32) -> Option<Rect> {
    // A scroll bar is in the picture and not in the viewport, so the side without one gives the scale.
    let ratio = |pixels: i32, css: i32| f64::from(pixels) / f64::from(css.max(1));
    let scale = ratio(width, viewport.width()).min(ratio(height, viewport.height()));
    let span = |start: i32, length: i32, origin: i32, limit: i32| {
        let pixel = |css: f64| (((css - f64::from(origin)) * scale).round() as i32).clamp(0, limit);
        let (from, to) = (pixel(start.into()), pixel(f64::from(start) + f64::from(length)));
        (to > from).then_some((from, to - from))
    };
    let (x, width) = span(rect.left(), rect.width(), viewport.left(), width)?;
    let (y, height) = span(rect.top(), rect.height(), viewport.top(), height)?;
    Some(Rect { x, y, width, height })
}

#[cfg(test)]
mod tests {
    use rowcall_core::Rect as PageRect;

    use super::*;

    #[test]
    fn a_place_is_scrolled_scaled_and_clipped_onto_its_picture() {
        let viewport = PageRect(0, 500, 1280, 720);
        let at = |rect, width, height| on_picture(rect, viewport, width, height).map(|r| [r.x, r.y, r.width, r.height]);
        assert_eq!(at(PageRect(100, 600, 50, 20), 1280, 720), Some([100, 100, 50, 20]));
        assert_eq!(at(PageRect(100, 600, 50, 20), 2560, 1440), Some([200, 200, 100, 40]));
        assert_eq!(at(PageRect(100, 600, 50, 20), 1295, 720), Some([100, 100, 50, 20]));
        assert_eq!(at(PageRect(1200, 400, 200, 200), 1280, 720), Some([1200, 0, 80, 100]));
        assert_eq!(at(PageRect(100, 100, 50, 20), 1280, 720), None);
    }
}
