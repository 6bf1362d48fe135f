//! Turns a person's gestures into readable steps.
//!
//! Keys are never kept. What was typed is read from the field when typing ends, so an input method, a paste and a correction
//! all come to the same step, and a password field gives nothing away.

use std::collections::HashSet;

use rowcall_browser::{DialogAnswer, Hand, Input, MouseButton};
use rowcall_core::{
    Act, FileSpec, Gesture, Move, NativeDialogKind, NodeId, Obstacle, Part, StepRecord, Trait, placeholder,
};
use rowcall_screen::words::mentions;
use rowcall_screen::{Element, Screen};
use rowcall_teach::Take;

use crate::case::driver::{Done, Driver, Spot};
use crate::demonstration::Progress;

const MOST_STEPS: usize = 200;

type Point = (f64, f64);

pub struct Recorder<'a, 'r> {
    driver: Driver<'a, 'r>,
    steps: Vec<Move>,
    is_typing: bool,
    /// A field that has hidden its input is a password's, even while it shows it.
    masked: HashSet<NodeId>,
    /// What the pointer last brought up, and where it was then.
    hover: Option<(Spot, Vec<NodeId>)>,
    /// The native select whose options are on offer.
    select: Option<Spot>,
}

impl<'a, 'r> Recorder<'a, 'r> {
    pub fn new(mut driver: Driver<'a, 'r>) -> Self {
        driver.finish_record();
        let done = std::mem::take(&mut driver.trace.steps);
        driver.trace.setup.extend(done);
        driver.upcoming.clear();
        driver.lane.answer_dialogs(DialogAnswer { accept: true, text: None });
        Self { driver, steps: Vec::new(), is_typing: false, masked: HashSet::new(), hover: None, select: None }
    }

    pub async fn follow(&mut self, gestures: Vec<Gesture>) -> Done<Progress> {
        for gesture in gestures {
            if self.steps.len() >= MOST_STEPS {
                return Err(Obstacle::TooLong { limit: MOST_STEPS.to_string() }.into());
            }
            self.masked
                .extend(self.driver.screen.all().fields().filter(|field| field.is(Trait::Masked)).map(Element::id));
            self.take_in(gesture).await?;
        }
        let (driver, secrets) = (&self.driver, &self.driver.run.secrets);
        Ok(Progress {
            url: secrets.mask(driver.screen.observation().url.clone()),
            steps: secrets.mask(self.steps.clone()),
            options: self.select.iter().flat_map(|select| select.element().node().options.clone()).collect(),
            wants_file: driver.awaits_file,
        })
    }

    pub async fn finish(&mut self) -> Done<Take> {
        self.end_typing().await?;
        self.add_what_came_late().await?;
        let secrets = &self.driver.run.secrets;
        Ok(Take::of(secrets.mask(self.steps.clone()), &secrets.mask(self.driver.trace.clone())))
    }

