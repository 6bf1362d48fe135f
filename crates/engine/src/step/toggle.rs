//! Sets checkboxes, radios and switches.

use rowcall_core::{Action, Kind, Obstacle, Pick, Target};
use rowcall_screen::words::mentions;
use rowcall_screen::{Element, Fit, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::{Lookup, row_around};
use crate::target::words::is_listed;

/// The row that the target is, or is in.
fn row_of(target: &Target) -> Option<&Target> {
    Some(target).filter(|row| row.kind == Some(Kind::Row)).or(row_around(target))
}

impl Driver<'_, '_> {
    pub async fn locate_toggle(&mut self, target: &Target) -> Done<Spot> {
        let shows = |driver: &Self| !driver.look_up_toggle(target).is_missing();
        if !shows(self) && (row_of(target).is_some() || !self.unfold_until(target, shows).await?) {
            let as_a_row = Target { kind: Some(Kind::Row), ..target.clone() };
            self.bring_up_row(row_of(target).unwrap_or(&as_a_row)).await?;
        }
        self.untie(self.look_up_toggle(target)).or_stop(target)
    }

    fn look_up_toggle(&self, target: &Target) -> Lookup {
        let target = &self.rescoped(target);
        let in_row = |row: &Target| {
            let rows = self.screen.rows(row, &self.focus);
            let toggles = rows.iter().filter_map(|(row, _)| {
                let toggles = row.element.region().fields().filter(|field| field.role().is_toggle());
                toggles.min_by_key(|toggle| (toggle.role() == Role::Switch) != (target.kind == Some(Kind::Switch)))
            });
            Lookup::among(toggles.map(|toggle| self.spot(toggle)).collect())
        };
        let only_toggles = |lookup: Lookup| match lookup {
            Lookup::Sure(spot) | Lookup::Loose(spot) if spot.element().toggle().is_none() => Lookup::Missing,
            lookup => lookup,
        };
        let by_name = || only_toggles(self.look_up_field(target));
        let is_for_all = target.pick == Some(Pick::All) || target.spellings().any(|name| mentions(name, "select_all"));
        let in_header = self.screen.main_list().filter(|_| is_for_all).and_then(|list| {
            list.headers().flat_map(|header| header.region().fields()).find(|field| field.role().is_toggle())
        });
        match (in_header, row_of(target)) {
            (Some(checkbox), _) => Lookup::Sure(self.spot(checkbox)),
            (_, Some(row)) if row == target || target.name.is_none() => in_row(row),
            (_, Some(row)) => by_name().or(|| in_row(row)),
            (_, None) => by_name()
                .or(|| in_row(&Target { kind: Some(Kind::Row), ..target.clone() }))
                .or(|| only_toggles(self.look_up_field_in_part(target))),
        }
    }

    pub async fn toggle(&mut self, target: &Target, on: bool) -> Done {
        // "Check X" may be a menu entry, a chip or a button that stays pressed.
        let stand_in = |driver: &Self| {
            let is_one = |spot: &Spot| {
                spot.element().is_selected().is_some() && !spot.element().is_navigation()
                    || on && spot.element().layer().is_some()
            };
            driver
                .find(target, Want::Control)
                .sure()
                .filter(|spot| driver.look_up_toggle(target).is_missing() && is_one(spot))
        };
        let toggle = match stand_in(self) {
            Some(control) => control,
            None => self.locate_toggle(target).await?,
        };
        self.set_toggle(&toggle, on).await
    }

    /// "Check I accept the terms" reads like a look, unless that is a checkbox's label and the case goes on.
    pub fn checkbox_to_check(&self) -> Option<Spot> {
        let (verb, label) = self.source.text.split_once(' ')?;
        let goes_on = self.upcoming.iter().any(|step| !matches!(step.action, Action::Look(_)));
        let is_it = |field: &Element| field.role() == Role::Checkbox && field.fit(&Name::new(label)) >= Some(Fit::Bare);
        let checkboxes = self.screen.front().fields().filter(|_| goes_on && is_listed("checking", verb)).filter(is_it);
        Lookup::among(checkboxes.map(|checkbox| self.spot(checkbox)).collect()).sure()
    }

    pub async fn set_toggle(&mut self, toggle: &Spot, on: bool) -> Done {
        if toggle.element().is_selected() == Some(on) {
            self.note(toggle, None);
            return Ok(());
        }
        let before = self.screen.clone();
        self.press(toggle).await?;
        let is_unmoved = self.again(toggle).is_some_and(|now| now.element().is_selected() == Some(!on))
            && self.screen.all().text() == before.all().text()
            && self.record.activity.dialogs.is_empty();
        if is_unmoved { Err(Obstacle::NoEffect { name: toggle.element().title() }.into()) } else { Ok(()) }
    }
}
