//! A noun phrase of either language. Words are peeled off its two ends, and what remains is the name.

mod amount;
mod core;
mod lists;
mod settling;
mod target;
mod vetting;

pub use amount::{Amount, decimal};
use rowcall_core::{Kind, Language, Pick, Side};
pub use target::picked_row;

use crate::clause::Part;
use crate::words::{Colour, Fit, Mark, Meaning, Noun, Word, without_article};
use crate::{english, korean, scan};

#[derive(Clone, Debug, Default)]
pub struct Phrase<'a> {
    pub text: &'a str,
    pub language: Language,
    /// May be empty.
    pub name: &'a str,
    /// The name with its noun and any marks but the article: all that could be one label.
    pub words: &'a str,
    pub quoted: bool,
    /// The other words beside a quoted or announced name: 이름 in "이름 '홍길동'".
    pub label: &'a str,
    pub uncut: Vec<&'a str>,
    pub noun: Option<Noun>,
    /// The noun as written.
    pub noun_word: &'a str,
    pub is_plural: bool,
    /// Something is said to be under it, so it is no record.
    pub is_heading: bool,
    pub pick: Option<Pick>,
    pub sides: Vec<Side>,
    pub marks: Vec<Mark>,
    pub amount: Option<Amount>,
    /// What a parenthesis holds.
    pub aside: Option<&'a str>,
    pub owner: Option<Box<Phrase<'a>>>,
    pub near: Option<Box<Phrase<'a>>>,
    pub relative: Option<Relative<'a>>,
}

/// A clause that qualifies the noun.
#[derive(Clone, Copy, Debug)]
pub enum Relative<'a> {
    Having(&'a str),
    Saying(&'a str),
    Where { column: &'a str, value: &'a str, exact: bool },
    Unknown,
}

/// How a language divides a phrase into its head and what hangs on it.
#[derive(Clone, Default)]
pub struct Attachments<'a> {
    pub head: &'a str,
    /// Given after "called" or "named".
    pub name: Option<&'a str>,
    /// Given after the noun: "a date earlier than the start".
    pub mark: Option<Mark>,
    pub owner: Option<&'a str>,
    pub near: Option<&'a str>,
    pub sides: Vec<Side>,
    pub relative: Option<Relative<'a>>,
}

/// Deeper than any real chain of "in the … of the …".
const DEEPEST: usize = 8;

impl<'a> Phrase<'a> {
    pub fn read(text: &'a str, language: Language) -> Self {
        Self::nested(text, language, 0)
    }

    /// Words taken as a name, with nothing peeled off them.
    pub fn literal(text: &'a str, language: Language) -> Self {
        Self { text, name: text, words: text, language, ..Self::default() }
    }

    /// A thing of this kind, with no words for it.
    pub fn of(kind: Kind) -> Self {
        Self { noun: Some(Noun::Ui(kind)), ..Self::default() }
    }

    fn nested(text: &'a str, language: Language, depth: usize) -> Self {
        let attached = match language {
            _ if depth > DEEPEST || scan::unquote(text).is_some() => Attachments { head: text, ..Default::default() },
            Language::Ko => korean::attachments(text),
            Language::En => english::attachments(text),
        };
        let inner = |text| Box::new(Self::nested(text, language, depth + 1));
        let mut phrase = Self { text, ..Self::head(attached.head, language) };
        if let Some(name) = attached.name {
            (phrase.label, phrase.name, phrase.quoted) =
                (phrase.name, scan::unquoted(name), scan::unquote(name).is_some());
        }
        phrase.marks.extend(attached.mark);
        phrase.sides.splice(0..0, attached.sides);
        phrase.near = attached.near.map(inner);
        match attached.relative {
            // '회의록'이라는 글
            Some(Relative::Saying(said))
                if language == Language::Ko
                    && !phrase.is_message()
                    && !phrase.is(Kind::Dialog)
                    && phrase.noun != Some(Noun::Copy)
                    && !phrase.quoted
                    && (Word::Record.is(phrase.name) || Word::Field.is(phrase.name) || phrase.noun.is_some())
                    && named_by(said).is_some() =>
            {
                (phrase.label, phrase.name, phrase.quoted) = (phrase.name, named_by(said).unwrap_or(said), true);
            }
            Some(Relative::Saying(said)) if Word::Absent.is(said) => phrase.marks.push(Mark::Unknown),
            // 가장 오래된 메일 "환영": the name is enough.
            Some(Relative::Unknown) if phrase.quoted && Word::Record.is(phrase.label) => {}
            Some(_) => (phrase.relative, phrase.words) = (attached.relative, without_article(text)),
            None => {}
        }
        let owner = attached.owner.map(|owner| *inner(owner));
        // "the number of rows" is their count.
        if phrase.name == "number" && owner.as_ref().is_some_and(|owner| owner.is_record() && owner.text.ends_with('s'))
        {
            (phrase.name, phrase.noun) = ("count", Some(Noun::Number));
        }
        // "the number of pending requests" is the figure with that label.
        if let Some(counted) =
            owner.as_ref().filter(|owner| phrase.name == "number" && owner.noun.is_none() && owner.name.ends_with('s'))
        {
            return Self { text, name: counted.name, words: counted.words, language, ..Self::default() };
        }
        let is_heading = attached.owner.is_some_and(|owner| scan::upto(text, owner).ends_with("under"));
        phrase.placed(owner.map(|owner| Self { is_heading, ..owner }))
    }

