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
    let (subject, screen) = (&check.subject, moment.screen);
    let found = layers(moment, subject, kind);
    let is_dialog = kind == LayerKind::Dialog;
    let fits = |message: &str| {
        subject.spellings().next().is_none()
            || subject.spellings().any(|name| Name::new(name).fit(&Name::new(message)).is_some())
    };
    let natives: Vec<_> = moment.activity.dialogs.iter().filter(|_| is_dialog).collect();
    if let Some(native) = natives
        .iter()
        .find(|native| fits(&native.message) || !subject.quoted && page::is_told_by_its_content(moment))
        .filter(|_| check.timing != Timing::Stays)
    {
        if is_an_unasked_error(moment, check, &native.message) {
            return Sighting::maybe(Finding::Resembles(excerpt(&native.message)));
        }
        return Sighting::yes(Finding::Opened(excerpt(&native.message))).marked(["native".to_owned()]);
    }
    let was_open =
        |layer: &Layer| moment.before.is_some_and(|before| before.layers().any(|old| mark(old) == mark(*layer)));
    if check.timing == Timing::Stays
        && !check.negated
        && let Some(before) = moment.before
    {
        // The dialog that stays is the one that was open, not an alert that came up over it.
        let survivor = screen.layers_of(kind).find(|layer| {
            before.layers_of(kind).any(|old| title(old) == title(*layer))
                && (found.is_empty() || found.iter().any(|named| named.element == layer.element))
        });
        if before.layers_of(kind).next().is_some() {
            return survivor.map_or(Sighting::no(Finding::WentAway(subject.label())), |layer| {
                Sighting::yes(Finding::StillThere(title(layer))).at(layer.element)
            });
        }
    }
    if let Some(&layer) = found.iter().find(|layer| !was_open(layer)).or(found.first()) {
        // "No popup appears" is about a new one, not the one that the case is working in.
        if check.negated
            && subject.name.is_none()
            && was_open(&layer)
            && moment.last_touched().is_some_and(|touched| touched.layer().is_some())
        {
            return Sighting::maybe(Finding::StillThere(title(layer))).at(layer.element);
        }
        if is_dialog
            && layer.element.region().fields().next().is_none()
            && is_an_unasked_error(moment, check, layer.element.text())
        {
            return Sighting::maybe(Finding::Resembles(excerpt(layer.element.text()))).at(layer.element);
        }
        return Sighting::yes(Finding::Opened(title(layer))).at(layer.element).marked(found.into_iter().map(mark));
    }
    if is_dialog && moment.activity.windows_opened > 0 && (subject.name.is_none() || screen.is_page(subject)) {
        return Sighting::yes(Finding::Opened(screen.describe())).marked(["window".to_owned()]);
    }
    let just_opened = screen.layers_of(kind).rfind(|layer| moment.before.is_some() && !was_open(layer));
    if let Some(layer) =
        just_opened.filter(|layer| is_dialog && !subject.quoted && fits_the_description(moment, subject, *layer))
    {
        return Sighting::likely(Finding::Opened(title(layer))).at(layer.element).marked([mark(layer)]);
    }
    let other = screen
        .layers()
        .rfind(|layer| {
            !was_open(layer) && layer.kind != LayerKind::Toast && (moment.before.is_some() || layer.kind == kind)
        })
        .map(title);
    let native_tip = || {
        moment.last_touched().filter(|_| kind == LayerKind::Tooltip).and_then(|pointed| {
            pointed.lineage().take(3).map(|element| element.node().title.clone()).find(|title| !title.is_empty())
        })
    };
    let in_place = || {
        moment
            .new_lines()
            .first()
            .filter(|_| {
                moment.before.is_some_and(|before| before.is_same_document(screen) && before.route() == screen.route())
                    && moment.new_lines().len() > 1
            })
            .map(|line| excerpt(line.text()))
    };
    match other.or_else(|| natives.first().map(|native| excerpt(&native.message))).or_else(native_tip).or_else(in_place)
    {
        Some(text) => Sighting::maybe(Finding::Resembles(text)),
        None => Sighting::no(Finding::NothingOpened),
    }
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
    if kind == LayerKind::Dialog && moment.activity.windows_closed > 0 {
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
