//! Each layout in `fixtures/sheets` is followed by its reading. `UPDATE_EXPECT=1` writes the readings again.

use std::path::Path;

use expect_test::expect_file;

use crate::drawing::{read, reading, xlsx};

fn check(file: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/sheets").join(file);
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut sections = text.split("\n== ");
    let mut again = sections.next().unwrap().to_owned();
    for section in sections {
        let (name, rest) = section.split_once('\n').unwrap();
        let drawing = rest.split("\n--\n").next().unwrap().trim_end();
        again += &format!("\n== {name}\n{drawing}\n--\n{}", reading(&read(xlsx(drawing))));
    }
    expect_file![path].assert_eq(&again);
}

#[test]
fn english_layouts() {
    check("layouts-en.txt");
}

#[test]
fn korean_layouts() {
    check("layouts-ko.txt");
}
