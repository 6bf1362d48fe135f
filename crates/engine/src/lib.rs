//! Runs plans in a browser: one case, then a whole run.
//!
//! A [`case::driver::Driver`] does one case's steps and records its trace, and `run` spreads the cases over lanes. Nothing
//! here decides a verdict: that is the judge's work, from the trace alone.

mod case;
mod demonstration;
mod model;
mod navigate;
mod routine;
mod run;
mod session;
mod step;
mod target;

pub use case::{barred, masked};
pub use demonstration::{Demonstration, Progress, Stage};
pub use run::audience::{Audience, Frame};
pub use run::batch::Bench;
pub use run::memory::Memory;
pub use run::schedule::{Schedule, Turn};
pub use run::workshop::{Workshop, judged_here};
pub use run::{browser_name, lanes_for_this_machine, run};
pub use session::by_hand::SignInWindow;
pub use step::files::{attachments, is_plain_name};
