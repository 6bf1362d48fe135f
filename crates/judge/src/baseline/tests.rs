use std::sync::Arc;

use rowcall_core::{Activity, Case, Item, Node, Observation, Obstacle, Request, Source, StepRecord};

use super::*;

struct Recorded(Plan, Trace, Judgement);

/// A case that looks at a page with these lines, 20 px apart.
fn recorded(expected: &str, lines: &[&str], edit: impl Fn(&mut Trace)) -> Recorded {
    let items = |text: &str| text.lines().map(|line| Item { text: line.into(), ..Item::default() }).collect();
    let plan =
        rowcall_lang::read(&Case { steps: items("Look at the page"), expected: items(expected), ..Case::default() });
    let mut nodes = vec![Node { tag: "body".into(), ..Node::default() }];
    for (at, line) in lines.iter().enumerate() {
        let (id, rect) = (nodes.len() as u64, Rect(0, 20 * at as i32, 200, 16));
        nodes.push(Node { id, parent: Some(0), tag: "p".into(), rect, ..Node::default() });
        nodes.push(Node { id: id + 1, parent: Some(id as u32), text: (*line).into(), rect, ..Node::default() });
    }
    let screen =
        Observation { url: "http://app/orders".into(), viewport: Rect(0, 0, 800, 600), nodes, ..Default::default() };
    let mut trace = Trace { screens: vec![Arc::new(screen)], steps: vec![StepRecord::default()], ..Trace::default() };
    edit(&mut trace);
    let judgement = crate::judge(&plan, &trace);
    Recorded(plan, trace, judgement)
}

impl Recorded {
    fn showing(&self) -> Showing<'_> {
        Showing { plan: &self.0, trace: &self.1, judgement: &self.2, picture: &|_| None }
    }
}

/// Nothing on these pages is called so, which leaves the claim undecided and not about looks.
const UNDECIDED: &str = "The courier summary is shown";

fn changed(expected: &str, was: &[&str], now: &[&str], masks: &[Rect]) -> Vec<String> {
    let [was, now] = [was, now].map(|lines| recorded(expected, lines, |_| ()));
    assert_eq!(now.showing().bar(), None);
    let differences = now.showing().differences_from(was.showing(), masks);
    let changes = differences.iter().flat_map(|difference| &difference.changes);
    changes.map(|change| format!("{}{}", if change.added { '+' } else { '-' }, change.text)).collect()
}

#[test]
fn only_a_held_case_that_ran_as_written_and_is_on_screen_can_be_approved() {
    let bar = |expected, edit: &dyn Fn(&mut Trace)| recorded(expected, &["Orders", "Total 5"], edit).showing().bar();
    let stop = |trace: &mut Trace| {
        trace.stopped = Some(Reason::StepStopped { source: Source::default(), obstacle: Obstacle::BouncedToSignIn })
    };
    assert_eq!(bar(UNDECIDED, &|_| ()), None);
    assert_eq!(bar(UNDECIDED, &stop), Some(Bar::DidNotRun));
    assert_eq!(bar("\"Orders\" is shown", &|_| ()), Some(Bar::NotHeld));
    assert_eq!(bar("It looks professional\n\"Invoices\" is shown", &|_| ()), Some(Bar::NotHeld));
    assert_eq!(bar("A confirmation email is sent", &|_| ()), Some(Bar::OffScreen));
    assert_eq!(bar("It looks professional", &|_| ()), Some(Bar::NoPicture));
}

#[test]
fn dates_and_ids_may_change_and_figures_may_not() {
    assert_eq!(changed(UNDECIDED, &["09:00 ~ 18:00"], &["09:00 ~ 13:00"], &[]), ["-09:00 ~ 18:00", "+09:00 ~ 13:00"]);
    let was = ["Order #17", "2031-03-01 09:15", "3 minutes ago", "Total 1,200"];
    assert_eq!(
        changed(UNDECIDED, &was, &["Order #204", "2031-11-30 17:02", "1 hour ago", "Total 1,200"], &[]),
        [""; 0]
    );
    assert_eq!(
        changed(UNDECIDED, &was, &["Order #17", "2031/03/01 09:15", "3 minutes ago", "Total 1,300"], &[]),
        ["-2031-03-01 09:15", "+2031/03/01 09:15", "-Total 1,200", "+Total 1,300"]
    );
}

#[test]
fn a_claim_about_a_date_compares_the_date() {
    let changes = changed("The courier date summary is shown", &["Sent", "2031-03-01"], &["Sent", "2031-03-02"], &[]);
    assert_eq!(changes, ["-2031-03-01", "+2031-03-02"]);
}

#[test]
fn a_mask_hides_only_what_lies_under_it() {
    let changes = changed(UNDECIDED, &["Visitors 8", "Stock 4"], &["Visitors 9", "Stock 3"], &[Rect(0, 0, 300, 18)]);
    assert_eq!(changes, ["-Stock 4", "+Stock 3"]);
}

#[test]
fn a_request_that_now_fails_is_a_difference() {
    let request =
        Request { method: "POST".into(), url: "http://app/save".into(), status: Some(500), ..Request::default() };
    let fails = |trace: &mut Trace| {
        trace.steps[0].activity = Activity { requests: vec![request.clone()], ..Activity::default() }
    };
    let (was, now) =
        (recorded(UNDECIDED, &["Orders", "Total"], |_| ()), recorded(UNDECIDED, &["Orders", "Total"], fails));
    let differences = now.showing().differences_from(was.showing(), &[]);
    assert_eq!(differences[0].changes, [Change { added: true, text: "⚠ POST /save 500".into(), rect: None }]);
}

#[test]
fn a_date_may_change_and_its_colour_may_not() {
    let due = |date: &str, colour| {
        recorded(UNDECIDED, &[&format!("Due {date}")], |trace| {
            Arc::make_mut(&mut trace.screens[0]).nodes[2].colour = Some(colour)
        })
    };
    let differs =
        |now: Recorded| !now.showing().differences_from(due("2027-01-05", 0x00_8000).showing(), &[]).is_empty();
    assert!(!differs(due("2027-02-09", 0x00_8000)));
    assert!(differs(due("2027-02-09", 0xff_0000)));
}
