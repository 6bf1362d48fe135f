//! What the case has said so far: its data column, what it entered, and the records that it worked with.

use rowcall_core::text::{squash, tidy};
use rowcall_core::{Action, Datum, FileSpec, Item, Kind, Language, Pick, Target, Value};

use crate::data::{keyed_values, plain_value};
use crate::phrase::Phrase;
use crate::words::{Fit, Mark, Meaning, Word};
use crate::{scan, values};

#[derive(Clone, Default)]
pub struct Memory {
    facts: Vec<Fact>,
    /// The 1-based number of the step being read.
    pub item: u32,
    pub entered: Vec<(Option<String>, Value)>,
    /// The names of the records last worked with.
    pub records: Vec<String>,
    pub cleared: Vec<Target>,
    /// The checkbox or switch last set.
    pub switch: Option<Target>,
    pub keyword: Option<String>,
    pub file: Option<String>,
    pub last_action: Option<Action>,
    /// How many pages past its first the list has been turned, while that is known.
    pages_turned: Option<u32>,
    /// The folder, cart or the like that the case last opened.
    pub folder: Option<String>,
}

#[derive(Clone)]
struct Fact {
    datum: Datum,
    step: Option<u32>,
    is_used: bool,
}

impl Memory {
    pub fn new(data: &[Item]) -> Self {
        let mut memory = Self { pages_turned: Some(0), ..Self::default() };
        for item in data {
            item.text.lines().for_each(|line| memory.add_data(&tidy(line), item.step));
        }
        memory
    }

    pub fn add_data(&mut self, line: &str, step: Option<u32>) {
        if line.is_empty() || line == "-" || Word::NoData.is(line) {
            return;
        }
        for (key, value) in keyed_values(line) {
            let datum =
                Datum { key: key.map(|key| scan::unquoted(key).to_owned()), value: plain_value(value).to_owned() };
            self.facts.push(Fact { datum, step, is_used: false });
        }
    }

    pub fn data(&self) -> Vec<Datum> {
        self.facts.iter().map(|fact| fact.datum.clone()).collect()
    }

    fn keyed(&self, name: &str) -> Option<usize> {
        let wanted = squash(name);
        let families = [Word::UserName, Word::Password, Word::Keyword];
        let closeness = |fact: &Fact| {
            let written = fact.datum.key.as_deref()?;
            let key = squash(written);
            let overlaps = |long: &str, short: &str| {
                short.chars().count() > 1 && (long.ends_with(short) || long.starts_with(short))
            };
            match () {
                () if key == wanted || wanted.strip_suffix('s') == Some(&key) => Some(3),
                () if fact.is_used => None,
                () if families.iter().any(|family| family.is(name) && family.is(written)) => Some(2),
                () => (overlaps(&key, &wanted)
                    || wanted.ends_with(&key) && key.chars().count() > 1
                    || is_shortened(name, written))
                .then_some(1),
            }
        };
        let ranked = self
            .facts
            .iter()
            .enumerate()
            .filter_map(|(at, fact)| Some(((closeness(fact)?, fact.step == Some(self.item), !fact.is_used), at)));
        let ranked: Vec<_> = ranked.collect();
        let best = ranked.iter().map(|(rank, _)| *rank).max()?;
        let mut tied = ranked.iter().filter(|(rank, _)| *rank == best);
        let first = tied.next()?.1;
        (best.0 == 3 || tied.next().is_none()).then_some(first)
    }

    /// The datum for a field, without using it up.
    pub fn datum(&self, name: &str) -> Option<&Datum> {
        self.keyed(name).map(|at| &self.facts[at].datum)
    }

    /// Whether the data column has a key that covers the whole name.
    pub fn is_key(&self, name: &str) -> bool {
        self.datum(name).and_then(|datum| datum.key.as_deref()).is_some_and(|key| key.len() >= name.len())
    }

    pub fn take_datum(&mut self, name: &str) -> Option<String> {
        let is_whole =
            |at: &usize| !Word::UserName.is(name) || values::credentials(&self.facts[*at].datum.value).is_none();
        let Some(at) = self.keyed(name).filter(is_whole) else { return self.credential(name) };
        self.facts[at].is_used = true;
        Some(self.facts[at].datum.value.clone())
    }

