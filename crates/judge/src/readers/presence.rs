//! Claims that something is on the screen, or no longer is.

use rowcall_core::{Check, Finding, Kind, Pick, Predicate, Target, Timing, Value};
use rowcall_screen::words::{has_term, split};
use rowcall_screen::{Case, Element, Fit, Name};

use crate::locate::{listing, placement};
use crate::moment::Moment;
use crate::readers::thing::thing;
use crate::readers::{copy, layer, list, message, page};
use crate::sighting::{Answer, Sighting, excerpt};
use crate::wording;

pub fn shown(moment: &Moment, check: &Check) -> Sighting {
    let subject = &check.subject;
    if let Some(kind) = layer::kind_of(subject) {
        return layer::open(moment, check, kind);
    }
    let is_in_a_list = subject.within.as_ref().is_some_and(|within| within.kind == Some(Kind::List))
        && subject.sides.is_empty()
        && subject.within.as_ref().is_some_and(|within| within.sides.is_empty());
    match subject.kind {
        Some(Kind::Page) => page::arrived(moment, check),
        Some(Kind::Window) => page::new_window(moment, subject),
        _ if message::is_message(subject) => match &subject.name {
            Some(copy) if subject.quoted => {
                copy::says(moment, &Target { name: None, ..subject.clone() }, &Value::Quoted(copy.clone()))
            }
            name => message::mentions(moment, subject, &name.as_deref().map(split).unwrap_or_default()),
        },
        Some(Kind::List) => list::shown(moment, subject),
        Some(Kind::Row) if subject.name.is_none() && matches!(subject.pick, None | Some(Pick::All)) => {
            list::shown(moment, subject.within.as_deref().unwrap_or(&Target::of(Kind::List)))
        }
        Some(Kind::Row) => row(moment, subject),
        None if is_in_a_list => match row(moment, subject) {
            found if found.is_yes() => found,
            missing => Some(thing(moment, subject)).filter(Sighting::is_yes).unwrap_or(missing),
        },
        Some(Kind::Column) => column(moment, subject),
        None if subject.within.is_none()
            && !subject.quoted
            && subject
                .name
                .as_deref()
                .is_some_and(|name| name.contains(' ') && moment.screen.has_a_record_noun(name)) =>
        {
            match thing(moment, subject) {
                unsure if unsure.answer == Answer::Maybe && moment.is_negated() => row(moment, subject),
                sighting => sighting,
            }
        }
        _ => thing(moment, subject),
    }
}

pub fn gone(moment: &Moment, check: &Check) -> Sighting {
    let subject = &check.subject;
    if let Some(kind) = layer::kind_of(subject) {
        return layer::closed(moment, subject, kind);
    }
    if subject.kind == Some(Kind::Window) {
        let was_open = moment.focus.earlier.iter().any(|earlier| earlier.observation().window > 0);
        return match moment.screen.observation().window {
            0 if was_open => Sighting::yes(Finding::WentAway(subject.label())),
            0 => Sighting::maybe(Finding::NeverThere(subject.label())),
            _ => Sighting::no(Finding::StillThere(moment.screen.describe())),
        };
    }
    if let Some(sighting) = form_gone(moment, subject) {
        return sighting;
    }
    let is_there =
        Check { predicate: Predicate::Shown, negated: true, timing: Timing::Plain, subject: subject.clone() };
    let now = shown(
        &Moment { before: None, activity: Default::default(), focus: moment.focus.clone(), ..*moment },
        &is_there,
    );
    let was_there = || {
        let is_written = |earlier: &Moment| {
            subject.spellings().any(|name| !earlier.screen.all().occurrences(name, Case::Ignored).is_empty())
        };
        moment.earlier().any(|earlier| {
            shown(&earlier, &is_there).is_yes() || (subject.kind == Some(Kind::Row) && is_written(&earlier))
        })
    };
    match now.answer {
        Answer::Yes if went_from_a_row(moment, subject) => {
            Sighting { answer: Answer::Maybe, finding: Finding::StillThere(subject.label()), ..now }
        }
        Answer::Yes => Sighting { answer: Answer::No, finding: Finding::StillThere(subject.label()), ..now },
        Answer::Likely => Sighting { answer: Answer::Maybe, finding: Finding::Resembles(subject.label()), ..now },
        Answer::No if subject.kind == Some(Kind::Row) && listing::may_be_on_another_page(moment) => {
            Sighting::maybe(Finding::PartialList)
        }
        Answer::No if was_there() => Sighting::yes(Finding::WentAway(subject.label())),
        Answer::No => Sighting::maybe(Finding::NeverThere(subject.label())),
        Answer::Maybe => now,
    }
}

/// A form that has no name of its own is gone with the field that the case filled in.
fn form_gone(moment: &Moment, subject: &Target) -> Option<Sighting> {
    let entry = *moment.entries().last().filter(|_| subject.kind == Some(Kind::Area) && !subject.quoted)?;
    let was_just_there = moment.before.is_some_and(|before| {
        before.is_same_document(entry.field.screen()) && before.element(entry.field.id()).is_some_and(Element::is_seen)
    });
    (was_just_there && !entry.field.is_search_box()).then(|| match moment.field_of(entry) {
        Some(field) => Sighting::maybe(Finding::StillThere(field.title())).at(field),
        None => Sighting::yes(Finding::WentAway(entry.field.title())),
    })
}

