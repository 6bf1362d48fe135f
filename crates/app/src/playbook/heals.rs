//! Looks for changes that mend cases which used to pass. They wait for a person, and until then the cases stay held.

use rowcall_core::{Answer, Language, Lesson, Say, Verdict, say};
use rowcall_lang::describe_element;
use rowcall_store::{Golden, GoldenOrigin, RunCaseRow, blocking, now};
use rowcall_teach::{Breakage, Patch, breakage, key, patches};
use serde::{Deserialize, Serialize};

use super::Change;
use crate::error::PlaybookError;
use crate::results::record::Record;
use crate::runs::run_case;
use crate::sheets::OpenSheet;
use crate::sheets::draft::{Draft, Lens};
use crate::teaching::answers::add;
use crate::view::{Answered, Broken, CaseHeading, Heal, Heals, Standing, Text};
use crate::{App, Error, Missing, Result};

const LISTED_CASES: usize = 100;
const MOST_SEARCHES: usize = 10;
const MOST_CHANGES: usize = 5;
/// A standing remembers ten, for each environment.
const RESULTS_BACK: u32 = 100;

#[derive(Serialize, Deserialize)]
struct Proposal {
    environment: u32,
    cases: Vec<CaseHeading>,
    answers: Vec<Answer>,
    changes: Vec<Text>,
    /// The hash of the recording in which the first case passed.
    record: String,
}

struct BrokenCase {
    environment: u32,
    row: RunCaseRow,
    record: Record,
    breakage: Breakage,
}

impl App {
    pub async fn heals(&self, sheet: i64) -> Result<Heals> {
        let view = |case: BrokenCase| {
            Ok(Broken {
                result: Standing { run: case.row.run, case: run_case(&case.row)? },
                breakage: case.breakage.into(),
            })
        };
        let broken =
            self.broken_cases(&self.open_sheet(sheet).await?).await?.into_iter().map(view).collect::<Result<_>>()?;
        let proposals = self.store.heals(sheet).await?.into_iter();
        let proposals = proposals.map(|(id, Proposal { cases, changes, .. })| Heal { id, cases, changes }).collect();
        Ok(Heals { broken, proposals, setbacks: Vec::new() })
    }

    pub async fn search_heals(&self, sheet: i64) -> Result<Heals> {
        let open = self.open_sheet(sheet).await?;
        let (mut proposals, mut setbacks) = (Vec::<Proposal>::new(), Vec::new());
        let mut broken = self.broken_cases(&open).await?;
        broken.retain(|case| case.breakage == Breakage::Target);
        for case in broken {
            let heading: CaseHeading = serde_json::from_str(&case.row.heading)?;
            let Some(passed) = self.last_pass(sheet, &case).await? else { continue };
            let topics: Vec<_> = candidates(&case.record, &passed).iter().map(|patch| key(&patch.topic)).collect();
            let starts_alike = |known: &&mut Proposal| {
                known.environment == case.environment && topics.contains(&key(&known.answers[0].topic))
            };
            if let Some(known) = proposals.iter_mut().find(starts_alike) {
                known.cases.push(heading);
            } else if proposals.len() + setbacks.len() < MOST_SEARCHES {
                match self.search(&open, case, &passed).await? {
                    Ok(proposal) => proposals.push(proposal),
                    Err(why) => {
                        setbacks.push(Text::from_fn(|language| format!("{}: {}", heading.name(), why.say(language))))
                    }
                }
            }
        }
        self.store.set_heals(sheet, &proposals).await?;
        Ok(Heals { setbacks, ..self.heals(sheet).await? })
    }

    /// The playbook may have changed since the search, so the gate is asked once more.
    pub async fn accept_heal(&self, sheet: i64, id: i64) -> Result<Answered> {
        let found = self.store.heals::<Proposal>(sheet).await?.into_iter().find(|(own, _)| *own == id);
        let Proposal { environment, cases, answers, record, .. } = found.ok_or(Missing::Heal)?.1;
        let healed = |mut lens: Lens| {
            answers.into_iter().for_each(|answer| add(&mut lens.playbook.answers, Answer { at: now(), ..answer }));
            Ok(lens)
        };
        self.revise_by(Change::Heal, sheet, None, healed).await?;
        let (key, heading, verdict) = (cases[0].key.clone(), serde_json::to_string(&cases[0])?, Verdict::Pass);
        let golden = Golden {
            key,
            environment,
            origin: GoldenOrigin::Healed,
            routine: None,
            heading,
            verdict,
            judged: verdict,
            record,
        };
        self.store.add_golden(sheet, &[golden]).await?;
        self.store.delete_heal(sheet, id).await?;
        Ok(self.run_again(sheet, cases.into_iter().map(|case| (environment, case.key)).collect()).await)
    }

    pub async fn dismiss_heal(&self, sheet: i64, id: i64) -> Result<Heals> {
        self.store.delete_heal(sheet, id).await?;
        self.heals(sheet).await
    }

