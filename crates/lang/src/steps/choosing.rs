//! Steps that pick an option, a record or an order.

use rowcall_core::{Action, Kind, Language, Pick, Target, Value};

use super::pointing::several;
use super::{Stepper, files, segments};
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Phrase, picked_row};
use crate::words::{Adverb, Mark, Meaning, Noun, Order, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    pub(super) fn select(&mut self) -> Read<Vec<Action>> {
        if Word::Fixed.is(self.clause.text) {
            return self.click(Action::Click);
        }
        self.clause.take_if(|part| part.role == Role::With && Noun::Ui(Kind::Checkbox).ends(part.text));
        // 'the row with the name "Ann"' is one phrase.
        if let (Some(with), Some(object)) =
            (self.clause.peek(Role::With), self.clause.parts.iter_mut().find(|part| part.role == Role::Object))
        {
            object.text = scan::spanning(self.clause.text, object.text, with);
            self.clause.take(&[Role::With]);
        }
        if self.chooses_a_file() {
            return self.upload();
        }
        if let (Some(_), Some(_)) = (
            self.clause.peek(Role::Object),
            self.clause.peek(Role::To).filter(|to| {
                self.clause.language == Language::En || scan::reaches(to, self.clause.peek(Role::Object).unwrap_or(to))
            }),
        ) {
            return self.change();
        }
        let Some(object) = self.clause.take(&[Role::Object]).or_else(|| self.clause.take(&[Role::To])) else {
            return self.click(Action::Click);
        };
        let mut place = self.clause.take_place(&[Role::From, Role::At, Role::Subject, Role::For]);
        let mut object = object;
        let pair = match segments(object.text)[..] {
            [field, option] => Some((field, option)),
            _ => scan::pair(object.text)
                .or_else(|| scan::around(object.text, |word| word == "is"))
                .or_else(|| field_then_option(object.text)),
        };
        if let Some((field, option)) = pair {
            place = Some(Phrase::read(field, self.clause.language).placed(place));
            object = Part::new(Role::Object, option);
        }
        // "Select size M and colour Blue"
        let pairs: Option<Vec<_>> = self
            .clause
            .phrases(object)
            .iter()
            .map(|member| values::split_field(member.words, self.memory).filter(|_| member.noun.is_none()))
            .collect();
        if let Some(pairs) = pairs.filter(|pairs| pairs.len() > 1) {
            let choose = |(field, option)| Action::Choose {
                field: Target::named(field),
                option: Value::Text(scan::unquoted(option).to_owned()),
            };
            return Ok(pairs.into_iter().map(choose).collect());
        }
        let mut actions = Vec::new();
        // A field called Skills takes several options.
        let takes_several = place.as_ref().is_some_and(|field| {
            let singular = field.name.strip_suffix('s').filter(|name| !name.ends_with(['s', 'u']));
            singular.is_some() && field.noun.is_none_or(Noun::takes_value)
        });
        let names = self.clause.phrases(object);
        let are_several = takes_several && names.iter().all(|name| scan::is_capitalised(name.text));
        for phrase in if are_several { names } else { self.members(object) } {
            actions.extend(self.select_one(phrase, place.clone())?);
        }
        Ok(actions)
    }

    /// "Choose a file over 2 MB"
    fn chooses_a_file(&self) -> bool {
        let is_browsing = self
            .memory
            .last_clicked()
            .and_then(|button| button.name.as_deref())
            .is_some_and(|name| Word::Browsing.is(name));
        self.clause.parts.iter().any(|part| files::names_a_file(&self.clause.phrase(*part)))
            && self.clause.peek(Role::Object).is_some_and(|text| {
                is_browsing
                    || self.memory.has_file(files::is_file_name) && files::file_names(text).next().is_none()
                    || files::is_upload(text, &self.clause)
            })
    }

    fn select_one(&mut self, phrase: Phrase<'a>, place: Option<Phrase<'a>>) -> Read<Vec<Action>> {
        // "Select User Role from the dropdown", with the option in the data column.
        let place = place.filter(|place| {
            !(place.name.is_empty() && place.is(Kind::Select) && self.memory.datum(phrase.name).is_some())
        });
        if let Some(field) =
            place.as_ref().filter(|place| self.offers_options(place) && is_an_option_of(&phrase, place))
        {
            return self.choose_in(field, &phrase);
        }
        let phrase = self.as_in_the_data(phrase);
        if phrase.is_called(Word::Date)
            && let Some(date) = self.memory.take_lone(false)
        {
            return Ok(vec![Action::Choose { field: Target::of(Kind::Calendar), option: Value::Text(date) }]);
        }
        if self.has_its_option_in_the_data(&phrase) {
            let phrase = phrase.without(&[Mark::Article]);
            let option = self
                .memory
                .take_datum(phrase.name)
                .or_else(|| self.memory.take_lone(true))
                .map_or(Value::Unstated, Value::Text);
            return Ok(vec![Action::Choose { field: phrase.placed(place).target(self.memory)?, option }]);
        }
        if is_a_field_and_its_option(&phrase) {
            let field = Phrase::read(phrase.label, phrase.language).placed(place).target(self.memory)?;
            return Ok(vec![Action::Choose { field, option: Value::Text(phrase.name.to_owned()) }]);
        }
        if let Some((option, field)) = option_then_field(&phrase).filter(|_| place.is_none() && phrase.owner.is_none())
        {
            return Ok(vec![Action::Choose { field: Target::named(field), option: Value::Text(option.to_owned()) }]);
        }
        if let Some(option) = values::date(phrase.text).filter(|_| Word::Date.ends(phrase.text) || place.is_some()) {
            return Ok(vec![Action::Choose { field: Target::of(Kind::Calendar), option }]);
        }
        if self.is_any_record(&phrase) && place.as_ref().is_none_or(|place| place.is(Kind::List)) {
            return Ok(vec![Action::Click(picked_row(Pick::Any))]);
        }
        let is_ticked = phrase.is(Kind::Checkbox)
            || (phrase.is(Kind::Row) && (phrase.is_plural || phrase.pick == Some(Pick::All)))
            || several(&phrase).is_some();
        let targets = self.control(phrase.placed(place))?.into_iter();
        Ok(targets
            .map(|target| if is_ticked { Action::Toggle { target, on: true } } else { Action::Click(target) })
            .collect())
    }

    /// Whether the place is a field, and not a page or a record.
    fn offers_options(&self, place: &Phrase) -> bool {
        let is_named_field = !place.name.is_empty()
            && (!place.is_record() || place.marks.is_empty() && place.pick.is_none())
            && matches!(place.noun, None | Some(Noun::Item))
            && !scan::is_code(place.name);
        let is_page = place.noun.is_none()
            && (Word::Landing.is(place.name)
                || scan::is_capitalised(place.name)
                    && !values::is_field_name(place.name)
                    && !place.has(Mark::Article)
                    && self.clause.peek(Role::For).is_some());
        (is_named_field && !is_page)
            || place.noun.is_some_and(|noun| noun.takes_value() && (noun != Noun::Filter || !place.name.is_empty()))
    }

    /// "Select Admin from the Role dropdown". An option known only by its position needs the field opened first.
    fn choose_in(&mut self, field: &Phrase<'a>, phrase: &Phrase<'a>) -> Read<Vec<Action>> {
        if phrase.pick.is_some() && !phrase.quoted {
            let field = field.target(self.memory)?;
            let option = Target { pick: phrase.pick, ..Target::of(Kind::Option) }.inside(field.clone());
            return Ok(vec![Action::Expand(field), Action::Click(option)]);
        }
        let option = self.option(phrase, field.name);
        Ok(vec![Action::Choose { field: field.target(self.memory)?, option }])
    }

    /// The phrase by the name that the data column has for it.
    fn as_in_the_data(&self, phrase: Phrase<'a>) -> Phrase<'a> {
        let is_labelled =
            self.memory.datum(phrase.words).is_some() && phrase.noun.is_some_and(|noun| !noun.is_control());
        let phrase = if is_labelled { Phrase { name: phrase.words, noun: None, ..phrase } } else { phrase };
        if self.memory.datum(phrase.bare_name()).is_some() && phrase.has(Mark::Article) {
            Phrase { name: phrase.bare_name(), ..phrase }
        } else {
            phrase
        }
    }

    /// The phrase names only the field, and the data column says what to choose.
    fn has_its_option_in_the_data(&self, phrase: &Phrase) -> bool {
        let names_a_field = !phrase.quoted
            && phrase.pick.is_none()
            && matches!(phrase.noun, None | Some(Noun::Item | Noun::Ui(Kind::Select)));
        names_a_field
            && (self.memory.is_key(phrase.name)
                || self.memory.has_own_datum() && !scan::is_capitalised(phrase.name)
                || self.memory.has_lone_datum() && values::is_field_name(phrase.name) && !phrase.is_record())
    }

    /// 메일 선택 is any one of them.
    fn is_any_record(&self, phrase: &Phrase) -> bool {
        phrase.language == Language::Ko
            && phrase.noun.is_none()
            && Word::Record.is(phrase.text)
            && self.memory.records.is_empty()
            && !self.follows
            && !matches!(self.memory.last_action, Some(Action::Expand(_)))
            && !values::is_field_name(phrase.text)
    }

    pub(super) fn option(&mut self, phrase: &Phrase, field: &str) -> Value {
        let is_description = phrase.has_any(&[Mark::Article, Mark::Valid, Mark::Given])
            && phrase.noun.is_none()
            && !scan::is_capitalised(phrase.name)
            || phrase.is_called(Word::Value)
            || phrase.name == field;
        match () {
            () if phrase.quoted || (phrase.is(Kind::Option) && !phrase.name.is_empty()) => {
                Value::Text(phrase.name.to_owned())
            }
            () if is_description => values::input(phrase, Some(field), self.memory).unwrap_or(Value::Unstated),
            () => values::date(phrase.text).unwrap_or_else(|| Value::Text(phrase.text.to_owned())),
        }
    }

    /// Sorting "by X" presses what is called X. A direction needs the page's own words for it.
    pub(super) fn sort(&mut self) -> Read<Vec<Action>> {
        let language = self.clause.language;
        self.clause.take_if(|part| {
            part.role == Role::Object
                && Some(Phrase::read(part.text, language)).is_some_and(|list| list.is(Kind::List) || list.is_record())
        });
        let Some(key) = self.clause.take(&[Role::By, Role::To, Role::Object]) else { return unread(self.clause.text) };
        if scan::pair(key.text).is_some() {
            let option = Value::Text(scan::from(self.clause.text, key.text).to_owned());
            self.clause.parts.clear();
            return Ok(vec![Action::Choose { field: Target::named(self.clause.verb), option }]);
        }
        let name = Word::Order
            .before(key.text)
            .filter(|_| Order::of(key.text).is_none() && !key.text.ends_with('순'))
            .unwrap_or(key.text);
        let is_directed = Order::at_end(name).is_some_and(|(_, rest)| !rest.is_empty());
        if is_directed || self.clause.has(Adverb::InOrder) {
            return unread(key.uncut);
        }
        Ok(self.control(Phrase::read(name, language))?.into_iter().map(Action::Click).collect())
    }
}

/// What is selected in a field is its option, unless it is a record or a control of its own.
fn is_an_option_of(phrase: &Phrase, field: &Phrase) -> bool {
    let is_a_record = !phrase.label.is_empty() && Word::Record.ends(phrase.label) || Word::Basket.ends(field.words);
    let is_option = !is_a_record
        && (matches!(phrase.noun, None | Some(Noun::Item | Noun::Ui(Kind::Option)))
            || !phrase.noun.is_some_and(Noun::is_control) && !phrase.is(Kind::Row));
    is_option && phrase.owner.is_none()
}

/// The words before a quoted option name its field.
fn is_a_field_and_its_option(phrase: &Phrase) -> bool {
    phrase.quoted
        && phrase.noun.is_none()
        && phrase
            .leading_label()
            .is_some_and(|label| values::is_field_name(label) || scan::has_hangul(label) && !Word::Record.ends(label))
        && !Word::Naming.ends(phrase.label)
        && !scan::is_code(phrase.name)
}

/// "the Gold tier": a capital gives the option, and the common noun its field.
fn option_then_field<'a>(phrase: &Phrase<'a>) -> Option<(&'a str, &'a str)> {
    phrase.name.rsplit_once(' ').filter(|(option, field)| {
        phrase.noun.is_none()
            && !phrase.quoted
            && phrase.has(Mark::Article)
            && scan::is_capitalised(option)
            && field.starts_with(char::is_lowercase)
            && Word::Field.is(field)
            && !Word::Record.is(field)
    })
}

/// 상태 필터 활성: a field's noun in the middle ends its name.
fn field_then_option(text: &str) -> Option<(&str, &str)> {
    let noun = scan::words(text)
        .skip(1)
        .find(|word| scan::has_hangul(word) && Noun::of(word).is_some_and(Noun::takes_value))?;
    Some((scan::through(text, noun), scan::past(text, noun)))
        .filter(|(_, option)| !option.is_empty() && Noun::at_end(option).is_none())
}
