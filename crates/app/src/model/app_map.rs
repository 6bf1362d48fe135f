//! The app's pages as recorded runs saw them, a line each: address, titles and labels, but no record's data.

use std::collections::HashSet;

use rowcall_screen::{Element, Screen};

use crate::results::record::Record;

const MOST_PAGES: usize = 30;
const MOST_LABELS: usize = 30;
const LONGEST_LABEL: usize = 40;

pub fn pages(records: impl Iterator<Item = Record>) -> Vec<String> {
    let (mut paths, mut menu) = (HashSet::new(), HashSet::new());
    let screens = records.flat_map(|record| record.trace.screens).map(Screen::new);
    // One record's page stands for those of all the others.
    let new = screens.filter(|screen| paths.insert(screen.path().replace(|letter: char| letter.is_ascii_digit(), "")));
    let line = |screen: Screen| {
        let is_its_own = |control: &Element| {
            control.role().is_control() && (control.is_navigation() || screen.record_of(*control).is_none())
        };
        let (entries, controls): (Vec<_>, Vec<_>) =
            screen.all().elements().filter(is_its_own).partition(|control| control.is_navigation());
        let (entries, controls) = (labels(entries, &mut menu), labels(controls, &mut HashSet::new()));
        format!("{} ({}) menu: {entries}; controls: {controls}", screen.describe(), screen.path())
    };
    new.take(MOST_PAGES).map(line).collect()
}

fn labels(controls: Vec<Element>, listed: &mut HashSet<String>) -> String {
    let titles = controls.into_iter().map(Element::title);
    let short = titles.filter(|title| (1..=LONGEST_LABEL).contains(&title.chars().count()));
    short.filter(|title| listed.insert(title.clone())).take(MOST_LABELS).collect::<Vec<_>>().join(", ")
}
