//! Teaching: what held cases need to be told, and how answers and routines change a plan. Nothing here does I/O.
//!
//! `needs` turns a held case into topics, and `lessons` applies the answers to them. `routine` turns a call into steps
//! and claims, which `fill` gives their values. A demonstration becomes a `take`, and `align` makes a routine's
//! parameters out of two. `replay` tells what a change of playbook does to a recorded case, and `heal` proposes one.

mod absence;
mod align;
mod boundary;
mod changes;
mod faults;
mod fill;
mod heal;
mod identifier;
mod lessons;
mod lookup;
mod needs;
mod pointing;
mod preflight;
mod proof;
mod replay;
mod routine;
mod take;
mod topic;

pub use absence::with_new_names;
pub use align::{Aligned, Misfit, align};
pub use boundary::{Boundary, boundaries};
pub use changes::{Change, Occasion};
pub use faults::{Fault, faults, may_write};
pub use fill::{escaped_for_address, fill_for_good, lost_in_path, names_in};
pub use heal::{Breakage, Patch, breakage, patches};
pub use lessons::{Situation, with_proofs};
pub use lookup::{doubt_of_find, doubt_of_miss};
pub use needs::needs;
pub use pointing::{Pointing, pointable};
pub use preflight::{preflight, routines_called};
pub use proof::{describe_proof, is_readable};
pub use replay::{Reach, Understood, judged_again, reach};
pub use routine::{action_of, bindings, expand, expand_lookup, output_claim};
pub use take::{Take, signs};
pub use topic::{key, question_key};
