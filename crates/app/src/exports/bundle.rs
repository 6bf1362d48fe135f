//! Packs all that a run's verdicts rest on.

use std::fs::File;

use rayon::prelude::*;
use rowcall_core::{Language, Secrets};
use rowcall_report::bundle::Packer;
use rowcall_store::{BaselineRow, Evidence, RunCaseRow, blocking, content_hash, pack_json};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::playbook::file::written;
use crate::results::baselines::masks_of;
use crate::results::record::Record;
use crate::view::{Rect, Run};
use crate::{App, Error, Result};

pub const RUN: &str = "run.json";
pub const RECORDS: &str = "records/";
/// How many recordings are in memory at once.
pub const BATCH: usize = 64;

/// What a case of the report has in a bundle, under `evidence`.
#[derive(Default, Serialize, Deserialize)]
pub struct Grounds {
    /// Absent if it did not run, or its evidence has been removed.
    pub record: Option<String>,
    /// The recording that a person approved, with the parts of it that may change.
    pub baseline: Option<(String, Vec<Rect>)>,
}

type Files = Vec<(String, Vec<u8>)>;

impl App {
    pub(super) async fn bundle(&self, run: &Run, language: Language) -> Result<File> {
        let (mut report, rows) = (self.json_report(run, language).await?, self.store.all_run_cases(run.id).await?);
        let secrets = self.settings(run.project).await?.telling_secrets();
        let mut playbooks = Files::new();
        for version in
            rows.iter().filter_map(|row| row.result.as_ref()?.version).collect::<std::collections::BTreeSet<_>>()
        {
            let book = secrets.mask(self.version(run.sheet, version).await?.book.0);
            playbooks.push((format!("playbook-{version}.toml"), written(book).into()));
        }
        let (_, baselines) = self.store.baselines(run.sheet, 0, u32::MAX).await?;
        let evidence = self.store.evidence(run.sheet).of_run(run.id);
        blocking(move || {
            let mut packer = Packer::new(tempfile::tempfile().map_err(Error::of_scratch_file)?);
            let mut add = |files: Files| {
                files.iter().try_for_each(|(name, bytes)| packer.add(name, bytes)).map_err(Error::of_scratch_file)
            };
            for batch in rows.chunks(BATCH) {
                let packed: Vec<_> =
                    batch.par_iter().map(|row| grounds(row, &baselines, &evidence, &secrets)).collect::<Result<_>>()?;
                for (row, (grounds, files)) in batch.iter().zip(packed) {
                    report["cases"][row.position as usize]["evidence"] = json!(grounds);
                    add(files)?;
                }
            }
            report["rowcall"] = Value::from(env!("CARGO_PKG_VERSION"));
            add(playbooks)?;
            add(vec![(RUN.into(), format!("{report:#}\n").into())])?;
            packer.finish().map_err(Error::of_scratch_file)
        })
        .await
    }
}

fn grounds(
    row: &RunCaseRow,
    baselines: &[BaselineRow],
    evidence: &Evidence,
    secrets: &Secrets,
) -> Result<(Grounds, Files)> {
    let (mut grounds, mut files) = (Grounds::default(), Files::new());
    let Some(result) = &row.result else { return Ok((grounds, files)) };
    if let Some(hash) = &result.record {
        grounds.record = add_record(hash, evidence, secrets, &mut files)?;
    }
    if let Some(baseline) = result.baseline.and_then(|id| baselines.iter().find(|baseline| baseline.id == id)) {
        grounds.baseline = add_record(&baseline.record, evidence, secrets, &mut files)?.zip(Some(masks_of(baseline)?));
    }
    Ok((grounds, files))
}

/// Gives its name in the bundle.
fn add_record(hash: &str, evidence: &Evidence, secrets: &Secrets, files: &mut Files) -> Result<Option<String>> {
    let (Some(mut bytes), Some(mut record)) = (evidence.get(hash)?, evidence.get_json::<Record>(hash)?) else {
        return Ok(None);
    };
    if let Some(masked) = record.masked_anew(secrets) {
        record = masked;
        bytes = pack_json(&record)?;
    }
    for picture in &record.pictures {
        files.extend(evidence.get(&picture.hash)?.map(|jpeg| (picture_name(&picture.hash), jpeg)));
    }
    let name = format!("{RECORDS}{}.json.zst", content_hash(&bytes));
    files.push((name.clone(), bytes));
    Ok(Some(name))
}

pub fn picture_name(hash: &str) -> String {
    format!("pictures/{hash}.jpg")
}
