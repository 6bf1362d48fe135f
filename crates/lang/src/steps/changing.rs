//! Steps that change, clear or search by a value.

use rowcall_core::{Action, Kind, Language, ScrollTo, Target, Value};

use super::Stepper;
use super::forms::is_whole_form;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::words::{Act, Fit, Mark, Meaning, Noun, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    pub(super) fn change(&mut self) -> Read<Vec<Action>> {
        // "Change the size into 25"
        self.clause
            .parts
            .iter_mut()
            .filter(|part| part.uncut.starts_with("into "))
            .for_each(|part| part.role = Role::To);
        if self.leads_to_a_tab() {
            return self.go();
        }
        if let [object] | [object, Part { role: Role::At, .. }] = self.clause.parts[..]
            && object.role == Role::Object
            && self.clause.phrase(object).is(Kind::Checkbox)
        {
            return self.toggle(Some(true));
        }
        if self.turns_on_or_off() {
            return self.toggle(None);
        }
        self.drop_old_value();
        self.rejoin_value();
        let Some(goal) = self.clause.take(&[Role::To, Role::With]) else { return self.change_without_value() };
        let Some(object) = self.clause.take(&[Role::Object, Role::Subject]).or_else(|| self.clause.take(&[Role::At]))
        else {
            return self.change_to(goal);
        };
        let scope = self.clause.take_place(&[Role::From, Role::At]);
        let (field, goal) = if self.names_the_value_first(object, goal) { (goal, object) } else { (object, goal) };
        self.change_field(field, goal, scope)
    }

    /// "Change to the tab Sharing", "Switch to Drafts in the sidebar"
    fn leads_to_a_tab(&self) -> bool {
        let goal = self
            .clause
            .peek(Role::To)
            .filter(|_| self.clause.peek(Role::Object).is_none() && self.clause.language == Language::En);
        goal.is_some_and(|goal| {
            self.clause.act == Some(Act::Switch)
                || self.clause.peek(Role::At).is_some_and(|place| Noun::Ui(Kind::Menu).ends(place))
                || Phrase::read(goal, Language::En).is(Kind::Tab)
        })
    }

    fn turns_on_or_off(&self) -> bool {
        let turns = |object| self.clause.act == Some(Act::Switch) && (Word::On.ends(object) || Word::Off.ends(object));
        self.clause.peek(Role::To).is_some_and(|to| Word::On.is(to) || Word::Off.is(to))
            || self.clause.peek(Role::Object).is_some_and(turns)
    }

    /// 'A'에서 'B'로: the old value is what the page shows anyway.
    fn drop_old_value(&mut self) {
        if self.clause.peek(Role::Object).is_some() && self.clause.peek(Role::To).is_some() {
            let (language, object) = (self.clause.language, self.clause.peek(Role::Object).unwrap_or_default());
            self.clause.take_if(|part| {
                part.role == Role::From
                    && scan::reaches(part.text, object)
                    && Phrase::read(part.text, language).noun.is_none()
            });
        }
    }

    /// In "to Printer on fire", the last words name no place.
    fn rejoin_value(&mut self) {
        if let [.., value, place] = self.clause.parts[..]
            && (value.role, place.role) == (Role::To, Role::At)
            && place.text.bytes().all(|letter| letter.is_ascii_lowercase())
            && Noun::of(place.text).is_none()
            && scan::is_capitalised(value.text)
        {
            self.clause.parts.truncate(self.clause.parts.len() - 2);
            self.clause.parts.push(Part::new(Role::To, scan::spanning(self.clause.text, value.text, place.text)));
        }
    }

    /// 'Edit the customer "Ann"' opens that record's form. Fields get their values from the data column.
    fn change_without_value(&mut self) -> Read<Vec<Action>> {
        let record = self
            .clause
            .parts
            .first()
            .map(|part| self.clause.phrase(*part))
            .filter(|record| {
                if record.quoted {
                    Word::Record.is(record.label) && !Word::Field.is(record.label)
                } else {
                    Word::Record.after(record.name).is_some_and(|name| !values::is_field_name(name))
                        && !self.memory.has_own_datum()
                }
            })
            .and_then(|record| self.named_record(&record))
            .or_else(|| self.edited_record());
        if let Some(record) = record {
            self.clause.parts.remove(0);
            return Ok(vec![Action::Click(self.verb_as_button().inside(record))]);
        }
        // "Click Actions and then Edit products": the capital makes it an entry of that menu.
        if self.follows && self.memory.last_clicked().is_some() && self.is_a_short_label() {
            self.clause.parts.clear();
            return Ok(vec![Action::Click(Target::named(self.clause.text))]);
        }
        if self.clause.parts.is_empty() { Ok(vec![self.click_verb()]) } else { self.enter() }
    }

    fn is_a_short_label(&self) -> bool {
        let is_a_plain_word =
            |part: &Part| part.role == Role::Object && part.text.bytes().all(|letter| letter.is_ascii_alphabetic());
        scan::is_capitalised(self.clause.text) && matches!(&self.clause.parts[..], [part] if is_a_plain_word(part))
    }

    /// "Select X as Y" is written both ways round.
    fn names_the_value_first(&self, field: Part<'a>, goal: Part<'a>) -> bool {
        self.clause.act == Some(Act::Select)
            && self.clause.language == Language::En
            && (self.is_field(goal) && !self.is_field(field)
                || goal.uncut.starts_with("as ")
                    && !self.is_field(field)
                    && (scan::is_lowercase(goal.text) && !scan::is_lowercase(field.text)
                        || self.memory.datum(goal.text).is_some())
                || self.clause.phrase(goal).has(Mark::Article))
    }

    fn change_field(&mut self, field: Part<'a>, goal: Part<'a>, scope: Option<Phrase<'a>>) -> Read<Vec<Action>> {
        // In "the date as X in From date", the place is the field.
        if let Some(own) = scope.as_ref().filter(|scope| {
            scope.noun.is_none_or(Noun::takes_value)
                && !scope.is_position()
                && Some(self.clause.phrase(field))
                    .is_some_and(|field| field.is_called(Word::Date) || field.is_called(Word::Value))
        }) {
            return self.enter_in(Part::new(Role::At, own.text), goal, None);
        }
        let phrase = self.clause.phrase(field);
        // "Change the value to …" is about the field last filled in.
        let is_the_value = phrase.has_any(&[Mark::Article, Mark::Its])
            && phrase.is_called(Word::Value)
            && !phrase.is_called(Word::Field)
            && !scan::is_capitalised(phrase.name)
            && phrase.owner.is_none();
        if let Some(last) =
            self.memory.last_field().filter(|_| scope.is_none() && (is_the_value || Word::Pronoun.is(field.text)))
        {
            let mut actions = self.enter_in(field, goal, None)?;
            for action in &mut actions {
                if let Action::Enter { field, .. } = action {
                    *field = Some(last.clone());
                }
            }
            return Ok(actions);
        }
        if phrase.is(Kind::Tab) && phrase.name.is_empty() {
            return Ok(vec![Action::Click(Target::named(scan::unquoted(goal.text)).with_kind(Kind::Tab))]);
        }
        if self.clause.act != Some(Act::Select) && !phrase.is(Kind::Select) {
            return self.enter_in(field, goal, scope);
        }
        let option = self.option(&self.clause.phrase(goal), phrase.name);
        Ok(vec![Action::Choose { field: self.field(phrase.placed(scope))?, option }])
    }

    /// "Edit Ann Lee": a name for which the sheet has no value is a record and no field.
    fn edited_record(&self) -> Option<Target> {
        let [object] = self.clause.parts[..] else { return None };
        let name = self.clause.phrase(object);
        let has_value = self.memory.has_own_datum()
            || self.memory.datum(name.name).is_some()
            || self.memory.data().iter().any(|datum| datum.key.is_none());
        let is_a_name = name.name == object.text
            && scan::words(name.name).all(|word| !word.starts_with(char::is_lowercase))
            && !values::is_field_name(name.name)
            && !name.is_record();
        (self.clause.verb.eq_ignore_ascii_case("edit") && is_a_name && !has_value)
            .then(|| Target::named(name.name).with_kind(Kind::Row))
    }

    /// 상태 활성으로 변경, or the purpose of the click before it.
    fn change_to(&mut self, goal: Part<'a>) -> Read<Vec<Action>> {
        let quote = scan::quotes(goal.text).next().map(|quote| (quote.before, quote.inside)).filter(|(field, _)| {
            !field.is_empty() && Mark::of(field).is_none() && self.clause.act != Some(Act::Switch)
        });
        let both = quote
            .or_else(|| values::split_field(goal.text, self.memory))
            .or_else(|| values::split_evident(goal.text, self.clause.language));
        if let Some((field, value)) = both {
            let field =
                self.clause.phrase(Part::new(Role::Object, field)).placed(self.clause.take_place(&[Role::From]));
            return Ok(vec![Action::Enter { field: Some(self.field(field)?), value: Value::Text(value.to_owned()) }]);
        }
        // "…, replace with "New title"" types into what has just been opened.
        if self.clause.act == Some(Act::Change)
            && self.clause.parts.is_empty()
            && scan::unquote(goal.text).is_some()
            && self.memory.last_clicked().is_some_and(|target| {
                target.kind.is_none() && target.name.as_deref().is_some_and(values::is_field_name)
            })
        {
            return Ok(vec![Action::Enter { field: None, value: Value::Text(scan::unquoted(goal.text).to_owned()) }]);
        }
        if self.follows
            && self.clause.language == Language::Ko
            && self.clause.parts.is_empty()
            && !self
                .memory
                .last_clicked()
                .is_some_and(|target| target.kind.is_none_or(|kind| Noun::Ui(kind).takes_value()))
        {
            return Ok(Vec::new());
        }
        self.clause.parts.push(Part { role: Role::Object, ..goal });
        if self.clause.act == Some(Act::Switch) { self.go() } else { self.select() }
    }

    pub(super) fn clear(&mut self) -> Read<Vec<Action>> {
        let language = self.clause.language;
        let is_left_empty = self.clause.act != Some(Act::Leave) || self.clause.verb.eq_ignore_ascii_case("skip");
        let mut says_empty = self.clause.take_if(|part| Word::Blank.is(part.text)).is_some();
        self.clause.take_if(|part| Word::Nothing.is(part.text));
        let (field, scope) = self.field_and_scope();
        let object =
            self.clause.take(&[Role::Object]).map(|object| match Word::Blank.before_as(object.text, Fit::Apart) {
                Some(text) => {
                    says_empty = true;
                    Part::new(Role::Object, text)
                }
                None => object,
            });
        if !is_left_empty && !says_empty {
            return unread(self.clause.text);
        }
        let named = field.or(object).map(|part| self.fields_listed(part)).unwrap_or_default();
        let mut actions = Vec::new();
        for phrase in named
            .into_iter()
            .filter(|phrase| !is_whole_form(phrase) && !phrase.is_called(Word::Value) || Word::Field.is(phrase.name))
        {
            let target = match &self.memory.last_action {
                Some(Action::Click(target) | Action::Scroll(ScrollTo::Target(target)))
                    if Word::Pronoun.is(phrase.text) =>
                {
                    target.clone()
                }
                _ if language == Language::En
                    && (phrase.noun == Some(Noun::Filter) || phrase.is_called(Word::Search)) =>
                {
                    // "Clear filters" is the button's own label.
                    if phrase.has(Mark::Article) || phrase.text.contains(' ') {
                        return unread(self.clause.text);
                    }
                    return Ok(vec![Action::Click(Target::named(self.clause.text))]);
                }
                _ => self.field(phrase.without(&[Mark::Empty]).placed(scope.clone()))?,
            };
            actions.push(Action::Clear(target));
        }
        // "Clear everything" must not pass for a step that was done.
        if actions.is_empty() && self.clause.act == Some(Act::Clear) && !self.clause.negated && self.memory.has_typed()
        {
            return unread(self.clause.text);
        }
        Ok(actions)
    }

    pub(super) fn search(&mut self) -> Read<Vec<Action>> {
        let language = self.clause.language;
        let is_what_is_listed = |part: &Part| {
            Some(Phrase::read(part.text, language)).is_some_and(|what| {
                what.noun.is_some_and(Noun::is_holder)
                    && (what.name.is_empty() || what.text.contains(' ') || what.is(Kind::List))
                    || (what.is_record() && what.marks.iter().all(|mark| *mark == Mark::Article))
            })
        };
        let has_other =
            self.clause.parts.iter().any(|part| matches!(part.role, Role::To | Role::By | Role::With | Role::For));
        self.clause.take_if(|part| {
            part.role == Role::Object && (has_other || language == Language::Ko) && is_what_is_listed(part)
        });
        let (field, _) = self.field_and_scope();
        let by = self.clause.take(&[Role::By, Role::With, Role::To]);
        let sought = self.clause.take(&[Role::For, Role::Object]);
        let (field, keyword) = match (by, sought) {
            (Some(by), Some(sought)) if is_what_is_listed(&sought) => (field, by),
            (Some(by), Some(sought)) if self.is_field(sought) && !self.is_field(by) => (Some(sought), by),
            (Some(by), Some(sought)) => (Some(by), sought),
            (Some(keyword), None) | (None, Some(keyword)) => (field, keyword),
            (None, None) => return Ok(vec![self.click_verb()]),
        };
        if let Some((field, value)) = scan::pair(keyword.text).filter(|_| self.clause.act == Some(Act::Filter)) {
            return Ok(vec![Action::Search {
                field: Some(Target::named(field)),
                value: Value::Text(scan::unquoted(value).to_owned()),
            }]);
        }
        let phrase = self.clause.phrase(keyword);
        let mut field = field.map(|field| self.field(self.clause.phrase(field))).transpose()?;
        let (label, value) = match values::input(&phrase, None, self.memory) {
            Some(value) if phrase.quoted => (phrase.label, value),
            Some(Value::Unstated) | None if phrase.relative.is_some() => return unread(keyword.text),
            Some(Value::Unstated) if phrase.has_any(&[Mark::Added, Mark::Entered]) => {
                ("", self.memory.new_record().map_or(Value::Unstated, Value::Text))
            }
            Some(Value::Unstated) | None => {
                let words = phrase.aside.map_or(keyword.text, |_| scan::split_aside(keyword.text).0);
                let split = values::split_evident(words, language).filter(|(field, _)| values::is_field_name(field));
                let split = split.or(Word::Keyword.after(words).filter(|rest| !rest.is_empty()).map(|rest| ("", rest)));
                let is_described = phrase.has_any(&[Mark::Article, Mark::Valid, Mark::Existing])
                    || values::is_field_name(words) && !words.contains(' ')
                    || Word::Keyword.is(words);
                split.map_or(
                    ("", if is_described { Value::Unstated } else { Value::Text(words.to_owned()) }),
                    |(field, value)| (field, Value::Text(value.to_owned())),
                )
            }
            Some(value) => (if self.memory.datum(phrase.name).is_some() { phrase.name } else { "" }, value),
        };
        if field.is_none() && values::is_field_name(label) && !Word::Keyword.is(label) && !phrase.has(Mark::Unknown) {
            field = Some(Target::named(label));
        }
        Ok(vec![Action::Search { field, value }])
    }
}
