//! `rowcall export`, `score` and `verify`: what is done with a run that is over.

use std::path::PathBuf;

use clap::Args;
use rowcall_app::view::{Disagreement, Scorecard};
use rowcall_app::{App, Machine, Verified};
use rowcall_core::{Language, Say, say};

use crate::Exit;
use crate::arguments::DataFolder;
use crate::outputs::Outputs;
use crate::problem::Problem;
use crate::terminal::{label, plain, print, print_json};

#[derive(Args)]
pub struct Export {
    /// The run's number, as in its report or its address in the studio
    run: i64,
    #[command(flatten)]
    folder: DataFolder,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(Args)]
#[command(after_help = "Exit codes: 0 no false pass, 1 a false pass, 2 bad usage, 3 nothing could be compared.")]
pub struct Score {
    /// The run's number, as in its report or its address in the studio
    run: i64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folder: DataFolder,
}

#[derive(Args)]
#[command(after_help = "Exit codes: 0 confirmed, 1 altered or contradicted, 2 bad usage, 3 it cannot be told.")]
pub struct Verify {
    bundle: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub async fn export(Export { run, folder, outputs }: Export, language: Language) -> Result<Exit, Problem> {
    let app = App::open(folder.data_dir, Machine::default()).await?;
    let sheet = app.file_of_sheet(app.run(run).await?.sheet).await?;
    outputs.prepare(sheet.as_deref().as_slice())?;
    Ok(outputs.write(&app, run, language).await.map(|()| Exit::Passed)?)
}

pub async fn score(Score { run, json, folder }: Score, language: Language) -> Result<Exit, Problem> {
    let card = App::open(folder.data_dir, Machine::default()).await?.scorecard(run).await?;
    if json {
        print_json(&card)
    } else {
        print_scorecard(&card, language)
    }
    Ok(exit_of(&card))
}

pub fn print_scorecard(
    Scorecard { agree, false_passes, false_fails, held, unrecorded }: &Scorecard,
    language: Language,
) {
    for Disagreement { heading, note, .. } in false_passes {
        print(&format!(
            "{} {}\n  {}",
            language.pick("잘못된 통과", "FALSE PASS"),
            label(heading),
            plain(note.as_deref().unwrap_or("-"))
        ));
    }
    for Disagreement { heading, reason, .. } in false_fails {
        print(&format!(
            "{} {}\n  {}",
            language.pick("잘못된 실패", "false fail"),
            label(heading),
            plain(&reason.say(language))
        ));
    }
    let (passes, fails) = (false_passes.len(), false_fails.len());
    print(&say!(
        language,
        "시트에 적힌 결과와 비교: 일치 {agree}, 잘못된 통과 {passes}, 잘못된 실패 {fails}, 보류 {held}, 적힌 결과 없음 {unrecorded}",
        "Against the sheet's results: agree {agree}, false passes {passes}, false fails {fails}, held {held}, none recorded {unrecorded}"
    ));
}

pub fn exit_of(card: &Scorecard) -> Exit {
    match (card.false_passes.len(), card.agree as usize + card.false_fails.len()) {
        (0, 0) => Exit::Undecided,
        (0, _) => Exit::Passed,
        _ => Exit::Failed,
    }
}

pub fn verify(Verify { bundle, json }: Verify, language: Language) -> Result<Exit, Problem> {
    let verified = rowcall_app::verify(&bundle)?;
    if json {
        print_json(&verified)
    } else {
        print(&plain(&verified.say(language)))
    }
    Ok(match verified {
        Verified::Confirmed { .. } => Exit::Passed,
        Verified::Altered { .. } | Verified::Contradicted { .. } => Exit::Failed,
        Verified::NewerFormat | Verified::OtherJudge { .. } | Verified::NoEvidence { .. } => Exit::Undecided,
    })
}
