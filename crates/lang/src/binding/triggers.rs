//! Finds the step that a trigger in an expected result speaks of.

use rowcall_core::text::squash;
use rowcall_core::{Action, Check, Kind, Predicate, Step, Target};

use super::{answers, is_typing, label, layer_of, pressed};
use crate::clause::{Clause, Part, Role};
use crate::phrase::Phrase;
use crate::words::{Act, Adverb, Key, Mark, Meaning, Verb, Word};

/// The step that a trigger such as "저장 시" or "after clicking Save" speaks of.
pub fn triggered(trigger: &Clause, steps: &[Step], since: usize) -> Option<usize> {
    let object = trigger.parts.iter().rev().find(|part| {
        matches!(part.role, Role::Object | Role::At | Role::Subject) && !crate::steps::is_actor(part.text)
    });
    let object =
        object.map(|part| trigger.phrase(Part { text: part.text.strip_prefix("of ").unwrap_or(part.text), ..*part }));
    if trigger.negated && trigger.act == Some(Act::Enter) {
        return left_empty(object.as_ref(), steps);
    }
    let act = trigger.act.or_else(|| Verb::at_end(object.as_ref()?.words)?.0.act).filter(|_| !trigger.negated)?;
    let verb = squash(&Verb::label(if trigger.act.is_some() {
        trigger.verb
    } else {
        object.as_ref().map_or("", |object| crate::scan::words(object.words).last().unwrap_or_default())
    }));
    let is_again = trigger.has(Adverb::Again);
    let mut matches = (0..steps.len()).filter(|at| does(&steps[*at].action, act, &verb, object.as_ref()));
    let found = if is_again || object.is_none() {
        matches.next_back()
    } else {
        matches.clone().find(|at| *at >= since).or(matches.next_back())
    };
    // 등록 시, where the button says 저장.
    let commits = matches!(act, Act::Command | Act::Submit | Act::Change | Act::Search | Act::SignIn);
    found.or_else(|| {
        steps
            .iter()
            .rposition(|step| matches!(step.action, Action::Click(_) | Action::Submit | Action::Press { .. }))
            .filter(|_| commits)
    })
}

/// 필수값 미입력 시: the steps left it empty, and the result comes at their end.
fn left_empty(object: Option<&Phrase>, steps: &[Step]) -> Option<usize> {
    let is_named =
        |field: &Target| object.is_some_and(|object| field.name.as_deref().map(squash) == Some(squash(object.name)));
    let is_any_field = object.is_none_or(|object| !crate::values::is_field_name(object.name));
    let is_every_field = object.is_none_or(|object| object.has(Mark::Required) || Word::AllData.is(object.name));
    let fills = |step: &Step| match &step.action {
        Action::Enter { field, .. } => is_any_field || field.as_ref().is_none_or(is_named),
        _ => false,
    };
    let clears = |step: &Step| matches!(&step.action, Action::Clear(field) if is_named(field) || is_every_field);
    steps.len().checked_sub(1).filter(|_| steps.iter().any(clears) || !steps.iter().any(fills))
}

/// Whether the action is what the trigger's verb does to its object.
fn does(action: &Action, act: Act, verb: &str, object: Option<&Phrase>) -> bool {
    let names_it = |target: Option<&Target>| object.is_none_or(|object| names(object, target));
    match (act, action) {
        (Act::Reload, Action::Reload)
        | (Act::Back, Action::Back)
        | (Act::Search, Action::Search { .. })
        | (Act::Upload, Action::Upload { .. })
        | (Act::Submit, Action::Submit) => true,
        (Act::SignIn, Action::SignIn(_) | Action::SignInWith { .. })
        | (Act::SignOut, Action::SignOut)
        | (Act::Close, Action::Close(_))
        | (Act::Go | Act::Open, Action::Open(_)) => true,
        (Act::Accept, Action::Answer { accept: true })
        | (Act::Cancel, Action::Answer { accept: false })
        | (Act::Scroll, Action::Scroll(_)) => true,
        (Act::Enter | Act::Change, Action::Enter { field, .. }) if object.is_some() || act == Act::Enter => {
            names_it(field.as_ref()) || object.is_some_and(|object| crate::values::class(object, None).1.is_some())
        }
        (Act::Select, Action::Choose { field, option }) => {
            names_it(Some(field)) || option.literal().is_some_and(|option| names_it(Some(&Target::named(option))))
        }
        (Act::Click | Act::Enter, Action::Press { key, .. }) => {
            object.is_some_and(|object| Key::at_start(object.name).is_some_and(|(found, _)| found.0 == key))
        }
        (
            Act::Click
            | Act::DoubleClick
            | Act::Select
            | Act::Hover
            | Act::Tick
            | Act::Check
            | Act::Untick
            | Act::Toggle
            | Act::Go
            | Act::Open
            | Act::Expand,
            _,
        ) => pressed(action).is_some() && names_it(pressed(action)),
        (_, Action::Click(_)) => squash(label(action)).contains(verb),
        _ => false,
    }
}

fn names(object: &Phrase, target: Option<&Target>) -> bool {
    let (wanted, own) =
        (squash(object.name), squash(target.and_then(|target| target.name.as_deref()).unwrap_or_default()));
    if wanted.is_empty() {
        target.is_none_or(|target| target.kind.is_none() || target.kind == object.kind())
    } else {
        !own.is_empty() && (own.contains(&wanted) || wanted.contains(&own))
            || object.is_record() && target.is_some_and(|target| target.kind == Some(Kind::Row))
    }
}

/// A trigger names where something starts, and the result comes with the step that completes it.
pub fn completed(step: usize, check: Option<&Check>, steps: &[Step]) -> Option<usize> {
    let is_the_question =
        check.is_some_and(|check| layer_of(&check.subject).is_some() && check.predicate != Predicate::Gone);
    let is_about_typing = check.is_some_and(|check| {
        matches!(check.predicate, Predicate::Limited { .. } | Predicate::State(_) | Predicate::Is(_))
            && check.subject.pick.is_none()
    });
    match steps.get(step + 1).map(|next| &next.action) {
        Some(_) if is_typing(&steps[step].action) && !is_about_typing => None,
        Some(next) if answers(next) && !is_the_question => Some(step + 1),
        _ => Some(step),
    }
}
