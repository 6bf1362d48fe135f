//! Every name that an element answers to.

use rowcall_core::Trait;
use rowcall_core::text::tidy;

use crate::words::{self, meanings, phrases};
use crate::{Element, Fit, Hint, Name, Role, Screen, hints};

/// Longer text is content, which nobody uses as a name.
const LONGEST_NAME: usize = 300;

pub(crate) struct Named {
    pub index: usize,
    pub names: Vec<(Name, Origin)>,
}

/// Where a name comes from, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// Its own text or label.
    Own,
    /// Its placeholder, its title, a line of its text, or a caption that stands beside it.
    Beside,
    /// The caption of its group, or what it holds now.
    Borrowed,
    /// Its id or classes, which no person sees.
    Markup,
}

impl Screen {
    pub(crate) fn named(&self) -> &[Named] {
        self.named.get_or_init(|| {
            let named = self.all().elements().map(|element| Named { index: element.index, names: element.names() });
            named.filter(|named| !named.names.is_empty() || self.at(named.index).role().is_control()).collect()
        })
    }
}

impl<'s> Element<'s> {
    /// What a person would call it.
    pub fn title(self) -> String {
        let best = self.names().into_iter().min_by_key(|(_, origin)| *origin);
        best.map_or_else(|| tidy(self.text()), |(name, _)| name.text)
    }

    /// The same, but never a word of its id or classes, nor what it holds.
    pub fn own_name(self) -> Option<String> {
        let names = self.names().into_iter().filter(|(_, origin)| *origin < Origin::Borrowed);
        names.min_by_key(|(_, origin)| *origin).map(|(name, _)| name.text)
    }

    /// How well the tester's name fits any name that a person can see on it.
    pub fn fit(self, name: &Name) -> Option<Fit> {
        let named = self.screen.named();
        let names = &named[named.binary_search_by_key(&self.index, |named| named.index).ok()?].names;
        names.iter().filter(|(_, origin)| *origin != Origin::Markup).filter_map(|(label, _)| name.fit(label)).max()
    }

    /// A control or picture with no words of its own.
    pub fn is_icon(self) -> bool {
        let is_small = self.rect().width() <= 96 && self.rect().height() <= 72;
        let is_drawn = self.role().is_pressable()
            || self.role() == Role::Image
            || self.is(Trait::Pictured)
            || (self.hints(Hint::Icon) && self.role() == Role::Other);
        is_small && is_drawn && (self.text().chars().count() <= 1 || !self.text().chars().any(char::is_alphanumeric))
    }

    /// Whether it is called, or drawn as, something with this meaning.
    pub fn means(self, meaning: &str) -> bool {
        self.names().iter().any(|(name, origin)| *origin != Origin::Borrowed && meanings(&name.key).contains(&meaning))
    }

    /// It has words, or is drawn as something that the vocabulary knows.
    pub fn is_identified(self) -> bool {
        !self.names().is_empty()
    }

    /// Pressing it may change data.
    pub fn may_commit(self) -> bool {
        let title = self.title();
        let is_drawn_so = || self.is_icon() && ["delete", "save", "sign_out"].iter().any(|meaning| self.means(meaning));
        words::has_term("commits", &title) || words::mentions(&title, "sign_out") || is_drawn_so()
    }

    fn names(self) -> Vec<(Name, Origin)> {
        let (node, role) = (self.node(), self.role());
        let mut names: Vec<(Name, Origin)> = Vec::new();
        let mut add = |text: &str, origin| {
            if !text.trim().is_empty() && text.len() <= LONGEST_NAME && !names.iter().any(|(name, _)| name.text == text)
            {
                names.push((Name::new(text), origin));
            }
        };
        if role.is_field() {
            self.field_names(&mut add);
        } else if role.is_pressable() {
            add(self.text(), Origin::Own);
            self.unseen_names(&mut add);
            let lines = self
                .region()
                .runs()
                .take(6)
                .filter(|run| run.control() == Some(self) && run.text().chars().any(char::is_alphabetic));
            lines.for_each(|run| add(run.text(), Origin::Beside));
            if self.is_dropdown()
                && role != Role::MenuItem
                && let Some((caption, _)) = self.caption()
            {
                add(caption.text(), Origin::Borrowed);
            }
        } else if self.holds_a_line() {
            add(self.text(), Origin::Own);
        }
        if role != Role::Text {
            add(&node.label, Origin::Own);
            add(&node.title, Origin::Beside);
        }
        if self.is_icon() || (role.is_pressable() && self.rect().height() <= 72 && self.rect().width() <= 320) {
            // The picture inside tells more than the button around it, so it comes first.
            let parts: Vec<Self> = self.subtree().take(12).collect();
            let classes = parts
                .into_iter()
                .rev()
                .flat_map(|element| hints::names(&element.node().hints))
                .filter(|words| !words.iter().any(|word| word == "id"));
            let known = classes.flat_map(|words| phrases(&words).collect::<Vec<_>>());
            // One letter in a class is a prefix far more often than a glyph, except for the x that closes.
            known
                .filter(|word| {
                    (word.len() > 1 || word == "x") && !meanings(word).is_empty() && !hints::is_about_layout(word)
                })
                .for_each(|word| add(&word, Origin::Markup));
        }
        names
    }

