//! `rowcall run`. It starts the same kind of run as the studio does, and follows its log.

use std::fs;

use futures::TryStreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use rowcall_app::view::{DataOptions, EnvironmentInput, Run, RunEvent, RunState, WebhookInput};
use rowcall_app::{App, EachRow, Error, Machine, OneOff, PLAYBOOK_LIMIT, Selection, SheetSource, read_up_to};
use rowcall_core::{Language, Say, say};

use crate::outputs::{Outputs, cannot_write};
use crate::problem::Problem;
use crate::report::{self, Report};
use crate::terminal::{self, Interrupts};
use crate::{Exit, arguments, matrix, project, results};

pub async fn run(options: arguments::Run, language: Language) -> Result<Exit, Problem> {
    let matrix =
        options.matrix.as_deref().map(|path| matrix::read(path, &options.url)).transpose()?.unwrap_or_default();
    let mut outputs: Vec<_> =
        matrix.iter().map(|environment| options.outputs.of_environment(&environment.name)).collect();
    outputs.extend(matrix.is_empty().then(|| options.outputs.clone()));
    let own = [&options.each, &options.playbook, &options.matrix].into_iter().filter_map(Option::as_deref);
    let inputs: Vec<_> = own.chain(options.sheet.files()).chain(options.host.files()).collect();
    outputs.iter().try_for_each(|outputs| outputs.prepare(&inputs))?;
    let (app, runs) = match start(&options, matrix, language).await {
        Ok(started) => started,
        Err(problem) => {
            outputs.iter().try_for_each(|outputs| outputs.write_refusal(&problem, language))?;
            return Err(problem);
        }
    };
    let followed = follow(&app, &runs, language).await;
    app.shut_down().await;
    followed?;
    let mut worst = Exit::Passed;
    for (run, outputs) in runs.iter().zip(&outputs) {
        worst = worst.max(conclude(&app, run.id, outputs, &options, language).await?);
    }
    Ok(worst)
}

async fn conclude(
    app: &App,
    run: i64,
    outputs: &Outputs,
    options: &arguments::Run,
    language: Language,
) -> Result<Exit, Error> {
    let report = Report::gather(app, run).await?;
    report.run.environment_name.iter().for_each(|name| terminal::print(&format!("\n[{}]", terminal::plain(name))));
    report.print(app, language).await?;
    let notice = report.run.model.as_ref().and_then(|model| model.notice.clone());
    let undelivered = app.automation(report.run.sheet).await?.undelivered;
    notice
        .iter()
        .chain(&undelivered)
        .chain(&report.run.problem)
        .for_each(|trouble| terminal::complain(&trouble.say(language)));
    outputs.write(app, run, language).await?;
    if let Some(folder) = &options.traces {
        app.export_traces(run, folder).await?;
    }
    if !options.score || report.run.state == RunState::Aborted {
        return Ok(report.exit());
    }
    let card = app.scorecard(run).await?;
    results::print_scorecard(&card, language);
    Ok(match results::exit_of(&card) {
        // The cases that did not run may hold the false pass.
        Exit::Passed if report.run.state != RunState::Finished => Exit::Undecided,
        exit => exit,
    })
}

async fn start(
    options: &arguments::Run,
    matrix: Vec<EnvironmentInput>,
    language: Language,
) -> Result<(App, Vec<Run>), Problem> {
    let selection = match (options.only.as_slice(), options.include_hidden) {
        _ if options.routine.is_some() => Selection::OfRoutine,
        ([], false) => Selection::Active,
        ([], true) => Selection::All,
        (names, _) => Selection::Named(names.iter().map(|name| name.trim().to_owned()).collect()),
    };
    let asked = OneOff {
        project: project::from_options(options)?,
        path: options.sheet.path().map(Into::into),
        source: options.sheet.source()?,
        google_key: options.sheet.google_key()?,
        selection,
        matrix,
        each: EachRow {
            file: options.each.as_deref().map(SheetSource::open).transpose()?,
            options: DataOptions { routine: options.routine.clone(), interval_seconds: options.interval },
        },
        resume: options.resume,
        playbook: options.playbook.as_deref().map(|path| read_up_to(path, PLAYBOOK_LIMIT)).transpose()?,
        webhook: options.webhook.clone().filter(|url| !url.is_empty()).map(|url| WebhookInput {
            url: Some(url),
            kind: None,
            language: language.into(),
        }),
        from_stage: options.from_stage.clone(),
    };
    if let Some(folder) = &options.traces {
        fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    }
    let machine = options.host.machine(options.sheet.google())?;
    // A script's run goes to a fleet only if it says so.
    let machine = Machine { fleet: Some(machine.fleet.unwrap_or_default()), ..machine };
    let app = App::open(options.host.folder.data_dir.clone(), machine).await?;
    options.host.fleet.print_join_line(&app, language).await?;
    let runs = app.run_one_off(asked).await?;
    Ok((app, runs))
}

/// Prints verdicts as they arrive. The first Ctrl-C stops the run and keeps them; the second ends the process.
pub async fn follow(app: &App, runs: &[Run], language: Language) -> Result<(), Error> {
    let mut interrupts = Interrupts::catch();
    let mut stopping = false;
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed}  {wide_msg}").expect("a fixed template");
    let progress = ProgressBar::new(runs.iter().map(|run| u64::from(run.cases)).sum()).with_style(style);
    let mut logs = Vec::new();
    for run in runs {
        let environment =
            run.environment_name.as_deref().map(|name| format!("  [{}]", terminal::plain(name))).unwrap_or_default();
        logs.push(app.follow_run(run.id, 0).await?.map_ok(move |(_, event)| (environment.clone(), event)));
    }
    let mut log = futures::stream::select_all(logs);
    loop {
        tokio::select! {
            entry = log.try_next() => match entry? {
                Some((_, RunEvent::CaseStarted { heading, .. })) => progress.set_message(terminal::label(&heading)),
                Some((environment, RunEvent::CaseFinished { case, .. })) => {
                    progress.suspend(|| terminal::print(&(report::verdict_line(&case, language) + &environment)));
                    progress.inc(1);
                }
                Some((_, RunEvent::Notice { text })) => progress.suspend(|| terminal::complain(&text.say(language))),
                Some(_) => progress.tick(),
                None => break,
            },
            () = interrupts.next() => {
                if std::mem::replace(&mut stopping, true) {
                    std::process::exit(130);
                }
                let notice = say!(language, "중지하는 중입니다. 끝난 결과는 남습니다.", "Stopping. Finished results are kept.");
                progress.suspend(|| terminal::print(&notice));
                for run in runs.iter().rev() {
                    app.stop_run(run.id).await?;
                }
            }
        }
    }
    progress.finish_and_clear();
    Ok(())
}

impl Report {
    fn exit(&self) -> Exit {
        let Run { totals, state, cases, .. } = self.run;
        match state {
            _ if totals.fail > 0 => Exit::Failed,
            RunState::Aborted => Exit::BadInput,
            RunState::Finished if totals.pass == cases => Exit::Passed,
            _ => Exit::Undecided,
        }
    }
}
