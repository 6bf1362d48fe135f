//! What a step means by the words for the thing that it presses.

use rowcall_core::{Action, Kind, Language, Pick, Side, Target};

use super::pointing::several;
use super::{Stepper, paging};
use crate::clause::Read;
use crate::phrase::{Phrase, picked_row};
use crate::words::{Act, Fit, Mark, Meaning, Noun, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    /// The phrase as something to press. Where its words make no sense as a description, they are the label.
    pub(super) fn control(&self, phrase: Phrase<'a>) -> Read<Vec<Target>> {
        let mut phrase = without_on_top(phrase).operated();
        settle_header_checkbox(&mut phrase);
        settle_name(&mut phrase);
        if let Some((_, label, _)) = paging(&phrase).filter(|(before, ..)| before.is_empty()) {
            return Ok(vec![Target::named(label).inside(Target::of(Kind::Pager))]);
        }
        if phrase.owner.as_ref().is_some_and(|owner| owner.is(Kind::Calendar))
            && values::day_of_month(phrase.name).is_some()
        {
            phrase.name = phrase.name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        }
        // "the 17th in the calendar"
        if let (Some(Pick::Nth(day)), Some(calendar)) = (phrase.pick, phrase.owner.as_deref())
            && calendar.is(Kind::Calendar)
            && phrase.name.is_empty()
            && phrase.noun.is_none()
        {
            return Ok(vec![Target::named(day.to_string()).inside(calendar.target(self.memory)?)]);
        }
        if self.is_a_label_with_an_ordinal(&phrase) {
            phrase = Phrase { name: phrase.words, pick: None, marks: Vec::new(), uncut: Vec::new(), ..phrase };
        }
        let rows = phrase.owner.as_deref().filter(|_| phrase.is(Kind::Checkbox) && phrase.name.is_empty());
        if let Some(count) = several(&phrase).or(rows.and_then(several)) {
            return Ok((1..=count).map(|position| picked_row(Pick::Nth(position))).collect());
        }
        if has_its_noun_in_the_label(&phrase) {
            let (name, uncut) =
                if phrase.is_glossed() { (phrase.name, vec![phrase.words]) } else { (phrase.words, Vec::new()) };
            phrase = Phrase { name, noun: None, uncut, ..phrase };
        }
        if self.is_any_found_record(&phrase) {
            return Ok(vec![self.some_row()]);
        }
        // A place that is only described still hints at where to look: 연결된 일감의 [추가].
        if let Some(place) = phrase.owner.as_deref_mut().filter(|place| {
            place.amount.is_none()
                && !place.quoted
                && place.language == Language::Ko
                && place.scopes(self.memory).is_err()
        }) {
            *place = Phrase::literal(place.text, place.language);
        }
        let mut targets =
            phrase.targets(self.memory).or_else(|miss| whole_label(&phrase).ok_or(miss)?.targets(self.memory))?;
        let record = self.record_in_hand(&phrase);
        for target in &mut targets {
            if let Some(record) = record.filter(|_| target.within.is_none()) {
                target.sides.clear();
                target.within = Some(Box::new(Target::named(record).with_kind(Kind::Row)));
            }
            if has_its_place_in_the_label(&phrase) {
                *target = Target::named(phrase.text);
            }
        }
        Ok(targets)
    }

    /// "Click First day": inside a sentence, the capital makes it a label.
    fn is_a_label_with_an_ordinal(&self, phrase: &Phrase) -> bool {
        phrase.pick.is_some()
            && phrase.noun.is_none()
            && !phrase.quoted
            && !phrase.is_record()
            && scan::is_capitalised(phrase.text)
            && !self.clause.text.starts_with(phrase.text)
    }

    /// A row or a search result, with nothing to say which.
    fn is_any_found_record(&self, phrase: &Phrase) -> bool {
        let is_found_record = phrase.is_record()
            && (phrase.has_any(&[Mark::Found])
                || self.memory.keyword.is_some() && !scan::is_capitalised(phrase.name)
                || phrase.is(Kind::Row));
        is_found_record
            && phrase.pick.is_none()
            && phrase.relative.is_none()
            && !phrase.has_any(&[Mark::Added, Mark::Entered, Mark::New])
            && phrase.owner.as_ref().is_none_or(|owner| owner.is(Kind::List))
            && phrase.amount.is_none()
    }

    /// 'Find "Mug" and click its Edit button'
    fn record_in_hand(&self, phrase: &Phrase) -> Option<&String> {
        match &self.memory.last_action {
            Some(Action::Look(Some(record)))
                if self.follows && record.quoted && record.kind.is_none_or(|kind| kind == Kind::Row) =>
            {
                record.name.as_ref()
            }
            _ => self.memory.records.first().filter(|_| phrase.has(Mark::Its)),
        }
    }
}

