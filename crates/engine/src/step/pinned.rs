//! Steps whose element a person pointed at. No name is matched, and nothing else may stand in for it.

use rowcall_browser::{Input, MouseButton};
use rowcall_core::{Action, Fingerprint, Kind, Target};
use rowcall_screen::{Recognised, Screen};

use crate::case::driver::{Done, Driver, Spot};
use crate::step::LONGEST_WATCH;
use crate::target::lookup::{Lookup, row_around};

impl Driver<'_, '_> {
    pub async fn perform_pinned(&mut self, action: &Action, target: &Target) -> Done {
        if let (Action::WaitFor(_), Some(pin)) = (action, &target.pin) {
            let is_ready = |screen: &Screen| matches!(screen.recognise(pin), Recognised::One(found) if !found.is_disabled() && !found.is_covered());
            // If it never is, the step that needs it says so.
            return self.watch(LONGEST_WATCH, is_ready).await.map(drop);
        }
        let spot = self.locate_pinned(target).await?;
        // The step's own words may name a datum, and the field's name may too.
        let text = action.value().map(|value| self.text_for(value, Some(target), Some(spot.element()))).transpose()?;
        match (action, text) {
            (Action::Click(_), _) => self.press(&spot).await,
            (Action::Toggle { on, .. }, _) => self.set_toggle(&spot, *on).await,
            (Action::Upload { file, .. }, _) => {
                if spot.element().tag() != "input" {
                    self.act_on(&spot, None, |button| Input::Click {
                        node: button.id(),
                        button: MouseButton::Left,
                        count: 1,
                    })
                    .await?;
                }
                self.attach(Some(&spot), file).await
            }
            (Action::Search { .. }, Some(text)) => self.search_with(&spot, &text).await,
            (Action::Enter { .. } | Action::Choose { .. }, Some(text)) => self.put(&spot, &text).await,
            // The rest locate their target and do nothing else with its words.
            _ => self.carry_out(action).await,
        }
    }

    pub async fn locate_pinned(&mut self, target: &Target) -> Done<Spot> {
        if self.look_up_pinned(target).is_missing() {
            self.outwait_loading().await?;
        }
        if self.look_up_pinned(target).is_missing() {
            let by_pin = target.pin.as_ref().and_then(|pin| pin.row.clone());
            let by_pin = by_pin.map(|key| Target { quoted: true, ..Target::named(key).with_kind(Kind::Row) });
            match row_around(target).cloned().or(by_pin) {
                Some(row) => self.bring_up_row(&row).await?,
                None => drop(self.await_target(target).await?),
            }
        }
        self.look_up_pinned(target).or_stop(target)
    }

    /// Where the step names a row, it is the same element in that row.
    pub fn look_up_pinned(&self, target: &Target) -> Lookup {
        let Some(pin) = target.pin.as_deref() else { return Lookup::Missing };
        let row = match row_around(target)
            .filter(|_| pin.row.is_some())
            .map(|row| self.screen.rows(row, &self.focus))
            .as_deref()
        {
            None => pin.row.clone(),
            Some([(row, _)]) => Some(row.key().to_owned()),
            Some(_) => return Lookup::Missing,
        };
        match self.screen.recognise(&Fingerprint { row, ..pin.clone() }) {
            Recognised::One(element) => Lookup::Sure(self.spot(element)),
            Recognised::Tied(tied) => Lookup::Tied(tied.into_iter().map(|element| self.spot(element)).collect()),
            Recognised::Missing => Lookup::Missing,
        }
    }
}
