//! JUnit XML as Jenkins and GitLab read it. A case with no child is green there, so only a pass has none.

use std::collections::BTreeMap;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use rowcall_core::Verdict;
use rowcall_core::text::fit_for_xml;

use crate::{Entry, Report};

pub fn junit(report: &Report) -> io::Result<Vec<u8>> {
    let mut suites = BTreeMap::<&str, Vec<&Entry>>::new();
    report
        .cases
        .iter()
        .for_each(|case| suites.entry(case.tab.as_deref().unwrap_or(&report.title)).or_default().push(case));
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all: Vec<&Entry> = report.cases.iter().collect();
    xml.create_element("testsuites").with_attributes(borrowed(&totals(&report.title, &all))).write_inner_content(
        |xml| {
            suites.iter().try_for_each(|(name, cases)| {
                let suite = xml.create_element("testsuite").with_attributes(borrowed(&totals(name, cases)));
                suite
                    .write_inner_content(|xml| cases.iter().try_for_each(|case| write_case(xml, report, name, case)))
                    .map(drop)
            })
        },
    )?;
    Ok(xml.into_inner())
}

fn write_case(xml: &mut Writer<Vec<u8>>, report: &Report, suite: &str, case: &Entry) -> io::Result<()> {
    // Jenkins splits the class at its last dot, and GitLab keeps only the first of equal names.
    let class = [suite].into_iter().chain(case.category.first().map(String::as_str)).map(|name| name.replace('.', "·"));
    let attributes = [
        ("classname", fit_for_xml(&class.collect::<Vec<_>>().join("."))),
        ("name", fit_for_xml(&format!("{} ({})", case.label(), case.place(report.language)))),
        ("time", seconds(case.millis)),
    ];
    let element = xml.create_element("testcase").with_attributes(borrowed(&attributes));
    // "skipped" would leave the build green.
    let (child, kind) = match case.verdict {
        Some(Verdict::Pass) => return element.write_empty().map(drop),
        Some(Verdict::Fail) => ("failure", "fail"),
        Some(Verdict::NeedsReview) => ("error", "needs_review"),
        Some(Verdict::Error) => ("error", "error"),
        None => ("error", "not_run"),
    };
    let claims = case.telling_claims().map(|claim| format!("\n{} → {}", claim.expected, claim.observed));
    let (message, body) =
        (fit_for_xml(&case.reason), fit_for_xml(&claims.fold(case.reason.clone(), |body, line| body + &line)));
    element
        .write_inner_content(|xml| {
            let child = xml.create_element(child).with_attributes([("type", kind), ("message", &message)]);
            child.write_text_content(BytesText::new(&body)).map(drop)
        })
        .map(drop)
}

fn totals(name: &str, cases: &[&Entry]) -> [(&'static str, String); 5] {
    let count = |verdict| cases.iter().filter(|case| case.verdict == Some(verdict)).count();
    let (failures, passes) = (count(Verdict::Fail), count(Verdict::Pass));
    [
        ("name", fit_for_xml(name)),
        ("tests", cases.len().to_string()),
        ("failures", failures.to_string()),
        ("errors", (cases.len() - failures - passes).to_string()),
        ("time", seconds(cases.iter().map(|case| case.millis).sum())),
    ]
}

fn seconds(millis: u64) -> String {
    format!("{}.{:03}", millis / 1000, millis % 1000)
}

fn borrowed<'a>(attributes: &'a [(&'static str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(name, value)| (*name, value.as_str()))
}
