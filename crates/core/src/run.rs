//! What a run is given, and what it reports as it goes.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::channel::oneshot;
use serde::{Deserialize, Serialize};

use crate::{Case, Interpretation, Judgement, Notice, Plan, Teaching, Topic, Trace};

/// What is one machine's own is not sent to another.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunSettings {
    pub url: String,
    /// The address at which cases start, when that is not where the URL leads.
    pub first_page: Option<String>,
    /// The first is the default one.
    pub accounts: Vec<Account>,
    /// A language tag such as `ko-KR`.
    pub locale: String,
    /// An IANA name such as `Asia/Seoul`; the machine's when absent.
    pub time_zone: Option<String>,
    pub viewport: Viewport,
    /// Values that steps may ask for by name.
    pub values: BTreeMap<String, String>,
    /// The names of those that are masked like passwords.
    pub secret_names: Vec<String>,
    /// The only folders from which named files are uploaded. The first that has the name wins.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The browser's program; found on the machine when absent.
    #[serde(skip)]
    pub browser: Option<PathBuf>,
    #[serde(skip)]
    pub headed: bool,
    /// How many cases may run at once; chosen for the machine when absent.
    #[serde(skip)]
    pub lanes: Option<usize>,
    /// The rows are independent, so cases that write need not keep their order.
    pub any_order: bool,
    /// The answer to the site's HTTP authentication challenge. Its role is unused.
    pub basic_auth: Option<Account>,
    pub accept_self_signed: bool,
    /// Those besides the app's own that may be given a secret.
    pub trusted_origins: Vec<String>,
    pub teaching: Arc<Teaching>,
    /// What `{{unique}}` stands for. A resumed run keeps its own.
    pub unique: String,
    /// The least time between the starts of two data rows.
    pub interval: Duration,
    /// How long a paused run waits for the app to come back.
    pub patience: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    /// The browser presents itself as a phone's, with a touch screen.
    pub phone: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { width: 1440, height: 900, phone: false }
    }
}

impl RunSettings {
    /// Every text that must not be stored or shown.
    pub fn secret_texts(&self) -> impl Iterator<Item = &str> {
        let accounts = self.accounts.iter().chain(&self.basic_auth).flat_map(Account::secret_texts);
        accounts.chain(self.secret_names.iter().filter_map(|name| self.values.get(name)).map(String::as_str))
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub role: String,
    pub user: String,
    pub password: String,
    /// The Base32 secret of its authenticator app.
    pub totp_secret: Option<String>,
    /// Only a person can sign in to it.
    pub by_hand: bool,
    /// The session that a person's sign-in left, as the engine wrote it down.
    pub session: Option<String>,
}

impl Account {
    pub fn secret_texts(&self) -> impl Iterator<Item = &str> {
        [self.password.as_str()].into_iter().chain(self.totp_secret.as_deref())
    }
}

/// Written by hand so that no log can show the password.
impl fmt::Debug for Account {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.role, self.user)
    }
}

/// One case to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    /// What is learned about it is remembered under its content hash.
    pub case: Case,
    /// As the rules read it.
    pub plan: Plan,
    pub interpretation: Interpretation,
    /// It was under way when its run was cut short, and may have written.
    pub was_interrupted: bool,
    /// In place of the run's, for a case that is on trial with another playbook.
    pub teaching: Option<Arc<Teaching>>,
}

/// `job` is an index into the run's jobs.
#[derive(Debug)]
pub enum RunEvent {
    /// A data row waits until `receipt` is dropped, so that no write can happen before its start is on record.
    CaseStarted {
        job: usize,
        lane: usize,
        receipt: Option<oneshot::Sender<()>>,
    },
    StepFinished {
        job: usize,
        step: usize,
    },
    CaseFinished {
        job: usize,
        result: Box<CaseResult>,
    },
    Notice(Box<Notice>),
}

impl RunEvent {
    pub fn job_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::CaseStarted { job, .. } | Self::StepFinished { job, .. } | Self::CaseFinished { job, .. } => {
                Some(job)
            }
            Self::Notice(_) => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    /// The job's plan, with its claims as they were read beside the page.
    pub plan: Plan,
    pub judgement: Judgement,
    pub trace: Trace,
    pub screenshots: Vec<Screenshot>,
    pub millis: u64,
    /// The job's, if a model has added to it.
    pub interpretation: Option<Interpretation>,
    pub needs: Needs,
}

/// What a held case would have to be told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Needs {
    /// All of these.
    pub topics: Vec<Topic>,
    /// Or one of these preconditions, which were only assumed and may be why it was held.
    pub doubts: Vec<Topic>,
}

/// A JPEG of the viewport.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screenshot {
    /// Index into the trace's screens. That screen's `viewport` maps a place onto the picture.
    pub screen: usize,
    #[serde(with = "in_base64")]
    pub jpeg: Vec<u8>,
}

mod in_base64 {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
