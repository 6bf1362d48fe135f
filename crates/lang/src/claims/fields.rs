//! What "X is Y" means, which depends on what X is: a field, a message, a list, a record or a button.

use rowcall_core::{Kind, Language, Pick, Predicate, State, Target, Timing, Value};

use super::Claimer;
use super::values::rank;
use crate::clause::{Read, unread};
use crate::phrase::{Amount, Phrase, picked_row};
use crate::steps::paging;
use crate::words::{Colour, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn field_is(
        &mut self,
        field: Phrase<'a>,
        value: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
        if let Some(page) = current_page(&field, value) {
            self.assert(Target::of(Kind::List), Predicate::OnPage(page));
            return Ok(());
        }
        if let Some(pick) = place_in_list(&field, value) {
            self.assert(picked_row(pick), Predicate::Says(self.record_name(&field)?));
            return Ok(());
        }
        let field = without_default(field);
        if field.is(Kind::Link) && matches!(outcome, Outcome::Show | Outcome::Contain) && field.name.is_empty() {
            let links = Phrase::read_list(value.text, value.language)
                .into_iter()
                .map(|link| Phrase { noun: field.noun, ..link });
            return self.things(links.collect(), place.map(std::slice::from_ref).unwrap_or_default(), Outcome::Show);
        }
        if is_dialog_title(&field) {
            let title = Target { quoted: value.quoted, ..Target::named(as_written(value)) };
            self.assert(title.with_kind(Kind::Dialog), Predicate::Shown);
            return Ok(());
        }
        if field.is_message() || field.noun == Some(Noun::Copy) && field.name.is_empty() || field.is(Kind::Dialog) {
            return self.message_is(field, value, place);
        }
        if let Some(predicate) = self.appearance(&field, value) {
            return self.looks_so(field, predicate, place);
        }
        // "The list is narrowed to 11 properties", 'The table is replaced by "Nothing here"'
        if field.is(Kind::List) && (value.amount.is_some() && !value.name.is_empty() || value.quoted) {
            let places = if value.quoted { Vec::new() } else { vec![field] };
            return self.things(vec![value.clone()], &places, Outcome::Show);
        }
        if let Some(amount) = row_count(&field, value) {
            return self.count(amount, Target::of(Kind::List));
        }
        if let Some(bound) = super::bounds::bound(value.text) {
            let subjects = self
                .every_cell(&field)?
                .map_or_else(|| self.subjects(&self.cell(field, place)), |column| Ok(vec![column]))?;
            subjects.into_iter().for_each(|subject| self.assert(subject, bound.clone()));
            return Ok(());
        }
        self.equals(field, value, place, outcome)
    }

    /// The value is the message's colour, or else its copy.
    fn message_is(&mut self, field: Phrase<'a>, value: &Phrase<'a>, place: Option<&Phrase<'a>>) -> Read<()> {
        if let Some(Colour(colour)) = Colour::at_start(value.text).map(|found| found.0).filter(|_| !value.quoted) {
            self.message(field, place, false)?;
            self.colour_last(colour);
            return Ok(());
        }
        if field.quoted {
            return unread(value.text);
        }
        let copy = Phrase { name: as_written(value), quoted: true, label: "", relative: None, ..field };
        self.message(copy, place, false)
    }

    /// The value says how the field looks, and not what it holds.
    fn looks_so(&mut self, field: Phrase<'a>, predicate: Predicate, place: Option<&Phrase<'a>>) -> Read<()> {
        let field = Phrase { name: Word::Colour.before(field.name).unwrap_or(field.name), ..field };
        if predicate == Predicate::State(State::Masked) {
            return self.mask(field, place.cloned());
        }
        let subjects = self.subjects(&field.without(&[Mark::Entered]).placed(place.cloned()))?;
        subjects.into_iter().for_each(|subject| self.assert(subject, predicate.clone()));
        Ok(())
    }

    /// The plain case: the value is what the field holds, or what the record shows.
    fn equals(
        &mut self,
        field: Phrase<'a>,
        value: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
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
        if self.stands_for_a_record(&field, place, outcome) && field.pick != Some(Pick::All) {
            return self.row_shows(field, value, place, outcome);
        }
        let subjects = match self.every_cell(&field)? {
            Some(column) => vec![column],
            None => self.subjects(&self.cell(field.clone().without(&[Mark::Entered]), place))?,
        };
        subjects.into_iter().try_for_each(|subject| self.subject_is(subject, &field, value, &expected, outcome))
    }

    fn stands_for_a_record(&self, field: &Phrase, place: Option<&Phrase>, outcome: Outcome) -> bool {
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
        field.is_record() && !is_a_label && !values::is_field_name(field.bare_name())
            || is_another
            || outcome == Outcome::Add && self.memory.knows_record(field.name)
            || field.is(Kind::Row)
            || (field.noun.is_none()
                && field.owner.is_none()
                && (self.memory.knows_record(field.name)
                    || matches!(outcome, Outcome::Add | Outcome::List) && !values::is_field_name(field.name)))
    }

    fn subject_is(
        &mut self,
        mut subject: Target,
        field: &Phrase,
        value: &Phrase,
        expected: &Value,
        outcome: Outcome,
    ) -> Read<()> {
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
            return Ok(());
        }
        if let Some(trail) = expected.literal().filter(|_| subject.kind == Some(Kind::Breadcrumb)) {
            let stops = scan::split(trail, |word| word == "/" || scan::is_arrow(word));
            self.assert(subject, Predicate::InOrder(stops.into_iter().map(str::to_owned).collect()));
            return Ok(());
        }
        let predicate =
            if is_among_other_words(&subject, field, value, outcome) { Predicate::Says } else { Predicate::Is };
        self.assert(subject, predicate(expected.clone()));
        Ok(())
    }
}

