//! Claims about the words on the screen, read where they are claimed.

use rowcall_core::text::tidy;
use rowcall_core::{Finding, Kind, Pick, Target, Trait, Value};
use rowcall_screen::words::{has_term, key, meanings};
use rowcall_screen::{Case, Element, Fit, Message, Name, Region, Role, Tone, contains_phrase};

use crate::locate::field::find_field;
use crate::locate::listing;
use crate::locate::placement::{belongs_to_another_field, is_bounded, is_placed, is_under_a_field, regions};
use crate::moment::{Entry, Moment};
use crate::readers::{message, value};
use crate::sighting::{Answer, Sighting, excerpt, identity};
use crate::wording::{is_data, is_taken_back, looks_like_a_label, near_miss, word_by_word};

pub fn says(moment: &Moment, subject: &Target, expected: &Value) -> Sighting {
    let Some(text) = moment.text_of(expected) else { return Sighting::maybe(Finding::NoValue) };
    if let Some(in_values) = in_values(moment, subject, &text) {
        return in_values;
    }
    let is_quoted = matches!(expected, Value::Quoted(_));
    let sighting = find(moment, subject, &text, if is_quoted { Case::Matters } else { Case::Ignored });
    if sighting.is_yes() {
        return sighting;
    }
    let loosely = if is_quoted {
        without_full_stop(moment, subject, &text).or_else(|| in_another_case(moment, subject, &text))
    } else {
        word_by_word(moment, subject, &text)
    };
    let may_be_a_description = || {
        sighting.answer == Answer::No
            && matches!(expected, Value::Text(_))
            && (describes_a_row(moment, subject, &text)
                || describes_the_page(moment, subject, &text, &sighting.finding))
    };
    match loosely {
        Some(loosely) => loosely,
        None if may_be_a_description() => Sighting::maybe(Finding::NotIdentified(text)),
        None => sighting,
    }
}

/// What all rows say is read row by row. A field may say it in its value, or else beside it.
fn in_values(moment: &Moment, subject: &Target, text: &str) -> Option<Sighting> {
    let is_field = matches!(subject.kind, Some(Kind::Field | Kind::SearchBox | Kind::Select | Kind::Button))
        || subject.kind.is_none()
            && subject.within.is_none()
            && moment.screen.column(subject, &moment.focus).is_none()
            && find_field(moment, subject).is_some();
    let is_of_all_rows =
        subject.pick == Some(Pick::All) && matches!(subject.kind, Some(Kind::Row | Kind::Column) | None);
    let has_values = is_of_all_rows || is_field && (subject.name.is_some() || subject.kind != Some(Kind::Button));
    has_values.then(|| value::contains(moment, subject, text)).filter(|sighting| !is_field || sighting.is_yes())
}

/// American style puts the sentence's own full stop inside its last quote.
fn without_full_stop(moment: &Moment, subject: &Target, quote: &str) -> Option<Sighting> {
    let ends_the_sentence =
        ["\"", "'"].iter().any(|mark| moment.claim.source.text.ends_with(&format!("{quote}{mark}")));
    let bare = quote.strip_suffix('.').filter(|bare| ends_the_sentence && bare.is_ascii())?;
    let is_all_of_it = |sighting: &Sighting| matches!(&sighting.finding, Finding::Shows(line) if line.ends_with(bare));
    Some(find(moment, subject, bare, Case::Matters)).filter(is_all_of_it)
}

/// A quote may differ in case only where the page's style capitalises it.
fn in_another_case(moment: &Moment, subject: &Target, quote: &str) -> Option<Sighting> {
    let any_case = Some(find(moment, subject, quote, Case::Ignored)).filter(Sighting::is_yes)?;
    let places = moment.screen.all().occurrences(quote, Case::Ignored);
    let is_drawn_so = places.into_iter().any(|found| found.subtree().any(|run| run.is(Trait::Capitalised)));
    Some(match any_case.finding.clone() {
        Finding::Shows(shown) if !is_drawn_so => {
            Sighting { answer: Answer::Maybe, finding: Finding::Resembles(shown), ..any_case }
        }
        _ => any_case,
    })
}

