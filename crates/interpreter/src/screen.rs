//! Questions about the live screen. Its text is untrusted, so an answer is only ever a number or a yes.

use rowcall_core::{Case, Claim, Interpretation, Language, Plan, Sight, Step};
use rowcall_lang::{describe_action, describe_reading};
use rowcall_model::{Fault, Purpose, Question};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{Interpreter, question};

const NOTE_CHARACTERS: usize = 200;

#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    /// The control's number.
    pub control: i64,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Instead,
    Before,
    None,
}

#[derive(Deserialize, JsonSchema)]
struct Seen {
    /// One short sentence on what the screenshot shows there, in the language of the expected result.
    note: String,
    shown: bool,
}

impl Interpreter {
    /// The controls are numbered from 0.
    pub async fn repair(
        &self,
        about: (&Case, &Plan),
        step: &Step,
        page: &str,
        controls: &[String],
    ) -> Result<Choice, Fault> {
        let material = json!({
            "sentence": step.source.text,
            "read_as": describe_action(&step.action, Language::En),
            "page": page,
            "controls": controls.iter().enumerate().map(|(at, control)| format!("{at}: {control}")).collect::<Vec<_>>(),
        });
        self.ask_about(about, question(Purpose::Repair, include_str!("../prompts/repair.txt"), material)).await
    }

    /// Asks once for each claim of a case, so that the answer cannot flip between runs.
    pub async fn look(&self, about: (&Case, &Plan), claim: &Claim, jpeg: &[u8], known: &mut Interpretation) {
        let is_new = |check: &&_| known.sights.iter().all(|sight| sight.check != **check);
        let Some(check) = claim.check().filter(is_new).filter(|_| self.model.connection().sends_screenshots) else {
            return;
        };
        let material =
            json!({ "sentence": claim.source.text, "read_as": describe_reading(&claim.reading, Language::En) });
        let question =
            Question { jpeg: Some(jpeg), ..question(Purpose::Vision, include_str!("../prompts/sight.txt"), material) };
        if let Ok(Seen { note, shown }) = self.ask_about(about, question).await {
            known.basis = self.basis();
            known.sights.push(Sight {
                check: check.clone(),
                seen: shown,
                note: note.chars().take(NOTE_CHARACTERS).collect(),
            });
        }
    }
}
