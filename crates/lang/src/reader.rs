//! Reads the columns of one case in order, keeping what each says for the next.

use rowcall_core::{Action, Case, Item, ItemKind, Plan, Reading, Session, Source, Step};

use crate::binding::{self, Draft};
use crate::claims::{self, Thread};
use crate::clause::{self, Clause, Link, Mood, Role};
use crate::memory::Memory;
use crate::words::{Act, Meaning, Outcome, Word};
use crate::{precondition, scan, sentences, session, steps, values};

pub fn read(case: &Case) -> Plan {
    let memory = Memory::new(&case.data);
    let start = if case.category.is_empty() { case.tab.iter().cloned().collect() } else { case.category.clone() };
    let plan = Plan { start, data: memory.data(), ..Plan::default() };
    let has_expected = !case.expected.is_empty();
    let mut reader = Reader {
        plan,
        memory,
        drafts: Vec::new(),
        item_ends: Vec::new(),
        has_expected,
        has_steps: !case.steps.is_empty(),
        last_checks: Vec::new(),
    };
    for item in &case.precondition {
        precondition::read(&sentences::prepare(&item.text), &item.cell, &mut reader.plan, &mut reader.memory);
    }
    reader.role(case.role.as_deref());
    entries(&case.steps).for_each(|entry| reader.step(&entry));
    if case.steps.is_empty() {
        reader.title(case);
    }
    entries(&case.expected).for_each(|entry| reader.expected(&entry));
    reader.finish(case)
}

/// A main item with the details and notes under it.
struct Entry<'c> {
    item: &'c Item,
    text: String,
    details: Vec<String>,
    notes: Vec<String>,
}

fn entries(items: &[Item]) -> impl Iterator<Item = Entry<'_>> {
    items.chunk_by(|_, next| next.kind != ItemKind::Main).map(|group| {
        let of_kind = |kind| {
            group[1..]
                .iter()
                .filter(|item| item.kind == kind)
                .map(|item| rowcall_core::text::tidy(&item.text))
                .collect()
        };
        Entry {
            item: &group[0],
            text: sentences::prepare(&group[0].text),
            details: of_kind(ItemKind::Detail),
            notes: of_kind(ItemKind::Note),
        }
    })
}

struct Reader {
    plan: Plan,
    memory: Memory,
    drafts: Vec<Draft>,
    /// For each numbered step of the sheet, the index of the last step read from it.
    item_ends: Vec<usize>,
    has_steps: bool,
    has_expected: bool,
    last_checks: Vec<rowcall_core::Check>,
}

impl Reader {
    fn role(&mut self, role: Option<&str>) {
        let Some(role) = role.map(str::trim).filter(|role| !role.is_empty() && *role != "-" && !Word::NoData.is(role))
        else {
            return;
        };
        match &mut self.plan.session {
            session @ Session::Unstated if Word::Guest.is(role) => *session = Session::SignedOut,
            session @ Session::Unstated => *session = Session::SignedIn(session::roles(role)),
            Session::SignedIn(roles) if roles.is_empty() => *roles = session::roles(role),
            _ => {}
        }
    }

    fn act(&mut self, cell: &str, text: &str, actions: Vec<Action>) {
        let source = Source { cell: cell.to_owned(), text: text.to_owned() };
        self.plan.steps.extend(actions.into_iter().map(|action| Step { source: source.clone(), action }));
    }

    fn last_step(&mut self, cell: &str, text: &str) -> usize {
        if self.plan.steps.is_empty() {
            self.act(cell, text, vec![Action::Look(None)]);
        }
        self.plan.steps.len() - 1
    }