    /// One half of a datum written as `user / password`.
    fn credential(&self, name: &str) -> Option<String> {
        let is_account =
            |fact: &&Fact| fact.datum.key.as_deref().is_none_or(|key| Word::Credentials.is(key) || key.contains('/'));
        let (user, password) =
            self.facts.iter().filter(is_account).find_map(|fact| values::credentials(&fact.datum.value))?;
        let name = name.split(" of ").next().unwrap_or(name);
        let is_user = Word::UserName.occurs_in(name) && !Word::Password.ends(name)
            || (user.contains('@') && Word::Formatted.is(name));
        (if Word::Password.is(name) { Some(password) } else { is_user.then_some(user) }).map(str::to_owned)
    }

    /// The datum that the sheet gives this step, or the next one with no key. With `any_key`, a sole keyed one too.
    pub fn take_lone(&mut self, any_key: bool) -> Option<String> {
        let (item, is_sole) = (self.item, self.facts.len() == 1);
        let fits = |fact: &Fact, step| {
            !fact.is_used && fact.step == step && (fact.datum.key.is_none() || any_key && (is_sole || step.is_some()))
        };
        let at = [Some(item), None].into_iter().find_map(|step| self.facts.iter().position(|fact| fits(fact, step)))?;
        self.facts[at].is_used = true;
        Some(self.facts[at].datum.value.clone())
    }

    pub fn has_file(&self, is_file: impl Fn(&str) -> bool) -> bool {
        self.facts.iter().any(|fact| !fact.is_used && is_file(&fact.datum.value))
    }

    /// Whether the data column names fields that no step has filled in yet.
    pub fn has_form_data(&self) -> bool {
        self.facts.iter().any(|fact| !fact.is_used && fact.datum.key.is_some())
    }

    pub fn take_file(&mut self, is_file: impl Fn(&str) -> bool) -> Option<String> {
        let fact = self.facts.iter_mut().find(|fact| !fact.is_used && is_file(&fact.datum.value))?;
        fact.is_used = true;
        Some(fact.datum.value.clone())
    }

    /// The last step filled something in, which nothing has sent yet.
    pub fn has_typed(&self) -> bool {
        matches!(
            self.last_action,
            Some(
                Action::Enter { .. }
                    | Action::Append { .. }
                    | Action::Choose { .. }
                    | Action::Toggle { .. }
                    | Action::Upload { .. }
                    | Action::EnterCredentials { .. }
            )
        )
    }

    /// The case has searched or filtered, so what it counts is a list.
    pub fn has_narrowed(&self) -> bool {
        self.keyword.is_some() || !self.entered.is_empty() || self.switch.is_some()
    }

    pub fn has_own_datum(&self) -> bool {
        self.facts.iter().any(|fact| !fact.is_used && fact.step == Some(self.item))
    }

    /// The data column has a value that it gives no field for.
    pub fn has_lone_datum(&self) -> bool {
        self.facts.iter().any(|fact| !fact.is_used && fact.datum.key.is_none())
    }

    /// Every keyed datum that no step has used.
    pub fn take_all(&mut self) -> Vec<(String, String)> {
        let own = self.take_own();
        if own.is_empty() { self.take_keyed(None) } else { own }
    }

    /// Those that the sheet gives this very step.
    pub fn take_own(&mut self) -> Vec<(String, String)> {
        self.take_keyed(Some(self.item))
    }

    fn take_keyed(&mut self, step: Option<u32>) -> Vec<(String, String)> {
        let open = self.facts.iter_mut().filter(|fact| !fact.is_used && fact.step == step);
        let take = |fact: &mut Fact| {
            let key = fact.datum.key.clone()?;
            fact.is_used = true;
            Some((key, fact.datum.value.clone()))
        };
        open.filter_map(take).collect()
    }

