//! Claims about an element that a person pointed at.

use rowcall_core::{Finding, Fingerprint, Predicate, State, Value};
use rowcall_screen::{Case, Element, Recognised, contains_phrase, same_value};

use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

pub fn look(moment: &Moment, pin: &Fingerprint, predicate: &Predicate) -> Sighting {
    let name = || Some(&pin.name).filter(|name| !name.is_empty()).or(pin.nearby.first()).cloned().unwrap_or_default();
    match moment.screen.recognise(pin) {
        Recognised::One(element) => read(moment, element, predicate, name()).at(element),
        // Something that has no name is known by its surroundings, and those may be what has changed.
        Recognised::Missing if *predicate == Predicate::Shown && !pin.name.is_empty() => {
            Sighting::no(Finding::Lacks { text: name(), instead: None })
        }
        Recognised::Missing => Sighting::maybe(Finding::NotIdentified(name())),
        Recognised::Tied(tied) => {
            Sighting::maybe(Finding::Ambiguous(tied.iter().map(|element| element.title()).collect()))
        }
    }
}

fn read(moment: &Moment, element: Element, predicate: &Predicate, name: String) -> Sighting {
    let value = if element.role().is_field() { element.value() } else { element.text().to_owned() };
    let found = Finding::Value(excerpt(&value));
    let compare = |expected: &Value, holds: &dyn Fn(&str) -> bool| match moment.text_of(expected) {
        Some(text) => Sighting::when(holds(&text), found.clone()),
        None => Sighting::maybe(Finding::NoValue),
    };
    let state = |state, is: Option<bool>| match is {
        Some(is) => Sighting::when(is, Finding::State { name: name.clone(), state, is }),
        None => Sighting::maybe(Finding::NotIdentified(name.clone())),
    };
    match predicate {
        Predicate::Shown => Sighting::yes(Finding::Shows(name.clone())),
        Predicate::Empty => Sighting::when(value.is_empty(), found.clone()),
        Predicate::Is(expected) => {
            compare(expected, &|text| text == value || matches!(expected, Value::Text(_)) && same_value(text, &value))
        }
        Predicate::Says(expected) => {
            let case = if matches!(expected, Value::Quoted(_)) { Case::Matters } else { Case::Ignored };
            compare(expected, &|text| contains_phrase(&value, text, case))
        }
        Predicate::State(State::Enabled) => state(State::Enabled, Some(!element.is_disabled())),
        Predicate::State(State::Editable) => state(State::Editable, Some(element.is_editable())),
        Predicate::State(State::Selected) => state(State::Selected, element.is_selected()),
        Predicate::State(State::Expanded) => state(State::Expanded, element.is_expanded()),
        _ => Sighting::maybe(Finding::NotIdentified(name.clone())),
    }
}
