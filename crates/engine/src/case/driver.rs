//! One case's hold on a lane: it acts, waits for the page to settle, and writes down all that it sees.

use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rowcall_browser::{Attempt, Error, Input, Lane};
use rowcall_core::{Account, NodeId, Obstacle, Plan, Reason, RunSettings, Source, Step, StepRecord, Touch, Trace};
use rowcall_screen::{Element, Focus, LayerKind, Screen};

use crate::run::{Run, fault};

pub struct Driver<'a, 'r> {
    pub run: &'a Run<'r>,
    pub lane: &'a mut Lane,
    pub plan: Arc<Plan>,
    pub account: Option<&'r Account>,
    pub trace: Trace,
    pub screen: Arc<Screen>,
    pub focus: Focus,
    /// The step in progress.
    pub record: StepRecord,
    /// What the sheet says for the step in progress.
    pub source: Source,
    /// The steps after the one in progress.
    pub upcoming: Vec<Step>,
    /// The titles of the dialogs that the case itself opened. Any other may be closed when it is in the way.
    pub invited: Vec<String>,
    pub awaits_file: bool,
    began: Instant,
}

/// Why a case cannot go on.
#[derive(Debug)]
pub enum Stop {
    Step(Obstacle),
    Case(Reason),
}

pub type Done<T = ()> = Result<T, Stop>;

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Self {
        Self::Step(obstacle)
    }
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::Case(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Case(fault(error))
    }
}

/// An element together with the screen that it was found on.
#[derive(Clone)]
pub struct Spot {
    screen: Arc<Screen>,
    id: NodeId,
}

impl Spot {
    pub fn element(&self) -> Element<'_> {
        self.screen.element(self.id).unwrap_or(self.screen.root())
    }

    /// The widget that stands in for it, if it is a native select that is kept out of sight.
    pub fn as_drawn(&self) -> Self {
        Self { screen: self.screen.clone(), id: self.element().drawn_select().map_or(self.id, Element::id) }
    }
}

/// The browser's date, as `2027-01-31`.
pub fn today(settings: &RunSettings) -> String {
    let now = jiff::ZonedDateTime::now();
    let there = settings.time_zone.as_deref().and_then(|zone| now.in_tz(zone).ok());
    there.unwrap_or(now).date().to_string()
}

impl<'a, 'r> Driver<'a, 'r> {
    pub fn new(run: &'a Run<'r>, lane: &'a mut Lane, plan: Plan) -> Self {
        let trace = Trace { today: today(run.settings), ..Trace::default() };
        let screen = Arc::new(Screen::new(Arc::default()));
        let (focus, record, upcoming, invited) = Default::default();
        Self {
            run,
            lane,
            plan: plan.into(),
            account: None,
            trace,
            screen,
            focus,
            record,
            source: Source::default(),
            upcoming,
            invited,
            awaits_file: false,
            began: Instant::now(),
        }
    }

    /// The element must be of the present screen.
    pub fn spot(&self, element: Element) -> Spot {
        Spot { screen: self.screen.clone(), id: element.id() }
    }

    /// The same element on the present screen or, after a re-render, the one that took its place.
    pub fn again(&self, spot: &Spot) -> Option<Spot> {
        let was = spot.element();
        let same = self.screen.element(spot.id).filter(|_| self.screen.is_same_document(&spot.screen));
        let row = |element: Element| element.screen().row_of(element).map(|row| row.element.text().to_owned());
        let successor = || {
            let mut alike = self.screen.all().elements().filter(|now| {
                now.is_usable()
                    && now.tag() == was.tag()
                    && now.text() == was.text()
                    && now.role() == was.role()
                    && now.title() == was.title()
                    && row(*now) == row(was)
            });
            alike.next().filter(|_| alike.next().is_none())
        };
        same.or_else(successor).map(|element| self.spot(element))
    }

    /// The case is still on its way to the precondition's screen.
    pub fn is_in_setup(&self) -> bool {
        self.trace.setup.len() <= self.plan.setup.len()
    }

    pub fn screen_index(&self) -> usize {
        self.trace.screens.len().saturating_sub(1)
    }

    /// Closes the record of the step in progress and opens the next.
    pub fn finish_record(&mut self) -> StepRecord {
        let after = self.screen_index();
        let millis = std::mem::replace(&mut self.began, Instant::now()).elapsed().as_millis() as u64;
        StepRecord {
            after,
            millis,
            ..std::mem::replace(&mut self.record, StepRecord { before: after, ..StepRecord::default() })
        }
    }

    /// Forgets all that was seen so far, which was only the way in.
    pub fn start_afresh(&mut self) {
        self.trace.screens.clear();
        (self.focus, self.record, self.invited) = Default::default();
    }

