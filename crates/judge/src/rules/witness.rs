//! Absence needs a witness: a missing thing proves something only on the intended page, fully loaded.

use rowcall_core::{Action, Check, Claim, Finding, Kind, Predicate, Request, Session, Timing, Trait};
use rowcall_screen::{Element, Hint};

use crate::look::look;
use crate::moment::Moment;
use crate::readers::page;

pub fn doubt_of_absence(moment: &Moment, check: &Check) -> Option<Finding> {
    let is_about_absence = matches!(
        check.predicate,
        Predicate::Shown
            | Predicate::Gone
            | Predicate::Says(_)
            | Predicate::Mentions(_)
            | Predicate::Count(..)
            | Predicate::Total(_)
            | Predicate::Empty
    );
    if !is_about_absence {
        return None;
    }
    let screen = moment.screen;
    let status = screen.observation().status.unwrap_or(200);
    // Being turned away is the very proof that a page is out of reach.
    let is_about_the_page = check.subject.kind == Some(Kind::Page) && check.predicate == Predicate::Shown;
    let is_turned_away = status < 500 && (is_about_the_page || expects_the_refusal(moment));
    if !is_turned_away && is_another_page(moment, check, status) {
        return Some(Finding::NotTheIntendedPage(screen.describe()));
    }
    if is_in_another_language(moment, check) {
        return Some(Finding::NotIdentified(check.subject.label()));
    }
    if screen.all().elements().any(stands_for_loading) {
        return Some(Finding::Unsettled);
    }
    // The menu of someone who is refused a page is drawn all the same.
    let is_in_the_menu = [Some(&check.subject), check.subject.within.as_deref()]
        .into_iter()
        .flatten()
        .any(|place| place.kind == Some(Kind::Menu));
    let matters = |request: &&Request| !(is_turned_away || is_in_the_menu && request.status == Some(403));
    failed_request(moment).filter(matters).map(|request| Finding::FailedRequest(request.to_string()))
}

/// An error page, a blank one, the one that a dead link never left, or a sign-in form that nobody asked for.
fn is_another_page(moment: &Moment, check: &Check, status: u16) -> bool {
    let screen = moment.screen;
    let expects_sign_in = moment.story.plan.session == Session::SignedOut
        || moment.story.plan.steps.iter().any(|step| step.action == Action::SignOut)
        || moment.last_touched().is_some_and(|pressed| pressed.means("sign_out"));
    let is_blank = screen.all().runs().count() < 2;
    screen.is_error_page() && !is_refusal_of_own_input(status, moment)
        || is_blank
        || moment.dead_link().is_some() && check.timing != Timing::Stays
        || page::tells_of_trouble(screen)
        || screen.sign_in_form().is_some() && !expects_sign_in
}

fn stands_for_loading(element: Element) -> bool {
    let is_a_veil = element.hints(Hint::Busy)
        && element.rect().width() > 100
        && element.text().is_empty()
        && element.is(Trait::Overlays);
    element.is_seen() && (element.is(Trait::Busy) || is_a_veil)
}

/// The same step is said to show something that this refusal does show.
fn expects_the_refusal(moment: &Moment) -> bool {
    let is_of_the_step = |other: &&Claim| other.step == moment.claim.step && !std::ptr::eq(*other, moment.claim);
    let holds = |claim: &Claim| {
        let is_about_words =
            |check: &&Check| !check.negated && matches!(check.predicate, Predicate::Says(_) | Predicate::Shown);
        claim.check().filter(is_about_words).is_some_and(|check| {
            let sighting = look(&moment.story.after(claim, claim.step), check);
            sighting.is_yes() && !moment.screen.all().runs().any(|run| run.is_navigation() && sighting.touches(run))
        })
    };
    matches!(moment.screen.observation().status, Some(401 | 403))
        && moment.story.plan.claims.iter().filter(is_of_the_step).any(holds)
}

/// A form that was sent and came back with its complaints.
fn is_refusal_of_own_input(status: u16, moment: &Moment) -> bool {
    matches!(status, 400 | 401 | 403 | 409 | 422)
        && !moment.entries().is_empty()
        && moment.screen.all().fields().next().is_some()
}

/// A failed request for what is on the screen: one since the page was opened, which no later one made good.
fn failed_request<'a>(moment: &Moment<'a>) -> Option<&'a Request> {
    let records: Vec<_> = moment.story.records(moment.steps_done).map(|(_, record)| record).collect();
    let opened = records.iter().rposition(|record| !record.activity.navigations.is_empty()).unwrap_or(0);
    let requests: Vec<&Request> = records[opened..]
        .iter()
        .flat_map(|record| &record.activity.requests)
        .filter(|request| !request.background)
        .collect();
    let since_load = &requests[requests.iter().rposition(|request| request.navigation).unwrap_or(0)..];

    let matters = |request: &Request, position: usize| {
        let is_refusal = request.status.is_some_and(|status| {
            status == 401 && moment.screen.asks_to_sign_in()
                || request.may_write()
                    && is_refusal_of_own_input(status, moment)
                    && !moment.screen.messages().is_empty()
        });
        let is_made_good =
            since_load[position + 1..].iter().any(|later| later.url == request.url && !later.is_broken());
        request.is_broken() && !is_refusal && !is_made_good
    };
    // An unreachable third party, such as a tracker, is not what fills the page.
    since_load
        .iter()
        .enumerate()
        .find(|(position, request)| matters(request, *position) && (is_own(moment, request) || !request.failed))
        .map(|(_, request)| *request)
}

/// An English label is missing from a Korean page whether or not the control is there.
fn is_in_another_language(moment: &Moment, check: &Check) -> bool {
    let is_a_control = matches!(
        check.subject.kind,
        Some(Kind::Button | Kind::Link | Kind::Tab | Kind::Menu | Kind::Field | Kind::Column)
    );
    let Some(name) = check.subject.name.as_deref().filter(|_| is_a_control && check.predicate == Predicate::Shown)
    else {
        return false;
    };
    let is_korean = |text: &str| text.chars().any(rowcall_core::text::is_hangul);
    let controls = moment.screen.all().elements().filter(|control| {
        control.is_seen()
            && control.role().is_pressable()
            && moment.screen.row_of(*control).is_none_or(|row| !row.list.has_headers())
    });
    let labels: Vec<&str> =
        controls.map(|control| control.text()).filter(|label| label.chars().any(char::is_alphabetic)).collect();
    let is_an_acronym = name.chars().all(|character| !character.is_lowercase());
    labels.iter().filter(|label| is_korean(label) == is_korean(name)).count() * 4 < labels.len()
        && (is_korean(name) || !is_an_acronym)
}

pub fn is_own(moment: &Moment, request: &Request) -> bool {
    request.url.split('/').nth(2) == moment.screen.observation().url.split('/').nth(2)
}
