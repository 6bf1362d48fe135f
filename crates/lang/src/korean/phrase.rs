//! How a Korean noun phrase is put together: whatever qualifies the noun comes before it.

use rowcall_core::{Kind, Side};

use super::parts::{particle, roles_of};
use crate::clause::{Part, Role};
use crate::phrase::{Amount, Attachments, Relative};
use crate::scan;
use crate::words::{Fit, Form, Mark, Meaning, Noun, Particle, Verb, Word};

/// What a verb that qualifies a noun says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// 상태가 취소인
    Being,
    /// 검색어가 포함된
    Containing,
    /// 기간에 속하는
    Fitting,
    /// 삭제했다는
    Saying,
    Other,
}

pub fn relation(word: &str, before: &[Part], after: &str) -> Option<Relation> {
    let follows_object =
        before.last().is_some_and(|part| part.role == Role::Object && part.uncut.ends_with(['을', '를']));
    let follows_subject = before.last().is_some_and(|part| part.role == Role::Subject);
    match () {
        () if after.is_empty() => None,
        () if Word::Saying.before_as(word, Fit::Affix).is_some() => Some(Relation::Saying),
        () if Word::Containing.is(word) && !before.is_empty() => Some(Relation::Containing),
        () if Word::Fitting.is(word) => Some(Relation::Fitting),
        () if follows_subject && word.ends_with('인') && !Word::Whole.ends(word) => Some(Relation::Being),
        // No topic follows an object, so in 폴더를 만드는 버튼 the word is a verb.
        () if follows_object && word.strip_suffix('는').is_some_and(|stem| particle(stem).is_none()) => {
            Some(Relation::Other)
        }
        () => is_adnominal(word).then_some(Relation::Other),
    }
}

pub fn is_adnominal(word: &str) -> bool {
    let verb_before = |ending| word.strip_suffix(ending).and_then(Verb::of);
    Word::Adnominal.before_as(word, Fit::Affix).is_some_and(|stem| stem.chars().count() != 1 || word.ends_with('는'))
        || verb_before('한').is_some_and(|verb| verb.form == Form::Base)
        || verb_before('는').is_some_and(|verb| verb.form == Form::Bound)
}

pub fn ends_in_side(text: &str) -> bool {
    Side::table().suffixes(text, Fit::Apart).next().is_some() || Word::Near.ends(text) || Word::Inside.ends(text)
}

/// The members of a list, each with whether a mere comma joins it to the next.
pub fn conjuncts(text: &str) -> Vec<(&str, bool)> {
    let mut found = Vec::new();
    let mut rest = text;
    if scan::words(text).any(|word| Word::Saying.before_as(word, Fit::Affix).is_some()) {
        return vec![(text, false)];
    }
    for word in scan::words(text) {
        let after = scan::past(rest, word);
        let (member, by_comma) = match (word, particle(word)) {
            ("," | "및" | "그리고", _) => (scan::upto(rest, word), word == ","),
            ("/", _) if !scan::is_figure(after) && after.contains(' ') => (scan::upto(rest, word), true),
            (_, Some((Particle::And, stem))) => (scan::through(rest, stem).trim_end(), false),
            _ => continue,
        };
        if !after.is_empty() {
            found.extend(Some((member, by_comma)).filter(|_| !member.is_empty()));
            rest = after;
        }
    }
    found.push((rest, false));
    // 전체/발행/예약 탭
    if let [(names, _)] = found[..]
        && names.matches(['/', '·']).count() > 1
        && !scan::has_quote(names)
        && !names.contains(|letter: char| letter.is_ascii_digit())
        && !names.starts_with('/')
        && Noun::at_end(names).is_some_and(|(noun, _)| noun.is_control())
    {
        return names.split(['/', '·']).map(|name| (name.trim(), true)).collect();
    }
    found
}

pub fn attachments(text: &str) -> Attachments<'_> {
    let words: Vec<_> = scan::words(text).collect();
    let plain = Attachments { head: text, ..Attachments::default() };
    if Word::Fixed.after(text).is_some()
        || Word::Field.after(text).is_some_and(|rest| rest.is_empty() || Noun::of(rest).is_some_and(Noun::is_control))
    {
        return plain;
    }
    // A fixed expression such as 형식에 맞지 않는 is one mark, whatever its words.
    let marked = Mark::at_start(text).map_or(text, |(_, rest)| rest);
    let mut candidates = words.iter().rev().filter(|word| scan::reaches(word, marked));
    candidates.find_map(|word| attach_at(text, word)).unwrap_or(plain)
}

