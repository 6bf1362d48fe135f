//! Claims about a message whose exact words the sheet does not give.

use rowcall_core::text::{is_hangul, tidy};
use rowcall_core::{Claim, Finding, Kind, Predicate, Target, Value};
use rowcall_screen::words::{has_term, is_term, key};
use rowcall_screen::{Case, Element, LayerKind, Name, Tone, contains_phrase};

use crate::locate::placement;
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt, identity};

pub struct Candidate<'a> {
    pub text: String,
    tone: Tone,
    element: Option<Element<'a>>,
}

pub fn is_message(subject: &Target) -> bool {
    matches!(subject.kind, Some(Kind::Toast | Kind::Message | Kind::ErrorMessage | Kind::SuccessMessage))
}

/// Whether the evidence is a field's complaint, which may come up before the form is sent.
pub fn is_complaint(moment: &Moment, sighting: &Sighting) -> bool {
    moment.screen.messages().iter().any(|message| {
        message.tone == Tone::Error
            && sighting.touches(message.element)
            && message.element.layer().is_none_or(|layer| layer.kind == LayerKind::Dialog)
    })
}

/// The browser's own validation messages for the field that the subject belongs to.
pub fn bubbles<'m>(moment: &'m Moment, subject: &Target) -> impl Iterator<Item = &'m String> {
    let regions = subject.within.as_ref().or(subject.near.as_ref()).map(|_| placement::regions(moment, subject));
    let is_its = move |field| {
        regions.as_ref().is_none_or(|regions| {
            moment.screen.element(field).is_some_and(|field| regions.iter().any(|region| region.contains(field)))
        })
    };
    moment.activity.bubbles.iter().filter(move |bubble| is_its(bubble.field)).map(|bubble| &bubble.message)
}

/// Whatever told the user something at this moment, the new first.
pub fn candidates<'a>(moment: &Moment<'a>, subject: &Target) -> Vec<Candidate<'a>> {
    let screen = moment.screen;
    let is_placed = subject.within.is_some() || subject.near.is_some();
    let regions = placement::regions(moment, &Target { kind: Some(Kind::Message), ..subject.clone() });
    let is_there = |element: Element| regions.iter().any(|region| region.contains(element));
    let alerts = screen
        .layers_of(LayerKind::Dialog)
        .map(|dialog| dialog.element)
        .filter(|dialog| dialog.region().fields().next().is_none() && dialog.text().len() < 500);
    let on_screen = screen
        .messages()
        .into_iter()
        .map(|message| (message.element, message.tone))
        .chain(alerts.map(|alert| (alert, Tone::of_words(alert.text()))));
    let mut found: Vec<Candidate> = on_screen
        .filter(|(element, _)| is_there(*element))
        .map(|(element, tone)| Candidate { text: element.text().to_owned(), tone, element: Some(element) })
        .collect();
    found.sort_by_cached_key(|candidate| candidate.element.is_some_and(|element| !moment.is_new(element)));
    let activity = &moment.activity;
    let flashes = activity.flashes.iter().filter_map(|flash| Some((&flash.text, Tone::of_flash(flash)?)));
    let dialogs = activity.dialogs.iter().map(|dialog| (&dialog.message, Tone::of_words(&dialog.message)));
    let passing =
        flashes.chain(dialogs).filter(|_| !is_placed).chain(bubbles(moment, subject).map(|text| (text, Tone::Error)));
    passing.map(|(text, tone)| Candidate { text: tidy(text), tone, element: None }).chain(found).collect()
}

/// What the sheet says of a message.
struct Gist<'w> {
    words: &'w [String],
    tone: Option<Tone>,
    is_about_trouble: bool,
    reports_a_deed: bool,
}

impl<'w> Gist<'w> {
    fn of(moment: &Moment, subject: &Target, words: &'w [String]) -> Self {
        let sentence = &moment.claim.source.text;
        let tone = match subject.kind {
            Some(Kind::ErrorMessage) => Some(Tone::Error),
            Some(Kind::SuccessMessage) => Some(Tone::Success),
            _ => None,
        };
        let is_about_trouble = tone == Some(Tone::Error) || Tone::of_words(sentence) == Tone::Error;
        Self { words, tone, is_about_trouble, reports_a_deed: has_term("reported_deeds", sentence) }
    }

    fn fits_message(&self, message: &Candidate) -> bool {
        let has_the_tone = match self.tone {
            Some(tone) => message.tone == tone || (message.tone == Tone::Neutral && !self.words.is_empty()),
            None => self.words.is_empty() || self.is_not_denied_by(&message.text, message.tone),
        };
        has_the_tone && self.is_told_by(&message.text)
    }

    fn fits_line(&self, line: &str) -> bool {
        let tone = Tone::of_words(line);
        let has_the_tone = if self.words.is_empty() {
            self.tone == Some(tone) && line.contains(' ')
        } else {
            self.is_not_denied_by(line, tone)
        };
        has_the_tone && self.is_told_by(line)
    }

    /// "Could not be deleted" has the word "deleted" too.
    fn is_not_denied_by(&self, text: &str, tone: Tone) -> bool {
        let affirms = |sentence: &str| self.has_its_words_in(sentence) && !has_negation(sentence);
        tone != Tone::Error || self.is_about_trouble || text.split_inclusive(['.', '\n']).any(affirms)
    }

    /// "A message that it was deleted" is not borne out by "Choose what to delete".
    fn is_told_by(&self, text: &str) -> bool {
        let is_a_request = || self.reports_a_deed && !has_term("done", text);
        self.has_its_words_in(text) && !is_a_request()
    }

    fn has_its_words_in(&self, text: &str) -> bool {
        self.words.iter().all(|word| conveys(text, word))
    }
}

