//! Has a model read what the rules left unread, or what a tester has put right.

use rowcall_core::{Action, Amendment, Case, Claim, Edit, Interpretation, Language, Occasion, Plan, Reading, Step};
use rowcall_lang::gate::{Gate, MOST_PIECES};
use rowcall_lang::{audited, describe_action, describe_reading};
use rowcall_model::{Fault, Purpose, Question};
use serde_json::{Value, json};

use crate::answer::{Answer, FlatAction, FlatCheck};
use crate::{Interpreter, question};

const READING: &str = concat!(include_str!("../prompts/plan.txt"), include_str!("../prompts/reading.txt"));
const CORRECTION: &str = concat!(include_str!("../prompts/plan.txt"), include_str!("../prompts/correction.txt"));

/// A plan's steps and clauses. Those with an id are put to the model.
struct Entries<'a> {
    steps: Vec<(Option<String>, &'a Step)>,
    clauses: Vec<(Option<String>, &'a [Claim])>,
}

impl Interpreter {
    /// What is known of the case, with a reading of each unread sentence that has none. A fault adds nothing.
    pub async fn read(&self, case: &Case, plan: &Plan, mut known: Interpretation) -> Interpretation {
        if known.closed {
            return known;
        }
        if known.basis != self.basis() && known.has_answers() {
            known = Interpretation { basis: self.basis(), ..known.only_pinned() };
        }
        let (plan, amendments) = (audited(plan), &known.amendments);
        let entries = Entries::of(
            &plan,
            |step| {
                matches!(step.action, Action::Unread(_)) && amendments.iter().all(|one| one.steps_for(step).is_none())
            },
            |clause| {
                clause.iter().any(|claim| matches!(claim.reading, Reading::Unread(_)))
                    && amendments.iter().all(|one| one.checks_for(&clause[0].source.text).is_none())
            },
        );
        if entries.asked() != (0, 0)
            && let Ok(answer) = self.ask_about((case, &plan), entries.question(Purpose::Reading, READING, case)).await
        {
            entries
                .amendments(&answer, &Gate { case, told: None })
                .for_each(|amendment| self.add(&mut known, amendment));
        }
        known
    }

    /// The amendments that a tester's words come to. There are none if the model could not make them out.
    pub async fn correct(&self, case: &Case, plan: &Plan, told: &str) -> Result<Vec<Amendment>, Fault> {
        let plan = audited(plan);
        let entries = Entries::of(&plan, |_| true, |_| true);
        let mut question = entries.question(Purpose::Correction, CORRECTION, case);
        question.material["correction"] = told.into();
        let answer = self.ask_about((case, &plan), question).await?;
        let gate = Gate { case, told: Some(told) };
        Ok(entries.amendments(&answer, &gate).filter(|amendment| !amendment.is_empty()).collect())
    }

    pub fn add(&self, known: &mut Interpretation, amendment: Amendment) {
        known.basis = self.basis();
        if !known.amendments.contains(&amendment) {
            known.amendments.push(amendment);
        }
    }
}

impl<'a> Entries<'a> {
    fn of(plan: &'a Plan, asks_step: impl Fn(&Step) -> bool, asks_clause: impl Fn(&[Claim]) -> bool) -> Self {
        let steps = (1..).zip(plan.all_steps()).map(|(at, step)| (asks_step(step).then(|| format!("s{at}")), step));
        let clauses = (1..).zip(plan.claims.chunk_by(|a, b| a.source == b.source));
        let clauses = clauses.map(|(at, clause)| (asks_clause(clause).then(|| format!("e{at}")), clause));
        Self { steps: steps.collect(), clauses: clauses.collect() }
    }

    /// How many steps and how many clauses.
    fn asked(&self) -> (usize, usize) {
        (self.steps.iter().flat_map(|(id, _)| id).count(), self.clauses.iter().flat_map(|(id, _)| id).count())
    }

    fn question(&self, purpose: Purpose, instructions: &'static str, case: &Case) -> Question<'static> {
        let (steps, expected) = self.asked();
        let most_items =
            vec![("steps", steps), ("expected", expected), ("actions", MOST_PIECES), ("checks", MOST_PIECES)];
        Question { most_items, ..question(purpose, instructions, self.material(case)) }
    }

    fn material(&self, case: &Case) -> Value {
        let entry = |id: &Option<String>, sentence: &str, read_as: Vec<String>| match id {
            Some(id) => json!({ "id": id, "sentence": sentence, "read_as": read_as }),
            None => json!({ "sentence": sentence, "read_as": read_as }),
        };
        let step =
            |(id, step): &(_, &Step)| entry(id, &step.source.text, vec![describe_action(&step.action, Language::En)]);
        let clause = |(id, clause): &(_, &[Claim])| {
            let readings = clause.iter().map(|claim| describe_reading(&claim.reading, Language::En));
            entry(id, &clause[0].source.text, readings.collect())
        };
        json!({
            "title": case.title,
            "data": case.data.iter().map(|item| &item.text).collect::<Vec<_>>(),
            "steps": self.steps.iter().map(step).collect::<Vec<_>>(),
            "expected": self.clauses.iter().map(clause).collect::<Vec<_>>(),
        })
    }

    /// One for each entry that was asked about. It is empty if the gate turned away any part of the answer.
    fn amendments(&self, answer: &Answer, gate: &Gate) -> impl Iterator<Item = Amendment> {
        let steps = self.steps.iter().filter_map(|(id, step)| {
            let id = id.as_ref()?;
            let given = answer.steps.iter().filter(|given| given.id == *id).flat_map(|given| &given.actions);
            let actions: Vec<Action> = given.map(FlatAction::action).collect::<Option<_>>().unwrap_or_default();
            Some(match gate.admit_actions(step, &actions) {
                Some(occasion) => Amendment::of_step(occasion, step, actions),
                None => Amendment::of_step(Occasion::Reading, step, Vec::new()),
            })
        });
        let clauses = self.clauses.iter().filter_map(|(id, clause)| {
            let id = id.as_ref()?;
            let given = answer.expected.iter().filter(|given| given.id == *id).flat_map(|given| &given.checks);
            let checks = given.map(FlatCheck::check).collect::<Option<_>>();
            let checks = checks.and_then(|checks| gate.admit_checks(clause, checks)).unwrap_or_default();
            let occasion = if gate.told.is_some() { Occasion::Correction } else { Occasion::Reading };
            Some(Amendment::new(occasion, &clause[0].source.text, Edit::Claims(checks)))
        });
        steps.chain(clauses)
    }
}
