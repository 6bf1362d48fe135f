//! Claims that a field, a cell or a labelled text has a value.

use rowcall_core::{Action, Check, Kind, Language, Pick, Predicate, State, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::steps::paging;
use crate::words::{Colour, Fit, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn has_value(
        &mut self,
        fields: Part<'a>,
        value: Part<'a>,
        places: &[Phrase<'a>],
        outcome: Outcome,
    ) -> Read<()> {
        // 굵게 and 흐리게 say how it looks, and are no value.
        if value.role == Role::Object && value.text.ends_with('게') && Colour::of(value.text).is_none() {
            return Err(Miss::Vague);
        }
        // The verb of 인용되어 있다 is unknown, and no value.
        if value.role == Role::Object && ["되어", "어져", "돼"].iter().any(|ending| value.text.ends_with(ending)) {
            return unread(self.clause.text);
        }
        let members = self.clause.phrases(value);
        let subject = self.clause.phrase(fields);
        // 메뉴가 가, 나, 다로 표시된다
        if members.len() > 1 && subject.is(Kind::Menu) && !self.negated {
            self.timing = Timing::Plain;
            return self.things(members, &[subject], Outcome::Show);
        }
        // "Items are Desk Lamp and Office Chair"
        if members.len() > 1
            && subject.is_record()
            && subject.text.ends_with('s')
            && subject.pick.is_none()
            && outcome == Outcome::Be
        {
            return self.things(members, places, Outcome::List);
        }
        // "Email is a@b.c and Phone 555-0114"
        let gaps: Option<Vec<_>> = members
            .iter()
            .skip(1)
            .map(|member| values::split_field(member.words, self.memory).filter(|_| !member.quoted))
            .collect();
        if let Some(gaps) = gaps.filter(|gaps| !gaps.is_empty() && values::is_field_name(subject.name)) {
            let negated = self.negated;
            self.has_value(fields, Part::new(value.role, members[0].text), places, outcome)?;
            self.negated = negated;
            return gaps.into_iter().try_for_each(|(field, own)| {
                self.has_value(Part::new(fields.role, field), Part::new(value.role, own), places, outcome)
            });
        }
        let value = self.clause.phrase(value);
        for field in self.clause.phrases(fields) {
            self.field_is(field.itself(), &value, places.first(), outcome)?;
        }
        Ok(())
    }

    pub(super) fn field_is(
        &mut self,
        mut field: Phrase<'a>,
        value: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
        if let Some((_, _, Some(page))) = paging(&field)
            .filter(|_| value.has(Mark::Current))
            .or_else(|| paging(value).filter(|_| field.is(Kind::Page)))
        {
            self.assert(Target::of(Kind::List), Predicate::OnPage(page));
            return Ok(());
        }
        let ranked = rank(value.text).filter(|_| !values::is_field_name(field.name));
        if Word::HeadOfList.is(value.words)
            || ranked.is_some()
            || (value.pick.is_some_and(|pick| matches!(pick, Pick::Nth(_) | Pick::Last))
                && (value.is_record() || value.is(Kind::Row)))
        {
            let row = Target { pick: ranked.or(value.pick).or(Some(Pick::Nth(1))), ..Target::of(Kind::Row) };
            self.assert(row, Predicate::Says(self.record_name(&field)?));
            return Ok(());
        }
        if let Some(name) = Word::DefaultValue
            .before(field.name)
            .filter(|name| {
                !scan::is_capitalised(name)
                    || !field.name.ends_with(" value")
                    || name.contains(' ')
                    || values::is_field_name(name)
            })
            .or(field.name.strip_prefix("Default ").filter(|rest| !scan::is_capitalised(rest)))
            .filter(|_| !field.quoted)
        {
            field = if name.is_empty() {
                field.owner.map_or(Phrase { noun: Some(Noun::Ui(Kind::Field)), ..Phrase::default() }, |owner| *owner)
            } else {
                Phrase { name, ..field }
            };
        }
        if field.is(Kind::Link) && matches!(outcome, Outcome::Show | Outcome::Contain) && field.name.is_empty() {
            let links = Phrase::read_list(value.text, value.language)
                .into_iter()
                .map(|link| Phrase { noun: field.noun, ..link });
            return self.things(links.collect(), place.map(std::slice::from_ref).unwrap_or_default(), Outcome::Show);
        }
        // A dialog's title is its name, and a page's is its heading.
        let titled = Word::Title.before(field.words).filter(|_| !field.quoted).map(|rest| {
            Noun::of(rest).or(field.owner.as_ref().and_then(|owner| owner.noun).filter(|_| rest.is_empty()))
        });
        if let Some(Some(Noun::Ui(Kind::Dialog))) = titled {
            let title =
                Target { quoted: value.quoted, ..Target::named(if value.quoted { value.name } else { value.text }) };
            self.assert(title.with_kind(Kind::Dialog), Predicate::Shown);
            return Ok(());
        }
        if field.is_message() || field.noun == Some(Noun::Copy) && field.name.is_empty() || field.is(Kind::Dialog) {
            if let Some(Colour(colour)) = Colour::at_start(value.text).map(|found| found.0).filter(|_| !value.quoted) {
                self.message(field, place, false)?;
                self.colour_last(colour);
                return Ok(());
            }
            if field.quoted {
                return unread(value.text);
            }
            return self.message(
                Phrase { name: value.words, quoted: true, relative: None, ..field }.quoting(value),
                place,
                false,
            );
        }
        if let Some(predicate) = self.appearance(&field, value) {
            let field = Phrase { name: Word::Colour.before(field.name).unwrap_or(field.name), ..field };
            if predicate == Predicate::State(State::Masked) {
                return self.mask(field, place.cloned());
            }
            let subjects = self.subjects(&field.without(&[Mark::Entered]).placed(place.cloned()))?;
            subjects.into_iter().for_each(|subject| self.assert(subject, predicate.clone()));
            return Ok(());
        }
        // "The list is narrowed to 11 properties", 'The table is replaced by "Nothing here"'
        if field.is(Kind::List) && (value.amount.is_some() && !value.name.is_empty() || value.quoted) {
            let places = if value.quoted { Vec::new() } else { vec![field] };
            return self.things(vec![value.clone()], &places, Outcome::Show);
        }
        let is_number = field.noun == Some(Noun::Number) || field.is(Kind::List);
        if let Some(amount) =
            Amount::of(value.text).filter(|amount| amount.counts_items() && (is_number || field.is_record()))
        {
            let is_of_rows = Noun::of(field.bare_name()).is_some()
                || field.is(Kind::List)
                || field.is_record()
                || Noun::at_end(field.name).is_some_and(|(_, rest)| Noun::of(rest).is_some() || rest.ends_with("조회"));
            let is_a_cell = field.owner.as_ref().is_some_and(|owner| {
                owner.noun.is_none() && !owner.is_record() && !owner.name.is_empty() && !Word::Basket.ends(owner.name)
            });
            // 페이지당 행 개수 is a setting.
            let is_a_setting = field.text.contains("페이지당") && amount.unit.is_none();
            if is_of_rows && !is_a_cell && !is_a_setting && !field.name.ends_with("counter") {
                let is_total = amount.is_total || field.has(Mark::Whole);
                return self.count(Amount { is_total, ..amount }, Target::of(Kind::List));
            }
        }
        if let Some(bound) = super::bounds::bound(value.text) {
            let subjects = self
                .every_cell(&field)?
                .map_or_else(|| self.subjects(&self.cell(field, place)), |column| Ok(vec![column]))?;
            subjects.into_iter().for_each(|subject| self.assert(subject, bound.clone()));
            return Ok(());
        }
        let expected = match self.expected(value, field.name) {
            Err(_) if !self.thread.details.is_empty() => return self.content(Target::of(Kind::Page), None),
            Ok(None) => {
                (self.negated, self.timing) = (!self.negated, Timing::Plain);
                return if self.thread.details.is_empty() {
                    self.changed(field, place)
                } else {
                    self.negated = !self.negated;
                    self.content(Target::of(Kind::Page), None)
                };
            }
            expected => expected?.unwrap_or(Value::Unstated),
        };
        let number = Amount::of(value.text).filter(|amount| field.noun == Some(Noun::Number) && amount.unit.is_some());
        let expected = number.map_or(expected, |amount| Value::Text(amount.number.to_string()));
        // A counter has no label of its own: the words that it shows are enough.
        if field.noun == Some(Noun::Number) && (value.quoted || value.text.contains(' ')) {
            self.assert(Target::of(Kind::Page), Predicate::Says(expected));
            return Ok(());
        }
        // "Customer is Ann Lee", and 사용자 in a panel, are labels.
        let is_a_label = field.noun.is_none()
            && field.marks.is_empty()
            && field.pick.is_none()
            && field.sides.is_empty()
            && field.relative.is_none()
            && (outcome == Outcome::Be && scan::is_capitalised(field.text)
                || place.is_some_and(|place| place.is(Kind::Area)));
        // 가의 가격이 바뀌고 나는 그대로: the second is another record.
        let is_another = self.thread.owner.is_some()
            && self.timing == Timing::Stays
            && field.noun.is_none()
            && field.owner.is_none()
            && field.language == Language::Ko
            && !values::is_field_name(field.name)
            && !field.name.is_ascii();
        let is_record = field.is_record() && !is_a_label && !values::is_field_name(field.bare_name())
            || is_another
            || outcome == Outcome::Add && self.memory.knows_record(field.name)
            || field.is(Kind::Row)
            || (field.noun.is_none()
                && field.owner.is_none()
                && (self.memory.knows_record(field.name)
                    || matches!(outcome, Outcome::Add | Outcome::List) && !values::is_field_name(field.name)));
        if is_record && field.pick != Some(Pick::All) {
            return self.row_shows(field, value, place, outcome);
        }
        let subjects = match self.every_cell(&field)? {
            Some(column) => vec![column],
            None => self.subjects(&self.cell(field.clone().without(&[Mark::Entered]), place))?,
        };
        for mut subject in subjects {
            if field.is(Kind::Heading) && !field.quoted {
                (subject.name, subject.uncut) = (None, Vec::new());
            }
            // The button that was pressed no longer has the label that it was pressed by.
            let is_relabelled = matches!(subject.kind, Some(Kind::Tab | Kind::Icon)) && subject.name.is_none();
            if (is_relabelled || matches!(subject.kind, Some(Kind::Button | Kind::Link)))
                && let Some(label) = expected.literal()
            {
                if value.amount.is_some() {
                    return unread(self.clause.text);
                }
                self.assert(
                    Target { name: Some(label.to_owned()), quoted: true, uncut: Vec::new(), ..subject },
                    Predicate::Shown,
                );
                continue;
            }

            if let Some(trail) = expected.literal().filter(|_| subject.kind == Some(Kind::Breadcrumb)) {
                let stops = scan::split(trail, |word| word == "/" || scan::is_arrow(word));
                self.assert(subject, Predicate::InOrder(stops.into_iter().map(str::to_owned).collect()));
                continue;
            }
            let is_a_region = subject.kind.is_none() && !subject.sides.is_empty() && !values::is_field_name(field.name);
            // "Ann Lee is shown as Manager" is no field and its value.
            let is_a_person = outcome == Outcome::Show
                && subject.kind.is_none()
                && field.name.contains(' ')
                && scan::words(field.name).all(scan::is_capitalised)
                && !values::is_field_name(field.name)
                && scan::is_capitalised(value.text);
            let predicate = if is_a_region
                || is_a_person
                || matches!(
                    subject.kind,
                    Some(Kind::Heading | Kind::Row | Kind::Card | Kind::Area | Kind::Tab | Kind::Menu | Kind::Pager)
                ) {
                Predicate::Says(expected.clone())
            } else {
                Predicate::Is(expected.clone())
            };
            self.assert(subject, predicate);
        }
        Ok(())
    }

    /// "…으로 표시된다" with no subject: a count, a new row, or the value of the field just typed into.
    pub(super) fn value_alone(&mut self, part: Part<'a>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        let value = self.clause.phrase(part);
        let cells = scan::split(part.text, |word| word == "/");
        if outcome == Outcome::Add
            && let [name, _, ..] = cells[..]
        {
            let row = Target::named(name).with_kind(Kind::Row);
            self.assert(row.clone(), Predicate::Shown);
            self.cells(&row, scan::past(part.text, name));
            return Ok(());
        }
        // 수량 3, 합계 9,000원으로 바뀐다
        let pairs = scan::split(part.text, |word| word == ",")
            .into_iter()
            .map(|pair| values::split_evident(pair, value.language).or_else(|| values::split_field(pair, self.memory)));
        if let Some(pairs) = pairs.collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1) {
            return pairs.into_iter().try_for_each(|(field, own)| {
                self.has_value(Part::new(Role::Subject, field), Part::new(Role::To, own), places, outcome)
            });
        }
        let is_typed = matches!(self.memory.last_action, Some(Action::Enter { .. }))
            && places.is_empty()
            && value.amount.is_none();
        let evident = || {
            values::split_evident(part.text, value.language).filter(|(_, own)| {
                value.language == Language::Ko
                    && value.amount.is_none()
                    && !value.quoted
                    && !scan::is_figure(part.text)
                    && scan::is_figure(own)
            })
        };
        let split = values::split_field(part.text, self.memory)
            .or_else(evident)
            .map(|(field, value)| (Part::new(Role::Subject, field), Part::new(Role::To, value)));
        // 받는 분 '이순자', 수수료 '면제'로 출력
        let members = self.clause.phrases(part);
        if members.len() > 1 && members.iter().all(|member| member.leading_label().is_some()) {
            return members
                .iter()
                .try_for_each(|member| self.value_alone(Part::new(Role::To, member.text), places, outcome));
        }
        if let Some(label) = value.leading_label() {
            let label =
                Word::DefaultValue.before_as(label, Fit::Affix).filter(|label| !label.is_empty()).unwrap_or(label);
            return self.field_is(
                Phrase::read(label, value.language),
                &Phrase { label: "", ..value },
                places.first(),
                outcome,
            );
        }
        match (split, places.first()) {
            (Some((field, value)), _) => self.has_value(field, value, places, outcome),
            _ if is_typed => {
                self.field_is(Phrase { noun: Some(Noun::Ui(Kind::Field)), ..Phrase::default() }, &value, None, outcome)
            }
            (_, Some(place)) if place.noun.is_none_or(Noun::takes_value) && !place.is_position() => {
                self.field_is(place.clone(), &value, None, outcome)
            }
            _ if value.quoted || value.amount.is_some() || scan::is_code(part.text) => self.things(
                vec![value],
                places,
                if outcome == Outcome::Become { Outcome::Appear } else { Outcome::Show },
            ),
            _ => unread(self.clause.text),
        }
    }

    /// A field holds what the case put into it, or at least something.
    pub(super) fn holds_entered(&mut self, field: Target, name: Option<&str>) -> Read<()> {
        let entered =
            name.or(field.name.as_deref()).map_or(self.memory.last_entered(), |name| self.memory.entered_in(name));
        match entered {
            Some(value) => self.assert(field, Predicate::Is(value)),
            None if field.name.is_some() && !self.clause.uses(Word::Reflecting) => self.checks.push(Check {
                subject: field,
                predicate: Predicate::Empty,
                negated: !self.negated,
                timing: Timing::Plain,
            }),
            None => return Err(Miss::Vague),
        }
        Ok(())
    }
}

impl<'a> Phrase<'a> {
    /// The phrase with a value's words as its quoted name.
    fn quoting(self, value: &Phrase<'a>) -> Self {
        Self { name: if value.quoted { value.name } else { value.text }, quoted: true, label: "", ..self }
    }
}

/// The place in a list that "second" or "last" gives.
pub(super) fn rank(word: &str) -> Option<Pick> {
    let nth = crate::words::Ordinal::of(word).map(|found| Pick::Nth(found.0));
    nth.or((word == "last").then_some(Pick::Last)).filter(|_| scan::is_lowercase(word))
}
