//! One case as a bug report in Markdown.

use rowcall_core::Outcome;

use crate::{Entry, Report};

pub fn bug_report(report: &Report, case: &Entry) -> String {
    let language = report.language;
    let mut text = format!("# {}\n", plain(&case.label()));
    let mut section = |title: &str, is_numbered: bool, lines: Vec<String>| {
        if !lines.is_empty() {
            let item = |(number, line): (u32, String)| {
                if is_numbered { format!("{number}. {line}\n") } else { format!("- {line}\n") }
            };
            text += &format!("\n## {title}\n\n{}", (1..).zip(lines).map(item).collect::<String>());
        }
    };
    let all = |lines: &[String]| lines.iter().map(|line| plain(line)).collect();
    let mut expected: Vec<String> = case.claims.iter().map(|claim| plain(&claim.expected)).collect();
    expected.dedup();
    let violated = case.claims.iter().filter(|claim| claim.outcome == Outcome::Violated);
    let observed: Vec<String> =
        violated.map(|claim| format!("{} → {}", plain(&claim.expected), plain(&claim.observed))).collect();
    let own = [
        (language.pick("시트", "Sheet"), Some(format!("{}, {}", report.title, case.place(language)))),
        (language.pick("화면", "Page"), case.page_url.clone()),
        (language.pick("계정", "Account"), case.user.clone()),
    ];
    let own = own.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
    let facts = own.chain(report.facts.clone()).map(|(label, value)| format!("{label}: {}", plain(&value)));
    section(language.pick("사전 조건", "Precondition"), false, all(&case.precondition));
    section(language.pick("재현 절차", "Steps"), true, all(&case.steps));
    section(language.pick("테스트 데이터", "Test data"), false, all(&case.data));
    section(language.pick("기대 결과", "Expected"), false, expected);
    section(
        language.pick("실제 결과", "Observed"),
        false,
        if observed.is_empty() { vec![plain(&case.reason)] } else { observed },
    );
    section(language.pick("실패한 요청과 콘솔 오류", "Failed requests and console errors"), false, all(&case.faults));
    section(language.pick("환경", "Environment"), false, facts.collect());
    text
}

/// One line, in which no sign is markup.
fn plain(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_in_a_marker = |at: usize| line[..at].bytes().all(|byte| byte.is_ascii_digit());
    let escape = |(at, letter): (usize, char)| {
        let is_markup = "\\`*_[]<>#|~&!".contains(letter) || "-+=.)".contains(letter) && is_in_a_marker(at);
        is_markup.then_some('\\').into_iter().chain([letter])
    };
    line.char_indices().filter(|(_, letter)| !letter.is_control()).flat_map(escape).collect()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    use rowcall_core::Language;

    use super::*;

    #[test]
    fn a_step_stays_one_line_of_text() {
        let steps =
            ["# <img src=x> [a](javascript:b) ![c](d) *e* `f` &amp; ~~g~~ |", "1. First", "- item", "+ a\n\n# b"];
        let report = Report {
            language: Language::En,
            title: String::new(),
            facts: Vec::new(),
            problem: None,
            cases: Vec::new(),
        };
        let markdown = bug_report(&report, &Entry { steps: steps.map(String::from).into(), ..Entry::default() });
        let mut items = Vec::<String>::new();
        for event in Parser::new_ext(&markdown, Options::all()) {
            match event {
                Event::Start(Tag::Item | Tag::Heading { .. }) => items.push(String::new()),
                Event::Text(text) => *items.last_mut().unwrap() += &text,
                Event::Start(Tag::List(_)) | Event::End(_) => {}
                markup => panic!("{markup:?}"),
            }
        }
        assert_eq!(items[2..6], [steps[0], steps[1], steps[2], "+ a # b"]);
    }
}
