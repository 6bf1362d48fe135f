//! Decides on which step's screen each claim is read.

mod triggers;

use rowcall_core::text::squash;
use rowcall_core::{Action, Check, Claim, Kind, Predicate, Reading, Source, Step, Target, Timing};
pub use triggers::{completed, triggered};

use crate::words::{Act, Meaning, Verb, Word};

/// A claim whose step is known only if the sheet ties it to one.
pub struct Draft {
    pub source: Source,
    pub reading: Reading,
    pub tie: Option<usize>,
}

impl Draft {
    pub fn check(&self) -> Option<&Check> {
        match &self.reading {
            Reading::Check(check) => Some(check),
            _ => None,
        }
    }
}

pub fn bind(drafts: Vec<Draft>, steps: &[Step]) -> Vec<Claim> {
    let actions: Vec<_> = steps.iter().map(|step| &step.action).collect();
    let last = actions.iter().rposition(|action| **action != Action::OffScreen).unwrap_or(0);
    let mut bound = vec![last; drafts.len()];
    let mut limit = last;
    for at in (0..drafts.len()).rev() {
        let later =
            || drafts[at + 1..].iter().zip(&bound[at + 1..]).filter_map(|(draft, step)| Some((draft.check()?, *step)));
        bound[at] = match (drafts[at].tie, drafts[at].check()) {
            (Some(tie), check) => {
                limit = tie.min(last);
                if check.is_some() { limit } else { tie }
            }
            (None, Some(check)) => place(check, &drafts[at].source.text, &actions[..=limit], later()),
            (None, None) if drafts[at].reading == Reading::OffScreen => actions.len() - 1,
            (None, None) => limit,
        };
    }
    let claim = |(draft, step): (Draft, usize)| {
        let mut reading = draft.reading;
        // An address can be opened from the very page that it leads back to.
        if let (Reading::Check(check), Some(Action::Open(_) | Action::Reload | Action::Go(_) | Action::Look(_))) =
            (&mut reading, actions.get(step))
            && check.timing == Timing::Becomes
            && (check.subject.kind == Some(Kind::Page) || !matches!(actions[step], Action::Go(_)))
        {
            check.timing = Timing::Plain;
        }
        // A row that an earlier step added may be there before the tab is opened.
        if let (Reading::Check(check), Some(Action::Click(tab))) = (&mut reading, actions.get(step))
            && (check.timing, check.subject.kind, tab.kind) == (Timing::Becomes, Some(Kind::Row), Some(Kind::Tab))
            && actions[..step].iter().any(|action| is_typing(action))
        {
            check.timing = Timing::Plain;
        }
        Claim { source: draft.source, step, tied: draft.tie.is_some(), reading, by_model: None, taught: None }
    };
    drafts.into_iter().zip(bound).map(claim).collect()
}

fn place<'c>(
    check: &Check,
    text: &str,
    actions: &[&Action],
    mut later: impl Iterator<Item = (&'c Check, usize)> + Clone,
) -> usize {
    let last = actions.len() - 1;
    let is_present = !check.negated && check.predicate != Predicate::Gone && check.timing != Timing::Stays;
    if let Some(layer) = layer_of(&check.subject).filter(|_| is_present) {
        let closes_later =
            later.clone().any(|(next, _)| next.predicate == Predicate::Gone && next.subject.kind == layer.kind);
        let is_a_question = |copy: &str| copy.ends_with('?') || copy.ends_with("니까");
        let asks = Word::Asking.occurs_in(text)
            || matches!(&check.predicate, Predicate::Says(copy) if copy.literal().is_some_and(is_a_question));
        if let Some(step) = opener(layer, actions, asks, closes_later) {
            // What is typed into a dialog is there until the step that closes it.
            let is_own = check.subject.kind == layer.kind || !is_typing(actions[(step + 1).min(last)]);
            return if is_own { step } else { last.saturating_sub(1) };
        }
    }
    if let Some((_, step)) = later.clone().find(|(next, step)| *step > 0 && contradicts(check, next)) {
        return named_step(&check.subject, &actions[..step.min(last + 1)])
            .filter(|_| check.subject.kind == Some(Kind::Page))
            .unwrap_or(step.min(last + 1) - 1);
    }
    let closes_a_dialog =
        |(next, _): (&Check, usize)| next.predicate == Predicate::Gone && next.subject.kind == Some(Kind::Dialog);
    if is_present && last > 0 && closes(actions[last]) && !is_message(&check.subject) && later.any(closes_a_dialog) {
        return last - 1;
    }
    let acting =
        actions.iter().rposition(|action| !matches!(action, Action::Look(_) | Action::Scroll(_))).unwrap_or(last);
    let is_event = is_message(&check.subject) && !check.negated
        || check.predicate == Predicate::Downloaded
        || (check.predicate == Predicate::Gone && layer_of(&check.subject).is_some())
        || (check.subject.kind == Some(Kind::Page) && check.subject.name.is_some() && check.timing == Timing::Becomes);
    let has_before = check.timing == Timing::Becomes
        || matches!(
            check.predicate,
            Predicate::Gone | Predicate::Changed | Predicate::Moves { .. } | Predicate::Limited { .. }
        );
    match () {
        () if is_event => committing(&actions[..=acting], check).unwrap_or(acting),
        () if has_before => acting,
        () => last,
    }
}

