//! Reads a value that is only printed, by the caption beside it or by its own markup.

use rowcall_core::{Finding, Target};
use rowcall_screen::words::{is_term, means, split};
use rowcall_screen::{Case, Element, Fit, Hint, Name, Region, Role, Section};

use crate::locate::pairs;
use crate::locate::reading::{Reading, Readings, heading};
use crate::moment::Moment;

const SEPARATORS: [char; 6] = [':', ' ', '|', '·', ';', '/'];

/// Text that a caption labels, as on a detail page: beside it, under it, or after a colon on its line.
pub fn labelled<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let (screen, scopes) = (moment.screen, moment.scopes(subject));
    let is_inside = |section: &Section| {
        scopes.iter().any(|scope| scope.contains(section.caption)) && !section.caption.is_column_header()
    };
    let mut sections: Vec<Section> =
        subject.spellings().flat_map(|name| screen.sections(&Name::new(name))).filter(is_inside).collect();
    sections.sort_by_key(|section| section.content.text().is_empty() && section.content.fields().next().is_none());
    let is_caption = |section: &&Section| {
        section.caption.control().is_none_or(|control| {
            let leads_nowhere = control.node().href.ends_with('#') || control.node().href.is_empty();
            let is_a_tab = control.role() == Role::Tab
                || control.lineage().take(3).any(|around| around.hints(Hint::Tab)) && control.is_selected().is_some();
            !is_a_tab && (control.role() != Role::Link || leads_nowhere)
        })
    };
    let has_own_value = |section: &&Section| {
        section.caption.text().chars().any(|character| character.is_ascii_digit() || character == ':')
            && !section.caption.text().ends_with(':')
    };
    if let Some(section) = sections.iter().filter(is_caption).find(|section| {
        section.fit.is_whole() && !has_own_value(section) && section.content.elements().next().is_some()
    }) {
        let mut reading = Reading::of_region(section.content.elements().next()?, section.content);
        let line = section.caption.line().text();
        if let Some(start) = line.strip_suffix(&reading.value).map(str::len).filter(|start| *start > 0) {
            reading.value = line[start..pairs::around(line, start).end].trim_end_matches(SEPARATORS).to_owned();
        }
        return Some(Ok(vec![reading]));
    }
    on_the_labels_line(moment, subject, &scopes).map(|reading| Ok(vec![reading]))
}

/// The rest of a line that has both the label and its value: "Buyer: Ann", "5 Open".
fn on_the_labels_line<'a>(moment: &Moment<'a>, subject: &Target, scopes: &[Region<'a>]) -> Option<Reading<'a>> {
    let screen = moment.screen;
    let (line, name) = subject.spellings().chain(without_measure(subject)).find_map(|name| {
        let found = scopes.iter().flat_map(|scope| scope.occurrences(name, Case::Ignored)).map(Element::line);
        let lines: Vec<Element> = found
            .filter(|line| {
                line.text().len() < name.len() + 80 && screen.record_of(*line).is_none_or(|row| !row.list.has_headers())
            })
            .collect();
        let has_value = |line: &&Element| {
            line.text().contains(':') || line.text().contains(|character: char| character.is_ascii_digit())
        };
        // "Order 1042" heads the page, and says nothing of the order's status.
        let is_a_title = |line: &&Element| {
            !line.text().contains(':') && screen.headings().first().is_some_and(|heading| line.contains(*heading))
        };
        let is_renamed = || moment.claim.check().is_some_and(|check| check.subject.name.as_deref() != Some(name));
        lines.iter().filter(|line| !(is_a_title(line) && is_renamed())).find(has_value).map(|line| (*line, name))
    })?;
    let found = rowcall_screen::find_phrase(line.text(), name, Case::Ignored).into_iter().next()?;
    let pair = pairs::around(line.text(), found.end - 1);
    let part = |range: std::ops::Range<usize>| line.text()[range].trim_matches(SEPARATORS);
    let (before, after) = (part(pair.start.min(found.start)..found.start), part(found.end..pair.end));
    let value = if after.is_empty() { before } else { after };
    Some(Reading { element: line, region: line.region(), value: value.to_owned() })
}

/// A status badge or a counter has no caption, but its markup or its own label says what it is. A title is a heading.
pub fn by_markup<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let name = subject.name.as_deref()?;
    if split(name).last().is_some_and(|word| means(word, "title")) {
        return heading(moment).map(Ok);
    }
    let screen = moment.screen;
    let scopes = moment.scopes(subject);
    let counted = without_measure(subject).map(Name::new);
    let name = Name::new(name);
    let is_small = |element: &Element| {
        element.is_seen() && !element.text().is_empty() && element.text().len() < 40 && !element.text().contains('\n')
    };
    let is_marked = |element: &Element| {
        element.is_marked_as(&name)
            && element.control().is_none_or(|control| control.role() != Role::Button)
            && screen.record_of(*element).is_none_or(|row| row.list.len() == 1 || !row.list.has_headers())
    };
    let is_its_counter = |element: &Element| {
        let is_about_it = |counted: &Name| {
            element.lineage().take(2).any(|around| around.is_marked_as(counted))
                || element
                    .node()
                    .href
                    .rsplit('/')
                    .next()
                    .is_some_and(|last| counted.fit(&Name::new(last)).is_some_and(Fit::is_whole))
        };
        element.text().parse::<u32>().is_ok() && counted.as_ref().is_some_and(is_about_it)
    };
    let marked: Vec<Element> = scopes
        .iter()
        .flat_map(|scope| scope.elements())
        .filter(is_small)
        .filter(|element| is_marked(element) || is_its_counter(element))
        .collect();
    let first = *marked.first()?;
    Some(match marked.iter().all(|other| other.text() == first.text()) {
        true => Ok(vec![Reading::of(first)]),
        false => Err(Finding::Ambiguous(marked.iter().map(|element| element.text().to_owned()).collect())),
    })
}

/// "Last updated time" is labelled "Last updated": the last word only says what sort of value it is.
fn without_measure(subject: &Target) -> Option<&str> {
    let (label, measure) = subject.name.as_deref()?.rsplit_once(' ')?;
    is_term("measures", &measure.to_lowercase()).then_some(label)
}
