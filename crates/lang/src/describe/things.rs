//! Targets and values in plain words.

use rowcall_core::{
    Alphabet, Comparison, FileSpec, Fingerprint, InputClass, Kind, Language, Part, Pick, Side, Target, Value, say,
};

pub fn describe_target(target: &Target, language: Language) -> String {
    if let Some(pin) = &target.pin {
        return describe_element(pin, language);
    }
    let sides = target.sides.iter().map(|side| describe_side(*side, language).to_owned());
    let pick = target.pick.map(|pick| describe_pick(pick, language));
    let name = target.name.as_ref().map(|name| format!("“{name}”"));
    let kind =
        target.kind.or(name.is_none().then_some(Kind::Page)).map(|kind| describe_kind(kind, language).to_owned());
    let mut words = sides.chain(pick).chain(name).chain(kind).collect::<Vec<_>>().join(" ");
    if let Some(near) = target.near.as_deref().map(|near| describe_target(near, language)) {
        words = say!(language, "{near} 옆 {words}", "{words} next to {near}");
    }
    if let Some(scope) = target.within.as_deref().map(|scope| describe_target(scope, language)) {
        words = say!(language, "{scope}의 {words}", "{words} in {scope}");
    }
    words
}

pub fn describe_element(element: &Fingerprint, language: Language) -> String {
    let Fingerprint { name, row, .. } = element;
    let beside = element.nearby.first().filter(|_| row.is_none() && (name.is_empty() || element.twins > 0));
    let (korean, english) = match element.role {
        _ if !name.is_empty() => (format!("“{name}”"), format!("“{name}”")),
        Part::Control => ("아이콘".into(), "the icon".into()),
        Part::Field => ("입력란".into(), "the field".into()),
        Part::Toggle => ("체크박스".into(), "the checkbox".into()),
        Part::Text => ("값".into(), "the value".into()),
    };
    match (row, beside) {
        (Some(row), _) => say!(language, "“{row}” 행의 {korean}", "{english} in the “{row}” row"),
        (_, Some(words)) => say!(language, "“{words}” 옆 {korean}", "{english} next to “{words}”"),
        _ => language.pick(korean, english),
    }
}

fn describe_kind(kind: Kind, language: Language) -> &'static str {
    let (korean, english) = match kind {
        Kind::Address => ("주소", "address"),
        Kind::WindowTitle => ("탭 제목", "tab title"),
        Kind::Placeholder => ("입력 안내", "placeholder"),
        Kind::Reply => ("응답", "reply"),
        Kind::Page => ("화면", "page"),
        Kind::Window => ("새 창", "window"),
        Kind::Dialog => ("팝업", "dialog"),
        Kind::Calendar => ("달력", "calendar"),
        Kind::Toast => ("토스트", "toast"),
        Kind::Tooltip => ("툴팁", "tooltip"),
        Kind::Message => ("메시지", "message"),
        Kind::ErrorMessage => ("오류 메시지", "error message"),
        Kind::SuccessMessage => ("성공 메시지", "success message"),
        Kind::Menu => ("메뉴", "menu"),
        Kind::Area => ("영역", "area"),
        Kind::Card => ("카드", "card"),
        Kind::Breadcrumb => ("현재 위치", "breadcrumb"),
        Kind::Pager => ("페이지 번호", "pager"),
        Kind::List => ("목록", "list"),
        Kind::Row => ("행", "row"),
        Kind::Column => ("컬럼", "column"),
        Kind::Heading => ("제목", "heading"),
        Kind::Badge => ("배지", "badge"),
        Kind::Image => ("이미지", "image"),
        Kind::Button => ("버튼", "button"),
        Kind::Link => ("링크", "link"),
        Kind::Tab => ("탭", "tab"),
        Kind::Icon => ("아이콘", "icon"),
        Kind::Field => ("입력란", "field"),
        Kind::SearchBox => ("검색창", "search box"),
        Kind::Select => ("드롭다운", "dropdown"),
        Kind::Option => ("옵션", "option"),
        Kind::Checkbox => ("체크박스", "checkbox"),
        Kind::Radio => ("라디오 버튼", "radio button"),
        Kind::Switch => ("스위치", "switch"),
        Kind::File => ("파일", "file"),
    };
    language.pick(korean, english)
}

pub(super) fn describe_side(side: Side, language: Language) -> &'static str {
    match side {
        Side::Top => language.pick("상단", "top"),
        Side::Bottom => language.pick("하단", "bottom"),
        Side::Left => language.pick("좌측", "left"),
        Side::Right => language.pick("우측", "right"),
    }
}

