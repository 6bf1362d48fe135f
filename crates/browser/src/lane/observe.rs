//! One observation from the snapshots of a window's frames.

use std::collections::HashMap;

use futures::FutureExt;
use futures::future::BoxFuture;
use rowcall_core::{Node, NodeId, Observation, Rect, Trait};
use serde_json::json;

use super::Lane;
use crate::Result;
use crate::error::unless_gone;
use crate::probe::{self, Document, Snapshot};

impl Lane {
    /// Nothing if the page has stirred since it was quiet, unless `regardless`.
    #[tracing::instrument(level = "debug", skip_all)]
    pub(super) async fn observe(&self, main: &Document, regardless: bool) -> Result<Option<Observation>> {
        let Some(Snapshot { url, title, viewport, nodes, lacks_a_frame, .. }) = self.snapshot(main, regardless).await?
        else {
            return Ok(None);
        };
        let frames = &self.tracker.state().frames;
        let (Some(frame), Some(window)) = (frames.get(&main.frame), frames.window(&main.frame)) else {
            return Ok(None);
        };
        Ok(Some(Observation {
            url: if url.starts_with("chrome-error:") { frame.url.clone() } else { url },
            title,
            status: frame.status,
            document: main.number,
            window: window.number,
            viewport,
            // What is absent from it may be in that frame.
            unsettled: lacks_a_frame,
            nodes,
        }))
    }

    /// The document with those of its frames inside it, in its own page coordinates.
    fn snapshot<'a>(&'a self, document: &'a Document, regardless: bool) -> BoxFuture<'a, Result<Option<Snapshot>>> {
        async move {
            let Some(mut snapshot) = document.call::<Option<Snapshot>>("snapshot", json!([regardless])).await? else {
                return Ok(None);
            };
            snapshot.refusal.map_or(Ok(()), |refusal| Err(crate::Error::Refused(refusal)))?;
            for node in &mut snapshot.nodes {
                for id in [&mut node.id].into_iter().chain(&mut node.controls).chain(&mut node.described_by) {
                    *id = document.node_id(*id);
                }
            }

            let mut contents = HashMap::new();
            let children = self.tracker.state().frames.children_of(&document.frame);
            for child in children {
                let Some(owner) = self.owner_of(&child.frame).await? else { continue };
                let shown = snapshot.frames.iter().find(|(local, ..)| *local == probe::local_id(owner));
                let Some(&(_, left, top)) = shown else { continue };
                match unless_gone(self.snapshot(&child, regardless).await)? {
                    Some(Some(inner)) => {
                        snapshot.lacks_a_frame |= inner.lacks_a_frame;
                        contents.insert(owner, placed(inner, left, top));
                    }
                    Some(None) => return Ok(None),
                    None => {
                        let left = self.tracker.state().frames.children_of(&document.frame);
                        snapshot.lacks_a_frame |= left.iter().any(|still| still.number == child.number);
                    }
                }
            }
            if !contents.is_empty() {
                snapshot.nodes = graft(snapshot.nodes, contents);
            }
            Ok(Some(snapshot))
        }
        .boxed()
    }

    /// The element that holds a frame.
    pub(super) async fn owner_of(&self, frame: &str) -> Result<Option<NodeId>> {
        let parent = {
            let frames = &self.tracker.state().frames;
            if let Some(owner) = frames.get(frame).and_then(|frame| frame.owner) {
                return Ok(Some(owner));
            }
            frames.parent_of(frame).cloned()
        };
        let Some(parent) = parent else { return Ok(None) };
        let owner = unless_gone(parent.owner_of(frame).await)?;
        Ok(owner.inspect(|&owner| self.tracker.state().frames.set_owner(frame, owner)))
    }
}

/// A frame's nodes in the coordinates of the page in which its viewport starts at `left` and `top`.
fn placed(Snapshot { mut nodes, viewport, .. }: Snapshot, left: i32, top: i32) -> Vec<Node> {
    for node in nodes.iter_mut().filter(|node| node.rect != Rect::default()) {
        node.rect.0 += left - viewport.left();
        node.rect.1 += top - viewport.top();
    }
    nodes
}

/// Puts each frame's nodes after its element. Nothing in a frame that is unseen can be seen.
fn graft(outer: Vec<Node>, mut contents: HashMap<NodeId, Vec<Node>>) -> Vec<Node> {
    let mut nodes = Vec::with_capacity(outer.len());
    let mut moved_to: Vec<u32> = Vec::with_capacity(outer.len());
    for node in outer {
        let at = nodes.len() as u32;
        let content = contents.remove(&node.id).unwrap_or_default();
        let unseen = node.is(Trait::Unseen);
        let parent = node.parent.and_then(|parent| moved_to.get(parent as usize).copied());
        moved_to.push(at);
        nodes.push(Node { parent, ..node });
        for mut inner in content {
            inner.parent = Some(inner.parent.map_or(at, |parent| at + 1 + parent));
            if unseen && !inner.is(Trait::Hidden) {
                inner.traits.0 |= 1 << Trait::Unseen as u32;
            }
            nodes.push(inner);
        }
    }
    nodes
}
