//! Each example in the pages on writing cases is understood as the page says.

use std::path::Path;

use expect_test::expect_file;
use rowcall_core::{Language, Plan, Session, say};
use rowcall_lang::{describe_action, describe_reading, read};

use crate::corpus;

/// The heading of a column of examples, and the letter of the sheet's column that they stand in.
const COLUMNS: [(&str, &str); 8] = [
    ("Precondition", "P"),
    ("Step", "S"),
    ("Test data", "D"),
    ("Expected result", "E"),
    ("사전 조건", "P"),
    ("절차", "S"),
    ("테스트 데이터", "D"),
    ("기대 결과", "E"),
];

fn understood_as(plan: &Plan, letters: &[&str], language: Language) -> Vec<String> {
    let actions = |steps: &[rowcall_core::Step]| {
        steps.iter().map(|step| describe_action(&step.action, language)).collect::<Vec<_>>()
    };
    if letters.contains(&"E") {
        return plan.claims.iter().map(|claim| describe_reading(&claim.reading, language)).collect();
    }
    if letters.contains(&"S") {
        return actions(&plan.steps);
    }
    let session = match &plan.session {
        Session::Unstated => None,
        Session::SignedOut => Some(say!(language, "로그아웃 상태로 시작", "Start signed out")),
        Session::SignedIn(roles) => Some(describe_action(&rowcall_core::Action::SignIn(roles.clone()), language)),
    };
    let assumed = plan.assumed.iter().map(|_| say!(language, "참이라고 가정", "Taken as true"));
    session.into_iter().chain(actions(&plan.setup)).chain(assumed).collect()
}

fn check(page: &str, language: Language) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    let (mut letters, mut examples, mut page) = (Vec::new(), 0, String::new());
    for line in std::fs::read_to_string(&path).unwrap().lines() {
        let mut cells: Vec<_> = line.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect();
        let letter = |cell: &String| COLUMNS.iter().find(|(heading, _)| heading == cell).map(|(_, letter)| *letter);
        if !line.starts_with('|') || letter(&cells[0]).is_some() {
            letters = cells.iter().filter_map(letter).collect();
        } else if !letters.is_empty() && !line.starts_with("| ---") {
            let items = letters
                .iter()
                .zip(&cells)
                .flat_map(|(letter, cell)| cell.split("<br>").map(move |item| (letter, item)));
            let items = items.filter(|(_, item)| !item.is_empty());
            let items: Vec<_> = items
                .map(|(letter, item)| if item.starts_with("- ") { item.to_owned() } else { format!("{letter} {item}") })
                .collect();
            // An expected result on its own follows some click.
            let click = (letters.contains(&"E") && !items.iter().any(|item| item.starts_with("S ")))
                .then(|| "S Click Go".to_owned());
            let case = corpus::case(&click.into_iter().chain(items).collect::<Vec<_>>().join(" | "));
            let understood = understood_as(&read(&case), &letters, language).join("<br>");
            examples += 1;
            // A row that is right keeps its padding.
            if cells.last() != Some(&understood) {
                *cells.last_mut().unwrap() = understood;
                page += &format!("| {} |\n", cells.join(" | "));
                continue;
            }
        }
        page += &format!("{line}\n");
    }
    assert!(examples > 40, "only {examples} examples were found");
    expect_file![path].assert_eq(&page);
}

#[test]
fn the_english_page_is_right() {
    check("writing-cases.md", Language::En);
}

#[test]
fn the_korean_page_is_right() {
    check("writing-cases.ko.md", Language::Ko);
}
