//! Runs plans in a browser: one case, then a whole run.
//!
//! A [`driver::Driver`] does one case's steps and records its trace, and `run` spreads the cases over lanes. Nothing
//! here decides a verdict: that is the judge's work, from the trace alone.

mod calendar;
mod case;
mod choose;
mod click;
mod cover;
mod dialog;
mod driver;
mod explore;
mod field;
mod files;
mod fill;
mod generate;
mod locate;
mod memory;
mod navigate;
mod reveal;
mod run;
mod schedule;
mod session;
mod sign_in;
mod step;
mod toggle;
mod value;
mod view;

pub use memory::Memory;
pub use run::run;
