//! The page's menus, bars and side panels, as opposed to its content.

use rowcall_core::Trait;

use crate::{Element, Hint, Role};

impl Element<'_> {
    /// It lies in a menu, bar, filter panel or pager rather than in the page's content.
    pub fn is_navigation(self) -> bool {
        let flags = self.screen.in_navigation.get_or_init(|| {
            let mut flags = Vec::new();
            for element in self.screen.all().elements() {
                flags.push(element.parent().is_some_and(|parent| flags[parent.index]) || element.is_bar());
            }
            flags
        });
        flags[self.index]
    }

    pub(crate) fn is_bar(self) -> bool {
        if self.role() == Role::Text || self.is_hidden() {
            return false;
        }
        let is_marked = self.is_a(&[
            "nav",
            "aside",
            "header",
            "footer",
            "navigation",
            "banner",
            "contentinfo",
            "complementary",
            "menubar",
            "tablist",
            "toolbar",
        ]) || [Hint::Navigation, Hint::Breadcrumb, Hint::Pager, Hint::Filter]
            .into_iter()
            .any(|hint| self.hints(hint));
        let is_slim = self.rect().width() * 100 <= self.screen.viewport().width() * 30 || self.rect().height() <= 130;
        let is_side_panel = self.is(Trait::Fixed)
            && !self.is(Trait::Overlays)
            && self.rect().left() <= 0
            && self.rect().height() * 10 >= self.screen.viewport().height() * 8;
        // A table's header and footer belong to the table.
        (is_marked || is_side_panel)
            && is_slim
            && !self.is_a(&["table", "thead", "tr", "th", "columnheader", "row"])
            && !self.subtree().take(60).any(|inner| inner.is_a(&["tabpanel"]))
            && !self.children().take(2).any(|child| child.is_a(&["table", "thead"]))
    }
}
