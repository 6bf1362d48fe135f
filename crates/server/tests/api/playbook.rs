use std::fs;
use std::process::Command;

use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixture::{CANARY, PASSES, Row};
use crate::stand_in::StandIn;
use crate::{Studio, each, ok, refused, rows};

const IN_SLANG: Row = ["P-1", "Slang", "Give a good wallop to Greet", r#""Hello there" is displayed"#];

fn terms(terms: &[(&str, &str)]) -> Value {
    terms.iter().map(|(word, meaning)| json!({ "word": word, "meaning": meaning })).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_vocabulary_is_previewed_saved_and_kept_through_an_import() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[IN_SLANG, PASSES])).await;
    let preview = |terms| ok(studio.json(Method::POST, &format!("{sheet}/playbook/vocabulary-preview"), terms));
    let save =
        |terms| studio.json(Method::PUT, &format!("{sheet}/playbook"), json!({ "vocabulary": terms, "notes": "" }));

    let faulty = terms(&[("bop", ""), ("tap", "hover"), ("zap", "click"), ("ZAP", "enter"), ("unheard", "click")]);
    assert_eq!(each(&preview(faulty.clone()).await["warnings"], "/blocks"), json!([true, false, true, true, false]));
    refused(save(faulty), 422, "invalid_input").await;

    let slang = terms(&[("give a good wallop to", "Click")]);
    let changes = preview(slang.clone()).await;
    assert_eq!((&changes["added"], &changes["warnings"]), (&slang, &json!([])));
    assert_eq!(each(&changes["cases"], "/heading/id"), json!(["P-1"]));
    ok(save(slang)).await;
    ok(studio.form(&format!("{sheet}/import"), rows(&[PASSES, IN_SLANG]))).await;
    let step = studio.get(&format!("{sheet}/cases")).await["cases"][1]["steps"][0].take();
    assert_eq!([&step["text"], &step["readings"][0]["text"]["en"]], [IN_SLANG[2], "Click “Greet”"]);
    let run = studio.run(&sheet, json!({})).await;
    studio.log(&run).await;
    assert_eq!(studio.get(&run).await["totals"]["pass"], 2);

    // The run's screens are the app's map.
    let model = StandIn::answering(|material| json!({ "notes": material["pages"][0] })).await;
    studio.connect(&model).await;
    let draft = ok(studio.json(Method::POST, &format!("{sheet}/playbook/notes-draft"), json!({}))).await;
    assert!(draft["notes"].as_str().unwrap().contains("Memo, Greet"), "{draft}");
}

#[tokio::test]
async fn a_models_proposals_are_drafts() {
    let model = StandIn::answering(|material| match material["columns"].is_array() {
        true => json!({ "columns": [{ "number": 0, "role": "steps" }, { "number": 7, "role": "id" }] }),
        false => json!({ "vocabulary": material["conversation"][0]["vocabulary"] }),
    })
    .await;
    let studio = Studio::start().await;
    studio.connect(&model).await;
    let sheet = studio.sheet(rows(&[PASSES])).await;

    let columns =
        json!([{ "header": "How", "samples": ["Click Save"] }, { "header": "Password", "samples": ["sesame"] }]);
    let roles = ok(studio.json(Method::POST, "/api/projects/1/mapping-draft", json!({ "columns": columns }))).await;
    assert_eq!(roles, json!([{ "tab": null, "header": "How", "role": "steps" }]));
    assert!(!model.requests()[0].body.to_string().contains("sesame"));

    let (before, after) = (terms(&[("bop", "click")]), terms(&[("bop", "click"), ("누르기", "클릭")]));
    let turns = json!([{ "request": "treat 누르기 as click", "vocabulary": before }, { "request": "undo that", "vocabulary": after }]);
    let undone =
        ok(studio.json(Method::POST, &format!("{sheet}/playbook/vocabulary-draft"), json!({ "turns": turns }))).await;
    assert_eq!((undone, &model.requests()[1].material()["request"]), (before, &json!("undo that")));
    assert_eq!(studio.get(&format!("{sheet}/playbook")).await, json!({ "vocabulary": [], "notes": "" }));
    assert_eq!(studio.get(&sheet).await["mapping"]["columns"], json!([]));
}

#[tokio::test]
async fn notes_are_drafted_from_a_repositorys_labels_and_from_nothing_else_in_it() {
    let folder = TempDir::new().unwrap();
    for (name, content) in [
        ("src/Orders.vue", r#"<h1>Order desk</h1><input placeholder="Buyer"><script>const key = "hushhush"</script>"#),
        ("src/router.ts", r#"export default [{ path: "/orders", token: "hushhush", title: "ghp4hushhush" }]"#),
        ("locales/ko.json", r#"{ "save": "저장", "hint": "Canary7431!pw" }"#),
        ("node_modules/kit/index.html", "<p>hushhush</p>"),
        ("ignored.html", "<p>hushhush</p>"),
        (".gitignore", "ignored.html"),
        (".env", r#"label="hushhush""#),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    for arguments in ["init -q", "add .", "-c user.name=Test -c user.email=test@localhost commit -qm Start"] {
        assert!(Command::new("git").args(arguments.split(' ')).current_dir(&folder).status().unwrap().success());
    }
    let model = StandIn::answering(|_| json!({ "notes": "Orders are at /orders." })).await;
    let studio = Studio::start().await;
    studio.connect(&model).await;
    let sheet = studio.sheet(rows(&[PASSES])).await;
    let draft = |place: &str| {
        studio.json(Method::POST, &format!("{sheet}/playbook/notes-draft"), json!({ "repository": place }))
    };

    let path = folder.path().display();
    for place in [path.to_string(), format!("file://{path}")] {
        assert_eq!(ok(draft(&place)).await, json!({ "notes": "Orders are at /orders.", "pages": 0, "files": 3 }));
        let sent = model.requests().pop().unwrap().material()["labels_in_source_files"].take();
        assert_eq!(
            sent,
            json!(["locales/ko.json: 저장", "src/Orders.vue: Order desk, Buyer", "src/router.ts: /orders"])
        );
    }
    for place in ["", &format!("{path}/nowhere"), &format!("file://{path}/{CANARY}"), "--help"] {
        refused(draft(place), 422, "invalid_input").await;
    }
}

#[tokio::test]
async fn a_deleted_sheet_leaves_its_routines_to_the_oldest() {
    let studio = Studio::start().await;
    let sheets = format!("{}/sheets", studio.project().await);
    for row in [["R-1", "Call", "Do the rounds", r#""Hello there" is displayed"#], PASSES] {
        ok(studio.form(&sheets, rows(&[row]))).await;
    }
    let work = "{ kind = 'steps', steps = [{ act = 'sentence', text = 'Click Greet' }] }";
    let file = format!(
        "format = 1\n[[playbook.routines]]\nname = 'Rounds'\nsentences = ['Do the rounds']\nwrites = false\nwork = {work}"
    );
    ok(studio.request(Method::PUT, "/api/sheets/2/playbook/file").body(file)).await;
    ok(studio.request(Method::DELETE, "/api/sheets/2")).await;

    let versions = studio.get("/api/sheets/1/versions").await;
    assert_eq!(json!([versions["current"], versions["total"]]), json!([2, 2]));
    assert!(studio.get("/api/sheets/1/routines").await.to_string().contains("Rounds"));
    assert_eq!(each(&studio.get("/api/sheets/1/cases").await["cases"], "/readiness"), json!(["ready"]));
}
