//! What a sheet has been taught: a person's answers to its questions, and the routines and commands that it may call.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Fingerprint, Language, Proof, Routine, Say, is_default, say};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Teaching {
    pub answers: Vec<Answer>,
    pub routines: Vec<Routine>,
    /// They are this machine's own, and are never sent or received.
    #[serde(skip)]
    pub commands: BTreeMap<String, Command>,
}

/// What a held case needs to be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub kind: TopicKind,
    /// The sheet's words. Empty for a case with no expected result.
    pub sentence: String,
    /// The step's words for its target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phrase: String,
    /// The step or the field before it, where the words alone may mean several things.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: String,
    /// Where the answer holds. Empty for anywhere.
    #[serde(default, skip_serializing_if = "is_default")]
    pub page: String,
}

/// `precondition`: how is it made true? `step`: how is it done? `element`: which one is meant? `value`: what is
/// entered? `proof`: what shows it?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TopicKind {
    Precondition,
    Step,
    Element,
    Value,
    Proof,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub at: String,
    /// The hashes of the only cases that it is for. Empty for all that ask.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cases: Vec<String>,
    pub topic: Topic,
    pub lesson: Lesson,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Lesson {
    /// The step acts on this element, or enters this value, or both.
    Step {
        #[serde(default, skip_serializing_if = "is_default")]
        element: Option<Fingerprint>,
        #[serde(default, skip_serializing_if = "is_default")]
        value: Option<String>,
    },
    /// The step's element comes late.
    Wait {
        element: Fingerprint,
    },
    /// The step is optional, and is left out where its element is missing.
    Skip,
    Proof {
        proof: Vec<Proof>,
    },
    /// The sentence is one of those that call this routine.
    Routine {
        name: String,
    },
    /// The precondition is true without anything being done.
    Assume,
    /// It is left to a person, each time.
    ByHand,
}

/// A program that the machine's owner lets routines run.
#[derive(Clone, Debug)]
pub struct Command {
    pub program: PathBuf,
    /// Each may hold `{{name}}`, and stays one argument whatever that is filled with.
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    pub deadline: Duration,
    pub writes: bool,
}

/// Something to know about a run that changes no verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    SignMissed { routine: String, sign: String, times: u32 },
    CleanUpFailed { routine: String, reason: crate::Reason },
    Paused { cause: crate::Reason },
    Resumed { seconds: u64 },
    WorkerGaveUp { worker: String, reason: crate::Reason },
}

impl Teaching {
    pub fn routine(&self, name: &str) -> Option<&Routine> {
        self.routines.iter().find(|routine| routine.name == name)
    }
}

impl Answer {
    pub fn is_for(&self, case: &str) -> bool {
        self.cases.is_empty() || self.cases.iter().any(|hash| hash == case)
    }
}

impl Say for Topic {
    fn say(&self, language: Language) -> String {
        let Self { sentence, phrase, after, .. } = self;
        match self.kind {
            TopicKind::Precondition => {
                say!(language, "“{sentence}” 조건은 어떻게 만드나요?", "How is “{sentence}” made true?")
            }
            TopicKind::Step => say!(language, "“{sentence}”은(는) 어떻게 하나요?", "How is “{sentence}” done?"),
            TopicKind::Element if !after.is_empty() => say!(
                language,
                "“{after}” 다음의 “{sentence}”은(는) 화면의 어느 것을 말하나요?",
                "Which one is meant in “{sentence}”, after “{after}”?"
            ),
            TopicKind::Element if !phrase.is_empty() && sentence.contains(&**phrase) && sentence.contains(", ") => {
                say!(
                    language,
                    "“{sentence}”의 “{phrase}”은(는) 화면의 어느 것을 말하나요?",
                    "Which one is “{phrase}” in “{sentence}”?"
                )
            }
            TopicKind::Element => {
                say!(language, "“{sentence}”은(는) 화면의 어느 것을 말하나요?", "Which one is meant in “{sentence}”?")
            }
            TopicKind::Value if phrase.is_empty() => {
                say!(language, "“{sentence}”은(는) 어떤 값인가요?", "Which value is meant in “{sentence}”?")
            }
            TopicKind::Value => say!(
                language,
                "“{sentence}”의 “{phrase}”은(는) 어떤 값인가요?",
                "Which value is “{phrase}” in “{sentence}”?"
            ),
            TopicKind::Proof if sentence.is_empty() => {
                say!(language, "“{after}” 뒤에 무엇을 보면 되나요?", "What should be seen after “{after}”?")
            }
            TopicKind::Proof if after.is_empty() => {
                say!(language, "“{sentence}”은(는) 무엇으로 확인하나요?", "What shows that “{sentence}”?")
            }
            TopicKind::Proof => say!(
                language,
                "“{after}” 뒤의 “{sentence}”은(는) 무엇으로 확인하나요?",
                "What shows that “{sentence}” after “{after}”?"
            ),
        }
    }
}

impl Say for Notice {
    fn say(&self, language: Language) -> String {
        match self {
            Self::SignMissed { routine, sign, times } => say!(
                language,
                "루틴 “{routine}”은(는) 성공했지만 시연 때 있던 “{sign}”이(가) {times}번 연속 없었습니다. 앱이 바뀌었는지 확인해 보세요.",
                "The routine “{routine}” succeeds, but “{sign}” from its demonstration has been missing {times} times in a row. See whether the app has changed."
            ),
            Self::WorkerGaveUp { worker, reason } => {
                let reason = reason.say(language);
                say!(
                    language,
                    "워커 {worker}이(가) 이 실행에서 빠졌습니다. {reason}",
                    "The worker {worker} left this run. {reason}"
                )
            }
            Self::Paused { cause } => {
                let cause = cause.say(language);
                say!(
                    language,
                    "같은 장애가 되풀이되어 실행을 잠시 멈췄습니다. {cause}",
                    "The run paused, since one fault kept recurring. {cause}"
                )
            }
            Self::Resumed { seconds } => say!(
                language,
                "{seconds}초 만에 앱이 돌아와 실행을 이어 갑니다.",
                "The app came back after {seconds} s, and the run goes on."
            ),
            Self::CleanUpFailed { routine, reason } => {
                let reason = reason.say(language);
                say!(
                    language,
                    "정리 루틴 “{routine}”이(가) 끝나지 않아 시험 데이터가 남았을 수 있습니다. {reason}",
                    "The clean-up routine “{routine}” did not finish, so test data may be left. {reason}"
                )
            }
        }
    }
}
