//! A sheet's questions, with all that a tester needs to answer one.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use rowcall_core::{Answer, Language, Lesson, Part, Topic, TopicKind, say};
use rowcall_lang::describe_element;
use rowcall_screen::{Element, Screen};
use rowcall_store::blocking;
use rowcall_teach::{Occasion, Pointing, describe_proof, key, pointable};

use crate::results::record::{Record, Shelf};
use crate::runs::run_case;
use crate::sheets::OpenSheet;
use crate::teaching::asking::{Asked, Asker, boil_down};
use crate::view::{Elsewhere, Observed, Pointable, Question, QuestionDetail, Questions, Resolved, Standing, Text};
use crate::{App, Missing, Result};

const LISTED_CASES: usize = 50;
const LISTED_STEPS: usize = 10;
const LONGEST_LABEL: usize = 80;

impl App {
    pub async fn questions(&self, sheet: i64) -> Result<Questions> {
        let open = self.open_sheet(sheet).await?;
        let asked = self.asked(&open).await?;
        let waiting: HashSet<_> = asked.iter().flat_map(|asked| &asked.cases).map(Asker::place).collect();
        Ok(Questions {
            other_cases: self.standing(sheet).await?.needs_review.saturating_sub(waiting.len() as u32),
            open: asked.iter().map(Asked::view).collect(),
            resolved: open.row.details.playbook.answers.iter().rev().map(resolved).collect(),
        })
    }

    pub async fn question(&self, sheet: i64, id: &str) -> Result<QuestionDetail> {
        let asked = self.open_question(&self.open_sheet(sheet).await?, id).await?;
        let places: Vec<_> = asked.cases.iter().take(LISTED_CASES).map(Asker::place).collect();
        let ((run, position), cases) = (places[0], self.standing_page(0, &places).await?.cases);
        let record = self.open_result(run, position).await?.record;
        let (question, elements, options, changes) = (asked.view(), Vec::new(), Vec::new(), Vec::new());
        let elsewhere = self.elsewhere(&asked).await?;
        let mut detail = QuestionDetail {
            question,
            cases,
            screenshot: None,
            elements,
            takes_value: false,
            options,
            changes,
            elsewhere,
        };
        Ok(blocking(move || {
            if let Some((record, hash)) = &record {
                detail.show(&asked.cases[0].topic, record, Shelf { sheet, run: Some(run), record: hash });
            }
            detail
        })
        .await)
    }

    async fn elsewhere(&self, asked: &Asked) -> Result<Vec<Elsewhere>> {
        let mut seen = HashSet::new();
        let firsts = asked.cases.iter().filter(|asker| seen.insert(&asker.topic_key)).skip(1).take(LISTED_STEPS);
        let mut elsewhere = Vec::new();
        for Asker { row, topic, .. } in firsts.cloned().collect::<Vec<_>>() {
            let open = self.open_result(row.run, row.position).await?;
            let (case, after) = (Standing { run: row.run, case: run_case(&open.row)? }, topic.after.clone());
            let changes = move |(record, _): (Record, _)| {
                Some(Occasion::of(&topic, &record.plan, &record.trace, &record.judgement.claims)?.changes())
            };
            let changes = blocking(move || open.record.and_then(changes)).await.unwrap_or_default();
            elsewhere.push(Elsewhere {
                case,
                after,
                changes: changes.into_iter().map(|change| Observed::of(change.proof)).collect(),
            });
        }
        Ok(elsewhere)
    }

    pub(crate) async fn open_question(&self, open: &OpenSheet, id: &str) -> Result<Asked> {
        Ok(self.asked(open).await?.into_iter().find(|asked| id_of(&asked.key) == id).ok_or(Missing::Question)?)
    }

    pub(crate) async fn asked(&self, open: &OpenSheet) -> Result<Vec<Asked>> {
        let held = self.store.needy_cases(open.row.id).await?;
        let (answers, catalog) = (open.row.details.playbook.answers.clone(), open.catalog.clone());
        blocking(move || {
            boil_down(held, &answers, |key| catalog.find(key).map_or("", |index| &catalog.cases()[index].hash))
        })
        .await
    }
}

