//! Finds an identifier, such as an order number, and a pattern that its successors will have too.

use std::sync::LazyLock;

use regex::{Regex, escape};
use rowcall_core::Output;
use rowcall_screen::Date;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"#?[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*").expect("a fixed pattern"));

pub struct Identifier<'t> {
    pub text: &'t str,
    pub output: Output,
}

/// Those that `text` has and `earlier` has not.
pub fn new_in<'t>(text: &'t str, earlier: &str) -> Vec<Identifier<'t>> {
    let mut found: Vec<Identifier> = Vec::new();
    for token in TOKEN.find_iter(text) {
        let (before, after) = (&text[..token.start()], &text[token.end()..]);
        if !is_one(before, token.as_str(), after)
            || earlier.contains(token.as_str())
            || found.iter().any(|known| known.text == token.as_str())
        {
            continue;
        }
        let label = label_before(before);
        let (shape, has_a_prefix) = shape(token.as_str());
        let pattern = match label {
            _ if has_a_prefix => shape,
            Some(label) => format!(r"{}\W{{0,3}}({shape})", escape(label)),
            None => continue,
        };
        let name = label.map_or("id".into(), |label| label.to_lowercase().replace('.', ""));
        found.push(Identifier { text: token.as_str(), output: Output { name, pattern } });
    }
    found
}

/// Amounts, dates, times and counts have digits too.
fn is_one(before: &str, token: &str, after: &str) -> bool {
    let digits = token.chars().filter(char::is_ascii_digit).count();
    let is_bare = token.chars().all(|letter| !letter.is_ascii_alphabetic() && letter != '#');
    let goes_on = after.starts_with(['.', ',', ':', '/']) && after[1..].starts_with(|next: char| next.is_ascii_digit());
    let is_a_part = before.ends_with(['$', '€', '£', '₩', '¥', '.', ',', ':', '/']) || goes_on;
    let has_a_unit = after.starts_with(['%', '원', '건', '개', '년', '명'])
        || token.starts_with(|first: char| first.is_ascii_digit()) && token.len() - digits <= 2 && !is_bare;
    digits
        >= if is_bare {
            4
        } else if token.starts_with('#') {
            1
        } else {
            2
        }
        && Date::parse(token).is_none()
        && !has_a_unit
        && !(is_bare && is_a_part)
}

/// The last words before it, on its line or the one above.
fn label_before(before: &str) -> Option<&str> {
    let line = before.trim_end_matches([' ', '\n', ':', '-', '(']).rsplit('\n').next()?;
    let words = line
        .rsplit(|letter: char| !letter.is_alphabetic() && !matches!(letter, ' ' | '.'))
        .next()?
        .rsplit(". ")
        .next()?
        .trim();
    let start = words.rmatch_indices(' ').nth(1).map_or(0, |(at, _)| at + 1);
    Some(&words[start..]).filter(|label| label.starts_with(char::is_alphabetic))
}

/// Also whether it starts with letters that every such identifier will have.
fn shape(token: &str) -> (String, bool) {
    let lead = token.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0);
    let is_counted = token[lead..].chars().all(|letter| !letter.is_ascii_alphabetic());
    // Letters that run on into a random code are part of it.
    let fixed = if is_counted { lead } else { token[..lead].rfind(['-', '_', '#']).map_or(0, |at| at + 1) };
    let part = |part: &str| match is_counted {
        true if fixed == 0 => format!(r"\d{{{},}}", part.trim_end_matches(['-', '_']).len()),
        true => r"\d+".into(),
        false => format!("[A-Za-z0-9]{{{},}}", part.trim_end_matches(['-', '_']).len()),
    } + part.trim_start_matches(char::is_alphanumeric);
    let rest: String = token[fixed..].split_inclusive(['-', '_']).map(part).collect();
    (format!("{}{rest}", &token[..fixed]), fixed > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outputs(text: &str) -> Vec<String> {
        new_in(text, "Postcode 04524")
            .into_iter()
            .map(|found| format!("{}: {}", found.output.name, found.output.pattern))
            .collect()
    }

    #[test]
    fn a_pattern_lets_the_identifier_grow() {
        assert_eq!(outputs("Thank you.\nOrder number\nPB-9999"), [r"order number: PB-\d+"]);
        assert_eq!(outputs("주문번호: 20270102-0007"), [r"주문번호: 주문번호\W{0,3}(\d{8,}-\d{4,})"]);
        assert_eq!(outputs("Saved. Ticket #7 is open"), [r"ticket: #\d+"]);
        assert_eq!(outputs("Your booking code is K7Q2ZP"), [r"code is: code is\W{0,3}([A-Za-z0-9]{6,})"]);
    }

    #[test]
    fn amounts_dates_and_what_was_there_are_none() {
        assert_eq!(
            outputs("Total $1250.00 or 48000원 on 2027-01-02 at 10:30:1234, 25kg, Postcode 04524, 3 items"),
            [""; 0]
        );
    }
}
