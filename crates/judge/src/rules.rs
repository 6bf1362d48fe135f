//! The rules that all claims share. Each may cast a doubt on what a reader saw, and a doubt holds the case.
//!
//! [`decide`] applies them: [`change`], [`owner`], [`leftover`] and [`omission`] to what holds, [`witness`] and [`namesake`]
//! to what is absent, and [`blame`], with [`footing`] and [`guess`], to what is violated.

mod blame;
pub mod change;
pub mod decide;
mod footing;
pub mod guess;
mod leftover;
mod namesake;
mod omission;
pub mod owner;
pub mod witness;
