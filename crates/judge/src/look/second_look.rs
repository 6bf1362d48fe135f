//! When a claim's subject cannot be pinned to a cell, a field or a caption, its words are looked for instead.
//!
//! Testers describe most places ("the timeline", "the counter", 상세 내용) in words that the page does not have. Text
//! that tells by itself bears such a claim out wherever the page's content shows it. A short value does so only where
//! something ties it to the subject.

use rowcall_core::{Check, Finding, Kind, Pick, Predicate, Target, Value};
use rowcall_screen::words::{has_term, key, meanings};
use rowcall_screen::{Case, Element, Fit, List, Name, same_value};

use crate::locate::field::find_field;
use crate::look::standing::{self, Standing};
use crate::moment::Moment;
use crate::readers::{chrome, copy, thing};
use crate::sighting::{Answer, Sighting, excerpt};
use crate::wording;

/// Some text, and where the sheet says that it is.
struct Sought {
    text: String,
    is_quoted: bool,
    /// It is all that its place holds.
    is_whole: bool,
    place: Target,
}

pub fn after(moment: &Moment, check: &Check, first: Sighting) -> Sighting {
    let is_open = match first.answer {
        Answer::No => !matches!(first.finding, Finding::Value(_) | Finding::RowDiffers { .. }),
        Answer::Maybe => {
            matches!(first.finding, Finding::NotIdentified(_) | Finding::ElsewhereOnly(_) | Finding::Resembles(_))
        }
        Answer::Yes | Answer::Likely => false,
    };
    let Some(sought) = Sought::of(moment, check).filter(|sought| is_open && !is_pinned(moment, &sought.place)) else {
        return first;
    };
    if moment.activity.downloads.iter().any(|file| file.complete && file.name == sought.text) {
        return Sighting::likely(Finding::Downloaded(sought.text));
    }
    let found = sought.occurrences(moment);
    let standings: Vec<Standing> = found.iter().map(|&found| standing::of(moment, &sought.place, found)).collect();
    let telling: Vec<Element> = (found.iter().zip(&standings))
        .filter(|&(&element, &standing)| sought.is_borne_out(moment, element, standing, found.len()))
        .map(|(&element, _)| element)
        .collect();
    let lacking = || {
        let instead = wording::near_miss(moment.screen.all(), &sought.text);
        Sighting::no(Finding::Lacks { text: sought.text.clone(), instead })
    };
    match (telling.first(), standings.iter().max()) {
        (Some(&element), _) => {
            let shown = Finding::Shows(excerpt(&shown_by(element.line())));
            Sighting::likely(shown).at(element).marked(telling.iter().map(|_| String::new()))
        }
        (None, None) if matches!(first.finding, Finding::NotIdentified(_)) && sought.is_surely_missing(moment) => {
            lacking()
        }
        (None, None) => first,
        (None, Some(Standing::Outside)) if first.answer == Answer::No => first,
        (None, Some(Standing::Outside)) if !moment.is_negated() => lacking(),
        (None, Some(&best)) if first.answer == Answer::No && best > Standing::Unsure => {
            Sighting::maybe(Finding::ElsewhereOnly(excerpt(&shown_by(found[0].line())))).at(found[0])
        }
        _ => first,
    }
}

fn shown_by(element: Element) -> String {
    if element.role().is_field() { element.value() } else { element.text().to_owned() }
}

/// The page has a column or a field with the subject's very name, and what that holds is the answer.
fn is_pinned(moment: &Moment, place: &Target) -> bool {
    let is_header = |name: &str| {
        let name = Name::new(name);
        moment.screen.lists().any(|list| list.header(&name).is_some_and(|(_, fit)| fit >= Fit::Start))
    };
    let is_a_label = !matches!(place.kind, Some(Kind::Row | Kind::Card | Kind::List | Kind::Dialog | Kind::Page));
    is_a_label && place.name.is_some() && (place.spellings().any(is_header) || find_field(moment, place).is_some())
}

