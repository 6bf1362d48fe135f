//! Each provider against a stand-in that gives its documented replies and errors.

mod faults;
mod stand_in;
mod wires;

use rowcall_core::Secrets;
use rowcall_model::{Connection, Fault, Model, Provider, Question};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

const KEY: &str = "sk-canary-5521";
const PASSWORD: &str = "plum\"tree-41";
const ANSWER: &str = r#"{"label":"Save","count":2}"#;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Answer {
    label: String,
    count: u32,
}

fn answer() -> Result<Answer, Fault> {
    Ok(Answer { label: "Save".into(), count: 2 })
}

fn connection(provider: Provider, url: &str) -> Connection {
    Connection {
        provider,
        url: Some(url.parse().unwrap()),
        model: "asked-for".into(),
        reasoning: None,
        key: Some(KEY.into()),
        token_budget: None,
        deadline_seconds: None,
        sends_screenshots: true,
    }
}

fn model(connection: Connection) -> Model {
    Model::new(connection, &Secrets::of([PASSWORD]), &[])
}

async fn ask_with(model: &Model, jpeg: Option<&[u8]>) -> Result<Answer, Fault> {
    let material = json!({ "sentence": format!("Type {PASSWORD}, {KEY} and hunter22") });
    let (passwords, most_items) = (vec!["hunter22".into()], vec![("count", 3)]);
    model.ask(Question { instructions: "Read.", material, jpeg, passwords, most_items, ..Question::default() }).await
}

async fn ask(model: &Model) -> Result<Answer, Fault> {
    ask_with(model, None).await
}
