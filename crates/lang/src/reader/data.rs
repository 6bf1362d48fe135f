//! Test data that no step asks for.

use rowcall_core::text::squash;
use rowcall_core::{Action, Case, Step, Target, Value};

use super::Reader;
use crate::words::{Mark, Meaning, Word};
use crate::{scan, values};

impl Reader {
    /// Steps often name only the field that the case is about, and leave the rest of the form to the data column.
    pub(super) fn enter_leftovers(&mut self, case: &Case) {
        let data = &self.plan.data;
        let is_from_data = |step: &Step| match &step.action {
            Action::Enter { value, .. } => {
                data.iter().any(|datum| datum.key.is_some() && Some(datum.value.as_str()) == value.literal())
            }
            _ => false,
        };
        let steps = &self.plan.steps;
        let (Some(first), Some(last)) = (steps.iter().position(is_from_data), steps.iter().rposition(is_from_data))
        else {
            return;
        };
        let is_exclusive = |step: &Step| {
            Mark::Only.occurs_in(&step.source.text) || scan::words(&step.source.text).any(|word| word.ends_with('만'))
        };
        let form = &steps[first..=last];
        if form.iter().any(|step| is_exclusive(step) || !crate::binding::is_typing(&step.action)) {
            return;
        }
        let has_password = form.iter().any(|step| Word::Password.occurs_in(&step.source.text));
        let said = squash(&case.precondition.iter().chain(&case.steps).map(|item| &*item.text).collect::<String>());
        let source = form[0].source.clone();
        let mut leftovers = self.memory.take_all();
        leftovers.retain(|(key, value)| {
            let is_account = Word::UserName.is(key) || Word::Password.is(key);
            values::is_field_name(key)
                && (has_password || !is_account)
                && values::credentials(value).is_none()
                && !Word::Expectation.occurs_in(key)
                && !said.contains(&squash(key))
                && !said.contains(&squash(value))
        });
        let count = leftovers.len();
        let entered = leftovers.iter().map(|(key, value)| (Some(key.clone()), Value::Text(value.clone())));
        self.memory.entered.splice(0..0, entered);
        let enter = |(key, value)| Step {
            source: source.clone(),
            action: Action::Enter { field: Some(Target::named(key)), value: Value::Text(value) },
        };
        self.plan.steps.splice(first..first, leftovers.into_iter().map(enter));
        let ties = self.drafts.iter_mut().filter_map(|draft| draft.tie.as_mut());
        ties.chain(&mut self.item_ends).filter(|step| **step >= first).for_each(|step| *step += count);
    }
}