impl Sought {
    fn of(moment: &Moment, check: &Check) -> Option<Self> {
        let subject = &check.subject;
        if chrome::is_about_it(check)
            || subject.kind == Some(Kind::File)
            || subject.places().any(|place| place.pick == Some(Pick::All))
        {
            return None;
        }
        match &check.predicate {
            Predicate::Says(value) | Predicate::Is(value) => Some(Self {
                text: moment.text_of(value)?,
                is_quoted: matches!(value, Value::Quoted(_)),
                is_whole: matches!(check.predicate, Predicate::Is(_)),
                place: subject.clone(),
            }),
            Predicate::Shown if matches!(subject.kind, None | Some(Kind::Row | Kind::Card | Kind::Badge)) => {
                // What is only said to be a record may be any part of a record's own page.
                let is_listed = subject.kind == Some(Kind::Row) && subject.within.is_none();
                let is_in_front =
                    |list: List| list.element().layer().is_some() == moment.screen.front_dialog().is_some();
                let has_a_table = moment
                    .screen
                    .main_list()
                    .is_some_and(|list| list.has_headers() && !list.is_empty() && is_in_front(list));
                let kind = is_listed.then_some(if has_a_table { Kind::List } else { Kind::Area });
                let place = Target { name: None, uncut: Vec::new(), quoted: false, kind, ..subject.clone() };
                let text = subject.name.clone().filter(|_| subject.pick.is_none())?;
                Some(Self { text, is_quoted: subject.quoted, is_whole: false, place })
            }
            _ => None,
        }
    }

