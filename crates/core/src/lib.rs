//! The types that every part of Rowcall shares. Nothing here does I/O.
//!
//! A row of a sheet is a [`Case`]. Reading its sentences gives a [`Plan`], running the plan gives a [`Trace`] of
//! [`Observation`]s, and judging the trace gives a [`Judgement`].

mod activity;
mod case;
mod claim;
mod finding;
mod fingerprint;
mod gesture;
mod interpretation;
mod language;
mod observation;
mod obstacle;
pub mod placeholder;
mod plan;
mod reason;
mod reply;
mod routine;
mod run;
mod secrets;
mod target;
mod teaching;
pub mod text;
mod trace;
mod value;
mod verdict;
mod vocabulary;

pub use activity::*;
pub use case::*;
pub use claim::*;
pub use finding::*;
pub use fingerprint::*;
pub use gesture::*;
pub use interpretation::*;
pub use language::*;
pub use observation::*;
pub use obstacle::*;
pub use plan::*;
pub use reason::*;
pub use reply::Reply;
pub use routine::*;
pub use run::*;
pub use secrets::*;
pub use target::*;
pub use teaching::*;
pub use trace::*;
pub use value::*;
pub use verdict::*;
pub use vocabulary::*;

/// Keeps default values out of stored JSON, where they would be most of its size.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The innermost cause says what happened, where the outer ones only say what was being tried.
pub fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
