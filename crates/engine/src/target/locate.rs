//! Brings a step's target into view, by doing what a person would do before giving up on it.

use std::time::Duration;

use rowcall_core::Target;
use rowcall_screen::Screen;

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::{Lookup, renamed, row_around};

pub const LONGEST_LOADING: Duration = Duration::from_secs(5);

impl Driver<'_, '_> {
    pub async fn locate(&mut self, target: &Target) -> Done<Spot> {
        if target.pin.is_some() {
            return self.locate_pinned(target).await;
        }
        if self.look_up(target).is_missing() {
            self.outwait_loading().await?;
            self.scroll_list_until(|driver| !driver.look_up(target).is_missing()).await?;
        }
        let target = &self.rescoped(target);
        let lookup = self.untie(self.look_up(target));
        let found = match &lookup {
            Lookup::Sure(spot) => return Ok(spot.clone()),
            Lookup::Tied(_) if target.name.is_none() => self.control_in_sentence(target),
            Lookup::Tied(_) => None,
            _ if row_around(target).is_some() => self.look_in_row(target, lookup.is_missing()).await?,
            Lookup::Loose(_) => self.open_what_holds(target).await?,
            Lookup::Missing => self.look_further(target).await?,
        };
        let named_otherwise = || self.control_in_sentence(target).filter(|_| lookup.is_missing());
        if let Some(found) = found.or_else(named_otherwise) {
            return Ok(found);
        }
        if lookup.is_missing() && self.await_target(target).await? {
            return self.untie(self.look_up(target)).or_stop(target);
        }
        lookup.or_stop(target)
    }

    /// From what leaves the page as it is to what changes it most.
    async fn look_further(&mut self, target: &Target) -> Done<Option<Spot>> {
        if let Some(spot) = self.open_what_holds(target).await? {
            return Ok(Some(spot));
        }
        let by_datum = || self.look_up(&renamed(target, &self.datum_meant_by(target)?)).sure();
        // 이름(최견본): the parenthesis gives the label.
        let by_example = || {
            let (_, after) = self.source.text.split_once(target.name.as_deref()?)?;
            let label = after.trim_start().strip_prefix('(')?.split_once(')')?.0;
            self.look_up(&renamed(target, label)).sure().filter(|spot| !spot.element().may_commit())
        };
        let in_sentence = || self.control_in_sentence(target).or_else(by_example);
        if let Some(spot) = self.answer_called(target).or_else(in_sentence).or_else(by_datum) {
            return Ok(Some(spot));
        }
        if self.open_scope(target).await? {
            return Ok(self.look_up(&Target { within: None, ..target.clone() }).spot());
        }
        if let Some(spot) = self.look_in_tools(target, None).await? {
            return Ok(Some(spot));
        }
        if let Some(spot) = self.look_in_menus(target).await? {
            return Ok(Some(spot));
        }
        self.look_on_later_pages(target).await
    }

    /// A spinner may wait on a timer or a poll, which settling does not.
    pub async fn outwait_loading(&mut self) -> Done {
        self.watch(LONGEST_LOADING, |screen: &Screen| !screen.is_loading()).await.map(drop)
    }
}
