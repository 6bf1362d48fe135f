//! What earlier runs against one app taught. Losing it costs time and changes no verdict but "data used up".

use std::collections::{BTreeMap, BTreeSet};

use rowcall_core::{Action, Plan, Request, Trace, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// By the case's content hash.
    cases: BTreeMap<String, Conduct>,
    /// Endpoints that a page calls just by opening, which therefore only read whatever their method.
    reading_endpoints: BTreeSet<String>,
    /// By account and precondition.
    routes: BTreeMap<String, Route>,
    /// How many times in a row each routine has succeeded without one of its technical signs.
    missed_signs: BTreeMap<String, u32>,
    /// Timers that only keep a page's clock going.
    pub(crate) clocks: Vec<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Conduct {
    /// Absent until the case has run to its end.
    writes: Option<bool>,
    has_passed: bool,
    millis: u64,
}

/// Where a precondition's page was found, with what it was headed so that a moved page is noticed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    pub address: String,
    pub heading: String,
}

impl Memory {
    /// Unknown counts as writing.
    pub fn only_reads(&self, hash: &str) -> bool {
        self.cases.get(hash).is_some_and(|conduct| conduct.writes == Some(false))
    }

    /// A case that wrote nothing and did not pass may have met a dead button, which works elsewhere.
    pub fn passed_without_writing(&self, hash: &str) -> bool {
        self.cases.get(hash).is_some_and(|conduct| conduct.writes == Some(false) && conduct.has_passed)
    }

    pub(crate) fn wrote_and_passed(&self, hash: &str) -> bool {
        self.cases.get(hash).is_some_and(|conduct| conduct.writes == Some(true) && conduct.has_passed)
    }

    pub(crate) fn millis(&self, hash: &str) -> u64 {
        self.cases.get(hash).map_or(0, |conduct| conduct.millis)
    }

    pub(crate) fn route(&self, key: &str) -> Option<Route> {
        self.routes.get(key).cloned()
    }

    pub(crate) fn set_route(&mut self, key: String, route: Option<Route>) {
        match route {
            Some(route) => self.routes.insert(key, route),
            None => self.routes.remove(&key),
        };
    }

    /// Whether a case writes is known from the requests that it sent, not from its wording.
    pub(crate) fn has_written(&self, trace: &Trace) -> bool {
        let requests = trace.records().flat_map(|record| &record.activity.requests);
        let is_a_write =
            |request: &Request| request.may_write() && !self.reading_endpoints.contains(&endpoint(request));
        // A routine that was skipped this time may not be the next.
        trace.calls.iter().any(|call| call.writes) || requests.into_iter().any(is_a_write)
    }

    /// Gives how many times in a row the routine has now missed a sign.
    pub(crate) fn count_signs(&mut self, routine: &str, is_a_miss: bool) -> u32 {
        let misses = self.missed_signs.entry(routine.to_owned()).or_default();
        *misses = if is_a_miss { misses.saturating_add(1) } else { 0 };
        *misses
    }

    pub(crate) fn learn(&mut self, hash: &str, plan: &Plan, trace: &Trace, verdict: Verdict, millis: u64) {
        let actions =
            [&Action::Open(None)].into_iter().chain(plan.setup.iter().map(|step| &step.action)).zip(&trace.setup);
        let actions = actions.chain(plan.steps.iter().map(|step| &step.action).zip(&trace.steps));
        for (_, record) in actions.filter(|(action, record)| {
            matches!(action, Action::Open(_) | Action::Go(_))
                && record.touches.iter().all(|touch| touch.entered.is_none())
        }) {
            let on_opening = record
                .activity
                .requests
                .iter()
                .filter(|request| request.may_write() && !request.navigation && request.method == "POST");
            self.reading_endpoints.extend(on_opening.map(endpoint).filter(|endpoint| !is_shared(endpoint)));
        }
        let has_written = self.has_written(trace);
        let conduct = self.cases.entry(hash.to_owned()).or_default();
        // A writer stays one: a run in which it was turned away early says nothing about the next.
        if has_written || (trace.stopped.is_none() && conduct.writes.is_none()) {
            conduct.writes = Some(has_written);
        }
        conduct.has_passed |= verdict == Verdict::Pass;
        conduct.millis = millis;
    }
}

fn endpoint(request: &Request) -> String {
    url::Url::parse(&request.url).map_or_else(|_| request.url.clone(), |url| url.path().to_owned())
}

/// One endpoint for everything, where only the body tells reading from writing.
fn is_shared(endpoint: &str) -> bool {
    let last = endpoint.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    ["", "graphql", "rpc", "jsonrpc", "api", "ajax", "batch"].contains(&last) || last.contains('.')
}
