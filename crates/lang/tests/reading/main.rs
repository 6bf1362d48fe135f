//! Tests of how sentences are read.
//!
//! Each file in `cases/` holds model-written cases, with the plan that each gives indented under it. Add a line, run
//! with `UPDATE_EXPECT=1`, and read what was written under it.

mod corpus;
mod manual;
mod notation;
mod properties;
mod wording;

use corpus::{case, case_files, is_case};
use expect_test::expect_file;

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
