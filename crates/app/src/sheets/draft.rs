//! A sheet that has been read and is not yet stored, and what is stored beside its bytes.

use std::sync::Arc;

use rowcall_core::{Routine, Secrets};
use rowcall_store::blocking;
use serde::{Deserialize, Serialize};

use crate::playbook::{Book, Trial};
use crate::sheets::repeats::Data;
use crate::view::{Counts, Origin, Preview};
use crate::{Catalog, Result};

const PREVIEWED_CASES: usize = 50;
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Draft {
    pub origin: Origin,
    pub lens: Lens,
    pub catalog: Arc<Catalog>,
    pub bytes: Vec<u8>,
    pub imported_at: String,
}

/// All that decides which cases a sheet's bytes give, and how they are read.
#[derive(Clone, Default, PartialEq)]
pub struct Lens {
    pub playbook: Book,
    /// The playbook's number, or 0 before the sheet is stored.
    pub version: u32,
    pub trial: Option<Trial>,
    /// The routines of the project's other sheets.
    pub borrowed: Vec<Routine>,
    pub data: Data,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Details {
    pub origin: Origin,
    /// A copy of that version.
    pub playbook: Book,
    pub version: u32,
    pub trial: Option<Trial>,
    /// Stored because counting reads every sentence.
    pub counts: Counts,
    #[serde(default)]
    counted_by: String,
}

impl Draft {
    pub async fn read(origin: Origin, bytes: Vec<u8>, lens: Lens, imported_at: String) -> Result<Self> {
        blocking(move || {
            let catalog = Catalog::read(&bytes, &lens)?.into();
            Ok(Self { catalog, origin, lens, bytes, imported_at })
        })
        .await
    }

    pub async fn details(&self) -> Details {
        let catalog = self.catalog.clone();
        self.details_with(blocking(move || catalog.counts()).await)
    }

    pub fn details_with(&self, counts: Counts) -> Details {
        Details {
            origin: self.origin.clone(),
            playbook: self.lens.playbook.clone(),
            version: self.lens.version,
            trial: self.lens.trial.clone(),
            counts,
            counted_by: VERSION.into(),
        }
    }

    pub async fn preview(self, secrets: Secrets) -> Preview {
        let catalog = self.catalog;
        blocking(move || {
            let shown: Vec<_> = (0..catalog.cases().len().min(PREVIEWED_CASES)).collect();
            Preview {
                counts: catalog.counts(),
                layout: catalog.layout(&secrets),
                cases: catalog.views(&shown, &secrets),
            }
        })
        .await
    }
}

impl Details {
    /// Another version's rules may understand more or fewer of the cases.
    pub fn is_current(&self) -> bool {
        self.counted_by == VERSION
    }
}
