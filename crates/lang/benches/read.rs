//! How many cases a second are read: `cargo bench -p rowcall-lang`.

#[path = "../tests/reading/corpus.rs"]
mod corpus;

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 50;

fn main() {
    // Whole cases only, since a lone sentence is quicker than a row of a real sheet.
    let lines = corpus::lines();
    let cases: Vec<_> = lines
        .iter()
        .map(|line| corpus::case(line))
        .filter(|case| !case.steps.is_empty() && !case.expected.is_empty())
        .collect();
    let start = Instant::now();
    black_box(rowcall_lang::read(&cases[0]));
    println!("first case, with loading the vocabulary: {:.1?}", start.elapsed());
    let start = Instant::now();
    for case in cases.iter().cycle().take(ROUNDS * cases.len()) {
        black_box(rowcall_lang::read(case));
    }
    println!(
        "{:.0} cases a second over {} cases",
        (ROUNDS * cases.len()) as f64 / start.elapsed().as_secs_f64(),
        cases.len()
    );
}
