//! Claims that something is on the screen, or no longer is.

use rowcall_core::{Check, Finding, Kind, Pick, Predicate, Target, Timing, Value};
use rowcall_screen::words::{has_term, key, meanings, mentions, split};
use rowcall_screen::{Case, Element, Fit, Match, Name, Role, Want};

use crate::moment::{Moment, line_of};
use crate::sighting::{Answer, Sighting, excerpt};
use crate::{copy, layer, list, message, page};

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
        Some(Kind::Toast | Kind::Message | Kind::ErrorMessage | Kind::SuccessMessage) => match &subject.name {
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
        Answer::Yes => Sighting { answer: Answer::No, finding: Finding::StillThere(subject.label()), ..now },
        Answer::Likely => Sighting { answer: Answer::Maybe, finding: Finding::Resembles(subject.label()), ..now },
        Answer::No if subject.kind == Some(Kind::Row) && list::may_be_on_another_page(moment) => {
            Sighting::maybe(Finding::PartialList)
        }
        Answer::No if was_there() => Sighting::yes(Finding::WentAway(subject.label())),
        Answer::No => Sighting::maybe(Finding::NeverThere(subject.label())),
        Answer::Maybe => now,
    }
}

fn row(moment: &Moment, subject: &Target) -> Sighting {
    let screen = moment.screen;
    let rows = screen.rows(subject, &moment.focus);
    if let Some(&(row, fit)) = rows.first() {
        let found = if fit.is_whole() { Sighting::yes } else { Sighting::likely };
        return found(Finding::Shows(excerpt(row.element.text())))
            .at(row.element)
            .marked(rows.iter().map(|_| String::new()));
    }
    let Some(name) = subject.name.as_deref().or(moment.focus.record.as_deref()) else {
        return Sighting::maybe(Finding::NotIdentified(subject.label()));
    };
    let messages = screen.messages();
    let is_echo = |found: &Element| {
        messages.iter().any(|message| message.element.contains(*found))
            || has_term("nothing", line_of(*found).text())
            || found.is_navigation()
    };
    let is_searched_for = moment.entries().iter().any(|entry| entry.field.is_search_box() && entry.text == name);
    let outside =
        screen.all().occurrences(name, Case::Ignored).into_iter().find(|found| !is_echo(found) && !is_searched_for);
    let listing = list::the_list(moment, subject.within.as_deref().unwrap_or(&Target::of(Kind::List)));
    // A description such as "public repositories" is in no row, and that says nothing.
    let is_a_name = subject.quoted
        || subject.name.is_none()
        || copy::is_data(moment, name)
        || moment.earlier().any(|earlier| !earlier.screen.rows(subject, &earlier.focus).is_empty());
    match (outside, listing) {
        (Some(found), _)
            if subject.within.is_none() && screen.headings().iter().any(|heading| heading.contains(found)) =>
        {
            Sighting::likely(Finding::Shows(excerpt(found.text()))).at(found)
        }
        (Some(found), Ok(list)) if list.is_none_or(|list| !list.has_headers()) && screen.row_of(found).is_some() && found.text() == name && subject.within.as_ref().is_none_or(|scope| scope.name.is_none()) => Sighting::likely(Finding::Shows(excerpt(found.text()))).at(found),
        (Some(found), _) => Sighting::maybe(Finding::ElsewhereOnly(excerpt(line_of(found).text()))).at(found),
        (None, Err(finding)) => Sighting::maybe(finding),
        (None, Ok(Some(list))) if list.is_partial() => Sighting::maybe(Finding::PartialList),
        (None, Ok(_)) if !is_a_name && !screen.names_a_record(name) => {
            Sighting::maybe(Finding::NotIdentified(name.to_owned()))
        }
        (None, Ok(list)) => {
            let lacking = Sighting::no(Finding::Lacks { text: name.to_owned(), instead: None });
            match list {
                Some(list) if list.is_empty() && !list::was_emptied_by_the_case(moment) => {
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
        (Some((header, fit)), _) if fit > Fit::Synonym => Sighting::yes(Finding::Shows(excerpt(header.text()))).at(header),
        (Some((header, _)), _) => Sighting::maybe(Finding::Resembles(excerpt(header.text()))).at(header),
        (None, Some(list)) => {
            let headers: Vec<&str> = list.headers().map(Element::text).filter(|text| !text.is_empty()).collect();
            Sighting::no(Finding::Lacks { text: subject.label(), instead: Some(excerpt(&headers.join(", "))) })
                .at(list.element())
        }
        (None, None) => thing(moment, &Target { kind: None, ..subject.clone() }),
    }
}

/// A control, a field, an area or a piece of text.
fn thing(moment: &Moment, subject: &Target) -> Sighting {
    let (screen, focus) = (moment.screen, &moment.focus);
    if let Some(scope) = subject.within.as_deref().filter(|scope| screen.regions(scope, focus).is_empty()) {
        let anywhere = thing(moment, &Target { within: None, ..subject.clone() });
        return match anywhere.answer {
            Answer::No => anywhere,
            _ => Sighting { answer: Answer::Maybe, finding: Finding::NotIdentified(scope.label()), ..anywhere },
        };
    }
    let matches = screen.matches(subject, Want::Seen, focus);
    let is_placed = |found: &&Match| copy::is_placed(moment, subject, found.element);
    let is_it = |found: &&Match| is_the_thing(found, subject);
    // A menu that says "Copy" does not have "Duplicate". Fields, icons and the ways in and out go by many names.
    let has_many_names = |found: &Match| found.element.is_icon() || found.element.role().is_field() || subject.name.is_none() || ["sign_in", "sign_out", "sign_up", "avatar", "user"].iter().any(|meaning| subject.spellings().any(|name| mentions(name, meaning)));
    let sure: Vec<&Match> = matches.iter().filter(is_it).filter(|found| found.fit > Fit::Synonym || found.fit == Fit::Synonym && has_many_names(found)).collect();
    let seen = |found: &Match| {
        Finding::Shows(excerpt(
            &Some(found.element.title()).filter(|title| !title.is_empty()).unwrap_or_else(|| subject.label()),
        ))
    };
    if let Some(found) = sure.iter().copied().find(is_placed) {
        let answer = if found.fit > Fit::Synonym || found.element.is_icon() || found.element.role().is_field() {
            Sighting::yes
        } else {
            Sighting::likely
        };
        return answer(seen(found)).at(found.element).marked(sure.iter().map(|_| String::new()));
    }
    if let Some(found) = sure.first() {
        return Sighting::maybe(Finding::ElsewhereOnly(subject.label())).at(found.element);
    }
    if let Some(sighting) = by_other_signs(moment, subject) {
        return sighting;
    }
    if let Some(found) = matches.iter().filter(is_it).find(is_placed) {
        let is_short_for_it = !subject.quoted
            && found.element.control().is_some()
            && (found.fit == Fit::Start || found.element.role().is_field())
            && subject.kind.is_some();
        let is_another_label =
            (subject.quoted || !found.is_of_kind || found.element.is_dropdown() && !found.element.role().is_field())
                && found.fit < Fit::Start;
        if !is_another_label {
            return if is_short_for_it {
                Sighting::likely(seen(found))
            } else {
                Sighting::maybe(Finding::Resembles(excerpt(&found.element.title())))
            }
            .at(found.element);
        }
    }
    if is_surely_absent(moment, subject) {
        Sighting::no(Finding::Lacks { text: subject.label(), instead: copy::near_miss(screen.all(), &subject.label()) })
    } else {
        Sighting::maybe(Finding::NotIdentified(subject.label()))
    }
}

/// A heading that says "Sign in" is not the Sign in button.
fn is_the_thing(found: &Match, subject: &Target) -> bool {
    let element = found.element;
    match subject.kind {
        Some(Kind::Button) => element.control().is_some_and(|control| {
            control.role().is_pressable()
                && (found.is_of_kind
                    || control.role() != Role::Link
                    || !element.screen().all().fields().any(|field| field.is(rowcall_core::Trait::Masked)))
        }),
        Some(Kind::Link | Kind::Tab | Kind::Option) => element.control().is_some() || found.is_of_kind,
        Some(Kind::Menu) => element.control().is_some() || element.is_navigation() || element.layer().is_some(),
        Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch) => {
            element.role().is_field() || element.is_dropdown()
        }
        Some(Kind::Icon | Kind::Image | Kind::Heading | Kind::Pager) => found.is_of_kind,
        _ => subject.name.is_some() || found.is_of_kind,
    }
}

/// Text within a longer line, an area known by its markup, a group of fields known by its caption.
fn by_other_signs(moment: &Moment, subject: &Target) -> Option<Sighting> {
    let (screen, focus) = (moment.screen, &moment.focus);
    let region = |region: rowcall_screen::Region| Sighting {
        rect: Some(region.rect()),
        ..Sighting::likely(Finding::Shows(excerpt(region.text())))
    };
    match subject.kind {
        None | Some(Kind::Badge | Kind::Heading | Kind::Card) => {
            let name = subject.name.clone()?;
            let place = Target {
                name: None,
                uncut: Vec::new(),
                kind: subject.kind.filter(|&kind| kind == Kind::Heading),
                ..subject.clone()
            };
            let written =
                copy::says(moment, &place, &if subject.quoted { Value::Quoted(name) } else { Value::Text(name) });
            let pictured = || {
                screen
                    .all()
                    .elements()
                    .find(|element| element.is_seen() && element.is_marked_as(&Name::new("logo")))
                    .filter(|_| subject.spellings().any(|name| rowcall_screen::words::means(name, "logo")))
            };
            // Unquoted words with a value in them are decided as text; a bare label is left to the caller.
            let is_decided = |written: &Sighting| {
                written.is_yes()
                    || !subject.quoted
                        && subject.label().contains(' ')
                        && (written.answer == Answer::Maybe || matches!(written.finding, Finding::Value(_)))
            };
            Some(written).filter(is_decided).or_else(|| pictured().map(|logo| region(logo.region())))
        }
        Some(Kind::Area) => screen.named_areas(subject, focus).into_iter().next().map(region),
        Some(Kind::Breadcrumb | Kind::Pager) => screen.regions(subject, focus).into_iter().next().map(region),
        Some(Kind::Option) => {
            let selects = subject.within.as_deref().map_or(vec![screen.all()], |scope| screen.regions(scope, focus));
            let offers = |select: &Element| {
                select.node().options.iter().any(|option| {
                    subject.spellings().any(|name| Name::new(name).fit(&Name::new(option)) >= Some(Fit::Bare))
                })
            };
            selects
                .into_iter()
                .flat_map(|region| region.fields())
                .find(offers)
                .map(|select| Sighting::yes(Finding::Shows(subject.label())).at(select))
        }
        _ => None,
    }
}

/// Not finding a label means that it is absent. Not finding a description may only mean that it was not recognised.
fn is_surely_absent(moment: &Moment, subject: &Target) -> bool {
    let screen = moment.screen;
    let of_its_kind = screen.matches(
        &Target { name: None, uncut: Vec::new(), near: None, ..subject.clone() },
        Want::Seen,
        &moment.focus,
    );
    let Some(name) = subject.name.as_deref() else {
        return of_its_kind.is_empty()
            && subject.kind.is_some_and(|kind| !matches!(kind, Kind::Area | Kind::Card | Kind::Badge | Kind::Image));
    };
    let was_identified = || {
        let is_sure = |found: &Match| found.fit.is_whole() && is_the_thing(found, subject);
        let is_hidden_here = screen
            .matches(&Target { within: None, ..subject.clone() }, Want::Hidden, &moment.focus)
            .iter()
            .any(|found| found.fit.is_whole());
        is_hidden_here
            || moment.earlier().any(|earlier| {
                earlier
                    .screen
                    .matches(&Target { within: None, ..subject.clone() }, Want::Seen, &earlier.focus)
                    .iter()
                    .any(is_sure)
            })
    };
    let unnamed_icons = || {
        of_its_kind.iter().any(|found| {
            found.element.is_icon()
                && found.element.role().is_pressable()
                && !found.element.is_navigation()
                && !found.element.is_identified()
        })
    };
    match subject.kind {
        _ if subject.quoted && subject.kind != Some(Kind::Icon) => true,
        Some(Kind::Icon | Kind::Image) => {
            was_identified()
                || (meanings(&key(name)).iter().any(|meaning| !["logo", "avatar"].contains(meaning))
                    && of_its_kind.iter().all(|found| found.element.is_identified()))
        }
        Some(Kind::Button) => {
            was_identified()
                || meanings(&key(name))
                    .iter()
                    .all(|meaning| ["save", "accept", "cancel", "sign_in", "sign_up"].contains(meaning))
                || !unnamed_icons()
        }
        Some(Kind::Link | Kind::Tab | Kind::Menu | Kind::Option) => true,
        Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Checkbox | Kind::Radio | Kind::Switch) => {
            let shares_a_word = |found: &Match| {
                found.element.title().is_empty()
                    || split(name).iter().any(|word| Name::new(&found.element.title()).has_word(word))
            };
            was_identified()
                || !of_its_kind.iter().any(|found| found.element.role() != Role::Other && shares_a_word(found))
                    && (of_its_kind.is_empty() || split(name).len() <= 2)
        }
        _ if subject.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::Menu)) => true,
        // A capital in mid-sentence marks a label, and so does speaking of a menu that has just been opened.
        _ if name.starts_with(char::is_uppercase) && meanings(&key(name)).iter().all(|meaning| *meaning != "logo") && (!moment.claim.source.text.starts_with(name) || screen.layers_of(rowcall_screen::LayerKind::Menu).next().is_some()) => true,
        _ => was_identified() || copy::is_data(moment, name) || copy::looks_like_a_label(name),
    }
}
