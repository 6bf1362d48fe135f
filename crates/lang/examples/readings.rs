//! `readings SHEET...` prints each case above its reading, and each sheet's share of cases that were read whole.

#[path = "../tests/reading/notation.rs"]
mod notation;

use std::error::Error;

use rowcall_core::{Action, Case, Plan, Reading};
use rowcall_sheet::Mapping;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let sheet = rowcall_sheet::read(&std::fs::read(&path)?, &Mapping::default());
        let cases = sheet.map_err(|error| format!("{path}: {error}"))?.cases;
        let mut whole = 0;
        for case in &cases {
            let plan = rowcall_lang::read(case);
            whole += usize::from(is_read_whole(&plan));
            println!("{}", cells(case));
            notation::plan(&plan).iter().for_each(|line| println!("    {line}"));
        }
        println!("# {path}: {whole} of {} cases read whole", cases.len());
    }
    Ok(())
}

fn is_read_whole(plan: &Plan) -> bool {
    plan.setup.iter().chain(&plan.steps).all(|step| !matches!(step.action, Action::Unread(_)))
        && plan.claims.iter().all(|claim| !matches!(claim.reading, Reading::Unread(_)))
}

/// The case as a line of the files in `tests/reading/cases`.
fn cells(case: &Case) -> String {
    let columns = [("P", &case.precondition), ("S", &case.steps), ("D", &case.data), ("E", &case.expected)];
    let cells = columns.iter().flat_map(|(letter, items)| items.iter().map(move |it| format!("{letter} {}", it.text)));
    cells.collect::<Vec<_>>().join(" | ")
}
