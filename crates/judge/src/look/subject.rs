//! A sentence alone cannot always tell what sort of thing a name is. The screen can.

use std::borrow::Cow;

use rowcall_core::{Action, Check, Kind, Pick, Predicate, Target, Timing, Value};
use rowcall_screen::{Case, Element, Fit, Name, Want, contains_phrase};

use crate::locate::field::find_field;
use crate::moment::Moment;
use crate::wording::is_meant_literally;

/// The check, without a kind that the grammar guessed and the page belies.
pub fn settle<'c>(moment: &Moment, check: &'c Check) -> Cow<'c, Check> {
    if let Some(subject) = without_own_page(moment, &check.subject) {
        return Cow::Owned(settle(moment, &Check { subject, ..check.clone() }).into_owned());
    }
    let subject = &check.subject;
    if is_about_the_row_in_hand(moment, check) {
        let row = Target { pick: Some(Pick::That), ..Target::of(Kind::Row) };
        let subject = if subject.name.is_none() { row } else { subject.clone().inside(row) };
        return Cow::Owned(Check { subject, ..check.clone() });
    }
    with_its_real_kind(moment, check)
}

fn with_its_real_kind<'c>(moment: &Moment, check: &'c Check) -> Cow<'c, Check> {
    use Predicate::{Empty, Gone, Is, Says, Shown, State};
    let subject = &check.subject;
    let as_kind =
        |kind, predicate| Cow::Owned(Check { subject: Target { kind, ..subject.clone() }, predicate, ..check.clone() });
    let has_no_download = || moment.story.trace.steps.iter().all(|step| step.activity.downloads.is_empty());
    match (subject.kind, &check.predicate) {
        (Some(Kind::Row), Says(_) | Is(_) | State(_) | Empty) if names_a_field_or_column(moment, subject) => {
            as_kind(None, check.predicate.clone())
        }
        (Some(Kind::File), Shown | Gone | Says(_)) if has_no_download() => as_kind(None, check.predicate.clone()),
        // Testers call a drawer a panel, and a dialog with fields a form.
        (Some(Kind::Area), Gone) if moment.focus.earlier.iter().any(|earlier| earlier.front_dialog().is_some()) => {
            as_kind(Some(Kind::Dialog), Gone)
        }
        (Some(Kind::Area), Shown) if has_opened_a_dialog(moment, subject) => as_kind(Some(Kind::Dialog), Shown),
        (Some(Kind::Card), _) if subject.pick.is_some() && subject.name.is_none() => {
            as_kind(Some(Kind::Row), check.predicate.clone())
        }
        // What "appears at" a field and is written beside it is its message.
        (Some(Kind::Field), Is(value) | Says(value)) if is_written_at(moment, subject, value) => Cow::Owned(Check {
            subject: Target::of(Kind::Message).inside(subject.clone()),
            predicate: Says(value.clone()),
            ..check.clone()
        }),
        // A page is not called by a sentence. It says it.
        (Some(Kind::Page), Shown) if subject.quoted && subject.label().ends_with("니다") => Cow::Owned(Check {
            subject: Target::of(Kind::Page),
            predicate: Says(Value::Quoted(subject.label())),
            ..check.clone()
        }),
        // No tab or link is called by a whole sentence.
        (Some(Kind::Tab | Kind::Menu), Shown) if subject.quoted && subject.label().split(' ').count() > 5 => {
            as_kind(None, Shown)
        }
        // "The Address Book lists ..." speaks of the list on the page of that name.
        (Some(Kind::Row) | None, Says(_))
            if is_in_the_heading_and_no_row(moment, subject) && lists_the_text(moment) =>
        {
            Cow::Owned(Check { subject: Target::of(Kind::List), ..check.clone() })
        }
        // "The tab says ..." speaks of its content, unless the tab itself has those words.
        (Some(Kind::Tab), Is(value))
            if subject.name.is_none() && value.literal().is_some_and(|text| text.split(' ').count() > 3) =>
        {
            as_kind(subject.kind, Says(value.clone()))
        }
        // What a menu or a list reads is one of its entries.
        (Some(Kind::Menu | Kind::List | Kind::Area | Kind::Dialog | Kind::Page), Is(value))
            if subject.name.is_none() =>
        {
            as_kind(subject.kind, Says(value.clone()))
        }
        _ => Cow::Borrowed(check),
    }
}

