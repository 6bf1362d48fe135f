//! The rules of judging, proved the whole way: a sheet's sentences are read, run in a browser and judged.

mod server;
mod sessions;
mod sheet;
mod tables;
