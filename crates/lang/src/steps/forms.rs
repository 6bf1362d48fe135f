//! Steps that list what to enter, with no word to set a field apart from its value.

use rowcall_core::{Action, FileSpec, Kind, Target, Value};

use super::{Stepper, files};
use crate::clause::{Part, Read, unread};
use crate::phrase::Phrase;
use crate::words::{Act, Adverb, Mark, Meaning, Noun, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    /// Each member names a field, gives a value, or does both.
    pub(super) fn enter_each(&mut self, object: Part<'a>, scope: Option<Phrase<'a>>) -> Read<Vec<Action>> {
        let mut actions = Vec::new();
        if let Some((user, password)) = values::credentials(object.text).filter(|(user, password)| {
            !values::is_field_name(user)
                && scan::is_code(password)
                && !scan::is_figure(user)
                && !user.contains(['=', ':'])
        }) {
            return Ok(vec![Action::EnterCredentials {
                user: Value::Text(user.to_owned()),
                password: Value::Text(password.to_owned()),
            }]);
        }
        let pairs = scan::split(object.text, |word| word == "/");
        let mut members = match pairs.iter().all(|pair| scan::pair(pair).is_some()) {
            true => pairs.into_iter().flat_map(|pair| self.fields_listed(Part::new(object.role, pair))).collect(),
            false => self.fields_listed(object),
        };
        if let Some(last) = members.last_mut().filter(|_| self.clause.has(Adverb::Wrongly)) {
            last.marks.push(Mark::Wrong);
        }
        // In 이름 홍길동, 휴대폰 01012345678 the second member shows that the first has a value too.
        let have_values = members.iter().any(|member| {
            member.quoted && !member.label.is_empty() || values::split_evident(member.words, member.language).is_some()
        });
        for phrase in members {
            if let Some((field, value)) = values::split_field(phrase.words, self.memory).filter(|_| {
                have_values
                    && !phrase.quoted
                    && phrase.marks.is_empty()
                    && phrase.amount.is_none()
                    && values::split_evident(phrase.words, phrase.language).is_none()
            }) {
                let field = Some(self.field(Phrase::read(field, phrase.language).placed(scope.clone()))?);
                actions.push(Action::Enter { field, value: Value::Text(value.to_owned()) });
            } else if is_whole_form(&phrase) && !phrase.has(Mark::Any) || self.is_all_the_data(&phrase) {
                actions.extend(self.all_data(scope.clone())?);
            } else if phrase.is_called(Word::Credentials) || Word::Credentials.ends(phrase.name) && !phrase.quoted {
                let (user, password) = self.credentials(&phrase);
                actions.push(Action::EnterCredentials { user, password });
            } else {
                let (field, value) = self.field_and_value(phrase)?;
                let field = match field {
                    Some(field) => Some(self.field(field.placed(scope.clone()))?),
                    None => scope
                        .as_ref()
                        .map(|scope| Ok(Target::of(Kind::Field).inside(scope.target(self.memory)?)))
                        .transpose()?,
                };
                actions.push(Action::Enter { field, value });
            }
        }
        Ok(actions)
    }

    /// Also divides 아이디/비밀번호.
    pub(super) fn fields_listed(&self, object: Part<'a>) -> Vec<Phrase<'a>> {
        let divide = |phrase: Phrase<'a>| {
            let names: Vec<_> = phrase.name.split(['/', '·']).map(str::trim).collect();
            if phrase.quoted
                || names.len() < 2
                || !names.iter().all(|name| values::is_field_name(name) || self.memory.datum(name).is_some())
            {
                return vec![phrase];
            }
            names.into_iter().map(|name| Phrase { name, text: name, uncut: Vec::new(), ..phrase.clone() }).collect()
        };
        let is_one_class = values::class(&self.clause.phrase(object), None).0.is_empty();
        if is_one_class {
            vec![self.clause.phrase(object)]
        } else {
            self.clause.phrases(object).into_iter().flat_map(divide).collect()
        }
    }

    /// In "Type backup", one word with no article and no data to go with it is what to type.
    fn types_as_written(&self, phrase: &Phrase) -> bool {
        self.clause.verb.to_lowercase().starts_with("typ")
            && !self.clause.verb.contains(' ')
            && !phrase.text.contains(' ')
            && self.memory.data().is_empty()
    }

    /// "the card details", 품목 정보: words for several fields, which the data column names.
    fn is_all_the_data(&self, phrase: &Phrase) -> bool {
        let is_collective =
            Word::Several.ends(phrase.name) && !Word::Field.ends(phrase.name) && !Word::Credentials.ends(phrase.name)
                || Word::Record.ends(phrase.name)
                    && !values::is_field_name(phrase.name)
                    && !Word::Measure.ends(phrase.name);
        is_collective && !phrase.quoted && self.memory.has_form_data() && self.memory.datum(phrase.name).is_none()
    }

    fn field_and_value(&mut self, phrase: Phrase<'a>) -> Read<(Option<Phrase<'a>>, Value)> {
        // "a different confirmation"
        let is_confirmation = phrase.noun == Some(Noun::Confirmation) && phrase.name.is_empty();
        let phrase = if is_confirmation { Phrase { name: phrase.noun_word, noun: None, ..phrase } } else { phrase };
        let language = phrase.language;
        let named =
            |name: &'a str| Some(Phrase::read(name, language).without_description()).filter(|_| !name.is_empty());
        let text = |value: &str| Value::Text(scan::unquoted(value).to_owned());
        let is_key = self.memory.is_key(phrase.name);
        if let Some((field, value)) = scan::pair(phrase.text) {
            return Ok((named(field), text(value)));
        }
        // What is filled in is a field, and so is a quote when the data column has a value still to be typed.
        let is_filled = phrase.label.is_empty()
            && (self.clause.verb.to_lowercase().starts_with("fill")
                || self.memory.has_lone_datum() && values::is_field_name(phrase.name));
        let phrase = if phrase.name.is_empty()
            && self.memory.datum(phrase.noun_word).is_some()
            && !phrase.noun_word.is_empty()
        {
            Phrase::literal(phrase.noun_word, language)
        } else {
            phrase
        };
        if phrase.quoted && !is_key && !is_filled && !phrase.noun.is_some_and(Noun::takes_value) {
            let field = named(phrase.label)
                .filter(|field| !field.is_called(Word::Value) || field.is_called(Word::Field))
                .map(|field| field.placed(phrase.owner.clone().map(|owner| *owner)));
            return Ok((field, text(phrase.name)));
        }
        if let Some((field, value)) = values::split_evident(phrase.words, language)
            .filter(|_| !is_key && phrase.amount.is_none_or(|amount| !amount.is_length()))
        {
            return Ok((named(field).map(|field| field.placed(phrase.owner.clone().map(|owner| *owner))), text(value)));
        }
        let (name, class) = values::class(&phrase, None);
        let unquoted = Phrase { quoted: false, ..phrase.clone() };
        let is_focused = matches!(
        &self.memory.last_action,
        Some(Action::Click(target) | Action::Clear(target))
        if matches!(target.kind, Some(Kind::Field | Kind::SearchBox | Kind::Select))
        );
        let value = match values::input(&unquoted, None, self.memory) {
            None if phrase.text.contains('@')
                && !phrase.text.contains(' ')
                && Word::Password.occurs_in(self.clause.text) =>
            {
                return Ok((named("email"), text(phrase.text)));
            }
            None if scan::is_code(phrase.text) && !phrase.text.contains(' ')
                || is_focused
                || self.types_as_written(&phrase) =>
            {
                return Ok((None, text(phrase.text)));
            }
            None if phrase.relative.is_some() => return unread(phrase.text),
            Some(Value::Unstated) if self.clause.act == Some(Act::Repeat) => {
                self.memory.entered_in(name).unwrap_or(Value::Unstated)
            }
            Some(Value::Unstated) if phrase.relative.is_some() => return unread(phrase.text),
            value => value.or_else(|| self.memory.take_lone(false).map(Value::Text)).unwrap_or(Value::Unstated),
        };
        let is_only_a_value = (name.is_empty() && !phrase.noun.is_some_and(Noun::takes_value))
            || (Word::Value.is(name) && !Word::Field.is(name))
            || values::date(phrase.text).is_some();
        let name = if class.is_some() && name.len() < phrase.bare_name().len() { name } else { phrase.name };
        Ok(((!is_only_a_value).then(|| Phrase { name, ..phrase }.without_description()), value))
    }

    pub(super) fn all_data(&mut self, scope: Option<Phrase<'a>>) -> Read<Vec<Action>> {
        let scope = scope.filter(|scope| !scope.is_position()).map(|scope| scope.target(self.memory)).transpose()?;
        let enter = |(key, value): (String, String)| {
            let field = Some(Target { within: scope.clone().map(Box::new), ..Target::named(key) });
            if files::is_file_name(&value) {
                Action::Upload { field, file: FileSpec::Named(value) }
            } else {
                Action::Enter { field, value: Value::Text(value) }
            }
        };
        let actions: Vec<_> = self.memory.take_all().into_iter().map(enter).collect();
        let lone =
            || self.memory.take_lone(false).map(|value| vec![Action::Enter { field: None, value: Value::Text(value) }]);
        Some(actions).filter(|actions| !actions.is_empty()).or_else(lone).map_or_else(|| unread(self.clause.text), Ok)
    }
}

/// "the form", "all required fields", 테스트 데이터.
pub(super) fn is_whole_form(phrase: &Phrase) -> bool {
    let is_every_field = phrase.name.is_empty()
        && matches!(phrase.noun, Some(Noun::Item | Noun::Ui(Kind::Field)))
        && (phrase.is_plural || phrase.has_any(&[Mark::All, Mark::Required, Mark::Whole, Mark::Filler]));
    let is_data = phrase.text.ends_with("the following")
        || Word::AllData.is(phrase.text)
        || phrase.is_called(Word::AllData) && values::class(phrase, None).1.is_none() && phrase.aside.is_none();
    phrase.noun == Some(Noun::Form) || is_every_field || is_data
}
