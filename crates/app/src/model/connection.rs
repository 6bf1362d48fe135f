//! Connecting a model, testing it, and asking it something outside a run.

use rowcall_core::Secrets;
use rowcall_interpreter::Interpreter;
use rowcall_model::{Connection, Fault, Model, Provider};
use url::Url;

use crate::error::ModelError;
use crate::model::ledger::call_view;
use crate::projects::environments::checked_url;
use crate::projects::settings::NAME_LIMIT;
use crate::view::{ModelInput, ModelSettings, ModelStatus, ModelTest, Text};
use crate::{App, Result};

pub const LONGEST_DEADLINE: u32 = 900;

#[derive(Clone, Default)]
pub enum ModelChoice {
    /// The one that the data folder is connected to, if any.
    #[default]
    Stored,
    Off,
    Given(Box<Connection>),
}

impl ModelChoice {
    pub fn given(input: ModelInput) -> Result<Self> {
        Ok(Self::Given(checked(input, None)?.into()))
    }
}

impl App {
    pub async fn model_status(&self) -> Result<ModelStatus> {
        let connection = self.connection().await?;
        let has_key = connection.as_ref().is_some_and(|connection| connection.key.is_some());
        let settings = connection.map(|connection| ModelSettings {
            provider: connection.provider,
            url: connection.url.map(String::from),
            model: connection.model,
            reasoning: connection.reasoning,
            token_budget: connection.token_budget,
            deadline_seconds: connection.deadline_seconds,
            sends_screenshots: connection.sends_screenshots,
        });
        Ok(ModelStatus { settings, has_key, fixed: self.require_own_choice().is_err() })
    }

    pub async fn connect_model(&self, input: ModelInput) -> Result<ModelStatus> {
        self.require_own_choice()?;
        self.store.connect(&checked(input, self.connection().await?)?).await?;
        self.model_status().await
    }

    pub async fn disconnect_model(&self) -> Result<()> {
        self.require_own_choice()?;
        Ok(self.store.disconnect().await?)
    }

    /// Stores nothing.
    pub async fn test_model(&self, input: ModelInput) -> Result<ModelTest> {
        let model = Model::new(checked(input, self.connection().await?)?, &Secrets::default(), &[]);
        let interpreter = Interpreter { model, notes: String::new() };
        let problem = interpreter.test().await.err().as_ref().map(Text::of);
        Ok(ModelTest {
            problem,
            calls: interpreter.model.take_calls().iter().map(|call| call_view(call, None)).collect(),
        })
    }

    /// Gives its name, if there is one.
    pub(crate) async fn try_connected_model(&self) -> std::result::Result<Option<String>, Text> {
        let Some(connection) = self.connection().await.map_err(|error| Text::of(&error))? else { return Ok(None) };
        let (name, model) = (connection.model.clone(), Model::new(connection, &Secrets::default(), &[]));
        Interpreter { model, notes: String::new() }.test().await.map(|_| Some(name)).map_err(|fault| Text::of(&fault))
    }

    pub(crate) async fn connection(&self) -> Result<Option<Connection>> {
        match &self.machine.model {
            ModelChoice::Stored => Ok(self.store.connection().await?),
            ModelChoice::Off => Ok(None),
            ModelChoice::Given(connection) => Ok(Some((**connection).clone())),
        }
    }

    /// What the question costs goes into the project's ledger, whether or not it is answered.
    pub(crate) async fn consult<T>(
        &self,
        project: i64,
        notes: &str,
        ask: impl AsyncFnOnce(&Interpreter) -> std::result::Result<T, Fault>,
    ) -> Result<T> {
        let connection = self.connection().await?.ok_or(ModelError::NotConnected)?;
        let model = Model::new(connection, &self.settings(project).await?.secrets(), &[]);
        let interpreter = Interpreter { model, notes: notes.into() };
        let answer = ask(&interpreter).await;
        self.store.add_calls(project, None, &interpreter.model.take_calls()).await?;
        Ok(answer.map_err(ModelError::Fault)?)
    }

    fn require_own_choice(&self) -> Result<()> {
        if matches!(self.machine.model, ModelChoice::Stored) { Ok(()) } else { Err(ModelError::Fixed.into()) }
    }
}

fn checked(ModelInput { settings, key }: ModelInput, stored: Option<Connection>) -> Result<Connection> {
    let ModelSettings { provider, url, model, reasoning, token_budget, deadline_seconds, sends_screenshots } = settings;
    let url = match url.filter(|url| !url.trim().is_empty()) {
        _ if provider == Provider::Codex => None,
        Some(url) => Some(model_url(&url).ok_or(ModelError::Url)?),
        None => Some(provider.home().ok_or(ModelError::Url)?),
    };
    let model = model.trim().to_owned();
    if !(1..=NAME_LIMIT).contains(&model.chars().count()) {
        return Err(ModelError::Name.into());
    }
    if token_budget == Some(0) || deadline_seconds.is_some_and(|seconds| !(1..=LONGEST_DEADLINE).contains(&seconds)) {
        return Err(ModelError::Limits.into());
    }
    // A key is never sent to another host than the one that it was given for.
    let is_same_host = |stored: &Connection| stored.url.as_ref().map(Url::origin) == url.as_ref().map(Url::origin);
    let key = key.map(|key| key.trim().to_owned()).or_else(|| stored.filter(is_same_host)?.key);
    let key = key.filter(|key| !key.is_empty() && provider != Provider::Codex);
    if key.as_ref().is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
        return Err(ModelError::Key.into());
    }
    Ok(Connection { provider, url, model, reasoning, key, token_budget, deadline_seconds, sends_screenshots })
}

/// The address is shown, so it may hold no key.
fn model_url(text: &str) -> Option<Url> {
    Url::parse(&checked_url(text).ok()?).ok().filter(|url| url.query_pairs().all(|(name, _)| name == "api-version"))
}
