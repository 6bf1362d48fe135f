//! A run that is split between machines: the part that plays cases as they are handed in, and the part that judges them.

use rowcall_core::{CaseResult, Job, Reason, RunEvent, RunSettings};
use rowcall_judge::judge;
use rowcall_teach::needs;
use tokio::sync::mpsc::Sender;

use crate::run::Run;
use crate::run::batch::Bench;
use crate::{Audience, Memory};

pub struct Workshop<'a>(Run<'a>);

impl<'a> Workshop<'a> {
    pub fn open(settings: &'a RunSettings, memory: &'a mut Memory, audience: Audience) -> Result<Self, Reason> {
        let mut run = Run::new(settings, &[], memory, None, audience)?;
        run.is_judged_elsewhere = true;
        Ok(Self(run))
    }

    pub async fn prepare(&self, bench: &mut Bench) -> Result<(), Reason> {
        bench.warm = Some(self.0.warm_or_new(&mut bench.warm).await?);
        Ok(())
    }

    /// A case and the rows that continue it. After an error, no job that has no result had begun.
    pub async fn play(&self, bench: &mut Bench, jobs: &[Job], events: Sender<RunEvent>) -> Result<(), Reason> {
        self.0.play_batch(bench, jobs, 0..jobs.len(), &events).await
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}

/// Nothing that the other machine concluded is kept.
pub fn judged_here(job: &Job, returned: CaseResult, memory: &mut Memory) -> CaseResult {
    let CaseResult { plan, trace, millis, .. } = &returned;
    let judgement = judge(plan, trace);
    memory.learn(&job.case.hash, plan, trace, judgement.verdict, *millis);
    CaseResult { needs: needs(&job.case, plan, trace, &judgement), judgement, interpretation: None, ..returned }
}
