//! Reads a case again when a step has stopped, now that the page has shown where its unquoted labels begin and end.

use rowcall_core::{Action, Case, Job, Plan, Source, Step};
use rowcall_lang::{labels_in_step, read, with_labels_quoted};

const MOST_READINGS: usize = 3;

pub struct Reading {
    pub case: Case,
    pub plan: Plan,
    /// The page's labels that were put in quotes.
    pub labels: Vec<String>,
    number: usize,
}

fn actions(plan: &Plan) -> impl Iterator<Item = &Action> {
    plan.all_steps().map(|step| &step.action)
}

fn unread(plan: &Plan) -> usize {
    actions(plan).filter(|action| matches!(action, Action::Unread(_))).count()
}

impl Reading {
    pub fn of(job: &Job) -> Self {
        Self { case: job.case.clone(), plan: job.plan.clone(), labels: Vec::new(), number: 1 }
    }

    /// A reading that would do something else, if the labels in the step that stopped give one.
    pub fn with_labels_seen(&self, job: &Job, stopped: &Source, page_words: &[String]) -> Option<Self> {
        let mut labels = labels_in_step(&self.case, stopped, page_words);
        labels.retain(|label| !self.labels.contains(label));
        if labels.is_empty() || self.number == MOST_READINGS {
            return None;
        }
        // A plan that is not the grammar's own is kept, but for steps that were put before it.
        let by_rules = read(&job.case);
        let before: &[Step] =
            job.plan.setup.strip_suffix(by_rules.setup.as_slice()).filter(|_| job.plan.steps == by_rules.steps)?;
        labels.extend_from_slice(&self.labels);
        let case = with_labels_quoted(&job.case, &labels);
        let mut plan = read(&case);
        plan.setup.splice(0..0, before.iter().cloned());
        let is_worth_a_try = !actions(&plan).eq(actions(&self.plan)) && unread(&plan) <= unread(&self.plan);
        is_worth_a_try.then_some(Self { case, plan, labels, number: self.number + 1 })
    }
}
