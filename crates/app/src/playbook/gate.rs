//! No change of playbook may turn a golden case. Recordings are judged again where only claims change, and a case is run
//! where its steps do.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;
use rowcall_core::{Secrets, Teaching, Verdict};
use rowcall_store::{Evidence, GoldenRow, SheetRow, blocking};
use rowcall_teach::{Reach, Understood, judged_again, reach};

use crate::error::PlaybookError;
use crate::results::record::Record;
use crate::sheets::draft::{Details, Draft, Lens};
use crate::view::{Flip, Text};
use crate::{App, Catalog, Result};

/// What the golden cases came to, to be kept if the change is.
#[derive(Default)]
pub struct Cleared(Vec<(i64, GoldenRow, Record)>);

#[derive(Default)]
struct Gated {
    cleared: Cleared,
    flips: Vec<Flip>,
}

/// A sheet as one playbook has it.
struct Side {
    catalog: Arc<Catalog>,
    teaching: Teaching,
}

enum Outlook {
    Untouched,
    Gone,
    /// With what the present playbook makes of the same recording.
    Judged(Box<Record>, Option<Verdict>),
    /// With whether its recording got to the end.
    MustRun(bool),
}

impl App {
    /// The project's other sheets are looked at too, if they could call a routine that changes.
    pub(crate) async fn gate(&self, row: &SheetRow<Details>, old: &Lens, new: &Draft) -> Result<Cleared> {
        let mut gated = Gated::default();
        if old.playbook == new.lens.playbook {
            return Ok(gated.cleared);
        }
        self.gate_sheet(row, old, new, &mut gated).await?;
        if old.playbook.routines != new.lens.playbook.routines {
            for other in self.store.sheets::<Details>(row.project).await?.iter().filter(|other| other.id != row.id) {
                if self.store.golden(other.id).await?.is_empty() {
                    continue;
                }
                let before = self.lens_of(other).await?;
                let mut after = before.clone();
                after.borrowed.retain(|routine| !old.playbook.routines.contains(routine));
                after.borrowed.extend_from_slice(&new.lens.playbook.routines);
                self.gate_sheet(other, &before, &self.reread(other, after).await?, &mut gated).await?;
            }
        }
        if gated.flips.is_empty() { Ok(gated.cleared) } else { Err(PlaybookError::Rejected(gated.flips).into()) }
    }

    pub(crate) async fn renew_golden(&self, Cleared(cases): Cleared) -> Result<()> {
        let store = self.store.clone();
        let put = move |(sheet, golden, record): &(i64, GoldenRow, Record)| {
            Ok((golden.id, record.judgement.verdict, store.evidence(*sheet).put_json(record)?))
        };
        let renewed = blocking(move || cases.par_iter().map(put).collect::<Result<Vec<_>>>()).await?;
        Ok(self.store.renew_golden(&renewed).await?)
    }

    async fn gate_sheet(&self, row: &SheetRow<Details>, old: &Lens, new: &Draft, gated: &mut Gated) -> Result<()> {
        let mut to_run = BTreeMap::<u32, Vec<(GoldenRow, bool)>>::new();
        for (outlook, golden) in self.outlooks(row, old, new).await? {
            match outlook {
                Outlook::Untouched => {}
                Outlook::Gone => gated.settle(row.id, golden, None)?,
                // The present playbook turns it too, so the change is not to blame.
                Outlook::Judged(record, today) if today == Some(record.judgement.verdict) => {}
                Outlook::Judged(record, _) => gated.settle(row.id, golden, Some(*record))?,
                Outlook::MustRun(ended) => to_run.entry(golden.case.environment).or_default().push((golden, ended)),
            }
        }
        for (environment, cases) in to_run {
            self.gate_live(row, new, environment, cases, gated).await?;
        }
        Ok(())
    }

    /// What the recordings alone tell of each golden case in force.
    async fn outlooks(&self, row: &SheetRow<Details>, old: &Lens, new: &Draft) -> Result<Vec<(Outlook, GoldenRow)>> {
        let mut golden = self.store.golden(row.id).await?;
        golden.retain(|golden| golden.retired_at.is_none());
        if golden.is_empty() {
            return Ok(Vec::new());
        }
        let settings = self.settings(row.project).await?;
        golden.retain(|golden| settings.environment(golden.case.environment).is_some());
        // The same bytes on both sides, so that an edit of the sheet is not laid at the playbook's door.
        let before = Draft::read(new.origin.clone(), new.bytes.clone(), old.clone(), String::new()).await?.catalog;
        let before = Side { catalog: before, teaching: self.teaching(old)? };
        let after = Side { catalog: new.catalog.clone(), teaching: self.teaching(&new.lens)? };
        let (evidence, secrets) = (self.store.evidence(row.id), settings.secrets());
        let with_outlook = move |golden: GoldenRow| (outlook(&golden, &before, &after, &evidence, &secrets), golden);
        Ok(blocking(move || golden.into_par_iter().map(with_outlook).collect()).await)
    }

