//! Turning held cases into automatic ones: questions, their answers, demonstrations and routines.

pub mod answers;
pub mod asking;
pub mod commands;
pub mod demonstration;
pub mod questions;
pub mod routines;
