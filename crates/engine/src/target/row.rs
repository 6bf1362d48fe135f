//! Gets to a record that the list is not showing yet, and to the tools that its row keeps out of sight.

use rowcall_browser::Input;
use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::has_term;
use rowcall_screen::{Element, Fit, Name, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::row_around;

const MOST_SCROLLS: usize = 60;
const MOST_PAGES_TURNED: usize = 10;

impl Driver<'_, '_> {
    /// A virtual list draws a row only as it scrolls into view.
    pub async fn scroll_list_until(&mut self, is_there: impl Fn(&Self) -> bool) -> Done {
        for _ in 0..MOST_SCROLLS {
            let partial = self.screen.main_list().filter(|list| list.is_partial() && !is_there(self));
            let scroller = partial
                .and_then(|list| list.rows().next()?.element.ancestors().find(|around| around.is(Trait::Scrolls)));
            let (Some(within), before) = (scroller.map(Element::id), self.screen_index()) else { break };
            self.send(Input::ScrollPage { within }).await?;
            if self.screen_index() == before {
                break;
            }
        }
        Ok(())
    }

    pub async fn turn_pages_until(&mut self, is_there: impl Fn(&Self) -> bool) -> Done {
        let (in_pager, by_label) = (Target::named("next").inside(Target::of(Kind::Pager)), Target::named("next page"));
        for _ in 0..MOST_PAGES_TURNED {
            let is_usable = |next: &Spot| !next.element().is_disabled() && !self.is_behind_own_dialog(next.element());
            // Outside a pager, a plain "Next" may be a wizard's.
            let says_so = |next: &Spot| next.element().fit(&Name::new("next page")) >= Some(Fit::Loose);
            let next = self
                .find(&in_pager, Want::Control)
                .spot()
                .or_else(|| self.find(&by_label, Want::Control).sure().filter(says_so))
                .filter(|next| is_usable(next) && !is_there(self));
            let (Some(next), before) = (next, self.screen_index()) else { break };
            self.press(&next).await?;
            if self.screen_index() == before {
                break;
            }
        }
        Ok(())
    }

    /// Turns the list's pages until one shows the row. A row that this list showed earlier is not looked for again:
    /// that it is gone may be the very defect.
    pub async fn bring_up_row(&mut self, row: &Target) -> Done {
        let was_seen = self
            .focus
            .earlier
            .iter()
            .any(|earlier| earlier.path() == self.screen.path() && !earlier.rows(row, &self.focus).is_empty());
        if row.name.is_none() || was_seen {
            return Ok(());
        }
        self.turn_pages_until(|driver| !driver.screen.rows(row, &driver.focus).is_empty()).await
    }

    /// A name that is nowhere on the screen may be that of a record further on.
    pub async fn look_on_later_pages(&mut self, target: &Target) -> Done<Option<Spot>> {
        let may_be_a_record = matches!(target.kind, None | Some(Kind::Row | Kind::Card | Kind::Link))
            && !target.spellings().any(|name| has_term("commits", name));
        if !may_be_a_record {
            return Ok(None);
        }
        let row = Target { kind: Some(Kind::Row), ..target.clone() };
        self.bring_up_row(&row).await?;
        Ok(self.look_up(target).sure().filter(|_| !self.screen.rows(&row, &self.focus).is_empty()))
    }

    /// A row's tool may show only under the pointer, lie in the row's menu, or be named by a tooltip alone.
    pub async fn look_in_row(&mut self, target: &Target, is_missing: bool) -> Done<Option<Spot>> {
        let Some(row) = row_around(target) else { return Ok(None) };
        let found = |driver: &Self| match driver.screen.rows(row, &driver.focus).as_slice() {
            [(row, _)] => Some(driver.spot(row.element)),
            _ => None,
        };
        // What was taken for a row may be a place to go to first.
        if found(self).is_none() && self.open_scope(target).await? {
            return Ok(self.look_up(target).sure().or_else(|| {
                self.look_up(&Target { within: None, ..target.clone() })
                    .sure()
                    .filter(|spot| !spot.element().may_commit())
            }));
        }
        self.bring_up_row(row).await?;
        let Some(row) = found(self) else { return Ok(None) };
        self.point_at(row.element().id()).await?;
        if let Some(tool) = self.look_up(target).sure() {
            return Ok(Some(tool));
        }
        if let Some(tool) = self.open_what_holds(target).await? {
            return Ok(Some(tool));
        }
        if is_missing { self.look_in_tools(target, Some(&row)).await } else { Ok(None) }
    }
}