fn id_of(identity: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub fn id_of_answer(answer: &Answer) -> String {
    id_of(&(key(&answer.topic), &answer.at))
}

impl Asked {
    fn view(&self) -> Question {
        let (Self { key, cases }, topic) = (self, &self.cases[0].topic);
        Question {
            id: id_of(key),
            kind: topic.kind,
            text: Text::of(topic),
            sentence: topic.sentence.clone(),
            cases: cases.len() as u32,
        }
    }
}

impl QuestionDetail {
    fn show(&mut self, topic: &Topic, record: &Record, shelf: Shelf) {
        let Record { plan, trace, judgement, .. } = record;
        let (pointing, occasion) =
            (Pointing::of(topic, plan, trace), Occasion::of(topic, plan, trace, &judgement.claims));
        let index = pointing.as_ref().map(|pointing| pointing.screen).or(occasion.as_ref().map(Occasion::screen));
        self.screenshot = index.or(record.last_screen()).and_then(|screen| record.screenshot(screen, shelf));
        let Some(index) = index else { return };
        let screen = Screen::new(trace.screens[index].clone());
        let suggestions = pointing.as_ref().map(|pointing| pointing.suggestions(&screen)).unwrap_or_default();
        let view = |element: Element| Pointable {
            node: element.id(),
            role: element.part(),
            label: label(element),
            rect: record
                .on_picture(index, if element.role().is_field() { element.widget().rect() } else { element.rect() }),
            suggested: suggestions.contains(&element),
        };
        self.elements = pointable(&screen).into_iter().map(view).collect();
        if let Some(pointing) = pointing {
            (self.takes_value, self.options) = (pointing.takes_value(topic), pointing.options().to_vec());
        }
        let observed = |change: rowcall_teach::Change| {
            let rect = change.place.and_then(|place| record.on_picture(index, place.rect));
            Observed { rect, ..Observed::of(change.proof) }
        };
        self.changes = occasion.iter().flat_map(Occasion::changes).map(observed).collect();
    }
}

impl Observed {
    pub(crate) fn of(proof: rowcall_core::Proof) -> Self {
        Self { text: Text::from_fn(|language| describe_proof(&proof, language)), proof, rect: None }
    }
}

fn label(element: Element) -> Text {
    if element.part() == Part::Text {
        return Text::from_fn(|_| element.text().chars().take(LONGEST_LABEL).collect());
    }
    let print = element.fingerprint();
    Text::from_fn(|language| describe_element(&print, language))
}

pub fn describe_lesson(lesson: &Lesson, language: Language) -> String {
    match lesson {
        Lesson::Wait { element } => {
            let element = describe_element(element, language);
            say!(language, "{element}을(를) 기다림", "Wait for {element}")
        }
        Lesson::Skip => say!(language, "대상이 없으면 건너뜀", "Leave it out where its element is missing"),
        Lesson::Step { element, value } => {
            let (element, value) = (
                element.as_ref().map(|element| describe_element(element, language)),
                value.as_ref().map(|value| format!("“{value}”")),
            );
            [element, value].into_iter().flatten().collect::<Vec<_>>().join(": ")
        }
        Lesson::Proof { proof } => {
            proof.iter().map(|proof| describe_proof(proof, language)).collect::<Vec<_>>().join("; ")
        }
        Lesson::Routine { name } => say!(language, "루틴 “{name}”", "The routine “{name}”"),
        Lesson::Assume => say!(language, "이미 맞는 조건", "It is true already"),
        Lesson::ByHand => say!(language, "사람이 직접", "A person sees to it"),
    }
}

fn resolved(answer: &Answer) -> Resolved {
    let (Topic { kind, phrase, page, .. }, count) = (&answer.topic, answer.cases.len());
    let decision = |language| match &answer.lesson {
        Lesson::Step { .. } if *kind == TopicKind::Element && !phrase.is_empty() => {
            say!(language, "{page}에서 “{phrase}”은(는) 이 요소입니다.", "On {page}, “{phrase}” is this element.")
        }
        Lesson::Step { .. } | Lesson::Wait { .. } | Lesson::Skip => {
            say!(language, "이 문장이 있는 절차에 사용합니다.", "Each step with this sentence uses it.")
        }
        Lesson::Proof { .. } if count == 0 => {
            say!(language, "이 문장이 있는 케이스마다 이것을 확인합니다.", "Each case with this sentence checks it.")
        }
        Lesson::Proof { .. } if count == 1 => {
            say!(language, "질문한 케이스에서만 이것을 확인합니다.", "Only the case that asked checks it.")
        }
        Lesson::Proof { .. } => say!(
            language,
            "질문한 케이스 {count}건에서만 이것을 확인합니다.",
            "Only the {count} cases that asked check it."
        ),
        Lesson::Routine { .. } => say!(
            language,
            "프로젝트의 모든 시트에서 이 문장이 루틴을 호출합니다.",
            "The sentence calls it in every sheet of the project."
        ),
        Lesson::Assume => {
            say!(language, "맞다고 가정하고 더 묻지 않습니다.", "It is taken as true, and not asked about again.")
        }
        Lesson::ByHand => {
            say!(language, "이 케이스들은 검토 대기열에 남습니다.", "These cases stay in the review queue.")
        }
    };
    Resolved {
        id: id_of_answer(answer),
        kind: *kind,
        question: Text::of(&answer.topic),
        answer: Text::from_fn(|language| describe_lesson(&answer.lesson, language)),
        decision: Text::from_fn(decision),
        at: answer.at.clone(),
    }
}