    fn step(&mut self, entry: &Entry) {
        let (cell, before) = (&entry.item.cell, (self.plan.steps.len(), self.drafts.len()));
        self.memory.item += 1;
        let (pairs, others): (Vec<_>, Vec<_>) = entry.details.iter().partition(|line| scan::pair(line).is_some());
        pairs.iter().for_each(|line| self.memory.add_data(line, Some(self.memory.item)));
        if entry.item.kind != ItemKind::Note {
            self.step_text(&entry.text, cell);
        }
        // Values that the step itself did not ask for are still to be entered.
        if !pairs.is_empty() {
            let unused = self.memory.take_own().into_iter().map(|(key, value)| Action::Enter {
                field: Some(rowcall_core::Target::named(key)),
                value: rowcall_core::Value::Text(value),
            });
            let unused: Vec<_> = unused.collect();
            unused.iter().for_each(|action| self.memory.observe(action));
            self.act(cell, &entry.text, unused);
        }
        others.into_iter().for_each(|line| self.step_text(&sentences::prepare(line), cell));
        if (self.plan.steps.len(), self.drafts.len()) == before && self.plan.steps.is_empty() {
            self.act(cell, &entry.text, vec![Action::Look(None)]);
        }
        self.item_ends.push(self.plan.steps.len().saturating_sub(1));
    }

    fn step_text(&mut self, text: &str, cell: &str) {
        for sentence in sentences::split(text) {
            let (body, aside) = sentences::body(sentence);
            let (body, aside) = if clause::language_of(body) == rowcall_core::Language::En
                && aside.is_some_and(|aside| !aside.contains(' '))
            {
                (sentence.trim_end_matches('.'), None)
            } else {
                (body, aside)
            };
            let given = aside
                .map(values::example)
                .filter(|given| Some(*given) != aside || scan::pair(given).is_some() || scan::is_code(given));
            given.into_iter().for_each(|given| self.memory.add_data(given, Some(self.memory.item)));
            let clauses = clause::parse(body, Mood::Step);
            let (count, mut thread) = (clauses.len(), Thread::default());
            let (mut follows, mut is_triggered) = (false, false);
            let mut row = None;
            for (at, mut clause) in clauses.into_iter().enumerate() {
                // 새 행에서 상품을 고르고 수량을 입력: both fields are in that row.
                match clause.parts.iter().find(|part| part.role == Role::From) {
                    Some(place) => row = Some(*place).filter(|place| clause.phrase(*place).is(rowcall_core::Kind::Row)),
                    None if matches!(clause.act, Some(Act::Enter | Act::Select | Act::Change)) => {
                        clause.parts.splice(0..0, row).for_each(drop)
                    }
                    None => {}
                }
                let (text, link) = (if count == 1 { sentence } else { clause.text }, clause.link);
                let is_last = at + 1 == count;
                if self.plan.steps.is_empty()
                    && !is_last
                    && clause.lasting
                    && text.ends_with("상태에서")
                    && clause.act != Some(Act::Enter)
                {
                    precondition::read(text.trim_end_matches("에서"), cell, &mut self.plan, &mut self.memory);
                    continue;
                }
                if !is_last && is_awaited(&clause) {
                    // 팝업이 표시되면: every step waits for what it needs.
                    continue;
                }
                if self.is_claim(&clause, is_triggered) {
                    let is_only_a_look = self.has_expected
                        && !clause.describes
                        && clause.language == rowcall_core::Language::Ko
                        && clause.text.ends_with("확인")
                        && !clause.text.contains("는지");
                    let is_a_topic = !clause.negated
                        && (clause.act.is_some() && clause.act != Some(Act::Go) || Word::Arrangement.is(clause.verb));
                    let readings = claims::read(clause, &mut thread, &mut self.memory);
                    if is_only_a_look
                        && (is_a_topic
                            || readings.iter().any(|reading| matches!(reading, Reading::Unread(_) | Reading::Vague)))
                    {
                        self.act(cell, text, vec![Action::Look(None)]);
                        continue;
                    }
                    let tie = Some(self.last_step(cell, text));
                    self.claim(cell, text, readings, tie);
                } else {
                    let actions = steps::read(clause, &mut self.memory, follows);
                    follows |= !actions.is_empty();
                    self.act(cell, text, actions);
                }
                is_triggered |= link == Link::When;
            }
        }
    }

