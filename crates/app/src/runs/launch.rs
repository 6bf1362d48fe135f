//! Starting and resuming runs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use rowcall_core::{Job, Secrets, Verdict};
use rowcall_engine::Memory;
use rowcall_model::Connection;
use rowcall_store::{NewCase, NewRun, RunLock, RunState, blocking};
use rowcall_teach::routines_called;

use crate::projects::environments::{Destination, OWN, origin};
use crate::projects::settings::Settings;
use crate::runs::fleet::Joined;
use crate::runs::run_view;
use crate::runs::stages::Staging;
use crate::sheets::OpenSheet;
use crate::sheets::draft::{Details, Lens};
use crate::view::{EnvironmentChoice, Matrix, Run, RunInput, SheetStart, Tested, Text};
use crate::{App, Catalog, Error, ErrorKind, Result, Selection, diagnostics};

/// All that a run will use, fixed so that later edits do not reach it.
pub struct Launch {
    pub destination: Destination,
    pub secrets: Secrets,
    pub connection: Option<Connection>,
    /// The playbook's.
    pub notes: String,
    pub catalog: Arc<Catalog>,
    pub jobs: Vec<Job>,
    /// Each job's case in the catalog.
    pub indexes: Vec<usize>,
    /// Each job's place in the run. It has none if it is only done again to lead up to the next.
    pub positions: Vec<Option<u32>>,
    /// The version of the playbook that each job runs with.
    pub versions: Vec<u32>,
    pub staging: Staging,
    pub tested: Tested,
    pub fleet: Option<Arc<Joined>>,
    skipped: u32,
}

impl App {
    pub async fn start_run(&self, sheet: i64, input: RunInput) -> Result<Run> {
        let environment = input.environment.unwrap_or(OWN);
        let open = self.refreshed(sheet).await?;
        let selection = match input.cases {
            Some(keys) => Selection::Keys(keys),
            None if input.failed => {
                let standings = self.store.standings(sheet, environment).await?.into_iter();
                let failed = standings.filter(|standing| matches!(standing.recent[0], Verdict::Fail | Verdict::Error));
                Selection::Keys(
                    failed.map(|standing| standing.key).filter(|key| open.catalog.find(key).is_some()).collect(),
                )
            }
            None => Selection::Active,
        };
        let mut launch = self.prepare_stored(open, environment, selection).await?;
        input.from_stage.map(|name| launch.start_from(&name)).transpose()?;
        self.launch(sheet, launch).await
    }

    pub async fn start_matrix(&self, sheet: i64, Matrix { mut environments }: Matrix) -> Result<Vec<Run>> {
        self.refreshed(sheet).await?;
        environments.sort_unstable();
        environments.dedup();
        let mut launches = Vec::new();
        for environment in environments {
            launches.push(self.prepare_stored(self.open_sheet(sheet).await?, environment, Selection::Active).await?);
        }
        self.launch_all(sheet, launches).await
    }

    /// Queues a run of each sheet. One that cannot start does not hold up the others.
    pub async fn start_runs(
        &self,
        project: i64,
        EnvironmentChoice { environment }: EnvironmentChoice,
    ) -> Result<Vec<SheetStart>> {
        self.destination(None, &self.settings(project).await?, environment.unwrap_or(OWN), None)?;
        let mut starts = Vec::new();
        for sheet in self.store.sheets::<Details>(project).await? {
            let started = self.start_run(sheet.id, RunInput { environment, ..RunInput::default() }).await;
            starts.push(SheetStart {
                sheet: sheet.id,
                problem: started.as_ref().err().map(Text::of),
                run: started.ok(),
            });
        }
        Ok(starts)
    }

