//! The cases in `cases/`, one to a line.
//!
//! Cells are joined by ` | ` and start with a letter: Title, Precondition, Step, Data, Expected, `-` for a detail and
//! `*` for a note.

use std::path::{Path, PathBuf};

use rowcall_core::{Case, Item, ItemKind};

pub fn case(line: &str) -> Case {
    let mut case = Case::default();
    let mut column = "E";
    for cell in line.split(" | ") {
        let (letter, text) = cell.split_once(' ').expect("a cell starts with its letter");
        let kind = match letter {
            "-" => ItemKind::Detail,
            "*" => ItemKind::Note,
            _ => {
                column = letter;
                ItemKind::Main
            }
        };
        let item = Item { text: text.to_owned(), kind, ..Item::default() };
        match column {
            "T" => case.title = Some(item.text),
            "P" => case.precondition.push(item),
            "S" => case.steps.push(item),
            "D" => case.data.push(item),
            "E" => case.expected.push(item),
            other => panic!("no column is called {other}"),
        }
    }
    case
}

pub fn case_files() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reading/cases");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

pub fn is_case(line: &&str) -> bool {
    !line.is_empty() && !line.starts_with([' ', '#'])
}

pub fn lines() -> Vec<String> {
    case_files().iter().flat_map(|(_, text)| text.lines().filter(is_case).map(str::to_owned)).collect()
}
