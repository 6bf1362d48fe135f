//! Undoing what a case's routines made.

use std::sync::Arc;

use rowcall_core::placeholder::Values;
use rowcall_core::{
    Action, Case, Interpretation, Job, Notice, Obstacle, Plan, Reason, Routine, Session, Source, Step, Teaching,
};

/// What undoes one call.
pub struct CleanUp {
    routine: String,
    call: Step,
    values: Values,
    /// An output that the call has not given. Any other value of that name is some other record's.
    lacks: Option<String>,
}

impl CleanUp {
    pub fn of(made_by: &Routine, source: &Source, bound: &Values, values: Values) -> Option<Self> {
        let (routine, arguments) =
            (made_by.clean_up.clone()?, bound.iter().map(|(name, text)| (name.clone(), text.clone())).collect());
        let call = Step::new(source.clone(), Action::Call { routine: routine.clone(), arguments });
        Some(Self { routine, call, values, lacks: made_by.outputs.first().map(|output| output.name.clone()) })
    }

    /// The call has given all its outputs, and they are among these values.
    pub fn complete(&mut self, values: Values) {
        (self.values, self.lacks) = (values, None);
    }

    pub fn job(self, session: &Session, teaching: &Arc<Teaching>) -> Result<Job, Box<Notice>> {
        let Self { routine, call, values, lacks } = self;
        if let Some(name) = lacks {
            let reason = Reason::StepStopped { source: call.source, obstacle: Obstacle::UnknownName { name } };
            return Err(Notice::CleanUpFailed { routine, reason }.into());
        }
        let values = values.iter().map(|(name, text)| (name.clone(), text.clone())).collect();
        Ok(Job {
            case: Case { values, routine: Some(routine), ..Case::default() },
            plan: Plan { session: session.clone(), steps: vec![call], only_a_routine: true, ..Plan::default() },
            interpretation: Interpretation { closed: true, ..Interpretation::default() },
            teaching: Some(teaching.clone()),
            ..Job::default()
        })
    }
}
