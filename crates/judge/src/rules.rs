//! The rules that all claims share. Each may cast a doubt on what a reader saw, and a doubt holds the case.
//!
//! [`decide`] applies them: [`change`] and [`owner`] to what holds, [`witness`] and [`namesake`] to what is absent, and
//! [`blame`], with [`footing`] and [`guess`], to what is violated.

mod blame;
pub mod change;
pub mod decide;
mod footing;
pub mod guess;
mod namesake;
pub mod owner;
pub mod witness;
