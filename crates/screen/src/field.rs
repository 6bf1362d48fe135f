//! A field as a person sees it: its box, the caption beside it, and what it holds.

use rowcall_core::Trait;
use rowcall_core::text::tidy;

use crate::{Element, Hint, Region, Role};

impl<'s> Element<'s> {
    /// The drawn box around a field, with its icons and, for a combo box, the text of its choice.
    pub fn widget(self) -> Self {
        if let Some(outer) =
            self.ancestors().take(4).find(|around| around.role() == Role::Select && self.role().is_field())
        {
            return outer;
        }
        let is_same_widget = |ancestor: &Self| {
            let is_other_field = |field: Self| {
                field != self && field.is_seen() && field.role() != Role::Select && self.role() != Role::Select
            };
            let holds_other_list = |field: Self| {
                field.role() == Role::Select
                    && !field.contains(self)
                    && !self.contains(field)
                    && field.distance(self.rect()) > 0
                    && field.is_seen()
            };
            ancestor.rect().height() <= self.rect().height().max(32) + 32
                && !ancestor.region().fields().any(|field| is_other_field(field) || holds_other_list(field))
        };
        let around: Vec<Self> = self.ancestors().take(6).take_while(is_same_widget).collect();
        let drawn = around
            .iter()
            .rfind(|ancestor| ancestor.hints(Hint::Select) && ancestor.rect().height() <= 64)
            .filter(|_| self.tag() != "select");
        let bare = around.iter().take(3).take_while(|ancestor| ancestor.text() == self.text()).last();
        drawn.or(bare).copied().unwrap_or(self)
    }

    /// It offers a list to choose from.
    pub fn is_dropdown(self) -> bool {
        match self.role() {
            Role::Select => true,
            Role::TextBox => self.is(Trait::HasPopup) || self.is_in_a_select(),
            // A select's arrow and its cross carry its class too.
            role => {
                let fills_a_select = || {
                    self.parent().is_some_and(|frame| {
                        frame.hints(Hint::Select) && frame.rect() == self.rect() && !frame.role().is_control()
                    }) && role == Role::Clickable
                        && self.region().fields().next().is_none()
                };
                role.is_pressable()
                    && (self.is(Trait::HasPopup)
                        || (self.hints(Hint::Select) || fills_a_select()) && self.rect().width() > 32)
            }
        }
    }

    fn is_in_a_select(self) -> bool {
        let is_a_frame = |frame: Self| {
            let follows_a_select = || {
                self.screen.at(frame.index.saturating_sub(1)).drawn_select().is_some_and(|drawn| frame.contains(drawn))
            };
            frame.rect().height() <= 64 && (frame.hints(Hint::Select) || follows_a_select())
        };
        self.ancestors().take(4).any(is_a_frame)
    }

    /// A rich-text or code editor, or a large text area.
    pub fn is_editor(self) -> bool {
        self.is(Trait::Editable) || self.tag() == "textarea" && self.editor_box().unwrap_or(self).rect().height() > 100
    }

    /// A label or a table's cell says what it is for.
    pub fn is_labelled(self) -> bool {
        let is_a_label = |caption: Self| {
            caption.lineage().take(2).any(|around| around.is_a(&["label", "th", "td", "dt"]))
                || self.is(Trait::Editable) && caption.text().chars().count() <= 12
        };
        // An editor's own label is its maker's, not the form's.
        !self.node().label.is_empty() && !self.is(Trait::Editable)
            || self.caption().is_some_and(|(caption, _)| is_a_label(caption))
    }

    pub fn takes_text(self) -> bool {
        (self.role() == Role::TextBox || (self.role() == Role::Select && self.tag() == "input"))
            && !self.is(Trait::ReadOnly)
    }

    /// What a field holds, or else the element's text.
    pub fn value(self) -> String {
        let node = self.node();
        let is_native = matches!(self.tag(), "input" | "textarea" | "select") || self.is(Trait::Editable);
        if is_native && (!node.value.is_empty() || self.tag() == "select" || !self.is_dropdown()) {
            return tidy(&node.value);
        }
        if !self.role().is_field() {
            return tidy(self.text());
        }
        let is_caption = |run: &Self| {
            run.ancestors().take(3).any(|ancestor| ancestor.is_a(&["label", "legend", "listbox"]))
                || run.text() == node.placeholder
        };
        let chosen = if self.text().is_empty() { self.widget() } else { self };
        let shown =
            chosen.region().runs().filter(|run| !is_caption(run) && run.text().chars().any(char::is_alphanumeric));
        shown.map(Element::text).collect::<Vec<_>>().join(" ")
    }