pub fn mentions(moment: &Moment, subject: &Target, words: &[String]) -> Sighting {
    let should_go = moment.claim.check().is_some_and(|check| check.negated || check.predicate == Predicate::Gone);
    if let Some(quoted) = quoted_earlier(moment).filter(|_| words.is_empty() && should_go) {
        match moment.screen.all().occurrences(quoted, Case::Matters).pop() {
            Some(standing) => return Sighting::yes(Finding::Shows(excerpt(standing.text()))).at(standing),
            None if !moment.is_negated() => return Sighting::no(Finding::NoMessage),
            None => {}
        }
    }
    let (gist, candidates) = (Gist::of(moment, subject, words), candidates(moment, subject));
    in_a_message(moment, &gist, &candidates)
        .or_else(|| in_a_new_line(moment, subject, &gist))
        .unwrap_or_else(|| told_instead(moment, gist.tone, &candidates))
}

fn in_a_message(moment: &Moment, gist: &Gist, candidates: &[Candidate]) -> Option<Sighting> {
    let fitting: Vec<&Candidate> = candidates.iter().filter(|candidate| gist.fits_message(candidate)).collect();
    let first = fitting.first()?;
    // A banner that every page carries is not this step's message.
    if first.element.is_some_and(|element| first.tone == Tone::Neutral && !moment.is_new(element)) {
        return None;
    }
    let is_same_document = moment.before.is_none_or(|before| before.is_same_document(moment.screen));
    let marks = fitting.iter().map(|candidate| match candidate.element {
        Some(element) if is_same_document || candidate.tone != Tone::Neutral => identity(element),
        Some(element) => element.text().to_owned(),
        None => "passing".to_owned(),
    });
    let sighting = Sighting::yes(Finding::Shows(excerpt(&first.text))).marked(marks);
    Some(first.element.map_or(sighting.clone(), |element| sighting.at(element)))
}

/// A page need not mark its message as one.
fn in_a_new_line(moment: &Moment, subject: &Target, gist: &Gist) -> Option<Sighting> {
    let (lines, regions) = (moment.new_lines(), placement::regions(moment, subject));
    let is_telling = gist.words.concat().contains(' ') || gist.words.len() > 1;
    let conveys_it = |line: &&Element| {
        gist.fits_line(line.text())
            && line.control().is_none()
            && regions.iter().any(|region| region.contains(**line))
            && (is_telling || lines.len() <= 6)
    };
    let line = *lines.iter().find(conveys_it).filter(|_| moment.before.is_some() || is_telling)?;
    Some(Sighting::likely(Finding::Shows(excerpt(line.text()))).at(line))
}

/// Other words may mean the same. Only silence, or a message of the opposite tone, says no.
fn told_instead(moment: &Moment, wanted: Option<Tone>, candidates: &[Candidate]) -> Sighting {
    let lines = moment.new_lines();
    let is_new = |candidate: &&Candidate| candidate.element.is_none_or(|element| moment.is_new(element));
    let is_opposite =
        |candidate: &Candidate| wanted.is_some_and(|tone| candidate.tone != Tone::Neutral && candidate.tone != tone);
    let sounds_like_it = |line: &Element| {
        if moment.is_negated() && wanted.is_some() {
            Some(Tone::of_words(line.text())) == wanted
        } else {
            Tone::of_words(line.text()) != Tone::Neutral || lines.len() <= 3
        }
    };
    let sentence = lines
        .iter()
        .find(|line| line.control().is_none() && moment.screen.record_of(**line).is_none() && sounds_like_it(line));
    let other = candidates.iter().filter(is_new).find(|candidate| !is_opposite(candidate));
    match (other, candidates.iter().find(is_new), sentence) {
        (Some(other), ..) => Sighting::maybe(Finding::Resembles(excerpt(&other.text))),
        (None, Some(opposite), _) => Sighting::no(Finding::Shows(excerpt(&opposite.text))),
        (None, None, Some(line)) if moment.before.is_some() => {
            Sighting::maybe(Finding::Resembles(excerpt(line.text()))).at(*line)
        }
        _ => Sighting::no(Finding::NoMessage),
    }
}

pub fn has_negation(text: &str) -> bool {
    has_term("negations", text)
}

/// Whether the message has the word in any form.
fn conveys(text: &str, word: &str) -> bool {
    let (lower, text) =
        (word.to_lowercase(), &text.replace("can't", "cannot").replace("n't", " not").replace("cannot", "cannot, not"));
    if is_term("fillers", &lower)
        || is_term("auxiliaries", &lower)
        || contains_phrase(text, word, Case::Ignored)
        || Name::new(text).has_word(&key(word))
    {
        return true;
    }
    if word.chars().all(is_hangul) {
        return text.split(|character| !is_hangul(character)).any(|own| own.starts_with(word))
            || word.chars().count() > 3 && text.replace(' ', "").contains(word);
    }
    let stem =
        ["ing", "ion", "ed", "es", "s", "e"].iter().find_map(|ending| lower.strip_suffix(ending)).unwrap_or(&lower);
    stem.len() >= 4
        && stem.chars().all(char::is_alphabetic)
        && text.to_lowercase().split(|character: char| !character.is_alphabetic()).any(|own| own.starts_with(stem))
}

/// "The message goes away" speaks of the one that an earlier step's claim quoted, however the page marks it up.
fn quoted_earlier<'a>(moment: &Moment<'a>) -> Option<&'a String> {
    let earlier =
        moment.story.plan.claims.iter().filter(|claim| claim.step < moment.claim.step).filter_map(Claim::check);
    earlier.rev().find_map(|check| match &check.predicate {
        Predicate::Says(Value::Quoted(text)) if !check.negated => Some(text),
        _ => None,
    })
}
