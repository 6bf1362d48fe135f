//! Reads the expected results: their numbers, details, notes and triggers.

use rowcall_core::{Action, Check, ItemKind, Kind, Pick, Predicate, Reading, Target};

use super::details::{content_and_claims, inline_detail, is_requirement};
use super::{Entry, Reader, copy};
use crate::binding;
use crate::claims::{self, Thread};
use crate::clause::{self, Clause, Link, Mood, Role};
use crate::phrase::Amount;
use crate::words::{Act, Adverb, Meaning, Outcome, Unit, Word};
use crate::{reword, scan, sentences, steps};

impl Reader<'_> {
    pub(super) fn expected(&mut self, entry: &Entry) {
        let (cell, first) = (&entry.item.cell, self.drafts.len());
        let (number, text) = numbered(&entry.text);
        let number = number.or(entry.item.step).and_then(|number| number.checked_sub(1));
        let tie = number.and_then(|number| self.item_ends.get(number as usize).copied());
        let (text, inline) = inline_detail(text);
        let (inline, further) = inline.map_or((None, Vec::new()), |detail| content_and_claims(text, detail));
        let (requirements, copy): (Vec<_>, Vec<_>) =
            entry.details.iter().map(String::as_str).partition(|line| is_requirement(line));
        let mut details: Vec<_> = inline.into_iter().chain(copy).collect();
        let sentences = if entry.item.kind == ItemKind::Note { Vec::new() } else { sentences::split(text) };
        let mut notes = Vec::new();
        for (at, sentence) in sentences.iter().enumerate() {
            let own_details = if at + 1 == sentences.len() { std::mem::take(&mut details) } else { Vec::new() };
            let (number, plain) = without_step(sentence);
            let own_tie = number.and_then(|number| self.item_ends.get(number.checked_sub(1)?).copied());
            let (plain, since) = (without_count(&plain, own_details.len()), self.drafts.len());
            notes.extend(self.sentence(&plain, own_details, cell, own_tie.or(tie)));
            if plain != *sentence {
                self.drafts[since..].iter_mut().for_each(|draft| draft.source.text = copy::unbracket(sentence));
            }
        }
        if sentences.is_empty() && !details.is_empty() {
            let readings = self.content(&entry.text, details);
            self.claim(cell, &entry.text, readings, tie);
        }
        for line in further.into_iter().chain(requirements) {
            notes.extend(self.sentence(line, Vec::new(), cell, tie));
        }
        let own_note = (entry.item.kind == ItemKind::Note).then_some(entry.text.as_str());
        for text in notes.iter().chain(&entry.notes).map(String::as_str).chain(own_note) {
            let last = self.drafts[first..].last();
            if let Some(rows) = last.and_then(|last| claims::counted_rows(text, last.check()?)) {
                self.claim(cell, text, rows, last.and_then(|last| last.tie));
                continue;
            }
            let earlier = self.drafts[first..].iter_mut().rev().filter_map(|draft| match &mut draft.reading {
                Reading::Check(check) => Some(&mut **check),
                _ => None,
            });
            let reading = claims::note(text, earlier);
            let tie = self.drafts[first..].last().map_or(tie, |draft| draft.tie);
            let checks: Vec<_> = self.drafts[first..].iter().filter_map(|draft| draft.check()).collect();
            let unread = || {
                claims::has_an_unchecked_value(text, &checks, &self.memory).then(|| vec![Reading::Unread(text.into())])
            };
            let values = || claims::stated_values(text, &entry.text, &checks).or_else(unread);
            let stated = (reading == Some(Reading::Note)).then(values).flatten();
            self.claim(cell, text, stated.unwrap_or_else(|| reading.into_iter().collect()), tie);
        }
    }

    /// Reads lines of content that no sentence introduces.
    fn content(&mut self, text: &str, details: Vec<&str>) -> Vec<Reading> {
        let mut thread = Thread::default();
        thread.details = details;
        let clause = Clause { language: clause::language_of(text), outcome: Some(Outcome::Show), ..Clause::default() };
        claims::read(clause, &mut thread, &mut self.memory)
    }

    /// Reads one sentence of an expected result, and returns its notes.
    fn sentence(&mut self, sentence: &str, details: Vec<&str>, cell: &str, tie: Option<usize>) -> Vec<String> {
        let (body, aside) = sentences::body(sentence);
        if claims::is_copy(body) {
            self.claim(cell, sentence, vec![claims::copy_on_page(body)], tie);
            details.iter().for_each(|line| self.claim(cell, line, vec![claims::copy_on_page(line)], tie));
            return aside.into_iter().map(str::to_owned).collect();
        }
        let statements = reword::statements(&reword::plainly(body, Mood::Result));
        let is_as_written = statements.iter().all(|statement| body.contains(statement.as_str()));
        let clauses: Vec<_> = statements.iter().flat_map(|statement| clause::parse(statement, Mood::Result)).collect();
        let mut details: Vec<&str> = details;
        let mut thread = Thread::after(std::mem::take(&mut self.last_checks));
        let (count, mut trigger) = (clauses.len(), None);
        let last_trigger = clauses
            .iter()
            .rposition(|clause| matches!(clause.link, Link::When | Link::After))
            .filter(|at| at + 1 < count);
        for (at, clause) in clauses.into_iter().enumerate() {
            let (read, text) = (clause.text, if count == 1 || !is_as_written { sentence } else { clause.text });
            let is_deed = clause.act.is_some() && !clause.describes && last_trigger.is_some_and(|last| at < last);
            if is_deed || at + 1 < count && is_a_trigger(&clause) {
                trigger = self.trigger(clause, cell, &mut thread).or(trigger);
                continue;
            }
            if at + 1 == count {
                thread.details = std::mem::take(&mut details);
            }
            thread.has_more = at + 1 < count;
            let was_awaiting = std::mem::take(&mut thread.awaits_value);
            let earlier_checks = if clause.negated { thread.last.clone() } else { Vec::new() };
            let mut readings = claims::read(clause, &mut thread, &mut self.memory);
            widen_to_a_column(&mut readings, read, &mut thread);
            if claims::is_sentence(body) && text.contains("없습니다") && readings.iter().any(is_a_loose_denial) {
                readings = vec![Reading::Unread(text.to_owned())];
            }
            let gives_value =
                matches!(readings.last(), Some(Reading::Check(check)) if matches!(check.predicate, Predicate::Is(_)));
            if (was_awaiting && !gives_value) || (thread.awaits_value && at + 1 == count) {
                readings = vec![Reading::Unread(body.to_owned())];
            }
            if is_implied_by(&earlier_checks, read, &readings) {
                continue;
            }
            if !readings.iter().all(|reading| matches!(reading, Reading::Check(_))) {
                thread.details.clear();
            }
            for reading in readings {
                let check = if let Reading::Check(check) = &reading { Some(&**check) } else { None };
                let tie = tie.or_else(|| binding::completed(trigger?, check, &self.plan.steps));
                self.claim(cell, text, vec![copy::loosen(reading, read)], tie);
            }
        }
        self.last_checks = std::mem::take(&mut thread.last);
        self.unused_details(std::mem::take(&mut thread.details), cell, tie);
        thread.notes.into_iter().chain(aside).map(str::to_owned).collect()
    }

    /// A line that gives a field its value needs nothing from the sentence above it.
    fn unused_details(&mut self, lines: Vec<&str>, cell: &str, tie: Option<usize>) {
        for line in lines {
            let readings = if scan::pair(line).is_some() {
                self.content(line, vec![line])
            } else {
                vec![Reading::Unread(line.to_owned())]
            };
            self.claim(cell, line, readings, tie);
        }
    }

    /// The step that a trigger names. A row with no steps takes the trigger as its step.
    fn trigger<'a>(&mut self, clause: Clause<'a>, cell: &str, thread: &mut Thread<'a>) -> Option<usize> {
        let text = clause.text;
        if let Some(place) = clause.parts.iter().find(|part| {
            (part.only || clause.has(Adverb::Only)) && part.role == Role::At
                || Word::Condition.occurs_in(part.text)
                || Amount::within(part.text).is_some_and(|amount| {
                    amount.unit == Some(Unit::Seconds) && (part.role == Role::At || part.text.contains("within"))
                })
        }) {
            self.claim(cell, text, vec![Reading::Unread(place.uncut.to_owned())], None);
        }
        let since = self.drafts.iter().rev().find_map(|draft| draft.tie).unwrap_or(0);
        let found = binding::triggered(&clause, &self.plan.steps, since).filter(|_| self.has_steps);
        let delay = Amount::within(text).filter(|amount| amount.unit == Some(Unit::Seconds) && clause.act.is_none());
        let implied = delay
            .map(|delay| Action::Wait { seconds: delay.number })
            .or((clause.act == Some(Act::Reload) || Word::Reload.ends(text)).then_some(Action::Reload));
        // A result may go on to press a button that it names.
        let presses = clause.act == Some(Act::Click)
            && !clause.negated
            && !self.drafts.is_empty()
            && matches!(clause.parts[..], [button] if clause.phrase(button).quoted);
        let is_a_deed = !clause.describes || matches!(clause.act, Some(Act::Click | Act::Select | Act::Hover));
        if found.is_none() && (!self.has_steps && is_a_deed || implied.is_some() || presses) {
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
}

