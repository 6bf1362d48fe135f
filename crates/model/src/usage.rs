//! What calls cost, in tokens as the provider counted them. Unknown is never taken for zero.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Fault;

/// A count is null where the provider gave none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tokens {
    pub input: Option<u64>,
    /// The part of `input` that was read from a cache.
    pub cached: Option<u64>,
    pub output: Option<u64>,
    /// The part of `output` that was spent on reasoning.
    pub reasoning: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    Test,
    Reading,
    Correction,
    Repair,
    Vision,
    Mapping,
    Vocabulary,
    Notes,
}

/// One request. A retry is another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub purpose: Purpose,
    /// The case's content hash.
    pub case: Option<String>,
    /// From 1.
    pub attempt: u32,
    pub requested_model: String,
    /// As the provider's reply has it.
    pub named_model: Option<String>,
    pub tokens: Tokens,
    /// What it took from the budget, which is a guess where the tokens are unknown.
    pub budgeted: u64,
    pub millis: u64,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Usage {
    pub calls: u32,
    pub failed: u32,
    /// The sum over the calls that reported the count. Null if none did.
    pub observed: Tokens,
    /// The same, but null unless every call reported the count.
    pub total: Tokens,
}

impl Usage {
    pub fn of<'a>(calls: impl Iterator<Item = &'a Call> + Clone) -> Self {
        let add_up = |sum: &dyn Fn(Vec<Option<u64>>) -> Option<u64>| {
            let of = |count: fn(&Tokens) -> Option<u64>| sum(calls.clone().map(|call| count(&call.tokens)).collect());
            Tokens {
                input: of(|tokens| tokens.input),
                cached: of(|tokens| tokens.cached),
                output: of(|tokens| tokens.output),
                reasoning: of(|tokens| tokens.reasoning),
            }
        };
        Self {
            calls: calls.clone().count() as u32,
            failed: calls.clone().filter(|call| call.fault.is_some()).count() as u32,
            observed: add_up(&|counts| counts.into_iter().flatten().reduce(u64::saturating_add)),
            total: add_up(&|counts| counts.into_iter().try_fold(0, |sum, count| Some(count?.saturating_add(sum)))),
        }
    }
}

impl Tokens {
    /// Cached and reasoning tokens are already in these two.
    pub(crate) fn spent(self) -> Option<u64> {
        Some(self.input?.saturating_add(self.output?))
    }
}
