//! What kept a step from being done, and its words.

use serde::{Deserialize, Serialize};

use crate::finding::listed;
use crate::{Finding, Language, Reason, Say, say};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Unread {
        words: String,
    },
    OffScreen,
    Missing {
        name: String,
    },
    Tied {
        name: String,
        candidates: Vec<String>,
    },
    Covered {
        name: String,
        cover: String,
    },
    Disabled {
        name: String,
    },
    NoEffect {
        name: String,
    },
    NoOption {
        option: String,
        offered: Vec<String>,
    },
    NoValue {
        field: String,
    },
    NoFile {
        name: String,
    },
    NotReached {
        name: String,
    },
    PageRefused {
        status: u16,
    },
    BouncedToSignIn,
    ForeignAddress {
        url: String,
    },
    TooLong {
        limit: String,
    },
    UnknownName {
        name: String,
    },
    Unconfirmed {
        routine: String,
    },
    /// A step's routine was skipped, so the step tested nothing.
    AlreadyThere {
        routine: String,
    },
    /// The check for "already there" said neither yes nor no.
    MaybeThere {
        routine: String,
        reason: Box<Reason>,
    },
    NotProven {
        routine: String,
        observed: Box<Finding>,
    },
    NoRoutine {
        name: String,
    },
    NoCommand {
        name: String,
    },
    /// A routine's request or command could not be carried out.
    NoReply {
        routine: String,
        cause: String,
    },
}

