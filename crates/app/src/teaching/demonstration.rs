//! The one live browser in which a person shows a step or a flow.

use futures::stream::BoxStream;
use rowcall_core::{Action, Caller, Gesture, Job, Plan, Session, Topic, TopicKind};
use rowcall_engine::Stage;
use rowcall_store::now;

use crate::error::TeachingError;
use crate::projects::environments::OWN;
use crate::runs::launch::unique;
use crate::runs::log;
use crate::teaching::asking::Asker;
use crate::view::{Alignment, Demonstration, DemonstrationInput, LanePicture, Observed, Take, Text, TwoTakes};
use crate::{App, Error, Missing, Result, Selection, diagnostics};

pub const GESTURES_LIMIT: usize = 200;
/// No routine can have it as its name.
const NO_ROUTINE: &str = "";

pub struct Live {
    sheet: i64,
    browser: rowcall_engine::Demonstration,
    viewport: rowcall_core::Viewport,
}

impl App {
    pub async fn start_demonstration(&self, sheet: i64, input: DemonstrationInput) -> Result<Demonstration> {
        // It signs in, and may write.
        if self.queue.is_busy() {
            return Err(Error::SignInDuringRun);
        }
        let mut stage = self.stage_for(sheet, input).await?;
        stage.settings.unique = unique(&now());
        diagnostics::hide_secrets_of(&stage.settings);
        let live =
            Live { sheet, viewport: stage.settings.viewport, browser: rowcall_engine::Demonstration::open(stage) };
        let replaced = self.demonstration.write().await.replace(live);
        if let Some(replaced) = replaced {
            replaced.browser.close().await;
        }
        self.demonstrate(sheet, Vec::new()).await
    }

    pub async fn demonstrate(&self, sheet: i64, gestures: Vec<Gesture>) -> Result<Demonstration> {
        if gestures.len() > GESTURES_LIMIT {
            return Err(TeachingError::TooManyGestures.into());
        }
        let shown = self.demonstration.read().await;
        let Live { browser, viewport, .. } = of_sheet(&shown, sheet)?;
        let progress = browser.act(gestures).await.ok_or(TeachingError::Closed)?.map_err(TeachingError::Stopped)?;
        let rowcall_engine::Progress { url, steps, options, wants_file } = progress;
        Ok(Demonstration { url, width: viewport.width, height: viewport.height, steps, options, wants_file })
    }

    pub async fn watch_demonstration(&self, sheet: i64) -> Result<BoxStream<'static, LanePicture>> {
        Ok(log::pictures(Some(&of_sheet(&*self.demonstration.read().await, sheet)?.browser.audience)))
    }

    pub async fn finish_demonstration(&self, sheet: i64) -> Result<Take> {
        let take = of_sheet(&*self.demonstration.read().await, sheet)?.browser.finish().await;
        self.drop_demonstration(Some(sheet)).await;
        Ok(take.ok_or(TeachingError::Closed)?.map_err(TeachingError::Stopped)?.into())
    }

    /// That of this sheet, or of any.
    pub async fn drop_demonstration(&self, sheet: Option<i64>) {
        let live = self.demonstration.write().await.take_if(|live| sheet.is_none_or(|sheet| sheet == live.sheet));
        if let Some(live) = live {
            live.browser.close().await;
        }
    }

    async fn stage_for(&self, sheet: i64, input: DemonstrationInput) -> Result<Stage> {
        let open = self.open_sheet(sheet).await?;
        let Some(id) = &input.question else {
            let mut settings = self
                .destination(Some(open.row.project), &open.settings, input.environment.unwrap_or(OWN), Some(sheet))?
                .settings;
            settings.teaching = self.teaching(&self.lens_of(&open.row).await?)?.into();
            let session = input.role.map_or(Session::Unstated, |role| Session::SignedIn(vec![role]));
            let job = Job { plan: Plan { session, ..Plan::default() }, ..Job::default() };
            return Ok(Stage { settings, job, may_stop: false, at_category: false });
        };
        let asked = self.open_question(&open, id).await?;
        let Asker { row: case, topic, .. } = &asked.cases[0];
        let mut launch = self.prepare_stored(open, case.environment, Selection::Keys(vec![case.key.clone()])).await?;
        let mut job = launch.jobs.pop().ok_or(Missing::Case)?;
        // The rows that it continues lead up to it.
        let way_there: Vec<_> = launch.jobs.iter().flat_map(|above| above.plan.all_steps().cloned()).collect();
        let is_cut = cut_before(&mut job, topic);
        job.plan.setup.splice(0..0, way_there);
        job.plan.session = launch.jobs.first().map_or(job.plan.session, |first| first.plan.session.clone());
        job.plan.claims.clear();
        Ok(Stage {
            settings: launch.destination.settings,
            job,
            may_stop: !is_cut,
            at_category: is_cut && topic.kind != TopicKind::Precondition,
        })
    }
}

fn of_sheet(stage: &Option<Live>, sheet: i64) -> Result<&Live> {
    Ok(stage.as_ref().filter(|live| live.sheet == sheet && live.browser.is_open()).ok_or(TeachingError::Closed)?)
}

/// Leaves the steps that will come before the sentence's routine. Tells whether the sentence can call one.
fn cut_before(job: &mut Job, topic: &Topic) -> bool {
    let mut case = job.case.clone();
    case.callers.push(Caller { sentence: topic.sentence.clone(), routine: NO_ROUTINE.into() });
    let mut plan = rowcall_lang::read(&case);
    let is_it = |action: &Action| matches!(action, Action::Call { routine, .. } if routine == NO_ROUTINE);
    let Some(position) = plan.all_steps().position(|step| is_it(&step.action)) else { return false };
    plan.steps.truncate(position.saturating_sub(plan.setup.len()));
    plan.setup.truncate(position);
    job.plan = plan;
    true
}

impl From<rowcall_teach::Take> for Take {
    fn from(
        rowcall_teach::Take { steps, changes, outputs, signs, writes, already_there }: rowcall_teach::Take,
    ) -> Self {
        Self { steps, changes: changes.into_iter().map(Observed::of).collect(), outputs, signs, writes, already_there }
    }
}

impl From<Take> for rowcall_teach::Take {
    fn from(Take { steps, changes, outputs, signs, writes, already_there }: Take) -> Self {
        Self {
            steps,
            changes: changes.into_iter().map(|change| change.proof).collect(),
            outputs,
            signs,
            writes,
            already_there,
        }
    }
}

impl TwoTakes {
    pub fn aligned(self) -> Result<Alignment> {
        if self.first.steps.len().max(self.second.steps.len()) > 2 * GESTURES_LIMIT {
            return Err(TeachingError::TooManyGestures.into());
        }
        let rowcall_teach::Aligned { take, parameters, misfits } =
            rowcall_teach::align(&self.first.into(), &self.second.into());
        Ok(Alignment { take: take.into(), parameters, warnings: misfits.iter().map(Text::of).collect() })
    }
}
