//! Read it where it is claimed: in that dialog, list or row, on that side, under that field.

use rowcall_core::{Kind, Side, Target};
use rowcall_screen::{Element, Region};

use crate::locate::field::find_field;
use crate::locate::listing;
use crate::locate::reading::{Reading, read};
use crate::moment::Moment;
use crate::readers::message;

pub fn regions<'a>(moment: &Moment<'a>, subject: &Target) -> Vec<Region<'a>> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let scope = subject.within.as_deref();
    if is_under_a_field(subject)
        && let Some(field) = scope.or(subject.near.as_deref())
    {
        return match field.name {
            None => screen.all().fields().map(Element::field_group).collect(),
            Some(_) => screen
                .regions(&Target { kind: field.kind.or(Some(Kind::Field)), sides: Vec::new(), ..field.clone() }, focus),
        };
    }
    let is_in_a_list = [Some(subject), scope].into_iter().flatten().any(|place| place.kind == Some(Kind::List));
    let with_its_caption = |reading: Reading<'a>| {
        if reading.element.role().is_field() { reading.element.field_group() } else { reading.region }
    };
    match subject.kind {
        // What an empty list says is drawn beside its rows, or in their place.
        _ if is_in_a_list && listing::is_empty(moment) => {
            vec![screen.all()]
        }
        // "Above the list" and "below the list" are outside it.
        _ if is_in_a_list && !sides(subject).is_empty() => {
            vec![screen.all()]
        }
        _ if message::is_message(subject)
            || subject.kind == Some(Kind::Page)
            || (subject.kind.is_none() && subject.name.is_none()) =>
        {
            moment.scopes(subject)
        }
        Some(Kind::Dialog) => Some(screen.regions(subject, focus))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| screen.regions(&Target::of(Kind::Dialog), focus)),
        Some(Kind::Heading) if subject.name.is_some() => screen.named_areas(subject, focus),
        Some(Kind::Heading) => screen
            .headings()
            .into_iter()
            .map(Element::region)
            .chain(screen.front_dialog().map(|dialog| dialog.element.region()))
            .collect(),
        None | Some(Kind::Button | Kind::Badge | Kind::Link | Kind::Tab) => match read(moment, subject) {
            Ok(readings) if !readings.is_empty() => readings.into_iter().map(with_its_caption).collect(),
            _ => screen.regions(subject, focus),
        },
        _ => screen.regions(subject, focus),
    }
}

fn sides(subject: &Target) -> Vec<Side> {
    let of_scope = subject
        .within
        .iter()
        .filter(|scope| {
            scope.kind == Some(Kind::List)
                || scope.name.is_none() && matches!(scope.kind, None | Some(Kind::Area | Kind::Page))
        })
        .flat_map(|scope| &scope.sides);
    subject.sides.iter().chain(of_scope).copied().collect()
}

/// Whether the element stands on the claimed side, and next to what it is said to be next to.
pub fn is_placed(moment: &Moment, subject: &Target, element: Element) -> bool {
    let (screen, focus) = (moment.screen, &moment.focus);
    if is_under_a_field(subject) || subject.kind == Some(Kind::Row) && subject.pick.is_some() {
        return true;
    }
    if is_out_of_turn(moment, subject, element) {
        return false;
    }
    let anchors = subject.near.as_deref().map(|near| screen.anchors(near, focus));
    if let Some(anchors) = anchors {
        return !belongs_to_another_field(moment, subject, element)
            && anchors
                .iter()
                .any(|anchor| is_within_reach(element, *anchor) && is_on_that_side(&subject.sides, element, *anchor));
    }
    let scope = subject.within.as_deref().filter(|scope| {
        !matches!(scope.kind, Some(Kind::Page | Kind::Window))
            && (scope.name.is_some() || scope.kind.is_some_and(|kind| kind != Kind::Area))
    });
    let place = scope.or(Some(subject).filter(|subject| subject.kind == Some(Kind::List)));
    let frame = place.and_then(|place| screen.regions(place, focus).first().map(|region| region.rect()));
    let is_its_own_place = subject.name.is_some() && subject.kind == Some(Kind::Menu) && element.is_navigation();
    is_its_own_place
        || element.lies(&sides(subject), frame.unwrap_or_else(|| screen.frame()))
        || element.layer().is_some() && frame.is_none()
}

/// One record is above another however many rows lie between them.
fn is_within_reach(element: Element, anchor: Element) -> bool {
    let list_of = |element: Element| element.screen().record_of(element).map(|row| row.list.element().id());
    element.distance(anchor.rect()) < 420
        || list_of(element).is_some()
            && list_of(element) == list_of(anchor)
            && element.rect().left() == anchor.rect().left()
}

pub fn is_on_that_side(sides: &[Side], element: Element, anchor: Element) -> bool {
    let (own, other) = (element.rect(), anchor.rect());
    sides.iter().all(|side| match side {
        Side::Top => own.top() < other.top(),
        Side::Bottom => own.bottom() > other.bottom(),
        Side::Left => own.left() < other.left(),
        Side::Right => own.right() > other.right(),
    })
}

/// A record at the top of its list is the first one, and at the bottom the last.
pub fn is_out_of_turn(moment: &Moment, subject: &Target, element: Element) -> bool {
    let is_about_the_list = subject.kind == Some(Kind::Row)
        || subject.kind.is_none() && subject.within.as_ref().is_none_or(|scope| scope.kind == Some(Kind::List));
    let Some(row) = moment
        .screen
        .record_of(element)
        .filter(|_| is_about_the_list && subject.pick.is_none() && subject.near.is_none())
    else {
        return false;
    };
    let due = match sides(subject)[..] {
        [Side::Top] => row.list.rows().next(),
        [Side::Bottom] => row.list.rows().next_back(),
        _ => None,
    };
    due.is_some_and(|due| due.element != row.element)
}

/// A place with edges that the page itself draws, so that text outside it is plainly not in it.
pub fn is_bounded(subject: &Target) -> bool {
    matches!(
        subject.kind,
        Some(Kind::Row | Kind::Column | Kind::Heading | Kind::Breadcrumb | Kind::Field | Kind::Select) | None
    )
}

pub fn is_under_a_field(subject: &Target) -> bool {
    let is_field = |place: &Target| {
        matches!(place.kind, Some(Kind::Field | Kind::Select | Kind::SearchBox) | None)
            && (place.name.is_some() || place.kind.is_some())
    };
    message::is_message(subject) && subject.within.as_deref().or(subject.near.as_deref()).is_some_and(is_field)
}

/// The subject is placed at a field, and the element stands with a different one.
pub fn belongs_to_another_field(moment: &Moment, subject: &Target, element: Element) -> bool {
    let place = subject.near.as_deref().or(subject.within.as_deref()).filter(|place| {
        place.name.is_some() && !matches!(place.kind, Some(Kind::Row | Kind::Dialog | Kind::Page | Kind::List))
    });
    let Some(Ok(field)) = place.and_then(|place| find_field(moment, &Target { sides: Vec::new(), ..place.clone() }))
    else {
        return false;
    };
    !field.field_group().contains(element)
        && moment
            .screen
            .all()
            .fields()
            .any(|other| other.field_group().contains(element) && other.field_group().rect().height() < 200)
}
