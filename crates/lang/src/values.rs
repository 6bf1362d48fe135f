//! What a phrase gives as a value: its own words, a datum, something entered earlier, or a class of input.

use rowcall_core::{Alphabet, InputClass, Language, Value};

use crate::memory::Memory;
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Fit, Mark, Meaning, Noun, Unit, Word, without_article};

/// The phrase's own words.
pub fn spelled(phrase: &Phrase) -> Value {
    if phrase.quoted { Value::Quoted(phrase.name.to_owned()) } else { Value::Text(phrase.text.to_owned()) }
}

/// The value that a phrase points back at ("the entered title", 검색어, 오늘 날짜), as seen in a field of this name.
pub fn referent(phrase: &Phrase, field: Option<&str>, memory: &Memory) -> Option<Value> {
    if phrase.quoted {
        return None;
    }
    let name = phrase.bare_name();
    let is_any_value = Word::Value.is(name)
        || Word::TypedValue.is(name)
        || Word::AllData.is(name) && phrase.has(Mark::Entered)
        || (name.is_empty() && phrase.noun == Some(Noun::Copy));
    if let Some(shown) = phrase.aside.filter(|_| {
        is_any_value
            || Word::Paraphrase.ends(name)
            || Word::UserName.is(name)
            || phrase.noun.is_none() && phrase.aside.is_some_and(|aside| is_example(aside) && scan::is_code(aside))
// varchar(20) is one word.
&& (phrase.text.contains(' ') || !name.is_ascii())
            || !phrase.marks.is_empty() && Word::Field.ends(name)
    }) {
        return Some(Value::Text(scan::unquoted(shown).to_owned()));
    }
    let points_back = phrase.has_any(&[
        Mark::Entered,
        Mark::Added,
        Mark::Its,
        Mark::Given,
        Mark::New,
        Mark::That,
        Mark::Picked,
        Mark::Found,
    ]) || Word::TypedValue.is(name);
    let unknown = |field: Option<&str>| Value::Entered { field: field.map(str::to_owned) };
    match () {
        () if Word::Keyword.is(name) || (is_any_value && phrase.has(Mark::Found)) => {
            Some(memory.keyword.clone().map(Value::Text).or_else(|| memory.last_entered()).unwrap_or(unknown(None)))
        }
        () if phrase.has(Mark::Attached) || (Word::FileName.is(name) && memory.file.is_some()) => {
            Some(memory.file.clone().map_or(unknown(None), Value::Text))
        }
        () if (is_any_value || Word::Date.is(name) && phrase.has(Mark::Picked)) && points_back => {
            field.into_iter().chain([name]).find_map(|field| memory.entered_in(field)).or_else(|| memory.last_entered())
        }
        // "the alt text that was typed": the noun is part of the field's label.
        () if points_back && phrase.noun == Some(Noun::Copy) && !name.is_empty() => {
            memory.entered_in(scan::spanning(phrase.text, name, phrase.noun_word))
        }
        () if points_back && phrase.noun.is_none() => {
            let datum = || memory.datum(name).map(|datum| Value::Text(datum.value.clone()));
            let is_typed = phrase.has(Mark::Entered) && !phrase.is_record();
            let sole = || memory.last_entered().filter(|_| is_typed && memory.entered.len() == 1);
            memory.entered_in(name).or_else(datum).or_else(sole).or(is_typed.then(|| unknown(Some(name))))
        }
        () => date(phrase.text),
    }
}

pub fn date(text: &str) -> Option<Value> {
    let days = [(Word::Today, 0), (Word::Tomorrow, 1), (Word::Yesterday, -1)];
    let text = without_article(text);
    let relative = days.into_iter().find(|(word, _)| word.is(text)).map(|(_, days)| Value::DaysFromToday(days));
    let english = || Word::Nth.before_as(Word::ThisMonth.before(text)?, Fit::Affix)?.parse().ok();
    relative.or_else(|| Word::ThisMonth.after(text).and_then(day_of_month).or_else(english).map(Value::DayOfThisMonth))
}

pub fn day_of_month(text: &str) -> Option<u8> {
    Word::Day.before(text)?.parse().ok().filter(|day| (1..=31).contains(day))
}

