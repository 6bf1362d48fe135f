//! The addresses by which people share a Google Sheet.

use std::fmt;

use url::Url;

use super::{Tabs, with_path};
use crate::SheetError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) id: String,
    /// From "Publish to web", whose ids are not those of the sheet.
    pub(super) published: bool,
    gid: Option<u64>,
}

impl Link {
    pub fn parse(text: &str) -> Result<Self, SheetError> {
        let text = text.trim();
        let url = Url::parse(text).or_else(|_| Url::parse(&format!("https://{text}")));
        url.ok().and_then(|url| Self::of(&url)).ok_or(SheetError::NotAGoogleLink)
    }

    fn of(url: &Url) -> Option<Self> {
        if url.domain() != Some("docs.google.com") || !matches!(url.scheme(), "https" | "http") {
            return None;
        }
        let mut rest = url.path_segments()?.skip_while(|part| *part != "spreadsheets").skip_while(|part| *part != "d");
        let (id, published) = match rest.nth(1)? {
            "e" => (rest.next()?, true),
            id => (id, false),
        };
        // The fragment follows the open tab, while the query keeps the one that the page was loaded with.
        let gid = [url.fragment(), url.query()]
            .into_iter()
            .flatten()
            .flat_map(|part| part.split('&'))
            .find_map(|pair| pair.strip_prefix("gid=")?.parse().ok());
        let well_formed =
            !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        well_formed.then(|| Self { id: id.to_owned(), published, gid })
    }

    pub(super) fn export(&self, docs: &Url, tabs: Tabs) -> Url {
        let (action, format) = if self.published { ("pub", "output") } else { ("export", "format") };
        let mut url = with_path(docs, &format!("{}/{action}", self.path()));
        url.query_pairs_mut().append_pair(format, if tabs == Tabs::All { "xlsx" } else { "csv" });
        if let (Tabs::Linked, Some(gid)) = (tabs, self.gid) {
            url.query_pairs_mut().append_pair("gid", &gid.to_string());
        }
        url
    }

    fn path(&self) -> String {
        format!("/spreadsheets/d/{}{}", if self.published { "e/" } else { "" }, self.id)
    }
}

/// An address that opens the sheet and parses back to the same link.
impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = if self.published { "pubhtml" } else { "edit" };
        write!(formatter, "https://docs.google.com{}/{page}", self.path())?;
        self.gid.map_or(Ok(()), |gid| write!(formatter, "#gid={gid}"))
    }
}
