use rowcall_core::{Language, Say, say};

use crate::UPLOAD_LIMIT;
use crate::projects::environments::SIDES;
use crate::projects::settings::{KEPT_RUNS_LIMIT, NAME_LIMIT};
use crate::results::review::NOTE_LIMIT;
use crate::runs::schedules::TIMES_LIMIT;

/// Something wrong in what the user entered.
#[derive(Debug)]
pub enum Mistake {
    Name,
    Url,
    UrlWithPassword,
    Locale,
    AccountWithoutUser,
    AccountWithoutPassword {
        user: String,
    },
    RepeatedRole {
        role: String,
    },
    Totp {
        user: String,
    },
    ValueWithoutName,
    SecretWithoutValue {
        name: String,
    },
    RepeatedName {
        name: String,
    },
    TimeZone,
    Viewport,
    KeepRuns,
    /// One of the further environments is at fault.
    InEnvironment {
        name: String,
        mistake: Box<Mistake>,
    },
    RepeatedEnvironment,
    Start,
    UnknownRole {
        role: String,
    },
    FileName,
    FileSize,
    Note,
    ManualVerdict,
    Masks,
    TrustedOrigin,
    Listen,
    Schedule,
    Webhook,
}

impl Mistake {
    pub(super) fn field(&self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Url | Self::UrlWithPassword => "url",
            Self::Locale => "locale",
            Self::ValueWithoutName => "values",
            Self::SecretWithoutValue { .. } | Self::RepeatedName { .. } => "secrets",
            Self::AccountWithoutUser
            | Self::AccountWithoutPassword { .. }
            | Self::RepeatedRole { .. }
            | Self::Totp { .. } => "accounts",
            Self::TimeZone | Self::Viewport => "conditions",
            Self::KeepRuns => "keep_runs",
            Self::InEnvironment { .. } | Self::RepeatedEnvironment => "environments",
            Self::Start => "start",
            Self::UnknownRole { .. } => "role",
            Self::FileName | Self::FileSize => "file",
            Self::Note => "note",
            Self::ManualVerdict => "verdict",
            Self::Masks => "masks",
            Self::TrustedOrigin => "trusted_origins",
            Self::Listen => "listen",
            Self::Schedule => "times",
            Self::Webhook => "url",
        }
    }
}

impl Say for Mistake {
    fn say(&self, language: Language) -> String {
        match self {
            Self::TrustedOrigin => say!(
                language,
                "믿는 주소는 https://login.example.com처럼 쓰세요.",
                "Write a trusted origin like https://login.example.com."
            ),
            Self::Listen => say!(
                language,
                "주소를 0.0.0.0:4222처럼 IP와 포트로 쓰세요.",
                "Write the address as an IP and a port, such as 0.0.0.0:4222."
            ),
            Self::Schedule => say!(
                language,
                "일정에는 09:30 같은 시각 {TIMES_LIMIT}개 이하, 하나 이상의 요일, Asia/Seoul 같은 시간대가 필요합니다.",
                "A schedule needs up to {TIMES_LIMIT} times such as 09:30, at least one day, and a time zone such as Europe/Berlin."
            ),
            Self::Webhook => say!(
                language,
                "웹훅 주소가 없거나 잘못되었습니다. https://로 시작하는 주소 전체를 넣으세요.",
                "The webhook's address is missing or wrong. Enter all of it, from https://."
            ),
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
            Self::SecretWithoutValue { name } => say!(
                language,
                "비밀 값 '{name}'이(가) 비어 있습니다. 값을 입력하거나 지우세요.",
                "The secret '{name}' is empty. Enter its value, or remove it."
            ),
            Self::RepeatedName { name } => say!(
                language,
                "이름이 '{name}'인 값이 둘 이상입니다. 값과 비밀 값마다 다른 이름을 붙이세요.",
                "More than one value is named '{name}'. Give each value and secret a name of its own."
            ),
            Self::TimeZone => say!(
                language,
                "알 수 없는 시간대입니다. Asia/Seoul처럼 입력하거나 비워 두세요.",
                "That time zone is not known. Enter one such as Asia/Seoul, or leave it empty."
            ),
            Self::Viewport => {
                let (least, most) = (SIDES.start(), SIDES.end());
                say!(
                    language,
                    "화면 크기가 범위를 벗어났습니다. 너비와 높이를 {least}~{most} 사이로 입력하세요.",
                    "The screen size is out of range. Enter a width and a height from {least} to {most}."
                )
            }
            Self::KeepRuns => say!(
                language,
                "증거를 보관할 실행 수가 범위를 벗어났습니다. 1~{KEPT_RUNS_LIMIT} 사이로 입력하세요.",
                "The number of runs whose evidence is kept is out of range. Enter one from 1 to {KEPT_RUNS_LIMIT}."
            ),
            Self::InEnvironment { name, mistake } => {
                let mistake = mistake.say(language);
                say!(language, "'{name}' 환경: {mistake}", "Environment '{name}': {mistake}")
            }
            Self::RepeatedEnvironment => say!(
                language,
                "같은 환경이 이미 있습니다. 환경마다 다른 이름을 붙이세요.",
                "There is such an environment already. Give each a name of its own."
            ),
            Self::Start => say!(
                language,
                "시작 페이지는 앱 안의 경로여야 합니다. /admin/orders처럼 입력하세요.",
                "The first page must be a path within the app. Enter one such as /admin/orders."
            ),
            Self::UnknownRole { role } => say!(
                language,
                "시트의 기본 계정으로 정한 '{role}' 역할이 프로젝트에 없습니다. 시트 설정에서 다른 계정을 고르세요.",
                "The sheet's default account has the role '{role}', which the project lacks. Choose another in the sheet's settings."
            ),
            Self::FileName => say!(
                language,
                "파일 이름에 쓸 수 없는 문자가 있거나 이름이 너무 깁니다. 이름을 바꿔서 다시 올리세요.",
                "The file's name is too long, or has a character that a name cannot have. Rename it, and add it again."
            ),
            Self::FileSize => {
                let megabytes = UPLOAD_LIMIT >> 20;
                say!(
                    language,
                    "파일이 한도인 {megabytes} MB를 넘습니다. 더 작은 파일을 올리세요.",
                    "The file is over the limit of {megabytes} MB. Add a smaller one."
                )
            }
            Self::Note => say!(
                language,
                "메모가 없거나 너무 깁니다. 무엇을 확인했는지 {NOTE_LIMIT}자 이내로 적으세요.",
                "The note is missing or too long. Say what you saw, in up to {NOTE_LIMIT} characters."
            ),
            Self::ManualVerdict => say!(
                language,
                "수동 결과는 통과 또는 실패입니다. 둘 중 하나를 고르세요.",
                "A manual result is a pass or a fail. Choose one of the two."
            ),
            Self::Masks => say!(
                language,
                "마스크가 너무 많거나 화면의 절반을 넘게 가립니다. 실행할 때마다 바뀌는 부분만 가리세요.",
                "There are too many masks, or they hide over half of the screen. Mask only what changes from run to run."
            ),
            Self::ValueWithoutName => say!(
                language,
                "이름이 없는 값이 있습니다. 이름을 입력하거나 그 값을 지우세요.",
                "A value has no name. Name it, or remove it."
            ),
        }
    }
}