    /// Runs the cases that a run did not reach, as part of the same run.
    pub async fn resume_run(&self, id: i64) -> Result<Run> {
        self.mark_interrupted().await?;
        let row = self.run_row(id).await?;
        let cases = (0..).zip(self.store.verdicts(id).await?);
        let left: HashMap<_, u32> =
            cases.filter(|(_, (_, verdict))| verdict.is_none()).map(|(at, (key, _))| (key, at)).collect();
        let open = self.refreshed(row.sheet).await?;
        let stages = open.row.details.playbook.stages.clone();
        let prepared =
            self.prepare_stored(open, row.environment, Selection::Keys(left.keys().cloned().collect())).await;
        let mut launch =
            prepared.map_err(|error| if error.kind() == ErrorKind::Internal { error } else { Error::CannotResume })?;
        if row.profile.as_ref() != Some(&launch.destination.profile) || launch.skipped > 0 {
            return Err(Error::CannotResume);
        }
        let before: Option<Tested> = row.tested.as_deref().map(serde_json::from_str).transpose()?;
        if before.as_ref().is_some_and(|before| before.staged) {
            launch.stage(&stages);
        }
        if row.state == RunState::Blocked {
            launch.staging.first_to_block = launch.staging.of_jobs[0];
        }
        launch.tested.matches_sign_off &=
            before.is_some_and(|before| before.matches_sign_off && before.sign_off == launch.tested.sign_off);
        launch.positions = launch.indexes.iter().map(|&index| left.get(launch.catalog.key(index)).copied()).collect();
        let (begun, memory): (_, Memory) = (self.store.begun_cases(id).await?, self.store.memory(row.sheet).await?);
        for (job, position) in launch.jobs.iter_mut().zip(&launch.positions) {
            // A routine that runs by itself finds out for itself whether it has written.
            let may_have_written =
                job.case.data_row.is_some() && job.case.routine.is_none() && !memory.only_reads(&job.case.hash);
            job.was_interrupted = may_have_written && position.is_some_and(|position| begun.contains(&position));
        }
        launch.fleet = self.fleet().await?;
        let lock = self.store.reopen_run(id).await?.ok_or(Error::CannotResume)?;
        self.enqueue(row.sheet, lock, launch).await
    }

    /// Fetches a Google Sheet anew. The old copy is never run in its place.
    async fn refreshed(&self, sheet: i64) -> Result<OpenSheet> {
        let row = self.sheet_row(sheet).await?;
        if let Some(source) = row.details.origin.live_source() {
            let settings = self.settings(row.project).await?;
            let refreshed = async { self.revise(sheet, Some(self.fetch(&settings, Some(source)).await?), Ok).await };
            let refreshed = refreshed.await.map_err(|cause| match cause {
                Error::NoCases | Error::Store { .. } => cause,
                _ => Error::NotRefreshed(cause.into()),
            });
            self.noting_problem(sheet, refreshed).await?;
        }
        self.open_sheet(sheet).await
    }

    pub(crate) async fn prepare_stored(
        &self,
        open: OpenSheet,
        environment: u32,
        selection: Selection,
    ) -> Result<Launch> {
        let destination = self.destination(Some(open.row.project), &open.settings, environment, Some(open.row.id))?;
        let lens = self.lens_of(&open.row).await?;
        self.prepare(Some(open.row.id), &open.settings, destination, lens, open.catalog, selection).await
    }

