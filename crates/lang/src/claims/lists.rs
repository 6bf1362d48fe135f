//! Claims about a list's rows: how many there are, what they all have, and their order.

use rowcall_core::{Comparison, Kind, Language, Pick, Predicate, SortKey, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase, Relative};
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Order, Outcome, Word};
use crate::{scan, values};

fn every_row() -> Target {
    Target { pick: Some(Pick::All), ..Target::of(Kind::Row) }
}

fn column(name: &str) -> Target {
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
        let list = holder
            .map_or(Ok(Target::of(Kind::List)), |holder| holder.clone().without(&[Mark::Only]).target(self.memory))?;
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
            && thing.language == Language::En
            && !thing.name.contains(' ');
        let are_records = thing.is_record()
            || is_plain_noun
            || (thing.name.is_empty()
                && thing.noun.is_none_or(|noun| matches!(noun, Noun::Ui(Kind::List | Kind::Card | Kind::Option))));
        let is_only = (thing.has(Mark::Only) || self.clause.has(Adverb::Only))
            && matches!(thing.kind(), None | Some(Kind::Row | Kind::List))
            && place.is_none_or(|place| place.is(Kind::List) || place.is(Kind::File) || place.is_position());
        let is_filtered =
            thing.relative.is_some() && (are_records || thing.noun.is_none() && (is_only || thing.name.ends_with('s')));
        if is_filtered {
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
        let is_results = thing.is(Kind::List)
            && thing.name.is_empty()
            && (thing.text.contains("결과") || thing.text.contains("esults"));
        let is_a_label = scan::is_capitalised(thing.name) && outcome != Outcome::List && place.is_some()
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
        match self.negated {
            true => self.assert_plainly(list, Predicate::Count(Comparison::Exactly, 0)),
            false if is_some => self.assert(Target { name: Some(thing.name.to_owned()), ..list }, Predicate::Shown),
            false => self.assert(list, Predicate::Shown),
        }
        Ok(true)
    }

    pub(super) fn count(&mut self, amount: Amount, list: Target) -> Read<()> {
        // What remains after a filter is a new count, not the old one.
        if self.clause.outcome == Some(Outcome::Stay) && !self.clause.verb.starts_with("유지") {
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
        let predicate = match self.period(&value).or_else(|| {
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
                if name.is_none_or(|name| Word::Naming.before_as(name, Fit::Affix).is_some()) =>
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
                || is_each && field.owner.is_none() && field.is(Kind::Column))
        {
            field.vet()?;
            return Ok(Some(column(field.name)));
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

    /// Reads a clause about order, whatever its verb. False if it is about something else.
    pub(super) fn order(&mut self, outcome: Outcome) -> Read<bool> {
        let is_about_order = matches!(
            outcome,
            Outcome::Sort
                | Outcome::Show
                | Outcome::List
                | Outcome::Be
                | Outcome::Appear
                | Outcome::Become
                | Outcome::Stay
                | Outcome::Start
                | Outcome::End
        );
        if !is_about_order {
            return Ok(false);
        }
        if outcome == Outcome::Start
            && self
                .clause
                .peek(Role::Subject)
                .or(self.clause.peek(Role::Object))
                .and_then(crate::words::Verb::at_end)
                .is_some_and(|(verb, _)| verb.outcome == Some(Outcome::Download))
        {
            return self.downloaded().map(|()| true);
        }
        if matches!(outcome, Outcome::Start | Outcome::End) {
            let is_list = self.clause.peek(Role::Subject).is_some_and(|text| {
                Some(Phrase::read(text, self.clause.language))
                    .is_some_and(|list| list.is(Kind::List) || list.is_record())
            });
            let Some(first) = self.clause.take(&[Role::With, Role::To]).filter(|_| is_list) else {
                return unread(self.clause.text);
            };
            self.clause.take(&[Role::Subject]);
            self.row_at(if outcome == Outcome::Start { Pick::Nth(1) } else { Pick::Last }, first);
            return Ok(true);
        }
        let found = self
            .clause
            .parts
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, part)| Some((at, direction(part, outcome == Outcome::Sort)?)));
        let Some((at, (order, key))) = found else { return self.in_sequence(outcome) };
        let sorted = self.clause.parts.remove(at);
        let by = self
            .clause
            .take(&[Role::By, Role::To])
            .map(|part| Word::Order.before(part.text).unwrap_or(part.text).trim_end_matches(['을', '를']));
        let things = [
            self.clause.take(&[Role::Subject]),
            self.clause.take(&[Role::Subject, Role::Object]),
            self.clause.take(&[Role::At, Role::From]),
        ];
        let mut named = things.into_iter().flatten().filter(|part| {
            Some(self.clause.phrase(*part)).is_some_and(|thing| {
                !thing.is(Kind::List)
                    && !Word::Record.ends(thing.words)
                    && !thing.is_record()
                    && !thing.is(Kind::Page)
                    && (thing.language == Language::Ko
                        || !thing.name.ends_with('s')
                        || values::is_field_name(thing.name))
            })
        });
        let part = named.next_back();
        let key = Some(key)
            .filter(|key| !key.is_empty() && !Word::Record.is(key))
            .or(by)
            .map(|key| Phrase::read(key, self.clause.language))
            .or(part.map(|part| self.clause.phrase(part)));
        let subject = match key {
            Some(key) => self
                .subjects(
                    &Phrase { noun: Some(Noun::Ui(Kind::Column)), owner: None, ..key.clone() }.without(&[Mark::Its]),
                )?
                .pop()
                .filter(|_| key.relative.is_none())
                .map_or_else(|| unread(sorted.uncut), Ok)?,
            None => match &self.memory.last_action {
                Some(rowcall_core::Action::Click(header)) if header.kind == Some(Kind::Column) => header.clone(),
                _ => Target::of(Kind::List),
            },
        };
        let (descending, by) = match order {
            Order::Ascending | Order::Descending => (order == Order::Descending, SortKey::Natural),
            Order::Oldest | Order::Newest => (order == Order::Newest, SortKey::Date),
            Order::Alphabetical | Order::ReverseAlphabetical => (order != Order::Alphabetical, SortKey::Alphabet),
        };
        self.timing = Timing::Plain;
        self.assert(subject, Predicate::Sorted { descending, by });
        if let Some(first) = self.clause.take(&[Role::Starting]) {
            self.row_at(Pick::Nth(1), first);
        }
        Ok(true)
    }

    fn row_at(&mut self, pick: Pick, name: Part<'a>) {
        let value = Value::Text(self.memory.literal(name.text, self.clause.language));
        self.assert(Target { pick: Some(pick), ..Target::of(Kind::Row) }, Predicate::Says(value));
    }

    /// "A, B, C 순으로", "in this order: A, B, C".
    fn in_sequence(&mut self, outcome: Outcome) -> Read<bool> {
        let listed = |part: &Part<'a>| {
            let items =
                Word::Order.before(part.text).filter(|_| matches!(part.role, Role::To | Role::At)).or(Word::Order
                    .after(Mark::Article.after(part.text).unwrap_or(part.text))
                    .filter(|_| part.role == Role::At));
            items
                .or(self.clause.has(Adverb::InOrder).then_some(part.text))
                .filter(|items| items.contains([',', '>', '→']))
        };
        let own = self.clause.parts.iter().enumerate().rev().find_map(|(at, part)| Some((at, listed(part)?)));
        let lines = match own {
            Some((at, items)) => {
                self.clause.parts.remove(at);
                vec![items]
            }
            None if (self.clause.has(Adverb::InOrder) || outcome == Outcome::Sort)
                && !self.thread.details.is_empty() =>
            {
                std::mem::take(&mut self.thread.details)
            }
            None if self.clause.has(Adverb::InOrder) => return unread(self.clause.text),
            None => return Ok(false),
        };
        let items = lines
            .iter()
            .flat_map(|line| scan::split(line, |word| word == "," || word == "and" || scan::is_arrow(word)));
        let mut items: Vec<_> = items.map(scan::unquoted).collect();
        let thing = self.take_things().pop().or_else(|| self.clause.take_place(&[Role::At, Role::From]));
        let own_noun = items
            .last()
            .and_then(|last| Noun::at_end(last))
            .filter(|(noun, rest)| noun.is_control() && !rest.is_empty());
        if let (Some((_, rest)), Some(last)) = (own_noun, items.last_mut()) {
            *last = rest;
        }
        self.clause.take_if(|part| {
            matches!(part.role, Role::At | Role::From)
                && Noun::at_end(part.text).is_some_and(|(noun, _)| noun.is_holder())
        });
        let subject = match own_noun.map(|found| found.0).or(thing.as_ref().and_then(|thing| thing.noun)) {
            Some(Noun::Header | Noun::Ui(Kind::Column)) => Target::of(Kind::Column),
            Some(Noun::Ui(Kind::Menu | Kind::Tab | Kind::Option | Kind::Select)) => Target::of(Kind::Menu),
            Some(noun) if noun.is_control() => return unread(self.clause.text),
            _ => Target::of(Kind::List),
        };
        if let Some(amount) = thing.and_then(|thing| thing.amount) {
            self.count(amount, subject.clone())?;
        }
        self.assert(subject, Predicate::InOrder(items.into_iter().map(str::to_owned).collect()));
        Ok(true)
    }
}

fn is_one(amount: Option<Amount>) -> bool {
    amount.is_some_and(|amount| amount.number == 1 && amount.comparison == Comparison::Exactly)
}

/// The order that a part names, and the column that it names beside it: "price ascending", 낮은 가격순.
fn direction<'a>(part: &Part<'a>, is_sorted: bool) -> Option<(Order, &'a str)> {
    let text = Mark::Article.after(part.text).filter(|_| Order::at_start(part.text).is_none()).unwrap_or(part.text);
    if part.role == Role::Starting || scan::unquote(text).is_some() {
        return None;
    }
    let (text, aside) = scan::split_aside(text);
    let bare = Word::Order.before_as(text, Fit::Affix).filter(|rest| !rest.is_empty());
    let is_marked = is_sorted
        || part.uncut.ends_with("부터")
        || text.contains("est to ")
        || bare.is_some()
        || text.ends_with("first")
        || text.ends_with("ally");
    let at_end = Order::at_end(text)
        .or_else(|| Order::at_end(bare?))
        .map(|(order, key)| (order, Word::Order.before(key).unwrap_or(key)));
    let at_start =
        || Order::at_start(bare.unwrap_or(text)).map(|(order, key)| (order, Word::Order.after(key).unwrap_or(key)));
    let (order, key) = at_end.or_else(at_start).or_else(|| Some((Order::of(aside?)?, text)))?;
    let key = scan::trim(key);
    let key = key.strip_prefix("of ").or(key.strip_prefix("by ")).unwrap_or(key);
    (is_marked || key.starts_with(char::is_alphabetic) && text.contains(" order ")).then_some((order, key))
}
