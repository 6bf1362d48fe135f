//! Sentences that call a routine. They are matched whole, word for word, give or take articles, endings and the choice
//! between verbs that mean the same.

use std::collections::{BTreeMap, HashSet};

use rowcall_core::text::squash;
use rowcall_core::{Action, Caller, Case, Routine, placeholder};

use crate::words::{Act, Function, Mark, Meaning, Particle, Verb};
use crate::{korean, scan, sentences};

/// Longer sentences are not tried, since each parameter may take any number of their words.
const MOST_WORDS: usize = 40;

/// Every sentence that calls one of a project's routines.
#[derive(Default)]
pub struct Callers(Vec<(Caller, Vec<String>)>);

impl Callers {
    pub fn of<'r>(routines: impl IntoIterator<Item = &'r Routine>) -> Self {
        let callers = routines.into_iter().flat_map(|routine| {
            routine.sentences.iter().map(|sentence| {
                let caller = Caller { sentence: sentences::prepare(sentence), routine: routine.name.clone() };
                let fixed =
                    words(&caller.sentence).into_iter().filter(|word| parameter(word).is_none()).map(|word| word.key);
                (caller.clone(), fixed.collect())
            })
        });
        Self(callers.collect())
    }

    /// Those whose words the case has.
    pub fn within(&self, case: &Case) -> Vec<Caller> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let title = case.title.as_deref().filter(|_| case.steps.is_empty());
        let texts = case.precondition.iter().chain(&case.steps).map(|item| item.text.as_str()).chain(title);
        let own: HashSet<String> = texts
            .flat_map(|text| words(&sentences::prepare(text)).into_iter().map(|word| word.key).collect::<Vec<_>>())
            .collect();
        let fitting = self.0.iter().filter(|(_, fixed)| !fixed.is_empty() && fixed.iter().all(|key| own.contains(key)));
        fitting.map(|(caller, _)| caller.clone()).collect()
    }
}

/// What is left of a sentence when the ways to say the same thing are evened out.
pub fn essence(sentence: &str) -> String {
    let keys: Vec<_> = words(&sentences::prepare(sentence)).into_iter().map(|word| word.key).collect();
    keys.join(" ").trim_start_matches("it ").into()
}

/// Of several that fit, the one that leaves least to its parameters.
pub(crate) fn made_by(sentence: &str, callers: &[Caller]) -> Option<Action> {
    if callers.is_empty() {
        return None;
    }
    let said = Some(words(sentence)).filter(|said| said.len() <= MOST_WORDS)?;
    let calls =
        callers.iter().filter_map(|caller| Some((caller, arguments(&words(&caller.sentence), &said, sentence)?)));
    let (caller, arguments) = calls.min_by_key(|(_, arguments)| arguments.values().map(String::len).sum::<usize>())?;
    Some(Action::Call { routine: caller.routine.clone(), arguments })
}

struct Word<'a> {
    text: &'a str,
    key: String,
}

fn words(sentence: &str) -> Vec<Word<'_>> {
    let word = |text: &'_ str| key(text.trim_end_matches(['.', '!']));
    let words = scan::words(sentence).map(|text| Word { key: word(text), text });
    words.filter(|word| !(word.key.is_empty() || word.text.is_ascii() && Mark::Article.is(word.text))).collect()
}

fn key(word: &str) -> String {
    // A quote is a label or a value, in which every sign counts.
    if let Some(quote) = scan::quotes(word).next() {
        return format!("{}{}", squash(quote.before), quote.inside.to_lowercase());
    }
    if word.contains(|letter: char| letter.is_ascii_digit()) {
        return korean::particle(word).map_or(word, |(_, stem)| stem).to_lowercase();
    }
    let predicate = korean::clauses(word)
        .pop()
        .filter(|clause| !word.is_ascii() && !clause.verb.is_empty() && clause.parts.is_empty());
    let stem = match &predicate {
        Some(clause) => clause.verb,
        None => korean::particle(word).map_or(word, |(_, stem)| stem),
    };
    let verb = match Verb::of(stem) {
        // The other kinds of act have verbs that differ in meaning, such as "save" and "delete".
        Some(Verb {
            act: Some(Act::Click),
            base: "click" | "tap" | "press" | "hit" | "클릭" | "누르다" | "터치",
            ..
        }) => "click".into(),
        Some(Verb { act: Some(Act::Enter), base: "enter" | "type" | "input" | "입력" | "기입", .. }) => {
            "enter".into()
        }
        Some(Verb { act: Some(Act::Select), .. }) => "select".into(),
        Some(verb) if !word.is_ascii() || word.ends_with('s') => squash(verb.base),
        _ => squash(stem),
    };
    if predicate.is_some_and(|clause| clause.negated) { format!("!{verb}") } else { verb }
}

/// The parameter's name and what follows it in the same word, as the 개 of `{{수량}}개`.
fn parameter<'a>(word: &Word<'a>) -> Option<(&'a str, &'a str)> {
    let quote = scan::quotes(word.text).next().filter(|quote| quote.before.is_empty())?;
    Some((placeholder::whole(quote.inside)?, quote.after.trim_end_matches('.')))
}

