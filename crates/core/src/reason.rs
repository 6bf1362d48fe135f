//! Why a case got its verdict. A reason is data, and is put into words here alone.

use serde::{Deserialize, Serialize};

use crate::{Finding, Language, Obstacle, Occasion, Say, Source, Verdict, say};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    AllHold {
        claims: usize,
    },
    /// The same, after a step that a model read and no person has looked at.
    BorneOut {
        source: Source,
    },
    /// A routine that was run by itself found its work done.
    AlreadyThere {
        observed: Finding,
    },
    Violated {
        source: Source,
        observed: Finding,
    },
    Undecided {
        source: Source,
        observed: Finding,
    },
    /// The verdict would rest on what a model made of this sentence, and no person has accepted that.
    Unaccepted {
        source: Source,
        occasion: Occasion,
    },
    NoClaim,
    RowAboveStopped,
    /// It was under way when its run or its worker was cut off, and may have written.
    Interrupted,
    /// A step, or a precondition's step, could not be done as written.
    StepStopped {
        source: Source,
        obstacle: Obstacle,
    },
    /// The case passed before, wrote data then, and now meets what it left behind.
    DataUsedUp {
        source: Source,
    },
    NoAccount {
        role: String,
    },
    PasswordRefused {
        role: String,
        message: String,
    },
    SignInFailed {
        role: String,
        request: Option<String>,
    },
    SignInFormMissing,
    /// Nobody has signed in to this account by hand, or that session has expired.
    SignInByHand {
        role: String,
    },
    /// The case signs in or out, and would end the one session that a person made.
    SessionByHand {
        role: String,
    },
    BadAddress {
        url: String,
    },
    Unreachable {
        url: String,
        cause: String,
    },
    ServerError {
        url: String,
        status: u16,
    },
    BrowserMissing,
    BrowserFailed {
        cause: String,
    },
    PageCrashed,
    PageHung,
    PageTooLarge,
    OwnStudio,
    /// It asked for a secret.
    UntrustedOrigin {
        origin: String,
    },
    /// There is no `nats-server` to start.
    BrokerMissing,
    FleetLost {
        cause: String,
    },
    NoWorker {
        tags: Vec<String>,
    },
    WorkerVersion {
        worker: String,
        version: String,
        wanted: String,
    },
    WorkerKey {
        worker: String,
    },
}

impl Reason {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::AllHold { .. } | Self::BorneOut { .. } | Self::AlreadyThere { .. } => Verdict::Pass,
            Self::Violated { .. } => Verdict::Fail,
            Self::Undecided { .. }
            | Self::Unaccepted { .. }
            | Self::NoClaim
            | Self::RowAboveStopped
            | Self::Interrupted
            | Self::StepStopped { .. }
            | Self::DataUsedUp { .. }
            | Self::SessionByHand { .. }
            | Self::NoAccount { .. } => Verdict::NeedsReview,
            Self::PasswordRefused { .. }
            | Self::SignInFailed { .. }
            | Self::SignInFormMissing
            | Self::SignInByHand { .. }
            | Self::BadAddress { .. }
            | Self::Unreachable { .. }
            | Self::ServerError { .. }
            | Self::BrowserMissing
            | Self::BrowserFailed { .. }
            | Self::PageCrashed
            | Self::PageTooLarge
            | Self::OwnStudio
            | Self::UntrustedOrigin { .. }
            | Self::BrokerMissing
            | Self::FleetLost { .. }
            | Self::NoWorker { .. }
            | Self::WorkerVersion { .. }
            | Self::WorkerKey { .. }
            | Self::PageHung => Verdict::Error,
        }
    }
}

