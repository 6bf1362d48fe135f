//! Finds what a claim's subject holds: a field's value, a cell, or the text that a caption labels.

use rowcall_core::{Finding, Kind, Pick, Predicate, Target};
use rowcall_screen::words::{is_term, means, split};
use rowcall_screen::{Case, Element, Fit, Hint, Match, Name, Region, Role, Section, Want, contains_phrase, same_value};

use crate::moment::Moment;
use crate::pairs;

const SEPARATORS: [char; 6] = [':', ' ', '|', '·', ';', '/'];

#[derive(Clone)]
pub struct Reading<'a> {
    pub element: Element<'a>,
    pub region: Region<'a>,
    pub value: String,
}

type Readings<'a> = Result<Vec<Reading<'a>>, Finding>;

impl<'a> Reading<'a> {
    fn of(element: Element<'a>) -> Self {
        if element.role().is_field() {
            let value = match element.role() {
                Role::Radio => chosen_radio(element.field_group()),
                _ => element.value(),
            };
            // An attached file's name is drawn beside its input.
            let region =
                if element.role() == Role::FileInput { element.field_group() } else { element.widget().region() };
            return Self { element, region, value };
        }
        Self::of_region(element, element.region())
    }

    fn of_region(element: Element<'a>, region: Region<'a>) -> Self {
        let value = match region.fields().find(|field| {
            field.role() != Role::Checkbox
                && field.role() != Role::Switch
                && (field.role() != Role::FileInput || region.text().is_empty())
        }) {
            Some(radio) if radio.role() == Role::Radio => chosen_radio(region),
            Some(field)
                if region.text().is_empty()
                    || field.is_dropdown()
                    || !field.value().is_empty() && region.fields().count() == 1 =>
            {
                field.value()
            }
            _ => region.text().trim_start_matches([':', ' ']).to_owned(),
        };
        Self { element, region, value }
    }

    /// The value, and each piece of it that the page sets apart: a badge, a link, a line.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        let is_a_choice =
            self.region.fields().any(|field| !matches!(field.role(), Role::Checkbox | Role::Switch | Role::FileInput))
                && !self.region.text().starts_with(&self.value);
        let is_highlight = |element: &Element| {
            element.is_a(&["mark", "em"]) || element.parent().is_some_and(|parent| parent.is_a(&["mark", "em"]))
        };
        let inner =
            self.region.elements().filter(move |element| !is_a_choice && !is_highlight(element)).map(Element::text);
        let is_of_the_value =
            |text: &&str| !text.is_empty() && (self.value.contains(text) || self.element.role().is_field());
        [self.value.as_str()].into_iter().chain(inner.filter(is_of_the_value))
    }
}

fn chosen_radio(group: Region) -> String {
    group
        .fields()
        .find(|radio| radio.role() == Role::Radio && radio.is_selected() == Some(true))
        .map(Element::title)
        .unwrap_or_default()
}

