//! Running the routines that a case calls.

pub mod call;
pub mod clean_up;
pub mod command;
pub mod request;
