//! A claim that is violated fails the case only if the app is to blame, and not how the sheet was read or carried out.

use rowcall_core::{Check, Claim, Finding, Kind, Pick, Predicate, Reading, Target, Timing, Value};
use rowcall_screen::words::{is_term, same_word, terms};
use rowcall_screen::{Case, Fit, Name, Region, Row, Screen, contains_phrase};

use crate::locate::field::find_field;
use crate::look::look;
use crate::moment::Moment;
use crate::readers::message;
use crate::rules::change::is_transient;
use crate::rules::{footing, guess};
use crate::sighting::Sighting;
use crate::wording::{is_data_of_the_case, near_miss};

pub fn doubt_of_violation(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    // What a person taught was not read from a sentence.
    let misread = moment.claim.taught.is_none().then(|| doubt_of_reading(moment, check, finding));
    misread.flatten().or_else(|| guessed_target(moment)).or_else(|| lost_input(moment, check))
}

fn doubt_of_reading(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    unread_in_the_same_clause(moment)
        .or_else(|| misread_words(moment, check, finding))
        .or_else(|| footing::doubt(moment, check, finding))
        .or_else(|| is_copy(moment, check))
        .or_else(|| is_of_another_kind(moment, check))
        .or_else(|| is_of_another_place(moment, check))
        .or_else(|| belongs_to_another_step(moment, check))
        .or_else(|| lost_its_full_stop(moment, check))
        .or_else(|| is_a_form_for_the_next_change(moment, check, finding))
}

/// The full stop that ends a step's sentence may have been part of the text to type.
fn lost_its_full_stop(moment: &Moment, check: &Check) -> Option<Finding> {
    let (Predicate::Says(claimed) | Predicate::Is(claimed)) = &check.predicate else { return None };
    let typed = claimed.literal()?.strip_suffix('.')?;
    let is_shown = contains_phrase(moment.screen.all().text(), typed, Case::Matters);
    (is_shown && moment.entries().iter().any(|entry| entry.text == typed)).then(|| Finding::Resembles(typed.into()))
}

/// After a save, a field such as "New status" says nothing of the status.
fn is_a_form_for_the_next_change(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    let Finding::Value(read) = finding else { return None };
    let name = Name::new(check.subject.name.as_deref().filter(|_| moment.has_written())?);
    let is_for_the_next = |title: &String| {
        title.split_once(' ').is_some_and(|(first, rest)| {
            is_term("next_value", &first.to_lowercase()) && name.fit(&Name::new(rest)).is_some_and(Fit::is_whole)
        })
    };
    let holders = moment.screen.all().elements().filter(|field| field.role().is_field() && field.value() == *read);
    holders.map(|field| field.title()).find(is_for_the_next).map(Finding::Resembles)
}

/// What should be absent is there.
pub fn doubt_of_unwanted_presence(moment: &Moment, check: &Check, sighting: &Sighting) -> Option<Finding> {
    let in_another_record =
        || is_another_records_value(moment, check, sighting).then(|| Finding::ElsewhereOnly(check.subject.label()));
    // "The topic is not listed" is not belied by the only other thing that repeats.
    let is_some_other_row = || {
        let is_that_row = check.subject.kind == Some(Kind::Row) && check.subject.name.is_none();
        let record =
            moment.focus.record.as_deref().filter(|_| is_that_row && check.subject.pick == Some(Pick::That))?;
        moment.screen.all().occurrences(record, Case::Ignored).is_empty().then(|| Finding::NotIdentified(record.into()))
    };
    // In "2 closed and 2 open", nothing called 2 closes.
    let is_a_count = || {
        let figure = check.subject.name.as_ref().filter(|name| name.len() < 3 && name.parse::<u8>().is_ok())?;
        (!check.subject.quoted && check.subject.kind.is_none()).then(|| Finding::NotIdentified(figure.clone()))
    };
    unread_in_the_same_clause(moment)
        .or_else(is_a_count)
        .or_else(is_some_other_row)
        .or_else(|| is_copy(moment, check))
        .or_else(|| word_left_out(moment))
        .or_else(in_another_record)
}

/// The case edited one record, and the old value that it should have lost is also some other record's.
fn is_another_records_value(moment: &Moment, check: &Check, sighting: &Sighting) -> bool {
    let Some(record) = moment
        .focus
        .record
        .as_deref()
        .filter(|_| check.timing == Timing::Becomes && check.subject.within.is_none() && moment.has_written())
    else {
        return false;
    };
    let mut rows = moment.screen.main_list().into_iter().flat_map(|list| list.rows());
    let has_it = |row: &Row| row.element.region().runs().any(|run| sighting.touches(run));
    matches!(check.subject.kind, None | Some(Kind::Page))
        && rows
            .find(has_it)
            .is_some_and(|row| row.holder_of(record).is_none() || row.list.rows().all(|other| other.key() == row.key()))
}

