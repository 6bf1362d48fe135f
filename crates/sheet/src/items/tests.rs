use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Details are written `- text` and notes `* text`.
#[track_caller]
fn check(cell: &str, wanted: &[&str]) {
    let show = |piece: Piece| match piece.kind {
        ItemKind::Main => piece.text,
        ItemKind::Detail => format!("- {}", piece.text),
        ItemKind::Note => format!("* {}", piece.text),
    };
    assert_eq!(split(cell, Content::Sentences).into_iter().map(show).collect::<Vec<_>>(), wanted);
}

#[test]
fn lines_under_a_numbered_item_are_its_details_and_notes() {
    check(
        "1. 팝업 표시\n- 저장했습니다.\n2. 목록 이동\n* 관리자만\n※ 2초 뒤",
        &["팝업 표시", "- 저장했습니다.", "목록 이동", "* 관리자만", "* 2초 뒤"],
    );
    check(
        "1. A dialog opens\nDelete this file?\na. Yes\nb. No",
        &["A dialog opens", "- Delete this file?", "- Yes", "- No"],
    );
    check("The menu lists\n- Open\n- None", &["The menu lists", "- Open", "- None"]);
    check("The menu lists:\nOpen\nClose", &["The menu lists:", "- Open", "- Close"]);
}

#[test]
fn a_cell_of_bullets_has_main_items() {
    check("- One\n - Two\n    - Inner\n• Other", &["One", "Two", "- Inner", "- Other"]);
    check("* One\n* Two", &["One", "Two"]);
    check("→ One\n→ Two", &["One", "Two"]);
    check("- One\n* Aside", &["One", "* Aside"]);
}

#[test]
fn a_wrapped_sentence_is_one_item() {
    check("1. The row is saved and\nlisted first\n2. It is bold", &["The row is saved and listed first", "It is bold"]);
    check("1. \"Try again\nlater\" is shown", &["\"Try again later\" is shown"]);
    check("1. 저장을 누르면\n창이 닫힌다", &["저장을 누르면 창이 닫힌다"]);
    check("User is logged in\nCart is empty", &["User is logged in", "Cart is empty"]);
}

#[test]
fn values_are_not_markers() {
    for cell in [
        "-4",
        "1.5 kg is shown",
        "2025. 3. 4. 표시",
        "10:30 is chosen",
        "3-digit codes fail",
        "1:1 문의 클릭",
        "> 버튼 선택",
        "****",
    ] {
        check(cell, &[cell]);
    }
    check("1.5\n2.5", &["1.5", "2.5"]);
    check("1.10자 입력\n2.저장\n3.20자 입력", &["10자 입력", "저장", "20자 입력"]);
    check("1. Go to page 2. Click Next", &["Go to page 2. Click Next"]);
    check("1. Add 2. Then pay\n2. Leave", &["Add 2. Then pay", "Leave"]);
    check("1. Type \"a 2. b\" 2. Save", &["Type \"a 2. b\"", "Save"]);
    check("The columns are Name | Size | Date", &["The columns are Name | Size | Date"]);
}

#[test]
fn sub_numbers_keep_their_parent() {
    let pieces = split("1. Open\n1-1. Look\n2. Fill\n2.1 Name\n1) First\n3. Save", Content::Sentences);
    let read: Vec<_> = pieces.iter().map(|piece| (piece.number.unwrap(), piece.text.as_str())).collect();
    assert_eq!(read, [(1, "Open"), (1, "Look"), (2, "Fill"), (2, "Name"), (2, "First"), (3, "Save")]);
}

#[test]
fn tags_go_only_from_a_cell_that_is_all_html() {
    check("<p>Open <b>Bills</b></p><ul><li>Tom &amp; Ann</li></ul>", &["Open Bills", "Tom & Ann"]);
    check("1. Open<br>2. Type <b>x</b><br>", &["Open", "Type <b>x</b><br>"]);
    assert_eq!(split("<p>x</p>", Content::Values)[0].text, "<p>x</p>");
}

#[test]
fn placeholders_give_no_item() {
    for cell in ["N/A", "n.a.", "-", "/", "None", "해당 없음", "1. N/A", "1."] {
        check(cell, &[]);
    }
}

fn marked(style: usize, number: usize, text: &str) -> String {
    match style {
        0 => format!("{number}. {text}"),
        1 => format!("{number}){text}"),
        2 => format!("({number}) {text}"),
        3 => format!("{number}- {text}"),
        4 => format!("Step {number}: {text}"),
        _ => format!("{} {text}", char::from_u32('①' as u32 + number as u32 - 1).unwrap()),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::with_cases(1000) })]

    #[test]
    fn a_numbered_list_comes_back_however_it_is_written(
        texts in prop::collection::vec("(Click|Open|저장|\"Go\")( (menu|12|3\\.5|버튼|a-b|\\[확인\\]|->)){0,3} (now|클릭|done\\.)", 1..15),
        style in 0..6_usize,
        gap in prop::sample::select(vec!["\n", "\n\n", "\n  ", " ", "     ", " | ", "; "]),
    ) {
        let cell: Vec<_> = texts.iter().enumerate().map(|(at, text)| marked(style, at + 1, text)).collect();
        let pieces = split(&cell.join(gap), Content::Sentences);
        let read: Vec<_> = pieces.iter().map(|piece| (&piece.text, piece.number, piece.kind)).collect();
        let wanted: Vec<_> = texts.iter().zip(1..).map(|(text, number)| (text, Some(number), ItemKind::Main)).collect();
        prop_assert_eq!(read, wanted);
    }

    #[test]
    fn no_word_is_lost_or_moved(cell in "([0-9]{1,3}|[-.)(*|:>\"※①→•] ?| |\n|Q|줄){0,40}") {
        let words = |text: &str| text.chars().filter(|found| matches!(found, 'Q' | '줄')).collect::<String>();
        let pieces = split(&cell, Content::Sentences);
        prop_assert_eq!(pieces.iter().map(|piece| words(&piece.text)).collect::<String>(), words(&cell));
        prop_assert!(pieces.iter().all(|piece| !piece.text.is_empty() && piece.text.trim() == piece.text));
    }
}
