//! Writes down every call, and says when there are to be no more.

use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};

use crate::{Call, Fault, Question, Tokens};

/// After so many questions in a row without an answer, the cases that remain are not made to wait for one.
const STRIKES: u32 = 3;
/// Only for the budget, where a provider counts nothing. Korean comes near this, and English stays above it.
const BYTES_IN_A_TOKEN: usize = 3;

pub struct Ledger {
    budget: Option<u64>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    calls: Vec<Call>,
    spent: u64,
    strikes: u32,
    last_fault: Option<Fault>,
    halted_by: Option<Fault>,
    /// A model that takes no pictures still reads sentences.
    pictures_refused_by: Option<Fault>,
}

/// A call under way. Dropped, it is written down as stopped.
pub struct Entry<'a> {
    ledger: &'a Ledger,
    call: Call,
    began: Instant,
}

impl Ledger {
    pub fn new(budget: Option<u64>, earlier: &[Call]) -> Self {
        let spent = earlier.iter().map(|call| call.budgeted).fold(0, u64::saturating_add);
        Self { budget, state: State { spent, ..State::default() }.into() }
    }

    pub fn open(&self, question: &Question, model: &str, attempt: u32) -> Result<Entry<'_>, Fault> {
        let mut state = self.state();
        if let Some(budget) = self.budget.filter(|budget| state.spent >= *budget) {
            state.halted_by.get_or_insert(Fault::BudgetSpent { budget });
        }
        if let Some(fault) = state.halted_by.clone().or(question.jpeg.and(state.pictures_refused_by.clone())) {
            return Err(fault);
        }
        let call = Call {
            purpose: question.purpose,
            case: question.case.map(str::to_owned),
            attempt,
            requested_model: model.into(),
            named_model: None,
            tokens: Tokens::default(),
            budgeted: 0,
            millis: 0,
            fault: Some(Fault::Stopped),
        };
        Ok(Entry { ledger: self, call, began: Instant::now() })
    }

    /// Notes how a question ended, after its retries.
    pub fn conclude(&self, had_a_picture: bool, fault: Option<&Fault>) {
        let mut state = self.state();
        let Some(fault) = fault.cloned() else { return state.strikes = 0 };
        state.last_fault = Some(fault.clone());
        if had_a_picture && matches!(fault, Fault::Status { status, .. } if ![401, 403, 429].contains(&status)) {
            return state.pictures_refused_by = Some(fault);
        }
        state.strikes += 1;
        if fault.is_final() || state.strikes >= STRIKES {
            state.halted_by.get_or_insert(fault);
        }
    }

    pub fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.state().calls)
    }

    pub fn trouble(&self) -> Option<Fault> {
        let state = self.state();
        state.halted_by.clone().or(state.last_fault.clone())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

impl Entry<'_> {
    /// `bytes` is the size of the prompt and the reply together.
    pub fn close(mut self, tokens: Tokens, named_model: Option<String>, fault: Option<&Fault>, bytes: usize) {
        (self.call.tokens, self.call.named_model, self.call.fault) = (tokens, named_model, fault.cloned());
        self.call.budgeted = tokens.spent().unwrap_or((bytes / BYTES_IN_A_TOKEN) as u64);
        let mut state = self.ledger.state();
        state.spent = state.spent.saturating_add(self.call.budgeted);
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        let call = Call { millis: self.began.elapsed().as_millis() as u64, ..self.call.clone() };
        self.ledger.state().calls.push(call);
    }
}
