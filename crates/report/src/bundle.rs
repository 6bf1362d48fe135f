//! The bundle as a container: a zip whose manifest has each file's SHA-256, and whose comment has that of the zip itself.
//! What the files mean is the caller's business.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use rowcall_seal::checksum::{self, sha256};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub const FORMAT: u32 = 1;
/// Of any one file in it, unpacked.
pub const FILE_LIMIT: u64 = 256 << 20;
const MANIFEST: &str = "manifest.json";
/// The last record of a zip that has no comment.
const END_BYTES: u64 = 22;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq)]
pub enum Flaw {
    /// It does not even begin like one.
    NotABundle,
    NewerFormat,
    /// The name of what is not as it was written.
    Altered(String),
}

pub struct Packer {
    zip: ZipWriter<File>,
    files: BTreeMap<String, String>,
}

pub struct Bundle {
    zip: ZipArchive<File>,
    files: BTreeMap<String, String>,
    /// The manifest's SHA-256, which stands for all of the content.
    pub digest: String,
}

impl Packer {
    /// The file must be empty, and open for reading too.
    pub fn new(file: File) -> Self {
        Self { zip: ZipWriter::new(file), files: BTreeMap::new() }
    }

    /// A name that it has already is left as it is.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.files.contains_key(name) {
            return Ok(());
        }
        let is_packed = name.ends_with(".zst") || name.ends_with(".jpg");
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.zip.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        self.files.insert(name.into(), sha256(bytes)?);
        self.zip.write_all(bytes)
    }

    pub fn finish(mut self) -> io::Result<File> {
        let manifest = serde_json::to_vec_pretty(&Manifest { format: FORMAT, files: self.files.clone() })?;
        self.add(MANIFEST, &manifest)?;
        self.zip.set_comment(checksum::blank())?;
        let file = self.zip.finish()?;
        checksum::fill_in(&file)?;
        Ok(file)
    }
}

impl Bundle {
    /// Checks every hash.
    pub fn open(mut file: File) -> Result<Self, Flaw> {
        let altered = |name: &str| Flaw::Altered(name.into());
        let (has_its_checksum, is_a_zip) = look_at_the_ends(&mut file).map_err(|_| Flaw::NotABundle)?;
        if !is_a_zip {
            return Err(Flaw::NotABundle);
        }
        if has_its_checksum == Some(false) {
            return Err(altered("zip"));
        }
        let zip = ZipArchive::new(file).map_err(|_| altered("zip"))?;
        let mut bundle = Self { zip, files: BTreeMap::new(), digest: String::new() };
        let written = bundle
            .unpack(MANIFEST)
            .map_err(|_| if has_its_checksum.is_some() { altered(MANIFEST) } else { Flaw::NotABundle })?;
        let Manifest { format, files } = serde_json::from_slice(&written).map_err(|_| altered(MANIFEST))?;
        if format > FORMAT {
            return Err(Flaw::NewerFormat);
        }
        (bundle.files, bundle.digest) = (files, sha256(written.as_slice()).unwrap_or_default());
        let names: Vec<String> = bundle.zip.file_names().map(|name| name.unwrap_or_default().into_owned()).collect();
        let is_a_stranger =
            |name: &&String| *name != MANIFEST && !name.ends_with('/') && !bundle.files.contains_key(*name);
        if let Some(name) = names.iter().find(is_a_stranger) {
            return Err(altered(name));
        }
        bundle.files.clone().keys().try_for_each(|name| bundle.read(name).map(drop))?;
        Ok(bundle)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Flaw> {
        let bytes =
            self.unpack(name).ok().filter(|bytes| sha256(bytes.as_slice()).ok().as_ref() == self.files.get(name));
        bytes.ok_or_else(|| Flaw::Altered(name.into()))
    }

    fn unpack(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (self.zip.by_name(name)?, Vec::new());
        let allowed = if file.size() > FILE_LIMIT { 0 } else { file.size() + 1 };
        file.take(allowed).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Whether its checksum holds, unless it has been zipped anew and has none; and whether either end is a zip's.
fn look_at_the_ends(file: &mut File) -> io::Result<(Option<bool>, bool)> {
    let mut marks = |place| {
        let mut mark = [0; 2];
        file.seek(place).and_then(|_| file.read_exact(&mut mark)).is_ok() && mark == *b"PK"
    };
    let places = [
        SeekFrom::Start(0),
        SeekFrom::End(-(END_BYTES as i64)),
        SeekFrom::End(-((END_BYTES + checksum::BYTES) as i64)),
    ];
    let [begins, has_no_comment, has_a_comment] = places.map(&mut marks);
    if !has_a_comment && (has_no_comment || !begins) {
        return Ok((None, begins));
    }
    Ok((Some(checksum::holds(file)?), true))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(bytes: &[u8]) -> Result<Bundle, Flaw> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        Bundle::open(file)
    }

    #[test]
    fn any_one_changed_byte_is_noticed() {
        let mut packer = Packer::new(tempfile::tempfile().unwrap());
        packer.add("run.json", b"{}").unwrap();
        packer.add("pictures/a.jpg", b"picture").unwrap();
        let (mut file, mut bytes) = (packer.finish().unwrap(), Vec::new());
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        assert_eq!(opened(&bytes).unwrap().read("run.json").unwrap(), b"{}");
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 0x40;
            assert!(matches!(opened(&changed), Err(Flaw::Altered(_))), "byte {at}");
        }
        assert_eq!(opened(b"ID,Steps").err(), Some(Flaw::NotABundle));
    }
}
