//! Applies a person's answers to steps and claims.

use rowcall_core::{
    Action, Answer, Claim, Fingerprint, Kind, Lesson, Obstacle, Plan, Proof, Reading, Secrets, Source, Step, Target,
    Taught, Topic, TopicKind, Trace, Value,
};
use rowcall_judge::judge;
use rowcall_screen::{Recognised, Screen};

use crate::needs::{last_field, undecided};
use crate::proof::checks;
use crate::topic::{self, about, lacks_a_value, masked_key, may_be_expected};

/// A step that is about to be done, or has just stopped.
pub struct Situation<'a> {
    pub step: &'a Step,
    pub screen: &'a Screen,
    pub trace: &'a Trace,
    /// The case has test data, which comes before a taught value.
    pub has_data: bool,
    /// The rules can tell its target, so it has no need of an element that another case had to ask for.
    pub is_found: bool,
    /// It is a wait, or follows one.
    pub has_waited: bool,
    pub obstacle: Option<&'a Obstacle>,
}

impl Situation<'_> {
    /// What an answer makes of the step, if that is anything new. `written` is its action before values were filled in.
    pub fn taught(&self, written: &Action, answers: &[Answer], secrets: &Secrets) -> Option<Vec<Action>> {
        let is_about_steps =
            |answer: &&Answer| matches!(answer.lesson, Lesson::Step { .. } | Lesson::Wait { .. } | Lesson::Skip);
        answers.iter().find(is_about_steps)?;
        let Self { step, screen, .. } = *self;
        let after = last_field(self.trace, screen);
        let topics = [
            topic::of_value(step),
            topic::of_element(step, screen, after.as_deref()),
            topic::of_element(step, screen, None),
            about(TopicKind::Precondition, &step.source.text),
            topic::of_sentence(step),
        ];
        let is_unread = matches!(step.action, Action::Unread(_) | Action::OffScreen);
        let is_in_question = |topic: &&Topic| match topic.kind {
            TopicKind::Precondition => is_unread,
            TopicKind::Element => !self.is_found,
            _ => true,
        };
        let key = |topic| masked_key(topic, secrets);
        let asked = topics.iter().filter(is_in_question).map(key);
        let mut lessons =
            asked.filter_map(|asked| answers.iter().filter(is_about_steps).rfind(|answer| key(&answer.topic) == asked));
        lessons.find_map(|answer| match &answer.lesson {
            Lesson::Step { element, value } => self
                .amended(written, element.as_ref(), value.as_deref())
                .filter(|new| new != written)
                .map(|new| vec![new]),
            Lesson::Wait { element } if self.obstacle.is_some() && !self.has_waited => {
                Some(vec![Action::WaitFor(Target::pinned(element.clone())), written.clone()])
            }
            Lesson::Skip if matches!(self.obstacle, Some(Obstacle::Missing { .. })) => Some(vec![Action::Look(None)]),
            _ => None,
        })
    }

    fn amended(&self, action: &Action, element: Option<&Fingerprint>, value: Option<&str>) -> Option<Action> {
        let is_in_a_row = action
            .target()
            .is_some_and(|target| target.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::Row)));
        let shows = |element: &Fingerprint| is_in_a_row || matches!(self.screen.recognise(element), Recognised::One(_));
        // The rules may still bring it into view.
        if self.obstacle.is_none() && element.is_some_and(|element| !shows(element)) {
            return None;
        }
        let pinned = |element: &Fingerprint| {
            let words = action.target().cloned().unwrap_or_default();
            action.done_to(Target { pin: Some(element.clone().into()), ..words })
        };
        let action = element.map_or_else(|| action.clone(), pinned);
        let wants_a_value = match self.obstacle {
            Some(Obstacle::NoValue { .. } | Obstacle::NoOption { .. }) => true,
            _ => action.value().is_none() || lacks_a_value(&action) && !self.has_data,
        };
        let Some(value) = value.filter(|_| wants_a_value).map(|text| Value::Quoted(text.into())) else {
            return Some(action);
        };
        Some(match action {
            Action::Search { field, .. } => Action::Search { field, value },
            Action::Append { field, .. } => Action::Append { field, value },
            Action::Choose { field, .. } => Action::Choose { field, option: value },
            other => Action::Enter { field: other.target().cloned(), value },
        })
    }
}

/// The plan with a person's proof in the place of each sentence that the rules leave undecided on this trace.
pub fn with_proofs(
    plan: &Plan,
    filled: impl Fn(&Plan) -> Plan,
    trace: &Trace,
    case: &str,
    answers: &[Answer],
    secrets: &Secrets,
) -> Option<Plan> {
    let proofs: Vec<(&Topic, &[Proof])> =
        answers
            .iter()
            .filter(|answer| answer.is_for(case))
            .filter_map(|answer| {
                if let Lesson::Proof { proof } = &answer.lesson { Some((&answer.topic, &proof[..])) } else { None }
            })
            .collect();
    proofs.iter().find(|(topic, _)| may_be_expected(topic, plan, secrets))?;
    let (mut taught, as_run) = (plan.clone(), filled(plan));
    for (claims, topic) in undecided(&as_run, trace, &judge(&as_run, trace).claims).into_iter().rev() {
        if let Some((_, proof)) =
            proofs.iter().rfind(|(answered, _)| masked_key(answered, secrets) == masked_key(&topic, secrets))
        {
            prove(&mut taught, &claims, proof);
        }
    }
    (taught != *plan).then_some(taught)
}

/// Puts the proof in the place of the claims at these indexes, or at the end if there are none.
pub fn prove(plan: &mut Plan, claims: &[usize], proof: &[Proof]) {
    let unwritten = || Claim {
        source: Source::default(),
        step: plan.steps.len().saturating_sub(1),
        tied: true,
        reading: Reading::Vague,
        by_model: None,
        taught: None,
    };
    let original = claims.first().map_or_else(unwritten, |first| plan.claims[*first].clone());
    let own: Vec<_> = claims.iter().map(|at| plan.claims[*at].reading.clone()).collect();
    let claim = |reading| Claim { reading, tied: true, taught: Some(Taught::Answer), ..original.clone() };
    let readings = proof.iter().flat_map(|proof| checks(proof, false, &own));
    let at = claims.first().copied().unwrap_or(plan.claims.len());
    claims.iter().rev().for_each(|at| drop(plan.claims.remove(*at)));
    plan.claims.splice(at..at, readings.map(claim));
}
