//! The passwords that a sheet spells out itself, which a project may know nothing of.

use rowcall_core::placeholder::Values;
use rowcall_core::text::tidy;
use rowcall_core::{Action, Case, Plan, Predicate};

use crate::scan;
use crate::terms::is_known_word;
use crate::words::{Adverb, Function, Mark, Meaning, Word};

/// How many words from "password" its value may stand.
const REACH: usize = 5;
const SHORTEST: usize = 4;
/// A shorter one would be masked in every number and word of the evidence that happens to hold it.
const SHORTEST_IN_RESULTS: usize = 6;

/// What a case surely gives as a password, and as nothing else. Its results are masked with these.
pub fn passwords_given(case: &Case, plan: &Plan) -> Vec<String> {
    // What tries a field's limit is no credential, and a mask would change its length.
    if plan
        .claims
        .iter()
        .filter_map(|claim| claim.check())
        .any(|check| matches!(check.predicate, Predicate::Limited { .. }))
    {
        return Vec::new();
    }
    let columns = case.values.iter().map(|(name, text)| (names_one(name), text.as_str()));
    let data = plan.data.iter().map(|datum| (datum.key.as_deref().is_some_and(names_one), datum.value.as_str()));
    let values = Values::from_iter(&case.values);
    let given = typed(plan).chain(columns).chain(data).map(|(is_password, text)| (is_password, values.fill(text)));
    let (passwords, others): (Vec<_>, Vec<_>) = given.partition(|(is_password, _)| *is_password);
    let is_only_a_password = |text: &String| {
        text.len() >= SHORTEST_IN_RESULTS
            && may_be_one(text)
            && !text.contains("{{")
            && others.iter().all(|(_, other)| other != text)
    };
    passwords.into_iter().map(|(_, text)| text).filter(is_only_a_password).collect()
}

/// A quick look, which needs no plan.
pub fn may_hold_a_password(text: &str) -> bool {
    let is_a_code = |word: &str| word.len() >= SHORTEST_IN_RESULTS && !word.chars().all(char::is_alphabetic);
    text.contains('/') || names_one(text) || text.split_whitespace().map(bare).any(is_a_code)
}

/// Each text that the steps spell out, and whether it goes where a password does.
fn typed(plan: &Plan) -> impl Iterator<Item = (bool, &str)> {
    plan.all_steps().flat_map(|step| -> Vec<_> {
        let texts = match &step.action {
            Action::SignInWith { user, password } | Action::EnterCredentials { user, password } => {
                vec![(false, user.literal()), (true, password.literal())]
            }
            Action::Call { arguments, .. } => {
                arguments.iter().map(|(name, text)| (names_one(name), Some(text.as_str()))).collect()
            }
            action => {
                let is_password = action.target().is_some_and(|field| field.spellings().any(names_one));
                vec![(is_password, action.value().and_then(|value| value.literal()))]
            }
        };
        texts.into_iter().filter_map(|(is_password, text)| Some((is_password, text?))).collect()
    })
}

/// Whatever may be one, to keep from a model. The sentence may not have been understood, so this takes too much.
pub fn passwords_in(case: &Case, plan: &Plan) -> Vec<String> {
    let entered = typed(plan).filter_map(|(is_password, text)| is_password.then_some(text));
    let items = [&case.precondition, &case.steps, &case.data, &case.expected].into_iter().flatten();
    let lines: Vec<&str> = items.map(|item| item.text.as_str()).chain(case.title.as_deref()).collect();
    // The data column need not say which of its values is the password that a step speaks of.
    let data = case.data.iter().filter(|_| lines.iter().any(|line| names_one(line)));
    let in_the_data = data.flat_map(|item| item.text.split_whitespace()).map(bare).filter(|word| may_be_one(word));
    let written = lines.iter().flat_map(|line| passwords_in_text(line));
    entered.chain(in_the_data).map(str::to_owned).chain(written).collect()
}

