//! Captions, and the part of the page that each one speaks for.

use crate::{Element, Fit, Name, Region, Role, Screen};

/// A caption with what it captions: a heading and its section, or a label and its value.
#[derive(Clone, Copy)]
pub struct Section<'s> {
    pub caption: Element<'s>,
    pub content: Region<'s>,
    pub fit: Fit,
}

impl<'s> Section<'s> {
    pub fn whole(self) -> Region<'s> {
        Region::new(
            self.caption.screen,
            self.caption.index.min(self.content.start)..self.content.end.max(self.caption.end()),
        )
    }

    /// Its caption heads it, and is no link or button that merely stands before it.
    pub(crate) fn is_headed(self) -> bool {
        self.caption.control().is_none_or(|control| {
            !matches!(control.role(), Role::Link | Role::Button)
                || control.tag() == "summary"
                || control.ancestors().take(2).any(|around| around.role() == Role::Heading)
        })
    }
}

impl Screen {
    /// Captions that the name fits, best first, each with what it captions.
    pub fn sections<'s>(&'s self, name: &Name) -> Vec<Section<'s>> {
        let captions = self
            .named()
            .iter()
            .map(|named| self.at(named.index))
            .filter(|element| !element.text().is_empty() && !element.role().is_field());
        let section = |caption: Element<'s>| {
            Some(Section { fit: name.fit(&Name::new(caption.text()))?, content: caption.captioned()?, caption })
        };
        let mut sections: Vec<Section> =
            captions.filter(|caption| caption.fit(name).is_some()).filter_map(section).collect();
        let front = self.front_dialog().map(|dialog| dialog.element);
        sections.sort_by_cached_key(|section| {
            let is_entry = section.caption.control().is_some_and(|control| control.role() == Role::Link)
                && !section.caption.lineage().take(3).any(|element| element.role() == Role::Heading);
            let is_behind = front.is_some_and(|dialog| !dialog.contains(section.caption));
            (
                !section.fit.is_whole(),
                is_behind,
                is_entry,
                section.caption.is_column_header(),
                std::cmp::Reverse(section.fit),
            )
        });
        sections
    }

    /// Every heading and legend, with what it heads.
    pub fn captions(&self) -> Vec<Section<'_>> {
        let is_a_caption = |element: &Element| {
            !element.text().is_empty() && (element.role() == Role::Heading || element.is_a(&["legend", "caption"]))
        };
        let captions = self.all().elements().filter(is_a_caption);
        captions
            .filter_map(|caption| Some(Section { caption, content: caption.captioned()?, fit: Fit::Exact }))
            .collect()
    }
}

impl<'s> Element<'s> {
    /// What follows a caption and belongs to it: up to the next caption of its kind, or the end of the box.
    fn captioned(self) -> Option<Region<'s>> {
        let own_letters =
            |element: Self| element.text().chars().filter(|character| character.is_alphanumeric()).count();
        let has_more =
            |around: &Self| own_letters(*around) > own_letters(self) || around.region().fields().next().is_some();
        let mut branch = self;
        for around in self.ancestors().take(7) {
            // The tools beside a heading are not its section.
            let is_title_bar =
                self.lineage().take(3).any(|element| element.role() == Role::Heading) && around.rect().height() < 64;
            let is_folded = branch.is(rowcall_core::Trait::Pointer)
                && around.children().any(|sibling| branch.precedes(sibling) && sibling.is_hidden());
            if has_more(&around) && !is_title_bar || is_folded {
                let is_next_caption = |sibling: &Self| {
                    let is_caption_tag = matches!(branch.tag(), "dt" | "th" | "label" | "b" | "strong")
                        || branch.role() == Role::Heading;
                    is_caption_tag && sibling.tag() == branch.tag() && sibling.toggle().is_none()
                        || sibling.tag() == "hr"
                };
                let end = around
                    .children()
                    .filter(|sibling| branch.precedes(*sibling))
                    .find(is_next_caption)
                    .map_or(around.end(), |next| next.index);
                let after = Region::new(self.screen, branch.end()..end);
                let is_empty = after.text().is_empty() && after.fields().next().is_none();
                return Some(if is_empty && end == around.end() && around.children().count() == 2 {
                    Region::new(self.screen, around.index + 1..branch.index)
                } else {
                    after
                });
            }
            branch = around;
        }
        None
    }
}
