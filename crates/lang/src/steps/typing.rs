//! Steps that give a field a value: enter, change, clear, search.

use rowcall_core::{Action, FileSpec, Kind, Language, Target, Value};

use super::{Stepper, files};
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Phrase, Relative};
use crate::words::{Act, Adverb, Mark, Meaning, Noun, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    pub(super) fn enter(&mut self) -> Read<Vec<Action>> {
        // These describe the value, which the sentence or its data also gives.
        self.clause.take_if(|part| part.role == Role::Without && Word::Formatting.is(part.text));
        let than = self.clause.take(&[Role::Than]);
        self.clause.take_if(|part| matches!(part.role, Role::From | Role::At) && part.text.ends_with("test data"));
        let language = self.clause.language;
        self.clause
            .take_if(|part| part.uncut.starts_with("as ") && Phrase::read(part.text, language).has(Mark::Existing));
        let (mut field, scope) = self.field_and_scope();
        let mut object = self.clause.take(&[Role::Object]);
        // 아이디만 kim 입력
        if let (None, Some(only)) = (field, object.filter(|object| object.only))
            && let Some(value) = self.clause.take(&[Role::Object])
        {
            (field, object) = (Some(only), Some(value));
        }
        // In "Fill in everything, with two different passwords", the data column has the values that are described.
        if object.is_some_and(|object| is_whole_form(&self.clause.phrase(object))) && self.memory.has_form_data() {
            self.clause.take_if(|part| {
                matches!(part.role, Role::With | Role::To)
                    && scan::quotes(part.text).next().is_none()
                    && !part.uncut.starts_with("to ")
            });
        }
        // "Complete step 1 with the test data"
        if self.clause.peek(Role::With).is_some_and(|data| data.ends_with("test data"))
            && object.is_some_and(|object| !self.is_field(object) && self.memory.datum(object.text).is_none())
            && self.memory.has_form_data()
        {
            object = self.clause.take(&[Role::With]);
        }
        // 가격의 조건을 고르고 값을 입력: the value is 가격's too.
        if let (None, Some(text), Some(Action::Choose { field: Target { within: Some(owner), .. }, .. })) =
            (field, object, self.memory.last_action.clone())
            && self.follows
            && self.clause.parts.is_empty()
            && text.text == "값"
            && owner.kind.is_none()
            && let Some(value) = self.memory.take_lone(false)
        {
            return Ok(vec![Action::Enter {
                field: Some(Target::named(text.text).inside(*owner)),
                value: Value::Text(value),
            }]);
        }
        // 본문을 지우고 새 내용 입력
        if let (None, Some(text), Some(Action::Clear(cleared))) = (field, object, self.memory.last_action.clone())
            && self.follows
            && self.clause.parts.is_empty()
            && Some(self.clause.phrase(text)).is_some_and(|text| {
                text.is_called(Word::Value)
                    || text.has(Mark::New)
                        && language == Language::En
                        && !text.quoted
                        && !scan::is_capitalised(text.name)
                        && !text.bare_name().contains(' ')
            })
            && !text.only
            && self.memory.datum(text.text).is_none()
        {
            let value = values::input(&self.clause.phrase(text), cleared.name.as_deref(), self.memory)
                .unwrap_or(Value::Unstated);
            return Ok(vec![Action::Enter { field: Some(cleared), value }]);
        }
        // In "Handle with care in the Notes field", all before the field is the value.
        if let (Some(place), Some(value)) = (field, object.as_mut())
            && let Some(rest) = self.clause.take_if(|part| {
                part.role == Role::With
                    && scan::reaches(part.text, value.text)
                    && scan::reaches(place.text, part.text)
                    && scan::is_lowercase(part.uncut)
                    && !part.text.contains(char::is_numeric)
                    && !scan::is_lowercase(value.text)
            })
        {
            value.text = scan::through(scan::from(self.clause.text, value.text), rest.text);
        }
        if let Some(other) = self.clause.take(&[Role::With, Role::To, Role::For]) {
            let swaps = match (other.role, object) {
                (Role::With, _) => true,
                (Role::To, Some(_))
                    if other.uncut.starts_with("to ")
                        && (scan::is_capitalised(other.text)
                            || other.text.starts_with('[')
                            || scan::unquote(other.text).is_some()
                                && object.is_some_and(|value| !self.is_field(value))) =>
                {
                    false
                }
                (Role::To, Some(object)) => {
                    self.clause.language == Language::Ko
                        || !self.is_field(other)
                        || self.is_field(object) && !self.clause.phrase(other).has(Mark::Article)
                }
                (Role::To, None) => true,
                _ => false,
            };
            if field.is_some() && object.is_some() {
                return unread(other.uncut);
            }
            (field, object) = if swaps { (field.or(object), Some(other)) } else { (Some(other), object) };
        }
        if than.is_some()
            && object
                .is_none_or(|object| !Word::Date.ends(object.text) && !self.clause.phrase(object).has(Mark::Different))
        {
            return unread(self.clause.text);
        }
        let whole_form = field.filter(|field| is_whole_form(&self.clause.phrase(*field)));
        match (field.filter(|_| whole_form.is_none()), object.or(whole_form)) {
            (Some(field), Some(object)) => self.enter_in(field, object, scope),
            (None, Some(named)) | (Some(named), None) => self.enter_each(named, scope),
            (None, None) => self.all_data(scope),
        }
    }

    /// A place is the field itself, or something that holds the field.
    pub(super) fn field_and_scope(&mut self) -> (Option<Part<'a>>, Option<Phrase<'a>>) {
        let language = self.clause.language;
        let holds = |part: &Part| {
            Some(Phrase::read(part.text, language)).is_some_and(|place| {
                place.noun.is_some_and(Noun::is_holder) && place.noun_word != "autocomplete" || place.is_position()
            })
        };
        let at =
            self.clause.parts.iter().rposition(|part| matches!(part.role, Role::At | Role::Subject) && !holds(part));
        let field = at.map(|at| self.clause.parts.remove(at));
        (field, self.clause.take_place(&[Role::From, Role::At]))
    }

    pub(super) fn is_field(&self, part: Part<'a>) -> bool {
        let phrase = self.clause.phrase(part);
        phrase.noun.is_some_and(Noun::takes_value)
            || (!phrase.quoted
                && (values::is_field_name(phrase.name)
                    || self.memory.datum(phrase.name).is_some()
                    || phrase.has(Mark::Article)))
    }

    pub(super) fn enter_in(
        &mut self,
        field: Part<'a>,
        object: Part<'a>,
        scope: Option<Phrase<'a>>,
    ) -> Read<Vec<Action>> {
        let mut phrase = self.clause.phrase(object);
        phrase.marks.extend(self.clause.has(Adverb::Wrongly).then_some(Mark::Wrong));
        let (mut fields, values) = (self.clause.phrases(field), self.clause.phrases(object));
        if matches!(&fields[..], [both] if both.is_plural && Word::Password.is(both.name)) {
            fields = ["password", "confirm password"].map(|name| Phrase::literal(name, Language::En)).to_vec();
        }
        if matches!(&fields[..], [several] if several.is_plural && several.noun.is_some_and(Noun::takes_value)) {
            return unread(field.text);
        }
        // 제목과 내용에 각각 'A', 'B'
        let are_paired = fields.len() > 1 && fields.len() == values.len();
        let mut actions = Vec::new();
        for (at, field) in fields.into_iter().enumerate() {
            let (phrase, object) = if are_paired {
                (values[at].clone(), Part::new(object.role, values[at].text))
            } else {
                (phrase.clone(), object)
            };
            let value = match values::input(&phrase, Some(field.name), self.memory) {
                Some(Value::Unstated) if self.clause.act == Some(Act::Repeat) => {
                    self.memory.entered_in(phrase.name).unwrap_or(Value::Unstated)
                }
                Some(Value::Unstated)
                    if phrase.marks.is_empty()
                        && !values::is_field_name(phrase.name)
                        && !Word::Value.is(phrase.name)
                        && !Word::Keyword.is(phrase.name) =>
                {
                    Value::Text(object.text.to_owned())
                }
                Some(Value::Unstated)
                    if phrase.marks.is_empty() && object.role == Role::To && self.clause.act == Some(Act::Change) =>
                {
                    Value::Text(object.text.to_owned())
                }
                Some(value) => value,
                None if describes(&phrase) => {
                    self.memory.take_lone(true).map(Value::Text).map_or_else(|| unread(object.text), Ok)?
                }
                None => Value::Text(object.text.to_owned()),
            };
            actions.push(Action::Enter { field: Some(self.field(field.placed(scope.clone()))?), value });
        }
        Ok(actions)
    }

    /// Each member names a field, gives a value, or does both.
    fn enter_each(&mut self, object: Part<'a>, scope: Option<Phrase<'a>>) -> Read<Vec<Action>> {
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
        let is_key = self
            .memory
            .datum(phrase.name)
            .is_some_and(|datum| datum.key.as_deref().is_some_and(|key| key.len() >= phrase.name.len()));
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
        let is_focused = matches!(&self.memory.last_action, Some(Action::Click(target) | Action::Clear(target)) if matches!(target.kind, Some(Kind::Field | Kind::SearchBox | Kind::Select)));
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

    pub(super) fn field(&self, phrase: Phrase<'a>) -> Read<Target> {
        let mut phrase = phrase.itself();
        phrase.owner = phrase.owner.filter(|owner| !owner.is(Kind::Page));
        if phrase.noun_word == "autocomplete" {
            phrase.noun = Some(Noun::Ui(Kind::Field));
        }
        if phrase.noun.is_some_and(|noun| {
            !noun.is_control() && noun != Noun::Item || noun == Noun::Filter && phrase.name.is_empty()
        }) && !phrase.quoted
        {
            (phrase.name, phrase.noun) = (phrase.words, None);
        }
        if let Some(whole) =
            phrase.uncut.iter().find(|spelling| spelling.ends_with(')') && spelling.starts_with(phrase.name))
        {
            (phrase.name, phrase.uncut) = (*whole, Vec::new());
        }
        phrase.marks.retain(|mark| *mark != Mark::Only && *mark != Mark::Required);
        if let Some(name) = phrase.name.strip_suffix(" 값").filter(|_| !phrase.quoted) {
            phrase.uncut.insert(0, phrase.name);
            phrase.name = name;
        }
        // 기존 제목 may be the label, or the title as it stands.
        if phrase.has_any(&[Mark::Former, Mark::New])
            && phrase.bare_name() != phrase.name
            && !Word::Password.occurs_in(phrase.name)
            && !scan::is_capitalised(phrase.name)
        {
            phrase.uncut.insert(0, phrase.name);
            (phrase.name, phrase.marks) = (phrase.bare_name(), Vec::new());
        }
        let is_record = phrase.is_record() && phrase.noun.is_none();
        let phrase = if is_record { phrase.without(&[Mark::Article]) } else { phrase };
        let mut target = self
            .control(Phrase { noun: phrase.noun.or(Some(Noun::Ui(Kind::Field))), ..phrase.clone() })?
            .pop()
            .unwrap_or_default();
        target.kind = target.kind.filter(|_| phrase.noun.is_some());
        let key = target.name.as_deref().and_then(|name| self.memory.datum(name)?.key.clone());
        target.uncut.extend(key.filter(|key| target.name.as_ref().is_some_and(|name| key.len() > name.len())));
        Ok(target)
    }

    fn all_data(&mut self, scope: Option<Phrase<'a>>) -> Read<Vec<Action>> {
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

/// Words about a value, which must not be typed as they stand.
fn describes(phrase: &Phrase) -> bool {
    let is_about = |word: &str| {
        Word::Value.is(word) || Word::Qualifier.is(word) && scan::has_hangul(word) || Word::Describing.is(word)
    };
    matches!(phrase.relative, Some(Relative::Unknown | Relative::Where { .. }))
        || scan::has_a_blank(phrase.text)
        || (phrase.text.contains(' ')
            && scan::words(phrase.text).last().is_some_and(is_about)
            && scan::words(phrase.text).any(|word| Word::Describing.is(word) || Word::Qualifier.is(word)))
}
