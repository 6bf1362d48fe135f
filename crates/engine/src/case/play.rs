//! One attempt at a case: its session, its precondition, its steps, its evidence.

use rowcall_browser::{DialogAnswer, Input, Lane};
use rowcall_core::{
    Action, Interpretation, Job, Kind, Obstacle, Reason, RunEvent, Screenshot, Source, Step, StepRecord, Target, Touch,
};
use rowcall_judge::{page_words, read_back};
use rowcall_teach::{Situation, lost_in_path, names_in};

use crate::case::course::Course;
use crate::case::driver::{Done, Driver, Stop};
use crate::case::reading::Reading;
use crate::case::scope::Scope;
use crate::model::mend::Mender;
use crate::routine::call::Calls;
use crate::run::Run;
use crate::run::batch::Reporter;
use crate::run::memory::Route;
use crate::step::prompt::Answers;

/// An answer may bring up another that undoes it.
const MOST_LESSONS: usize = 200;

pub struct Play<'a, 'r> {
    pub driver: Driver<'a, 'r>,
    pub mender: Mender<'a>,
    pub calls: Calls<'a>,
    pub screenshots: Vec<Screenshot>,
    /// A play that is no case of the run reports nothing.
    pub reporter: Option<Reporter<'a>>,
    /// The lane is taken as it is.
    pub continues: bool,
    /// The position of the first step that takes place on the first page.
    pub start: usize,
    job: &'a Job,
    reading: &'a Reading,
    lessons: usize,
}

impl<'a, 'r> Play<'a, 'r> {
    pub fn new(
        run: &'a Run<'r>,
        lane: &'a mut Lane,
        job: &'a Job,
        reading: &'a Reading,
        known: &'a mut Interpretation,
        scope: Scope<'a>,
    ) -> Self {
        let course = Course::new(&reading.plan, known, scope);
        let (driver, mender) = (Driver::new(run, lane, course.plan()), Mender::new(&job.case, course));
        let (calls, screenshots) = Default::default();
        Self {
            driver,
            mender,
            calls,
            screenshots,
            reporter: None,
            continues: false,
            start: 0,
            job,
            reading,
            lessons: 0,
        }
    }

    pub async fn play(&mut self) -> Result<(), Reason> {
        let opened = if self.continues { self.driver.settle().await.map(|()| 0) } else { self.open().await };
        let reached = opened.map_err(|stop| reason(stop, self.driver.plan.all_steps().next()))?;
        let record = self.driver.finish_record();
        self.driver.trace.setup.push(record);

        let mut answered: Option<(usize, StepRecord)> = None;
        let mut position = 0;
        loop {
            // A step that stops may be replaced, so the plan is looked at anew for each.
            let plan = self.driver.plan.clone();
            let Some(step) = plan.all_steps().nth(position) else { break };
            self.driver.upcoming = plan.all_steps().skip(position + 1).cloned().collect();
            let is_setup = position < plan.setup.len();
            let record = match answered.clone().filter(|(last, _)| position <= *last) {
                // The browser's own dialog was answered while the step that raised it was still running.
                Some((_, raised)) => StepRecord { millis: 0, touches: Vec::new(), ..raised },
                None if position < reached || (!is_setup && self.restates_precondition(step)) => {
                    self.driver.finish_record()
                }
                None => {
                    let answers = Answers::given_by(&self.mender.with_answer_read(&self.driver.upcoming));
                    let performed = self.perform(position, step, answers.first()).await;
                    let Some(record) = performed.map_err(|stop| reason(stop, Some(step)))? else { continue };
                    answered = answers.steps_used_by(&record.activity).map(|count| (position + count, record.clone()));
                    if answered.is_some() {
                        self.mender.take_answer_as_read(&mut self.driver, position + 1);
                    }
                    record
                }
            };
            position += 1;
            if is_setup {
                self.driver.trace.setup.push(record);
                self.remember_route(position);
            } else {
                self.finish_step(record).await.map_err(|stop| reason(stop, Some(step)))?;
            }
            self.conclude_calls(position).await?;
        }
        self.read_back().await;
        Ok(())
    }

