//! Unquoted words: whether they are copy, a value or only a description, and how loosely they may be matched.

use rowcall_core::text::is_hangul;
use rowcall_core::{Finding, Kind, Pick, Target, Value};
use rowcall_screen::words::{has_term, same_word, terms};
use rowcall_screen::{Case, Element, Fit, Name, Region, contains_phrase, find_phrase};

use crate::locate::field::find_field;
use crate::locate::pairs;
use crate::locate::placement::{is_placed, regions};
use crate::moment::Moment;
use crate::readers::{message, value};
use crate::sighting::{Answer, Sighting, excerpt};

/// Unquoted words may be a label with its value, a row's cells, or a line's words without their particles.
pub fn word_by_word(moment: &Moment, subject: &Target, text: &str) -> Option<Sighting> {
    let (screen, words) = (moment.screen, text.split_whitespace().collect::<Vec<_>>());
    if words.len() < 2 || subject.pick == Some(Pick::All) {
        return None;
    }
    let regions = regions(moment, subject);
    let is_there = |element: &Element| {
        regions.iter().any(|region| region.contains(*element)) && is_placed(moment, subject, *element)
    };
    let lines = screen.all().occurrences(words[0], Case::Ignored).into_iter().map(Element::line);
    if let Some(line) = lines.filter(is_there).find(|line| says_little_else(line.text(), text, &words)) {
        return Some(Sighting::likely(Finding::Shows(excerpt(line.text()))).at(line));
    }
    if message::is_message(subject) {
        return None;
    }
    if let Some(sighting) = as_label_and_value(moment, subject, &words) {
        return Some(sighting);
    }
    if let [(row, _)] = screen.rows(&Target::named(text), &moment.focus).as_slice()
        && is_there(&row.element)
    {
        return Some(Sighting::likely(Finding::Shows(excerpt(row.element.text()))).at(row.element));
    }
    (!is_surely_lacking(moment, &regions, text, &words))
        .then(|| Sighting::maybe(Finding::NotIdentified(text.to_owned())))
}

/// The line has the words in their order, with few others and no negation of its own.
fn says_little_else(line: &str, text: &str, words: &[&str]) -> bool {
    let next = |from: usize, word: &&str| {
        let found = find_phrase(&line[from..], word, Case::Ignored).into_iter().next()?;
        (from == 0 || !pairs::are_crossed(line, from..from + found.start)).then_some(from + found.end)
    };
    line.split_whitespace().count() <= words.len() * 2 + 4
        && (!message::has_negation(line) || message::has_negation(text))
        && words.iter().try_fold(0, next).is_some()
}

/// Cuts the words after the longest label that the page has, and reads what that label holds.
fn as_label_and_value(moment: &Moment, subject: &Target, words: &[&str]) -> Option<Sighting> {
    let screen = moment.screen;
    let scope = match subject.kind {
        None | Some(Kind::Page) if subject.name.is_none() => subject.within.clone(),
        None if screen.rows(subject, &moment.focus).len() == 1 => Some(Box::new(subject.clone().with_kind(Kind::Row))),
        _ => Some(Box::new(subject.clone())),
    };
    let has_label = |label: &Target| {
        screen.column(label, &moment.focus).is_some_and(|cells| cells.len() == 1)
            || moment.focus.record.is_some() && screen.column(label, &moment.focus).is_some()
            || find_field(moment, label).is_some_and(|field| {
                field.is_ok_and(|field| field.fit(&Name::new(&label.label())).is_some_and(Fit::is_whole))
            })
    };
    let pair = |label: &[&str], value: &[&str]| {
        (Target { within: scope.clone(), ..Target::named(label.join(" ")) }, value.join(" "))
    };
    // "5 Open" has its figure first.
    let figure_first = words[0].parse::<u32>().is_ok().then(|| pair(&words[1..], &words[..1]));
    let mut labelled = figure_first.into_iter().chain((1..words.len()).map(|cut| pair(&words[..cut], &words[cut..])));
    let (label, value) = labelled.rfind(|(label, _)| has_label(label))?;
    let sighting = value::is(moment, &label, &Value::Text(value.clone()));
    let is_a_whole_section = matches!(&sighting.finding, Finding::Value(found) if found.len() > 100);
    let is_plainly_wrong = sighting.answer == Answer::No && !value.contains(' ') && !is_a_whole_section;
    (sighting.is_yes() || is_plainly_wrong).then_some(sighting)
}

