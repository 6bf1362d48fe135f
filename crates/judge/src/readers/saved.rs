//! Saved means seen: a toast proves the toast, and only the app's data afterwards proves what was stored.

use rowcall_core::{Check, Finding, Kind, Plan, Predicate, Reading, State, Target, Timing, Touch, Trace, Trait};
use rowcall_screen::words::{has_term, means};
use rowcall_screen::{Case, Role, Screen, Tone, same_value};

use crate::locate::field::find_field;
use crate::locate::listing;
use crate::moment::{Entry, Moment, Story};
use crate::readers::message;
use crate::sighting::{Answer, Sighting};

/// Where to look once more after the last step.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadBack {
    pub url: String,
}

/// The page whose fresh load would show what the case saved, if a claim depends on that.
pub fn read_back(plan: &Plan, trace: &Trace) -> Option<ReadBack> {
    let checks = || {
        plan.claims.iter().filter(|claim| claim.step < trace.steps.len()).filter_map(|claim| match &claim.reading {
            Reading::Check(check) if check.predicate == Predicate::Saved || is_about_a_value(check) => {
                Some((claim, check))
            }
            _ => None,
        })
    };
    if checks().next().is_none()
        || !trace.steps.iter().flat_map(|step| &step.activity.requests).any(|request| request.may_write())
    {
        return None;
    }
    let story = Story::new(plan, trace);
    checks().find_map(|(claim, check)| {
        let moment = story.after(claim, claim.step);
        let screen = match check.predicate {
            Predicate::Saved if check.negated => match story.screens.iter().rfind(|screen| is_a_list_page(screen)) {
                Some(list) => list,
                None => return Some(ReadBack { url: above(&moment.screen.observation().url) }),
            },
            Predicate::Saved => moment.screen,
            _ if is_still_where_typed(&moment, check) => moment.screen,
            _ => return None,
        };
        Some(ReadBack { url: screen.observation().url.clone() })
    })
}

fn is_about_a_value(check: &Check) -> bool {
    matches!(check.predicate, Predicate::Is(_) | Predicate::Says(_) | Predicate::State(State::Selected))
}

/// The boxes and switches that the case's own steps set.
fn toggled<'a>(moment: &Moment<'a>) -> Vec<Entry<'a>> {
    let touches = moment.story.records(moment.steps_done).filter(|(step, _)| step.is_some());
    let touched = touches.flat_map(|(step, record)| record.touches.iter().map(move |touch| (step, touch)));
    let toggle = |(step, touch): (Option<usize>, &Touch)| {
        let field = moment.story.screens[touch.screen].element(touch.node)?.toggle()?;
        field.screen().record_of(field).is_none_or(|row| !row.list.has_headers()).then_some(Entry {
            field,
            text: "",
            step,
        })
    };
    touched.filter_map(toggle).collect()
}

/// A toggle that a fresh load shows otherwise than its step left it.
fn lost_toggle(moment: &Moment, fresh: &Moment) -> Option<Sighting> {
    toggled(moment).into_iter().find_map(|entry| {
        let last = toggled(moment).into_iter().rfind(|later| later.field.id() == entry.field.id())?.step?;
        let set =
            moment.story.screens[moment.story.trace.steps[last].after].element(entry.field.id())?.is_selected()?;
        let is = fresh.field_of(entry)?.is_selected()?;
        let finding = Finding::State { name: entry.field.title(), state: State::Selected, is };
        (is != set && entry.field.role() != Role::Radio || set && !is).then(|| Sighting::maybe(finding))
    })
}

/// A form that adds a record usually lies one step below the list of them.
fn above(url: &str) -> String {
    let path = url.split('?').next().unwrap_or(url).trim_end_matches('/');
    match path.rsplit_once('/') {
        Some((parent, last)) if means(last, "add") => {
            format!("{parent}{}", if url.ends_with('/') { "/" } else { "" })
        }
        _ => url.to_owned(),
    }
}

fn is_a_list_page(screen: &Screen) -> bool {
    screen.main_list().is_some_and(|list| !list.element().region().fields().any(|field| field.takes_text()))
        && screen.front_dialog().is_none()
}

