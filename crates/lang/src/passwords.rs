//! The passwords that a sheet spells out itself, which a project may know nothing of.

use rowcall_core::text::tidy;
use rowcall_core::{Action, Case, Plan};

use crate::scan;
use crate::words::{Meaning, Word};

/// How many words after "password" its value may stand.
const REACH: usize = 4;

pub fn passwords_in(case: &Case, plan: &Plan) -> Vec<String> {
    let is_its_name = |name: &str| Word::Password.occurs_in(name);
    let entered = plan.all_steps().filter_map(|step| match &step.action {
        Action::SignInWith { password, .. } | Action::EnterCredentials { password, .. } => password.literal(),
        action => action
            .value()
            .filter(|_| action.target().is_some_and(|field| field.spellings().any(is_its_name)))?
            .literal(),
    });
    let data = plan.data.iter().filter(|datum| datum.key.as_deref().is_some_and(is_its_name));
    let items = [&case.precondition, &case.steps, &case.data, &case.expected].into_iter().flatten();
    let written = items.map(|item| item.text.as_str()).chain(case.title.as_deref()).flat_map(passwords_in_text);
    entered.chain(data.map(|datum| datum.value.as_str())).map(str::to_owned).chain(written).collect()
}

/// In a sentence that may not have been understood: whatever looks like a password near the word for one.
pub fn passwords_in_text(text: &str) -> Vec<String> {
    let text = tidy(text);
    let words: Vec<&str> = text.split([' ', '=', '(', ')', '/']).filter(|word| !word.is_empty()).collect();
    let names_it = |word: &&str| Word::Password.occurs_in(word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    let mut found = Vec::new();
    for (at, name) in words.iter().enumerate().filter(|(_, word)| names_it(word)) {
        let near = &words[at.saturating_sub(REACH)..words.len().min(at + REACH + 1)];
        found.extend(near.iter().map(|word| bare(word)).filter(|word| looks_like_one(word)));
        // After a colon, it may be a plain word.
        let value =
            if name.ends_with(':') { words.get(at + 1) } else { words.get(at + 2).filter(|_| words[at + 1] == ":") };
        found.extend(value.map(|value| bare(value)).filter(|value| value.len() > 3));
    }
    found.into_iter().map(str::to_owned).collect()
}

/// Without quotes, a label before a colon, and a Korean particle.
fn bare(word: &str) -> &str {
    let value = word.rsplit_once(':').map_or(word, |(_, value)| value);
    value.trim_matches(|letter: char| !letter.is_ascii_graphic() || "\"',.;[]".contains(letter))
}

fn looks_like_one(word: &str) -> bool {
    word.len() > 3
        && !scan::has_hangul(word)
        && word.contains(|letter: char| !letter.is_ascii_alphabetic() && letter != '-')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_found_beside_its_name_in_either_language() {
        for (text, password) in [
            ("Key 'Hunter!22' into the password box", "Hunter!22"),
            ("비밀번호를 qwer1234로 바꿔 둔다", "qwer1234"),
            ("ID: kim / PW: sesame", "sesame"),
            ("admin (pw=Tr0ub4dor)", "Tr0ub4dor"),
        ] {
            assert!(passwords_in_text(text).iter().any(|found| found == password), "{text}");
        }
        assert_eq!(passwords_in_text("The password must have 8 characters"), [] as [&str; 0]);
        assert_eq!(passwords_in_text("Order A-1234 is shown"), [] as [&str; 0]);
    }
}
