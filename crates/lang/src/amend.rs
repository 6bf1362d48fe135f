//! Lays a model's amendments over the plan that the rules give.

use rowcall_core::{Amendment, Claim, Edit, Occasion, Plan, Reading, Source};

use crate::audit::{Rigour, audit};
use crate::binding::{self, Draft};

/// The plan with each clause unread whose checks leave a word out, as it will be when it is judged.
pub fn audited(plan: &Plan) -> Plan {
    Plan { claims: audit(plan.claims.clone(), Rigour::Usual), ..plan.clone() }
}

/// The plan as it runs when every step that has a reading or an accepted repair turns out to need it.
pub fn as_amended(plan: &Plan, amendments: &[Amendment]) -> Plan {
    let mut amended = audited(plan);
    let steps: Vec<_> = plan.all_steps().enumerate().collect();
    for (position, step) in steps.into_iter().rev() {
        let applies = |amendment: &&Amendment| {
            !amendment.is_empty() && (amendment.mark.occasion != Occasion::Repair || amendment.mark.accepted)
        };
        if let Some(steps) = amendments.iter().rev().filter(applies).find_map(|amendment| amendment.steps_for(step)) {
            amended.replace_step(position, steps);
        }
    }
    amend_claims(amended, amendments)
}

/// A reading takes the place of what is still unread in its sentence, and a correction that of the whole sentence. What
/// a person accepted is checked even where the rules have read the sentence since.
pub fn amend_claims(plan: Plan, amendments: &[Amendment]) -> Plan {
    let amendments: Vec<&Amendment> =
        amendments.iter().filter(|one| matches!(one.edit, Edit::Claims(_)) && !one.is_empty()).collect();
    if amendments.is_empty() {
        return plan;
    }
    let mut claims = Vec::new();
    for clause in plan.claims.chunk_by(|a, b| a.source == b.source) {
        let amendment =
            amendments.iter().rev().find(|amendment| amendment.checks_for(&clause[0].source.text).is_some());
        let is_replaced = |claim: &&Claim| {
            amendment
                .is_some_and(|amendment| amendment.is_a_correction() || matches!(claim.reading, Reading::Unread(_)))
        };
        claims.extend(clause.iter().filter(|claim| !is_replaced(claim)).cloned());
        let is_accepted = amendment.is_some_and(|amendment| amendment.mark.accepted);
        let place = clause.iter().find(is_replaced).or(clause.last().filter(|_| is_accepted));
        if let Some((amendment, place)) = amendment.zip(place) {
            claims.extend(in_place_of(place, amendment));
        }
    }
    // Beside the page, the rules may cut a sentence differently. What a person has pinned is still checked.
    for lost in amendments.into_iter().filter(|amendment| amendment.is_pinned()) {
        if claims.iter().all(|claim: &Claim| claim.by_model != Some(lost.mark)) {
            let source = Source { cell: String::new(), text: lost.sentence.clone() };
            claims.extend(in_place_of(
                &Claim { source, step: 0, tied: false, reading: Reading::Note, by_model: None, taught: None },
                lost,
            ));
        }
    }
    Plan { claims: bound(claims, &plan), ..plan }
}

fn in_place_of(claim: &Claim, amendment: &Amendment) -> Vec<Claim> {
    let checks = amendment.checks_for(&claim.source.text).unwrap_or_default().iter().cloned();
    checks
        .map(|check| Claim { reading: Reading::Check(check.into()), by_model: Some(amendment.mark), ..claim.clone() })
        .collect()
}

/// The rules say on which step's screen a model's claim is read, as they do for their own.
fn bound(claims: Vec<Claim>, plan: &Plan) -> Vec<Claim> {
    let draft = |claim: &Claim| Draft {
        source: claim.source.clone(),
        reading: claim.reading.clone(),
        tie: claim.tied.then_some(claim.step),
    };
    let placed = binding::bind(claims.iter().map(draft).collect(), &plan.steps);
    let place = |(claim, placed): (Claim, Claim)| match claim.by_model {
        Some(mark) => Claim { by_model: Some(mark), ..placed },
        None => claim,
    };
    claims.into_iter().zip(placed).map(place).collect()
}
