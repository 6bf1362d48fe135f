//! The questions that Rowcall puts to a model. An answer is never taken at its word: a plan goes through the grammar's
//! gate, a repair is a number in a list, a look at a screenshot can only hold a case, and the rest are drafts.

mod answer;
mod drafts;
mod plan;
mod screen;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use drafts::Term;
use rowcall_core::{Case, Plan};
use rowcall_model::{Fault, Model, Purpose, Question};
use schemars::JsonSchema;
pub use screen::{Choice, Relation};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Rises when a prompt or an answer's form changes, so that what nobody accepted is asked again.
const PROMPT_VERSION: u32 = 1;

pub struct Interpreter {
    pub model: Model,
    /// The playbook's notes on the app.
    pub notes: String,
}

impl Interpreter {
    fn basis(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (PROMPT_VERSION, &self.model.connection().model, &self.notes).hash(&mut hasher);
        hasher.finish()
    }

    async fn ask_about<T: JsonSchema + DeserializeOwned>(
        &self,
        (case, plan): (&Case, &Plan),
        mut question: Question<'_>,
    ) -> Result<T, Fault> {
        if !self.notes.is_empty() && question.jpeg.is_none() {
            question.material["app_notes"] = self.notes.as_str().into();
        }
        self.ask(Question { case: Some(&case.hash), passwords: rowcall_lang::passwords_in(case, plan), ..question })
            .await
    }

    async fn ask<T: JsonSchema + DeserializeOwned>(&self, mut question: Question<'_>) -> Result<T, Fault> {
        question.passwords.extend(passwords_among(&question.material));
        self.model.ask(question).await
    }
}

fn question(purpose: Purpose, instructions: &str, material: Value) -> Question<'_> {
    Question { purpose, instructions, material, ..Question::default() }
}

fn passwords_among(material: &Value) -> Vec<String> {
    match material {
        Value::String(text) => text.lines().flat_map(rowcall_lang::passwords_in_text).collect(),
        Value::Array(items) => items.iter().flat_map(passwords_among).collect(),
        // Rowcall's own words for a sentence have no password that the sentence lacks.
        Value::Object(fields) => {
            fields.iter().filter(|(name, _)| *name != "read_as").flat_map(|(_, field)| passwords_among(field)).collect()
        }
        _ => Vec::new(),
    }
}
