//! A zip's own checks leave out its names and sizes. So its comment is made the SHA-256 of all that comes before.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use sha2::{Digest, Sha256};

pub const BYTES: u64 = 64;

/// The comment that keeps the checksum's place until the zip is finished.
pub fn blank() -> String {
    "0".repeat(BYTES as usize)
}

/// The file must be open for reading too.
pub fn fill_in(mut zip: &File) -> io::Result<()> {
    let checksum = of_all_before(zip)?;
    zip.write_all(checksum.as_bytes())
}

pub fn holds(mut zip: &File) -> io::Result<bool> {
    let (checksum, mut written) = (of_all_before(zip)?, Vec::new());
    zip.read_to_end(&mut written)?;
    Ok(written == checksum.as_bytes())
}

/// Leaves the file at the checksum's place.
fn of_all_before(mut zip: &File) -> io::Result<String> {
    let length = zip.metadata()?.len().saturating_sub(BYTES);
    zip.rewind()?;
    sha256(zip.take(length))
}

pub fn sha256(mut source: impl Read) -> io::Result<String> {
    let (mut hasher, mut block) = (Sha256::new(), [0; 1 << 15]);
    loop {
        match source.read(&mut block)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            read => hasher.update(&block[..read]),
        }
    }
}
