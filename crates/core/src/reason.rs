//! Why a case got its verdict, and what was seen. Both are data, put into words here alone.

use serde::{Deserialize, Serialize};

use crate::{Language, Say, Source, say};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    AllHold { claims: usize },
    Violated { source: Source, observed: Finding },
    BrowserMissing,
    Unreachable { url: String, cause: String },
    PasswordRefused { role: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Seen(String),
}

impl Say for Reason {
    fn say(&self, language: Language) -> String {
        say!(language, "{self:?}", "{self:?}")
    }
}

impl Say for Finding {
    fn say(&self, language: Language) -> String {
        say!(language, "{self:?}", "{self:?}")
    }
}