/// "Step 2: …", "2단계: …".
fn numbered(text: &str) -> (Option<u32>, &str) {
    let number =
        |label: &str| Word::Step.after(label).or(Word::Step.before(label))?.trim_end_matches('번').parse().ok();
    let found = scan::pair(text).or(text.split_once(", ")).and_then(|(label, rest)| Some((number(label)?, rest)));
    found.map_or((None, text), |(number, rest)| (Some(number), rest))
}

/// "After step 2 the page says …", "Step 3 shows …", "The search in step 4 finds nothing".
fn without_step(sentence: &str) -> (Option<usize>, String) {
    let number_after = |word: &str| scan::first_word(scan::past(sentence, word));
    let found = scan::words(sentence)
        .filter(|word| word.eq_ignore_ascii_case("step"))
        .find_map(|word| Some((word, number_after(word).trim_end_matches('.').parse::<usize>().ok()?)));
    let Some((word, number)) = found else { return (None, sentence.to_owned()) };
    let (before, after) = (scan::upto(sentence, word), scan::trim(scan::past(sentence, number_after(word))));
    let preposition = scan::last_word(before);
    let plain = match preposition.to_lowercase().as_str() {
        "" if scan::is_lowercase(after) && scan::first_word(after).ends_with('s') => format!("The page {after}"),
        // "The title entered in step 1" says which title, and not when to look.
        "after" | "in" | "at" | "on" if before == preposition || Word::Search.ends(scan::upto(before, preposition)) => {
            format!("{} {after}", scan::upto(before, preposition))
        }
        _ => return (None, sentence.to_owned()),
    };
    (Some(number), scan::trim(&plain).to_owned())
}

