//! Unmarked words may be two things: a label and its value, a record and its column. Only the page can cut them.

use rowcall_core::{Check, Finding, Kind, Predicate, State, Target, Value};
use rowcall_screen::words::is_term;
use rowcall_screen::{Case, Fit, Name, Screen};

use crate::moment::Moment;
use crate::readers::{message, value};
use crate::sighting::{Answer, Sighting};
use crate::wording;

/// The sighting of the first cut that the page bears out, when the words as a whole named nothing.
pub fn after(moment: &Moment, check: &Check, whole: Sighting, look: fn(&Moment, &Check) -> Sighting) -> Sighting {
    let named_nothing = !whole.is_yes()
        && matches!(
            whole.finding,
            Finding::NotIdentified(_) | Finding::ElsewhereOnly(_) | Finding::Resembles(_) | Finding::Lacks { .. }
        );
    let cuts = if named_nothing { cuts(moment, check) } else { Vec::new() };
    let is_decided = |cut: &Sighting| match cut.answer {
        Answer::No => whole.answer == Answer::Maybe && !matches!(cut.finding, Finding::Lacks { .. }),
        answer => answer != Answer::Maybe,
    };
    cuts.iter().map(|cut| look(moment, cut)).find(is_decided).unwrap_or(whole)
}

/// "The Edit/Delete buttons" are two, unless the app has a label with that slash in it.
pub fn slashed(moment: &Moment, check: &Check, look: fn(&Moment, &Check) -> Sighting) -> Option<Sighting> {
    let is_a_control =
        matches!(check.subject.kind, Some(Kind::Button | Kind::Link | Kind::Menu | Kind::Tab | Kind::Icon));
    let is_about_each = matches!(check.predicate, Predicate::Shown | Predicate::Gone | Predicate::State(_));
    let name =
        check.subject.name.as_deref().filter(|name| name.contains(['/', '·']) && is_a_control && is_about_each)?;
    let is_a_label = |screen: &std::sync::Arc<Screen>| !screen.all().occurrences(name, Case::Ignored).is_empty();
    if moment.story.screens.iter().any(is_a_label) || name.split(['/', '·']).any(|part| part.trim().is_empty()) {
        return None;
    }
    let about = |part: &str| {
        let subject = Target { name: Some(part.trim().to_owned()), uncut: Vec::new(), ..check.subject.clone() };
        look(moment, &Check { subject, ..check.clone() })
    };
    let worst_first = Answer::worst_first(check.negated);
    name.split(['/', '·']).map(about).min_by_key(|part| worst_first.iter().position(|answer| *answer == part.answer))
}

fn cuts(moment: &Moment, check: &Check) -> Vec<Check> {
    let subject = &check.subject;
    let (words, scope) = words_and_scope(check);
    let is_about_presence = match check.predicate {
        Predicate::Says(_) => subject.name.as_deref() != Some(words),
        Predicate::Shown => matches!(subject.kind, None | Some(Kind::Badge)),
        _ => false,
    };
    if message::is_message(subject) || !moment.screen.all().occurrences(words, Case::Ignored).is_empty() {
        return Vec::new();
    }
    let named = |name: &str| Target { within: scope.clone().map(Box::new), ..Target::named(name) };
    let holds = |label, value: &str| Check {
        subject: named(label),
        predicate: Predicate::Is(Value::Text(value.to_owned())),
        ..check.clone()
    };
    let about = |subject: Target| Check { subject, ..check.clone() };
    let renamed = |name: &str| about(Target { name: Some(name.to_owned()), uncut: Vec::new(), ..subject.clone() });
    let halves = words.rmatch_indices(' ').map(|(at, _)| (words[..at].trim_end_matches(':'), &words[at + 1..]));
    let mut cuts = Vec::new();
    for (head, tail) in halves {
        let is_a_record = |name: &str| !moment.screen.rows(&Target::named(name), &moment.focus).is_empty();
        let name = [(head, tail), (tail, head)]
            .into_iter()
            .find(|(noun, name)| glosses(moment, noun, name))
            .map(|(_, name)| name);
        cuts.extend(name.filter(|_| subject.name.as_deref() == Some(words)).map(renamed));
        match check.predicate {
            _ if is_about_presence
                && (is_written_as_a_label(moment, head) || is_a_noun_and_its_value(moment, words, head, tail)) =>
            {
                cuts.push(holds(head, tail))
            }
            _ if is_about_presence => {}
            Predicate::State(State::Selected) if is_written_as_a_label(moment, head) => cuts.push(holds(head, tail)),
            _ if is_written_as_a_label(moment, tail) && is_a_record(head) && subject.within.is_none() => {
                cuts.push(about(
                    Target { kind: subject.kind, ..Target::named(tail) }
                        .inside(Target::named(head).with_kind(Kind::Row)),
                ))
            }
            _ if is_term("facets", &tail.to_lowercase()) && is_written_as_a_label(moment, head) => {
                cuts.push(renamed(head))
            }
            // 학원명 샘플아카데미: the value only tells which field is meant.
            Predicate::State(_) if value::is(moment, &named(head), &Value::Text(tail.to_owned())).is_yes() => {
                cuts.push(renamed(head))
            }
            _ => {}
        }
    }
    cuts
}

/// The unmarked words that may be cut, and the place that they are claimed in.
fn words_and_scope(check: &Check) -> (&str, Option<Target>) {
    let subject = &check.subject;
    match &check.predicate {
        Predicate::Says(Value::Text(text)) if subject.name.is_none() || subject.kind.is_some() => {
            (text.as_str(), Some(subject.clone()).filter(|place| !matches!(place.kind, None | Some(Kind::Page))))
        }
        _ => (
            subject.name.as_deref().filter(|_| !subject.quoted).unwrap_or_default(),
            subject.within.as_deref().cloned(),
        ),
    }
}

/// "radar.js 파일" and "user ann": one word says what the other is.
fn glosses(moment: &Moment, noun: &str, name: &str) -> bool {
    let is_foreign = noun.is_ascii() != name.is_ascii() && name.is_ascii() && name.contains(char::is_alphabetic);
    !noun.contains(' ')
        && (is_foreign || is_term("records", noun) || is_term("glosses", noun))
        && !is_written_as_a_label(moment, noun)
}

fn is_a_noun_and_its_value(moment: &Moment, words: &str, head: &str, tail: &str) -> bool {
    let is_a_common_noun =
        !head.contains(' ') && !head.starts_with(char::is_uppercase) && !wording::is_data(moment, head);
    let is_a_value = moment.claim.source.text.contains(words)
        && (tail.contains(|letter: char| letter.is_ascii_digit() || letter == '@')
            || tail.starts_with(char::is_uppercase)
            || moment.entries().iter().any(|entry| entry.text == tail));
    is_a_common_noun && is_a_value
}

/// The content has the name by itself or on a line with a colon, or a field is called so.
fn is_written_as_a_label(moment: &Moment, name: &str) -> bool {
    let wanted = Name::new(name);
    let written = moment.screen.all().occurrences(name, Case::Ignored);
    written
        .iter()
        .filter(|found| !found.is_navigation())
        .any(|found| wanted.fit(&Name::new(found.text())) >= Some(Fit::Bare) || found.text().contains(':'))
        || moment.screen.all().fields().any(|field| field.fit(&wanted) >= Some(Fit::Bare))
}
