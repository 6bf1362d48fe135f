//! A playbook as one TOML file, which can live in git.

use rowcall_store::VersionOrigin;
use serde::{Deserialize, Serialize};

use super::{Book, Change};
use crate::answers::ANSWERS_LIMIT;
use crate::draft::Lens;
use crate::error::{PlaybookError, TeachingError};
use crate::settings::Settings;
use crate::view::{ImportOptions, Paging, Versions};
use crate::{App, Error, Result, stages, vocabulary};

pub const FILE_LIMIT: usize = 2 << 20;
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    playbook: Book,
}

/// All that must be readable of a file from any version.
#[derive(Deserialize)]
struct Head {
    format: u32,
}

impl App {
    /// It has the routines of the project's other sheets too, so that it is whole wherever it goes.
    pub async fn export_playbook(&self, sheet: i64) -> Result<String> {
        let row = self.sheet_row(sheet).await?;
        let Lens { mut playbook, borrowed, .. } = self.lens_of(&row).await?;
        playbook.routines.extend(borrowed);
        Ok(written(self.settings(row.project).await?.telling_secrets().mask(playbook)))
    }

    pub async fn import_playbook(&self, sheet: i64, file: &[u8], options: ImportOptions) -> Result<Versions> {
        let open = self.open_sheet(sheet).await?;
        let imported = |lens: Lens| self.without_faults(&open.settings, lens.with_file(file, &open.settings)?);
        if options.candidate == Some(true) {
            let old = self.lens_of(&open.row).await?;
            let draft = self.reread(&open.row, imported(old.clone())?).await?;
            self.gate(&open.row, &old, &draft).await?;
            self.store.add_version(sheet, VersionOrigin::Import, &draft.lens.playbook).await?;
        } else {
            self.revise_by(Change::Import, sheet, None, imported).await?;
        }
        self.versions(sheet, Paging::default()).await
    }
}

pub fn written(playbook: Book) -> String {
    toml::to_string_pretty(&File { format: FORMAT, playbook }).expect("a playbook has nothing that TOML lacks")
}

impl Lens {
    /// A routine that another sheet has just as the file does stays that sheet's.
    pub fn with_file(self, file: &[u8], settings: &Settings) -> Result<Self> {
        if file.len() > FILE_LIMIT {
            return Err(PlaybookError::TooLarge.into());
        }
        // The parser's own message would quote the file.
        let malformed = |error: toml::de::Error| {
            let before = &file[..error.span().map_or(0, |span| span.start).min(file.len())];
            Error::from(PlaybookError::Malformed { line: before.split(|byte| *byte == b'\n').count() })
        };
        if toml::from_slice::<Head>(file).map_err(malformed)?.format > FORMAT {
            return Err(PlaybookError::NewerFormat.into());
        }
        let mut playbook = toml::from_slice::<File>(file).map_err(malformed)?.playbook;
        playbook.routines.retain(|routine| !self.borrowed.contains(routine));
        playbook.vocabulary = vocabulary::checked(playbook.vocabulary, &playbook.notes)?;
        playbook.stages = stages::checked(playbook.stages)?;
        if playbook.answers.len() > ANSWERS_LIMIT {
            return Err(TeachingError::TooManyAnswers.into());
        }
        if settings.telling_secrets().are_in(&playbook) {
            return Err(TeachingError::Secret.into());
        }
        Ok(Self { playbook, ..self })
    }
}
