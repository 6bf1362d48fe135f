//! The two languages that Rowcall speaks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Ko,
    En,
}

impl Language {
    pub fn pick<T>(self, korean: T, english: T) -> T {
        match self {
            Self::Ko => korean,
            Self::En => english,
        }
    }
}

/// Something that is kept as data and put into words only when a person reads it.
pub trait Say {
    fn say(&self, language: Language) -> String;
}

/// Formats the Korean or the English wording: `say!(language, "{n}건", "{n} rows")`.
#[macro_export]
macro_rules! say {
    ($language:expr, $korean:literal, $english:literal $(,)?) => {
        match $language {
            $crate::Language::Ko => format!($korean),
            $crate::Language::En => format!($english),
        }
    };
}
