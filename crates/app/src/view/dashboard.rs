use serde::Serialize;
use utoipa::ToSchema;

use super::{Run, StandingPage, Totals};

/// How a sheet stands in one environment, by each case's newest result there. Each list has its first 20.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Dashboard {
    pub totals: Totals,
    pub by_approval: u32,
    pub by_hand: u32,
    /// Cases that have no result, apart from hidden and struck ones.
    pub not_run: u32,
    /// Fails, then errors, then held cases.
    pub action: StandingPage,
    /// They fail, and their result before did not.
    pub newly_failing: StandingPage,
    /// They pass, and their result before was a fail or an error.
    pub fixed: StandingPage,
    /// They went between passing and failing at least twice in their last ten results.
    pub flaky: StandingPage,
    /// The last 30 runs, oldest first.
    pub trend: Vec<Run>,
    /// The 50 with the most trouble, by outermost category or else by tab.
    pub categories: Vec<Category>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Category {
    /// Empty for the cases that have none.
    pub name: String,
    pub cases: u32,
    pub totals: Totals,
}
