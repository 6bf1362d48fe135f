//! What an element's id and classes suggest that it is.

use std::collections::HashMap;
use std::sync::LazyLock;

use rowcall_core::Vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Dialog,
    Menu,
    Toast,
    Tooltip,
    Message,
    Error,
    Success,
    Navigation,
    Breadcrumb,
    Pager,
    Filter,
    List,
    Item,
    Select,
    Search,
    Heading,
    Badge,
    Card,
    Tab,
    Switch,
    Button,
    Icon,
    Busy,
    Primary,
}

/// The keys of `hints.toml`, in the order of [`Hint`].
const KEYS: &str = "dialog menu toast tooltip message error success navigation breadcrumb pager filter list item \
                    select search heading badge card tab switch button icon busy primary";

static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../words/hints.toml")));
static BITS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    let mut bits = HashMap::new();
    for (position, key) in KEYS.split_whitespace().enumerate() {
        WORDS.words(key).iter().for_each(|word| *bits.entry(word.clone()).or_default() |= 1 << position);
    }
    bits
});

#[derive(Clone, Copy, Default)]
pub(crate) struct Hints(u32);

impl Hints {
    pub fn of(hints: &str) -> Self {
        // One letter that starts a class is its library's prefix. Alone, or last, `q` is a query.
        let without_prefix = |words: Vec<String>| {
            let has_prefix = words.len() > 1 && words[0].len() == 1;
            words.into_iter().skip(usize::from(has_prefix))
        };
        Self(names(hints).flat_map(without_prefix).filter_map(|word| BITS.get(&word)).fold(0, |all, bits| all | bits))
    }

    pub fn has(self, hint: Hint) -> bool {
        self.0 & (1 << hint as u32) != 0
    }
}

/// The words of each class or id. Conditional utility classes such as `disabled:opacity-50` say nothing about now.
pub(crate) fn names(hints: &str) -> impl Iterator<Item = Vec<String>> {
    hints.split_whitespace().filter(|name| !name.contains(':')).map(words_of)
}

pub(crate) fn is_about_layout(word: &str) -> bool {
    WORDS.words("layout").iter().any(|known| known == word)
}

fn words_of(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lowercase = false;
    for character in name.chars() {
        if !character.is_alphabetic() || (after_lowercase && character.is_uppercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphabetic()) {
            word.extend(character.to_lowercase());
        }
        after_lowercase = character.is_lowercase();
    }
    words.retain(|word| !word.is_empty());
    words
}
