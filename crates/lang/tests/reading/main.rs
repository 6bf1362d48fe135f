//! Tests of how sentences are read.
//!
//! Each file in `cases/` holds model-written cases, one to a line, with the plan that each gives indented under it.
//! Cells are joined by ` | ` and start with a letter: Title, Precondition, Step, Data, Expected, `-` for a detail and
//! `*` for a note. Add a line, run with `UPDATE_EXPECT=1`, and read what was written under it.

mod notation;

use std::path::Path;

use expect_test::expect_file;
use rowcall_core::{Case, Item, ItemKind};

fn case(line: &str) -> Case {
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

fn case_files() -> Vec<(std::path::PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reading/cases");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn is_case(line: &&str) -> bool {
    !line.is_empty() && !line.starts_with([' ', '#'])
}

#[test]
fn each_case_gives_the_plan_under_it() {
    for (path, text) in case_files() {
        let mut read = String::new();
        for line in text.lines().filter(|line| !line.starts_with(' ')) {
            read += &format!("{line}\n");
            if is_case(&line) {
                notation::plan(&rowcall_lang::read(&case(line)))
                    .iter()
                    .for_each(|line| read += &format!("    {line}\n"));
            }
        }
        expect_file![path].assert_eq(&read);
    }
}
