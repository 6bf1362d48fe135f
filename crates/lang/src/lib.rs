//! Sentences to plans: a Korean and an English grammar that build the same [`Plan`]. Nothing here does I/O.

mod describe;

pub use describe::{describe_action, describe_reading, describe_target};
use rowcall_core::{Action, Case, Language, Plan, Source, Step};

pub fn read(case: &Case) -> Plan {
    let unread = |item: &rowcall_core::Item| Step {
        source: Source { cell: item.cell.clone(), text: item.text.clone() },
        action: Action::Unread(item.text.clone()),
    };
    Plan { steps: case.steps.iter().map(unread).collect(), ..Plan::default() }
}

/// The column that a sentence stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Step,
    Expectation,
}

/// A wording that would run, for a sentence that was not understood or names nothing to check.
pub fn suggest_rewrite(_text: &str, _part: Part, _language: Language) -> Option<String> {
    None
}
