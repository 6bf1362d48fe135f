//! Where on the screen a tester's scope is: a dialog, an area, a list, a row, a field.

use rowcall_core::{Kind, Pick, Rect, Side, Target};

use crate::resolve::Want;
use crate::words::{are_synonyms, means, phrases, same_word};
use crate::{Case, Element, Fit, Focus, Hint, Layer, LayerKind, Name, Region, Screen, Section, contains_phrase, hints};

impl<'s> Element<'s> {
    /// Whether it lies on these sides of the frame, taken generously.
    pub fn lies(self, sides: &[Side], frame: Rect) -> bool {
        let own = self.rect();
        sides.iter().all(|side| match side {
            Side::Top => own.top() <= frame.top() + (frame.height() * 2 / 5).min(450),
            Side::Bottom => own.bottom() >= frame.top() + frame.height() / 2,
            Side::Left => own.left() <= frame.left() + frame.width() * 2 / 5,
            Side::Right => own.right() >= frame.left() + frame.width() * 3 / 5,
        })
    }
}

impl Screen {
    /// The parts of the screen that the scope may mean, the likeliest first.
    pub fn regions<'s>(&'s self, scope: &Target, focus: &Focus) -> Vec<Region<'s>> {
        let of_layers = |kind| self.layers_of(kind).rev().map(|layer| layer.element.region()).collect::<Vec<_>>();
        let of_elements = |elements: Vec<Element<'s>>| elements.into_iter().map(Element::region).collect::<Vec<_>>();
        match scope.kind {
            Some(Kind::Page | Kind::Window) => vec![self.all()],
            Some(Kind::Dialog) => {
                let dialogs = of_elements(self.dialogs(scope).into_iter().map(|dialog| dialog.element).collect());
                let is_popup_window = self.observation().window > 0;
                if dialogs.is_empty() && is_popup_window { vec![self.all()] } else { dialogs }
            }
            Some(Kind::Tab) => self.content_of(scope, focus),
            Some(Kind::Calendar) => of_layers(LayerKind::Calendar),
            Some(Kind::Toast) => of_layers(LayerKind::Toast),
            Some(Kind::Tooltip) => of_layers(LayerKind::Tooltip),
            Some(Kind::Message | Kind::ErrorMessage | Kind::SuccessMessage) => {
                of_elements(self.messages().into_iter().map(|message| message.element).collect())
            }
            Some(Kind::Heading) => of_elements(self.headings()),
            Some(Kind::Breadcrumb) => of_elements(self.breadcrumb().into_iter().collect()),
            Some(Kind::Pager) => of_elements(self.pager().map(|pager| pager.element).into_iter().collect()),
            Some(Kind::Row) => of_elements(self.rows(scope, focus).into_iter().map(|(row, _)| row.element).collect()),
            Some(Kind::Column) => of_elements(self.column(scope, focus).unwrap_or_default()),
            Some(Kind::List) => {
                let list = self.lists_for(Some(scope), focus).first().map(|list| list.element().region());
                of_layers(LayerKind::Menu).into_iter().chain(list).collect()
            }
            Some(Kind::Menu) => {
                let (opened, named) = (of_layers(LayerKind::Menu), self.named_areas(scope, focus));
                match () {
                    () if !opened.is_empty() && scope.sides != [Side::Left] => opened,
                    () if named.iter().any(|region| region.runs().count() > 1) => named,
                    () => self.bars(&scope.sides),
                }
            }
            Some(Kind::Select) if scope.name.is_none() && !of_layers(LayerKind::Menu).is_empty() => {
                of_layers(LayerKind::Menu)
            }
            Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch) => {
                let fields =
                    self.best_matches(scope, Want::Field, focus).into_iter().map(|found| found.element.field_group());
                let regions: Vec<_> = fields.collect();
                if regions.is_empty() { self.named_areas(scope, focus) } else { regions }
            }
            Some(Kind::Card) if scope.name.is_none() => self.cards(scope, focus),
            _ if scope.name.is_none() => match (&scope.within, scope.sides.as_slice()) {
                (Some(outer), _) => self.regions(outer, focus),
                (None, [_, ..]) => vec![self.all()],
                (None, []) => vec![self.front()],
            },
            _ => self.areas_or_rows(scope, focus),
        }
    }

    /// "The card" is the one that the case is about, and one of many is no place at all.
    fn cards(&self, scope: &Target, focus: &Focus) -> Vec<Region<'_>> {
        let is_a_card = |element: &Element| element.is_seen() && element.hints(Hint::Card);
        let mut cards: Vec<Region> = self.all().elements().filter(is_a_card).map(Element::region).collect();
        cards.dedup_by(|inner, outer| outer.overlaps(*inner));
        let is_meant = |card: &Region| match focus.record.as_deref() {
            Some(record) => contains_phrase(card.text(), record, Case::Ignored),
            None => scope.pick == Some(Pick::All),
        };
        if cards.len() > 1 { cards.into_iter().filter(is_meant).collect() } else { cards }
    }

    /// A name whose kind does not say where to look is an area's or a record's.
    fn areas_or_rows(&self, scope: &Target, focus: &Focus) -> Vec<Region<'_>> {
        let areas = self.named_areas(scope, focus);
        let rows = || self.rows(scope, focus).into_iter().map(|(row, _)| row.element.region()).collect::<Vec<_>>();
        let has_the_name =
            |field: Element| scope.spellings().any(|name| field.fit(&Name::new(name)) >= Some(Fit::Bare));
        match scope.kind {
            Some(Kind::Card) if areas.is_empty() => rows(),
            None if rows().len() == 1 && !self.all().fields().any(has_the_name) => rows(),
            _ => areas,
        }
    }

    /// What is "on the Pending tab" or "in the Archive folder" is on the page while that entry is the current one.
    fn content_of<'s>(&'s self, entry: &Target, focus: &Focus) -> Vec<Region<'s>> {
        let entry = Target { kind: entry.kind.filter(|kind| *kind == Kind::Tab), ..entry.clone() };
        let is_current = |found: &crate::Match| {
            found.fit.is_whole()
                && found.element.role().is_pressable()
                && found.element.toggle().is_none()
                && found.element.is_selected() == Some(true)
        };
        self.best_matches(&entry, Want::Seen, focus).iter().any(is_current).then(|| self.all()).into_iter().collect()
    }

    /// The dialogs that carry the target's name in their title, or the front one if it has none.
    pub fn dialogs(&self, target: &Target) -> Vec<Layer<'_>> {
        if target.name.is_none() {
            return self.front_dialog().into_iter().collect();
        }
        let is_titled = |dialog: &Layer| {
            let titles: Vec<Name> = dialog.titles().into_iter().map(Name::new).collect();
            target.spellings().map(Name::new).any(|name| titles.iter().any(|title| name.fit(title).is_some()))
        };
        self.layers_of(LayerKind::Dialog).rev().filter(is_titled).collect()
    }

    /// The cells of a column: of the rows that the target is within, or of all rows. Nothing if no list has it.
    pub fn column<'s>(&'s self, target: &Target, focus: &Focus) -> Option<Vec<Element<'s>>> {
        let names: Vec<Name> = target.spellings().map(Name::new).collect();
        let header_in = |list: crate::List<'s>| {
            names.iter().filter_map(|name| list.header(name)).max_by_key(|(_, fit)| *fit).map(|(header, _)| header)
        };
        let rows: Vec<_> = match target.within.as_deref() {
            Some(row) if row.kind == Some(Kind::Row) => self.rows(row, focus).into_iter().map(|(row, _)| row).collect(),
            scope => {
                let list = self.lists_for(scope, focus).into_iter().find(|&list| header_in(list).is_some())?;
                if list.is_empty() {
                    return Some(Vec::new());
                }
                list.rows().collect()
            }
        };
        let header = header_in(rows.first()?.list)?;
        Some(rows.into_iter().filter_map(|row| row.cell_under(header)).collect())
    }

    /// What stands in for a column in a list that has none: the same attribute of every record.
    pub fn attributes<'s>(&'s self, target: &Target, focus: &Focus) -> Option<Vec<Element<'s>>> {
        let name = Name::new(target.name.as_deref()?);
        let list =
            self.lists_for(target.within.as_deref(), focus).into_iter().next().filter(|list| !list.has_headers())?;
        list.rows().map(|row| row.attribute(&name)).collect()
    }

    /// Areas that carry the name in a caption, a label or their markup.
    pub fn named_areas<'s>(&'s self, scope: &Target, focus: &Focus) -> Vec<Region<'s>> {
        let outer =
            scope.within.as_deref().map(|outer| self.regions(outer, focus)).filter(|regions| !regions.is_empty());
        let is_inside = |element: Element| {
            outer.as_ref().is_none_or(|regions| regions.iter().any(|region| region.contains(element)))
        };
        let names: Vec<Name> = scope.spellings().map(Name::new).collect();
        let sections: Vec<Section> = names
            .iter()
            .flat_map(|name| self.sections(name))
            .filter(|section| is_inside(section.caption) && !section.caption.is_column_header())
            .collect();
        let with = |test: &dyn Fn(&Section) -> bool| {
            sections.iter().filter(|section| test(section)).map(|section| section.whole()).collect::<Vec<_>>()
        };
        // Whatever the tester calls the panel on the left, the page has one there.
        let on_that_side = || {
            self.bars(&scope.sides).into_iter().filter(|bar| bar.start > 0 && scope.kind != Some(Kind::List)).collect()
        };
        let tries: [&dyn Fn() -> Vec<Region<'s>>; 6] = [
            &|| with(&|section| section.fit.is_whole() && section.is_headed()),
            &|| {
                if scope.name.is_some() && scope.kind != Some(Kind::Menu) {
                    self.content_of(scope, focus)
                } else {
                    Vec::new()
                }
            },
            &|| [self.marked_areas(scope, &names, is_inside), self.areas_by_position(scope)].concat(),
            &|| with(&|section| section.fit >= Fit::Part && section.is_headed() && section.caption.text().len() < 60),
            &|| with(&|section| section.fit.is_whole() && scope.kind != Some(Kind::List)),
            &on_that_side,
        ];
        tries.iter().map(|attempt| attempt()).find(|regions| !regions.is_empty()).unwrap_or_default()
    }

    /// The outermost boxes whose markup has one of the names.
    fn marked_areas(&self, scope: &Target, names: &[Name], is_inside: impl Fn(Element) -> bool) -> Vec<Region<'_>> {
        let is_a_filled_box = |element: Element| {
            !element.role().is_control()
                && element.end() > element.index + 1
                && (!element.text().is_empty()
                    || element.subtree().any(|inner| inner.is_seen() && inner.role().is_control()))
        };
        let fits_its_side = |element: Element| {
            scope.sides.len() != 1
                || element.rect().width() * 2 < self.viewport().width()
                || matches!(scope.sides[0], Side::Top | Side::Bottom)
        };
        let boxes = self.all().elements().filter(|&element| {
            element.is_seen() && is_inside(element) && is_a_filled_box(element) && fits_its_side(element)
        });
        let mut regions: Vec<Region> = Vec::new();
        for element in boxes.filter(|element| names.iter().any(|name| element.is_marked_as(name))) {
            if regions.last().is_none_or(|outer| !outer.contains(element)) {
                regions.push(element.region());
            }
        }
        regions
    }

    /// The header, the footer and the sidebar are known by where they are.
    fn areas_by_position(&self, scope: &Target) -> Vec<Region<'_>> {
        match scope.name.as_deref() {
            Some(name) if means(name, "header") => self.bars(&[Side::Top]),
            Some(name) if means(name, "footer") => {
                let bar = self.pager().and_then(|pager| {
                    pager.element.lineage().take_while(|around| around.rect().height() <= 120).last()
                });
                bar.map(Element::region).into_iter().collect()
            }
            Some(name) if means(name, "sidebar") => [self.bars(&[Side::Left]), self.bars(&[Side::Right])].concat(),
            _ => Vec::new(),
        }
    }

    /// The outermost menus and bars on these sides, or the whole page if none is marked as one.
    fn bars(&self, sides: &[Side]) -> Vec<Region<'_>> {
        let frame = self.frame();
        let is_upright = |bar: &Element| bar.rect().width() * 2 < frame.width();
        let runs_along =
            |bar: &Element| sides.len() != 1 || matches!(sides[0], Side::Left | Side::Right) == is_upright(bar);
        let outermost = self
            .all()
            .elements()
            .filter(|element| element.is_seen() && element.is_bar() && !element.ancestors().any(Element::is_bar));
        let bars: Vec<_> =
            outermost.filter(|bar| bar.lies(sides, frame) && runs_along(bar)).map(Element::region).collect();
        if bars.is_empty() || sides.is_empty() { vec![self.all()] } else { bars }
    }

    /// The page from its top, as wide as the window.
    pub fn frame(&self) -> Rect {
        let content = self.all().runs().map(|run| run.rect().bottom()).max().unwrap_or(0);
        Rect(0, 0, self.viewport().width(), content.max(self.viewport().height() / 2))
    }
}

impl Element<'_> {
    pub fn is_column_header(self) -> bool {
        self.screen
            .lists()
            .any(|list| list.element().contains(self) && list.headers().any(|header| header.contains(self)))
    }

    /// Its label, tag, role, id or a class has the name's words.
    pub fn is_marked_as(self, name: &Name) -> bool {
        let node = self.node();
        let alike = |a: &str, b: &str| same_word(a, b) || are_synonyms(a, b);
        let in_class = |words: Vec<String>| {
            phrases(&words).any(|phrase| alike(&name.key, &phrase))
                || (name.words.len() > 1 && name.words.iter().all(|word| words.iter().any(|own| alike(word, own))))
        };
        self.index > 0
            && (alike(&name.key, &node.tag)
                || alike(&name.key, &node.role)
                || (!node.label.is_empty() && name.fit(&Name::new(&node.label)).is_some())
                || hints::names(&node.hints).any(in_class))
    }
}
