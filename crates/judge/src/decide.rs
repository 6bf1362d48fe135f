//! The rules that every claim is held to, whatever its predicate.

use rowcall_core::{Check, Claim, ClaimResult, Finding, Kind, Outcome, Place, Predicate, Target, Timing};
use rowcall_screen::words::has_term;
use rowcall_screen::{LayerKind, Row};

use crate::moment::{Moment, Story, named_row};
use crate::sighting::{Answer, Sighting};
use crate::{
    blame, change, chrome, colour, compound, copy, download, identifier, limit, list, message, namesake, order, owner,
    page, past, pinned, presence, reply, saved, second_look, state, subject, value, witness,
};

pub fn decide(story: &Story, claim: &Claim, check: &Check) -> ClaimResult {
    let moment = story.after(claim, claim.step);
    if check.subject.kind == Some(Kind::Reply) {
        return reply::decide(&moment, check);
    }
    let sighting = look(&moment, check);
    let (outcome, doubt) = match (sighting.answer, check.negated) {
        (Answer::Maybe, _) => (Outcome::Unknown, None),
        (Answer::Likely, true) => (Outcome::Unknown, Some(Finding::Resembles(subject_of(&sighting, check)))),
        (Answer::Yes | Answer::Likely, false) => (Outcome::Holds, doubt_of_presence(&moment, check, &sighting)),
        (Answer::No, true) => {
            let doubt = witness::doubt_of_absence(&moment, check).or_else(|| was_never_there(&moment, check));
            let doubt = doubt.or_else(|| namesake::doubt(&moment, check));
            (Outcome::Holds, doubt.or_else(|| saved::doubt_of_typed_value(&moment, check)))
        }
        (Answer::No, false) => (Outcome::Violated, blame::doubt_of_violation(&moment, check, &sighting.finding)),
        (Answer::Yes, true) => (Outcome::Violated, blame::doubt_of_presence(&moment, check, &sighting)),
    };
    let doubt = doubt.or(moment
        .screen
        .observation()
        .unsettled
        .then_some(Finding::Unsettled)
        .filter(|_| outcome != Outcome::Unknown));
    let place = sighting.rect.map(|rect| Place { screen: moment.index, rect });
    match doubt {
        Some(observed) => ClaimResult { outcome: Outcome::Unknown, observed, place },
        None => ClaimResult { outcome, observed: sighting.finding, place },
    }
}

/// What the moment's screen says about the predicate, negation aside.
pub fn look(moment: &Moment, check: &Check) -> Sighting {
    if let Some(pin) = &check.subject.pin {
        return pinned::look(moment, pin, &check.predicate);
    }
    if matches!(check.predicate, Predicate::Matches(_)) {
        return first_look(moment, check);
    }
    past::aside(moment, check, |moment, check| {
        let check = subject::settle(moment, check);
        compound::slashed(moment, &check, look_twice)
            .unwrap_or_else(|| compound::after(moment, &check, look_twice(moment, &check), look_twice))
    })
}

fn look_twice(moment: &Moment, check: &Check) -> Sighting {
    second_look::after(moment, check, first_look(moment, check))
}

fn first_look(moment: &Moment, check: &Check) -> Sighting {
    let subject = &check.subject;
    if subject.kind == Some(Kind::File) || check.predicate == Predicate::Downloaded {
        return download::look(moment, check);
    }
    if chrome::is_about_it(check) {
        return chrome::look(moment, check);
    }
    match &check.predicate {
        Predicate::Shown => presence::shown(moment, check),
        Predicate::Gone => presence::gone(moment, check),
        Predicate::Says(text) => copy::says(moment, subject, text),
        Predicate::Mentions(words) => message::mentions(moment, subject, words),
        Predicate::Is(expected) => value::is(moment, subject, expected),
        Predicate::OneOf(values) => value::one_of(moment, subject, values),
        Predicate::Between(low, high) => value::between(moment, subject, low, high),
        Predicate::Starts(text) => value::has_edge(moment, subject, text, |value, text| value.starts_with(text)),
        Predicate::Ends(text) => value::has_edge(moment, subject, text, |value, text| value.ends_with(text)),
        Predicate::Compares(comparison, bound) => value::compares(moment, subject, *comparison, bound),
        Predicate::Matches(pattern) => identifier::look(moment, check, pattern),
        Predicate::Empty => value::empty(moment, subject),
        Predicate::Changed => value::changed(moment, subject),
        Predicate::Moves { up, by } => value::moves(moment, subject, *up, *by),
        Predicate::State(wanted) => state::look(moment, subject, *wanted),
        Predicate::Count(comparison, count) => list::count(moment, subject, *comparison, *count),
        Predicate::Total(total) => list::total(moment, subject, *total),
        Predicate::OnPage(pick) => list::on_page(moment, *pick),
        Predicate::Sorted { descending, by } => order::sorted(moment, subject, *descending, *by),
        Predicate::InOrder(items) => order::in_order(moment, subject, items),
        Predicate::Limited { max } => limit::look(moment, subject, *max),
        Predicate::SignedIn => page::signed_in(moment),
        Predicate::Saved => saved::look(moment),
        Predicate::Coloured(name) => colour::look(moment, subject, name),
        Predicate::Downloaded => download::look(moment, check),
    }
}

