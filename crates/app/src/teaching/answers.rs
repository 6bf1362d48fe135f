//! Answering a question, and taking an answer back.

use std::collections::BTreeMap;

use rowcall_core::{Answer, Item, Lesson, NodeId, Proof, ProofKind, Routine, Topic, TopicKind};
use rowcall_lang::{Callers, essence};
use rowcall_screen::{Case, Screen, contains_phrase};
use rowcall_store::{blocking, now};
use rowcall_teach::{Occasion, Pointing, is_readable, key};

use crate::error::TeachingError;
use crate::playbook::Book;
use crate::playbook::vocabulary;
use crate::results::record::Record;
use crate::sheets::OpenSheet;
use crate::sheets::catalog::reworded;
use crate::teaching::asking::{Asked, Asker};
use crate::teaching::questions::id_of_answer;
use crate::teaching::routines::{called_by, lacks, put_in_book, tidied};
use crate::view::{AnswerInput, Answered, ProofElsewhere, Questions, Reply, RunInput, Text};
use crate::{App, Catalog, Error, Missing, Result};

pub const ANSWERS_LIMIT: usize = 2000;
pub const VALUE_LIMIT: usize = 2000;
const MOST_PROOFS: usize = 20;

/// An answer, and the held cases that it is for.
struct Taught {
    answer: Answer,
    cases: Vec<Asker>,
}

impl Asked {
    /// The case that the tester was shown, and then those that need the very same.
    fn like(&self, shown: (i64, u32)) -> Result<Vec<Asker>> {
        let first = self.cases.iter().find(|asker| asker.place() == shown).ok_or(Error::Stale)?;
        let others = self.cases.iter().filter(|asker| asker.topic_key == first.topic_key && asker.place() != shown);
        Ok([first].into_iter().chain(others).cloned().collect())
    }
}

impl App {
    pub async fn answer(&self, sheet: i64, question: &str, input: AnswerInput) -> Result<Answered> {
        let open = self.open_sheet(sheet).await?;
        let asked = self.open_question(&open, question).await?;
        let cases = asked.like((input.run, input.position))?;
        let (topic, mut routine) = (&cases[0].topic, None);
        let lesson = match (input.reply, topic.kind) {
            (Reply::Proof { proof, node, elsewhere }, TopicKind::Proof) => {
                let mut taught = vec![self.teach_proof(&open, cases, proof, node).await?];
                for ProofElsewhere { run, position, proof } in elsewhere {
                    taught.push(self.teach_proof(&open, asked.like((run, position))?, proof, None).await?);
                }
                return self.keep(&open, taught, None).await;
            }
            (Reply::ByHand, _) => Lesson::ByHand,
            (Reply::Assume, TopicKind::Precondition) => Lesson::Assume,
            (Reply::Point { node, value }, _) => step_lesson(topic, &self.record_of(&cases[0]).await?, node, value)?,
            (Reply::Routine { routine: given }, kind) if kind != TopicKind::Proof => {
                let given = routine.insert(called_by_sentence(&open, tidied(*given), &cases[0])?);
                Lesson::Routine { name: given.name.clone() }
            }
            _ => return Err(TeachingError::Reply.into()),
        };
        let answer = Answer { at: String::new(), cases: Vec::new(), topic: topic.clone(), lesson };
        self.keep(&open, vec![Taught { answer, cases }], routine).await
    }

    /// The results that rested on it stand until their cases run again.
    pub async fn withdraw_answer(&self, sheet: i64, id: &str) -> Result<Questions> {
        let open = self.open_sheet(sheet).await?;
        let answer = open
            .row
            .details
            .playbook
            .answers
            .iter()
            .find(|answer| id_of_answer(answer) == id)
            .ok_or(Missing::Answer)?;
        if let Lesson::Routine { name } = &answer.lesson
            && let Some(owner) = self.owner_of(open.row.project, name).await?
        {
            let forget = |book: &mut Book| {
                let called = book.routines.iter_mut().filter(|routine| routine.name == *name);
                called.for_each(|routine| {
                    routine.sentences.retain(|sentence| essence(sentence) != essence(&answer.topic.sentence))
                });
            };
            self.edit_routines(owner, &open, forget).await?;
        }
        let without_it = |mut book: Book| {
            book.answers.retain(|other| other != answer);
            Ok(book)
        };
        self.edit_playbook(sheet, without_it).await?;
        self.questions(sheet).await
    }

