//! Divides the words before a Korean predicate at their particles.

use rowcall_core::Comparison;
use rowcall_core::text::is_hangul;

use super::conjugation::{RIEUL, Syllable};
use super::phrase::{Relation, is_adnominal, relation};
use crate::clause::{Clause, Part, Role};
use crate::phrase::Amount;
use crate::scan;
use crate::words::{Adverb, Fit, Form, Mark, Meaning, Noun, Particle, Verb, Word};

/// The particle that ends a word, and the stem before it.
pub fn particle(word: &str) -> Option<(Particle, &str)> {
    let (particle, stem) = Particle::table().suffixes(word, Fit::Affix).last()?;
    let written = scan::past(word, stem);
    if !stem.ends_with(is_hangul) {
        return Some((particle, stem));
    }
    let last = Syllable::ending(stem)?.last;
    let agrees = match written.chars().next()? {
        '은' | '이' | '을' | '과' | '으' => last != 0,
        '는' | '가' | '를' | '와' => last == 0,
        '로' => last == 0 || last == RIEUL,
        _ => true,
    };
    let is_common_syllable = written.chars().count() == 1 && !matches!(written, "에" | "를");
    let is_one_syllable = stem.chars().count() == 1;
    let is_part_of_word = Word::Whole.ends(word)
        || (is_common_syllable && is_one_syllable && !Word::Short.is(stem))
        || (particle == Particle::Also && Noun::at_end(stem).is_none())
        || (particle == Particle::Topic && is_adnominal(word));
    (agrees && !is_part_of_word).then_some((particle, stem))
}

fn role(particle: Particle) -> Option<Role> {
    Some(match particle {
        Particle::Topic | Particle::Subject | Particle::Also => Role::Subject,
        Particle::Object | Particle::Only => Role::Object,
        Particle::At => Role::At,
        Particle::From => Role::From,
        Particle::To => Role::To,
        Particle::With => Role::With,
        Particle::Without => Role::Without,
        Particle::Than => Role::Than,
        Particle::Until => Role::Until,
        Particle::Of | Particle::And => return None,
    })
}

/// Gives the clause its parts. Where the verb serves twice (A는 x, B는 y이다), each use is a clause.
pub fn divide<'a>(body: &'a str, mut clause: Clause<'a>) -> Vec<Clause<'a>> {
    let mut body = scan::trim(body);
    // 아이디는 맞게, 암호는 틀리게: each half has its own manner.
    let manner = |comma: &&str| {
        *comma == "," && scan::upto(body, comma).ends_with('게') && Adverb::at_end(scan::upto(body, comma)).is_some()
    };
    if let Some(comma) = scan::words(body).find(manner) {
        let (first, second) = (scan::upto(body, comma), scan::past(body, comma));
        let rest = divide(second, Clause { text: scan::from(clause.text, second), ..clause.clone() });
        return [divide(first, Clause { text: first, ..clause }), rest].concat();
    }
    while let Some((adverb, rest)) = Adverb::table().suffixes(body, Fit::Apart).last() {
        if rest.is_empty() && clause.act.is_some() && clause.outcome.is_none() && adverb != Adverb::Again {
            break;
        }
        clause.adverbs.push(adverb);
        body = rest;
    }
    let groups = gapped(body);
    let mut clauses: Vec<Clause> = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut own = clause.clone();
        own.parts = parts(group, &mut own.adverbs);
        if groups.len() > 1 {
            own.text = if index + 1 == groups.len() { scan::from(clause.text, group) } else { group };
        }
        clauses.push(own);
    }
    clauses
}

/// Splits at each comma that has a marked phrase and its value before it and the same role again after it.
fn gapped(body: &str) -> Vec<&str> {
    let roles = |piece| parts(piece, &mut Vec::new()).iter().map(|part| part.role).collect::<Vec<_>>();
    let mut groups = Vec::new();
    let mut rest = body;
    for comma in scan::words(body).filter(|word| *word == ",") {
        let (before, after) = (scan::upto(rest, comma), scan::past(rest, comma));
        let (left, right) = (roles(before), roles(after));
        if left.len() >= 2 && right.len() >= 2 && left[left.len() - 2] == right[0] {
            groups.push(before);
            rest = after;
        }
    }
    groups.push(rest);
    groups
}

