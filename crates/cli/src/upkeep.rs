//! `rowcall doctor`, `backup`, `restore` and `completions`.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use console::style;
use rowcall_app::{Checkup, GoogleEndpoints};
use rowcall_core::{Language, Say, say};

use crate::Exit;
use crate::arguments::{Arguments, DataFolder, Host};
use crate::problem::Problem;
use crate::terminal::{plain, print, print_json};

#[derive(Args)]
pub struct Doctor {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: Host,
}

#[derive(Args)]
pub struct Backup {
    #[arg(value_name = "FILE.zip")]
    file: PathBuf,
    #[command(flatten)]
    folder: DataFolder,
}

pub async fn doctor(Doctor { json, host }: Doctor, language: Language) -> Result<Exit, Problem> {
    let checkups = rowcall_app::check_up(host.folder.data_dir.clone(), host.machine(GoogleEndpoints::default())?).await;
    if json {
        print_json(&checkups);
    }
    for Checkup { subject, is_well, text } in checkups.iter().filter(|_| !json) {
        let mark = if *is_well { style("✓").green() } else { style("✗").red() };
        print(&format!("{mark} {subject:<12} {}", plain(&text.say(language))));
    }
    Ok(if checkups.iter().all(|checkup| checkup.is_well) { Exit::Passed } else { Exit::Failed })
}

pub async fn back_up(Backup { file, folder }: Backup, language: Language) -> Result<Exit, Problem> {
    rowcall_app::back_up(folder.data_dir, &file).await?;
    print(&say!(
        language,
        "백업했습니다. 이 파일이 있으면 비밀번호도 알 수 있으니 안전하게 보관하세요.",
        "Backed up. Whoever has the file has the passwords, so keep it safe."
    ));
    Ok(Exit::Passed)
}

pub async fn restore(Backup { file, folder }: Backup, language: Language) -> Result<Exit, Problem> {
    rowcall_app::restore(&file, folder.data_dir).await?;
    print(&say!(language, "복원했습니다.", "Restored."));
    Ok(Exit::Passed)
}

pub fn completions(shell: Shell) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rowcall", &mut script);
    print(&String::from_utf8_lossy(&script));
    Exit::Passed
}
