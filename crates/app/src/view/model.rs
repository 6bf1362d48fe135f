pub use rowcall_model::{Provider, Purpose, Reasoning, Tokens, Usage};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CaseHeading, Text, mirror};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ModelStatus {
    /// Absent when no model is connected.
    pub settings: Option<ModelSettings>,
    pub has_key: bool,
    /// The command line chose the model, or that there is none, and the studio cannot change it.
    pub fixed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelSettings {
    pub provider: Provider,
    /// The provider's own when absent. `compatible` needs one, and `codex` takes none.
    pub url: Option<String>,
    pub model: String,
    /// The model's own default when absent.
    pub reasoning: Option<Reasoning>,
    /// Once a run has spent this many tokens, it makes no further call.
    pub token_budget: Option<u64>,
    /// For each call; 90 when absent.
    pub deadline_seconds: Option<u32>,
    /// A case that fails because something was not found has its screenshot looked at.
    pub sends_screenshots: bool,
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelInput {
    pub settings: ModelSettings,
    /// When absent, the stored key stays as long as the address has the same origin. An empty one removes it.
    pub key: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ModelTest {
    /// Absent when the model answered as it should.
    pub problem: Option<Text>,
    pub calls: Vec<ModelCall>,
}

/// The model that a run used.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RunModel {
    pub provider: Provider,
    pub model: String,
    pub reasoning: Option<Reasoning>,
    /// What went wrong with it. The cases concerned were left to the rules.
    pub notice: Option<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Ledger {
    pub usage: Usage,
    /// The cases that a call was about, in the run's order.
    pub cases: Vec<CaseUsage>,
    /// In the order in which they ended.
    pub calls: Vec<ModelCall>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CaseUsage {
    pub position: u32,
    pub heading: CaseHeading,
    pub usage: Usage,
}

/// One request. A retry is another.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ModelCall {
    pub purpose: Purpose,
    /// Of the case in the run.
    pub position: Option<u32>,
    /// From 1.
    pub attempt: u32,
    pub requested_model: String,
    /// As the provider's reply has it.
    pub named_model: Option<String>,
    pub tokens: Tokens,
    pub millis: u64,
    pub problem: Option<Text>,
}

/// On a step or a check that a model wrote.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct ByModel {
    pub occasion: Occasion,
    pub accepted: bool,
}

mirror!(
    /// `reading`: the rules left it unread. `guess`: the same, for a step in words that the sentence does not have.
    /// `repair`: its target was missing. `correction`: a tester said what it means.
    Occasion = rowcall_core::Occasion { Reading, Guess, Repair, Correction }
);

impl From<rowcall_core::ModelMark> for ByModel {
    fn from(mark: rowcall_core::ModelMark) -> Self {
        Self { occasion: mark.occasion.into(), accepted: mark.accepted }
    }
}

/// `asked`: a model has been asked about the case. `rules_only`: a person has said that none is to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Interpreted {
    Asked,
    RulesOnly,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectionInput {
    /// What the case's sentences mean, in the tester's own words.
    pub words: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DiscardOptions {
    /// No model is asked about the case again. Otherwise the next run asks anew.
    pub rules_only: Option<bool>,
}
