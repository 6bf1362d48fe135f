use rowcall_core::{Lookup, Move, Output, Parameter, Routine};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Observed, Text};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Routines {
    /// Those of all the project's sheets.
    pub routines: Vec<RoutineEntry>,
    /// Those that this machine declares.
    pub commands: Vec<DeclaredCommand>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RoutineEntry {
    pub routine: Routine,
    /// The name of the sheet whose playbook holds it, if that is another.
    pub from_sheet: Option<String>,
    /// How many of this sheet's cases call it.
    pub cases: u32,
    /// What it lacks before it can be used.
    pub lacks: Option<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DeclaredCommand {
    pub name: String,
    pub parameters: Vec<String>,
    pub writes: bool,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoutineInput {
    pub routine: Routine,
    /// The name that it had, when it is edited. Without it, a name that is taken is refused.
    pub replaces: Option<String>,
}

/// What saving a routine would do.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RoutinePreview {
    /// Why it cannot be saved.
    pub faults: Vec<Text>,
    /// What it lacks before it can be used. It can be saved all the same.
    pub lacks: Option<Text>,
    /// Its work looks as if it changes data.
    pub may_write: bool,
    /// How many of this sheet's cases would call it.
    pub cases: u32,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DemonstrationInput {
    /// The browser is brought to where this question's first case needs the sentence done.
    pub question: Option<String>,
    /// Otherwise it opens the first page as this account, or as the default one.
    pub role: Option<String>,
    pub environment: Option<u32>,
}

/// A live browser, and what has been done in it so far.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Demonstration {
    pub url: String,
    /// Of its viewport, in which gestures are measured.
    pub width: u32,
    pub height: u32,
    pub steps: Vec<Move>,
    /// A native dropdown was clicked, whose list no picture shows. Offer these, and answer with a `choose` gesture.
    pub options: Vec<String>,
    /// The page asks for a file. Answer with an `attach` gesture.
    pub wants_file: bool,
}

/// What one demonstration came to.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Take {
    pub steps: Vec<Move>,
    /// What its last step was seen to do, the best proof first.
    pub changes: Vec<Observed>,
    /// An identifier that appeared.
    pub outputs: Vec<Output>,
    pub signs: Vec<String>,
    /// It sent a request that may write, or pressed something such as Save.
    pub writes: bool,
    /// A suggestion.
    pub already_there: Option<Lookup>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TwoTakes {
    pub first: Take,
    pub second: Take,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Alignment {
    /// The first, with `{{parameter}}` wherever the two differ, and only the changes that both had.
    pub take: Take,
    pub parameters: Vec<Parameter>,
    pub warnings: Vec<Text>,
}
