//! Dates and ids differ from run to run. They are compared by their shape, unless the case is about them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rowcall_screen::words::has_term;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern")
}

static MOMENTS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?ix)
        [0-9]{4} \s?[-./년]\s? [0-9]{1,2} \s?[-./월]\s? [0-9]{1,2}
        | [0-9]{1,2} [-./] [0-9]{1,2} [-./] [0-9]{4}
        | (?:[0-9]{1,2}\s)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\s (?:[0-9]{1,2},?\s)? [0-9]{4}
        | (?:오[전후]\s)? [0-9]{1,2}:[0-9]{2} (?::[0-9]{2})? (?:\s?[ap]\.?m\.?)?",
    )
});
/// Opening hours and time slots are no clock.
static HOURS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[0-9]:(?:00|30)(?:\s?[ap]\.?m\.?)?\s*(?:[~–-]|to)\s*(?:오[전후]\s)?[0-9]{1,2}:(?:00|30)\b")
});
static AGES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:[0-9]+|an?) (?:second|minute|hour|day|week|month|year)s? ago|just now|[0-9]+ ?(?:초|분|시간|일|주|개월|년) 전|방금(?: 전)?",
    )
});
static IDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|#[0-9]+|[a-z]+[-_][0-9]{4,}(?:-[0-9]+)*")
});
static PARTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+|[A-Za-z]+|오[전후]"));

#[derive(Clone, Copy)]
pub struct Volatile {
    dates: bool,
    ids: bool,
}

impl Volatile {
    pub fn apart_from<'s>(sentences: impl Iterator<Item = &'s str>) -> Self {
        let said = sentences.collect::<Vec<_>>().join("\n");
        Self {
            dates: !has_term("about_dates", &said) && !MOMENTS.is_match(&said),
            ids: !has_term("about_ids", &said) && !IDS.is_match(&said),
        }
    }

    /// The text with one mark for each part that may change. Separators stay, so another format is another shape.
    pub fn shape(self, text: &str) -> String {
        let mut shape = text.to_owned();
        if self.dates && !HOURS.is_match(text) {
            shape =
                MOMENTS.replace_all(&shape, |found: &Captures| PARTS.replace_all(&found[0], "∗").into_owned()).into();
            shape = AGES.replace_all(&shape, "∗").into();
        }
        if self.ids { IDS.replace_all(&shape, "∗").into() } else { shape }
    }

    /// A number by itself in a path is a record's id.
    pub fn shape_of_path(self, path: &str) -> String {
        let is_an_id = |part: &str| self.ids && part.parse::<u64>().is_ok();
        self.shape(&path.split('/').map(|part| if is_an_id(part) { "∗" } else { part }).collect::<Vec<_>>().join("/"))
    }
}
