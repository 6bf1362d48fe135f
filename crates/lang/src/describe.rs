//! How a sentence was understood, in plain words for a tester.

mod things;

use rowcall_core::{Action, Check, Language, Predicate, Reading, ScrollTo, SortKey, State, Timing, say};
use things::{amount, describe_file, describe_pick, describe_side, describe_value};
pub use things::{describe_element, describe_target};

pub fn describe_action(action: &Action, language: Language) -> String {
    let it = |target| describe_target(target, language);
    let text = |value| describe_value(value, language);
    let field = |field: &Option<_>| match field {
        Some(field) => describe_target(field, language),
        None => say!(language, "입력란", "the field"),
    };
    let (korean, english, object) = match action {
        Action::Open(address) => ("열기", "Open", address.clone().unwrap_or(say!(language, "사이트", "the site"))),
        Action::Go(path) => ("이동", "Go to", path.iter().map(it).collect::<Vec<_>>().join(" > ")),
        Action::Click(target) => ("클릭", "Click", it(target)),
        Action::DoubleClick(target) => ("더블클릭", "Double-click", it(target)),
        Action::RightClick(target) => ("우클릭", "Right-click", it(target)),
        Action::Hover(target) => ("마우스 올리기", "Hover over", it(target)),
        Action::Drag { from, to } => ("끌어다 놓기", "Drag", format!("{} → {}", it(from), it(to))),
        Action::Enter { field: place, value } => ("입력", "Enter", put(text(value), field(place), language)),
        Action::Append { field: place, value } => ("덧붙여 입력", "Append", put(text(value), field(place), language)),
        Action::Choose { field, option } => ("선택", "Choose", put(text(option), it(field), language)),
        Action::Clear(target) => ("비우기", "Empty", it(target)),
        Action::Toggle { target, on: true } => ("체크", "Tick", it(target)),
        Action::Toggle { target, on: false } => ("체크 해제", "Untick", it(target)),
        Action::Expand(target) => ("펼치기", "Expand", it(target)),
        Action::Search { field: None, value } => ("검색", "Search for", text(value)),
        Action::Search { field: Some(field), value } => ("검색", "Search for", put(text(value), it(field), language)),
        Action::Submit => ("제출", "Submit", say!(language, "양식", "the form")),
        Action::Upload { field: place, file } => {
            ("첨부", "Attach", put(describe_file(file, language), field(place), language))
        }
        Action::Press { key, field: None } => ("키 누르기", "Press", key.clone()),
        Action::Press { key, field: Some(field) } => ("키 누르기", "Press", put(key.clone(), it(field), language)),
        Action::Scroll(ScrollTo::Edge(side)) => ("스크롤", "Scroll to the", describe_side(*side, language).into()),
        Action::Scroll(ScrollTo::Target(target)) => ("위치로 스크롤", "Scroll to", it(target)),
        Action::Wait { seconds } => ("대기", "Wait", say!(language, "{seconds}초", "{seconds} s")),
        Action::WaitFor(target) => ("표시까지 대기", "Wait for", it(target)),
        Action::ClickAway => ("바깥 영역 클릭", "Click outside", String::new()),
        Action::Back => ("뒤로 가기", "Go back", String::new()),
        Action::Forward => ("앞으로 가기", "Go forward", String::new()),
        Action::Reload => ("새로고침", "Reload the page", String::new()),
        Action::Resize { width, height } => ("크기로 창 조절", "Resize the window to", format!("{width}×{height}")),
        Action::SwitchWindow { newest: true } => ("새 탭으로 전환", "Switch to the new tab", String::new()),
        Action::SwitchWindow { newest: false } => ("처음 탭으로 전환", "Switch to the first tab", String::new()),
        Action::Answer { accept: true } => ("확인창 수락", "Accept the confirmation", String::new()),
        Action::Answer { accept: false } => ("확인창 취소", "Cancel the confirmation", String::new()),
        Action::Close(target) => ("닫기", "Close", it(target)),
        Action::SignIn(roles) if roles.is_empty() => ("로그인", "Sign in", String::new()),
        Action::SignIn(roles) => ("계정으로 로그인", "Sign in as", roles.join(" / ")),
        Action::SignInWith { user, password } => {
            ("정보로 로그인", "Sign in with", format!("{} / {}", text(user), text(password)))
        }
        Action::EnterCredentials { user, password } => {
            ("로그인 정보 입력", "Fill in the sign-in form with", format!("{} / {}", text(user), text(password)))
        }
        Action::SignOut => ("로그아웃", "Sign out", String::new()),
        Action::Look(target) => ("보기", "Look at", target.as_ref().map_or(say!(language, "화면", "the page"), it)),
        Action::Call { routine, arguments } => {
            let given: String = arguments.iter().map(|(name, value)| format!(", {name}: “{value}”")).collect();
            ("루틴 실행", "Run the routine", format!("“{routine}”{given}"))
        }
        Action::OffScreen => return say!(language, "브라우저 밖에서 하는 일", "Done outside the browser"),
        Action::Unread(words) => return not_understood(words, language),
    };
    say!(language, "{object} {korean}", "{english} {object}").trim().to_owned()
}

