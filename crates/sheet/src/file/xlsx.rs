//! XLSX and XLSM workbooks, from any program that writes them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::looks::{Looks, RichText};
use super::package::Package;
use super::xml::Node;
use crate::SheetError;
use crate::grid::{Area, Grid, GridBuilder, Strike, shown};
use crate::limits::{self, Budget};

/// With no `Strike`, the cell's own font decides.
type Text = (Rc<str>, Option<Strike>);

/// Where in the package each thing is.
pub(crate) struct Parts {
    pub tabs: Vec<TabPart>,
    pub styles: Option<String>,
    pub strings: Option<String>,
    from_1904: bool,
}

pub(crate) struct TabPart {
    pub name: String,
    pub part: Option<String>,
    hidden: bool,
}

pub(super) fn parts(package: &mut Package, budget: &Budget) -> Result<Parts, SheetError> {
    let (mut tabs, mut from_1904) = (Vec::new(), false);
    package.walk("xl/workbook.xml", |node| {
        match node {
            Node::Open("workbookPr", element) => from_1904 |= element.flag("date1904") == Some(true),
            Node::Open("sheet", element) => {
                let (name, id) = (element.text("name").unwrap_or_default(), element.text("id").unwrap_or_default());
                budget.tab(name.len() + id.len())?;
                tabs.push((name, element.text("state").is_some_and(|state| state != "visible"), id));
            }
            _ => {}
        }
        Ok(())
    })?;

    // Tabs are found by their id, and the shared parts by their type.
    let mut parts = HashMap::new();
    package.walk("xl/_rels/workbook.xml.rels", |node| {
        if let Node::Open("Relationship", element) = node {
            let [id, kind, target] = ["Id", "Type", "Target"].map(|name| element.text(name).unwrap_or_default());
            budget.cell(id.len() + target.len())?;
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            let shared = ["/styles", "/sharedStrings"].into_iter().find(|shared| kind.ends_with(shared));
            parts.insert(shared.map_or(id, str::to_owned), path);
        }
        Ok(())
    })?;
    let [styles, strings] =
        ["/styles", "/sharedStrings"].map(|kind| parts.get(kind).filter(|part| package.has(part)).cloned());
    let tabs =
        tabs.into_iter().map(|(name, hidden, id)| TabPart { name, hidden, part: parts.get(&id).cloned() }).collect();
    Ok(Parts { tabs, styles, strings, from_1904 })
}

pub(super) fn grids(package: &mut Package, budget: &Budget) -> Result<Vec<Grid>, SheetError> {
    let Parts { tabs, styles, strings, from_1904 } = parts(package, budget)?;
    let mut looks = Looks::default();
    looks.from_1904 = from_1904;
    styles.map(|part| read_styles(package, &part, &mut looks)).transpose()?;
    let strings = strings.map(|part| read_strings(package, &part)).transpose()?.unwrap_or_default();
    let read_tab = |TabPart { name, hidden, part }| {
        let grid = GridBuilder::new(Some(name), hidden, budget);
        let mut tab = Tab { grid, looks: &looks, strings: &strings, at: Place::default(), runs: Runs::default() };
        if let Some(part) = part {
            package.walk(&part, |node| tab.visit(node))?;
        }
        tab.grid.finish()
    };
    tabs.into_iter().map(read_tab).collect()
}

fn read_styles(package: &mut Package, part: &str, looks: &mut Looks) -> Result<(), SheetError> {
    // Conditional formats hold fonts and formats too, so each list is read only inside its own element.
    let mut list = None;
    let mut struck = false;
    package.walk(part, |node| {
        const LISTS: [&str; 3] = ["numFmts", "fonts", "cellXfs"];
        match (list, node) {
            (None, Node::Open(name, _)) => list = LISTS.into_iter().find(|list| *list == name),
            (Some(open), Node::Close(name)) if open == name => list = None,
            (Some("numFmts"), Node::Open("numFmt", element)) => {
                if let (Some(id), Some(code)) = (element.number("numFmtId"), element.text("formatCode")) {
                    looks.add_format(id, &code);
                }
            }
            (Some("fonts"), Node::Open("strike", element)) => struck = element.flag("val").unwrap_or(true),
            (Some("fonts"), Node::Close("font")) => looks.add_font(std::mem::take(&mut struck)),
            (Some("cellXfs"), Node::Open("xf", element)) => {
                looks.add_style(element.number("fontId").unwrap_or(0), element.number("numFmtId").unwrap_or(0));
            }
            _ => {}
        }
        Ok(())
    })
}

fn read_strings(package: &mut Package, part: &str) -> Result<Vec<Text>, SheetError> {
    let budget = Budget::default();
    let mut strings = Vec::new();
    let mut runs = Runs::default();
    package.walk(part, |node| match node {
        Node::Close("si") => {
            let text = runs.take();
            budget.cell(text.0.len())?;
            strings.push(text);
            Ok(())
        }
        node => runs.visit(&node),
    })?;
    Ok(strings)
}

/// Reads the runs of one string.
#[derive(Default)]
struct Runs {
    text: RichText,
    in_text: bool,
    in_phonetic: bool,
    struck: bool,
    has_own_font: bool,
}

