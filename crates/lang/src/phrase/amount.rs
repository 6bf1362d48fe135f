//! A number with its unit and comparison: 총 8건, 12자 초과, at least three, 2 MB.

use rowcall_core::Comparison;

use crate::scan;
use crate::words::{Cardinal, Fit, Meaning, Unit, Word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub comparison: Comparison,
    pub number: u32,
    pub unit: Option<Unit>,
    /// Over all pages.
    pub is_total: bool,
}

impl Amount {
    pub fn at_start(text: &str) -> Option<(Self, &str)> {
        let (is_total, text) =
            Word::Total.after(text).or(text.strip_prefix('총')).map_or((false, text), |rest| (true, rest));
        let (before, text) = Comparison::at_start(text).map_or((None, text), |(found, rest)| (Some(found), rest));
        let (number, rest) = number_at_start(text)?;
        let rest = rest.strip_prefix('-').unwrap_or(rest);
        let is_spelled = !text.starts_with(|letter: char| letter.is_ascii_digit());
        let units = Unit::table().prefixes(rest, Fit::Affix).filter(|(_, after)| ends_unit(rest, after));
        let (unit, rest) = units.last().map_or((None, rest), |(unit, rest)| (Some(unit), rest));
        let stands_apart = rest.is_empty() || scan::upto(text, rest).len() + rest.len() < text.len();
        if unit.is_none() && (!stands_apart || (is_spelled && scan::has_hangul(text) && !Word::Record.is(rest))) {
            return None;
        }
        let rest = ["를 ", "을 ", "의", "씩"]
            .iter()
            .find_map(|particle| rest.strip_prefix(particle))
            .unwrap_or(rest)
            .trim_start();
        let trailing = Comparison::at_start(rest).filter(|_| unit.is_some() || rest.starts_with("or "));
        let (comparison, rest) = trailing.unwrap_or((before.unwrap_or(Comparison::Exactly), rest));
        let rest = rest.strip_prefix('의').unwrap_or(rest).trim_start();
        Some((Self { comparison, number, unit, is_total }, rest))
    }

    /// The amount that ends the text, and what comes before it.
    pub fn at_end(text: &str) -> Option<(Self, &str)> {
        scan::words(text).find_map(|word| Some((Self::of(scan::from(text, word))?, scan::upto(text, word))))
    }

    pub fn of(text: &str) -> Option<Self> {
        Self::at_start(text).filter(|(_, rest)| rest.is_empty()).map(|(amount, _)| amount)
    }

    /// The first amount with a unit anywhere in the text.
    pub fn within(text: &str) -> Option<Self> {
        let amounts = scan::words(text).filter_map(|word| Self::at_start(scan::from(text, word)));
        amounts.map(|(amount, _)| amount).find(|amount| amount.unit.is_some())
    }

    pub fn counts_items(self) -> bool {
        matches!(self.unit, None | Some(Unit::Items))
    }

    pub fn is_length(self) -> bool {
        matches!(self.unit, Some(Unit::Characters | Unit::Digits))
    }
}

/// 건 is the unit of 3건의 and of 3건 이상, but 개 is not that of 3개월.
fn ends_unit(text: &str, after: &str) -> bool {
    let is_glued = scan::upto(text, after).len() + after.len() == text.len() && !after.is_empty();
    !is_glued
        || after.starts_with(['의', '씩', '를', '을'])
        || Comparison::table().prefixes(after, Fit::Affix).next().is_some()
}

fn number_at_start(text: &str) -> Option<(u32, &str)> {
    let digits = text.find(|letter: char| !letter.is_ascii_digit() && letter != ',').unwrap_or(text.len());
    let digits = text[..digits].trim_end_matches(',');
    if !digits.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Cardinal::at_start(text).map(|(Cardinal(number), rest)| (number, rest));
    }
    // A leading zero marks a code, such as a telephone number.
    let number = digits.replace(',', "").parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))?;
    Some((number, text[digits.len()..].trim_start()))
}

/// The number in an amount of anything: 3,000원, $12.50. A percentage depends on the value before, so it has none.
pub fn decimal(text: &str) -> Option<f64> {
    let is_numeral = |letter: char| letter.is_ascii_digit();
    let digits = text.trim_matches(|letter| !is_numeral(letter)).replace(',', "");
    let spelled = || Amount::of(text).map(|amount| f64::from(amount.number));
    if text.contains(['%', '만', '천']) { None } else { digits.parse().ok().or_else(spelled) }
}