/// What to type for a phrase, or nothing if the phrase is no description and so is the text itself or a field.
pub fn input(phrase: &Phrase, field: Option<&str>, memory: &mut Memory) -> Option<Value> {
    let text = |text: &str| Some(Value::Text(text.to_owned()));
    if phrase.quoted {
        return text(phrase.name);
    }
    let (name, class) = class(phrase, field);
    let is_generic = name.is_empty()
        || Word::Negative.is(name)
        || Word::Value.is(name)
        || Word::Keyword.is(name)
        || Word::AllData.is(name);
    // "Enter S3cret!pw in Password": a code is the value itself, however it ends.
    let is_a_code =
        field.is_some() && name.is_ascii() && !name.contains(' ') && name.contains(|c: char| c.is_ascii_digit());
    let is_field = is_field_name(name) && !is_a_code || memory.datum(name).is_some();
    let is_marked =
        phrase.marks.iter().any(|mark| !matches!(mark, Mark::New | Mark::Former | Mark::Whole | Mark::Current));
    if let Some(date) = date(phrase.text) {
        return Some(date);
    }
    // 현재 비밀번호 확인
    if Word::Password.after(name).is_some_and(|rest| !rest.is_empty()) && phrase.has(Mark::Current) && !is_field {
        return Some(memory.take_datum("password").map_or(Value::Password { role: None }, Value::Text));
    }
    let has_example = phrase.aside.is_some_and(|aside| is_example(aside) && scan::is_code(aside))
        && field.is_some()
        && Word::Describing.occurs_in(name);
    if !(has_example || class.is_some() || is_generic || is_field || is_marked) {
        return None;
    }
    if let Some(given) = phrase.aside.map(example).filter(|aside| {
        is_example(aside) && memory.datum(phrase.text).is_none_or(|datum| datum.key.as_deref() != Some(phrase.text))
    }) {
        return text(scan::unquoted(given));
    }
    if let Some((_, given)) = name.rsplit_once(' ').filter(|(_, last)| scan::is_code(last) && field.is_some()) {
        return text(given);
    }
    if phrase.has(Mark::Empty) {
        return text("");
    }
    if phrase.has_any(&[Mark::That, Mark::Entered]) && memory.last_entered().is_some() {
        return memory.entered_in(name).or_else(|| memory.last_entered());
    }
    let names =
        [field, Some(phrase.text), Some(phrase.name), Some(name)].into_iter().flatten().filter(|name| !name.is_empty());
    let keyed = names.into_iter().find_map(|name| memory.take_datum(name));
    if let Some(datum) = keyed.or_else(|| memory.take_lone(is_generic)) {
        return Some(Value::Text(datum));
    }
    let role = phrase.owner.as_ref().and_then(|owner| crate::session::roles(owner.text).into_iter().next());
    if Word::Negative.is(name) {
        return text("-1");
    }

    let is_own = phrase.has(Mark::Valid)
        || role.is_some()
        || Word::Password.is(name) && phrase.has_any(&[Mark::Former, Mark::Current]);
    let called = |word: Word| word.is(name) || (is_generic && field.is_some_and(|field| word.is(field)));
    Some(match class {
        Some(class) => Value::Generated(class),
        None if is_own && called(Word::Password) => Value::Password { role },
        None if is_own && called(Word::UserName) && !phrase.has(Mark::Existing) => Value::User { role },
        None => Value::Unstated,
    })
}

/// Without "e.g." or 예:.
pub fn example(aside: &str) -> &str {
    Word::Example.after(aside).map_or(aside, scan::trim)
}

fn is_example(aside: &str) -> bool {
    let is_one_word = !aside.contains(' ') && (scan::is_code(aside) || aside.is_ascii());
    scan::unquote(aside).is_some() || (is_one_word && Amount::of(aside).is_none_or(|amount| amount.unit.is_none()))
}

