//! What a sheet, a page or a stranger cannot get Rowcall to do. Every address here is one of the test's own servers.

use serde_json::json;

use crate::fixture::{PASSES, PASSWORD, Site, assert_no_password_in, csv, http_client};
use crate::serve::Studio;
use crate::{Desk, finish, verdicts};

const TOKEN: &str = "a-token-that-is-long-enough";

fn reasons(desk: &Desk) -> Vec<String> {
    desk.report()["cases"].as_array().unwrap().iter().map(|case| case["reason"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_sheet_stays_out_of_files_the_browser_and_the_studio() {
    let desk = Desk::with(&[]).await;
    let studio = Studio::start(&desk, "serve").await;
    let own = desk.folder.path().file_name().unwrap().to_string_lossy();
    let row = |steps: String| ["", "", String::leak(steps) as &str, r#""Private" is displayed"#];
    let private = desk.folder.path().join("private.txt");
    desk.write("private.txt", "Private");
    let rows = [
        format!("Open file://{}", private.display()),
        "Open chrome://version".into(),
        format!("Open {}/api/projects", studio.url),
        format!("Open /notice\nUpload \"../{own}/private.txt\""),
        format!("Open /notice\nUpload \"{}\"", private.display()),
        "Open /notice\nClick Studio".into(),
        "Call the studio".into(),
        "Open /notice\nClick Grow".into(),
    ];
    desk.write("sheet.csv", &csv(&rows.map(row)));
    let work = format!("{{ kind = 'request', method = 'GET', url = '{}/api/projects' }}", studio.url);
    desk.write("playbook.toml", &format!("format = 1\n[[playbook.routines]]\nname = 'Call'\nsentences = ['Call the studio']\nwrites = false\nwork = {work}\n"));
    *desk.site.notice.lock().unwrap() = format!(
        r#"<a href="{}">Studio</a> <input type="file" onchange="document.body.append('Private')">
        <button onclick="document.body.insertAdjacentHTML('beforeend', '<div hidden>' + '<i></i>'.repeat(250000))">Grow</button>"#,
        studio.url
    );
    finish(desk.run("--playbook playbook.toml")).await;
    let (report, reasons) = (desk.report(), reasons(&desk));
    assert!(verdicts(&report)[..5].iter().all(|verdict| *verdict == "needs_review"), "{reasons:#?}");
    assert!(
        reasons[5].contains("Rowcall's own studio") && reasons[6].contains("403") && reasons[7].contains("200,000"),
        "{reasons:#?}"
    );
}

#[tokio::test]
async fn a_password_is_typed_only_where_the_project_allows() {
    let (desk, elsewhere) = (Desk::with(&[PASSES]).await, Site::start().await);
    let entrance = format!("{}notice", desk.site.url);
    let run = |more: &str| {
        desk.rowcall(&format!(
            "run sheet.csv --url {entrance} --account admin=kim:{PASSWORD} --json out/report.json {more}"
        ))
    };
    std::fs::create_dir(desk.folder.path().join("out")).unwrap();
    let frame = format!(r#"<iframe src="{}" width="600"></iframe>"#, elsewhere.url);
    for page in [frame, format!("<script>location.replace('{}')</script>", elsewhere.url)] {
        *desk.site.notice.lock().unwrap() = page;
        finish(run("")).await.assert_refused(&format!("--trust {}", elsewhere.url.trim_end_matches('/')));
    }
    let trusted = finish(run(&format!("--trust {}", elsewhere.url))).await;
    assert_eq!(trusted.code, Some(0), "{trusted:#?}");
}

#[tokio::test]
async fn a_password_that_only_the_sheet_has_stays_out_of_results() {
    let steps = "Enter Canary7431!pw in Password\nEnter kim in Username\nClick Sign in\nClick Greet";
    let vague = ["T-2", "", "Log in with kim / Canary7431!pw", "It works"];
    let desk = Desk::with(&[["T-1", "", steps, r#""Hello there" is displayed"#], vague]).await;
    // The question that this answers was asked with the password masked.
    let topic = "{ kind = 'proof', sentence = 'It works', after = 'Log in with kim / ••••••••', page = '/' }";
    let lesson = "{ kind = 'proof', proof = [{ kind = 'appears', text = 'Memo' }] }";
    desk.write(
        "playbook.toml",
        &format!("format = 1\n[[playbook.answers]]\nat = ''\ntopic = {topic}\nlesson = {lesson}"),
    );
    std::fs::create_dir(desk.folder.path().join("out")).unwrap();
    let outputs = "--json out/report.json --html out/a.html --junit out/a.xml --bundle a.zip";
    let url = &desk.site.url;
    finish(desk.rowcall(&format!("run sheet.csv --url {url} --playbook playbook.toml {outputs}"))).await;
    assert_eq!(verdicts(&desk.report()), ["pass", "pass"], "{:#?}", reasons(&desk));
    assert!(assert_no_password_in(&desk.folder.path().join("out")) > 0);
    assert_eq!(finish(desk.rowcall("verify a.zip")).await.code, Some(0));
}

#[tokio::test]
async fn beyond_loopback_the_studio_needs_its_token() {
    let desk = Desk::with(&[]).await;
    finish(desk.rowcall("serve --listen 0.0.0.0 --port 0 --no-open")).await.assert_refused("ROWCALL_TOKEN");
    finish(desk.rowcall("serve --token short --port 0 --no-open")).await.assert_refused("ROWCALL_TOKEN");
    let studio = Studio::start(&desk, &format!("serve --token {TOKEN}")).await;
    let status = async |path: &str, headers: &[(&str, &str)]| {
        let request = http_client().get(format!("{}{path}", studio.url)).header("host", "qa.lan:8686");
        headers
            .iter()
            .fold(request, |request, (name, value)| request.header(*name, *value))
            .send()
            .await
            .unwrap()
            .status()
            .as_u16()
    };
    let welcome = http_client().get(format!("{}/?token={TOKEN}", studio.url)).send().await.unwrap();
    let cookie = welcome.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let statuses = [
        status("/api/projects", &[]).await,
        status("/?token=another", &[]).await,
        status("/api/projects", &[("authorization", "Bearer another")]).await,
        status("/api/projects", &[("authorization", &format!("Bearer {TOKEN}"))]).await,
        status("/api/projects", &[("cookie", cookie)]).await,
        status("/api/projects", &[("cookie", cookie), ("origin", "http://qa.lan:3000")]).await,
    ];
    assert_eq!(json!(statuses), json!([401, 401, 401, 200, 200, 403]));
}

#[tokio::test]
async fn the_doctor_names_what_is_wrong_and_the_shell_can_complete() {
    let desk = Desk::with(&[]).await;
    let ill = finish(desk.rowcall("doctor --browser no-such-browser --data-dir sheet.csv")).await;
    assert!(ill.code == Some(1) && ill.out.matches('✗').count() == 2 && ill.out.contains("--data-dir"), "{ill:#?}");
    assert!(finish(desk.rowcall("completions bash")).await.out.contains("--from-stage"));
}