fn was_sent(moment: &Moment, since: usize) -> bool {
    moment.story.trace.steps[since..moment.steps_done]
        .iter()
        .flat_map(|step| &step.activity.requests)
        .any(|request| request.may_write() && !request.is_broken())
}

fn afterwards<'a>(moment: &Moment<'a>) -> Option<Moment<'a>> {
    let record =
        moment.story.trace.afterwards.as_ref().filter(|record| {
            !record.activity.requests.iter().any(|request| request.is_broken() && !request.background)
        })?;
    Some(moment.story.at(moment.claim, record.after, moment.steps_done))
}

/// The claim reads the very field that the case typed in, after a step that saved it.
fn is_still_where_typed(moment: &Moment, check: &Check) -> bool {
    let may_be_a_field = check.subject.name.is_some()
        || check.subject.kind.is_some_and(|kind| kind == Kind::Field)
        || matches!(check.predicate, Predicate::Is(_));
    let Some(Ok(field)) =
        find_field(moment, &check.subject).filter(|_| may_be_a_field && !message::is_message(&check.subject))
    else {
        return false;
    };
    let is_in_a_list =
        check.subject.within.as_ref().is_some_and(|scope| matches!(scope.kind, Some(Kind::Row | Kind::List)));
    let is_that_entry = |entry: &Entry| {
        entry.field.screen().is_same_document(moment.screen)
            && entry.field.id() == field.id()
            && entry.field.role() != Role::FileInput
    };
    let saved_later = |entry: &Entry| {
        let later = entry.step.map_or(0, |step| step + 1);
        let mut pressed = moment.story.trace.steps[later.min(moment.steps_done)..moment.steps_done]
            .iter()
            .flat_map(|step| &step.touches)
            .filter_map(|touch| moment.story.screens[touch.screen].element(touch.node));
        let stayed_open = moment
            .story
            .screens
            .iter()
            .take(moment.index)
            .skip_while(|screen| !std::ptr::eq(&***screen, entry.field.screen()))
            .all(|screen| screen.element(field.id()).is_some_and(|field| field.is_usable()));
        stayed_open && pressed.any(|control| control.may_commit()) && was_sent(moment, later.min(moment.steps_done))
    };
    let was_refused = moment.screen.messages().iter().any(|message| message.tone == Tone::Error);
    let is_a_state = matches!(check.predicate, Predicate::State(_));
    let is_exempt = check.negated && !is_a_state
        || is_in_a_list
        || field.is_search_box()
        || (was_refused && check.timing == Timing::Stays);
    !is_exempt
        && moment.entries().iter().chain(&toggled(moment)).any(|entry| is_that_entry(entry) && saved_later(entry))
}

/// Text still sitting where the case typed it does not prove that the app has it.
pub fn doubt_of_typed_value(moment: &Moment, check: &Check) -> Option<Finding> {
    if !is_about_a_value(check) || !is_still_where_typed(moment, check) {
        return None;
    }
    match afterwards(moment).map(|fresh| crate::look::look(&fresh, check)) {
        Some(sighting) if sighting.answer != Answer::Maybe && sighting.is_yes() != check.negated => None,
        Some(Sighting { answer: Answer::No, finding: Finding::Value(value), .. }) => Some(Finding::Resembles(value)),
        _ => Some(Finding::NotReadBack),
    }
}

pub fn look(moment: &Moment) -> Sighting {
    let mut entries = moment.entries();
    entries.retain(|entry| {
        entry.step.is_some() && !entry.field.is_search_box() && !entry.field.is(Trait::Masked) && !entry.text.is_empty()
    });
    let is_negated = moment.is_negated();
    let first = entries.first().and_then(|entry| entry.step).unwrap_or(0);
    if !was_sent(moment, first) {
        // An app may keep its data in the browser, so silence denies a save only where the form is still open.
        let is_still_open = entries.last().is_none_or(|&entry| moment.field_of(entry).is_some());
        return if is_still_open && is_negated {
            Sighting::no(Finding::NothingSent)
        } else {
            Sighting::maybe(Finding::NothingSent)
        };
    }
    let Some(fresh) = afterwards(moment).filter(|_| !entries.is_empty()) else {
        return Sighting::maybe(Finding::NotReadBack);
    };
    lost_toggle(moment, &fresh).unwrap_or_else(|| on_the_fresh_page(moment, &fresh, &entries, first))
}

