//! The rewrites that are proposed for sentences that would not run.

use expect_test::expect;
use rowcall_core::Language;
use rowcall_lang::{Part, suggest_rewrite};

#[test]
fn a_rewrite_uses_the_sentences_own_words() {
    let sentences = [
        ("쿠폰을 등록한다", Part::Step, Language::Ko),
        ("2초 이내에 목록이 표시된다.", Part::Expectation, Language::Ko),
        ("날짜가 YYYY-MM-DD 형식으로 표시된다.", Part::Expectation, Language::Ko),
        ("정상 작동", Part::Expectation, Language::Ko),
        ("Click Save if it is enabled", Part::Step, Language::En),
        ("If the cart is empty, the Checkout button is disabled", Part::Expectation, Language::En),
        ("Prices should be displayed properly", Part::Expectation, Language::En),
        ("Filters should be reset", Part::Expectation, Language::En),
    ];
    let rewrites = sentences
        .map(|(text, part, language)| format!("{text} => {}\n", suggest_rewrite(text, part, language).unwrap()));
    expect![[r#"
        쿠폰을 등록한다 => [쿠폰 등록] 버튼 클릭
        2초 이내에 목록이 표시된다. => 목록이 표시된다
        날짜가 YYYY-MM-DD 형식으로 표시된다. => 날짜 값이 "…"로 표시된다
        정상 작동 => "…" 문구가 표시된다
        Click Save if it is enabled => Click Save
        If the cart is empty, the Checkout button is disabled => The Checkout button is disabled
        Prices should be displayed properly => Prices is "…"
        Filters should be reset => The "…" field is empty
    "#]]
    .assert_eq(&rewrites.concat());
}

#[test]
fn nothing_is_proposed_for_what_runs_or_cannot_be_seen() {
    assert_eq!(suggest_rewrite("[저장] 버튼을 클릭한다.", Part::Step, Language::Ko), None);
    assert_eq!(suggest_rewrite("The dialog closes", Part::Expectation, Language::En), None);
    assert_eq!(suggest_rewrite("A receipt mail should be received", Part::Expectation, Language::En), None);
}
