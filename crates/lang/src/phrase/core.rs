//! Peels articles, marks, positions, amounts and the UI noun off the head of a phrase.

use rowcall_core::{Kind, Language, Pick, Side};

use super::{Amount, Phrase};
use crate::scan;
use crate::words::{Colour, Fit, Mark, Meaning, Noun, Ordinal, Unit, Word, without_article};

impl<'a> Phrase<'a> {
    pub(super) fn head(text: &'a str, language: Language) -> Self {
        let mut phrase = Self { text, language, ..Self::default() };
        let row =
            [(Word::TopRow, Pick::Nth(1)), (Word::BottomRow, Pick::Last)].into_iter().find(|(row, _)| row.is(text));
        if let Some((_, pick)) = row {
            return Self { words: text, noun: Some(Noun::Ui(Kind::Row)), pick: Some(pick), ..phrase };
        }
        let mut rest = phrase.without_aside(text);
        let unpeeled = rest;
        phrase.words = [Mark::Only, Mark::Article]
            .into_iter()
            .fold(rest, |words, mark| mark.after(words).filter(|rest| !rest.is_empty()).unwrap_or(words));
        while let Some(after) = phrase.peel_front(rest) {
            rest = after;
        }
        if let Some(quote) = scan::quotes(rest).next().filter(|_| scan::quotes(rest).nth(1).is_none()) {
            (phrase.name, phrase.quoted) = (quote.inside, true);
            let after = phrase.peel_back(scan::trim(quote.after));
            let before = phrase.peel_back(scan::trim(quote.before));
            phrase.label = if before.is_empty() { after } else { before };
            if phrase.label == "select" {
                (phrase.noun, phrase.label) = (Some(Noun::Ui(Kind::Select)), "");
            } else if phrase.noun_word == "suggestions" {
                phrase.noun = Some(Noun::Ui(Kind::Option));
            }
            if !before.is_empty() && !after.is_empty() && !Word::Record.is(after) {
                phrase.relative = Some(super::Relative::Unknown);
            }
        } else {
            let peeled = phrase.peel_back(rest);
            phrase.name = phrase.without_aside(peeled);
            phrase.peel_leading_noun();
            phrase.keep_spellings(unpeeled, rest);
        }
        phrase
    }

