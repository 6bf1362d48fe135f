//! Claims about a downloaded file: that it came, its name, and the rows of a CSV.

use rowcall_core::text::tidy;
use rowcall_core::{Check, Download, Finding, Predicate};
use rowcall_screen::{Case, contains_phrase};

use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

pub fn look(moment: &Moment, check: &Check) -> Sighting {
    let Some(file) = latest(moment) else { return Sighting::no(Finding::NoDownload) };
    let came = Finding::Downloaded(file.name.clone());
    match has_name(file, check.subject.name.as_deref()) {
        Some(true) => {}
        Some(false) => return Sighting::no(came),
        None => return Sighting::maybe(Finding::Resembles(file.name.clone())),
    }
    let unreadable = || Sighting::maybe(Finding::Resembles(file.name.clone()));
    if is_a_page_instead(file) {
        return unreadable();
    }
    let records = file.text.as_deref().map(records);
    let contains = |text: &str| {
        file.text.as_deref().map(|content| {
            contains_phrase(&tidy(&content.replace([',', '"'], " ")), &text.replace([',', '"'], " "), Case::Ignored)
        })
    };
    match &check.predicate {
        Predicate::Downloaded | Predicate::Shown | Predicate::Saved if file.bytes > 0 => Sighting::yes(came),
        Predicate::Count(comparison, bound) => records.map_or_else(unreadable, |rows| {
            Sighting::when(comparison.holds(rows, *bound as usize), Finding::Rows(rows))
        }),
        Predicate::Total(total) => {
            records.map_or_else(unreadable, |rows| Sighting::when(rows == *total as usize, Finding::Rows(rows)))
        }
        Predicate::Is(name) => {
            moment.text_of(name).map_or_else(unreadable, |name| Sighting::when(name == file.name, came))
        }
        Predicate::Starts(start) => {
            moment.text_of(start).map_or_else(unreadable, |start| Sighting::when(file.name.starts_with(&start), came))
        }
        Predicate::Ends(end) => {
            moment.text_of(end).map_or_else(unreadable, |end| Sighting::when(file.name.ends_with(&end), came))
        }
        Predicate::Says(value) => match moment.text_of(value).and_then(|text| Some((contains(&text)?, text))) {
            Some((true, text)) => Sighting::yes(Finding::Shows(text)),
            Some((false, text)) => Sighting::no(Finding::Lacks { text, instead: file.text.as_deref().map(excerpt) }),
            None => unreadable(),
        },
        _ => unreadable(),
    }
}

/// An earlier step's file does not stand in for the one that the last press should have brought.
fn latest<'a>(moment: &Moment<'a>) -> Option<&'a Download> {
    let steps = &moment.story.trace.steps[..moment.steps_done];
    let pressed = steps.iter().rposition(|step| !step.touches.is_empty()).unwrap_or(0);
    let since = moment.story.records(moment.steps_done).filter(|(step, _)| *step >= Some(pressed));
    since.flat_map(|(_, record)| &record.activity.downloads).rfind(|download| download.complete)
}

/// An error page that came in the file's place. Old apps do export real tables as HTML named `.xls`.
fn is_a_page_instead(file: &Download) -> bool {
    let is_a_page = file.text.as_deref().is_some_and(|text| {
        ["<!doctype html", "<html"].iter().any(|start| text.trim_start().to_lowercase().starts_with(start))
    });
    is_a_page && ![".htm", ".html", ".xls"].iter().any(|ending| file.name.ends_with(ending))
}

/// Nothing, when the name is a description that says neither the file's name nor its type.
fn has_name(file: &Download, wanted: Option<&str>) -> Option<bool> {
    let Some(wanted) = wanted.map(str::to_lowercase) else { return Some(true) };
    let name = file.name.to_lowercase();
    match wanted.as_str() {
        extension if extension.starts_with('.') => Some(name.ends_with(extension)),
        whole if whole.contains('.') => Some(name == whole),
        "excel" | "엑셀" => Some([".xlsx", ".xls", ".csv"].iter().any(|extension| name.ends_with(extension))),
        kind if kind.len() <= 4 && kind.is_ascii() => Some(name.ends_with(&format!(".{kind}"))),
        part => name.contains(part).then_some(true),
    }
}

/// The rows under the header.
fn records(text: &str) -> usize {
    csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes()).records().count()
}
