//! The protocol over a WebSocket, for systems on which a child cannot be handed extra pipes.

use std::io;

use chromiumoxide::Connection;
use chromiumoxide::error::CdpError;
use chromiumoxide::types::{EventMessage, Message, Method, MethodId};
use futures::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Session;

/// Any event, with the session that chromiumoxide's own type loses.
#[derive(Debug, Deserialize, Serialize)]
struct RawEvent {
    method: MethodId,
    params: Value,
    #[serde(rename = "sessionId")]
    session: Option<String>,
}

pub async fn connect(address: &str) -> io::Result<Session> {
    let mut connection = Connection::<RawEvent>::connect(address).await.map_err(io::Error::other)?;
    let (root, mut commands) = Session::root();
    let session = root.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                // The connection numbers commands as the router does: from zero, in order.
                Some(call) = commands.recv() => {
                    let _ = connection.submit_command(call.method, call.session_id.map(Into::into), call.params);
                }
                message = connection.next() => session.receive(&match message {
                    Some(Ok(Message::Event(event))) => json!(event).to_string(),
                    Some(Ok(Message::Response(reply))) => {
                        json!({ "id": reply.id, "result": reply.result, "error": reply.error }).to_string()
                    }
                    Some(Err(CdpError::InvalidMessage(text, _))) => text,
                    Some(Err(_)) | None => break,
                }),
            }
        }
        session.disconnect();
    });
    Ok(root)
}

impl Method for RawEvent {
    fn identifier(&self) -> MethodId {
        self.method.clone()
    }
}

impl EventMessage for RawEvent {
    fn session_id(&self) -> Option<&str> {
        self.session.as_deref()
    }
}
