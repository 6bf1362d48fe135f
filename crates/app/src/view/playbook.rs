use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CaseHeading, Readiness, Text};

/// What one sheet has been taught.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Playbook {
    pub vocabulary: Vec<Term>,
    /// About the app. They are given to a model with each case, and the rules do not read them.
    pub notes: String,
}

/// Outside quotes, the word is read as if the meaning stood there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub word: String,
    pub meaning: String,
}

/// What saving a vocabulary would do.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct VocabularyPreview {
    /// A changed meaning is one removed and one added.
    pub added: Vec<Term>,
    pub removed: Vec<Term>,
    pub warnings: Vec<TermWarning>,
    /// How many cases would be read otherwise.
    pub affected: u32,
    /// The first 100 of them.
    pub cases: Vec<AffectedCase>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TermWarning {
    pub text: Text,
    /// The vocabulary cannot be saved like this.
    pub blocks: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AffectedCase {
    pub heading: CaseHeading,
    pub before: Readiness,
    pub after: Readiness,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Conversation {
    /// Oldest first. The last is the one to carry out.
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub request: String,
    /// As it was before the request.
    pub vocabulary: Vec<Term>,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NotesInput {
    /// A folder on this computer, or a git URL. The pages of the sheet's last run are always used.
    pub repository: Option<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NotesDraft {
    pub notes: String,
    /// How many pages and source files it was drafted from.
    pub pages: u32,
    pub files: u32,
}

/// A table's columns, as a layout gives them.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MappingQuestion {
    pub tab: Option<String>,
    pub columns: Vec<ColumnSamples>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ColumnSamples {
    pub header: String,
    pub samples: Vec<String>,
}
