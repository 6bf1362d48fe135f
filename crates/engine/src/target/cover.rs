//! Puts away what lies over a target.

use std::time::Duration;

use rowcall_browser::{Attempt, Input};
use rowcall_core::{NodeId, Obstacle};
use rowcall_screen::{Element, Layer, LayerKind, Region, Tone};

use crate::case::driver::{Done, Driver, Spot};
use crate::step::dialog::dismisser;

const LONGEST_TOAST: Duration = Duration::from_secs(8);

/// A box that only says that something was done, which a tester puts away without a word.
fn tells_of_success(dialog: Layer) -> bool {
    dialog.element.region().fields().next().is_none()
        && dialog.buttons().filter(|button| !button.is_icon()).count() <= 1
        && Tone::of_words(dialog.element.text()) == Tone::Success
}

impl Driver<'_, '_> {
    pub fn is_invited(&self, dialog: Layer) -> bool {
        self.invited.contains(&dialog.titles().concat())
    }

    pub fn works_in_a_dialog(&self) -> bool {
        self.screen.front_dialog().is_some_and(|dialog| self.is_invited(dialog))
    }

    pub fn describe_cover(&self, cover: NodeId) -> String {
        let layer = self.screen.element(cover).and_then(Element::layer).or_else(|| self.screen.front_dialog());
        let own =
            || self.screen.element(cover).map(|cover| cover.text().lines().next().unwrap_or(cover.tag()).to_owned());
        layer.and_then(|layer| layer.titles().first().map(|&title| title.to_owned())).or_else(own).unwrap_or_default()
    }

    /// Puts away what lies over the target, but never the dialog that the case works in.
    pub async fn uncover(&mut self, cover: NodeId, target: &Spot) -> Done<bool> {
        let screen = self.screen.clone();
        let holds_target =
            |layer: &Layer| screen.element(target.element().id()).is_some_and(|target| layer.element.contains(target));
        let of_cover = screen.element(cover).and_then(Element::layer).filter(|layer| !holds_target(layer));
        // A backdrop stands for the layer that it is behind.
        let layer = of_cover.or_else(|| {
            screen.layers().rfind(|layer| {
                matches!(layer.kind, LayerKind::Menu | LayerKind::Calendar | LayerKind::Dialog) && !holds_target(layer)
            })
        });
        let mut aside = self.focus.clone();
        let touches = self.record.touches.len();
        let is_cleared = match layer.map(|layer| (layer.kind, layer)) {
            Some((LayerKind::Dialog, dialog)) if self.is_invited(dialog) && !tells_of_success(dialog) => false,
            Some((LayerKind::Dialog | LayerKind::Toast, layer)) if dismisser(layer).is_some() => {
                let closer = self.spot(dismisser(layer).unwrap_or(layer.element));
                self.press(&closer).await.is_ok()
            }
            Some((LayerKind::Toast, _)) => self.outlast(cover).await?,
            Some((LayerKind::Dialog, _)) => self.send(Input::Press { key: "Escape".into(), node: None }).await.is_ok(),
            Some(_) => self.click_away().await?,
            None => self.settle().await.is_ok() && self.outwait_loading().await.is_ok(),
        };
        // Clearing the way is no part of what the case did.
        aside.earlier = std::mem::take(&mut self.focus.earlier);
        self.focus = aside;
        self.record.touches.truncate(touches);
        Ok(is_cleared)
    }

    /// Closes a menu or calendar by a click on plain text. Escape could close the dialog under it too.
    pub async fn click_away(&mut self) -> Done<bool> {
        if !self.click_blank(self.blank_spots(self.screen.front())).await? {
            self.send(Input::Press { key: "Escape".into(), node: None }).await?;
        }
        Ok(true)
    }

    /// Clicks outside the front layer: on its backdrop, or else on a blank part of what is behind it.
    pub async fn click_outside(&mut self) -> Done {
        let front = self.screen.layers().rfind(|layer| !matches!(layer.kind, LayerKind::Toast | LayerKind::Tooltip));
        let is_a_dialog = front.is_some_and(|layer| layer.kind == LayerKind::Dialog);
        let backdrop = front.map(|layer| Input::ClickBackdrop(layer.element.id()));
        let mut blanks = self.blank_spots(if is_a_dialog { self.screen.all() } else { self.screen.front() });
        // The backdrop behind a menu may be its dialog's, so that is the last to try.
        if let Some(backdrop) = backdrop {
            blanks.insert(if is_a_dialog { 0 } else { blanks.len() }, backdrop);
        }
        if self.click_blank(blanks).await? { Ok(()) } else { Err(Obstacle::Missing { name: "backdrop".into() }.into()) }
    }

    /// Clicks on text of the region that does nothing, and is in no layer but the region's own.
    fn blank_spots(&self, region: Region) -> Vec<Input> {
        let layer = |element: Element| element.layer().map(|layer| layer.element.id());
        let own = region.elements().next().and_then(layer);
        let is_inert = |run: &Element| {
            run.control().is_none()
                && run.ancestors().all(|around| !around.is_a(&["label", "tr"]))
                && layer(*run) == own
        };
        let click = |run: Element| Input::Click { node: run.id(), button: Default::default(), count: 1 };
        region.runs().filter(is_inert).take(3).map(click).collect()
    }

    async fn click_blank(&mut self, clicks: Vec<Input>) -> Done<bool> {
        for click in clicks {
            if self.lane.act(click).await? == Attempt::Done {
                return self.settle().await.map(|()| true);
            }
        }
        Ok(false)
    }

    async fn outlast(&mut self, toast: NodeId) -> Done<bool> {
        self.watch(LONGEST_TOAST, |screen| !screen.element(toast).is_some_and(Element::is_seen)).await.map(|_| true)
    }

    /// Some controls only show while the pointer is over their row.
    pub async fn point_near(&mut self, target: &Spot) -> Done {
        let around = target
            .element()
            .ancestors()
            .find(|ancestor| ancestor.is_seen() && !ancestor.text().is_empty())
            .map(Element::id);
        match around {
            Some(around) => self.point_at(around).await,
            None => self.settle().await,
        }
    }
}