    /// Each case comes with whether its recording got to the end.
    async fn gate_live(
        &self,
        row: &SheetRow<Details>,
        new: &Draft,
        environment: u32,
        cases: Vec<(GoldenRow, bool)>,
        gated: &mut Gated,
    ) -> Result<()> {
        let keys = cases.iter().map(|(golden, _)| golden.case.key.clone()).collect();
        let mut records = self.rehearse(row, new.lens.clone(), new.catalog.clone(), environment, keys).await?;
        let standings = self.store.standings(row.id, environment).await?.into_iter();
        let standings: HashMap<_, _> = standings.map(|standing| (standing.key.clone(), standing)).collect();
        for (golden, had_ended) in cases {
            let (record, today) = (records.remove(&golden.case.key), standings.get(&golden.case.key));
            // One that a person decided is held either way, but must still get as far.
            let stops_short = record.as_ref().is_some_and(|record| {
                had_ended
                    && record.trace.stopped.is_some()
                    && [record.judgement.verdict, golden.case.judged] == [Verdict::NeedsReview; 2]
            });
            let was_broken_by_the_app = match (&record, today) {
                (Some(record), Some(today)) if stops_short => {
                    let last = self.open_result(today.run, today.position).await?.record;
                    let steps = |record: &Record| record.trace.records().count();
                    last.is_some_and(|(last, _)| last.trace.stopped.is_some() && steps(&last) <= steps(record))
                }
                (Some(Record { judgement, .. }), Some(today)) => {
                    ![Verdict::Pass, golden.case.judged].contains(&judgement.verdict)
                        && today.recent[0] == judgement.verdict
                }
                _ => false,
            };
            match record {
                _ if was_broken_by_the_app => {}
                record if stops_short => gated.flip(row.id, &golden, record)?,
                record => gated.settle(row.id, golden, record)?,
            }
        }
        Ok(())
    }
}

impl Gated {
    /// With no record, the case is gone.
    fn settle(&mut self, sheet: i64, golden: GoldenRow, record: Option<Record>) -> Result<()> {
        match record {
            Some(record) if !is_a_flip(&golden, &record) => self.cleared.0.push((sheet, golden, record)),
            _ => self.flip(sheet, &golden, record)?,
        }
        Ok(())
    }

    fn flip(&mut self, sheet: i64, golden: &GoldenRow, record: Option<Record>) -> Result<()> {
        self.flips.push(Flip {
            sheet,
            golden: golden.id,
            heading: serde_json::from_str(&golden.case.heading)?,
            was: golden.case.verdict.into(),
            becomes: record.as_ref().map(|record| record.judgement.verdict.into()),
            reason: record.map(|record| Text::of(&record.judgement.reason)),
        });
        Ok(())
    }
}

/// It may stay as it was or become right, so the share of right verdicts cannot fall.
fn is_a_flip(golden: &GoldenRow, record: &Record) -> bool {
    ![golden.case.verdict, golden.case.judged].contains(&record.judgement.verdict)
}

fn outlook(golden: &GoldenRow, before: &Side, after: &Side, evidence: &Evidence, secrets: &Secrets) -> Outlook {
    let (was, is) = match [before, after].map(|side| side.catalog.find(&golden.case.key)) {
        [Some(was), Some(is)] => (was, is),
        [Some(_), None] => return Outlook::Gone,
        [None, _] => return Outlook::Untouched,
    };
    let plans = [before.catalog.plan(was), after.catalog.plan(is)];
    let old = Understood { case: before.catalog.as_read(was), plan: &plans[0], teaching: &before.teaching };
    let new = Understood { case: after.catalog.as_read(is), plan: &plans[1], teaching: &after.teaching };
    let secrets = &secrets.and(rowcall_lang::passwords_given(new.case, new.plan));
    // A routine's steps are only in the recording.
    if old.case.callers.is_empty() && old.case.routine.is_none() && reach(old, new, old.plan, secrets) == Reach::Nothing
    {
        return Outlook::Untouched;
    }
    let Ok(record) = Record::load(evidence, &golden.case.record) else { return Outlook::MustRun(false) };
    let again = |side| judged_again(side, &record.plan, &record.trace, secrets);
    let must_run = Outlook::MustRun(record.trace.stopped.is_none());
    match reach(old, new, &record.plan, secrets) {
        Reach::Nothing => Outlook::Untouched,
        Reach::Steps => must_run,
        Reach::Claims => match again(new) {
            None => must_run,
            Some((_, judgement)) if judgement.verdict == golden.case.judged => Outlook::Untouched,
            Some((plan, judgement)) => {
                let today = again(old).map(|(_, judgement)| judgement.verdict);
                Outlook::Judged(Record { plan, judgement, ..record }.into(), today)
            }
        },
    }
}
