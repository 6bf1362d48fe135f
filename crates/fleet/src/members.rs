//! Who is in the fleet. A worker keeps putting its entry into a bucket that forgets it when it stops.

use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use rowcall_core::Reason;
use serde::{Deserialize, Serialize};

use crate::link::lost;
use crate::{Fleet, VERSION};

/// After this long without a word, a worker counts as gone and its cases go to another.
pub const SILENCE: Duration = Duration::from_secs(10);
pub const HEARTBEAT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub version: String,
    pub browser: String,
    pub tags: Vec<String>,
    pub lanes: usize,
    pub free_lanes: usize,
    pub(crate) circle: String,
    /// Since its last word, by the reader's clock.
    #[serde(skip)]
    pub silent_for: Duration,
}

impl Member {
    pub fn has_tags(&self, wanted: &[String]) -> bool {
        wanted.iter().all(|tag| self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag)))
    }

    pub fn has_our_version(&self) -> bool {
        self.version == VERSION
    }
}

impl Fleet {
    pub async fn members(&self) -> Result<Vec<Member>, Reason> {
        let read = |id: Result<String, _>| async {
            let entry = self.members.entry(id.map_err(lost)?).await.map_err(lost)?;
            Ok(entry.and_then(|entry| {
                let silent_for = std::time::SystemTime::from(entry.created).elapsed().unwrap_or_default();
                Some(Member { silent_for, ..serde_json::from_slice(&entry.value).ok()? })
            }))
        };
        let entries: Vec<Option<Member>> =
            self.members.keys().await.map_err(lost)?.map(read).buffered(16).try_collect().await?;
        let mut members: Vec<Member> = entries.into_iter().flatten().collect();
        members.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        Ok(members)
    }

    pub fn shares_its_key_with(&self, member: &Member) -> bool {
        member.circle == self.circle
    }

    /// Why none of them can take a run with these tags.
    pub(crate) fn lack(&self, members: &[Member], tags: &[String]) -> Option<Reason> {
        let tagged = || members.iter().filter(|member| member.has_tags(tags));
        if tagged().any(|member| member.has_our_version() && self.shares_its_key_with(member)) {
            return None;
        }
        Some(match tagged().min_by_key(|member| member.has_our_version()) {
            Some(other) if !other.has_our_version() => Reason::WorkerVersion {
                worker: other.name.clone(),
                version: other.version.clone(),
                wanted: VERSION.into(),
            },
            Some(other) => Reason::WorkerKey { worker: other.name.clone() },
            None => Reason::NoWorker { tags: tags.into() },
        })
    }
}
