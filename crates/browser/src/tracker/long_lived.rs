//! What is not worth waiting for again. What one lane finds, all of a browser's lanes know.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;

/// Each release of an app moves its timers, so the oldest make room.
const MOST_CLOCKS: usize = 64;

#[derive(Clone, Default)]
pub struct LongLived(Arc<Mutex<Known>>);

#[derive(Default, Serialize)]
pub struct Known {
    /// Endpoints and resources that outlasted a wait.
    pub requests: HashSet<String>,
    /// The probe's numbers for the places in a page's code whose timers tick for ever.
    pub clocks: Vec<u32>,
}

impl LongLived {
    pub fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock()
    }

    pub fn note_clock(&self, clock: u32) {
        let clocks = &mut self.known().clocks;
        clocks.retain(|known| *known != clock);
        clocks.push(clock);
        clocks.drain(..clocks.len().saturating_sub(MOST_CLOCKS));
    }
}
