//! The passwords that a sheet spells out itself, which a project may know nothing of. The sentence may not have been
//! understood, so this takes too much rather than too little.

use rowcall_core::text::tidy;
use rowcall_core::{Action, Case, Plan};

use crate::scan;
use crate::terms::is_known_word;
use crate::words::{Adverb, Function, Mark, Meaning, Word};

/// How many words from "password" its value may stand.
const REACH: usize = 5;
const SHORTEST: usize = 4;

pub fn passwords_in(case: &Case, plan: &Plan) -> Vec<String> {
    let entered = plan.all_steps().filter_map(|step| match &step.action {
        Action::SignInWith { password, .. } | Action::EnterCredentials { password, .. } => password.literal(),
        action => {
            action.value().filter(|_| action.target().is_some_and(|field| field.spellings().any(names_one)))?.literal()
        }
    });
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

    fn masked(step: &str, data: &str) -> String {
        let item = |text: &str| vec![Item { text: text.into(), ..Item::default() }];
        let case = Case { steps: item(step), data: item(data), ..Case::default() };
        let passwords = passwords_in(&case, &crate::read(&case));
        Secrets::of(passwords.iter().map(String::as_str)).mask(format!("{step} {data}")).trim().replace("••••••••", "*")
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