/// A value that is nowhere is missing, however the words around it were meant. Otherwise they may be a description.
fn is_surely_lacking(moment: &Moment, regions: &[Region], text: &str, words: &[&str]) -> bool {
    let is_missing = |word: &&str| !regions.iter().any(|region| contains_phrase(region.text(), word, Case::Ignored));
    let lacks_a_value =
        words.iter().any(|word| word.contains(|character: char| character.is_ascii_digit()) && is_missing(word));
    let is_copy = moment.claim.source.text.contains(&format!("\"{text}\""))
        || text.ends_with(['.', '!', '?', '다', '요'])
        || is_data_of_the_case(moment, text)
        || looks_like_a_label(text);
    let is_mostly_there = words.iter().filter(|word| is_missing(word)).count() <= 1;
    is_copy
        || near_miss(moment.screen.all(), text).is_some() && words.iter().any(is_missing)
        || lacks_a_value && is_mostly_there
}

/// The line that differs least from the text, if it is close enough to be the same line gone wrong.
pub fn near_miss(region: Region, text: &str) -> Option<String> {
    let lines = region
        .text()
        .lines()
        .chain(region.runs().map(Element::text))
        .filter(|line| line.len() < text.len() * 2 + 8 && line.len() * 2 > text.len());
    let scored = lines.map(|line| (strsim::normalized_levenshtein(line, text), line));
    scored
        .filter(|(likeness, _)| (0.7..1.0).contains(likeness))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, line)| excerpt(line))
}

/// Text that can only be a value: it has digits or an address's marks, the case entered it, or the app showed it.
pub fn is_data(moment: &Moment, text: &str) -> bool {
    let has_marks = text.chars().any(|character| character.is_ascii_digit() || "@/_".contains(character))
        || text.split_whitespace().any(|word| word.trim_matches(['.', '-']).contains(['.', '-']));
    has_marks || is_data_of_the_case(moment, text)
}

pub fn is_data_of_the_case(moment: &Moment, text: &str) -> bool {
    moment.entries().iter().any(|entry| contains_phrase(text, entry.text, Case::Ignored))
        || moment.focus.earlier.iter().any(|earlier| contains_phrase(earlier.all().text(), text, Case::Ignored))
}

/// English testers capitalise every word of a label, and copy ends as a sentence does.
pub fn looks_like_a_label(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_title_case =
        words.len() > 1 && words.iter().all(|word| word.starts_with(char::is_uppercase) || word.len() <= 3);
    (is_title_case && words[1..].iter().any(|word| word.starts_with(char::is_uppercase)))
        || text.ends_with(['.', '!', '?'])
        || ["니다", "세요", "니까"].iter().any(|ending| text.ends_with(ending))
}

/// A capital in mid-sentence marks a label, and a label that is missing describes nothing.
pub fn is_meant_literally(moment: &Moment, place: &Target) -> bool {
    let name = place.label();
    let is_capitalised = name.starts_with(char::is_uppercase) && !moment.claim.source.text.starts_with(&name);
    place.quoted || is_capitalised || is_data(moment, &name)
}

/// No capital marks a label in Korean or at a sentence's start. There, a few nouns that describe nothing are one.
pub fn describes_nothing(name: &str) -> bool {
    let words: Vec<String> = name.split(' ').map(str::to_lowercase).collect();
    let describes = |word: &String| {
        let is_an_adjective = word.ends_with(['한', '된', '는', '의', '든']) && word != "권한";
        is_an_adjective
            || ["descriptions", "sheet_words"].iter().any(|list| terms(list).iter().any(|term| same_word(term, word)))
    };
    let may_be_a_label = name.chars().any(is_hangul) || name.starts_with(char::is_uppercase) && words.len() == 1;
    may_be_a_label && words.len() <= 3 && !words.iter().any(describes)
}

/// "Paid (failed)" and "승인 완료 취소" have the value and say the opposite. A button beside it says nothing.
pub fn is_taken_back(around: Region, text: &str) -> bool {
    let is_said =
        |run: &Element| run.control().is_none_or(|control| contains_phrase(control.text(), text, Case::Ignored));
    let said = around.runs().filter(is_said).map(Element::text).collect::<Vec<_>>().join(" ");
    let Some(found) = find_phrase(&said, text, Case::Ignored).into_iter().next() else { return false };
    let before = said[..found.start].split_whitespace().next_back().unwrap_or_default();
    let after = said[found.end..].trim();
    let is_a_remark = after.split(' ').count() <= 2 && !after.contains(|character: char| character.is_ascii_digit());
    !around.text().contains('\n')
        && !has_term("reversals", text)
        && (is_a_remark && has_term("reversals", after)
            || ["not", "partially"].contains(&before.to_lowercase().as_str()))
}
