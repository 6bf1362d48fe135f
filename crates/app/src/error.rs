//! Why an operation was refused. Each error says its cause and what to do next, in both languages.

use std::io;
use std::path::PathBuf;

use rowcall_core::{Language, Say, say};
use rowcall_judge::baseline::Bar;
use rowcall_sheet::{Limit, SheetError};

mod mistake;
mod model;
mod playbook;
mod teaching;

pub use mistake::Mistake;
pub use model::ModelError;
pub use playbook::PlaybookError;
pub use teaching::TeachingError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.say(Language::En))]
pub enum Error {
    NotFound(Missing),
    Mistake(Mistake),
    Sheet(SheetError),
    Model(ModelError),
    Teaching(TeachingError),
    Playbook(PlaybookError),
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
    NeverRun,
    NotABundle,
    Fleet(rowcall_core::Reason),
    FleetInUse,
    /// Why a webhook did not take a message.
    Undelivered(String),
    NoCases,
    NothingToRun,
    /// The environment takes only cases that are known not to write, and there is none.
    NothingOnlyReads,
    UnknownCase(String),
    CannotApprove(Bar),
    /// What the user was looking at is no longer how things stand.
    Stale,
    StillToRun,
    CannotResume,
    /// Signing in could end the session of the run under way.
    SignInDuringRun,
    NotSignedIn,
    NoWindow,
    WindowClosed,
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
    Environment,
    Account,
    Baseline,
    Question,
    Answer,
    Routine,
    Version,
    Golden,
    Heal,
    Trial,
    Webhook,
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
    /// An export is put together in the temporary folder.
    pub(crate) fn of_scratch_file(cause: io::Error) -> Self {
        Self::CannotWrite { path: std::env::temp_dir(), cause }
    }

    pub fn sheet_too_large() -> Self {
        Self::Sheet(Limit::FileBytes.into())
    }

    pub fn kind(&self) -> ErrorKind {
        use SheetError::{ForeignRedirect, GoogleRefused, GoogleUnreachable, TooLarge};
        match self {
            Self::NotFound(_) => ErrorKind::NotFound,
            Self::NotRefreshed(cause) => cause.kind(),
            Self::Undelivered(_) | Self::Fleet(_) => ErrorKind::Upstream,
            Self::FleetInUse => ErrorKind::Conflict,
            Self::Model(error) => error.kind(),
            Self::Teaching(error) => error.kind(),
            Self::Playbook(error) => error.kind(),
            Self::Sheet(TooLarge { .. }) | Self::Mistake(Mistake::FileSize) => ErrorKind::TooLarge,
            Self::Sheet(GoogleUnreachable { .. } | GoogleRefused { .. } | ForeignRedirect { .. }) => {
                ErrorKind::Upstream
            }
            Self::Store { cause: rowcall_store::Error::Busy, .. } => ErrorKind::Conflict,
            Self::Stale | Self::StillToRun | Self::CannotResume | Self::SignInDuringRun | Self::NotSignedIn => {
                ErrorKind::Conflict
            }
            Self::WindowClosed | Self::NoWindow => ErrorKind::Conflict,
            Self::Store { .. } | Self::NoDataFolder | Self::CannotWrite { .. } | Self::Crashed => ErrorKind::Internal,
            _ => ErrorKind::Invalid,
        }
    }

    /// Stable, for programs to match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound(_) | Self::NeverRun => "not_found",
            Self::Mistake(_) => "invalid_input",
            Self::Sheet(error) => error.code(),
            Self::Model(error) => error.code(),
            Self::Teaching(error) => error.code(),
            Self::Playbook(error) => error.code(),
            Self::NotRefreshed(_) => "not_refreshed",
            Self::CannotRead { .. } => "cannot_read",
            Self::CannotWrite { .. } => "cannot_write",
            Self::SourceMissing => "source_missing",
            Self::Fleet(_) => "fleet",
            Self::FleetInUse => "fleet_in_use",
            Self::NotABundle => "not_a_bundle",
            Self::Undelivered(_) => "undelivered",
            Self::NoCases => "no_cases",
            Self::NothingToRun | Self::NothingOnlyReads => "nothing_to_run",
            Self::CannotApprove(_) => "cannot_approve",
            Self::Stale => "stale",
            Self::CannotResume => "cannot_resume",
            Self::NotSignedIn => "not_signed_in",
            Self::NoWindow | Self::WindowClosed => "no_window",
            Self::StillToRun | Self::SignInDuringRun => "run_under_way",
            Self::UnknownCase(_) => "unknown_case",
            Self::Store { cause: rowcall_store::Error::Busy, .. } => "run_under_way",
            Self::NoDataFolder | Self::Store { .. } => "data_folder",
            Self::Crashed => "crashed",
        }
    }

    /// The part of the input that is at fault.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Self::Mistake(mistake) => Some(mistake.field()),
            Self::Model(error) => error.field(),
            _ => None,
        }
    }
}

