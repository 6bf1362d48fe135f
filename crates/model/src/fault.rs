//! Why a call gave no answer.

use rowcall_core::{Language, Say, say};
use serde::{Deserialize, Serialize};

const QUOTED_CHARACTERS: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Unreachable { cause: String },
    TimedOut { seconds: u64 },
    Status { status: u16, message: String },
    OutOfQuota,
    TooLarge,
    CutOff,
    Declined,
    Nonsense,
    BudgetSpent { budget: u64 },
    NoCodex,
    CodexFailed { message: String },
    Stopped,
}

impl Fault {
    /// The same call may work in a moment.
    pub(crate) fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::Status { status: 408 | 409 | 429 | 500.., .. })
    }

    /// No other question would fare better.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::Status { status: 300..=399 | 401..=404, .. } | Self::OutOfQuota | Self::NoCodex)
    }

    pub(crate) fn shortened(mut self) -> Self {
        if let Self::Status { message, .. } | Self::CodexFailed { message } = &mut self {
            *message = message.trim().chars().take(QUOTED_CHARACTERS).collect();
        }
        self
    }
}

impl Say for Fault {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Unreachable { cause } => say!(
                language,
                "모델에 연결할 수 없습니다({cause}). 주소와 서버가 켜져 있는지 확인하세요.",
                "The model cannot be reached ({cause}). Check its address and that its server is running."
            ),
            Self::TimedOut { seconds } => say!(
                language,
                "모델이 {seconds}초 안에 답하지 않았습니다. 제한 시간을 늘리거나 더 빠른 모델을 고르세요.",
                "The model did not answer within {seconds} s. Allow it more time, or choose a faster one."
            ),
            Self::Status { status: status @ (401 | 403), message } => say!(
                language,
                "모델 제공자가 API 키를 받아 주지 않았습니다(HTTP {status}: {message}). 키를 확인하세요.",
                "The provider did not take the API key (HTTP {status}: {message}). Check the key."
            ),
            Self::Status { status: status @ (408 | 409 | 429 | 500..), message } => say!(
                language,
                "모델 제공자가 지금 응답하지 못합니다(HTTP {status}: {message}). 나중에 다시 시도하세요.",
                "The provider cannot answer now (HTTP {status}: {message}). Try again later."
            ),
            Self::Status { status, message } => say!(
                language,
                "모델 제공자가 요청을 거부했습니다(HTTP {status}: {message}). 주소, 모델 이름, 추론 수준을 확인하세요.",
                "The provider refused the request (HTTP {status}: {message}). Check the address, the model's name and the reasoning level."
            ),
            Self::OutOfQuota => say!(
                language,
                "모델 계정의 사용 한도를 다 썼습니다. 제공자의 결제 설정을 확인하세요.",
                "The model's account has used up its quota. Check the provider's billing."
            ),
            Self::TooLarge => say!(
                language,
                "모델의 답이 1 MB를 넘어 버렸습니다. 주소가 모델 서버의 것인지 확인하세요.",
                "The model's reply was over 1 MB and was dropped. Check that the address is a model's."
            ),
            Self::CutOff => say!(
                language,
                "모델의 답이 중간에 끊겼습니다. 추론 수준을 낮추거나 다른 모델을 고르세요.",
                "The model's reply was cut off. Lower the reasoning level, or choose another model."
            ),
            Self::Declined => say!(
                language,
                "모델이 답하기를 거절했습니다. 되풀이되면 다른 모델을 고르세요.",
                "The model declined to answer. If that recurs, choose another model."
            ),
            Self::Nonsense => say!(
                language,
                "모델의 답이 요청한 형식이 아닙니다. 구조화된 출력을 지원하는 모델을 고르세요.",
                "The model's reply was not in the form that was asked for. Choose a model that supports structured output."
            ),
            Self::BudgetSpent { budget } => say!(
                language,
                "토큰 예산 {budget}을(를) 다 써서 모델을 더 부르지 않았습니다. 예산을 늘리거나 다시 실행해 나머지를 읽게 하세요.",
                "The budget of {budget} tokens was spent, so the model was not called again. Raise it, or run again to have the rest read."
            ),
            Self::NoCodex => say!(
                language,
                "codex 프로그램을 찾지 못했습니다. Codex CLI를 설치하고 codex login을 실행하세요.",
                "The codex program was not found. Install the Codex CLI and run codex login."
            ),
            Self::CodexFailed { message } => say!(
                language,
                "codex가 실패했습니다({message}). codex login으로 로그인되어 있는지 확인하세요.",
                "codex failed ({message}). Check that it is signed in, with codex login."
            ),
            Self::Stopped => say!(language, "답이 오기 전에 중지되었습니다.", "It was stopped before the reply came."),
        }
    }
}
