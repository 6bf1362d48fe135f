//! What differs between two imports of one sheet, wherever its rows have moved.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use rowcall_core::{Case, Item};
use serde::{Deserialize, Serialize};

/// Every old and every new case appears exactly once, by its index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// Indexes of new cases.
    pub added: Vec<usize>,
    pub changed: Vec<Pair>,
    /// Indexes of old cases.
    pub removed: Vec<usize>,
    pub unchanged: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub old: usize,
    pub new: usize,
}

/// Equal hashes are unchanged. Of the rest, a case has changed when it kept its title, its steps, or an id that the
/// unchanged cases show to be stable.
pub fn changes(old: &[Case], new: &[Case]) -> Changes {
    let mut left = Unpaired { old, new, removed: (0..old.len()).collect(), added: (0..new.len()).collect() };
    // Among duplicates, the one with the same id is the same case.
    let mut unchanged = left.pair_by(|case| Some((&case.hash, &case.tab, &case.id)));
    unchanged.extend(left.pair_by(|case| Some(&case.hash)));
    let ids_are_stable = unchanged.iter().all(|pair| old[pair.old].id == new[pair.new].id);

    let mut changed = left.pair_by(|case| Some((&case.tab, case.id.as_ref()?, case.title.as_ref()?)));
    changed.extend(left.pair_by(|case| Some((&case.tab, &case.title, texts(&case.steps)?))));
    changed.extend(left.pair_by(|case| Some((&case.tab, &case.category, case.title.as_ref()?))));
    changed.extend(left.pair_by(|case| Some((texts(&case.steps)?, texts(&case.expected)?))));
    if ids_are_stable {
        changed.extend(left.pair_by(|case| Some((&case.tab, case.id.as_ref()?))));
    }
    changed.extend(left.pair_by(|case| Some((&case.tab, &case.category, &case.title, texts(&case.expected)?))));

    unchanged.sort_by_key(|pair| pair.new);
    changed.sort_by_key(|pair| pair.new);
    Changes { added: left.added, changed, removed: left.removed, unchanged }
}

struct Unpaired<'a> {
    old: &'a [Case],
    new: &'a [Case],
    removed: Vec<usize>,
    added: Vec<usize>,
}

impl<'a> Unpaired<'a> {
    /// Takes out the cases that share a key, pairing them in sheet order.
    fn pair_by<Key: Hash + Eq>(&mut self, key: impl Fn(&'a Case) -> Option<Key>) -> Vec<Pair> {
        let mut waiting: HashMap<Key, VecDeque<usize>> = HashMap::new();
        for &old in &self.removed {
            if let Some(key) = key(&self.old[old]) {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        let mut pairs = Vec::new();
        let mut paired = vec![false; self.old.len()];
        self.added.retain(|&new| {
            let Some(old) = key(&self.new[new]).and_then(|key| waiting.get_mut(&key)?.pop_front()) else { return true };
            paired[old] = true;
            pairs.push(Pair { old, new });
            false
        });
        self.removed.retain(|&old| !paired[old]);
        pairs
    }
}

fn texts(items: &[Item]) -> Option<Vec<&str>> {
    (!items.is_empty()).then(|| items.iter().map(|item| item.text.as_str()).collect())
}
