//! `rowcall run`. It starts the same kind of run as the studio does, and follows its log.

use std::fs;

use futures::TryStreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use rowcall_app::view::{DataOptions, Run, RunEvent, RunState, WebhookInput};
use rowcall_app::{App, EachRow, Error, OneOff, Selection, SheetSource};
use rowcall_core::{Language, Say, say};

use crate::outputs::cannot_write;
use crate::problem::Problem;
use crate::report::{self, Report};
use crate::terminal::{self, Interrupts};
use crate::{Exit, arguments, project, results};

pub async fn run(options: arguments::Run, language: Language) -> Result<Exit, Problem> {
    let inputs = [options.sheet.path(), options.each.as_deref(), options.playbook.as_deref()];
    options.outputs.prepare(&inputs.into_iter().flatten().collect::<Vec<_>>())?;
    let (app, run) = match start(&options, language).await {
        Ok(started) => started,
        Err(problem) => return options.outputs.write_refusal(&problem, language).map_err(Into::into).and(Err(problem)),
    };
    let followed = follow(&app, &run, language).await;
    app.shut_down().await;
    followed?;

    let report = Report::gather(&app, run.id).await?;
    report.print(&app, language).await?;
    let notice = report.run.model.as_ref().and_then(|model| model.notice.clone());
    let undelivered = app.automation(run.sheet).await?.undelivered;
    notice
        .iter()
        .chain(&undelivered)
        .chain(&report.run.problem)
        .for_each(|trouble| terminal::complain(&trouble.say(language)));
    options.outputs.write(&app, run.id, language).await?;
    if let Some(folder) = &options.traces {
        app.export_traces(run.id, folder).await?;
    }
    if !options.score || report.run.state == RunState::Aborted {
        return Ok(report.exit());
    }
    let card = app.scorecard(run.id).await?;
    results::print_scorecard(&card, language);
    Ok(results::exit_of(&card))
}

async fn start(options: &arguments::Run, language: Language) -> Result<(App, Run), Problem> {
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
        each: EachRow {
            file: options.each.as_deref().map(SheetSource::open).transpose()?,
            options: DataOptions { routine: options.routine.clone(), interval_seconds: options.interval },
        },
        resume: options.resume,
        playbook: options.playbook.as_deref().map(crate::playbook::read).transpose()?,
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
    let app = App::open(options.host.folder.data_dir.clone(), options.host.machine(options.sheet.google())?).await?;
    let run = app.run_one_off(asked).await?;
    Ok((app, run))
}

/// Prints verdicts as they arrive. The first Ctrl-C stops the run and keeps them; the second ends the process.
pub async fn follow(app: &App, run: &Run, language: Language) -> Result<(), Error> {
    let mut interrupts = Interrupts::catch();
    let mut stopping = false;
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed}  {wide_msg}").expect("a fixed template");
    let progress = ProgressBar::new(run.cases.into()).with_style(style);
    let mut log = app.follow_run(run.id, 0).await?;
    loop {
        tokio::select! {
            entry = log.try_next() => match entry? {
                Some((_, RunEvent::CaseStarted { heading, .. })) => progress.set_message(terminal::label(&heading)),
                Some((_, RunEvent::CaseFinished { case, .. })) => {
                    progress.suspend(|| terminal::print(&report::verdict_line(&case, language)));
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
                app.stop_run(run.id).await?;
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
