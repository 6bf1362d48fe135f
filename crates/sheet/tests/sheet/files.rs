//! The same cases from every kind of file, or a message that names the cause.

use std::path::Path;

use expect_test::expect;
use rowcall_core::{Language, Say};
use rowcall_sheet::{Mapping, Note, SheetError};

use crate::drawing::{self, delimited, read, reading, workbook, worksheet, xlsx, zip};

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/sheets").join(name)).unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> SheetError {
    rowcall_sheet::read(bytes.as_ref(), &Mapping::default()).unwrap_err()
}

#[test]
fn workbooks_read_as_their_cells_are_shown() {
    let sheet = read(fixture("looks.xlsx"));
    expect![[r#"
        row 2, id 1, title 날짜, in 주문, Pass
          do: 날짜 입력 | 저장 & 닫기
          data: 2025-03-04 | 8801234567890
          expect: 저장됨
        row 3, id 2, title 금액, in 주문, Fail
          do: 금액 입력
          data: 1,234,567.50 | 12.5%
          expect: 0.3
        row 4, id 3, title 시각, in 주문, Hidden
          do: 시각 입력
          data: 09:05 | 00042
          expect: 표시됨
        row 5, id 4, title 주소, in 배송, Struck
          do: 주소 입력
          data: 3,000원 | 12월 25일
          expect: 저장됨
        skipped 초안: HiddenTab
    "#]]
    .assert_eq(&reading(&sheet));
    for other in ["looks.xls", "looks.ods"] {
        assert_eq!(reading(&read(fixture(other))), reading(&sheet), "{other}");
    }
}

#[test]
fn xlsb_gives_values_and_says_so() {
    let sheet = read(fixture("looks.xlsb"));
    assert_eq!(sheet.cases[0].hash, read(fixture("looks.xlsx")).cases[0].hash);
    assert_eq!((sheet.cases.len(), &sheet.cases[1].category[0][..]), (4, "주문"));
    assert!(sheet.notes.contains(&Note::ValuesOnly));
}

#[test]
fn struck_words_and_broken_formulas_are_pointed_out() {
    let runs = "<r x='a>\"b'><!-- <t> --><t\n>Cl&#105;ck </t ></r><r><rPr><strike/></rPr><t>Buy</t></r><r><rPr/><t>Pay_x000D_\nWait</t></r><rPh><t>x</t></rPh>";
    let tab = worksheet("Title | Steps | Expected\nPay | RUNS | FORMULA")
        .replace("<t>RUNS</t>", runs)
        .replace(r#" t="inlineStr"><is><t>FORMULA</t></is>"#, "><f>A2</f><v/>");
    expect![[r#"
        row 2, title Pay
          do: Click Pay | Wait
        {"kind":"broken_cell","tab":"T","cell":"C2"}
        {"kind":"struck_text","tab":"T","cell":"B2"}
    "#]]
    .assert_eq(&reading(&read(workbook(&[("T", false, tab)]))));
}

#[test]
fn a_long_workbook_loses_nothing_between_the_blocks_that_it_is_parsed_in() {
    let step = |case: usize| format!("{} & \"확인\" 클릭", "가&".repeat(case % 97));
    let rows: String = (0..1500).map(|case| format!("\n{} | 열림", step(case))).collect();
    let steps =
        read(xlsx(&format!("절차 | 기대 결과{rows}"))).cases.into_iter().map(|mut case| case.steps.remove(0).text);
    assert!(steps.eq((0..1500).map(|case| step(case).trim().to_owned())));
}

#[test]
fn text_files_read_alike_in_every_encoding_and_dialect() {
    let drawing = "주문 시험\n\n번호 | 절차 | 기대 결과\n1 | 1. 주문, 결제 클릭⏎2. \"똠방\" 입력 | 완료; 목록 이동";
    let wanted = reading(&read(xlsx(drawing)));
    assert!(wanted.starts_with("row 4, id 1\n  do: 주문, 결제 클릭 | \"똠방\" 입력"));
    for delimiter in *b",;\t" {
        let text = delimited(drawing, delimiter);
        let windows = text.replace('\n', "\r\n");
        let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let cp949 = encoding_rs::EUC_KR.encode(&windows).0.into_owned();
        let decomposed: String = unicode_normalization::UnicodeNormalization::nfd(&*text).collect();
        for bytes in
            [utf16, cp949, decomposed.into(), format!("\u{feff}{text}").into(), text.replace('\n', "\r").into()]
        {
            assert_eq!(reading(&read(bytes)), wanted, "{}", char::from(delimiter));
        }
    }
}

#[test]
fn pasted_cells_keep_their_quotes_and_their_rows() {
    let sheet = read("Steps\tExpected\n\n\nClick Save\t\"Saved\" is shown\n\"Open\nClose\"\tIt closes");
    expect![[r#"
        row 4
          do: Click Save
          expect: "Saved" is shown
        row 5
          do: Open | Close
          expect: It closes
    "#]]
    .assert_eq(&reading(&sheet));
}

#[test]
fn exports_tie_their_lined_up_lists() {
    let suites = "id | title | steps_actions | steps_result | suite_id | suite_parent_id | suite\n\
        | | | | 1 | | Shop\n| | | | 2 | 1 | Cart\n\
        5 | Add | 1. \"Open it\"⏎2. \"Click \"Add\"\" | 1. \"\"⏎2. \"One item\" | 2 | 1 | Cart";
    let paths = "ID | Title | Section | Section Hierarchy | Steps | Steps (Step) | Steps (Expected Result)\n\
        C1 | Add | Cart | Shop > Cart | Open it⏎Expected Result:⏎Empty | Open it⏎Add | Empty⏎One item";
    let read = [suites, paths].map(|drawing| reading(&read(delimited(drawing, b','))));
    expect![[r#"
        row 4, id 5, title Add, in Shop > Cart
          do: Open it | Click "Add"
          expect: One item @2
        skipped 2-2: Section
        skipped 3-3: Section
        row 2, id C1, title Add, in Shop > Cart
          do: Open it | Add
          expect: Empty @1 | One item @2
    "#]]
    .assert_eq(&read.concat());
}

#[test]
fn testlink_xml_is_read_and_other_xml_is_not() {
    let step = |number, action, result| {
        format!(
            "<step><step_number>{number}</step_number><actions><![CDATA[<p>{action}</p>]]></actions><expectedresults>{result}</expectedresults></step>"
        )
    };
    let steps = step(1, "Open it", "") + &step(2, "Click &quot;Add&quot;", "One item");
    let export = format!(
        r#"<?xml version="1.0"?><testsuite name=""><testsuite name="Shop"><testsuite name="Cart"><testcase name="Add">
        <externalid>4</externalid><preconditions>Signed in</preconditions><steps>{steps}</steps></testcase></testsuite></testsuite></testsuite>"#
    );
    expect![[r#"
        row 2, id 4, title Add, in Shop > Cart
          given: Signed in
          do: Open it | Click "Add"
          expect: One item @2
    "#]]
    .assert_eq(&read(export).cases.iter().map(drawing::case).collect::<String>());
    assert_eq!(error(r#"<?xml version="1.0"?><testsuite><testcase name="a"/></testsuite>"#), SheetError::NotASheet);
}

#[test]
fn what_cannot_be_read_says_why() {
    let mut container = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    container.create_stream("EncryptedPackage").unwrap();
    let encrypted_ods = zip(&[("content.xml", "?"), ("META-INF/manifest.xml", "<m><encryption-data/></m>")]);
    let whole = xlsx("Steps | Expected\nGo | Gone");
    let cases = [
        (container.into_inner().into_inner(), "password_protected"),
        (encrypted_ods, "password_protected"),
        (b" \n".to_vec(), "empty_file"),
        (b"%PDF-1.7".to_vec(), "not_a_sheet"),
        (b"\x89PNG\r\n\x1a\n\0\0".to_vec(), "not_a_sheet"),
        (b"<!DOCTYPE html><p>Sign in".to_vec(), "not_a_sheet"),
        (zip(&[("word/document.xml", "<d/>")]), "not_a_sheet"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (b"Steps,Expected\nGo,\"Gone\nStay,Here\n".to_vec(), "unclosed_quote"),
    ];
    for (bytes, code) in cases {
        let error = error(bytes);
        assert_eq!((error.code(), &serde_json::to_value(&error).unwrap()["code"]), (code, &code.into()));
        assert_ne!(error.say(Language::Ko), error.say(Language::En));
    }
}
