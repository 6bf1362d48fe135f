//! Calling the in-page script of `web/probe`, and the shapes of what it says.

use chromiumoxide::cdp::browser_protocol::dom::{GetFrameOwnerParams, ResolveNodeParams};
use chromiumoxide::cdp::js_protocol::runtime::{CallFunctionOnParams, EvaluateParams, ExecutionContextId};
use rowcall_core::{Bubble, Flash, Node, NodeId, Rect};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::cdp::event::{Exception, Remote};
use crate::cdp::{self, Session};
use crate::{Attempt, Error, Result};

pub const SCRIPT: &str = include_str!(env!("PROBE_BUNDLE"));
pub const BINDING: &str = "__rowcallReport";

/// A node's id is its document's number above the number that the probe gave it. Together they fit in 53 bits.
const LOCAL_BITS: u32 = 30;

/// One document in one frame, and the probe inside it.
#[derive(Clone)]
pub struct Document {
    pub number: u64,
    pub frame: String,
    pub session: Session,
    pub context: i64,
    /// Unlike `context`, it is not used again by the next process.
    pub unique_context: String,
}

#[derive(Deserialize)]
pub struct Snapshot {
    pub refusal: Option<crate::Refusal>,
    pub url: String,
    pub title: String,
    pub viewport: Rect,
    pub nodes: Vec<Node>,
    /// For each frame element, where its document starts on the page.
    pub frames: Vec<(NodeId, i32, i32)>,
    /// A frame that it shows could not be read.
    #[serde(skip)]
    pub lacks_a_frame: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome<T> {
    Done(T),
    Detached,
    NotVisible,
    Disabled,
    CoveredBy(NodeId),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    /// The request for this address, which is about to be sent, does not follow from an action.
    Background(String),
    Flash(Flash),
    Bubble(Bubble),
    /// This origin has used its session storage.
    SessionStorage(String),
    /// A link has asked for a download. The browser says nothing of it until the server answers.
    Download,
    /// Timers that are set at this place in the page's code go on for ever.
    Clock(u32),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Evaluated {
    #[serde(alias = "object")]
    result: Remote,
    exception_details: Option<Exception>,
}

pub fn document_number(node: NodeId) -> u64 {
    node >> LOCAL_BITS
}

pub fn local_id(node: NodeId) -> u64 {
    node & ((1 << LOCAL_BITS) - 1)
}

impl Document {
    pub fn node_id(&self, local: u64) -> NodeId {
        self.number << LOCAL_BITS | local
    }

    /// Calls one of the methods in `main.ts`. `args` is an array.
    pub async fn call<T: DeserializeOwned>(&self, method: &str, args: Value) -> Result<T> {
        match self.evaluate(format!("__rowcall.call('{method}', {args})")).await?.value {
            Some(Value::String(json)) => cdp::parse(&json),
            _ => Err(Error::Protocol(format!("the probe gave no answer to {method}"))),
        }
    }

    /// Calls a method that may refuse.
    pub async fn attempt<T: DeserializeOwned>(
        &self,
        method: &str,
        args: Value,
    ) -> Result<std::result::Result<T, Attempt>> {
        Ok(match crate::error::unless_gone(self.call(method, args).await)? {
            Some(Outcome::Done(value)) => Ok(value),
            Some(Outcome::Detached) | None => Err(Attempt::Detached),
            Some(Outcome::NotVisible) => Err(Attempt::NotVisible),
            Some(Outcome::Disabled) => Err(Attempt::Disabled),
            Some(Outcome::CoveredBy(cover)) => Err(Attempt::CoveredBy(self.node_id(cover))),
        })
    }

    /// The protocol's handle on an element.
    pub async fn object_of(&self, node: NodeId) -> Result<Option<String>> {
        Ok(self.evaluate(format!("__rowcall.elementOf({})", local_id(node))).await?.object_id)
    }

    /// The element in this document that holds the frame.
    pub async fn owner_of(&self, frame: &str) -> Result<NodeId> {
        let owner = self.session.send(GetFrameOwnerParams::new(frame.to_owned())).await?;
        let resolve = ResolveNodeParams {
            backend_node_id: Some(owner.backend_node_id),
            execution_context_id: Some(ExecutionContextId::new(self.context)),
            ..Default::default()
        };
        let object_id = self.session.send(resolve).read_as::<Evaluated>().await?.result.object_id.map(Into::into);
        let identify = CallFunctionOnParams::new("function () { return __rowcall.idOf(this) }");
        let id: Evaluated = self.session.send(CallFunctionOnParams { object_id, ..identify }).read_as().await?;
        let local = id.result.value.and_then(|id| id.as_u64());
        local.map(|local| self.node_id(local)).ok_or_else(|| Error::Protocol("the frame has no element".into()))
    }

    async fn evaluate(&self, expression: String) -> Result<Remote> {
        let evaluate = EvaluateParams {
            unique_context_id: Some(self.unique_context.clone()),
            await_promise: Some(true),
            ..EvaluateParams::new(expression)
        };
        let evaluated: Evaluated = self.session.send(evaluate).read_as().await?;
        match evaluated.exception_details {
            Some(exception) => Err(Error::Protocol(exception.message())),
            None => Ok(evaluated.result),
        }
    }
}
