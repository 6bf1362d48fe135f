//! What was observed for a claim. A finding is data, and is put into words here alone.

use serde::{Deserialize, Serialize};

use crate::{Language, Say, State, say};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Shows(String),
    /// The text is not there; `instead` is the nearest that is.
    Lacks {
        text: String,
        instead: Option<String>,
    },
    Value(String),
    State {
        name: String,
        state: State,
        is: bool,
    },
    Rows(usize),
    Total(u32),
    RowsAgree(usize),
    /// `position` is 1-based.
    RowDiffers {
        position: usize,
        value: String,
    },
    Order(Vec<String>),
    OutOfOrder {
        first: String,
        second: String,
    },
    OnPage(String),
    PageNumber(u32),
    Opened(String),
    NothingOpened,
    NoMessage,
    WentAway(String),
    StillThere(String),
    Changed {
        from: String,
        to: String,
    },
    Unchanged(String),
    Kept {
        typed: String,
        kept: String,
    },
    Downloaded(String),
    NoDownload,
    SignedIn(bool),
    NothingSent,
    Colour(String),

    // The rest say why a claim cannot be decided.
    NotIdentified(String),
    Ambiguous(Vec<String>),
    Resembles(String),
    ElsewhereOnly(String),
    AlreadyThere(String),
    NeverThere(String),
    /// The list has rows that the page does not show.
    MoreRows,
    /// Nothing fits this pattern.
    NoIdentifier(String),
    AtAnotherStep,
    /// A step used something that its words only partly name.
    Guessed {
        name: String,
        pressed: String,
    },
    /// The judge did not find it, and a model says that the screenshot shows it.
    SeenByModel(String),
    TooFewRows(usize),
    PartialList,
    NotReadBack,
    NoValue,
    FailedRequest(String),
    NotTheIntendedPage(String),
    Unsettled,
    NotRun,
    Unread(String),
    Vague,
    OffScreen,
    Note,
}

impl Finding {
    /// Nothing like it was found, as happens to words that are drawn and not written.
    pub fn is_a_miss(&self) -> bool {
        matches!(self, Self::Lacks { instead: None, .. } | Self::NothingOpened | Self::NoMessage)
    }
}

/// Quotes the first few.
pub(crate) fn listed(items: &[String]) -> String {
    let quoted: Vec<String> = items.iter().take(8).map(|item| format!("“{item}”")).collect();
    quoted.join(", ") + if items.len() > 8 { ", …" } else { "" }
}

impl Say for Finding {
    fn say(&self, language: Language) -> String {
        let words = self.words(language);
        // The dots would be taken for the app's own.
        match words.contains(crate::secrets::MASK) {
            true => say!(
                language,
                "{words} (점은 Rowcall이 가린 비밀번호)",
                "{words} (Rowcall put the dots over a password)"
            ),
            false => words,
        }
    }
}