pub fn describe_reading(reading: &Reading, language: Language) -> String {
    match reading {
        Reading::Check(check) => describe_check(check, language),
        Reading::Note => say!(language, "참고 사항 (검사하지 않음)", "A note, not checked"),
        Reading::Vague => say!(language, "무엇을 볼지 정해지지 않음", "Names nothing to check"),
        Reading::OffScreen => say!(language, "브라우저에서 볼 수 없음", "Cannot be seen in the browser"),
        Reading::Unread(words) => not_understood(words, language),
    }
}

fn not_understood(words: &str, language: Language) -> String {
    say!(language, "이해하지 못한 말: {words}", "Not understood: {words}")
}

fn put(what: String, place: String, language: Language) -> String {
    say!(language, "{place}에 {what}", "{what} in {place}")
}

fn describe_check(check: &Check, language: Language) -> String {
    let subject = describe_target(&check.subject, language);
    let state = describe_predicate(&check.predicate, language);
    if let Some((verb, object)) = active(&check.predicate).filter(|_| language == Language::En) {
        return match (check.negated, check.timing) {
            (false, Timing::Plain) => format!("{subject} {verb}s {object}"),
            (false, Timing::Becomes) => format!("{subject} now {verb}s {object}"),
            (false, Timing::Stays) => format!("{subject} still {verb}s {object}"),
            (true, Timing::Plain) => format!("{subject} does not {verb} {object}"),
            (true, Timing::Becomes) => format!("{subject} no longer {verb}s {object}"),
            (true, Timing::Stays) => format!("{subject} still does not {verb} {object}"),
        };
    }
    match (check.negated, check.timing) {
        (false, Timing::Plain) => say!(language, "{subject}: {state}", "{subject} is {state}"),
        (false, Timing::Becomes) => say!(language, "{subject}: {state} (전과 달리)", "{subject} is now {state}"),
        (false, Timing::Stays) => say!(language, "{subject}: {state} (그대로)", "{subject} is still {state}"),
        (true, Timing::Plain) => say!(language, "{subject}: {state} 아님", "{subject} is not {state}"),
        (true, Timing::Becomes) => say!(language, "{subject}: 더는 {state} 아님", "{subject} is no longer {state}"),
        (true, Timing::Stays) => say!(language, "{subject}: 여전히 {state} 아님", "{subject} is still not {state}"),
    }
}

/// The English verb and object of a predicate that reads badly after "is".
fn active(predicate: &Predicate) -> Option<(&'static str, String)> {
    let english = Language::En;
    Some(match predicate {
        Predicate::Says(value) => ("show", describe_value(value, english)),
        Predicate::Matches(pattern) => ("show", format!("one identifier like {pattern}")),
        Predicate::Mentions(words) => ("mention", words.join(", ")),
        Predicate::Count(comparison, 1) => ("show", amount(*comparison, 1, " item", english)),
        Predicate::Count(comparison, count) => ("show", amount(*comparison, *count, " items", english)),
        Predicate::Total(1) => ("hold", "1 record in all".to_owned()),
        Predicate::Total(count) => ("hold", format!("{count} records in all")),
        _ => return None,
    })
}