    /// Whether a clause in the steps column says what should be so.
    fn is_claim(&self, clause: &Clause, is_triggered: bool) -> bool {
        let is_gesture =
            matches!(clause.act, Some(Act::Click | Act::DoubleClick | Act::Hover | Act::Look | Act::Check))
                && !clause.able
                && !clause.verifies;
        let only_results = clause.act.is_none()
            && clause.outcome.is_some()
            && (clause.language == rowcall_core::Language::Ko || clause.peek(Role::Subject).is_some());
        let is_result = is_triggered
            && clause.link != Link::When
            && clause.outcome.is_some()
            && !(self.has_expected && clause.act.is_some());
        let is_seen = clause.outcome == Some(Outcome::Show)
            && clause.peek(Role::Subject).is_some()
            && clause.act == Some(Act::Look)
            && clause.language == rowcall_core::Language::En
            && !clause.verb.starts_with("observe");
        is_seen
            || !is_gesture
                && clause.link != Link::When
                && (clause.verifies || clause.describes || clause.able || only_results || is_result)
    }

    /// With no steps, the title may say what to do, or what must be so.
    fn title(&mut self, case: &Case) {
        let Some(title) = case.title.as_deref() else { return };
        let has_trigger = |item: &Item| {
            sentences::split(&sentences::prepare(&item.text)).into_iter().any(|sentence| {
                clause::parse(sentences::body(sentence).0, Mood::Result)
                    .iter()
                    .any(|clause| matches!(clause.link, Link::When | Link::After))
            })
        };
        if !case.expected.iter().any(has_trigger) {
            let cell = case.expected.first().map_or("", |item| &item.cell);
            self.step_text(&sentences::prepare(title), cell);
            self.has_steps = true;
        }
    }

    fn claim(&mut self, cell: &str, text: &str, readings: Vec<Reading>, tie: Option<usize>) {
        let source = Source { cell: cell.to_owned(), text: text.to_owned() };
        self.drafts.extend(readings.into_iter().map(|reading| Draft { source: source.clone(), reading, tie }));
    }

    fn expected(&mut self, entry: &Entry) {
        let (cell, first) = (&entry.item.cell, self.drafts.len());
        let (number, text) = numbered(&entry.text);
        let number = number.or(entry.item.step).and_then(|number| number.checked_sub(1));
        let tie = number.and_then(|number| self.item_ends.get(number as usize).copied());
        let (text, inline) = inline_detail(text);
        let (requirements, copy): (Vec<_>, Vec<_>) =
            entry.details.iter().map(String::as_str).partition(|line| is_requirement(line));
        let mut details: Vec<_> = inline.into_iter().chain(copy).collect();
        let sentences = if entry.item.kind == ItemKind::Note { Vec::new() } else { sentences::split(text) };
        let mut notes: Vec<&str> = Vec::new();
        for (at, sentence) in sentences.iter().enumerate() {
            let own_details = if at + 1 == sentences.len() { std::mem::take(&mut details) } else { Vec::new() };
            notes.extend(self.sentence(sentence, own_details, cell, tie));
        }
        if sentences.is_empty() && !details.is_empty() {
            let mut thread = Thread::default();
            thread.details = details;
            let readings = claims::read(
                Clause {
                    language: clause::language_of(&entry.text),
                    outcome: Some(Outcome::Show),
                    ..Clause::default()
                },
                &mut thread,
                &mut self.memory,
            );
            self.claim(cell, &entry.text, readings, tie);
        }
        for line in requirements {
            notes.extend(self.sentence(line, Vec::new(), cell, tie));
        }
        let own_note = (entry.item.kind == ItemKind::Note).then_some(entry.text.as_str());
        for text in notes.into_iter().chain(entry.notes.iter().map(String::as_str)).chain(own_note) {
            let earlier = self.drafts[first..].iter_mut().rev().filter_map(|draft| match &mut draft.reading {
                Reading::Check(check) => Some(&mut **check),
                _ => None,
            });
            let reading = claims::note(text, earlier);
            let tie = self.drafts[first..].last().map_or(tie, |draft| draft.tie);
            self.claim(cell, text, reading.into_iter().collect(), tie);
        }
    }

