//! The whole data folder as one zip file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rowcall_seal::checksum;
use tempfile::{NamedTempFile, TempDir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{DATABASE, Error, KEY, Result, Store, blocking};

/// The rest is locks, the broker's scratch and the database's journal.
const FILES: [&str; 4] = [KEY, "commands.toml", "evidence", "uploads"];

impl Store {
    /// Runs may go on meanwhile. A file appears at the path only when it is whole, and only its owner can read it.
    pub async fn back_up(&self, path: &Path) -> Result<()> {
        let scratch = TempDir::new_in(&self.folder)?;
        let copy = scratch.path().join(DATABASE);
        // Before the evidence, which is always written before the row that names it.
        sqlx::query("VACUUM INTO ?").bind(copy.to_string_lossy()).execute(&self.pool).await?;
        let (folder, path) = (self.folder.clone(), std::path::absolute(path)?);
        let pack = move || {
            let mut zip = ZipWriter::new(NamedTempFile::new_in(path.parent().unwrap_or(&path))?);
            add(&mut zip, &copy, DATABASE)?;
            FILES.iter().try_for_each(|name| add(&mut zip, &folder.join(name), name))?;
            zip.set_comment(checksum::blank())?;
            let file = zip.finish()?;
            checksum::fill_in(file.as_file())?;
            file.as_file().sync_all()?;
            file.persist_noclobber(path).map(drop).map_err(io::Error::from)
        };
        Ok(blocking(pack).await?)
    }

    /// The folder must be empty or absent. It is left so unless all of the backup is good.
    pub async fn restore(backup: File, folder: &Path) -> Result<()> {
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::NotEmpty);
        }
        let folder = std::path::absolute(folder)?;
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)?;
        let scratch = TempDir::new_in(parent)?;
        let unpacked = scratch.path().join("data");
        crate::create_private(&unpacked)?;
        let target = unpacked.clone();
        blocking(move || unpack(backup, &target)).await?;
        let store = Self::open(&unpacked).await?;
        for project in store.project_ids().await? {
            store.project::<serde::de::IgnoredAny>(project).await?;
        }
        store.pool.close().await;
        fs::remove_dir(&folder).ok();
        Ok(fs::rename(unpacked, folder)?)
    }
}

fn add(zip: &mut ZipWriter<NamedTempFile>, path: &Path, name: &str) -> io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| {
            let entry = entry?;
            add(zip, &entry.path(), &format!("{name}/{}", entry.file_name().display()))
        });
    }
    // Old evidence may be removed meanwhile.
    let mut file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    let method = if name == DATABASE { CompressionMethod::Deflated } else { CompressionMethod::Stored };
    zip.start_file(name, SimpleFileOptions::default().compression_method(method).large_file(name == DATABASE))?;
    io::copy(&mut file, zip).map(drop)
}

fn unpack(backup: File, folder: &Path) -> Result<()> {
    if !checksum::holds(&backup)? {
        return Err(Error::NotABackup);
    }
    // Only the database is compressed, and never a thousandfold.
    let mut room = backup.metadata()?.len().saturating_mul(1000);
    let mut zip = ZipArchive::new(backup).map_err(|_| Error::NotABackup)?;
    if [DATABASE, KEY].iter().any(|name| zip.index_for_name(name).is_none()) {
        return Err(Error::NotABackup);
    }
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|_| Error::NotABackup)?;
        let name = file.enclosed_name().filter(|name| FILES.iter().chain([&DATABASE]).any(|own| name.starts_with(own)));
        let (path, size) = (folder.join(name.ok_or(Error::NotABackup)?), file.size());
        room = room.checked_sub(size).ok_or(Error::NotABackup)?;
        if !file.is_dir() {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut out = NamedTempFile::new_in(folder)?;
            match io::copy(&mut file.take(size + 1), &mut out) {
                Ok(copied) if copied == size => out.persist(path).map(drop).map_err(io::Error::from)?,
                Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error.into()),
                _ => return Err(Error::NotABackup),
            }
        }
    }
    Ok(())
}
