//! Whether a piece of text stands in the place that the sheet names, judged from the text outwards.

use rowcall_core::{Kind, Pick, Target};
use rowcall_screen::words::is_term;
use rowcall_screen::{Case, Element, Fit, Focus, LayerKind, Name, Role, Want, contains_phrase};

use crate::locate::placement;
use crate::moment::Moment;
use crate::wording;

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The page draws the place, and the text is not in it.
    Outside,
    Unsure,
    /// The sheet only describes the place, in words that the page does not have.
    Described,
    /// The place is the record whose own page this is.
    OnItsPage,
    Inside,
}

/// The text's standing in the place and in all that holds the place.
pub fn of(moment: &Moment, place: &Target, found: Element) -> Standing {
    let own = in_itself(moment, place, found);
    let outer = match place.within.as_deref().map_or(Standing::Inside, |outer| of(moment, outer, found)) {
        Standing::Described | Standing::OnItsPage if own == Standing::Inside && place.name.is_some() => own,
        outer => outer,
    };
    let on_its_side = match place.near.is_some() || placement::is_placed(moment, place, found) {
        true => Standing::Inside,
        false if placement::is_out_of_turn(moment, place, found) => Standing::Outside,
        false => Standing::Unsure,
    };
    let beside = match place.near.as_deref() {
        Some(near) if near.name.is_some() && !placement::is_placed(moment, place, found) => {
            match moment.screen.anchors(near, &moment.focus)[..] {
                [anchor] if !placement::is_on_that_side(&place.sides, found, anchor) => Standing::Outside,
                _ => by_name(moment, near, found).clamp(
                    Standing::Unsure,
                    if place.sides.is_empty() { Standing::Inside } else { Standing::Described },
                ),
            }
        }
        _ => Standing::Inside,
    };
    own.min(outer).min(on_its_side).min(beside)
}

fn in_itself(moment: &Moment, place: &Target, found: Element) -> Standing {
    use Kind::*;
    let screen = moment.screen;
    let inside_if = |is_so: bool| if is_so { Standing::Inside } else { Standing::Unsure };
    let layer = found.layer().map(|layer| layer.kind);
    match (place.kind, &place.name) {
        (Some(Page | Window), _) => Standing::Inside,
        (Some(Dialog), _) if layer == Some(LayerKind::Dialog) => Standing::Inside,
        (Some(Dialog), _) if layer.is_none() && screen.front_dialog().is_some() => Standing::Outside,
        (Some(Dialog | Calendar | Tooltip), _) => inside_if(layer.is_some() && moment.is_new(found)),
        (Some(Message | ErrorMessage), _) if found.control().is_none() => Standing::Described,
        (Some(Tab), None) if found.control().is_none() && !found.is_navigation() => Standing::OnItsPage,
        (Some(Card), None)
            if screen.regions(&Target { pick: Some(Pick::All), ..place.clone() }, &Focus::default()).len() > 1 =>
        {
            let own = screen.regions(place, &moment.focus);
            if own.is_empty() || own.iter().any(|card| card.contains(found)) {
                Standing::Unsure
            } else {
                Standing::Outside
            }
        }
        (Some(Toast | Message | ErrorMessage | SuccessMessage | Heading | Breadcrumb | Tab), _) => Standing::Unsure,
        (Some(List), _) => in_a_list(moment, place, found),
        (Some(Row), None) => in_a_row(moment, place, found),
        (Some(Menu), _) => inside_if(found.is_navigation() || layer == Some(LayerKind::Menu)),
        (Some(Select | Option), None) => inside_if(layer == Some(LayerKind::Menu) || found.is_dropdown()),
        (Some(Button | Link | Icon), None) => inside_if(found.control().is_some()),
        (Some(Field | SearchBox), None) => inside_if(found.role().is_field()),
        (Some(Column | Checkbox | Radio | Switch | Image), None) => Standing::Unsure,
        (None, None) => Standing::Inside,
        (_, None) => Standing::Described,
        (Some(Area | Card), Some(_)) => {
            let (areas, by_name) = (screen.named_areas(place, &moment.focus), by_name(moment, place, found));
            match areas.iter().any(|area| area.contains(found)) {
                true => by_name.max(Standing::Described),
                false if by_name == Standing::Described && !areas.is_empty() => Standing::Unsure,
                false => by_name,
            }
        }
        (_, Some(_)) => by_name(moment, place, found),
    }
}

fn in_a_list(moment: &Moment, list: &Target, found: Element) -> Standing {
    let screen = moment.screen;
    let meant = screen.lists_for(Some(list), &moment.focus).into_iter().next();
    let is_captioned = list.name.is_some() && !screen.named_areas(list, &moment.focus).is_empty();
    match meant {
        Some(meant) if meant.element().contains(found) => Standing::Inside,
        _ if found.layer().is_some_and(|layer| layer.kind == LayerKind::Menu) => Standing::Inside,
        _ if is_captioned => by_name(moment, list, found).min(Standing::Described).max(Standing::Unsure),
        Some(meant) if meant.has_headers() && screen.record_of(found).is_none() && list.name.is_none() => {
            Standing::Outside
        }
        Some(meant) if meant.has_headers() && list.name.is_none() => Standing::Unsure,
        _ if found.is_navigation() => Standing::Unsure,
        _ => Standing::Described,
    }
}

