//! A routine's work and proof as steps and claims.

use std::collections::BTreeMap;

use rowcall_core::placeholder::{self, Values};
use rowcall_core::{
    Act, Action, Case, Check, Claim, FileSpec, Item, Kind, Lookup, Move, Output, Plan, Predicate, Proof, ProofKind,
    Reading, Routine, Source, Step, Target, Taught, Teaching, Timing, Value, Work,
};
use rowcall_lang::{Callers, audited, read};

use crate::fill::fill_plan;
use crate::proof::checks;

/// What each parameter stands for in one call: the argument, or else the case's value of that name, or else the default.
/// These are still unfilled, so that every value is put in exactly once.
pub fn bindings(routine: &Routine, arguments: &BTreeMap<String, String>, is_known: impl Fn(&str) -> bool) -> Values {
    let open = routine.parameters.iter().filter(|parameter| !is_known(&parameter.name));
    let defaults = open.filter_map(|parameter| Some((&parameter.name, parameter.default.clone()?)));
    defaults.chain(arguments.iter().map(|(name, text)| (name, text.clone()))).collect()
}

/// The call's own step, then the routine's steps, with its checks and its proof.
pub fn expand(routine: &Routine, call: &Step, bindings: &Values, teaching: &Teaching) -> Plan {
    let mut plan = plan_of(&routine.work, &routine.proof, call.clone(), &others(routine, teaching));
    if plan.claims.is_empty() && !matches!(routine.work, Work::Steps { .. }) {
        let answered = Check {
            subject: Target::of(Kind::Reply),
            predicate: Predicate::Shown,
            negated: false,
            timing: Timing::Plain,
        };
        plan.claims.push(claim(&call.source, 0, Reading::Check(answered.into())));
    }
    let mut plan = fill_plan(plan, |_, name| bindings.get(name).map(str::to_owned));
    plan.steps[0] = call.clone();
    plan
}

/// The check for "already there". It asks what is so, and not what its last step changed.
pub fn expand_lookup(
    routine: &Routine,
    lookup: &Lookup,
    source: &Source,
    bindings: &Values,
    teaching: &Teaching,
) -> Plan {
    let mut plan =
        plan_of(&lookup.work, &lookup.proof, Step::new(source.clone(), Action::Look(None)), &others(routine, teaching));
    let last = plan.steps.len() - 1;
    for claim in &mut plan.claims {
        if let (Reading::Check(check), true) = (&mut claim.reading, claim.step == last) {
            check.timing = Timing::Stays;
        }
    }
    fill_plan(plan, |_, name| bindings.get(name).map(str::to_owned))
}

/// The claims whose finding is the output's value, the surest first. A routine that was skipped has it in the row that its
/// check found.
pub fn output_claim(output: &Output, plan: &Plan, is_a_reply: bool) -> Vec<Claim> {
    let step = plan.steps.len() - 1;
    let shown = plan.claims.iter().filter_map(Claim::check).find_map(|check| match &check.predicate {
        Predicate::Says(text) => text.literal(),
        _ => None,
    });
    let page = Target::of(if is_a_reply { Kind::Reply } else { Kind::Page });
    let in_its_row =
        shown.map(|text| page.clone().inside(Target { quoted: true, ..Target::named(text).with_kind(Kind::Row) }));
    let places = [(page.clone(), Timing::Becomes)]
        .into_iter()
        .chain(in_its_row.map(|row| (row, Timing::Stays)))
        .chain([(page, Timing::Stays)]);
    let check = |(subject, timing)| Check {
        subject,
        predicate: Predicate::Matches(output.pattern.clone()),
        negated: false,
        timing,
    };
    places.map(|place| claim(&plan.steps[0].source, step, Reading::Check(check(place).into()))).collect()
}

/// Its own sentence among its steps is read as the grammar reads it.
fn others(routine: &Routine, teaching: &Teaching) -> Callers {
    Callers::of(teaching.routines.iter().filter(|other| other.name != routine.name))
}

