//! The `rowcall` command.

mod arguments;
mod fleet;
mod inspect;
mod matrix;
mod model;
mod outputs;
mod playbook;
mod problem;
mod project;
mod report;
mod results;
mod run;
mod serve;
mod terminal;
mod upkeep;
mod usage;

use std::process::ExitCode;

use rowcall_app::MaskedStderr;
use rowcall_core::Say;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::arguments::{Arguments, Command};

/// How the command ends, for scripts and CI. Of several, the last in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed,
    Undecided,
    BadInput,
    Failed,
}

#[tokio::main]
async fn main() -> ExitCode {
    let arguments = Arguments::read();
    let language = arguments.language();
    let filter = EnvFilter::try_from_env("ROWCALL_LOG").unwrap_or_else(|_| EnvFilter::new("error,async_nats=off"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_span_events(FmtSpan::CLOSE)
        .with_ansi(console::colors_enabled_stderr())
        .with_writer(|| MaskedStderr)
        .init();

    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(serve) => serve::studio(serve, language).await,
        Command::Demo(serve) => serve::demo(serve, language).await,
        Command::Import(inspect) => inspect::import(inspect, language).await,
        Command::Check(inspect) => inspect::check(inspect, language).await,
        Command::Playbook(asked) => playbook::run(*asked, language).await,
        Command::Export(asked) => results::export(asked, language).await,
        Command::Score(asked) => results::score(asked, language).await,
        Command::Verify(asked) => results::verify(asked, language),
        Command::Worker(asked) => fleet::work(asked, language).await,
        Command::Doctor(asked) => upkeep::doctor(asked, language).await,
        Command::Backup(asked) => upkeep::back_up(asked, language).await,
        Command::Restore(asked) => upkeep::restore(asked, language).await,
        Command::Completions { shell } => Ok(upkeep::completions(shell)),
        Command::Run(run) => run::run(*run, language).await,
    };
    let exit = outcome.unwrap_or_else(|problem| {
        terminal::complain(&problem.say(language));
        Exit::BadInput
    });
    ExitCode::from(match exit {
        Exit::Passed => 0,
        Exit::Failed => 1,
        Exit::BadInput => 2,
        Exit::Undecided => 3,
    })
}
