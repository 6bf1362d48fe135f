//! Reads the predicate that ends a Korean clause, from its last ending back to its stem.
//!
//! 표출되지 않아야 한다 unwinds as 한다, 야, 지 않아, 되 and then the verb 표출. Where a word could be an auxiliary or
//! the verb itself (있다, 확인), the reading that reaches further back wins.

use rowcall_core::text::is_hangul;

use crate::clause::{Clause, Link};
use crate::scan;
use crate::words::{Act, Ending, Fit, Form, Meaning, Noun, Outcome, Particle, Piece, Verb, Word};

#[derive(Clone, Default)]
pub struct Predicate<'a> {
    /// The words before it.
    pub body: &'a str,
    /// Holds the verb and what the endings say, and no parts yet.
    pub clause: Clause<'a>,
    pub close: Close,
}

/// How a predicate ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Close {
    /// In a bare verbal noun, which may as well be part of a label.
    #[default]
    Noun,
    Sentence,
    /// In an ending that leads on to another clause.
    Connective,
}

/// What has been unwound so far.
#[derive(Clone, Copy, Default)]
struct Unwound {
    /// The piece to the right of the text that is left.
    next: Option<Piece>,
    depth: u8,
    /// It ends in the bare form before 어 or 아.
    leads_on: bool,
    close: Close,
    link: Link,
    negated: bool,
    able: bool,
    describes: bool,
    lasting: bool,
    verifies: bool,
}

const LONGEST_CHAIN: u8 = 10;

pub fn at_end(text: &str) -> Option<Predicate<'_>> {
    let is_cannot = Ending::at_end(text).is_some_and(|(ending, _)| ending.piece == Piece::Cannot);
    if Word::Whole.ends(text)
        && !is_cannot
        && !is_a_jotted_order(text)
        && !text.ends_with("지 보고")
        && Verb::at_end(text).is_none_or(|(verb, _)| verb.form != Form::Base)
    {
        return None;
    }
    unwind(text, Unwound::default())
}

/// 글쓰기 and 바로 가기 are labels, while 게시판 들어가기, 눌러보기 and 제목에 안녕 쓰기 say what to do.
fn is_a_jotted_order(text: &str) -> bool {
    let last = scan::last_word(text);
    let before = scan::upto(text, last);
    let is_marked = || {
        scan::words(before).any(|word| {
            super::particle(word)
                .is_some_and(|(particle, _)| matches!(particle, Particle::At | Particle::And | Particle::Object))
        })
    };
    match last {
        "들어가기" => true,
        "가기" => !before.is_empty() && !Word::Back.is(text) && !before.ends_with(['로', '러']),
        "쓰기" => is_marked() || crate::values::is_field_name(before) && !Word::Record.ends(before),
        _ => {
            ["러보기", "해보기", "어보기", "러 보기", "해 보기"].iter().any(|tries| text.ends_with(tries))
                && !last.starts_with("둘러")
        }
    }
}

fn unwind(text: &str, state: Unwound) -> Option<Predicate<'_>> {
    if state.depth > LONGEST_CHAIN || is_one_noun(text) {
        return None;
    }
    let deeper = Ending::table()
        .suffixes(text, Fit::Affix)
        .filter_map(|(ending, rest)| {
            unwind(rest, state.past(ending, rest.len() + scan::past(text, rest).len() < text.len())?)
        })
        .min_by_key(|found| (found.clause.act.is_none() && found.clause.outcome.is_none(), found.body.len()));
    let here = known_verb(text, state);
    match (deeper, here) {
        (Some(deeper), Some(here)) if here.body.len() <= deeper.body.len() || !is_known(&deeper) => Some(here),
        (deeper, here) => deeper.or(here).or_else(|| copula(text, state)).or_else(|| unknown_verb(text, state)),
    }
}

/// 드롭다운 only ends like a verb.
fn is_one_noun(text: &str) -> bool {
    let last = scan::last_word(text);
    Noun::of(last).is_some() && Verb::at_end(last).is_some_and(|(_, before)| !before.is_empty())
}

fn is_known(predicate: &Predicate) -> bool {
    predicate.clause.act.is_some() || predicate.clause.outcome.is_some()
}

