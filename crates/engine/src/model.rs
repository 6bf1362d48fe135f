//! Where a model may help a run. What it gives is marked, and the judge holds the case for it.

pub mod help;
pub mod mend;
pub mod repair;
