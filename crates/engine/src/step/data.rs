//! Steps that leave it to the test data to say which field, record or option they mean.

use rowcall_core::{Datum, Obstacle, Step, Target, Value};
use rowcall_screen::{Fit, Name};

use crate::case::driver::{Done, Driver};
use crate::target::words::{has_listed, is_all, is_listed, only_describes, trimmed};

fn stands_in(word: &str) -> bool {
    is_listed("standing_in", word) || only_describes(word)
}

impl Driver<'_, '_> {
    /// The value that unquoted words stand for: "the target label" for `Label: obsolete`.
    pub fn datum_meant_by(&self, target: &Target) -> Option<String> {
        let name = target.name.as_deref().filter(|_| !target.quoted)?;
        let names: Vec<Name> =
            [name.to_owned()].into_iter().chain(trimmed(name, stands_in)).map(|name| Name::new(&name)).collect();
        self.known_value(|key| names.iter().filter_map(|name| name.fit(key).filter(|fit| *fit >= Fit::Start)).max())
    }

    /// The option as the test data has it, where the sentence only alludes to it.
    pub fn spelt_out(&self, field: &Target, option: &Value) -> Value {
        let Value::Text(words) = option else { return option.clone() };
        let alludes = is_all(words, stands_in)
            || field.spellings().any(|name| Name::new(words).fit(&Name::new(name)).is_some_and(Fit::is_whole));
        let datum = self.datum(field).or_else(|| self.datum(&Target::named(words))).filter(|_| alludes);
        datum.map_or_else(|| option.clone(), Value::Text)
    }

    /// The test data that no step has entered, and that none to come spells out or names.
    pub fn spare_data(&self) -> Vec<Datum> {
        let is_taken = |datum: &Datum| {
            let is_named = |target: &Target| self.datum(target).as_ref() == Some(&datum.value);
            self.touches().any(|touch| touch.entered.as_ref() == Some(&datum.value))
                || self.upcoming.iter().any(|step| {
                    step.action.value().and_then(Value::literal) == Some(&datum.value)
                        || step.action.target().is_some_and(is_named)
                })
        };
        self.plan.data.iter().filter(|datum| !is_taken(datum)).cloned().collect()
    }

    /// A step to come takes its value from the test data.
    pub fn awaits_data(&self) -> bool {
        self.upcoming.iter().any(|step| step.action.value() == Some(&Value::Unstated))
    }

    /// "Enter the booking details", followed by the entries themselves.
    pub fn only_announces_entries(&self, words: Option<&Target>) -> bool {
        let is_an_entry = |next: &Step| {
            next.source == self.source && next.action.value().is_some_and(|value| *value != Value::Unstated)
        };
        words.is_some_and(|words| words.spellings().any(|name| has_listed("all_data", name)))
            && self.upcoming.first().is_some_and(is_an_entry)
    }

    /// "Fill in the details" enters each datum in the field of its name. So does "enter the new number", if one is left.
    pub async fn enter_the_data(&mut self, words: Option<&Target>) -> Done<bool> {
        let fields: Vec<(Target, String)> = self
            .spare_data()
            .into_iter()
            .filter_map(|datum| Some((Target::named(datum.key.as_ref()?), datum.value)))
            .collect();
        let means_all = words
            .is_none_or(|words| words.name.is_none() || words.spellings().any(|name| has_listed("all_data", name)));
        let is_here = |(field, _): &(Target, String)| self.look_up_field(field).sure().is_some();
        if !fields.iter().any(is_here) || fields.len() > 1 && !means_all {
            return Ok(false);
        }
        for (field, text) in fields {
            let spot = self.locate_field(Some(&field)).await?;
            if self.is_behind_own_dialog(spot.element()) {
                return Err(Obstacle::Missing { name: field.label() }.into());
            }
            self.put(&spot, &text).await?;
        }
        Ok(true)
    }
}
