//! A named piece of work that any sentence of the project may call.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Fingerprint, is_default};

/// Every request of a routine has it, and the studio refuses those that do.
pub const ROUTINE_HEADER: &str = "x-rowcall-routine";

/// Any of its texts may hold `{{name}}`: a parameter, a value of the project, or an earlier output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Routine {
    /// Unique in its project.
    pub name: String,
    /// Those that call it, such as `Order {{quantity}} of {{product}}`.
    #[serde(default)]
    pub sentences: Vec<String>,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    pub work: Work,
    /// What shows that it succeeded. All of it must hold.
    #[serde(default)]
    pub proof: Vec<Proof>,
    #[serde(default)]
    pub outputs: Vec<Output>,
    /// It changes the app's data, or may. It then needs a proof, `already_there`, and all three confirmations.
    #[serde(default = "unknown_counts_as_writing")]
    pub writes: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub already_there: Option<Lookup>,
    /// The routine that undoes it when the case is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clean_up: Option<String>,
    /// Technical signs of success, such as `POST /api/orders`. They never decide anything.
    #[serde(default)]
    pub signs: Vec<String>,
    #[serde(default)]
    pub confirmed: Confirmed,
}

fn unknown_counts_as_writing() -> bool {
    true
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    /// Used where neither the sentence nor the case has a value of that name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Work {
    /// Demonstrated, written in sentences, or some of each.
    Steps { steps: Vec<Move> },
    Request {
        method: String,
        /// A path in the app under test, or a whole address.
        url: String,
        /// Each as `Name: value`.
        #[serde(default)]
        headers: Vec<String>,
        #[serde(default)]
        body: String,
    },
    /// Only the name: what it runs stands in the machine's own configuration.
    Command { name: String },
}

impl Default for Work {
    fn default() -> Self {
        Self::Steps { steps: Vec::new() }
    }
}

/// One step of a routine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub act: Act,
    /// The sentence, address, value, option, key or file name, as the act needs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Option<Fingerprint>,
    /// Where a drag ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub onto: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Read as a sheet's step would be.
    #[default]
    Sentence,
    Open,
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Drag,
    Enter,
    /// What was typed is not kept. The text is empty for the account's password, or else a secret's `{{name}}`.
    EnterPassword,
    Choose,
    Tick,
    Untick,
    Press,
    Attach,
    /// The answer to the browser's own dialog.
    Accept,
    Dismiss,
    Back,
    Reload,
    /// A check that the app filled the field with the text or, if there is none, with anything.
    Expect,
}

/// One sign of success that a person would look for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub kind: ProofKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Option<Fingerprint>,
}

/// The reply to a request or a command takes only `shows` and `identifier`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProofKind {
    /// Read as a sheet's expected result would be.
    #[default]
    Sentence,
    Shows,
    /// The text was not there before the last step.
    Appears,
    Disappears,
    /// What the case typed into the field that the text names appears.
    EntryAppears,
    /// Every row of the list has what the case entered last.
    RowsHaveEntry,
    /// Exactly one new match of the regular expression appears.
    Identifier,
    PageOpens,
    DialogOpens,
    DialogCloses,
    /// The list has as many rows as the text says.
    Rows,
    RowAdded,
    RowRemoved,
    /// The element's value is the text.
    Holds,
    /// The same, and it was not before.
    ChangesTo,
    /// What the sheet's sentence says is true of this element.
    IsAbout,
}

/// Later steps have it as `{{name}}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Output {
    pub name: String,
    /// A regular expression. The output is its first group, or all of its match.
    pub pattern: String,
}

/// Tells whether a routine's work is done already. With no steps, it looks at the present screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    pub work: Work,
    pub proof: Vec<Proof>,
}

/// What a person has looked over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirmed {
    pub steps: bool,
    pub proof: bool,
    pub already_there: bool,
}

impl Routine {
    pub fn is_usable(&self) -> bool {
        let Confirmed { steps, proof, already_there } = self.confirmed;
        !self.writes || steps && proof && already_there && self.already_there.is_some() && !self.proof.is_empty()
    }
}

impl Proof {
    pub fn new(kind: ProofKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), element: None }
    }
}

impl Move {
    pub fn new(act: Act, text: impl Into<String>, element: Option<Fingerprint>) -> Self {
        Self { act, text: text.into(), element, onto: None }
    }
}
