//! Korean grammar: a clause ends in its predicate, and particles give the phrases before it their roles.

mod conjugation;
mod parts;
mod phrase;
mod predicate;

pub use conjugation::conjugate;
pub use parts::particle;
pub use phrase::{attachments, conjuncts, ends_in_side, is_adnominal};
use predicate::{Close, Predicate};
use rowcall_core::{Comparison, Kind};

use crate::clause::{Clause, Link};
use crate::phrase::Amount;
use crate::scan;
use crate::words::{Act, Adverb, Ending, Fit, Mark, Meaning, Noun, Outcome, Particle, Piece, Word};

pub fn clauses(sentence: &str) -> Vec<Clause<'_>> {
    let mut clauses = Vec::new();
    let mut rest = sentence;
    let mut found = predicate::at_end(rest);
    while !rest.is_empty() {
        let Predicate { body, clause, .. } = found.unwrap_or(Predicate { body: rest, ..Predicate::default() });
        let words: Vec<_> = scan::words(body).collect();
        let earlier = words.iter().rev().find_map(|word| clause_ending_at(rest, word));
        let (before, own) = earlier.as_ref().map_or(("", rest), |(before, own, _)| (before, own));
        let body = if before.is_empty() { body } else { scan::from(body, own) };
        clauses.extend(parts::divide(body, Clause { text: own, ..clause }).into_iter().rev());
        (rest, found) = (before, earlier.map(|(_, _, predicate)| predicate));
    }
    clauses.reverse();
    clauses
}

pub fn ends_in_verb(text: &str) -> bool {
    predicate::at_end(text).is_some()
}

/// The stem of the verb that ends the text, and the words before it.
pub fn stem(text: &str) -> Option<(&str, &str)> {
    predicate::at_end(text).map(|found| (found.clause.verb, found.body))
}

/// If an earlier clause ends at this word: that clause, the text after it, and its predicate.
fn clause_ending_at<'a>(text: &'a str, word: &'a str) -> Option<(&'a str, &'a str, Predicate<'a>)> {
    let is_break = matches!(word, "," | "-" | "/")
        || scan::is_arrow(word)
        || word == "및" && ends_a_result(scan::upto(text, word));
    let before = if is_break { scan::upto(text, word) } else { scan::through(text, word) };
    let after = scan::past(text, word);
    if after.is_empty()
        || before.is_empty()
        || Comparison::of(word).is_some()
        || word == "다음" && ["페이지", "단계", "화면", "버튼"].iter().any(|noun| after.starts_with(noun))
        || (!is_break && Mark::at_start(scan::from(text, word)).is_some())
    {
        return None;
    }
    let found = predicate::at_end(before).or_else(|| condition(before))?;
    let ends_here = match found.close {
        Close::Connective => {
            is_break
                || !goes_on(after)
                || found.clause.link == Link::After && found.clause.outcome == Some(Outcome::Show)
        }
        // 내보내기 and 미리 보기 are labels.
        Close::Sentence if before.ends_with('기') => {
            is_break
                && (before.ends_with("하기") || scan::is_arrow(word) && before.ends_with(" 열기"))
                && !found.body.is_empty()
        }
        // 기안함 is a folder.
        Close::Sentence
            if word != "-"
                && found.clause.act.is_none()
                && found.clause.outcome.is_none()
                && before.ends_with('함') =>
        {
            false
        }
        Close::Sentence => is_break && !Word::PoliteEnding.ends(before),
        Close::Noun if scan::is_arrow(word) && found.clause.verb == "안내" => false,
        Close::Noun => {
            is_break
                && (!found.body.is_empty() || found.clause.able)
                && (is_never_a_label(&found.clause, after)
                    || word == "," && is_complete(&found, after)
                    || ends_a_result(before)
                        && (!scan::is_arrow(word)
                            || !matches!(found.clause.act, Some(Act::Change | Act::Command | Act::Search)))
                    || scan::is_arrow(word) && is_a_deed(&found))
        }
    };
    ends_here.then_some((before, after, found))
}

/// A trigger whose verb is unknown or missing: 중복인 경우, 오류 시.
fn condition(text: &str) -> Option<Predicate<'_>> {
    // 알림 토글 OFF 후
    if let Some(body) = text.strip_suffix(" 후").filter(|body| Word::On.ends(body) || Word::Off.ends(body)) {
        return Some(Predicate {
            body,
            clause: Clause { link: Link::After, ..Clause::default() },
            close: Close::Connective,
        });
    }
    let is_when = |(ending, rest): &(Ending, &str)| {
        (ending.piece == Piece::When || ending.piece == Piece::After && Amount::at_end(rest).is_some())
            && !rest.is_empty()
    };
    let apart = Ending::table().suffixes(text, Fit::Apart).filter(is_when).last().map(|found| found.1);
    let body = apart.filter(|_| !text.ends_with('면')).or(text.strip_suffix("이면"))?;
    let clause = Clause { verb: scan::past(text, body), link: Link::When, ..Clause::default() };
    Some(Predicate { body, clause, close: Close::Connective })
}

/// The next word is still part of the verb, as in 접혀 있는, or makes a label of it, as in 저장 후 버튼.
fn goes_on(after: &str) -> bool {
    let next = scan::words(after).next().unwrap_or_default();
    let noun = particle(next).map_or(next, |(_, stem)| stem);
    next.starts_with("있") || Noun::of(noun) == Some(Noun::Ui(Kind::Button))
}