fn in_a_row(moment: &Moment, row: &Target, found: Element) -> Standing {
    let screen = moment.screen;
    let is_by_position = matches!(row.pick, Some(Pick::Nth(_) | Pick::Last | Pick::All | Pick::Any));
    let is_its_own_page = moment.focus.record.as_deref().is_none_or(|record| is_in_a_page_title(moment, record));
    match screen.rows(row, &moment.focus).first() {
        Some((meant, _)) if meant.element.contains(found) => Standing::Inside,
        Some((meant, _)) if meant.list.element().contains(found) && (is_by_position || meant.list.has_headers()) => {
            Standing::Outside
        }
        _ if !is_by_position && is_its_own_page && !is_in_a_list_of_records(found) => Standing::OnItsPage,
        _ => Standing::Unsure,
    }
}

/// A record's own page has small lists too, of tags or of labels with their values.
fn is_in_a_list_of_records(found: Element) -> bool {
    found.screen().record_of(found).is_some_and(|row| {
        row.list.has_headers() || row.list.len() > 2 && row.list.rows().all(|row| row.opener().role() == Role::Link)
    })
}

fn is_in_a_page_title(moment: &Moment, name: &str) -> bool {
    moment.screen.titles().iter().any(|title| contains_phrase(&title.text, name, Case::Ignored))
}

/// "The order details", on a page that is headed by the word "order" and has nothing to fill in.
fn is_its_details(moment: &Moment, name: &str) -> bool {
    let subject = name.rsplit_once(' ').filter(|(_, last)| is_term("details", &last.to_lowercase()));
    let is_a_form = || moment.screen.all().fields().any(|field| field.takes_text() && !field.is_search_box());
    subject.is_some_and(|(subject, _)| is_in_a_page_title(moment, subject) && !is_a_form())
}

/// The place is known by a name: a label, a record's name, a card's title, or only the tester's word for it.
fn by_name(moment: &Moment, place: &Target, found: Element) -> Standing {
    let screen = moment.screen;
    let is_the_name = |anchor: &Element, name: &str| {
        place.quoted
            || place.kind == Some(Kind::Row)
            || Name::new(name).fit(&Name::new(anchor.text())) >= Some(Fit::Bare)
    };
    // 봄 개편 마일스톤: the last word may only say what the record is.
    let without_noun = place
        .name
        .as_deref()
        .filter(|_| !place.quoted && place.kind == Some(Kind::Row))
        .and_then(|name| name.rsplit_once(' '));
    let anchors: Vec<Element> = place
        .spellings()
        .chain(without_noun.map(|(name, _)| name))
        .flat_map(|name| {
            let written = screen.all().occurrences(name, Case::Ignored).into_iter();
            written.filter(move |anchor| is_the_name(anchor, name) || anchor.line() == found.line())
        })
        .filter(|anchor| anchor.layer().is_some() == found.layer().is_some())
        .filter(|anchor| !anchor.is_navigation() || found.is_navigation())
        .collect();
    if wears_as_a_badge(moment, place, found) {
        return Standing::Inside;
    }
    let is_its_page = place.spellings().any(|name| is_in_a_page_title(moment, name) || is_its_details(moment, name));
    match anchors.iter().map(|&anchor| beside(anchor, found)).max() {
        Some(Standing::Inside) => Standing::Inside,
        _ if is_its_page && !is_in_a_list_of_records(found) => Standing::OnItsPage,
        Some(standing) => standing,
        None if wording::is_meant_literally(moment, place) => Standing::Unsure,
        None if has_another_label(place, found) || place.kind == Some(Kind::Row) && place.label().contains(' ') => {
            Standing::Unsure
        }
        None => Standing::Described,
    }
}

/// The count on a cart's icon, or after a folder's name.
fn wears_as_a_badge(moment: &Moment, place: &Target, found: Element) -> bool {
    let name = place.name.as_deref().unwrap_or_default();
    let words: Vec<&str> = name
        .split(' ')
        .filter(|word| !is_term("measures", &word.to_lowercase()) && !is_term("records", word))
        .collect();
    let wearers = moment.screen.matches(&Target::named(words.join(" ")), Want::Seen, &moment.focus);
    let wears_it = |wearer: Element| {
        wearer.control().is_some_and(|control| {
            control.contains(found) || control.text().is_empty() && control.distance(found.rect()) < 8
        })
    };
    found.text().len() < 6 && wearers.iter().any(|wearer| wearer.fit.is_whole() && wears_it(wearer.element))
}

fn beside(anchor: Element, found: Element) -> Standing {
    let screen = anchor.screen();
    let next = screen.all().runs().find(|run| anchor.precedes(*run) && !anchor.contains(*run));
    let follows = next.is_some_and(|next| found.contains(next)) && anchor.distance(found.rect()) < 240;
    let is_on_its_line = anchor.line() == found.line() && found.line().text().len() < 200;
    if anchor.is_column_header() {
        let cell = screen.row_of(found).and_then(|row| row.cell_under(anchor));
        return if cell.is_some_and(|cell| cell.contains(found)) { Standing::Described } else { Standing::Unsure };
    }
    match anchor.territory() {
        _ if is_on_its_line => Standing::Inside,
        Some(own) if own.contains(found) => Standing::Inside,
        Some(own) if own.text() != anchor.text() && anchor.control().is_none() => Standing::Outside,
        Some(own) if own.text().lines().count() > 1 => Standing::Outside,
        _ if follows && anchor.control().is_none_or(|control| control.role() != Role::Tab) => Standing::Inside,
        _ => Standing::Unsure,
    }
}

/// The page itself says what the text is, and in the tester's language it is something else.
fn has_another_label(place: &Target, found: Element) -> bool {
    let header = found.screen().row_of(found).and_then(|row| row.header_over(found));
    let label = header.map(|header| header.text().to_owned()).or(found.role().is_field().then(|| found.title()));
    label.is_some_and(|label| label.is_ascii() == place.label().is_ascii() && !label.is_empty())
}
