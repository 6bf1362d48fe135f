//! Each output is read back by a library that had no part in writing it.

use std::fs::{self, File};
use std::io::{Cursor, Read};

use calamine::{Reader, Xlsx};
use rowcall_report::bundle::Packer;
use serde_json::{Value, json};

use crate::fixture::{CANARY, FAILS, PASSES, REPEATS_PASSWORD, Row, UNREAD};
use crate::{Desk, finish};

const SLY: &str = "=1+1</td><script>alert(1)</script>]]>&amp;";
const HOSTILE: Row = ["T-6", SLY, "Open /notice", r#"The Total is "5""#];

impl Desk {
    fn output(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join("out").join(name)).unwrap()
    }

    async fn verify(&self, bundle: &[u8]) -> (Option<i32>, Value) {
        fs::write(self.folder.path().join("given.zip"), bundle).unwrap();
        let ended = finish(self.rowcall("verify given.zip --json")).await;
        (ended.code, serde_json::from_str::<Value>(&ended.out).unwrap_or_default()["outcome"].take())
    }
}

fn unzipped(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        files.push((
            String::from_utf8_lossy(file.name_raw()).into(),
            zstd::decode_all(content.as_slice()).unwrap_or(content),
        ));
    }
    files
}

/// As a forger would, with every hash made anew. `edit` gets the report and each record.
fn forged(bundle: &[u8], edit: impl Fn(&mut Value)) -> Vec<u8> {
    let mut packer = Packer::new(tempfile::tempfile().unwrap());
    for (name, mut content) in unzipped(bundle).into_iter().filter(|(name, _)| name != "manifest.json") {
        if let Ok(mut json) = serde_json::from_slice(&content) {
            edit(&mut json);
            content = json.to_string().into();
        }
        packer
            .add(
                &name,
                &if name.ends_with(".zst") { zstd::encode_all(content.as_slice(), 1).unwrap() } else { content },
            )
            .unwrap();
    }
    let (mut file, mut bytes): (File, _) = (packer.finish().unwrap(), Vec::new());
    std::io::Seek::rewind(&mut file).and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}

#[tokio::test]
async fn every_output_tells_the_same_and_keeps_text_as_text() {
    let desk = Desk::with(&[PASSES, UNREAD, REPEATS_PASSWORD, HOSTILE]).await;
    *desk.site.notice.lock().unwrap() = "<dl><dt>Total</dt><dd>=SUM(A1)&lt;img src=x&gt;&#27;</dd></dl>".into();
    let outputs = "--xlsx out/a.xlsx --column out/a.tsv --html out/a.html --junit out/a.xml --bundle out/a.zip";
    assert_eq!(finish(desk.run(outputs)).await.code, Some(1));
    assert_eq!(json!([desk.report()["format"], desk.report()["cases"][3]["title"]]), json!([1, SLY]));
    assert_eq!(desk.output("a.tsv"), b"Rowcall\nPass\nNeeds review\nFail\nFail\n");

    let mut book = Xlsx::new(Cursor::new(desk.output("a.xlsx"))).unwrap();
    let rows: Vec<Vec<String>> = book
        .worksheet_range("Sheet1")
        .unwrap()
        .rows()
        .map(|row| row.iter().map(ToString::to_string).collect())
        .collect();
    assert_eq!(
        rows.iter().map(|row| row[4].as_str()).collect::<Vec<_>>(),
        ["Rowcall", "Pass", "Needs review", "Fail", "Fail"]
    );
    assert!(rows[4][1] == SLY && rows[4][6].contains("=SUM(A1)<img src=x>"), "{rows:?}");
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());
    assert!(book.worksheet_range("Rowcall").unwrap().rows().any(|row| row[0] == "Fail" && row[1] == "2"));

    let xml = String::from_utf8(desk.output("a.xml")).unwrap();
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = junit.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let children: Vec<_> =
        cases.iter().map(|case| case.first_element_child().map(|child| child.tag_name().name())).collect();
    assert_eq!(children, [None, Some("error"), Some("failure"), Some("failure")]);
    assert_eq!(cases[3].attribute("name").unwrap(), format!("T-6 {SLY} (row 5)"));

    let html = String::from_utf8(desk.output("a.html")).unwrap();
    assert_eq!((html.matches("<script").count(), html.contains("<img src=x")), (1, false));
    let files = [
        unzipped(&desk.output("a.xlsx")),
        unzipped(&desk.output("a.zip")),
        vec![("html".into(), html.into()), ("xml".into(), xml.clone().into())],
    ];
    assert_eq!(
        files
            .concat()
            .into_iter()
            .find(|(_, content)| String::from_utf8_lossy(content).contains(CANARY))
            .map(|(name, _)| name),
        None
    );

    finish(desk.rowcall("export 1 --xlsx ./sheet.csv")).await.assert_refused("overwrite the sheet");
    assert_eq!(finish(desk.rowcall("export 1 --junit out/again.xml")).await.code, Some(0));
    assert_eq!(desk.output("again.xml"), xml.as_bytes());
}

