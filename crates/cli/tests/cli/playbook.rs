use std::fs;

use serde_json::{Value, json};

use crate::fixture::{FAILS, PASSES, Row};
use crate::{Desk, Ended, finish, verdicts};

/// It fails, unless "kudos" is taught to mean what the page says.
const UNQUOTED: Row = ["T-6", "Kudos", "Click the Greet button", "Kudos! is displayed"];

impl Desk {
    async fn playbook(&self, task: &str) -> Ended {
        finish(self.rowcall(&format!("playbook sheet.csv {task}"))).await
    }

    async fn shown(&self, task: &str) -> Value {
        let ended = self.playbook(&format!("{task} --json")).await;
        serde_json::from_str(&ended.out).unwrap_or_else(|_| panic!("{ended:#?}"))
    }

    async fn exported(&self) -> String {
        assert_eq!(self.playbook("export out/playbook.toml").await.code, Some(0));
        fs::read_to_string(self.folder.path().join("out/playbook.toml")).unwrap()
    }

    fn write_term(&self, word: &str, meaning: &str) {
        self.write(
            "new.toml",
            &format!("format = 1\n[[playbook.vocabulary]]\nword = {word:?}\nmeaning = {meaning:?}\n"),
        );
    }
}

#[tokio::test]
async fn a_change_that_turns_a_golden_case_is_rejected_whole_until_that_is_retired() {
    let desk = Desk::with(&[PASSES, UNQUOTED]).await;
    assert_eq!(finish(desk.run("")).await.code, Some(1));
    assert_eq!(desk.shown("confirm").await["in_force"], 2);
    let before = desk.exported().await;

    // The first is seen on the recording, and the second only by running.
    for (word, meaning, named) in
        [("Kudos!", "\"Hello there\"", "T-6 (fail → pass)"), ("Greet", "Wave", "T-1 (pass → needs review)")]
    {
        desk.write_term(word, meaning);
        let rejected = desk.playbook("import new.toml").await;
        assert!(rejected.code == Some(1) && rejected.err.contains(named), "{rejected:#?}");
        assert_eq!((desk.exported().await, &desk.shown("versions").await["total"]), (before.clone(), &json!(1)));
    }
    desk.write_term("Kudos!", "\"Hello there\"");
    finish(desk.run("--playbook new.toml")).await.assert_refused("T-6");
    let known_failure = &desk.shown("golden").await["cases"][0]["id"];
    assert_eq!(desk.shown(&format!("retire {known_failure} Reworded")).await["cases"][1]["retired_for"], "Reworded");
    assert_eq!(finish(desk.run("--playbook new.toml")).await.code, Some(0));
    assert_eq!(desk.report()["tested"]["version"], 2);
    assert_eq!(desk.playbook("diff 1 2").await.out, "+ Term “Kudos!” = “\"Hello there\"”\n");

    let rolled_back = desk.shown("rollback 1").await;
    assert_eq!(json!([rolled_back["current"], rolled_back["total"], desk.exported().await]), json!([1, 2, before]));
}

#[tokio::test]
async fn a_file_that_is_no_playbook_or_holds_a_password_changes_nothing() {
    let desk = Desk::with(&[PASSES]).await;
    desk.playbook("versions").await.assert_refused("never run");
    finish(desk.run("")).await;
    let files = [
        ("format = 1\n[playbook]\nvocabulry = []\n", "line 3"),
        ("format = 2\nanything = true\n", "newer"),
        ("format = 1\n[playbook]\nnotes = \"Canary7431!pw\"\n", "password"),
    ];
    for (content, words) in files {
        desk.write("new.toml", content);
        desk.playbook("import new.toml").await.assert_refused(words);
    }
    assert_eq!(desk.shown("versions").await["total"], 1);
    desk.playbook("export ./sheet.csv").await.assert_refused("overwrite");
}

#[tokio::test]
async fn a_failed_stage_blocks_the_next_and_an_edit_reopens_the_sign_off() {
    let desk = Desk::with(&[]).await;
    let sheet = |last: &str| {
        let rows = [(PASSES, "Low"), (FAILS, "High")]
            .map(|(row, priority)| format!("{},{priority},{},{:?}", row[0], row[2], row[3]).replace("\\\"", "\"\""));
        format!("ID,Priority,Steps,Expected result\n{}\n{last}", rows.join("\n"))
    };
    desk.write("sheet.csv", &sheet(""));
    finish(desk.run("")).await;
    assert_eq!(desk.shown("stages Smoke=high Rest=Low").await["stages"][0]["cases"], 1);
    assert_eq!(desk.shown("sign-off").await["reopened"], Value::Null);

    assert_eq!(finish(desk.run("")).await.code, Some(1));
    let report = desk.report();
    assert_eq!(
        json!([report["state"], report["cases"][0]["ran"], report["tested"]["matches_sign_off"]]),
        json!(["blocked", false, true])
    );
    assert!(report["cases"][1]["since"].is_string());
    finish(desk.run("--resume")).await;
    assert_eq!((&desk.report()["run"], verdicts(&desk.report())), (&report["run"], vec!["pass", "fail"]));

    desk.write("sheet.csv", &sheet("T-9,Low,Click the Greet button,Hello there is displayed\n"));
    assert_eq!(desk.shown("status").await["reopened"]["added"]["cases"][0]["id"], "T-9");
    assert_eq!(finish(desk.run("--from-stage rest")).await.code, Some(0));
    assert_eq!(
        (verdicts(&desk.report()), &desk.report()["tested"]["matches_sign_off"]),
        (vec!["pass", "pass"], &json!(false))
    );
}

#[tokio::test]
async fn healing_waits_for_a_late_element_and_drops_only_a_step_that_is_marked_optional() {
    let dismisses = |id, step| [id, "Notice", step, r#""Notice" is displayed"#];
    let desk = Desk::with(&[
        dismisses("H-1", "Open /notice\nClick Dismiss (optional)\nReload the page"),
        dismisses("H-2", "Open /notice\nClick Hide\nReload the page"),
        ["H-3", "Late", "Open /notice\nClick Proceed", r#""Went on" is displayed"#],
    ])
    .await;
    let proceed = r#"<button onclick="this.after(`Went on`)">Proceed</button>"#;
    *desk.site.notice.lock().unwrap() = format!("<p>News</p><button>Dismiss</button><button>Hide</button>{proceed}");
    assert_eq!(finish(desk.run("")).await.code, Some(0));
    *desk.site.notice.lock().unwrap() =
        format!("<p>News</p><script>setTimeout(() => document.body.innerHTML += '{proceed}', 2500)</script>");
    finish(desk.run("")).await;
    assert_eq!(verdicts(&desk.report()), ["needs_review"; 3]);

    let heals = desk.shown("heal").await;
    let proposals = heals["proposals"].as_array().unwrap();
    assert_eq!(proposals.iter().map(|heal| &heal["cases"][0]["id"]).collect::<Vec<_>>(), ["H-1", "H-3"], "{heals:#}");
    assert_eq!(desk.shown("versions").await["total"], 1);
    for heal in proposals {
        assert_eq!(desk.playbook(&format!("accept {}", heal["id"])).await.code, Some(0));
    }
    finish(desk.run("")).await;
    assert_eq!(verdicts(&desk.report()), ["pass", "needs_review", "pass"]);
}