fn attach_at<'a>(text: &'a str, word: &'a str) -> Option<Attachments<'a>> {
    let (before, head) = (scan::upto(text, word), scan::past(text, word));
    let plain = Attachments { head, ..Attachments::default() };
    if Mark::at_start(scan::from(text, word)).is_some() && (word != "위의" || before.is_empty()) {
        return None;
    }
    let unmarked = Word::Located.before_as(scan::through(text, word), Fit::Affix);
    let (stem, is_linked) = match (unmarked, particle(word)) {
        (Some(place), _) => (place, true),
        (_, Some((Particle::Of, stem))) => (scan::through(text, stem).trim_end(), true),
        _ => (scan::through(text, word), false),
    };
    // 옆에 있는 버튼: next to what was just used.
    if Word::Near.is(stem) && !head.is_empty() {
        return Some(plain);
    }
    if let Some(anchor) = Word::Near.before_as(stem, Fit::Apart).filter(|anchor| !anchor.is_empty()) {
        return Some(Attachments { near: Some(without_of(anchor)), ..plain });
    }
    let (mut owner, mut sides) = (stem, Vec::new());
    while let Some((side, rest)) = Side::at_end(owner) {
        sides.insert(0, side);
        owner = rest;
    }
    if !sides.is_empty() {
        return Some(Attachments { owner: Some(without_of(owner)).filter(|owner| !owner.is_empty()), sides, ..plain });
    }
    if let Some(owner) = Word::Inside.before_as(stem, Fit::Apart).filter(|owner| !owner.is_empty()) {
        let negates = word == "안" && scan::words(head).next().is_some_and(|next| next.ends_with(['은', '는', '된']));
        let is_a_place = !negates && (!stem.ends_with('중') || is_linked || Noun::at_end(owner).is_some());
        return is_a_place.then_some(Attachments { owner: Some(owner), ..plain });
    }
    if names_an_owner(stem, before, word, head) {
        return Some(Attachments { owner: Some(stem), ..plain });
    }
    if head.is_empty() || before.is_empty() && !is_linked && !word.ends_with('는') {
        return None;
    }
    if Word::Belonging.is(word)
        && !before.is_empty()
        && Word::Record.ends(Amount::at_end(head).map_or(head, |found| found.1))
    {
        let column = word.strip_suffix('의').filter(|column| Word::Field.is(column));
        let relative =
            column.map_or(Relative::Having(before), |column| Relative::Where { column, value: before, exact: true });
        return Some(Attachments { relative: Some(relative), ..plain });
    }
    if is_linked {
        // In 2개의 쿠폰 the number counts the noun.
        return Amount::of(stem).is_none().then_some(Attachments { owner: Some(stem), ..plain });
    }
    if holds_the_rest(before, word, head) || is_an_area_of(before, word, head) {
        return Some(Attachments { owner: Some(stem), ..plain });
    }
    relative(text, word).map(|relative| Attachments { relative: Some(relative), ..plain })
}

/// A list before one of its rows, a row at either end, or a page before its search box.
fn names_an_owner(stem: &str, before: &str, word: &str, head: &str) -> bool {
    // 목록 첫 행, 표 마지막 줄
    let is_a_list = Noun::Ui(Kind::List).is(word)
        && scan::words(head).count() == 2
        && Noun::Ui(Kind::Row).ends(head)
        && (crate::words::Ordinal::at_start(head).is_some() || Mark::Last.after(head).is_some());
    let is_a_row = Word::TopRow.ends(stem) || Word::BottomRow.ends(stem);
    let is_a_page = !before.is_empty() && Noun::Ui(Kind::Page).is(word) && Noun::Ui(Kind::SearchBox).is(head);
    is_a_list || (is_a_row || is_a_page) && !head.is_empty()
}

/// A word for a row holds what follows it, unless that counts the rows.
fn holds_the_rest(before: &str, word: &str, head: &str) -> bool {
    matches!(Noun::of(word), Some(Noun::Ui(Kind::Row)))
        && word != "건"
        && Amount::at_start(head).is_none_or(|(amount, _)| amount.unit.is_none())
        && Noun::Number.after(head).is_none()
        && Noun::of(head) != Some(Noun::Number)
        && without_of(before) == before
}

/// 최근 결제 영역 더보기, 상태 컬럼 필터 아이콘
fn is_an_area_of(before: &str, word: &str, head: &str) -> bool {
    let is_a_thing = Noun::at_start(head).is_none_or(|(noun, rest)| noun == Noun::Filter && !rest.is_empty())
        && !Word::Value.is(head)
        && !Word::Title.is(head)
        && !scan::has_quote(head)
        && !head.contains(char::is_numeric);
    matches!(word, "영역" | "섹션") && !before.is_empty() && is_a_thing
        || word == "컬럼" && Noun::Ui(Kind::Icon).ends(head)
}

fn relative<'a>(text: &'a str, word: &'a str) -> Option<Relative<'a>> {
    let before = scan::upto(text, word);
    let parts = roles_of(before);
    let with_role = |role| parts.iter().find(|part| part.role == role).map(|part| part.text);
    let subject = with_role(Role::Subject).or(with_role(Role::Object));
    let whole = Relative::Unknown;
    let subject_part = &parts[..parts.len().min(1)];
    let found = match (relation(word, subject_part, scan::past(text, word))?, parts.len()) {
        (Relation::Saying, _) => {
            let said = Word::Saying.before_as(scan::through(text, word), Fit::Affix)?;
            // The 다 of 삭제했다는 ends the reported sentence.
            Relative::Saying(if word.ends_with("다는") { &text[..said.len() + '다'.len_utf8()] } else { said })
        }
        (Relation::Being, 1 | 2) => {
            let value = scan::past(scan::through(text, word), parts[0].uncut).strip_suffix('인')?.trim_end();
            Relative::Where { column: parts[0].text, value, exact: true }
        }
        (Relation::Containing, 1) => subject.map_or(whole, Relative::Having),
        (Relation::Containing, 2) => match (with_role(Role::At), subject) {
            (Some(column), Some(value)) => Relative::Where { column, value, exact: false },
            _ => whole,
        },
        (Relation::Fitting, 1) => with_role(Role::At).map_or(whole, Relative::Having),
        (Relation::Fitting, 2) => match (subject, with_role(Role::At)) {
            (Some(column), Some(value)) => Relative::Where { column, value, exact: true },
            _ => whole,
        },
        _ => whole,
    };
    Some(found)
}

fn without_of(text: &str) -> &str {
    let last = scan::words(text).last().and_then(particle);
    last.filter(|(particle, _)| *particle == Particle::Of)
        .map_or(text, |(_, stem)| scan::through(text, stem).trim_end())
}
