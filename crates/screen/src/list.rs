//! Tables and repeated items, recognised from markup, repetition and geometry.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use rowcall_core::{Rect, Trait};

use crate::words::has_term;
use crate::{Element, Fit, Hint, LayerKind, Name, Role, Row, Screen};

#[derive(Default)]
pub(crate) struct ListAt {
    container: usize,
    headers: Vec<usize>,
    rows: Vec<usize>,
    holds_records: OnceLock<bool>,
    /// What opens each row.
    openers: OnceLock<Vec<OnceLock<usize>>>,
    keys: OnceLock<HashSet<String>>,
}

#[derive(Clone, Copy)]
pub struct List<'s> {
    screen: &'s Screen,
    at: &'s ListAt,
}

impl Screen {
    pub fn lists(&self) -> impl Iterator<Item = List<'_>> {
        self.lists.get_or_init(|| self.recognise_lists()).iter().map(|at| List { screen: self, at })
    }

    /// The lists of records, the most prominent first: those of the front dialog, then those of the page.
    pub fn record_lists(&self) -> Vec<List<'_>> {
        let front = self.front_dialog().map(|dialog| dialog.element);
        let mut lists: Vec<_> = self.lists().filter(|list| list.holds_records()).collect();
        lists.sort_by_cached_key(|list| {
            let is_in_front = front.is_some_and(|dialog| dialog.contains(list.element()));
            std::cmp::Reverse((is_in_front, list.prominence()))
        });
        lists
    }

    pub fn main_list(&self) -> Option<List<'_>> {
        self.record_lists().into_iter().next()
    }

    /// The innermost row that holds the element.
    pub fn row_of<'s>(&'s self, element: Element<'s>) -> Option<Row<'s>> {
        let rows = self.lists_around(element).filter_map(|list| list.row_around(element));
        rows.max_by_key(|row| (row.list.has_headers(), row.element.index))
    }

    /// The record that holds the element: its row in the most prominent list of records around it.
    pub fn record_of<'s>(&'s self, element: Element<'s>) -> Option<Row<'s>> {
        let around = self.lists_around(element).filter(|list| list.holds_records());
        let rows = around.filter_map(|list| list.row_around(element));
        rows.max_by_key(|row| (row.list.has_headers(), row.list.prominence()))
    }

    /// In the order of [`Self::lists`]. A page may have as many lists as records, so they are not searched.
    fn lists_around<'s>(&'s self, element: Element<'s>) -> impl Iterator<Item = List<'s>> {
        let lists = self.lists.get_or_init(|| self.recognise_lists());
        let by_container = self.lists_by_container.get_or_init(|| {
            let mut by_container: HashMap<_, Vec<_>> = HashMap::new();
            lists.iter().enumerate().for_each(|(at, list)| by_container.entry(list.container).or_default().push(at));
            by_container
        });
        let mut around: Vec<_> =
            element.lineage().filter_map(|outer| by_container.get(&outer.index)).flatten().collect();
        around.sort();
        around.into_iter().map(|&at| List { screen: self, at: &lists[at] })
    }

    fn recognise_lists(&self) -> Vec<ListAt> {
        let mut lists: Vec<ListAt> = Vec::new();
        for element in self.all().elements().filter(|element| element.is_seen()) {
            if element.is_a(&["table", "grid", "treegrid"]) {
                let mut table = read_table(element);
                // A table that scrolls under a fixed header is often two tables, one over the other.
                let is_its_header = |above: &mut ListAt| {
                    let header = self.at(above.container);
                    above.rows.is_empty()
                        && table.headers.is_empty()
                        && !above.headers.is_empty()
                        && header.distance(element.rect()) < 60
                };
                if let Some(above) = lists.pop_if(is_its_header) {
                    let both = element.ancestors().find(|ancestor| ancestor.contains(self.at(above.container)));
                    table = ListAt {
                        container: both.map_or(element.index, |both| both.index),
                        headers: above.headers,
                        ..table
                    };
                }
                lists.push(table);
            } else if !element.is_a(&["tbody", "thead", "tfoot", "tr", "row", "rowgroup", "select"]) {
                lists.extend(read_repetition(element));
            }
        }
        lists
    }
}

