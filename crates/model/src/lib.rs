//! Puts a question to a model and gets a typed answer, or a [`Fault`]. Every call is masked, timed, bounded and written
//! into the ledger here. Nothing here knows what the questions are about.

mod codex;
mod connection;
mod fault;
mod http;
mod ledger;
mod schema;
mod usage;
mod wire;

use std::time::Duration;

pub use connection::{Connection, Provider, Reasoning};
pub use fault::Fault;
use rowcall_core::Secrets;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Semaphore;
pub use usage::{Call, Purpose, Tokens, Usage};

use crate::ledger::Ledger;
use crate::wire::{Prompt, Reply};

const AT_ONCE: usize = 4;
const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A provider that asks for a longer pause is given up on.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const REPLY_BYTES: usize = 1 << 20;

/// One run's, or one request's, use of a model.
pub struct Model {
    connection: Connection,
    secrets: Secrets,
    client: Result<reqwest::Client, Fault>,
    ledger: Ledger,
    turns: Semaphore,
}

#[derive(Default)]
pub struct Question<'a> {
    pub purpose: Purpose,
    /// The content hash of the case that it is about.
    pub case: Option<&'a str>,
    pub instructions: &'a str,
    /// All that comes from a sheet, a page or a user. As JSON, no text in it can pass for the instructions.
    pub material: Value,
    pub jpeg: Option<&'a [u8]>,
    /// How long the answer's lists may be, by their names. A small model would otherwise repeat itself without end.
    pub most_items: Vec<(&'static str, usize)>,
    /// Masked besides the model's own secrets.
    pub passwords: Vec<String>,
}

impl Model {
    /// `earlier` calls count towards the budget.
    pub fn new(connection: Connection, secrets: &Secrets, earlier: &[Call]) -> Self {
        let ledger = Ledger::new(connection.token_budget, earlier);
        Self {
            secrets: secrets.and(connection.key.as_deref()),
            client: http::client(),
            ledger,
            connection,
            turns: Semaphore::new(AT_ONCE),
        }
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The calls that have ended since this was last asked.
    pub fn take_calls(&self) -> Vec<Call> {
        self.ledger.take_calls()
    }

    /// What stopped the calls, or else the last thing that went wrong.
    pub fn trouble(&self) -> Option<Fault> {
        self.ledger.trouble()
    }

    pub async fn ask<T: JsonSchema + DeserializeOwned>(&self, question: Question<'_>) -> Result<T, Fault> {
        let schema =
            schema::strict::<T>(if self.connection.takes_bounds() { question.most_items.clone() } else { Vec::new() });
        let secrets = self.secrets.and(&question.passwords);
        let prompt = Prompt {
            // Some servers ignore a schema, and others enforce it without showing it to the model.
            instructions: format!("{}\nAnswer with one JSON object of this schema:\n{schema}", question.instructions),
            material: secrets.mask(question.material.clone()).to_string(),
            jpeg: question.jpeg,
            schema,
        };
        let _turn = self.turns.acquire().await;
        let mut attempt = 1;
        loop {
            let entry = self.ledger.open(&question, &self.connection.model, attempt)?;
            let reply = tokio::time::timeout(self.connection.deadline(), self.call(&prompt)).await;
            let Reply { text, tokens, model, pause } =
                reply.unwrap_or_else(|_| Fault::TimedOut { seconds: self.connection.deadline().as_secs() }.into());
            let bytes = text.as_ref().map_or(0, |text| prompt.instructions.len() + prompt.material.len() + text.len());
            // A provider's message may quote the key.
            let answer = text.and_then(|text| typed(&text)).map_err(|fault| secrets.mask(fault).shortened());
            let pause = pause.unwrap_or(FIRST_PAUSE * attempt);
            let tries_again =
                answer.as_ref().is_err_and(Fault::may_pass) && attempt < ATTEMPTS && pause <= LONGEST_PAUSE;
            entry.close(tokens, secrets.mask(model), answer.as_ref().err(), bytes);
            if !tries_again {
                self.ledger.conclude(question.jpeg.is_some(), answer.as_ref().err());
                return answer;
            }
            tokio::time::sleep(pause).await;
            attempt += 1;
        }
    }

    async fn call(&self, prompt: &Prompt<'_>) -> Reply {
        let reply = match (wire::of(self.connection.provider), &self.client) {
            (None, _) => codex::exec(&self.connection, prompt).await,
            (Some(wire), Ok(client)) => http::post(client, wire, &self.connection, prompt).await,
            (_, Err(fault)) => Err(fault.clone()),
        };
        reply.unwrap_or_else(Reply::from)
    }
}

/// A server that ignores the schema puts thoughts, a fence or prose around the object.
fn typed<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let answer = text.rsplit_once("</think>").map_or(text, |(_, answer)| answer);
    let object = &answer[answer.find('{').ok_or(Fault::Nonsense)?..];
    serde_json::Deserializer::from_str(object).into_iter().next().and_then(Result::ok).ok_or(Fault::Nonsense)
}