    /// Reads one sentence of an expected result, and returns its notes.
    fn sentence<'a>(
        &mut self,
        sentence: &'a str,
        mut details: Vec<&'a str>,
        cell: &str,
        tie: Option<usize>,
    ) -> Vec<&'a str> {
        let (body, aside) = sentences::body(sentence);
        if claims::is_copy(body) {
            self.claim(cell, sentence, vec![claims::copy_on_page(body)], tie);
            details.iter().for_each(|line| self.claim(cell, line, vec![claims::copy_on_page(line)], tie));
            return aside.into_iter().collect();
        }
        let clauses = clause::parse(body, Mood::Result);
        let mut thread = Thread::after(std::mem::take(&mut self.last_checks));
        let (count, mut trigger) = (clauses.len(), None);
        let last_trigger = clauses
            .iter()
            .rposition(|clause| matches!(clause.link, Link::When | Link::After))
            .filter(|at| at + 1 < count);
        for (at, clause) in clauses.into_iter().enumerate() {
            let text = if count == 1 { sentence } else { clause.text };
            let is_deed = clause.act.is_some() && !clause.describes && last_trigger.is_some_and(|last| at < last);
            if is_deed
                || (matches!(clause.link, Link::When | Link::After)
                    && at + 1 < count
                    && !(clause.describes && clause.link == Link::After && clause.act.is_none()))
            {
                trigger = self.trigger(clause, cell, &mut thread).or(trigger);
                continue;
            }
            if at + 1 == count {
                thread.details = std::mem::take(&mut details);
            }
            let was_awaiting = std::mem::take(&mut thread.awaits_value);
            let mut readings = claims::read(clause, &mut thread, &mut self.memory);
            // 권한이 없습니다 may be a message, and is too easily true as a requirement.
            let is_loose = |reading: &Reading| matches!(reading, Reading::Check(check) if check.negated && check.subject.kind.is_none() && !check.subject.quoted && check.predicate == rowcall_core::Predicate::Shown);
            if claims::is_sentence(body) && text.contains("없습니다") && readings.iter().any(is_loose) {
                readings = vec![Reading::Unread(text.to_owned())];
            }
            let gives_value = matches!(readings.last(), Some(Reading::Check(check)) if matches!(check.predicate, rowcall_core::Predicate::Is(_)));
            if (was_awaiting && !gives_value) || (thread.awaits_value && at + 1 == count) {
                readings = vec![Reading::Unread(body.to_owned())];
            }
            if !readings.iter().all(|reading| matches!(reading, Reading::Check(_))) {
                thread.details.clear();
            }
            for reading in readings {
                let check = if let Reading::Check(check) = &reading { Some(&**check) } else { None };
                let tie = tie.or_else(|| binding::completed(trigger?, check, &self.plan.steps));
                self.claim(cell, text, vec![reading], tie);
            }
        }
        for line in std::mem::take(&mut thread.details) {
            self.claim(cell, line, vec![Reading::Unread(line.to_owned())], tie);
        }
        self.last_checks = std::mem::take(&mut thread.last);
        thread.notes.into_iter().chain(aside).collect()
    }

    /// The step that a trigger names. A row with no steps takes the trigger as its step.
    fn trigger<'a>(&mut self, clause: Clause<'a>, cell: &str, thread: &mut Thread<'a>) -> Option<usize> {
        let text = clause.text;
        let since = self.drafts.iter().rev().find_map(|draft| draft.tie).unwrap_or(0);
        let found = binding::triggered(&clause, &self.plan.steps, since).filter(|_| self.has_steps);
        let delay = crate::phrase::Amount::within(text)
            .filter(|amount| amount.unit == Some(crate::words::Unit::Seconds) && clause.act.is_none());
        let implied = delay
            .map(|delay| Action::Wait { seconds: delay.number })
            .or((clause.act == Some(Act::Reload) || Word::Reload.ends(text)).then_some(Action::Reload));
        let is_a_deed = !clause.describes || matches!(clause.act, Some(Act::Click | Act::Select | Act::Hover));
        if found.is_none() && (!self.has_steps && is_a_deed || implied.is_some()) {
            thread.keep_topic(&clause);
            let actions = implied.map_or_else(|| steps::read(clause, &mut self.memory, false), |action| vec![action]);
            if self.has_steps {
                // The claims so far are about the screen before the reload that this one asks for.
                let last = self.last_step(cell, text);
                self.drafts.iter_mut().for_each(|draft| draft.tie = draft.tie.or(Some(last)));
            }
            self.act(cell, text, actions);
            return self.plan.steps.len().checked_sub(1);
        }
        if found.is_none() {
            self.claim(cell, text, vec![Reading::Unread(text.to_owned())], None);
        }
        thread.keep_topic(&clause);
        found
    }

    fn finish(mut self, case: &Case) -> Plan {
        let first = case.expected.first().or(case.steps.first());
        self.last_step(first.map_or("", |item| &item.cell), case.title.as_deref().unwrap_or_default());
        self.plan.claims = binding::bind(self.drafts, &self.plan.steps);
        session::settle(&mut self.plan);
        self.plan
    }
}