    async fn take_in(&mut self, gesture: Gesture) -> Done {
        let typed = match &gesture {
            Gesture::Type { text } => Some(Input::ByHand(Hand::Type(text.clone()))),
            Gesture::Compose { text, done } => Some(Input::ByHand(Hand::Compose { text: text.clone(), done: *done })),
            Gesture::Key { key } if self.only_edits(key) => Some(Input::Press { key: key.clone(), node: None }),
            _ => None,
        };
        if let Some(input) = typed {
            self.is_typing = true;
            return Ok(self.driver.lane.act(input).await.map(drop)?);
        }
        self.end_typing().await?;
        let select = if matches!(gesture, Gesture::Move { .. } | Gesture::Look) { None } else { self.select.take() };
        match gesture {
            Gesture::Move { x, y } => self.point_at((x, y)).await.map(drop),
            Gesture::Click { x, y, count } => self.click((x, y), MouseButton::Left, count.clamp(1, 3)).await,
            Gesture::RightClick { x, y } => self.click((x, y), MouseButton::Right, 1).await,
            Gesture::Drag { x, y, to_x, to_y } => self.drag((x, y), (to_x, to_y)).await,
            Gesture::Scroll { x, y, right, down } => Ok(self
                .driver
                .lane
                .act(Input::ByHand(Hand::Scroll { point: (x, y), by: (right, down) }))
                .await
                .map(drop)?),
            Gesture::Key { key } => self.press(key).await,
            Gesture::Choose { option } => {
                let Some((select, text)) = select
                    .and_then(|select| Some((select.element().node().options.get(option)?.clone(), select)))
                    .map(|(text, select)| (select, text))
                else {
                    return Ok(());
                };
                self.driver.act_on(&select, Some(&text), |select| Input::Select { node: select.id(), option }).await?;
                self.add(Move::new(Act::Choose, text, Some(select.element().fingerprint())), Some(&select));
                Ok(())
            }
            Gesture::Attach { name } => {
                self.driver.attach(None, &FileSpec::Named(name.clone())).await?;
                self.add(Move::new(Act::Attach, name, None), None);
                Ok(())
            }
            Gesture::Open { address } => {
                self.driver.open_address(Some(&address)).await?;
                // The same step must serve every environment.
                let path = self
                    .driver
                    .run
                    .url
                    .join(&address)
                    .map_or(address, |url| url[url::Position::BeforePath..].to_owned());
                self.add(Move::new(Act::Open, path, None), None);
                Ok(())
            }
            Gesture::Back => {
                self.driver.send(Input::Back).await.map(|()| self.add(Move::new(Act::Back, "", None), None))
            }
            Gesture::Reload => {
                self.driver.send(Input::Reload).await.map(|()| self.add(Move::new(Act::Reload, "", None), None))
            }
            Gesture::Answer { accept } => {
                self.driver.lane.answer_dialogs(DialogAnswer { accept, text: None });
                Ok(())
            }
            Gesture::Look | Gesture::Type { .. } | Gesture::Compose { .. } => Ok(()),
        }
    }