    /// Gives no record if the step stopped and others have taken its place.
    async fn perform(&mut self, position: usize, step: &Step, answer: DialogAnswer) -> Done<Option<StepRecord>> {
        self.driver.lane.answer_dialogs(answer);
        self.require_values(position)?;
        if matches!(step.action, Action::Call { .. }) {
            self.call(position).await?;
            return Ok(Some(self.driver.finish_record()));
        }
        if position == self.start && !self.continues {
            self.driver.start_at_category(&step.action).await?;
        }
        if self.follow_lesson(position, step, None) {
            return Ok(None);
        }
        match self.driver.perform(step).await {
            Ok(()) => {
                self.mender.reconsider(&mut self.driver, position, step);
                Ok(Some(self.driver.finish_record()))
            }
            Err(Stop::Step(obstacle)) if self.follow_lesson(position, step, Some(&obstacle)) => Ok(None),
            Err(Stop::Step(obstacle)) if self.is_past_the_rules(step) => {
                let is_mended = self.mender.mend(&mut self.driver, position, step, &obstacle).await;
                if is_mended { Ok(None) } else { Err(obstacle.into()) }
            }
            Err(stop) => Err(stop),
        }
    }

    /// A routine may not have given the output that it should have.
    fn require_values(&self, position: usize) -> Done {
        let course = &self.mender.course;
        if !course.scope.is_in_use {
            return Ok(());
        }
        let (written, value_of) = (course.written(), |name: &str| course.scope.value_at(position, name));
        let action = written.all_steps().nth(position).map(|step| &step.action);
        let lost = if let Some(Action::Open(Some(address))) = action { lost_in_path(address, value_of) } else { None };
        let unknown =
            lost.map(String::from).or_else(|| names_in(&action).into_iter().find(|name| value_of(name).is_none()));
        unknown.map_or(Ok(()), |name| Err(Obstacle::UnknownName { name }.into()))
    }

    /// Tells whether a person's answer has put another step in this one's place.
    fn follow_lesson(&mut self, position: usize, step: &Step, obstacle: Option<&Obstacle>) -> bool {
        let (driver, course) = (&mut self.driver, &mut self.mender.course);
        let answers = &course.scope.teaching.answers;
        if answers.is_empty() || step.by_model.is_some() || self.lessons == MOST_LESSONS {
            return false;
        }
        let Some(written) = course.written().all_steps().nth(position).cloned() else { return false };
        let is_found = |target| driver.untie(driver.look_up(target)).sure().is_some();
        let situation = Situation {
            step,
            is_found: obstacle.is_none() && step.action.target().is_some_and(is_found),
            screen: &driver.screen,
            trace: &driver.trace,
            has_waited: driver
                .plan
                .all_steps()
                .take(position + 1)
                .skip(position.saturating_sub(1))
                .any(is_a_taught_wait),
            has_data: !driver.plan.data.is_empty(),
            obstacle,
        };
        let Some(actions) = situation.taught(&written.action, answers, &course.scope.secrets) else { return false };
        self.lessons += 1;
        course.teach(
            position,
            actions.into_iter().map(|action| Step { action, ..written.clone() }).collect(),
            Vec::new(),
        );
        driver.plan = course.plan().into();
        true
    }

    /// There is help to be had, and the rules will not have another go at the case.
    fn is_past_the_rules(&self, step: &Step) -> bool {
        let has_help = self.driver.run.help.interpreter.is_some() || !self.mender.course.known.amendments.is_empty();
        has_help
            && !self.driver.was_thrown_out()
            && self.better_reading(&step.source, &page_words(&self.driver.trace)).is_none()
    }

    /// A case that may have written is never repeated.
    pub fn may_repeat(&self) -> bool {
        !self.continues && !self.driver.run.memory().has_written(&self.driver.trace)
    }

    pub fn better_reading(&self, stopped: &Source, page_words: &[String]) -> Option<Reading> {
        self.may_repeat().then(|| self.reading.with_labels_seen(self.job, stopped, page_words))?
    }

    async fn finish_step(&mut self, record: StepRecord) -> Done {
        let step = self.driver.trace.steps.len();
        self.driver.trace.steps.push(record);
        if self.driver.plan.claims.iter().any(|claim| claim.step == step)
            && !self.mender.course.scope.teaching.answers.is_empty()
        {
            self.driver.plan = self.mender.course.plan_on(&self.driver.trace).into();
        }
        if self.driver.plan.claims.iter().any(|claim| claim.step == step) {
            self.photograph().await;
            self.driver.await_results().await?;
            self.photograph().await;
        }
        if let Some(reporter @ Reporter { job: Some(job), .. }) = self.reporter {
            reporter.tell(RunEvent::StepFinished { job, step }).await;
        }
        Ok(())
    }

    /// Doing it twice would reload the page and close the dialog that the precondition opened.
    fn restates_precondition(&self, step: &Step) -> bool {
        let is_untouched = self.driver.trace.steps.iter().all(|record| record.touches.is_empty());
        is_untouched
            && matches!(step.action, Action::Go(_) | Action::Open(_))
            && self.driver.plan.setup.iter().any(|done| done.action == step.action)
    }