    async fn keep(&self, open: &OpenSheet, taught: Vec<Taught>, routine: Option<Routine>) -> Result<Answered> {
        if open.row.details.playbook.answers.len() + taught.len() > ANSWERS_LIMIT {
            return Err(TeachingError::TooManyAnswers.into());
        }
        if taught.iter().any(|taught| open.settings.telling_secrets().are_in(&taught.answer.lesson)) {
            return Err(TeachingError::Secret.into());
        }
        let called = routine.as_ref().map(|routine| routine.name.clone());
        let mut own = None;
        if let Some(routine) = routine {
            match self.owner_of(open.row.project, &routine.name).await? {
                Some(owner) if owner != open.row.id => {
                    self.edit_routines(owner, open, |book| put_in_book(book, Some(&routine.name.clone()), routine))
                        .await?
                }
                _ => own = Some(routine),
            }
        }
        let keep = |book: &mut Book| {
            own.into_iter().for_each(|routine| put_in_book(book, Some(&routine.name.clone()), routine));
            taught.iter().for_each(|taught| add(&mut book.answers, Answer { at: now(), ..taught.answer.clone() }));
        };
        self.edit_routines(open.row.id, open, keep).await?;
        let frees_cases = |taught: &Taught| !matches!(taught.answer.lesson, Lesson::ByHand | Lesson::Assume);
        let askers = taught.into_iter().filter(frees_cases).flat_map(|taught| taught.cases);
        let mut freed: Vec<_> = askers.map(|Asker { row, .. }| (row.environment, row.key)).collect();
        let (catalog, unsettled) =
            (self.open_sheet(open.row.id).await?.catalog, self.store.unsettled_cases(open.row.id).await?);
        freed.extend(also_affected(&catalog, unsettled, &freed, called.as_ref()));
        Ok(self.run_again(open.row.id, freed).await)
    }

    pub(crate) async fn run_again(&self, sheet: i64, cases: Vec<(u32, String)>) -> Answered {
        let mut by_environment = BTreeMap::<u32, Vec<String>>::new();
        cases.into_iter().for_each(|(environment, key)| by_environment.entry(environment).or_default().push(key));
        let mut answered = Answered { runs: Vec::new(), problem: None };
        for (environment, keys) in by_environment {
            match self
                .start_run(sheet, RunInput { cases: Some(keys), environment: Some(environment), ..RunInput::default() })
                .await
            {
                Ok(run) => answered.runs.push(run),
                Err(error) => answered.problem = Some(Text::of(&error)),
            }
        }
        answered
    }

    async fn record_of(&self, Asker { row: case, .. }: &Asker) -> Result<Record> {
        Ok(self.open_result(case.run, case.position).await?.record.ok_or(Missing::Evidence)?.0)
    }

    /// It is taught only to the cases on whose recordings it holds, and the others ask again. A sentence that the tester
    /// writes may be what the app fails to do, so it need not hold.
    async fn teach_proof(
        &self,
        open: &OpenSheet,
        cases: Vec<Asker>,
        mut proof: Vec<Proof>,
        node: Option<NodeId>,
    ) -> Result<Taught> {
        if let Some(unread) = proof.iter().find(|proof| !is_readable(proof, false)) {
            return Err(TeachingError::Unreadable { text: unread.text.clone() }.into());
        }
        let (first, topic) = (self.record_of(&cases[0]).await?, cases[0].topic.clone());
        let occasion = Occasion::of(&topic, &first.plan, &first.trace, &first.judgement.claims).ok_or(Error::Stale)?;
        if let Some(node) = node {
            let screen = Screen::new(first.trace.screens[occasion.screen()].clone());
            proof.push(
                screen
                    .element(node)
                    .and_then(|element| occasion.proof_by(element))
                    .ok_or(TeachingError::ProvesNothing)?,
            );
        }
        if !(1..=MOST_PROOFS).contains(&proof.len()) {
            return Err(TeachingError::Reply.into());
        }
        let observed: Vec<Proof> = proof.iter().filter(|proof| proof.kind != ProofKind::Sentence).cloned().collect();
        let (asked, mut taught) = (cases.len(), Vec::new());
        for case in cases {
            let holds = observed.is_empty() || {
                let (record, topic, observed) = (self.record_of(&case).await.ok(), topic.clone(), observed.clone());
                let holds = move |record: Record| {
                    Occasion::of(&topic, &record.plan, &record.trace, &record.judgement.claims)?.place_of(&observed)
                };
                blocking(move || record.and_then(holds).is_some()).await
            };
            match holds {
                true => taught.push(case),
                false if taught.is_empty() => return Err(TeachingError::ProvesNothing.into()),
                false => {}
            }
        }
        let is_for_some = occasion.is_vague() || taught.len() < asked;
        let indexes =
            taught.iter().filter(|_| is_for_some).map(|asker| open.catalog.find(&asker.row.key).ok_or(Error::Stale));
        let cases = indexes.map(|index| Ok(open.catalog.cases()[index?].hash.clone())).collect::<Result<_>>()?;
        Ok(Taught {
            answer: Answer { at: String::new(), cases, topic, lesson: Lesson::Proof { proof } },
            cases: taught,
        })
    }
}