fn arguments(wanted: &[Word], said: &[Word], sentence: &str) -> Option<BTreeMap<String, String>> {
    let Some((first, rest)) = wanted.split_first() else { return said.is_empty().then(BTreeMap::new) };
    let Some((name, suffix)) = parameter(first) else {
        return said
            .split_first()
            .filter(|(word, _)| word.key == first.key)
            .and_then(|(_, said)| arguments(rest, said, sentence));
    };
    (1..=said.len()).find_map(|count| {
        let value = argument(&said[..count], suffix, sentence)?;
        let mut found = arguments(rest, &said[count..], sentence)?;
        found.insert(name.to_owned(), value);
        Some(found)
    })
}

/// One quote, or plain words. Words that may begin another step or say "not" are never swallowed as a value.
fn argument(said: &[Word], suffix: &str, sentence: &str) -> Option<String> {
    let (first, last) = (said.first()?.text, said.last()?.text);
    let unit = if korean::particle(&format!("a{suffix}")).is_some_and(|(_, stem)| stem == "a") {
        ""
    } else {
        korean::particle(suffix).map_or(suffix, |(_, stem)| stem)
    };
    if let ([_], Some(quote)) = (said, scan::quotes(first).next()) {
        return (quote.before.is_empty() && quote.after.starts_with(unit)).then(|| quote.inside.to_owned());
    }
    let from_first = scan::from(sentence, first);
    let text = from_first[..from_first.len() - scan::from(sentence, last).len() + last.len()].trim_end_matches('.');
    let is_grammar = |word: &str| {
        matches!(word, "," | ";" | ">" | "->" | "→")
            || Function::of(word).is_some()
            || scan::quotes(word).next().is_some()
            || word.contains('(')
            || !word.is_ascii()
                && word.ends_with(['고', '후', '뒤'])
                && (word.chars().count() == 1 || korean::ends_in_verb(word))
    };
    let bare = if suffix.is_empty() { text } else { korean::particle(text).map_or(text, |(_, stem)| stem) };
    let value = bare.strip_suffix(unit).or(text.strip_suffix(suffix))?;
    let is_an_object = |word| korean::particle(word).is_some_and(|(particle, _)| particle == Particle::Object);
    (!value.is_empty() && !scan::words(text).any(is_grammar) && !scan::words(value).any(is_an_object))
        .then(|| value.to_owned())
}

#[cfg(test)]
mod tests {
    use rowcall_core::{Item, Language};

    use super::*;
    use crate::describe_action;

    fn read(sentences: &[&str], precondition: &str, steps: &str) -> Vec<String> {
        let routine = Routine {
            name: "R".into(),
            sentences: sentences.iter().map(|text| text.to_string()).collect(),
            ..Routine::default()
        };
        let items = |cell: &str| cell.lines().map(|line| Item { text: line.into(), ..Item::default() }).collect();
        let case = Case { precondition: items(precondition), steps: items(steps), ..Case::default() };
        let plan = crate::read(&Case { callers: Callers::of([&routine]).within(&case), ..case });
        plan.all_steps()
            .map(|step| describe_action(&step.action, Language::En).replace("Run the routine ", ""))
            .collect()
    }

    #[test]
    fn a_sentence_or_a_clause_calls_in_either_column_and_language() {
        assert_eq!(read(&["Finish the booking"], "", "finish booking.\nClick Help"), ["“R”", "Click “Help”"]);
        assert_eq!(read(&["Enter a valid card"], "", "Type the valid card and click Pay"), ["“R”", "Click “Pay”"]);
        assert_eq!(
            read(&["A paid order exists"], "Logged in, a paid order exists", "Click Help"),
            ["“R”", "Click “Help”"]
        );
        assert_eq!(
            read(&["예약을 완료한다"], "", "예약 완료\n예약을 완료하고 닫기 버튼을 누른다"),
            ["“R”", "“R”", "Click “닫기” button"]
        );
    }

    #[test]
    fn parameters_take_quotes_and_plain_words() {
        let order = ["Order {{quantity}} of {{product}}"];
        assert_eq!(read(&order, "", "Order 2 of Brush pen."), ["“R”, product: “Brush pen”, quantity: “2”"]);
        assert_eq!(
            read(&order, "", "Order {{n}} of \"Pen and ink\""),
            ["“R”, product: “Pen and ink”, quantity: “{{n}}”"]
        );
        assert_eq!(
            read(&["{{상품}}을 {{수량}}개 주문한다"], "", "모눈 노트를 3개 주문"),
            ["“R”, 상품: “모눈 노트”, 수량: “3”"]
        );
    }

    #[test]
    fn a_call_drops_no_word() {
        let calls =
            |sentence, said| read(&[sentence], said, said).iter().filter(|step| step.starts_with("“R”")).count();
        assert_eq!(calls("Enter a valid card", "Enter an expired card"), 0);
        assert_eq!(calls("Save the order", "Delete the order"), 0);
        assert_eq!(calls("Finish the booking", "Do not finish the booking"), 0);
        assert_eq!(calls("Order {{product}}", "Order pens without a coupon"), 0);
        assert_eq!(calls("Pay 5", "Pay -5"), 0);
        assert_eq!(calls("주문이 있다", "주문이 없다"), 0);
        assert_eq!(calls("예약을 완료한다", "예약을 완료하지 않는다"), 0);
        assert_eq!(
            read(&["Order {{product}}"], "", "Order pens and click Delete"),
            ["“R”, product: “pens”", "Click “Delete”"]
        );
    }
}
