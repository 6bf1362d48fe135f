//! Claims about a control's state. Toggles are read by their state, never by their value or label.

use rowcall_core::{Finding, Kind, Pick, State, Target, Trait, Value};
use rowcall_screen::{Element, Fit, Hint, Name, Tone, Want, same_value};

use crate::locate::field::find_field;
use crate::locate::reading::read;
use crate::moment::Moment;
use crate::readers::value;
use crate::sighting::{Answer, Sighting, excerpt};

pub fn look(moment: &Moment, subject: &Target, state: State) -> Sighting {
    let is_of_rows = matches!(subject.kind, Some(Kind::Row | Kind::Column))
        || subject.pick == Some(Pick::All) && subject.kind.is_none();
    if is_of_rows || (state == State::Masked && !is_a_secret_field(moment, subject)) {
        return value::each(moment, subject, |reading| {
            let inner = reading.region.fields().find(|field| state != State::Selected || field.role().is_toggle());
            let answer = match state {
                State::Masked => Some(is_masked_text(&reading.value)),
                _ => has(inner.unwrap_or(reading.element), state),
            };
            answer.map_or(Answer::Maybe, Answer::from)
        });
    }
    if state == State::Selected
        && let Some(sighting) = chosen_in_a_dropdown(moment, subject)
    {
        return sighting;
    }
    let elements = match controls(moment, subject, state) {
        Ok(elements) => elements,
        // A value that is only printed, with no field, cannot be edited.
        Err(_) if matches!(state, State::Editable | State::Enabled) && is_printed(moment, subject) => {
            return Sighting::no(Finding::State { name: subject.label(), state: State::Editable, is: false });
        }
        Err(finding) => return Sighting::maybe(finding),
    };
    let answers: Vec<Option<bool>> = elements.iter().map(|&element| has(element, state)).collect();
    let name = Some(excerpt(&elements[0].title())).filter(|title| !title.is_empty()).unwrap_or_else(|| subject.label());
    let agree = answers.iter().all(|answer| *answer == answers[0]);
    let is_negated = moment.is_negated();
    match answers[0] {
        Some(is) if agree => Sighting::when(is, Finding::State { name, state, is }).at(elements[0]),
        Some(_) if subject.pick == Some(Pick::All) => {
            Sighting::when(is_negated, Finding::State { name, state, is: is_negated })
        }
        Some(_) => Sighting::maybe(Finding::Ambiguous(elements.iter().map(|element| element.title()).collect())),
        // What a menu unfolds is said to be expanded too.
        None if state == State::Expanded && moment.before.is_some() && moment.is_new(elements[0]) => {
            Sighting::likely(Finding::Shows(name)).at(elements[0])
        }
        None => Sighting::maybe(Finding::Resembles(name)).at(elements[0]),
    }
}

fn has(element: Element, state: State) -> Option<bool> {
    let group = || element.field_group();
    match state {
        State::Enabled if element.control().is_none() && !element.is_disabled() && element.toggle().is_none() => None,
        State::Enabled => Some(!element.is_disabled() && (!element.role().is_field() || element.is_editable())),
        State::Editable => Some(element.is_editable()),
        State::Selected => element.is_selected(),
        State::Expanded => element.is_expanded(),
        State::Focused => Some(element.subtree().any(|inner| inner.is(Trait::Focused))),
        State::Masked => Some(element.is(Trait::Masked)),
        State::Invalid => {
            let has_complaint = element
                .screen()
                .messages()
                .iter()
                .any(|message| message.tone == Tone::Error && group().contains(message.element));
            Some(
                element.is(Trait::Invalid)
                    || has_complaint
                    || element.lineage().take(4).any(|around| around.hints(Hint::Error)),
            )
        }
        State::Required => (element.is(Trait::Required) || group().text().contains('*')).then_some(true),
    }
}

