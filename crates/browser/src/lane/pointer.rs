//! Real mouse events, at a point that the probe has found to reach the target.

use chromiumoxide::cdp::browser_protocol::input::{
    self, DispatchDragEventParams, DispatchDragEventType, DispatchMouseEventParams, DispatchMouseEventType,
    SetInterceptDragsParams,
};
use futures::future::try_join_all;
use rowcall_core::NodeId;
use serde_json::json;

use super::Lane;
use super::act::{Acted, Stop};
use crate::cdp::Session;
use crate::error::unless_gone;
use crate::{Attempt, MouseButton, Result};

/// In the window's viewport.
type Point = (f64, f64);

/// Libraries begin a drag only after some moves, and sort by the places passed on the way.
const DRAG_STEPS: u8 = 6;
const DRAG_THRESHOLD: f64 = 8.0;

impl Lane {
    pub(super) async fn click(&self, node: NodeId, button: MouseButton, count: u8) -> Acted {
        let (page, point) = self.aim(node, "press").await?;
        let mut events = vec![moved(point, None)];
        for nth in 1..=count {
            events.extend([pressed(point, button, nth), released(point, button, nth)]);
        }
        Ok(dispatch(&page, events).await?)
    }

    pub(super) async fn click_backdrop(&self, layer: NodeId) -> Acted {
        let (page, point) = self.aim(layer, "backdrop").await?;
        let button = MouseButton::Left;
        Ok(dispatch(&page, vec![moved(point, None), pressed(point, button, 1), released(point, button, 1)]).await?)
    }

    pub(super) async fn hover(&self, node: NodeId) -> Acted {
        let (page, point) = self.aim(node, "hover").await?;
        Ok(dispatch(&page, vec![moved(point, None)]).await?)
    }

    pub(super) async fn drag(&self, from: NodeId, to: NodeId) -> Acted {
        const LEFT: MouseButton = MouseButton::Left;
        self.aim(to, "hover").await?;
        let (page, start) = self.aim(from, "press").await?;
        self.tracker.state().drag = None;
        // The browser's own drag and drop would hand the mouse to the operating system.
        page.send(SetInterceptDragsParams::new(true));
        let nudged = (start.0 + DRAG_THRESHOLD, start.1 + DRAG_THRESHOLD);
        dispatch(&page, vec![moved(start, None), pressed(start, LEFT, 1), moved(nudged, Some(LEFT))]).await?;

        // The button must be let go even if the target has gone in the meantime.
        let aimed = self.aim(to, "drop").await.map(|(_, point)| point);
        let end = *aimed.as_ref().unwrap_or(&start);
        for step in 1..=DRAG_STEPS {
            let share = f64::from(step) / f64::from(DRAG_STEPS);
            let point = (nudged.0 + (end.0 - nudged.0) * share, nudged.1 + (end.1 - nudged.1) * share);
            dispatch(&page, vec![moved(point, Some(LEFT))]).await?;
        }
        let carried = self.tracker.state().drag.take();
        if let Some(data) = carried {
            for kind in [DispatchDragEventType::DragEnter, DispatchDragEventType::DragOver, DispatchDragEventType::Drop]
            {
                page.send(DispatchDragEventParams::new(kind, end.0, end.1, data.clone())).await?;
            }
        }
        page.send(SetInterceptDragsParams::new(false));
        dispatch(&page, vec![released(end, LEFT, 1)]).await?;
        aimed.map(drop)
    }

    /// Aims in the node's own frame, then carries the point out through each frame around it.
    async fn aim(&self, node: NodeId, purpose: &str) -> Acted<(Session, Point)> {
        let (document, window) = self.locate(node)?;
        let mut point: Point = self.ask(node, "aim", json!(purpose)).await?;
        let mut frame = document.frame;
        while frame != window.id {
            let owner = self.owner_of(&frame).await?.ok_or(Stop::Refused(Attempt::Detached))?;
            point = self.ask(owner, "aimThrough", json!(point)).await?;
            frame = self.locate(owner)?.0.frame;
        }
        Ok((window.session, point))
    }
}

/// Sends them together: a move that is awaited by itself waits for a frame. A click may close its own window.
pub(super) async fn dispatch(page: &Session, events: Vec<DispatchMouseEventParams>) -> Result<()> {
    let sent: Vec<_> = events.into_iter().map(|event| page.send(event).into_future()).collect();
    unless_gone(try_join_all(sent).await).map(drop)
}

pub(super) fn moved(point: Point, held: Option<MouseButton>) -> DispatchMouseEventParams {
    event(DispatchMouseEventType::MouseMoved, point, held)
}

pub(super) fn pressed(point: Point, button: MouseButton, nth: u8) -> DispatchMouseEventParams {
    let event = event(DispatchMouseEventType::MousePressed, point, Some(button));
    DispatchMouseEventParams { click_count: Some(nth.into()), ..event }
}

pub(super) fn released(point: Point, button: MouseButton, nth: u8) -> DispatchMouseEventParams {
    let r#type = DispatchMouseEventType::MouseReleased;
    DispatchMouseEventParams { r#type, buttons: Some(0), force: None, ..pressed(point, button, nth) }
}

fn event(kind: DispatchMouseEventType, (x, y): Point, held: Option<MouseButton>) -> DispatchMouseEventParams {
    let (button, buttons) = match held {
        None => (input::MouseButton::None, 0),
        Some(MouseButton::Left) => (input::MouseButton::Left, 1),
        Some(MouseButton::Right) => (input::MouseButton::Right, 2),
    };
    // A press with no pressure is taken by some libraries for a screen reader's.
    let force = held.map(|_| 0.5);
    DispatchMouseEventParams {
        button: Some(button),
        buttons: Some(buttons),
        force,
        ..DispatchMouseEventParams::new(kind, x, y)
    }
}
