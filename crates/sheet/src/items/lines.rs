//! Finds the lines of a cell, including those that were written side by side or as HTML.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::marker::{self, Number, Sureness};
use crate::words;

/// Only a cell that is HTML from end to end loses its tags, since a tag inside a sentence is what the case types.
pub(crate) fn without_html(text: &str) -> Cow<'_, str> {
    static WHOLE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^<(?:div|p|ol|ul|span)\b.*</(?:div|p|ol|ul|span)>$"));
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?([A-Za-z][A-Za-z0-9]*)[^<>]*>"));
    static BREAK_IN_LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"<br ?/?> *([0-9]{1,2}[.)]|- )"));
    if !text.contains('<') {
        return text.into();
    }
    if !WHOLE.is_match(text) {
        return BREAK_IN_LIST.replace_all(text, "\n$1");
    }
    let plain = TAG.replace_all(text, |tag: &Captures| match &tag[1] {
        "div" | "p" | "br" | "li" | "tr" => "\n",
        _ => "",
    });
    html_escape::decode_html_entities(&plain).replace('\u{a0}', " ").into()
}

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern")
}

/// Lines keep their indent.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let mut written = text.lines().filter(|line| !line.trim_start().is_empty());
    let mut lines = Vec::new();
    while let Some(line) = written.next() {
        let number_of = |line: &str| marker::number(line.trim_start()).map(|(number, _)| number);
        match number_of(line).filter(|number| number.sureness > Sureness::BeforeDigit) {
            Some(number) => {
                // Where the next number has a line of its own, one inside this line is only text.
                let is_next_below = || {
                    written.clone().take(20).find_map(number_of).is_some_and(|below| below.value == number.value + 1)
                };
                if next_number(line.trim_start(), number).is_none() || is_next_below() {
                    lines.push(line);
                } else {
                    split_numbered(line.trim_start(), number, &mut lines);
                }
            }
            None if line.len() == text.len() && is_barred(line) => lines.extend(line.split(" | ").map(str::trim)),
            None => lines.push(line),
        }
    }
    lines
}

/// Bars part phrases. Between single words they are a list that one sentence speaks of.
fn is_barred(line: &str) -> bool {
    line.contains('|')
        && line.contains(" | ")
        && line.split(" | ").all(|part| part.trim().contains([' ', ':', '=']) && !in_quotes(part))
}

fn split_numbered<'a>(mut line: &'a str, mut number: Number, lines: &mut Vec<&'a str>) {
    while let Some((at, next)) = next_number(line, number) {
        lines.push(line[..at].trim_end_matches([' ', '\t', '|', ';', ',']));
        (line, number) = (&line[at..], next);
    }
    lines.push(line);
}

fn next_number(line: &str, current: Number) -> Option<(usize, Number)> {
    // A space, a bar or a semicolon, before something that a number can start with.
    let is_gap = |pair: &[u8]| matches!(pair, [b' ' | b'\t' | b'|' | b';', b'0'..=b'9' | b'(' | b'S' | b's' | 0xe2]);
    line.as_bytes().windows(2).enumerate().filter(|(_, pair)| is_gap(pair)).find_map(|(gap, _)| {
        let (before, after) = line.split_at(gap + 1);
        let (next, rest) = marker::number(after)?;
        let follows = next.value == current.value + 1 && next.style == current.style;
        if !follows || next.sureness == Sureness::BeforeDigit || rest.trim().is_empty() || in_quotes(before) {
            return None;
        }
        // In "Go to page 2. Click Next" the number ends a sentence. A wide gap leaves no such doubt.
        let last_word = before[..gap].rsplit(' ').next().unwrap_or_default();
        let is_value = before.ends_with(' ') && words::BEFORE_VALUE.has(&last_word.to_lowercase());
        (!is_value).then_some((gap + 1, next))
    })
}

/// Whether a double quote is still open at the end of the text.
pub(super) fn in_quotes(text: &str) -> bool {
    text.matches(['"', '“', '”']).count() % 2 == 1
}
