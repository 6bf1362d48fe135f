//! A page tells of the past too: in a history, in struck text, after "previously". None of that is a current value.

use std::sync::Arc;

use rowcall_core::Trait;

use crate::words::{has_term, is_term, terms};
use crate::{Element, Region, Screen, hints};

impl Screen {
    /// The screen as it would be without its past, if it has any.
    pub fn present(&self) -> Option<&Screen> {
        self.present.get_or_init(|| self.without_the_past().map(Box::new)).as_deref()
    }

    fn without_the_past(&self) -> Option<Screen> {
        let histories = self.histories();
        let mut past: Vec<(Element, usize)> =
            histories.iter().flat_map(|history| history.elements()).map(|element| (element, 0)).collect();
        for run in self.all().runs() {
            let beside = || run.line().region().runs();
            if run.is(Trait::Struck) && beside().any(|other| !other.is(Trait::Struck)) {
                past.push((run, 0));
            } else if let Some(start) = start_of_a_former_value(&run.node().text) {
                past.push((run, start));
                past.extend(beside().filter(|later| run.precedes(*later)).map(|later| (later, 0)));
            }
        }
        if past.is_empty() {
            return None;
        }
        let mut observation = (**self.observation()).clone();
        for (element, kept) in past {
            let node = &mut observation.nodes[element.index];
            match kept {
                0 => node.traits.0 |= 1 << Trait::Unseen as u32,
                _ => node.text.truncate(kept),
            }
        }
        Some(Screen::new(Arc::new(observation)))
    }

    /// A page that is all about its history has none to set apart.
    fn histories(&self) -> Vec<Region<'_>> {
        if has_term("histories", &self.describe()) {
            return Vec::new();
        }
        let is_marked = |element: &Element| {
            let is_named_so = |words: Vec<String>| words.last().is_some_and(|word| is_term("history_classes", word));
            element.is_a(&["log"]) || element.index > 0 && hints::names(&element.node().hints).any(is_named_so)
        };
        let marked = self.all().elements().filter(is_marked).map(Element::region);
        let captions = self.captions().into_iter().filter(|section| {
            section.caption.text().split(' ').count() <= 3 && has_term("histories", section.caption.text())
        });
        let has_the_heading = |region: &Region| self.headings().first().is_some_and(|first| region.contains(*first));
        marked.chain(captions.map(|section| section.content)).filter(|region| !has_the_heading(region)).collect()
    }
}

fn start_of_a_former_value(text: &str) -> Option<usize> {
    let lower = text.to_ascii_lowercase();
    terms("former").iter().filter_map(|term| lower.find(term)).min()
}
