//! What holds for any sentence.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rowcall_core::text::is_hangul;
use rowcall_core::{Case, Item, ItemKind, Language, Reading};
use rowcall_lang::{Part, describe_action, describe_reading, read, suggest_rewrite};

use crate::corpus;

fn item(text: &str) -> Item {
    Item { text: text.to_owned(), ..Item::default() }
}

/// Words of the corpus, marks and stray characters, with and without spaces between them.
fn babble() -> impl Strategy<Value = String> {
    let mut words: Vec<_> = corpus::lines().iter().flat_map(|line| line.split(' ').map(str::to_owned)).collect();
    words.sort();
    words.dedup();
    let marks = select(
        ["\"", "'", "(", ")", "[", "]", ">", ",", ":", "-", ".", "/", "~", "\n", "and", "in", "이", "의", "시"]
            .map(str::to_owned)
            .to_vec(),
    );
    let piece = prop_oneof![12 => select(words), 4 => marks, 1 => "\\PC{1,3}"];
    prop::collection::vec((piece, prop::bool::weighted(0.85)), 0..10)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, spaced)| if spaced { piece + " " } else { piece }).collect())
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_a_plan_whose_claims_are_on_its_steps(texts in prop::collection::vec(babble(), 5)) {
        let detail = Item { kind: ItemKind::Detail, ..item(&texts[4]) };
        let plan = read(&Case {
            precondition: vec![item(&texts[0])],
            steps: vec![item(&texts[1])],
            data: vec![item(&texts[2])],
            expected: [item(&texts[3])].into_iter().chain(texts[4].len().is_multiple_of(3).then_some(detail)).collect(),
            ..Case::default()
        });
        prop_assert!(!plan.steps.is_empty());
        prop_assert!(plan.claims.iter().all(|claim| claim.step < plan.steps.len()));
        prop_assert!(plan.steps.iter().all(|step| !describe_action(&step.action, Language::Ko).is_empty()));
        prop_assert!(plan.claims.iter().all(|claim| !describe_reading(&claim.reading, Language::En).is_empty()));
        prop_assert_ne!(suggest_rewrite(&texts[3], Part::Expectation, Language::En), Some(String::new()));
    }
}

/// The cases whose last expected result is one understood sentence, with that sentence.
fn understood() -> impl Iterator<Item = (Case, String)> {
    corpus::lines().into_iter().map(|line| corpus::case(&line)).filter_map(|case| {
        let last = case.expected.last().filter(|item| {
            item.kind == ItemKind::Main && !item.text.contains([':', '(']) && !item.text.contains(" - ")
        })?;
        let sentence = last.text.trim_end_matches('.').to_owned();
        is_understood(&case).then_some((case, sentence))
    })
}

fn is_understood(case: &Case) -> bool {
    read(case).claims.iter().all(|claim| matches!(claim.reading, Reading::Check(_) | Reading::Note))
}

fn reworded(case: &Case, sentence: &str) -> Case {
    let mut case = case.clone();
    *case.expected.last_mut().unwrap() = item(sentence);
    if case.steps.is_empty() {
        case.steps.push(item("Click Go"));
    }
    case
}

#[test]
fn a_condition_that_cannot_be_checked_is_never_dropped() {
    let korean = ["관리자인 경우 {}", "2초 이내에 {}", "주말에만 {}", "권한에 따라 {}", "재고가 없으면 {}"];
    let english = [
        "{} within 2 seconds",
        "{} unless it is Sunday",
        "{} if stock is low",
        "{} only on weekends",
        "{} depending on the role",
        "{} or a spinner",
    ];
    let mut dropped = Vec::new();
    for (case, sentence) in understood() {
        let conditions = if sentence.ends_with(is_hangul) {
            &korean[..]
        } else if sentence.contains(is_hangul) {
            &[]
        } else {
            &english[..]
        };
        let plain = read(&reworded(&case, &sentence));
        for conditional in conditions.iter().map(|condition| condition.replace("{}", &sentence)) {
            let case = reworded(&case, &conditional);
            let readings =
                |plan: &rowcall_core::Plan| plan.claims.iter().map(|claim| claim.reading.clone()).collect::<Vec<_>>();
            if is_understood(&case) && readings(&read(&case)) == readings(&plain) {
                dropped.push(conditional);
            }
        }
    }
    assert!(dropped.is_empty(), "{}", dropped.join("\n"));
}

#[test]
fn a_negation_is_never_dropped() {
    let negations = [
        (" should ", " should not "),
        (" is ", " is not "),
        (" are ", " are not "),
        ("된다", "되지 않는다"),
        ("됨", "되지 않음"),
        ("되어야", "되지 않아야"),
    ];
    let mut dropped = Vec::new();
    for (case, sentence) in understood() {
        let readings = |sentence: &str| {
            read(&reworded(&case, sentence)).claims.into_iter().map(|claim| claim.reading).collect::<Vec<_>>()
        };
        for (plain, negative) in negations.iter().filter(|(plain, _)| sentence.contains(plain)) {
            let negated = sentence.replacen(plain, negative, 1);
            if readings(&negated) == readings(&sentence) {
                dropped.push(negated);
            }
        }
    }
    assert!(dropped.is_empty(), "{}", dropped.join("\n"));
}

#[test]
fn a_text_of_any_length_is_read_or_refused() {
    for piece in ["a of ", "저장하고 ", "(", "\"", "A > ", "의 ", "가", "next to ", "the ", "하지 않"] {
        let text = piece.repeat(3000);
        let plan = read(&Case { steps: vec![item(&text)], expected: vec![item(&text)], ..Case::default() });
        assert!(plan.claims.iter().all(|claim| !matches!(claim.reading, Reading::Check(_))), "{piece}");
    }
}
