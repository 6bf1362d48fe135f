//! Calls of routines: the check for "already there", the work, and then its proof and outputs.

use std::collections::BTreeMap;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use rowcall_core::placeholder::Values;
use rowcall_core::{
    Action, CallRecord, ClaimResult, Finding, Interpretation, Job, Lookup, Notice, Obstacle, Outcome, Plan, Reading,
    Reason, Routine, Source, Step, StepRecord, Trace, Work,
};
use rowcall_judge::judge;
use rowcall_screen::Screen;
use rowcall_screen::words::has_term;
use rowcall_teach::{
    bindings, doubt_of_find, doubt_of_miss, expand, expand_lookup, fill_for_good, output_claim, signs,
};
use tokio::sync::OwnedMutexGuard;

use crate::case::course::Anchored;
use crate::case::driver::{Done, Stop};
use crate::case::play::Play;
use crate::routine::clean_up::CleanUp;
use crate::session::SignedIn;

/// One miss may be chance.
const MISSES_BEFORE_A_NOTICE: u32 = 5;

const LONGEST_WAIT_FOR_ROWS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Calls<'a> {
    /// Outermost first.
    open: Vec<OpenCall<'a>>,
    writing: Option<OwnedMutexGuard<()>>,
    clean_ups: Vec<CleanUp>,
}

struct OpenCall<'a> {
    routine: &'a Routine,
    source: Source,
    /// Index into the trace's calls.
    record: usize,
    /// How many steps follow its last.
    steps_after: usize,
    claims: Vec<Anchored>,
    /// Index into the clean-ups.
    clean_up: Option<usize>,
}

