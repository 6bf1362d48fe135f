//! The files that a run is written to.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::Args;
use rowcall_app::view::Format;
use rowcall_app::{App, Error};
use rowcall_core::{Language, Say};
use same_file::is_same_file;

use crate::problem::Problem;

#[derive(Args, Clone)]
#[command(next_help_heading = "Outputs")]
pub struct Outputs {
    /// A copy of the sheet with each verdict beside its row, and a summary tab
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// The verdicts as a column that lines up with the sheet's rows
    #[arg(long, value_name = "FILE")]
    column: Option<PathBuf>,
    /// A report that needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// JUnit XML, in which only a pass is green
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// The verdicts as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// All the evidence, for `rowcall verify`
    #[arg(long, value_name = "FILE.zip")]
    bundle: Option<PathBuf>,
}

impl Outputs {
    fn asked(&self) -> impl Iterator<Item = (Format, &Path)> {
        let Self { xlsx, column, html, junit, json, bundle } = self;
        let all = [
            (Format::Json, json),
            (Format::Junit, junit),
            (Format::Html, html),
            (Format::Column, column),
            (Format::Xlsx, xlsx),
            (Format::Bundle, bundle),
        ];
        all.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }

    /// `report.html` becomes `report.staging.html`.
    pub fn of_environment(&self, name: &str) -> Self {
        let mut own = self.clone();
        let Self { xlsx, column, html, junit, json, bundle } = &mut own;
        for path in [xlsx, column, html, junit, json, bundle].into_iter().flatten() {
            path.set_extension(format!("{name}.{}", path.extension().unwrap_or_default().display()));
        }
        own
    }

    /// Empties them, so that a bad path is found before the run, and an earlier run's file cannot be taken for this one's.
    pub fn prepare(&self, inputs: &[&Path]) -> Result<(), Problem> {
        let mut taken = inputs.to_vec();
        for (_, path) in self.asked() {
            refuse_to_overwrite(path, &taken)?;
            taken.push(path);
        }
        Ok(self.asked().try_for_each(|(_, path)| File::create(path).map(drop).map_err(cannot_write(path)))?)
    }

    /// One that fails does not keep the others from being written.
    pub async fn write(&self, app: &App, run: i64, language: Language) -> Result<(), Error> {
        let mut outcome = Ok(());
        for (format, path) in self.asked() {
            let copy = |mut file| {
                File::create(path).and_then(|mut out| std::io::copy(&mut file, &mut out)).map_err(cannot_write(path))
            };
            outcome =
                outcome.and(app.export(run, format, language).await.and_then(|exported| copy(exported.file).map(drop)));
        }
        outcome
    }

    pub fn write_refusal(&self, problem: &Problem, language: Language) -> Result<(), Error> {
        let refusal = rowcall_app::json_refusal(problem.code(), &problem.say(language));
        self.json.iter().try_for_each(|path| fs::write(path, &refusal).map_err(cannot_write(path)))
    }
}

pub fn refuse_to_overwrite(path: &Path, others: &[&Path]) -> Result<(), Problem> {
    let is_one = others.iter().any(|other| is_same_file(path, other).unwrap_or(path == *other));
    if is_one { Err(Problem::Overwrites { path: path.into() }) } else { Ok(()) }
}

pub fn cannot_write(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    |cause| Error::CannotWrite { path: path.into(), cause }
}
