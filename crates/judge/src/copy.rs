//! Claims about the words on the screen, read where they are claimed.

use rowcall_core::text::tidy;
use rowcall_core::{Finding, Kind, Pick, Side, Target, Trait, Value};
use rowcall_screen::words::has_term;
use rowcall_screen::{Case, Element, Fit, Name, Region, Role, Tone, contains_phrase, find_phrase};

use crate::moment::{Moment, line_of};
use crate::sighting::{Answer, Sighting, excerpt, identity};
use crate::{message, reading, value};

pub fn says(moment: &Moment, subject: &Target, expected: &Value) -> Sighting {
    let Some(text) = moment.text_of(expected) else { return Sighting::maybe(Finding::NoValue) };
    let is_quoted = matches!(expected, Value::Quoted(_));
    let is_field = matches!(subject.kind, Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Button))
        || subject.kind.is_none()
            && subject.within.is_none()
            && moment.screen.column(subject, &moment.focus).is_none()
            && reading::find_field(moment, subject).is_some();
    if subject.pick == Some(Pick::All) && matches!(subject.kind, Some(Kind::Row | Kind::Column) | None)
        || is_field && subject.name.is_some()
    {
        let in_values = value::contains(moment, subject, &text);
        if !is_field || in_values.is_yes() {
            return in_values;
        }
    }
    let sighting = find(moment, subject, &text, if is_quoted { Case::Matters } else { Case::Ignored });
    if sighting.is_yes() {
        return sighting;
    }
    let any_case = find(moment, subject, &text, Case::Ignored);
    if is_quoted && any_case.is_yes() {
        let is_drawn_so = moment
            .screen
            .all()
            .occurrences(&text, Case::Ignored)
            .into_iter()
            .any(|found| found.subtree().any(|run| run.is(Trait::Capitalised)));
        let Finding::Shows(shown) = any_case.finding.clone() else { return any_case };
        return if is_drawn_so {
            any_case
        } else {
            Sighting { answer: Answer::Maybe, finding: Finding::Resembles(shown), ..any_case }
        };
    }
    if !is_quoted && let Some(loose) = word_by_word(moment, subject, &text) {
        return loose;
    }
    let has_place = !matches!(subject.kind, None | Some(Kind::Page | Kind::Window)) || subject.name.is_some();
    let has_near_miss = matches!(&sighting.finding, Finding::Lacks { instead: Some(_), .. });
    if sighting.answer == Answer::No
        && matches!(expected, Value::Text(_))
        && !has_place
        && !has_near_miss
        && !is_data(moment, &text)
        && !looks_like_a_label(&text)
    {
        return Sighting::maybe(Finding::NotIdentified(text));
    }
    sighting
}

/// Unquoted words may be a label with its value, a row's cells, or a line's words without their particles.
fn word_by_word(moment: &Moment, subject: &Target, text: &str) -> Option<Sighting> {
    let (screen, words) = (moment.screen, text.split_whitespace().collect::<Vec<_>>());
    if words.len() < 2 || subject.pick == Some(Pick::All) {
        return None;
    }
    let regions = regions(moment, subject);
    let is_there = |element: &Element| {
        regions.iter().any(|region| region.contains(*element)) && is_placed(moment, subject, *element)
    };
    let in_order = |line: &Element| {
        words
            .iter()
            .try_fold(line.text(), |rest, word| Some(&rest[find_phrase(rest, word, Case::Ignored).first()?.end..]))
            .is_some()
    };
    let is_short = |line: &Element| {
        line.text().split_whitespace().count() <= words.len() * 2 + 4
            && !message::has_negation(line.text()) | message::has_negation(text)
    };
    let lines = screen.all().occurrences(words[0], Case::Ignored).into_iter().map(line_of);
    if let Some(line) = lines.filter(is_there).filter(is_short).find(in_order) {
        return Some(Sighting::likely(Finding::Shows(excerpt(line.text()))).at(line));
    }
    if message::is_message(subject) {
        return None;
    }
    let scope = match subject.kind {
        None | Some(Kind::Page) if subject.name.is_none() => subject.within.clone(),
        _ => Some(Box::new(subject.clone())),
    };
    let has_label = |label: &Target| {
        screen.column(label, &moment.focus).is_some_and(|cells| cells.len() == 1)
            || moment.focus.record.is_some() && screen.column(label, &moment.focus).is_some()
            || reading::find_field(moment, label).is_some_and(|field| {
                field.is_ok_and(|field| field.fit(&Name::new(&label.label())).is_some_and(Fit::is_whole))
            })
    };
    let mut labelled = (1..words.len())
        .map(|cut| (Target { within: scope.clone(), ..Target::named(words[..cut].join(" ")) }, words[cut..].join(" ")));
    if let Some((label, value)) = labelled.rfind(|(label, _)| has_label(label)) {
        let sighting = value::is(moment, &label, &Value::Text(value.clone()));
        if sighting.is_yes() || (sighting.answer == Answer::No && !value.contains(' ')) {
            return Some(sighting);
        }
    }
    if let [(row, _)] = screen.rows(&Target::named(text), &moment.focus).as_slice()
        && is_there(&row.element)
    {
        return Some(Sighting::likely(Finding::Shows(excerpt(row.element.text()))).at(row.element));
    }
    // A value that is nowhere is missing, however the words around it were meant. Otherwise they may be a description.
    let is_missing = |word: &&str| !regions.iter().any(|region| contains_phrase(region.text(), word, Case::Ignored));
    let lacks_a_value =
        words.iter().any(|word| word.contains(|character: char| character.is_ascii_digit()) && is_missing(word));
    let is_copy = moment.claim.source.text.contains(&format!("\"{text}\"")) || text.ends_with(['.', '!', '?', '다', '요']) || is_data_of_the_case(moment, text) || looks_like_a_label(text);
    let is_mostly_there = words.iter().filter(|word| is_missing(word)).count() <= 1;
    let is_sure = is_copy
        || near_miss(screen.all(), text).is_some() && words.iter().any(is_missing)
        || lacks_a_value && is_mostly_there;
    (!is_sure).then(|| Sighting::maybe(Finding::NotIdentified(text.to_owned())))
}

