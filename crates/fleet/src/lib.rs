//! Runs cases on other machines, over NATS JetStream.
//!
//! A host announces a run and puts its cases on a work queue (`host`), and each worker that fits takes them (`worker`). The
//! queue, its redelivery and the list of workers are JetStream's. `channels` names all that one run has on the broker.

mod broker;
mod channels;
mod host;
mod link;
mod members;
mod messages;
mod pictures;
mod shift;
mod worker;

pub use broker::Broker;
pub use host::Dispatch;
pub use link::{Access, Fleet};
pub use members::Member;
pub use worker::Worker;

/// Host and worker must agree on the rules, and on the form of every message.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