/// One reading, or one for each row when the claim is about all of them.
pub fn read<'a>(moment: &Moment<'a>, subject: &Target) -> Readings<'a> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let unidentified = || Finding::NotIdentified(subject.label());
    let all = |elements: Vec<Element<'a>>| Ok(elements.into_iter().map(Reading::of).collect());
    let scope = subject.within.as_deref();
    let is_in_a_row = scope.is_some_and(|scope| scope.kind == Some(Kind::Row));
    // On a record's own page, the whole page is its row.
    let is_its_own_page = |row: &Target| {
        let record = row
            .name
            .as_deref()
            .or(focus.record.as_deref())
            .filter(|_| !matches!(row.pick, Some(Pick::All | Pick::Nth(_) | Pick::Last)) && row.within.is_none());
        let is_shown = |record: &str| {
            screen.titles().iter().any(|title| contains_phrase(&title.text, record, Case::Ignored))
                || screen.all().fields().any(|field| field.value() == record && !field.is_search_box())
        };
        screen.rows(row, focus).is_empty()
            && (record.is_some_and(is_shown)
                || row.pick == Some(Pick::That)
                    && screen.column(&Target { within: None, ..subject.clone() }, focus).is_none())
    };
    if is_in_a_row && subject.name.is_some() && scope.is_some_and(is_its_own_page) {
        return read(moment, &Target { within: None, kind: None, ..subject.clone() });
    }
    match subject.kind {
        Some(Kind::Row | Kind::List) => {
            let rows = screen.rows(
                &Target {
                    kind: Some(Kind::Row),
                    pick: subject.pick.or(Some(Pick::All).filter(|_| subject.kind == Some(Kind::List))),
                    ..subject.clone()
                },
                focus,
            );
            if rows.is_empty() && subject.pick != Some(Pick::All) {
                return Err(unidentified());
            }
            Ok(rows
                .into_iter()
                .map(|(row, _)| Reading {
                    element: row.element,
                    region: row.element.region(),
                    value: row.element.text().to_owned(),
                })
                .collect())
        }
        Some(Kind::Heading) if subject.name.is_none() => heading(moment).ok_or_else(unidentified),
        Some(Kind::Breadcrumb) => all(vec![screen.breadcrumb().ok_or_else(unidentified)?]),
        Some(Kind::Column) | None if subject.pick == Some(Pick::All) || is_in_a_row => {
            let is_about_amounts = || {
                moment
                    .claim
                    .check()
                    .is_some_and(|check| matches!(check.predicate, Predicate::Between(..) | Predicate::Compares(..)))
            };
            match screen
                .column(subject, focus)
                .or_else(|| screen.attributes(subject, focus).filter(|_| !is_in_a_row && is_about_amounts()))
            {
                Some(cells) => all(cells),
                // A list without columns keeps the value somewhere in the row.
                None => {
                    let rows = scope.filter(|_| is_in_a_row).cloned().unwrap_or_else(|| Target {
                        pick: Some(Pick::All),
                        within: subject.within.clone(),
                        ..Target::of(Kind::Row)
                    });
                    let has_columns = screen.rows(&rows, focus).first().is_some_and(|(row, _)| row.list.has_headers());
                    if has_columns && subject.name.is_some() && !is_in_a_row {
                        Err(unidentified())
                    } else {
                        read(moment, &rows)
                    }
                }
            }
        }
        Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch) => {
            // 칸 is a cell as well as a field.
            let in_a_list =
                || cell(moment, subject).filter(|_| subject.kind == Some(Kind::Field) && focus.record.is_some());
            let found = field(moment, subject).or_else(|| labelled(moment, subject)).or_else(in_a_list);
            found.unwrap_or_else(|| Err(unidentified()))
        }
        Some(Kind::Button | Kind::Link | Kind::Tab | Kind::Icon | Kind::Badge) if subject.name.is_none() => {
            all(vec![successor(moment).ok_or_else(unidentified)?])
        }
        _ => {
            let is_in_a_dialog =
                screen.front_dialog().is_some() && scope.is_none_or(|scope| scope.kind != Some(Kind::List));
            let is_about_emptiness = moment.claim.check().is_some_and(|check| check.predicate == Predicate::Empty)
                && find_field(moment, subject).is_some();
            let in_a_list = || cell(moment, subject).filter(|_| subject.kind != Some(Kind::Area));
            let field_or_text = |subject: &Target| field(moment, subject).or_else(|| labelled(moment, subject));
            let in_the_dialog = || field_or_text(&subject.clone().inside(Target::of(Kind::Dialog)));
            let on_the_page =
                || (is_in_a_dialog && scope.is_none()).then(in_the_dialog).flatten().or_else(|| field_or_text(subject));
            let found = if is_in_a_dialog || is_about_emptiness && scope.is_none() {
                on_the_page().or_else(in_a_list)
            } else {
                in_a_list().or_else(on_the_page)
            };
            let record = || {
                let row = Target { kind: Some(Kind::Row), ..subject.clone() };
                matches!(screen.rows(&row, focus).as_slice(), [(_, Fit::Exact)]).then(|| read(moment, &row))
            };
            // "Chess club is live" speaks of a record, though its name also stands before other text.
            record()
                .filter(|_| {
                    subject.kind.is_none()
                        && !is_in_a_dialog
                        && cell(moment, subject).is_none()
                        && find_field(moment, subject).is_none()
                })
                .or(found)
                .or_else(|| by_markup(moment, subject))
                .unwrap_or_else(|| Err(unidentified()))
        }
    }
}