    fn field_names(self, add: &mut impl FnMut(&str, Origin)) {
        let node = self.node();
        add(&node.label, Origin::Own);
        if self.is_hidden() && !self.is_usable() {
            return;
        }
        let beside =
            self.role().is_toggle().then(|| self.trailing_caption()).flatten().filter(|_| node.label.is_empty());
        if self.role().is_toggle() {
            add(self.text(), Origin::Own);
            add(beside.map_or("", Element::text), Origin::Own);
        }
        // Some selects are labelled with their own choice, and editors with their maker's words.
        let has_own_label = !node.label.is_empty()
            && !self.is(Trait::Editable)
            && (self.role().is_toggle() || !self.text().contains(&node.label));
        let is_named = has_own_label || beside.is_some();
        if let Some(caption) = self.column_caption().or_else(|| self.caption().map(|(caption, _)| caption)) {
            // Text before a field that has its own label is only sometimes about it: the caption of its group.
            if !is_named
                || self.role().is_toggle()
                || caption.lineage().take(2).any(|element| element.is_a(&["label", "th"]))
            {
                add(caption.text(), if is_named { Origin::Borrowed } else { Origin::Beside });
            }
        }
        add(&node.placeholder, Origin::Beside);
        // In a form laid out as a table, a field is known by its row, or by its row and its column.
        if let Some((row, column)) =
            self.screen.row_of(self).zip(self.column_caption()).filter(|_| !self.role().is_toggle())
        {
            let row_name = row
                .element
                .region()
                .runs()
                .next()
                .filter(|run| run.precedes(self) && run.control().is_none_or(|control| !control.role().is_field()))
                .map_or("", Element::text);
            add(&format!("{row_name} {}", column.text()), Origin::Beside);
            add(row_name, if self.role() == Role::TextBox { Origin::Beside } else { Origin::Borrowed });
        }
        if self.is_dropdown() {
            add(&self.value(), Origin::Borrowed);
        }
        let inner_label =
            self.widget().subtree().find(|element| element.tag() == "label" && !element.text().is_empty());
        add(inner_label.map_or("", Element::text), Origin::Beside);
        let is_written_by_hand = |name: &&str| !name.contains(|character: char| character.is_ascii_digit());
        node.hints
            .split_whitespace()
            .filter(is_written_by_hand)
            .flat_map(hints::names)
            .for_each(|words| add(&words.join(" "), Origin::Markup));
    }

    /// Text for screen readers, text in a closed menu, and the names of the pictures inside.
    fn unseen_names(self, add: &mut impl FnMut(&str, Origin)) {
        if !self.text().is_empty() && self.text().chars().any(char::is_alphanumeric) {
            return;
        }
        let inside = || self.subtree().take(40).filter(move |element| element.is_hidden() == self.is_hidden());
        add(&tidy(&inside().map(|element| element.node().text.as_str()).collect::<Vec<_>>().join(" ")), Origin::Own);
        if self.tag() == "input" {
            add(&self.node().value, Origin::Own);
        }
        for element in inside().skip(1) {
            add(&element.node().label, Origin::Beside);
            add(&element.node().title, Origin::Beside);
        }
    }

    /// Whether this is the element that a short piece of text is found by: the innermost that holds all of it.
    fn holds_a_line(self) -> bool {
        let text = self.text();
        let same_text = |other: Self| other.text() == text;
        if text.is_empty() || text.len() > LONGEST_NAME {
            return false;
        }
        if self.role() == Role::Text {
            return !self.parent().is_some_and(same_text);
        }
        let is_innermost = !self.children().any(|child| child.role() != Role::Text && same_text(child));
        self.role() == Role::Heading || (is_innermost && (!text.contains('\n') || self.rect().height() < 40))
    }
}
