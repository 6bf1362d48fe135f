//! Tells a step that is the sheet's but for its verb from one that somebody made up.

use rowcall_core::text::tidy;
use rowcall_core::{Action, Target, Value};

use super::{names, typed_by};
use crate::words::{Function, Mark, Meaning, Noun};
use crate::{korean, scan};

/// The actions have only the sentence's names and values, and leave none of its words out but the verb.
pub fn are_of(sentence: &str, actions: &[Action]) -> bool {
    let sentence = tidy(sentence).to_lowercase();
    let mut words: Vec<&str> = sentence.split(' ').collect();
    let verb = if scan::has_hangul(&sentence) { words.pop() } else { Some(words.remove(0)) };
    let texts = actions.iter().flat_map(|action| action.targets().iter().flat_map(names).chain(typed_by(action)));
    let texts: Vec<String> = texts.map(|text| tidy(text).to_lowercase()).collect();
    let used: Vec<&str> = texts.iter().flat_map(|text| text.split(' ')).map(bare).collect();
    let is_used = |word: &&str| forms(word).any(|form| used.contains(&form) || is_only_grammar(form));
    let is_written = |used: &&str| words.iter().any(|word| forms(word).any(|form| form == *used));
    verb.is_some_and(|verb| Function::of(verb).is_none() && !scan::is_code(bare(verb)))
        && actions.iter().all(is_spelt_out)
        && words.iter().all(is_used)
        && used.iter().all(is_written)
}

/// Nothing is left for the engine to pick or to make up.
fn is_spelt_out(action: &Action) -> bool {
    let is_named = |target: &Target| target.name.is_some() && target.places().all(|place| place.pick.is_none());
    !action.targets().is_empty()
        && action.targets().iter().all(is_named)
        && action.value().is_none_or(|value| Value::literal(value).is_some())
}

fn is_only_grammar(word: &str) -> bool {
    matches!(Function::of(word), Some(Function::At | Function::To))
        || Mark::Article.is(word)
        || matches!(Noun::of(word), Some(Noun::Ui(_)))
}

fn forms(word: &str) -> impl Iterator<Item = &str> {
    [word].into_iter().chain(korean::particle(word).map(|(_, stem)| stem)).map(bare)
}

fn bare(word: &str) -> &str {
    word.trim_matches(['"', '\'', '[', ']', '「', '」', ',']).trim_end_matches('.').trim_end_matches(['"', '\'', ']'])
}

#[cfg(test)]
mod tests {
    use rowcall_core::{InputClass, Pick};

    use super::*;

    #[test]
    fn nothing_but_the_verb_may_be_dropped_or_changed() {
        let click = |name: &str| Action::Click(Target::named(name));
        let enter = |field: &str, value| Action::Enter { field: Some(Target::named(field)), value };
        let text = |text: &str| Value::Text(text.into());
        assert!(are_of(r#"Bung "oat milk" into the Order note field."#, &[enter("Order note", text("oat milk"))]));
        assert!(are_of("[보관] 버튼을 두들긴다", &[click("보관")]));
        for (sentence, action) in [
            ("Wallop Pin for Cy", click("Pin")),
            ("홍길동 고정을 두들긴다", click("고정")),
            ("Wallop Pin", Action::Click(Target { pick: Some(Pick::Nth(1)), ..Target::named("Pin") })),
            ("Wallop Pin", click("Pin all")),
            ("Never Pin", click("Pin")),
            ("Back out via Cancel rather than Close", click("Close")),
            ("Bung 2 into Quantity plus opt into Newsletter", enter("Quantity", text("2"))),
            ("Bung -5 into Quantity", enter("Quantity", text("5"))),
            ("Bung into Quantity", enter("Quantity", Value::Generated(InputClass::Any))),
            ("Scram", Action::Back),
        ] {
            assert!(!are_of(sentence, &[action]), "{sentence}");
        }
    }
}
