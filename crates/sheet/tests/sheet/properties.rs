//! The table finder, on tables that are generated from a fixed seed.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rowcall_sheet::{FlatCase, Mapping};

use crate::drawing::{delimited, read, xlsx};

const HEADERS: [&[&str]; 8] = [
    &["TC ID", "No.", "Test Case #", "번호"],
    &["Module", "대분류", "구분"],
    &["Title", "Test Case", "테스트 항목", "케이스명"],
    &["Pre-conditions", "사전 조건", "전제조건"],
    &["Steps", "TEST STEPS", "시험절차", "수행 방법"],
    &["Expected Result", "기대 결과", "예상결과⏎(Expected)"],
    &["Status", "결과(P/F)"],
    &["Owner", "Sprint", "담당자"],
];
const ABOVE: &[&str] =
    &["", "Release checks", "Project | Shop | Author | QA", "Pass | 3 | Fail | 1", "ID | admin1", "※ 관리자로 수행"];

fn row(case: usize, column: usize) -> String {
    match column {
        0 => format!("T{case}"),
        1 => format!("Area {}", case / 2),
        2 => format!("Name of case {case}"),
        3 => "Signed in, with a cart; nothing else".to_owned(),
        4 => format!("1. Open list {case} now⏎2. Click \"Go\""),
        5 => format!("목록에 {case}건, 합계 표시"),
        6 => "Pass".to_owned(),
        _ => "Kim".to_owned(),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn a_table_reads_the_same_wherever_it_stands_and_however_it_is_saved(
        headers in HEADERS.map(select),
        order in Just((0..HEADERS.len()).collect::<Vec<_>>()).prop_shuffle(),
        above in prop::collection::vec(select(ABOVE), 0..5),
        indent in 0..3_usize,
        gaps in prop::collection::vec(0..3_usize, 1..8),
        delimiter in prop::option::of(select(&b",;\t"[..])),
    ) {
        let line = |cell: &dyn Fn(usize) -> String| {
            "|".repeat(indent) + &order.iter().map(|column| cell(*column)).collect::<Vec<_>>().join("|")
        };
        let mut lines: Vec<_> = above.iter().map(ToString::to_string).collect();
        lines.push(line(&|column| headers[column].to_owned()));
        let mut rows = Vec::new();
        for (case, gap) in gaps.iter().enumerate() {
            lines.extend(vec![String::new(); *gap]);
            lines.push(line(&|column| row(case, column)));
            rows.push(lines.len() as u32);
        }
        let drawing = lines.join("\n");
        let sheet = delimiter.map_or_else(|| read(xlsx(&drawing)), |delimiter| read(delimited(&drawing, delimiter)));

        prop_assert_eq!(sheet.cases.iter().map(|case| case.row).collect::<Vec<_>>(), rows);
        for (at, case) in sheet.cases.iter().map(FlatCase::from).enumerate() {
            prop_assert_eq!([case.id.unwrap(), &case.category[0], case.title.unwrap()], [0, 1, 2].map(|column| row(at, column)));
            prop_assert_eq!(case.precondition, [row(at, 3)]);
            prop_assert_eq!(case.steps, [&format!("Open list {at} now"), "Click \"Go\""]);
            prop_assert_eq!(case.expected, [row(at, 5)]);
        }
    }

    #[test]
    fn every_filled_row_under_a_header_is_in_a_case_or_is_listed(
        rows in prop::collection::vec(prop::collection::vec(select(&["", "", "", "7", "Click it", "1. Go⏎2. Stop", "<", "^", "Total", "Title", "Steps", "Expected", "Pass", "~Old"][..]), 5), 0..12),
        marked in 0..12_usize,
    ) {
        let mut lines = vec!["ID | Title | Steps | Expected | Status".to_owned()];
        lines.extend(rows.iter().map(|cells| cells.join("|")));
        let at = 1 + marked.min(rows.len());
        lines.insert(at, "99 | Needle | Press the needle | It moves |".to_owned());
        let sheet = read(xlsx(&lines.join("\n")));

        let row = at as u32 + 1;
        let mut items = sheet.cases.iter().flat_map(|case| case.steps.iter().chain(&case.expected));
        let is_read = sheet.cases.iter().any(|case| case.row == row) || items.any(|item| item.cell[1..] == row.to_string());
        let is_listed = sheet.skipped.iter().filter_map(|skipped| skipped.rows).any(|rows| (rows.first..=rows.last).contains(&row));
        prop_assert!(is_read != is_listed);
    }

    #[test]
    fn a_damaged_file_never_panics(file in select(&["looks.xls", "looks.ods", "looks.xlsx", "looks.xlsb"][..]), flips in prop::collection::vec(any::<(u16, u8)>(), 1..6)) {
        let mut bytes = crate::files::fixture(file);
        let length = bytes.len();
        flips.iter().for_each(|(at, byte)| bytes[usize::from(*at) % length] = *byte);
        if let Err(error) = rowcall_sheet::read(&bytes, &Mapping::default()) {
            prop_assert!(["damaged", "not_a_sheet", "too_large", "password_protected"].contains(&error.code()));
        }
    }
}
