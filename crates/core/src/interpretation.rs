//! What a model made of one case. It is kept as changes to the plan that the rules give, and never as a plan of its
//! own, so that a better rule still reaches the case.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::text::squash;
use crate::{Action, Check, Step};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interpretation {
    /// Stands for the prompt, the model and the app notes. When it changes, what nobody accepted is asked again.
    pub basis: u64,
    pub amendments: Vec<Amendment>,
    pub sights: Vec<Sight>,
    /// A person has settled the case, and no model is asked about it.
    pub closed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    pub mark: ModelMark,
    /// The sheet's words. The cell is left out, since a row may move.
    pub sentence: String,
    pub edit: Edit,
}

/// An empty list means that the model was asked, and had nothing that could be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Step { of: Box<Action>, actions: Vec<Action> },
    Claims(Vec<Check>),
}

/// On a step or a claim: the amendment that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelMark {
    pub id: u64,
    pub occasion: Occasion,
    pub accepted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// The rules left the sentence unread.
    Reading,
    /// The same, for a step that the model put into words other than the sentence's own.
    Guess,
    /// The step's target was not on the screen.
    Repair,
    /// A tester said what the sentence means.
    Correction,
}

/// Whether a model saw on the screenshot what the judge did not find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub check: Check,
    pub seen: bool,
    pub note: String,
}

impl Amendment {
    pub fn new(occasion: Occasion, sentence: &str, edit: Edit) -> Self {
        // By content, so that accepting one reading can never pin another that has taken its place.
        let mut hasher = DefaultHasher::new();
        serde_json::json!([occasion, sentence, edit]).to_string().hash(&mut hasher);
        Self { mark: ModelMark { id: hasher.finish(), occasion, accepted: false }, sentence: sentence.into(), edit }
    }

    pub fn of_step(occasion: Occasion, step: &Step, actions: Vec<Action>) -> Self {
        Self::new(occasion, &step.source.text, Edit::Step { of: step.action.clone().into(), actions })
    }

    /// What takes the step's place, if this is about that step.
    pub fn steps_for(&self, step: &Step) -> Option<Vec<Step>> {
        let Edit::Step { of, actions } = &self.edit else { return None };
        let marked =
            |action: &Action| Step { source: step.source.clone(), action: action.clone(), by_model: Some(self.mark) };
        (is_same_action(of, &step.action) && self.is_about(&step.source.text))
            .then(|| actions.iter().map(marked).collect())
    }

    pub fn checks_for(&self, sentence: &str) -> Option<&[Check]> {
        let Edit::Claims(checks) = &self.edit else { return None };
        self.is_about(sentence).then_some(checks)
    }

    pub fn is_empty(&self) -> bool {
        match &self.edit {
            Edit::Step { actions, .. } => actions.is_empty(),
            Edit::Claims(checks) => checks.is_empty(),
        }
    }

    pub fn is_a_correction(&self) -> bool {
        self.mark.occasion == Occasion::Correction
    }

    /// A person asked for it or accepted it, so it needs no model and outlasts a change of model.
    pub fn is_pinned(&self) -> bool {
        self.mark.accepted || self.is_a_correction()
    }

    /// Both are about the same step, or the same clause.
    pub fn rivals(&self, other: &Self) -> bool {
        self.is_about(&other.sentence)
            && match (&self.edit, &other.edit) {
                (Edit::Step { of: own, .. }, Edit::Step { of: others, .. }) => is_same_action(own, others),
                (Edit::Claims(_), Edit::Claims(_)) => true,
                _ => false,
            }
    }

    /// Reading a sentence beside the page puts quotes into it.
    fn is_about(&self, sentence: &str) -> bool {
        squash(&self.sentence) == squash(sentence)
    }
}

fn is_same_action(one: &Action, other: &Action) -> bool {
    match (one, other) {
        (Action::Unread(one), Action::Unread(other)) => squash(one) == squash(other),
        _ => one == other,
    }
}

impl Interpretation {
    pub fn has_answers(&self) -> bool {
        !self.amendments.is_empty() || !self.sights.is_empty()
    }

    pub fn has(&self, id: u64) -> bool {
        self.amendments.iter().any(|amendment| amendment.mark.id == id)
    }

    pub fn only_pinned(mut self) -> Self {
        self.amendments.retain(Amendment::is_pinned);
        Self { sights: Vec::new(), ..self }
    }

    /// Takes in what a run changed, from `before` to `after`, and keeps whatever a person did meanwhile.
    pub fn absorb(&mut self, before: &Self, after: &Self) {
        if self.closed {
            return;
        }
        self.amendments.retain(|own| own.is_pinned() || !before.has(own.mark.id) || after.has(own.mark.id));
        let is_overruled = |one: &Amendment| {
            let mut corrections = self.amendments.iter().filter(|own| own.is_a_correction());
            corrections.any(|own| own.rivals(one) && !before.has(own.mark.id))
        };
        let is_new = |one: &&Amendment| !before.has(one.mark.id) && !self.has(one.mark.id) && !is_overruled(one);
        let new: Vec<_> = after.amendments.iter().filter(is_new).cloned().collect();
        self.amendments.extend(new);
        (self.basis, self.sights) = (after.basis, after.sights.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(sentences: &[&str]) -> Interpretation {
        let amendment = |sentence: &&str| Amendment::new(Occasion::Reading, sentence, Edit::Claims(Vec::new()));
        Interpretation { amendments: sentences.iter().map(amendment).collect(), ..Interpretation::default() }
    }

    #[test]
    fn a_run_does_not_undo_what_a_person_did_while_it_went_on() {
        let (before, after) = (with(&["accepted", "outdated", "forgotten"]), with(&["forgotten", "new"]));
        let mut stored = with(&["accepted", "outdated"]);
        stored.amendments[0].mark.accepted = true;
        stored.absorb(&before, &after);
        let sentences: Vec<_> = stored.amendments.iter().map(|amendment| amendment.sentence.as_str()).collect();
        assert_eq!(sentences, ["accepted", "new"]);

        let correction = Amendment::new(Occasion::Correction, "new", Edit::Claims(Vec::new()));
        let mut corrected = Interpretation { amendments: vec![correction.clone()], ..Interpretation::default() };
        corrected.absorb(&before, &after);
        assert_eq!(corrected.amendments, [correction]);

        let mut closed = Interpretation { closed: true, ..Interpretation::default() };
        closed.absorb(&before, &after);
        assert_eq!(closed.amendments, []);
    }
}