/// 아래 문구 3개: the lines under the sentence are what it counts.
fn without_count(sentence: &str, lines: usize) -> String {
    let points_below = ["아래", "다음", "following", "these"].iter().any(|word| sentence.contains(word));
    let counts =
        [format!(" {lines}개가"), format!(" {lines}개"), format!(" {lines} messages"), format!(" {lines} errors")];
    match counts.iter().find(|count| points_below && lines > 1 && sentence.contains(*count)) {
        Some(count) => sentence.replacen("아래 ", "다음 ", 1).replacen(
            count,
            count.rfind(' ').filter(|at| *at > 0).map_or("", |at| &count[at..]),
            1,
        ),
        None => sentence.to_owned(),
    }
}

/// That every row has a value already says that no row has another: 다른 직원의 요청은 보이지 않음.
fn is_implied_by(earlier: &[Check], clause: &str, readings: &[Reading]) -> bool {
    let is_of_every_row = |check: &Check| {
        check.subject.pick == Some(Pick::All)
            && !check.negated
            && matches!(check.predicate, Predicate::Is(_) | Predicate::Says(_))
    };
    let is_about_others = ["다른 ", "그 외 ", "타 ", "other "].iter().any(|word| clause.starts_with(word));
    is_about_others && earlier.iter().any(is_of_every_row) && matches!(readings, [Reading::Unread(_)])
}

/// "When …" or "after …", unless it only says what happens before the next result.
fn is_a_trigger(clause: &Clause) -> bool {
    let is_a_result = clause.outcome.is_some() && clause.act.is_none_or(|act| clause.describes && act == Act::Close);
    clause.link == Link::When || clause.link == Link::After && !is_a_result
}

/// 요청자가 전부 'Kim'이다 speaks of a column.
fn widen_to_a_column(readings: &mut [Reading], text: &str, thread: &mut Thread) {
    let is_of_each = scan::words(text).any(|word| matches!(word, "전부" | "모두"));
    if let [Reading::Check(check)] = readings
        && is_of_each
        && matches!(check.predicate, Predicate::Is(_))
        && matches!(check.subject, Target { name: Some(_), kind: None, pick: None, within: None, .. })
    {
        (check.subject.kind, check.subject.pick) = (Some(Kind::Column), Some(Pick::All));
        thread.last = vec![(**check).clone()];
    }
}

/// 권한이 없습니다 may be a message, and is too easily true as a requirement.
fn is_a_loose_denial(reading: &Reading) -> bool {
    let Reading::Check(check) = reading else { return false };
    check.negated && check.subject.kind.is_none() && !check.subject.quoted && check.predicate == Predicate::Shown
}