/// The routine, with the question's sentence among its own unless one of those covers it.
fn called_by_sentence(
    open: &OpenSheet,
    mut routine: Routine,
    Asker { row: case, topic, .. }: &Asker,
) -> Result<Routine> {
    if let Some(lacks) = lacks(&routine) {
        return Err(TeachingError::Unusable(lacks).into());
    }
    let case = &open.catalog.cases()[open.catalog.find(&case.key).ok_or(Error::Stale)?];
    let terms = vocabulary::pairs(&open.row.details.playbook.vocabulary);
    let calls =
        |routine: &Routine| reworded(case, &terms, &Callers::of([routine])).map_or(0, |case| called_by(&case).len());
    let without = calls(&routine);
    routine.sentences.push(topic.sentence.clone());
    match calls(&routine) {
        0 => return Err(TeachingError::NotCalled.into()),
        with if with == without => drop(routine.sentences.pop()),
        _ => {}
    }
    Ok(routine)
}

/// Those that have the routine's sentence too, and those whose precondition names a freed case: both went on without it.
fn also_affected(
    catalog: &Catalog,
    mut unsettled: Vec<(u32, String)>,
    freed: &[(u32, String)],
    routine: Option<&String>,
) -> Vec<(u32, String)> {
    let case = |key: &String| catalog.find(key).map(|index| catalog.as_read(index));
    let ids: Vec<&String> = freed.iter().filter_map(|(_, key)| case(key)?.id.as_ref()).collect();
    let is_an_id = |id: &&&String| id.contains(char::is_alphabetic);
    let names_one = |item: &Item| ids.iter().filter(is_an_id).any(|id| contains_phrase(&item.text, id, Case::Matters));
    unsettled.retain(|(_, key)| {
        case(key).is_some_and(|case| {
            case.precondition.iter().any(names_one) || routine.is_some_and(|name| called_by(case).contains(name))
        })
    });
    unsettled
}

fn step_lesson(topic: &Topic, record: &Record, node: Option<NodeId>, value: Option<String>) -> Result<Lesson> {
    let pointing = Pointing::of(topic, &record.plan, &record.trace).ok_or(TeachingError::Reply)?;
    let screen = Screen::new(record.trace.screens[pointing.screen].clone());
    let pointed = node.map(|node| screen.element(node).ok_or(TeachingError::Reply)).transpose()?;
    let value = value.filter(|value| !value.is_empty());
    let is_whole = if pointing.needs_an_element() { pointed.is_some() } else { value.is_some() };
    let has_a_place =
        pointing.takes_value(topic) && pointed.is_none_or(|element| element.role().is_field() || element.is_dropdown());
    match &value {
        _ if !is_whole => return Err(TeachingError::Incomplete.into()),
        Some(value) if !has_a_place || value.chars().count() > VALUE_LIMIT => return Err(TeachingError::Reply.into()),
        Some(value)
            if pointed.is_some_and(|field| field.is(rowcall_core::Trait::Masked))
                && rowcall_core::placeholder::whole(value).is_none() =>
        {
            return Err(TeachingError::Secret.into());
        }
        _ => {}
    }
    let element = pointed.map(|element| pointing.fingerprint(element).ok_or(TeachingError::Reply)).transpose()?;
    Ok(Lesson::Step { element, value })
}

/// It takes the place of what the same cases were told before. An element that was pointed at stays when only the value
/// is new.
pub fn add(answers: &mut Vec<Answer>, mut new: Answer) {
    let asked = key(&new.topic);
    answers.retain_mut(|old| {
        if key(&old.topic) != asked {
            return true;
        }
        if let (Lesson::Step { element: element @ None, .. }, Lesson::Step { element: known, .. }) =
            (&mut new.lesson, &old.lesson)
        {
            element.clone_from(known);
        }
        let was_for_all = old.cases.is_empty();
        old.cases.retain(|case| !new.is_for(case));
        !old.cases.is_empty() || was_for_all && !new.cases.is_empty()
    });
    answers.push(new);
}