fn layer_of(target: &Target) -> Option<&Target> {
    target.places().find(|target| matches!(target.kind, Some(Kind::Dialog | Kind::Calendar)))
}

pub fn is_message(target: &Target) -> bool {
    matches!(target.kind, Some(Kind::Toast | Kind::Message | Kind::SuccessMessage | Kind::ErrorMessage))
}

pub fn is_typing(action: &Action) -> bool {
    matches!(
        action,
        Action::Enter { .. }
            | Action::Append { .. }
            | Action::Choose { .. }
            | Action::Toggle { .. }
            | Action::Upload { .. }
            | Action::Clear(_)
    )
}

fn pressed(action: &Action) -> Option<&Target> {
    match action {
        Action::Click(target)
        | Action::DoubleClick(target)
        | Action::Hover(target)
        | Action::Expand(target)
        | Action::Toggle { target, .. } => Some(target),
        Action::Go(path) => path.last(),
        _ => None,
    }
}

fn label(action: &Action) -> &str {
    pressed(action).and_then(|target| target.name.as_deref()).unwrap_or_default()
}

fn closes(action: &Action) -> bool {
    matches!(action, Action::Close(_))
        || Word::Closer.is(label(action))
        || matches!(action, Action::Press { key, .. } if key == "Escape")
}

/// Whether a step replies to a question that the one before raised.
fn answers(action: &Action) -> bool {
    let is_reply = [Word::Yes, Word::No]
        .iter()
        .any(|word| word.after(label(action)).is_some_and(|rest| rest.is_empty() || rest.starts_with(',')));
    let is_in_a_dialog =
        |target: &Target| target.within.as_ref().is_some_and(|within| within.kind == Some(Kind::Dialog));
    matches!(action, Action::Answer { .. })
        || is_reply
        || matches!(action, Action::Click(target) if is_in_a_dialog(target))
}

/// The step that opened a layer, if a later step is done with it.
fn opener(layer: &Target, actions: &[&Action], asks: bool, closes_later: bool) -> Option<usize> {
    let last = actions.len() - 1;
    if layer.kind == Some(Kind::Calendar) {
        let picks = |action: &&Action| {
            pressed(action).and_then(layer_of).is_some_and(|own| own.kind == layer.kind)
                || matches!(action, Action::Choose { .. })
        };
        return actions.iter().rposition(picks).or(closes_later.then_some(last))?.checked_sub(1);
    }
    let answer = actions.iter().rposition(|action| answers(action) || closes(action));
    let is_dismissed = answer.is_some_and(|at| {
        closes(actions[at]) || Word::No.is(label(actions[at])) || *actions[at] == Action::Answer { accept: false }
    });
    if asks && answer.is_some() {
        return answer?.checked_sub(1);
    }
    let is_filled_in = layer.name.is_some()
        && named_step(layer, actions).is_some_and(|at| actions.get(at + 1).is_some_and(|next| is_typing(next)));
    if !(closes_later || is_filled_in || is_dismissed && answer == Some(last)) {
        return None;
    }
    let closing = answer.unwrap_or(last);
    actions[..closing]
        .iter()
        .rposition(|action| !is_typing(action) && !matches!(action, Action::Look(_)))
        .or(closing.checked_sub(1))
}

