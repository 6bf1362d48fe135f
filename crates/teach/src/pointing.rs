//! Answering a stopped step by pointing at its element on the recorded screen.

use rowcall_core::{Action, Fingerprint, Kind, Obstacle, Part, Plan, Reason, Step, Topic, TopicKind, Trace};
use rowcall_screen::{Element, Focus, Screen, Want};

use crate::needs::{screen_of_stop, stopped_step};

const MOST_ELEMENTS: usize = 2000;

pub struct Pointing<'a> {
    /// Index into the trace's screens.
    pub screen: usize,
    /// Its position among the setup and the steps.
    pub position: usize,
    step: &'a Step,
    obstacle: &'a Obstacle,
    shares_its_sentence: bool,
}

impl<'a> Pointing<'a> {
    /// There is none if the question is not about the step that stopped.
    pub fn of(topic: &Topic, plan: &'a Plan, trace: &'a Trace) -> Option<Self> {
        let Some(Reason::StepStopped { obstacle, .. }) = &trace.stopped else { return None };
        let (position, step) = stopped_step(plan, trace)
            .filter(|(_, step)| step.source.text == topic.sentence && topic.kind != TopicKind::Proof)?;
        let shares_its_sentence = plan.all_steps().filter(|other| other.source == step.source).count() > 1;
        Some(Self { screen: screen_of_stop(trace)?, position, step, obstacle, shares_its_sentence })
    }

    /// An answer about an element holds for every step that names it, so only one about the sentence may have a value.
    pub fn takes_value(&self, topic: &Topic) -> bool {
        topic.kind != TopicKind::Element || topic.phrase.is_empty() && self.step.action.value().is_none()
    }

    /// The rules have not found the field themselves.
    pub fn needs_an_element(&self) -> bool {
        !matches!(self.obstacle, Obstacle::NoValue { .. } | Obstacle::NoOption { .. })
    }

    pub fn options(&self) -> &'a [String] {
        if let Obstacle::NoOption { offered, .. } = self.obstacle { offered } else { &[] }
    }

    /// Those that the step's words fit, or that have one of the sentence's words.
    pub fn suggestions<'s>(&self, screen: &'s Screen) -> Vec<Element<'s>> {
        let want = if self.step.action.value().is_some() { Want::Field } else { Want::Control };
        let named = self.step.action.target().filter(|target| target.name.is_some());
        let fitting = named.map(|target| screen.best_matches(target, want, &Focus::default())).unwrap_or_default();
        if !fitting.is_empty() {
            return fitting.into_iter().map(|found| found.element.subject()).collect();
        }
        // The sentence's other words belong to its other steps.
        let own_words = named.filter(|_| self.shares_its_sentence).map(|target| target.label());
        let sentence = rowcall_screen::Name::new(own_words.as_ref().unwrap_or(&self.step.source.text));
        let is_bare = named.is_some_and(|target| target.kind == Some(Kind::Icon));
        let fits = |element: &Element| match element.own_name() {
            Some(name) => {
                rowcall_screen::words::split(&name).iter().any(|word| word.len() > 3 && sentence.has_word(word))
            }
            None => is_bare,
        };
        let is_wanted =
            |element: &Element| element.role().is_control() && element.role().is_field() == (want == Want::Field);
        pointable(screen).into_iter().filter(is_wanted).filter(fits).collect()
    }

    /// Where the step names its row, the answer holds for whichever row that is.
    pub fn fingerprint(&self, element: Element) -> Option<Fingerprint> {
        let needs_a_field =
            matches!(self.step.action, Action::Enter { .. } | Action::Append { .. } | Action::Search { .. });
        (!needs_a_field || matches!(element.part(), Part::Field | Part::Toggle)).then(|| element.fingerprint())
    }
}

/// Controls and texts, in reading order. Behind a modal dialog there are none.
pub fn pointable(screen: &Screen) -> Vec<Element<'_>> {
    let front = screen.front_dialog().filter(|dialog| dialog.is_modal()).map(|dialog| dialog.element);
    let is_in_reach = |element: &Element| front.is_none() || element.layer().is_some();
    let is_one = |element: &Element| {
        element.role().is_control() || element.part() == Part::Text && !element.text().is_empty() || element.is_icon()
    };
    let elements = screen
        .all()
        .elements()
        .filter(|element| element.is_usable() && is_one(element) && element.subject() == *element);
    elements.filter(is_in_reach).take(MOST_ELEMENTS).collect()
}
