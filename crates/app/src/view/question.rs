use rowcall_core::{Part, Proof, Routine, TopicKind};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Rect, Run, Screenshot, Standing, Text};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Questions {
    /// The one that frees most cases first.
    pub open: Vec<Question>,
    /// Newest first.
    pub resolved: Vec<Resolved>,
    /// How many held cases no open question would free. They are left to the review.
    pub other_cases: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Question {
    pub id: String,
    pub kind: TopicKind,
    pub text: Text,
    /// The sheet's words that it is about.
    pub sentence: String,
    /// How many held cases wait for the answer.
    pub cases: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Resolved {
    /// Withdrawing it opens the question again.
    pub id: String,
    pub kind: TopicKind,
    pub question: Text,
    /// What the tester gave or picked.
    pub answer: Text,
    /// What Rowcall does because of it.
    pub decision: Text,
    #[schema(format = DateTime)]
    pub at: String,
}

/// A question with what it takes to answer it, from the first case that asks.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct QuestionDetail {
    pub question: Question,
    /// The first 50 cases that ask. The screen is that of the first.
    pub cases: Vec<Standing>,
    pub screenshot: Option<Screenshot>,
    /// What can be pointed at on that screen, in reading order.
    pub elements: Vec<Pointable>,
    /// A `point` answer may have a value.
    pub takes_value: bool,
    /// The options that the step's dropdown had.
    pub options: Vec<String>,
    /// For a `proof` question: what the step before it was seen to do, the best proof first.
    pub changes: Vec<Observed>,
    /// For a `proof` question: up to 10 other steps that the same sentence follows. Each needs a proof of its own.
    pub elsewhere: Vec<Elsewhere>,
}

/// The first case in which the question's sentence follows this step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Elsewhere {
    pub case: Standing,
    pub after: String,
    /// What the step was seen to do there, the best proof first.
    pub changes: Vec<Observed>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProofElsewhere {
    pub run: i64,
    pub position: u32,
    pub proof: Vec<Proof>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Pointable {
    pub node: u64,
    pub role: Part,
    /// Its name or text or, for a bare icon, the words next to it.
    pub label: Text,
    /// Absent when it lies outside the picture.
    pub rect: Option<Rect>,
    /// The sentence fits it.
    pub suggested: bool,
}

/// Something that was observed, and can be taken as proof.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Observed {
    pub proof: Proof,
    pub text: Text,
    /// On the question's picture.
    pub rect: Option<Rect>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerInput {
    /// Those of the question's first case, as it was shown. The answer is refused if that case has run again since.
    pub run: i64,
    pub position: u32,
    pub reply: Reply,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Reply {
    /// For `step`, `element` and `value` questions: the element, the value, or both.
    Point { node: Option<u64>, value: Option<String> },
    /// For `proof` questions: observed changes and sentences, and an element whose text or value is the proof.
    Proof {
        #[serde(default)]
        proof: Vec<Proof>,
        node: Option<u64>,
        /// For those of the question's other steps that the tester has picked a proof for. The rest are asked again.
        #[serde(default)]
        elsewhere: Vec<ProofElsewhere>,
    },
    /// For all but `proof` questions. The routine is saved in the place of any with its name, and the question's sentence
    /// is made to call it.
    Routine { routine: Box<Routine> },
    /// For `precondition` questions: it is true already.
    Assume,
    /// For any: a person will see to these cases.
    ByHand,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Answered {
    /// The runs of the cases that it frees, one for each environment.
    pub runs: Vec<Run>,
    /// Why they could not be started. The answer is kept all the same.
    pub problem: Option<Text>,
}
