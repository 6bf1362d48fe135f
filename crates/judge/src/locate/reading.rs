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
    let unidentified = || Finding::NotIdentified(subject.label());
    let one = |element: Option<Element<'a>>| Ok(vec![Reading::of(element.ok_or_else(unidentified)?)]);
    let row = subject.within.as_deref().filter(|scope| scope.kind == Some(Kind::Row));
    if subject.name.is_some() && row.is_some_and(|row| is_the_records_own_page(moment, subject, row)) {
        return read(moment, &Target { within: None, kind: None, ..subject.clone() });
    }
    match subject.kind {
        Some(Kind::Row | Kind::List) => whole_rows(moment, subject),
        Some(Kind::Heading) if subject.name.is_none() => heading(moment).ok_or_else(unidentified),
        Some(Kind::Breadcrumb) => one(moment.screen.breadcrumb()),
        Some(Kind::Column) | None if subject.pick == Some(Pick::All) || row.is_some() => column(moment, subject, row),
        Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch) => {
            // 칸 is a cell as well as a field.
            let in_a_list =
                || cell(moment, subject).filter(|_| subject.kind == Some(Kind::Field) && moment.focus.record.is_some());
            field_or_text(moment, subject).or_else(in_a_list).unwrap_or_else(|| Err(unidentified()))
        }
        Some(Kind::Button | Kind::Link | Kind::Tab | Kind::Icon | Kind::Badge) if subject.name.is_none() => {
            one(successor(moment))
        }
        _ => by_name(moment, subject).unwrap_or_else(|| Err(unidentified())),
    }
}

/// On a record's own page, the whole page is its row.
fn is_the_records_own_page(moment: &Moment, subject: &Target, row: &Target) -> bool {
    let (screen, focus) = (moment.screen, &moment.focus);
    let record = row
        .name
        .as_deref()
        .or(focus.record.as_deref())
        .filter(|_| !matches!(row.pick, Some(Pick::All | Pick::Nth(_) | Pick::Last)) && row.within.is_none());
    let is_shown = |record: &str| {
        screen.titles().iter().any(|title| contains_phrase(&title.text, record, Case::Ignored))
            || screen.all().fields().any(|field| field.value() == record && !field.is_search_box())
    };
    let is_no_column = || screen.column(&Target { within: None, ..subject.clone() }, focus).is_none();
    screen.rows(row, focus).is_empty()
        && (record.is_some_and(is_shown) || row.pick == Some(Pick::That) && is_no_column())
}

fn whole_rows<'a>(moment: &Moment<'a>, subject: &Target) -> Readings<'a> {
    let pick = subject.pick.or(Some(Pick::All).filter(|_| subject.kind == Some(Kind::List)));
    let rows = moment.screen.rows(&Target { kind: Some(Kind::Row), pick, ..subject.clone() }, &moment.focus);
    if rows.is_empty() && subject.pick != Some(Pick::All) {
        return Err(Finding::NotIdentified(subject.label()));
    }
    let whole = |element: Element<'a>| Reading { element, region: element.region(), value: element.text().to_owned() };
    Ok(rows.into_iter().map(|(row, _)| whole(row.element)).collect())
}

/// The subject's cell in that row, or in every row.
fn column<'a>(moment: &Moment<'a>, subject: &Target, row: Option<&Target>) -> Readings<'a> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let is_about_amounts = moment
        .claim
        .check()
        .is_some_and(|check| matches!(check.predicate, Predicate::Between(..) | Predicate::Compares(..)));
    let attributes = || screen.attributes(subject, focus).filter(|_| row.is_none() && is_about_amounts);
    if let Some(cells) = screen.column(subject, focus).or_else(attributes) {
        return Ok(cells.into_iter().map(Reading::of).collect());
    }
    // A list without columns keeps the value somewhere in the row.
    let all_rows = || Target { pick: Some(Pick::All), within: subject.within.clone(), ..Target::of(Kind::Row) };
    let rows = row.cloned().unwrap_or_else(all_rows);
    let has_columns = screen.rows(&rows, focus).first().is_some_and(|(row, _)| row.list.has_headers());
    if has_columns && subject.name.is_some() && row.is_none() {
        Err(Finding::NotIdentified(subject.label()))
    } else {
        read(moment, &rows)
    }
}

/// The subject's kind does not say where to look: it may be a record, a column, a field or a caption.
fn by_name<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    let (screen, scope) = (moment.screen, subject.within.as_deref());
    let is_in_a_dialog = screen.front_dialog().is_some() && scope.is_none_or(|scope| scope.kind != Some(Kind::List));
    let is_about_emptiness = moment.claim.check().is_some_and(|check| check.predicate == Predicate::Empty)
        && find_field(moment, subject).is_some();
    let in_a_list = || cell(moment, subject).filter(|_| subject.kind != Some(Kind::Area));
    let in_the_dialog = || field_or_text(moment, &subject.clone().inside(Target::of(Kind::Dialog)));
    let on_the_page =
        || (is_in_a_dialog && scope.is_none()).then(in_the_dialog).flatten().or_else(|| field_or_text(moment, subject));
    let found = if is_in_a_dialog || is_about_emptiness && scope.is_none() {
        on_the_page().or_else(in_a_list)
    } else {
        in_a_list().or_else(on_the_page)
    };
    // "Chess club is live" speaks of a record, though its name also stands before other text.
    let row = Target { kind: Some(Kind::Row), ..subject.clone() };
    let is_a_record = matches!(screen.rows(&row, &moment.focus).as_slice(), [(_, Fit::Exact)])
        && subject.kind.is_none()
        && !is_in_a_dialog
        && cell(moment, subject).is_none()
        && find_field(moment, subject).is_none();
    is_a_record.then(|| read(moment, &row)).or(found).or_else(|| by_markup(moment, subject))
}

fn field_or_text<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Readings<'a>> {
    field(moment, subject).or_else(|| labelled(moment, subject))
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
