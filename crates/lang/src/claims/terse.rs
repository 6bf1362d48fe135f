//! Spells out what a terse writer leaves to the reader, so that the clause reads like any other.

use rowcall_core::{Action, Kind, Language, Timing};

use super::Claimer;
use crate::clause::{Part, Role};
use crate::phrase::{Amount, Phrase};
use crate::words::{Adverb, Colour, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn expand_shorthand(&mut self) {
        self.kept_somewhere();
        self.prefix();
        self.by_subject();
        self.switch_state();
        match self.clause.language {
            Language::Ko => self.korean_shorthand(),
            Language::En => self.english_shorthand(),
        }
    }

    fn korean_shorthand(&mut self) {
        self.without_alternative();
        self.reported_words();
        self.korean_values();
        self.value_ending_in_a_verb();
        self.message_with_a_particle();
        // 나머지는 그대로
        if self.clause.verb.is_empty() && self.clause.has(Adverb::Still) && self.clause.parts.len() == 1 {
            (self.clause.outcome, self.timing) = (Some(Outcome::Stay), Timing::Stays);
        }
    }

    fn english_shorthand(&mut self) {
        let is_removed =
            matches!(self.clause.outcome, Some(Outcome::Vanish | Outcome::Remove | Outcome::Show | Outcome::List));
        for part in self.clause.parts.iter_mut().filter(|part| part.role == Role::Subject) {
            if let Some(things) = Word::Neither.after(part.text) {
                (part.text, self.negated) = (things, !self.negated);
            } else if Word::Both.is(part.text) && is_removed && self.memory.records.len() > 1 {
                part.text = "those rows";
            } else if Word::AllOfThem.is(part.text) {
                part.text = "all rows";
            }
        }
        // 'Each of them is assigned to "Ann"'
        if let [rows, value] = &mut self.clause.parts[..]
            && rows.text == "all rows"
            && self.clause.outcome.is_none()
            && matches!(value.role, Role::To | Role::By)
            && (scan::is_capitalised(value.text) || scan::unquote(value.text).is_some())
        {
            (value.role, self.clause.act, self.clause.outcome) = (Role::Object, None, Some(Outcome::Contain));
        }
        // 'The dropdown returns to "All"'
        let is_a_field = |text| Phrase::read(text, Language::En).noun.is_some_and(Noun::takes_value);
        if self.clause.peek(Role::Subject).is_some_and(is_a_field)
            && self.clause.peek(Role::To).is_some()
            && (self.clause.verb.starts_with("return") || self.clause.outcome == Some(Outcome::Go))
        {
            (self.clause.verb, self.clause.outcome, self.timing) = ("is", Some(Outcome::Be), Timing::Plain);
        }
        // "Status goes from Open to Closed", "Edit is replaced by Save"
        let is_a_value = self.clause.peek(Role::Subject).is_some_and(values::is_field_name)
            && self.clause.peek(Role::From).is_some();
        if is_a_value
            && self.clause.outcome == Some(Outcome::Go)
            && self.clause.peek(Role::To).is_some_and(|to| !Word::Most.is(to) && !Word::Least.is(to))
        {
            self.clause.outcome = Some(Outcome::Become);
        }
        if let [_, new] = &mut self.clause.parts[..]
            && self.clause.verb == "replaced"
        {
            new.role = Role::To;
        }
        // Of "Both show Closed" the grammar has made an adverb.
        if Word::Both.after(self.clause.text).is_some()
            && self.clause.has(Adverb::Each)
            && self.clause.peek(Role::Subject).is_none()
        {
            let role = if self.memory.records.len() > 1 { Role::Subject } else { Role::Than };
            self.clause.parts.insert(0, Part { uncut: "Both", ..Part::new(role, "those rows") });
        }
        // "is readable as plain text"
        if self.clause.parts.iter().any(|part| Word::PlainText.is(part.text)) {
            self.clause.take_if(|part| part.text == "readable");
        }
    }

    /// What is saved in a folder is listed there, and what a warning kept from being sent was not saved.
    fn kept_somewhere(&mut self) {
        let is_a_list = |place| Word::Basket.ends(place) || Noun::Ui(Kind::List).ends(place);
        let is_refused =
            self.thread.has_more || self.thread.last.iter().any(|check| crate::binding::is_message(&check.subject));
        match self.clause.outcome {
            Some(Outcome::Save) if self.clause.peek(Role::At).is_some_and(is_a_list) => {
                self.clause.outcome = Some(Outcome::Show)
            }
            // In a mail client, the folder that the case opened shows what arrives.
            Some(Outcome::Send)
                if self
                    .clause
                    .peek(Role::At)
                    .is_some_and(|place| Word::HeadOfList.ends(place) || self.memory.has_opened(place)) =>
            {
                self.clause.outcome = Some(Outcome::Show);
            }
            // 'The panel reveals the text "…"'
            Some(Outcome::Unmask)
                if self.clause.peek(Role::Object).is_some_and(|text| scan::quotes(text).next().is_some()) =>
            {
                self.clause.outcome = Some(Outcome::Show);
            }
            Some(Outcome::Send)
                if self.negated
                    && is_refused
                    && self.clause.parts.len() < 2
                    && matches!(self.clause.verb, "발송" | "전송" | "sent")
                    && !self.clause.text.starts_with("No ")
                    && self.has_pressed_send() =>
            {
                self.clause.outcome = Some(Outcome::Save);
            }
            _ => {}
        }
    }

    /// "Still off", OFF 유지: of the switch that the case turned.
    fn switch_state(&mut self) {
        // 알림 수신 ON 유지
        if let [both] = &mut self.clause.parts[..] {
            both.text = both
                .text
                .strip_suffix(" 상태")
                .filter(|state| Word::On.ends(state) || Word::Off.ends(state))
                .unwrap_or(both.text);
        }
        if let [both] = self.clause.parts[..]
            && let Some(name) = Word::On
                .before(both.text)
                .or(Word::Off.before(both.text))
                .filter(|name| !name.is_empty() && both.text[name.len()..].starts_with(' '))
            && self.clause.language == Language::Ko
        {
            self.clause.parts =
                vec![Part::new(Role::Subject, name), Part::new(Role::Object, scan::past(both.text, name))];
        }
        let ([state] | [Part { role: Role::Subject, .. }, state]) = self.clause.parts[..] else { return };
        let is_kept = matches!(self.clause.outcome, Some(Outcome::Stay | Outcome::Be | Outcome::Show))
            && (self.memory.switch.is_some() || self.clause.parts.len() == 2 && self.clause.language == Language::Ko);
        let state = state.text.strip_suffix(" 상태").unwrap_or(state.text);
        if is_kept && (Word::On.is(state) || Word::Off.is(state)) {
            self.clause.parts.pop();
            (self.clause.outcome, self.timing) =
                (Some(if Word::On.is(state) { Outcome::Select } else { Outcome::Deselect }), Timing::Plain);
        }
    }

    fn has_pressed_send(&self) -> bool {
        matches!(&self.memory.last_action, Some(Action::Click(button)) if Word::Sending.is(&button.label()))
    }

    /// 제목 앞에 "Re:"가 붙는다: the field shows these words.
    fn prefix(&mut self) {
        if let ([place, _], Some(Outcome::Contain)) = (&mut self.clause.parts[..], self.clause.outcome)
            && place.role == Role::At
        {
            place.text = [" 앞", " 뒤"].iter().find_map(|side| place.text.strip_suffix(side)).unwrap_or(place.text);
        }
    }

    /// "완료"라고 나온다: with no subject, the words themselves are what is shown.
    fn reported_words(&mut self) {
        let is_shown = matches!(self.clause.outcome, Some(Outcome::Show | Outcome::Appear | Outcome::Say));
        let has_subject = self.clause.parts.iter().any(|part| matches!(part.role, Role::Subject | Role::Object));
        let is_in_a_field = self
            .clause
            .peek(Role::At)
            .is_some_and(|place| values::is_field_name(place) || Noun::Ui(Kind::Field).ends(place));
        for words in self
            .clause
            .parts
            .iter_mut()
            .filter(|part| is_shown && !has_subject && !is_in_a_field && part.uncut.ends_with("라고"))
        {
            words.role = Role::Subject;
        }
    }

    /// 예약일 2025-07-15 입력됨, 난이도 초급 선택: a field and its value, with no particle between them.
    pub(super) fn part_field_from_value(&mut self) {
        let [both] = self.clause.parts[..] else { return };
        let thing = self.clause.phrase(both);
        let split =
            values::split_evident(both.text, Language::Ko).or_else(|| values::split_field(both.text, self.memory));
        let is_bare = thing.language == Language::Ko
            && thing.noun.is_none()
            && thing.marks.is_empty()
            && both.role == Role::Object
            && !both.text.contains(',')
            && thing.amount.is_none();
        if let Some((field, value)) =
            split.filter(|(_, value)| is_bare && !Word::Value.is(value) && crate::words::Verb::at_end(value).is_none())
        {
            self.clause.parts = vec![Part::new(Role::Subject, field), Part::new(Role::To, value)];
        }
    }

    /// Verbs whose sense turns on their subject: an error that clears goes away, and a field that is revealed appears.
    fn by_subject(&mut self) {
        let named = self
            .clause
            .peek(Role::Subject)
            .or(self.clause.peek(Role::Object).filter(|_| self.clause.language == Language::Ko));
        let Some(subject) = named.map(|text| Phrase::read(text, self.clause.language)) else {
            return;
        };
        let goal = self.clause.peek(Role::To);
        let is_a_value = goal.is_some_and(|goal| {
            scan::is_figure(goal)
                || scan::unquote(goal).is_some()
                || Noun::at_end(goal).is_none() && subject.noun.is_some_and(Noun::takes_value)
        });
        let holds_a_value = subject.noun.is_some_and(|noun| {
            noun.takes_value() || matches!(noun, Noun::Number | Noun::Ui(Kind::Heading | Kind::Badge))
        }) || values::is_field_name(subject.name) && !subject.is_record()
            || Word::Value.ends(subject.name)
            || subject.name.ends_with("여부");
        let outcome = match self.clause.outcome {
            Some(Outcome::Empty) if subject.is_message() => Outcome::Vanish,
            Some(Outcome::Deselect) if subject.is(Kind::Dialog) => Outcome::Vanish,
            Some(Outcome::Expand)
                if subject.quoted && super::is_sentence(subject.name) && !subject.name.ends_with('?') =>
            {
                Outcome::Appear
            }
            Some(Outcome::Unmask)
                if self.clause.verb.starts_with("reveal")
                    && !Word::Password.occurs_in(self.clause.text)
                    && !subject.is_called(Word::Value) =>
            {
                Outcome::Appear
            }
            Some(Outcome::Go) if is_a_value && holds_a_value && self.clause.language == Language::Ko => Outcome::Be,
            Some(Outcome::Remove)
                if self.clause.verb.starts_with("drop")
                    && self.clause.parts.len() > 1
                    && (is_a_value || self.clause.peek(Role::By).is_some()) =>
            {
                Outcome::Fall
            }
            _ => return,
        };
        self.clause.outcome = Some(outcome);
        self.timing = super::timing(&self.clause);
    }

    /// 발행 버튼 대신 검토 버튼, 강의실이 아닌 로그인 페이지: what stands in another's place is proof enough.
    fn without_alternative(&mut self) {
        let is_instead = |word: &str| matches!(word, "대신" | "대신에" | "아닌" | "아니라");
        let found = self
            .clause
            .parts
            .iter()
            .enumerate()
            .find_map(|(at, part)| Some((at, scan::words(part.text).find(|word| is_instead(word))?)));
        let Some((at, word)) = found.filter(|_| !self.negated) else { return };
        let (part, denies) = (self.clause.parts[at], word.starts_with('아'));
        let own = Phrase::read(scan::past(part.text, word), Language::Ko);
        if own.noun.is_some() && !own.is_record() && (!denies || at > 0 && part.text.starts_with(word)) {
            self.clause.parts[at] = Part { text: own.text, uncut: scan::from(part.uncut, own.text), ..part };
            self.clause.parts.drain(at - usize::from(denies)..at);
        }
    }

    /// 건수는 변동이 없다, 총 137건으로 복귀, 010-****-1234 형태로 표시.
    fn korean_values(&mut self) {
        let is_unchanged = self.clause.outcome == Some(Outcome::Hide)
            && !self.negated
            && self.clause.parts.len() > 1
            && self.clause.peek(Role::At).is_none();
        if is_unchanged && self.clause.take_if(|part| Word::Changes.is(part.text)).is_some() {
            let has_value = self.clause.peek(Role::To).is_some();
            (self.clause.outcome, self.negated) =
                if has_value { (Some(Outcome::Be), false) } else { (Some(Outcome::Become), true) };
        }
        for part in self.clause.parts.iter_mut().filter(|part| part.role == Role::To) {
            part.text = Word::Shape.before(part.text).filter(|value| value.contains('*')).unwrap_or(part.text);
        }
        if let [count] = &mut self.clause.parts[..]
            && count.role == Role::To
            && self.clause.outcome == Some(Outcome::Go)
            && Amount::at_end(count.text).is_some_and(|(amount, _)| amount.unit == Some(crate::words::Unit::Items))
        {
            (count.role, self.clause.outcome, self.timing) = (Role::Object, Some(Outcome::Show), Timing::Plain);
        }
    }

    /// In 첫 행의 구분이 상품 추가, the last word belongs to the value.
    fn value_ending_in_a_verb(&mut self) {
        use Outcome::{Add, Remove, Save, Send};
        if let [field] = self.clause.parts[..]
            && field.role == Role::Subject
            && self.clause.outcome.is_none()
            && values::is_field_name(field.text)
            && !self.clause.verb.is_empty()
            && scan::past(self.clause.text, field.uncut) == self.clause.verb
        {
            self.clause.parts.push(Part::new(Role::Object, self.clause.verb));
            (self.clause.act, self.clause.outcome) = (None, Some(Outcome::Be));
        }
        let [field, value] = self.clause.parts[..] else { return };
        let is_value = matches!(self.clause.outcome, Some(Add | Remove | Save | Send))
            && (field.role, value.role) == (Role::Subject, Role::Object)
            && scan::past(self.clause.text, value.text) == self.clause.verb
            && values::is_field_name(field.text)
            && Amount::at_end(value.text).is_none();
        if is_value {
            self.clause.parts[1] = Part::new(Role::Object, scan::from(self.clause.text, value.text));
            (self.clause.act, self.clause.outcome, self.timing) = (None, Some(Outcome::Be), Timing::Plain);
        }
    }

    /// In 휴지통으로 이동 메시지, all the words describe the message.
    fn message_with_a_particle(&mut self) {
        let [.., first, last] = self.clause.parts[..] else { return };
        let message = self.clause.phrase(last);
        let is_a_look = Noun::at_end(first.text).is_some_and(|(noun, _)| noun != Noun::Ui(Kind::List))
            || Colour::at_start(first.text).is_some()
            || Word::Shape.ends(first.text);
        if first.role == Role::To && !is_a_look && message.is_message() && !message.quoted && !message.name.is_empty() {
            self.clause.parts.truncate(self.clause.parts.len() - 2);
            let text = scan::spanning(self.clause.text, first.text, last.text);
            self.clause.parts.push(Part::new(last.role, text));
        }
    }
}
