//! Answers and closes the page's own dialogs.

use rowcall_browser::Input;
use rowcall_core::{Kind, Obstacle, Target};
use rowcall_screen::words::{means, split};
use rowcall_screen::{Element, Hint, Layer, LayerKind, Role};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::Lookup;
use crate::target::words::{has_listed, is_listed};

fn starts_with(button: Element, meaning: &str) -> bool {
    split(button.text()).first().is_some_and(|word| means(word, meaning))
}

fn declines(button: Element) -> bool {
    starts_with(button, "cancel") || has_listed("declining", button.text())
}

/// The button that puts a layer away and agrees to nothing. A lone OK only says that it was read.
pub fn dismisser(layer: Layer) -> Option<Element> {
    let lone_ok = || layer.buttons().next().filter(|button| layer.buttons().count() == 1 && button.means("accept"));
    layer
        .closer()
        .or_else(|| layer.buttons().find(|button| declines(*button) || is_listed("acknowledging", button.text())))
        .or_else(lone_ok)
}

impl Driver<'_, '_> {
    /// Presses the button of a confirmation that agrees, or the one that backs out.
    pub async fn answer(&mut self, accept: bool) -> Done {
        let button = self
            .button_that_answers(accept)
            .ok_or(Obstacle::Missing { name: if accept { "OK" } else { "Cancel" }.into() })?;
        self.press(&button).await
    }

    /// Unquoted, "OK" and "Cancel" stand for whatever a confirmation calls its two buttons.
    pub fn answer_called(&self, target: &Target) -> Option<Spot> {
        let asking = self.screen.front_dialog().filter(|dialog| self.is_invited(*dialog))?;
        let name =
            target.name.as_deref().filter(|_| !target.quoted && asking.element.region().fields().next().is_none())?;
        let accept = means(name, "accept");
        self.button_that_answers(accept).filter(|_| accept || means(name, "cancel"))
    }

    fn button_that_answers(&self, accept: bool) -> Option<Spot> {
        let asking = self.screen.front_dialog();
        let buttons: Vec<Element> = asking
            .map_or(self.screen.all(), |layer| layer.element.region())
            .elements()
            .filter(|button| button.is_seen() && button.role().is_pressable() && !button.text().is_empty())
            .filter(|button| asking.is_some() || !button.is_navigation())
            .collect();
        if !accept {
            let refusal = buttons
                .iter()
                .find(|button| starts_with(**button, "cancel"))
                .or(buttons.iter().find(|button| declines(**button) || button.means("close")));
            return refusal.map(|&button| self.spot(button));
        }
        let agreeing = |test: &dyn Fn(Element) -> bool| {
            let agrees = |button: &&Element| {
                !declines(**button)
                    && !button.means("close")
                    && (button.role() == Role::Button || button.hints(Hint::Button))
            };
            buttons
                .iter()
                .filter(agrees)
                .filter(|button| test(**button))
                .map(|&button| self.spot(button))
                .collect::<Vec<_>>()
        };
        // A page that asks instead of a dialog repeats the command that led to it.
        let command =
            self.last_pressed().map(|pressed| split(&pressed.title())).and_then(|words| words.into_iter().next());
        let repeats_it = |button: Element| {
            command.is_some()
                && split(button.text()).first() == command.as_ref()
                && !self.focus.has_touched(button)
                && self.screen.record_of(button).is_none()
        };
        let only = |test: &dyn Fn(Element) -> bool| Lookup::among(agreeing(test)).sure();
        agreeing(&|button| starts_with(button, "accept"))
            .into_iter()
            .next()
            .or_else(|| only(&|_| asking.is_some()))
            .or_else(|| only(&repeats_it))
    }

    fn last_pressed(&self) -> Option<Element<'_>> {
        let touch = self.touches().next_back()?;
        self.focus.earlier.iter().chain([&self.screen]).nth(touch.screen)?.element(touch.node)
    }

    pub async fn close(&mut self, target: &Target) -> Done {
        let named =
            self.screen.dialogs(target).into_iter().next().filter(|_| matches!(target.kind, Some(Kind::Dialog) | None));
        let wanted = match target.kind {
            Some(Kind::Toast | Kind::Message | Kind::ErrorMessage | Kind::SuccessMessage) => LayerKind::Toast,
            Some(Kind::Calendar) => LayerKind::Calendar,
            Some(Kind::Menu | Kind::Select | Kind::List) => LayerKind::Menu,
            _ => LayerKind::Dialog,
        };
        if matches!(wanted, LayerKind::Menu | LayerKind::Calendar) && self.screen.layers_of(wanted).next().is_some() {
            return self.click_away().await.map(drop);
        }
        // Testers call a popover a popup, and an alert box a message.
        let floating = || {
            self.screen
                .layers()
                .rfind(|layer| matches!(layer.kind, LayerKind::Dialog | LayerKind::Menu | LayerKind::Calendar))
        };
        let layer = named
            .or_else(|| self.screen.layers_of(wanted).next_back())
            .or_else(floating)
            .filter(|_| target.kind != Some(Kind::Window) || self.screen.observation().window == 0);
        let banner = || {
            let messages = self.screen.messages();
            let mut parts = messages.iter().flat_map(|message| message.element.subtree());
            parts
                .find(|part| {
                    wanted == LayerKind::Toast && part.is_seen() && part.role().is_pressable() && part.means("close")
                })
                .map(|closer| self.spot(closer))
        };
        match (layer, layer.and_then(dismisser).map(|closer| self.spot(closer)).or_else(banner)) {
            (_, Some(closer)) => self.press(&closer).await,
            (Some(layer), None) if layer.kind == LayerKind::Menu => self.click_away().await.map(drop),
            (Some(_), None) => self.send(Input::Press { key: "Escape".into(), node: None }).await,
            (None, None) if self.screen.observation().window > 0 => self.send(Input::CloseWindow).await,
            (None, None) => Err(Obstacle::Missing { name: target.label() }.into()),
        }
    }
}
