//! The results that people wrote down.

use std::collections::HashMap;
use std::sync::LazyLock;

use rowcall_core::Recorded;
use serde::Deserialize;

use crate::words;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    NotApplicable,
    Pass,
    NotRun,
    Blocked,
    Fail,
}

static MARKS: LazyLock<HashMap<String, (Mark, usize)>> =
    LazyLock::new(|| words::index(include_str!("../vocabulary/results.toml")));

impl Mark {
    /// Reads a word, a word with a comment such as `Fail (cosmetic)`, or a history such as `F/P`, whose end counts.
    pub fn of(text: &str) -> Option<Self> {
        Self::word(text).or_else(|| {
            let start = text.split(['(', '[', ':', '\n']).next()?.split(" - ").next()?;
            let history = start.split(['/', ',', '→', '>']).map(Self::word);
            Self::word(start).or_else(|| history.collect::<Option<Vec<_>>>()?.pop())
        })
    }

    pub fn word(text: &str) -> Option<Self> {
        MARKS.get(&words::key(text)).map(|(mark, _)| *mark)
    }
}

impl From<Mark> for Recorded {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Pass => Self::Pass,
            Mark::NotRun | Mark::NotApplicable => Self::NotRun,
            Mark::Blocked => Self::Blocked,
            Mark::Fail => Self::Fail,
        }
    }
}
