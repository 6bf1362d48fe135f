//! Reads the columns of one case in order, keeping what each says for the next.

mod copy;
mod data;
mod details;
mod english_copy;
mod expected;

use rowcall_core::{
    Action, Caller, Case, Check, Item, ItemKind, Kind, Language, Plan, Reading, Session, Source, Step, Target, Value,
};

use crate::binding::{self, Draft};
use crate::claims::{self, Thread};
use crate::clause::{self, Clause, Link, Mood, Role};
use crate::memory::Memory;
use crate::reword::{self, Leg};
use crate::words::{Act, Meaning, Noun, Outcome, Word, without_article};
use crate::{calls, precondition, scan, sentences, session, steps, values};

pub fn read(case: &Case) -> Plan {
    let memory = Memory::new(&case.data);
    let start = if case.category.is_empty() { case.tab.iter().cloned().collect() } else { case.category.clone() };
    let plan = Plan { start, data: memory.data(), only_a_routine: case.routine.is_some(), ..Plan::default() };
    let has_expected = !case.expected.is_empty();
    let mut reader = Reader {
        plan,
        memory,
        drafts: Vec::new(),
        item_ends: Vec::new(),
        has_expected,
        has_steps: !case.steps.is_empty(),
        last_checks: Vec::new(),
        callers: &case.callers,
    };
    for item in &case.precondition {
        precondition::read(
            &sentences::prepare(&item.text),
            &item.cell,
            &case.callers,
            &mut reader.plan,
            &mut reader.memory,
        );
    }
    reader.role(case.role.as_deref());
    entries(&case.steps).for_each(|entry| reader.step(&entry));
    if let Some(routine) = case.routine.clone() {
        reader.act("", &routine.clone(), vec![Action::Call { routine, arguments: Default::default() }]);
    } else if case.steps.is_empty() {
        reader.title(case);
    }
    reader.enter_leftovers(case);
    reader.enter_user_name();
    reader.call_up_fields();
    entries(&case.expected).for_each(|entry| {
        reader.expected(&Entry { text: copy::bracket(&english_copy::bracket(&entry.text)), ..entry })
    });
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

struct Reader<'c> {
    plan: Plan,
    memory: Memory,
    drafts: Vec<Draft>,
    /// For each numbered step of the sheet, the index of the last step read from it.
    item_ends: Vec<usize>,
    has_steps: bool,
    has_expected: bool,
    last_checks: Vec<Check>,
    callers: &'c [Caller],
}

