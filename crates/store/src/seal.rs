//! Encryption at rest. A copy of the database without the key file gives away no password.

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::Path;

use chacha20poly1305::aead::{Aead, Generate, Key, KeyInit};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

#[derive(Clone)]
pub struct Seal(XChaCha20Poly1305);

impl Seal {
    pub fn create(path: &Path) -> Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.write(true).create_new(true).open(path) {
            Ok(mut file) => {
                file.write_all(&Key::<XChaCha20Poly1305>::generate())?;
                file.sync_all()?;
            }
            // A backup of the database may still need it.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error.into()),
        }
        Self::load(path)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let key = fs::read(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::WrongKey,
            _ => error.into(),
        })?;
        XChaCha20Poly1305::new_from_slice(&key).map(Self).map_err(|_| Error::WrongKey)
    }

    /// The ciphertext, followed by its random nonce.
    pub fn close(&self, plain: &[u8]) -> Vec<u8> {
        let nonce = XNonce::generate();
        let mut sealed = self.0.encrypt(&nonce, plain).expect("nothing stored comes near the cipher's 256 GB");
        sealed.extend_from_slice(&nonce);
        sealed
    }

    pub fn open(&self, sealed: &[u8]) -> Result<Vec<u8>> {
        let (ciphertext, nonce) = sealed.split_last_chunk::<24>().ok_or(Error::WrongKey)?;
        self.0.decrypt(&XNonce::from(*nonce), ciphertext).map_err(|_| Error::WrongKey)
    }

    pub fn close_json(&self, value: &impl Serialize) -> Result<Vec<u8>> {
        Ok(self.close(&serde_json::to_vec(value)?))
    }

    pub fn open_json<T: DeserializeOwned>(&self, sealed: &[u8]) -> Result<T> {
        Ok(serde_json::from_slice(&self.open(sealed)?)?)
    }
}
