//! Cuts text into words, sentences and lists without looking inside quotes, brackets, parentheses or addresses.
//!
//! Every piece is a slice of the text that it came from, so the text between two pieces can be had back as written.

use rowcall_core::placeholder;
use rowcall_core::text::{is_hangul, is_in_a_word};

/// Words, with each of `, ; : > -> →` as a word of its own.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_start().len();
        at = start + separator(text, start).unwrap_or(0);
        if at == start {
            let is_address = is_address(&text[start..]);
            loop {
                at += plain_length(&text[at..]);
                let Some(letter) = text[at..].chars().next().filter(|letter| !letter.is_whitespace()) else { break };
                // An address holds any mark but the one that ends it.
                let ends_address =
                    matches!(letter, ',' | ';') && text[at + 1..].chars().next().is_none_or(char::is_whitespace);
                if (!is_address || ends_address) && separator(text, at).is_some() {
                    break;
                }
                at = closing(text, at).unwrap_or(at + letter.len_utf8());
            }
        }
        (at > start).then(|| &text[start..at])
    })
}

/// The tester left a part open, as in "Welcome, {name}". A `{{name}}` will be filled in.
pub fn has_a_blank(text: &str) -> bool {
    text.matches(['{', '}']).count() > 4 * placeholder::names(text).count()
}

/// A letter or digit of either language, which neither separates nor opens anything.
pub fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || is_hangul(letter)
}

/// Hangul after a word may be its particle or ending. Any other letter or digit makes it another word.
pub fn lengthens_a_word(letter: char) -> bool {
    is_in_a_word(letter) && !is_hangul(letter)
}

/// How many bytes of letters and digits the text begins with. Hangul's block is told by its first byte in UTF-8.
fn plain_length(text: &str) -> usize {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, 0xea..=0xed | 0x80..=0xbf);
    text.bytes().take_while(is_plain).count()
}

fn separator(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (before, after) = (at.checked_sub(1).map(|at| bytes[at]), bytes.get(at + 1).copied());
    let in_number = || before.is_some_and(|b| b.is_ascii_digit()) && after.is_some_and(|b| b.is_ascii_digit());
    match bytes.get(at)? {
        b',' | b':' if in_number() => None,
        b',' | b':' | b';' => Some(1),
        b'-' | b'=' if after == Some(b'>') => Some(2),
        b'>' if before != Some(b'>') && !matches!(after, Some(b'>' | b'=')) => Some(1),
        0xe2 if text[at..].starts_with(['→', '⇒', '▶', '›']) => Some(3),
        _ => None,
    }
}

/// Where the quote or parenthesis that opens here ends.
fn closing(text: &str, at: usize) -> Option<usize> {
    let opener = text[at..].chars().next()?;
    let closer = match opener {
        '"' => '"',
        '\'' if !text[..at].ends_with(|letter: char| letter.is_ascii_alphanumeric()) => '\'',
        '<' if text[at + 1..].starts_with(char::is_alphabetic) => '>',
        '(' => ')',
        '[' => ']',
        '「' => '」',
        '『' => '』',
        '【' => '】',
        '⟦' => '⟧',
        _ => return None,
    };
    let inside = at + opener.len_utf8();
    let mut depth = 0;
    for (offset, letter) in text[inside..].char_indices() {
        let end = inside + offset + letter.len_utf8();
        let is_apostrophe = letter == '\'' && text[end..].starts_with(|next: char| next.is_ascii_alphabetic());
        if letter == closer && !is_apostrophe {
            if depth == 0 {
                return Some(end);
            }
            depth -= 1;
        } else if letter == opener && opener != closer {
            depth += 1;
        }
    }
    None
}

/// A quote or parenthesis, and the text on either side of it.
#[derive(Clone, Copy)]
pub struct Enclosed<'a> {
    pub before: &'a str,
    pub inside: &'a str,
    pub after: &'a str,
    is_aside: bool,
}

fn enclosures(text: &str) -> impl Iterator<Item = Enclosed<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(letter) = text[at..].chars().next() {
            let (start, width) = (at, letter.len_utf8());
            at += width;
            if !is_plain(letter)
                && let Some(end) = closing(text, start)
            {
                at = end;
                let (before, after) = (text[..start].trim_end(), text[end..].trim_start());
                return Some(Enclosed {
                    before,
                    inside: text[start + width..end - width].trim(),
                    after,
                    is_aside: letter == '(',
                });
            }
        }
        None
    })
}

pub fn quotes(text: &str) -> impl Iterator<Item = Enclosed<'_>> {
    enclosures(text).filter(|found| !found.is_aside)
}

pub fn asides(text: &str) -> impl Iterator<Item = Enclosed<'_>> {
    enclosures(text).filter(|found| found.is_aside)
}

/// What is inside, if the whole text is one quote.
pub fn unquote(text: &str) -> Option<&str> {
    quotes(text).next().filter(|quote| quote.before.is_empty() && quote.after.is_empty()).map(|quote| quote.inside)
}

pub fn unquoted(text: &str) -> &str {
    unquote(text).unwrap_or(text)
}

