//! Claims that a dialog, calendar, menu or tooltip opens or closes.

use rowcall_core::{Check, Finding, Kind, Predicate, Reading, Target, Timing};
use rowcall_screen::words::{has_term, is_term, split};
use rowcall_screen::{Layer, LayerKind, Name};

use crate::moment::Moment;
use crate::readers::page;
use crate::sighting::{Sighting, excerpt};

pub fn kind_of(subject: &Target) -> Option<LayerKind> {
    match subject.kind? {
        Kind::Dialog => Some(LayerKind::Dialog),
        Kind::Calendar => Some(LayerKind::Calendar),
        Kind::Tooltip => Some(LayerKind::Tooltip),
        Kind::Menu | Kind::Select if subject.name.is_none() && subject.sides.is_empty() => Some(LayerKind::Menu),
        _ => None,
    }
}

fn title(layer: Layer) -> String {
    excerpt(layer.titles().first().unwrap_or(&""))
}

fn mark(layer: Layer) -> String {
    let title = if layer.kind == LayerKind::Dialog { title(layer) } else { String::new() };
    format!("{}/{}/{title}", layer.element.screen().observation().document, layer.element.id())
}

/// Testers call whatever pops up a popup, a calendar or a menu among them.
fn layers<'a>(moment: &Moment<'a>, subject: &Target, kind: LayerKind) -> Vec<Layer<'a>> {
    match kind {
        LayerKind::Dialog if subject.name.is_some() => moment.screen.dialogs(subject),
        _ => moment.screen.layers_of(kind).rev().collect(),
    }
}

pub fn open(moment: &Moment, check: &Check, kind: LayerKind) -> Sighting {
    let found = layers(moment, &check.subject, kind);
    native_dialog(moment, check, kind)
        .or_else(|| stays_open(moment, check, kind, &found))
        .or_else(|| one_of(moment, check, kind, &found))
        .or_else(|| dialog_by_other_signs(moment, &check.subject, kind))
        .or_else(|| opened_instead(moment, kind).map(|text| Sighting::maybe(Finding::Resembles(text))))
        .unwrap_or(Sighting::no(Finding::NothingOpened))
}

fn was_open(moment: &Moment, layer: Layer) -> bool {
    moment.before.is_some_and(|before| before.layers().any(|old| mark(old) == mark(layer)))
}

/// The browser's own alert or confirm box.
fn native_dialog(moment: &Moment, check: &Check, kind: LayerKind) -> Option<Sighting> {
    let subject = &check.subject;
    if kind != LayerKind::Dialog || check.timing == Timing::Stays {
        return None;
    }
    let fits = |message: &&String| {
        subject.spellings().next().is_none()
            || subject.spellings().any(|name| Name::new(name).fit(&Name::new(message)).is_some())
            || !subject.quoted && page::is_told_by_its_content(moment)
    };
    let message = moment.activity.dialogs.iter().map(|native| &native.message).find(fits)?;
    if is_an_unasked_error(moment, check, message) {
        return Some(Sighting::maybe(Finding::Resembles(excerpt(message))));
    }
    Some(Sighting::yes(Finding::Opened(excerpt(message))).marked(["native".to_owned()]))
}

/// The dialog that stays is the one that was open, not an alert that came up over it.
fn stays_open(moment: &Moment, check: &Check, kind: LayerKind, found: &[Layer]) -> Option<Sighting> {
    let should_stay = check.timing == Timing::Stays && !check.negated;
    let before = moment.before.filter(|before| should_stay && before.layers_of(kind).next().is_some())?;
    let survivor = moment.screen.layers_of(kind).find(|layer| {
        before.layers_of(kind).any(|old| title(old) == title(*layer))
            && (found.is_empty() || found.iter().any(|named| named.element == layer.element))
    });
    Some(match survivor {
        Some(layer) if found.is_empty() && check.subject.quoted => {
            Sighting::maybe(Finding::Resembles(title(layer))).at(layer.element)
        }
        Some(layer) => Sighting::yes(Finding::StillThere(title(layer))).at(layer.element),
        None => Sighting::no(Finding::WentAway(check.subject.label())),
    })
}

/// Of the layers that the subject names, a new one is meant before an old one.
fn one_of(moment: &Moment, check: &Check, kind: LayerKind, found: &[Layer]) -> Option<Sighting> {
    let layer = *found.iter().find(|layer| !was_open(moment, **layer)).or(found.first())?;
    // "No popup appears" is about a new one, not the one that the case is working in.
    let is_worked_in =
        || was_open(moment, layer) && moment.last_touched().is_some_and(|touched| touched.layer().is_some());
    let is_an_alert = || kind == LayerKind::Dialog && layer.element.region().fields().next().is_none();
    let sighting = if check.negated && check.subject.name.is_none() && is_worked_in() {
        Sighting::maybe(Finding::StillThere(title(layer)))
    } else if is_an_alert() && is_an_unasked_error(moment, check, layer.element.text()) {
        Sighting::maybe(Finding::Resembles(excerpt(layer.element.text())))
    } else {
        Sighting::yes(Finding::Opened(title(layer))).marked(found.iter().copied().map(mark))
    };
    Some(sighting.at(layer.element))
}

