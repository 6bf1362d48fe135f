//! What both grammars produce: a verb and the phrases around it, each with its role.
//!
//! Whoever interprets a clause takes the parts that it understands. A part that is left over was not understood.

use rowcall_core::Language;

use crate::phrase::Phrase;
use crate::words::{Act, Adverb, Meaning, Noun, Outcome, Verb, Word};
use crate::{english, korean, scan};

#[derive(Clone, Debug, Default)]
pub struct Clause<'a> {
    pub text: &'a str,
    pub language: Language,
    /// As written, and empty if there is none. A verb that the vocabulary lacks has neither act nor outcome.
    pub verb: &'a str,
    pub act: Option<Act>,
    pub outcome: Option<Outcome>,
    pub negated: bool,
    /// It says what can or cannot be done.
    pub able: bool,
    /// It says how things are or turn out, rather than what somebody does.
    pub describes: bool,
    /// It names a state and not a change: 열려 있다, "is open".
    pub lasting: bool,
    /// It asks the tester to check that it is so.
    pub verifies: bool,
    /// How it leads on to the next clause.
    pub link: Link,
    pub adverbs: Vec<Adverb>,
    pub parts: Vec<Part<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    And,
    /// 눌러 …: the next clause may only say what this one is for.
    So,
    Or,
    After,
    When,
}

#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub role: Role,
    pub text: &'a str,
    /// With the particle, which may be a label's last syllable.
    pub uncut: &'a str,
    pub only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Subject,
    /// Also a Korean phrase with no particle.
    Object,
    At,
    From,
    To,
    With,
    Without,
    For,
    By,
    Than,
    Until,
    Starting,
    /// What a message says.
    Content,
}

/// The column that a sentence stands in, which decides between an order and a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Condition,
    Step,
    Result,
}

/// Why a clause gives no step or check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    Unread(String),
    Vague,
    OffScreen,
}

pub type Read<T> = Result<T, Miss>;

pub fn unread<T>(words: &str) -> Read<T> {
    Err(Miss::Unread(words.to_owned()))
}

/// Far beyond any real sentence. Parsing tries each word as a boundary, so its cost grows faster than the length.
pub fn is_overlong(sentence: &str) -> bool {
    const MOST_WORDS: usize = 120;
    const MOST_BYTES: usize = 2000;
    sentence.len() > MOST_BYTES || scan::words(sentence).nth(MOST_WORDS).is_some()
}

pub fn parse(sentence: &str, mood: Mood) -> Vec<Clause<'_>> {
    let language = language_of(sentence);
    let clauses = match language {
        _ if is_overlong(sentence) => {
            vec![Clause { text: sentence, verb: sentence, ..Clause::default() }]
        }
        Language::Ko if mood == Mood::Result => korean::clauses(sentence),
        Language::Ko => korean::clauses(sentence)
            .into_iter()
            .map(|clause| {
                let follows_arrow = scan::is_arrow(scan::last_word(scan::upto(sentence, clause.text)));
                if korean::as_path(&clause, follows_arrow) {
                    Clause { link: clause.link, ..Clause::label(clause.text, mood) }
                } else if follows_arrow && clause.text == "확인" {
                    Clause { act: Some(Act::Accept), ..clause }
                } else {
                    clause
                }
            })
            .collect(),
        Language::En => english::clauses(sentence, mood),
    };
    clauses.into_iter().map(|clause| Clause { language, ..clause }).collect()
}

/// The language of the grammar, which need not be that of the labels.
pub fn language_of(sentence: &str) -> Language {
    let is_korean = |word: &str| scan::has_hangul(scan::quotes(word).last().map_or(word, |quote| quote.after));
    let ends_in_korean = scan::words(sentence).last().is_some_and(is_korean);
    let has_korean = scan::words(sentence).any(is_korean);
    let has_noun = scan::words(sentence).any(|word| is_korean(word) && Noun::of(word).is_some());
    let is_english =
        !has_korean || english::frames(sentence, korean::ends_in_verb(sentence) && (ends_in_korean || has_noun));
    if is_english { Language::En } else { Language::Ko }
}

impl<'a> Part<'a> {
    pub fn new(role: Role, text: &'a str) -> Self {
        Self { role, text, uncut: text, only: false }
    }
}

impl<'a> Clause<'a> {
    /// Words that only name what to press, whatever verbs are among them.
    pub fn label(text: &'a str, mood: Mood) -> Self {
        let act = (mood == Mood::Step).then_some(Act::Click);
        Self { text, act, language: language_of(text), parts: vec![Part::new(Role::Object, text)], ..Self::default() }
    }

    pub fn has(&self, adverb: Adverb) -> bool {
        self.adverbs.contains(&adverb)
    }

    /// Whether the verb is a form of one of these words.
    pub fn uses(&self, verbs: Word) -> bool {
        Verb::of(self.verb).is_some_and(|verb| verbs.is(verb.base))
    }

    pub fn peek(&self, role: Role) -> Option<&'a str> {
        self.parts.iter().find(|part| part.role == role).map(|part| part.text)
    }

    /// Takes the first part that has one of these roles.
    pub fn take(&mut self, roles: &[Role]) -> Option<Part<'a>> {
        self.take_if(|part| roles.contains(&part.role))
    }

    pub fn take_if(&mut self, test: impl Fn(&Part<'a>) -> bool) -> Option<Part<'a>> {
        self.parts.iter().position(test).map(|at| self.parts.remove(at))
    }

    pub fn phrase(&self, part: Part<'a>) -> Phrase<'a> {
        Phrase::read(part.text, self.language).of_part(part)
    }

    pub fn phrases(&self, part: Part<'a>) -> Vec<Phrase<'a>> {
        Phrase::read_list(part.text, self.language).into_iter().map(|phrase| phrase.of_part(part)).collect()
    }

    /// Takes every part with one of these roles as one place, each inside the one before.
    pub fn take_place(&mut self, roles: &[Role]) -> Option<Phrase<'a>> {
        let mut place = None;
        while let Some(part) = self.take(roles) {
            place = Some(self.phrase(part).placed(place));
        }
        place
    }

    /// Succeeds only if every part was taken.
    pub fn finish<T>(&self, reading: T) -> Read<T> {
        match self.parts.as_slice() {
            _ if self.link == Link::Or => unread(self.text),
            [] => Ok(reading),
            parts => unread(&parts.iter().map(|part| part.uncut).collect::<Vec<_>>().join(" ")),
        }
    }
}