fn plan_of(work: &Work, proof: &[Proof], head: Step, callers: &Callers) -> Plan {
    let source = head.source.clone();
    let mut plan = Plan { steps: vec![head], only_a_routine: true, ..Plan::default() };
    if let Work::Steps { steps } = work {
        steps.iter().for_each(|step| add(&mut plan, step, &source, callers));
    }
    let readings = proof.iter().flat_map(|proof| checks(proof, !matches!(work, Work::Steps { .. }), &[]));
    let last = plan.steps.len() - 1;
    plan.claims.extend(readings.map(|reading| claim(&source, last, reading)));
    plan
}

fn claim(source: &Source, step: usize, reading: Reading) -> Claim {
    Claim { source: source.clone(), step, tied: true, reading, by_model: None, taught: Some(Taught::Routine) }
}

fn add(plan: &mut Plan, step: &Move, source: &Source, callers: &Callers) {
    match step.act {
        Act::Sentence => {
            let case = Case {
                steps: vec![Item { text: step.text.clone(), cell: source.cell.clone(), ..Item::default() }],
                ..Case::default()
            };
            let (read, first) = (audited(&read(&Case { callers: callers.within(&case), ..case })), plan.steps.len());
            let offset = first + read.setup.len();
            plan.claims.extend(read.claims.into_iter().map(|own| claim(&own.source, offset + own.step, own.reading)));
            plan.steps.extend(read.setup.into_iter().chain(read.steps));
        }
        Act::Expect => {
            let proof = Proof { kind: ProofKind::Holds, text: step.text.clone(), element: step.element.clone() };
            for mut reading in checks(&proof, false, &[]) {
                if let Reading::Check(check) = &mut reading {
                    check.negated = step.text.trim().is_empty();
                }
                plan.claims.push(claim(source, plan.steps.len() - 1, reading));
            }
        }
        _ => plan.steps.push(Step::new(source.clone(), action_of(step))),
    }
}

/// For a step that was recorded. One that lacks what its act needs comes out unread.
pub fn action_of(step: &Move) -> Action {
    let (text, target) = (step.text.clone(), step.element.clone().map(Target::pinned));
    let value = Value::Quoted(text.clone());
    match (step.act, target) {
        (Act::Open, _) if !text.is_empty() => Action::Open(Some(text)),
        (Act::Click, Some(target)) => Action::Click(target),
        (Act::DoubleClick, Some(target)) => Action::DoubleClick(target),
        (Act::RightClick, Some(target)) => Action::RightClick(target),
        (Act::Hover, Some(target)) => Action::Hover(target),
        (Act::Drag, Some(from)) => {
            step.onto.clone().map_or(Action::Unread(text), |onto| Action::Drag { from, to: Target::pinned(onto) })
        }
        (Act::EnterPassword, field @ Some(_)) if text.is_empty() => {
            Action::Enter { field, value: Value::Password { role: None } }
        }
        (Act::EnterPassword, field @ Some(_)) if placeholder::whole(&text).is_some() => Action::Enter { field, value },
        (Act::Enter, field @ Some(_)) => Action::Enter { field, value },
        (Act::Choose, Some(field)) => Action::Choose { field, option: value },
        (Act::Tick | Act::Untick, Some(target)) => Action::Toggle { target, on: step.act == Act::Tick },
        (Act::Press, field) if !text.is_empty() => Action::Press { key: text, field },
        (Act::Attach, field) if !text.is_empty() => Action::Upload { field, file: FileSpec::Named(text) },
        (Act::Accept | Act::Dismiss, _) => Action::Answer { accept: step.act == Act::Accept },
        (Act::Back, _) => Action::Back,
        (Act::Reload, _) => Action::Reload,
        (Act::Expect, field @ Some(_)) => Action::Look(field),
        (Act::EnterPassword, _) => Action::Unread(String::new()),
        _ => Action::Unread(text),
    }
}