    fn focused_field(&self) -> Option<Element<'_>> {
        self.driver.screen.all().fields().find(|field| field.is(Trait::Focused) && field.takes_text())
    }

    fn only_edits(&self, key: &str) -> bool {
        let Some(field) = self.focused_field() else { return false };
        let (has_lines, name) = (field.tag() != "input", key.rsplit('+').next().unwrap_or_default());
        name.chars().count() == 1
            || matches!(name, "Backspace" | "Delete" | "ArrowLeft" | "ArrowRight" | "Home" | "End")
            || matches!(name, "ArrowUp" | "ArrowDown") && !field.is_dropdown()
            || has_lines && matches!(key, "Enter" | "Shift+Enter")
    }

    async fn end_typing(&mut self) -> Done {
        if !std::mem::take(&mut self.is_typing) {
            return Ok(());
        }
        let began_in = self.focused_field().map(|field| self.driver.spot(field));
        self.driver.settle().await?;
        let field = began_in.and_then(|field| self.driver.again(&field).map(|now| (field, now)));
        let Some((field, now)) =
            field.or_else(|| self.focused_field().map(|field| (self.driver.spot(field), self.driver.spot(field))))
        else {
            return Ok(());
        };
        let step = self.entry(field.element(), now.element().value());
        // Typing that goes on after a pause is still one step.
        let last = self.driver.trace.steps.last().and_then(|record| record.touches.last());
        if last.is_some_and(|touch| touch.node == field.element().id() && touch.entered.is_some()) {
            while self.steps.pop().is_some_and(|step| step.act == Act::Expect) {}
            let mut earlier = self.driver.trace.steps.pop().unwrap_or_default();
            earlier.activity.extend(std::mem::take(&mut self.driver.record.activity));
            self.driver.record = StepRecord { touches: Vec::new(), ..earlier };
        }
        self.driver.note(&field, Some(&step.text));
        self.add(step, Some(&field));
        Ok(())
    }

    fn entry(&self, field: Element, typed: String) -> Move {
        let (print, settings) = (field.fingerprint(), self.driver.run.settings);
        let is_for_a_password = mentions(&print.name, "password");
        if field.is(Trait::Masked) || self.masked.contains(&field.id()) || is_for_a_password {
            // A PIN is not the account's password, which must not be typed in its place.
            let secret = Some(placeholder::of(&print.name))
                .filter(|name| placeholder::whole(name).is_some())
                .unwrap_or(placeholder::of("secret"));
            return Move::new(Act::EnterPassword, if is_for_a_password { String::new() } else { secret }, Some(print));
        }
        let secret = settings.secret_names.iter().find(|name| settings.values.get(*name) == Some(&typed));
        Move::new(Act::Enter, secret.map_or(typed, |name| placeholder::of(name)), Some(print))
    }

    async fn point_at(&mut self, point: Point) -> Done<Option<Spot>> {
        self.add_what_came_late().await?;
        let before = self.driver.screen.clone();
        self.driver.lane.act(Input::ByHand(Hand::Move(point))).await.map(drop)?;
        self.driver.settle().await?;
        self.forget_unused_screens();
        let hovered = self.driver.lane.hovered().await?.and_then(|node| self.driver.screen.element(node));
        let spot = hovered.map(|element| self.driver.spot(element.subject()));
        let controls =
            self.driver.screen.all().elements().filter(|control| control.is_seen() && control.role().is_control());
        let brought_up: Vec<NodeId> =
            controls.filter(|control| self.driver.is_new(*control, &before)).map(Element::id).collect();
        if let Some(spot) =
            spot.clone().filter(|spot| !brought_up.is_empty() && !brought_up.contains(&spot.element().id()))
        {
            self.hover = Some((spot, brought_up));
        }
        Ok(spot)
    }

    /// A slow answer belongs to the step that asked for it, not to the next.
    async fn add_what_came_late(&mut self) -> Done {
        if self.driver.trace.steps.is_empty()
            || !self.driver.lane.is_following_up().await? && self.driver.record.before == self.driver.screen_index()
        {
            return Ok(());
        }
        let has_lost_a_message = |now: &Screen, then: &Screen| {
            then.messages().iter().any(|message| !now.all().text().contains(message.element.text()))
        };
        self.driver.settle().await?;
        let later = self.driver.finish_record();
        if let Some(last) = self.driver.trace.steps.last_mut()
            && !has_lost_a_message(&self.driver.screen, &Screen::new(self.driver.trace.screens[last.after].clone()))
        {
            last.after = later.after;
            last.activity.extend(later.activity);
        }
        Ok(())
    }

    /// A pointer that wanders would otherwise keep a screen for each thing that lights up under it.
    fn forget_unused_screens(&mut self) {
        let driver = &mut self.driver;
        let (used, now) = (driver.trace.records().map(|record| record.after).max().unwrap_or(0), driver.screen_index());
        if now > used + 1 {
            driver.trace.screens.drain(used + 1..now);
            driver.focus.earlier.truncate(used + 1);
        }
        driver.record.before = driver.screen_index();
    }

    async fn click(&mut self, point: Point, button: MouseButton, nth: u8) -> Done {
        let spot = self.point_at(point).await?;
        if let Some(select) =
            spot.clone().filter(|spot| spot.element().tag() == "select" && !spot.element().is_disabled())
        {
            self.select = Some(select);
            return Ok(());
        }
        let hover = self
            .hover
            .take()
            .filter(|(_, brought_up)| spot.as_ref().is_some_and(|spot| brought_up.contains(&spot.element().id())));
        if let Some((opener, _)) = hover {
            self.add(Move::new(Act::Hover, "", Some(opener.element().fingerprint())), None);
        }
        let before = self.driver.screen.clone();
        self.driver.send(Input::ByHand(Hand::Click { point, button, nth })).await?;
        let Some(spot) = spot else { return Ok(()) };
        let (element, has_effect) = (spot.element(), self.has_changed_since(&before));
        let repeats = |step: &&mut Move| {
            nth == 2
                && step.act == Act::Click
                && step.element.as_ref().is_some_and(|print| print.name == element.fingerprint().name)
        };
        let act = match element.part() {
            _ if button == MouseButton::Right => Act::RightClick,
            Part::Toggle => match self.driver.again(&spot).and_then(|now| now.element().is_selected()) {
                Some(is_on) if is_on => Act::Tick,
                Some(_) => Act::Untick,
                None => Act::Click,
            },
            _ if !has_effect && !element.role().is_pressable() && element.tag() != "input"
                || !has_effect && element.takes_text() =>
            {
                return Ok(());
            }
            _ if nth > 1 => Act::DoubleClick,
            Part::Control if !element.role().is_pressable() && !element.is_icon() => {
                self.add(Move::new(Act::Sentence, "Click outside", None), None);
                return Ok(());
            }
            _ => Act::Click,
        };
        if self.steps.last_mut().filter(repeats).is_some() {
            self.steps.pop();
            self.driver.record.before = self.driver.trace.steps.pop().map_or(0, |first| first.before);
        }
        self.driver.note(&spot, None);
        self.add(Move::new(act, "", Some(element.fingerprint())), None);
        Ok(())
    }

    async fn drag(&mut self, start: Point, end: Point) -> Done {
        let Some((onto, from)) = self.point_at(end).await?.zip(self.point_at(start).await?) else { return Ok(()) };
        // It only selects text.
        if from.element().id() == onto.element().id() || from.element().takes_text() {
            return self.click(start, MouseButton::Left, 1).await;
        }
        self.driver.act_on(&from, None, |element| Input::Drag { from: element.id(), to: onto.element().id() }).await?;
        let step = Move::new(Act::Drag, "", Some(from.element().fingerprint()));
        self.add(Move { onto: Some(onto.element().fingerprint()), ..step }, None);
        Ok(())
    }

    /// Moving the focus is a step only where the page does something about it.
    async fn press(&mut self, key: String) -> Done {
        let before = self.driver.screen.clone();
        self.driver.send(Input::Press { key: key.clone(), node: None }).await?;
        if !key.ends_with("Tab") || self.has_changed_since(&before) {
            let field =
                before.all().elements().find(|element| element.is(Trait::Focused) && element.role().is_control());
            self.add(Move::new(Act::Press, key, field.map(Element::fingerprint)), None);
        }
        Ok(())
    }

    fn has_changed_since(&self, before: &Screen) -> bool {
        let (now, activity) = (&self.driver.screen, &self.driver.record.activity);
        let values = |screen: &Screen| screen.all().fields().map(Element::value).collect::<Vec<_>>();
        now.all().text() != before.all().text()
            || values(now) != values(before)
            || activity.file_chooser
            || !activity.dialogs.is_empty()
            || activity.requests.iter().any(|request| !request.background)
    }

    /// Ends the step, and adds what followed from it: answers to the browser's dialogs, and checks of the fields that the app
    /// filled by itself.
    fn add(&mut self, step: Move, filled: Option<&Spot>) {
        let record = self.driver.finish_record();
        let (before, now) = (Screen::new(self.driver.trace.screens[record.before].clone()), self.driver.screen.clone());
        self.steps.push(step);
        self.driver.trace.steps.push(record.clone());
        for dialog in record
            .activity
            .dialogs
            .iter()
            .filter(|dialog| matches!(dialog.kind, NativeDialogKind::Confirm | NativeDialogKind::Prompt))
        {
            self.steps.push(Move::new(if dialog.accepted { Act::Accept } else { Act::Dismiss }, "", None));
            self.driver.trace.steps.push(StepRecord { touches: Vec::new(), ..record.clone() });
        }
        let is_filled_by_the_app = |field: &Element| {
            let was = before.element(field.id()).filter(|was| was.is_usable() && before.is_same_document(&now));
            was.is_some_and(|was| was.value() != field.value())
                && !field.value().is_empty()
                && field.part() == Part::Field
                && !field.is(Trait::Masked)
                && !self.masked.contains(&field.id())
                && filled.is_none_or(|own| own.element().id() != field.id())
        };
        let check = |field: Element| {
            let text = Some(field.value())
                .filter(|value| *value != self.driver.trace.today)
                .unwrap_or(placeholder::of("today"));
            Move::new(Act::Expect, text, Some(field.fingerprint()))
        };
        self.steps.extend(now.all().fields().filter(is_filled_by_the_app).map(check).collect::<Vec<_>>());
    }
}
