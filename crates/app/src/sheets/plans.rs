//! Reading cases into plans, which is most of the time that a large sheet takes.
//!
//! A sheet is previewed, added, imported again and refreshed with mostly the same cases, so how ready each case is gets
//! remembered by its hash.

use std::collections::HashMap;
use std::sync::LazyLock;

use parking_lot::{Mutex, MutexGuard};
use rowcall_core::{Case, Plan};

use crate::sheets::sentences;
use crate::view::Readiness;

const REMEMBERED_CASES: usize = 300_000;

pub fn read(case: &Case) -> Plan {
    let plan = rowcall_lang::read(case);
    let readiness = sentences::readiness(&plan);
    let mut known = known();
    if known.len() >= REMEMBERED_CASES {
        known.clear();
    }
    known.insert(case.hash.clone(), readiness);
    plan
}

pub fn readiness(case: &Case) -> Readiness {
    let remembered = known().get(&case.hash).copied();
    remembered.unwrap_or_else(|| sentences::readiness(&read(case)))
}

fn known() -> MutexGuard<'static, HashMap<String, Readiness>> {
    static KNOWN: LazyLock<Mutex<HashMap<String, Readiness>>> = LazyLock::new(Mutex::default);
    KNOWN.lock()
}