    /// Adds what the phrase's particle says.
    pub fn of_part(mut self, part: Part<'a>) -> Self {
        if part.only {
            self.marks.push(Mark::Only);
        }
        let particle = scan::past(part.uncut, part.text);
        let ends_the_part = !self.name.is_empty() && scan::past(part.text, self.name).is_empty();
        if ends_the_part
            && !self.quoted
            && scan::has_hangul(self.name)
            && matches!(particle, "이" | "가" | "로" | "도" | "은")
        {
            self.uncut.insert(0, scan::from(part.uncut, self.name));
        }
        self
    }

    /// Puts the phrase, with its own owners, inside a place. A place that is only a position gives that position.
    pub fn placed(mut self, place: Option<Self>) -> Self {
        let Some(place) = place else { return self };
        if let Some(owner) = self.owner.take() {
            self.owner = Some(Box::new(owner.placed(Some(place))));
        } else if place.is_position() {
            self.sides.extend(place.sides);
            self.near = self.near.or(place.near);
            self.owner = place.owner;
        } else {
            self.owner = Some(Box::new(place));
        }
        self
    }

    /// Says where without naming anything: "the top right corner", 하단, "the page".
    pub fn is_position(&self) -> bool {
        let is_anywhere = matches!(self.noun, None | Some(Noun::Ui(Kind::Area | Kind::Page) | Noun::Form));
        let is_list_header = self.noun == Some(Noun::Header) && self.owner.is_some();
        self.name.is_empty()
            && self.pick.is_none()
            && self.relative.is_none()
            && self.amount.is_none()
            && (is_anywhere || is_list_header)
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn has_any(&self, marks: &[Mark]) -> bool {
        marks.iter().any(|mark| self.has(*mark))
    }

    pub fn without(mut self, marks: &[Mark]) -> Self {
        self.marks.retain(|mark| !marks.contains(mark));
        self
    }

    /// The field that a phrase like "a valid e-mail of 20 characters" names, without what it says of the value.
    pub fn without_description(mut self) -> Self {
        self.marks.retain(|mark| matches!(mark, Mark::New | Mark::Former | Mark::Current));
        self.uncut
            .retain(|spelling| spelling.starts_with(self.name) && self.aside.is_none_or(|aside| !scan::is_code(aside)));
        self.owner = self.owner.filter(|owner| owner.noun.is_some_and(Noun::is_holder));
        let words = if self.name.is_empty() { self.words } else { scan::from(self.words, self.name) };
        Self {
            amount: None,
            relative: None,
            aside: None,
            pick: self.pick.filter(|pick| *pick != Pick::Any),
            words,
            ..self
        }
    }

    /// The phrase as a step means it: a quoted "message" is a record, the inbox is the list, and "New …" is a label.
    pub fn operated(mut self) -> Self {
        if self.is(Kind::Message) && (self.quoted || self.pick.is_some()) {
            self.noun = Some(Noun::Ui(Kind::Row));
        }
        // 푸터 [약관], 컨펌 팝업 [삭제]: in Korean, a noun before the label is where it is.
        if self.language == Language::Ko
            && self.quoted
            && self.noun.is_some_and(|noun| noun.is_holder() && noun != Noun::Ui(Kind::Row) || noun == Noun::Header)
            && self.text.ends_with([']', '"', '\''])
        {
            let place = Self {
                noun: self.noun.take(),
                noun_word: self.noun_word,
                name: std::mem::take(&mut self.label),
                language: self.language,
                ..Self::default()
            };
            let place = if place.noun == Some(Noun::Ui(Kind::Card)) {
                Self { noun: None, name: scan::upto(self.text, scan::last_word(self.text)), ..place }
            } else {
                place
            };
            self.owner = Some(Box::new(place.placed(self.owner.take().map(|owner| *owner))));
        }
        if self.quoted {
            self.relative = None;
            self.marks.retain(|mark| *mark == Mark::Article);
        }
        self.owner = self.owner.map(|owner| {
            let noun = match owner.noun {
                None if Word::Basket.ends(owner.name) => Some(Noun::Ui(Kind::List)),
                Some(_) if owner.is_message() && !owner.quoted && owner.words.ends_with("alert") => {
                    Some(Noun::Ui(Kind::Dialog))
                }
                noun => noun,
            };
            // "the green banner"
            let name = if owner.is_message() && Colour::of(owner.name).is_some() { "" } else { owner.name };
            let uncut = if name.is_empty() { Vec::new() } else { owner.uncut.clone() };
            Box::new(Self { noun, name, uncut, ..*owner }.operated())
        });
        let is_label = scan::is_capitalised(self.name) || self.language == Language::Ko && !self.is_record();
        if is_label { self.without(&[Mark::New]) } else { self }
    }

    /// The thing itself, where the phrase names a side of it: "the field's value", 버튼 문구, 입력란 테두리.
    pub fn itself(self) -> Self {
        let is_a_facet =
            |(word, _): &(Word, &str)| matches!(word, Word::DefaultValue | Word::Value | Word::Colour | Word::Caption);
        let before_facet = Word::table()
            .suffixes(self.words, Fit::Apart)
            .filter(is_a_facet)
            .filter(|(word, before)| {
                *word != Word::Caption
                    || [Kind::Button, Kind::Tab, Kind::Icon, Kind::Link].iter().any(|kind| Noun::Ui(*kind).ends(before))
                    || before.is_empty() && self.owner.as_ref().is_some_and(|owner| owner.is(Kind::Button))
            })
            .last()
            .map(|found| found.1);
        let before_noun = Noun::at_end(self.words)
            .filter(|(noun, _)| {
                *noun == Noun::Copy
                    || *noun == Noun::Number
                        && !Noun::Ui(Kind::Column).ends(Noun::at_end(self.words).map_or("", |found| found.1))
            })
            .map(|found| found.1);
        let Some(before) = before_facet.or(before_noun).filter(|_| !self.quoted) else { return self };
        let is_a_thing =
            |thing: &Self| thing.noun.is_some_and(|noun| noun.is_control() || noun == Noun::Ui(Kind::Badge));
        let thing = Self::read(before, self.language);
        match self.owner.as_deref() {
            Some(owner) if before.is_empty() && is_a_thing(owner) => owner.clone(),
            owner if is_a_thing(&thing) => thing.placed(owner.cloned()),
            _ => self,
        }
    }

    /// books 테이블: the screen shows the name, and the Korean noun only says what it is.
    pub fn is_glossed(&self) -> bool {
        !self.name.is_empty() && self.name.is_ascii() && scan::has_hangul(self.noun_word)
    }

    /// The words before a quoted name, which may say whose value it is: 상태 '완료'.
    pub fn leading_label(&self) -> Option<&'a str> {
        Some(self.label).filter(|label| self.quoted && !label.is_empty() && !scan::reaches(label, self.name))
    }

