//! What a person does with a model's reading of a case: accept it, correct it, or throw it away.

use std::collections::{HashMap, HashSet};

use rowcall_core::{Amendment, CaseResult, Edit, Interpretation, Job, ModelMark, Occasion, Plan, Reason, Trace};
use rowcall_store::{Finished, Rejudged, blocking};

use crate::error::ModelError;
use crate::playbook::vocabulary::checked_words;
use crate::results::OpenResult;
use crate::results::record::Record;
use crate::runs::cause;
use crate::runs::launch::Launch;
use crate::view::{Case, CorrectionInput, DiscardOptions, RunCase, Text};
use crate::{App, Error, Missing, Result};

impl App {
    /// Pins all that a model wrote of this result's plan, and gives the result the verdict that then follows.
    pub async fn accept_reading(&self, run: i64, position: u32) -> Result<RunCase> {
        let open = self.open_result(run, position).await?;
        let (sheet, record) = (open.run.sheet, &open.record.as_ref().ok_or(Missing::Evidence)?.0);
        if !awaits_acceptance(record) {
            return Err(ModelError::NothingToAccept.into());
        }
        let (ids, case) = (amendments_in(&record.plan, &record.trace), record.case.hash.clone());
        let rejudged = rejudge(open, |mark| mark.accepted = true).await?;
        if !self.store.accept(sheet, &case, &ids, &rejudged).await? {
            return Err(Error::Stale);
        }
        self.decided_case(run, position).await
    }

    pub(crate) async fn can_accept(&self, OpenResult { run, row, record, .. }: &OpenResult) -> Result<bool> {
        let is_undecided = row.result.as_ref().is_some_and(|result| result.decision.is_none());
        let Some((record, _)) = record.as_ref().filter(|(record, _)| is_undecided && awaits_acceptance(record)) else {
            return Ok(false);
        };
        Ok(self.still_has(run.sheet, &record.case.hash, &amendments_in(&record.plan, &record.trace)).await?
            && self.store.is_standing(run.sheet, &row.key, run.id).await?)
    }

    /// The correction runs from the next run on, and is held there until it is accepted.
    pub async fn correct_case(&self, sheet: i64, key: &str, input: CorrectionInput) -> Result<Case> {
        let (open, words) = (self.open_sheet(sheet).await?, checked_words(&input.words)?);
        let index = open.catalog.find(key).ok_or(Missing::Case)?;
        let (case, plan) = (open.catalog.as_read(index), open.catalog.plan(index));
        let notes = &open.row.details.playbook.notes;
        let corrections =
            self.consult(open.row.project, notes, async |model| model.correct(case, &plan, words).await).await?;
        if corrections.is_empty() {
            return Err(ModelError::NotUnderstood.into());
        }
        let correct = |known: &mut Interpretation| {
            known.amendments.retain(|old| corrections.iter().all(|new| !new.rivals(old)));
            known.amendments.extend(corrections);
        };
        self.store.edit_interpretation(sheet, &case.hash, correct).await?;
        self.case(sheet, key).await
    }

    /// A newest result that rests on what is thrown away is held again.
    pub async fn discard_reading(&self, sheet: i64, key: &str, options: DiscardOptions) -> Result<Case> {
        let open = self.open_sheet(sheet).await?;
        let hash = &open.catalog.cases()[open.catalog.find(key).ok_or(Missing::Case)?].hash;
        let empty = Interpretation { closed: options.rules_only.unwrap_or_default(), ..Interpretation::default() };
        self.store.edit_interpretation(sheet, hash, |known| *known = empty).await?;
        for (run, position) in self.store.standings_of(sheet, key).await? {
            let result = self.open_result(run, position).await?;
            if result.record.as_ref().is_some_and(|(record, _)| record.plan.model_marks().next().is_some()) {
                self.store.rejudge(&rejudge(result, disown).await?).await?;
            }
        }
        self.case(sheet, key).await
    }

    /// By hash, as a run would use them now.
    pub(crate) async fn interpretations(&self, sheet: i64, hashes: &[&str]) -> Result<HashMap<String, Interpretation>> {
        let known = self.store.interpretations(sheet, hashes).await?;
        if known.is_empty() || self.connection().await?.is_some() {
            return Ok(known);
        }
        Ok(known.into_iter().map(|(hash, known)| (hash, known.only_pinned())).collect())
    }