impl Reader<'_> {
    fn role(&mut self, role: Option<&str>) {
        let Some(role) = role.map(str::trim).filter(|role| !role.is_empty() && *role != "-" && !Word::NoData.is(role))
        else {
            return;
        };
        // The column may say "Not logged in" as a precondition would.
        let mut said = Plan::default();
        precondition::read(&sentences::prepare(role), "", &[], &mut said, &mut Memory::new(&[]));
        match &mut self.plan.session {
            session @ Session::Unstated if said.session == Session::SignedOut => *session = Session::SignedOut,
            session @ Session::Unstated => *session = Session::SignedIn(session::roles(role)),
            Session::SignedIn(roles) if roles.is_empty() => *roles = session::roles(role),
            _ => {}
        }
    }

    fn act(&mut self, cell: &str, text: &str, actions: Vec<Action>) {
        let source = Source { cell: cell.to_owned(), text: copy::unbracket(text) };
        self.plan.steps.extend(actions.into_iter().map(|action| Step::new(source.clone(), action)));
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
            let unused = self
                .memory
                .take_own()
                .into_iter()
                .map(|(key, value)| Action::Enter { field: Some(Target::named(key)), value: Value::Text(value) });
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
            if let Some(call) = calls::made_by(sentence, self.callers) {
                self.act(cell, sentence, vec![call]);
                continue;
            }
            let bracketed = if sentence.ends_with("확인") { copy::bracket(sentence) } else { sentence.to_owned() };
            let body = self.without_given_value(&bracketed);
            let legs = reword::legs(&reword::plainly(body, Mood::Step));
            let is_as_written = legs == [Leg::Sentence(body.to_owned())];
            for leg in &legs {
                let clauses = match leg {
                    Leg::Sentence(words) => clause::parse(words, Mood::Step),
                    Leg::Start(label) => vec![steps::first_stop(label)],
                    Leg::Press(label) => vec![Clause::label(label, Mood::Step)],
                };
                self.step_clauses(clauses, sentence, is_as_written, cell);
            }
        }
    }

    /// Where the clauses are as the sheet has them, each is the source of its own steps. Otherwise the sentence is.
    fn step_clauses(&mut self, clauses: Vec<Clause>, sentence: &str, is_as_written: bool, cell: &str) {
        let (count, mut thread) = (clauses.len(), Thread::default());
        let (mut follows, mut is_triggered, mut row, mut previous) = (false, false, None, Link::And);
        for (at, mut clause) in clauses.into_iter().enumerate() {
            let (text, link, has_more) =
                (if count == 1 || !is_as_written { sentence } else { clause.text }, clause.link, at + 1 < count);
            if let Some(call) = calls::made_by(clause.text, self.callers) {
                self.act(cell, text, vec![call]);
                (follows, previous) = (true, link);
                continue;
            }
            share_row(&mut clause, &mut row);
            if clause
                .take_if(|part| {
                    part.role == Role::To && Word::Guest.is(without_article(part.text)) && self.plan.steps.is_empty()
                })
                .is_some()
            {
                self.plan.session = Session::SignedOut;
            }
            let condition =
                clause.text.strip_suffix("에서").filter(|_| clause.lasting && clause.act != Some(Act::Enter));
            if let Some(condition) = condition.filter(|_| has_more && self.plan.steps.is_empty()) {
                precondition::read(condition, cell, self.callers, &mut self.plan, &mut self.memory);
            } else if (previous == Link::So && self.is_purpose(&clause)) || (has_more && is_awaited(&clause)) {
                previous = link;
                continue;
            } else if reads_copy(&clause) {
                let readings =
                    claims::read(Clause { outcome: Some(Outcome::Show), ..clause }, &mut thread, &mut self.memory);
                let tie = Some(self.last_step(cell, text));
                self.claim(cell, text, readings, tie);
            } else if self.is_claim(&clause, is_triggered) {
                self.check_in_step(clause, &mut thread, cell, text);
            } else {
                let actions = steps::read(clause, &mut self.memory, follows);
                follows |= !actions.is_empty();
                self.act(cell, text, actions);
            }
            (previous, is_triggered) = (link, is_triggered || link == Link::When);
        }
    }

    /// The sentence without its remark, which becomes the step's datum if it gives a value: 검색어 입력 (예: 우산).
    fn without_given_value<'a>(&mut self, sentence: &'a str) -> &'a str {
        let (body, Some(aside)) = sentences::body(sentence) else { return sentences::body(sentence).0 };
        let is_glyph = |word: &str| !word.contains(char::is_alphanumeric);
        // In "Click the branch dropdown (main)" it belongs to the phrase before it.
        if clause::language_of(body) == Language::En
            && (!aside.contains(' ') || scan::words(body).last().is_some_and(is_glyph))
        {
            return sentence.trim_end_matches('.');
        }
        let given = values::example(aside);
        if given != aside || scan::pair(given).is_some() || scan::is_code(given) {
            self.memory.add_data(given, Some(self.memory.item));
        }
        body
    }

    /// In 확인을 눌러 삭제한다, the click has done it.
    fn is_purpose(&self, clause: &Clause) -> bool {
        use Act::{Cancel, Close, Command, SignIn, SignOut, Submit};
        let has_pressed = matches!(self.memory.last_action, Some(Action::Click(_) | Action::Press { .. }));
        has_pressed
            && !clause.describes
            && !clause.verifies
            && (matches!(clause.act, None | Some(Cancel | Close | Command | SignIn | SignOut | Submit))
                || clause.act == Some(Act::Go)
                    && clause.parts.iter().any(|part| steps::paging(&clause.phrase(*part)).is_some()))
    }

    fn check_in_step<'a>(&mut self, clause: Clause<'a>, thread: &mut Thread<'a>, cell: &str, text: &str) {
        // "…, which opens on May" helps the tester to find the way.
        if clause.text.starts_with("which ") {
            let tie = Some(self.last_step(cell, text));
            return self.claim(cell, text, vec![Reading::Note], tie);
        }
        // 정렬 확인 says what to look at, where the expected results say what to see.
        let may_only_look =
            self.has_expected && !clause.describes && Word::Yes.ends(clause.text) && !clause.text.contains("는지");
        let is_a_topic =
            !clause.negated && (clause.act.is_some_and(|act| act != Act::Go) || Word::Arrangement.is(clause.verb));
        // "…, so that only Open is ticked" says what the step is for.
        let is_a_purpose = clause.text.starts_with("that ") && self.has_expected && self.memory.last_action.is_some();
        let readings = claims::read(clause, thread, &mut self.memory);
        if is_a_purpose && readings.iter().any(|reading| matches!(reading, Reading::Unread(_))) {
            let tie = Some(self.last_step(cell, text));
            return self.claim(cell, text, vec![Reading::Note], tie);
        }
        if may_only_look
            && (is_a_topic || readings.iter().any(|reading| matches!(reading, Reading::Unread(_) | Reading::Vague)))
        {
            return self.act(cell, text, vec![Action::Look(None)]);
        }
        let tie = Some(self.last_step(cell, text));
        self.claim(cell, text, readings, tie);
    }

    /// Whether a clause in the steps column says what should be so.
    fn is_claim(&self, clause: &Clause, is_triggered: bool) -> bool {
        let is_gesture =
            matches!(clause.act, Some(Act::Click | Act::DoubleClick | Act::Hover | Act::Look | Act::Check))
                && !clause.able
                && !clause.verifies;
        let only_results = clause.act.is_none()
            && clause.outcome.is_some()
            && (clause.language == Language::Ko || clause.peek(Role::Subject).is_some());
        let is_result = is_triggered
            && clause.link != Link::When
            && clause.outcome.is_some()
            && !(self.has_expected && clause.act.is_some());
        let is_seen = clause.outcome == Some(Outcome::Show)
            && clause.peek(Role::Subject).is_some()
            && clause.act == Some(Act::Look)
            && clause.language == Language::En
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
        let source = Source { cell: cell.to_owned(), text: copy::unbracket(text) };
        let readings = readings.into_iter().map(|reading| reword::with_alternatives(copy::loosen(reading, text)));
        self.drafts.extend(readings.map(|reading| Draft { source: source.clone(), reading, tie }));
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
    let is_a_screen = |part: &clause::Part| clause.phrase(*part).noun.is_some_and(Noun::is_holder);
    matches!(clause.link, Link::When | Link::After)
        && (is_arrival || clause.act.is_none() && clause.parts.is_empty())
        && !clause.negated
        && clause.parts.iter().all(is_a_screen)
}

/// In 새 행에서 상품을 고르고 수량을 입력, both fields are in that row.
fn share_row<'a>(clause: &mut Clause<'a>, row: &mut Option<clause::Part<'a>>) {
    match clause.parts.iter().find(|part| part.role == Role::From) {
        Some(place) => *row = Some(*place).filter(|place| clause.phrase(*place).is(Kind::Row)),
        None if matches!(clause.act, Some(Act::Enter | Act::Select | Act::Change)) => {
            clause.parts.splice(0..0, *row).for_each(drop)
        }
        None => {}
    }
}

/// To look at a message whose words the step quotes is to check them.
fn reads_copy(clause: &Clause) -> bool {
    let is_copy = |part: &clause::Part| {
        let thing = clause.phrase(*part);
        thing.quoted && (thing.is_message() || thing.noun == Some(Noun::Copy) || claims::is_sentence(thing.name))
    };
    matches!(clause.act, Some(Act::Look | Act::Check))
        && !clause.describes
        && clause.parts.iter().any(|part| part.role == Role::Object && is_copy(part))
}