impl Say for Obstacle {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Unread { words } => say!(
                language,
                "“{words}” 부분을 이해하지 못했습니다. 화면의 이름과 동작으로 적어 주세요.",
                "“{words}” was not understood. Name the control and what to do with it."
            ),
            Self::OffScreen => say!(
                language,
                "브라우저 밖에서 하는 일입니다. 직접 확인해 주세요.",
                "This happens outside the browser. Check it by hand."
            ),
            Self::Missing { name } => say!(
                language,
                "화면에서 “{name}”을(를) 찾지 못했습니다. 화면에 보이는 이름 그대로 적었는지 확인해 주세요.",
                "“{name}” was not found on the screen. Check that the step uses the label as it is shown."
            ),
            Self::Tied { name, candidates } => {
                let candidates = listed(candidates);
                say!(
                    language,
                    "“{name}”에 해당하는 것이 여럿입니다: {candidates}. 어느 행이나 영역의 것인지 적어 주세요.",
                    "“{name}” fits several things: {candidates}. Say in which row or area it is."
                )
            }
            Self::Covered { name, cover } => say!(
                language,
                "“{name}”이(가) “{cover}”에 가려져 있습니다. 먼저 닫는 절차를 적어 주세요.",
                "“{name}” is covered by “{cover}”. Add a step that closes it."
            ),
            Self::Disabled { name } => say!(
                language,
                "“{name}”이(가) 비활성 상태입니다. 앞 절차에 빠진 것이 없는지 확인해 주세요.",
                "“{name}” is disabled. Check whether an earlier step is missing."
            ),
            Self::NoEffect { name } => say!(
                language,
                "“{name}”을(를) 조작했지만 바뀌지 않았습니다. 화면을 확인해 주세요.",
                "“{name}” did not change when it was used. Look at the screen."
            ),
            Self::NoOption { option, offered } => {
                let offered = listed(offered);
                say!(
                    language,
                    "“{option}” 항목이 없습니다. 고를 수 있는 항목: {offered}",
                    "There is no option “{option}”. It offers: {offered}"
                )
            }
            Self::NoValue { field } => say!(
                language,
                "“{field}”에 넣을 값이 없습니다. 절차나 테스트 데이터에 값을 적거나 프로젝트 값으로 등록해 주세요.",
                "There is no value for “{field}”. Give one in the step, in the test data or as a project value."
            ),
            Self::NoFile { name } => say!(
                language,
                "“{name}” 파일이 없습니다. 프로젝트의 업로드 파일에 추가하거나, 명령줄에서는 시트와 같은 폴더에 넣어 주세요.",
                "The file “{name}” is missing. Add it to the project's upload files or, on the command line, to the sheet's folder."
            ),
            Self::NotReached { name } => say!(
                language,
                "“{name}”(으)로 가는 길을 찾지 못했습니다. 메뉴 경로를 “A > B”처럼 적어 주세요.",
                "No way to “{name}” was found. Give its menu path, as in “A > B”."
            ),
            Self::PageRefused { status } => say!(
                language,
                "페이지가 HTTP {status} 오류로 열렸습니다. 주소와 권한을 확인해 주세요.",
                "The page opened with HTTP {status}. Check the address and the account's rights."
            ),
            Self::BouncedToSignIn => say!(
                language,
                "로그인 화면으로 되돌아갔습니다. 사전 조건에 계정을 적어 주세요.",
                "The app went back to its sign-in page. Name an account in the precondition."
            ),
            Self::ForeignAddress { url } => say!(
                language,
                "{url}은(는) 시험 대상의 주소가 아니어서 진행하지 않았습니다. 경로만 적거나 프로젝트 주소를 확인해 주세요.",
                "{url} is not the address under test, so the case did not go on there. Write only the path, or check the project's URL."
            ),
            Self::UnknownName { name } => say!(
                language,
                "{{{{{name}}}}}의 값이 없습니다. 프로젝트 값이나 데이터 행의 열로 넣거나, 이 값을 내는 루틴을 먼저 호출해 주세요.",
                "{{{{{name}}}}} has no value. Give it as a project value or a column of the data rows, or first call a routine that outputs it."
            ),
            Self::Unconfirmed { routine } => say!(
                language,
                "루틴 “{routine}”은(는) 데이터를 바꾸는데 아직 확인되지 않았습니다. 플레이북에서 절차, 성공 증거, “이미 있음” 검사를 확인해 주세요.",
                "The routine “{routine}” changes data and is not confirmed. In the playbook, confirm its steps, its proof and its check for “already there”."
            ),
            Self::AlreadyThere { routine } => say!(
                language,
                "루틴 “{routine}”의 결과가 이미 있어 건너뛰었으므로 이 절차는 시험되지 않았습니다. 값에 {{{{unique}}}}와 {{{{case}}}}를 넣거나 정리 루틴을 지정해 주세요.",
                "What the routine “{routine}” makes is already there, so it was skipped and this step tested nothing. Put {{{{unique}}}} and {{{{case}}}} in its values, or give it a clean-up routine."
            ),
            Self::MaybeThere { routine, reason } => {
                let reason = reason.say(language);
                say!(
                    language,
                    "루틴 “{routine}”의 결과가 이미 있는지 알 수 없어 실행하지 않았습니다. {reason}",
                    "The routine “{routine}” was not run, since its check could not tell whether it is already there. {reason}"
                )
            }
            Self::NotProven { routine, observed } => {
                let observed = observed.say(language);
                say!(
                    language,
                    "루틴 “{routine}”의 성공 증거를 확인하지 못했습니다. {observed}",
                    "The proof of the routine “{routine}” did not hold. {observed}"
                )
            }
            Self::NoRoutine { name } => say!(
                language,
                "루틴 “{name}”이(가) 없거나 자기 자신을 호출합니다. 플레이북의 루틴을 확인해 주세요.",
                "The routine “{name}” is missing, or calls itself. Look at the playbook's routines."
            ),
            Self::NoCommand { name } => say!(
                language,
                "이 컴퓨터에 명령 “{name}”이(가) 선언되어 있지 않습니다. commands.toml에 추가해 주세요.",
                "This machine declares no command “{name}”. Add it to commands.toml."
            ),
            Self::NoReply { routine, cause } => say!(
                language,
                "루틴 “{routine}”의 요청이나 명령이 끝나지 않았습니다({cause}). 루틴과 앱 상태를 확인해 주세요.",
                "The request or command of the routine “{routine}” did not finish ({cause}). Check the routine and the app."
            ),
            Self::TooLong { limit } => say!(
                language,
                "한도({limit})를 넘습니다. 더 작은 값으로 적거나 직접 확인해 주세요.",
                "This is past the limit of {limit}. Use less, or check it by hand."
            ),
        }
    }
}