/// The last step that presses something with the target's name.
fn named_step(target: &Target, actions: &[&Action]) -> Option<usize> {
    let name = squash(target.name.as_deref()?);
    let overlaps = |label: String| label.chars().count() > 1 && (name.contains(&label) || label.contains(&name));
    actions.iter().position(|action| overlaps(squash(label(action))))
}

fn contradicts(first: &Check, second: &Check) -> bool {
    let is_page = |check: &Check| {
        check.subject.kind == Some(Kind::Page)
            && check.subject.name.is_some()
            && check.predicate == Predicate::Shown
            && !check.negated
            && check.subject.within.is_none()
    };
    let is_same = first.subject == second.subject
        || (first.subject.kind == second.subject.kind
            && first.subject.kind == Some(Kind::Field)
            && second.subject.name.is_none());
    match (&first.predicate, &second.predicate) {
        _ if is_page(first) && is_page(second) => first.subject.name != second.subject.name,
        _ if !is_same => false,
        (Predicate::Shown, Predicate::Gone) => !first.negated,
        (one, other) if one == other => first.negated != second.negated,
        (Predicate::Is(_), Predicate::Is(_) | Predicate::Empty)
        | (Predicate::Count(..), Predicate::Count(..))
        | (Predicate::Total(_), Predicate::Total(_))
        | (Predicate::Sorted { .. }, Predicate::Sorted { .. }) => !first.negated && !second.negated,
        _ => false,
    }
}

/// The last step that changes something, when the steps after it only go and look at the result.
fn committing(actions: &[&Action], check: &Check) -> Option<usize> {
    let commits = |action: &&Action| {
        let verb = Verb::at_end(label(action).trim_end_matches('기')).or(Verb::at_start(label(action)));
        let is_command = verb.is_some_and(|(verb, _)| {
            matches!(verb.act, Some(Act::Command | Act::Submit | Act::Change | Act::Cancel | Act::Run))
        });
        matches!(action, Action::Submit | Action::Toggle { .. })
            || answers(action)
            || (is_command && matches!(action, Action::Click(_)))
    };
    let only_looks = |action: &&Action| match action {
        Action::Reload | Action::Search { .. } | Action::Look(_) | Action::Wait { .. } | Action::Scroll(_) => true,
        Action::Go(_) | Action::Back => check.subject.kind != Some(Kind::Page),
        Action::Enter { field: Some(field), .. } => {
            field.kind == Some(Kind::SearchBox) || field.name.as_deref().is_some_and(|name| Word::Keyword.is(name))
        }
        Action::Click(target) => {
            let leads_away =
                target.kind == Some(Kind::Row) || Word::Basket.ends(label(action)) && !label(action).contains(" to ");
            Word::Search.is(label(action)) || leads_away && check.subject.kind != Some(Kind::Page)
        }
        _ => false,
    };
    let is_of_results = check.subject.kind == Some(Kind::Message) || check.subject.kind == Some(Kind::ErrorMessage);
    let says_empty = match &check.predicate {
        Predicate::Says(copy) => copy.literal().is_some_and(crate::claims::is_empty_state),
        _ => false,
    };
    let at = actions.iter().rposition(commits).filter(|_| !says_empty)?;
    let searches = actions[at + 1..]
        .iter()
        .any(|action| matches!(action, Action::Search { .. }) || Word::Search.is(label(action)));
    (actions[at + 1..].iter().all(only_looks)
        && !(is_of_results && searches)
        && !(searches && matches!(actions[at], Action::Toggle { .. })))
    .then_some(at)
}

/// "deletion", 삭제: the name of something that a button does.
pub fn names_an_operation(name: &str) -> bool {
    Word::Operation.is(name)
        || Verb::of(name).is_some_and(|verb| matches!(verb.act, Some(Act::Command | Act::SignOut | Act::Change)))
}