/// Words that stand alone in Korean, and in English follow "is" unless the predicate is [`active`].
fn describe_predicate(predicate: &Predicate, language: Language) -> String {
    let text = |value| describe_value(value, language);
    let (korean, english, object) = match predicate {
        Predicate::Shown => ("표시", "shown", String::new()),
        Predicate::Gone => ("사라짐", "gone", String::new()),
        Predicate::Says(value) => return format!("{} 표시", text(value)),
        Predicate::Mentions(words) => return format!("{} 내용 언급", words.join(", ")),
        Predicate::Matches(pattern) => return format!("{pattern} 꼴의 식별자 하나 표시"),
        Predicate::Is(value) => ("일치", "equal to", text(value)),
        Predicate::Starts(value) => ("시작", "starting with", text(value)),
        Predicate::Ends(value) => ("끝", "ending with", text(value)),
        Predicate::Compares(comparison, value) => {
            let (korean, english) = match comparison {
                rowcall_core::Comparison::Exactly => ("같음", "equal to"),
                rowcall_core::Comparison::AtLeast => ("이상", "at least"),
                rowcall_core::Comparison::AtMost => ("이하", "at most"),
                rowcall_core::Comparison::MoreThan => ("초과", "more than"),
                rowcall_core::Comparison::FewerThan => ("미만", "less than"),
            };
            (korean, english, text(value))
        }
        Predicate::OneOf(values) => ("중 하나", "one of", values.iter().map(&text).collect::<Vec<_>>().join(", ")),
        Predicate::Between(from, to) => ("범위", "within", format!("{} ~ {}", text(from), text(to))),
        Predicate::Empty => ("빈 값", "empty", String::new()),
        Predicate::State(state) => return describe_state(*state, language).to_owned(),
        Predicate::Count(comparison, count) => return format!("{} 표시", amount(*comparison, *count, "건", language)),
        Predicate::Total(count) => return format!("총 {count}건"),
        Predicate::Changed => ("변경", "changed", String::new()),
        Predicate::Moves { up, by } => {
            let by = by.map(|by| say!(language, "{by}만큼", "by {by}")).unwrap_or_default();
            if *up { ("증가", "up", by) } else { ("감소", "down", by) }
        }
        Predicate::Sorted { descending, by } => {
            let order = match (by, descending) {
                (SortKey::Natural, false) => language.pick("오름차순", "ascending"),
                (SortKey::Natural, true) => language.pick("내림차순", "descending"),
                (SortKey::Date, false) => language.pick("오래된 순", "oldest first"),
                (SortKey::Date, true) => language.pick("최신순", "newest first"),
                (SortKey::Alphabet, false) => language.pick("가나다순", "A to Z"),
                (SortKey::Alphabet, true) => language.pick("가나다 역순", "Z to A"),
            };
            ("정렬", "sorted", order.to_owned())
        }
        Predicate::InOrder(items) => ("순서", "in the order", items.join(", ")),
        Predicate::OnPage(pick) => {
            let which = describe_pick(*pick, language);
            return say!(language, "{which} 페이지", "on its {which} page");
        }
        Predicate::Limited { max: Some(max) } => {
            return say!(language, "{max}자로 제한", "limited to {max} characters");
        }
        Predicate::Limited { max: None } => ("입력 거부", "refusing the input", String::new()),
        Predicate::Downloaded => ("다운로드", "downloaded", String::new()),
        Predicate::SignedIn => ("로그인 상태", "signed in", String::new()),
        Predicate::Saved => ("저장", "saved", String::new()),
        Predicate::Coloured(colour) => ("색", "coloured", colour.clone()),
    };
    say!(language, "{object} {korean}", "{english} {object}").trim().to_owned()
}

fn describe_state(state: State, language: Language) -> &'static str {
    match state {
        State::Enabled => language.pick("활성", "enabled"),
        State::Editable => language.pick("수정 가능", "editable"),
        State::Selected => language.pick("선택", "selected"),
        State::Expanded => language.pick("펼침", "expanded"),
        State::Focused => language.pick("포커스", "focused"),
        State::Invalid => language.pick("오류 표시", "marked invalid"),
        State::Required => language.pick("필수", "required"),
        State::Masked => language.pick("마스킹", "masked"),
    }
}
