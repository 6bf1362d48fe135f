//! A sign-off locks a sheet's cases and its playbook's version. Whether it still holds is worked out each time.

use rowcall_core::Case;
use rowcall_store::{blocking, content_hash, now};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::PlaybookError;
use crate::playbook::diff;
use crate::results::review::NOTE_LIMIT;
use crate::runs::stages;
use crate::sheets::draft::Lens;
use crate::sheets::{OpenSheet, listed};
use crate::view::{CaseHeading, Release, Reopened, SignOff, SignOffInput, Tested};
use crate::{App, Catalog, Mistake, Result};

#[derive(Serialize, Deserialize)]
struct Signed {
    sign_off: SignOff,
    /// The hash of the other sheets' routines.
    shared: String,
}

impl App {
    pub async fn release(&self, sheet: i64) -> Result<Release> {
        let open = self.open_sheet(sheet).await?;
        let (lens, signed) = (self.lens_of(&open.row).await?, self.store.sign_off::<Signed>(sheet).await?);
        let reopened = match &signed {
            Some((id, signed)) if !signed.holds(&open.catalog, &lens) => {
                Some(self.reopened(&open, &lens, *id, signed).await?)
            }
            _ => None,
        };
        Ok(Release {
            open_questions: self.asked(&open).await?.len() as u32,
            sign_off: signed.map(|(_, signed)| signed.sign_off),
            reopened,
            stages: stages::views(&lens.playbook.stages, &open.catalog),
            values: open.settings.secrets().mask(stages::values(&open.catalog)),
        })
    }

    pub async fn sign_off(&self, sheet: i64, SignOffInput { note }: SignOffInput) -> Result<Release> {
        let open = self.open_sheet(sheet).await?;
        let (lens, secrets) = (self.lens_of(&open.row).await?, open.settings.secrets());
        match self.asked(&open).await?.len() {
            0 if lens.trial.is_some() => return Err(PlaybookError::TrialUnderWay.into()),
            0 if note.chars().count() > NOTE_LIMIT => return Err(Mistake::Note.into()),
            0 => {}
            open => return Err(PlaybookError::OpenQuestions(open as u32).into()),
        }
        let catalog = &open.catalog;
        let sign_off = SignOff {
            at: now(),
            note: secrets.mask(note.trim().to_owned()),
            content: content(catalog),
            version: lens.version,
        };
        let cases: Vec<_> =
            active(catalog).map(|index| (catalog.heading(index, &secrets), &catalog.cases()[index])).collect();
        self.store.add_sign_off(sheet, &Signed { sign_off, shared: shared(catalog, &lens) }, &cases).await?;
        self.release(sheet).await
    }

    pub(crate) async fn tested(&self, sheet: Option<i64>, catalog: &Catalog, lens: &Lens) -> Result<Tested> {
        let signed = match sheet {
            Some(sheet) => self.store.sign_off::<Signed>(sheet).await?.map(|(_, signed)| signed),
            None => None,
        };
        Ok(Tested {
            content: content(catalog),
            sheet_cases: active(catalog).count() as u32,
            version: lens.version,
            trial: lens.trial.as_ref().map(|trial| trial.version),
            staged: false,
            on_fleet: false,
            matches_sign_off: lens.trial.is_none() && signed.as_ref().is_some_and(|signed| signed.holds(catalog, lens)),
            sign_off: signed.map(|signed| signed.sign_off),
        })
    }

    async fn reopened(&self, open: &OpenSheet, lens: &Lens, id: i64, signed: &Signed) -> Result<Reopened> {
        let (headings, cases): (Vec<CaseHeading>, Vec<Case>) =
            self.store.signed_cases::<Vec<_>>(id).await?.into_iter().unzip();
        let (catalog, secrets) = (open.catalog.clone(), open.settings.secrets());
        let playbook =
            diff::between(&self.version(open.row.id, signed.sign_off.version).await?.book, &lens.playbook, &secrets);
        let (content, shared_routines) =
            (content(&catalog) != signed.sign_off.content, shared(&catalog, lens) != signed.shared);
        Ok(blocking(move || {
            let indexes: Vec<usize> = active(&catalog).collect();
            let changes = rowcall_sheet::changes(
                &cases,
                &indexes.iter().map(|index| catalog.cases()[*index].clone()).collect::<Vec<_>>(),
            );
            let heading = |at: usize| catalog.heading(indexes[at], &secrets);
            Reopened {
                added: listed(changes.added, heading),
                changed: listed(changes.changed.iter().map(|pair| pair.new).collect(), heading),
                removed: listed(changes.removed, |at| headings[at].clone()),
                content,
                playbook,
                shared_routines,
            }
        })
        .await)
    }
}

impl Signed {
    fn holds(&self, catalog: &Catalog, lens: &Lens) -> bool {
        self.sign_off.version == lens.version
            && self.sign_off.content == content(catalog)
            && self.shared == shared(catalog, lens)
    }
}

fn active(catalog: &Catalog) -> impl Iterator<Item = usize> {
    (0..catalog.cases().len()).filter(|index| catalog.cases()[*index].flags.is_empty())
}

/// Recorded results and notes are no part of it, so filling those in reopens nothing.
fn content(catalog: &Catalog) -> String {
    let cases = active(catalog).map(|index| &catalog.cases()[index]);
    content_hash(
        json!(cases.map(|case| (&case.hash, &case.id, &case.priority)).collect::<Vec<_>>()).to_string().as_bytes(),
    )
}

fn shared(catalog: &Catalog, lens: &Lens) -> String {
    let may_call = |index| !catalog.as_read(index).callers.is_empty() || catalog.cases()[index].routine.is_some();
    let routines = if active(catalog).any(may_call) { lens.borrowed.as_slice() } else { &[] };
    content_hash(json!(routines).to_string().as_bytes())
}
