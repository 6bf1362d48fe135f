//! Doubts about what a check for "already there" saw. A wrong yes passes work that was never done, and a wrong no does it twice.

use rowcall_core::{Finding, Plan, Predicate, Trace, placeholder};
use rowcall_screen::{Screen, Tone};

/// "Kim" is in "Kim Lee", and in a reply that repeats its query. `written` is the check before its values were filled in.
pub fn doubt_of_find(written: &Plan, filled: &Plan, trace: &Trace) -> Option<Finding> {
    let record = trace.steps.last()?;
    let screen = Screen::new(trace.screens.get(record.after)?.clone());
    let texts = |plan: &Plan| -> Vec<Option<String>> {
        let says = |claim: &rowcall_core::Claim| match &claim.check()?.predicate {
            Predicate::Says(text) => text.literal().map(String::from),
            _ => None,
        };
        plan.claims.iter().map(says).collect()
    };
    let stands_alone = |text: &str| match &record.activity.reply {
        Some(reply) => reply.record_values().iter().any(|value| value.trim() == text),
        None => screen.all().runs().any(|run| run.text() == text || run.line().text() == text),
    };
    let values = texts(written).into_iter().zip(texts(filled)).filter_map(|(written, filled)| written.zip(filled));
    let mut values = values.filter(|(written, _)| placeholder::names(written).next().is_some());
    values.find(|(_, text)| !stands_alone(text.trim())).map(|(_, text)| Finding::Resembles(text))
}

/// The page tells of an error, or has more rows than it shows. Or the reply is in an encoding that it does not name.
pub fn doubt_of_miss(trace: &Trace) -> Option<Finding> {
    let record = trace.steps.last()?;
    if let Some(reply) = &record.activity.reply {
        let garbled = reply.text.split_whitespace().find(|word| word.contains(char::REPLACEMENT_CHARACTER));
        return garbled.filter(|_| !reply.not_found).map(|word| Finding::Unread(word.chars().take(40).collect()));
    }
    let screen = Screen::new(trace.screens.get(record.after)?.clone());
    let error = screen.messages().into_iter().find(|message| message.tone == Tone::Error);
    let has_more = screen.pager().is_some_and(|pager| pager.has_more() != Some(false))
        || screen.main_list().is_some_and(|list| list.is_partial());
    error
        .map(|error| Finding::NotTheIntendedPage(error.element.text().into()))
        .or(has_more.then_some(Finding::MoreRows))
}
