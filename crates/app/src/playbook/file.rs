//! A playbook as one TOML file, which can live in git.

use rowcall_store::VersionOrigin;
use serde::{Deserialize, Serialize};

use super::{Book, Change};
use crate::error::{PlaybookError, TeachingError};
use crate::playbook::vocabulary;
use crate::projects::settings::Settings;
use crate::runs::stages;
use crate::sheets::draft::Lens;
use crate::teaching::answers::ANSWERS_LIMIT;
use crate::view::{ImportOptions, Paging, Versions};
use crate::{App, Error, Result};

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rowcall_core::{Secrets, Teaching};

    use super::*;
    use crate::Catalog;
    use crate::playbook::diff;

    const FILE: &str = include_str!("../../../../fixtures/playbooks/orders.toml");
    const SHEET: &[u8] = b"Precondition,Steps,Expected result\nA paid order exists,Order 2 of Brush pen,It works\n";

    fn read(file: &[u8]) -> Result<Lens> {
        Lens::default().with_file(file, &Settings::default())
    }

    #[test]
    fn a_file_reads_the_same_however_an_editor_saves_it_and_is_written_as_it_was_read() {
        let book = read(FILE.as_bytes()).unwrap().playbook;
        assert_eq!((book.answers.len(), book.routines.len()), (2, 2));
        for saved in [format!("\u{feff}{}", FILE.replace('\n', "\r\n")), written(book.clone())] {
            assert_eq!(read(saved.as_bytes()).unwrap().playbook, book);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_mangled_file_is_refused_or_can_be_used_and_written_again(
            edits in prop::collection::vec((0..FILE.len(), 0..12_usize, r"[{}()*. \\0-9a-z가을-]{0,6}"), 1..3),
        ) {
            let mut file = FILE.as_bytes().to_vec();
            for (at, length, text) in edits {
                file.splice(at.min(file.len())..(at + length).min(file.len()), text.bytes());
            }
            if let Ok(lens) = read(&file) {
                let teaching = Teaching { routines: lens.playbook.routines.clone(), ..Teaching::default() };
                teaching.routines.iter().for_each(|routine| drop(rowcall_teach::faults(routine, &teaching)));
                if let Some(catalog) = Catalog::read(SHEET, &lens).ok().filter(|catalog| !catalog.cases().is_empty()) {
                    rowcall_teach::routines_called(&catalog.plan(0), &teaching);
                }
                let again = read(written(lens.playbook.clone()).as_bytes()).unwrap().playbook;
                prop_assert_eq!(diff::between(&lens.playbook, &again, &Secrets::default()).total, 0);
            }
        }
    }
}
