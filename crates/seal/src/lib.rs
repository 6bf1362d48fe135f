//! Encryption of whatever may hold a password: in the data folder, and on a fleet's broker.

pub mod checksum;

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::Path;

use chacha20poly1305::aead::{Aead, Generate, Key, KeyInit};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the key is missing or is another")]
    WrongKey,
}

#[derive(Clone)]
pub struct Seal(Key<XChaCha20Poly1305>);

impl Seal {
    /// The secret must be as hard to guess as a key.
    pub fn of(secret: &str) -> Self {
        Self(hash(secret.as_bytes(), "seal").into())
    }

    pub fn derive(&self, purpose: &str) -> String {
        hexadecimal(&hash(&self.0, purpose))
    }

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
        Key::<XChaCha20Poly1305>::try_from(key.as_slice()).map(Self).map_err(|_| Error::WrongKey)
    }

    /// The ciphertext, followed by its random nonce.
    pub fn close(&self, plain: &[u8]) -> Vec<u8> {
        let nonce = XNonce::generate();
        let mut sealed = XChaCha20Poly1305::new(&self.0)
            .encrypt(&nonce, plain)
            .expect("nothing stored comes near the cipher's 256 GB");
        sealed.extend_from_slice(&nonce);
        sealed
    }

    pub fn open(&self, sealed: &[u8]) -> Result<Vec<u8>> {
        let (ciphertext, nonce) = sealed.split_last_chunk::<24>().ok_or(Error::WrongKey)?;
        XChaCha20Poly1305::new(&self.0).decrypt(&XNonce::from(*nonce), ciphertext).map_err(|_| Error::WrongKey)
    }

    pub fn close_json(&self, value: &impl Serialize) -> Result<Vec<u8>> {
        Ok(self.close(&serde_json::to_vec(value)?))
    }

    pub fn open_json<T: DeserializeOwned>(&self, sealed: &[u8]) -> Result<T> {
        Ok(serde_json::from_slice(&self.open(sealed)?)?)
    }
}

/// Another secret, from which the first cannot be had back.
pub fn derive(secret: &str, purpose: &str) -> String {
    hexadecimal(&hash(secret.as_bytes(), purpose))
}

/// 64 hexadecimal digits.
pub fn random() -> String {
    hexadecimal(&Key::<XChaCha20Poly1305>::generate())
}

fn hash(secret: &[u8], purpose: &str) -> [u8; 32] {
    Sha256::new().chain_update(Sha256::digest(purpose)).chain_update(secret).finalize().into()
}

fn hexadecimal(bytes: &[u8]) -> String {
    hex::encode(bytes)
}
