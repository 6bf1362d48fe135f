//! Carrying out one input.

use std::path::PathBuf;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use chromiumoxide::cdp::browser_protocol::page::{
    BringToFrontParams, GetNavigationHistoryParams, NavigateParams, NavigateToHistoryEntryParams, ReloadParams,
    StopLoadingParams,
};
use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use rowcall_core::NodeId;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{DOCUMENT_PATIENCE, Lane, NAVIGATION_PATIENCE};
use crate::error::unless_gone;
use crate::keyboard::{Keyboard, SELECT_ALL};
use crate::probe::{self, Document};
use crate::tracker::Window;
use crate::{Attempt, Error, Input, MouseButton, Result};

/// Why an input was not carried out.
pub enum Stop {
    Refused(Attempt),
    Failed(Error),
}

pub type Acted<T = ()> = std::result::Result<T, Stop>;

const DETACHED: Stop = Stop::Refused(Attempt::Detached);

/// What `beginTyping` in the probe says of the focused field.
#[derive(Deserialize)]
struct Field {
    /// Its text can only be selected by keys.
    editor: bool,
    empty: bool,
    multiline: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    current_index: usize,
    entries: Vec<HistoryEntry>,
}

#[derive(Deserialize)]
struct HistoryEntry {
    id: i64,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Lane {
    /// Returns when the page has been given the input, without waiting for what follows from it.
    #[tracing::instrument(level = "debug", skip_all, fields(input = format!("{input:?}").split(['(', ' ']).next()))]
    pub async fn act(&mut self, input: Input) -> Result<Attempt> {
        self.acted = true;
        self.resized |= matches!(input, Input::Resize { .. });
        let result = match self.carry_out(input).await {
            Ok(()) => Ok(Attempt::Done),
            Err(Stop::Refused(attempt)) => Ok(attempt),
            Err(Stop::Failed(error)) => Err(error),
        };
        self.note_hang(result)
    }

    async fn carry_out(&self, input: Input) -> Acted {
        match input {
            Input::Navigate(url) => self.navigate(&url).await,
            Input::Back => self.go_through_history(-1).await,
            Input::Forward => self.go_through_history(1).await,
            Input::Reload => Ok(self.window()?.session.send(ReloadParams::default()).await.map(drop)?),
            Input::Leave => Ok(self.leave(&self.window()?).await.map(drop)?),
            Input::Click { node, button, count } => self.click(node, button, count).await,
            Input::ClickBackdrop(layer) => self.click_backdrop(layer).await,
            Input::Hover(node) => self.hover(node).await,
            Input::Drag { from, to } => self.drag(from, to).await,
            Input::Fill { node, text } => self.fill(node, &text).await,
            Input::Select { node, option } => self.ask(node, "select", json!(option)).await,
            Input::Upload { node, files } => self.upload(node, &files).await,
            Input::Press { key, node } => self.press(&key, node).await,
            Input::ScrollIntoView(node) => self.ask(node, "scrollIntoView", Value::Null).await,
            Input::ScrollToEdge { side, within: Some(node) } => self.ask(node, "scrollToEdge", json!(side)).await,
            Input::ScrollToEdge { side, within: None } => {
                self.main_document().await?.attempt("scrollToEdge", json!([null, side])).await?.map_err(Stop::Refused)
            }
            Input::ScrollPage { within } => self.ask(within, "scrollPage", Value::Null).await,
            Input::Resize { width, height } => {
                let viewport = self.tracker.state().setup.viewport(width, height);
                Ok(self.window()?.session.send(viewport).await.map(drop)?)
            }
            Input::SwitchWindow { newest } => self.switch_window(newest).await,
            Input::ByHand(hand) => Ok(self.pass_on(hand).await?),
            Input::CloseWindow => {
                let window = self.window()?;
                if self.tracker.state().frames.windows.len() == 1 {
                    return Err(DETACHED);
                }
                Ok(self.close_window(&window).await?)
            }
        }
    }

    /// The node's document, and the window that shows it.
    /// That of the frame which holds the node, or else of the nearest around it that has one of its own.
    pub fn address_of(&self, node: NodeId) -> Option<String> {
        let frame = self.locate(node).ok()?.0.frame;
        let frames = &self.tracker.state().frames;
        let outwards = std::iter::successors(frames.get(&frame), |frame| frames.get(frame.parent.as_ref()?));
        outwards.map(|frame| frame.url.clone()).find(|url| !url.is_empty() && !url.starts_with("about:"))
    }

    pub(super) fn locate(&self, node: NodeId) -> Acted<(Document, Window)> {
        let frames = &self.tracker.state().frames;
        let document = frames.documents().find(|document| document.number == probe::document_number(node));
        let document = document.ok_or(DETACHED)?;
        Ok((document.clone(), frames.window_of(&document.frame).ok_or(DETACHED)?.clone()))
    }

    /// Calls a method of the probe that takes a node and one more argument.
    pub(super) async fn ask<T: DeserializeOwned>(&self, node: NodeId, method: &str, argument: Value) -> Acted<T> {
        let (document, _) = self.locate(node)?;
        document.attempt(method, json!([probe::local_id(node), argument])).await?.map_err(Stop::Refused)
    }

    async fn navigate(&self, url: &str) -> Acted {
        let page = self.window()?.session;
        let fault = match page.send(NavigateParams::new(url)).within(NAVIGATION_PATIENCE).await {
            // A download and an empty answer abort the navigation, and so does the page by starting another.
            Ok(reply) => reply.error_text.filter(|fault| {
                !matches!(fault.as_str(), "" | "net::ERR_ABORTED" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
            }),
            Err(Error::Hung) => {
                page.send(StopLoadingParams::default()).await?;
                Some("net::ERR_TIMED_OUT".into())
            }
            Err(Error::Protocol(_)) if url::Url::parse(url).is_err() => Some("net::ERR_INVALID_URL".into()),
            Err(error) => return Err(error.into()),
        };
        fault.map_or(Ok(()), |fault| Err(Stop::Refused(Attempt::NavigationFailed(fault))))
    }

    async fn go_through_history(&self, steps: isize) -> Acted {
        let page = self.window()?.session;
        let history: History = page.send(GetNavigationHistoryParams::default()).read_as().await?;
        let entry = history.current_index.checked_add_signed(steps).and_then(|at| history.entries.get(at));
        page.send(NavigateToHistoryEntryParams::new(entry.ok_or(DETACHED)?.id)).await?;
        Ok(())
    }

    async fn fill(&self, node: NodeId, text: &str) -> Acted {
        if self.ask(node, "pick", json!(text)).await? {
            return Ok(());
        }
        let (_, window) = self.locate(node)?;
        self.click(node, MouseButton::Left, 1).await?;
        let field: Field = self.ask(node, "beginTyping", Value::Null).await?;
        let mut keyboard = Keyboard::new(&window.session);
        if field.editor {
            keyboard.press(SELECT_ALL).await?;
        }
        // Typing over the selection would keep the old text if the page refuses every key.
        if !field.empty {
            keyboard.press("Backspace").await?;
            // A number field may put its least value in place of nothing, which must be typed over too.
            if !field.editor && !text.is_empty() {
                self.ask::<Field>(node, "beginTyping", Value::Null).await.ok();
            }
        }
        // Enter in a single line would submit the form.
        let text = text.replace("\r\n", "\n").replace(['\r', '\n'], if field.multiline { "\n" } else { " " });
        unless_gone(keyboard.type_text(&text).await)?;
        Ok(())
    }

    async fn press(&self, key: &str, node: Option<NodeId>) -> Acted {
        if let Some(node) = node {
            self.ask::<()>(node, "focus", Value::Null).await?;
        }
        let pressed = Keyboard::new(&self.window()?.session).press(key).await;
        if unless_gone(pressed)? == Some(false) { Err(DETACHED) } else { Ok(()) }
    }

    async fn upload(&self, node: Option<NodeId>, files: &[PathBuf]) -> Acted {
        let absolute = |file| std::path::absolute(file).map_err(|error| Error::Protocol(error.to_string()));
        let files = files.iter().map(|file| Ok(absolute(file)?.display().to_string())).collect::<Result<Vec<_>>>()?;
        let mut command = SetFileInputFilesParams::new(files);
        let chooser = self.tracker.state().chooser.take();
        let session = match node {
            Some(node) => {
                self.ask::<()>(node, "enabled", Value::Null).await?;
                let (document, _) = self.locate(node)?;
                command.object_id = Some(document.object_of(node).await?.ok_or(DETACHED)?.into());
                document.session
            }
            None => {
                let (session, input) = chooser.ok_or(DETACHED)?;
                command.backend_node_id = Some(BackendNodeId::new(input));
                session
            }
        };
        self.tracker.state().activity.file_chooser = false;
        unless_gone(session.send(command).await)?.map(drop).ok_or(DETACHED)
    }

    async fn switch_window(&self, newest: bool) -> Acted {
        let active = self.window()?;
        let window = {
            let frames = &mut self.tracker.state().frames;
            let chosen = frames.windows.iter().rfind(|window| newest || window.number < active.number);
            let window = chosen.ok_or(DETACHED)?.clone();
            frames.activate(&window.id);
            window
        };
        window.session.send(BringToFrontParams::default()).await?;
        Ok(())
    }

    pub(super) async fn close_window(&self, window: &Window) -> Result<()> {
        unless_gone(self.root.send(CloseTargetParams::new(window.id.clone())).await)?;
        self.tracker.wait_for(DOCUMENT_PATIENCE, |state| state.frames.window(&window.id).is_none().then_some(())).await
    }
}
