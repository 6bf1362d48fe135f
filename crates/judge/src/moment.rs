//! The point of a case at which a claim is read, with all that led up to it.

use std::sync::Arc;

use jiff::ToSpan;
use rowcall_core::{Action, Activity, Check, Claim, Kind, Pick, Plan, Predicate, StepRecord, Target, Trace, Value};
use rowcall_screen::words::has_term;
use rowcall_screen::{Element, Focus, Name, Region, Role, Screen};

pub struct Story<'a> {
    pub plan: &'a Plan,
    pub trace: &'a Trace,
    pub screens: Vec<Arc<Screen>>,
}

/// A screen as one step left it.
pub struct Moment<'a> {
    pub story: &'a Story<'a>,
    pub claim: &'a Claim,
    /// Index of the screen in the trace.
    pub index: usize,
    pub screen: &'a Screen,
    /// The screen before the last step that did something; none if the case has only looked so far.
    pub before: Option<&'a Screen>,
    /// What happened since then.
    pub activity: Activity,
    pub focus: Focus,
    /// How many of the plan's steps have run.
    pub steps_done: usize,
}

/// Something that the case typed, chose or attached.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The field, on the screen where it was filled in.
    pub field: Element<'a>,
    pub text: &'a str,
    /// Index of the plan's step; none during the setup.
    pub step: Option<usize>,
}

/// The last step up to this one that did more than look.
pub fn acting_step(plan: &Plan, trace: &Trace, step: usize) -> Option<usize> {
    (0..=step).rfind(|&index| match plan.steps[index].action {
        Action::Look(_) | Action::Scroll(_) | Action::WaitFor(_) => false,
        Action::Open(_) | Action::Go(_) | Action::Expand(_) | Action::SwitchWindow { .. } | Action::Clear(_) => {
            let record = &trace.steps[index];
            record.before != record.after
        }
        _ => true,
    })
}

impl<'a> Story<'a> {
    pub fn new(plan: &'a Plan, trace: &'a Trace) -> Self {
        Self {
            plan,
            trace,
            screens: trace.screens.iter().map(|screen| Arc::new(Screen::new(screen.clone()))).collect(),
        }
    }

    pub fn acting_step(&self, step: usize) -> Option<usize> {
        acting_step(self.plan, self.trace, step)
    }

    pub fn after(&'a self, claim: &'a Claim, step: usize) -> Moment<'a> {
        let records = &self.trace.steps;
        let acting = self.acting_step(step);
        let mut moment = self.at(claim, records[step].after, step + 1);
        moment.before = acting.map(|acting| &*self.screens[records[acting].before]);
        // A case that only looks sees what its precondition brought up.
        let since =
            acting.map_or(self.trace.setup.last(), |_| None).into_iter().chain(&records[acting.unwrap_or(0)..=step]);
        since.for_each(|record| moment.activity.extend(record.activity.clone()));
        moment
    }

    /// A screen by itself, with nothing having just happened.
    pub fn at(&'a self, claim: &'a Claim, index: usize, steps_done: usize) -> Moment<'a> {
        let mut focus = Focus::default();
        let touches = self.records(steps_done).flat_map(|(_, record)| &record.touches);
        touches
            .filter_map(|touch| self.screens[touch.screen].element(touch.node))
            .for_each(|element| focus.note(element));
        // "Find Kim's row" touches nothing, and says whose row is meant from there on.
        let looked_at = self.plan.steps[..steps_done].last().and_then(|step| match &step.action {
            Action::Look(Some(target)) if matches!(target.kind, Some(Kind::Row | Kind::Card)) => target.name.clone(),
            _ => None,
        });
        focus.record = looked_at.or(focus.record.take());
        focus.earlier = self.screens[..index].to_vec();
        // "Kim is added, and the phone number is masked" speaks of Kim's row throughout.
        let earlier_claims = self.plan.claims.iter().take_while(|other| !std::ptr::eq(*other, claim));
        let named_rows = earlier_claims
            .filter_map(Claim::check)
            .filter(|check| !check.negated && check.predicate != Predicate::Gone)
            .filter_map(named_row);
        if let Some([(row, _)]) = named_rows.last().map(|row| self.screens[index].rows(row, &focus)).as_deref() {
            focus.record = Some(row.key().to_owned());
        }
        Moment {
            story: self,
            claim,
            index,
            screen: &self.screens[index],
            before: None,
            activity: Activity::default(),
            focus,
            steps_done,
        }
    }

    /// The setup and the first steps, each with its index in the plan's steps.
    pub fn records(&self, steps_done: usize) -> impl DoubleEndedIterator<Item = (Option<usize>, &'a StepRecord)> {
        let steps = self.trace.steps[..steps_done].iter().enumerate().map(|(index, record)| (Some(index), record));
        self.trace.setup.iter().map(|record| (None, record)).chain(steps)
    }

    pub fn entries(&self, steps_done: usize) -> Vec<Entry<'_>> {
        let touches =
            self.records(steps_done).flat_map(|(step, record)| record.touches.iter().map(move |touch| (step, touch)));
        touches
            .filter_map(|(step, touch)| {
                Some(Entry {
                    field: self.screens[touch.screen].element(touch.node)?,
                    text: touch.entered.as_deref()?,
                    step,
                })
            })
            .collect()
    }
}