/// A record's page may be headed by its number, with its title below.
fn heading<'a>(moment: &Moment<'a>) -> Option<Vec<Reading<'a>>> {
    let headings = moment.screen.headings();
    let claimed = moment.claim.check().and_then(|check| match &check.predicate {
        Predicate::Is(text) | Predicate::Says(text) => moment.text_of(text),
        _ => None,
    });
    let is_claimed = |heading: &&Element| claimed.as_deref().is_some_and(|text| same_value(text, heading.text()));
    headings.iter().take(3).find(is_claimed).or(headings.first()).map(|&heading| vec![Reading::of(heading)])
}

/// The control that stands where the case last pressed one.
fn successor<'a>(moment: &Moment<'a>) -> Option<Element<'a>> {
    let pressed = moment.last_touched()?;
    let same = moment
        .screen
        .element(pressed.id())
        .filter(|same| moment.screen.is_same_document(pressed.screen()) && same.is_seen());
    same.or_else(|| {
        moment.screen.all().elements().rfind(|control| {
            control.is_seen() && control.role() == pressed.role() && control.distance(pressed.rect()) == 0
        })
    })
}

/// A field claim reads the element that the typing landed in, never a namesake.
pub fn find_field<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Result<Element<'a>, Finding>> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let entries = moment.entries();
    if subject.name.is_none() {
        let is_of_kind =
            |field: &Element| screen.matches(subject, Want::Field, focus).iter().any(|found| found.element == *field);
        // "The summary is still in its field" is about the field that it was typed into.
        let claimed = moment.claim.check().and_then(|check| match &check.predicate {
            Predicate::Is(value) => moment.text_of(value),
            _ => None,
        });
        let its_own = entries.iter().rfind(|entry| Some(entry.text) == claimed.as_deref());
        let touched = its_own
            .and_then(|&entry| moment.field_of(entry))
            .into_iter()
            .chain(focus.last_field(screen))
            .chain(entries.iter().rev().filter_map(|&entry| moment.field_of(entry)))
            .find(|field| subject.kind.is_none() || is_of_kind(field));
        // On a newly loaded page, the box in the header and the one over the results are both "the search box".
        if let Some(field) = touched.filter(|field| subject.kind == Some(Kind::SearchBox) && !focus.has_touched(*field))
        {
            let boxes: Vec<String> = screen
                .all()
                .fields()
                .filter(|other| other.is_search_box() && (!other.is_navigation() || *other == field))
                .map(Element::value)
                .collect();
            if field.is_navigation() && boxes.iter().any(|value| *value != field.value()) {
                return Some(Err(Finding::Ambiguous(boxes)));
            }
        }
        if touched.is_some() || subject.kind.is_none() {
            return touched.map(Ok);
        }
    }
    let is_field_kind = subject.kind.is_some_and(|kind| kind != Kind::Area && kind != Kind::Column);
    let fits = |found: &Match| {
        found.fit.is_whole()
            || (found.fit >= Fit::Part && is_field_kind)
            || found.fit == Fit::Start
            || (found.fit == Fit::Part && entries.iter().any(|&entry| moment.field_of(entry) == Some(found.element)))
    };
    let best: Vec<Match> = screen.best_matches(subject, Want::Field, focus).into_iter().filter(fits).collect();
    let typed_in = |found: &&Match| entries.iter().any(|&entry| moment.field_of(entry) == Some(found.element));
    let is_one_group = best.iter().all(|found| {
        found.element.role() == Role::Radio
            || found.element.value() == best[0].element.value()
                && found.element.is_selected() == best[0].element.is_selected()
    });
    match best
        .iter()
        .filter(typed_in)
        .max_by_key(|found| found.element.takes_text())
        .or(best.first().filter(|_| is_one_group))
    {
        Some(found) => Some(Ok(found.element)),
        None if best.is_empty() => None,
        None => Some(Err(Finding::Ambiguous(best.iter().map(|found| found.element.title()).collect()))),
    }
}