fn doubt_of_presence(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    let is_absence =
        matches!(check.predicate, Predicate::Gone | Predicate::Total(0)) || now.finding == Finding::Rows(0);
    if is_absence {
        return witness::doubt_of_absence(moment, check);
    }
    doubt_of_refused_write(moment, check)
        .or_else(|| doubt_of_row(moment, check, now))
        .or_else(|| owner::doubt(moment, check, now))
        .or_else(|| saved::doubt_of_typed_value(moment, check))
        .or_else(|| change::doubt(moment, check, now))
}

/// What is "no longer" shown must have been.
fn was_never_there(moment: &Moment, check: &Check) -> Option<Finding> {
    let has_ended = check.timing == Timing::Becomes
        && matches!(check.predicate, Predicate::Shown | Predicate::Says(_))
        && has_term("ended", &moment.claim.source.text);
    (has_ended && !moment.earlier().any(|earlier| look(&earlier, check).is_yes()))
        .then(|| Finding::NeverThere(check.subject.label()))
}

/// A sentence about one record is not borne out by another row.
fn doubt_of_row(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    let has_a_menu_open = moment.screen.layers_of(LayerKind::Menu).next().is_some();
    let rect = now.rect.filter(|_| named_row(check).is_none() && check.subject.pick.is_none() && !has_a_menu_open)?;
    let clause = moment.story.plan.claims.iter().filter(|other| other.source == moment.claim.source);
    let others = clause.filter(|other| !std::ptr::eq(*other, moment.claim)).filter_map(Claim::check);
    let own: Vec<Row> = others.flat_map(|other| record_named_by(moment, other)).collect();
    let is_around = |row: &Row| {
        let around = row.element.rect();
        around.top() <= rect.top() && rect.bottom() <= around.bottom() && row.element.distance(rect) == 0
    };
    let other = own.first()?.list.rows().find(is_around)?;
    // "Ann and Bob are shown" names two records.
    let is_a_record_too = record_named_by(moment, check).iter().any(|row| row.element == other.element);
    (own.iter().all(|row| row.element != other.element) && !is_a_record_too)
        .then(|| Finding::ElsewhereOnly(check.subject.label()))
}

/// The row that a check is about, or the only one that has its words as a name.
fn record_named_by<'a>(moment: &Moment<'a>, check: &Check) -> Vec<Row<'a>> {
    let rows = |row: &Target| moment.screen.rows(row, &moment.focus).into_iter();
    if let Some(row) = named_row(check) {
        return rows(row).map(|(row, _)| row).collect();
    }
    let words = match &check.predicate {
        Predicate::Says(text) if check.subject.name.is_none() => text.literal(),
        Predicate::Shown if check.subject.kind.is_none() => check.subject.name.as_deref(),
        _ => None,
    };
    let name = words.filter(|words| words.contains(char::is_alphabetic) && !check.negated);
    let holders = name.into_iter().flat_map(|name| rows(&Target { quoted: true, ..Target::named(name) }));
    let named: Vec<Row> = holders.filter(|(_, fit)| fit.is_whole()).map(|(row, _)| row).collect();
    if named.len() == 1 { named } else { Vec::new() }
}

/// What the page draws after its save was refused by the server is not the app's data.
fn doubt_of_refused_write(moment: &Moment, check: &Check) -> Option<Finding> {
    let write =
        moment.activity.requests.iter().rfind(|request| request.may_write() && witness::is_own(moment, request))?;
    let is_about_the_refusal = message::is_message(&check.subject) && check.subject.kind != Some(Kind::SuccessMessage)
        || check.timing == Timing::Stays
        || check.subject.kind == Some(Kind::Dialog) && check.predicate != Predicate::Gone;
    (write.is_broken() && write.status.is_none_or(|status| status >= 500) && !is_about_the_refusal)
        .then(|| Finding::FailedRequest(write.to_string()))
}

pub fn subject_of(sighting: &Sighting, check: &Check) -> String {
    match &sighting.finding {
        Finding::Shows(text) | Finding::Opened(text) | Finding::OnPage(text) | Finding::Value(text) => text.clone(),
        _ => check.subject.label(),
    }
}