impl Say for Error {
    fn say(&self, language: Language) -> String {
        match self {
            Self::NotFound(missing) => missing.say(language),
            Self::Mistake(mistake) => mistake.say(language),
            Self::Sheet(error) => error.say(language),
            Self::Model(error) => error.say(language),
            Self::Teaching(error) => error.say(language),
            Self::Playbook(error) => error.say(language),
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
            Self::CannotWrite { path, cause } if cause.kind() == std::io::ErrorKind::AlreadyExists => {
                let path = path.display();
                say!(
                    language,
                    "{path} 파일이 이미 있습니다. 다른 이름을 지정하세요.",
                    "{path} is already there. Choose another name."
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
            Self::NeverRun => say!(
                language,
                "이 데이터 폴더에서 실행한 적이 없는 시트입니다. rowcall run으로 한 번 실행하거나 스튜디오의 시트 번호를 쓰세요.",
                "This data folder has never run that sheet. Run it once with rowcall run, or give its number in the studio."
            ),
            Self::Fleet(reason) => reason.say(language),
            Self::FleetInUse => say!(
                language,
                "실행 중이거나 명령줄에서 지정한 설정이라 지금은 바꿀 수 없습니다.",
                "It cannot be changed while a run is under way, or where the command line has set it."
            ),
            Self::NotABundle => say!(
                language,
                "Rowcall의 증거 번들이 아닙니다. --bundle로 만든 파일을 지정하세요.",
                "That is no evidence bundle of Rowcall's. Name a file that --bundle wrote."
            ),
            Self::Undelivered(cause) => say!(
                language,
                "웹훅으로 알림을 보내지 못했습니다 ({cause}). 주소를 확인하세요.",
                "The notice did not reach the webhook ({cause}). Check its address."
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
            Self::NothingOnlyReads => say!(
                language,
                "이 환경은 데이터를 바꾸지 않고 통과한 적이 있는 케이스만 실행하는데, 그런 케이스가 없습니다. 데이터를 바꿔도 되는 환경에서 먼저 한 번 실행하세요.",
                "This environment runs only cases that have passed without writing, and there is none. Run them once where writing does no harm."
            ),
            Self::CannotApprove(bar) => bar.say(language),
            Self::NoWindow => say!(
                language,
                "Rowcall이 실행 중인 컴퓨터에서 앱을 창으로 열지 못했습니다. 화면이 있는 컴퓨터인지, Chrome이나 Edge가 있는지, 앱 주소가 맞는지 확인하세요.",
                "The app could not be opened in a window on the computer that runs Rowcall. Check that it has a desktop and Chrome or Edge, and that the app's address is right."
            ),
            Self::WindowClosed => say!(
                language,
                "로그인 창이 닫혔습니다. 다시 열고, 로그인한 뒤에도 창을 그대로 두세요.",
                "The sign-in window has been closed. Open it again, and leave it open after signing in."
            ),
            Self::Stale => say!(
                language,
                "이 결과 뒤에 케이스가 다시 실행되었거나 케이스, 판정, 환경 설정이 바뀌었습니다. 최신 결과를 열거나 다시 실행하세요.",
                "Since this result, the case has run again, or it, its verdict or its environment has changed. Open its latest result, or run it again."
            ),
            Self::StillToRun => say!(
                language,
                "진행 중인 실행이 아직 이 케이스에 이르지 않았습니다. 결과를 기다리거나 실행을 중지하세요.",
                "The run under way has not reached this case. Wait for its result, or stop the run."
            ),
            Self::CannotResume => say!(
                language,
                "남은 케이스가 없거나, 그사이 케이스나 환경 설정이 바뀌어 이어서 실행할 수 없습니다. 새로 실행하세요.",
                "It cannot be resumed: no case is left, or its cases or environment have changed. Start a new run."
            ),
            Self::SignInDuringRun => say!(
                language,
                "실행 중에 로그인하면 그 실행의 세션이 끊길 수 있습니다. 실행이 끝난 뒤에 다시 하세요.",
                "Signing in now could end the session of the run under way. Try again when it has finished."
            ),
            Self::NotSignedIn => say!(
                language,
                "열린 창이 아직 앱에 로그인되어 있지 않습니다. 그 창에서 로그인을 마친 뒤 다시 누르세요.",
                "The open window is not signed in to the app yet. Finish signing in there, and try again."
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
        rowcall_store::Error::NotEmpty => say!(
            language,
            "데이터 폴더{folder}이(가) 비어 있지 않아 복원하지 않았습니다. 그 폴더를 옮기거나 --data-dir로 새 폴더를 지정하세요.",
            "Nothing was restored, because the data folder{folder} is not empty. Move it away, or name a new one with --data-dir."
        ),
        rowcall_store::Error::NotABackup => say!(
            language,
            "온전한 백업 파일이 아니어서 복원하지 않았습니다. rowcall backup으로 만든 파일을 지정하세요.",
            "Nothing was restored, because that is no whole backup. Name a file that rowcall backup wrote."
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
            Self::Environment => ("환경이", "environment"),
            Self::Account => ("계정이", "account"),
            Self::Baseline => ("승인이", "approval"),
            Self::Question => ("질문이", "open question"),
            Self::Answer => ("답이", "answer"),
            Self::Routine => ("루틴이", "routine"),
            Self::Version => ("버전이", "version"),
            Self::Golden => ("기준 케이스가", "golden case"),
            Self::Heal => ("수정 제안이", "proposed change"),
            Self::Webhook => ("웹훅이", "webhook"),
            Self::Trial => ("시범 운영이", "trial"),
        };
        say!(
            language,
            "해당 {korean} 없습니다. 목록에서 다시 고르세요.",
            "There is no such {english}. Choose again from the list."
        )
    }
}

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

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        Self::Model(error)
    }
}

impl From<TeachingError> for Error {
    fn from(error: TeachingError) -> Self {
        Self::Teaching(error)
    }
}

impl From<PlaybookError> for Error {
    fn from(error: PlaybookError) -> Self {
        Self::Playbook(error)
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