impl Say for Reason {
    fn say(&self, language: Language) -> String {
        match self {
            Self::AllHold { claims: 1 } => say!(language, "기대 결과를 확인했습니다.", "The expected result holds."),
            Self::AllHold { claims } => {
                say!(language, "기대 결과 {claims}개를 모두 확인했습니다.", "All {claims} expected results hold.")
            }
            Self::BorneOut { source: Source { text, .. } } => say!(
                language,
                "기대 결과를 모두 확인했습니다. “{text}” 절차는 모델이 해석했습니다.",
                "All expected results hold. A model read the step “{text}”."
            ),
            Self::AlreadyThere { observed } => {
                let observed = observed.say(language);
                say!(language, "이미 있어 건너뛰었습니다. {observed}", "Skipped, since it is already there. {observed}")
            }
            Self::PageTooLarge => say!(
                language,
                "화면의 요소가 한도인 200,000개를 넘습니다. 한 번에 보이는 양을 줄이세요.",
                "The page has more than the limit of 200,000 elements. Have it show less at once."
            ),
            Self::OwnStudio => say!(
                language,
                "Rowcall 스튜디오는 케이스가 열 수 없습니다. 프로젝트 주소와 링크를 확인하세요.",
                "A case may not open Rowcall's own studio. Check the project's URL, and the link."
            ),
            Self::UntrustedOrigin { origin } => say!(
                language,
                "{origin}은(는) 시험 대상이 아니어서 비밀번호를 주지 않았습니다. 믿는 로그인 서비스라면 프로젝트 설정에 추가하거나 --trust {origin} 옵션을 쓰세요.",
                "No password was given to {origin}, which is not the app. If it is your sign-in service, list it in the project's settings, or pass --trust {origin}"
            ),
            Self::BrokerMissing => say!(
                language,
                "nats-server를 찾을 수 없습니다. 설치하거나 rowcall과 같은 폴더에 두세요.",
                "nats-server was not found. Install it, or put it in the same folder as rowcall."
            ),
            Self::FleetLost { cause } => say!(
                language,
                "NATS 서버를 쓸 수 없습니다 ({cause}). 주소와 키, JetStream이 켜져 있는지 확인하세요.",
                "The fleet's NATS server cannot be used ({cause}). Check its address, the key, and that it has JetStream on."
            ),
            Self::NoWorker { tags } if tags.is_empty() => say!(
                language,
                "합류한 워커가 없습니다. 한 대 이상에서 rowcall worker를 실행하세요.",
                "The fleet has no worker. Start rowcall worker on at least one machine."
            ),
            Self::NoWorker { tags } => {
                let tags = tags.join(", ");
                say!(
                    language,
                    "태그 {tags}을(를) 가진 워커가 없습니다. --tag를 붙여 워커를 실행하세요.",
                    "No worker has the tags {tags}. Start one with --tag."
                )
            }
            Self::WorkerVersion { worker, version, wanted } => say!(
                language,
                "워커 {worker}의 Rowcall은 {version}이고 호스트는 {wanted}입니다. 같은 버전을 설치하세요.",
                "The worker {worker} has Rowcall {version}, and the host {wanted}. Install the same on both."
            ),
            Self::WorkerKey { worker } => say!(
                language,
                "워커 {worker}의 키가 호스트와 다릅니다. 같은 --fleet-key를 쓰세요.",
                "The worker {worker} has another key than the host. Give both the same --fleet-key."
            ),
            Self::Interrupted => say!(
                language,
                "실행이 이 행 도중에 끊겨 데이터가 이미 저장되었을 수 있으므로 다시 하지 않았습니다. 앱에서 확인한 뒤 이 행만 실행해 주세요.",
                "The run was cut short during this row, which may have written, so it was not repeated. Look in the app, then run this row by itself."
            ),
            Self::Violated { source, observed } | Self::Undecided { source, observed } => {
                format!("“{}” — {}", source.text, observed.say(language))
            }
            Self::Unaccepted { source: Source { text, .. }, occasion: Occasion::Repair } => say!(
                language,
                "“{text}” — 적힌 대상이 화면에 없어 모델이 고른 것을 사용했습니다. 맞게 골랐는지 보고 수락해 주세요.",
                "“{text}” — Its target was not on the screen, and a model chose what to use. Accept the choice if it is right."
            ),
            Self::Unaccepted { source: Source { text, .. }, .. } => say!(
                language,
                "“{text}” — 모델이 해석한 문장입니다. 해석이 맞는지 보고 수락해 주세요.",
                "“{text}” — A model read this sentence. Accept the reading if it is what the sheet means."
            ),
            Self::NoClaim => say!(
                language,
                "확인할 기대 결과가 없습니다. 화면에서 무엇이 보여야 하는지 적어 주세요.",
                "There is no expected result to check. Write what the screen should show."
            ),
            Self::RowAboveStopped => say!(
                language,
                "이어서 진행할 앞 케이스가 적힌 대로 끝까지 실행되지 않았습니다. 앞 케이스부터 확인해 주세요.",
                "The row that this one continues did not run to its end as written. See to that one first."
            ),
            Self::StepStopped { source, obstacle } => format!("“{}” — {}", source.text, obstacle.say(language)),
            Self::DataUsedUp { source: Source { text, .. } } => say!(
                language,
                "“{text}” — 이전 실행에서 통과하며 바꾼 데이터가 남아 있는 것으로 보입니다. 시험 데이터를 되돌린 뒤 다시 실행해 주세요. 그래도 같으면 화면이 바뀐 것입니다.",
                "“{text}” — This case seems to meet the data that it changed when it passed earlier. Reset the test data and run it again. If that does not help, the screen has changed."
            ),
            Self::NoAccount { role } => say!(
                language,
                "“{role}” 계정이 등록되어 있지 않습니다. 이 역할의 계정을 추가해 주세요.",
                "There is no account for “{role}”. Add an account with that role."
            ),
            Self::PasswordRefused { role, message } => say!(
                language,
                "앱이 “{role}” 계정의 로그인을 거부했습니다(“{message}”). 아이디와 비밀번호, 인증 앱을 쓴다면 그 키를 확인해 주세요.",
                "The app refused the sign-in of “{role}” (“{message}”). Check the user name and password, and the authenticator's key if it has one."
            ),
            Self::SignInFailed { role, request: Some(request) } => say!(
                language,
                "“{role}” 계정으로 로그인하는 요청이 실패했습니다({request}). 앱 상태를 확인해 주세요.",
                "The request to sign in as “{role}” failed ({request}). Check that the app is working."
            ),
            Self::SignInFailed { role, request: None } => say!(
                language,
                "“{role}” 계정을 입력해도 로그인 화면이 그대로입니다. 아이디와 비밀번호를 확인해 주세요.",
                "The sign-in form stayed after “{role}” was entered. Check the user name and password."
            ),
            Self::SignInFormMissing => say!(
                language,
                "로그인 화면을 찾지 못했습니다. 로그인 화면이나 그 링크가 보이는 주소를 지정해 주세요.",
                "No sign-in form was found. Give a URL that shows the form or a link to it."
            ),
            Self::SignInByHand { role } => say!(
                language,
                "“{role}” 계정의 로그인 세션이 없거나 만료되었습니다. 프로젝트 화면에서 직접 로그인해 주세요.",
                "The session of “{role}” is missing or has expired. Sign in by hand on the project's page."
            ),
            Self::SessionByHand { role } => say!(
                language,
                "직접 로그인하는 “{role}” 계정으로는 로그인과 로그아웃을 자동으로 할 수 없습니다. 직접 확인해 주세요.",
                "“{role}” is signed in by hand, so Rowcall cannot sign it in or out. Check this case by hand."
            ),
            Self::BadAddress { url } => say!(
                language,
                "“{url}”은(는) 웹 주소가 아닙니다. http:// 또는 https://로 시작하는 주소를 지정해 주세요.",
                "“{url}” is not a web address. Give one that starts with http:// or https://."
            ),
            Self::Unreachable { url, cause } if cause.contains("CERT") => say!(
                language,
                "{url}의 인증서를 믿을 수 없습니다({cause}). 직접 발급한 인증서라면 자체 서명 인증서를 허용해 주세요.",
                "The certificate of {url} is not trusted ({cause}). If it is your own, allow self-signed certificates."
            ),
            Self::Unreachable { url, cause } => say!(
                language,
                "{url}에 연결할 수 없습니다({cause}). 주소가 맞는지, 앱이 켜져 있는지 확인해 주세요.",
                "{url} cannot be reached ({cause}). Check the address and that the app is running."
            ),
            Self::ServerError { url, status: 401 } => say!(
                language,
                "{url}이(가) HTTP 인증을 요구합니다(401). 프로젝트의 HTTP 인증 계정(--basic-auth)을 확인해 주세요.",
                "{url} asks for HTTP authentication (401). Check the project's account for that (--basic-auth)."
            ),
            Self::ServerError { url, status } => say!(
                language,
                "{url}이(가) HTTP {status} 오류로 응답했습니다. 주소와 앱 상태를 확인해 주세요.",
                "{url} answered with HTTP {status}. Check the address and that the app is working."
            ),
            Self::BrowserMissing => say!(
                language,
                "브라우저를 찾지 못했습니다. Chrome, Edge, Chromium 중 하나를 설치하거나 --browser로 경로를 지정해 주세요.",
                "No browser was found. Install Chrome, Edge or Chromium, or name its program with --browser."
            ),
            Self::BrowserFailed { cause } => say!(
                language,
                "브라우저가 동작하지 않습니다({cause}). 다시 실행하거나 다른 브라우저를 지정해 주세요.",
                "The browser did not work ({cause}). Run again, or name another browser."
            ),
            Self::PageCrashed => say!(
                language,
                "실행 중에 페이지가 비정상 종료되었습니다. 이 케이스를 다시 실행해 주세요.",
                "The page crashed during the case. Run it again."
            ),
            Self::PageHung => say!(
                language,
                "페이지가 응답하지 않습니다. 앱 상태를 확인한 뒤 다시 실행해 주세요.",
                "The page stopped answering. Check the app and run the case again."
            ),
        }
    }
}
