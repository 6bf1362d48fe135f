//! Numbers and dates as pages write them.

use std::sync::LazyLock;

use regex::Regex;
use rowcall_core::text::tidy;

use crate::words::terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: i16,
    pub month: i8,
    pub day: i8,
    /// The time of day in seconds, where the text gives one.
    pub seconds: Option<u32>,
}

/// A number with whatever is written around it, such as `$1,200.50` or `26,900원`.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub number: f64,
    pub unit: String,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern")
}

static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"));
static YEAR_FIRST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([0-9]{4}) ?[-./년] ?([0-9]{1,2}) ?[-./월] ?([0-9]{1,2})"));
static YEAR_LAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]{1,2})([-./])([0-9]{1,2})[-./]([0-9]{4})"));
static MONTH_NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:([0-9]{1,2}) )?([A-Za-z]{3,9})\.? (?:([0-9]{1,2})(?:st|nd|rd|th)?,? )?([0-9]{4})"));
static TIME: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?"));

impl Date {
    /// The first date in the text. With slashes and the year last, the month is first unless it cannot be.
    pub fn parse(text: &str) -> Option<Self> {
        let (year, month, day) = if let Some(parts) = YEAR_FIRST.captures(text) {
            (parts[1].parse().ok()?, parts[2].parse().ok()?, parts[3].parse().ok()?)
        } else if let Some(parts) = YEAR_LAST.captures(text) {
            let (first, second) = (parts[1].parse().ok()?, parts[3].parse().ok()?);
            let (month, day) = if first > 12 || &parts[2] == "." { (second, first) } else { (first, second) };
            (parts[4].parse().ok()?, month, day)
        } else {
            let parts = MONTH_NAMED.captures(text)?;
            (parts[4].parse().ok()?, month_named(&parts[2])?, parts.get(1).or(parts.get(3))?.as_str().parse().ok()?)
        };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then(|| Self {
            year,
            month,
            day,
            seconds: time_of_day(text),
        })
    }

    /// The year and month that a calendar's caption names.
    pub fn parse_month(caption: &str) -> Option<(i16, i8)> {
        let numbers: Vec<f64> = Amount::all(caption).collect();
        let year = numbers.iter().position(|number| (1900.0..2200.0).contains(number))?;
        let month = caption.split(|character: char| !character.is_alphabetic()).find_map(month_named);
        let month = month.or_else(|| numbers.get(year + 1).or(numbers.first()).map(|&number| number as i8))?;
        (1..=12).contains(&month).then_some((numbers[year] as i16, month))
    }

    pub fn day_only(self) -> Self {
        Self { seconds: None, ..self }
    }
}

fn month_named(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    terms("months").iter().position(|month| word.len() >= 3 && month.starts_with(&word)).map(|index| index as i8 + 1)
}

fn time_of_day(text: &str) -> Option<u32> {
    let parts = TIME.captures(text)?;
    let number = |index| parts.get(index).map_or(Some(0), |part| part.as_str().parse::<u32>().ok());
    let lower = text.to_lowercase().replace('.', "");
    let words: Vec<&str> = lower.split(|letter: char| !letter.is_alphabetic()).collect();
    let has = |[english, korean]: [&str; 2]| words.contains(&english) || lower.contains(korean);
    let hour = match number(1)? {
        hour if has(["pm", "오후"]) => hour % 12 + 12,
        hour if has(["am", "오전"]) => hour % 12,
        hour => hour,
    };
    Some(hour * 3600 + number(2)? * 60 + number(3)?)
}

impl Amount {
    /// Text that holds exactly one number.
    pub fn parse(text: &str) -> Option<Self> {
        let mut found = NUMBER.find_iter(text);
        let (only, None) = (found.next()?, found.next()) else { return None };
        let (before, after) = (&text[..only.start()], &text[only.end()..]);
        let sign = if before.trim_start().starts_with(['-', '−']) || before.ends_with("$-") { -1.0 } else { 1.0 };
        let unit = [before, after].concat().replace([' ', '-', '−'], "").to_lowercase();
        Some(Self { number: sign * only.as_str().replace(',', "").parse::<f64>().ok()?, unit })
    }

    pub fn all(text: &str) -> impl Iterator<Item = f64> {
        NUMBER.find_iter(text).filter_map(|number| number.as_str().replace(',', "").parse().ok())
    }
}

/// Whether the page shows the expected value, give or take case, spacing and the app's own formatting.
pub fn same_value(expected: &str, shown: &str) -> bool {
    let plain = |text: &str| tidy(text).to_lowercase().replace(' ', "");
    let (wanted, found) = (plain(expected), plain(shown));
    if wanted == found {
        return true;
    }
    // Only bare digits may gain separators: an expected `010-1234-5678` asks for its hyphens.
    if wanted.len() >= 7
        && wanted.bytes().all(|byte| byte.is_ascii_digit())
        && found.replace(['-', '(', ')'], "") == wanted
    {
        return true;
    }
    if let (Some(a), Some(b)) = (Date::parse(expected), Date::parse(shown)) {
        let is_only_a_date = |text: &str| text.chars().count() <= 32;
        return is_only_a_date(expected) && is_only_a_date(shown) && (a == b || a == b.day_only());
    }
    match (Amount::parse(expected), Amount::parse(shown)) {
        (Some(a), Some(b)) => {
            let is_unit = |unit: &str| unit.chars().count() <= 3;
            let is_code = |text: &str| text.len() > 1 && text.starts_with('0') && !text.starts_with("0.");
            let loses_commas = wanted.contains(',') && !found.contains(',');
            let units_agree = (a.unit == b.unit && is_unit(&a.unit))
                || (a.unit.is_empty() && is_unit(&b.unit))
                || (b.unit.is_empty() && is_unit(&a.unit));
            a.number == b.number && units_agree && !loses_commas && !is_code(&wanted) && a.number.abs() < 1e15
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_beside_a_time_is_no_half_of_the_day() {
        let hours = ["12:00 Sam", "12:00am", "1:00 p.m.", "오후 1:00"].map(|text| time_of_day(text).unwrap() / 3600);
        assert_eq!(hours, [12, 0, 13, 13]);
    }

    #[test]
    fn formatting_by_the_app_is_the_same_value() {
        for (expected, shown) in [
            ("01012345678", "010-1234-5678"),
            ("2500", "2,500원"),
            ("12.5", "$12.50"),
            ("2031-11-30", "2031년 11월 30일"),
            ("2031-11-30", "Nov. 30, 2031, 4:05 p.m."),
            ("2031-11-30", "11/30/2031"),
        ] {
            assert!(same_value(expected, shown), "{expected} as {shown}");
        }
    }

    #[test]
    fn another_value_or_a_lost_format_is_not() {
        for (expected, shown) in [
            ("010-1234-5678", "01012345678"),
            ("26,900원", "126,900원"),
            ("1,200", "1200"),
            ("4", "-4"),
            ("15", "1.5"),
            ("007", "7"),
            ("$5", "€5"),
            ("2031-11-30", "2031-11-03"),
        ] {
            assert!(!same_value(expected, shown), "{expected} as {shown}");
        }
    }
}
