//! Finds what a claim's subject holds: a field's value, a cell, or the text that a caption labels.

use rowcall_core::{Finding, Kind, Pick, Predicate, Target};
use rowcall_screen::{Case, Element, Fit, Name, Region, Role, contains_phrase, same_value};

use crate::locate::caption::{by_markup, labelled};
use crate::locate::field::find_field;
use crate::moment::Moment;

#[derive(Clone)]
pub struct Reading<'a> {
    pub element: Element<'a>,
    pub region: Region<'a>,
    pub value: String,
}

pub(super) type Readings<'a> = Result<Vec<Reading<'a>>, Finding>;

impl<'a> Reading<'a> {
    pub(super) fn of(element: Element<'a>) -> Self {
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

    pub(super) fn of_region(element: Element<'a>, region: Region<'a>) -> Self {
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
pub(super) fn heading<'a>(moment: &Moment<'a>) -> Option<Vec<Reading<'a>>> {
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
