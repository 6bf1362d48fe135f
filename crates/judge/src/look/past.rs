//! What a value was is not what it is: a line of the history, or a struck price, bears out no claim about now.

use rowcall_core::{Check, Finding, Kind, Predicate};
use rowcall_screen::words::has_term;

use crate::moment::Moment;
use crate::rules::change::is_transient;
use crate::sighting::{Answer, Sighting, subject_of};

/// Looks at the screen without its past, unless the case is about that.
pub fn aside(moment: &Moment, check: &Check, look: impl Fn(&Moment, &Check) -> Sighting) -> Sighting {
    let whole = look(moment, check);
    let is_about_a_value = matches!(check.predicate, Predicate::Is(_) | Predicate::Says(_) | Predicate::Shown)
        && !check.negated
        && !is_transient(check);
    if !is_about_a_value || whole.answer == Answer::No || is_about_the_past(moment) {
        return whole;
    }
    let Some(screen) = moment.screen.present() else { return whole };
    let before = moment.before.map(|before| before.present().unwrap_or(before));
    let present = Moment { screen, before, activity: moment.activity.clone(), focus: moment.focus.clone(), ..*moment };
    let now = look(&present, check);
    match (now.answer, &now.finding) {
        (Answer::Yes | Answer::Likely, _) => now,
        _ if !whole.is_yes() || is_an_event(moment, check) => whole,
        (Answer::No, Finding::Value(_)) => now,
        _ => {
            let finding = Finding::ElsewhereOnly(subject_of(&whole, check));
            Sighting { answer: Answer::Maybe, finding, ..whole }
        }
    }
}

fn is_about_the_past(moment: &Moment) -> bool {
    let steps = moment.story.plan.steps[..moment.steps_done].iter().map(|step| &step.source.text);
    let claim = &moment.claim.source.text;
    has_term("former", claim)
        || steps.chain([claim]).any(|text| has_term("histories", text) || has_term("events", text))
}

/// A whole line, or a sentence, that is claimed of no particular thing may well be meant to be in the history.
fn is_an_event(moment: &Moment, check: &Check) -> bool {
    let subject = &check.subject;
    let text = match &check.predicate {
        Predicate::Says(text) if subject.name.is_none() && subject.kind != Some(Kind::Badge) => moment.text_of(text),
        Predicate::Shown => Some(subject.label()),
        _ => None,
    };
    text.is_some_and(|text| {
        let is_a_line = moment.screen.all().text().lines().any(|line| line == text);
        is_a_line && subject.kind != Some(Kind::Badge) || text.split(' ').count() > 2
    })
}
