//! Two playbooks side by side, in words that a tester can read.

use rowcall_core::{Answer, Language, Lookup, Routine, Say, Secrets, Work, say};
use rowcall_lang::describe_action;
use rowcall_teach::{action_of, describe_proof};
use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use super::Book;
use crate::teaching::questions::describe_lesson;
use crate::view::{ColumnChoice, Diff, DiffLine, Stage, TabChoice, Term, Text};

const LISTED_LINES: usize = 200;

/// Lines are compared by all that they stand for, so a change that their words leave out still shows.
#[derive(Default)]
struct Lines {
    identities: Vec<String>,
    words: Vec<Box<dyn Fn(Language) -> String>>,
}

pub fn between(before: &Book, after: &Book, secrets: &Secrets) -> Diff {
    let (before, after) = (Lines::of(before), Lines::of(after));
    let operations = similar::capture_diff_slices(Algorithm::Patience, &before.identities, &after.identities);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&before.identities, &after.identities));
    let changes: Vec<_> = changes.filter(|change| change.tag() != ChangeTag::Equal).collect();
    let line = |change: &similar::Change<String>| {
        let words = change.new_index().map(|at| &after.words[at]).or(change.old_index().map(|at| &before.words[at]))?;
        Some(DiffLine { added: change.tag() == ChangeTag::Insert, text: secrets.mask(Text::from_fn(words)) })
    };
    Diff { total: changes.len() as u32, lines: changes.iter().take(LISTED_LINES).filter_map(line).collect() }
}

impl Lines {
    fn of(Book { mapping, vocabulary, notes, stages, answers, routines }: &Book) -> Self {
        let mut lines = Self::default();
        lines.add("", &mapping.columns, |ColumnChoice { header, role, .. }, language| {
            let role = rowcall_sheet::ColumnRole::from(*role).say(language);
            say!(language, "열 “{header}”: {role}", "Column “{header}”: {role}")
        });
        lines.add("", &mapping.tabs, |TabChoice { tab, include, header_row }, language| {
            let include = include.map(|include| {
                if include { language.pick("읽음", "read") } else { language.pick("제외", "left out") }.into()
            });
            let header = header_row.map(|row| say!(language, "머리글은 {row}행", "header in row {row}"));
            let (tab, how) =
                (tab.as_deref().unwrap_or_default(), include.into_iter().chain(header).collect::<Vec<_>>().join(", "));
            say!(language, "탭 “{tab}”: {how}", "Tab “{tab}”: {how}")
        });
        lines.add("", vocabulary, |Term { word, meaning }, language| {
            say!(language, "용어 “{word}” = “{meaning}”", "Term “{word}” = “{meaning}”")
        });
        lines.add("", &notes.lines().map(String::from).collect::<Vec<_>>(), |line, language| {
            say!(language, "앱 메모: {line}", "App notes: {line}")
        });
        lines.add("", stages, |Stage { name, values }, language| {
            let values = values.join(", ");
            say!(language, "단계 “{name}”: {values}", "Stage “{name}”: {values}")
        });
        lines.add("", answers, |Answer { topic, lesson, .. }, language| {
            format!("{} → {}", topic.say(language), describe_lesson(lesson, language))
        });
        routines.iter().for_each(|routine| lines.add_routine(routine));
        lines
    }

    fn add_routine(&mut self, routine: &Routine) {
        let Routine {
            name,
            sentences,
            parameters,
            work,
            proof,
            outputs,
            writes,
            already_there,
            clean_up,
            signs,
            confirmed,
        } = routine;
        self.add(name, &[(*writes, *confirmed)], |(writes, confirmed), language| {
            let is_confirmed = confirmed.steps && confirmed.proof && confirmed.already_there;
            match (writes, is_confirmed) {
                (false, _) => say!(language, "데이터를 바꾸지 않음", "only reads"),
                (true, true) => say!(language, "데이터를 바꿈, 확인됨", "writes, and is confirmed"),
                (true, false) => say!(language, "데이터를 바꿈, 확인 전", "writes, and is not confirmed"),
            }
        });
        self.add(name, sentences, |sentence, language| {
            say!(language, "호출 문장 “{sentence}”", "called by “{sentence}”")
        });
        self.add(name, parameters, |parameter, _| {
            format!("{{{{{}}}}} = “{}”", parameter.name, parameter.default.as_deref().unwrap_or("…"))
        });
        self.add_work(name, work);
        self.add(name, proof, |proof, language| {
            format!("{}: {}", language.pick("성공 증거", "proof"), describe_proof(proof, language))
        });
        self.add(name, outputs, |output, language| {
            format!("{} {{{{{}}}}}: {}", language.pick("출력", "output"), output.name, output.pattern)
        });
        if let Some(Lookup { work, proof }) = already_there {
            let check = format!("{name} ?");
            self.add_work(&check, work);
            self.add(&check, proof, |proof, language| {
                format!("{}: {}", language.pick("이미 있음", "already there"), describe_proof(proof, language))
            });
        }
        self.add(name, clean_up.as_slice(), |other, language| {
            say!(language, "정리 루틴 “{other}”", "cleaned up by “{other}”")
        });
        self.add(name, signs, |sign, language| say!(language, "기술적 신호 {sign}", "sign {sign}"));
    }

    fn add_work(&mut self, routine: &str, work: &Work) {
        match work {
            Work::Steps { steps } => self.add(routine, steps, |step, language| match step.act {
                rowcall_core::Act::Sentence => step.text.clone(),
                rowcall_core::Act::Expect => {
                    format!("{} = “{}”", describe_action(&action_of(step), language), step.text)
                }
                _ => describe_action(&action_of(step), language),
            }),
            Work::Request { method, url, headers, body } => {
                let lines = [format!("{method} {url}")]
                    .into_iter()
                    .chain(headers.clone())
                    .chain(body.lines().map(String::from));
                self.add(routine, &lines.collect::<Vec<_>>(), |line, _| line.clone());
            }
            Work::Command { name } => self.add(routine, std::slice::from_ref(name), |name, language| {
                say!(language, "명령 “{name}”", "command “{name}”")
            }),
        }
    }

    fn add<T: Clone + Serialize + 'static>(&mut self, routine: &str, items: &[T], words: fn(&T, Language) -> String) {
        for item in items {
            let (routine, item) = (routine.to_owned(), item.clone());
            self.identities.push(serde_json::json!([routine, words(&item, Language::En), item]).to_string());
            self.words.push(Box::new(move |language| match (routine.as_str(), words(&item, language)) {
                ("", words) => words,
                (routine, words) => say!(language, "루틴 “{routine}”: {words}", "Routine “{routine}”: {words}"),
            }));
        }
    }
}
