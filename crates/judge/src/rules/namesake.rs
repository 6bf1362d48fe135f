//! What should be absent may be on the page under slightly other words than the tester remembers.

use rowcall_core::{Check, Finding, Kind, Predicate, Target};
use rowcall_screen::words::{is_term, key, meanings, split};
use rowcall_screen::{Case, Element, Name};

use crate::moment::Moment;
use crate::rules::owner::share_a_stem;
use crate::sighting::excerpt;
use crate::wording;

pub fn doubt(moment: &Moment, check: &Check) -> Option<Finding> {
    use Kind::{Badge, Button, Checkbox, Column, Field, Link, Menu, Page, Select, Switch, Tab};
    let subject = &check.subject;
    let (name, is_quoted) = match (&check.predicate, subject.kind) {
        (
            Predicate::Shown,
            None | Some(Badge | Button | Checkbox | Column | Field | Link | Menu | Select | Switch | Tab),
        ) => (subject.name.as_deref()?, subject.quoted),
        (Predicate::Says(text), None | Some(Page | Badge)) if subject.name.is_none() => {
            (text.literal()?, matches!(text, rowcall_core::Value::Quoted(_)))
        }
        _ => return None,
    };
    // Words that this app was seen to use are exact, and so is a value.
    let is_the_apps = |screen: &rowcall_screen::Screen| !screen.all().occurrences(name, Case::Ignored).is_empty();
    if !check.negated || wording::is_data_of_the_case(moment, name) || is_the_apps(moment.screen) {
        return None;
    }
    let is_loose = !is_quoted && !name.contains(|character: char| character.is_ascii_digit() || character == '@');
    let telling = telling_words(moment, name);
    let is_a_namesake = |label: &String| {
        key(label) == key(name) || is_loose && (is_short_for(name, label) || shares_a_word(&telling, name, label))
    };
    labels(moment, subject).find(is_a_namesake).map(|label| Finding::Resembles(excerpt(&label)))
}

/// The short labels of things that could be the subject.
fn labels<'a>(moment: &Moment<'a>, subject: &Target) -> impl Iterator<Item = String> + 'a {
    let (screen, kind) = (moment.screen, subject.kind);
    let scopes = moment.scopes(subject);
    let could_be_it = move |element: &Element| {
        let is_a_value =
            screen.record_of(*element).is_some_and(|row| row.list.len() > 1 && row.opener().contains(*element));
        let is_of_its_kind = match kind {
            Some(Kind::Menu) => element.role().is_pressable() && (element.is_navigation() || element.layer().is_some()),
            _ if element.is_navigation() => false,
            Some(Kind::Button | Kind::Link | Kind::Tab) => element.role().is_pressable(),
            Some(Kind::Field | Kind::Select | Kind::Checkbox | Kind::Switch) => element.role().is_field(),
            Some(Kind::Column) => element.children().next().is_none() && element.is_column_header(),
            _ => element.role().is_field() || element.children().next().is_none() && !element.text().is_empty(),
        };
        element.is_seen() && is_of_its_kind && !is_a_value
    };
    let titles = scopes.into_iter().flat_map(|scope| scope.elements()).filter(could_be_it).map(Element::title);
    titles.filter(|title| title.split(' ').count() <= 8)
}

/// The name's words, but for those of the page's own title and the verbs that every page has.
fn telling_words(moment: &Moment, name: &str) -> Vec<String> {
    let title = Name::new(&moment.screen.describe());
    let is_common = |word: &String| {
        !meanings(word).is_empty()
            || ["fillers", "generic", "records", "sheet_words"].iter().any(|list| is_term(list, word))
    };
    split(name).into_iter().filter(|word| !is_common(word) && !title.has_word(word)).collect()
}

/// One is the other with something left out: 주민번호 and 주민등록번호, 긴급 and 긴급결재.
fn is_short_for(name: &str, label: &str) -> bool {
    let (name, label) = (key(name), key(label));
    let (short, long) = if name.len() <= label.len() { (&name, &label) } else { (&label, &name) };
    let mut rest = long.chars();
    short.chars().count() >= if short.is_ascii() { 5 } else { 2 }
        && short.len() * 2 >= long.len()
        && short.chars().next() == long.chars().next()
        && short.chars().all(|letter| rest.any(|own| own == letter))
}

/// "Refund order" and "Issue refund". A longer text must have all of the name's words.
fn shares_a_word(telling: &[String], name: &str, label: &str) -> bool {
    let own = split(label);
    let is_shared = |word: &String| own.iter().any(|other| share_a_stem(word, other));
    let is_as_short = own.len() <= split(name).len() + 1;
    !telling.is_empty()
        && if is_as_short { telling.iter().any(is_shared) } else { telling.len() > 1 && telling.iter().all(is_shared) }
}
