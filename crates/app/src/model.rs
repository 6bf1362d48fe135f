//! All that is done with a model outside the engine. Nothing else depends on one being connected.

pub mod app_map;
pub mod connection;
pub mod interpretations;
pub mod ledger;
pub mod proposals;
pub mod repository;
