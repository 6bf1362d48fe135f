pub type Result<T> = std::result::Result<T, Error>;

/// The browser, not the app under test, let us down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no Chrome, Edge or Chromium was found")]
    NotFound,
    #[error("the browser did not start: {0}")]
    LaunchFailed(String),
    #[error("the page or the browser crashed")]
    Crashed,
    #[error("the page stopped responding")]
    Hung,
    #[error("the browser refused a command: {0}")]
    Protocol(String),
    #[error("no case may go on on this page: {0:?}")]
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Studio,
    TooLarge,
}

/// Takes a refusal for "nothing there": a document or window can go away under any command.
pub(crate) fn unless_gone<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Protocol(message)) => {
            tracing::debug!(message, "a command found its target gone");
            Ok(None)
        }
        other => other.map(Some),
    }
}
