//! Claims about a list's rows: how many there are, what they all have, and their order.

use rowcall_core::{Comparison, Kind, Language, Pick, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase, Relative};
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

pub(super) fn every_row() -> Target {
    Target { pick: Some(Pick::All), ..Target::of(Kind::Row) }
}

pub(super) fn column(name: &str) -> Target {
    let name = Mark::Article.after(name).or(Mark::Its.after(name)).unwrap_or(name);
    Target { pick: Some(Pick::All), ..Target::named(scan::unquoted(name)).with_kind(Kind::Column) }
}

impl<'a> Claimer<'a, '_> {
    /// Whether the amount after these words counts them, as in 상품이 3건, and is not their value.
    pub(super) fn is_counted(&self, things: Part<'a>) -> bool {
        let things = self.clause.phrase(things);
        things.is_record()
            || things.is(Kind::List)
            || things.has(Mark::Only)
            || things.quoted
            || things.relative.is_some()
    }

    pub(super) fn counted(
        &mut self,
        things: Part<'a>,
        amount: Part<'a>,
        places: &[Phrase<'a>],
        outcome: Outcome,
    ) -> Read<()> {
        let mut things = self.clause.phrase(things);
        // 한 건도 없다
        let is_none = self.negated && amount.uncut.ends_with('도');
        things.amount = Amount::of(amount.text).filter(|_| !is_none);
        self.things(vec![things], places, outcome)
    }

    /// Reads a phrase that counts or filters records. False if it does neither.
    pub(super) fn rows(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<bool> {
        let holder = place
            .or(thing.owner.as_deref())
            .filter(|place| matches!(place.kind(), Some(Kind::List | Kind::File | Kind::Select)));
        // After a download, "it" is the file.
        let file = self.thread.last_subject().filter(|last| {
            last.kind == Some(Kind::File) && self.clause.outcome == Some(Outcome::Contain) && place.is_none()
        });
        let list = holder.map_or(Ok(file.cloned().unwrap_or(Target::of(Kind::List))), |holder| {
            holder.clone().without(&[Mark::Only]).target(self.memory)
        })?;
        let amount = thing
            .amount
            .or(thing.aside.and_then(Amount::of).filter(|_| thing.is(Kind::List) || thing.is_record()))
            .filter(|amount| amount.counts_items());
        if let Some(owner) = thing
            .owner
            .as_deref()
            .filter(|owner| amount.is_some() && holder.is_none_or(|holder| holder.text != owner.text))
        {
            // 총 25건 중 10건
            let Some(total) = owner.amount.filter(|total| total.counts_items()) else { return unread(thing.text) };
            self.count(Amount { is_total: true, ..total }, list.clone())?;
        }
        let is_plain_noun = thing.noun.is_none()
            && !thing.quoted
            && amount.is_some()
            && (thing.language == Language::En
                || (holder.is_some() || self.memory.has_narrowed()) && !is_one(amount) && !thing.has(Mark::Only))
            && !thing.name.contains(' ');
        // "28 property cards", "2 lines", 테이블 row 6개
        let is_plain_noun = is_plain_noun
            || amount.is_some()
                && !thing.quoted
                && match thing.noun {
                    Some(Noun::Ui(Kind::Card | Kind::Row)) => {
                        Word::Record.is(thing.name) || Word::Field.is(thing.name) || Noun::Ui(Kind::List).is(thing.name)
                    }
                    Some(Noun::Copy) => thing.noun_word.starts_with("line") && thing.name.is_empty(),
                    Some(Noun::Ui(Kind::Area | Kind::File)) => {
                        thing.name.is_empty()
                            && thing.language == Language::En
                            && matches!(outcome, Outcome::Stay | Outcome::List)
                    }
                    _ => false,
                };
        let are_records = thing.is_record()
            || is_plain_noun
            || (thing.name.is_empty()
                && thing.noun.is_none_or(|noun| matches!(noun, Noun::Ui(Kind::List | Kind::Card | Kind::Option))));
        let is_only = (thing.has(Mark::Only) || self.clause.has(Adverb::Only))
            && matches!(thing.kind(), None | Some(Kind::Row | Kind::List | Kind::Card))
            && place.is_none_or(|place| place.is(Kind::List) || place.is(Kind::File) || place.is_position());
        let is_filtered =
            thing.relative.is_some() && (are_records || thing.noun.is_none() && (is_only || thing.name.ends_with('s')));
        // "4 unread messages": the rows show that by their look, so the count has to do.
        let is_styled = !thing.quoted
            && [thing.words, thing.name]
                .iter()
                .any(|words| Word::Styled.after(words).is_some_and(|rest| Word::Record.after(rest).is_some()))
            && (amount.is_some() || is_only);
        if is_styled {
            amount.ok_or_else(|| Miss::Unread(thing.text.to_owned()))?;
        } else if is_filtered {
            self.filtered(
                thing,
                is_only
                    || thing.pick == Some(Pick::All)
                    || outcome == Outcome::List
                    || outcome == Outcome::Filter
                    || thing.name.ends_with('s')
                    || thing.language == Language::Ko,
            )?;
        } else if is_only && !are_records && (amount.is_none() || !is_one(amount)) {
            self.only(thing, &list)?;
        } else if let Some(amount) = amount.filter(|_| {
            !are_records
                && thing.language == Language::Ko
                && !thing.quoted
                && place.is_none()
                && !self.memory.has_narrowed()
                && !is_one(amount)
                && thing.marks.is_empty()
        }) {
            return self.counted_things(thing, amount).map(|()| true);
        } else if amount.is_some() && !are_records && !thing.is(Kind::List) {
            if thing.noun.is_some_and(|noun| noun != Noun::Ui(Kind::Row))
                || !is_one(amount) && !thing.quoted && !Word::Record.ends(thing.name)
            {
                return unread(thing.text);
            }
            let record =
                Phrase { amount: None, noun: Some(Noun::Ui(Kind::Row)), ..thing.clone() }.without(&[Mark::Only]);
            match is_one(amount) {
                true => self.subjects(&record)?.into_iter().for_each(|row| self.assert(row, Predicate::Shown)),
                false => self.only(thing, &list)?,
            }
        } else if amount.is_none() {
            return self.whole_list(thing, list, place, outcome);
        } else if thing.has_any(&[Mark::Picked, Mark::That, Mark::Added]) {
            return Ok(false);
        }
        if let Some(amount) = amount {
            let is_elsewhere =
                place.is_some_and(|place| holder.is_none() && !place.is_position() && !place.is(Kind::Page));
            // In "Spring Release shows 4 issues", the figure stands beside the name.
            if let Some(holder) = place.filter(|place| {
                is_elsewhere
                    && place.noun.is_none()
                    && scan::is_capitalised(place.text)
                    && self.clause.outcome == Some(Outcome::Show)
                    && scan::reaches(thing.text, place.text)
                    && !Word::Basket.ends(place.name)
            }) {
                self.assert(holder.target(self.memory)?, Predicate::Says(Value::Text(thing.text.to_owned())));
                return Ok(true);
            }
            // members에서 2건 is a figure that the page gives for a name.
            if is_elsewhere
                && place.is_some_and(|place| {
                    place.noun.is_none() && place.language == Language::Ko && place.name.is_ascii()
                })
            {
                return unread(self.clause.text);
            }
            let list = if is_elsewhere {
                list.inside(place.map(|place| place.target(self.memory)).transpose()?.unwrap_or_default())
            } else {
                list
            };
            let list =
                if thing.is(Kind::Option) && list.kind == Some(Kind::List) { Target::of(Kind::Select) } else { list };
            match outcome {
                Outcome::Add => self.assert(list, Predicate::Moves { up: true, by: Some(f64::from(amount.number)) }),
                _ => self.count(amount, list)?,
            }
        }
        Ok(true)
    }

    /// "Orders are listed", 검색 결과가 없다.
    fn whole_list(
        &mut self,
        thing: &Phrase<'a>,
        list: Target,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<bool> {
        let is_plural = thing.language == Language::Ko
            || thing.name.ends_with('s')
            || thing.is_plural
            || thing.name == "data"
            || self.negated && thing.marks.is_empty();
        let is_general = thing.pick.is_none_or(|pick| pick == Pick::All)
            && thing.relative.is_none()
            && thing.marks.iter().all(|mark| {
                matches!(mark, Mark::Article | Mark::Valid | Mark::Found | Mark::Existing | Mark::Whole | Mark::All)
            });
        let is_results = thing.is(Kind::List) && thing.name.is_empty() && Word::Results.ends(thing.noun_word);
        let is_a_label = scan::is_capitalised(thing.name) && outcome != Outcome::List && place.is_some()
            || scan::is_capitalised(thing.text)
                && thing.marks.is_empty()
                && thing.noun.is_none()
                && outcome == Outcome::Hide
            || place.is_some_and(|place| !place.is(Kind::List) && !place.is_position() && !place.is(Kind::Page));
        let is_some = outcome == Outcome::List
            && thing.language == Language::En
            && thing.noun.is_none()
            && Word::Record.before(thing.name).is_some_and(|rest| !rest.is_empty())
            && thing.name.ends_with('s')
            && !self.negated;
        if !(is_general && is_plural && (thing.is_record() || is_results || is_some))
            || is_a_label
            || matches!(outcome, Outcome::Add | Outcome::Become | Outcome::Fill)
            || thing.owner.as_ref().is_some_and(|owner| !owner.is(Kind::List))
        {
            return Ok(false);
        }
        if outcome == Outcome::Filter || (thing.pick == Some(Pick::All) && !self.negated) {
            return unread(thing.text);
        }
        let keyword =
            self.memory.keyword.clone().filter(|_| Word::Matching.after(thing.words).is_some() && !self.negated);
        if let Some(keyword) = keyword {
            self.assert(every_row(), Predicate::Says(Value::Text(keyword)));
            return Ok(true);
        }
        match self.negated {
            true => self.assert_plainly(list, Predicate::Count(Comparison::Exactly, 0)),
            false if is_some => self.assert(Target { name: Some(thing.name.to_owned()), ..list }, Predicate::Shown),
            false => self.assert(list, Predicate::Shown),
        }
        Ok(true)
    }

    pub(super) fn count(&mut self, amount: Amount, list: Target) -> Read<()> {
        // What remains after a filter is a new count, not the old one.
        if self.clause.outcome == Some(Outcome::Stay) && !self.clause.uses(Word::Keeping) {
            self.timing = Timing::Plain;
        }
        match amount.comparison {
            Comparison::Exactly if amount.is_total && list.kind == Some(Kind::List) => {
                self.assert(list, Predicate::Total(amount.number))
            }
            comparison => self.assert(list, Predicate::Count(comparison, amount.number)),
        }
        Ok(())
    }

    /// 워크스페이스 2개 counts a list by that name. With more words, as in 예상 사용자 1,204명, it is a figure and its label.
    fn counted_things(&mut self, thing: &Phrase<'a>, amount: Amount) -> Read<()> {
        thing.vet()?;
        match thing.noun {
            None if !thing.name.contains(' ') => self.count(amount, Target::named(thing.name).with_kind(Kind::List)),
            None if amount.comparison == Comparison::Exactly => {
                self.assert(Target::named(thing.words), Predicate::Shown);
                Ok(())
            }
            _ => unread(thing.text),
        }
    }

    /// Every row has what the relative clause asks for, or with a negative verb, none has.
    fn filtered(&mut self, thing: &Phrase<'a>, is_every: bool) -> Read<()> {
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
    fn only(&mut self, thing: &Phrase<'a>, list: &Target) -> Read<()> {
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

fn is_one(amount: Option<Amount>) -> bool {
    amount.is_some_and(|amount| amount.number == 1 && amount.comparison == Comparison::Exactly)
}