/// The page that a list is said to be on.
fn current_page(field: &Phrase, value: &Phrase) -> Option<Pick> {
    paging(field).filter(|_| value.has(Mark::Current)).or_else(|| paging(value).filter(|_| field.is(Kind::Page)))?.2
}

/// The row that a record is said to be: "first", "on top", "the last row".
fn place_in_list(record: &Phrase, value: &Phrase) -> Option<Pick> {
    let ranked = rank(value.text).filter(|_| !values::is_field_name(record.name));
    let is_a_row = matches!(value.pick, Some(Pick::Nth(_) | Pick::Last)) && (value.is_record() || value.is(Kind::Row));
    (Word::HeadOfList.is(value.words) || ranked.is_some() || is_a_row)
        .then(|| ranked.or(value.pick).unwrap_or(Pick::Nth(1)))
}

/// 기본값은 '전체'이다: a field's default is the field.
fn without_default(field: Phrase<'_>) -> Phrase<'_> {
    let name = Word::DefaultValue
        .before(field.name)
        .filter(|name| {
            !scan::is_capitalised(name)
                || !field.name.ends_with(" value")
                || name.contains(' ')
                || values::is_field_name(name)
        })
        .or(field.name.strip_prefix("Default ").filter(|rest| !scan::is_capitalised(rest)))
        .filter(|_| !field.quoted);
    match name {
        Some("") => field.owner.map_or(Phrase::of(Kind::Field), |owner| *owner),
        Some(name) => Phrase { name, ..field },
        None => field,
    }
}

/// 'The modal title is "Add user"': a dialog's title is its name, where a page's is its heading.
fn is_dialog_title(field: &Phrase) -> bool {
    let titled = Word::Title.before(field.words).filter(|_| !field.quoted).and_then(|rest| {
        Noun::of(rest).or(field.owner.as_ref().and_then(|owner| owner.noun).filter(|_| rest.is_empty()))
    });
    titled == Some(Noun::Ui(Kind::Dialog))
}

/// The amount, if it counts a list's rows and is no figure in a cell.
fn row_count(field: &Phrase, value: &Phrase) -> Option<Amount> {
    let is_number = field.noun == Some(Noun::Number) || field.is(Kind::List);
    let amount = Amount::of(value.text).filter(|amount| amount.counts_items() && (is_number || field.is_record()))?;
    let is_of_rows = Noun::of(field.bare_name()).is_some()
        || field.is(Kind::List)
        || field.is_record()
        || Noun::at_end(field.name).is_some_and(|(_, rest)| Noun::of(rest).is_some() || rest.ends_with("조회"));
    let is_a_cell = field.owner.as_ref().is_some_and(|owner| {
        owner.noun.is_none() && !owner.is_record() && !owner.name.is_empty() && !Word::Basket.ends(owner.name)
    });
    // 페이지당 행 개수 is a setting.
    let is_a_setting = field.text.contains("페이지당") && amount.unit.is_none();
    let is_total = amount.is_total || field.has(Mark::Whole);
    (is_of_rows && !is_a_cell && !is_a_setting && !field.name.ends_with("counter"))
        .then_some(Amount { is_total, ..amount })
}

/// Whether the subject shows more than the value, so that it cannot be equal to it.
fn is_among_other_words(subject: &Target, field: &Phrase, value: &Phrase, outcome: Outcome) -> bool {
    let is_a_region = subject.kind.is_none() && !subject.sides.is_empty() && !values::is_field_name(field.name);
    // "Ann Lee is shown as Manager" is no field and its value.
    let is_a_person = outcome == Outcome::Show
        && subject.kind.is_none()
        && field.name.contains(' ')
        && scan::words(field.name).all(scan::is_capitalised)
        && !values::is_field_name(field.name)
        && scan::is_capitalised(value.text);
    is_a_region
        || is_a_person
        || matches!(
            subject.kind,
            Some(Kind::Heading | Kind::Row | Kind::Card | Kind::Area | Kind::Tab | Kind::Menu | Kind::Pager)
        )
}

fn as_written<'a>(value: &Phrase<'a>) -> &'a str {
    if value.quoted { value.name } else { value.text }
}
