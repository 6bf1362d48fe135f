//! Reads the expected results again once the page's own words are known.

use rowcall_core::{Case, Plan};

pub fn read_beside(_case: &Case, plan: &Plan, _page_words: &[String]) -> Plan {
    plan.clone()
}
