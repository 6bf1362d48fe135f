//! Claims about the order of a list's rows.

use rowcall_core::{Action, Kind, Language, Pick, Predicate, Side, SortKey, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Phrase, picked_row};
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Order, Outcome, Verb, Word, without_article};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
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
        ) || outcome == Outcome::Contain && self.clause.has(Adverb::InOrder)
            || outcome == Outcome::Go && self.extremes().is_some();
        if !is_about_order {
            return Ok(false);
        }
        if outcome == Outcome::Start && self.is_about_a_download() {
            return self.downloaded().map(|()| true);
        }
        if matches!(outcome, Outcome::Start | Outcome::End) {
            return self.first_or_last_row(outcome).map(|()| true);
        }
        let leader = self.take_leader(outcome);
        let extremes = self.extremes();
        if extremes.is_some() {
            self.clause.take(&[Role::To]);
        }
        let found = extremes.or_else(|| {
            self.clause
                .parts
                .iter()
                .enumerate()
                .rev()
                .find_map(|(at, part)| Some((at, direction(part, outcome == Outcome::Sort)?)))
        });
        if found.is_none() && leader.is_some() {
            return unread(self.clause.text);
        }
        let Some((at, (order, key))) = found else { return self.in_sequence(outcome) };
        let sorted = self.clause.parts.remove(at);
        let by = self
            .clause
            .take(&[Role::By, Role::To])
            .map(|part| Word::Order.before(part.text).unwrap_or(part.text).trim_end_matches(['을', '를']));
        let named = self.take_sorted_things()?;
        // 3건 최신순
        let amount = crate::phrase::Amount::of(key).filter(|amount| amount.counts_items());
        let key =
            if let Some(amount) = amount { self.count(amount, Target::of(Kind::List)).map(|()| "")? } else { key };
        let key = Some(key)
            .filter(|key| !key.is_empty() && !Word::Record.is(key))
            .or(by)
            .map(|key| Phrase::read(key, self.clause.language))
            .or(named.map(|part| self.clause.phrase(part)));
        let subject = self.sorted_column(key, sorted)?;
        let (descending, by) = match order {
            Order::Ascending | Order::Descending => (order == Order::Descending, SortKey::Natural),
            Order::Oldest | Order::Newest => (order == Order::Newest, SortKey::Date),
            Order::Alphabetical | Order::ReverseAlphabetical => (order != Order::Alphabetical, SortKey::Alphabet),
        };
        self.timing = Timing::Plain;
        self.assert(subject, Predicate::Sorted { descending, by });
        if let Some(first) = self.clause.take(&[Role::Starting]).or(leader) {
            self.row_at(Pick::Nth(1), first);
        }
        Ok(true)
    }

    /// "A CSV download starts"
    fn is_about_a_download(&self) -> bool {
        self.clause
            .peek(Role::Subject)
            .or(self.clause.peek(Role::Object))
            .and_then(Verb::at_end)
            .is_some_and(|(verb, _)| verb.outcome == Some(Outcome::Download))
    }

    /// What a list starts or ends with is its first or last row.
    fn first_or_last_row(&mut self, outcome: Outcome) -> Read<()> {
        let is_list = self.clause.peek(Role::Subject).is_some_and(|text| {
            Some(Phrase::read(text, self.clause.language)).is_some_and(|list| list.is(Kind::List) || list.is_record())
        });
        let Some(first) = self.clause.take(&[Role::With, Role::To]).filter(|_| is_list) else {
            return unread(self.clause.text);
        };
        self.clause.take(&[Role::Subject]);
        self.row_at(if outcome == Outcome::Start { Pick::Nth(1) } else { Pick::Last }, first);
        Ok(())
    }

    /// Takes what is said to be sorted, with any count of it. Gives the part that may name the column.
    fn take_sorted_things(&mut self) -> Read<Option<Part<'a>>> {
        let things = [
            self.clause.take(&[Role::Subject]),
            self.clause.take(&[Role::Subject, Role::Object]),
            self.clause.take(&[Role::At, Role::From]),
        ];
        for thing in things.iter().flatten().map(|part| self.clause.phrase(*part)).collect::<Vec<_>>() {
            if thing.relative.is_some() && !Word::Record.ends(thing.words) || thing.has(Mark::Only) {
                return unread(thing.text);
            }
            thing
                .amount
                .filter(|amount| amount.counts_items())
                .map_or(Ok(()), |amount| self.count(amount, Target::of(Kind::List)))?;
        }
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
        Ok(named.next_back())
    }

    /// The column that the key names. With no key, it is the header just pressed, or the list as a whole.
    fn sorted_column(&mut self, key: Option<Phrase<'a>>, sorted: Part<'a>) -> Read<Target> {
        let Some(key) = key else {
            return Ok(match &self.memory.last_action {
                Some(Action::Click(header)) if header.kind == Some(Kind::Column) => header.clone(),
                _ => Target::of(Kind::List),
            });
        };
        self.subjects(&Phrase {
            noun: Some(Noun::Ui(Kind::Column)),
            owner: None,
            name: if key.noun.is_none() && !key.quoted { key.words } else { key.name },
            marks: Vec::new(),
            pick: None,
            ..key.clone()
        })?
        .pop()
        .filter(|_| key.relative.is_none())
        .map_or_else(|| unread(sorted.uncut), Ok)
    }

    /// The row that a sentence about order ends by naming: "…, Ann first", "…, Ann (8) on top".
    fn take_leader(&mut self, outcome: Outcome) -> Option<Part<'a>> {
        let last = self.clause.parts.last().filter(|_| matches!(outcome, Outcome::Sort | Outcome::Go))?.text;
        let (order, rest) = scan::through(self.clause.text, last).rsplit_once(", ")?;
        let name = Word::HeadOfList.before(rest).filter(|name| scan::is_capitalised(name))?;
        self.clause.parts.retain(|part| !scan::reaches(part.text, rest));
        let part = self.clause.parts.last_mut()?;
        *part = Part::new(part.role, scan::through(part.text, order));
        Some(Part::new(Role::Object, scan::split_aside(name).0))
    }

    /// "Ann is listed before Bob", "Ann comes above Bob". False if the clause says something else.
    pub(super) fn precedes(&mut self, outcome: Outcome) -> bool {
        // 가가 나보다 위에 표시된다
        if let [first, second, place] = self.clause.parts[..]
            && second.role == Role::Than
            && !self.negated
            && let Some(side) = Side::of(place.text).filter(|side| matches!(side, Side::Top | Side::Bottom))
        {
            return self.one_before(if side == Side::Top {
                [first.text, second.text]
            } else {
                [second.text, first.text]
            });
        }
        let [first, second] = self.clause.parts[..] else { return false };
        let relations = [("before ", true), ("above ", true), ("after ", false), ("below ", false)];
        let found =
            relations.into_iter().find_map(|(word, leads)| Some((second.text.strip_prefix(word)?, leads, word)));
        let Some((other, leads, word)) = found.filter(|_| first.role == Role::Subject && !self.negated) else {
            return false;
        };
        let names = [first.text, other].map(|name| Phrase::read(name, Language::En));
        let are_rows = outcome == Outcome::List
            || word == "before " && matches!(outcome, Outcome::Show | Outcome::Appear | Outcome::Be);
        if !are_rows
            || names.iter().any(|name| {
                name.noun.is_some()
                    || scan::is_lowercase(name.text)
                    || scan::is_figure(name.text)
                    || name.vet().is_err()
            })
        {
            return false;
        }
        self.one_before(if leads { [first.text, other] } else { [other, first.text] })
    }

    fn one_before(&mut self, names: [&str; 2]) -> bool {
        self.clause.parts.clear();
        self.assert_plainly(
            Target::of(Kind::List),
            Predicate::InOrder(names.map(|name| scan::unquoted(name).to_owned()).to_vec()),
        );
        true
    }

    /// "from fewest seats to most": the part that starts it, the order and the column.
    fn extremes(&self) -> Option<(usize, (Order, &'a str))> {
        let at = self.clause.parts.iter().position(|part| part.role == Role::From)?;
        let (from, to) = (self.clause.parts[at].text, self.clause.peek(Role::To)?);
        let between = |start: Word, end: Word| start.after(from).filter(|_| end.after(to).is_some());
        let rising = between(Word::Least, Word::Most).map(|key| (Order::Ascending, key));
        Some((at, rising.or(between(Word::Most, Word::Least).map(|key| (Order::Descending, key)))?))
    }

    fn row_at(&mut self, pick: Pick, name: Part<'a>) {
        let value = Value::Text(self.memory.literal(name.text, self.clause.language));
        self.assert(picked_row(pick), Predicate::Says(value));
    }

    /// "A, B, C 순으로", "in this order: A, B, C".
    fn in_sequence(&mut self, outcome: Outcome) -> Read<bool> {
        let listed = |part: &Part<'a>| {
            let items = Word::Order
                .before(part.text)
                .filter(|_| matches!(part.role, Role::To | Role::At))
                .or(Word::Order.after(without_article(part.text)).filter(|_| part.role == Role::At));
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
        let place = self.clause.peek(Role::At).filter(|place| {
            self.clause.parts.len() == 1
                && !place.contains(' ')
                && !self.clause.phrase(self.clause.parts[0]).is_position()
        });
        let thing = self.take_things().pop().or_else(|| self.clause.take_place(&[Role::At, Role::From]));
        let own_noun = items
            .last()
            .and_then(|last| Noun::at_end(last))
            .filter(|(noun, rest)| noun.is_control() && !rest.is_empty());
        if let (Some((_, rest)), Some(last)) = (own_noun, items.last_mut()) {
            *last = rest;
        }
        // 가, 나, 다 폴더: the noun is of them all.
        let is_shared = items.iter().filter(|item| Word::Record.before_as(item, Fit::Apart).is_some()).count() == 1;
        let are_folders = items.iter().filter(|item| Word::Basket.ends(item)).count() > 1;
        if let Some(last) = items.last_mut().filter(|last| is_shared && scan::has_hangul(last)) {
            *last = Word::Record.before_as(last, Fit::Apart).filter(|name| !name.is_empty()).unwrap_or(last);
        }
        self.clause.take_if(|part| {
            matches!(part.role, Role::At | Role::From)
                && Noun::at_end(part.text).is_some_and(|(noun, _)| noun.is_holder())
        });
        let subject = match own_noun.map(|found| found.0).or(thing.as_ref().and_then(|thing| thing.noun)) {
            Some(Noun::Header | Noun::Ui(Kind::Column)) => Target::of(Kind::Column),
            Some(Noun::Ui(Kind::Menu | Kind::Tab | Kind::Option | Kind::Select)) => Target::of(Kind::Menu),
            Some(noun) if noun.is_control() => return unread(self.clause.text),
            None if are_folders => Target::of(Kind::Menu),
            None if place.is_some() => {
                Target::of(Kind::List).inside(Target::named(place.unwrap_or_default()).with_kind(Kind::Area))
            }
            _ => Target::of(Kind::List),
        };
        if let Some(amount) = thing.and_then(|thing| thing.amount) {
            self.count(amount, subject.clone())?;
        }
        self.assert(subject, Predicate::InOrder(items.into_iter().map(str::to_owned).collect()));
        Ok(true)
    }
}

