//! `rowcall playbook`: what the studio does with a playbook, for a terminal or a script.

mod show;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use rowcall_app::view::{
    Confirmation, ImportOptions, Paging, Retirement, Share, SignOffInput, Stage, TrialInput, VersionChoice,
};
use rowcall_app::{App, Error, Missing, PLAYBOOK_LIMIT, PlaybookError, read_up_to};
use rowcall_core::{Language, Say};
use serde::Serialize;

use crate::arguments::{Host, Sheet};
use crate::outputs::{cannot_write, refuse_to_overwrite};
use crate::problem::Problem;
use crate::run::follow;
use crate::{Exit, terminal};

#[derive(Args)]
#[command(
    after_help = "SHEET may also be its number in the studio's address.\nExit codes: 0 done, 1 the gate rejected the change, 2 bad usage or input."
)]
pub struct Playbook {
    #[command(flatten)]
    sheet: Sheet,
    #[command(subcommand)]
    task: Task,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    host: Host,
}

#[derive(Subcommand)]
enum Task {
    /// List the versions, each with what it changed, and the trial
    Versions,
    /// Show what differs between two versions
    Diff { before: u32, after: u32 },
    /// Put another version to use
    Rollback { version: u32 },
    /// Write the playbook to a TOML file
    Export { file: PathBuf },
    /// Make a new version of such a file
    Import {
        file: PathBuf,
        /// Do not put it to use: it is for a trial
        #[arg(long)]
        candidate: bool,
    },
    /// List the golden set
    Golden,
    /// Add the passes and fails of the sheet's last run to the golden set
    Confirm,
    /// Take a case out of the golden set
    Retire { id: i64, reason: String },
    /// Look for changes that mend the cases which used to pass
    Heal,
    /// Accept one of those changes, and run its cases
    Accept { id: i64 },
    /// Give a version a share of the cases
    #[command(group = ArgGroup::new("share").required(true))]
    Trial {
        version: u32,
        #[arg(long, group = "share")]
        percent: Option<u8>,
        /// Priorities or categories, or else values of --column
        #[arg(long, group = "share", value_delimiter = ',')]
        values: Vec<String>,
        /// A column of the data rows
        #[arg(long, requires = "values")]
        column: Option<String>,
    },
    /// Put the version on trial to use
    Promote,
    /// End the trial
    Drop,
    /// Lock the sheet's content and the playbook's version
    SignOff { note: Option<String> },
    /// Show the sign-off, what has changed since, and the stages
    Status,
    /// Set the stages in their order. With none, remove them
    Stages {
        #[arg(value_name = "NAME=VALUE,...")]
        stages: Vec<String>,
    },
}

pub async fn run(asked: Playbook, language: Language) -> Result<Exit, Problem> {
    let app = App::open(asked.host.folder.data_dir.clone(), asked.host.machine(asked.sheet.google())?).await?;
    let sheet = match asked.sheet.number() {
        Some(number) => number,
        None => app.find_one_off(asked.sheet.path().map(Into::into), asked.sheet.source()?).await?,
    };
    if let Task::Export { file } = &asked.task {
        let source = app.file_of_sheet(sheet).await?;
        let inputs = asked.sheet.files().chain(asked.host.files()).chain(source.as_deref());
        refuse_to_overwrite(file, &inputs.collect::<Vec<_>>())?;
    }
    let done = perform(&app, sheet, asked.task, Printer { json: asked.json, language }).await;
    app.shut_down().await;
    match done {
        Err(rejection @ Error::Playbook(PlaybookError::Rejected(_))) => {
            terminal::complain(&rejection.say(language));
            Ok(Exit::Failed)
        }
        done => Ok(done.map(|()| Exit::Passed)?),
    }
}

async fn perform(app: &App, sheet: i64, task: Task, out: Printer) -> Result<(), Error> {
    match task {
        Task::Versions => out.print(app.versions(sheet, Paging::WHOLE).await?, show::versions),
        Task::Diff { before, after } => out.print(app.compare_versions(sheet, before, after).await?, show::diff),
        Task::Rollback { version } => out.print(app.use_version(sheet, VersionChoice { version }).await?, show::in_use),
        Task::Export { file } => {
            std::fs::write(&file, app.export_playbook(sheet).await?).map_err(cannot_write(&file))?
        }
        Task::Import { file, candidate } => {
            out.print(
                app.import_playbook(
                    sheet,
                    &read_up_to(&file, PLAYBOOK_LIMIT)?,
                    ImportOptions { candidate: Some(candidate) },
                )
                .await?,
                show::in_use,
            );
        }
        Task::Golden => out.print(app.golden_set(sheet, Paging::WHOLE).await?, show::golden),
        Task::Confirm => {
            let run = app.sheet(sheet).await?.sheet.last_run.ok_or(Missing::Run)?.id;
            out.print(app.confirm(run, Confirmation::default()).await?, show::golden_count);
        }
        Task::Retire { id, reason } => {
            out.print(app.retire(sheet, id, Retirement { reason }).await?, show::golden_count)
        }
        Task::Heal => out.print(app.search_heals(sheet).await?, show::heals),
        Task::Accept { id } => {
            let answered = app.accept_heal(sheet, id).await?;
            follow(app, &answered.runs, out.language).await?;
            answered.problem.iter().for_each(|problem| terminal::complain(&problem.say(out.language)));
        }
        Task::Trial { version, percent, values, column } => {
            let share = percent.map_or(Share::Values { column, values }, |percent| Share::Percent { percent });
            out.print(app.start_trial(sheet, TrialInput { version, share }).await?, show::in_use);
        }
        Task::Promote => out.print(app.promote_trial(sheet).await?, show::in_use),
        Task::Drop => out.print(app.drop_trial(sheet).await?, show::in_use),
        Task::SignOff { note } => {
            out.print(app.sign_off(sheet, SignOffInput { note: note.unwrap_or_default() }).await?, show::release)
        }
        Task::Status => out.print(app.release(sheet).await?, show::release),
        Task::Stages { stages } => {
            out.print(app.set_stages(sheet, stages.iter().map(|text| stage(text)).collect()).await?, show::release)
        }
    }
    Ok(())
}

/// A bare name is its own value.
fn stage(text: &str) -> Stage {
    let (name, values) = text.split_once('=').unwrap_or((text, text));
    Stage { name: name.into(), values: values.split(',').map(String::from).collect() }
}

#[derive(Clone, Copy)]
struct Printer {
    json: bool,
    language: Language,
}

impl Printer {
    fn print<T: Serialize>(self, view: T, lines: fn(&T, Language) -> Vec<String>) {
        match self.json {
            true => terminal::print_json(&view),
            false => lines(&view, self.language).iter().for_each(|line| terminal::print(&terminal::plain(line))),
        }
    }
}
