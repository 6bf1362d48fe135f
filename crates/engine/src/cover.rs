//! Puts away what lies over a target.

use std::time::Duration;

use rowcall_browser::{Attempt, Input};
use rowcall_core::NodeId;
use rowcall_screen::{Element, Layer, LayerKind};

use crate::driver::{Done, Driver, Spot};

const LONGEST_TOAST: Duration = Duration::from_secs(8);

impl Driver<'_, '_> {
    pub fn is_invited(&self, dialog: Layer) -> bool {
        self.invited.contains(&dialog.titles().concat())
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
            Some((LayerKind::Dialog, dialog)) if self.is_invited(dialog) => false,
            Some((LayerKind::Dialog | LayerKind::Toast, layer)) if layer.closer().is_some() => {
                let closer = self.spot(layer.closer().unwrap_or(layer.element));
                self.press(&closer).await.is_ok()
            }
            Some((LayerKind::Toast, _)) => self.outlast(cover).await?,
            Some((LayerKind::Dialog, _)) => self.send(Input::Press { key: "Escape".into(), node: None }).await.is_ok(),
            Some(_) => self.click_away().await?,
            None => self.settle().await.is_ok(),
        };
        // Clearing the way is no part of what the case did.
        aside.earlier = std::mem::take(&mut self.focus.earlier);
        self.focus = aside;
        self.record.touches.truncate(touches);
        Ok(is_cleared)
    }

    /// Closes a menu or calendar by a click on a heading. Escape could close the dialog under it too.
    pub async fn click_away(&mut self) -> Done<bool> {
        let around = self.screen.front_dialog().map_or(self.screen.all(), |dialog| dialog.element.region());
        let is_inert = |run: &Element| {
            run.control().is_none()
                && run.ancestors().all(|ancestor| ancestor.tag() != "label")
                && run.layer().is_none_or(|layer| layer.kind == LayerKind::Dialog)
        };
        let inert = around.runs().find(is_inert).map(Element::id);
        let has_clicked = match inert {
            Some(node) => {
                self.lane.act(Input::Click { node, button: Default::default(), count: 1 }).await? == Attempt::Done
            }
            None => false,
        };
        if has_clicked {
            self.settle().await
        } else {
            self.send(Input::Press { key: "Escape".into(), node: None }).await
        }
        .map(|()| true)
    }

    /// A toast leaves by a timer that is too long to count as settling.
    async fn outlast(&mut self, toast: NodeId) -> Done<bool> {
        let deadline = tokio::time::Instant::now() + LONGEST_TOAST;
        while self.screen.element(toast).is_some_and(Element::is_seen) && tokio::time::Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(150)).await;
            self.settle().await?;
        }
        Ok(true)
    }

    /// Some controls only show while the pointer is over their row.
    pub async fn point_near(&mut self, target: &Spot) -> Done {
        let around = target
            .element()
            .ancestors()
            .find(|ancestor| ancestor.is_seen() && !ancestor.text().is_empty())
            .map(Element::id);
        if let Some(around) = around {
            self.lane.act(Input::Hover(around)).await.map(drop)?;
        }
        self.settle().await
    }
}