fn find(moment: &Moment, subject: &Target, text: &str, case: Case) -> Sighting {
    let screen = moment.screen;
    if let Some(passing) = in_passing(moment, subject, text, case) {
        return passing;
    }
    let is_echo = |found: &Element| is_an_echo(moment, subject, text, *found);
    let everywhere: Vec<Element> =
        screen.all().occurrences(text, case).into_iter().filter(|found| !is_echo(found)).collect();
    let regions = regions(moment, subject);
    let is_message = message::is_message(subject);
    let is_there = |found: &&Element| {
        // The link that opens something is not its message.
        let is_label = is_message
            && found.control().is_some_and(|control| {
                matches!(control.role(), Role::Link | Role::Button) && control.text() == found.text()
            });
        regions.iter().any(|region| region.contains(**found)) && !is_label && is_placed(moment, subject, **found)
    };
    let there: Vec<&Element> = everywhere.iter().filter(is_there).collect();
    if let Some(&&found) = there.iter().find(|found| moment.is_new(line_of(***found))).or(there.first()) {
        if is_message && there.iter().all(|found| is_denied(line_of(**found).text(), text, case))
            || found.is_drawn_in_its_background()
        {
            return Sighting::maybe(Finding::Resembles(excerpt(line_of(found).text()))).at(found);
        }
        let mark = |found: &&Element| {
            if is_message && screen.messages().iter().any(|message| message.element.contains(**found)) {
                identity(**found)
            } else {
                String::new()
            }
        };
        return Sighting::yes(Finding::Shows(excerpt(line_of(found).text()))).at(found).marked(there.iter().map(mark));
    }
    // An icon's words are its label, and a line may carry its own caption.
    let name = Name::new(text);
    let as_icon = regions.iter().flat_map(|region| region.elements()).find(|icon| icon.is_seen() && icon.role().is_pressable() && icon.is_icon() && icon.fit(&name) >= Some(Fit::Bare));
    let captioned = everywhere.iter().copied().find(|found| subject.kind.is_none() && subject.within.is_none() && subject.spellings().any(|label| contains_phrase(line_of(*found).text(), label, Case::Ignored)) && line_of(*found).text().len() < 160);
    if let Some(found) = as_icon.filter(|_| !is_message && subject.name.is_some()).or(captioned).filter(|found| is_placed(moment, subject, *found)) {
        return Sighting::likely(Finding::Shows(excerpt(&found.title()))).at(found);
    }
    let in_field = regions.iter().flat_map(|region| region.fields()).find(|field| {
        contains_phrase(&field.value(), text, case) && !moment.focus.has_touched(*field) && !field.is_search_box()
    });
    if let Some(field) = in_field.filter(|_| !is_message) {
        return Sighting::likely(Finding::Shows(excerpt(&field.value()))).at(field);
    }
    let is_open_place = matches!(subject.kind, Some(Kind::Dialog | Kind::Tooltip | Kind::Calendar));
    let is_sure_place = !regions.is_empty()
        && subject.sides.is_empty()
        && subject.near.is_none()
        && (is_bounded(subject) || is_open_place);
    let is_under_another_field = |found: &Element| belongs_to_another_field(moment, subject, *found);
    let elsewhere = everywhere.iter().find(|found| {
        !is_under_another_field(found)
            && if is_open_place || is_message { moment.is_new(**found) && !is_sure_place } else { !is_sure_place }
    });
    let native_tip = moment.last_touched().is_some_and(|pointed| {
        subject.kind == Some(Kind::Tooltip)
            && pointed.lineage().take(3).any(|element| contains_phrase(&element.node().title, text, case))
    });
    match elsewhere {
        Some(&found) => Sighting::maybe(Finding::ElsewhereOnly(excerpt(line_of(found).text()))).at(found),
        None if native_tip => Sighting::maybe(Finding::ElsewhereOnly(text.to_owned())),
        None => lacking(moment, subject, text, &regions),
    }
}

