//! Why a sheet could not be read or fetched.

use rowcall_core::{Language, Say, say};
use serde::{Deserialize, Serialize};

use crate::limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "snake_case")]
#[error("{}", self.say(Language::En))]
pub enum SheetError {
    EmptyFile,
    NotASheet,
    PasswordProtected,
    Damaged {
        detail: String,
    },
    UnclosedQuote {
        row: u32,
    },
    /// It has more cells than the header, or a formula with no value.
    BadDataRow {
        row: u32,
    },
    TooLarge {
        limit: Limit,
    },
    NotAGoogleLink,
    /// `account` is the service account that was tried, if any.
    NotShared {
        account: Option<String>,
    },
    BadKey,
    KeyRefused {
        detail: String,
    },
    GoogleUnreachable {
        detail: String,
    },
    GoogleRefused {
        status: u16,
        detail: String,
    },
    ForeignRedirect {
        host: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    FileBytes,
    UnpackedBytes,
    TextBytes,
    CellBytes,
    FilledCells,
    Tabs,
    Cases,
    Items,
}

impl SheetError {
    /// Stable, for programs to match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::EmptyFile => "empty_file",
            Self::NotASheet => "not_a_sheet",
            Self::PasswordProtected => "password_protected",
            Self::Damaged { .. } => "damaged",
            Self::UnclosedQuote { .. } => "unclosed_quote",
            Self::BadDataRow { .. } => "bad_data_row",
            Self::TooLarge { .. } => "too_large",
            Self::NotAGoogleLink => "not_a_google_link",
            Self::NotShared { .. } => "not_shared",
            Self::BadKey => "bad_key",
            Self::KeyRefused { .. } => "key_refused",
            Self::GoogleUnreachable { .. } => "google_unreachable",
            Self::GoogleRefused { .. } => "google_refused",
            Self::ForeignRedirect { .. } => "foreign_redirect",
        }
    }

    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged { detail: cause.to_string() }
    }
}

impl From<Limit> for SheetError {
    fn from(limit: Limit) -> Self {
        Self::TooLarge { limit }
    }
}

impl Say for Limit {
    fn say(&self, language: Language) -> String {
        let (count, korean, english) = match self {
            Self::FileBytes => (limits::FILE_BYTES >> 20, " MB", " MB"),
            Self::UnpackedBytes => (limits::UNPACKED_BYTES >> 20, " MB (압축을 푼 크기)", " MB once unpacked"),
            Self::TextBytes => (limits::TEXT_BYTES >> 20, " MB (글자 분량)", " MB of text"),
            Self::CellBytes => (limits::CELL_BYTES / 1000, " kB (셀 하나)", " kB in one cell"),
            Self::FilledCells => (limits::FILLED_CELLS, "개 셀", " cells"),
            Self::Tabs => (limits::TABS, "개 탭", " tabs"),
            Self::Cases => (limits::CASES, "개 케이스", " cases"),
            Self::Items => (limits::ITEMS, "개 절차와 기대 결과", " steps and results"),
        };
        format!("{count}{}", language.pick(korean, english))
    }
}