/// Where part of a clause was not understood, the rest may have been cut wrongly.
fn unread_in_the_same_clause(moment: &Moment) -> Option<Finding> {
    moment.clause().find_map(|other| match &other.reading {
        Reading::Unread(words) => Some(Finding::Unread(words.clone())),
        _ => None,
    })
}

/// Unquoted words that the page lacks may be the tester's own, taken for a name or a value.
fn misread_words(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    let text = match (&check.predicate, finding) {
        (Predicate::Says(Value::Text(text)) | Predicate::Is(Value::Text(text)), _) => text,
        (Predicate::Shown, Finding::Lacks { .. }) => check.subject.name.as_ref()?,
        _ => return None,
    };
    let (page, last_word) = (moment.screen.all(), text.rsplit(' ').next().unwrap_or_default());
    let is_quoted = moment.claim.source.text.split(['"', '\'', '[', ']']).skip(1).step_by(2).any(|quote| quote == text);
    let is_a_sentence = text.ends_with(['.', '!', '?', '다', '요']);
    let is_a_known_value = || {
        is_data_of_the_case(moment, text)
            && !is_a_header_or_field_title(moment, text)
            && !is_term("sheet_words", last_word)
    };
    if is_quoted || is_a_sentence || is_a_known_value() {
        return None;
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_the_sheets = |word: &&str| {
        terms("sheet_words").iter().any(|term| same_word(term, word)) || !word.contains(char::is_alphanumeric)
    };
    let is_on_the_page = |word: &&str| contains_phrase(page.text(), word, Case::Ignored);
    let has_the_sheets_words = words.iter().any(|word| is_the_sheets(word) && !is_on_the_page(word))
        || words.iter().any(is_the_sheets) && words.iter().all(|word| is_the_sheets(word) || is_on_the_page(word));
    // Several values in a row, or a value with a word for what it is, are never on the page in one piece.
    let strays: Vec<&&str> =
        words.iter().filter(|word| !is_on_the_page(&word.trim_end_matches([',', '과', '와']))).collect();
    let is_a_medley = words.len() > 2
        && matches!(finding, Finding::Lacks { .. })
        && !text.is_ascii()
        && strays.len() <= 1
        && strays.iter().all(|word| !word.contains(|letter: char| letter.is_ascii_digit()));
    let is_misread = (has_the_sheets_words || is_a_medley) && near_miss(page, text).is_none()
        || check.predicate != Predicate::Shown && is_a_header_or_field_title(moment, text);
    is_misread.then(|| Finding::NotIdentified(text.clone()))
}

/// The clause is a piece of a message that the page shows, taken for a requirement.
fn is_copy(moment: &Moment, check: &Check) -> Option<Finding> {
    let words: Vec<&str> = moment.claim.source.text.split(' ').collect();
    let end = words[words.len().saturating_sub(3)..].join(" ");
    let is_in_a_longer_line =
        |line: &str| contains_phrase(line, &end, Case::Matters) && !line.trim_end_matches('.').ends_with(&end);
    let is_about_words = matches!(check.predicate, Predicate::Says(_) | Predicate::Is(_) | Predicate::Shown);
    (words.len() > 2 && !is_about_words && moment.screen.all().text().lines().any(is_in_a_longer_line))
        .then_some(Finding::Resembles(end))
}

/// In "Cash, Paid and the Receipt button", only the last is a button.
fn is_of_another_kind(moment: &Moment, check: &Check) -> Option<Finding> {
    let is_one_of_several = moment.clause().count() > 1;
    let is_a_control =
        matches!(check.subject.kind, Some(Kind::Button | Kind::Link | Kind::Tab | Kind::Field | Kind::Menu));
    let as_text = Check { subject: Target { kind: None, ..check.subject.clone() }, ..check.clone() };
    let is_there = || {
        is_a_control
            && is_one_of_several
            && check.predicate == Predicate::Shown
            && look(moment, &as_text).finding == Finding::Shows(check.subject.label())
    };
    is_there().then(|| Finding::Resembles(check.subject.label()))
}

/// The row that a claim was taken to be about is a record whose page the case has left, or has no such label itself.
fn is_of_another_place(moment: &Moment, check: &Check) -> Option<Finding> {
    let row = check.subject.within.as_deref().filter(|row| row.kind == Some(Kind::Row))?;
    let (name, rows) = (row.name.as_deref()?, moment.screen.rows(row, &moment.focus));
    let Some((row, _)) = rows.first() else {
        let is_its_page = |screen: &Screen| contains_phrase(&screen.describe(), name, Case::Ignored);
        let has_a_table = moment.screen.main_list().is_some_and(|list| list.has_headers());
        return (!has_a_table && moment.focus.earlier.iter().any(|earlier| is_its_page(earlier)))
            .then_some(Finding::AtAnotherStep);
    };
    let labels =
        |region: Region| check.subject.spellings().any(|label| !region.occurrences(label, Case::Ignored).is_empty());
    let is_labelled_elsewhere =
        !row.list.has_headers() && !labels(row.list.element().region()) && labels(moment.screen.all());
    (is_labelled_elsewhere && row.list.len() < 3).then(|| Finding::NotIdentified(check.subject.label()))
}

/// What follows from a value that never got into its field says nothing of the app, unless the field is the point.
fn lost_input(moment: &Moment, check: &Check) -> Option<Finding> {
    let is_about_input = matches!(check.predicate, Predicate::Limited { .. } | Predicate::Saved)
        || message::is_message(&check.subject) && !moment.has_written()
        || find_field(moment, &check.subject).is_some();
    (0..moment.steps_done).find_map(|step| guess::lost_input(moment.story, step)).filter(|_| !is_about_input)
}

fn word_left_out(moment: &Moment) -> Option<Finding> {
    (0..moment.steps_done)
        .find_map(|step| guess::in_step(moment.story, step).filter(|guess| matches!(guess, Finding::Unread(_))))
}

/// The label of a field or a column is not the value of another.
fn is_a_header_or_field_title(moment: &Moment, text: &str) -> bool {
    let name = Name::new(text);
    let is_it = |label: &str| name.fit(&Name::new(label)) >= Some(Fit::Loose);
    moment.screen.lists().flat_map(|list| list.headers()).any(|header| is_it(header.text()))
        || moment.screen.headings().iter().any(|heading| {
            is_it(heading.text()) && moment.claim.check().is_some_and(|check| check.subject.pick == Some(Pick::All))
        })
        || moment
            .screen
            .all()
            .fields()
            .any(|field| field.role() != rowcall_screen::Role::Radio && is_it(&field.title()))
}

/// A guess about which step a claim belongs to may hold a case, but must neither fail nor pass it.
fn belongs_to_another_step(moment: &Moment, check: &Check) -> Option<Finding> {
    let (story, claim) = (moment.story, moment.claim);
    let is_followed = story.plan.claims.last().is_some_and(|last| last.source != claim.source);
    let comes_and_goes = is_transient(check)
        || matches!(check.subject.kind, Some(Kind::Dialog | Kind::Calendar | Kind::Menu | Kind::File))
        || matches!(&check.predicate, Predicate::Says(_))
        || check.predicate == Predicate::Shown && check.subject.kind != Some(Kind::Row) && is_followed;
    if claim.tied || !comes_and_goes || check.timing == Timing::Stays || check.predicate == Predicate::Gone {
        return None;
    }
    let appears_at = |step| {
        let moment = story.after(claim, step);
        let sighting = look(&moment, check);
        sighting.is_yes() && moment.previous().is_some_and(|previous| sighting.adds_to(&look(&previous, check)))
    };
    let is_a_fill = |step: usize| story.trace.steps[step].touches.iter().any(|touch| touch.entered.is_some());
    (0..story.trace.steps.len())
        .any(|step| step != claim.step && (is_transient(check) || !is_a_fill(step)) && appears_at(step))
        .then_some(Finding::AtAnotherStep)
}

/// Nothing that was expected came about, after a press on something that the step's words only partly name.
fn guessed_target(moment: &Moment) -> Option<Finding> {
    let story = moment.story;
    let came_about = |claim: &Claim| {
        claim.check().is_some_and(|check| !check.negated && look(&story.after(claim, claim.step), check).is_yes())
    };
    let (step, finding) = (0..moment.steps_done).rev().find_map(|step| Some((step, guess::in_step(story, step)?)))?;
    let mut later = story.plan.claims.iter().filter(|claim| (step..story.trace.steps.len()).contains(&claim.step));
    (!later.any(came_about)).then_some(finding)
}
