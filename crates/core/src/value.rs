//! What is typed, chosen or expected. Whatever the sheet spells out, in the sentence or its data column, is text here.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// Words of the sentence, which the page may format or capitalise its own way.
    Text(String),
    /// Copy in quotes or on a line of its own, which must match character for character.
    Quoted(String),
    /// What this case put into the named field, or into the last one.
    Entered {
        field: Option<String>,
    },
    /// What the row that this case picked showed.
    Picked,
    DaysFromToday(i32),
    DayOfThisMonth(u8),
    /// The user name of the account that `role` names, or of the case's own account.
    User {
        role: Option<String>,
    },
    Password {
        role: Option<String>,
    },
    Generated(InputClass),
    /// The sentence gives none. The target's words, the data column or the project's values may.
    Unstated,
}

/// A description of input, from which the same text is made on every run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputClass {
    /// "Any text".
    Any,
    /// Characters of these alphabets only, or of one that suits the field if none is given.
    Characters {
        alphabets: Vec<Alphabet>,
        length: Option<(Comparison, u32)>,
    },
    /// Not in the field's format, such as an e-mail address without `@`.
    Malformed,
    /// Well formed but matching nothing: a wrong password, an unknown keyword, a value unlike the one before.
    Unmatched,
    /// A date before the one that this case entered last.
    EarlierDate,
    LaterDate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Alphabet {
    Lowercase,
    Uppercase,
    Hangul,
    Digits,
    Symbols,
    Spaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
}

impl Comparison {
    pub fn holds<T: PartialOrd>(self, actual: T, bound: T) -> bool {
        match self {
            Self::Exactly => actual == bound,
            Self::AtLeast => actual >= bound,
            Self::AtMost => actual <= bound,
            Self::MoreThan => actual > bound,
            Self::FewerThan => actual < bound,
        }
    }
}

impl Value {
    /// The text, where the sheet spells it out.
    pub fn literal(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Quoted(text) => Some(text),
            _ => None,
        }
    }
}
