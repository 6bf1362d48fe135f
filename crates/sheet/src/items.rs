//! Splits a cell into its items: by numbers, bullets, line breaks and bars.

mod lines;
mod marker;

use rowcall_core::ItemKind;

use crate::words;
pub(crate) use lines::{pattern, without_html};
use marker::{Marker, Number, Style, Sureness};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub text: String,
    pub kind: ItemKind,
    /// The number that it, or the item above it, was written with.
    pub number: Option<u32>,
    /// It was written as `Step 2:`, and so names a step outright.
    pub names_step: bool,
    /// It had a number or a bullet of its own.
    pub marked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Sentences,
    /// Test data: it is never read as HTML, and no line continues another.
    Values,
}

pub(crate) fn split(text: &str, content: Content) -> Vec<Piece> {
    let text = if content == Content::Sentences { lines::without_html(text) } else { text.into() };
    let lines = lines::lines(&text);
    let mut markers: Vec<_> = lines.iter().map(|line| marker::marker(line.trim_start())).collect();
    if markers
        .iter()
        .any(|marker| matches!(marker, Some((Marker::Number(number), _)) if number.sureness != Sureness::Sure))
    {
        settle_numbers(&mut markers);
    }
    // Arrows are bullets in a cell that starts with one. Elsewhere they lead on from the line above.
    if lines.first().and_then(|line| after_arrow(line)).is_some() {
        for (line, marker) in lines.iter().zip(&mut markers) {
            *marker = after_arrow(line).map(|rest| (Marker::Bullet('→'), rest)).or(*marker);
        }
    }
    // Stars are notes beside other items, and the cell's bullets when it has no others.
    let stars_are_bullets = matches!(markers.first(), Some(Some((Marker::Star, _))))
        && markers.iter().flatten().all(|(marker, _)| !matches!(marker, Marker::Number(_)))
        && markers.iter().all(Option::is_some);

    let mut pieces: Vec<Piece> = Vec::with_capacity(lines.len());
    let mut list = List::default();
    for (line, marker) in lines.iter().zip(markers) {
        let text = marker.map_or(*line, |(_, rest)| rest).trim();
        let kind = match marker.map(|(marker, _)| marker) {
            None => match pieces.last_mut() {
                Some(last) if content == Content::Sentences && runs_on(&last.text, text) => {
                    last.text.extend([" ", text]);
                    continue;
                }
                Some(last) if last.kind == ItemKind::Note && list.lead != Lead::Plain => ItemKind::Note,
                _ => list.unmarked(text),
            },
            Some(Marker::Star) if stars_are_bullets => list.bullet('*', line),
            Some(Marker::Star | Marker::Note) => ItemKind::Note,
            Some(Marker::Bullet(sign)) => list.bullet(sign, line),
            Some(Marker::Letter) => list.bullet('a', line),
            Some(Marker::Number(number)) => list.numbered(number),
            Some(Marker::SubNumber(value)) => list.sub_numbered(value),
        };
        // A detail that says "none" may be the very copy that is looked for.
        if !text.is_empty() && (kind == ItemKind::Detail || !words::is_placeholder(text)) {
            let names_step = list.style == Some(Style::Named);
            pieces.push(Piece {
                text: text.to_owned(),
                kind,
                number: list.number,
                names_step,
                marked: marker.is_some(),
            });
        }
    }
    pieces
}

/// The number that a cell starts with, if it surely is one.
pub(crate) fn first_number(text: &str) -> Option<u32> {
    marker::number(text).filter(|(number, _)| number.sureness == Sureness::Sure).map(|(number, _)| number.value)
}

/// Whether `next` plainly continues the sentence that `line` began.
pub(crate) fn runs_on(line: &str, next: &str) -> bool {
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let first_word = next.split(' ').next().unwrap_or_default();
    let is_open = line.ends_with([',', '→']) || line.ends_with("->");
    after_arrow(next).is_some()
        || is_open
        || (lines::in_quotes(next) && lines::in_quotes(line))
        || words::OPEN_WORD.has(last_word)
        || words::OPEN_ENDING.ends(last_word)
        || (!line.ends_with(['.', '!', '?', ':']) && words::CONTINUING_WORD.has(first_word))
}

fn after_arrow(line: &str) -> Option<&str> {
    ["→", "->", "=>", "⇒"].iter().find_map(|arrow| line.trim_start().strip_prefix(arrow))
}

/// A doubtful number is a marker only as part of a sequence.
fn settle_numbers(markers: &mut [Option<(Marker, &str)>]) {
    let numbers: Vec<(usize, Number)> = (markers.iter().enumerate())
        .filter_map(
            |(at, marker)| if let Some((Marker::Number(number), _)) = marker { Some((at, *number)) } else { None },
        )
        .collect();
    let in_sequence = |first: &Number, second: &Number| {
        first.style == second.style
            && first.value + 1 == second.value
            && first.sureness.max(second.sureness) > Sureness::BeforeDigit
    };
    let mut open: Option<Number> = None;
    for (index, &(at, number)) in numbers.iter().enumerate() {
        let below = numbers.get(index + 1).map(|(_, below)| below);
        let is_next = open.is_some_and(|open| open.style == number.style && open.value + 1 == number.value);
        if number.sureness == Sureness::Sure || is_next || below.is_some_and(|below| in_sequence(&number, below)) {
            open = Some(number);
            continue;
        }
        // `2.1 text` under item 2.
        let rest = markers[at].and_then(|(_, rest)| marker::digits(rest)).map(|(_, rest)| rest);
        let rest = rest.filter(|rest| rest.starts_with(' ') && open.is_some_and(|open| open.value == number.value));
        markers[at] = rest.map(|rest| (Marker::SubNumber(number.value), rest));
    }
}

/// The list that the lines so far have opened.
#[derive(Default)]
struct List {
    lead: Lead,
    number: Option<u32>,
    style: Option<Style>,
}

/// How the last main item was marked.
#[derive(Clone, Copy, Default, PartialEq)]
enum Lead {
    #[default]
    Nothing,
    Plain,
    /// A line that ends in a colon, and so announces what follows.
    Colon,
    Number,
    Bullet {
        sign: char,
        indent: usize,
    },
}

impl List {
    fn numbered(&mut self, number: Number) -> ItemKind {
        // Numbers in another style divide the open item, and keep its number.
        if self.style.is_none_or(|style| style == number.style)
            || self.number.map(|open| open + 1) == Some(number.value)
        {
            (self.number, self.style) = (Some(number.value), self.style.or(Some(number.style)));
        }
        self.lead = Lead::Number;
        ItemKind::Main
    }

    fn sub_numbered(&mut self, value: u32) -> ItemKind {
        (self.number, self.lead) = (Some(value), Lead::Number);
        ItemKind::Main
    }

    fn bullet(&mut self, sign: char, line: &str) -> ItemKind {
        let indent = line.len() - line.trim_start().len();
        match self.lead {
            Lead::Nothing => self.lead = Lead::Bullet { sign, indent },
            // One space of indent is a slip, or all that trimming the cell took from its first line.
            Lead::Bullet { sign: open, indent: outer } if open == sign && indent <= outer + 1 => {}
            _ => return ItemKind::Detail,
        }
        ItemKind::Main
    }

    fn unmarked(&mut self, text: &str) -> ItemKind {
        if !matches!(self.lead, Lead::Nothing | Lead::Plain) {
            return ItemKind::Detail;
        }
        self.lead = if text.ends_with(':') { Lead::Colon } else { Lead::Plain };
        ItemKind::Main
    }
}

#[cfg(test)]
mod tests;