impl Finding {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Shows(text) => say!(language, "“{text}” 표시됨", "Shows “{text}”"),
            Self::Lacks { text, instead: None } => say!(language, "“{text}” 없음", "“{text}” is not there"),
            Self::Lacks { text, instead: Some(instead) } => {
                say!(language, "“{text}” 대신 “{instead}” 표시됨", "Shows “{instead}”, not “{text}”")
            }
            Self::Value(value) if value.is_empty() => say!(language, "비어 있음", "It is empty"),
            Self::Value(value) => say!(language, "값은 “{value}”", "The value is “{value}”"),
            Self::State { name, state, is } => format!("“{name}” {}", state_words(*state, *is, language)),
            Self::Rows(1) => say!(language, "1건", "1 row"),
            Self::Rows(count) => say!(language, "{count}건", "{count} rows"),
            Self::Total(count) => say!(language, "총 {count}건으로 표시됨", "The stated total is {count}"),
            Self::RowsAgree(count) => say!(language, "{count}건 모두 맞음", "True of all {count} rows"),
            Self::RowDiffers { position, value } => {
                say!(language, "{position}번째 행은 “{value}”", "Row {position} has “{value}”")
            }
            Self::Order(items) => {
                let items = listed(items);
                say!(language, "순서: {items}", "The order is {items}")
            }
            Self::OutOfOrder { first, second } => {
                say!(language, "“{first}” 다음에 “{second}”", "“{first}” comes before “{second}”")
            }
            Self::OnPage(page) => say!(language, "현재 화면은 “{page}”", "The page is “{page}”"),
            Self::PageNumber(number) => say!(language, "현재 {number}페이지", "It is on page {number}"),
            Self::Opened(what) => say!(language, "“{what}” 열림", "“{what}” is open"),
            Self::NothingOpened => say!(language, "열린 것이 없음", "Nothing opened"),
            Self::NoMessage => say!(language, "그런 메시지가 나오지 않음", "No such message appeared"),
            Self::WentAway(what) => say!(language, "“{what}” 사라짐", "“{what}” is gone"),
            Self::StillThere(what) => say!(language, "“{what}” 그대로 있음", "“{what}” is still there"),
            Self::Changed { from, to } => {
                say!(language, "“{from}”에서 “{to}”(으)로 바뀜", "Changed from “{from}” to “{to}”")
            }
            Self::Unchanged(value) => say!(language, "“{value}” 그대로임", "Still “{value}”"),
            Self::Kept { typed, kept } => {
                let (typed, count) = (typed.chars().count(), kept.chars().count());
                say!(
                    language,
                    "입력한 {typed}자 중 {count}자가 남음: “{kept}”",
                    "Kept {count} of the {typed} characters typed: “{kept}”"
                )
            }
            Self::Downloaded(name) => say!(language, "“{name}” 다운로드됨", "Downloaded “{name}”"),
            Self::NoDownload => say!(language, "다운로드된 파일 없음", "Nothing was downloaded"),
            Self::SignedIn(true) => say!(language, "로그인된 상태", "Signed in"),
            Self::SignedIn(false) => say!(language, "로그인되지 않은 상태", "Not signed in"),
            Self::NothingSent => say!(language, "서버로 보낸 것이 없음", "Nothing was sent to the server"),
            Self::Colour(colour) => say!(language, "색상은 {colour}", "The colour is {colour}"),
            Self::NotIdentified(name) => say!(
                language,
                "화면의 무엇이 “{name}”인지 알 수 없습니다. 화면에 보이는 글자를 따옴표로 적어 주세요.",
                "It is not clear what “{name}” is on this screen. Quote its text as it is shown."
            ),
            Self::Ambiguous(candidates) => {
                let candidates = listed(candidates);
                say!(
                    language,
                    "해당하는 것이 여럿입니다: {candidates}. 어느 것인지 적어 주세요.",
                    "Several things fit: {candidates}. Say which is meant."
                )
            }
            Self::Resembles(text) => say!(
                language,
                "화면에는 “{text}”이(가) 있습니다. 같은 것인지 확인해 주세요.",
                "The screen has “{text}”. Check whether that is what is meant."
            ),
            Self::ElsewhereOnly(text) => say!(
                language,
                "“{text}”은(는) 보이지만 적힌 위치에 있는지 알 수 없습니다. 위치를 확인해 주세요.",
                "“{text}” is shown, but perhaps not where the sheet says. Check its place."
            ),
            Self::AlreadyThere(what) => say!(
                language,
                "“{what}”은(는) 절차 전에도 있었습니다. 절차의 결과인지 확인해 주세요.",
                "“{what}” was there before the step too. Check that it is the step's result."
            ),
            Self::NoIdentifier(pattern) => {
                say!(language, "{pattern} 형식의 번호가 나타나지 않았습니다", "No identifier like {pattern} appeared")
            }
            Self::MoreRows => say!(
                language,
                "목록에 보이지 않는 행이 더 있습니다. 먼저 검색하게 해 주세요.",
                "The list has more rows than it shows. Have it searched first."
            ),
            Self::NeverThere(what) => say!(
                language,
                "“{what}”은(는) 처음부터 보이지 않았습니다. 사전 조건을 확인해 주세요.",
                "“{what}” was never there. Check the precondition."
            ),
            Self::Guessed { name, pressed } => say!(
                language,
                "“{name}” 대신 “{pressed}”을(를) 사용했고 기대 결과가 나오지 않았습니다. 절차에 화면의 이름을 그대로 적어 주세요.",
                "“{pressed}” was used for “{name}”, and nothing expected followed. Write the label as it is shown."
            ),
            Self::SeenByModel(note) => say!(
                language,
                "페이지에서는 찾지 못했지만 모델은 스크린샷에 보인다고 합니다(“{note}”). 화면을 확인해 주세요.",
                "It was not found on the page, but a model says that the screenshot shows it (“{note}”). Look at the screen."
            ),
            Self::AtAnotherStep => say!(
                language,
                "다른 절차에서는 보였습니다. 어느 절차의 결과인지 “저장 시”처럼 적어 주세요.",
                "It was seen at another step. Say which step it belongs to, as in “Step 2:”."
            ),
            Self::TooFewRows(count) => say!(
                language,
                "{count}건으로는 판단할 수 없습니다. 값이 서로 다른 데이터를 더 준비해 주세요.",
                "{count} rows are too few to tell. Add test data with different values."
            ),
            Self::PartialList => say!(
                language,
                "목록의 일부만 보입니다. 검색으로 범위를 좁혀 주세요.",
                "Only part of the list is shown. Narrow it with a search."
            ),
            Self::NotReadBack => say!(
                language,
                "저장된 내용을 다시 읽어 확인하지 못했습니다. 목록이나 다시 연 화면에서 볼 내용을 적어 주세요.",
                "What was saved could not be read back. Say what the list or the reopened form should show."
            ),
            Self::NoValue => say!(
                language,
                "비교할 값을 알 수 없습니다. 기대하는 값을 적어 주세요.",
                "There is no value to compare with. Write the expected value."
            ),
            Self::FailedRequest(request) => say!(
                language,
                "요청이 실패한 화면입니다({request}). 화면을 확인해 주세요.",
                "A request behind this screen failed ({request}). Look at the screen."
            ),
            Self::NotTheIntendedPage(page) => say!(
                language,
                "“{page}” 화면으로는 없다는 것을 확인할 수 없습니다. 화면을 확인해 주세요.",
                "The page “{page}” cannot show that something is absent. Look at the screen."
            ),
            Self::Unsettled => say!(
                language,
                "화면이 아직 로딩 중이었습니다. 다시 실행해 주세요.",
                "The page was still loading. Run the case again."
            ),
            Self::NotRun => say!(language, "이 절차까지 실행되지 않음", "Its step did not run"),
            Self::Unread(words) => say!(
                language,
                "“{words}” 부분을 이해하지 못했습니다. 화면에 보여야 할 글자나 상태로 적어 주세요.",
                "“{words}” was not understood. Write the text or state that the screen should show."
            ),
            Self::Vague => say!(
                language,
                "사람이 보고 판단할 내용입니다. 화면을 확인해 주세요.",
                "Only a person can judge this. Look at the screen."
            ),
            Self::OffScreen => say!(
                language,
                "브라우저에서는 볼 수 없는 결과입니다. 직접 확인해 주세요.",
                "The browser cannot see this. Check it by hand."
            ),
            Self::Note => say!(language, "참고 사항이라 확인하지 않음", "A note; not checked"),
        }
    }
}

fn state_words(state: State, is: bool, language: Language) -> &'static str {
    let (korean, english) = match state {
        State::Enabled => (["활성", "비활성"], ["is enabled", "is disabled"]),
        State::Editable => (["수정 가능", "수정 불가"], ["can be edited", "cannot be edited"]),
        State::Selected => (["선택됨", "선택되지 않음"], ["is selected", "is not selected"]),
        State::Expanded => (["펼쳐짐", "접힘"], ["is expanded", "is collapsed"]),
        State::Focused => (["포커스 있음", "포커스 없음"], ["has the focus", "does not have the focus"]),
        State::Invalid => (["오류 표시 있음", "오류 표시 없음"], ["is marked invalid", "is not marked invalid"]),
        State::Required => (["필수", "필수 아님"], ["is required", "is not required"]),
        State::Masked => (["가려짐", "가려지지 않음"], ["is masked", "is not masked"]),
    };
    language.pick(korean, english)[usize::from(!is)]
}
