use rowcall_core::Trait;

use crate::tab::Tab;

#[tokio::test]
async fn only_what_a_person_can_see_is_plain_text() {
    let tab = Tab::open("sight.html").await;
    assert_eq!(
        tab.text().trim(),
        "seen plain seen apart seen field (needed) seen overflowing seen by scrolling seen escaping seen again \
         seen without a box seen summary seen in a chart seen in shadow seen slotted seen far down x Password \u{FFFD}"
    );

    let hidden = tab.seen.nodes.iter().filter(|node| node.is(Trait::Hidden) && !node.text.is_empty());
    assert_eq!(hidden.map(|run| run.text.as_str()).collect::<Vec<_>>(), ["secret link", "secret item"]);

    assert!(tab.node("gear").is(Trait::Pictured));
    assert!(tab.node("listening").is(Trait::Listens) && !tab.node("half").is(Trait::Listens));
    let password = tab.node("password");
    assert_eq!((password.label.as_str(), password.value.as_str()), ("Password", "•••••••"));
    assert!(password.is(Trait::Masked) && password.is(Trait::Required));
    assert!(!format!("{:?}", tab.seen).contains("hunter2"));
}

#[tokio::test]
async fn a_still_page_reads_the_same_twice_and_a_reloaded_one_is_new() {
    let mut tab = Tab::open("sight.html").await;
    let first = tab.seen.clone();
    assert_eq!((first.status, first.title.as_str()), (Some(200), "What can be seen"));
    assert_eq!(tab.lane.settle().await.unwrap(), (first.clone(), Default::default()));
    assert!(tab.lane.screenshot().await.unwrap().starts_with(&[0xFF, 0xD8]));

    tab.act(rowcall_browser::Input::Reload).await;
    assert_ne!(tab.seen.document, first.document);
    assert_ne!(tab.seen.nodes[0].id, first.nodes[0].id);

    tab.go("missing.html").await;
    assert_eq!(tab.seen.status, Some(404));
}
