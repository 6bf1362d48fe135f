//! Real-browser tests over the pages in `fixtures/pages`.

mod acting;
mod lanes;
mod observing;
mod server;
mod settling;
mod tab;
mod windows;
