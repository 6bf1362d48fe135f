//! Sets a slider or a row of stars to a number.

use rowcall_browser::Input;
use rowcall_core::Obstacle;
use rowcall_screen::{Amount, Role};

use crate::case::driver::{Done, Driver, Spot};

const MOST_NUDGES: usize = 120;

fn number(text: &str) -> Option<f64> {
    Amount::parse(text).map(|amount| amount.number)
}

impl Driver<'_, '_> {
    /// A drawn slider is moved by the arrow keys, since only it knows where on its track a number lies.
    pub async fn slide(&mut self, slider: &Spot, text: &str) -> Done {
        let no_option = || Obstacle::NoOption { option: text.to_owned(), offered: Vec::new() };
        let wanted = number(text).ok_or_else(no_option)?;
        if slider.element().tag() == "input" {
            return self
                .act_on(slider, Some(text), |slider| Input::Fill { node: slider.id(), text: wanted.to_string() })
                .await;
        }
        let held =
            |driver: &Self| driver.again(slider).and_then(|now| number(&now.element().node().value)).unwrap_or(0.0);
        let is_up = wanted > held(self);
        for _ in 0..MOST_NUDGES {
            let before = held(self);
            if before == wanted {
                self.note(slider, Some(text));
                return Ok(());
            }
            let key = if is_up { "ArrowRight" } else { "ArrowLeft" };
            self.act_on(slider, None, |slider| Input::Press { key: key.into(), node: Some(slider.id()) }).await?;
            if held(self) == before || held(self) != wanted && (held(self) > wanted) == is_up {
                break;
            }
        }
        Err(no_option().into())
    }

    /// The radios of a rating have no labels of their own, and are counted.
    pub fn nth_star(&self, field: &Spot, text: &str) -> Option<Spot> {
        let field = self.screen.element(field.element().id()).filter(|field| field.role() == Role::Radio)?;
        let stars: Vec<_> = field.field_group().fields().collect();
        let are_alike = stars.iter().all(|star| star.title() == field.title());
        stars.get((number(text)? as usize).checked_sub(1)?).filter(|_| are_alike).map(|&star| self.spot(star))
    }
}