    /// Where the app shows the text. What the case typed, and what the app only repeats of it, does not count.
    fn occurrences<'a>(&self, moment: &Moment<'a>) -> Vec<Element<'a>> {
        let screen = moment.screen;
        let entries = moment.entries();
        let typed_into: Vec<Element> = entries.iter().filter_map(|&entry| moment.field_of(entry)).collect();
        let was_searched_for = entries.iter().any(|entry| entry.field.is_search_box() && entry.text == self.text);
        let is_news = |message: Element| moment.before.is_some() && moment.is_new(message);
        let told: Vec<Element> =
            screen.messages().into_iter().map(|message| message.element).filter(|message| is_news(*message)).collect();
        let is_echo = |found: &Element| {
            typed_into.iter().any(|field| field.widget().contains(*found))
                || found.role().is_field() && entries.iter().any(|entry| entry.text == self.text)
                || !self.is_a_sentence() && told.iter().any(|message| message.contains(*found))
                || has_term("nothing", found.line().text()) && !has_term("nothing", &self.text)
                || was_searched_for && screen.record_of(*found).is_none()
        };
        let written = screen.all().occurrences(&self.text, if self.is_quoted { Case::Matters } else { Case::Ignored });
        let formatted = screen.all().runs().filter(|run| !self.is_quoted && same_value(&self.text, run.text()));
        let held = screen.all().fields().filter(|field| {
            !field.role().is_toggle() && !field.is_search_box() && same_value(&self.text, &field.value())
        });
        let mut found: Vec<Element> = Vec::new();
        for element in written.into_iter().chain(formatted).chain(held).filter(|found| !is_echo(found)) {
            let is_hidden = !element.role().is_field() && copy::is_out_of_sight(element);
            if !is_hidden && !found.iter().any(|known| known.contains(element)) {
                found.push(element);
            }
        }
        found
    }

    fn is_borne_out(&self, moment: &Moment, found: Element, standing: Standing, occurrences: usize) -> bool {
        let shown = shown_by(found);
        let stands_alone =
            same_value(&self.text, &shown) || Name::new(&self.text).fit(&Name::new(&shown)) >= Some(Fit::Bare);
        // A filter, a tab or a button offers the word whatever the record is.
        let is_offered = found.control().is_some_and(|control| control.role().is_pressable()) || found.is_navigation();
        let is_by_the_heading = || {
            let heading = moment.screen.headings().first().copied();
            heading.is_some_and(|heading| heading.distance(found.rect()) < 240)
        };
        let is_the_news = || {
            moment.before.is_some_and(|before| before.path() == moment.screen.path() || moment.has_written())
                && occurrences == 1
                && moment.is_new(found)
        };
        let is_contradicted = copy::is_denied(found.line().text(), &self.text, Case::Ignored)
            || wording::is_taken_back(found.line().region(), &self.text);
        !is_contradicted
            && match standing {
                Standing::Inside => stands_alone || !self.is_whole || self.tells_by_itself() && self.is_most_of(&shown),
                Standing::OnItsPage | Standing::Described if self.tells_by_itself() => {
                    (stands_alone || !self.is_whole || self.is_most_of(&shown))
                        && !self.is_there_for_another_reason(moment, found)
                        && (occurrences == 1 || self.text.split(' ').count() > 2)
                }
                Standing::OnItsPage => stands_alone && !is_offered && (is_by_the_heading() || occurrences == 1),
                Standing::Described => {
                    let is_the_records =
                        || !is_offered && is_by_the_heading() && moment.screen.record_of(found).is_none();
                    stands_alone && !found.is_navigation() && !self.is_a_number() && (is_the_news() || is_the_records())
                }
                Standing::Unsure | Standing::Outside => false,
            }
    }

    fn is_there_for_another_reason(&self, moment: &Moment, found: Element) -> bool {
        // After a save, words that the page had anyway say nothing of where they should have arrived.
        let is_old_news = moment.has_written()
            && !moment.is_new(found)
            && moment.before.is_some_and(|before| before.path() == moment.screen.path());
        let is_a_menu_entry = !self.text.contains('.')
            && found.is_navigation()
            && found.control().is_some()
            && (moment.before.is_none() || !moment.is_new(found));
        let is_in_another_row = moment.screen.record_of(found).is_some_and(|row| {
            row.list.len() > 1 && self.is_whole && moment.focus.record.as_deref() != Some(row.key())
        });
        is_in_another_row || is_old_news || is_a_menu_entry
    }

    /// Several words, or a code: hardly on the page for another reason.
    fn tells_by_itself(&self) -> bool {
        let is_a_code = self.text.len() >= 6 && self.text.contains(|character: char| character.is_ascii_punctuation());
        self.text.contains(' ') || is_a_code && !self.is_a_number()
    }

    /// "The timeline says "closed this issue"" leaves out who did, and when.
    fn is_most_of(&self, line: &str) -> bool {
        self.text.len() * 2 >= line.len()
    }

    fn is_a_sentence(&self) -> bool {
        self.text.split(' ').count() >= 3 && self.text.ends_with(['.', '!', '?', '다', '요'])
    }

    fn is_a_number(&self) -> bool {
        self.text.chars().all(|character| character.is_ascii_digit()) && self.text.len() < 4
    }

    fn is_surely_missing(&self, moment: &Moment) -> bool {
        let is_anywhere = !moment.screen.all().occurrences(&self.text, Case::Ignored).is_empty()
            || moment.screen.all().fields().any(|field| field.value().contains(&self.text));
        let is_partial = moment.screen.main_list().is_some_and(|list| list.is_partial());
        // An icon may be the very thing, and a label with the same words in another order may be meant.
        let is_unlike_anything = || {
            let has_its_words = |element: Element| element.is_seen() && element.fit(&Name::new(&self.text)).is_some();
            let is_a_blank = |icon: Element| icon.is_seen() && thing::is_an_unnamed_tool(icon);
            let may_be_an_icon = !meanings(&key(&self.text)).is_empty();
            !moment
                .screen
                .all()
                .elements()
                .any(|element| has_its_words(element) || may_be_an_icon && is_a_blank(element))
        };
        let is_a_label = wording::looks_like_a_label(&self.text)
            || moment.is_negated() && wording::describes_nothing(&self.text) && is_unlike_anything();
        !is_anywhere && !is_partial && (self.is_quoted || is_a_label)
    }
}
