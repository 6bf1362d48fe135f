//! What one header says, before its neighbours and its cells are looked at.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::words;

/// The meanings in `vocabulary/columns.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Id,
    Serial,
    GroupId,
    StepNumber,
    Title,
    Case,
    Description,
    Scenario,
    Minor,
    Feature,
    Category,
    Folder,
    SuiteId,
    SuiteParent,
    Precondition,
    Steps,
    Data,
    Expected,
    Outcome,
    Check,
    Gherkin,
    AlignedSteps,
    AlignedData,
    AlignedExpected,
    Role,
    Priority,
    Environment,
    Note,
    Result,
    Status,
    Bug,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub kind: Kind,
    /// The alias's place in its list.
    pub rank: usize,
    /// False when the header only ends like an alias.
    pub exact: bool,
}

static ALIASES: LazyLock<HashMap<String, (Kind, usize)>> =
    LazyLock::new(|| words::index(include_str!("../../vocabulary/columns.toml")));

impl Kind {
    pub fn names_a_case(self) -> bool {
        matches!(self, Self::Title | Self::Case | Self::Description | Self::Scenario | Self::Minor | Self::Feature)
    }

    pub fn is_steps(self) -> bool {
        matches!(self, Self::Steps | Self::AlignedSteps)
    }

    pub fn is_expected(self) -> bool {
        matches!(self, Self::Expected | Self::AlignedExpected)
    }

    pub fn is_aligned(self) -> bool {
        matches!(self, Self::AlignedSteps | Self::AlignedData | Self::AlignedExpected)
    }
}

impl Meaning {
    /// The header is an alias, perhaps numbered, or with a hint or a translation beside it.
    pub fn exact(header: &str) -> Option<Self> {
        Self::alias(header).or_else(|| {
            let parts: Vec<_> =
                header.split(['(', ')', '[', ']', '\n']).filter(|part| !part.trim().is_empty()).collect();
            let first = parts.first()?;
            let main = Self::alias(first).or_else(|| Self::pair(first));
            let is_vague = main.is_none_or(|main| matches!(main.kind, Kind::Result | Kind::Status));
            let telling = parts[1..].iter().take(2).find_map(|part| {
                let hint = Self::alias(part)?;
                let lists_results = hint.kind == Kind::Status && part.contains('/');
                (lists_results || main.is_none() || is_vague && hint.kind == Kind::Expected).then_some(hint)
            });
            telling.or(main)
        })
    }

    /// Also allows for a slip of the keys, and for words before the alias.
    pub fn loose(header: &str) -> Option<Self> {
        Self::exact(header).or_else(|| {
            let header = header.split(['(', '[', '\n']).next()?.trim();
            Self::misspelt(&words::key(header)).or_else(|| Self::by_edges(header))
        })
    }

    fn alias(text: &str) -> Option<Self> {
        let key = words::key(text);
        let found = ALIASES.get(&key).or_else(|| ALIASES.get(key.replace('#', "").trim_end_matches(char::is_numeric)));
        found.map(|&(kind, rank)| Self { kind, rank, exact: true })
    }

    /// `Module / Feature` is what comes first, but `Steps / Expected` holds action and outcome together.
    fn pair(text: &str) -> Option<Self> {
        let (first, second) = [" 및 ", " and ", "/", "&", "·"].iter().find_map(|joint| text.split_once(joint))?;
        let (first, second) = (Self::alias(first)?, Self::alias(second)?);
        Some(if first.kind.is_steps() && second.kind.is_expected() {
            Self { kind: Kind::Check, ..first }
        } else {
            first
        })
    }

    fn misspelt(key: &str) -> Option<Self> {
        let slips = match key.len() {
            _ if !key.is_ascii() => return None,
            0..7 => return None,
            7..13 => 1,
            _ => 2,
        };
        let near = ALIASES.iter().filter(|(alias, _)| alias.len().abs_diff(key.len()) <= slips);
        let (distance, (kind, rank)) = near.map(|(alias, found)| (strsim::osa_distance(alias, key), *found)).min()?;
        (distance <= slips).then_some(Self { kind, rank, exact: true })
    }

    /// In both languages a header's last word says what it is, except that "expected" and "actual" decide alone.
    fn by_edges(header: &str) -> Option<Self> {
        if header.chars().count() > 40 || header.split_whitespace().count() > 5 {
            return None;
        }
        let mut starts =
            header.char_indices().zip(header.char_indices().skip(1)).filter_map(|((_, before), (at, _))| {
                let in_korean = !before.is_ascii() && header[at..].chars().count() >= 2;
                (in_korean || !before.is_alphanumeric()).then_some(at)
            });
        let ending = starts.find_map(|at| Self::alias(&header[at..])).map(|found| found.kind);
        let kind = match ending {
            Some(Kind::Other) => Kind::Other,
            _ if words::EXPECTED_HEADER.starts(header) => Kind::Expected,
            _ if words::ACTUAL_HEADER.starts(header) => Kind::Status,
            ending => ending?,
        };
        Some(Self { kind, rank: usize::MAX, exact: false })
    }
}
