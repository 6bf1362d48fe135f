use std::path::PathBuf;

use rowcall_core::{Language, Reason, Say, say};
use rowcall_teach::Fault;

use super::ErrorKind;
use crate::playbook::LONGEST_INTERVAL;
use crate::sheets::repeats::ROWS_LIMIT;
use crate::teaching::answers::{ANSWERS_LIMIT, VALUE_LIMIT};
use crate::teaching::demonstration::GESTURES_LIMIT;
use crate::teaching::routines::ROUTINES_LIMIT;
use crate::view::Text;

/// Why an answer, a routine, a demonstration or data rows were refused.
#[derive(Debug)]
pub enum TeachingError {
    Reply,
    Incomplete,
    Unreadable { text: String },
    ProvesNothing,
    Secret,
    NotCalled,
    Unusable(Text),
    Routine { name: String, fault: Fault },
    NoRoutine { name: String },
    TooManyAnswers,
    TooManyRoutines,
    Commands { path: PathBuf, cause: String },
    Closed,
    Stopped(Reason),
    TooManyGestures,
    NoRows,
    TooManyRows,
    RepeatedColumn { name: String },
    OtherColumns,
    UnusedRows { columns: String },
    Interval,
}

impl TeachingError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::Closed | Self::Stopped(_) | Self::Commands { .. } => ErrorKind::Conflict,
            Self::TooManyAnswers | Self::TooManyRoutines | Self::TooManyGestures | Self::TooManyRows => {
                ErrorKind::TooLarge
            }
            _ => ErrorKind::Invalid,
        }
    }

    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Closed => "no_demonstration",
            Self::Stopped(_) => "demonstration_stopped",
            Self::Commands { .. } => "bad_commands",
            _ if self.kind() == ErrorKind::TooLarge => "too_large",
            _ => "invalid_input",
        }
    }
}

impl Say for TeachingError {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Reply => say!(
                language,
                "이 질문에 맞지 않는 답입니다. 값은 입력란에만 {VALUE_LIMIT}자까지 넣을 수 있고, 증거는 1~20개를 고를 수 있습니다.",
                "That answer does not fit this question. A value needs a field and has up to {VALUE_LIMIT} characters, and a proof has 1 to 20 parts."
            ),
            Self::Incomplete => say!(
                language,
                "답이 덜 되었습니다. 화면에서 요소를 고르고, 입력하는 절차라면 값도 적어 주세요.",
                "The answer is not complete. Point at the element and, for a step that enters something, give the value."
            ),
            Self::Unreadable { text } => Fault::Proof(text.clone()).say(language),
            Self::ProvesNothing => say!(
                language,
                "기록된 화면에서 성립하지 않거나 절차 전에도 그랬던 것이라 증거가 되지 않습니다. 절차로 바뀐 것을 고르거나 문장으로 적어 주세요.",
                "That does not hold on the recorded screen, or was so before the step, and proves nothing. Pick something that the step changed, or write a sentence."
            ),
            Self::Secret => say!(
                language,
                "플레이북에는 비밀번호나 비밀 값을 적을 수 없습니다. 프로젝트의 비밀 값으로 등록하고 {{{{이름}}}}으로 적으세요.",
                "A playbook cannot hold a password or a secret. Make it a secret of the project, and write {{{{name}}}}."
            ),
            Self::NotCalled => say!(
                language,
                "이 문장은 루틴을 호출할 수 없습니다. 요소를 가리켜 답하거나, 이 문장이 들어 있는 루틴을 고치세요.",
                "This sentence cannot call a routine. Answer by pointing, or edit the routine that it is a step of."
            ),
            Self::Unusable(lacks) => lacks.say(language),
            Self::Routine { name, fault } if name.is_empty() => fault.say(language),
            Self::Routine { name, fault } => format!("“{name}” — {}", fault.say(language)),
            Self::NoRoutine { name } => say!(
                language,
                "데이터 행마다 실행할 루틴 “{name}”이(가) 플레이북에 없습니다. 이름을 확인하거나 데이터 행의 설정을 먼저 바꾸세요.",
                "The routine “{name}”, which is to run for each data row, is not in the playbook. Check its name, or change the data rows' setting first."
            ),
            Self::TooManyAnswers => say!(
                language,
                "답이 한도인 {ANSWERS_LIMIT}개에 이르렀습니다. 쓰지 않는 답을 철회하세요.",
                "The playbook has its limit of {ANSWERS_LIMIT} answers. Withdraw some that are not needed."
            ),
            Self::TooManyRoutines => say!(
                language,
                "루틴이 한도인 {ROUTINES_LIMIT}개를 넘습니다. 쓰지 않는 루틴을 삭제하세요.",
                "A project may have {ROUTINES_LIMIT} routines. Delete some that are not needed."
            ),
            Self::Commands { path, cause } => {
                let path = path.display();
                say!(
                    language,
                    "{path}의 명령 선언이 올바르지 않습니다 ({cause}). 파일을 고쳐 주세요.",
                    "The commands in {path} are not well formed ({cause}). Correct the file."
                )
            }
            Self::Closed => say!(
                language,
                "시연용 브라우저가 닫혔습니다. 시연을 다시 시작하세요.",
                "The live browser has been closed. Start the demonstration again."
            ),
            Self::Stopped(reason) => reason.say(language).trim_start_matches("“” — ").into(),
            Self::TooManyGestures => say!(
                language,
                "한 번에 보낼 수 있는 한도({GESTURES_LIMIT})를 넘습니다. 나누어 보내세요.",
                "That is over the limit of {GESTURES_LIMIT} at once. Send it in parts."
            ),
            Self::NoRows => say!(
                language,
                "데이터 행이 없습니다. 첫 줄에 열 이름을, 그 아래에 값을 적은 파일을 주세요.",
                "There are no data rows. Give a file with the columns' names in its first line and values below."
            ),
            Self::TooManyRows => say!(
                language,
                "데이터 행이 한도인 {ROWS_LIMIT}개를 넘습니다. 파일을 나누세요.",
                "A table may have {ROWS_LIMIT} data rows. Split it."
            ),
            Self::RepeatedColumn { name } => say!(
                language,
                "데이터 행에 “{name}” 열이 두 번 있습니다. 하나의 이름을 바꾸세요.",
                "The data rows have the column “{name}” twice. Rename one."
            ),
            Self::OtherColumns => say!(
                language,
                "추가할 행의 열이 어느 표와도 맞지 않습니다. 표의 열을 모두 채워 보내세요.",
                "A row's columns are not those of any table. Give it every column of its table."
            ),
            Self::UnusedRows { columns } => say!(
                language,
                "데이터 행의 열({columns})을 쓰는 케이스가 없습니다. 케이스에 {{{{열 이름}}}}을 적거나 --routine으로 루틴을 지정하세요.",
                "No case uses a column of the data rows ({columns}). Write {{{{column}}}} in a case, or name a routine with --routine."
            ),
            Self::Interval => say!(
                language,
                "간격이 범위를 벗어납니다. 0~{LONGEST_INTERVAL}초로 적으세요.",
                "The interval is out of range. Give 0 to {LONGEST_INTERVAL} seconds."
            ),
        }
    }
}