/// "Has a flag" and "with a salary" describe a row; they are not its text.
fn describes_a_row(moment: &Moment, subject: &Target, text: &str) -> bool {
    let is_a_column =
        moment.screen.lists().any(|list| list.header(&Name::new(text)).is_some_and(|(_, fit)| fit >= Fit::Bare));
    let is_an_icon = !meanings(&key(text)).is_empty() && !moment.entries().iter().any(|entry| entry.text == text);
    let is_a_word = text.starts_with(char::is_lowercase) && !is_data(moment, text);
    subject.kind == Some(Kind::Row) && (is_a_column || is_an_icon || is_a_word)
}

/// The words have no place, resemble nothing on the page, and look like neither a value nor a label.
fn describes_the_page(moment: &Moment, subject: &Target, text: &str, finding: &Finding) -> bool {
    let has_place = !matches!(subject.kind, None | Some(Kind::Page | Kind::Window)) || subject.name.is_some();
    let has_near_miss = matches!(finding, Finding::Lacks { instead: Some(_), .. });
    !has_place && !has_near_miss && !is_data(moment, text) && !looks_like_a_label(text)
}

fn find(moment: &Moment, subject: &Target, text: &str, case: Case) -> Sighting {
    if let Some(passing) = in_passing(moment, subject, text, case) {
        return passing;
    }
    let mut everywhere = moment.screen.all().occurrences(text, case);
    everywhere.retain(|found| !is_an_echo(moment, subject, text, *found));
    let search = Search { moment, subject, text, case, everywhere, regions: regions(moment, subject) };
    search
        .in_its_place()
        .or_else(|| search.as_icon_or_captioned())
        .or_else(|| search.in_a_field())
        .or_else(|| search.elsewhere())
        .unwrap_or_else(|| lacking(moment, subject, text, &search.regions))
}

/// Some text, where the screen has it, and where it should be.
struct Search<'m, 'a> {
    moment: &'m Moment<'a>,
    subject: &'m Target,
    text: &'m str,
    case: Case,
    everywhere: Vec<Element<'a>>,
    regions: Vec<Region<'a>>,
}

impl Search<'_, '_> {
    fn in_its_place(&self) -> Option<Sighting> {
        let Self { moment, subject, text, case, .. } = *self;
        let is_message = message::is_message(subject);
        let is_there = |found: &Element| {
            // The link that opens something is not its message.
            let is_label = is_message
                && found.control().is_some_and(|control| {
                    matches!(control.role(), Role::Link | Role::Button) && control.text() == found.text()
                });
            self.regions.iter().any(|region| region.contains(*found)) && !is_label && is_placed(moment, subject, *found)
        };
        let there: Vec<Element> = self.everywhere.iter().copied().filter(is_there).collect();
        let found = *there.iter().find(|found| moment.is_new(found.line())).or(there.first())?;
        let is_contradicted = is_message && there.iter().all(|found| is_denied(found.line().text(), text, case))
            || there.iter().all(|found| is_taken_back(found.line().region(), text));
        if is_contradicted || is_out_of_sight(found) {
            return Some(Sighting::maybe(Finding::Resembles(excerpt(found.line().text()))).at(found));
        }
        let is_in_a_message =
            |found: Element| moment.screen.messages().iter().any(|message| message.element.contains(found));
        let mark =
            |&found: &Element| if is_message && is_in_a_message(found) { identity(found) } else { String::new() };
        Some(Sighting::yes(Finding::Shows(excerpt(found.line().text()))).at(found).marked(there.iter().map(mark)))
    }

    /// An icon's words are its label, and a line may carry its own caption.
    fn as_icon_or_captioned(&self) -> Option<Sighting> {
        let (subject, name) = (self.subject, Name::new(self.text));
        let as_icon = self.regions.iter().flat_map(|region| region.elements()).find(|icon| {
            icon.is_seen() && icon.role().is_pressable() && icon.is_icon() && icon.fit(&name) >= Some(Fit::Bare)
        });
        let captioned = self.everywhere.iter().copied().find(|found| {
            subject.kind.is_none()
                && subject.within.is_none()
                && subject.spellings().any(|label| contains_phrase(found.line().text(), label, Case::Ignored))
                && found.line().text().len() < 160
        });
        let found = as_icon
            .filter(|_| !message::is_message(subject) && subject.name.is_some())
            .or(captioned)
            .filter(|found| is_placed(self.moment, subject, *found))?;
        Some(Sighting::likely(Finding::Shows(excerpt(&found.title()))).at(found))
    }