/// "Once the dialog opens, …".
fn is_awaited(clause: &Clause) -> bool {
    let is_arrival = matches!(clause.outcome, Some(Outcome::Appear | Outcome::Open | Outcome::Show | Outcome::Go))
        && (clause.describes || clause.act.is_none());
    let is_a_screen = |part: &clause::Part| clause.phrase(*part).noun.is_some_and(crate::words::Noun::is_holder);
    matches!(clause.link, Link::When | Link::After)
        && is_arrival
        && !clause.negated
        && clause.parts.iter().all(is_a_screen)
}

/// "Step 2: …", "2단계: …".
fn numbered(text: &str) -> (Option<u32>, &str) {
    let number =
        |label: &str| Word::Step.after(label).or(Word::Step.before(label))?.trim_end_matches('번').parse().ok();
    let found = scan::pair(text).or(text.split_once(", ")).and_then(|(label, rest)| Some((number(label)?, rest)));
    found.map_or((None, text), |(number, rest)| (Some(number), rest))
}

/// The content that follows a colon or a dash on the same line.
fn inline_detail(text: &str) -> (&str, Option<&str>) {
    let ends_sentence = |word: &&str| {
        *word == "-"
            && (scan::upto(text, word).ends_with('.')
                || crate::korean::ends_in_verb(scan::upto(text, word)) && scan::has_hangul(text))
    };
    let Some(mark) = scan::words(text).find(|word| *word == ":" || ends_sentence(word)) else { return (text, None) };
    let (head, detail) = (scan::upto(text, mark), scan::past(text, mark));
    let goes_on = scan::quotes(detail).next().is_some_and(|quote| {
        quote.before.is_empty()
            && scan::words(quote.after).next().is_some_and(|next| next.contains(char::is_alphabetic) && next != "and")
    });
    // 상태: 신규 is a field and its value, with no sentence around them.
    let is_a_field = |clause: &Clause| {
        (clause.verb.is_empty() || values::is_field_name(head))
            && clause.phrase(clause::Part::new(Role::Object, head)).noun.is_none()
    };
    if mark == ":"
        && !head.is_empty()
        && scan::words(head).count() <= 3
        && clause::parse(head, Mood::Result).iter().all(is_a_field)
        && !claims::is_sentence(detail)
    {
        return ("", Some(text));
    }
    if head.is_empty() || goes_on {
        (text, None)
    } else {
        (
            head,
            Some(detail.strip_suffix('.').filter(|bare| bare.ends_with(['"', '\''])).unwrap_or(detail))
                .filter(|detail| !detail.is_empty()),
        )
    }
}

/// A detail line that is a claim of its own, and not copy or a value.
fn is_requirement(line: &str) -> bool {
    let body = sentences::body(line).0;
    let is_polite = claims::is_sentence(body) && !body.ends_with("야 합니다");
    let is_conjugated = |clause: &Clause| {
        clause.describes
            || !clause.text.ends_with(clause.verb)
            || matches!(clause.outcome, Some(Outcome::Show | Outcome::Enable | Outcome::Disable))
                && clause.verb != "안내"
                && clause.verb != "확인"
    };
    match clause::language_of(body) {
        _ if scan::unquote(body).is_some() || scan::pair(body).is_some() => false,
        rowcall_core::Language::Ko => {
            !is_polite
                && clause::parse(body, Mood::Result)
                    .last()
                    .is_some_and(|clause| clause.outcome.is_some() && !clause.parts.is_empty() && is_conjugated(clause))
        }
        rowcall_core::Language::En => scan::words(body).any(|word| word == "should") || Word::Showing.ends(body),
    }
}
