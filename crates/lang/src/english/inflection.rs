//! Derives the forms of English verbs and nouns.

use crate::words::{Form, irregular};

/// A phrasal verb changes in its first word: signs in, signed in.
pub fn inflect(verb: &str) -> Vec<(String, Form)> {
    let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    // Some verbs are listed as participles, since their other forms are nouns: labelled.
    if first.ends_with("ed") && !first.ends_with("eed") {
        return vec![(verb.to_owned(), Form::Past)];
    }
    let mut forms = vec![(verb.to_owned(), Form::Base), (format!("{}ing{rest}", stem(first)), Form::Gerund)];
    match irregular(first) {
        Some([present, pasts @ ..]) => {
            forms.push((format!("{present}{rest}"), Form::Finite));
            forms.extend(pasts.iter().map(|past| (format!("{past}{rest}"), Form::Past)));
        }
        _ => {
            let past =
                after_consonant_y(first).map_or_else(|| format!("{}ed", stem(first)), |stem| format!("{stem}ied"));
            forms.extend([(with_s(first) + rest, Form::Finite), (past + rest, Form::Past)]);
        }
    }
    // "double click" and "auto populate" change in their last word.
    if let Some((front, last)) = verb.rsplit_once(' ').filter(|(_, last)| last.len() > 4) {
        forms.extend(inflect(last).into_iter().skip(1).map(|(last, form)| (format!("{front} {last}"), form)));
    }
    forms
}

/// The plural of a noun, or the present of a verb.
pub fn with_s(word: &str) -> String {
    match after_consonant_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

fn after_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| stem.bytes().next_back().is_some_and(|letter| !is_vowel(letter)))
}

/// What -ed and -ing are added to: "sav" for save, "logg" for log.
fn stem(word: &str) -> String {
    let is_one_syllable = word.bytes().filter(|letter| is_vowel(*letter)).count() == 1;
    match word.as_bytes() {
        [.., b'e', b'e'] => word.to_owned(),
        [.., b'e'] => word[..word.len() - 1].to_owned(),
        [.., vowel, last] if is_one_syllable && is_vowel(*vowel) && !b"wxy".contains(last) => {
            format!("{word}{}", *last as char)
        }
        _ => word.to_owned(),
    }
}