/// After "find Kim's row", words that several rows of the table have are claimed of Kim's.
fn is_about_the_row_in_hand(moment: &Moment, check: &Check) -> bool {
    let (subject, screen) = (&check.subject, moment.screen);
    let words = match (&check.predicate, subject.kind) {
        (Predicate::Says(text), Some(Kind::Page)) if subject.name.is_none() => text.literal(),
        (Predicate::Shown | Predicate::Gone, None | Some(Kind::Button | Kind::Link | Kind::Badge)) => {
            subject.name.as_deref()
        }
        _ => None,
    };
    let has_no_place =
        subject.within.is_none() && subject.near.is_none() && subject.sides.is_empty() && subject.pick.is_none();
    let Some(words) =
        words.filter(|_| has_no_place && moment.focus.record.is_some() && screen.front_dialog().is_none())
    else {
        return false;
    };
    let [(own, _)] = screen.rows(&Target { pick: Some(Pick::That), ..Target::of(Kind::Row) }, &moment.focus)[..] else {
        return false;
    };
    let story = moment.story;
    let was_looked_at =
        matches!(&story.plan.steps[moment.claim.step].action, Action::Look(Some(row)) if row.kind == Some(Kind::Row));
    let was_acted_in = moment
        .last_touched()
        .is_some_and(|pressed| pressed.screen().record_of(pressed).is_some() && pressed.text() == words);
    let is_in_hand =
        was_looked_at || was_acted_in && (check.predicate == Predicate::Gone || check.timing == Timing::Becomes);
    let places = screen.all().occurrences(words, Case::Ignored);
    let is_in_a_row = |found: &Element| {
        screen.record_of(*found).is_some_and(|row| row.list.element() == own.list.element() && row.key() != words)
    };
    is_in_hand
        && own.key() != words
        && places.iter().any(is_in_a_row)
        && places.iter().all(|found| is_in_a_row(found) || found.is_navigation() || found.control().is_some())
}

/// The target without an outermost record whose own page this is, or that only says what a list lists.
fn without_own_page(moment: &Moment, target: &Target) -> Option<Target> {
    let within = target.within.as_deref()?;
    let within = match without_own_page(moment, within) {
        Some(shorter) => Some(Box::new(shorter)),
        None if within.kind == Some(Kind::Row)
            && within.within.is_none()
            && target.kind.is_some_and(|kind| kind != Kind::Column)
            && is_in_the_heading_and_no_row(moment, within) =>
        {
            None
        }
        None if target.kind == Some(Kind::List)
            && !is_meant_literally(moment, within)
            && moment.screen.regions(within, &moment.focus).is_empty()
            && within.kind == Some(Kind::Row) =>
        {
            None
        }
        None => return None,
    };
    Some(Target { within, ..target.clone() })
}

fn is_in_the_heading_and_no_row(moment: &Moment, target: &Target) -> bool {
    let is_in_the_heading =
        target.spellings().any(|name| contains_phrase(&moment.screen.describe(), name, Case::Ignored));
    is_in_the_heading && moment.screen.rows(&Target { within: None, ..target.clone() }, &moment.focus).is_empty()
}

fn lists_the_text(moment: &Moment) -> bool {
    let is_its_name = |name: &str| Name::new(name).fit(&Name::new(&moment.screen.describe())) >= Some(Fit::Bare);
    moment.screen.main_list().is_some_and(|list| list.has_headers())
        && moment.screen.record_lists().iter().filter(|list| list.has_headers()).count() == 1
        && moment.claim.check().is_some_and(|check| check.subject.spellings().any(is_its_name))
}

fn is_written_at(moment: &Moment, field: &Target, value: &Value) -> bool {
    let (Some(Ok(field)), Some(text)) = (find_field(moment, field), value.literal()) else { return false };
    let is_a_sentence = text.contains(' ')
        && !field.value().contains(text)
        && !field.title().contains(text)
        && field.takes_text()
        && !field.is_dropdown();
    is_a_sentence && contains_phrase(field.field_group().text(), text, Case::Matters)
}

fn has_opened_a_dialog(moment: &Moment, area: &Target) -> bool {
    !moment.is_negated()
        && !moment.screen.dialogs(area).is_empty()
        && moment.before.is_some_and(|before| before.front_dialog().is_none())
}

/// A field or a column has the name, and no record of a table does.
fn names_a_field_or_column(moment: &Moment, subject: &Target) -> bool {
    let (screen, focus) = (moment.screen, &moment.focus);
    let label = Target { kind: None, within: None, ..subject.clone() };
    let is_a_field = screen
        .best_matches(&label, Want::Field, focus)
        .iter()
        .any(|found| found.fit >= Fit::Bare && !found.element.role().is_toggle());
    let is_a_column = screen.lists().any(|list| {
        subject.spellings().any(|name| list.header(&Name::new(name)).is_some_and(|(_, fit)| fit >= Fit::Bare))
    });
    let is_a_record = screen.rows(&label, focus).iter().any(|(row, fit)| row.list.has_headers() && fit.is_whole());
    subject.name.is_some() && (is_a_field || is_a_column) && !is_a_record
}
