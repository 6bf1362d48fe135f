//! The readers of the predicates. Each says what one screen shows of one kind of claim: yes, likely, no or maybe.
//!
//! Whether that is enough to pass or fail the claim is for [`crate::rules`] to say.

pub mod chrome;
pub mod colour;
pub mod copy;
pub mod count;
pub mod download;
pub mod identifier;
pub mod layer;
pub mod limit;
pub mod list;
pub mod message;
pub mod order;
pub mod page;
pub mod pinned;
pub mod presence;
pub mod reply;
pub mod saved;
pub mod state;
pub mod thing;
pub mod value;
