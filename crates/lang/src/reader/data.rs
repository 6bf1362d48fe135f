//! Test data that no step asks for.

use rowcall_core::text::squash;
use rowcall_core::{Action, Case, InputClass, Step, Target, Value};

use super::Reader;
use crate::words::{Mark, Meaning, Word};
use crate::{scan, values};

impl Reader<'_> {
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

        let form = &steps[first..=last];
        if form.iter().any(|step| is_exclusive(step) || !crate::binding::is_typing(&step.action)) {
            return;
        }
        let has_password = form.iter().any(|step| Word::Password.occurs_in(&step.source.text));
        let said = squash(&case.precondition.iter().chain(&case.steps).map(|item| &*item.text).collect::<String>());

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
        self.enter_before(first, leftovers.into_iter().map(|(key, value)| (key, Value::Text(value))).collect());
    }

    /// "Enter a wrong password and sign in" takes the user name for granted.
    pub(super) fn enter_user_name(&mut self) {
        let mut typed = self.plan.steps.iter().enumerate().filter(|(_, step)| crate::binding::is_typing(&step.action));
        let (Some((at, step)), None) = (typed.next(), typed.next()) else { return };
        let Action::Enter { field: Some(field), value: Value::Generated(InputClass::Unmatched) } = &step.action else {
            return;
        };
        let Some(Step { action: Action::Click(button), .. }) = self.plan.steps.get(at + 1) else { return };
        if Word::Password.is(&field.label()) && crate::session::names_signing_in(button) && !is_exclusive(step) {
            let name = crate::clause::language_of(&step.source.text).pick("아이디", "username");
            self.enter_before(at, vec![(name.to_owned(), Value::User { role: None })]);
        }
    }

    /// In "Choose Max stock. Enter the value in Max stock", the first step only calls the field up.
    pub(super) fn call_up_fields(&mut self) {
        for at in 1..self.plan.steps.len() {
            let (
                Action::Choose { field, option },
                Action::Enter { field: Some(next), value } | Action::Choose { field: next, option: value },
            ) = (&self.plan.steps[at - 1].action, &self.plan.steps[at].action)
            else {
                continue;
            };
            if field.name == next.name && option == value && field.kind.is_none() {
                self.plan.steps[at - 1].action = Action::Click(field.clone());
            }
        }
    }

    fn enter_before(&mut self, first: usize, entries: Vec<(String, Value)>) {
        let (source, count) = (self.plan.steps[first].source.clone(), entries.len());
        self.memory.entered.splice(0..0, entries.iter().map(|(field, value)| (Some(field.clone()), value.clone())));
        let enter =
            |(field, value)| Step::new(source.clone(), Action::Enter { field: Some(Target::named(field)), value });
        self.plan.steps.splice(first..first, entries.into_iter().map(enter));
        let ties = self.drafts.iter_mut().filter_map(|draft| draft.tie.as_mut());
        ties.chain(&mut self.item_ends).filter(|step| **step >= first).for_each(|step| *step += count);
    }
}

fn is_exclusive(step: &Step) -> bool {
    Mark::Only.occurs_in(&step.source.text) || scan::words(&step.source.text).any(|word| word.ends_with('만'))
}
