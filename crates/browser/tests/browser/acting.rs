use rowcall_browser::{Attempt, DialogAnswer, Input, MouseButton};
use rowcall_core::{NativeDialogKind, Side, Trait};

use crate::tab::{Tab, click};

#[tokio::test]
async fn the_pointer_reaches_what_a_person_could_reach() {
    let mut tab = Tab::open("pointer.html").await;
    let plain = tab.id("plain");
    tab.act(Input::Click { node: plain, button: MouseButton::Left, count: 2 }).await;
    tab.act(Input::Click { node: plain, button: MouseButton::Right, count: 1 }).await;
    tab.fill("combo", "a").await;
    tab.click("row").await;
    let run = tab.seen.nodes.iter().find(|node| node.text.trim() == "Tip").unwrap().id;
    tab.act(Input::Hover(run)).await;
    tab.act(Input::Drag { from: tab.id("parcel"), to: tab.id("bin") }).await;
    tab.click("styled").await;
    assert!(tab.node("styled").is(Trait::Checked));

    tab.click("pin").await;
    assert!(tab.node("header").is(Trait::Fixed) && tab.node("header").is(Trait::Overlays));
    tab.click("far").await;
    assert_eq!(tab.log(), "[down][down][double][menu][combo][div][hovered][parcel][far]");

    assert!(tab.seen.viewport.top() > 0);
    tab.act(Input::ScrollToEdge { side: Side::Top, within: None }).await;
    assert_eq!(tab.seen.viewport.top(), 0);
}

#[tokio::test]
async fn a_click_is_never_forced() {
    let mut tab = Tab::open("pointer.html").await;
    assert_eq!(tab.attempt(click(tab.id("covered"))).await, Attempt::CoveredBy(tab.id("cover")));
    assert_eq!(tab.attempt(click(tab.id("off"))).await, Attempt::Disabled);
    assert_eq!(tab.attempt(click(tab.id("folded"))).await, Attempt::NotVisible);
    let leaving = tab.id("leaving");
    tab.click("leaving").await;
    assert_eq!(tab.attempt(click(leaving)).await, Attempt::Detached);
    assert_eq!(tab.log(), "");
}

#[tokio::test]
async fn native_dialogs_get_the_answer_given_and_are_recorded() {
    let mut tab = Tab::open("pointer.html").await;
    tab.click("ask").await;
    tab.lane.answer_dialogs(DialogAnswer { accept: true, text: Some("Kim".into()) });
    tab.click("ask").await;
    assert_eq!(tab.log(), "[cancelled][Kim]");
    let dialogs: Vec<_> = tab.activity.dialogs.iter().map(|dialog| (dialog.kind, dialog.message.as_str())).collect();
    assert_eq!(dialogs, [(NativeDialogKind::Confirm, "Sure?"), (NativeDialogKind::Prompt, "Name?")]);
}

#[tokio::test]
async fn typing_meets_the_limits_that_a_person_would() {
    let mut tab = Tab::open("fields.html").await;
    let long = "가a나B다!".repeat(20);
    for (field, typed, held) in [
        ("free", "Kim 홍길동 a+b@c.d 😀", "Kim 홍길동 a+b@c.d 😀"),
        ("free", &long, &long),
        ("free", "", ""),
        ("limited", "abcdef", "abcd"),
        ("limited", "가나다라마바", "가나다라"),
        ("digits", "a1b2", "12"),
        ("digits", "abc", ""),
        ("day", "2024-03-01", "2024-03-01"),
        ("notes", "one\ntwo", "one\ntwo"),
        ("editor", "새 text", "새 text"),
    ] {
        tab.fill(field, typed).await;
        assert_eq!(tab.node(field).value, held, "typed {typed:?} in {field}");
    }

    tab.fill("free", "abc").await;
    for key in ["Shift+ArrowLeft", "Backspace", "+"] {
        tab.act(Input::Press { key: key.into(), node: Some(tab.id("free")) }).await;
    }
    assert_eq!(tab.node("free").value, "ab+");
}

#[tokio::test]
async fn options_files_and_validation_bubbles() {
    let mut tab = Tab::open("fields.html").await;
    let node = tab.id("size");
    tab.act(Input::Select { node, option: 1 }).await;
    assert_eq!(tab.attempt(Input::Select { node, option: 2 }).await, Attempt::Disabled);
    assert_eq!(tab.node("size").value, "Large");

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| {
        std::fs::write(folder.path().join(name), name).unwrap();
        vec![folder.path().join(name)]
    };
    assert_eq!(tab.attempt(Input::Upload { node: None, files: file("a.txt") }).await, Attempt::Detached);
    tab.act(Input::Upload { node: Some(tab.id("file")), files: file("b.txt") }).await;
    tab.click("browse").await;
    assert!(tab.activity.file_chooser);
    tab.act(Input::Upload { node: None, files: file("c.txt") }).await;
    assert_eq!((tab.log().as_str(), tab.node("file").value.as_str()), ("[Large][b.txt][c.txt]", "c.txt"));

    tab.click("check").await;
    assert_eq!(tab.activity.bubbles, []);
    tab.click("send").await;
    assert_eq!(tab.activity.bubbles.iter().map(|bubble| bubble.field).collect::<Vec<_>>(), [tab.id("first")]);
    assert!(tab.node("first").is(Trait::Invalid));
}
