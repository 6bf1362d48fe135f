//! A sheet that has been read and is not yet stored, and what is stored beside its bytes.

use std::sync::Arc;

use rowcall_core::Secrets;
use rowcall_store::blocking;
use serde::{Deserialize, Serialize};

use crate::view::{Counts, Mapping, Origin, Playbook, Preview};
use crate::{Catalog, Result};

const PREVIEWED_CASES: usize = 50;
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Draft {
    pub origin: Origin,
    pub mapping: Mapping,
    pub playbook: Playbook,
    pub catalog: Arc<Catalog>,
    pub bytes: Vec<u8>,
    pub imported_at: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Details {
    pub origin: Origin,
    pub mapping: Mapping,
    #[serde(default)]
    pub playbook: Playbook,
    /// Stored because counting reads every sentence.
    pub counts: Counts,
    #[serde(default)]
    counted_by: String,
}

impl Draft {
    pub async fn read(
        origin: Origin,
        bytes: Vec<u8>,
        mapping: Mapping,
        playbook: Playbook,
        imported_at: String,
    ) -> Result<Self> {
        blocking(move || {
            let catalog = Catalog::read(&bytes, &mapping, &playbook.vocabulary)?.into();
            Ok(Self { catalog, origin, mapping, playbook, bytes, imported_at })
        })
        .await
    }

    pub async fn details(&self) -> Details {
        let catalog = self.catalog.clone();
        self.details_with(blocking(move || catalog.counts()).await)
    }

    pub fn details_with(&self, counts: Counts) -> Details {
        let (origin, mapping, playbook) = (self.origin.clone(), self.mapping.clone(), self.playbook.clone());
        Details { origin, mapping, playbook, counts, counted_by: VERSION.into() }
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