    fn without_aside(&mut self, text: &'a str) -> &'a str {
        let (rest, aside) = scan::split_aside(text);
        if aside.is_some() && text[rest.len()..].starts_with('(') && scan::quotes(text).next().is_none() {
            self.uncut.push(text);
        }
        self.aside = self.aside.or(aside);
        rest
    }

    /// The longer ways to spell the label, in case a peeled word belongs to it.
    fn keep_spellings(&mut self, unpeeled: &'a str, with_noun: &'a str) {
        use Kind::{Button, Checkbox, Field, Icon, Radio, Select};
        if self.name.is_empty() || !self.label.is_empty() {
            return;
        }
        let with_marks = scan::through(without_article(unpeeled), self.name);
        let may_be_in_label = !matches!(self.noun, Some(Noun::Ui(Button | Icon | Checkbox | Radio | Field | Select)));
        let spellings = [Some(with_marks), may_be_in_label.then_some(with_noun)].into_iter().flatten();
        let longer = spellings.filter(|spelling| spelling.len() > self.name.len() && self.amount.is_none());
        self.uncut.extend(longer);
    }

    fn peel_front(&mut self, text: &'a str) -> Option<&'a str> {
        if self.opens_with_its_name(text) {
            return None;
        }
        // "All Projects" is a label, and "All projects" is not.
        let follows_a_word = !self.marks.is_empty();
        let is_free = |rest: &str| !(scan::is_capitalised(text) && (follows_a_word || scan::is_capitalised(rest)));
        if let Some((amount, rest)) =
            Amount::at_start(text).filter(|(amount, rest)| self.amount.is_none() && is_count(*amount, rest))
        {
            self.amount = Some(amount);
            return Some(rest);
        }
        if let Some((position, rest)) = position(text)
            .filter(|(_, rest)| (!rest.is_empty() || text.ends_with("째") || !self.marks.is_empty()) && is_free(rest))
        {
            self.pick = Some(Pick::Nth(position));
            return Some(rest);
        }
        if let Some((mark, rest)) = Mark::at_start(text).filter(|(_, rest)| !rest.is_empty()) {
            return if is_free(rest) || matches!(mark, Mark::Article | Mark::Only) {
                self.peel_mark(mark, text, rest)
            } else {
                None
            };
        }
        let hyphenated = text
            .split_once('-')
            .and_then(|(first, rest)| Some((Side::of(first)?, rest)))
            .filter(|(_, rest)| Side::at_start(rest).is_some());
        if let Some((side, rest)) =
            hyphenated.or(Side::at_start(text)).filter(|(_, rest)| is_free(rest) && self.language == Language::En)
        {
            let is_label = scan::is_capitalised(text) && rest.is_empty() || text.to_lowercase().starts_with("end ");
            return (!is_label).then(|| {
                self.sides.push(side);
                rest
            });
        }
        // A colour helps a person to spot a button, and its label is enough for that.
        let (_, rest) = Colour::at_start(text).filter(|_| !scan::is_capitalised(text))?;
        Noun::at_end(rest).filter(|(noun, name)| *noun == Noun::Ui(Kind::Button) && !name.is_empty()).map(|_| rest)
    }

    /// A code, a fixed expression or a noun, from whose front nothing may be peeled.
    fn opens_with_its_name(&self, text: &str) -> bool {
        let opens_a_noun =
            Noun::at_start(text).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(['"', '\'']));
        // In a Korean sentence, English words are labels.
        let is_foreign = self.language == Language::Ko
            && text.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && scan::has_hangul(text);
        let is_one_code = text.is_ascii() && !text.contains(' ') && text.starts_with(char::is_alphabetic);
        is_foreign
            || is_one_code && scan::is_code(text)
            || Word::Fixed.after(text).is_some()
            || Word::Picture.after(text).is_some()
            || opens_a_noun
    }

    /// Takes the mark off the text, unless it may be the label or a part of it.
    fn peel_mark(&mut self, mark: Mark, text: &str, rest: &'a str) -> Option<&'a str> {
        let is_soft = matches!(mark, Mark::New | Mark::Former | Mark::Whole | Mark::Current);
        let is_the_label = Noun::of(rest).is_some_and(|noun| {
            matches!(noun, Noun::Ui(Kind::Button | Kind::Link | Kind::Tab | Kind::Menu | Kind::Option | Kind::Radio))
        });
        if is_the_label && (is_soft || scan::is_capitalised(text) && mark != Mark::Article || mark == Mark::Last) {
            return None;
        }
        if scan::is_capitalised(text)
            && Noun::Ui(Kind::Column).is(rest)
            && matches!(mark, Mark::Added | Mark::Entered | Mark::Required | Mark::Enabled)
        {
            return None;
        }
        self.marks.push(mark);
        match mark {
            Mark::Last => self.pick = Some(Pick::Last),
            Mark::Any => self.pick = Some(Pick::Any),
            Mark::All => self.pick = Some(Pick::All),
            _ if is_soft && Noun::of(rest).is_none() && Word::Value.after(rest).is_none() => return None,
            _ => {}
        }
        Some(rest)
    }

    fn peel_back(&mut self, mut text: &'a str) -> &'a str {
        // "Rows per page" is a field.
        if self.amount.is_none() && scan::is_capitalised(text) && Word::PerPage.ends(text) {
            return text;
        }
        text = Word::PerPage.before(text).filter(|_| self.amount.is_some()).unwrap_or(text);
        if let Some((amount, rest)) =
            Amount::at_end(text).filter(|(amount, _)| amount.unit.is_some() && self.amount.is_none())
        {
            (self.amount, text) = (Some(amount), rest);
        }
        // "the three dots top right"
        if let Some((across, rest)) = Side::at_end(text).filter(|_| self.language == Language::En)
            && let Some((upright, rest)) = Side::at_end(rest).filter(|(_, rest)| !rest.is_empty())
        {
            self.sides.extend([upright, across]);
            text = rest;
        }
        let short = || text.strip_suffix(['란', '칸']).filter(|rest| rest.chars().count() >= 2 && !rest.ends_with(' '));
        let found = Noun::at_end(text).or_else(|| short().map(|rest| (Noun::Ui(Kind::Field), rest)));
        let Some((noun, rest)) = found.filter(|_| self.noun.is_none()) else { return text };
        let written = scan::past(text, rest);
        let is_in_a_label = scan::is_capitalised(written)
            && !rest.is_empty()
            && !noun.is_control()
            && !matches!(noun, Noun::Ui(Kind::Page | Kind::Dialog | Kind::Message | Kind::ErrorMessage));
        let is_a_name = rest.ends_with(['@', '#', '_']) && text.len() == rest.len() + written.len()
            || scan::is_capitalised(rest) && rest.contains(" the ") && !noun.is_control() && written.ends_with('s')
            || written == "View" && !rest.is_empty()
            || self.language == Language::Ko && written.is_ascii() && Word::Role.is(text);
        if is_in_a_label || is_a_name {
            return text;
        }
        if noun == Noun::Header && Noun::of(rest) == Some(Noun::Ui(Kind::List)) {
            self.noun = Some(Noun::Ui(Kind::List));
            return &rest[..0];
        }
        let noun = if written == "창" && Word::Pane.ends(rest) { Noun::Ui(Kind::Area) } else { noun };
        (self.noun, self.noun_word) = (Some(noun), written);
        self.is_plural = written.ends_with('s') && written.is_ascii();
        if matches!(noun, Noun::Landmark | Noun::Number) { text } else { rest }
    }

    /// "the line Maple Falls", "page 2", "columns Name".
    fn peel_leading_noun(&mut self) {
        let Some((noun, rest)) = Noun::at_start(self.name).filter(|_| self.noun.is_none()) else {
            return;
        };
        let is_announced = scan::is_capitalised(rest) && !scan::is_capitalised(self.name)
            || self.name.starts_with("Columns ") && !scan::is_lowercase(rest);
        let is_numbered = noun == Noun::Ui(Kind::Page) && rest.parse::<u32>().is_ok();
        if self.language == Language::Ko && !is_numbered {
            return;
        }
        if is_announced && noun == Noun::Landmark {
            // "the sidebar Search"
            self.owner = Some(Box::new(Self::head(scan::upto(self.name, rest), self.language)));
            (self.name, self.words) = (rest, rest);
        } else if is_announced
            || is_numbered
            || (matches!(noun, Noun::Ui(Kind::File | Kind::Row | Kind::Link)) && scan::is_code(rest))
        {
            self.label = scan::upto(self.name, rest);
            (self.noun, self.is_plural, self.name) = (Some(noun), self.label.ends_with('s'), rest);
        }
    }
}

/// "3 issues" and 3건 are counts. "3 Commits" and "5톤 트럭" are words on the screen.
fn is_count(amount: Amount, rest: &str) -> bool {
    let is_common_noun =
        rest.starts_with(|letter: char| letter.is_ascii_lowercase()) || Word::Record.is(rest) && !rest.is_ascii();
    match amount.unit {
        None => {
            is_common_noun
                && !Noun::of(rest).is_some_and(|noun| {
                    matches!(noun, Noun::Ui(Kind::Page | Kind::Button | Kind::Link)) && !rest.ends_with('s')
                        || amount.number >= 400 && noun == Noun::Ui(Kind::ErrorMessage)
                })
        }
        Some(Unit::Items) => {
            rest.is_empty()
                || Word::Record.ends(rest)
                || Noun::at_end(rest).is_some_and(|(noun, _)| !noun.is_control() || rest.chars().count() < 5)
        }
        Some(_) => true,
    }
}

/// "second", "3rd", 두 번째, 3번째.
fn position(text: &str) -> Option<(u32, &str)> {
    Ordinal::at_start(text).map(|(Ordinal(position), rest)| (position, rest)).or_else(|| {
        let digits = text.find(|letter: char| !letter.is_ascii_digit())?;
        let mut suffixes = Word::table().prefixes(&text[digits..], Fit::Apart);
        Some((text[..digits].parse().ok()?, suffixes.find(|(word, _)| *word == Word::Nth)?.1))
    })
}
