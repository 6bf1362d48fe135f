//! The number or the bullet that a line starts with.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    Number(Number),
    /// `2-1.` or `2.1`, with the number that it belongs to.
    SubNumber(u32),
    /// `a.` or `가.`
    Letter,
    Bullet(char),
    Star,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    pub style: Style,
    pub sureness: Sureness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Followed(char),
    Bracketed,
    Circled,
    /// `Step 2:`
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sureness {
    /// As in `2.5 kg`, or `2.10개 선택`.
    BeforeDigit,
    /// As in `3-digit code`, or `3-click save`.
    Doubtful,
    Sure,
}

const BULLETS: [char; 28] = [
    '-', '–', '•', '·', 'ㆍ', '∙', '◦', '○', '●', '▪', '■', '□', '▶', '▷', '►', '✓', '└', 'ㄴ', 'ㅇ', '・', '･', '◇',
    '◆', '☞', '✔', '‣', '➢', '❍',
];

const ROMAN: [&str; 8] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"];

/// The marker and the text after it.
pub(super) fn marker(line: &str) -> Option<(Marker, &str)> {
    if let Some((number, rest)) = number(line) {
        return Some(sub_number(number, rest).unwrap_or((Marker::Number(number), rest)));
    }
    if let Some((_, rest)) = line.split_once(") ").filter(|(numeral, _)| ROMAN.contains(numeral)) {
        return Some((Marker::Letter, rest));
    }
    let mut characters = line.chars();
    let first = characters.next()?;
    let rest = characters.as_str();
    let next = characters.next().unwrap_or(' ');
    match first {
        '※' => Some((Marker::Note, rest)),
        '*' if next.is_whitespace() || next.is_alphanumeric() => Some((Marker::Star, rest)),
        // A minus sign, an arrow and a rule are not bullets.
        '-' | '–' if next.is_ascii_digit() || matches!(next, '>' | '-') => None,
        'ㄴ' | 'ㅇ' | '○' | '●' if !next.is_whitespace() => None,
        _ if BULLETS.contains(&first) => Some((Marker::Bullet(first), rest)),
        'a'..='h' | '가' | '나' | '다' | '라' | '마'
            if matches!(next, '.' | ')') && characters.as_str().starts_with(' ') =>
        {
            Some((Marker::Letter, characters.as_str()))
        }
        _ => None,
    }
}

pub(super) fn number(line: &str) -> Option<(Number, &str)> {
    let sure = |value, style, rest| Some((Number { value, style, sureness: Sureness::Sure }, rest));
    let first = line.chars().next()?;
    match first {
        '①'..='⑳' => sure(first as u32 - '①' as u32 + 1, Style::Circled, &line[first.len_utf8()..]),
        '(' => {
            let (value, rest) = digits(&line[1..])?;
            sure(value, Style::Bracketed, rest.strip_prefix(')')?)
        }
        'S' | 's' if line.get(..4)?.eq_ignore_ascii_case("step") => {
            let (value, rest) = digits(line[4..].trim_start())?;
            sure(value, Style::Named, rest.trim_start().strip_prefix([':', '.', ')', '-'])?)
        }
        _ => {
            let (value, rest) = digits(line)?;
            if let Some(rest) =
                rest.strip_prefix("단계").and_then(|rest| rest.trim_start().strip_prefix([':', '.', ')']))
            {
                return sure(value, Style::Named, rest);
            }
            let spaced = rest.starts_with(' ');
            let rest = rest.strip_prefix(' ').unwrap_or(rest);
            let sign = rest.chars().next().filter(|sign| matches!(sign, '.' | ')' | '-' | '>' | ':'))?;
            let rest = &rest[1..];
            let next = rest.chars().next().unwrap_or(' ');
            let sureness = match sign {
                ')' => Sureness::Sure,
                _ if next.is_ascii_digit() => Sureness::BeforeDigit,
                '.' => Sureness::Sure,
                _ if value == 1 && !next.is_lowercase() && !spaced => Sureness::Sure,
                _ => Sureness::Doubtful,
            };
            Some((Number { value, style: Style::Followed(sign), sureness }, rest))
        }
    }
}

/// `2-1.` and `2.1)`. A bare `2.1 ` is left to the caller, who knows whether an item 2 is open.
fn sub_number(number: Number, rest: &str) -> Option<(Marker, &str)> {
    let (_, rest) = digits(rest).filter(|_| matches!(number.style, Style::Followed('.' | '-')))?;
    let rest = rest.strip_prefix(['.', ')']).filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))?;
    Some((Marker::SubNumber(number.value), rest))
}

/// One or two digits: more make a year or an amount.
pub(super) fn digits(text: &str) -> Option<(u32, &str)> {
    let length = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
    Some((text[..length].parse().ok().filter(|_| length <= 2)?, &text[length..]))
}
