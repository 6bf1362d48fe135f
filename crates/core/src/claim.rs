//! One checkable statement of an expected result.

use serde::{Deserialize, Serialize};

use crate::{Comparison, ModelMark, Pick, Source, Target, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub source: Source,
    /// Index of the step on whose settled screen the claim is read.
    pub step: usize,
    /// The sheet itself names that step, by number or by a trigger such as "저장 시".
    pub tied: bool,
    pub reading: Reading,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_model: Option<ModelMark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taught: Option<Taught>,
}

/// Where a claim comes from that no sentence of the sheet spells out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Taught {
    /// A person said that this is what the sentence means.
    Answer,
    /// It proves a routine that a step calls. It can fail the case, and cannot pass it alone.
    Routine,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Check(Box<Check>),
    /// A remark that the steps do not exercise. It is listed as unchecked and does not hold the case.
    Note,
    /// A matter of taste, or no sign of success is named: "works properly".
    Vague,
    /// It happens where the browser cannot see: a mailbox, a database, another device.
    OffScreen,
    /// These words were not understood.
    Unread(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub subject: Target,
    pub predicate: Predicate,
    pub negated: bool,
    pub timing: Timing,
}

/// What the verb says about the moment before the step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// Nothing: "is shown", 표시된다.
    #[default]
    Plain,
    /// It was not so before: "appears", "opens", "changes to", "is added", 나타난다, 추가된다.
    Becomes,
    /// It was so before: "remains", "still", 유지된다, 남아 있다.
    Stays,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Predicate {
    /// The subject is on the screen. For a page: the browser is on it. For an unnamed list: it has rows.
    Shown,
    /// The subject was there and is no longer: closed, disappeared, removed.
    Gone,
    /// The subject shows this text, as whole words. With no place named, the subject is the unnamed page.
    Says(Value),
    /// A message conveys these content words, given without endings, when the sheet only paraphrases it.
    Mentions(Vec<String>),
    /// The whole value of a field, cell, labelled text, dropdown or button is this.
    Is(Value),
    /// The value is any of these.
    OneOf(Vec<Value>),
    /// A date or number lies in this range, ends included.
    Between(Value, Value),
    /// The subject's value begins with this text. For a file, its name does.
    Starts(Value),
    Ends(Value),
    /// The subject's number or date stands in this relation to the bound: "at most $120", 2024-03-01 이후.
    Compares(Comparison, Value),
    /// The subject has exactly one match of this regular expression or, if it becomes so, exactly one new match.
    Matches(String),
    /// A field holds nothing.
    Empty,
    State(State),
    /// How many rows a list or downloaded file has, or how many options a dropdown has.
    Count(Comparison, u32),
    /// How many records a list has over all its pages: 총 137건.
    Total(u32),
    /// The subject's text or value differs from before the step.
    Changed,
    /// The subject's number, or a list's row count, moves in this direction, by this much if stated.
    Moves {
        up: bool,
        by: Option<f64>,
    },
    /// The subject is a column, or a list when the sheet names none.
    Sorted {
        descending: bool,
        by: SortKey,
    },
    /// A list's rows, a menu's entries or (for an unnamed column) a table's headers come in this order.
    InOrder(Vec<String>),
    /// A list shows this one of its pages.
    OnPage(Pick),
    /// The field took no more than `max` characters or, with none, refused the class of input that was tried.
    /// An unnamed field is the one last typed into.
    Limited {
        max: Option<u32>,
    },
    Downloaded,
    SignedIn,
    /// What the case entered is in the app's data afterwards.
    Saved,
    /// The subject's text, fill or border has this colour, by its English name.
    Coloured(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Enabled,
    Editable,
    /// Checked, switched on, selected, or the current tab or menu entry.
    Selected,
    Expanded,
    Focused,
    Invalid,
    Required,
    /// A field hides what is typed, or a text has characters replaced by `*` or dots.
    Masked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SortKey {
    /// Whatever the column holds.
    #[default]
    Natural,
    /// "Newest first", 최신순.
    Date,
    /// "A to Z", 가나다순.
    Alphabet,
}

impl Claim {
    pub fn check(&self) -> Option<&Check> {
        match &self.reading {
            Reading::Check(check) => Some(check),
            _ => None,
        }
    }
}