    /// What the case put into the field with this name.
    pub fn entered_in(&self, name: &str) -> Option<Value> {
        let wanted = squash(name);
        let with = |fits: &dyn Fn(&str) -> bool| {
            self.entered.iter().rev().find(|(field, _)| field.as_deref().is_some_and(|field| fits(&squash(field))))
        };
        let found = with(&|field| field == wanted).or_else(|| {
            with(&|field| wanted.len() > 2 && field.trim_end_matches('s').ends_with(wanted.trim_end_matches('s')))
        });
        found.map(|(field, value)| Self::recall(field.as_deref(), value))
    }

    /// The only field filled in whose label ends in these words, if it has more.
    pub fn field_ending_in(&self, words: &str) -> Option<String> {
        let words = words.to_lowercase();
        let names = self.entered.iter().filter_map(|(field, _)| field.as_deref());
        let mut fitting = names.filter(|name| name.to_lowercase().ends_with(&words));
        let first = fitting.next().filter(|name| name.to_lowercase().ends_with(&format!(" {words}")))?;
        fitting.all(|other| other == first).then(|| first.to_owned())
    }

    /// The field last filled in.
    pub fn last_field(&self) -> Option<Target> {
        self.entered.last()?.0.as_deref().map(Target::named)
    }

    /// What the last action clicked, if it was a click.
    pub fn last_clicked(&self) -> Option<&Target> {
        match &self.last_action {
            Some(Action::Click(target)) => Some(target),
            _ => None,
        }
    }

    pub fn last_entered(&self) -> Option<Value> {
        self.entered.last().map(|(field, value)| Self::recall(field.as_deref(), value))
    }

    fn recall(field: Option<&str>, value: &Value) -> Value {
        if value.literal().is_some() { value.clone() } else { Value::Entered { field: field.map(str::to_owned) } }
    }

    /// The name of the record that the case filled in.
    pub fn new_record(&self) -> Option<String> {
        let typed = || {
            let typed = self
                .entered
                .iter()
                .filter_map(|(field, value)| Some((field.as_deref().unwrap_or_default(), value.literal()?)));
            typed.filter(|(field, text)| {
                !Word::Password.ends(field) && !text.is_empty() && self.keyword.as_deref() != Some(*text)
            })
        };
        let named = typed().find(|(field, _)| Word::Naming.before_as(field, Fit::Affix).is_some());
        named.or_else(|| typed().next()).map(|(_, text)| text.to_owned())
    }

    /// Whether the case is in this folder, as it is in the inbox until it opens another.
    pub fn is_at(&self, folder: &str) -> bool {
        let (wanted, open) = (squash(folder), self.folder.as_deref().map(squash));
        open.map_or(Word::FirstFolder.is(folder), |open| open.starts_with(&wanted) || wanted.starts_with(&open))
    }

    pub fn has_opened(&self, folder: &str) -> bool {
        self.folder.is_some() && self.is_at(folder)
    }

    pub fn knows_record(&self, name: &str) -> bool {
        self.records.iter().any(|record| record == name) || self.new_record().is_some_and(|record| record == name)
    }

    /// The known record in a name that adds a common noun to it: "홍길동 고객".
    pub fn record_in(&self, name: &str) -> Option<String> {
        let bare = Word::Record.before_as(name, Fit::Apart).or(Word::Record.after(name))?;
        self.knows_record(bare).then(|| bare.to_owned())
    }

    /// The text that these words stand for, which is the words themselves unless they point back at a value.
    pub fn literal(&self, words: &str, language: Language) -> String {
        let phrase = Phrase::read(words, language);
        let value = values::referent(&phrase, None, self).unwrap_or_else(|| values::spelled(&phrase));
        value.literal().unwrap_or(words).to_owned()
    }

