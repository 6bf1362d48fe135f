//! What makes a command exit with 2. No message repeats an argument that may hold a password.

use rowcall_app::Error;
use rowcall_core::{Language, Say, say};
use rowcall_server::StartError;

pub enum Problem {
    App(Error),
    Start(StartError),
    Form { option: &'static str, form: &'static str },
    NoPassword { variable: String },
    TotpWithoutAccount,
    Matrix { cause: String },
    Overwrites { path: std::path::PathBuf },
}

impl Problem {
    pub fn code(&self) -> &'static str {
        match self {
            Self::App(error) => error.code(),
            _ => "usage",
        }
    }
}

impl Say for Problem {
    fn say(&self, language: Language) -> String {
        match self {
            Self::App(error) => error.say(language),
            Self::Start(error) => error.say(language),
            Self::Form { option, form } => say!(
                language,
                "{option} 값의 형식이 맞지 않습니다. {option} {form} 형식으로 쓰세요.",
                "The value of {option} is not in the right form. Write it as {option} {form}."
            ),
            Self::NoPassword { variable } => say!(
                language,
                "비밀번호가 없는 계정이 있습니다. --account 역할=아이디:비밀번호 형식으로 쓰거나 환경 변수 {variable}에 넣으세요.",
                "An account has no password. Write it as --account ROLE=USER:PASSWORD, or set {variable}."
            ),
            Self::Matrix { cause } => say!(
                language,
                "--matrix 파일이 잘못되었습니다 ({cause}). 환경마다 글자와 숫자로 된 [이름] 표가 필요합니다.",
                "The --matrix file is wrong ({cause}). It needs a table for each environment, named in letters and digits."
            ),
            Self::TotpWithoutAccount => say!(
                language,
                "--totp의 역할에 해당하는 계정이 없습니다. --account에 쓴 것과 같은 역할을 쓰세요.",
                "No account has the role that --totp names. Use a role that an --account has."
            ),
            Self::Overwrites { path } => {
                let path = path.display();
                say!(
                    language,
                    "{path}에 쓰면 시트나 이 명령의 다른 파일을 덮어쓰게 됩니다. 다른 파일 이름을 지정하세요.",
                    "Writing {path} would overwrite the sheet, or another file of this command. Name another."
                )
            }
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::App(error)
    }
}

impl From<StartError> for Problem {
    fn from(error: StartError) -> Self {
        Self::Start(error)
    }
}
