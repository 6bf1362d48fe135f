//! The trigger is not the outcome: what is said to appear or change must not have been so before.

use rowcall_core::{Action, Check, Finding, Kind, Predicate, Timing};
use rowcall_screen::{Element, Layer, Role};

use crate::locate::field::find_field;
use crate::look::look;
use crate::moment::Moment;
use crate::readers::message;
use crate::sighting::{Sighting, subject_of};

/// A claim that holds, beside the screen before its step.
struct Step<'m, 'a> {
    moment: &'m Moment<'a>,
    previous: Moment<'a>,
    check: &'m Check,
    now: &'m Sighting,
}

pub fn doubt(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    use Predicate::{Is, Mentions, OnPage, Says, Shown, State};
    let is_about_a_state = matches!(check.predicate, Shown | Says(_) | Mentions(_) | Is(_) | State(_) | OnPage(_));
    let action = &moment.story.plan.steps[moment.story.acting_step(moment.claim.step)?].action;
    // An address that leads back to the page that was showing has still been tried.
    let only_loads = matches!(action, Action::Open(Some(_)) | Action::Reload) && check.timing == Timing::Plain;
    if !is_about_a_state || check.timing == Timing::Stays || only_loads {
        return None;
    }
    let step = Step { moment, previous: moment.previous()?, check, now };
    let is_old_news =
        step.must_be_news() && !now.adds_to(&look(&step.previous, check)) && !step.came_with_an_earlier_step();
    is_old_news.then(|| Finding::AlreadyThere(subject_of(now, check)))
}

/// What comes and goes by nature, so that "is shown" means "has just appeared".
pub fn is_transient(check: &Check) -> bool {
    use Kind::{Calendar, Dialog, ErrorMessage, Message, SuccessMessage, Toast, Tooltip};
    match check.subject.kind {
        Some(Toast | Tooltip | Message | ErrorMessage | SuccessMessage) => true,
        Some(Dialog | Calendar) => check.predicate == Predicate::Shown,
        Some(Kind::Page) => check.predicate == Predicate::Shown && check.subject.name.is_some(),
        _ => false,
    }
}

impl Step<'_, '_> {
    fn must_be_news(&self) -> bool {
        let proves_nothing_by_itself =
            || self.did_nothing() || self.is_the_trigger() || self.is_only_a_label() || self.is_behind_a_new_dialog();
        self.check.timing == Timing::Becomes
            || is_transient(self.check)
            || self.repeats_the_trigger()
            || self.moment.dead_link().is_some()
            || self.is_plain_text() && proves_nothing_by_itself()
    }

    /// A field complains as soon as it is left, and a value is typed before the step that saves it.
    fn came_with_an_earlier_step(&self) -> bool {
        let Self { moment, check, now, .. } = self;
        let is_complaint = message::is_complaint(moment, now);
        let is_a_dialog = check.subject.kind == Some(Kind::Dialog);
        let stays_on_the_page = check.subject.kind == Some(Kind::Page) && self.only_works_within_the_page();
        let may_come_early =
            is_complaint || !moment.claim.tied && (!is_transient(check) || is_a_dialog || stays_on_the_page);
        // Words that outlast a save on the same page may only be what was typed.
        let is_unaffected =
            is_complaint || !moment.has_written() || !self.previous.screen.is_same_document(moment.screen);
        // A dialog that an earlier step opened does not stand in for one that the last step should have.
        let is_another_dialog = is_a_dialog && (self.did_nothing() || check.subject.name.is_none());
        let was_not_there =
            |screen| now.adds_to(&look(&moment.story.at(moment.claim, screen, moment.steps_done), check));
        let steps = &moment.story.trace.steps[..moment.steps_done];
        may_come_early
            && is_unaffected
            && !is_another_dialog
            && moment.dead_link().is_none()
            && steps.iter().any(|step| was_not_there(step.before))
    }

    fn only_works_within_the_page(&self) -> bool {
        let story = self.moment.story;
        let action = story.acting_step(self.moment.claim.step).map(|step| &story.plan.steps[step].action);
        let is_a_tab = self.moment.last_touched().is_some_and(|pressed| pressed.role() == Role::Tab);
        is_a_tab
            || matches!(
                action,
                Some(Action::Expand(_) | Action::Hover(_) | Action::Toggle { .. } | Action::Enter { .. })
            )
    }

    fn did_nothing(&self) -> bool {
        let (before, after) = (self.previous.screen, self.moment.screen);
        before.all().text() == after.all().text()
            && before.is_same_document(after)
            && self.moment.activity.requests.iter().all(|request| request.background)
    }

    /// Words with no place of their own.
    fn is_plain_text(&self) -> bool {
        let subject = &self.check.subject;
        let is_a_field = || subject.name.is_some() && find_field(self.moment, subject).is_some();
        matches!(subject.kind, None | Some(Kind::Page))
            && match self.check.predicate {
                Predicate::Says(_) => !is_a_field(),
                _ => self.check.predicate == Predicate::Shown,
            }
    }

    /// The claimed text is the label of what was just picked, which is on the screen whether or not the pick worked.
    fn repeats_the_trigger(&self) -> bool {
        use Kind::{Breadcrumb, Column, Dialog, Field, Heading, Row, Select};
        let (Predicate::Says(text), screen) = (&self.check.predicate, self.moment.screen) else { return false };
        let is_still_there = |picked: &Element| {
            picked.screen().is_same_document(screen) && screen.element(picked.id()).is_some_and(Element::is_seen)
        };
        let has_its_own_place =
            matches!(self.check.subject.kind, Some(Row | Column | Dialog | Field | Select | Heading | Breadcrumb));
        let picked = self.moment.last_touched().filter(is_still_there);
        !has_its_own_place && picked.is_some_and(|picked| self.moment.text_of(text).as_deref() == Some(picked.text()))
    }

    fn is_the_trigger(&self) -> bool {
        self.moment.last_touched().is_some_and(|pressed| {
            pressed.role().is_pressable()
                && self.now.touches(pressed)
                && pressed.screen().is_same_document(self.moment.screen)
        })
    }

    /// The words are those of a menu or a button that the page had anyway.
    fn is_only_a_label(&self) -> bool {
        let screen = self.moment.screen;
        let is_a_label =
            |run: Element| (run.is_navigation() || run.control().is_some()) && screen.record_of(run).is_none();
        let is_copy = matches!(self.check.predicate, Predicate::Says(_)) || self.check.subject.quoted;
        is_copy
            && self.moment.has_written()
            && self.previous.screen.path() == screen.path()
            && screen.all().runs().filter(|run| self.now.touches(*run)).all(is_a_label)
    }

    /// The list behind a record's drawer has the record's values too.
    fn is_behind_a_new_dialog(&self) -> bool {
        let has_the_words = |dialog: Layer| dialog.element.region().runs().any(|run| self.now.touches(run));
        self.moment.screen.front_dialog().is_some_and(|dialog| dialog.is_modal() && !has_the_words(dialog))
            && self.previous.screen.front_dialog().is_none()
            && self.check.subject.within.is_none()
    }
}