impl<'a> Play<'a, '_> {
    /// Puts the routine's steps after the one at this position, unless its work is done already.
    pub async fn call(&mut self, position: usize) -> Done {
        let (run, written) = (self.driver.run, self.mender.course.written());
        let Some(call @ Step { action: Action::Call { routine, arguments }, .. }) = written.all_steps().nth(position)
        else {
            return Ok(());
        };
        let teaching = self.mender.course.scope.teaching;
        let routine = teaching.routine(routine).ok_or_else(|| Obstacle::NoRoutine { name: routine.clone() })?;
        let bound = bindings(routine, arguments, |name| self.mender.course.scope.value_at(position, name).is_some());
        let is_setup = position < written.setup.len();
        self.start += usize::from(position == self.start);
        self.driver.trace.calls.push(CallRecord {
            routine: routine.name.clone(),
            position,
            writes: routine.writes,
            ..CallRecord::default()
        });
        // Whether or not its data had to be made, a precondition leaves the case on the page where it was, freshly loaded.
        let returns = is_setup && routine.writes && self.calls.open.is_empty();
        let way_back = returns.then(|| Step::new(call.source.clone(), Action::Open(Some(self.driver.screen.route()))));
        if let Some(lookup) = routine.already_there.as_ref().filter(|_| routine.writes) {
            if self.calls.writing.is_none() {
                self.calls.writing = Some(run.writing.clone().lock_owned().await);
            }
            if self.is_already_there(routine, lookup, &call.source, &bound).await? {
                if !is_setup && !written.only_a_routine {
                    return Err(Obstacle::AlreadyThere { routine: routine.name.clone() }.into());
                }
                self.start += usize::from(returns && position + 1 == self.start);
                self.mender.course.teach(position, [call.clone()].into_iter().chain(way_back).collect(), Vec::new());
                self.driver.plan = self.mender.course.plan().into();
                return Ok(());
            }
        }
        let clean_up = CleanUp::of(routine, &call.source, &bound, self.mender.course.scope.values()).map(|clean_up| {
            self.calls.clean_ups.push(clean_up);
            self.calls.clean_ups.len() - 1
        });

        let Plan { mut steps, claims, .. } = expand(routine, call, &bound, teaching);
        let steps_after = written.all_steps().count() - position - 1 + usize::from(returns);
        steps.extend(way_back);
        let claims = self.mender.course.teach(position, steps, claims);
        self.driver.plan = self.mender.course.plan().into();
        let record = self.driver.trace.calls.len() - 1;
        self.calls.open.push(OpenCall { routine, source: call.source.clone(), record, steps_after, claims, clean_up });
        self.driver.record.activity.reply = self.exchange(routine, &routine.work, &bound).await?;
        Ok(())
    }

    /// Judges each routine whose last step has just been done. Nothing goes on after one that is not proven.
    pub async fn conclude_calls(&mut self, next: usize) -> Result<(), Reason> {
        let left = self.driver.plan.all_steps().count() - next;
        while let Some(call) = self.calls.open.pop_if(|call| call.steps_after == left) {
            let (plan, trace) = self.mender.course.so_far(&self.driver.trace, &call.claims);
            let unproven = judge(&plan, &trace)
                .claims
                .into_iter()
                .find(|result| !matches!(result.outcome, Outcome::Holds | Outcome::Unchecked));
            if let Some(ClaimResult { observed, .. }) = unproven {
                let obstacle = Obstacle::NotProven { routine: call.routine.name.clone(), observed: observed.into() };
                return Err(Reason::StepStopped { source: call.source, obstacle });
            }
            let position = self.driver.trace.calls[call.record].position;
            self.check_signs(call.routine, &trace.steps[position..], &trace).await;
            let outputs = outputs(call.routine, &call.routine.work, Plan { claims: Vec::new(), ..plan }, &trace);
            let is_complete = outputs.len() == call.routine.outputs.len();
            self.add_outputs(call.routine, call.record, next, outputs);
            if let Some(at) = call.clean_up.filter(|_| is_complete) {
                self.calls.clean_ups[at].complete(self.mender.course.scope.values());
            }
            let is_back_at_the_start = call.routine.writes && self.driver.is_in_setup() && self.start > position;
            if is_back_at_the_start {
                self.start = next + 1;
            }
        }
        if self.calls.open.is_empty() {
            self.calls.writing = None;
        }
        Ok(())
    }

    /// Lets other lanes write again, and gives what must be undone later.
    pub fn end_calls(&mut self) -> Vec<Result<Job, Box<Notice>>> {
        let Calls { clean_ups, .. } = std::mem::take(&mut self.calls);
        clean_ups
            .into_iter()
            .map(|clean_up| clean_up.job(&self.driver.plan.session, self.mender.course.scope.teaching))
            .collect()
    }

    fn add_outputs(&mut self, routine: &Routine, record: usize, from: usize, outputs: BTreeMap<String, String>) {
        let scope = &mut self.mender.course.scope;
        routine.outputs.iter().for_each(|output| scope.add_output(from, &output.name, outputs.get(&output.name)));
        // "The order" is the one that the routine made, or found.
        self.driver.focus.record = outputs.values().next().cloned().or(self.driver.focus.record.take());
        self.driver.trace.calls[record].outputs = outputs;
        self.driver.plan = self.mender.course.plan().into();
    }

    async fn check_signs(&mut self, routine: &Routine, records: &[StepRecord], trace: &Trace) {
        let (run, seen) = (self.driver.run, signs(records, trace));
        let missed = routine.signs.iter().find(|sign| !seen.contains(sign));
        let times = run.memory().count_signs(&routine.name, missed.is_some());
        if let Some((sign, reporter)) = missed.filter(|_| times == MISSES_BEFORE_A_NOTICE).cloned().zip(self.reporter) {
            reporter.notice(Notice::SignMissed { routine: routine.name.clone(), sign, times }).await;
        }
    }

    /// A request's or a command's reply. Work in the browser has none.
    async fn exchange(&mut self, routine: &Routine, work: &Work, bound: &Values) -> Done<Option<rowcall_core::Reply>> {
        let known = self.mender.course.scope.values();
        let mut values = known.clone();
        values.extend(bound.iter().map(|(name, template)| (name, known.fill(template))));
        let reply = match work {
            Work::Steps { .. } => return Ok(None),
            Work::Request { method, url, headers, body } => {
                let session = self.driver.lane.save_session().await?;
                crate::routine::request::send(self.driver.run, &session, (method, url, headers, body), &values).await
            }
            Work::Command { name } => {
                let command = self
                    .mender
                    .course
                    .scope
                    .teaching
                    .commands
                    .get(name)
                    .ok_or_else(|| Obstacle::NoCommand { name: name.clone() })?;
                crate::routine::command::run(command, &values).await
            }
        };
        let reply = reply.map_err(|cause| Obstacle::NoReply { routine: routine.name.clone(), cause })?;
        // At once, since a finding quotes only its start.
        Ok(Some(self.driver.run.unpictured.mask(reply)))
    }

    /// "Not there" must be seen as surely as any other absence, or an error page would lead to a second write.
    async fn is_already_there(
        &mut self,
        routine: &Routine,
        lookup: &Lookup,
        source: &Source,
        bound: &Values,
    ) -> Done<bool> {
        let unsure =
            |reason: Reason| Stop::Step(Obstacle::MaybeThere { routine: routine.name.clone(), reason: reason.into() });
        let written = expand_lookup(routine, lookup, source, bound, self.mender.course.scope.teaching);
        let unbound = expand_lookup(routine, lookup, source, &Values::default(), self.mender.course.scope.teaching);
        let (mut plan, trace) = if written.steps.len() > 1 {
            self.look_elsewhere(written).await.map_err(unsure)?
        } else {
            let (values, mut trace, here) =
                (self.mender.course.scope.values(), self.driver.trace.clone(), self.driver.screen_index());
            trace.setup.append(&mut trace.steps);
            trace.steps.push(StepRecord { before: here, after: here, ..StepRecord::default() });
            trace.steps[0].activity.reply = self.exchange(routine, &lookup.work, bound).await?;
            (fill_for_good(written, |_, name| values.get(name).map(str::to_owned)), trace)
        };
        plan.session = self.driver.plan.session.clone();
        let results = judge(&plan, &trace).claims;
        let undecided = |observed| Err(unsure(Reason::Undecided { source: source.clone(), observed }));
        let Some(doubt) = results.iter().find(|result| result.outcome != Outcome::Holds) else {
            if let Some(observed) = doubt_of_find(&unbound, &plan, &trace) {
                return undecided(observed);
            }
            let record = self.driver.trace.calls.len() - 1;
            self.driver.trace.calls[record].already_there = results.last().map(|result| result.observed.clone());
            self.add_outputs(
                routine,
                record,
                self.driver.trace.calls[record].position + 1,
                outputs(routine, &lookup.work, plan, &trace),
            );
            return Ok(true);
        };
        for claim in &mut plan.claims {
            if let Reading::Check(check) = &mut claim.reading {
                check.negated = !check.negated;
            }
        }
        let opposites = judge(&plan, &trace).claims;
        if opposites.iter().any(|result| result.outcome == Outcome::Holds) {
            return doubt_of_miss(&trace).map_or(Ok(false), undecided);
        }
        let observed =
            opposites.iter().find(|result| result.outcome == Outcome::Unknown).unwrap_or(doubt).observed.clone();
        undecided(observed)
    }

    /// A table with no rows, and no word of that, may not have got them yet.
    async fn await_rows(&mut self) -> Done {
        let is_told = |screen: &Screen| {
            screen.main_list().is_none_or(|list| !list.is_empty()) || has_term("nothing", screen.all().text())
        };
        self.driver.watch(LONGEST_WAIT_FOR_ROWS, is_told).await?;
        let screen = self.driver.screen_index();
        self.driver.trace.steps.last_mut().into_iter().for_each(|record| record.after = screen);
        Ok(())
    }

    /// Plays the check in a browser of its own with a copy of the session, so that the case keeps its place.
    fn look_elsewhere(&mut self, written: Plan) -> BoxFuture<'_, Result<(Plan, Trace), Reason>> {
        async move {
            let run = self.driver.run;
            let saved = self.driver.lane.save_session().await.map_err(crate::run::fault)?;
            let session = SignedIn { saved, home: self.driver.trace.home.clone().unwrap_or(run.url.to_string()) };
            let claims = written.claims.clone();
            let job = Job { plan: Plan { claims: Vec::new(), ..written }, ..Job::default() };
            let (reading, mut known) =
                (crate::case::reading::Reading::of(&job), Interpretation { closed: true, ..Interpretation::default() });
            let mut lane = run.new_lane().await?;
            let mut play = Play::new(run, &mut lane, &job, &reading, &mut known, self.mender.course.scope.detached());
            (play.driver.account, play.continues) = (self.driver.account, true);
            let claims = play.mender.course.anchor(0, claims);
            play.driver.open_as(&session, None).await.map_err(|stop| crate::case::play::reason(stop, None))?;
            play.play().await?;
            play.await_rows().await.map_err(|stop| crate::case::play::reason(stop, None))?;
            Ok(play.mender.course.so_far(&play.driver.trace, &claims))
        }
        .boxed()
    }
}

fn outputs(routine: &Routine, work: &Work, plan: Plan, trace: &Trace) -> BTreeMap<String, String> {
    let value = |output| {
        let claims = output_claim(output, &plan, !matches!(work, Work::Steps { .. }));
        judge(&Plan { claims, ..plan.clone() }, trace).claims.into_iter().find_map(|result| match result.observed {
            Finding::Value(value) if result.outcome == Outcome::Holds => Some(value),
            _ => None,
        })
    };
    routine.outputs.iter().filter_map(|output| Some((output.name.clone(), value(output)?))).collect()
}
