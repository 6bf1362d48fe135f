//! Sets checkboxes, radios and switches.

use rowcall_core::{Kind, Obstacle, Pick, Target};
use rowcall_screen::words::mentions;
use rowcall_screen::{Role, Want};

use crate::driver::{Done, Driver, Spot};
use crate::locate::Lookup;

impl Driver<'_, '_> {
    pub fn locate_toggle(&self, target: &Target) -> Done<Spot> {
        let row =
            [Some(target), target.within.as_deref()].into_iter().flatten().find(|row| row.kind == Some(Kind::Row));
        let in_row = |row: &Target| {
            let rows = self.screen.rows(row, &self.focus);
            let [(row, _)] = rows.as_slice() else {
                return if rows.is_empty() {
                    Lookup::Missing
                } else {
                    Lookup::Tied(rows.iter().map(|(row, _)| row.key().to_owned()).collect())
                };
            };
            let toggles = row.element.region().fields().filter(|field| field.role().is_toggle());
            let toggle =
                toggles.min_by_key(|toggle| (toggle.role() == Role::Switch) != (target.kind == Some(Kind::Switch)));
            toggle.map_or(Lookup::Missing, |toggle| Lookup::Sure(self.spot(toggle)))
        };
        let by_name = |target: &Target| match self.look_up_field(target) {
            Lookup::Sure(spot) | Lookup::Loose(spot) if spot.element().toggle().is_none() => Lookup::Missing,
            lookup => lookup,
        };
        let in_header = || {
            let header = self.screen.main_list().and_then(|list| {
                list.headers().flat_map(|header| header.region().fields()).find(|field| field.role().is_toggle())
            });
            let is_for_all =
                target.pick == Some(Pick::All) || target.spellings().any(|name| mentions(name, "select_all"));
            header.filter(|_| is_for_all).map_or(Lookup::Missing, |checkbox| Lookup::Sure(self.spot(checkbox)))
        };
        let lookup = match row {
            _ if matches!(in_header(), Lookup::Sure(_)) => in_header(),
            Some(row) if row == target || target.name.is_none() => in_row(row),
            Some(row) => by_name(target).or(|| in_row(row)),
            None => by_name(target).or(|| in_row(&Target { kind: Some(Kind::Row), ..target.clone() })),
        };
        lookup.or_stop(target)
    }

    pub async fn toggle(&mut self, target: &Target, on: bool) -> Done {
        let toggle = match self.locate_toggle(target) {
            Ok(toggle) => toggle,
            // "Check X" may be a menu entry or a chip that has no state of its own.
            Err(_)
                if on
                    && self.find(target, Want::Control).sure().is_some_and(|spot| spot.element().layer().is_some()) =>
            {
                return self.click(target).await;
            }
            Err(stop) => return Err(stop),
        };
        self.set_toggle(&toggle, on).await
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
