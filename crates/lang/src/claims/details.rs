//! The lines under an expected result, which give its content, and the notes beside it.

use rowcall_core::{Check, Comparison, Kind, Predicate, Reading, Target, Timing, Value};

use super::Claimer;
use super::messages::is_sentence;
use crate::clause::{Read, unread};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Colour, Meaning, Noun, Unit, Word};

impl<'a> Claimer<'a, '_> {
    /// A thing whose content the details give. Its own words only describe that content.
    pub(super) fn described(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>) -> Read<()> {
        let is_holder = matches!(
            thing.kind(),
            Some(
                Kind::Menu
                    | Kind::List
                    | Kind::Row
                    | Kind::Select
                    | Kind::Breadcrumb
                    | Kind::Heading
                    | Kind::Window
                    | Kind::Calendar
            )
        );
        if let Some(amount) = thing.amount.filter(|amount| amount.counts_items()) {
            if thing.is(Kind::Option) {
                let select = place.map_or(Ok(Target::of(Kind::Select)), |place| place.target(self.memory))?;
                self.count(amount, select.clone())?;
                return self.content(select, Some(&thing));
            }
            self.count(amount, Target::of(Kind::List))?;
            if let ([line], 1) = (&self.thread.details[..], amount.number)
                && let [name, cells @ ..] = &scan::split(line, |word| word == ",")[..]
                && !cells.is_empty()
                && scan::pair(line).is_none()
                && !is_sentence(line)
            {
                self.thread.details.clear();
                return self.one_row(name, cells);
            }
            return self.content(Target::of(Kind::List), None);
        }
        // '견적' 문서가 노출된다, with its values under it.
        if thing.quoted && thing.noun.is_none() && Word::Record.ends(thing.label) && !self.negated {
            let within =
                place.map(|place| self.places(place)).transpose()?.and_then(|mut places| places.pop()).map(Box::new);
            let row = Target { quoted: true, within, ..Target::named(thing.name).with_kind(Kind::Row) };
            self.assert(row.clone(), Predicate::Shown);
            self.timing = Timing::Plain;
            return self.content(row, None);
        }
        let holder = match place {
            // "The menu has these entries: …"
            Some(place) if thing.is_plural && thing.is_record() => self.places(place)?.pop(),
            _ if is_holder => self.subjects(&thing.clone().placed(place.cloned()))?.pop(),
            Some(place) => self.places(place)?.pop(),
            None => None,
        };
        if thing.is(Kind::Page) && !thing.name.is_empty() && place.is_none() {
            self.on_page(&thing)?;
        }
        self.content(holder.unwrap_or(Target::of(Kind::Page)), Some(&thing))
    }

    /// "Ann Lee, starting 2030-01-05": the words before a value only say which one it is.
    fn one_row(&mut self, name: &str, cells: &[&str]) -> Read<()> {
        let row = Target::named(scan::unquoted(name)).with_kind(Kind::Row).inside(Target::of(Kind::List));
        self.assert_plainly(row.clone(), Predicate::Shown);
        for cell in cells {
            let value = scan::words(cell).find(|word| !word.bytes().all(|letter| letter.is_ascii_lowercase()));
            let lead = value.map_or(*cell, |value| scan::upto(cell, value));
            if scan::words(lead).any(|word| Word::Qualifier.is(word) && word != "with") {
                return unread(cell);
            }
            let value = scan::unquoted(value.map_or(*cell, |value| scan::from(cell, value)));
            self.assert_plainly(row.clone(), Predicate::Says(Value::Text(value.to_owned())));
        }
        Ok(())
    }

    pub(super) fn content(&mut self, holder: Target, thing: Option<&Phrase<'a>>) -> Read<()> {
        for line in std::mem::take(&mut self.thread.details) {
            let (bare, aside) = scan::split_aside(line);
            let is_remark = aside.is_some() && line[bare.len()..].starts_with(' ');
            self.thread.notes.extend(aside.filter(|_| is_remark));
            let line = if is_remark { bare } else { line };
            if scan::has_a_blank(line) {
                return unread(line);
            }
            self.detail(line, &holder, thing)?;
        }
        Ok(())
    }

    fn detail(&mut self, line: &'a str, holder: &Target, thing: Option<&Phrase<'a>>) -> Read<()> {
        use Kind::{Dialog, ErrorMessage, Message, SuccessMessage, Toast, Tooltip};
        let inside =
            |target: Target| if holder.kind == Some(Kind::Page) { target } else { target.inside(holder.clone()) };
        let speaks = matches!(holder.kind, Some(Message | ErrorMessage | SuccessMessage | Toast | Tooltip));
        let items = scan::split(line, |word| matches!(word, "," | "/" | "and"));
        let stops = scan::split(line, scan::is_arrow);
        let pairs: Option<Vec<_>> = items.iter().map(|item| scan::pair(item)).collect();
        if let Some(copy) = scan::unquote(line).or((is_sentence(line) && scan::pair(line).is_none()
            || speaks && scan::pair(line).is_none_or(|(key, _)| key.len() > 30))
        .then_some(line))
        {
            self.assert(holder.clone(), Predicate::Says(Value::Quoted(copy.to_owned())));
        } else if let Some(pairs) = pairs.or_else(|| Some(vec![scan::pair(line)?])) {
            for (key, value) in pairs {
                let (key, value) = (scan::unquoted(key), scan::unquoted(value));
                let mut field = Phrase::read(key, self.clause.language);
                if speaks || is_sentence(value) && thing.is_some_and(|thing| thing.noun == Some(Noun::Copy)) {
                    let subject = Target { within: None, ..holder.clone() }
                        .inside(Target::named(field.name).with_kind(Kind::Field));
                    self.assert(subject, Predicate::Says(Value::Quoted(value.to_owned())));
                } else if matches!(field.kind(), Some(Kind::Button | Kind::Column | Kind::Tab | Kind::Menu))
                    && field.name.is_empty()
                {
                    self.detail(value, holder, Some(&field))?;
                } else if holder.kind == Some(Dialog)
                    && (is_sentence(value) || field.noun.is_some() && field.name.is_empty())
                {
                    self.assert(holder.clone(), Predicate::Says(Value::Quoted(value.to_owned())));
                } else if field.is(Kind::List) && field.name.is_empty() {
                    self.detail(value, &inside(Target::of(Kind::List)), None)?;
                } else if field.pick.is_some() && field.is(Kind::Row) {
                    self.assert(field.target(self.memory)?, Predicate::Says(Value::Text(value.to_owned())));
                } else if field.owner.as_ref().is_some_and(|row| row.is(Kind::Row) && row.pick.is_some()) {
                    self.assert(field.target(self.memory)?, Predicate::Is(Value::Text(value.to_owned())));
                } else {
                    field.name = key;
                    self.assert(inside(Target::named(field.name)), Predicate::Is(Value::Text(value.to_owned())));
                }
            }
        } else if stops.len() > 1 {
            self.assert(holder.clone(), Predicate::InOrder(stops.into_iter().map(str::to_owned).collect()));
        } else {
            let kind = thing
                .and_then(Phrase::kind)
                .filter(|kind| Noun::Ui(*kind).is_control() && !matches!(kind, Kind::Menu | Kind::Select));
            for item in items {
                let own = Phrase::read(item, self.clause.language);
                let target = match holder.kind {
                    _ if own.noun.is_some_and(Noun::is_control) && !own.name.is_empty() && kind.is_none() => {
                        own.target(self.memory)?
                    }
                    _ if kind.is_some() => Target { kind, ..Target::named(scan::unquoted(item)) },
                    Some(Kind::List) if thing.is_none() && own.noun.is_none() => {
                        Target::named(scan::unquoted(item)).with_kind(Kind::Row)
                    }
                    Some(Kind::Menu | Kind::List | Kind::Select) => Target::named(scan::unquoted(item)),
                    _ => {
                        self.assert(holder.clone(), Predicate::Says(Value::Text(scan::unquoted(item).to_owned())));
                        continue;
                    }
                };
                self.assert(inside(target), Predicate::Shown);
            }
        }
        Ok(())
    }
}