/// The app repeats what was entered when it finds nothing for it, or refuses it.
fn is_an_echo(moment: &Moment, subject: &Target, text: &str, found: Element) -> bool {
    let screen = moment.screen;
    let has_no_results = || {
        has_term("nothing", line_of(found).text())
            || screen.record_of(found).is_none()
                && crate::list::the_list(moment, &Target::of(Kind::List))
                    .is_ok_and(|list| list.is_none_or(|list| list.is_empty()))
    };
    let is_in_a_refusal =
        || screen.messages().iter().any(|message| message.tone == Tone::Error && message.element.contains(found));
    !message::is_message(subject)
        && moment
            .entries()
            .iter()
            .any(|entry| entry.text == text && (entry.field.is_search_box() && has_no_results() || is_in_a_refusal()))
}

/// "Not saved" has the word "saved" in it.
fn is_denied(shown: &str, text: &str, case: Case) -> bool {
    let mut sentences =
        shown.split_inclusive(['.', '!', '\n']).filter(|sentence| contains_phrase(sentence, text, case)).peekable();
    text.split(' ').count() <= 3
        && !message::has_negation(text)
        && sentences.peek().is_some()
        && sentences.all(message::has_negation)
}

/// A place with edges that the page itself draws, so that text outside it is plainly not in it.
fn is_bounded(subject: &Target) -> bool {
    matches!(
        subject.kind,
        Some(Kind::Row | Kind::Column | Kind::Heading | Kind::Breadcrumb | Kind::Field | Kind::Select) | None
    )
}

fn is_under_a_field(subject: &Target) -> bool {
    let is_field = |place: &Target| {
        matches!(place.kind, Some(Kind::Field | Kind::Select | Kind::SearchBox) | None)
            && (place.name.is_some() || place.kind.is_some())
    };
    message::is_message(subject) && subject.within.as_deref().or(subject.near.as_deref()).is_some_and(is_field)
}

