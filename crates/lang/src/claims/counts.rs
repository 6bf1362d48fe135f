//! Claims about which rows a list has, and how many.

use rowcall_core::{Comparison, Kind, Language, Pick, Predicate, Target, Timing, Value};

use super::Claimer;
use super::lists::every_row;
use crate::clause::{Miss, Part, Read, unread};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Adverb, Mark, Meaning, Noun, Outcome, Word};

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
        let list = self.list_meant(holder, place)?;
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
        let are_records = self.are_records(thing, amount, holder.is_some(), outcome);
        let is_only = (thing.has(Mark::Only) || self.clause.has(Adverb::Only))
            && matches!(thing.kind(), None | Some(Kind::Row | Kind::List | Kind::Card))
            && place.is_none_or(|place| place.is(Kind::List) || place.is(Kind::File) || place.is_position());
        let is_filtered =
            thing.relative.is_some() && (are_records || thing.noun.is_none() && (is_only || thing.name.ends_with('s')));
        if is_styled(thing) && (amount.is_some() || is_only) {
            amount.ok_or_else(|| Miss::Unread(thing.text.to_owned()))?;
        } else if is_filtered {
            let is_every = is_only
                || thing.pick == Some(Pick::All)
                || outcome == Outcome::List
                || outcome == Outcome::Filter
                || thing.name.ends_with('s')
                || thing.language == Language::Ko;
            self.filtered(thing, is_every)?;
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
            self.counted_record(thing, amount, &list)?;
        } else if amount.is_none() {
            return self.whole_list(thing, list, place, outcome);
        } else if thing.has_any(&[Mark::Picked, Mark::That, Mark::Added]) {
            return Ok(false);
        }
        if let Some(amount) = amount {
            self.count_in_place(thing, amount, list, place.filter(|_| holder.is_none()), outcome)?;
        }
        Ok(true)
    }

    /// The list that holds the rows. After a download, "it" is the file.
    fn list_meant(&self, holder: Option<&Phrase<'a>>, place: Option<&Phrase<'a>>) -> Read<Target> {
        let file = self.thread.last_subject().filter(|last| {
            last.kind == Some(Kind::File) && self.clause.outcome == Some(Outcome::Contain) && place.is_none()
        });
        holder.map_or(Ok(file.cloned().unwrap_or(Target::of(Kind::List))), |holder| {
            holder.clone().without(&[Mark::Only]).target(self.memory)
        })
    }

    /// Whether the words stand for a list's rows in general, and name none of them.
    fn are_records(&self, thing: &Phrase, amount: Option<Amount>, is_held: bool, outcome: Outcome) -> bool {
        let is_plain_noun = thing.noun.is_none()
            && !thing.quoted
            && amount.is_some()
            && (thing.language == Language::En
                || (is_held || self.memory.has_narrowed()) && !is_one(amount) && !thing.has(Mark::Only))
            && !thing.name.contains(' ');
        // "28 property cards", "2 lines", 테이블 row 6개
        let is_a_row_noun = amount.is_some()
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
        thing.is_record()
            || is_plain_noun
            || is_a_row_noun
            || (thing.name.is_empty()
                && thing.noun.is_none_or(|noun| matches!(noun, Noun::Ui(Kind::List | Kind::Card | Kind::Option))))
    }

    /// A name with a count: one record is shown, and of several, every row says the name.
    fn counted_record(&mut self, thing: &Phrase<'a>, amount: Option<Amount>, list: &Target) -> Read<()> {
        if thing.noun.is_some_and(|noun| noun != Noun::Ui(Kind::Row))
            || !is_one(amount) && !thing.quoted && !Word::Record.ends(thing.name)
        {
            return unread(thing.text);
        }
        let record = Phrase { amount: None, noun: Some(Noun::Ui(Kind::Row)), ..thing.clone() }.without(&[Mark::Only]);
        match is_one(amount) {
            true => self.subjects(&record)?.into_iter().for_each(|row| self.assert(row, Predicate::Shown)),
            false => self.only(thing, list)?,
        }
        Ok(())
    }

    /// "The table shows 10 rows". The place is one that is not itself the list.
    fn count_in_place(
        &mut self,
        thing: &Phrase<'a>,
        amount: Amount,
        list: Target,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
        let place = place.filter(|place| !place.is_position() && !place.is(Kind::Page));
        // In "Spring Release shows 4 issues", the figure stands beside the name.
        if let Some(holder) = place.filter(|place| {
            place.noun.is_none()
                && scan::is_capitalised(place.text)
                && self.clause.outcome == Some(Outcome::Show)
                && scan::reaches(thing.text, place.text)
                && !Word::Basket.ends(place.name)
        }) {
            self.assert(holder.target(self.memory)?, Predicate::Says(Value::Text(thing.text.to_owned())));
            return Ok(());
        }
        // members에서 2건 is a figure that the page gives for a name.
        if place.is_some_and(|place| place.noun.is_none() && place.language == Language::Ko && place.name.is_ascii()) {
            return unread(self.clause.text);
        }
        let list = match place {
            Some(place) => list.inside(place.target(self.memory)?),
            None => list,
        };
        let list =
            if thing.is(Kind::Option) && list.kind == Some(Kind::List) { Target::of(Kind::Select) } else { list };
        match outcome {
            Outcome::Add => self.assert(list, Predicate::Moves { up: true, by: Some(f64::from(amount.number)) }),
            _ => self.count(amount, list)?,
        }
        Ok(())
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
}

/// "4 unread messages": the rows show that by their look, so the count has to do.
fn is_styled(thing: &Phrase) -> bool {
    !thing.quoted
        && [thing.words, thing.name]
            .iter()
            .any(|words| Word::Styled.after(words).is_some_and(|rest| Word::Record.after(rest).is_some()))
}

fn is_one(amount: Option<Amount>) -> bool {
    amount.is_some_and(|amount| amount.number == 1 && amount.comparison == Comparison::Exactly)
}