/// Only an entry that no screen showed before the first one's step tells that the app kept it.
fn on_the_fresh_page(moment: &Moment, fresh: &Moment, entries: &[Entry], first: usize) -> Sighting {
    let start = &moment.story.screens[..=moment.story.trace.steps[first].before];
    let telling: Vec<&Entry> =
        entries.iter().filter(|entry| !start.iter().any(|screen| is_shown(screen, entry))).collect();
    let in_its_field = |entry: &Entry| {
        fresh
            .field_of(*entry)
            .filter(|field| !field.is_search_box() && !is_a_list_page(fresh.screen))
            .map(|field| field.value())
    };
    let lost = entries.iter().find_map(|entry| {
        in_its_field(entry).filter(|value| !same_value(entry.text, value) && !entry.field.role().is_toggle())
    });
    let (seen, unseen): (Vec<&Entry>, Vec<&Entry>) = telling.iter().partition(|entry| is_shown(fresh.screen, entry));
    match (seen.first(), unseen.first(), lost) {
        (Some(entry), None, None)
            if telling.len() == entries.len() || entries.iter().all(|entry| is_shown(fresh.screen, entry)) =>
        {
            Sighting::yes(Finding::Shows(entry.text.to_owned()))
        }
        (None, Some(entry), lost)
            if lost.as_ref().is_some_and(|value| !value.is_empty())
                || lists_nothing_new(moment, fresh) && entry.field.value().is_empty() =>
        {
            Sighting::no(Finding::Lacks { text: entry.text.to_owned(), instead: None })
        }
        _ => Sighting::maybe(Finding::NotReadBack),
    }
}

fn is_shown(screen: &Screen, entry: &Entry) -> bool {
    let in_text = screen.all().occurrences(entry.text, Case::Ignored).into_iter().any(|found| {
        !found.is_navigation() && !screen.messages().iter().any(|message| message.element.contains(found))
    });
    in_text
        || screen.all().runs().any(|run| same_value(entry.text, run.text()))
        || screen.all().fields().any(|field| same_value(entry.text, &field.value()))
}

/// A record that the fresh page does not show is not on another page of its list either.
fn lists_nothing_new(moment: &Moment, fresh: &Moment) -> bool {
    let size = |moment: &Moment| listing::size(moment, &Target::of(Kind::List));
    let has_same_size = moment
        .earlier()
        .find(|earlier| earlier.screen.route() == fresh.screen.route())
        .is_some_and(|earlier| size(&earlier).is_some() && size(&earlier) == size(fresh));
    let is_all_in_view = fresh.screen.pager().is_none_or(|pager| pager.has_more() != Some(true));
    is_a_list_page(fresh.screen)
        && if moment.is_negated() { has_same_size || is_all_in_view } else { has_same_size && is_all_in_view }
}

/// A case that creates something finds it there already, or is refused the name that it took last time.
pub fn meets_own_leftovers(plan: &Plan, trace: &Trace) -> bool {
    let story = Story::new(plan, trace);
    let entries = story.entries(trace.steps.len());
    let typed = entries.iter().filter(|entry| {
        entry.step.is_some()
            && entry.field.takes_text()
            && !entry.field.is_search_box()
            && entry.text.chars().count() > 2
    });
    let was_there = typed.clone().any(|entry| {
        let before = story.screens.iter().take_while(|screen| !std::ptr::eq(&***screen, entry.field.screen()));
        entry.field.value() == entry.text
            || before.into_iter().any(|screen| !screen.all().occurrences(entry.text, Case::Matters).is_empty())
    });
    let is_taken = |screen: &std::sync::Arc<Screen>| {
        let told = screen
            .messages()
            .into_iter()
            .map(|message| message.element)
            .chain(screen.front_dialog().map(|dialog| dialog.element));
        told.into_iter().any(|message| has_term("taken", message.text()))
    };
    was_there || (typed.count() > 0 && story.screens.iter().any(is_taken))
}
