//! The verdicts beside the tester's own rows: in a copy of the workbook, or as a column to paste.

use std::collections::{BTreeMap, HashMap};

use rowcall_core::{Verdict, say};
use rowcall_sheet::copy::{Additions, Look, Rows, Workbook, annotated};
use rowcall_sheet::{SheetError, Table};

use crate::{Entry, ORDER, Report, rank, word};

const NAME: &str = "Rowcall";
const LISTED_IN_A_CELL: usize = 20;

/// One line for each row of a tab, from its first.
pub struct Column {
    pub tab: Option<String>,
    pub lines: Vec<&'static str>,
}

pub fn workbook(
    report: &Report,
    source: &[u8],
    tables: &[Table],
    mask: &dyn Fn(&mut String),
) -> Result<Workbook, SheetError> {
    let language = report.language;
    let headers = [
        NAME.into(),
        say!(language, "{NAME} 사유", "{NAME} reason"),
        say!(language, "{NAME} 관찰값", "{NAME} observed"),
    ];
    let mut beside = HashMap::<Option<String>, Rows>::new();
    for (tab, rows) in by_row(report) {
        let own = beside.entry(tab.clone()).or_default();
        own.extend(header_rows(tables, tab).map(|row| (row, headers.clone().map(|text| (text, Look::Heading)).into())));
        own.extend(rows.into_iter().map(|(row, cases)| (row, cells(report, &cases))));
    }
    let labelled = |label: &str, value: &str, look| vec![(label.to_owned(), look), (value.to_owned(), Look::Plain)];
    let counts = ORDER
        .iter()
        .map(|verdict| labelled(word(*verdict, language), &report.count(*verdict).to_string(), look(*verdict)));
    let facts = report.facts.iter().map(|(label, value)| labelled(label, value, Look::Heading));
    let problem =
        report.problem.iter().map(|problem| labelled(language.pick("중단 사유", "Cut short"), problem, Look::Amber));
    let summary = [labelled(NAME, &report.title, Look::Heading)]
        .into_iter()
        .chain(facts)
        .chain(problem)
        .chain([Vec::new()])
        .chain(counts);
    annotated(source, &Additions { beside, widths: &[14, 50, 40], new_tab: (NAME, (1..).zip(summary).collect()), mask })
}

/// They hold Rowcall's own words alone, so nothing in them can be taken for a formula.
pub fn columns(report: &Report, tables: &[Table]) -> Vec<Column> {
    let column = |(tab, rows): (&Option<String>, BTreeMap<u32, Vec<&Entry>>)| {
        let mut lines = vec![""; rows.keys().max().map_or(0, |last| *last as usize)];
        let verdicts = rows.iter().map(|(row, cases)| (*row, word(cases[0].verdict, report.language)));
        for (row, text) in header_rows(tables, tab).map(|row| (row, NAME)).chain(verdicts) {
            lines.get_mut(row as usize - 1).into_iter().for_each(|line| *line = text);
        }
        Column { tab: tab.clone(), lines }
    };
    by_row(report).into_iter().map(column).collect()
}

/// A row has several cases where it was run for data rows, or tables stand side by side. The worst comes first.
fn by_row(report: &Report) -> BTreeMap<&Option<String>, BTreeMap<u32, Vec<&Entry>>> {
    let mut tabs = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for case in report.trouble_first().into_iter().filter(|case| case.row > 0) {
        tabs.entry(&case.tab).or_default().entry(case.row).or_default().push(case);
    }
    tabs
}

fn header_rows<'a>(tables: &'a [Table], tab: &'a Option<String>) -> impl Iterator<Item = u32> + 'a {
    tables.iter().filter(move |table| table.tab == *tab && table.header_row > 0).map(|table| table.header_row)
}

fn cells(report: &Report, cases: &[&Entry]) -> Vec<(String, Look)> {
    let worst = cases[0].verdict;
    let telling = || cases.iter().take_while(|case| rank(case.verdict) == rank(worst)).take(LISTED_IN_A_CELL);
    let named = |case: &Entry, text: &str| match (cases.len(), case.data_row) {
        (1, _) => text.to_owned(),
        (_, Some(row)) => format!("#{row}: {text}"),
        _ => format!("{}: {text}", case.id.as_ref().unwrap_or(&case.title)),
    };
    let reasons: Vec<_> = telling().map(|case| named(case, &case.reason)).collect();
    let observed: Vec<_> =
        telling().flat_map(|case| case.telling_claims().map(|claim| named(case, &claim.observed))).collect();
    vec![
        (word(worst, report.language).into(), look(worst)),
        (reasons.join("\n"), Look::Plain),
        (observed.join("\n"), Look::Plain),
    ]
}

fn look(verdict: Option<Verdict>) -> Look {
    match verdict {
        Some(Verdict::Pass) => Look::Green,
        Some(Verdict::Fail) => Look::Red,
        Some(Verdict::NeedsReview) => Look::Amber,
        Some(Verdict::Error) | None => Look::Grey,
    }
}
