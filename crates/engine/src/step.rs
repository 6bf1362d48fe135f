//! Does one step of a plan.

pub mod calendar;
pub mod choose;
pub mod click;
pub mod data;
pub mod date;
pub mod dialog;
pub mod files;
pub mod fill;
pub mod generate;
pub mod option;
pub mod pinned;
pub mod prompt;
pub mod search;
pub mod sentence;
pub mod slider;
pub mod toggle;
pub mod value;

use std::time::Duration;

use rowcall_browser::{Input, MouseButton};
use rowcall_core::{Action, Kind, Obstacle, ScrollTo, Side, Step, Target, Value};
use rowcall_screen::{Case, Found, Screen, Want, contains_phrase};

use crate::case::driver::{Done, Driver, Stop};
use crate::session::account_named;

const LONGEST_WAIT_SECONDS: u32 = 120;
/// How long "wait until X shows" keeps looking. A polled job gives no sign of its own that could be waited for.
pub const LONGEST_WATCH: Duration = Duration::from_secs(30);

impl Driver<'_, '_> {
    pub async fn perform(&mut self, step: &Step) -> Done {
        self.source.clone_from(&step.source);
        let target = step.action.target();
        if let Some(pinned) = target.filter(|target| target.pin.is_some()) {
            return self.perform_pinned(&step.action, pinned).await;
        }
        if let Some(target) = target {
            self.go_to_its_place(target).await?;
        }
        match (self.carry_out(&step.action).await, &step.action) {
            // 기안작성 reads like an entry into the field 기안, and may be a menu's label.
            (Err(stop @ Stop::Step(Obstacle::Missing { .. })), Action::Enter { value: Value::Unstated, .. }) => {
                let label =
                    target.and_then(|target| self.control_labelled(&self.part_with(&target.label()))).ok_or(stop)?;
                self.press(&label).await
            }
            (
                Err(stop @ Stop::Step(Obstacle::NoValue { .. })),
                Action::Search { .. } | Action::Enter { .. } | Action::Choose { .. },
            ) => {
                if self.enter_as_the_screen_reads().await? {
                    Ok(())
                } else {
                    Err(stop)
                }
            }
            (outcome, _) => outcome,
        }
    }

