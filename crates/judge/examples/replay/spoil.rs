//! Plants defects in the recording of a case that passed, to find claims that would hold anyway.

use std::sync::Arc;

use rowcall_core::{Activity, Check, Plan, Predicate, Trace, Verdict};
use rowcall_screen::{Case, find_phrase};

use crate::recording::Recorded;

/// The defects that leave the case passing.
pub fn survivors(recorded: &Recorded) -> Vec<String> {
    let (plan, trace) = (recorded.plan(), &recorded.trace);
    let passes = |trace: &Trace| rowcall_judge::judge(&plan, trace).verdict == Verdict::Pass;
    if !passes(trace) {
        return Vec::new();
    }
    let frozen = freeze_last_press(trace).map(|trace| ("the last press does nothing".to_owned(), trace));
    let defects = frozen.into_iter().chain(spoil_evidence(&plan, trace));
    defects.filter(|(_, trace)| passes(trace)).map(|(defect, _)| defect).collect()
}

fn freeze_last_press(trace: &Trace) -> Option<Trace> {
    let last = trace.steps.iter().rposition(|step| !step.touches.is_empty() && step.before != step.after)?;
    let mut frozen = trace.clone();
    let screen = trace.steps[last].before;
    for step in &mut frozen.steps[last..] {
        (step.before, step.after, step.activity) = (screen, screen, Activity::default());
    }
    frozen.afterwards = None;
    Some(frozen)
}

/// For each claim about words, the recording with other words where the judge found them.
fn spoil_evidence(plan: &Plan, trace: &Trace) -> Vec<(String, Trace)> {
    let results = rowcall_judge::judge(plan, trace).claims;
    let spoil = |check: &Check, place: rowcall_core::Place| {
        let words = match &check.predicate {
            Predicate::Says(text) | Predicate::Is(text) => text.literal(),
            Predicate::Shown => check.subject.name.as_deref(),
            _ => None,
        };
        let words = words.filter(|_| !check.negated)?;
        let mut spoilt = trace.clone();
        let (rect, mut has_changed) = (place.rect, false);
        for node in &mut Arc::make_mut(&mut spoilt.screens[place.screen]).nodes {
            let is_there = node.rect.left() < rect.right()
                && rect.left() < node.rect.right()
                && node.rect.top() < rect.bottom()
                && rect.top() < node.rect.bottom();
            for text in
                [&mut node.text, &mut node.value, &mut node.label, &mut node.title].into_iter().filter(|_| is_there)
            {
                while let Some(found) = find_phrase(text, words, Case::Ignored).pop() {
                    text.replace_range(found, "Zzz");
                    has_changed = true;
                }
            }
        }
        has_changed.then(|| (format!("“{words}” reads otherwise"), spoilt))
    };
    plan.claims.iter().zip(results).filter_map(|(claim, result)| spoil(claim.check()?, result.place?)).collect()
}
