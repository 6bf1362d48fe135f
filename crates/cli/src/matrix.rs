//! The file of environments that `--matrix` names.

use std::collections::BTreeMap;
use std::path::Path;

use rowcall_app::Error;
use rowcall_app::view::{Conditions, EnvironmentInput, Viewport};
use serde::Deserialize;

use crate::problem::Problem;

/// What is absent is as the command's other options have it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    url: Option<String>,
    locale: Option<String>,
    time_zone: Option<String>,
    #[serde(default)]
    viewport: Viewport,
    role: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
}

pub fn read(path: &Path, own_url: &str) -> Result<Vec<EnvironmentInput>, Problem> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::CannotRead { path: path.into(), cause })?;
    let malformed = |cause: &str| Problem::Matrix { cause: cause.into() };
    let entries: BTreeMap<String, Entry> = toml::from_str(&text).map_err(|error| malformed(error.message()))?;
    // A name becomes part of each output's.
    if entries.is_empty()
        || !entries
            .keys()
            .flat_map(|name| name.chars())
            .all(|letter| letter.is_alphanumeric() || "-_ ".contains(letter))
    {
        return Err(malformed("[name]"));
    }
    let environment = |(name, Entry { url, locale, time_zone, viewport, role, tags })| {
        let conditions = Conditions { time_zone, viewport, role, tags, read_only: false };
        EnvironmentInput { id: None, name, url: url.unwrap_or_else(|| own_url.into()), locale, conditions }
    };
    Ok(entries.into_iter().map(environment).collect())
}