    pub async fn carry_out(&mut self, action: &Action) -> Done {
        match action {
            Action::Open(address) => self.open_address(address.as_deref()).await,
            Action::Go(path) => self.go(path).await,
            Action::Click(target) => self.click(target).await,
            Action::DoubleClick(target) => self.click_with(target, MouseButton::Left, 2).await,
            Action::RightClick(target) => self.click_with(target, MouseButton::Right, 1).await,
            Action::Hover(target) => {
                let spot = self.locate(target).await?;
                self.act_on(&spot, None, |element| Input::Hover(element.id())).await
            }
            Action::Drag { from, to } => {
                let (from, to) = (self.locate(from).await?, self.locate(to).await?.element().id());
                self.act_on(&from, None, |element| Input::Drag { from: element.id(), to }).await
            }
            Action::Enter { field, value } => self.enter(field.as_ref(), value).await,
            Action::Append { field, value } => self.append(field.as_ref(), value).await,
            Action::Choose { field, option } => self.choose(field, option).await,
            Action::Clear(field) => self.clear(field).await,
            Action::Toggle { target, on } => self.toggle(target, *on).await,
            Action::Expand(target) => self.expand(target).await,
            Action::Search { field, value } => self.search(field.as_ref(), value).await,
            Action::Submit => self.submit().await,
            Action::Upload { field, file } => self.upload(field.as_ref(), file).await,
            Action::Press { key, field: None } => self.send(Input::Press { key: key.clone(), node: None }).await,
            Action::Press { key, field: Some(field) } => {
                let field = self.locate_field(Some(field)).await?;
                self.act_on(&field, None, |field| Input::Press { key: key.clone(), node: Some(field.id()) }).await
            }
            Action::Scroll(ScrollTo::Edge(side)) => self.send(Input::ScrollToEdge { side: *side, within: None }).await,
            Action::Scroll(ScrollTo::Target(target)) => self.bring_into_view(target).await,
            Action::Wait { seconds } => self.wait(*seconds).await,
            Action::WaitFor(target) => self.wait_for(target).await,
            Action::Back => self.send(Input::Back).await,
            Action::Forward => self.send(Input::Forward).await,
            Action::Reload => self.send(Input::Reload).await,
            Action::Resize { width, height } => self.send(Input::Resize { width: *width, height: *height }).await,
            Action::SwitchWindow { newest } if *newest == (self.screen.observation().window > 0) => Ok(()),
            Action::SwitchWindow { newest } => self.send(Input::SwitchWindow { newest: *newest }).await,
            Action::Answer { accept } => self.answer(*accept).await,
            Action::Close(target) => self.close(target).await,
            Action::ClickAway => self.click_outside().await,
            Action::SignIn(words) => {
                let account = account_named(&self.run.settings.accounts, words)?;
                self.run.sessions.may_try(account)?;
                self.leave_session().await?;
                (self.account, self.trace.user) = (Some(account), Some(account.user.clone()));
                self.sign_in_as(account).await
            }
            Action::SignInWith { user, password } => {
                self.leave_session().await?;
                let (user, password) = self.credentials(user, password)?;
                self.submit_credentials(&user, &password).await
            }
            Action::EnterCredentials { user, password } => {
                let (user, password) = self.credentials(user, password)?;
                self.enter_credentials(&user, &password).await.map(drop)
            }
            Action::SignOut => self.sign_out().await,
            Action::Look(Some(target)) => self.look_at(target).await,
            // A call is made by the play, which puts the routine's own steps after it.
            Action::Look(None) | Action::Call { .. } => Ok(()),
            Action::OffScreen => Err(Obstacle::OffScreen.into()),
            Action::Unread(words) => self.do_as_the_screen_reads(words).await,
        }
    }

    async fn leave_session(&mut self) -> Done {
        if self.screen.asks_to_sign_in() { Ok(()) } else { self.open_signed_out().await }
    }

    /// The only wait on the clock: the sheet asks for it.
    async fn wait(&mut self, seconds: u32) -> Done {
        if seconds > LONGEST_WAIT_SECONDS {
            return Err(Obstacle::TooLong { limit: format!("{LONGEST_WAIT_SECONDS} s") }.into());
        }
        tokio::time::sleep(Duration::from_secs(seconds.into())).await;
        self.settle().await
    }

    /// A described thing ("the list", "the upload") is there when nothing is loading.
    async fn wait_for(&mut self, target: &Target) -> Done {
        let shows =
            |screen: &Screen| target.spellings().any(|name| contains_phrase(screen.all().text(), name, Case::Ignored));
        if !target.quoted {
            return self.outwait_loading().await;
        }
        if self.watch(LONGEST_WATCH, shows).await? {
            Ok(())
        } else {
            Err(Obstacle::Missing { name: target.label() }.into())
        }
    }

    /// Everything on the page is observed wherever it is scrolled to, so a place that cannot be told loses nothing.
    async fn bring_into_view(&mut self, target: &Target) -> Done {
        match self.screen.find(target, Want::Seen, &self.focus) {
            Found::One(found) => self.send(Input::ScrollIntoView(found.element.widget().id())).await,
            _ => self.send(Input::ScrollToEdge { side: Side::Bottom, within: None }).await,
        }
    }

    /// Looking at a page means being on it, if a menu leads there.
    async fn look_at(&mut self, target: &Target) -> Done {
        if let Some(checkbox) = self.checkbox_to_check() {
            return self.set_toggle(&checkbox, true).await;
        }
        let page = [Some(target), target.within.as_deref()]
            .into_iter()
            .flatten()
            .find(|place| place.kind == Some(Kind::Page) && place.name.is_some());
        let has_acted = self.touches().next().is_some() || !self.plan.setup.is_empty();
        match page {
            Some(page) if !has_acted && !self.screen.is_page(page) => self.reach_from_here(page).await.map(drop),
            _ => Ok(()),
        }
    }
}