/// The class of input that a phrase describes, and what is left of its name.
pub fn class<'a>(phrase: &Phrase<'a>, field: Option<&str>) -> (&'a str, Option<InputClass>) {
    let (mut name, mut alphabets) = (phrase.bare_name(), Vec::new());
    if name.is_empty() && phrase.noun.is_some() && phrase.amount.is_none() && Alphabet::of(phrase.text).is_some() {
        name = phrase.text;
    }
    let listed =
        |text: &'a str| text.split([',', '/', '+']).map(|word| Alphabet::of(word.trim())).collect::<Option<Vec<_>>>();
    name = name
        .strip_suffix('만')
        .or(name.strip_suffix(" only"))
        .filter(|rest| Alphabet::at_end(rest).is_some())
        .unwrap_or(name);
    while let Some((alphabet, rest)) = Alphabet::at_end(name)
        .or(Alphabet::at_start(name).filter(|(_, rest)| is_field_name(rest) || Word::Value.is(rest)))
    {
        alphabets.insert(0, alphabet);
        name = rest.trim_end_matches([',', '/', '+', ' ']);
        name = name
            .strip_suffix(" and")
            .or(name.strip_suffix(['과', '와']).filter(|rest| Alphabet::at_end(rest).is_some()))
            .unwrap_or(name);
    }
    alphabets = phrase.aside.and_then(listed).unwrap_or(alphabets);
    let in_relative = || phrase.relative.and_then(|_| Amount::within(phrase.text));
    let in_owner = || phrase.owner.as_ref().and_then(|owner| owner.amount);
    let amount = phrase
        .amount
        .or_else(in_relative)
        .or_else(in_owner)
        .or_else(|| phrase.aside.and_then(Amount::of))
        .filter(|amount| amount.is_length());
    if amount.is_some_and(|amount| amount.unit == Some(Unit::Digits)) {
        alphabets = vec![Alphabet::Digits];
    }
    let has_format = [Some(name), field].into_iter().flatten().any(|name| Word::Formatted.ends(name));
    let is_date = Word::Date.ends(name);
    let class = match () {
        () if amount.is_some() || !alphabets.is_empty() => {
            Some(InputClass::Characters { alphabets, length: amount.map(|amount| (amount.comparison, amount.number)) })
        }
        () if Mark::Malformed.occurs_in(phrase.text)
            || phrase.has(Mark::Malformed)
            || (phrase.has(Mark::Invalid) && has_format) =>
        {
            Some(InputClass::Malformed)
        }
        () if is_date && phrase.has_any(&[Mark::Earlier, Mark::Former]) => Some(InputClass::EarlierDate),
        () if is_date && phrase.has(Mark::Later) => Some(InputClass::LaterDate),
        () if phrase.has_any(&[Mark::Wrong, Mark::Invalid, Mark::Unknown, Mark::Different]) => {
            Some(InputClass::Unmatched)
        }
        () => (phrase.has(Mark::Any) || phrase.text.starts_with("some")).then_some(InputClass::Any),
    };
    (name, class)
}

pub fn is_field_name(name: &str) -> bool {
    let is_known = [Word::Field, Word::UserName, Word::Password].iter().any(|word| word.ends(name));
    is_known || (name.chars().count() > 2 && Word::FieldEnding.before_as(name, Fit::Affix).is_some())
}

/// A label and the figure or code that it has: "Grand total 412.00", 객실명 디럭스.
pub fn is_reading(text: &str) -> bool {
    let (value, words) = (scan::last_word(text), scan::words(text).count());
    let is_named = || {
        scan::words(text)
            .skip(1)
            .any(|word| is_field_name(scan::upto(text, word)) && !scan::is_lowercase(word) && !is_field_name(text))
    };
    let is_grammar = |word: &str| Word::Qualifier.is(word) && !scan::is_capitalised(word);
    (2..=5).contains(&words)
        && !scan::is_figure(text)
        && (scan::is_code(value) || is_named())
        && !scan::words(text).any(is_grammar)
}

/// A field's name and the value after it, where the words show where one ends: "담당 부서 영업팀".
pub fn split_field<'a>(text: &'a str, memory: &Memory) -> Option<(&'a str, &'a str)> {
    let is_key = |name: &str| memory.datum(name).is_some_and(|datum| datum.key.as_deref() == Some(name));
    let cuts = scan::words(text).skip(1).map(|word| (scan::upto(text, word), scan::from(text, word)));
    cuts.filter(|(field, value)| {
        (is_key(field) || is_field_name(field)) && !is_field_name(value) && !value.starts_with([':', '='])
    })
    .last()
}

/// A field's name and a last word that can only be a value: "휴대폰 01012345678", "아이디 admin".
pub fn split_evident(text: &str, language: Language) -> Option<(&str, &str)> {
    let last = scan::words(text).skip(1).last()?;
    // 기간 2025-01-01 ~ 2025-01-31
    let from = scan::upto(text, last).strip_suffix(" ~").and_then(|before| scan::words(before).skip(1).last());
    let last = from.map_or(last, |from| scan::from(text, from));
    let field = scan::upto(text, last);
    let is_foreign = language == Language::Ko
        && scan::has_hangul(field)
        && last.is_ascii()
        && !is_field_name(last)
        && !last.starts_with('(');
    let is_value = (scan::is_code(last)
        && !Amount::of(last).is_some_and(Amount::is_length)
        && scan::asides(last).next().is_none())
        || is_foreign;
    is_value.then_some((field, last))
}

/// `user / password`.
pub fn credentials(text: &str) -> Option<(&str, &str)> {
    let (user, password) = text
        .split_once(" / ")
        .or(text.split_once('/').filter(|(_, password)| scan::is_code(password)))
        .or(text.split_once(", ").filter(|(user, password)| user.contains('@') && !password.contains('@')))?;
    let is_one_word = |word: &&str| !word.is_empty() && !word.contains(' ') && !scan::has_hangul(word);
    Some(scan::unquoted(user.trim())).filter(is_one_word).zip(Some(scan::unquoted(password.trim())).filter(is_one_word))
}