    /// Stores nothing.
    pub(crate) async fn prepare(
        &self,
        sheet: Option<i64>,
        settings: &Settings,
        mut destination: Destination,
        lens: Lens,
        catalog: Arc<Catalog>,
        selection: Selection,
    ) -> Result<Launch> {
        let secrets = settings.secrets();
        diagnostics::hide_secrets_of(&destination.settings);
        let is_read_only = destination.environment.conditions.read_only;
        let memory: Memory = match sheet.filter(|_| is_read_only) {
            Some(sheet) => self.store.memory(sheet).await?,
            None => Memory::default(),
        };
        let connection = self.connection().await?;
        let (notes, teaching) = (lens.playbook.notes.clone(), Arc::new(self.teaching(&lens)?));
        destination.settings.teaching = teaching.clone();
        destination.settings.interval = Duration::from_secs_f64(lens.data.options.interval_seconds);
        let (tested, candidate) = (self.tested(sheet, &catalog, &lens).await?, self.candidate(sheet, &lens).await?);
        let mut launch = blocking(move || {
            let mut jobs = selection.jobs(&catalog)?;
            if let Some(candidate) = candidate {
                candidate.take(&catalog, &mut jobs);
            }
            let asked = jobs.len();
            if is_read_only {
                let mut above_runs = true;
                jobs.retain(|(_, job)| {
                    let only_reads = memory.passed_without_writing(&job.case.hash)
                        && routines_called(&job.plan, job.teaching.as_ref().unwrap_or(&teaching))
                            .iter()
                            .all(|routine| !routine.writes);
                    above_runs = only_reads && (above_runs || !job.plan.continues);
                    above_runs
                });
            }
            if jobs.is_empty() {
                return Err(Error::NothingOnlyReads);
            }
            let version =
                |(_, job): &(usize, Job)| tested.trial.filter(|_| job.teaching.is_some()).unwrap_or(tested.version);
            let (skipped, versions) = ((asked - jobs.len()) as u32, jobs.iter().map(version).collect());
            let ((indexes, jobs), (positions, staging)) = (jobs.into_iter().unzip(), Default::default());
            let mut launch = Launch {
                destination,
                secrets,
                connection,
                notes,
                catalog,
                jobs,
                indexes,
                positions,
                versions,
                staging,
                tested,
                fleet: None,
                skipped,
            };
            // Cases that were picked out are wanted whatever becomes of the others.
            launch.stage(if matches!(selection, Selection::Active | Selection::All) {
                &lens.playbook.stages
            } else {
                &[]
            });
            Ok(launch)
        })
        .await?;
        if let Some(sheet) = sheet {
            self.recall_interpretations(sheet, &mut launch).await?;
        }
        Ok(launch)
    }

    pub(crate) async fn launch_all(&self, sheet: i64, launches: Vec<Launch>) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for launch in launches {
            runs.push(self.launch(sheet, launch).await?);
        }
        Ok(runs)
    }

    async fn launch(&self, sheet: i64, mut launch: Launch) -> Result<Run> {
        launch.fleet = self.fleet().await?;
        let Launch { catalog, secrets, destination: Destination { environment, settings, profile }, .. } = &launch;
        let case = |&index: &usize| NewCase { key: catalog.key(index), heading: catalog.heading(index, secrets) };
        let cases: Vec<_> = launch.indexes.iter().collect::<BTreeSet<_>>().into_iter().map(case).collect();
        let run = NewRun {
            sheet,
            url: &secrets.mask(settings.url.clone()),
            environment: environment.id,
            environment_name: (environment.id != OWN).then_some(&environment.name),
            profile,
            skipped: launch.skipped,
        };
        let lock = self.store.add_run(&run, &cases).await?;
        self.enqueue(sheet, lock, launch).await
    }

    async fn enqueue(&self, sheet: i64, lock: RunLock, mut launch: Launch) -> Result<Run> {
        let id = lock.run;
        launch.tested.on_fleet = launch.fleet.is_some();
        // Workers have no model, and use only the readings that a person has accepted.
        launch.connection.take_if(|_| launch.tested.on_fleet);
        let only_takes = launch.tested.on_fleet.then(|| origin(&launch.destination.settings.url));
        self.store.set_tested(id, &launch.tested).await?;
        launch.destination.settings.unique = unique(&self.run_row(id).await?.created_at);
        tokio::spawn(self.clone().conduct(sheet, self.queue.join(id, only_takes), lock, launch.into()));
        run_view(self.run_row(id).await?)
    }
}

/// Eight letters and digits that only a run made in the same millisecond has too.
pub fn unique(created_at: &str) -> String {
    let millis = created_at.parse::<jiff::Timestamp>().unwrap_or_default().as_millisecond();
    (0..8).rev().filter_map(|place| char::from_digit((millis / 36_i64.pow(place) % 36) as u32, 36)).collect()
}