    /// One change at a time. Each must get the case further, and through the gate.
    async fn search(
        &self,
        open: &OpenSheet,
        case: BrokenCase,
        passed: &Record,
    ) -> Result<std::result::Result<Proposal, Text>> {
        let BrokenCase { environment, row, mut record, .. } = case;
        let in_use = self.lens_of(&open.row).await?;
        let (mut lens, mut kept) = (in_use.clone(), Vec::new());
        let mut setback = Text::from_fn(|language| {
            say!(
                language,
                "고칠 방법을 찾지 못했습니다. 질문에 답해 주세요.",
                "No change mends it. Answer its question instead."
            )
        });
        'changes: while kept.len() < MOST_CHANGES {
            for patch in candidates(&record, passed) {
                let answer =
                    Answer { at: now(), cases: Vec::new(), topic: patch.topic.clone(), lesson: patch.lesson.clone() };
                let mut patched = lens.clone();
                add(&mut patched.playbook.answers, answer.clone());
                let mut tried = self
                    .rehearse(&open.row, patched.clone(), open.catalog.clone(), environment, vec![row.key.clone()])
                    .await?;
                let Some(tried) = tried.remove(&row.key).filter(|tried| gets_further(tried, &record)) else { continue };
                let draft: Draft = self.reread(&open.row, patched.clone()).await?;
                match self.gate(&open.row, &in_use, &draft).await {
                    Err(rejection @ Error::Playbook(PlaybookError::Rejected(_))) => setback = Text::of(&rejection),
                    gated => {
                        gated?;
                        (lens, record) = (patched, tried);
                        kept.push((answer, Text::from_fn(|language| describe(&patch, language))));
                        if record.judgement.verdict != Verdict::Pass {
                            continue 'changes;
                        }
                        let (evidence, (answers, changes)) =
                            (self.store.evidence(open.row.id), kept.into_iter().unzip());
                        let record = blocking(move || evidence.put_json(&record)).await?;
                        return Ok(Ok(Proposal {
                            environment,
                            cases: vec![serde_json::from_str(&row.heading)?],
                            answers,
                            changes,
                            record,
                        }));
                    }
                }
            }
            break;
        }
        Ok(Err(setback))
    }

    async fn broken_cases(&self, open: &OpenSheet) -> Result<Vec<BrokenCase>> {
        let mut broken = Vec::new();
        for environment in open.settings.environment_ids() {
            let mut standings = self.store.standings(open.row.id, environment).await?;
            standings.retain(|standing| {
                standing.decided.is_none()
                    && standing.recent[0] != Verdict::Pass
                    && standing.recent.contains(&Verdict::Pass)
                    && open.catalog.find(&standing.key).is_some()
            });
            standings.sort_by_key(|standing| open.catalog.find(&standing.key));
            for standing in standings.into_iter().take(LISTED_CASES.saturating_sub(broken.len())) {
                let result = self.open_result(standing.run, standing.position).await?;
                let Some((record, _)) = result.record else { continue };
                if let Some(breakage) = breakage(&record.plan, &record.trace, &record.judgement.reason) {
                    broken.push(BrokenCase { environment, row: result.row, record, breakage });
                }
            }
        }
        Ok(broken)
    }

    async fn last_pass(&self, sheet: i64, case: &BrokenCase) -> Result<Option<Record>> {
        for row in self.store.history(sheet, &case.row.key, 0, RESULTS_BACK).await? {
            let open = self.open_result(row.run, row.position).await?;
            let record = open.record.filter(|_| open.run.environment == case.environment).map(|(record, _)| record);
            if let Some(record) = record.filter(|record| record.judgement.verdict == Verdict::Pass) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }
}

fn candidates(broken: &Record, passed: &Record) -> Vec<Patch> {
    patches(&broken.plan, &broken.trace, (&passed.plan, &passed.trace))
}

fn gets_further(tried: &Record, before: &Record) -> bool {
    let stops_elsewhere =
        tried.trace.stopped != before.trace.stopped && tried.trace.records().count() > before.trace.records().count();
    tried.judgement.verdict == Verdict::Pass
        || stops_elsewhere && breakage(&tried.plan, &tried.trace, &tried.judgement.reason) == Some(Breakage::Target)
}

fn describe(Patch { topic, lesson, was }: &Patch, language: Language) -> String {
    let (sentence, was) =
        (&topic.sentence, was.as_ref().map(|element| describe_element(element, language)).unwrap_or_default());
    match lesson {
        Lesson::Step { element: Some(element), .. } => {
            let now = describe_element(element, language);
            say!(
                language,
                "“{sentence}”에서 {was} 대신 {now}을(를) 씁니다.",
                "In “{sentence}”, use {now} in place of {was}."
            )
        }
        Lesson::Wait { .. } => say!(
            language,
            "“{sentence}”에서 {was}이(가) 나타날 때까지 기다립니다.",
            "In “{sentence}”, wait until {was} is there."
        ),
        _ => say!(
            language,
            "“{sentence}”은(는) 대상이 없으면 건너뜁니다.",
            "Leave out “{sentence}” where its element is missing."
        ),
    }
}
