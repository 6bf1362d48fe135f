//! Divides a line of the data column into its keys and values.

use crate::words::{Meaning, Word};
use crate::{scan, values};

/// The values of a line of data, each with its key if it has one.
pub fn keyed_values<'a>(line: &'a str) -> Vec<(Option<&'a str>, &'a str)> {
    let pieces = scan::split(line, |word| matches!(word, "," | "/" | ";" | "|"));
    let pairs: Vec<_> = pieces.iter().map(|piece| marked_value(piece).or_else(|| unmarked_value(piece))).collect();
    // One known field shows that the others are fields too.
    let guess = |piece: &'a str| {
        piece.split_once(' ').filter(|_| !line.contains([':', '=']) && pairs.iter().any(Option::is_some))
    };
    let own = |(piece, pair): (&&'a str, &Option<(&'a str, &'a str)>)| match pair.or_else(|| guess(piece)) {
        Some((key, value)) => Some((Some(key), value)),
        None => (crate::steps::file_names(piece).next() == Some(*piece)).then_some((None, *piece)),
    };
    let several = pieces.iter().zip(&pairs).map(own).collect::<Option<Vec<_>>>().filter(|values| values.len() > 1);
    let sole = || {
        marked_value(line)
            .or_else(|| unmarked_value(line).filter(|(key, value)| scan::has_hangul(key) && scan::is_code(value)))
    };
    several.unwrap_or_else(|| vec![sole().map_or((None, line), |(key, value)| (Some(key), value))])
}

/// "Name: Ann", "Name = Ann" and "Name - Ann".
fn marked_value(piece: &str) -> Option<(&str, &str)> {
    let marked =
        scan::pair(piece).filter(|(key, _)| scan::words(key).count() <= if piece.contains(':') { 6 } else { 3 });
    let is_key =
        |key: &str| scan::words(key).count() <= 4 && !scan::words(key).any(scan::is_code) && !scan::has_quote(key);
    marked.or_else(|| scan::around(piece, |word| matches!(word, "-" | "–" | "->" | "→")).filter(|(key, _)| is_key(key)))
}

/// A field and its value with only a space between them: 아이디 kim.
fn unmarked_value(piece: &str) -> Option<(&str, &str)> {
    let last = scan::last_word(piece);
    let key = scan::upto(piece, last);
    (values::is_field_name(key) || key.ends_with('일') && scan::is_figure(last)).then_some((key, last))
}

/// Without quotes, or the remark after a file's name. `(blank)` is nothing.
pub fn plain_value(value: &str) -> &str {
    let is_blank = value
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .is_some_and(|word| Word::Blank.is(word) || Word::NoData.is(word));
    let (bare, aside) = scan::split_aside(value);
    let is_remark = aside.is_some()
        && value[bare.len()..].starts_with(' ')
        && (scan::unquote(bare).is_some() || !bare.contains(' ') && scan::is_code(bare));
    if is_blank { "" } else { scan::unquoted(if is_remark { bare } else { value }) }
}
