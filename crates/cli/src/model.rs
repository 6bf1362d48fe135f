//! The options that choose a model for one command.

use std::env;

use clap::{ArgGroup, Args, ValueEnum};
use rowcall_app::view::{self, ModelInput, ModelSettings, Provider};
use rowcall_app::{Error, ModelChoice};
use url::Url;

#[derive(Args)]
#[group(id = "model_options")]
#[command(next_help_heading = "Model", group = ArgGroup::new("reach").multiple(true))]
pub struct Model {
    /// Call no model, though one is connected. Readings that a person accepted still run
    #[arg(long, conflicts_with = "model")]
    no_model: bool,
    /// The model that reads what the rules cannot [default: the one connected in the studio]
    #[arg(long, value_name = "NAME", requires = "reach")]
    model: Option<String>,
    /// Its API, such as http://localhost:11434/v1. The key is read from ROWCALL_MODEL_KEY
    #[arg(long, value_name = "URL", requires = "model", group = "reach")]
    model_url: Option<String>,
    /// The kind of API [default: by the address]
    #[arg(long, value_name = "KIND", requires = "model", group = "reach")]
    model_provider: Option<Kind>,
    /// How hard it thinks [default: the model's own level]
    #[arg(long, value_name = "LEVEL", requires = "model")]
    model_reasoning: Option<Level>,
    /// Stop calling it once a run has spent this many tokens
    #[arg(long, value_name = "TOKENS", requires = "model")]
    model_budget: Option<u64>,
    /// How long one call may take [default: 90]
    #[arg(long, value_name = "SECONDS", requires = "model")]
    model_deadline: Option<u32>,
    /// Send it no screenshot
    #[arg(long, requires = "model")]
    model_text_only: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Compatible,
    Codex,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Low,
    Medium,
    High,
}

impl Model {
    pub fn choice(&self) -> Result<ModelChoice, Error> {
        let Some(model) = self.model.clone() else {
            return Ok(if self.no_model { ModelChoice::Off } else { ModelChoice::Stored });
        };
        let url = self.model_url.as_deref().map(Url::parse).and_then(Result::ok);
        let provider = match self.model_provider {
            Some(Kind::OpenaiChat) => Provider::OpenaiChat,
            Some(Kind::OpenaiResponses) => Provider::OpenaiResponses,
            Some(Kind::Anthropic) => Provider::Anthropic,
            Some(Kind::Compatible) => Provider::Compatible,
            Some(Kind::Codex) => Provider::Codex,
            None => url.as_ref().map_or(Provider::Compatible, Provider::at),
        };
        let settings = ModelSettings {
            provider,
            url: self.model_url.clone(),
            model,
            reasoning: self.model_reasoning.map(|level| match level {
                Level::Low => view::Reasoning::Low,
                Level::Medium => view::Reasoning::Medium,
                Level::High => view::Reasoning::High,
            }),
            token_budget: self.model_budget,
            deadline_seconds: self.model_deadline,
            sends_screenshots: !self.model_text_only,
        };
        ModelChoice::given(ModelInput { settings, key: key(url.or(provider.home())) })
    }
}

/// A maker's own variable is used for its own host alone.
fn key(url: Option<Url>) -> Option<String> {
    let makers = match url.as_ref().and_then(Url::host_str) {
        Some("api.openai.com") => Some("OPENAI_API_KEY"),
        Some("api.anthropic.com") => Some("ANTHROPIC_API_KEY"),
        _ => None,
    };
    ["ROWCALL_MODEL_KEY"].into_iter().chain(makers).find_map(|name| env::var(name).ok().filter(|key| !key.is_empty()))
}
