//! Downloads a Google Sheet as bytes for [`read`](crate::read). Nothing is cached, so what it returns is fresh.

mod key;
mod link;

use std::time::Duration;

use reqwest::{Client, RequestBuilder, Response, StatusCode, header};
use rowcall_core::root_cause;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

pub use key::ServiceAccount;
pub use link::Link;

use crate::{Limit, SheetError, limits};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const MAX_HOPS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tabs {
    #[default]
    All,
    /// The tab that the link points at, or else the first. It comes as CSV, so without merges and hidden rows.
    Linked,
}

/// Where Google is. Requests go to these origins and to Google's download hosts, and nowhere else.
#[derive(Clone, Debug)]
pub struct Endpoints {
    pub docs: Url,
    pub drive: Url,
    pub token: Url,
}

impl Default for Endpoints {
    fn default() -> Self {
        let url = |text| Url::parse(text).expect("a fixed address");
        Self {
            docs: url("https://docs.google.com"),
            drive: url("https://www.googleapis.com"),
            token: url("https://oauth2.googleapis.com/token"),
        }
    }
}

impl Endpoints {
    /// Every service at one origin, for a stand-in.
    pub fn at(origin: &Url) -> Self {
        Self { docs: origin.clone(), drive: origin.clone(), token: with_path(origin, "/token") }
    }

    fn allow(&self, url: &Url) -> bool {
        let download_host = url.scheme() == "https"
            && url.port().is_none()
            && url.domain().is_some_and(|domain| domain.ends_with(".googleusercontent.com"));
        download_host || [&self.docs, &self.drive].iter().any(|known| known.origin() == url.origin())
    }
}

/// A published link needs no `account`, and is fetched without it.
pub async fn fetch(
    link: &Link,
    tabs: Tabs,
    account: Option<&ServiceAccount>,
    endpoints: &Endpoints,
) -> Result<Vec<u8>, SheetError> {
    let client = rowcall_http::client()
        .connect_timeout(Duration::from_secs(15))
        .timeout(Duration::from_secs(120))
        .build()
        .map_err(unreachable)?;
    let account = account.filter(|_| !link.published);
    let token = match account {
        Some(account) => Some(account.token(&client, &endpoints.token).await?),
        None => None,
    };
    let google = Google { client, endpoints, token, account };
    if account.is_none() || tabs == Tabs::Linked {
        return google.get(link.export(&endpoints.docs, tabs)).await;
    }

    let mut export = with_path(&endpoints.drive, &format!("/drive/v3/files/{}/export", link.id));
    export.query_pairs_mut().append_pair("mimeType", XLSX);
    match google.get(export).await {
        // An uploaded workbook is not a Sheet, and is downloaded as it is.
        Err(SheetError::GoogleRefused { detail, .. }) if detail.starts_with("fileNotExportable") => {
            let mut file = with_path(&endpoints.drive, &format!("/drive/v3/files/{}", link.id));
            file.set_query(Some("alt=media&supportsAllDrives=true"));
            google.get(file).await
        }
        outcome => outcome,
    }
}

struct Google<'a> {
    client: Client,
    endpoints: &'a Endpoints,
    token: Option<String>,
    account: Option<&'a ServiceAccount>,
}

impl Google<'_> {
    async fn get(&self, mut url: Url) -> Result<Vec<u8>, SheetError> {
        let origin = url.origin();
        for _ in 0..MAX_HOPS {
            let mut request = self.client.get(url.clone());
            if let Some(token) = self.token.as_ref().filter(|_| url.origin() == origin) {
                request = request.bearer_auth(token);
            }
            let response = send(request).await?;
            let location = response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection());
            let Some(next) = location.and_then(|location| url.join(location.to_str().ok()?).ok()) else {
                return self.sheet_in(response).await;
            };
            if next.domain() == Some("accounts.google.com") {
                return Err(self.not_shared());
            }
            if !self.endpoints.allow(&next) {
                return Err(SheetError::ForeignRedirect { host: next.host_str().unwrap_or(next.scheme()).to_owned() });
            }
            url = next;
        }
        Err(SheetError::GoogleUnreachable { detail: "too many redirects".to_owned() })
    }

    async fn sheet_in(&self, response: Response) -> Result<Vec<u8>, SheetError> {
        let status = response.status();
        let content_type = response.headers().get(header::CONTENT_TYPE);
        let is_html = content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
        let body = body(response).await?;
        if status.is_success() {
            // A private sheet can end in a sign-in page with no error status.
            return if is_html || crate::file::is_markup(&body) { Err(self.not_shared()) } else { Ok(body) };
        }
        let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
        let reason = reply["error"]["errors"][0]["reason"].as_str();
        match (status, reason) {
            (StatusCode::UNAUTHORIZED | StatusCode::NOT_FOUND, _)
            | (StatusCode::FORBIDDEN, None | Some("forbidden" | "insufficientFilePermissions")) => {
                Err(self.not_shared())
            }
            _ => {
                let words: Vec<_> = [reason, reply["error"]["message"].as_str()].into_iter().flatten().collect();
                Err(SheetError::GoogleRefused { status: status.as_u16(), detail: words.join(": ") })
            }
        }
    }

    fn not_shared(&self) -> SheetError {
        SheetError::NotShared { account: self.account.map(|account| account.email().to_owned()) }
    }
}

async fn send(request: RequestBuilder) -> Result<Response, SheetError> {
    request.send().await.map_err(unreachable)
}

async fn body(mut response: Response) -> Result<Vec<u8>, SheetError> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        if bytes.len() + chunk.len() > limits::FILE_BYTES {
            return Err(Limit::FileBytes.into());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// Names the root cause and leaves out the address, which is all that guards a link-shared sheet.
fn unreachable(error: reqwest::Error) -> SheetError {
    SheetError::GoogleUnreachable { detail: root_cause(&error.without_url()) }
}

fn with_path(origin: &Url, path: &str) -> Url {
    let mut url = origin.clone();
    url.set_path(path);
    url
}
