//! The rules that every claim is held to, whatever its predicate.

use rowcall_core::{Action, Check, Claim, ClaimResult, Finding, Kind, Outcome, Place, Predicate, Target, Timing};
use rowcall_screen::words::has_term;
use rowcall_screen::{Element, LayerKind, Row};

use crate::moment::{Moment, Story, named_row};
use crate::sighting::{Answer, Sighting};
use crate::{
    blame, chrome, colour, compound, copy, download, limit, list, message, order, page, presence, saved, second_look,
    state, subject, value, witness,
};

pub fn decide(story: &Story, claim: &Claim, check: &Check) -> ClaimResult {
    let moment = story.after(claim, claim.step);
    let sighting = look(&moment, check);
    let (outcome, doubt) = match (sighting.answer, check.negated) {
        (Answer::Maybe, _) => (Outcome::Unknown, None),
        (Answer::Likely, true) => (Outcome::Unknown, Some(Finding::Resembles(subject_of(&sighting, check)))),
        (Answer::Yes | Answer::Likely, false) => (Outcome::Holds, doubt_of_presence(&moment, check, &sighting)),
        (Answer::No, true) => {
            (Outcome::Holds, witness::doubt_of_absence(&moment, check).or_else(|| was_never_there(&moment, check)))
        }
        (Answer::No, false) => (Outcome::Violated, blame::doubt_of_violation(&moment, check, &sighting.finding)),
        (Answer::Yes, true) => (Outcome::Violated, None),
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
    let check = subject::settle(moment, check);
    compound::after(moment, &check, look_twice(moment, &check), look_twice)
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
        Predicate::Between(low, high) => value::between(moment, subject, low, high),
        Predicate::Starts(text) => value::has_edge(moment, subject, text, |value, text| value.starts_with(text)),
        Predicate::Ends(text) => value::has_edge(moment, subject, text, |value, text| value.ends_with(text)),
        Predicate::Compares(comparison, bound) => value::compares(moment, subject, *comparison, bound),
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

/// What comes and goes by nature, so that "is shown" means "has just appeared".
pub fn is_transient(check: &Check) -> bool {
    use Kind::{Calendar, Dialog, ErrorMessage, Message, SuccessMessage, Toast, Tooltip};
    match check.subject.kind {
        Some(Toast | Tooltip | Message | ErrorMessage | SuccessMessage) => true,
        Some(Dialog | Calendar) => check.predicate == Predicate::Shown,
        Some(Kind::Page) => check.predicate == Predicate::Shown && check.subject.name.is_some(),
        _ => false,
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
        .or_else(|| saved::doubt_of_typed_value(moment, check))
        .or_else(|| doubt_of_change(moment, check, now))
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

/// The trigger is not the outcome: what is said to appear or change must not have been so before.
fn doubt_of_change(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    let is_about_a_state = matches!(
        check.predicate,
        Predicate::Shown
            | Predicate::Says(_)
            | Predicate::Mentions(_)
            | Predicate::Is(_)
            | Predicate::State(_)
            | Predicate::OnPage(_)
    );
    if !is_about_a_state || check.timing == Timing::Stays {
        return None;
    }
    // An address that leads back to the page that was showing has still been tried.
    let action = &moment.story.plan.steps[moment.story.acting_step(moment.claim.step)?].action;
    if matches!(action, Action::Open(Some(_)) | Action::Reload) && check.timing == Timing::Plain {
        return None;
    }
    let previous = moment.previous()?;
    let is_a_field = check.subject.name.is_some()
        && matches!(check.predicate, Predicate::Says(_))
        && crate::reading::find_field(moment, &check.subject).is_some();
    let is_plain_text = matches!(check.predicate, Predicate::Says(_) | Predicate::Shown)
        && matches!(check.subject.kind, None | Some(Kind::Page))
        && !is_a_field;
    let nothing_happened = previous.screen.all().text() == moment.screen.all().text()
        && previous.screen.is_same_document(moment.screen)
        && moment.activity.requests.iter().all(|request| request.background);
    let must_be_new = check.timing == Timing::Becomes
        || is_transient(check)
        || repeats_the_trigger(moment, check)
        || (is_plain_text
            && (nothing_happened || is_the_trigger(moment, now) || is_only_a_label(moment, &previous, now)));
    if !must_be_new || now.adds_to(&look(&previous, check)) {
        return None;
    }
    // A field complains as soon as it is left, and a value is typed before the step that saves it.
    let may_come_early = message::is_complaint(moment, now)
        || !moment.claim.tied && (!is_transient(check) || check.subject.kind == Some(Kind::Dialog));
    let steps = &moment.story.trace.steps[..moment.steps_done];
    let came_during_the_case = || {
        steps
            .iter()
            .any(|step| now.adds_to(&look(&moment.story.at(moment.claim, step.before, moment.steps_done), check)))
    };
    let is_redrawn = !previous.screen.is_same_document(moment.screen);
    let only_looked_around = !moment.has_written() || message::is_complaint(moment, now);
    if may_come_early
        && (is_redrawn || only_looked_around)
        && !nothing_happened_to_open(check, nothing_happened)
        && came_during_the_case()
    {
        return None;
    }
    Some(Finding::AlreadyThere(subject_of(now, check)))
}

/// A dialog that an earlier step opened does not stand in for one that the last step should have.
fn nothing_happened_to_open(check: &Check, nothing_happened: bool) -> bool {
    check.subject.kind == Some(Kind::Dialog) && (nothing_happened || check.subject.name.is_none())
}

/// The claimed text is the label of what was just picked, which is on the screen whether or not the pick worked.
fn repeats_the_trigger(moment: &Moment, check: &Check) -> bool {
    let Predicate::Says(text) = &check.predicate else { return false };
    let picked = moment.last_touched().filter(|picked| {
        picked.screen().is_same_document(moment.screen)
            && moment.screen.element(picked.id()).is_some_and(Element::is_seen)
    });
    let is_about_rows = matches!(
        check.subject.kind,
        Some(Kind::Row | Kind::Column | Kind::Dialog | Kind::Field | Kind::Select | Kind::Heading | Kind::Breadcrumb)
    );
    !is_about_rows && picked.is_some_and(|picked| moment.text_of(text).as_deref() == Some(picked.text()))
}

/// The words are those of a menu or a button that the page had anyway.
fn is_only_a_label(moment: &Moment, previous: &Moment, sighting: &Sighting) -> bool {
    let is_there = |run: &Element| sighting.rect.is_some_and(|rect| run.distance(rect) == 0);
    let is_a_label =
        |run: Element| (run.is_navigation() || run.control().is_some()) && moment.screen.record_of(run).is_none();
    let has_written = moment.has_written();
    has_written
        && previous.screen.path() == moment.screen.path()
        && moment.screen.all().runs().filter(is_there).all(is_a_label)
        && matches!(
            moment.claim.check(),
            Some(Check { predicate: Predicate::Says(_), .. } | Check { subject: Target { quoted: true, .. }, .. })
        )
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

fn is_the_trigger(moment: &Moment, sighting: &Sighting) -> bool {
    let pressed = moment.last_touched().filter(|element| element.role().is_pressable());
    pressed.is_some_and(|pressed| {
        sighting.rect.is_some_and(|rect| pressed.distance(rect) == 0)
            && pressed.screen().is_same_document(moment.screen)
    })
}

fn subject_of(sighting: &Sighting, check: &Check) -> String {
    match &sighting.finding {
        Finding::Shows(text) | Finding::Opened(text) | Finding::OnPage(text) | Finding::Value(text) => text.clone(),
        _ => check.subject.label(),
    }
}
