//! The rules of judging, proved the whole way: a sheet's sentences are read, run in a browser and judged.

#[path = "../../../interpreter/tests/connected/mod.rs"]
mod connected;
mod models;
mod routines;
mod server;
mod sessions;
mod sheet;
#[path = "../../../model/tests/providers/stand_in.rs"]
mod stand_in;
mod tables;
