//! Passes on what a person does to the lane's picture.

use chromiumoxide::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType, ImeSetCompositionParams, InsertTextParams,
};
use rowcall_core::NodeId;
use serde_json::json;

use super::Lane;
use super::pointer::{dispatch, moved, pressed, released};
use crate::error::unless_gone;
use crate::keyboard::Keyboard;
use crate::{Hand, Result};

impl Lane {
    pub(super) async fn pass_on(&self, hand: Hand) -> Result<()> {
        let page = self.window()?.session;
        match hand {
            Hand::Move(point) => dispatch(&page, vec![moved(point, None)]).await,
            Hand::Click { point, button, nth } => {
                dispatch(&page, vec![pressed(point, button, nth), released(point, button, nth)]).await
            }
            Hand::Scroll { point: (x, y), by: (right, down) } => {
                let wheel = DispatchMouseEventParams::new(DispatchMouseEventType::MouseWheel, x, y);
                dispatch(&page, vec![DispatchMouseEventParams { delta_x: Some(right), delta_y: Some(down), ..wheel }])
                    .await
            }
            Hand::Type(text) => unless_gone(Keyboard::new(&page).type_text(&text).await).map(drop),
            Hand::Compose { text, done: true } if !text.is_empty() => {
                unless_gone(page.send(InsertTextParams::new(text)).await).map(drop)
            }
            Hand::Compose { text, .. } => {
                let end = text.encode_utf16().count() as i64;
                unless_gone(page.send(ImeSetCompositionParams::new(text, end, end)).await).map(drop)
            }
        }
    }

    /// The element under the pointer, among those of the last observation.
    pub async fn hovered(&self) -> Result<Option<NodeId>> {
        let window = self.window()?.id;
        let documents: Vec<_> = {
            let frames = &self.tracker.state().frames;
            frames
                .documents()
                .filter(|document| frames.window_of(&document.frame).is_some_and(|own| own.id == window))
                .cloned()
                .collect()
        };
        for document in documents {
            if let Some(Some(node)) = unless_gone(document.call("hovered", json!([])).await)? {
                return Ok(Some(document.node_id(node)));
            }
        }
        Ok(None)
    }
}
