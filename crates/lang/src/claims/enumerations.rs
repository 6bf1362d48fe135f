//! Claims that name a list's rows one by one, or say what each of them holds.

use rowcall_core::{Comparison, Kind, Language, Pick, Predicate, Target, Timing, Value};

use super::Claimer;
use super::lists::{column, every_row};
use crate::clause::{Read, Role};
use crate::phrase::{Amount, Phrase, Relative, picked_row};
use crate::words::{Mark, Meaning, Noun, Outcome, Unit, Word, without_article};
use crate::{korean, scan, values};

impl<'a> Claimer<'a, '_> {
    /// 가, 나, 다 3건 and 가, 나만: these rows and no others. Their names may hold any particle.
    pub(super) fn enumeration(&mut self, outcome: Outcome) -> Read<bool> {
        use Outcome::{Appear, Expand, List, Show, Stay};
        let mut named = self.clause.parts.iter().skip_while(|part| matches!(part.role, Role::At | Role::From));
        let (Some(first), Some(last)) = (named.next().copied(), self.clause.parts.last().copied()) else {
            return Ok(false);
        };
        let is_listing = matches!(outcome, Show | List | Appear | Stay | Expand)
            && self.clause.language == Language::Ko
            && !self.negated
            && matches!(last.role, Role::Subject | Role::Object)
            && scan::reaches(last.text, first.text);
        let text = scan::spanning(self.clause.text, first.text, last.text);
        if !is_listing || !scan::reaches(first.text, self.clause.text) {
            return Ok(false);
        }
        let mut names = scan::split(text, |word| word == ",");
        if names.len() == 1 {
            names = korean::conjuncts(text).into_iter().map(|(name, _)| name).collect();
        }
        let count = names.len() as u32;
        let Some(final_name) = names.last_mut().filter(|_| count > 1) else { return Ok(false) };
        let counted = scan::words(final_name).skip(1).find(|word| {
            Amount::at_start(scan::from(final_name, word)).is_some_and(|(amount, noun)| {
                amount.number == count
                    && amount.unit == Some(Unit::Items)
                    && !noun.contains(' ')
                    && !Noun::of(noun).is_some_and(Noun::is_control)
            })
        });
        *final_name = counted.map_or(*final_name, |word| scan::upto(final_name, word));
        let is_control = |name: &&str| {
            Noun::at_end(name).is_some_and(|(noun, _)| noun.is_control()) || Amount::at_end(name).is_some()
        };
        let are_found = (self.memory.keyword.is_some() || self.memory.folder.is_some())
            && names.iter().all(|name| name.starts_with(['\'', '"']));
        if !(counted.is_some() || last.only && (outcome == List || are_found)) || names.iter().any(is_control) {
            return Ok(false);
        }
        self.clause.parts.retain(|part| !scan::reaches(part.text, first.text));
        let place = self.clause.take_place(&[Role::At, Role::From]).filter(|place| !place.is_position());
        let list = match place.map(|place| place.target(self.memory)).transpose()? {
            Some(list) if list.kind == Some(Kind::List) => list,
            Some(place) if place.kind != Some(Kind::Page) => Target::of(Kind::List).inside(place),
            _ => Target::of(Kind::List),
        };
        self.timing = Timing::Plain;
        self.assert(list.clone(), Predicate::Count(Comparison::Exactly, count));
        for name in names {
            self.assert(
                Target::named(scan::unquoted(name)).with_kind(Kind::Row).inside(list.clone()),
                Predicate::Shown,
            );
        }
        Ok(true)
    }

    /// ORD-1부터 ORD-9까지: the first row and the last.
    pub(super) fn span(&mut self, outcome: Outcome) -> bool {
        let is_key = |text: &&str| scan::is_code(text) && text.starts_with(char::is_alphabetic) && !text.contains(' ');
        let ends = self.clause.peek(Role::From).filter(is_key).zip(self.clause.peek(Role::Until).filter(is_key));
        let Some((first, last)) = ends.filter(|_| matches!(outcome, Outcome::Show | Outcome::List)) else {
            return false;
        };
        self.clause.parts.retain(|part| part.text != first && part.text != last && !Noun::Ui(Kind::List).is(part.text));
        for (pick, name) in [(Pick::Nth(1), first), (Pick::Last, last)] {
            self.assert(picked_row(pick), Predicate::Says(Value::Text(name.to_owned())));
        }
        true
    }

    /// 'None of them has the status "Cancelled"': no row holds that value.
    pub(super) fn none_has(&mut self) -> Read<bool> {
        let [rows, value] = self.clause.parts[..] else { return Ok(false) };
        if !Word::NoneOfThem.is(rows.text) || self.negated || value.role != Role::Object {
            return Ok(false);
        }
        let value = self.clause.phrase(value);
        value.vet()?;
        let name = self.labelled(&value).map_or(value.name, |(_, value)| value);
        self.clause.parts.clear();
        (self.negated, self.timing) = (true, Timing::Plain);
        self.assert(Target::named(name).with_kind(Kind::Row), Predicate::Shown);
        Ok(true)
    }

    /// 'A row with type "Leave" and status "Pending"'. False unless the phrase gives a row several values.
    pub(super) fn row_with_values(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>) -> Read<bool> {
        let Some(Relative::Having(had)) = thing.relative else { return Ok(false) };
        let cells: Option<Vec<_>> =
            Phrase::read_list(had, thing.language).iter().map(|cell| self.labelled(cell)).collect();
        let is_one = thing.is_record() && !thing.is_plural && !thing.name.ends_with('s') && thing.amount.is_none();
        let Some(cells) = cells.filter(|cells| is_one && cells.len() > 1) else { return Ok(false) };
        if self.negated {
            return crate::clause::unread(thing.text);
        }
        let is_first = place.is_some_and(|place| place.has(Mark::Newest));
        let row =
            if is_first { Target { pick: Some(Pick::Nth(1)), ..Target::default() } } else { Target::named(cells[0].1) };
        for (name, value) in cells {
            self.assert_plainly(
                Target::named(name).inside(row.clone().with_kind(Kind::Row)),
                Predicate::Is(Value::Text(value.to_owned())),
            );
        }
        Ok(true)
    }

    /// "status Shipped" or just "Shipped", in every row.
    pub(super) fn in_every_row(&mut self, thing: &Phrase<'a>) -> Read<()> {
        match self.labelled(thing) {
            Some((name, value)) => self.assert(column(name), Predicate::Is(Value::Text(value.to_owned()))),
            None => {
                thing.vet()?;
                self.assert(every_row(), Predicate::Says(values::spelled(thing)));
            }
        }
        Ok(())
    }

    /// A column and its value: 'the status "Sold out"', "role clerk", "plan Gold".
    pub(super) fn labelled(&self, thing: &Phrase<'a>) -> Option<(&'a str, &'a str)> {
        // "its description" need not be a column.
        if thing.noun.is_some() || thing.relative.is_some() || thing.quoted && thing.has(Mark::Its) {
            return None;
        }
        if let Some((label, value)) =
            scan::around(thing.text, |word| word == "as").filter(|(_, value)| !scan::is_lowercase(value))
        {
            return Some((without_article(label), scan::unquoted(value)));
        }
        // "a salary of $500", "first day 2030-01-05"
        let words = without_article(thing.text);
        if let Some((label, value)) = words.rsplit_once(' ')
            && label.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b' ')
            && value.trim_start_matches(['$', '€', '£']).starts_with(|letter: char| letter.is_ascii_digit())
            && let Some(label) =
                label.strip_suffix(" of").or((thing.pick.is_some() && value.contains('-')).then_some(label))
        {
            return Some((label, value));
        }
        if thing.quoted {
            return thing.leading_label().filter(|label| !Word::Value.is(label)).map(|label| (label, thing.name));
        }
        let by_capital = || {
            thing.words.split_once(' ').filter(|(label, value)| {
                label.bytes().all(|letter| letter.is_ascii_lowercase())
                    && scan::is_capitalised(value)
                    && thing.name == thing.words
            })
        };
        values::split_field(thing.words, self.memory).or_else(by_capital)
    }
}
