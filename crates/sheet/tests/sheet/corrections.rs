use expect_test::expect;
use rowcall_sheet::{ColumnRole, Sheet};
use serde_json::{Value, json};

use crate::drawing::{reading, xlsx};

fn read(drawing: &str, mapping: Value) -> Sheet {
    rowcall_sheet::read(&xlsx(drawing), &serde_json::from_value(mapping).unwrap()).unwrap()
}

#[test]
fn columns_are_shown_with_names_that_a_correction_can_use() {
    let drawing = "Title | Steps | Memo | Memo |\nPay | Click Pay | Paid | old | x\nBuy | Click Buy | Paid";
    let columns = read(drawing, json!({})).tables.remove(0).columns;
    let shown: Vec<_> = columns.iter().map(|column| (&*column.letter, &*column.header, column.samples.len())).collect();
    assert_eq!(shown, [("A", "Title", 2), ("B", "Steps", 2), ("C", "Memo", 1), ("D", "Memo (2)", 1), ("E", "(E)", 1)]);

    let choices = json!([
        { "tab": "Cases", "header": "Memo", "role": "expected" },
        { "header": "Memo", "role": "data" },
        { "header": "Memo (2)", "role": "ignored" },
        { "tab": "Cases", "header": "Gone", "role": "steps" },
    ]);
    let sheet = read(drawing, json!({ "columns": choices }));
    assert_eq!(sheet.tables[0].columns[2].role, ColumnRole::Expected);
    assert_eq!(sheet.cases[1].expected[0].cell, "C3");
    expect![[r#"
        row 2, title Pay
          do: Click Pay
          expect: Paid
        row 3, title Buy
          do: Click Buy
          expect: Paid
        {"kind":"unused_choice","tab":"Cases","header":"Gone"}
    "#]]
    .assert_eq(&reading(&sheet));
}

#[test]
fn tabs_can_be_left_out_or_brought_in() {
    let table = "Title | Steps | Expected\nPay | Click Pay | Paid";
    let drawing = format!("@ One\n{table}\n@! Two\n{table}\n@ Bugs\n{table}");
    let tabs = |sheet: Sheet| sheet.cases.into_iter().map(|case| case.tab.unwrap()).collect::<Vec<_>>();
    assert_eq!(tabs(read(&drawing, json!({}))), ["One"]);
    let choices = json!([{ "tab": "One", "include": false }, { "tab": "Two", "include": true }, { "tab": "Bugs", "include": true }]);
    assert_eq!(tabs(read(&drawing, json!({ "tabs": choices }))), ["Two", "Bugs"]);
}

#[test]
fn a_table_that_was_not_found_can_be_pointed_at() {
    let drawing = "Prüfungen\nAblauf | Soll\nSpeichern | Gespeichert";
    expect![[r#"
        skipped Cases: NoHeader
    "#]]
    .assert_eq(&reading(&read(drawing, json!({}))));

    let columns = json!([{ "header": "Ablauf", "role": "steps" }, { "header": "Soll", "role": "expected" }]);
    let named = read(drawing, json!({ "tabs": [{ "tab": "Cases", "header_row": 2 }], "columns": columns }));
    expect![[r#"
        row 3
          do: Speichern
          expect: Gespeichert
        skipped 1-1: OutsideTable
    "#]]
    .assert_eq(&reading(&named));

    let columns = json!([{ "header": "(A)", "role": "steps" }, { "header": "(B)", "role": "expected" }]);
    let headless =
        read("Speichern | Gespeichert", json!({ "tabs": [{ "tab": "Cases", "header_row": 0 }], "columns": columns }));
    expect![[r#"
        row 1
          do: Speichern
          expect: Gespeichert
    "#]]
    .assert_eq(&reading(&headless));
}
