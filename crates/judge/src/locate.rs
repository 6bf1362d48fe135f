//! Finds what a claim's subject is on the screen and what it holds: its field, its cell, its caption or its list.

mod caption;
pub mod field;
pub mod listing;
pub mod pairs;
pub mod placement;
pub mod reading;
