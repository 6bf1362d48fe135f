//! Proposals for a playbook, which do nothing until a person saves them, and the test of a connection.

use rowcall_model::{Fault, Purpose};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Interpreter, question};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Term {
    pub word: String,
    pub meaning: String,
}

impl Interpreter {
    /// Any answer of the right form will do.
    pub async fn test(&self) -> Result<(), Fault> {
        #[derive(Deserialize, JsonSchema)]
        struct Pong {
            #[expect(dead_code, reason = "it only has to be there")]
            ready: bool,
        }
        self.ask::<Pong>(question(Purpose::Test, "Say that you are ready.", json!({}))).await.map(drop)
    }

    /// Takes each column's header and samples, and gives roles by the columns' indexes.
    pub async fn propose_mapping<Role: JsonSchema + DeserializeOwned>(
        &self,
        columns: &[(&str, &[String])],
    ) -> Result<Vec<(usize, Role)>, Fault> {
        #[derive(Deserialize, JsonSchema)]
        struct Proposal<Role> {
            columns: Vec<Column<Role>>,
        }
        #[derive(Deserialize, JsonSchema)]
        struct Column<Role> {
            number: usize,
            role: Role,
        }
        // With its header before it, a sample from a column of passwords is known for one.
        let column = |(number, (header, samples)): (usize, &(&str, &[String]))| {
            let samples: Vec<_> = samples.iter().map(|sample| format!("{header}: {sample}")).collect();
            json!({ "number": number, "header": header, "samples": samples })
        };
        let material = json!({ "columns": columns.iter().enumerate().map(column).collect::<Vec<_>>() });
        let proposal: Proposal<Role> =
            self.ask(question(Purpose::Mapping, include_str!("../prompts/mapping.txt"), material)).await?;
        let known = proposal.columns.into_iter().filter(|column| column.number < columns.len());
        Ok(known.map(|column| (column.number, column.role)).collect())
    }

    /// Each turn of the conversation is a request with the vocabulary as it was before it. The last is the one to carry out.
    pub async fn refine_vocabulary(&self, turns: &[(&str, Vec<Term>)]) -> Result<Vec<Term>, Fault> {
        #[derive(Deserialize, JsonSchema)]
        struct Refined {
            vocabulary: Vec<Term>,
        }
        let turn = |(request, vocabulary): &(&str, Vec<Term>)| json!({ "request": request, "vocabulary": vocabulary });
        let mut turns: Vec<Value> = turns.iter().map(turn).collect();
        let mut material = turns.pop().unwrap_or_else(|| json!({}));
        material["conversation"] = turns.into();
        let refined: Refined =
            self.ask(question(Purpose::Vocabulary, include_str!("../prompts/vocabulary.txt"), material)).await?;
        Ok(refined.vocabulary)
    }

    /// From a line for each page that was seen, and one for each source file.
    pub async fn draft_notes(&self, pages: &[String], files: &[String]) -> Result<String, Fault> {
        #[derive(Deserialize, JsonSchema)]
        struct Draft {
            notes: String,
        }
        let material = json!({ "pages": pages, "labels_in_source_files": files });
        let draft: Draft = self.ask(question(Purpose::Notes, include_str!("../prompts/notes.txt"), material)).await?;
        Ok(draft.notes)
    }
}
