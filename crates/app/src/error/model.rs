use rowcall_core::{Language, Say, say};
use rowcall_model::Fault;

use super::ErrorKind;
use crate::model::connection::LONGEST_DEADLINE;
use crate::playbook::vocabulary::{NOTES_LIMIT, TERM_LIMIT, TERMS_LIMIT, WORDS_LIMIT};

/// Why a model could not be connected or asked, or a playbook not saved.
#[derive(Debug)]
pub enum ModelError {
    NotConnected,
    Fixed,
    Url,
    Name,
    Key,
    Limits,
    Fault(Fault),
    Words,
    NotUnderstood,
    NothingToAccept,
    TooManyColumns,
    PlaybookSize,
    Vocabulary,
    NothingToDraftFrom,
    Repository { cause: String },
}

impl ModelError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::NotConnected | Self::Fixed | Self::NothingToAccept => ErrorKind::Conflict,
            Self::Fault(_) => ErrorKind::Upstream,
            _ => ErrorKind::Invalid,
        }
    }

    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::NotConnected => "no_model",
            Self::Fixed => "model_fixed",
            Self::Fault(_) => "model_failed",
            Self::NotUnderstood => "not_understood",
            Self::NothingToAccept => "nothing_to_accept",
            _ => "invalid_input",
        }
    }

    pub(super) fn field(&self) -> Option<&'static str> {
        match self {
            Self::Url => Some("url"),
            Self::Name => Some("model"),
            Self::Key => Some("key"),
            Self::Words | Self::NotUnderstood => Some("words"),
            Self::Repository { .. } => Some("repository"),
            _ => None,
        }
    }
}

impl Say for ModelError {
    fn say(&self, language: Language) -> String {
        match self {
            Self::NotConnected => say!(
                language,
                "연결된 모델이 없습니다. 상단 막대에서 모델을 연결하세요.",
                "No model is connected. Connect one from the top bar."
            ),
            Self::Fixed => say!(
                language,
                "명령줄에서 모델을 정했습니다. 바꾸려면 모델 옵션 없이 Rowcall을 다시 시작하세요.",
                "The command line chose the model. To change it, start Rowcall again without its model options."
            ),
            Self::Url => say!(
                language,
                "모델 주소가 맞지 않습니다. http://localhost:11434/v1 처럼 키나 비밀번호 없이 전체 주소를 입력하세요.",
                "The model's address is not right. Give the whole address with no key or password in it, such as http://localhost:11434/v1."
            ),
            Self::Name => say!(
                language,
                "모델 이름이 비어 있거나 너무 깁니다. 제공자가 쓰는 이름을 입력하세요.",
                "The model's name is empty or too long. Enter it as the provider spells it."
            ),
            Self::Key => say!(
                language,
                "API 키에 공백이나 쓸 수 없는 글자가 있습니다. 키를 다시 복사하세요.",
                "The API key has a space or another character that no key has. Copy it again."
            ),
            Self::Limits => say!(
                language,
                "한도가 범위를 벗어났습니다. 토큰 예산은 1 이상, 제한 시간은 1~{LONGEST_DEADLINE}초로 입력하세요.",
                "A limit is out of range. The token budget is at least 1, and the deadline 1 to {LONGEST_DEADLINE} seconds."
            ),
            Self::Fault(fault) => fault.say(language),
            Self::Words => say!(
                language,
                "요청이 비어 있거나 너무 깁니다. {WORDS_LIMIT}자 이내로 적으세요.",
                "The request is empty or too long. Write up to {WORDS_LIMIT} characters."
            ),
            Self::NotUnderstood => say!(
                language,
                "모델이 실행할 수 있는 수정안을 내지 못해 바꾸지 않았습니다. 어느 문장인지와 화면의 글자를 따옴표로 적어 보세요.",
                "The model made nothing of it that could run, so nothing changed. Say which sentence is meant, and quote the screen's words."
            ),
            Self::NothingToAccept => say!(
                language,
                "이 결과에는 수락할 해석이 없습니다. 케이스를 다시 실행하세요.",
                "This result has no reading to accept. Run the case again."
            ),
            Self::TooManyColumns => say!(
                language,
                "열이 너무 많아 모델에 물을 수 없습니다. 열의 역할을 직접 고르세요.",
                "There are too many columns to ask a model about. Choose their roles yourself."
            ),
            Self::PlaybookSize => say!(
                language,
                "플레이북이 한도를 넘습니다. 용어는 {TERMS_LIMIT}개, 단어와 뜻은 {TERM_LIMIT}자, 앱 메모는 {NOTES_LIMIT}자까지입니다.",
                "The playbook is past a limit: {TERMS_LIMIT} terms, {TERM_LIMIT} characters for a word or a meaning, and {NOTES_LIMIT} for the notes."
            ),
            Self::Vocabulary => say!(
                language,
                "비어 있거나 뜻이 둘인 용어가 있습니다. 고치거나 지운 뒤 저장하세요.",
                "A term is empty or has two meanings. Put it right or remove it, and save again."
            ),
            Self::NothingToDraftFrom => say!(
                language,
                "초안을 만들 재료가 없습니다. 시트를 한 번 실행하거나 화면 소스가 있는 저장소를 지정하세요.",
                "There is nothing to draft from. Run the sheet once, or name a repository that has the pages' source."
            ),
            Self::Repository { cause } => say!(
                language,
                "저장소를 읽지 못했습니다({cause}). 폴더의 전체 경로나, 비밀번호를 묻지 않는 git 주소를 입력하세요.",
                "The repository could not be read ({cause}). Give a folder's whole path, or a git URL that asks for no password."
            ),
        }
    }
}
