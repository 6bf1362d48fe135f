//! Steps that enter a value: which words are the field, and which the value.

use rowcall_core::{Action, Kind, Language, Target, Value};

use super::Stepper;
use super::forms::is_whole_form;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Phrase, Relative};
use crate::words::{Act, Adverb, Mark, Meaning, Noun, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    pub(super) fn enter(&mut self) -> Read<Vec<Action>> {
        let than = self.take_value_descriptions();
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
        if let (None, Some(text)) = (field, object)
            && self.follows
            && self.clause.parts.is_empty()
            && let Some(action) = self.value_after_a_choice(text).or_else(|| self.value_after_clearing(text))
        {
            return Ok(vec![action]);
        }
        if let (Some(place), Some(value)) = (field, object.as_mut()) {
            self.extend_value_to(place, value);
        }
        if let Some(other) = self.clause.take(&[Role::With, Role::To, Role::For]) {
            let swaps = self.is_the_value(other, object);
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

    /// These describe the value, which the sentence or its data also gives. Returns what it is compared with.
    fn take_value_descriptions(&mut self) -> Option<Part<'a>> {
        self.clause.take_if(|part| part.role == Role::Without && Word::Formatting.is(part.text));
        let than = self.clause.take(&[Role::Than]);
        self.clause.take_if(|part| matches!(part.role, Role::From | Role::At) && part.text.ends_with("test data"));
        let language = self.clause.language;
        self.clause
            .take_if(|part| part.uncut.starts_with("as ") && Phrase::read(part.text, language).has(Mark::Existing));
        than
    }

    /// 가격의 조건을 고르고 값을 입력: the value is 가격's too.
    fn value_after_a_choice(&mut self, text: Part<'a>) -> Option<Action> {
        let Some(Action::Choose { field, .. }) = self.memory.last_action.clone() else { return None };
        let owner = field.within.filter(|owner| text.text == "값" && owner.kind.is_none())?;
        let value = Value::Text(self.memory.take_lone(false)?);
        Some(Action::Enter { field: Some(Target::named(text.text).inside(*owner)), value })
    }

    /// 본문을 지우고 새 내용 입력
    fn value_after_clearing(&mut self, text: Part<'a>) -> Option<Action> {
        let Some(Action::Clear(cleared)) = self.memory.last_action.clone() else { return None };
        let phrase = self.clause.phrase(text);
        let is_a_value = phrase.is_called(Word::Value)
            || phrase.has(Mark::New)
                && self.clause.language == Language::En
                && !phrase.quoted
                && !scan::is_capitalised(phrase.name)
                && !phrase.bare_name().contains(' ');
        if !is_a_value || text.only || self.memory.datum(text.text).is_some() {
            return None;
        }
        let value = values::input(&phrase, cleared.name.as_deref(), self.memory).unwrap_or(Value::Unstated);
        Some(Action::Enter { field: Some(cleared), value })
    }

    /// In "Handle with care in the Notes field", all before the field is the value.
    fn extend_value_to(&mut self, place: Part<'a>, value: &mut Part<'a>) {
        if let Some(rest) = self.clause.take_if(|part| {
            part.role == Role::With
                && scan::reaches(part.text, value.text)
                && scan::reaches(place.text, part.text)
                && scan::is_lowercase(part.uncut)
                && !part.text.contains(char::is_numeric)
                && !scan::is_lowercase(value.text)
        }) {
            value.text = scan::spanning(self.clause.text, value.text, rest.text);
        }
    }

    /// "Fill the Quantity field with 5": whether the words after the preposition are the value, and not the field.
    fn is_the_value(&self, other: Part<'a>, object: Option<Part<'a>>) -> bool {
        match (other.role, object) {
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
