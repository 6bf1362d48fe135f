//! The plan as one attempt runs it. The rules and the screen have the first go at a step, and what a model made of it
//! takes its place only when they fail. A tester's correction does not wait for that.

use rowcall_core::{Amendment, Claim, Interpretation, Outcome, Plan, Reading, Step, Trace};
use rowcall_judge::judge;
use rowcall_lang::amend_claims;

pub struct Course<'a> {
    pub known: &'a mut Interpretation,
    by_rules: &'a Plan,
    /// In the order in which they were made, each with the position that it had then.
    replacements: Vec<(usize, Amendment, Vec<Step>)>,
}

impl<'a> Course<'a> {
    pub fn new(by_rules: &'a Plan, known: &'a mut Interpretation) -> Self {
        let mut course = Self { known, by_rules, replacements: Vec::new() };
        let steps: Vec<_> = by_rules.all_steps().enumerate().collect();
        for (position, step) in steps.into_iter().rev() {
            let is_its_correction = |one: &&Amendment| one.is_a_correction() && one.steps_for(step).is_some();
            if let Some(amendment) = course.known.amendments.iter().rfind(is_its_correction).cloned() {
                course.replace(position, step, amendment);
            }
        }
        course
    }

    pub fn plan(&self) -> Plan {
        amend_claims(self.with_its_steps(self.by_rules.clone()), &self.known.amendments)
    }

    /// The same changes to the rules' second reading, made beside the page. Where that decides a claim which was
    /// unread at first, the model's reading is not needed.
    pub fn to_be_judged(&self, read_beside: Plan, trace: &Trace) -> Plan {
        let mut plan = self.with_its_steps(read_beside);
        let has_a_reading = |claim: &Claim| {
            self.known.amendments.iter().any(|one| !one.is_empty() && one.checks_for(&claim.source.text).is_some())
        };
        if plan.claims.iter().any(has_a_reading) {
            let results = judge(&plan, trace).claims;
            for (claim, result) in plan.claims.iter_mut().zip(results) {
                if result.outcome == Outcome::Unknown && claim.check().is_some() && has_a_reading(claim) {
                    claim.reading = Reading::Unread(claim.source.text.clone());
                }
            }
        }
        amend_claims(plan, &self.known.amendments)
    }

    fn with_its_steps(&self, mut plan: Plan) -> Plan {
        self.replacements.iter().for_each(|(position, _, steps)| plan.replace_step(*position, steps.clone()));
        plan
    }

    /// An amendment of this step that the attempt has not tried. It may be an empty one.
    pub fn untried_for(&self, step: &Step) -> Option<Amendment> {
        let is_tried = |amendment: &Amendment| self.used().any(|id| id == amendment.mark.id) && step.by_model.is_some();
        self.known.amendments.iter().find(|one| one.steps_for(step).is_some() && !is_tried(one)).cloned()
    }

    /// Tells whether the amendment had anything to put there.
    pub fn replace(&mut self, position: usize, step: &Step, amendment: Amendment) -> bool {
        let Some(steps) = amendment.steps_for(step).filter(|steps| !steps.is_empty()) else { return false };
        self.replacements.push((position, amendment, steps));
        true
    }

    /// Takes back the last replacement, and forgets its amendment.
    pub fn retract(&mut self) {
        if let Some((_, retracted, _)) = self.replacements.pop() {
            self.known.amendments.retain(|amendment| *amendment != retracted);
        }
    }

    pub fn used(&self) -> impl Iterator<Item = u64> {
        self.replacements.iter().map(|(_, amendment, _)| amendment.mark.id)
    }
}
