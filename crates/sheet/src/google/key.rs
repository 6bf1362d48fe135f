//! Signs in as a service account: a signed assertion is traded for a short-lived token.

use std::fmt;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use reqwest::Client;
use ring::rand::SystemRandom;
use ring::signature::{RSA_PKCS1_SHA256, RsaKeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{body, send};
use crate::SheetError;

const SCOPE: &str = "https://www.googleapis.com/auth/drive.readonly";

pub struct ServiceAccount {
    email: String,
    key: RsaKeyPair,
}

impl ServiceAccount {
    /// Reads the JSON key file. Its `token_uri` is not used: a file must not choose where Rowcall connects.
    pub fn parse(json: &str) -> Result<Self, SheetError> {
        #[derive(Deserialize)]
        struct KeyFile {
            client_email: String,
            private_key: String,
        }
        let file: KeyFile =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|_| SheetError::BadKey)?;
        let der = PrivatePkcs8KeyDer::from_pem_slice(file.private_key.as_bytes()).map_err(|_| SheetError::BadKey)?;
        let key = RsaKeyPair::from_pkcs8(der.secret_pkcs8_der()).map_err(|_| SheetError::BadKey)?;
        Ok(Self { email: file.client_email, key })
    }

    /// The address that a private sheet must be shared with.
    pub fn email(&self) -> &str {
        &self.email
    }

    pub(super) async fn token(&self, client: &Client, endpoint: &Url) -> Result<String, SheetError> {
        let assertion = self.assertion(endpoint)?;
        let form = [("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"), ("assertion", &assertion)];
        let response = send(client.post(endpoint.clone()).form(&form)).await?;
        let status = response.status();
        let reply: Value = serde_json::from_slice(&body(response).await?).unwrap_or_default();
        match (reply["access_token"].as_str(), reply["error_description"].as_str().or(reply["error"].as_str())) {
            (Some(token), _) => Ok(token.to_owned()),
            (None, Some(detail)) if status.is_client_error() => Err(SheetError::KeyRefused { detail: detail.into() }),
            _ => Err(SheetError::GoogleRefused { status: status.as_u16(), detail: String::new() }),
        }
    }

    fn assertion(&self, audience: &Url) -> Result<String, SheetError> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let header = json!({ "alg": "RS256", "typ": "JWT" });
        let claims = json!({ "iss": self.email, "scope": SCOPE, "aud": audience, "iat": now, "exp": now + 600 });
        let message = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let mut signature = vec![0; self.key.public().modulus_len()];
        let signed = self.key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), message.as_bytes(), &mut signature);
        signed.map_err(|_| SheetError::BadKey)?;
        Ok(format!("{message}.{}", URL_SAFE_NO_PAD.encode(signature)))
    }
}

impl fmt::Debug for ServiceAccount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ServiceAccount").field("email", &self.email).finish_non_exhaustive()
    }
}
