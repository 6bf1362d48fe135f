//! A list's pages, and its count of records.

use std::sync::LazyLock;

use regex::Regex;

use crate::words::{mentions, terms};
use crate::{Element, Hint, List, Screen};

#[derive(Clone, Copy)]
pub struct Pager<'s> {
    pub element: Element<'s>,
}

static TOTALS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let pattern = |wording: &String| regex::escape(wording).replace(' ', r"\s*").replace(r"\#", "([0-9][0-9,]*)");
    terms("totals")
        .iter()
        .map(|wording| Regex::new(&format!("(?i){}", pattern(wording))).expect("an escaped wording"))
        .collect()
});
static SPAN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([0-9]+)\s*(?:[-–~]|to)\s*([0-9]+)\s*(?:of|/)\s*([0-9]+)").expect("a fixed pattern"));

impl Screen {
    pub fn pager(&self) -> Option<Pager<'_>> {
        // The pager behind a dialog is not that of the dialog's list.
        let home = self.main_list().and_then(|list| list.element().layer()).map(|layer| layer.element);
        let is_low = |element: &Element| {
            element.is_seen() && element.rect().height() <= 120 && element.layer().map(|layer| layer.element) == home
        };
        let is_declared = |element: &Element| {
            element.hints(Hint::Pager) || element.node().label.to_lowercase().contains("pagination")
        };
        let counts_pages = |element: &Element| {
            let numbers: Vec<u32> = element.children().filter_map(|child| child.text().parse().ok()).collect();
            numbers.len() >= 2
                && numbers[1] == numbers[0] + 1
                && !element.is_a(&["tr", "row"])
                && element.children().any(|child| child.subtree().any(|inner| inner.role().is_pressable()))
        };
        let low = || self.all().elements().filter(is_low);
        low().find(is_declared).or_else(|| low().find(counts_pages)).map(|element| Pager { element })
    }
}

impl<'s> Pager<'s> {
    fn numbers(self) -> impl Iterator<Item = (u32, Element<'s>)> {
        let is_page = |run: &Element| run.control().is_none_or(|control| !control.is_dropdown());
        self.element.region().runs().filter(is_page).filter_map(|run| Some((run.text().parse().ok()?, run)))
    }

    pub fn current(self) -> Option<u32> {
        let only = |mut numbers: Vec<u32>| numbers.pop().filter(|_| numbers.is_empty());
        let with = |test: fn(Element) -> bool| {
            only(self.numbers().filter(|(_, run)| test(*run)).map(|(number, _)| number).collect())
        };
        let from_span = || {
            let (first, last, total) = self.span()?;
            let size = last.checked_sub(first)? + 1;
            (first == 1 || last < total).then(|| (first - 1) / size + 1)
        };
        with(|run| run.is_marked_current()).or_else(|| with(|run| run.control().is_none())).or_else(from_span)
    }

    /// "11-20 of 57", on it or beside it.
    fn span(self) -> Option<(u32, u32, u32)> {
        let parts = self
            .element
            .lineage()
            .take(3)
            .filter(|around| around.rect().height() <= 120)
            .find_map(|around| SPAN.captures(around.text()))?;
        Some((parts[1].parse().ok().filter(|&first| first > 0)?, parts[2].parse().ok()?, parts[3].parse().ok()?))
    }

    /// Whether a later page exists, where the pager tells.
    pub fn has_more(self) -> Option<bool> {
        let is_next = |control: &Element| {
            control.is_seen()
                && control.role().is_pressable()
                && (control.means("next") || mentions(&control.title(), "next"))
        };
        let next = self.element.subtree().find(is_next).map(|next| !next.is_disabled());
        let by_number = || self.current().map(|current| self.numbers().any(|(number, _)| number > current));
        self.span().map(|(_, last, total)| last < total).or(next).or_else(by_number)
    }
}

impl Screen {
    /// The counts of records that the page states around the list, with their lines, in the surest wording first.
    pub fn stated_totals<'s>(&'s self, list: Option<List<'s>>) -> Vec<(u32, Element<'s>)> {
        let pager = self.pager();
        let is_outside = |line: &Element| {
            let in_pager = pager.is_some_and(|pager| pager.element.contains(*line));
            let in_rows = list.is_some_and(|list| list.rows().any(|row| row.element.contains(*line)));
            in_pager
                || (!in_rows
                    && !line.is_navigation()
                    && line.layer().map(|layer| layer.element)
                        == list.and_then(|list| list.element().layer()).map(|layer| layer.element)
                    && list.is_none_or(|list| line.distance(list.rect()) < 900))
        };
        let has_number =
            |line: &Element| line.text().len() < 120 && line.text().bytes().any(|byte| byte.is_ascii_digit());
        let lines: Vec<Element> =
            self.named().iter().map(|named| self.at(named.index)).filter(has_number).filter(is_outside).collect();
        let stated = |wording: &Regex, line: Element<'s>| {
            Some((wording.captures(line.text())?[1].replace(',', "").parse().ok()?, line))
        };
        TOTALS.iter().flat_map(|wording| lines.iter().filter_map(|&line| stated(wording, line))).collect()
    }
}
