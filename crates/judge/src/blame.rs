//! A claim that is violated fails the case only if the app is to blame, and not how the sheet was read or carried out.

use rowcall_core::{Action, Check, Claim, Finding, Kind, Pick, Predicate, Reading, Timing, Value};
use rowcall_screen::words::is_term;
use rowcall_screen::{Case, Element, Fit, Name, Row, contains_phrase};

use crate::change::is_transient;
use crate::decide::look;
use crate::moment::{Moment, Story};
use crate::sighting::Sighting;
use crate::wording::{is_data_of_the_case, near_miss};

pub fn doubt_of_violation(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    unread_in_the_same_clause(moment)
        .or_else(|| misread_words(moment, check, finding))
        .or_else(|| belongs_to_another_step(moment, check))
        .or_else(|| guessed_target(moment))
}

/// What should be absent is there.
pub fn doubt_of_presence(moment: &Moment, check: &Check, sighting: &Sighting) -> Option<Finding> {
    unread_in_the_same_clause(moment).or_else(|| {
        is_in_another_record(moment, check, sighting).then(|| Finding::ElsewhereOnly(check.subject.label()))
    })
}

/// The case edited one record, and the old value that it should have lost is also some other record's.
fn is_in_another_record(moment: &Moment, check: &Check, sighting: &Sighting) -> bool {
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
    let mut clause = moment.story.plan.claims.iter().filter(|other| other.source == moment.claim.source);
    clause.find_map(|other| match &other.reading {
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
    let page = moment.screen.all();
    let is_quoted = moment.claim.source.text.split(['"', '\'', '[', ']']).skip(1).step_by(2).any(|quote| quote == text);
    if is_quoted
        || text.ends_with(['.', '!', '?', '다', '요'])
        || is_data_of_the_case(moment, text) && !is_a_label(moment, text)
    {
        return None;
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_the_sheets = |word: &&str| is_term("sheet_words", word) || !word.contains(char::is_alphanumeric);
    let is_on_the_page = |word: &&str| contains_phrase(page.text(), word, Case::Ignored);
    let has_the_sheets_words = words.iter().any(|word| is_the_sheets(word) && !is_on_the_page(word))
        || words.iter().any(is_the_sheets) && words.iter().all(|word| is_the_sheets(word) || is_on_the_page(word));
    let is_misread = has_the_sheets_words && near_miss(page, text).is_none()
        || check.predicate != Predicate::Shown && is_a_label(moment, text);
    is_misread.then(|| Finding::NotIdentified(text.clone()))
}

/// The label of a field or a column is not the value of another.
fn is_a_label(moment: &Moment, text: &str) -> bool {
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
    let (step, finding) = (0..moment.steps_done).rev().find_map(|step| Some((step, guess_in(story, step)?)))?;
    let mut later = story.plan.claims.iter().filter(|claim| (step..story.trace.steps.len()).contains(&claim.step));
    (!later.any(came_about)).then_some(finding)
}

fn guess_in(story: &Story, step: usize) -> Option<Finding> {
    let record = &story.trace.steps[step];
    let touch = record.touches.last()?;
    let target = match &story.plan.steps[step].action {
        Action::Click(target) if touch.entered.is_none() => target,
        Action::Enter { field: Some(field), .. } => field,
        Action::Go(path) => path.last().filter(|page| !story.screens[record.after].is_page(page))?,
        _ => return None,
    };
    let used = story.screens[touch.screen].element(touch.node)?;
    let label = Some(used.title()).filter(|label| !label.is_empty() && target.name.is_some())?;
    let is_unlabelled = touch.entered.is_some()
        && (!used.takes_text() || used.node().label.is_empty() && used.node().placeholder.is_empty());
    let enough = if touch.entered.is_some() { Fit::Part } else { Fit::Synonym };
    let fits = |element: Element| target.spellings().any(|name| element.fit(&Name::new(name)) >= Some(enough));
    let is_by_its_look = used.is_icon() || target.kind == Some(Kind::Icon) || used.is_search_box();
    let is_in_its_row = target.spellings().any(|name| {
        used.screen().row_of(used).is_some_and(|row| row.holder_of(name).is_some_and(|(_, fit)| fit.is_whole()))
    });
    let is_sure = is_unlabelled
        || is_by_its_look
        || is_in_its_row
        || used.lineage().take(3).any(fits)
        || is_described(&target.label(), &label, used);
    (!is_sure).then(|| Finding::Guessed { name: target.label(), pressed: label })
}

/// "The Kitchen category": the step has the whole label, and a word for what it is.
fn is_described(name: &str, label: &str, used: Element) -> bool {
    let extra_words = name.split(' ').count().saturating_sub(label.split(' ').count());
    contains_phrase(name, label, Case::Ignored)
        && (extra_words <= 1 || used.role().is_toggle())
        && !used.is_column_header()
}