/// A popup window, or a new dialog that the sheet only describes.
fn dialog_by_other_signs(moment: &Moment, subject: &Target, kind: LayerKind) -> Option<Sighting> {
    let screen = moment.screen;
    if kind != LayerKind::Dialog {
        return None;
    }
    if moment.activity.windows_opened > 0 && (subject.name.is_none() || screen.is_page(subject)) {
        return Some(Sighting::yes(Finding::Opened(screen.describe())).marked(["window".to_owned()]));
    }
    let just_opened = screen.layers_of(kind).rfind(|layer| moment.before.is_some() && !was_open(moment, *layer));
    let layer = just_opened.filter(|layer| !subject.quoted && fits_the_description(moment, subject, *layer))?;
    Some(Sighting::likely(Finding::Opened(title(layer))).at(layer.element).marked([mark(layer)]))
}

/// The words of whatever else came up, which may be what the tester meant.
fn opened_instead(moment: &Moment, kind: LayerKind) -> Option<String> {
    let screen = moment.screen;
    let other = screen.layers().rfind(|layer| {
        !was_open(moment, *layer) && layer.kind != LayerKind::Toast && (moment.before.is_some() || layer.kind == kind)
    });
    let native =
        || moment.activity.dialogs.first().filter(|_| kind == LayerKind::Dialog).map(|native| excerpt(&native.message));
    let native_tip = || {
        let pointed = moment.last_touched().filter(|_| kind == LayerKind::Tooltip)?;
        pointed.lineage().take(3).map(|element| element.node().title.clone()).find(|title| !title.is_empty())
    };
    let in_place = || {
        let is_same_page =
            moment.before.is_some_and(|before| before.is_same_document(screen) && before.route() == screen.route());
        let lines = moment.new_lines();
        (is_same_page && lines.len() > 1).then(|| excerpt(lines[0].text()))
    };
    other.map(title).or_else(native).or_else(native_tip).or_else(in_place)
}

/// "The delete popup" has the word, and "the edit dialog" is the one that shows what the sheet says it does.
fn fits_the_description(moment: &Moment, dialog: &Target, layer: Layer) -> bool {
    let words = Name::new(layer.element.text());
    let has_its_words = dialog.name.as_deref().is_some_and(|name| {
        split(name)
            .iter()
            .all(|word| words.has_word(word) || is_term("sheet_words", word) || is_term("dialog_words", word))
    });
    !has_term("failures", layer.element.text()) && has_its_words || page::is_told_by_its_content(moment)
}

/// What should close must have been there, and be gone from the final screen.
pub fn closed(moment: &Moment, subject: &Target, kind: LayerKind) -> Sighting {
    let screen = moment.screen;
    let is_still_in_the_page = subject.name.is_some() && !screen.dialogs(subject).is_empty();
    if kind == LayerKind::Dialog && moment.activity.windows_closed > 0 && !is_still_in_the_page {
        return Sighting::yes(Finding::WentAway(moment.before.map(|before| before.describe()).unwrap_or_default()));
    }
    let latest =
        |subject: &Target| moment.earlier().find_map(|earlier| layers(&earlier, subject, kind).first().copied());
    let native = moment.activity.dialogs.last().filter(|_| kind == LayerKind::Dialog && subject.name.is_none());
    let Some(was) = latest(subject).or_else(|| latest(&Target::default())) else {
        return match native {
            Some(native) => Sighting::yes(Finding::WentAway(excerpt(&native.message))),
            None if kind == LayerKind::Dialog && screen.observation().window > 0 => {
                Sighting::no(Finding::StillThere(screen.describe()))
            }
            None => Sighting::maybe(Finding::NeverThere(subject.label())),
        };
    };
    let open: Vec<Layer> = screen.layers_of(kind).collect();
    if let Some(&still) = open.iter().find(|layer| {
        title(**layer) == title(was) || (kind != LayerKind::Dialog && layer.element.id() == was.element.id())
    }) {
        let is_under_the_native = native.is_some() && says_one_stays(moment);
        return Sighting::when(is_under_the_native, Finding::StillThere(title(still))).at(still.element);
    }
    if let Some(&same) = open
        .iter()
        .find(|layer| screen.is_same_document(was.element.screen()) && layer.element.id() == was.element.id())
    {
        return Sighting::maybe(Finding::StillThere(title(same))).at(same.element);
    }
    let is_old = |layer: &&Layer| {
        moment.focus.earlier.iter().any(|earlier| earlier.layers_of(kind).any(|old| title(old) == title(**layer)))
    };
    match open.iter().find(is_old) {
        Some(&other)
            if screen.dialogs(subject).is_empty() == subject.name.is_none()
                || subject.name.is_none() && !says_one_stays(moment) =>
        {
            Sighting::maybe(Finding::StillThere(title(other))).at(other.element)
        }
        _ => Sighting::yes(Finding::WentAway(title(was))),
    }
}

fn says_one_stays(moment: &Moment) -> bool {
    moment.story.plan.claims.iter().any(|claim| match &claim.reading {
        Reading::Check(check) => {
            check.subject.kind == Some(Kind::Dialog)
                && (check.timing == Timing::Stays || (check.predicate == Predicate::Gone && check.negated))
        }
        _ => false,
    })
}

/// "A popup opens" does not mean the one that reports a failure, unless the sheet speaks of one or reads its words.
fn is_an_unasked_error(moment: &Moment, check: &Check, text: &str) -> bool {
    let claims = &moment.story.plan.claims;
    let expects_it = claims.iter().any(|claim| {
        has_term("failures", &claim.source.text)
            || claim.check().is_some_and(|check| matches!(check.predicate, Predicate::Says(_) | Predicate::Mentions(_)))
    });
    check.subject.name.is_none() && !check.negated && has_term("failures", text) && !expects_it
}
