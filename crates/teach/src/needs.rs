//! What a held case would have to be told to get further.

use rowcall_core::text::squash;
use rowcall_core::{
    Case, Claim, ClaimResult, Finding, Judgement, Needs, Obstacle, Outcome, Plan, Reading, Reason, Step, Taught, Topic,
    TopicKind, Trace, Verdict,
};
use rowcall_judge::{acting_step, guessed_step};
use rowcall_screen::Screen;
use rowcall_screen::words::has_term;

use crate::topic::{self, about, lacks_a_value, place_of};

pub fn needs(case: &Case, plan: &Plan, trace: &Trace, judgement: &Judgement) -> Needs {
    // A model's reading has a review of its own.
    if judgement.verdict != Verdict::NeedsReview || matches!(judgement.reason, Reason::Unaccepted { .. }) {
        return Needs::default();
    }
    let skipped = plan.claims.iter().find(|claim| claim.step <= trace.steps.len() && is_a_step(case, claim));
    let guessed = guessed_step(plan, trace).map(|step| &plan.steps[step]);
    let topics = match (skipped, &trace.stopped) {
        // What follows a wrong guess is on the wrong screen.
        _ if guessed.is_some() => guessed.map(|step| about(TopicKind::Step, &step.source.text)).into_iter().collect(),
        (_, Some(Reason::StepStopped { obstacle, .. })) if skipped.is_none() || trace.steps.is_empty() => {
            of_stop(plan, trace, obstacle).into_iter().collect()
        }
        (Some(claim), _) => vec![about(TopicKind::Step, &claim.source.text)],
        (None, Some(_)) => Vec::new(),
        (None, None) => undecided(plan, trace, &judgement.claims).into_iter().map(|(_, topic)| topic).collect(),
    };
    let lacks_data = |result: &ClaimResult| matches!(result.observed, Finding::TooFewRows(_) | Finding::NeverThere(_));
    let may_lack_data = judgement.claims.iter().any(lacks_data)
        || matches!(
            trace.stopped,
            Some(Reason::StepStopped {
                obstacle: Obstacle::Missing { .. }
                    | Obstacle::NotReached { .. }
                    | Obstacle::NoOption { .. }
                    | Obstacle::Disabled { .. }
                    | Obstacle::Unread { .. },
                ..
            })
        );
    let assumed = plan.assumed.iter().filter(|_| may_lack_data);
    Needs { topics, doubts: assumed.map(|source| about(TopicKind::Precondition, &source.text)).collect() }
}

/// 예약을 완료한다 among the steps reads like a result that names nothing to check, and is something to do.
fn is_a_step(case: &Case, claim: &Claim) -> bool {
    let text = squash(&claim.source.text);
    matches!(claim.reading, Reading::Vague | Reading::Unread(_))
        && !has_term("checking", &claim.source.text)
        && case.steps.iter().any(|item| item.cell == claim.source.cell && squash(&item.text).contains(&text))
}

/// The step that did not get to its end, and its position. The first record is the opening of the first page.
pub fn stopped_step<'p>(plan: &'p Plan, trace: &Trace) -> Option<(usize, &'p Step)> {
    plan.all_steps().enumerate().nth(trace.records().count().checked_sub(1)?)
}

/// The screen on which a stopped step's element is to be pointed at. The search for a page leads away from it.
pub fn screen_of_stop(trace: &Trace) -> Option<usize> {
    match trace.stopped {
        Some(Reason::StepStopped { obstacle: Obstacle::NotReached { .. }, .. }) => {
            Some(trace.records().next_back()?.after)
        }
        _ => trace.screens.len().checked_sub(1),
    }
}

fn of_stop(plan: &Plan, trace: &Trace, obstacle: &Obstacle) -> Option<Topic> {
    let (position, step) = stopped_step(plan, trace)?;
    let screen = Screen::new(trace.screens[screen_of_stop(trace)?].clone());
    Some(match obstacle {
        Obstacle::Unread { .. } | Obstacle::OffScreen if position < plan.setup.len() => {
            about(TopicKind::Precondition, &step.source.text)
        }
        Obstacle::Unread { .. } | Obstacle::OffScreen => about(TopicKind::Step, &step.source.text),
        Obstacle::NoValue { .. } | Obstacle::NoOption { .. } => topic::of_value(step),
        Obstacle::Missing { .. } | Obstacle::Tied { .. } if lacks_a_value(&step.action) && plan.data.is_empty() => {
            topic::of_value(step)
        }
        Obstacle::Tied { .. } => topic::of_element(step, &screen, last_field(trace, &screen).as_deref()),
        Obstacle::Missing { .. } | Obstacle::NotReached { .. } => topic::of_element(step, &screen, None),
        _ => return None,
    })
}

/// The name of the field that the step before this one used, if that is on the screen.
pub fn last_field(trace: &Trace, screen: &Screen) -> Option<String> {
    let touch = trace.records().rev().find_map(|record| record.touches.last())?;
    screen.element(touch.node).filter(|field| field.role().is_field())?.own_name()
}

/// Each sentence that a person could say the meaning of, with the indexes of its undecided claims. A case with no
/// expected result has one, with no claim.
pub fn undecided(plan: &Plan, trace: &Trace, results: &[ClaimResult]) -> Vec<(Vec<usize>, Topic)> {
    let is_its_own = |claim: &Claim| claim.taught != Some(Taught::Routine) && claim.reading != Reading::Note;
    if !plan.claims.iter().any(is_its_own) && !plan.only_a_routine {
        let last = plan.steps.len().checked_sub(1).filter(|last| *last < trace.steps.len());
        return last.map(|last| (Vec::new(), in_context("", plan, trace, last))).into_iter().collect();
    }
    let can_be_told = |at: &usize| {
        let (claim, result) = (&plan.claims[*at], &results[*at]);
        claim.taught.is_none()
            && claim.by_model.is_none()
            && claim.step < trace.steps.len()
            && result.outcome == Outcome::Unknown
            && is_about_meaning(&result.observed)
    };
    let open: Vec<usize> = (0..plan.claims.len()).filter(can_be_told).collect();
    let topic = |clause: &[usize]| {
        let claim = &plan.claims[clause[0]];
        let topic = match &claim.reading {
            Reading::Unread(_) => about(TopicKind::Proof, &claim.source.text),
            _ => in_context(&claim.source.text, plan, trace, claim.step),
        };
        (clause.to_vec(), topic)
    };
    open.chunk_by(|a, b| plan.claims[*a].source == plan.claims[*b].source).map(topic).collect()
}

/// "It works" means something else after each step, and "the counter" on each page.
fn in_context(sentence: &str, plan: &Plan, trace: &Trace, step: usize) -> Topic {
    let acting = acting_step(plan, trace, step).unwrap_or(step);
    let screen = Screen::new(trace.screens[trace.steps[acting].before].clone());
    Topic {
        after: plan.steps[acting].source.text.clone(),
        page: place_of(&screen),
        ..about(TopicKind::Proof, sentence)
    }
}

/// The doubt is about what the words mean. One about the app, such as a failed request, is never answered away.
fn is_about_meaning(finding: &Finding) -> bool {
    use Finding::{Ambiguous, ElsewhereOnly, NoValue, NotIdentified, NotReadBack, Unread, Vague};
    matches!(finding, Vague | Unread(_) | NotIdentified(_) | Ambiguous(_) | ElsewhereOnly(_) | NoValue | NotReadBack)
}