impl Say for SheetError {
    fn say(&self, language: Language) -> String {
        match self {
            Self::EmptyFile => say!(
                language,
                "파일이 비어 있습니다. 테스트 케이스가 들어 있는 시트를 고르세요.",
                "The file is empty. Choose a sheet that holds test cases."
            ),
            Self::NotASheet => say!(
                language,
                "스프레드시트 파일이 아닙니다. XLSX나 CSV로 저장해서 다시 가져오세요.",
                "The file is not a spreadsheet. Save it as XLSX or CSV and import that."
            ),
            Self::PasswordProtected => say!(
                language,
                "암호가 걸린 파일입니다. 암호를 해제한 사본을 저장해서 가져오세요.",
                "The workbook is protected by a password. Save a copy without the password and import that."
            ),
            Self::Damaged { detail } => say!(
                language,
                "파일이 손상되었습니다 ({detail}). 스프레드시트에서 열어 XLSX로 다시 저장하세요.",
                "The file is damaged ({detail}). Open it in your spreadsheet and save it again as XLSX."
            ),
            Self::UnclosedQuote { row } => say!(
                language,
                "{row}행에서 연 큰따옴표가 닫히지 않았습니다. 파일이 잘리지 않았는지 확인하고 따옴표를 닫으세요.",
                "A double quote opened in row {row} is never closed. Check that the file is whole, and close the quote."
            ),
            Self::BadDataRow { row } => say!(
                language,
                "데이터 {row}행에 머리글보다 칸이 많거나 값이 없는 수식이 있습니다. 쉼표가 든 값은 따옴표로 묶고, 스프레드시트에서 다시 저장하세요.",
                "Row {row} of the data has more cells than the header, or a formula with no value. Put quotes around a value with a comma, or save it again from a spreadsheet."
            ),
            Self::TooLarge { limit } => {
                let limit = limit.say(language);
                say!(
                    language,
                    "시트가 한도인 {limit}을(를) 넘습니다. 여러 파일로 나누어 가져오세요.",
                    "The sheet is over the limit of {limit}. Split it into several files."
                )
            }
            Self::NotAGoogleLink => say!(
                language,
                "Google 스프레드시트 링크가 아닙니다. docs.google.com/spreadsheets/ 로 시작하는 주소를 붙여 넣으세요.",
                "That is not a link to a Google Sheet. Paste an address that starts with docs.google.com/spreadsheets/."
            ),
            Self::NotShared { account: None } => say!(
                language,
                "시트가 공유되어 있지 않거나 없습니다. [공유]에서 일반 액세스를 '링크가 있는 모든 사용자'(뷰어)로 바꾸거나 서비스 계정 키를 등록하세요.",
                "The sheet is not shared, or does not exist. Under Share, set General access to 'Anyone with the link' (Viewer), or add a service-account key."
            ),
            Self::NotShared { account: Some(account) } => say!(
                language,
                "서비스 계정이 시트를 볼 수 없습니다. [공유]에서 {account} 을(를) 뷰어로 추가하세요.",
                "The service account cannot see the sheet. Under Share, add {account} as a Viewer."
            ),
            Self::BadKey => say!(
                language,
                "서비스 계정 키가 아닙니다. Google Cloud 콘솔에서 내려받은 JSON 키 파일을 그대로 등록하세요.",
                "That is not a service-account key. Use the JSON key file from the Google Cloud console, unchanged."
            ),
            Self::KeyRefused { detail } => say!(
                language,
                "Google이 서비스 계정 키를 거부했습니다 ({detail}). 새 키를 만들어 등록하고 컴퓨터의 시계를 확인하세요.",
                "Google refused the service-account key ({detail}). Create a new key, and check this computer's clock."
            ),
            Self::GoogleUnreachable { detail } => say!(
                language,
                "Google에 연결할 수 없습니다 ({detail}). 네트워크를 확인하거나 시트를 XLSX로 내려받아 가져오세요.",
                "Google cannot be reached ({detail}). Check the network, or download the sheet as XLSX and import that."
            ),
            Self::GoogleRefused { status, detail } => say!(
                language,
                "Google이 시트를 내주지 않았습니다 (HTTP {status} {detail}). 잠시 뒤 다시 시도하거나 시트를 XLSX로 내려받아 가져오세요.",
                "Google did not hand over the sheet (HTTP {status} {detail}). Try again later, or download it as XLSX and import that."
            ),
            Self::ForeignRedirect { host } => say!(
                language,
                "요청이 Google이 아닌 {host}(으)로 넘어가 중단했습니다. 프록시나 사내 로그인을 확인하거나 시트를 XLSX로 내려받아 가져오세요.",
                "The request was sent on to {host}, which is not Google. Check your proxy or company sign-in, or download the sheet as XLSX."
            ),
        }
    }
}
