use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The endpoints, resources and clocks that have outlasted a wait. What one lane finds, all of a browser's lanes know.
#[derive(Clone, Default)]
pub struct LongLived(Arc<Mutex<HashSet<String>>>);

impl LongLived {
    pub fn note(&self, found: impl IntoIterator<Item = String>) {
        self.all().extend(found);
    }

    pub fn all(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