impl Unwound {
    /// Whether a verb or auxiliary in this form may stand before what has been unwound.
    fn admits(self, form: Form) -> bool {
        match self.next {
            None => !matches!(form, Form::Bound | Form::Adnominal),
            Some(Piece::Helper | Piece::Lasting | Piece::Even) => form == Form::Infinitive,
            Some(Piece::Do | Piece::Passive | Piece::Particle) => form == Form::Base,
            Some(Piece::Joint) => form != Form::Base,
            Some(Piece::End | Piece::And) => !matches!(form, Form::Base | Form::Finite),
            Some(Piece::Verify | Piece::Question) => true,
            Some(Piece::See) => false,
            _ => form != Form::Finite,
        }
    }

    fn past(mut self, ending: Ending, stands_apart: bool) -> Option<Self> {
        let is_auxiliary =
            matches!(ending.piece, Piece::Do | Piece::State | Piece::Can | Piece::Cannot | Piece::Verify);
        let fits = match (ending.piece, self.next) {
            (Piece::Joint, next) => !matches!(next, None | Some(Piece::Joint | Piece::Particle)),
            (Piece::Particle, next) => {
                matches!(next, Some(Piece::Do | Piece::Passive | Piece::Not | Piece::Can | Piece::Cannot))
            }
            (Piece::And, Some(Piece::Lasting)) | (Piece::Question, Some(Piece::Verify | Piece::See)) => true,
            (
                Piece::End
                | Piece::Question
                | Piece::And
                | Piece::While
                | Piece::Or
                | Piece::After
                | Piece::When
                | Piece::Even,
                next,
            ) => next.is_none(),
            // 삭제 확인 asks for a check, but 중복확인 and 배송완료 are words.
            (Piece::State | Piece::Verify, None) if !stands_apart => false,
            _ => self.admits(ending.form.unwrap_or(if is_auxiliary { Form::Base } else { Form::Bound })),
        };
        if !fits {
            return None;
        }
        if self.next.is_none() {
            self.leads_on = ending.form == Some(Form::Infinitive);
            self.close = match (ending.piece, ending.form) {
                (Piece::And | Piece::While | Piece::Or | Piece::After | Piece::When | Piece::Even, _)
                | (_, Some(Form::Infinitive)) => Close::Connective,
                (Piece::End | Piece::Question, _) | (_, Some(_)) => Close::Sentence,
                _ => Close::Noun,
            };
        }
        match ending.piece {
            Piece::Or => self.link = Link::Or,
            Piece::After => self.link = Link::After,
            Piece::When | Piece::Even => self.link = Link::When,
            Piece::Not => self.negated = !self.negated,
            Piece::Can => self.able = true,
            Piece::Cannot => (self.able, self.negated) = (true, !self.negated),
            Piece::Passive => self.describes = true,
            Piece::Lasting => (self.describes, self.lasting) = (true, true),
            Piece::State | Piece::While => self.lasting = true,
            Piece::Verify | Piece::Question => self.verifies = true,
            _ => {}
        }
        Some(Self { next: Some(ending.piece), depth: self.depth + 1, ..self })
    }

    fn predicate<'a>(self, text: &'a str, body: &'a str, verb: Verb) -> Predicate<'a> {
        let Self { link, negated, able, describes, lasting, verifies, .. } = self;
        // A Korean writer who means "verify" has a word for it.
        let (act, outcome) = (verb.act.map(|act| if act == Act::Check { Act::Tick } else { act }), verb.outcome);
        let verb_text = scan::past(text, body);
        let clause = Clause {
            verb: verb_text,
            act,
            outcome,
            link,
            negated,
            able,
            describes,
            lasting,
            verifies,
            ..Clause::default()
        };
        let close = match (self.next, verb.form) {
            (None, Form::Infinitive) => Close::Connective,
            (None, Form::Finite) => Close::Sentence,
            _ => self.close,
        };
        let link = if self.leads_on || self.next.is_none() && verb.form == Form::Infinitive { Link::So } else { link };
        Predicate { body, clause: Clause { link, ..clause }, close }
    }
}