/// The text without the parenthesis that ends it, and what that holds.
pub fn split_aside(text: &str) -> (&str, Option<&str>) {
    let last = text.ends_with(')').then(|| asides(text).last()).flatten();
    match last.filter(|aside| aside.after.is_empty() && !aside.before.is_empty()) {
        Some(aside) => (aside.before, Some(aside.inside)),
        None => (text, None),
    }
}

/// The two sides of `key : value` or `key = value`.
pub fn pair(text: &str) -> Option<(&str, &str)> {
    let mark = words(text).find_map(|word| match word.find('=') {
        Some(at) if word != "=>" && !is_address(word) && quotes(word).next().is_none() => Some(&word[at..=at]),
        _ => (word == ":").then_some(word),
    })?;
    Some((upto(text, mark), past(text, mark))).filter(|(key, _)| !key.is_empty())
}

/// The non-empty pieces between the words that `divides` picks.
pub fn split<'a>(text: &'a str, divides: impl Fn(&'a str) -> bool) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    for word in words(text).filter(|word| divides(word)) {
        pieces.push(upto(rest, word));
        rest = past(rest, word);
    }
    pieces.push(rest);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The text on either side of the first of these words, if there is some on both.
pub fn around<'a>(text: &'a str, is_joint: impl Fn(&'a str) -> bool) -> Option<(&'a str, &'a str)> {
    let joint = words(text).skip(1).find(|word| is_joint(word))?;
    Some((upto(text, joint), past(text, joint))).filter(|(_, after)| !after.is_empty())
}

pub fn first_word(text: &str) -> &str {
    words(text).next().unwrap_or_default()
}

pub fn last_word(text: &str) -> &str {
    words(text).last().unwrap_or_default()
}

pub fn has_quote(text: &str) -> bool {
    quotes(text).next().is_some()
}

/// Begins as the grammar's own English words do, and no label, value or quote.
pub fn is_lowercase(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_lowercase())
}

/// A number, an amount of money, a date or a time: 12, -$8.00, 3,000원, 2030-01-05.
pub fn is_figure(word: &str) -> bool {
    word.trim_start_matches(['-', '+', '$', '€', '£', '₩', '₹', '¥'])
        .starts_with(|letter: char| letter.is_ascii_digit())
}

pub fn is_arrow(word: &str) -> bool {
    matches!(word, ">" | "->" | "=>" | "→" | "⇒" | "▶" | "›")
}

pub fn is_address(text: &str) -> bool {
    let is_path = text.strip_prefix('/').is_some_and(|rest| {
        rest.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '#' | '-' | '_' | '?' | '~'))
            || rest.starts_with("{{")
    });
    is_path || ["http://", "https://", "www."].iter().any(|scheme| text.starts_with(scheme))
}

pub fn has_hangul(text: &str) -> bool {
    text.chars().any(is_hangul)
}

/// Written as a label is, like "Save" and unlike "save" or "SAVE".
pub fn is_capitalised(word: &str) -> bool {
    matches!(word.as_bytes(), [first, second, ..] if first.is_ascii_uppercase() && second.is_ascii_lowercase())
}

/// Holds a digit or a sign that ordinary words lack, as codes, dates, addresses and file names do.
pub fn is_code(word: &str) -> bool {
    let inner = word.trim_end_matches(['.', '!', '?']);
    inner.contains(|letter: char| letter.is_ascii_digit() || matches!(letter, '@' | '_' | '.' | '!' | '#' | '/' | '$'))
}

/// Drops the punctuation that joins a piece to its neighbours.
pub fn trim(text: &str) -> &str {
    let text = text.trim_matches([' ', ',', ';', ':']);
    let text = text.strip_prefix("- ").unwrap_or(text);
    text.strip_suffix(" -").unwrap_or(text)
}

fn offset(text: &str, piece: &str) -> usize {
    (piece.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len())
}

fn end_offset(text: &str, piece: &str) -> usize {
    (piece.as_ptr() as usize + piece.len()).saturating_sub(text.as_ptr() as usize).min(text.len())
}

/// The text before a piece of it.
pub fn upto<'a>(text: &'a str, piece: &str) -> &'a str {
    text.get(..offset(text, piece)).unwrap_or(text).trim_end()
}

/// The text as far as the end of a piece of it.
pub fn through<'a>(text: &'a str, piece: &str) -> &'a str {
    text.get(..end_offset(text, piece)).unwrap_or(text)
}

/// The text from the start of one piece of it to the end of another.
pub fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    through(from(text, first), last)
}

/// The text from the start of a piece of it.
pub fn from<'a>(text: &'a str, piece: &str) -> &'a str {
    text.get(offset(text, piece)..).unwrap_or(text)
}

/// The text after a piece of it.
pub fn past<'a>(text: &'a str, piece: &str) -> &'a str {
    text.get(end_offset(text, piece)..).unwrap_or(text).trim_start()
}

/// Whether a piece begins at or after the start of another piece of the same text.
pub fn reaches(piece: &str, other: &str) -> bool {
    piece.as_ptr() >= other.as_ptr()
}