/// Reads a parenthesis or a `*` line after these claims. It may sharpen the last one, and then is no claim itself.
pub fn note<'c>(text: &str, mut earlier: impl Iterator<Item = &'c mut Check>) -> Option<Reading> {
    let check = |subject, predicate| {
        Some(Reading::Check(Box::new(Check { subject, predicate, negated: false, timing: Timing::Plain })))
    };
    let amount = Amount::of(text).or(Amount::within(text).filter(|amount| amount.comparison == Comparison::AtMost));
    match (amount, earlier.next()) {
        (Some(amount), Some(Check { predicate: Predicate::Limited { max }, .. }))
            if amount.is_length() && max.is_none_or(|max| max == amount.number) =>
        {
            *max = Some(amount.number);
            None
        }
        (Some(Amount { is_total: true, number, unit: Some(Unit::Items) | None, .. }), _) => {
            check(Target::of(Kind::List), Predicate::Total(number))
        }
        (Some(Amount { comparison, number, unit: Some(Unit::Items), .. }), Some(last))
            if last.subject.pick.is_some() || last.subject.kind == Some(Kind::List) =>
        {
            check(Target::of(Kind::List), Predicate::Count(comparison, number))
        }
        (None, Some(last)) => {
            match Colour::at_start(text).filter(|(_, rest)| rest.is_empty() || Word::Colour.is(rest)) {
                Some((Colour(colour), _)) => check(coloured(last), Predicate::Coloured(colour.to_owned())),
                None => Some(Reading::Note),
            }
        }
        _ => Some(Reading::Note),
    }
}

/// What a colour is said of: the copy itself, where the check only says that the page has it.
pub(super) fn coloured(check: &Check) -> Target {
    match &check.predicate {
        Predicate::Says(copy) if check.subject.kind == Some(Kind::Page) => {
            Target { name: copy.literal().map(str::to_owned), quoted: true, ..Target::default() }
        }
        _ => check.subject.clone(),
    }
}

/// The rows that a parenthesis names after their count: 2건 (가, 나).
pub fn counted_rows(text: &str, count: &Check) -> Option<Vec<Reading>> {
    let names = scan::split(text, |word| matches!(word, "," | "and"));
    let row = |name| {
        let subject = Target::named(scan::unquoted(name)).with_kind(Kind::Row).inside(count.subject.clone());
        Reading::Check(Box::new(Check { subject, predicate: Predicate::Shown, negated: false, timing: Timing::Plain }))
    };
    let is_theirs = count.predicate == Predicate::Count(Comparison::Exactly, names.len() as u32) && names.len() > 1;
    (is_theirs && !count.negated).then(|| names.into_iter().map(row).collect())
}