/// Before a comma, 클릭 and 노출 end a clause, while 신규 등록 is one of a list of labels.
fn is_never_a_label(clause: &Clause, after: &str) -> bool {
    let is_gesture =
        matches!(clause.act, Some(Act::Click | Act::Enter | Act::Go | Act::SignIn | Act::Select | Act::Tick));
    let is_result = matches!(clause.outcome, Some(Outcome::Show | Outcome::Enable | Outcome::Disable | Outcome::Stay));
    let next = scan::split(after, |word| word == ",").first().copied().unwrap_or(after);
    let first_phrase = scan::words(next)
        .find_map(|word| particle(word))
        .filter(|(particle, _)| *particle != Particle::At)
        .map(|(_, stem)| stem);
    let lists_controls = first_phrase.and_then(Noun::at_end).is_some_and(|(noun, _)| noun.is_control());
    let is_marked = scan::words(clause.verb).count() > 0 && (clause.negated || clause.act == Some(Act::Click));
    // With no verb to come, what is before the mark is no member of a list.
    let is_last = !ends_in_verb(after) && scan::has_hangul(after) && !scan::words(after).any(scan::is_arrow);
    is_marked
        || is_last && (is_gesture || is_result || clause.outcome == Some(Outcome::Sort))
        || ((is_gesture || is_result) && !(lists_controls && is_gesture) && ends_in_verb(after))
}

/// Its object shows that the verbal noun is a verb: 4명 조회, 문서 화면 복귀, 이름 수정.
fn is_complete(found: &Predicate, after: &str) -> bool {
    match (found.clause.act, found.clause.outcome) {
        (_, Some(Outcome::List)) => Amount::at_end(found.body).is_some(),
        (Some(Act::Back), _) => Noun::at_end(found.body).is_some(),
        (Some(Act::Change), _) => {
            crate::values::is_field_name(found.body)
                && predicate::at_end(after).is_some_and(|next| next.clause.act == Some(Act::Enter))
        }
        _ => false,
    }
}

/// The verbal noun at the end is a verb and no part of a label, as a particle, a count or a UI noun before it shows.
pub fn ends_a_result(text: &str) -> bool {
    let Some(found) = predicate::at_end(text).filter(|found| found.clause.outcome.is_some()) else { return false };
    let last = scan::last_word(found.body);
    let is_marked = particle(last).is_some_and(|(particle, _)| particle != Particle::Of)
        || scan::unquote(last).is_some()
        || Amount::of(last).is_some_and(|amount| amount.unit.is_some());
    let is_qualified = crate::words::Order::of(last).is_some() || Adverb::Each.is(last);
    let follows_a_thing = Noun::of(last).is_some_and(|noun| noun != Noun::Item && noun != Noun::Ui(Kind::File))
        && matches!(
            found.clause.outcome,
            Some(Outcome::Go | Outcome::Show | Outcome::Open | Outcome::Enable | Outcome::Disable)
        )
        && found.body.contains(' ');
    let is_a_verdict = matches!(found.clause.outcome, Some(Outcome::Refuse | Outcome::Succeed))
        && crate::words::Verb::of(found.body).is_some();
    is_marked || is_qualified || follows_a_thing || is_a_verdict
}

/// In 게시판 > 공지 > 글 수정, the last stop is a label like the others, though it ends in a verb.
pub fn as_path(clause: &Clause, follows_arrow: bool) -> bool {
    use Act::{Change, Command, Enter, Open, Search, Submit, Upload};
    let arrow = scan::words(clause.text).filter(|word| scan::is_arrow(word)).last();
    let Some(last) = arrow.map(|arrow| scan::past(clause.text, arrow)).or(follows_arrow.then_some(clause.text)) else {
        return false;
    };
    let object = scan::upto(last, clause.verb);
    let is_bare = clause.text.ends_with(clause.verb) && !clause.verb.ends_with('다') || last.ends_with('기');
    let is_marked = scan::words(object).any(|word| particle(word).is_some() || scan::is_code(word))
        || scan::quotes(last).next().is_some();
    let is_label = match clause.act {
        None => !matches!(clause.outcome, Some(Outcome::Appear | Outcome::Show)) || clause.verb == "안내",
        Some(Change | Command | Submit | Act::Run) => !edits_a_field(clause.verb, object),
        Some(Enter | Search | Open | Upload) => {
            object.is_empty() || Word::Record.is(Mark::New.after(object).unwrap_or(object))
        }
        Some(Act::Look) => last.ends_with('기') || arrow.is_some() && object.is_empty(),
        _ => false,
    };
    !clause.verb.is_empty() && is_bare && is_label && !is_marked && !last.ends_with("하기")
}

/// Among the stops of a path, '홍길동' 선택 and 전화번호 수정 are things to do.
fn is_a_deed(found: &Predicate) -> bool {
    let object = crate::steps::segments(found.body).pop().unwrap_or_default();
    match found.clause.act {
        Some(Act::Select | Act::Tick) => scan::quotes(object).next().is_some() || scan::is_code(object),
        Some(Act::Enter) => scan::quotes(object).next().is_some() || crate::values::is_field_name(object),
        Some(Act::Change | Act::Search) if scan::quotes(object).next().is_some() || object.ends_with('로') => true,
        Some(Act::Search) if found.clause.verb == "검색" => {
            !object.is_empty() && !Word::Record.is(object) && !Word::SearchScope.is(object)
        }
        Some(Act::Search) => scan::is_code(object),
        Some(Act::Hover | Act::RightClick | Act::DoubleClick) => true,
        _ => edits_a_field(found.clause.verb, object),
    }
}

fn edits_a_field(verb: &str, object: &str) -> bool {
    verb == "수정" && crate::values::is_field_name(object) && !Word::Record.is(object) && !Word::Password.is(object)
}
