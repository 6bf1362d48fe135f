use std::time::Duration;

use rowcall_browser::{Attempt, Browser, Input, Launch};
use rowcall_core::Download;

use crate::tab::{LATENCIES, Tab, click};

#[tokio::test]
async fn navigations_of_every_kind_end() {
    for latency in LATENCIES {
        let mut tab = Tab::open_with(latency, "windows.html").await;
        let document = tab.seen.document;
        tab.click("hash").await;
        assert_eq!(tab.activity.navigations, [format!("{}/windows.html#part", tab.origin)]);
        tab.click("empty").await;
        for link in ["export", "export-link", "export-tab"] {
            tab.click(link).await;
            let text = Some("이름\n홍길동\n".into());
            let expected = Download { name: "list.csv".into(), bytes: 17, complete: true, text };
            assert_eq!(tab.activity.downloads, [expected], "{link}");
            assert_eq!(tab.seen.document, document, "{link}");
        }

        tab.click("post").await;
        let hops: Vec<_> = tab.activity.requests.iter().map(|hop| (hop.method.as_str(), hop.status)).collect();
        assert_eq!((hops, tab.seen.title.as_str()), (vec![("POST", Some(303)), ("GET", Some(200))], "Inner"));
        tab.act(Input::Back).await;
        assert_eq!(tab.seen.title, "Windows and frames");
        tab.act(Input::Forward).await;
        assert_eq!(tab.seen.title, "Inner");

        let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let attempt = tab.attempt(Input::Navigate(format!("http://{closed}/"))).await;
        assert_eq!(attempt, Attempt::NavigationFailed("net::ERR_CONNECTION_REFUSED".into()));
        assert_eq!((tab.seen.status, tab.activity.requests[0].failed), (None, true));
    }
}

#[tokio::test]
async fn a_new_window_is_followed_until_it_closes() {
    for latency in LATENCIES {
        let mut tab = Tab::open_with(latency, "windows.html").await;
        tab.click("popup").await;
        assert_eq!((tab.seen.window, tab.seen.title.as_str(), tab.activity.windows_opened), (1, "Inner", 1));
        tab.click("choose").await;
        assert_eq!((tab.seen.window, tab.log().as_str(), tab.activity.windows_closed), (0, "[chosen]", 1));

        tab.click("tab").await;
        assert_eq!((tab.seen.window, tab.seen.title.as_str(), tab.seen.status), (2, "Inner", Some(200)));
        tab.act(Input::SwitchWindow { newest: false }).await;
        assert_eq!(tab.seen.window, 0);
        tab.act(Input::SwitchWindow { newest: true }).await;
        tab.act(Input::CloseWindow).await;
        assert_eq!(tab.seen.window, 0);
        assert_eq!(tab.attempt(Input::CloseWindow).await, Attempt::Detached);
    }
}

/// The headless shell keeps another site's frame in the page's process. A whole browser does not.
#[tokio::test]
async fn frames_of_any_origin_are_part_of_the_page() {
    let whole = ["chromium", "google-chrome"].into_iter().find_map(|name| which::which(name).ok());
    for program in [None, whole] {
        let browser = Browser::launch(&Launch { program, ..Launch::default() }).await.unwrap();
        let mut tab = Tab::open_in(browser, Duration::from_millis(100), "windows.html").await;
        let fields = tab.all("name");
        let corners: Vec<_> = fields.iter().map(|field| (field.rect.left(), field.rect.top())).collect();
        assert_eq!(corners, [(100, 200), (100, 1500)]);
        let body = &tab.seen.nodes[fields[1].parent.unwrap() as usize];
        assert_eq!(tab.seen.nodes[body.parent.unwrap() as usize].id, tab.id("foreign"));

        for frame in [1, 0] {
            tab.act(Input::Fill { node: tab.all("name")[frame].id, text: format!("김 {frame}") }).await;
            tab.act(click(tab.all("greet")[frame].id)).await;
            assert_eq!(tab.all("name")[frame].value, format!("김 {frame}"));
            assert_eq!(tab.text().matches("Greethello").count(), 2 - frame);
        }
    }
}

#[tokio::test]
async fn frames_without_scripts_or_an_address_do_not_stall() {
    let mut tab = Tab::open("frames.html").await;
    assert_eq!(tab.text().trim(), "scriptless on left right written");
    tab.fill("paper", "typed").await;
    assert_eq!(tab.node("paper").value, "typed");
    tab.click("inside").await;
    assert!(tab.text().starts_with("Greet"), "{}", tab.text());
}