pub(crate) fn cells<'s>(row: Element<'s>) -> Vec<Element<'s>> {
    let is_cell = |element: &Element| element.is_a(&["td", "th", "cell", "gridcell", "columnheader", "rowheader"]);
    let is_own = |cell: &Element<'s>| cell.ancestors().find(|ancestor| ancestor.is_a(&["tr", "row"])) == Some(row);
    row.subtree().filter(is_cell).filter(|cell| cell.is_seen()).filter(is_own).collect()
}

fn read_table(table: Element) -> ListAt {
    let is_own =
        |row: &Element| row.ancestors().find(|ancestor| ancestor.is_a(&["table", "grid", "treegrid"])) == Some(table);
    let mut list = ListAt { container: table.index, ..ListAt::default() };
    for row in table
        .subtree()
        .filter(|row| row.is_a(&["tr", "row"]) && row.is_seen() && row.rect().height() > 4)
        .filter(is_own)
    {
        let cells = cells(row);
        let section = row.parent().map_or("", Element::tag);
        let is_header = section == "thead"
            || (cells.len() > 1
                && cells.iter().all(|cell| cell.is_a(&["th", "columnheader"]) || cell.text().is_empty())
                && !row.text().is_empty()
                && list.rows.is_empty());
        // One cell across the table is a placeholder, a group's title or an opened detail, never a record.
        let spans_table = cells.len() == 1
            && (list.headers.iter().filter(|&&header| !table.screen.at(header).text().is_empty()).count() > 1
                || has_term("nothing", row.text()));
        let is_blank = row.text().is_empty() && row.region().fields().next().is_none();
        if is_header {
            list.headers.extend(cells.iter().map(|cell| cell.index));
        } else if section != "tfoot" && !spans_table && !is_blank {
            list.rows.push(row.index);
        }
    }
    list
}

fn read_repetition(container: Element) -> Option<ListAt> {
    let items: Vec<Element> = container
        .children()
        .filter(|child| child.role() != Role::Text && child.is_seen() && !child.text().is_empty())
        .collect();
    let is_a_linked_term =
        |item: &&Element| item.tag() == "dt" && item.subtree().any(|inner| inner.role() == Role::Link);
    let terms: Vec<usize> = items.iter().filter(is_a_linked_term).map(|term| term.index).collect();
    if !terms.is_empty() {
        return Some(ListAt { container: container.index, rows: terms, ..ListAt::default() });
    }
    let model = *items.get(items.len() / 2)?;
    let rows: Vec<Element> = items.iter().copied().filter(|item| item.is_alike(model)).collect();
    let is_declared = model.is_a(&["li", "listitem", "article", "option", "treeitem"])
        || (container.hints(Hint::List) && model.hints(Hint::Item));
    let share_their_classes = || {
        rows.len() >= 3
            && !model.node().hints.is_empty()
            && rows.iter().all(|row| row.node().hints == model.node().hints)
    };
    let is_repeated = rows.len() >= 2
        && rows.len() * 2 > items.len()
        && (model.hints(Hint::Item) || container.hints(Hint::List) || share_their_classes());
    if !is_declared && (!is_repeated || model.is(Trait::Inline) && model.rect().height() <= 60) {
        return None;
    }
    let is_placeholder =
        rows.len() == 1 && !model.subtree().any(|inner| inner.role().is_control()) && has_term("nothing", model.text());
    let rows = if is_placeholder { Vec::new() } else { rows.iter().map(|row| row.index).collect() };
    Some(ListAt { container: container.index, rows, ..ListAt::default() })
}