/// The order that a part names, and the column that it names beside it: "price ascending", 낮은 가격순.
fn direction<'a>(part: &Part<'a>, is_sorted: bool) -> Option<(Order, &'a str)> {
    let text = Mark::Article.after(part.text).filter(|_| Order::at_start(part.text).is_none()).unwrap_or(part.text);
    if part.role == Role::Starting || scan::unquote(text).is_some() {
        return None;
    }
    // "the most recent date first"
    if let Some(leading) = text.strip_suffix(" first").filter(|_| part.role == Role::With) {
        let order =
            Order::at_start(leading).map(|found| found.0).or(Mark::Newest.after(leading).map(|_| Order::Newest));
        let order = order
            .or(Word::Least.after(leading).map(|_| Order::Ascending))
            .or(Word::Most.after(leading).map(|_| Order::Descending));
        return order.map(|order| (order, ""));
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
    // "descending alphabetical order"
    if let Some((Order::Alphabetical, direction)) = at_end
        && let Some(direction) = Order::of(direction)
    {
        return Some((
            if direction == Order::Descending { Order::ReverseAlphabetical } else { Order::Alphabetical },
            "",
        ));
    }
    let (order, key) = at_end.or_else(at_start).or_else(|| Some((Order::of(aside?)?, text)))?;
    let key = scan::trim(key);
    let key = key.strip_prefix("of ").or(key.strip_prefix("by ")).unwrap_or(key);
    (is_marked || key.starts_with(char::is_alphabetic) && text.contains(" order ")).then_some((order, key))
}