fn field<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    // A radio that is itself called "Status" is one choice of some other field.
    let is_a_choice = |field: &Element| {
        field.role() == Role::Radio
            && subject.kind.is_none()
            && subject.spellings().any(|name| Name::new(name).fit(&Name::new(&field.title())).is_some())
    };
    let found = find_field(moment, subject).filter(|found| !found.as_ref().is_ok_and(is_a_choice))?;
    Some(found.map(|field| vec![Reading::of(field)]))
}

/// The cell of the row that the case is about; in a list of many with no such row, every cell of the column.
fn cell<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let has_whole_header = screen.lists_for(subject.within.as_deref(), focus).iter().any(|list| {
        subject.spellings().any(|name| list.header(&Name::new(name)).is_some_and(|(_, fit)| fit.is_whole()))
    });
    if !has_whole_header && subject.kind != Some(Kind::Column) {
        return None;
    }
    let row = Target { pick: Some(Pick::That), within: subject.within.clone(), ..Target::of(Kind::Row) };
    let cells = screen
        .column(&subject.clone().inside(row), focus)
        .filter(|cells| !cells.is_empty())
        .or_else(|| screen.column(subject, focus))?;
    // A filter that the case set has the claimed value whatever the list shows, so it cannot stand in for the column.
    let is_an_untouched_field = || {
        find_field(moment, subject).is_some_and(|found| {
            found.is_ok_and(|field| !focus.touched(screen).any(|touched| field.field_group().contains(touched)))
                && moment.entries().is_empty()
        })
    };
    // Until the search is run, a claim is about the filter that its own step filled in.
    let was_just_set = || {
        let field = find_field(moment, subject).and_then(Result::ok);
        field.is_some_and(|field| focus.has_touched(field))
            && moment.activity.requests.iter().all(|request| request.background)
            && moment.last_touched().is_some_and(|last| last.role().is_field() || last.layer().is_some())
            && moment.claim.tied
    };
    let differ = cells.iter().any(|cell| cell.text() != cells[0].text());
    if cells.is_empty() || differ && subject.kind != Some(Kind::Column) && (is_an_untouched_field() || was_just_set()) {
        return None;
    }
    Some(if differ {
        Err(Finding::Ambiguous(cells.iter().map(|cell| cell.text().to_owned()).collect()))
    } else {
        Ok(cells.into_iter().map(Reading::of).collect())
    })
}

/// Text that a caption labels, as on a detail page: beside it, under it, or after a colon on its line.
fn labelled<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let scopes = subject.within.as_deref().map_or(vec![screen.all()], |scope| screen.regions(scope, focus));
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
    Some(Ok(vec![Reading { element: line, region: line.region(), value: value.to_owned() }]))
}

/// A status badge or a counter has no caption, but its markup or its own label says what it is. A title is a heading.
fn by_markup<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let name = subject.name.as_deref()?;
    if split(name).last().is_some_and(|word| means(word, "title")) {
        return heading(moment).map(Ok);
    }
    let screen = moment.screen;
    let scopes = subject.within.as_deref().map_or(vec![screen.all()], |scope| screen.regions(scope, &moment.focus));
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
