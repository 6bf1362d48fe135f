//! Gets a case past a step that stopped, by a model's reading of it or by a repair.

use std::borrow::Cow;

use rowcall_core::{Action, Amendment, Case, Obstacle, Occasion, Step};

use crate::case::course::Course;
use crate::case::driver::Driver;

const REPAIRS_OF_SETUP: usize = 1;
const REPAIRS_OF_STEPS: usize = 2;

/// One attempt's use of amendments.
pub struct Mender<'a> {
    pub course: Course<'a>,
    case: &'a Case,
    repairs_of_setup: usize,
    repairs_of_steps: usize,
    /// The step for which a control has just been put in, on the model's word that it is the same thing.
    displaced: Option<Step>,
}

impl<'a> Mender<'a> {
    pub fn new(case: &'a Case, course: Course<'a>) -> Self {
        Self { course, case, repairs_of_setup: 0, repairs_of_steps: 0, displaced: None }
    }

    /// Tells whether other steps now stand at the position of the one that stopped.
    pub async fn mend(
        &mut self,
        driver: &mut Driver<'_, '_>,
        position: usize,
        step: &Step,
        obstacle: &Obstacle,
    ) -> bool {
        self.displaced = None;
        let amendment = match obstacle {
            _ if matches!(step.action, Action::Unread(_)) => self.course.untried_for(step),
            Obstacle::Missing { .. } | Obstacle::NotReached { .. } => self.repair(driver, step).await,
            _ => None,
        };
        amendment.is_some_and(|amendment| self.replace(driver, position, step, amendment))
    }

    fn replace(&mut self, driver: &mut Driver<'_, '_>, position: usize, step: &Step, amendment: Amendment) -> bool {
        let is_replaced = self.course.replace(position, step, amendment);
        if is_replaced {
            driver.plan = self.course.plan().into();
        }
        is_replaced
    }

    async fn repair(&mut self, driver: &Driver<'_, '_>, step: &Step) -> Option<Amendment> {
        let (made, most) = match driver.is_in_setup() {
            true => (&mut self.repairs_of_setup, REPAIRS_OF_SETUP),
            false => (&mut self.repairs_of_steps, REPAIRS_OF_STEPS),
        };
        *made += 1;
        if *made > most {
            return None;
        }
        if let Some(known) = self.course.untried_for(step) {
            return Some(known);
        }
        // What such a case misses is likely what it deleted itself, and no other record may stand in for that.
        let may_ask = !self.course.known.closed && !driver.run.memory().wrote_and_passed(&self.case.hash);
        let interpreter = driver.run.help.interpreter.filter(|_| may_ask)?;
        let mut actions = driver.ask_for_repair(interpreter, self.case, step).await?;
        let id = Amendment::of_step(Occasion::Repair, step, actions.clone()).mark.id;
        // What has just not helped is not tried again.
        if self.course.used().any(|used| used == id) {
            actions.clear();
        }
        self.displaced = matches!(actions[..], [Action::Click(_)]).then(|| step.clone());
        let amendment = Amendment::of_step(Occasion::Repair, step, actions);
        interpreter.add(self.course.known, amendment.clone());
        Some(amendment)
    }

    /// The browser's own dialog is answered during the step that raises it, so the next step's reading is needed early.
    pub fn with_answer_read<'s>(&self, upcoming: &'s [Step]) -> Cow<'s, [Step]> {
        let read = upcoming.first().and_then(|next| self.answer_in(next)?.steps_for(next));
        read.map_or(upcoming.into(), |read| [&read, &upcoming[1..]].concat().into())
    }

    /// Such a dialog came, and got that answer.
    pub fn take_answer_as_read(&mut self, driver: &mut Driver<'_, '_>, position: usize) {
        let Some(step) = driver.plan.all_steps().nth(position).cloned() else { return };
        if let Some(amendment) = self.answer_in(&step) {
            self.replace(driver, position, &step, amendment);
        }
    }

    fn answer_in(&self, step: &Step) -> Option<Amendment> {
        let answers = |amendment: &Amendment| {
            matches!(amendment.steps_for(step).as_deref(), Some([Step { action: Action::Answer { .. }, .. }, ..]))
        };
        self.course.untried_for(step).filter(answers).filter(|_| matches!(step.action, Action::Unread(_)))
    }

    /// If the missing target shows after a repair, the repair came before it, whatever the model said.
    pub fn reconsider(&mut self, driver: &mut Driver<'_, '_>, position: usize, done: &Step) {
        let shows =
            |step: &Step| step.action.targets().last().is_some_and(|target| driver.look_up(target).sure().is_some());
        let Some((step, interpreter)) = self.displaced.take().filter(shows).zip(driver.run.help.interpreter) else {
            return;
        };
        let amendment = Amendment::of_step(Occasion::Repair, &step, vec![done.action.clone(), step.action.clone()]);
        self.course.retract();
        interpreter.add(self.course.known, amendment.clone());
        self.replace(driver, position, &step, amendment);
    }
}
