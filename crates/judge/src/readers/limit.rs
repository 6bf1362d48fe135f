//! Claims that a field limits its input, judged on what it holds after real key input.

use rowcall_core::{Action, Comparison, Finding, InputClass, Target, Trait, Value};
use rowcall_screen::words::has_term;

use crate::locate::field::find_field;
use crate::moment::{Entry, Moment};
use crate::readers::message;
use crate::sighting::Sighting;

pub fn look(moment: &Moment, subject: &Target, max: Option<u32>) -> Sighting {
    let named = subject.name.as_ref().and_then(|_| find_field(moment, subject)).and_then(Result::ok);
    let entries = moment.entries();
    let typed_in = entries.iter().rev().find_map(|&entry| {
        Some((entry, moment.field_of(entry).filter(|field| named.is_none_or(|named| named == *field))?))
    });
    let Some((entry, field)) = typed_in else { return Sighting::maybe(Finding::NotIdentified(subject.label())) };
    let (typed, kept) = (entry.text, field.value());
    let finding = Finding::Kept { typed: typed.to_owned(), kept: kept.clone() };
    // Separators that the app puts in are not the user's characters.
    let length = kept
        .chars()
        .filter(|&character| character.is_alphanumeric() || character == '•' || typed.contains(character))
        .count();
    let complains = || {
        message::candidates(moment, &Target::default()).iter().any(|message| {
            moment.story.screens[0..=moment.index].iter().any(|screen| !screen.all().text().contains(&message.text))
        })
    };
    let keys_arrived = !kept.is_empty() || field.is(Trait::Focused) && field.is_editable();
    let sighting = match max.or_else(|| stated_limit(moment, entry)).map(|max| max as usize) {
        Some(max) if typed.chars().count() <= max => Sighting::maybe(finding),
        Some(max) if length == max => Sighting::yes(finding),
        Some(max) if length < max && !typed.starts_with(&kept) || length == 0 => Sighting::maybe(finding),
        Some(max) if length < max => Sighting::no(finding),
        None if length == 0 && keys_arrived => Sighting::yes(finding),
        // Of mixed input, what may stay is known only where the claim says that it is the digits.
        None if length < typed.chars().count() && length > 0 && has_term("digits", &moment.claim.source.text) => {
            Sighting::when(
                kept.chars()
                    .filter(|character| character.is_alphanumeric())
                    .eq(typed.chars().filter(char::is_ascii_digit)),
                finding,
            )
        }
        None if length < typed.chars().count() => Sighting::maybe(finding),
        _ if complains() => Sighting::maybe(finding),
        _ => Sighting::no(finding),
    };
    sighting.at(field)
}

fn class_of<'a>(moment: &Moment<'a>, entry: Entry) -> Option<&'a InputClass> {
    match &moment.story.plan.steps[entry.step?].action {
        Action::Enter { value: Value::Generated(class), .. } => Some(class),
        _ => None,
    }
}

/// Typing "more than 12 characters" and expecting a limit names the limit.
fn stated_limit(moment: &Moment, entry: Entry) -> Option<u32> {
    match class_of(moment, entry)? {
        InputClass::Characters { length: Some((Comparison::MoreThan, max)), .. } => Some(*max),
        InputClass::Characters { length: Some((Comparison::AtLeast, first_too_long)), .. } => {
            first_too_long.checked_sub(1)
        }
        _ => None,
    }
}
