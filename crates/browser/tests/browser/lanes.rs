use std::time::Duration;

use rowcall_browser::{BasicAuth, Browser, Error, Input, LaneOptions, Launch, Transport};

use crate::tab::Tab;

const CLEAN: &str = "[][1280 en-US]";

#[tokio::test]
async fn nothing_of_one_case_reaches_the_next() {
    let mut tab = Tab::open("state.html").await;
    let origins = [tab.origin.clone(), tab.origin.replace("127.0.0.1", "localhost")];
    for origin in &origins {
        tab.act(Input::Navigate(format!("{origin}/state.html"))).await;
        tab.click("write").await;
    }
    tab.act(Input::Resize { width: 500, height: 500 }).await;
    tab.act(Input::Reload).await;
    assert_eq!(tab.log(), "[cookie local session name database cache][500 en-US]");
    tab.go("windows.html").await;
    tab.click("popup").await;
    tab.act(Input::SwitchWindow { newest: false }).await;
    tab.go("state.html").await;
    tab.click("write").await;

    tab.lane.reset(None).await.unwrap();
    assert_eq!(tab.attempt(Input::Back).await, rowcall_browser::Attempt::Detached);
    assert_eq!((tab.seen.url.as_str(), &tab.activity), ("about:blank", &Default::default()));
    for origin in &origins {
        tab.act(Input::Navigate(format!("{origin}/state.html"))).await;
        assert_eq!((tab.log().as_str(), tab.seen.window), (CLEAN, 0));
    }
}

#[tokio::test]
async fn a_page_that_will_not_go_leaves_nothing_either() {
    let mut tab = Tab::open("state.html").await;
    for _ in 0..2 {
        tab.click("write").await;
        tab.click("cling").await;
        tab.lane.reset(None).await.unwrap();
        tab.go("state.html").await;
        assert_eq!(tab.log(), CLEAN);
    }
}

#[tokio::test]
async fn a_session_is_copied_to_another_lane_once() {
    let mut tab = Tab::open("state.html").await;
    tab.click("write").await;
    let session = tab.lane.save_session().await.unwrap();

    let other = tab.browser.lane(&LaneOptions { locale: "ko-KR".into(), ..LaneOptions::default() }).await.unwrap();
    let _first = std::mem::replace(&mut tab.lane, other);
    tab.go("state.html").await;
    assert_eq!(tab.log(), "[][1280 ko-KR]");

    tab.lane.reset(Some(&session)).await.unwrap();
    tab.go("state.html").await;
    assert_eq!(tab.log(), "[cookie local session database][1280 ko-KR]");
    tab.click("forget").await;
    tab.go("state.html").await;
    assert_eq!(tab.log(), "[cookie database][1280 ko-KR]");
}

#[tokio::test]
async fn a_password_goes_to_its_own_origin_only() {
    let mut tab = Tab::open("inner.html").await;
    let elsewhere = tab.origin.replace("127.0.0.1", "localhost");
    for (origin, password, status) in
        [(tab.origin.clone(), "open", 200), (tab.origin.clone(), "wrong", 401), (elsewhere, "open", 401)]
    {
        let basic_auth = Some(BasicAuth { origin, user: "tester".into(), password: password.into() });
        tab.lane = tab.browser.lane(&LaneOptions { basic_auth, ..LaneOptions::default() }).await.unwrap();
        let _ = tab.attempt(Input::Navigate(format!("{}/guarded", tab.origin))).await;
        assert_eq!(tab.seen.status, Some(status));
    }
}

#[tokio::test]
async fn a_hung_or_crashed_page_is_reported_and_replaced() {
    let mut tab = Tab::open("state.html").await;
    tab.click("write").await;
    let _ = tab.lane.act(crate::tab::click(tab.id("hang"))).await;
    assert_eq!(tab.lane.settle().await.err(), Some(Error::Hung));
    tab.lane.reset(None).await.unwrap();
    tab.go("state.html").await;
    assert_eq!(tab.log(), CLEAN);

    let _ = tab.lane.act(Input::Navigate("chrome://crash".into())).await;
    assert_eq!(tab.lane.settle().await.err(), Some(Error::Crashed));
    tab.lane.reset(None).await.unwrap();
    tab.go("state.html").await;
    assert_eq!(tab.log(), CLEAN);
    assert!(tab.browser.is_alive());
}

#[tokio::test]
async fn the_socket_carries_what_the_pipe_does() {
    let browser = Browser::launch_over(Transport::Socket, &Launch::default()).await.unwrap();
    let mut tab = Tab::open_in(browser, Duration::ZERO, "sight.html").await;
    assert!(tab.text().contains('\u{FFFD}'));
    tab.browser.close().await;
    assert_eq!(tab.lane.settle().await.err(), Some(Error::Crashed));
}

#[tokio::test]
async fn a_program_that_is_not_a_browser_fails_to_launch() {
    for program in [std::env::current_exe().unwrap(), "no-such-browser".into()] {
        let launched = Browser::launch(&Launch { program: Some(program), ..Launch::default() }).await;
        assert!(matches!(launched, Err(Error::LaunchFailed(_))));
    }
}

/// The browser is started through a script that notes its process group and its arguments.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn closing_leaves_no_process_and_no_profile() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (script, notes) = (folder.path().join("browser"), folder.path().join("notes"));
    let real = rowcall_browser::find_browser().unwrap();
    fs::write(&script, format!("#!/bin/sh\nprintf '%s\\n' $$ \"$@\" > {notes:?}\n{real:?} \"$@\"\n")).unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let browser = Browser::launch(&Launch { program: Some(script), ..Launch::default() }).await.unwrap();
    let tab = Tab::open_in(browser, Duration::ZERO, "inner.html").await;

    let notes = fs::read_to_string(notes).unwrap();
    let group = notes.lines().next().unwrap();
    let profile = notes.lines().find_map(|line| line.strip_prefix("--user-data-dir=")).unwrap();
    // A process that has let go of its program is as good as gone.
    let running = || {
        let processes = fs::read_dir("/proc").unwrap().flatten().filter(|entry| entry.path().join("exe").exists());
        let stats = processes.filter_map(|entry| fs::read_to_string(entry.path().join("stat")).ok());
        stats.filter(|stat| stat.rsplit(") ").next().unwrap().split(' ').nth(2) == Some(group)).count()
    };
    assert!(running() > 2 && fs::exists(profile).unwrap());
    tab.browser.close().await;
    assert_eq!((running(), fs::exists(profile).unwrap()), (0, false));
}