fn controls<'a>(moment: &Moment<'a>, subject: &Target, state: State) -> Result<Vec<Element<'a>>, Finding> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let is_a_field = matches!(
        subject.kind,
        Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch)
    ) || !matches!(state, State::Enabled | State::Selected | State::Expanded | State::Focused);
    if subject.pick == Some(Pick::All) && subject.name.is_none() {
        let is_meant = |element: &Element| {
            !element.is_navigation() && (screen.front_dialog().is_none() || element.layer().is_some())
        };
        let all: Vec<Element> = screen
            .matches(subject, if is_a_field { Want::Field } else { Want::Seen }, focus)
            .into_iter()
            .map(|found| found.element)
            .filter(is_meant)
            .collect();
        return if all.is_empty() { Err(Finding::NotIdentified(subject.label())) } else { Ok(all) };
    }
    if is_a_field || subject.name.is_none() && subject.kind.is_none() {
        let by_its_value = || screen.all().fields().find(|field| subject.name.as_ref() == Some(&field.value())).map(Ok);
        return find_field(moment, subject)
            .or_else(by_its_value)
            .unwrap_or(Err(Finding::NotIdentified(subject.label())))
            .map(|field| vec![field]);
    }
    let best: Vec<Element> = screen
        .best_matches(subject, Want::Seen, focus)
        .into_iter()
        .filter(|found| found.fit >= Fit::Start)
        .map(|found| found.element)
        .collect();
    let touched = best.iter().copied().find(|element| focus.has_touched(*element));
    match touched {
        Some(element) => Ok(vec![element]),
        None if best.is_empty() => Err(Finding::NotIdentified(subject.label())),
        None if best.iter().all(|element| element.control().is_none() && element.toggle().is_none())
            && state == State::Enabled =>
        {
            find_field(moment, subject).unwrap_or(Ok(best[0])).map(|field| vec![field])
        }
        None => Ok(best),
    }
}

/// An option is selected when its closed dropdown shows it.
fn chosen_in_a_dropdown(moment: &Moment, subject: &Target) -> Option<Sighting> {
    let name = subject.name.as_deref()?;
    let screen = moment.screen;
    if let Some(field) = subject.within.as_deref().filter(|field| {
        field.name.is_some() && !matches!(field.kind, Some(Kind::Row | Kind::Dialog | Kind::Page | Kind::List))
    }) {
        let is_one_choice = find_field(moment, field).is_some_and(|found| found.is_ok_and(|found| found.is_dropdown()));
        if is_one_choice {
            return Some(value::is(moment, field, &Value::Text(name.to_owned())));
        }
    }
    let is_a_toggle = screen
        .matches(subject, Want::Field, &moment.focus)
        .iter()
        .any(|found| found.element.role().is_toggle() && found.fit.is_whole());
    // "Branch main" is the value "main", with a word for what it is.
    let words: Vec<&str> = name.split(' ').collect();
    let shows_it = |dropdown: &Element| {
        let is_its_value = |word: &&str| same_value(word, &dropdown.value());
        let says_what_it_is = |word: &&str| {
            dropdown.subtree().chain(dropdown.ancestors().take(2)).any(|part| part.is_marked_as(&Name::new(word)))
                || dropdown.fit(&Name::new(word)).is_some() && !is_its_value(word)
        };
        is_its_value(&name)
            || !subject.quoted
                && words.len() == 2
                && words.iter().any(is_its_value)
                && words.iter().any(says_what_it_is)
    };
    let dropdown = screen
        .all()
        .elements()
        .filter(|element| element.is_usable() && element.is_dropdown())
        .find(shows_it)
        .filter(|_| !is_a_toggle)?;
    Some(Sighting::yes(Finding::Value(dropdown.value())).at(dropdown))
}

fn is_a_secret_field(moment: &Moment, subject: &Target) -> bool {
    let is_in_a_list = moment.screen.front_dialog().is_none()
        && subject.kind.is_none()
        && moment.screen.column(subject, &moment.focus).is_some();
    !is_in_a_list
        && find_field(moment, subject).is_some_and(|found| found.is_ok_and(|field| !field.value().contains('*')))
}

fn is_masked_text(text: &str) -> bool {
    text.contains(['*', '•', '●']) || text.contains("XXX") || text.contains("xxx")
}

fn is_printed(moment: &Moment, subject: &Target) -> bool {
    let as_text = read(moment, &Target { kind: None, ..subject.clone() });
    as_text.is_ok_and(|readings| {
        readings.len() == 1
            && !readings[0].value.is_empty()
            && !readings[0].region.elements().any(|inner| inner.role().is_field())
    })
}