fn known_verb(text: &str, mut state: Unwound) -> Option<Predicate<'_>> {
    let stands_alone =
        |body: &str| body.len() + scan::past(text, body).len() < text.len() || !body.ends_with(is_hangul);
    let negative_prefix = |body: &'_ str| {
        let rest = body.strip_suffix(['미', '비', '안', '못'])?;
        let is_a_prefix = !rest.ends_with(is_hangul) && (!stands_alone(body) || body.ends_with(['안', '못']));
        is_a_prefix.then_some(rest.trim_end().len())
    };
    let fits = |verb: Verb, body: &str| {
        let is_compound = body.chars().rev().take(2).filter(|letter| is_hangul(*letter)).count() == 2
            && scan::past(text, body).chars().count() >= 2
            && (verb.form == Form::Base || super::particle(body).is_some());
        let is_a_particle =
            state.next.is_none() && verb.form == Form::Infinitive && Particle::of(scan::past(text, body)).is_some();
        // 버튼 disabled
        let is_a_state = matches!(verb.outcome, Some(Outcome::Enable | Outcome::Disable))
            && scan::is_lowercase(scan::past(text, body))
            && verb.form == Form::Past;
        let is_inflected_english = verb.base.is_ascii() && verb.form != Form::Base && !is_a_state;
        // The 재 of 원자재 선택 is no part of 재선택.
        let splits_a_word = !stands_alone(body)
            && scan::first_word(scan::past(text, body)).chars().count() == 1
            && scan::past(text, body).contains(' ')
            && verb.form == Form::Base;
        state.admits(verb.form)
            && !splits_a_word
            && !is_a_particle
            && !is_inflected_english
            && (stands_alone(body) || is_compound || negative_prefix(body).is_some())
    };
    let (verb, mut body) = Verb::table().suffixes(text, Fit::Affix).filter(|(verb, body)| fits(*verb, body)).last()?;
    let verb_text = scan::past(text, body);
    if verb_text.is_ascii() && (body.ends_with(|c: char| c.is_ascii_alphanumeric()) && text[body.len()..] == *verb_text)
    {
        return None;
    }
    if let Some(length) = negative_prefix(body) {
        (body, state.negated) = (&body[..length], !state.negated);
    }
    // In 필요하다는 안내 후, 안내 is the noun that the words before it describe.
    if verb.form == Form::Base && Noun::of(verb_text).is_some() && Word::Saying.before_as(body, Fit::Affix).is_some() {
        body = text;
    }
    let mut predicate = state.predicate(text, body, verb);
    predicate.clause.verb = verb_text;
    Some(predicate)
}

/// 이다, whose complement stays in the body: 판매중이다, 0이어야 한다.
fn copula(text: &str, state: Unwound) -> Option<Predicate<'_>> {
    let forms: &[&str] = match state.next {
        None => &["입니다", "임", "인지", "인가", "일 것"],
        Some(Piece::End | Piece::And) => &["이"],
        Some(Piece::Joint) => &["이어", "여"],
        Some(Piece::Verify) => &["인지", "임을", "인 것을"],
        _ => &[],
    };
    let body = forms.iter().find_map(|form| text.strip_suffix(form))?.trim_end();
    let state = Unwound { describes: true, ..state };
    let verb = Verb { outcome: Some(Outcome::Be), form: Form::Finite, ..Verb::default() };
    (!body.is_empty()).then(|| state.predicate(text, body, verb))
}

/// A noun that 하다 or 되다 makes a verb of, so that the clause is still told apart from its neighbours.
fn unknown_verb(text: &str, state: Unwound) -> Option<Predicate<'_>> {
    // 역할은 편집자로 하고
    if state.next == Some(Piece::Do)
        && state.close != Close::Noun
        && !state.describes
        && super::particle(scan::last_word(text)).is_some_and(|(particle, _)| particle == Particle::To)
    {
        return Some(state.predicate(text, text, Verb { act: Some(Act::Change), ..Verb::default() }));
    }
    let word = scan::words(text).last().filter(|word| word.chars().count() >= 2 && word.chars().all(is_hangul))?;
    let is_conjugated = state.close != Close::Noun && matches!(state.next, Some(Piece::Do | Piece::Passive));
    (is_conjugated && super::particle(word).is_none())
        .then(|| state.predicate(text, scan::upto(text, word), Verb::default()))
}
