//! The plan as one attempt runs it. The rules and the screen have the first go at a step, and what a model made of it
//! takes its place only when they fail. A tester's correction does not wait for that, and neither do the
//! steps of a routine.

use rowcall_core::{Amendment, Claim, Interpretation, Outcome, Plan, Reading, Step, Trace};
use rowcall_judge::judge;
use rowcall_lang::amend_claims;
use rowcall_teach::{fill_for_good, with_new_names, with_proofs};

use crate::case::scope::Scope;

pub struct Course<'a> {
    pub known: &'a mut Interpretation,
    pub scope: Scope<'a>,
    by_rules: &'a Plan,
    /// In the order in which they were made, each with the position that it had then.
    replacements: Vec<(usize, Option<Amendment>, Vec<Step>)>,
    of_routines: Vec<Anchored>,
}

/// A routine's claim, with its step's position among all steps when so many replacements had been made.
#[derive(Clone)]
pub struct Anchored {
    position: usize,
    replacements: usize,
    claim: Claim,
}

impl<'a> Course<'a> {
    pub fn new(by_rules: &'a Plan, known: &'a mut Interpretation, scope: Scope<'a>) -> Self {
        let mut course = Self { known, scope, by_rules, replacements: Vec::new(), of_routines: Vec::new() };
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
        self.completed(self.written())
    }

    /// With its placeholders unfilled, and only the claims that the rules read.
    pub fn written(&self) -> Plan {
        self.with_its_steps(self.by_rules.clone())
    }

    /// What has run so far as one series of steps, with these claims alone. That is how a routine is judged, wherever it is.
    pub fn so_far(&self, trace: &Trace, claims: &[Anchored]) -> (Plan, Trace) {
        let Plan { setup, steps, .. } = self.written();
        let mut plan =
            Plan { steps: [setup, steps].concat(), session: self.by_rules.session.clone(), ..Plan::default() };
        plan.claims = self.placed(claims, &plan);
        let mut trace = trace.clone();
        trace.steps.splice(0..0, trace.setup.split_off(1));
        plan.steps.truncate(trace.steps.len());
        (self.filled(plan), trace)
    }

    fn completed(&self, plan: Plan) -> Plan {
        let mut plan = amend_claims(plan, &self.known.amendments);
        plan.claims.splice(0..0, self.placed(&self.of_routines, &plan));
        self.filled(plan)
    }

    fn filled(&self, plan: Plan) -> Plan {
        if !self.scope.is_in_use {
            return plan;
        }
        fill_for_good(plan, |position, name| self.scope.value_at(position, name).map(str::to_owned))
    }

    /// A person's proof stands for what the rules leave undecided, before any model's reading.
    fn with_proofs(&self, plan: Plan, trace: &Trace) -> Plan {
        let Scope { case, teaching, secrets, .. } = &self.scope;
        let plan = with_proofs(&plan, |plan| self.filled(plan.clone()), trace, &case.hash, &teaching.answers, secrets)
            .unwrap_or(plan);
        with_new_names(plan, trace, &teaching.answers)
    }

    /// The plan with the proofs that are called for so far.
    pub fn plan_on(&self, trace: &Trace) -> Plan {
        self.completed(self.with_proofs(self.written(), trace))
    }

    /// The same changes to the rules' second reading, made beside the page. Where that decides a claim which was
    /// unread at first, the model's reading is not needed.
    pub fn to_be_judged(&self, read_beside: Plan, trace: &Trace) -> Plan {
        let mut plan = self.with_proofs(self.with_its_steps(read_beside), trace);
        let has_a_reading = |claim: &Claim| {
            self.known.amendments.iter().any(|one| !one.is_empty() && one.checks_for(&claim.source.text).is_some())
        };
        if plan.claims.iter().any(has_a_reading) {
            let results = judge(&self.filled(plan.clone()), trace).claims;
            for (claim, result) in plan.claims.iter_mut().zip(results) {
                if result.outcome == Outcome::Unknown
                    && claim.check().is_some()
                    && claim.taught.is_none()
                    && has_a_reading(claim)
                {
                    claim.reading = Reading::Unread(claim.source.text.clone());
                }
            }
        }
        self.completed(plan)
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
        self.replacements.push((position, Some(amendment), steps));
        true
    }

    /// Puts in what a person taught: another step, or a routine's steps and the claims about them.
    pub fn teach(&mut self, position: usize, steps: Vec<Step>, claims: Vec<Claim>) -> Vec<Anchored> {
        self.scope.is_in_use = true;
        self.replacements.push((position, None, steps));
        let claims = self.anchor(position, claims);
        self.of_routines.extend_from_slice(&claims);
        claims
    }

    /// Claims about the steps from this position on.
    pub fn anchor(&self, first: usize, claims: Vec<Claim>) -> Vec<Anchored> {
        let replacements = self.replacements.len();
        claims.into_iter().map(|claim| Anchored { position: first + claim.step, replacements, claim }).collect()
    }

    /// Those that fall among the plan's steps. A precondition's routine has no say in the verdict.
    fn placed(&self, claims: &[Anchored], plan: &Plan) -> Vec<Claim> {
        let place = |Anchored { position, replacements, claim }: &Anchored| {
            let later = self.replacements.iter().skip(*replacements);
            let position =
                later.fold(*position, |own, (at, _, steps)| own + if own >= *at { steps.len() - 1 } else { 0 });
            Some(Claim { step: position.checked_sub(plan.setup.len())?, ..claim.clone() })
        };
        claims.iter().filter_map(place).collect()
    }

    /// Takes back the last replacement, and forgets its amendment.
    pub fn retract(&mut self) {
        if let Some((_, Some(retracted), _)) = self.replacements.pop() {
            self.known.amendments.retain(|amendment| *amendment != retracted);
        }
    }

    pub fn used(&self) -> impl Iterator<Item = u64> {
        self.replacements.iter().filter_map(|(_, amendment, _)| Some(amendment.as_ref()?.mark.id))
    }
}
