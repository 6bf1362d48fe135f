//! Makes text of a described class. It is the same on every run.

use rowcall_core::{Alphabet, Comparison, InputClass, Obstacle};
use rowcall_screen::Element;
use rowcall_screen::words::mentions;

const LONGEST_TEXT: u32 = 20_000;

/// What a field is for, as far as that decides what it accepts.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Email,
    Digits,
    Password,
    Address,
    Words,
}

fn purpose(field: Option<Element>) -> Purpose {
    let Some(field) = field else { return Purpose::Password };
    let (node, title) = (field.node(), field.title());
    let shows_digits = node.placeholder.chars().any(|character| character.is_ascii_digit())
        && !node.placeholder.chars().any(char::is_alphabetic);
    match node.input_type.as_str() {
        "password" => Purpose::Password,
        "url" => Purpose::Address,
        "number" | "tel" => Purpose::Digits,
        kind if kind == "email" || mentions(&title, "email") && !mentions(&title, "user") => Purpose::Email,
        _ if shows_digits || mentions(&title, "phone") || mentions(&title, "quantity") => Purpose::Digits,
        _ => Purpose::Words,
    }
}

pub fn generate(class: &InputClass, field: Option<Element>) -> Result<String, Obstacle> {
    let purpose = purpose(field);
    let text = match (class, purpose) {
        (InputClass::Characters { alphabets, length }, _) => {
            let natural = [if purpose == Purpose::Digits { Alphabet::Digits } else { Alphabet::Lowercase }];
            return characters(if alphabets.is_empty() { &natural } else { alphabets }, *length);
        }
        (InputClass::Malformed, Purpose::Digits) => "12",
        (InputClass::Malformed, Purpose::Password) => "a",
        (InputClass::Malformed, _) => "not-a-valid-value",
        (InputClass::Unmatched, Purpose::Email) => "nobody.zq@example.invalid",
        (InputClass::Unmatched, Purpose::Digits) => "9090909090",
        (InputClass::Unmatched, Purpose::Password) => "Zq!7unmatched",
        (InputClass::Unmatched, _) => "zqxjkvw",
        (_, Purpose::Email) => "rowcall@example.com",
        (_, Purpose::Digits) => "1",
        (_, Purpose::Password) => "Rowcall!2468",
        (_, Purpose::Address) => "https://example.com",
        (_, Purpose::Words) => "rowcall",
    };
    Ok(text.to_owned())
}

fn characters(alphabets: &[Alphabet], length: Option<(Comparison, u32)>) -> Result<String, Obstacle> {
    let count = match length {
        None => 4.max(alphabets.len() as u32 * 2),
        Some((Comparison::MoreThan, bound)) => bound.saturating_add(1),
        Some((Comparison::FewerThan, bound)) => bound.saturating_sub(1),
        Some((_, bound)) => bound,
    };
    if count > LONGEST_TEXT {
        return Err(Obstacle::TooLong { limit: LONGEST_TEXT.to_string() });
    }
    let letters = |alphabet| match alphabet {
        Alphabet::Lowercase => "abcdefghijklmnopqrstuvwxyz",
        Alphabet::Uppercase => "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        Alphabet::Hangul => "가나다라마바사아자차카타파하",
        Alphabet::Digits => "1234567890",
        Alphabet::Symbols => "!@#$%^&*",
        Alphabet::Spaces => " ",
    };
    let nth = |position: usize| {
        letters(alphabets[position % alphabets.len()]).chars().cycle().nth(position / alphabets.len())
    };
    Ok((0..count as usize).filter_map(nth).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_gives_text_just_past_its_bound() {
        assert_eq!(characters(&[Alphabet::Digits], Some((Comparison::MoreThan, 4))).unwrap(), "12345");
        assert_eq!(
            characters(&[Alphabet::Hangul, Alphabet::Lowercase], Some((Comparison::FewerThan, 4))).unwrap(),
            "가a나"
        );
        assert!(characters(&[Alphabet::Digits], Some((Comparison::Exactly, u32::MAX))).is_err());
    }
}