    /// Opens the first page, by a remembered route where there is one. Gives how many setup steps that stands for.
    async fn open(&mut self) -> Done<usize> {
        self.driver.choose_account()?;
        let known = self.route_key().and_then(|(key, steps)| Some((self.driver.run.memory().route(&key)?, key, steps)));
        if let Some((route, key, steps)) = known {
            let address = self.driver.run.url.join(&route.address).map(String::from).unwrap_or_default();
            if self.driver.open_session(Some(address)).await.is_ok() && self.route_here() == route {
                return Ok(steps);
            }
            self.driver.run.memory().set_route(key, None);
        }
        self.driver.open_session(None).await.map(|()| 0)
    }

    /// The precondition's leading steps that only go to a page, as a key, and their number.
    fn route_key(&self) -> Option<(String, usize)> {
        let is_a_layer = |hop: &Target| matches!(hop.kind, Some(Kind::Dialog | Kind::Calendar));
        let goes_to_a_page = |step: &&Step| matches!(&step.action, Action::Go(path) if !path.iter().any(is_a_layer));
        let actions: Vec<&Action> =
            self.driver.plan.setup.iter().take_while(goes_to_a_page).map(|step| &step.action).collect();
        let user = self.driver.account.map(|account| &account.user)?;
        (!actions.is_empty())
            .then(|| (format!("{user} {}", serde_json::to_string(&actions).unwrap_or_default()), actions.len()))
    }

    fn route_here(&self) -> Route {
        let screen = &self.driver.screen;
        // Counts in a title change with the data; the words do not.
        let words = screen
            .titles()
            .iter()
            .map(|title| title.text.replace(|character: char| character.is_ascii_digit(), ""))
            .collect::<Vec<_>>();
        Route { address: screen.route(), heading: words.join(" | ") }
    }

    fn remember_route(&self, steps_done: usize) {
        let driver = &self.driver;
        let has_own_address =
            driver.trace.screens.first().is_some_and(|first| first.url != driver.screen.observation().url)
                && driver.screen.observation().url.starts_with(&driver.run.url.origin().ascii_serialization());
        // A press on the page itself, such as one that opens a menu or a tab, is not repeated by going to its address.
        let was_pressed_here =
            |touch: &Touch| driver.trace.screens[touch.screen].url == driver.screen.observation().url;
        let was_only_followed = driver.trace.setup.last().is_some_and(|record| !record.activity.navigations.is_empty())
            && !driver.touches().next_back().is_some_and(was_pressed_here)
            && driver.invited.is_empty()
            && driver.screen.observation().window == 0;
        if let Some((key, _)) =
            self.route_key().filter(|(_, steps)| *steps == steps_done && has_own_address && was_only_followed)
        {
            driver.run.memory().set_route(key, Some(self.route_here()));
        }
    }

    async fn read_back(&mut self) {
        let Some(page) = read_back(&self.driver.plan, &self.driver.trace) else { return };
        self.photograph().await;
        // Going to the same address with a fragment would not load anything.
        let loaded = async {
            self.driver.lane.act(Input::Leave).await.map(drop)?;
            self.driver.send(Input::Navigate(page.url)).await
        };
        if loaded.await.is_ok() {
            self.driver.trace.afterwards = Some(self.driver.finish_record());
        }
    }

    /// Evidence never alters a result, so a picture that cannot be taken is left out. So is one that shows a password.
    pub async fn photograph(&mut self) {
        let screen = self.driver.screen_index();
        let is_wanted =
            !self.driver.trace.screens.is_empty() && self.screenshots.last().is_none_or(|last| last.screen != screen);
        if !is_wanted {
            return;
        }
        let shown = self.driver.screen.all();
        let unpictured = self.driver.run.unpictured.and(rowcall_lang::passwords_given(&self.job.case, &self.job.plan));
        let shows_a_secret =
            unpictured.are_in(&(shown.text(), shown.fields().map(|field| &field.node().value).collect::<Vec<_>>()));
        if !shows_a_secret && let Ok(jpeg) = self.driver.lane.screenshot().await {
            self.screenshots.push(Screenshot { screen, jpeg });
        }
    }
}

fn is_a_taught_wait(step: &Step) -> bool {
    matches!(&step.action, Action::WaitFor(target) if target.pin.is_some())
}

pub fn reason(stop: Stop, step: Option<&Step>) -> Reason {
    match stop {
        Stop::Case(reason) => reason,
        Stop::Step(obstacle) => {
            Reason::StepStopped { source: step.map(|step| step.source.clone()).unwrap_or_default(), obstacle }
        }
    }
}
