//! Why an operation was refused. Each error says its cause and what to do next, in both languages.

use std::path::PathBuf;
use std::{fmt, io};

use rowcall_core::{Language, Say, say};
use rowcall_sheet::{Limit, SheetError};

use crate::settings::NAME_LIMIT;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    NotFound(Missing),
    Mistake(Mistake),
    Sheet(SheetError),
    /// A Google Sheet could not be brought up to date before a run.
    NotRefreshed(Box<Error>),
    CannotRead {
        path: PathBuf,
        cause: io::Error,
    },
    CannotWrite {
        path: PathBuf,
        cause: io::Error,
    },
    SourceMissing,
    NoCases,
    NothingToRun,
    UnknownCase(String),
    NoDataFolder,
    Store {
        folder: Option<PathBuf>,
        cause: rowcall_store::Error,
    },
    /// The engine ended without finishing its cases or saying why.
    Crashed,
}

#[derive(Clone, Copy, Debug)]
pub enum Missing {
    Project,
    Sheet,
    Case,
    Run,
    Result,
    Evidence,
}

/// Something wrong in a project's settings or a sheet's name.
#[derive(Debug)]
pub enum Mistake {
    Name,
    Url,
    UrlWithPassword,
    Locale,
    AccountWithoutUser,
    AccountWithoutPassword { user: String },
    RepeatedRole { role: String },
    Totp { user: String },
    ValueWithoutName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NotFound,
    Invalid,
    TooLarge,
    Conflict,
    Upstream,
    Internal,
}

impl Error {
    pub fn sheet_too_large() -> Self {
        Self::Sheet(Limit::FileBytes.into())
    }

    pub fn kind(&self) -> ErrorKind {
        use SheetError::{ForeignRedirect, GoogleRefused, GoogleUnreachable, TooLarge};
        match self {
            Self::NotFound(_) => ErrorKind::NotFound,
            Self::NotRefreshed(cause) => cause.kind(),
            Self::Sheet(TooLarge { .. }) => ErrorKind::TooLarge,
            Self::Sheet(GoogleUnreachable { .. } | GoogleRefused { .. } | ForeignRedirect { .. }) => {
                ErrorKind::Upstream
            }
            Self::Store { cause: rowcall_store::Error::Busy, .. } => ErrorKind::Conflict,
            Self::Store { .. } | Self::NoDataFolder | Self::CannotWrite { .. } | Self::Crashed => ErrorKind::Internal,
            _ => ErrorKind::Invalid,
        }
    }

    /// Stable, for programs to match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound(_) => "not_found",
            Self::Mistake(_) => "invalid_input",
            Self::Sheet(error) => error.code(),
            Self::NotRefreshed(_) => "not_refreshed",
            Self::CannotRead { .. } => "cannot_read",
            Self::CannotWrite { .. } => "cannot_write",
            Self::SourceMissing => "source_missing",
            Self::NoCases => "no_cases",
            Self::NothingToRun => "nothing_to_run",
            Self::UnknownCase(_) => "unknown_case",
            Self::Store { cause: rowcall_store::Error::Busy, .. } => "run_under_way",
            Self::NoDataFolder | Self::Store { .. } => "data_folder",
            Self::Crashed => "crashed",
        }
    }

    /// The part of the input that is at fault.
    pub fn field(&self) -> Option<&'static str> {
        let Self::Mistake(mistake) = self else { return None };
        Some(match mistake {
            Mistake::Name => "name",
            Mistake::Url | Mistake::UrlWithPassword => "url",
            Mistake::Locale => "locale",
            Mistake::ValueWithoutName => "values",
            _ => "accounts",
        })
    }
}

