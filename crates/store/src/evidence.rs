//! Screenshots and recordings, each in a file named by the hash of its content.

use std::collections::HashSet;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{Result, Store};

/// One sheet's evidence that stays, or one run's, which goes when the run is old. Every method blocks.
#[derive(Clone)]
pub struct Evidence {
    folder: PathBuf,
    /// For a run: the sheet's, where a file is looked for next.
    lasting: Option<Box<Evidence>>,
}

impl Store {
    pub fn evidence(&self, sheet: i64) -> Evidence {
        Evidence { folder: self.folder.join("evidence").join(sheet.to_string()), lasting: None }
    }
}

impl Evidence {
    pub fn of_run(&self, run: i64) -> Self {
        Self { folder: self.folder.join(format!("run-{run}")), lasting: Some(Box::new(self.clone())) }
    }

    /// Makes one of a run's files outlast it.
    pub fn keep(&self, hash: &str) -> Result<()> {
        match (&self.lasting, self.get(hash)?) {
            (Some(lasting), Some(bytes)) => lasting.put(&bytes).map(drop),
            _ => Ok(()),
        }
    }

    pub fn put(&self, bytes: &[u8]) -> Result<String> {
        let hash = content_hash(bytes);
        let path = self.folder.join(&hash);
        if !path.exists() {
            fs::create_dir_all(&self.folder)?;
            // Renamed into place, so that a crash leaves no half-written file under a hash.
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(bytes)?;
            file.persist(path).map_err(|failure| failure.error)?;
        }
        Ok(hash)
    }

    pub fn put_json(&self, value: &impl Serialize) -> Result<String> {
        self.put(&pack_json(value)?)
    }

    pub fn get(&self, hash: &str) -> Result<Option<Vec<u8>>> {
        // The hash may come from an address, and must not be able to name any other file.
        if hash.len() != 64 || !hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Ok(None);
        }
        match fs::read(self.folder.join(hash)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                self.lasting.as_ref().map_or(Ok(None), |lasting| lasting.get(hash))
            }
            read => Ok(Some(read?)),
        }
    }

    pub fn get_json<T: DeserializeOwned>(&self, hash: &str) -> Result<Option<T>> {
        let Some(packed) = self.get(hash)? else { return Ok(None) };
        Ok(Some(serde_json::from_slice(&zstd::decode_all(packed.as_slice())?)?))
    }

    pub(crate) fn delete(&self) -> Result<()> {
        remove_folder(&self.folder)
    }

    pub(crate) fn delete_all_but(&self, hashes: &HashSet<String>) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                remove_folder(&entry.path())?;
            } else if !hashes.contains(&*entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

pub(crate) fn remove_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn pack_json(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(zstd::bulk::compress(&serde_json::to_vec(value)?, zstd::DEFAULT_COMPRESSION_LEVEL)?)
}

/// SHA-256, in hexadecimal.
pub fn content_hash(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