impl<'s> List<'s> {
    pub fn element(self) -> Element<'s> {
        self.screen.at(self.at.container)
    }

    pub fn rect(self) -> Rect {
        self.element().rect()
    }

    pub fn len(self) -> usize {
        self.at.rows.len()
    }

    pub fn is_empty(self) -> bool {
        self.at.rows.is_empty()
    }

    pub fn rows(self) -> impl DoubleEndedIterator<Item = Row<'s>> {
        self.at.rows.iter().map(move |&index| Row { list: self, element: self.screen.at(index) })
    }

    fn row_around(self, element: Element) -> Option<Row<'s>> {
        let position = self.at.rows.partition_point(|&row| row <= element.index).checked_sub(1)?;
        Some(Row { list: self, element: self.screen.at(self.at.rows[position]) })
            .filter(|row| row.element.contains(element))
    }

    /// Rows are compared with each other by their openers, so each is found once.
    pub(crate) fn remembered_opener(self, row: Element, find: impl FnOnce() -> Element<'s>) -> Element<'s> {
        let openers = self.at.openers.get_or_init(|| vec![OnceLock::new(); self.len()]);
        match self.at.rows.binary_search(&row.index) {
            Ok(position) => self.screen.at(*openers[position].get_or_init(|| find().index)),
            Err(_) => find(),
        }
    }

    pub(crate) fn has_key(self, key: &str) -> bool {
        self.at.keys.get_or_init(|| self.rows().map(|row| row.key().to_owned()).collect()).contains(key)
    }

    pub fn has_headers(self) -> bool {
        !self.at.headers.is_empty()
    }

    pub fn headers(self) -> impl Iterator<Item = Element<'s>> {
        self.at.headers.iter().map(|&index| self.screen.at(index))
    }

    /// The one header that the name fits best.
    pub fn header(self, name: &Name) -> Option<(Element<'s>, Fit)> {
        let fit = |header: Element<'s>| {
            let whole = name.fit(&Name::new(header.text()));
            let of_line = header.region().runs().filter_map(|run| name.fit(&Name::new(run.text()))).max();
            Some((header, whole.max(of_line.map(|fit| fit.min(Fit::Bare)))?))
        };
        let mut fits: Vec<_> = self.headers().filter_map(fit).collect();
        fits.sort_by_key(|(_, fit)| std::cmp::Reverse(*fit));
        match fits.as_slice() {
            [best, second, ..] if best.1 == second.1 => None,
            fits => fits.first().copied(),
        }
    }

    /// Whether this is the other screen's list again, with whatever rows it has now.
    pub fn is_like(self, other: List) -> bool {
        let first_lines = |list: List<'_>| {
            list.headers()
                .filter_map(|header| {
                    header.text().lines().find(|line| line.chars().any(char::is_alphabetic)).map(str::to_owned)
                })
                .collect::<Vec<_>>()
        };
        let (own, theirs) = (self.element().node(), other.element().node());
        if self.has_headers() || other.has_headers() {
            let (ours, theirs) = (first_lines(self), first_lines(other));
            return ours.iter().filter(|header| theirs.contains(header)).count() * 2 > ours.len().max(theirs.len());
        }
        own.tag == theirs.tag && own.hints == theirs.hints && (own.rect.left() - theirs.rect.left()).abs() < 40
    }

    /// Whether the screen has an element like its rows, in the same place. One alone is not seen as a list.
    pub fn has_a_row_left_on(self, screen: &Screen) -> bool {
        let looks = |element: Element<'_>| (element.tag().to_owned(), element.node().hints.clone());
        let Some(row) = self.rows().next().filter(|_| !self.has_headers()) else { return false };
        let is_left = |element: Element| {
            element.is_alike(row.element)
                && element.is_seen()
                && element.parent().map(looks) == Some(looks(self.element()))
                && !element.text().is_empty()
                && !has_term("nothing", element.text())
        };
        screen.all().elements().any(is_left)
    }

    /// Only some of its rows exist, because it draws them as they scroll into view.
    pub fn is_partial(self) -> bool {
        let (Some(first), Some(last)) = (self.rows().next(), self.rows().next_back()) else { return false };
        let drawn = last.element.rect().bottom() - first.element.rect().top();
        let scroller = first.element.ancestors().take(6).find(|ancestor| ancestor.is(Trait::Scrolls));
        scroller.is_some_and(|scroller| {
            let is_spacer = |inner: Element| {
                inner != scroller
                    && inner.rect().height() > (drawn * 2).max(scroller.rect().height())
                    && inner.text().len() <= self.element().text().len()
            };
            drawn >= scroller.rect().height() * 2 / 3 && scroller.subtree().take(8).any(is_spacer)
        })
    }

    fn holds_records(self) -> bool {
        *self.at.holds_records.get_or_init(|| self.looks_like_records())
    }

    /// Not a menu, a pager or the rows of a form.
    fn looks_like_records(self) -> bool {
        let element = self.element();
        if element.layer().is_some_and(|layer| layer.kind != LayerKind::Dialog) {
            return false;
        }
        if self.has_headers() {
            return !element.is_navigation() || element.rect().width() > 400 && self.at.headers.len() > 1;
        }
        // A card that is all of its list item is no list of its own.
        let wraps_one_record = self.len() == 1 && element.is_a(&["li", "listitem"]);
        if element.is_navigation() || wraps_one_record || self.labels_its_values() {
            return false;
        }
        let is_form_row = |row: &Row| {
            row.element.subtree().any(|inner| {
                inner.is_seen()
                    && (inner.takes_text()
                        || inner.role() == Role::Select
                        || (inner.tag() == "label" && inner.toggle().is_none()))
            })
        };
        let is_on_one_line =
            self.len() > 1 && self.rows().all(|row| row.element.rect().height() < 60) && self.rect().height() < 60;
        let is_message = element.tag() != "table"
            && element.lineage().take(2).any(|box_| {
                box_.hints(Hint::Error)
                    || box_.is_a(&["alert"])
                    || box_.hints(Hint::Message) && self.len() == 1 && self.rect().height() < 80
            });
        // The columns of a page repeat too, and each holds far more than a record.
        let is_layout = self.len() <= 3
            && self.rows().any(|row| row.element.rect().height() > 400 && !row.element.is_a(&["li", "article"]));
        // So do the bands of its grid, of which one has the page's title or breadcrumb.
        let heads_the_page = |row: &Row| row.element.subtree().any(|inner| inner.is_a(&["h1", "nav"]));
        let is_grid = element.tag() != "table" && (1..self.len()).contains(&self.rows().filter(heads_the_page).count());
        !is_on_one_line
            && !is_layout
            && !is_grid
            && !is_message
            && self.rows().filter(is_form_row).count() * 2 <= self.len().saturating_sub(1)
    }

    /// One record laid out as a table, each value beside its label.
    fn labels_its_values(self) -> bool {
        let is_labelled = |row: &Row| {
            cells(row.element).first().is_some_and(|first| {
                first.is_a(&["th", "rowheader"]) && !first.subtree().any(|inner| inner.role() == Role::Link)
            })
        };
        self.rows().filter(is_labelled).count() * 2 > self.len()
    }

    fn prominence(self) -> i64 {
        let area = |rect: Rect| i64::from(rect.width()) * i64::from(rect.height().min(120));
        let covered: i64 = self.rows().take(20).map(|row| area(row.element.rect())).sum();
        let is_declared = self.element().hints(Hint::List) || self.element().is_a(&["ul", "ol", "dl", "list", "table"]);
        match () {
            () if self.has_headers() => (covered + i64::from(self.rect().width()) * 100) * 6,
            () if is_declared => covered * 2,
            () => covered,
        }
    }
}
