//! `{{name}}` in a sentence or a routine. What takes its place is text, and is never looked through again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::squash;

/// A name starts with a letter, so test input such as `{{7*7}}` stays as it is.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{ *(\p{L}[\p{L}\p{N}_ ./#()%-]{0,59}?) *\}\}").expect("a fixed pattern"));

/// Each placeholder's place in the text, and its name.
pub fn find(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let found = text.contains("{{").then(|| PLACEHOLDER.captures_iter(text)).into_iter().flatten();
    found.map(|found| (found.get_match().range(), found.extract::<1>().1[0]))
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    find(text).map(|(_, name)| name)
}

/// The name, if the text is one placeholder and nothing else.
pub fn whole(text: &str) -> Option<&str> {
    find(text).next().filter(|(span, _)| span.len() == text.len()).map(|(_, name)| name)
}

pub fn of(name: &str) -> String {
    format!("{{{{{name}}}}}")
}

/// A placeholder that has no value stays.
pub fn fill(text: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    if !text.contains("{{") {
        return text.into();
    }
    PLACEHOLDER.replace_all(text, |found: &Captures| value_of(&found[1]).unwrap_or_else(|| found[0].into())).into()
}

/// Values by name. Case, spaces and punctuation do not tell names apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(BTreeMap<String, String>);

impl Values {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&squash(name)).map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    pub fn fill(&self, text: &str) -> String {
        fill(text, |name| self.get(name).map(str::to_owned))
    }
}

/// A later value takes the place of an earlier one.
impl<Name: AsRef<str>, Text: Into<String>> Extend<(Name, Text)> for Values {
    fn extend<Pairs: IntoIterator<Item = (Name, Text)>>(&mut self, pairs: Pairs) {
        self.0.extend(pairs.into_iter().map(|(name, text)| (squash(name.as_ref()), text.into())));
    }
}

impl<Name: AsRef<str>, Text: Into<String>> FromIterator<(Name, Text)> for Values {
    fn from_iter<Pairs: IntoIterator<Item = (Name, Text)>>(pairs: Pairs) -> Self {
        let mut values = Self::default();
        values.extend(pairs);
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_looked_through_and_template_input_is_no_name() {
        let values = Values::from_iter([("Order number", "{{token}}"), ("token", "secret"), ("이름", "김")]);
        assert_eq!(values.fill("{{order_number.}} {{ 이름 }} {{7*7}} {{other}}"), "{{token}} 김 {{7*7}} {{other}}");
    }
}
