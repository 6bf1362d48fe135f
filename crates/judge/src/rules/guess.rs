//! Signs that a step may not have done what the sheet meant.

use rowcall_core::text::contents;
use rowcall_core::{Action, Finding, Kind, Step, Trait};
use rowcall_screen::words::is_term;
use rowcall_screen::{Case, Element, Fit, Name, contains_phrase, same_value};

use crate::moment::Story;

pub fn in_step(story: &Story, step: usize) -> Option<Finding> {
    let is_pinned = story.plan.steps[step].action.target().is_some_and(|target| target.pin.is_some());
    let is_of_a_routine =
        |other: &Step| matches!(other.action, Action::Call { .. }) && other.source == story.plan.steps[step].source;
    if is_pinned || story.plan.steps.iter().any(is_of_a_routine) {
        return None;
    }
    loose_target(story, step).or_else(|| word_left_out(story, step))
}

/// A field that does not hold what was typed into it.
pub fn lost_input(story: &Story, step: usize) -> Option<Finding> {
    let record = &story.trace.steps[step];
    let touch = record.touches.last()?;
    let field = story.screens[record.after]
        .element(touch.node)
        .filter(|field| field.takes_text() && !field.is(Trait::Masked))?;
    let (typed, kept) = (touch.entered.clone()?, field.value());
    let letters =
        |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase();
    let has_it = same_value(&typed, &kept) || letters(&kept).contains(&letters(&typed)) && typed.len() > 3;
    let is_typed =
        matches!(story.plan.steps[step].action, Action::Enter { .. }) && !field.is_dropdown() && !kept.is_empty();
    (is_typed && !has_it).then_some(Finding::Kept { typed, kept })
}

fn loose_target(story: &Story, step: usize) -> Option<Finding> {
    let record = &story.trace.steps[step];
    let touch = record.touches.last()?;
    let target = match &story.plan.steps[step].action {
        Action::Click(target) if touch.entered.is_none() => target,
        Action::Enter { field: Some(field), .. } if touch.entered.is_some() => field,
        Action::Go(path) => path.last().filter(|page| !story.screens[record.after].is_page(page))?,
        _ => return None,
    };
    let used = story.screens[touch.screen].element(touch.node)?;
    // A date or a choice is entered by a press in the field's own popup.
    if touch.entered.is_some() && !used.role().is_field() && record.touches.len() > 1 {
        return None;
    }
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

/// A name or a number of the sentence that none of its actions has.
fn word_left_out(story: &Story, step: usize) -> Option<Finding> {
    let own = &story.plan.steps[step];
    let actions = story.plan.steps.iter().filter(|other| other.source == own.source).map(|other| &other.action);
    let taken_up = format!("|{}", contents(&actions.collect::<Vec<_>>())).to_lowercase();
    let is_left_out = |word: &&str| {
        let is_a_name = word.starts_with(|first: char| first.is_ascii_uppercase()) && word.is_ascii();
        let is_known =
            word.len() > 1 && (taken_up.contains(&word.to_lowercase()) || is_term("step_words", &word.to_lowercase()));
        is_a_name && !is_known && !taken_up.contains(&format!("|{}|", word.to_lowercase()))
    };
    let words = own
        .source
        .text
        .split('(')
        .next()?
        .split(' ')
        .skip(1)
        .map(|word| word.trim_matches(|mark: char| !mark.is_alphanumeric()));
    let is_a_press = matches!(own.action, Action::Click(_) | Action::Go(_));
    words.into_iter().find(is_left_out).filter(|_| is_a_press).map(|word| Finding::Unread(word.to_owned()))
}
