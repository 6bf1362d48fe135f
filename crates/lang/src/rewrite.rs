//! Proposes a wording that would run, for a sentence that was not understood or names nothing to check.

use rowcall_core::{Action, Case, Item, Kind, Language, Reading, say};

use crate::clause::{self, Clause, Mood, Role};
use crate::phrase::{Amount, Phrase};
use crate::words::{Act, Function, Meaning, Outcome, Unit, Word};
use crate::{scan, sentences};

/// The column that a sentence stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Step,
    Expectation,
}

/// A rewrite from the sentence's own words, with `…` where only the tester knows what the screen says.
///
/// There is none for a sentence that is understood as it is, or that is about something outside the browser.
pub fn suggest_rewrite(text: &str, part: Part, language: Language) -> Option<String> {
    let prepared = sentences::prepare(text);
    let sentence = sentences::body(&prepared).0;
    let Fit::Misses(unread) = fit(sentence, part) else { return None };
    let mood = if part == Part::Step { Mood::Step } else { Mood::Result };
    let clause = clause::parse(sentence, mood).pop()?;
    let modelled = match part {
        Part::Step => step(&clause, language),
        Part::Expectation => expectation(&clause, language),
    };
    let fallback = match part {
        Part::Step => say!(language, "[…] 버튼을 클릭한다", "Click \"…\""),
        Part::Expectation => say!(language, "\"…\" 문구가 표시된다", "The text \"…\" is shown"),
    };
    let mut candidates = unread.and_then(|words| without_condition(sentence, &words)).into_iter().chain(modelled);
    candidates.find(|rewrite| fit(rewrite, part) == Fit::Runs).or(Some(fallback))
}

/// The sentence without the unread words, where they are a condition or a time limit and the rest stands alone.
fn without_condition(sentence: &str, unread: &str) -> Option<String> {
    let is_timed =
        Amount::within(unread).is_some_and(|amount| matches!(amount.unit, Some(Unit::Seconds | Unit::Minutes)));
    let (before, after) = sentence.split_once(unread).filter(|_| is_timed || Word::Condition.occurs_in(unread))?;
    let before = Function::At.before(before.trim_end()).unwrap_or(before);
    // What is glued to the unread words is their particle.
    let after = after.find([' ', ',']).map_or("", |at| &after[at..]);
    let rest = format!("{} {}", scan::trim(before), scan::trim(after));
    let mut letters = rest.trim().chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

#[derive(PartialEq)]
enum Fit {
    Runs,
    OffScreen,
    /// With the words that were not understood, if it came down to words.
    Misses(Option<String>),
}

fn fit(sentence: &str, part: Part) -> Fit {
    let item = |text: &str| vec![Item { text: text.to_owned(), ..Item::default() }];
    let case = match part {
        Part::Step => Case { steps: item(sentence), ..Case::default() },
        Part::Expectation => Case { steps: item("Reload"), expected: item(sentence), ..Case::default() },
    };
    let plan = crate::read(&case);
    let steps = plan.steps.into_iter().map(|step| match step.action {
        Action::Unread(words) => Fit::Misses(Some(words)),
        Action::OffScreen => Fit::OffScreen,
        _ => Fit::Runs,
    });
    let claims = plan.claims.into_iter().map(|claim| match claim.reading {
        Reading::Unread(words) => Fit::Misses(Some(words)),
        Reading::Vague => Fit::Misses(None),
        Reading::OffScreen => Fit::OffScreen,
        Reading::Check(_) | Reading::Note => Fit::Runs,
    });
    steps.chain(claims).find(|fit| *fit != Fit::Runs).unwrap_or(Fit::Runs)
}

/// The name in the first part with one of these roles, if it is short enough to be a label.
fn named<'a>(clause: &Clause<'a>, roles: &[Role]) -> Option<Phrase<'a>> {
    let part = roles.iter().find_map(|role| clause.parts.iter().find(|part| part.role == *role))?;
    Some(clause.phrase(*part))
}

fn name<'a>(phrase: Option<&Phrase<'a>>) -> &'a str {
    phrase
        .map(|phrase| phrase.name)
        .filter(|name| (1..=3).contains(&scan::words(name).count()) && !name.contains(['"', '{']))
        .unwrap_or("…")
}

fn step(clause: &Clause, language: Language) -> Option<String> {
    let object = name(named(clause, &[Role::Object]).as_ref());
    let field = name(named(clause, &[Role::At, Role::From, Role::Object]).as_ref());
    Some(match clause.act? {
        Act::Enter | Act::Change | Act::Repeat => {
            say!(language, "[{field}] 입력란에 \"…\" 입력", "Enter \"…\" in the \"{field}\" field")
        }
        Act::Select | Act::Filter | Act::Sort => {
            say!(language, "[{field}] 드롭다운에서 \"…\" 선택", "Choose \"…\" in the \"{field}\" dropdown")
        }
        Act::Search => say!(language, "\"…\" 검색", "Search for \"…\""),
        Act::Upload => say!(language, "sample.pdf 파일 첨부", "Attach sample.pdf"),
        Act::Wait => say!(language, "3초 대기", "Wait 3 seconds"),
        Act::Go | Act::Open => {
            let page = name(named(clause, &[Role::To, Role::Object, Role::At]).as_ref());
            say!(language, "[{page}] 화면으로 이동", "Go to the \"{page}\" page")
        }

        Act::Command => {
            let verb = clause.verb;
            let label = say!(clause.language, "{object} {verb}", "{verb} {object}");
            say!(language, "[{label}] 버튼 클릭", "Click \"{label}\"")
        }
        _ => say!(language, "[{object}] 클릭", "Click \"{object}\""),
    })
}

fn expectation(clause: &Clause, language: Language) -> Option<String> {
    let thing = named(clause, &[Role::Subject, Role::Object]);
    let subject = name(thing.as_ref());
    let is = |test: fn(&Phrase) -> bool| thing.as_ref().is_some_and(test);
    Some(match clause.outcome? {
        Outcome::Go => say!(language, "[…] 화면으로 이동한다", "The \"…\" page opens"),
        Outcome::Sort => {
            say!(language, "[…] 컬럼이 오름차순으로 정렬된다", "The list is sorted by \"…\" in ascending order")
        }
        Outcome::Add | Outcome::Save => say!(language, "목록에 '…' 행이 추가된다", "\"…\" is added to the list"),
        Outcome::Remove | Outcome::Vanish => {
            say!(language, "목록에서 '…' 행이 사라진다", "\"…\" is removed from the list")
        }
        Outcome::Empty | Outcome::Reset => say!(language, "[…] 입력란이 비어 있다", "The \"…\" field is empty"),
        Outcome::Enable => say!(language, "[{subject}] 버튼이 활성화된다", "The \"{subject}\" button is enabled"),
        Outcome::Disable => say!(language, "[{subject}] 버튼이 비활성화된다", "The \"{subject}\" button is disabled"),
        _ if is(|thing| thing.is_message()) => say!(language, "\"…\" 메시지가 표시된다", "The message \"…\" is shown"),
        _ if is(|thing| thing.is_record() || thing.is(Kind::List)) => {
            say!(language, "목록에 '…' 행이 표시된다", "\"…\" is shown in the list")
        }
        Outcome::Work | Outcome::Succeed | Outcome::Refuse | Outcome::Match => return None,
        _ if subject == "…" => return None,
        _ => say!(language, "{subject} 값이 \"…\"로 표시된다", "{subject} is \"…\""),
    })
}