impl<'a> Moment<'a> {
    /// The earlier screens, the latest first.
    pub fn earlier(&self) -> impl Iterator<Item = Moment<'a>> {
        (0..self.index).rev().map(|index| self.story.at(self.claim, index, self.steps_done))
    }

    pub fn previous(&self) -> Option<Moment<'a>> {
        let acting = self.story.acting_step(self.steps_done.checked_sub(1)?)?;
        Some(self.story.at(self.claim, self.story.trace.steps[acting].before, self.steps_done))
    }

    /// The link, tab or record that the step pressed, if it should have led somewhere and nothing at all happened.
    pub fn dead_link(&self) -> Option<Element<'a>> {
        let step = self.story.acting_step(self.steps_done.checked_sub(1)?)?;
        let record = &self.story.trace.steps[step];
        let is_a_click = matches!(self.story.plan.steps[step].action, Action::Click(_));
        let had_no_effect = self.before?.all().text() == self.screen.all().text()
            && self.before?.observation().url == self.screen.observation().url
            && record.activity == Activity::default();
        let leads_somewhere = |pressed: &Element| {
            let now = self.screen.element(pressed.id()).unwrap_or(*pressed);
            let is_a_way =
                matches!(pressed.role(), Role::Link | Role::Tab | Role::MenuItem) && pressed.layer().is_none();
            is_a_way
                && now.is_selected() != Some(true)
                && !now.is_disabled()
                && !pressed.node().href.contains(['#', ';'])
                && pressed.node().href != self.screen.observation().url
        };
        self.last_touched().filter(|pressed| is_a_click && had_no_effect && leads_somewhere(pressed))
    }

    pub fn has_written(&self) -> bool {
        self.activity.requests.iter().any(|request| request.may_write())
    }

    pub fn is_negated(&self) -> bool {
        self.claim.check().is_some_and(|check| check.negated)
    }

    /// The claims that were read from the same clause, this one among them.
    pub fn clause(&self) -> impl Iterator<Item = &'a Claim> {
        self.story.plan.claims.iter().filter(|other| other.source == self.claim.source)
    }

    /// The regions that the subject is said to be within, or else the whole screen.
    pub fn scopes(&self, subject: &Target) -> Vec<Region<'a>> {
        subject.within.as_deref().map_or(vec![self.screen.all()], |scope| self.screen.regions(scope, &self.focus))
    }

    pub fn entries(&self) -> Vec<Entry<'a>> {
        self.story.entries(self.steps_done)
    }

    /// The last element acted on, on the screen where that was done.
    pub fn last_touched(&self) -> Option<Element<'a>> {
        let touch = self.story.records(self.steps_done).flat_map(|(_, record)| &record.touches).next_back()?;
        self.story.screens[touch.screen].element(touch.node)
    }

    /// The field of an entry on this screen: the same element or, on a page that was drawn anew, its successor.
    pub fn field_of(&self, entry: Entry) -> Option<Element<'a>> {
        let same = self
            .screen
            .element(entry.field.id())
            .filter(|field| self.screen.is_same_document(entry.field.screen()) && field.is_usable());
        same.or_else(|| {
            let mut alike = self
                .screen
                .all()
                .fields()
                .filter(|field| field.role() == entry.field.role() && field.title() == entry.field.title());
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    /// Whether the step brought this text up: it was not on the screen before, or fewer times.
    pub fn is_new(&self, element: Element) -> bool {
        let Some(before) = self.before else { return true };
        let count = |screen: &Screen| screen.all().text().matches(element.text()).count();
        count(self.screen) > count(before)
    }

    /// The lines of text that the step brought up.
    pub fn new_lines(&self) -> Vec<Element<'a>> {
        let old: std::collections::HashSet<&str> =
            self.before.iter().flat_map(|before| before.all().runs()).map(Element::text).collect();
        let is_news = |run: &Element| {
            // A page that prints how long it took would otherwise make a verdict depend on the server's speed.
            let is_a_timing =
                run.text().trim().strip_suffix("ms").is_some_and(|figure| figure.trim().parse::<f64>().is_ok());
            run.role() == Role::Text
                && run.text().chars().any(char::is_alphabetic)
                && !old.contains(run.text())
                && !is_a_timing
        };
        let mut lines: Vec<Element> = self.screen.all().runs().filter(is_news).map(Element::line).collect();
        lines.dedup();
        lines
    }

    pub fn text_of(&self, value: &Value) -> Option<String> {
        let today = self.story.trace.today.parse::<jiff::civil::Date>().ok();
        match value {
            Value::Text(text) | Value::Quoted(text) => Some(text.clone()),
            Value::Entered { field } => {
                let name = field.as_deref().map(Name::new);
                let entries = self.entries();
                let named = entries
                    .iter()
                    .filter_map(|entry| Some((entry.field.fit(name.as_ref()?)?, entry)))
                    .max_by_key(|(fit, _)| *fit);
                // A field that a person pointed at may have another label than the step gives it.
                let was_pointed_at = |entry: &&Entry| {
                    let target = entry.step.and_then(|step| self.story.plan.steps[step].action.target());
                    target.is_some_and(|target| target.pin.is_some() && field.is_some() && target.name == *field)
                };
                let is_file = |entry: &&Entry| {
                    entry.field.role() == Role::FileInput
                        || entry
                            .step
                            .is_some_and(|step| matches!(self.story.plan.steps[step].action, Action::Upload { .. }))
                };
                let unnamed = || {
                    if name.is_none() || entries.len() == 1 {
                        entries.last()
                    } else {
                        entries
                            .iter()
                            .rfind(is_file)
                            .filter(|_| field.as_deref().is_some_and(|field| has_term("files", field)))
                    }
                };
                entries
                    .iter()
                    .rfind(was_pointed_at)
                    .or(named.map(|(_, entry)| entry))
                    .or_else(unnamed)
                    .map(|entry| entry.text.to_owned())
            }
            Value::Picked => self.focus.record.clone(),
            Value::DaysFromToday(days) => Some(today?.checked_add(days.days()).ok()?.to_string()),
            Value::DayOfThisMonth(day) => Some(today?.with().day(i8::try_from(*day).ok()?).build().ok()?.to_string()),
            Value::User { .. } => self.story.trace.user.clone(),
            Value::Password { .. } | Value::Generated(_) | Value::Unstated => None,
        }
    }
}

/// The one record that a claim is about.
pub fn named_row(check: &Check) -> Option<&Target> {
    [Some(&check.subject), check.subject.within.as_deref()]
        .into_iter()
        .flatten()
        .find(|row| row.kind == Some(Kind::Row) && row.pick != Some(Pick::All))
}