pub(super) fn describe_pick(pick: Pick, language: Language) -> String {
    match pick {
        Pick::Nth(1) | Pick::Any => say!(language, "첫 번째", "first"),
        Pick::Nth(position) => say!(language, "{position}번째", "no. {position}"),
        Pick::Last => say!(language, "마지막", "last"),
        Pick::All => say!(language, "모든", "every"),
        Pick::New => say!(language, "새로 생긴", "the new"),
        Pick::That => say!(language, "해당", "that"),
    }
}

pub(super) fn describe_value(value: &Value, language: Language) -> String {
    let account = |role: &Option<String>| role.clone().unwrap_or(say!(language, "계정", "the account"));
    match value {
        Value::Text(text) | Value::Quoted(text) => format!("“{text}”"),
        Value::Entered { field: Some(field) } => say!(language, "{field}에 입력한 값", "what was entered in {field}"),
        Value::Entered { field: None } => say!(language, "입력한 값", "what was entered"),
        Value::Picked => say!(language, "선택한 행의 값", "what the picked row showed"),
        Value::DaysFromToday(0) => say!(language, "오늘 날짜", "today's date"),
        Value::DaysFromToday(days) => say!(language, "오늘 {days:+}일", "today {days:+} days"),
        Value::DayOfThisMonth(day) => say!(language, "이번 달 {day}일", "day {day} of this month"),
        Value::User { role } => account(role) + language.pick("의 아이디", "'s user name"),
        Value::Password { role } => account(role) + language.pick("의 비밀번호", "'s password"),
        Value::Generated(class) => describe_class(class, language),
        Value::Unstated => say!(language, "정해진 값", "its value"),
    }
}

fn describe_class(class: &InputClass, language: Language) -> String {
    match class {
        InputClass::Any => say!(language, "임의의 값", "any text"),
        InputClass::Malformed => say!(language, "형식에 맞지 않는 값", "a malformed value"),
        InputClass::Unmatched => say!(language, "일치하지 않는 값", "a value that matches nothing"),
        InputClass::EarlierDate => say!(language, "더 이른 날짜", "an earlier date"),
        InputClass::LaterDate => say!(language, "더 늦은 날짜", "a later date"),
        InputClass::Characters { alphabets, length } => {
            let alphabets: Vec<_> = alphabets.iter().map(|alphabet| describe_alphabet(*alphabet, language)).collect();
            let unit = language.pick("자", " characters");
            match (length.map(|(comparison, count)| amount(comparison, count, unit, language)), alphabets.join(", ")) {
                (Some(length), alphabets) if alphabets.is_empty() => length,
                (Some(length), alphabets) => format!("{length} ({alphabets})"),
                (None, alphabets) => alphabets,
            }
        }
    }
}

fn describe_alphabet(alphabet: Alphabet, language: Language) -> &'static str {
    match alphabet {
        Alphabet::Lowercase => language.pick("영문 소문자", "lower-case letters"),
        Alphabet::Uppercase => language.pick("영문 대문자", "capital letters"),
        Alphabet::Hangul => language.pick("한글", "Hangul"),
        Alphabet::Digits => language.pick("숫자", "digits"),
        Alphabet::Symbols => language.pick("특수문자", "special characters"),
        Alphabet::Spaces => language.pick("공백", "spaces"),
    }
}

pub(super) fn amount(comparison: Comparison, count: u32, unit: &str, language: Language) -> String {
    match comparison {
        Comparison::Exactly => format!("{count}{unit}"),
        Comparison::AtLeast => say!(language, "{count}{unit} 이상", "at least {count}{unit}"),
        Comparison::AtMost => say!(language, "{count}{unit} 이하", "at most {count}{unit}"),
        Comparison::MoreThan => say!(language, "{count}{unit} 초과", "more than {count}{unit}"),
        Comparison::FewerThan => say!(language, "{count}{unit} 미만", "fewer than {count}{unit}"),
    }
}

pub(super) fn describe_file(file: &FileSpec, language: Language) -> String {
    match file {
        FileSpec::Named(name) => format!("“{name}”"),
        FileSpec::Generated { extension, bytes } => {
            let extension = extension.as_ref().map(|extension| format!(".{extension} ")).unwrap_or_default();
            let size = bytes.map(|bytes| format!(" ({} KB)", bytes.div_ceil(1024))).unwrap_or_default();
            say!(language, "임의의 {extension}파일{size}", "a generated {extension}file{size}")
        }
    }
}