impl Say for Error {
    fn say(&self, language: Language) -> String {
        match self {
            Self::NotFound(missing) => missing.say(language),
            Self::Mistake(mistake) => mistake.say(language),
            Self::Sheet(error) => error.say(language),
            Self::NotRefreshed(cause) => {
                let cause = cause.say(language);
                say!(
                    language,
                    "최신 시트를 가져오지 못해 실행하지 않았습니다. {cause}",
                    "Nothing was run, because the latest sheet could not be fetched. {cause}"
                )
            }
            Self::CannotRead { path, cause } if cause.kind() == io::ErrorKind::NotFound => {
                let path = path.display();
                say!(language, "{path} 파일이 없습니다. 경로를 확인하세요.", "There is no file {path}. Check the path.")
            }
            Self::CannotRead { path, cause } => {
                let path = path.display();
                say!(
                    language,
                    "{path} 파일을 읽을 수 없습니다 ({cause}). 경로와 권한을 확인하세요.",
                    "{path} cannot be read ({cause}). Check the path and its permissions."
                )
            }
            Self::CannotWrite { path, cause } => {
                let path = path.display();
                say!(
                    language,
                    "{path}에 쓸 수 없습니다 ({cause}). 쓸 수 있는 다른 경로를 지정하세요.",
                    "{path} cannot be written ({cause}). Name a place that you may write to."
                )
            }
            Self::SourceMissing => say!(
                language,
                "가져올 시트가 하나로 정해지지 않았습니다. 파일, 붙여 넣은 셀, Google 링크 중 하나만 보내세요.",
                "There is no one sheet to import. Give exactly one of a file, pasted cells and a Google link."
            ),
            Self::NoCases => say!(
                language,
                "시트에서 테스트 케이스를 찾지 못했습니다. 절차와 기대 결과 열에 머리글이 있고 그 아래에 행이 있는지 확인하세요.",
                "No test case was found in the sheet. Check that it has headers for the steps and the expected result, with rows under them."
            ),
            Self::NothingToRun => say!(
                language,
                "실행할 케이스가 없습니다. 숨기거나 취소선을 그은 행은 직접 골라야 실행됩니다.",
                "There is no case to run. Hidden and struck rows run only when you choose them."
            ),
            Self::UnknownCase(name) => say!(
                language,
                "시트에 {name} 케이스가 없습니다. 시트가 바뀌었을 수 있으니 케이스 목록을 다시 확인하세요.",
                "The sheet has no case {name}. It may have changed, so look at its cases again."
            ),
            Self::NoDataFolder => say!(
                language,
                "홈 폴더를 찾을 수 없습니다. --data-dir로 데이터 폴더를 지정하세요.",
                "There is no home folder to keep data in. Name a data folder with --data-dir."
            ),
            Self::Store { folder, cause } => say_store(folder.as_ref(), cause, language),
            Self::Crashed => say!(
                language,
                "Rowcall 내부 오류로 실행이 끊겼습니다. 다시 실행하고, 되풀이되면 터미널에 나온 내용과 함께 제보하세요.",
                "A fault in Rowcall cut the run short. Run it again, and if it recurs, report it with what the terminal shows."
            ),
        }
    }
}

fn say_store(folder: Option<&PathBuf>, cause: &rowcall_store::Error, language: Language) -> String {
    let folder = folder.map(|folder| format!(" {}", folder.display())).unwrap_or_default();
    match cause {
        rowcall_store::Error::Busy => say!(
            language,
            "실행 중에는 삭제할 수 없습니다. 먼저 실행을 중지하세요.",
            "This cannot be deleted while a run is under way. Stop the run first."
        ),
        rowcall_store::Error::Newer => say!(
            language,
            "데이터 폴더{folder}은(는) 더 새로운 Rowcall이 만든 것입니다. Rowcall을 업데이트하거나 --data-dir로 다른 폴더를 지정하세요.",
            "The data folder{folder} was written by a newer Rowcall. Update Rowcall, or name another folder with --data-dir."
        ),
        rowcall_store::Error::WrongKey => say!(
            language,
            "데이터 폴더{folder}의 secret.key가 없거나 다른 폴더의 것입니다. 원래 파일을 되돌려 놓거나 --data-dir로 새 폴더를 지정하세요.",
            "The secret.key of the data folder{folder} is missing or is another folder's. Put the original back, or name a new folder with --data-dir."
        ),
        _ => say!(
            language,
            "데이터 폴더{folder}을(를) 사용할 수 없습니다 ({cause}). 디스크 공간과 권한을 확인하거나 --data-dir로 다른 폴더를 지정하세요.",
            "The data folder{folder} cannot be used ({cause}). Check disk space and permissions, or name another folder with --data-dir."
        ),
    }
}

