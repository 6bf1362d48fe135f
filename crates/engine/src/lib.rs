//! Runs plans in a browser: one case, then a whole run.
//!
//! A [`driver::Driver`] does one case's steps and records its trace, and `run` spreads the cases over lanes. Nothing
//! here decides a verdict: that is the judge's work, from the trace alone.

mod audience;
mod breaker;
mod by_hand;
mod calendar;
mod call;
mod case;
mod choose;
mod clean_up;
mod click;
mod command;
mod course;
mod cover;
mod data;
mod date;
mod demonstration;
mod dialog;
mod driver;
mod explore;
mod field;
mod files;
mod fill;
mod follow_up;
mod generate;
mod help;
mod link;
mod locate;
mod lookup;
mod loose;
mod memory;
mod mend;
mod navigate;
mod option;
mod pinned;
mod place;
mod play;
mod prompt;
mod reading;
mod recorder;
mod repair;
mod request;
mod reveal;
mod row;
mod run;
mod schedule;
mod scope;
mod search;
mod sentence;
mod session;
mod sign_in;
mod slider;
mod step;
mod tie;
mod toggle;
mod tools;
mod value;
mod view;
mod words;

pub use audience::{Audience, Frame};
pub use by_hand::SignInWindow;
pub use demonstration::{Demonstration, Progress, Stage};
pub use memory::Memory;
pub use run::run;
