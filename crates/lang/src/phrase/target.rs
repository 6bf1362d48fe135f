//! Turns a phrase into a [`Target`], provided that a target can hold all that the phrase says.

use rowcall_core::{Kind, Language, Pick, Side, Target};

use super::{Phrase, Relative};
use crate::clause::{Read, unread};
use crate::memory::Memory;
use crate::scan;
use crate::words::{Fit, Mark, Meaning, Noun, Word};

/// Marks that point back at a record, or that ask nothing of a target.
const HARMLESS: &[Mark] = &[
    Mark::Article,
    Mark::Its,
    Mark::Any,
    Mark::All,
    Mark::That,
    Mark::Last,
    Mark::Given,
    Mark::Picked,
    Mark::Added,
    Mark::Found,
    Mark::Downloaded,
    Mark::Filler,
    Mark::New,
    Mark::Former,
    Mark::Whole,
    Mark::Current,
];

impl Phrase<'_> {
    /// One target for each record that the phrase points back at, else one.
    pub fn targets(&self, memory: &Memory) -> Read<Vec<Target>> {
        if let Some(name) = self.owned_record(memory) {
            let place = self.owner.as_ref().and_then(|owner| owner.owner.as_ref());
            let within =
                place.map(|place| place.scopes(memory)).transpose()?.and_then(|mut scopes| scopes.pop()).map(Box::new);
            return Ok(vec![Target { within, ..Target::named(name).with_kind(Kind::Row) }]);
        }
        let owners = match self.owner.as_deref() {
            Some(owner) => owner.scopes(memory)?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let own = self.own_targets(memory)?;
        let pairs = owners.iter().flat_map(|owner| own.iter().map(move |target| (target, owner)));
        Ok(pairs.map(|(target, owner)| self.put_in(target.clone(), owner.clone())).collect())
    }

    /// What the row of "Ann Lee's request" or 입력한 제목의 메일 shows.
    fn owned_record(&self, memory: &Memory) -> Option<String> {
        // user1의 메일('견적서'): the parenthesis says which, whoever it belongs to.
        let is_owned = self.owner.as_ref().is_some_and(|owner| owner.noun.is_none() && !Word::Basket.ends(owner.name));
        if let Some(name) = self.aside.and_then(scan::unquote).filter(|_| is_owned && self.is_record()) {
            return Some(name.to_owned());
        }
        let is_one = self.noun.is_none() && self.is_record() && !self.name.ends_with('s');
        let is_plain = self.pick.is_none() && self.amount.is_none() && self.relative.is_none() && self.marks.is_empty();
        let owner = self.owner.as_deref().filter(|owner| is_one && is_plain && owner.noun.is_none())?;
        if owner.has(Mark::Entered) {
            return memory.entered_in(owner.name)?.literal().map(str::to_owned);
        }
        if owner.quoted && owner.label.is_empty() && owner.owner.is_none() && self.language == Language::Ko {
            return Some(owner.name.to_owned());
        }
        let is_a_name = scan::is_capitalised(owner.name) && owner.marks.is_empty() && !owner.is_record();
        (is_a_name && self.text.contains("'s ")).then(|| owner.name.to_owned())
    }

    pub fn target(&self, memory: &Memory) -> Read<Target> {
        self.targets(memory)?.pop().map_or_else(|| unread(self.text), Ok)
    }

    /// The phrase as something that holds other things.
    pub fn scopes(&self, memory: &Memory) -> Read<Vec<Target>> {
        let mut scopes = self.targets(memory)?;
        for scope in &mut scopes {
            let adds_a_record_noun = Word::Record.before_as(self.name, Fit::Apart).is_some_and(|name| !name.is_empty())
                && !crate::values::is_field_name(self.name);
            let is_record = self.noun.is_none()
                && !self.is_heading
                && (self.quoted && !Word::Field.is(self.name)
                    || self.pick.is_some()
                    || adds_a_record_noun
                    || memory.knows_record(self.name));
            if self.noun == Some(Noun::Filter) || self.is_heading && self.is(Kind::Heading) && !self.name.is_empty() {
                scope.kind = Some(Kind::Area);
            } else if is_record && scope.kind.is_none() {
                scope.kind = Some(Kind::Row);
            }
            if self.noun.is_none() && Word::Basket.ends(self.name) {
                // A folder's records are the list only while that folder is open.
                scope.kind = memory.is_at(self.name).then_some(Kind::List);
            } else if self.noun.is_none() && self.is_called(Word::Landing) {
                scope.kind = Some(Kind::Page);
            }
        }
        Ok(scopes)
    }

    /// What stands next to "the title" stands next to the heading, unless a field has that label.
    fn anchor(&self, memory: &Memory) -> Read<Target> {
        let is_heading =
            self.noun.is_none() && self.has_any(&[Mark::Article, Mark::Its]) && self.is_called(Word::Naming);
        self.target(memory).map(|anchor| if is_heading { anchor.with_kind(Kind::Heading) } else { anchor })
    }

    fn put_in(&self, mut target: Target, owner: Option<Target>) -> Target {
        let Some(owner) = owner else { return target };
        let is_beside = !self.sides.is_empty()
            && self
                .owner
                .as_ref()
                .is_some_and(|owner| owner.noun.is_none_or(|noun| noun.is_control() && !noun.is_holder()));
        if is_beside && !self.is_message() && self.noun != Some(Noun::Copy) {
            let owner = Target { kind: owner.kind.filter(|kind| *kind != Kind::Row), ..owner };
            // Left and right are seldom meant strictly, and above and below are.
            let is_sideways = target.sides.iter().any(|side| matches!(side, Side::Left | Side::Right));
            target.sides.retain(|_| !is_sideways);
            return Target { near: Some(Box::new(owner)), ..target };
        }
        if is_beside {
            target.sides.clear();
        }
        // "the row of X" is the row that holds X.
        if target.kind == Some(Kind::Row)
            && target.name.is_none()
            && matches!(target.pick, None | Some(Pick::That))
            && matches!(owner.kind, None | Some(Kind::Row))
            && owner.name.is_some()
        {
            let name = owner.name.as_deref().map(|name| {
                Word::Record.after(name).filter(|rest| !rest.is_empty() && !owner.quoted).unwrap_or(name).to_owned()
            });
            return Target {
                name,
                kind: Some(Kind::Row),
                pick: target.pick.filter(|pick| *pick != Pick::That),
                ..owner
            };
        }
        // "the list of orders" is the orders list, and "the file list of the repository" is the one on the screen.
        if matches!(target.kind, Some(Kind::List | Kind::Page))
            && self.owner.as_ref().is_some_and(|owner| owner.is_record())
        {
            return Target { name: target.name.or(owner.name), ..target };
        }
        target.inside(owner)
    }

    fn own_targets(&self, memory: &Memory) -> Read<Vec<Target>> {
        let mut target = Target {
            pin: None,
            name: Some(self.name.to_owned()).filter(|name| !name.is_empty()),
            quoted: self.quoted,
            uncut: self.uncut.iter().map(|spelling| (*spelling).to_owned()).collect(),
            kind: self.kind(),
            pick: self.pick,
            sides: self.sides.clone(),
            near: self.near.as_ref().map(|near| near.anchor(memory).map(Box::new)).transpose()?,
            within: None,
        };
        // 첨부 파일이 있는 메일("견적서"): the parenthesis says which record is described.
        let example = self.aside.filter(|aside| {
            scan::unquote(aside).is_some()
                || self.name.contains(' ')
                    && aside.chars().all(|letter| letter == ' ' || rowcall_core::text::is_hangul(letter))
        });
        if let Some(name) = example
            .filter(|_| !self.quoted && self.noun.is_none() && Word::Record.before_as(self.name, Fit::Apart).is_some())
        {
            return Ok(vec![Target::named(scan::unquoted(name)).with_kind(Kind::Row)]);
        }
        match self.relative {
            Some(Relative::Having(text) | Relative::Where { value: text, .. }) if self.is_record() => {
                return Ok(vec![Target {
                    name: Some(memory.literal(text, self.language)),
                    kind: Some(Kind::Row),
                    uncut: Vec::new(),
                    ..target
                }]);
            }
            // 제주센터 소속 홍길동: the name is enough to find the row.
            Some(Relative::Having(_)) if self.language == Language::Ko && Word::Record.ends(self.name) => {}
            // Only one dialog is open, and a quoted label says which control is meant.
            Some(Relative::Saying(_) | Relative::Unknown) if self.is(Kind::Dialog) => {
                return Ok(vec![Target::of(Kind::Dialog)]);
            }
            Some(Relative::Unknown)
                if self.quoted && self.label.is_empty() && self.noun.is_some_and(Noun::is_control) => {}
            Some(_) => return unread(self.text),
            None => {}
        }
        if let Some(records) = self.recalled(memory) {
            let row = |name: &String| Target {
                name: Some(name.clone()),
                kind: Some(Kind::Row),
                pick: None,
                uncut: Vec::new(),
                ..target.clone()
            };
            return Ok(records.iter().map(row).collect());
        }
        let is_in_a_label = self.noun.is_some_and(Noun::is_control) && !self.uncut.is_empty() && !self.has(Mark::Only);
        if self.amount.is_some() || (!is_in_a_label && self.marks.iter().any(|mark| !HARMLESS.contains(mark))) {
            return unread(self.text);
        }
        if !self.marks.iter().all(|mark| HARMLESS.contains(mark)) {
            target.name = target.uncut.first().cloned();
        }
        self.settle_kind(&mut target, memory);
        Ok(vec![target])
    }

    /// The records that "the selected rows" or 등록한 글 stands for, where the case named them.
    fn recalled(&self, memory: &Memory) -> Option<Vec<String>> {
        let is_counted =
            self.amount.is_some_and(|amount| amount.number as usize == memory.records.len() && amount.number > 1);
        let is_kind_of_record = self.is_record()
            || (self.noun.is_none()
                && !self.quoted
                && scan::words(self.bare_name()).count() == 1
                && !Word::Field.is(self.bare_name())
                && !scan::is_code(self.name)
                && !scan::is_capitalised(self.bare_name()));
        match () {
            () if self.is(Kind::Row)
                && !self.has_any(&[Mark::That, Mark::New, Mark::Added])
                && self.owner.as_ref().is_some_and(|owner| owner.noun.is_none() && !owner.is_record()) =>
            {
                None
            }
            () if !is_kind_of_record || !self.sides.is_empty() || self.pick.is_some_and(|pick| pick != Pick::All) => {
                None
            }
            () if self.has_any(&[Mark::Added, Mark::Entered]) || (self.has(Mark::New) && self.noun.is_none()) => {
                let is_a_new_row = self.noun.is_some() && (memory.entered.is_empty() || memory.has_typed());
                memory.new_record().filter(|_| !is_a_new_row).map(|name| vec![name])
            }
            () if self.has_any(&[Mark::Picked, Mark::That])
                || is_counted
                || (self.has(Mark::Article) && self.is_record() && self.pick.is_none()) =>
            {
                let agrees = self.amount.is_none()
                    || is_counted
                    || (self.amount.is_some_and(|amount| amount.number == 1) && memory.records.len() == 1);
                Some(memory.records.clone()).filter(|records| !records.is_empty() && agrees)
            }
            () => None,
        }
    }
}

pub fn picked_row(pick: Pick) -> Target {
    Target { pick: Some(pick), ..Target::of(Kind::Row) }
}
