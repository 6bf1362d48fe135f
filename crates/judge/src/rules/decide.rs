//! The rules that every claim is held to, whatever its predicate.

use rowcall_core::{Check, Claim, ClaimResult, Finding, Kind, Outcome, Place, Predicate, Target, Timing};
use rowcall_screen::words::has_term;
use rowcall_screen::{LayerKind, Row};

use crate::look::look;
use crate::moment::{Moment, Story, named_row};
use crate::readers::{message, reply, saved};
use crate::rules::{blame, change, leftover, namesake, omission, owner, witness};
use crate::sighting::{Answer, Sighting, subject_of};

pub fn decide(story: &Story, claim: &Claim, check: &Check) -> ClaimResult {
    let moment = story.after(claim, claim.step);
    if check.subject.kind == Some(Kind::Reply) {
        return reply::decide(&moment, check);
    }
    let sighting = look(&moment, check);
    let (outcome, doubt) = match (sighting.answer, check.negated) {
        (Answer::Maybe, _) => (Outcome::Unknown, None),
        (Answer::Likely, true) => (Outcome::Unknown, Some(Finding::Resembles(subject_of(&sighting, check)))),
        (Answer::Yes | Answer::Likely, false) => (Outcome::Holds, doubt_of_evidence(&moment, check, &sighting)),
        (Answer::No, true) => {
            let doubt = witness::doubt_of_absence(&moment, check).or_else(|| was_never_there(&moment, check));
            let doubt = doubt.or_else(|| namesake::doubt(&moment, check));
            (Outcome::Holds, doubt.or_else(|| saved::doubt_of_typed_value(&moment, check)))
        }
        (Answer::No, false) => (Outcome::Violated, blame::doubt_of_violation(&moment, check, &sighting.finding)),
        (Answer::Yes, true) => (Outcome::Violated, blame::doubt_of_unwanted_presence(&moment, check, &sighting)),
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

/// The screen bears the claim out, but what it shows may not be proof.
fn doubt_of_evidence(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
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
        .or_else(|| leftover::doubt(moment, check))
        .or_else(|| omission::doubt(moment, check))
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
    let others = moment.clause().filter(|other| !std::ptr::eq(*other, moment.claim)).filter_map(Claim::check);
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