    pub async fn settle(&mut self) -> Done {
        let (observation, activity) = self.lane.settle().await?;
        let has_moved = observation.document != self.screen.observation().document
            || self.screen.observation().url.split('?').next() != observation.url.split('?').next();
        self.awaits_file = activity.file_chooser;
        self.record.activity.extend(activity);
        if self.trace.screens.last().is_some_and(|last| **last == observation) {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.screen, Arc::new(Screen::new(Arc::new(observation))));
        if !has_moved {
            let titles = |screen: &Screen| {
                screen.layers_of(LayerKind::Dialog).map(|dialog| dialog.titles().concat()).collect::<Vec<_>>()
            };
            let old = titles(&before);
            self.invited.extend(titles(&self.screen).into_iter().filter(|title| !old.contains(title)));
        }
        if !self.trace.screens.is_empty() {
            self.focus.earlier.push(before);
        }
        self.trace.screens.push(self.screen.observation().clone());
        Ok(())
    }

    /// Moves the pointer onto an element only to see what that brings up, which is no part of what the case did.
    pub async fn point_at(&mut self, node: NodeId) -> Done {
        self.lane.act(Input::Hover(node)).await.map(drop)?;
        self.settle().await
    }

    /// For what ends by a timer that is too long to count as settling. Tells whether it came true in time.
    pub async fn watch(&mut self, longest: Duration, is_over: impl Fn(&Screen) -> bool) -> Done<bool> {
        let deadline = Instant::now() + longest;
        while !is_over(&self.screen) && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(150)).await;
            self.settle().await?;
        }
        Ok(is_over(&self.screen))
    }

    /// Whether the element shows now and did not on the earlier screen.
    pub fn is_new(&self, element: Element, before: &Screen) -> bool {
        !self.screen.is_same_document(before) || before.element(element.id()).is_none_or(|was| !was.is_seen())
    }

    /// The elements that the case has acted on so far, in order.
    pub fn touches(&self) -> impl DoubleEndedIterator<Item = &Touch> {
        self.trace.records().chain([&self.record]).flat_map(|record| &record.touches)
    }

    /// Sends an input that has no target.
    pub async fn send(&mut self, input: Input) -> Done {
        let attempt = self.lane.act(input.clone()).await?;
        match (attempt, input) {
            (Attempt::Done, _) => self.settle().await,
            (Attempt::NavigationFailed(cause), Input::Navigate(url)) => Err(Reason::Unreachable { url, cause }.into()),
            (Attempt::NavigationFailed(cause), _) => {
                Err(Reason::Unreachable { url: self.screen.observation().url.clone(), cause }.into())
            }
            (_, Input::Press { key, .. }) => Err(Obstacle::Unread { words: key }.into()),
            _ => Err(Obstacle::NoEffect { name: self.screen.describe() }.into()),
        }
    }

    /// Acts on an element as a user would: never by force, but after putting away what lies over it.
    pub async fn act_on(&mut self, spot: &Spot, entered: Option<&str>, input: impl Fn(Element) -> Input) -> Done {
        let name = || {
            Some(spot.element().title())
                .filter(|title| !title.is_empty())
                .unwrap_or_else(|| spot.element().tag().to_owned())
        };
        let mut obstacle = Obstacle::Missing { name: name() };
        for _ in 0..4 {
            let Some(spot) = self.again(spot) else { break };
            let input = input(spot.element());
            if let Input::Fill { node, text } = &input
                && self.is_a_secret(text, spot.element())
                && let Some(address) = self.lane.address_of(*node)
            {
                self.run.require_trust(&address)?;
            }
            match self.lane.act(input).await? {
                Attempt::Done => {
                    self.note(&spot, entered);
                    return self.settle().await;
                }
                Attempt::Disabled => return Err(Obstacle::Disabled { name: name() }.into()),
                Attempt::CoveredBy(cover) => {
                    obstacle = Obstacle::Covered { name: name(), cover: self.describe_cover(cover) };
                    if !Box::pin(self.uncover(cover, &spot)).await? {
                        break;
                    }
                }
                Attempt::NotVisible => self.point_near(&spot).await?,
                Attempt::Detached | Attempt::NavigationFailed(_) => self.settle().await?,
            }
        }
        Err(obstacle.into())
    }

    /// A password that is also a user name is one only in a field that hides it.
    fn is_a_secret(&self, text: &str, field: Element) -> bool {
        self.run.unpictured.are_in(&text)
            || field.is(rowcall_core::Trait::Masked) && self.run.settings.secret_texts().any(|secret| secret == text)
    }

    pub fn note(&mut self, spot: &Spot, entered: Option<&str>) {
        self.focus.note(spot.element());
        let screen = self
            .trace
            .screens
            .iter()
            .rposition(|screen| Arc::ptr_eq(screen, spot.screen.observation()))
            .unwrap_or(self.screen_index());
        self.record.touches.push(Touch { screen, node: spot.id, entered: entered.map(str::to_owned) });
    }

    /// What happens between this and [`Self::resume`] is left out of the trace.
    pub fn set_aside(&mut self) -> (usize, Focus, StepRecord) {
        (self.trace.screens.len(), self.focus.clone(), take(&mut self.record))
    }

    pub fn resume(&mut self, (screens, focus, record): (usize, Focus, StepRecord)) {
        self.trace.screens.truncate(screens);
        (self.focus, self.record) = (focus, record);
        self.screen = Arc::new(Screen::new(self.trace.screens.last().cloned().unwrap_or_default()));
    }
}
