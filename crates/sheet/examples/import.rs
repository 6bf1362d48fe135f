//! `import FILE` prints a sheet as JSON, and `import FILE --count` only counts its cases.
//! The import benchmark runs it, so as not to build all of Rowcall.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

use rowcall_sheet::{FlatCase, Mapping, Note, Skipped, Table};
use serde::Serialize;

#[derive(Serialize)]
struct Printed<'a> {
    cases: Vec<FlatCase<'a>>,
    tables: &'a [Table],
    skipped: &'a [Skipped],
    notes: &'a [Note],
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: import FILE")?;
    let sheet = rowcall_sheet::read(&std::fs::read(path)?, &Mapping::default()).map_err(|error| error.to_string())?;
    if std::env::args_os().nth(2).is_some_and(|flag| flag == "--count") {
        println!("{}", sheet.cases.len());
        std::process::exit(0);
    }
    let cases = sheet.cases.iter().map(FlatCase::from).collect();
    let mut out = BufWriter::new(stdout().lock());
    serde_json::to_writer(
        &mut out,
        &Printed { cases, tables: &sheet.tables, skipped: &sheet.skipped, notes: &sheet.notes },
    )?;
    Ok(writeln!(out)?)
}
