//! Sentences to plans: a Korean and an English grammar that build the same [`Plan`]. Nothing here does I/O.
//!
//! `reword` first spells out shorthand and idioms. Then each grammar cuts a sentence into clauses (`clause`) and their
//! noun phrases (`phrase`). From there on the work is
//! shared: `steps`, `claims` and `precondition` say what a clause means in its column, and `binding` pairs each claim
//! with a step. Words that nothing accounts for come out as unread, never as a weaker claim.

mod amend;
mod audit;
mod beside;
mod binding;
mod calls;
mod claims;
mod clause;
mod data;
mod describe;
mod english;
pub mod gate;
mod gist;
mod korean;
mod memory;
mod passwords;
mod phrase;
mod precondition;
mod reader;
mod reword;
mod rewrite;
mod scan;
mod sentences;
mod session;
mod steps;
mod terms;
mod values;
mod words;

pub use amend::{amend_claims, as_amended, audited};
pub use beside::{labels_in_step, read_beside, with_labels_quoted};
pub use calls::{Callers, essence};
pub use describe::{describe_action, describe_element, describe_reading, describe_target};
pub use passwords::{may_hold_a_password, passwords_given, passwords_in, passwords_in_text};
pub use rewrite::{Part, suggest_rewrite};
use rowcall_core::{Case, Plan};
pub use terms::{is_known_word, with_terms};

/// What the case asks for. Any text gives a plan, whose steps and claims say which words were not understood.
pub fn read(case: &Case) -> Plan {
    reader::read(case)
}