impl Runs {
    fn visit(&mut self, node: &Node) -> Result<(), SheetError> {
        match node {
            Node::Open("t", _) => self.in_text = !self.in_phonetic,
            Node::Close("t") => self.in_text = false,
            Node::Open("rPh", _) => self.in_phonetic = true,
            Node::Close("rPh") => self.in_phonetic = false,
            Node::Open("rPr", _) => self.has_own_font = true,
            Node::Open("strike", element) => self.struck = element.flag("val").unwrap_or(true),
            Node::Close("r") => self.struck = false,
            Node::Text(text) if self.in_text => self.text.push(text, self.struck)?,
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self) -> Text {
        let (text, strike) = self.text.take(unescape);
        (text, std::mem::take(&mut self.has_own_font).then_some(strike))
    }
}

/// Excel writes a carriage return as `_x000D_`.
fn unescape(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new("_x([0-9A-Fa-f]{4})_").expect("a fixed pattern"));
    if !text.contains('_') {
        return text.into();
    }
    ESCAPE.replace_all(text, |found: &Captures| {
        u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32).map(String::from).unwrap_or_default()
    })
}

struct Tab<'a> {
    grid: GridBuilder<'a>,
    looks: &'a Looks,
    strings: &'a [Text],
    at: Place,
    runs: Runs,
}

#[derive(Default)]
struct Place {
    row: u32,
    row_is_hidden: bool,
    column: u32,
    style: u32,
    holds: Holds,
    has_formula: bool,
    in_value: bool,
    value: String,
}

#[derive(Clone, Copy, Default)]
enum Holds {
    #[default]
    Number,
    SharedText,
    InlineText,
    Text,
    Boolean,
    Error,
}

impl Tab<'_> {
    fn visit(&mut self, node: Node) -> Result<(), SheetError> {
        let at = &mut self.at;
        match node {
            Node::Open("c", element) => {
                (at.style, at.holds, at.has_formula) = (0, Holds::Number, false);
                for (name, value) in element.attributes() {
                    match (name, value.as_ref()) {
                        ("r", address) => at.column = position(address).map_or(at.column, |(_, column)| column),
                        ("s", style) => at.style = style.parse().unwrap_or(0),
                        ("t", "s") => at.holds = Holds::SharedText,
                        ("t", "inlineStr") => at.holds = Holds::InlineText,
                        ("t", "str" | "d") => at.holds = Holds::Text,
                        ("t", "b") => at.holds = Holds::Boolean,
                        ("t", "e") => at.holds = Holds::Error,
                        _ => {}
                    }
                }
            }
            Node::Open("v", _) => at.in_value = true,
            Node::Text(text) if at.in_value => {
                at.value.push_str(text);
                limits::check_cell(at.value.len())?;
            }
            Node::Close("v") => at.in_value = false,
            Node::Close("c") => self.finish_cell()?,
            Node::Open("f", _) => at.has_formula = true,
            Node::Open("row", element) => {
                (at.row, at.row_is_hidden) = (at.row.saturating_add(1), false);
                for (name, value) in element.attributes() {
                    match name {
                        "r" => at.row = value.parse().unwrap_or(at.row),
                        "hidden" => at.row_is_hidden = value == "1" || value == "true",
                        _ => {}
                    }
                }
                at.column = 0;
            }
            Node::Close("row") if at.row_is_hidden => self.grid.hide(at.row),
            Node::Open("mergeCell", element) => {
                if let Some(area) = element.text("ref").as_deref().and_then(area) {
                    self.grid.merge(area)?;
                }
            }
            node if matches!(at.holds, Holds::InlineText) => self.runs.visit(&node)?,
            _ => {}
        }
        Ok(())
    }

    fn finish_cell(&mut self) -> Result<(), SheetError> {
        let Place { row, column, style, holds, has_formula, ref value, .. } = self.at;
        if matches!((holds, has_formula, value.as_str()), (Holds::Error, ..) | (Holds::Number, true, "")) {
            self.grid.broken(row, column)?;
        }
        let text = match holds {
            Holds::InlineText => Some(self.runs.take()),
            _ if value.is_empty() => None,
            Holds::SharedText => {
                let text = value.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                Some(text.ok_or_else(|| SheetError::damaged(format!("row {row} names a missing text")))?.clone())
            }
            Holds::Boolean => Some((if value == "0" || value == "false" { "FALSE" } else { "TRUE" }.into(), None)),
            Holds::Number => {
                let number = value.trim().parse().map(|number| self.looks.number(number, style));
                Some((shown(number.as_deref().unwrap_or(value)), None))
            }
            Holds::Text | Holds::Error => Some((shown(&unescape(value)), None)),
        };
        if let Some((text, strike)) = text {
            self.grid.put(row, column, text, strike.unwrap_or_else(|| self.looks.strike(style)))?;
        }
        self.at.value.clear();
        self.at.holds = Holds::Number;
        self.at.column = column.saturating_add(1);
        Ok(())
    }
}

/// The row and column of `F5`.
pub(crate) fn position(address: &str) -> Option<(u32, u32)> {
    let letters = address.bytes().take_while(u8::is_ascii_uppercase).take(3);
    let (count, column) = letters.fold((0, 0), |(count, sum), letter| (count + 1, sum * 26 + u32::from(letter - b'@')));
    Some((address[count..].parse().ok()?, column.checked_sub(1)?))
}

fn area(range: &str) -> Option<Area> {
    let (from, to) = range.split_once(':')?;
    let ((top, left), (bottom, right)) = (position(from)?, position(to)?);
    Some(Area { top, left, bottom, right })
}
