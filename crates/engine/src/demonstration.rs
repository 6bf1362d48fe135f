//! A live browser in which a person shows how something is done.

pub mod recorder;

use std::time::Duration;

use rowcall_core::placeholder::Values;
use rowcall_core::{Gesture, Job, Move, Reason, RunSettings};
use rowcall_teach::Take;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::case::LONGEST_CASE;
use crate::case::driver::Driver;
use crate::case::play::{Play, reason};
use crate::case::reading::Reading;
use crate::case::scope::Scope;
use crate::demonstration::recorder::Recorder;
use crate::run::Run;
use crate::{Audience, Memory};

const BETWEEN_FRAMES: Duration = Duration::from_millis(40);
const LONGEST_IDLE: Duration = Duration::from_secs(15 * 60);

/// How the browser is got ready: the job is played first, as far as it goes.
pub struct Stage {
    pub settings: RunSettings,
    pub job: Job,
    /// The job may stop, and where it does is the place to start from.
    pub may_stop: bool,
    /// What is to be shown is the case's first step, so it starts at the menu that its category names.
    pub at_category: bool,
}

/// Dropping it closes the browser.
pub struct Demonstration {
    pub audience: Audience,
    cues: mpsc::Sender<Cue>,
    task: JoinHandle<()>,
}

pub struct Progress {
    pub url: String,
    pub steps: Vec<Move>,
    /// Of the native select that has just been clicked.
    pub options: Vec<String>,
    pub wants_file: bool,
}

enum Cue {
    Gestures(Vec<Gesture>, oneshot::Sender<Result<Progress, Reason>>),
    Finish(oneshot::Sender<Result<Take, Reason>>),
}

impl Demonstration {
    /// The first call of [`Self::act`] answers when the stage is set, or with why it could not be.
    pub fn open(stage: Stage) -> Self {
        let (audience, (cues, cued)) = (Audience::default(), mpsc::channel(1));
        Self { task: tokio::spawn(conduct(stage, audience.clone(), cued)), audience, cues }
    }

    /// Nothing if it has closed.
    pub async fn act(&self, gestures: Vec<Gesture>) -> Option<Result<Progress, Reason>> {
        let (reply, replied) = oneshot::channel();
        self.cues.send(Cue::Gestures(gestures, reply)).await.ok()?;
        replied.await.ok()
    }

    pub async fn finish(&self) -> Option<Result<Take, Reason>> {
        let (reply, replied) = oneshot::channel();
        self.cues.send(Cue::Finish(reply)).await.ok()?;
        replied.await.ok()
    }

    pub fn is_open(&self) -> bool {
        !self.cues.is_closed()
    }

    /// Waits until the browser is gone.
    pub async fn close(self) {
        drop(self.cues);
        self.task.await.ok();
    }
}

async fn conduct(stage: Stage, audience: Audience, mut cues: mpsc::Receiver<Cue>) {
    let mut memory = Memory::default();
    let ended = match Run::new(&stage.settings, &[], &mut memory, None, audience.clone()) {
        Ok(run) => {
            let ended = perform(&run, &stage, &audience, &mut cues).await.map_err(|reason| run.secrets.mask(reason));
            run.close().await;
            ended
        }
        Err(reason) => Err(reason),
    };
    if let (Err(reason), Some(Cue::Gestures(_, reply))) =
        (&ended, if ended.is_err() { cues.recv().await } else { None })
    {
        reply.send(Err(reason.clone())).ok();
    }
}

async fn perform(
    run: &Run<'_>,
    stage: &Stage,
    audience: &Audience,
    cues: &mut mpsc::Receiver<Cue>,
) -> Result<(), Reason> {
    let (job, mut lane) = (&stage.job, run.new_lane().await?);
    let viewer = lane.viewer().at_full_size();
    let (reading, mut known) = (Reading::of(job), job.interpretation.clone().only_pinned());
    let scope = Scope::new(run.settings, job, &Values::default());
    scope.preflight(&job.plan).map_or(Ok(()), Err)?;
    let mut play = Play::new(run, &mut lane, job, &reading, &mut known, scope);
    match tokio::time::timeout(LONGEST_CASE, play.play()).await.unwrap_or(Err(Reason::PageHung)) {
        Err(Reason::StepStopped { .. }) if stage.may_stop => {}
        ended => ended?,
    }
    if stage.at_category && play.start >= play.driver.plan.all_steps().count() {
        play.driver.go_to_category().await.map_err(|stop| reason(stop, None))?;
    }
    tokio::select! {
        () = record(play.driver, cues) => Ok(()),
        never = audience.show(0, viewer, BETWEEN_FRAMES) => match never {},
    }
}

async fn record(driver: Driver<'_, '_>, cues: &mut mpsc::Receiver<Cue>) {
    let secrets = &driver.run.secrets;
    let (mut recorder, said) = (Recorder::new(driver), |stop| secrets.mask(reason(stop, None)));
    while let Ok(Some(cue)) = tokio::time::timeout(LONGEST_IDLE, cues.recv()).await {
        match cue {
            Cue::Gestures(gestures, reply) => drop(reply.send(recorder.follow(gestures).await.map_err(said))),
            Cue::Finish(reply) => return drop(reply.send(recorder.finish().await.map_err(said))),
        }
    }
}