/// 버튼 위에 마우스를 올린다: on the button, and not above it.
fn without_on_top(mut phrase: Phrase<'_>) -> Phrase<'_> {
    if phrase.is_position()
        && phrase.sides == [Side::Top]
        && let Some(owner) = phrase.owner.take()
    {
        phrase = *owner;
    }
    phrase
}

/// "Tick the checkbox in the table header": it is the list's first.
fn settle_header_checkbox(phrase: &mut Phrase) {
    let is_in_header = phrase.owner.as_ref().is_some_and(|owner| Noun::Header.ends(owner.text));
    if phrase.is(Kind::Checkbox) && phrase.name.is_empty() && is_in_header {
        (phrase.pick, phrase.owner) = (Some(Pick::Nth(1)), Some(Box::new(Phrase::of(Kind::List))));
    }
}

/// Takes off a last word that is no part of the label.
fn settle_name(phrase: &mut Phrase) {
    if let Some(name) = Word::Title.before(phrase.name).filter(|name| !phrase.quoted && Word::Contents.is(name)) {
        (phrase.name, phrase.noun) = (name, Some(Noun::Ui(Kind::Heading)));
    }
    // "the Developer role": the common noun only says what the label is.
    let class = scan::last_word(phrase.name);
    if phrase.has(Mark::Article)
        && phrase.noun.is_none()
        && !phrase.quoted
        && scan::is_capitalised(phrase.name)
        && scan::is_lowercase(class)
        && Word::Field.is(class)
    {
        phrase.uncut.push(phrase.name);
        phrase.name = scan::upto(phrase.name, class);
    }
    // "the next page arrow"
    if let Some(name) = Word::Arrow
        .before_as(phrase.name, Fit::Apart)
        .filter(|name| Word::Neighbour.after(name).is_some() && !phrase.quoted)
    {
        phrase.name = name;
    }
}

/// The noun is not of something to press, or stands alone, so it is a word of the label.
fn has_its_noun_in_the_label(phrase: &Phrase) -> bool {
    let is_vacant = phrase.name.is_empty()
        && phrase.pick.is_none()
        && phrase.marks.is_empty()
        && phrase.sides.is_empty()
        && phrase.near.is_none();
    let is_a_label = phrase.noun.is_some_and(|noun| {
        !noun.is_control()
            && !matches!(
                noun,
                Noun::Ui(Kind::Row | Kind::Card | Kind::Image | Kind::Area | Kind::Heading | Kind::Badge)
            )
            && noun != Noun::Item
    }) || opens_with_a_command(phrase)
        || phrase.noun == Some(Noun::Filter) && crate::binding::names_an_operation(phrase.name)
        || (is_vacant
            && phrase.noun.is_some()
            && (scan::is_capitalised(phrase.text) || matches!(phrase.noun, Some(Noun::Filter | Noun::Ui(Kind::Menu)))));
    is_a_label
        && !phrase.quoted
        && phrase.pick.is_none()
        && phrase.relative.is_none()
        && phrase.amount.is_none()
        && !phrase.has_any(&[Mark::That, Mark::Picked, Mark::Added])
}

/// "Create new entry" is a label, though its last word is a noun.
fn opens_with_a_command(phrase: &Phrase) -> bool {
    let is_command = crate::words::Verb::at_start(phrase.text)
        .is_some_and(|(verb, _)| verb.act == Some(Act::Command) && verb.form == crate::words::Form::Base);
    is_command
        && matches!(phrase.kind(), Some(Kind::Row | Kind::Card | Kind::Image))
        && phrase.owner.is_none()
        && (phrase.name.ends_with(" new") || !phrase.name.contains(' '))
}

/// All the words as one label, if they are written as one.
fn whole_label<'a>(phrase: &Phrase<'a>) -> Option<Phrase<'a>> {
    let is_written_as_label = phrase.noun.is_some_and(Noun::is_control)
        || (scan::is_capitalised(phrase.text)
            || phrase.language == Language::Ko && phrase.marks.is_empty() && phrase.relative.is_none())
            && !phrase.quoted;
    let name = phrase.text.strip_prefix("the ").unwrap_or(phrase.words);
    let (name, kind) = Noun::at_end(name)
        .and_then(|(noun, rest)| match noun {
            Noun::Ui(kind) if noun.is_control() => Some((rest, Some(kind))),
            _ => None,
        })
        .unwrap_or((name, None));
    let whole = Phrase {
        name,
        noun: kind.map(Noun::Ui),
        owner: phrase.owner.clone(),
        sides: phrase.sides.clone(),
        language: phrase.language,
        text: phrase.text,
        ..Phrase::default()
    };
    (is_written_as_label && scan::quotes(name).next().is_none() && !name.is_empty()).then_some(whole)
}

/// "Open in new tab" may be a label as a whole.
fn has_its_place_in_the_label(phrase: &Phrase) -> bool {
    let may_be_whole = phrase.language == Language::En
        && !phrase.quoted
        && phrase.owner.as_ref().is_some_and(|owner| {
            owner.noun.is_none()
                && owner.marks.is_empty()
                && !owner.quoted
                && !owner.text.contains(char::is_uppercase)
                && !scan::is_code(owner.text)
        });
    may_be_whole && phrase.noun.is_none() && scan::is_capitalised(phrase.text) && phrase.text.len() > phrase.name.len()
}