/// The subject is placed at a field, and the element stands with a different one.
fn belongs_to_another_field(moment: &Moment, subject: &Target, element: Element) -> bool {
    let place = subject.near.as_deref().or(subject.within.as_deref()).filter(|place| {
        place.name.is_some() && !matches!(place.kind, Some(Kind::Row | Kind::Dialog | Kind::Page | Kind::List))
    });
    let Some(Ok(field)) =
        place.and_then(|place| reading::find_field(moment, &Target { sides: Vec::new(), ..place.clone() }))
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

/// Toasts that have gone, the browser's own boxes and its validation bubbles.
fn in_passing(moment: &Moment, subject: &Target, text: &str, case: Case) -> Option<Sighting> {
    let is_anywhere =
        message::is_message(subject) || (matches!(subject.kind, None | Some(Kind::Page)) && subject.name.is_none());
    let activity = &moment.activity;
    let dialogs = activity
        .dialogs
        .iter()
        .filter(|_| is_anywhere || subject.kind == Some(Kind::Dialog))
        .map(|dialog| &dialog.message);
    let flashes = activity
        .flashes
        .iter()
        .filter(|flash| {
            is_anywhere
                && !is_under_a_field(subject)
                && (flash.floating || rowcall_screen::Tone::of_flash(flash).is_some())
        })
        .map(|flash| &flash.text);
    let bubbles = message::bubbles(moment, subject).filter(|_| is_anywhere || subject.kind == Some(Kind::Tooltip));
    let found = dialogs.chain(flashes).chain(bubbles).find(|shown| contains_phrase(&tidy(shown), text, case))?;
    if is_denied(found, text, case) {
        return Some(Sighting::maybe(Finding::Resembles(excerpt(found))));
    }
    Some(Sighting::yes(Finding::Shows(excerpt(found))).marked(["passing".to_owned()]))
}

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
    match subject.kind {
        // What an empty list says is drawn beside its rows, or in their place.
        _ if is_in_a_list
            && crate::list::the_list(moment, &Target::of(Kind::List))
                .is_ok_and(|list| list.is_none_or(|list| list.is_empty())) =>
        {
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
            scope.map_or(vec![screen.all()], |scope| screen.regions(scope, focus))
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
        None | Some(Kind::Button | Kind::Badge | Kind::Link | Kind::Tab) => match reading::read(moment, subject) {
            Ok(readings) if !readings.is_empty() => readings
                .into_iter()
                .map(
                    |reading| {
                        if reading.element.role().is_field() { reading.element.field_group() } else { reading.region }
                    },
                )
                .collect(),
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
    if is_under_a_field(subject) || subject.kind == Some(Kind::Row) && subject.pick.is_some() { return true; }
    let anchors = subject.near.as_deref().map(|near| screen.anchors(near, focus));
    if let Some(anchors) = anchors {
        return !belongs_to_another_field(moment, subject, element)
            && anchors.iter().any(|anchor| element.distance(anchor.rect()) < 420);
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

fn lacking(moment: &Moment, subject: &Target, text: &str, regions: &[Region]) -> Sighting {
    let is_small =
        |region: &&Region| region.text().len() < 400 && region.text().len() < moment.screen.all().text().len();
    let near = regions.iter().chain([&moment.screen.all()]).find_map(|region| near_miss(*region, text));
    let told = || {
        message::candidates(moment, subject)
            .into_iter()
            .next()
            .map(|candidate| excerpt(&candidate.text))
            .filter(|_| message::is_message(subject) || subject.kind == Some(Kind::Dialog))
    };
    let instead = near
        .or_else(told)
        .or_else(|| regions.first().filter(is_small).map(|region| excerpt(region.text())))
        .filter(|instead| !instead.is_empty());
    let wrong = instead.as_deref().and_then(|instead| moment.screen.all().occurrences(instead, Case::Matters).pop());
    Sighting {
        rect: wrong.map(Element::rect).or(regions.first().filter(is_small).map(|region| region.rect())),
        ..Sighting::no(Finding::Lacks { text: text.to_owned(), instead })
    }
}

/// The line that differs least from the text, if it is close enough to be the same line gone wrong.
pub fn near_miss(region: Region, text: &str) -> Option<String> {
    let lines = region
        .text()
        .lines()
        .chain(region.runs().map(Element::text))
        .filter(|line| line.len() < text.len() * 2 + 8 && line.len() * 2 > text.len());
    let scored = lines.map(|line| (strsim::normalized_levenshtein(line, text), line));
    scored
        .filter(|(likeness, _)| (0.7..1.0).contains(likeness))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, line)| excerpt(line))
}

/// Text that can only be a value: it has digits or an address's marks, the case entered it, or the app showed it.
pub fn is_data(moment: &Moment, text: &str) -> bool {
    let has_marks = text.chars().any(|character| character.is_ascii_digit() || "@/_".contains(character))
        || text.split_whitespace().any(|word| word.trim_matches(['.', '-']).contains(['.', '-']));
    has_marks || is_data_of_the_case(moment, text)
}

fn is_data_of_the_case(moment: &Moment, text: &str) -> bool {
    moment.entries().iter().any(|entry| contains_phrase(text, entry.text, Case::Ignored))
        || moment.focus.earlier.iter().any(|earlier| contains_phrase(earlier.all().text(), text, Case::Ignored))
}

/// English testers capitalise every word of a label, and copy ends as a sentence does.
pub fn looks_like_a_label(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_title_case =
        words.len() > 1 && words.iter().all(|word| word.starts_with(char::is_uppercase) || word.len() <= 3);
    (is_title_case && words[1..].iter().any(|word| word.starts_with(char::is_uppercase)))
        || text.ends_with(['.', '!', '?'])
}
