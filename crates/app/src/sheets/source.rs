//! Where a sheet's bytes come from.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rowcall_sheet::google::{self, Link, ServiceAccount, Tabs};

use crate::projects::settings::{NAME_LIMIT, checked_name};
use crate::view::{Mapping, Origin};
use crate::{Error, GoogleEndpoints, Result, SHEET_LIMIT};

#[derive(Default)]
pub struct SheetInput {
    pub name: Option<String>,
    pub source: Option<SheetSource>,
    pub mapping: Option<Mapping>,
}

pub enum SheetSource {
    File { name: String, bytes: Vec<u8> },
    Pasted(String),
    Google { link: String, linked_tab_only: bool },
}

impl SheetInput {
    /// A form's empty field is no name.
    pub(crate) fn checked_name(&self) -> Result<Option<String>> {
        Ok(self.name.as_deref().filter(|name| !name.trim().is_empty()).map(checked_name).transpose()?)
    }
}

/// Stops one byte past the limit, which is enough to refuse the file.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Error::CannotRead { path: path.into(), cause })
}

impl SheetSource {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_up_to(path, SHEET_LIMIT)?;
        if bytes.len() > SHEET_LIMIT {
            return Err(Error::sheet_too_large());
        }
        Ok(Self::File { name: path.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into(), bytes })
    }

    pub(crate) async fn fetch(self, key: Option<&str>, endpoints: &GoogleEndpoints) -> Result<(Origin, Vec<u8>)> {
        Ok(match self {
            Self::File { name, bytes } => (Origin::File { name }, bytes),
            Self::Pasted(text) => (Origin::Pasted, text.into_bytes()),
            Self::Google { link, linked_tab_only } => {
                let link = Link::parse(&link)?;
                let account = key.map(ServiceAccount::parse).transpose()?;
                let tabs = if linked_tab_only { Tabs::Linked } else { Tabs::All };
                let bytes = google::fetch(&link, tabs, account.as_ref(), endpoints).await?;
                (Origin::Google { link: link.to_string(), linked_tab_only }, bytes)
            }
        })
    }
}

impl Origin {
    /// The source from which the sheet can be fetched again without the user.
    pub(crate) fn live_source(&self) -> Option<SheetSource> {
        let Self::Google { link, linked_tab_only } = self else { return None };
        Some(SheetSource::Google { link: link.clone(), linked_tab_only: *linked_tab_only })
    }

    pub(crate) fn default_name(&self) -> String {
        let name = match self {
            Self::File { name } => Path::new(name).file_stem().and_then(OsStr::to_str).unwrap_or_default().trim(),
            Self::Pasted => "",
            Self::Google { .. } => "Google Sheets",
        };
        if name.is_empty() { "Sheet".into() } else { name.chars().take(NAME_LIMIT).collect() }
    }
}
