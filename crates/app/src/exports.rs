//! A run's results as files. The studio's downloads and the command line's flags both come here.

mod bundle;
mod json;
mod report;
mod score;
mod verify;

use std::fs::File;
use std::io::{Seek, Write};

use rowcall_core::Language;
use rowcall_report::Report;
use rowcall_store::blocking;
pub use verify::{Verified, verify};

pub use self::json::refusal as json_refusal;
pub(crate) use self::report::Depth;
use crate::runs::run_view;
use crate::sheets::OpenSheet;
use crate::view::{BugReport, Format, VerdictColumn};
use crate::{App, Error, Missing, Result};

pub struct Exported {
    /// What to call it.
    pub name: String,
    pub media_type: &'static str,
    /// A temporary one, at its start.
    pub file: File,
}

impl App {
    pub async fn export(&self, run: i64, format: Format, language: Language) -> Result<Exported> {
        let row = self.run_row(run).await?;
        let (sheet, run) = (self.sheet_row(row.sheet).await?, run_view(row)?);
        let report = async |depth| self.report(&run, depth, language).await;
        let (bytes, extension, media_type) = match format {
            Format::Bundle => {
                let file = self.bundle(&run, language).await?;
                return exported(&sheet.name, run.id, "zip", "application/zip", || Ok(file));
            }
            Format::Json => {
                (format!("{:#}\n", self.json_report(&run, language).await?).into(), "json", "application/json")
            }
            Format::Junit => {
                let report = report(Depth::Trouble).await?;
                (
                    blocking(move || rowcall_report::junit(&report)).await.map_err(Error::of_scratch_file)?,
                    "xml",
                    "application/xml",
                )
            }
            Format::Html => {
                let report = report(Depth::Pictures).await?;
                (blocking(move || rowcall_report::html(&report)).await.into(), "html", "text/html; charset=utf-8")
            }
            Format::Column => (
                side_by_side(&self.verdict_columns(run.id, language).await?).into(),
                "tsv",
                "text/tab-separated-values; charset=utf-8",
            ),
            Format::Xlsx => {
                let (open, report) = self.report_on_todays_rows(run.id, Depth::All, language).await?;
                let source = self.store.source(sheet.id).await?.ok_or(Missing::Sheet)?;
                let copy = blocking(move || {
                    let secrets = open.settings.telling_secrets();
                    rowcall_report::workbook(&report, &source, open.catalog.tables(), &|text| secrets.mask_text(text))
                });
                let copy = copy.await?;
                (copy.bytes, copy.extension, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
            }
        };
        exported(&sheet.name, run.id, extension, media_type, || {
            tempfile::tempfile().and_then(|mut file| file.write_all(&bytes).map(|()| file))
        })
    }

    pub async fn verdict_columns(&self, run: i64, language: Language) -> Result<Vec<VerdictColumn>> {
        let (open, report) = self.report_on_todays_rows(run, Depth::Verdicts, language).await?;
        let columns = rowcall_report::columns(&report, open.catalog.tables()).into_iter();
        Ok(columns.map(|column| VerdictColumn { tab: column.tab, text: column.lines.join("\n") }).collect())
    }

    pub async fn bug_report(&self, run: i64, position: u32, language: Language) -> Result<BugReport> {
        let (run, case) =
            (run_view(self.run_row(run).await?)?, self.store.run_case(run, position).await?.ok_or(Missing::Result)?);
        let report = self.report_of(&run, vec![case], Depth::All, language).await?;
        Ok(BugReport { markdown: rowcall_report::bug_report(&report, &report.cases[0]) })
    }

    /// Rows may have moved since the run. A case that has been reworded or removed is beside none.
    async fn report_on_todays_rows(&self, run: i64, depth: Depth, language: Language) -> Result<(OpenSheet, Report)> {
        let run = run_view(self.run_row(run).await?)?;
        let (open, cases) = (self.open_sheet(run.sheet).await?, self.store.all_run_cases(run.id).await?);
        let today: Vec<_> = cases.iter().map(|case| open.catalog.find(&case.key)).collect();
        let mut report = self.report_of(&run, cases, depth, language).await?;
        for (entry, case) in report.cases.iter_mut().zip(today) {
            (entry.tab, entry.row) =
                case.map(|index| &open.catalog.cases()[index]).map_or((None, 0), |case| (case.tab.clone(), case.row));
        }
        Ok((open, report))
    }
}

fn exported(
    sheet: &str,
    run: i64,
    extension: &str,
    media_type: &'static str,
    file: impl FnOnce() -> std::io::Result<File>,
) -> Result<Exported> {
    let file = file().and_then(|mut file| file.rewind().map(|()| file)).map_err(Error::of_scratch_file)?;
    Ok(Exported { name: format!("{sheet} {run}.{extension}"), media_type, file })
}

fn side_by_side(columns: &[VerdictColumn]) -> String {
    let columns: Vec<Vec<&str>> = columns.iter().map(|column| column.text.split('\n').collect()).collect();
    let line = |row| {
        columns.iter().map(|lines| lines.get(row).copied().unwrap_or_default()).collect::<Vec<_>>().join("\t") + "\n"
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or_default()).map(line).collect()
}