    /// Gives each job what is known of its case.
    pub(crate) async fn recall_interpretations(&self, sheet: i64, launch: &mut Launch) -> Result<()> {
        let hashes: Vec<_> = launch.jobs.iter().map(|job| job.case.hash.as_str()).collect();
        let known = self.store.interpretations(sheet, &hashes).await?;
        let (environment, profile) = (launch.destination.environment.id, &launch.destination.profile);
        let keys: Vec<_> = launch.indexes.iter().map(|&index| launch.catalog.key(index)).collect();
        let approved = match launch.connection {
            Some(_) => self.store.baselines_for(sheet, environment, profile, &keys).await?,
            None => Vec::new(),
        };
        let approved: HashSet<_> = approved.into_iter().map(|baseline| baseline.key).collect();
        for (job, key) in launch.jobs.iter_mut().zip(keys) {
            job.interpretation = known.get(&job.case.hash).cloned().unwrap_or_default();
            // A person has answered for its unread claims, and a model's reading would only hold the case again.
            if approved.contains(key) {
                let is_kept = |one: &Amendment| one.is_pinned() || matches!(one.edit, Edit::Step { .. });
                job.interpretation.amendments.retain(is_kept);
                job.interpretation.closed = true;
            }
        }
        Ok(())
    }

    /// Stores what the case learned. Its result is held if a person has thrown away meanwhile what it rests on.
    pub(crate) async fn keep_interpretation(&self, sheet: i64, job: &Job, result: &mut CaseResult) -> Result<()> {
        if let Some(learned) = &result.interpretation {
            let absorb = |known: &mut Interpretation| known.absorb(&job.interpretation, learned);
            self.store.edit_interpretation(sheet, &job.case.hash, absorb).await?;
        }
        let CaseResult { plan, trace, judgement, .. } = result;
        if !self.still_has(sheet, &job.case.hash, &amendments_in(plan, trace)).await? {
            plan.model_marks_mut().for_each(disown);
            *judgement = rowcall_judge::conclude(plan, trace, std::mem::take(&mut judgement.claims));
        }
        Ok(())
    }

    async fn still_has(&self, sheet: i64, hash: &str, amendments: &[u64]) -> Result<bool> {
        if amendments.is_empty() {
            return Ok(true);
        }
        let known = self.store.interpretations(sheet, &[hash]).await?.remove(hash).unwrap_or_default();
        Ok(amendments.iter().all(|id| known.has(*id)))
    }
}

/// The case used something that the connected model said and nobody has accepted.
pub fn rests_on_an_answer(result: &CaseResult) -> bool {
    result.plan.model_marks().any(|mark| !mark.accepted) || !result.trace.sights.is_empty()
}

fn awaits_acceptance(record: &Record) -> bool {
    matches!(record.judgement.reason, Reason::Unaccepted { .. })
}

fn amendments_in(plan: &Plan, trace: &Trace) -> Vec<u64> {
    plan.model_marks().map(|mark| mark.id).chain(trace.amended_by.iter().copied()).collect()
}

/// No verdict can rest on a guess that nobody has accepted.
fn disown(mark: &mut ModelMark) {
    (mark.accepted, mark.occasion) = (false, Occasion::Guess);
}

/// The claims' outcomes stay as they were found, since the stored screens have had their passwords masked.
async fn rejudge(open: OpenResult, remark: fn(&mut ModelMark)) -> Result<Rejudged<Text>> {
    let OpenResult { run, row, evidence, record } = open;
    let (mut record, judged_from) = record.ok_or(Missing::Evidence)?;
    blocking(move || {
        record.plan.model_marks_mut().for_each(remark);
        record.judgement = rowcall_judge::conclude(&record.plan, &record.trace, record.judgement.claims);
        let result = Finished {
            position: row.position,
            verdict: record.judgement.verdict,
            reason: Text::of(&record.judgement.reason),
            cause: cause::of(&record, &run.url),
            fingerprint: cause::fingerprint(&record.judgement.reason),
            version: row.result.as_ref().and_then(|result| result.version),
            needs: rowcall_teach::needs(&record.case, &record.plan, &record.trace, &record.judgement),
            millis: row.result.map_or(0, |result| result.millis),
            record: evidence.put_json(&record)?,
            baseline: None,
        };
        Ok(Rejudged { run: run.id, judged_from, result })
    })
    .await
}