#[tokio::test]
async fn a_bundle_is_confirmed_only_as_it_was_made() {
    let desk = Desk::with(&[PASSES, FAILS]).await;
    finish(desk.run("--bundle out/a.zip")).await;
    let bundle = desk.output("a.zip");
    assert_eq!(desk.verify(&bundle).await, (Some(0), json!("confirmed")));
    assert_eq!(desk.verify(&forged(&bundle, |_| {})).await.0, Some(0));

    let mut changed = bundle.clone();
    changed[bundle.len() / 2] ^= 1;
    assert_eq!(desk.verify(&changed).await, (Some(1), json!("altered")));
    let all_pass = |json: &mut Value| {
        let edits = [
            ("/cases/1/verdict", json!("pass")),
            ("/judgement/verdict", json!("pass")),
            ("/totals/pass", json!(2)),
            ("/totals/fail", json!(0)),
        ];
        edits
            .into_iter()
            .for_each(|(place, value)| json.pointer_mut(place).into_iter().for_each(|old| *old = value.clone()));
    };
    assert_eq!(desk.verify(&forged(&bundle, all_pass)).await, (Some(1), json!("contradicted")));
    let borrows_evidence = |json: &mut Value| {
        if json.get("cases").is_some() {
            all_pass(json);
            json["cases"][1]["evidence"] = json["cases"][0]["evidence"].clone();
        }
    };
    assert_eq!(desk.verify(&forged(&bundle, borrows_evidence)).await, (Some(1), json!("contradicted")));
    for kept in [vec![0, 0], vec![0], vec![]] {
        let loses_the_failure = |json: &mut Value| {
            if json.get("cases").is_some() {
                json["cases"] = kept.iter().map(|&index: &usize| json["cases"][index].clone()).collect();
                (json["totals"]["pass"], json["totals"]["fail"]) = (json!(kept.len()), json!(0));
            }
        };
        assert_eq!(desk.verify(&forged(&bundle, loses_the_failure)).await, (Some(1), json!("altered")), "{kept:?}");
    }
    let by_another = |json: &mut Value| {
        json.pointer_mut("/judgement/judge_version").into_iter().for_each(|version| *version = json!(999))
    };
    assert_eq!(desk.verify(&forged(&bundle, by_another)).await, (Some(3), json!("other_judge")));
    assert_eq!(desk.verify(b"no zip").await.0, Some(2));
}

#[tokio::test]
async fn the_score_is_against_recorded_passes_and_fails_alone() {
    let desk = Desk::with(&[]).await;
    let sheet = |first: &str| {
        let rows = [(PASSES, first), (FAILS, "Pass"), (UNREAD, "Fail"), (REPEATS_PASSWORD, "N/A")];
        let rows = rows.map(|(row, result)| {
            [row[0], row[2], row[3], result, "Seen on Friday"]
                .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
                .join(",")
        });
        format!("ID,Steps,Expected result,Result,Note\n{}\n", rows.join("\n"))
    };
    desk.write("sheet.csv", &sheet("Fail"));
    let scored = finish(desk.run("--score")).await;
    assert!(scored.code == Some(1) && scored.out.contains("Seen on Friday"), "{scored:#?}");
    assert!(scored.out.ends_with("agree 0, false passes 1, false fails 1, held 1, none recorded 1\n"), "{scored:#?}");
    desk.write("sheet.csv", &sheet("Pass"));
    finish(desk.run("")).await;
    assert_eq!(finish(desk.rowcall("score 2")).await.code, Some(0));
    finish(desk.rowcall("score 3")).await.assert_refused("no such run");

    // A false pass may be among the cases that a failed stage has blocked.
    desk.write("sheet.csv", "Priority,Steps,Expected result,Result\nHigh,Click Greet,'Bye' is shown,Fail\nLow,Click Greet,'Hello there' is shown,Fail");
    desk.write(
        "stages.toml",
        "format = 1\nplaybook.stages = [{ name = 'A', values = ['High'] }, { name = 'B', values = ['Low'] }]",
    );
    let blocked = finish(desk.run("--score --playbook stages.toml")).await;
    assert!(blocked.code == Some(3) && blocked.out.contains("agree 1"), "{blocked:#?}");
}

#[tokio::test]
async fn a_webhook_hears_of_each_change_once_and_its_failure_alters_nothing() {
    let desk = Desk::with(&[PASSES, HOSTILE]).await;
    let hook = format!("--webhook {}hook/{CANARY}", desk.site.url);
    let unheard = finish(desk.run(&format!("--webhook {}nowhere/{CANARY}", desk.site.url))).await;
    assert!(unheard.err.contains("HTTP 404") && desk.report()["state"] == "finished", "{unheard:#?}");
    for (total, options) in [(4, hook.as_str()), (4, ""), (5, "--only T-6"), (5, "")] {
        *desk.site.notice.lock().unwrap() = format!("<dl><dt>Total</dt><dd>{total}</dd></dl>");
        finish(desk.run(options)).await;
    }
    let posts: Vec<Value> = desk.site.posts.borrow().iter().map(|post| serde_json::from_str(post).unwrap()).collect();
    assert_eq!(posts.iter().map(|post| &post["totals"]["pass"]).collect::<Vec<_>>(), [1, 2]);
}
