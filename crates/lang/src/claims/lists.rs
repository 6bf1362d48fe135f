//! Claims about what every row of a list has.

use rowcall_core::{Comparison, Kind, Pick, Predicate, Target, Value};

use super::Claimer;
use crate::clause::{Read, Role, unread};
use crate::phrase::{Phrase, Relative, picked_row};
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

pub(super) fn every_row() -> Target {
    picked_row(Pick::All)
}

pub(super) fn column(name: &str) -> Target {
    let name = Mark::Article.after(name).or(Mark::Its.after(name)).unwrap_or(name);
    Target { pick: Some(Pick::All), ..Target::named(scan::unquoted(name)).with_kind(Kind::Column) }
}

impl<'a> Claimer<'a, '_> {
    /// Every row has what the relative clause asks for, or with a negative verb, none has.
    pub(super) fn filtered(&mut self, thing: &Phrase<'a>, is_every: bool) -> Read<()> {
        let (name, text, exact) = match thing.relative {
            Some(Relative::Where { column, value, exact }) => (Some(column), value, exact),
            Some(Relative::Having(had)) => {
                let had_phrase = Phrase::read(had, thing.language);
                let before_field = Word::Field
                    .before(had_phrase.words)
                    .filter(|value| !value.is_empty() && values::referent(&had_phrase, None, self.memory).is_none());
                match values::split_field(had_phrase.words, self.memory) {
                    Some((column, value)) => (Some(column), value, true),
                    None => (None, before_field.unwrap_or(had), false),
                }
            }
            _ => return unread(thing.text),
        };
        let value = Phrase::read(text, thing.language);
        let predicate =
            match self.period(&value).or_else(|| super::bounds::bound(text).filter(|_| name.is_some())).or_else(|| {
                values::referent(&value, name, self.memory)
                    .map(|value| if exact { Predicate::Is(value) } else { Predicate::Says(value) })
            }) {
                Some(predicate) => predicate,
                None => {
                    let is_described = !value.quoted
                        && (value.marks.iter().any(|mark| *mark != Mark::Article)
                            || value.amount.is_some()
                            || Comparison::at_end(text).is_some()
                            || Comparison::at_start(text).is_some());
                    if is_described || value.words.is_empty() || value.owner.is_some() {
                        return unread(text);
                    }
                    value.vet()?;
                    let value = Value::Text(if value.quoted { value.name } else { value.words }.to_owned());
                    if exact { Predicate::Is(value) } else { Predicate::Says(value) }
                }
            };
        match (self.negated || !is_every, &predicate) {
            (false, _) => self.assert_plainly(name.map_or(every_row(), column), predicate),
            (true, Predicate::Is(Value::Text(text)) | Predicate::Says(Value::Text(text)))
                if exact && text.starts_with(char::is_alphabetic)
                    || name.is_none_or(|name| Word::Naming.before_as(name, Fit::Affix).is_some()) =>
            {
                self.assert(Target::named(text).with_kind(Kind::Row), Predicate::Shown)
            }
            (true, _) => return unread(thing.text),
        }
        Ok(())
    }

    /// 해당 기간: between the two dates that the case entered.
    fn period(&self, value: &Phrase) -> Option<Predicate> {
        if let Some((from, to)) = value.text.split_once('~') {
            return Some(Predicate::Between(Value::Text(from.trim().to_owned()), Value::Text(to.trim().to_owned())));
        }
        let is_date = |value: &&Value| {
            value.literal().is_none_or(|text| text.starts_with(|letter: char| letter.is_ascii_digit()))
        };
        let dates: Vec<_> = self.memory.entered.iter().map(|(_, value)| value).filter(is_date).collect();
        match dates[..] {
            _ if !Word::Period.ends(value.text) => None,
            [Value::Text(range)] if range.contains('~') => self.period(&Phrase::read(range, value.language)),
            [from, to] => Some(Predicate::Between(from.clone(), to.clone())),
            _ => None,
        }
    }

    /// "Only X": every row says X.
    pub(super) fn only(&mut self, thing: &Phrase<'a>, list: &Target) -> Read<()> {
        thing.vet()?;
        if self.negated || thing.owner.as_ref().is_some_and(|owner| !owner.is(Kind::List)) {
            return unread(thing.text);
        }
        let name = if thing.quoted {
            thing.name
        } else {
            Word::Record.before_as(thing.name, Fit::Apart).filter(|rest| !rest.is_empty()).unwrap_or(thing.name)
        };
        let name = name.strip_suffix(" 상태").unwrap_or(name);
        // No row says 1월, though its date may lie in it.
        if name.starts_with(|letter: char| letter.is_ascii_digit()) && name.ends_with(['월', '년', '일']) {
            return unread(thing.text);
        }
        let name = self.memory.literal(
            if thing.quoted || thing.noun.is_some() || name.len() < thing.name.len() { name } else { thing.words },
            thing.language,
        );
        let within = Some(Box::new(list.clone())).filter(|list| list.name.is_some());
        self.assert_plainly(Target { within, ..every_row() }, Predicate::Says(Value::Text(name)));
        Ok(())
    }

    /// "each title", 모든 행의 상태, 조회된 상품의 상품명: a column in every row.
    pub(super) fn every_cell(&self, field: &Phrase<'a>) -> Read<Option<Target>> {
        let is_every = |phrase: &Phrase| {
            phrase.pick == Some(Pick::All)
                || phrase.has(Mark::Found)
                    && phrase.is_record()
                    && (self.clause.has(Adverb::Each) || phrase.name.ends_with('s') || self.memory.keyword.is_some())
        };
        let is_each = self.clause.has(Adverb::Each);
        let owner = field.owner.as_deref().or(self.thread.owner.as_ref().filter(|_| field.noun.is_none()));
        let is_in_every_row = owner.is_some_and(|owner| {
            is_every(owner)
                || is_each
                    && (owner.is(Kind::List) || owner.is_record() && owner.marks.is_empty() && owner.amount.is_none())
        });
        let is_column =
            matches!(field.kind(), None | Some(Kind::Column)) && !field.name.is_empty() && !field.is_record();
        if is_column
            && (is_in_every_row
                || field.pick == Some(Pick::All)
                || is_each
                    && field.owner.is_none()
                    && (field.is(Kind::Column)
                        || self
                            .thread
                            .last
                            .iter()
                            .any(|check| matches!(check.predicate, Predicate::Count(..) | Predicate::Total(_)))
                        || values::is_field_name(field.name)
                            && !self.clause.text.contains(',')
                            && ["모두", "전부"].iter().any(|all| self.clause.text.contains(all))))
        {
            field.vet()?;
            return Ok(Some(column(
                Noun::Ui(Kind::Row).after(field.name).filter(|name| values::is_field_name(name)).unwrap_or(field.name),
            )));
        }
        let are_rows = (field.is_record() || field.is(Kind::List))
            && field.relative.is_none()
            && (is_every(field) || is_each && field.marks.is_empty());
        let are_results = field.is(Kind::List)
            && field.is_plural
            && self.clause.outcome == Some(Outcome::Contain)
            && self.clause.peek(Role::Object).is_none()
            && self.clause.text.contains("keyword");
        Ok((are_rows || are_results).then(every_row))
    }
}
