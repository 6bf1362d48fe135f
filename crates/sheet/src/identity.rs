//! What makes two cases the same case.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use rowcall_core::Case;
use sha2::{Digest, Sha256};

use crate::Note;

/// Covers what a case says, and leaves out where it stands, its id, its priority, its results and its notes.
pub(crate) fn hash(case: &Case) -> String {
    let mut content = Vec::with_capacity(1000);
    let mut add = |mark: [u8; 2], text: &str| {
        // No UTF-8 text holds 0xFF, so texts cannot run into each other.
        content.push(0xff);
        content.extend(mark);
        for word in text.split_ascii_whitespace() {
            content.extend(word.as_bytes());
            content.push(b' ');
        }
    };
    // The innermost category may be read as the title, so the two are one path.
    case.category.iter().chain(&case.title).for_each(|name| add(*b"n ", name));
    case.role.iter().for_each(|role| add(*b"r ", role));
    case.environment.iter().for_each(|environment| add(*b"v ", environment));
    for (list, items) in [(b'p', &case.precondition), (b's', &case.steps), (b'd', &case.data), (b'e', &case.expected)] {
        for item in items {
            add([list, item.kind as u8], &item.text);
            // A result is due after the last step anyway, and an edit to another case can add or remove that tie.
            if let Some(step) = item.step.filter(|step| (*step as usize) < case.steps.len()) {
                add(*b"t ", &step.to_string());
            }
        }
    }
    case.routine.iter().for_each(|routine| add(*b"c ", routine));
    // Spaces count in a value, which may be there to test them.
    case.values.iter().for_each(|pair| add(*b"x ", &format!("{pair:?}").replace(' ', "\\s")));
    hex::encode(&Sha256::digest(content)[..16])
}

pub(crate) fn repeats(cases: &[Case]) -> Vec<Note> {
    let duplicates = groups(cases, |case| Some(&case.hash)).map(|cases| Note::DuplicateCases { cases });
    let ids = groups(cases, |case| Some((&case.tab, case.id.as_ref()?)))
        .map(|group| Note::RepeatedId { id: cases[group[0]].id.clone().unwrap_or_default(), cases: group });
    duplicates.chain(ids).collect()
}

/// The indexes of the cases that share a key, in sheet order.
fn groups<'a, Key: Hash + Eq>(
    cases: &'a [Case],
    key: impl Fn(&'a Case) -> Option<Key>,
) -> impl Iterator<Item = Vec<usize>> {
    let mut firsts = HashMap::with_capacity(cases.len());
    let mut groups = BTreeMap::new();
    for (at, case) in cases.iter().enumerate() {
        let first = key(case).map_or(at, |key| *firsts.entry(key).or_insert(at));
        if first != at {
            groups.entry(first).or_insert_with(|| vec![first]).push(at);
        }
    }
    groups.into_values()
}