    fn in_a_field(&self) -> Option<Sighting> {
        let Self { moment, subject, text, case, .. } = *self;
        let holds_it = |field: &Element| {
            contains_phrase(&field.value(), text, case) && !moment.focus.has_touched(*field) && !field.is_search_box()
        };
        let field = self
            .regions
            .iter()
            .flat_map(|region| region.fields())
            .find(holds_it)
            .filter(|_| !message::is_message(subject))?;
        Some(Sighting::likely(Finding::Shows(excerpt(&field.value()))).at(field))
    }

    /// Where the place has no sure edges, text outside it may still be what is meant.
    fn elsewhere(&self) -> Option<Sighting> {
        let Self { moment, subject, text, case, .. } = *self;
        let is_open_place = matches!(subject.kind, Some(Kind::Dialog | Kind::Tooltip | Kind::Calendar));
        let is_sure_place = !self.regions.is_empty()
            && subject.sides.is_empty()
            && subject.near.is_none()
            && (is_bounded(subject) || is_open_place);
        let must_be_new = is_open_place || message::is_message(subject);
        let may_be_meant = |found: &Element| {
            !belongs_to_another_field(moment, subject, *found)
                && (!must_be_new || moment.is_new(*found))
                && !is_sure_place
        };
        if let Some(found) = self.everywhere.iter().copied().find(may_be_meant) {
            return Some(Sighting::maybe(Finding::ElsewhereOnly(excerpt(found.line().text()))).at(found));
        }
        let is_a_native_tip = moment.last_touched().is_some_and(|pointed| {
            subject.kind == Some(Kind::Tooltip)
                && pointed.lineage().take(3).any(|element| contains_phrase(&element.node().title, text, case))
        });
        is_a_native_tip.then(|| Sighting::maybe(Finding::ElsewhereOnly(text.to_owned())))
    }
}

/// The page has the text, and nobody can read it.
pub fn is_out_of_sight(found: Element) -> bool {
    found.is_drawn_in_its_background() || found.region().runs().all(Element::is_covered)
}

/// The app repeats what was entered when it finds nothing for it, refuses it or confirms it.
fn is_an_echo(moment: &Moment, subject: &Target, text: &str, found: Element) -> bool {
    let screen = moment.screen;
    let has_no_results =
        || has_term("nothing", found.line().text()) || screen.record_of(found).is_none() && listing::is_empty(moment);
    let is_in_a_refusal =
        || screen.messages().iter().any(|message| message.tone == Tone::Error && message.element.contains(found));
    // "Ann was added" proves the message, and not that Ann is anywhere or gone.
    let is_only_named_in_a_message = || {
        let names_it = |message: &Message| {
            message.element.contains(found)
                && text.len() * 2 < message.element.text().len()
                && moment.is_new(message.element)
        };
        let is_the_cases = moment.focus.record.as_deref().is_some_and(|record| record.contains(text))
            || moment.entries().iter().any(|entry| entry.text == text);
        moment.has_written()
            && (is_the_cases || subject.kind != Some(Kind::Page))
            && screen.messages().iter().any(names_it)
    };
    let was_entered =
        |entry: &Entry| entry.text == text && (entry.field.is_search_box() && has_no_results() || is_in_a_refusal());
    !message::is_message(subject) && (moment.entries().iter().any(was_entered) || is_only_named_in_a_message())
}

/// "Not saved" has the word "saved" in it.
pub fn is_denied(shown: &str, text: &str, case: Case) -> bool {
    let mut sentences = shown
        .split_inclusive(['.', '!', ':', '\n'])
        .filter(|sentence| contains_phrase(sentence, text, case))
        .peekable();
    text.split(' ').count() <= 3
        && !message::has_negation(text)
        && sentences.peek().is_some()
        && sentences.all(message::has_negation)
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
            is_anywhere && !is_under_a_field(subject) && (flash.floating || Tone::of_flash(flash).is_some())
        })
        .map(|flash| &flash.text);
    let bubbles = message::bubbles(moment, subject).filter(|_| is_anywhere || subject.kind == Some(Kind::Tooltip));
    let found = dialogs.chain(flashes).chain(bubbles).find(|shown| contains_phrase(&tidy(shown), text, case))?;
    if is_denied(found, text, case) {
        return Some(Sighting::maybe(Finding::Resembles(excerpt(found))));
    }
    Some(Sighting::yes(Finding::Shows(excerpt(found))).marked(["passing".to_owned()]))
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