impl Say for Missing {
    fn say(&self, language: Language) -> String {
        let (korean, english) = match self {
            Self::Project => ("프로젝트가", "project"),
            Self::Sheet => ("시트가", "sheet"),
            Self::Case => ("케이스가", "case"),
            Self::Run => ("실행 기록이", "run"),
            Self::Result => ("결과가", "result"),
            Self::Evidence => ("증거 파일이", "evidence file"),
        };
        say!(
            language,
            "해당 {korean} 없습니다. 목록에서 다시 고르세요.",
            "There is no such {english}. Choose again from the list."
        )
    }
}

impl Say for Mistake {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Name => say!(
                language,
                "이름이 비어 있거나 너무 깁니다. {NAME_LIMIT}자 이내로 입력하세요.",
                "The name is empty or too long. Enter up to {NAME_LIMIT} characters."
            ),
            Self::Url => say!(
                language,
                "웹 주소가 아닙니다. http:// 또는 https:// 로 시작하는 전체 주소를 입력하세요.",
                "The URL is not a web address. Enter the whole address, starting with http:// or https://."
            ),
            Self::UrlWithPassword => say!(
                language,
                "주소에 아이디나 비밀번호가 들어 있습니다. 주소에서 빼고 HTTP 인증(--basic-auth)으로 지정하세요.",
                "The URL holds a user name or password. Take it out, and give it as HTTP authentication (--basic-auth)."
            ),
            Self::Locale => say!(
                language,
                "언어 코드가 올바르지 않습니다. ko-KR이나 en-US처럼 입력하세요.",
                "The locale is not a language tag. Enter one such as ko-KR or en-US."
            ),
            Self::AccountWithoutUser => say!(
                language,
                "아이디가 없는 계정이 있습니다. 아이디를 입력하거나 그 계정을 지우세요.",
                "An account has no user name. Enter one, or remove the account."
            ),
            Self::AccountWithoutPassword { user } => say!(
                language,
                "{user} 계정의 비밀번호가 없습니다. 비밀번호를 입력하세요.",
                "The account {user} has no password. Enter its password."
            ),
            Self::RepeatedRole { role } => say!(
                language,
                "역할이 '{role}'인 계정이 둘 이상입니다. 계정마다 다른 역할을 지정하세요.",
                "More than one account has the role '{role}'. Give each account a role of its own."
            ),
            Self::Totp { user } => say!(
                language,
                "{user} 계정의 OTP 키가 올바르지 않습니다. 6자리 코드가 아니라 인증 앱에 등록하는 Base32 키를 입력하세요.",
                "The TOTP secret of {user} is not valid. Enter the Base32 key that sets up the authenticator app, not a six-digit code."
            ),
            Self::ValueWithoutName => say!(
                language,
                "이름이 없는 값이 있습니다. 이름을 입력하거나 그 값을 지우세요.",
                "A value has no name. Name it, or remove it."
            ),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.say(Language::En))
    }
}

impl std::error::Error for Error {}

impl From<Missing> for Error {
    fn from(missing: Missing) -> Self {
        Self::NotFound(missing)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<SheetError> for Error {
    fn from(error: SheetError) -> Self {
        Self::Sheet(error)
    }
}

impl From<rowcall_store::Error> for Error {
    fn from(cause: rowcall_store::Error) -> Self {
        Self::Store { folder: None, cause }
    }
}

/// The only JSON that the app reads is what it stored.
impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        rowcall_store::Error::Json(cause).into()
    }
}
