//! Answers and closes the page's own dialogs.

use rowcall_browser::Input;
use rowcall_core::{Kind, Obstacle, Target};
use rowcall_screen::words::{means, split};
use rowcall_screen::{Element, Hint, Layer, LayerKind, Role};

use crate::driver::{Done, Driver};

impl Driver<'_, '_> {
    /// Presses the button of a confirmation that agrees, or the one that backs out.
    pub async fn answer(&mut self, accept: bool) -> Done {
        let around = self.screen.front_dialog().map_or(self.screen.all(), |dialog| dialog.element.region());
        let is_in_a_dialog = self.screen.front_dialog().is_some();
        let buttons: Vec<Element> = around
            .elements()
            .filter(|button| {
                button.is_seen()
                    && button.role().is_pressable()
                    && !button.text().is_empty()
                    && (is_in_a_dialog || !button.is_navigation())
            })
            .collect();
        let starts_with =
            |button: &Element, meaning| split(button.text()).first().is_some_and(|word| means(word, meaning));
        let backs_out = |button: &Element| starts_with(button, "cancel") || button.means("close");
        let agreeing: Vec<&Element> = buttons
            .iter()
            .filter(|button| !backs_out(button) && (button.role() == Role::Button || button.hints(Hint::Button)))
            .collect();
        let button = match accept {
            true => agreeing
                .iter()
                .find(|button| starts_with(button, "accept"))
                .or(agreeing.first().filter(|_| agreeing.len() == 1 && is_in_a_dialog))
                .copied(),
            false => buttons
                .iter()
                .find(|button| starts_with(button, "cancel"))
                .or(buttons.iter().find(|button| backs_out(button))),
        };
        let button = button
            .map(|&button| self.spot(button))
            .ok_or(Obstacle::Missing { name: if accept { "OK" } else { "Cancel" }.into() })?;
        self.press(&button).await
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
        let layer = named
            .or_else(|| self.screen.layers_of(wanted).next_back())
            .filter(|_| target.kind != Some(Kind::Window) || self.screen.observation().window == 0);
        let only_button = |layer: Layer<'_>| {
            layer
                .buttons()
                .next()
                .filter(|button| layer.buttons().count() == 1 && button.means("accept"))
                .map(|button| self.spot(button))
        };
        match layer.map(|layer| layer.closer().map(|closer| self.spot(closer)).or_else(|| only_button(layer))) {
            Some(Some(closer)) => self.press(&closer).await,
            Some(None) => self.send(Input::Press { key: "Escape".into(), node: None }).await,
            None if self.screen.observation().window > 0 => self.send(Input::CloseWindow).await,
            None => Err(Obstacle::Missing { name: target.label() }.into()),
        }
    }
}
