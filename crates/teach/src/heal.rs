//! What broke a case that used to pass, and the few changes that may mend it. None of them touches an expectation.

use rowcall_core::{Finding, Fingerprint, Kind, Lesson, Obstacle, Plan, Reason, Step, Topic, Trace};
use rowcall_screen::Screen;
use rowcall_screen::words::has_term;

use crate::needs::{screen_of_stop, stopped_step};
use crate::topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakage {
    /// A record or a value that the case needs is gone, or is there already.
    Data,
    /// A step's element was not found, or could not be used.
    Target,
    /// The steps were done, and what followed is not what the sheet expects.
    Claim,
}

pub struct Patch {
    pub topic: Topic,
    pub lesson: Lesson,
    /// The element that the step used when it last passed.
    pub was: Option<Fingerprint>,
}

/// There is none if the app, the browser or the playbook kept the case from running.
pub fn breakage(plan: &Plan, trace: &Trace, reason: &Reason) -> Option<Breakage> {
    use Obstacle::*;
    match (&trace.stopped, reason) {
        (_, Reason::Violated { .. }) => Some(Breakage::Claim),
        (Some(Reason::StepStopped { obstacle, .. }), _) => match obstacle {
            NoOption { .. } | NoValue { .. } | NoFile { .. } | AlreadyThere { .. } => Some(Breakage::Data),
            Missing { .. } | NotReached { .. } if lacks_its_record(plan, trace) => Some(Breakage::Data),
            Missing { .. } | NotReached { .. } | Tied { .. } | Covered { .. } | Disabled { .. } => {
                Some(Breakage::Target)
            }
            NotProven { .. } | NoEffect { .. } => Some(Breakage::Claim),
            _ => None,
        },
        (_, Reason::DataUsedUp { .. })
        | (_, Reason::Undecided { observed: Finding::TooFewRows(_) | Finding::NeverThere(_), .. }) => {
            Some(Breakage::Data)
        }
        (_, Reason::Undecided { .. }) => Some(Breakage::Claim),
        _ => None,
    }
}

fn lacks_its_record(plan: &Plan, trace: &Trace) -> bool {
    let lacks = || {
        let target = stopped_step(plan, trace)?.1.action.target()?;
        let row = target.places().find(|place| place.kind == Some(Kind::Row)).and_then(|row| row.name.clone());
        let name = row.or(target.pin.as_ref().and_then(|pin| pin.row.clone()))?;
        let screen = Screen::new(trace.screens[screen_of_stop(trace)?].clone());
        Some(screen.all().occurrences(&name, rowcall_screen::Case::Ignored).is_empty())
    };
    lacks().unwrap_or_default()
}

/// The changes to try for the step that stopped, the likeliest first. `passed` is a recording of the same case.
pub fn patches(plan: &Plan, trace: &Trace, passed: (&Plan, &Trace)) -> Vec<Patch> {
    let Some(((position, step), at)) = stopped_step(plan, trace).zip(screen_of_stop(trace)) else { return Vec::new() };
    let screen = Screen::new(trace.screens[at].clone());
    let turn = plan.all_steps().take(position).filter(|earlier| is_like(earlier, step)).count();
    let before = used_by(step, turn, passed);
    let was = before.as_ref().map(|(_, element)| element.clone());
    let successor = before.and_then(|(old, element)| Some(screen.successor(&element, &old)?.fingerprint()));
    let lessons = [
        successor.map(|element| Lesson::Step { element: Some(element), value: None }),
        was.clone().map(|element| Lesson::Wait { element }),
        has_term("optional", &step.source.text).then_some(Lesson::Skip),
    ];
    let patch = |lesson: Lesson| {
        // Another sentence may name the same thing, and not be optional.
        let topic =
            if lesson == Lesson::Skip { topic::of_sentence(step) } else { topic::of_element(step, &screen, None) };
        Patch { topic, lesson, was: was.clone() }
    };
    lessons.into_iter().flatten().map(patch).collect()
}

/// An answer may have given it another element since.
fn is_like(one: &Step, other: &Step) -> bool {
    let label = |step: &Step| step.action.target().map(rowcall_core::Target::label);
    one.source.text == other.source.text
        && std::mem::discriminant(&one.action) == std::mem::discriminant(&other.action)
        && label(one) == label(other)
}

/// The screen on which the step was done, and its element there.
fn used_by(step: &Step, turn: usize, (plan, trace): (&Plan, &Trace)) -> Option<(Screen, Fingerprint)> {
    let done = plan.all_steps().zip(trace.records().skip(1));
    let touch = done.filter(|(earlier, _)| is_like(earlier, step)).nth(turn)?.1.touches.last()?;
    let screen = Screen::new(trace.screens.get(touch.screen)?.clone());
    let element = screen.element(touch.node)?.subject().fingerprint();
    Some((screen, element))
}
