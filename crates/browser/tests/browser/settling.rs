use std::time::Duration;

use rowcall_browser::Attempt;

use crate::tab::{LATENCIES, Tab, click};

fn flashes(tab: &Tab) -> Vec<&str> {
    tab.activity.flashes.iter().map(|flash| flash.text.as_str()).collect()
}

#[tokio::test]
async fn what_an_action_starts_is_waited_for() {
    for latency in LATENCIES {
        let mut tab = Tab::open_with(latency, "late.html").await;
        assert_eq!(tab.log(), "[loaded]");
        tab.fill("search", "word").await;
        assert!(tab.log().ends_with("[word]"), "{}", tab.log());
        for action in ["chain", "xhr", "body", "module", "frames", "slices", "deferred", "worker"] {
            tab.click(action).await;
            assert!(tab.log().ends_with(&format!("[{action}]")), "{action}: {}", tab.log());
            assert!(tab.activity.requests.iter().all(|request| !request.background && request.status == Some(200)));
        }
        assert!(!tab.text().contains("Panel"));
        tab.click("reveal").await;
        assert!(tab.text().contains("Panel") && tab.log().contains("[reveal]"));
    }
}

#[tokio::test]
async fn toasts_are_kept_and_spinners_are_not() {
    for latency in LATENCIES {
        let mut tab = Tab::open_with(latency, "late.html").await;
        tab.click("brief").await;
        assert_eq!(flashes(&tab), ["Saved"]);
        assert!(tab.activity.flashes[0].floating && !tab.text().contains("Saved"));

        for stand_in in ["spinner", "placeholder"] {
            tab.click(stand_in).await;
            assert_eq!(flashes(&tab), [""; 0], "{stand_in}");
        }

        tab.click("lasting").await;
        assert!(tab.text().contains("Fades in and out Fades out later"), "{}", tab.text());

        tab.click("leave").await;
        assert_eq!((flashes(&tab), tab.seen.title.as_str()), (vec!["Goodbye"], "Inner"));
    }
}

#[tokio::test]
async fn a_page_that_is_never_idle_still_settles() {
    let mut tab = Tab::open("restless.html").await;
    tab.click("ping").await;
    assert!(tab.text().contains("Pingpong"));
    let own = tab.activity.requests.iter().filter(|request| !request.background);
    assert_eq!(own.map(|request| request.url.clone()).collect::<Vec<_>>(), [format!("{}/echo?text=pong", tab.origin)]);

    assert_eq!(tab.attempt(click(tab.id("stall"))).await, Attempt::Done);
    assert!(tab.seen.unsettled);
    // In that time the page has also polled, and begun a long poll.
    assert!(tab.activity.requests.len() > 1);
    assert_eq!(tab.activity.requests.iter().filter(|request| !request.background).count(), 1);
    // Neither the open request nor its like, in a later case, runs into the cap again.
    tab.click("ping").await;
    tab.lane.reset(None).await.unwrap();
    tab.go("restless.html").await;
    tab.click("stall").await;
}

async fn await_log(tab: &mut Tab, words: &str) {
    for _ in 0..300 {
        if tab.log().contains(words) {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
        (tab.seen, _) = tab.lane.settle().await.unwrap();
    }
    panic!("no {words} in {}", tab.log());
}

#[tokio::test]
async fn only_a_timer_that_ticks_on_by_itself_is_taken_for_a_clock() {
    let mut tab = Tab::open("clock.html").await;
    tab.click("count").await;
    await_log(&mut tab, &"[count]".repeat(4)).await;
    assert!(tab.browser.clocks().is_empty());

    tab.go("clock.html?ticking").await;
    await_log(&mut tab, &"[tick]".repeat(4)).await;
    assert!(!tab.browser.clocks().is_empty());
    tab.go("clock.html").await;
    assert_eq!(tab.log(), "[late]");
}

#[tokio::test]
async fn only_what_follows_a_write_is_worth_waiting_longer_for() {
    let mut tab = Tab::open("late.html").await;
    tab.click("linger").await;
    assert!(!tab.lane.is_following_up().await.unwrap());
    tab.click("job").await;
    assert!(tab.lane.is_following_up().await.unwrap() || tab.log().contains("[job]"));
    await_log(&mut tab, "[job]").await;
    assert!(!tab.lane.is_following_up().await.unwrap());
}

#[tokio::test]
async fn a_follow_up_is_not_over_until_its_result_has_been_observed() {
    let mut tab = Tab::open("late.html").await;
    tab.click("job").await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    assert!(tab.lane.is_following_up().await.unwrap() || tab.log().contains("[job]"));
}