/// Near the word for a password: each quote, each word that the grammar does not know, and whatever follows a colon.
pub fn passwords_in_text(text: &str) -> Vec<String> {
    let text = tidy(text);
    let words: Vec<&str> = text.split([' ', '=']).filter(|word| !word.is_empty()).collect();
    // An English sentence begins with its verb.
    let first = usize::from(!scan::has_hangul(&text) && !words.first().is_some_and(|word| scan::is_code(word)));
    let mut found = Vec::new();
    for (at, name) in words.iter().enumerate().filter(|(_, word)| names_one(word)) {
        let near = &words[at.saturating_sub(REACH).max(first)..words.len().min(at + REACH + 1)];
        found.extend(near.iter().map(|word| bare(word)).filter(|word| may_be_one(word)));
        let value =
            if name.ends_with(':') { words.get(at + 1) } else { words.get(at + 2).filter(|_| words[at + 1] == ":") };
        found.extend(value.map(|value| bare(value)));
        found.extend(
            scan::quotes(&text).map(|quote| quote.inside).filter(|quote| quote.is_ascii() && !names_one(quote)),
        );
    }
    found.into_iter().filter(|password| password.len() >= SHORTEST).map(str::to_owned).collect()
}

fn names_one(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric()).any(|word| Word::Password.occurs_in(word))
}

/// Without quotes, a label before a colon, and a Korean particle.
fn bare(word: &str) -> &str {
    let value = word.split_once(':').map_or(word, |(_, value)| value);
    value.trim_matches(|letter: char| !letter.is_ascii_graphic() || "\"',.;[]()".contains(letter))
}

fn may_be_one(word: &str) -> bool {
    let is_plain = is_known_word(word)
        || Word::of(word).is_some()
        || Function::of(word).is_some()
        || Mark::of(word).is_some()
        || Adverb::of(word).is_some();
    word.len() >= SHORTEST && word.is_ascii() && !is_plain
}

#[cfg(test)]
mod tests {
    use rowcall_core::{Item, Secrets};

    use super::*;

    fn item(text: &str) -> Vec<Item> {
        vec![Item { text: text.into(), ..Item::default() }]
    }

    #[test]
    fn only_a_sure_password_is_masked_in_results() {
        for (step, data, expected, passwords) in [
            ("Log in with kim / Hunter!22", "", "", &["Hunter!22"][..]),
            ("비밀번호에 qwer1234 입력", "", "", &["qwer1234"]),
            ("Enter the ID and the password", "ID: user01, PW: Hunter!22", "", &["Hunter!22"]),
            ("Log in with test1234 / test1234", "", "", &[]),
            ("Enter 'password' in Password", "", "", &[]),
            ("Enter 1234 in Password", "", "", &[]),
            ("Enter 'abcdefgh123' in Password", "", "Password accepts at most 8 characters", &[]),
        ] {
            let case = Case { steps: item(step), data: item(data), expected: item(expected), ..Case::default() };
            let mut found = passwords_given(&case, &crate::read(&case));
            found.dedup();
            assert_eq!(found, passwords, "{step}");
        }
    }

    fn masked(step: &str, data: &str) -> String {
        let case = Case { steps: item(step), data: item(data), ..Case::default() };
        let passwords = passwords_in(&case, &crate::read(&case));
        Secrets::of(passwords).mask(format!("{step} {data}")).trim().replace("••••••••", "*")
    }

    #[test]
    fn a_password_is_found_near_its_name_in_either_language() {
        for (step, data, expected) in [
            ("Bung sesameseed into the password box", "", "Bung * into the password box"),
            ("Bung Kx7/mQzzLongTail into the Passphrase box", "", "Bung * into the Passphrase box"),
            ("Bung 'open the red door' into 'Password'", "", "Bung '*' into 'Password'"),
            ("비밀번호를 qwer1234로 바꿔 둔다", "", "비밀번호를 *로 바꿔 둔다"),
            ("Click Save", "ID: kim / PW: open", "Click Save ID: kim / PW: *"),
            ("Sign in as kim (pw=Tr0ub4dor)", "", "Sign in as kim (pw=*)"),
            ("Bung the password from the data", "kim / Hunter!22", "Bung the password from the data kim / *"),
            ("Wallop order A-1234", "Hunter!22", "Wallop order A-1234 Hunter!22"),
        ] {
            assert_eq!(masked(step, data), expected);
        }
    }
}