    /// Takes note of a step that has been read.
    pub fn observe(&mut self, action: &Action) {
        match action {
            Action::Enter { field, value } | Action::Append { field, value } => self.note_entry(field.as_ref(), value),
            Action::Choose { field, option } => self.note_entry(Some(field), option),
            Action::Search { field, value } => {
                self.note_keyword(value.literal().map(|words| {
                    if field.is_some() {
                        words
                    } else {
                        values::split_field(words, self).map_or(words, |found| found.1)
                    }
                }));
            }
            Action::Click(target) | Action::DoubleClick(target) | Action::Toggle { target, .. } => {
                let is_another =
                    matches!((action, &self.last_action), (Action::Toggle { .. }, Some(Action::Toggle { .. })));
                // Two names ticked in a row are what "both" speaks of.
                if let (true, None, Some(Action::Toggle { target: first, .. })) =
                    (is_another, target.kind, &self.last_action)
                {
                    self.records.extend([first, target].into_iter().filter_map(|ticked| ticked.name.clone()));
                    self.records.dedup();
                }
                let beside = target.near.as_deref().or(target.within.as_deref()).filter(|record| record.kind.is_none());
                if let Some(name) =
                    beside.and_then(|record| record.name.clone()).filter(|name| scan::is_capitalised(name))
                    && target.name.as_deref().is_some_and(crate::binding::names_an_operation)
                {
                    self.records = vec![name];
                }
                self.note_record(target, is_another);
            }
            Action::Clear(field) => self.cleared.push(field.clone()),
            Action::Go(path) => path.iter().for_each(|target| self.note_record(target, false)),
            Action::Upload { file: FileSpec::Named(name), .. } => self.file = Some(name.clone()),
            _ => {}
        }
        if let Action::Toggle { target, .. } = action {
            self.switch = Some(target.clone());
        }
        self.note_page(action);
        let opened = match action {
            Action::Go(path) => path.last(),
            Action::Click(target) => Some(target),
            _ => None,
        };
        let is_folder = |name: &&String| Word::Basket.ends(name) && !name.contains(" to ");
        self.folder = opened.and_then(|target| target.name.as_ref()).filter(is_folder).cloned().or(self.folder.take());
        self.last_action = Some(action.clone());
    }

    fn note_page(&mut self, action: &Action) {
        let Action::Click(Target { name: Some(label), .. }) = action else { return };
        self.pages_turned = match label.parse::<u32>() {
            Ok(number) => number.checked_sub(1),
            _ if Word::Forward.is(label) => self.pages_turned.map(|turned| turned.saturating_add(1)),
            _ if Word::Backward.is(label) => self.pages_turned.and_then(|turned| turned.checked_sub(1)),
            _ => self
                .pages_turned
                .filter(|turned| *turned == 0 && label.contains(char::is_alphanumeric) && !Mark::Last.is(label)),
        };
    }

    /// The page that the last step turned the list to.
    pub fn page(&self) -> Option<u32> {
        let turns = |label: &str| Word::Forward.is(label) || Word::Backward.is(label);
        let has_turned =
            matches!(&self.last_action, Some(Action::Click(target)) if target.name.as_deref().is_some_and(turns));
        self.pages_turned.filter(|_| has_turned).map(|turned| turned.saturating_add(1))
    }

    fn note_entry(&mut self, field: Option<&Target>, value: &Value) {
        let name = field.and_then(|field| field.name.clone());
        let is_for_search = |name: &str| Word::Keyword.is(name) || Word::Search.ends(name);
        if field.is_some_and(|field| field.kind == Some(Kind::SearchBox)) || name.as_deref().is_some_and(is_for_search)
        {
            self.note_keyword(value.literal());
        }
        self.entered.push((name, value.clone()));
    }

    fn note_keyword(&mut self, keyword: Option<&str>) {
        self.keyword = keyword.map(str::to_owned);
        self.records = self.keyword.iter().cloned().collect();
    }

    pub fn note_record(&mut self, target: &Target, is_another: bool) {
        let is_in_a_list =
            target.kind.is_none() && target.within.as_ref().is_some_and(|within| within.kind == Some(Kind::List));
        let row = target.places().find(|target| target.kind == Some(Kind::Row));
        if let Some(row) = row.or(is_in_a_list.then_some(target)).filter(|row| row.pick != Some(Pick::That)) {
            if !is_another {
                self.records.clear();
            }
            self.records.extend(row.name.clone());
        }
    }
}

/// The key leaves out a last word that only says what sort of value it is: Email for "email address".
fn is_shortened(name: &str, key: &str) -> bool {
    let last = scan::last_word(name);
    Word::Field.is(last) && last != name && squash(scan::upto(name, last)) == squash(key)
}
