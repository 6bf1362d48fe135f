use rowcall_core::{Language, Reason, Say, say};

use super::ErrorKind;
use crate::playbook::file::FILE_LIMIT;
use crate::results::review::NOTE_LIMIT;
use crate::runs::stages::STAGES_LIMIT;
use crate::view::{Flip, Verdict};

const NAMED_FLIPS: usize = 10;

/// Why a change of playbook, a trial, a sign-off or stages were refused.
#[derive(Debug)]
pub enum PlaybookError {
    Rejected(Vec<Flip>),
    NotRehearsed(Reason),
    Malformed { line: usize },
    NewerFormat,
    TooLarge,
    Reason,
    NothingToConfirm,
    GoldenOtherwise,
    Share,
    NotACandidate,
    TrialUnderWay,
    OpenQuestions(u32),
    Stages,
    NoStage { name: String },
}

impl PlaybookError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Rejected(_) | Self::TrialUnderWay | Self::OpenQuestions(_) => ErrorKind::Conflict,
            Self::NotRehearsed(_) => ErrorKind::Upstream,
            Self::TooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::Invalid,
        }
    }

    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Rejected(_) => "rejected",
            Self::NotRehearsed(_) => "not_rehearsed",
            Self::TrialUnderWay => "trial_under_way",
            Self::OpenQuestions(_) => "open_questions",
            Self::TooLarge => "too_large",
            _ => "invalid_input",
        }
    }
}

impl Say for PlaybookError {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Rejected(flips) => {
                let named: Vec<_> = flips.iter().take(NAMED_FLIPS).map(|flip| flip.say(language)).collect();
                let (count, cases) =
                    (flips.len(), named.join(", ") + if flips.len() > NAMED_FLIPS { ", …" } else { "" });
                say!(
                    language,
                    "기준 케이스 {count}건의 판정이 달라져 아무것도 바꾸지 않았습니다: {cases}. 앱이 실제로 바뀐 것이라면 그 케이스를 기준에서 제외하세요.",
                    "Nothing was changed, because it would turn {count} of the golden cases: {cases}. If the app has really changed, retire them."
                )
            }
            Self::NotRehearsed(reason) => {
                let reason = reason.say(language);
                say!(
                    language,
                    "앱에서 시험해 볼 수 없어 아무것도 바꾸지 않았습니다. {reason}",
                    "Nothing was changed, because it could not be tried on the app. {reason}"
                )
            }
            Self::Malformed { line } => say!(
                language,
                "플레이북 파일이 아니거나 {line}번째 줄이 잘못되었습니다. 내보낸 파일과 비교해 보세요.",
                "This is no playbook file, or its line {line} is wrong. Compare it with one that was exported."
            ),
            Self::NewerFormat => say!(
                language,
                "더 새로운 Rowcall이 만든 플레이북 파일입니다. Rowcall을 업데이트하세요.",
                "The playbook file was written by a newer Rowcall. Update Rowcall."
            ),
            Self::TooLarge => {
                let limit = FILE_LIMIT >> 20;
                say!(
                    language,
                    "플레이북 파일이 한도인 {limit} MB를 넘습니다. 맞는 파일인지 확인하세요.",
                    "The playbook file is over the limit of {limit} MB. Check that it is the right one."
                )
            }
            Self::Reason => say!(
                language,
                "제외하는 이유를 {NOTE_LIMIT}자 이내로 적어 주세요.",
                "Say why it is retired, in at most {NOTE_LIMIT} characters."
            ),
            Self::NothingToConfirm => say!(
                language,
                "증거가 남아 있는 통과나 실패 결과만 확정할 수 있습니다. 케이스를 다시 실행하세요.",
                "Only a pass or a fail that still has its evidence can be confirmed. Run the case again."
            ),
            Self::GoldenOtherwise => say!(
                language,
                "이 케이스는 다른 판정으로 이미 기준에 있습니다. 먼저 기준에서 제외하세요.",
                "The case is golden already, with another verdict. Retire that first."
            ),
            Self::Share => say!(
                language,
                "이 조건으로는 케이스가 둘로 나뉘지 않습니다. 일부 케이스만 해당하는 비율이나 값을 고르세요.",
                "That share does not divide the cases in two. Choose a percentage or values that only some of them have."
            ),
            Self::NotACandidate => say!(
                language,
                "지금 쓰는 버전이거나 열 지정이 다른 버전은 시범 운영할 수 없습니다. 다른 버전을 고르세요.",
                "The version in use cannot be on trial, nor one with another column mapping. Choose another."
            ),
            Self::TrialUnderWay => say!(
                language,
                "시범 운영이 진행 중입니다. 먼저 채택하거나 중단하세요.",
                "A trial is under way. Promote or drop it first."
            ),
            Self::OpenQuestions(count) => say!(
                language,
                "답하지 않은 질문이 {count}개 있습니다. 모두 답한 뒤에 서명하세요.",
                "The sheet has open questions: {count}. Answer them, and then sign it off."
            ),
            Self::Stages => say!(
                language,
                "단계는 {STAGES_LIMIT}개까지이고, 저마다 다른 이름과 하나 이상의 값이 있어야 합니다.",
                "There may be {STAGES_LIMIT} stages, each with a name of its own and at least one value."
            ),
            Self::NoStage { name } => say!(
                language,
                "“{name}” 단계가 없습니다. 시트의 단계를 확인하세요.",
                "There is no stage “{name}”. Look at the sheet's stages."
            ),
        }
    }
}

impl Say for Flip {
    fn say(&self, language: Language) -> String {
        let word = |verdict: Option<Verdict>| {
            verdict.map_or(language.pick("없어짐", "gone").into(), |verdict| verdict.say(language))
        };
        format!("{} ({} → {})", self.heading.name(), word(Some(self.was)), word(self.becomes))
    }
}