/// Each row has such a button, and the sheet may mean that of the row in hand.
fn went_from_a_row(moment: &Moment, subject: &Target) -> bool {
    let in_rows = |moment: &Moment| {
        let found = moment.screen.all().occurrences(subject.name.as_deref().unwrap_or_default(), Case::Ignored);
        found.into_iter().filter(|&found| moment.screen.record_of(found).is_some()).count()
    };
    matches!(subject.kind, Some(Kind::Button | Kind::Link))
        && subject.within.is_none()
        && moment.earlier().any(|earlier| (1..in_rows(&earlier)).contains(&in_rows(moment)))
}

fn row(moment: &Moment, subject: &Target) -> Sighting {
    let screen = moment.screen;
    let mut rows = screen.rows(subject, &moment.focus);
    // A row of a form that holds the name where it was typed is not yet a record.
    rows.retain(|(row, _)| {
        !subject.spellings().any(|name| {
            row.holder_of(name).is_some_and(|(holder, _)| holder.role().is_field() && moment.focus.has_touched(holder))
        })
    });
    if let Some((row, _)) = rows.first().filter(|(row, _)| placement::is_out_of_turn(moment, subject, row.element)) {
        return Sighting::maybe(Finding::ElsewhereOnly(excerpt(row.element.text()))).at(row.element);
    }
    if let Some(&(row, fit)) = rows.first() {
        let found = if fit.is_whole() { Sighting::yes } else { Sighting::likely };
        return found(Finding::Shows(excerpt(row.element.text())))
            .at(row.element)
            .marked(rows.iter().map(|_| String::new()));
    }
    match subject.name.as_deref().or(moment.focus.record.as_deref()) {
        Some(name) => in_no_row(moment, subject, name),
        None => Sighting::maybe(Finding::NotIdentified(subject.label())),
    }
}

/// No row has the record's name. It may stand elsewhere, be out of view, or be missing.
fn in_no_row(moment: &Moment, subject: &Target, name: &str) -> Sighting {
    let screen = moment.screen;
    let messages = screen.messages();
    let is_echo = |found: &Element| {
        messages.iter().any(|message| message.element.contains(*found))
            || has_term("nothing", found.line().text())
            || found.is_navigation() && screen.main_list().is_some_and(|list| list.has_headers())
    };
    let is_searched_for = moment.entries().iter().any(|entry| entry.field.is_search_box() && entry.text == name);
    let outside =
        screen.all().occurrences(name, Case::Ignored).into_iter().find(|found| !is_echo(found) && !is_searched_for);
    let listing = listing::the_list(moment, subject.within.as_deref().unwrap_or(&Target::of(Kind::List)));
    // A description such as "public repositories" is in no row, and that says nothing.
    let is_a_name = subject.quoted
        || subject.name.is_none()
        || wording::is_data(moment, name)
        || moment.earlier().any(|earlier| !earlier.screen.rows(subject, &earlier.focus).is_empty());
    let heads_the_page =
        |found: Element| subject.within.is_none() && screen.headings().iter().any(|heading| heading.contains(found));
    let is_in_scope = |found: Element| {
        subject.within.as_ref().is_none_or(|scope| {
            scope.name.is_none() || screen.main_list().is_none_or(|list| list.element().contains(found))
        })
    };
    let is_an_item = |found: Element| {
        screen.row_of(found).is_some() && !found.is_navigation() && found.text() == name && is_in_scope(found)
    };
    let has_no_table = listing.as_ref().is_ok_and(|list| list.is_none_or(|list| !list.has_headers()));
    match (outside, listing) {
        (Some(found), _) if heads_the_page(found) || has_no_table && is_an_item(found) => {
            Sighting::likely(Finding::Shows(excerpt(found.text()))).at(found)
        }
        (Some(found), _) => Sighting::maybe(Finding::ElsewhereOnly(excerpt(found.line().text()))).at(found),
        (None, Err(finding)) => Sighting::maybe(finding),
        (None, Ok(Some(list))) if list.is_partial() => Sighting::maybe(Finding::PartialList),
        (None, Ok(_)) if !is_a_name && !screen.names_a_record(name) => {
            Sighting::maybe(Finding::NotIdentified(name.to_owned()))
        }
        (None, Ok(list)) => {
            let lacking = Sighting::no(Finding::Lacks { text: name.to_owned(), instead: None });
            match list {
                Some(list) if list.is_empty() && !listing::was_emptied_by_the_case(moment) => {
                    Sighting::maybe(Finding::TooFewRows(0))
                }
                Some(list) => lacking.at(list.element()),
                None => lacking,
            }
        }
    }
}

fn column(moment: &Moment, subject: &Target) -> Sighting {
    let lists: Vec<_> = moment
        .screen
        .lists_for(subject.within.as_deref(), &moment.focus)
        .into_iter()
        .filter(|list| list.has_headers())
        .collect();
    let found = lists
        .iter()
        .flat_map(|list| subject.spellings().filter_map(|name| list.header(&Name::new(name))))
        .max_by_key(|(_, fit)| *fit);
    match (found, lists.first()) {
        (Some((header, fit)), _) if fit > Fit::Synonym => {
            Sighting::yes(Finding::Shows(excerpt(header.text()))).at(header)
        }
        (Some((header, _)), _) => Sighting::maybe(Finding::Resembles(excerpt(header.text()))).at(header),
        (None, Some(list)) => {
            let headers: Vec<&str> = list.headers().map(Element::text).filter(|text| !text.is_empty()).collect();
            Sighting::no(Finding::Lacks { text: subject.label(), instead: Some(excerpt(&headers.join(", "))) })
                .at(list.element())
        }
        (None, None) => thing(moment, &Target { kind: None, ..subject.clone() }),
    }
}