    pub fn kind(&self) -> Option<Kind> {
        match self.noun? {
            Noun::Ui(kind) => Some(kind),
            Noun::Confirmation => Some(Kind::Dialog),
            Noun::Header if !self.name.is_empty() => Some(Kind::Column),
            Noun::Landmark | Noun::Form | Noun::Header => Some(Kind::Area),
            Noun::Item if self.name.is_empty() => Some(Kind::Row),
            Noun::Filter | Noun::Item | Noun::Copy | Noun::Number => None,
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind() == Some(kind)
    }

    /// The name without a word like "new" or 기존, which may or may not be part of the label.
    pub fn bare_name(&self) -> &'a str {
        match Mark::at_start(self.name) {
            Some((mark, rest)) if !self.quoted && self.has(mark) && !rest.is_empty() => rest,
            _ => self.name,
        }
    }

    /// Whether the unquoted name is just a word of this family.
    pub fn is_called(&self, word: Word) -> bool {
        !self.quoted && word.is(self.bare_name())
    }

    /// Stands for records without naming one: "the products", 건, "the row".
    pub fn is_record(&self) -> bool {
        let is_foreign = self.language == Language::Ko && self.name.is_ascii();
        // "email" and "comment" are fields until something picks one out.
        let is_a_field = self.marks.is_empty()
            && self.pick.is_none()
            && self.amount.is_none()
            && self.relative.is_none()
            && self.is_called(Word::Field)
            && !self.name.ends_with('s');
        (self.noun.is_none() && self.is_called(Word::Record) && !is_a_field && !is_foreign)
            || (self.name.is_empty() && self.is(Kind::Row))
    }

    /// A message, or a layer whose point is what it says.
    pub fn is_message(&self) -> bool {
        use Kind::{ErrorMessage, Message, SuccessMessage, Toast, Tooltip};
        matches!(self.kind(), Some(Message | ErrorMessage | SuccessMessage | Toast | Tooltip))
    }
}

impl Noun {
    /// Something to press or fill in, which has a label.
    pub fn is_control(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Self::Header | Self::Ui(Button | Link | Tab | Icon | Menu | Checkbox | Radio | Switch | Option | Column)
        ) || self.takes_value()
    }

    pub fn takes_value(self) -> bool {
        matches!(self, Self::Filter | Self::Ui(Kind::Field | Kind::SearchBox | Kind::Select))
    }

    /// Something that other things are in.
    pub fn is_holder(self) -> bool {
        use Kind::*;
        let is_layer = matches!(self, Self::Confirmation | Self::Ui(Window | Dialog | Calendar | Toast | Tooltip));
        is_layer
            || matches!(
                self,
                Self::Landmark | Self::Form | Self::Ui(Page | Menu | Area | Card | Breadcrumb | Pager | List | Row)
            )
    }
}

fn named_by(said: &str) -> Option<&str> {
    scan::unquote(said.strip_suffix('이').unwrap_or(said))
}
