//! Whether a control, a field, an area or a piece of text is on the screen.

use rowcall_core::{Finding, Kind, Target, Trait, Value};
use rowcall_screen::words::{has_term, key, meanings, means, mentions, split};
use rowcall_screen::{Element, Fit, Hint, LayerKind, Match, Name, Region, Role, Want};

use crate::locate::placement;
use crate::moment::Moment;
use crate::readers::copy;
use crate::sighting::{Answer, Sighting, excerpt};
use crate::wording;

/// A control, a field, an area or a piece of text.
pub fn thing(moment: &Moment, subject: &Target) -> Sighting {
    let (screen, focus) = (moment.screen, &moment.focus);
    if let Some(scope) = subject.within.as_deref().filter(|scope| screen.regions(scope, focus).is_empty()) {
        let anywhere = thing(moment, &Target { within: None, ..subject.clone() });
        return match anywhere.answer {
            Answer::No if scope.kind != Some(Kind::Tab) || subject.kind == Some(Kind::Field) && moment.is_negated() => {
                anywhere
            }
            _ => Sighting { answer: Answer::Maybe, finding: Finding::NotIdentified(scope.label()), ..anywhere },
        };
    }
    let matches = screen.matches(subject, Want::Seen, focus);
    let is_placed = |found: &&Match| placement::is_placed(moment, subject, found.element);
    let is_it = |found: &&Match| is_the_thing(found, subject);
    let sure: Vec<&Match> = matches.iter().filter(is_it).filter(|found| is_surely_named(found, subject)).collect();
    if let Some(found) = sure.first().filter(|_| sure.iter().all(|found| is_switched_off(found.element, subject))) {
        return Sighting::maybe(Finding::Resembles(excerpt(&found.element.title()))).at(found.element);
    }
    if let Some(found) = sure.iter().copied().find(is_placed) {
        let is_certain =
            found.fit > Fit::Synonym || subject.kind == Some(Kind::Icon) || found.element.role().is_field();
        let answer = if is_certain { Sighting::yes } else { Sighting::likely };
        return answer(shows(found, subject)).at(found.element).marked(sure.iter().map(|_| String::new()));
    }
    if let Some(found) = sure.first() {
        return Sighting::maybe(Finding::ElsewhereOnly(subject.label())).at(found.element);
    }
    if let Some(sighting) = by_other_signs(moment, subject) {
        return sighting;
    }
    if let Some(sighting) = matches.iter().filter(is_it).find(is_placed).and_then(|found| partly_named(found, subject))
    {
        return sighting;
    }
    if is_surely_absent(moment, subject) {
        Sighting::no(Finding::Lacks {
            text: subject.label(),
            instead: wording::near_miss(screen.all(), &subject.label()),
        })
    } else {
        Sighting::maybe(Finding::NotIdentified(subject.label()))
    }
}

fn shows(found: &Match, subject: &Target) -> Finding {
    let title = Some(found.element.title()).filter(|title| !title.is_empty());
    Finding::Shows(excerpt(&title.unwrap_or_else(|| subject.label())))
}

/// A menu that says "Copy" does not have "Duplicate". Fields, icons and the ways in and out go by many names.
fn is_surely_named(found: &Match, subject: &Target) -> bool {
    let element = found.element;
    let is_an_icon = || {
        element.is_icon()
            && (subject.kind == Some(Kind::Icon) || element.control().is_none_or(|control| control.is_icon()))
    };
    let is_about_the_account = || {
        ["sign_in", "sign_out", "sign_up", "avatar", "user"]
            .iter()
            .any(|meaning| subject.spellings().any(|name| mentions(name, meaning)))
    };
    let has_many_names =
        || is_an_icon() || element.role().is_field() || subject.name.is_none() || is_about_the_account();
    found.fit > Fit::Synonym || found.fit == Fit::Synonym && has_many_names()
}

/// A label that the name only partly fits may be the thing, unless it is plainly another's.
fn partly_named(found: &Match, subject: &Target) -> Option<Sighting> {
    let element = found.element;
    let is_short_for_it = !subject.quoted
        && element.control().is_some()
        && (found.fit == Fit::Start || element.role().is_field())
        && subject.kind.is_some();
    let is_another_label = (subject.quoted || !found.is_of_kind || element.is_dropdown() && !element.role().is_field())
        && found.fit < Fit::Start;
    match () {
        () if is_another_label => None,
        () if is_short_for_it => Some(Sighting::likely(shows(found, subject)).at(element)),
        () => Some(Sighting::maybe(Finding::Resembles(excerpt(&element.title()))).at(element)),
    }
}

/// A heading that says "Sign in" is not the Sign in button.
fn is_the_thing(found: &Match, subject: &Target) -> bool {
    let element = found.element;
    match subject.kind {
        Some(Kind::Button) => element.control().is_some_and(|control| {
            let is_a_tag =
                control.role() == Role::Clickable && control.hints(Hint::Badge) && !control.is(Trait::Pointer);
            control.role().is_pressable()
                && !is_a_tag
                && (found.is_of_kind
                    || control.role() != Role::Link
                    || !element.screen().all().fields().any(|field| field.is(Trait::Masked)))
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
    let region = |region: Region| Sighting {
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
                    .filter(|_| subject.spellings().any(|name| means(name, "logo")))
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
            let selects = moment.scopes(subject);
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
    let was_identified = || is_hidden_or_was_seen(moment, subject);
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
                || !of_its_kind.iter().any(|found| is_an_unnamed_tool(found.element))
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
        _ if is_capitalised_as_a_label(moment, name) => true,
        _ => was_identified() || wording::is_data(moment, name) || wording::looks_like_a_label(name),
    }
}

/// A capital in mid-sentence marks a label, and so does speaking of a menu that has just been opened.
fn is_capitalised_as_a_label(moment: &Moment, name: &str) -> bool {
    name.starts_with(char::is_uppercase)
        && meanings(&key(name)).iter().all(|meaning| *meaning != "logo")
        && (!moment.claim.source.text.starts_with(name) || moment.screen.layers_of(LayerKind::Menu).next().is_some())
}

/// The app is known to have a thing of this name.
fn is_hidden_or_was_seen(moment: &Moment, subject: &Target) -> bool {
    let anywhere = Target { within: None, ..subject.clone() };
    let is_sure = |found: &Match| found.fit.is_whole() && is_the_thing(found, subject);
    moment.screen.matches(&anywhere, Want::Hidden, &moment.focus).iter().any(|found| found.fit.is_whole())
        || moment
            .earlier()
            .any(|earlier| earlier.screen.matches(&anywhere, Want::Seen, &earlier.focus).iter().any(is_sure))
}

/// An icon that can be pressed and says nothing of itself may be anything.
pub fn is_an_unnamed_tool(icon: Element) -> bool {
    icon.is_icon() && icon.role().is_pressable() && !icon.is_navigation() && !icon.is_identified()
}

/// A flag or a star is drawn in both of its states. "Not flagged" and a hollow star are not the mark.
fn is_switched_off(icon: Element, subject: &Target) -> bool {
    let is_a_mark =
        subject.spellings().any(|name| ["flag", "star", "heart"].iter().any(|meaning| mentions(name, meaning)));
    let is_hollow = icon.subtree().any(|part| has_term("hollow", &part.node().hints.replace(['-', '_'], " ")));
    let is_denied = has_term("negations", &icon.title()) && !has_term("negations", &subject.label());
    icon.is_icon()
        && (is_denied
            || is_a_mark && (is_hollow || mentions(&icon.title(), "add") || icon.is_selected() == Some(false)))
}