    /// The text that stands before or above a field and says what it is for, with the box that holds both.
    pub(crate) fn caption(self) -> Option<(Self, Self)> {
        let widget = self.widget();
        let is_caption = |run: &Self| {
            let belongs_elsewhere = |ancestor: Self| {
                let names_other = ancestor.toggle().is_some_and(|toggle| ancestor.tag() == "label" && toggle != self);
                names_other
                    || ancestor.role().is_field()
                    || (matches!(ancestor.role(), Role::Button | Role::Link | Role::Tab | Role::MenuItem)
                        && !ancestor.contains(self))
            };
            run.text().chars().any(char::is_alphabetic) && !run.ancestors().take(3).any(belongs_elsewhere)
        };
        // An editor lies deep in a frame of toolbars, and may be a single line high while it is empty.
        let (depth, slack) = if self.is(Trait::Editable) { (10, 600) } else { (6, 260) };
        for group in widget.ancestors().take(depth) {
            if group.rect().height() > widget.rect().height() + slack
                || group.is_a(&["tr", "row"]) && self.column_caption().is_some()
            {
                return None;
            }
            let before = Region::new(self.screen, group.index..widget.index);
            let is_in_other_field = |run: &Self| before.fields().any(|field| field.widget().contains(*run));
            let runs: Vec<Self> = before.runs().filter(is_caption).filter(|run| !is_in_other_field(run)).collect();
            let is_label =
                |run: &&Self| run.ancestors().take(3).any(|ancestor| ancestor.is_a(&["label", "th", "dt", "legend"]));
            if let Some(&run) = runs.iter().rfind(is_label).or(runs.last()) {
                let is_own_line =
                    |line: &Self| !line.contains(self) && !line.text().contains('\n') && line.text().len() < 120;
                let caption = run.lineage().take(3).take_while(is_own_line).last().unwrap_or(run);
                return (caption.distance(widget.rect()) < 600).then_some((caption, group));
            }
        }
        None
    }

    /// The text after a checkbox or radio that has no tied label.
    pub(crate) fn trailing_caption(self) -> Option<Self> {
        let line = self.ancestors().take(4).find(|ancestor| !ancestor.text().is_empty())?;
        let after = Region::new(self.screen, self.end()..line.end());
        let first = after.elements().find(|element| {
            element.role().is_field() || (element.role() == Role::Text && !element.text().is_empty())
        })?;
        let is_beside =
            first.role() == Role::Text && !line.is_a(&["tr", "row"]) && first.distance(self.widget().rect()) < 40;
        // "I agree to the terms" goes on into its link.
        let is_all_of_the_line =
            line.text().starts_with(first.text()) && !line.text().contains('\n') && line.region().fields().count() == 1;
        is_beside.then_some(if is_all_of_the_line { line } else { first })
    }

    /// The header over a field that sits in a table.
    pub(crate) fn column_caption(self) -> Option<Self> {
        let is_over_it = |header: &Self| {
            !header.text().is_empty()
                && !header.contains(self)
                && (header.rect().left()..header.rect().right()).contains(&self.rect().left())
        };
        let filters = self.screen.lists().find(|list| list.headers().any(|header| header.contains(self)));
        if let Some(list) = filters {
            return list.headers().find(is_over_it);
        }
        let row = self.screen.row_of(self)?;
        row.list.headers().find(|&header| row.cell_under(header).is_some_and(|cell| cell.contains(self)))
    }

    /// The part of a form that belongs to this field alone: caption, box and messages.
    pub fn field_group(self) -> Region<'s> {
        let caption = self.caption().map(|(caption, _)| caption);
        let is_own = |group: &Self| {
            let shares_caption = |field: Self| {
                caption.is_some()
                    && field.caption().map(|(theirs, _)| theirs) == caption
                    && field.node().label.is_empty()
            };
            let widget = self.widget();
            group.rect().height() <= widget.rect().height() + 260
                && !group.is_a(&["form", "body"])
                && group.region().fields().all(|field| {
                    widget.contains(field)
                        || !field.is_seen() && !field.role().is_toggle()
                        || shares_caption(field)
                        || (self.role() == Role::Radio && field.role() == Role::Radio)
                })
        };
        self.ancestors().take(9).take_while(is_own).last().unwrap_or(self).region()
    }

    pub fn is_search_box(self) -> bool {
        let node = self.node();
        let is_about_search = |text: &str| {
            ["search", "keyword", "filter"].iter().any(|meaning| crate::words::mentions(text, meaning))
                || text.contains("검색")
        };
        let is_marked = |element: Self| element.hints(Hint::Search) || element.node().role == "search";
        let has_a_magnifier = || {
            let is_its_own = |frame: &Self| frame.rect().height() <= 64 && frame.region().fields().count() == 1;
            let frame = self.ancestors().take(3).take_while(is_its_own).last();
            frame.is_some_and(|frame| {
                frame
                    .subtree()
                    .any(|inner| inner.is_seen() && inner.hints(Hint::Search) && inner.distance(self.rect()) < 40)
            })
        };
        let is_declared = node.input_type == "search" || node.role == "searchbox";
        self.takes_text()
            && !self.is(Trait::Masked)
            && (is_about_search(&node.placeholder)
                || is_about_search(&node.label)
                || !self.is_in_a_select()
                    && (is_declared || self.lineage().take(3).any(is_marked) || has_a_magnifier()))
    }
}
