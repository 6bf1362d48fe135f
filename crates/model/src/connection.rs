//! Which model is asked, and how it is reached.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::ToSchema;

const DEADLINE_SECONDS: u32 = 90;

/// It has no `Debug`, so that no log can show the key.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Connection {
    pub provider: Provider,
    /// The API's base, such as `https://api.openai.com/v1`. Codex has none.
    pub url: Option<Url>,
    pub model: String,
    pub reasoning: Option<Reasoning>,
    pub key: Option<String>,
    /// For each run.
    pub token_budget: Option<u64>,
    pub deadline_seconds: Option<u32>,
    pub sends_screenshots: bool,
}

/// `compatible` is any server that speaks OpenAI's Chat Completions: Azure, Gemini, Ollama, llama.cpp, vLLM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Compatible,
    Codex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reasoning {
    Low,
    Medium,
    High,
}

impl Provider {
    /// The one that an address speaks of.
    pub fn at(url: &Url) -> Self {
        match (url.host_str(), url.path().trim_end_matches('/').rsplit('/').next()) {
            (_, Some("responses")) => Self::OpenaiResponses,
            (Some("api.anthropic.com"), _) | (_, Some("messages")) => Self::Anthropic,
            (Some("api.openai.com"), _) => Self::OpenaiChat,
            _ => Self::Compatible,
        }
    }

    /// Its maker's own address.
    pub fn home(self) -> Option<Url> {
        match self {
            Self::OpenaiChat | Self::OpenaiResponses => "https://api.openai.com/v1".parse().ok(),
            Self::Anthropic => "https://api.anthropic.com/v1".parse().ok(),
            Self::Compatible | Self::Codex => None,
        }
    }
}

impl Connection {
    pub fn deadline(&self) -> Duration {
        Duration::from_secs(self.deadline_seconds.unwrap_or(DEADLINE_SECONDS).into())
    }

    /// People give the bare host, the base or the whole endpoint. A query, such as Azure's `api-version`, stays.
    pub(crate) fn endpoint(&self, operation: &str) -> Option<Url> {
        let mut url = self.url.clone()?;
        let path = url.path().trim_end_matches('/');
        let base = path.strip_suffix(operation).unwrap_or(if path.is_empty() { "/v1" } else { path });
        url.set_path(&format!("{base}{operation}"));
        Some(url)
    }

    /// Hosted APIs may refuse a schema that bounds a list. Servers that one runs oneself enforce it.
    pub(crate) fn takes_bounds(&self) -> bool {
        self.provider == Provider::Compatible && self.url.as_ref().is_some_and(|url| !url.path().contains("/openai"))
    }

    /// Told by the path, since Azure's resources go by many host names.
    pub(crate) fn is_azure(&self) -> bool {
        let is_its_path =
            |url: &Url| ["/openai/v1", "/openai/deployments/"].iter().any(|start| url.path().starts_with(start));
        self.url.as_ref().is_some_and(is_its_path)
    }
}