fn parts<'a>(body: &'a str, adverbs: &mut Vec<Adverb>) -> Vec<Part<'a>> {
    let mut parts: Vec<Part> = Vec::new();
    // Where the part being gathered starts, and the text that no fixed expression has claimed.
    let (mut start, mut free) = (body, body);
    for word in scan::words(body) {
        if !scan::reaches(word, free) {
            continue;
        }
        let (here, after) = (scan::from(body, word), scan::past(body, word));
        let is_first = start.len() == here.len();
        // 등급 전부 VIP
        let is_a_column = matches!(word, "전부" | "모두")
            && Some(scan::upto(start, word)).is_some_and(|name| {
                crate::values::is_field_name(name) || Noun::Ui(rowcall_core::Kind::Column).ends(name)
            });
        let is_plainly_one = |rest: &str| {
            !rest.is_empty()
                && (is_a_column
                    || word == "그대로"
                    || word == "모두" && is_first && parts.last().is_some_and(|part| part.role == Role::Subject))
        };
        if let Some((adverb, rest)) =
            Adverb::at_start(here).filter(|(_, rest)| is_first && is_adverb(here, rest) || is_plainly_one(rest))
        {
            let role = if is_a_column { Role::Subject } else { Role::Object };
            parts.extend((!is_first).then(|| Part::new(role, scan::upto(start, word))));
            adverbs.push(adverb);
            (start, free) = (rest, rest);
        } else if word == "," && is_first {
            start = after;
        } else if let Some((_, rest)) =
            Mark::at_start(here).filter(|(_, rest)| !rest.is_empty() && rest.len() <= after.len())
        {
            free = rest;
        } else if let Some(relation) = relation(word, &parts, after) {
            let is_quote = relation == Relation::Saying && scan::quotes(word).next().is_some();
            while let Some(part) = parts.pop_if(|part| !is_quote && belongs_to(relation, part)) {
                start = scan::from(body, part.text);
                if relation == Relation::Being {
                    break;
                }
            }
        } else if let Some((particle, stem, rest)) = marked(body, word) {
            let Some(role) = role(particle) else { continue };
            // 설맞이 쿠폰은: a subject cannot stand before a topic or another subject, so its 이 was a syllable.
            if let Some(part) =
                parts.pop_if(|part| role == Role::Subject && particle != Particle::Also && may_end_in_a_syllable(part))
            {
                start = scan::from(body, part.text);
            }
            let (text, uncut) = (scan::through(start, stem).trim_end(), scan::through(start, word));
            if !text.is_empty() {
                parts.push(Part { role, text, uncut, only: word.ends_with('만') || particle == Particle::Only });
                (start, free) = (rest, rest);
            }
        }
    }
    if !start.is_empty() {
        parts.push(Part::new(Role::Object, start));
    }
    parts
}

fn may_end_in_a_syllable(part: &Part) -> bool {
    let is_a_known_noun =
        Noun::at_end(part.text).is_some() || Word::Record.ends(part.text) || crate::values::is_field_name(part.text);
    part.role == Role::Subject
        && part.uncut.ends_with(['이', '가'])
        && part.text.ends_with(is_hangul)
        && !is_a_known_noun
}

/// The particle on this word, its stem, and the text after it.
fn marked<'a>(body: &'a str, word: &'a str) -> Option<(Particle, &'a str, &'a str)> {
    let after = scan::past(body, word);
    let (particle, stem) = particle(word)?;
    let next = scan::words(after).next().unwrap_or_default();
    let next_noun = Noun::of(self::particle(next).map_or(next, |found| found.1));
    let is_in_a_label = next_noun.is_some_and(Noun::is_control)
        && stem.ends_with(is_hangul)
        && Noun::at_end(stem).is_none()
        && !scan::is_code(stem)
        && !Word::Value.ends(stem)
        && !Word::Date.ends(stem)
        && !crate::values::is_field_name(stem);
    match particle {
        Particle::And if matches!(next, "함께" | "같이") => Some((Particle::With, stem, scan::past(body, next))),
        Particle::Subject | Particle::To | Particle::Also if is_in_a_label => None,
        // PDF로 내보내기
        Particle::To if is_deed(self::particle(next).map_or(next, |found| found.1)) => None,
        Particle::At if Word::Located.after(&scan::from(body, word)[stem.len()..]).is_some() => None,
        _ if scan::is_arrow(next) => None,
        // 100자를 초과하여
        Particle::Object | Particle::Than if Comparison::of(next).is_some() && Amount::of(stem).is_some() => None,
        _ => Some((particle, stem, after)),
    }
}

/// A short adverb may begin a label: 다시 로그인하기, 바로 구매 버튼.
fn is_adverb(here: &str, rest: &str) -> bool {
    let length = scan::upto(here, rest).chars().count();
    let first = scan::words(rest).find_map(particle);
    let is_in_a_label = match first {
        Some((particle, stem)) => {
            particle == Particle::Object
                || Noun::at_end(stem).is_some_and(|(noun, _)| noun.is_control() || noun.is_holder())
        }
        None => true,
    };
    let is_quote = scan::quotes(rest).next().is_some_and(|quote| quote.before.is_empty());
    let is_ambiguous =
        length < 3 && !matches!(Adverb::at_start(here), Some((Adverb::Each, _)) if !here.starts_with("모두"));
    let is_noun = Word::Setting.is(scan::upto(here, rest));
    !rest.is_empty() && Mark::at_start(here).is_none() && !is_noun && (!is_ambiguous || is_quote || !is_in_a_label)
}

/// Whether a phrase before a relative verb is that verb's own, and not the main verb's.
fn belongs_to(relation: Relation, part: &Part) -> bool {
    let is_place =
        || Noun::at_end(part.text).is_some_and(|(noun, _)| noun.is_holder()) || super::phrase::ends_in_side(part.text);
    match (relation, part.role) {
        (Relation::Being, role) => role == Role::Subject,
        (Relation::Saying, role) => !matches!(role, Role::At | Role::From) || !is_place(),
        (Relation::Containing | Relation::Fitting, Role::At) => !is_place(),
        (Relation::Containing | Relation::Fitting, role) => matches!(role, Role::Subject | Role::Object),
        (Relation::Other, role) => matches!(role, Role::Object | Role::To),
    }
}

/// The parts of a relative clause, or of any words that have no verb of their own.
pub fn roles_of(body: &str) -> Vec<Part<'_>> {
    parts(body, &mut Vec::new())
}

fn is_deed(word: &str) -> bool {
    word.strip_suffix('기').and_then(Verb::of).is_some_and(|verb| verb.form == Form::Bound)
}
