//! The files that a project's steps may attach.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use crate::{Result, Store};

/// Every method blocks. A name must be a plain file name, which the caller has checked.
pub struct Uploads {
    pub folder: PathBuf,
}

impl Store {
    pub fn uploads(&self, project: i64) -> Uploads {
        Uploads { folder: self.folder.join("uploads").join(project.to_string()) }
    }
}

impl Uploads {
    /// Each file's name and size, by name.
    pub fn list(&self) -> Result<Vec<(String, u64)>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            files.push((entry.file_name().to_string_lossy().into_owned(), entry.metadata()?.len()));
        }
        files.sort();
        Ok(files)
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        // Written beside the folder and renamed into it, so that no run attaches half a file.
        let mut file = NamedTempFile::new_in(self.folder.join(".."))?;
        file.write_all(bytes)?;
        file.persist(self.folder.join(name)).map_err(|failure| failure.error)?;
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.folder.join(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }
}
