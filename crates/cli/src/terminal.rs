//! Writing to the terminal, and listening to it.

use std::io::{self, BufWriter, Write};

use console::style;
use rowcall_app::view::CaseHeading;
use serde::Serialize;

/// A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn print_json(value: &impl Serialize) {
    let mut out = BufWriter::new(io::stdout().lock());
    let _ = serde_json::to_writer_pretty(&mut out, value);
    let _ = writeln!(out);
}

pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{} {}", style("rowcall:").for_stderr().red().bold(), plain(message));
}

/// Text from a sheet or a page, on one line and unable to send the terminal a command.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A row or cell with its tab, as in `Orders!F5`.
pub fn address(tab: Option<&str>, within: &str) -> String {
    plain(&tab.map_or(within.to_owned(), |tab| format!("{tab}!{within}")))
}

/// The case's id, or else its row, and its title.
pub fn label(heading: &CaseHeading) -> String {
    // A routine that is run for data rows stands in no row of the sheet.
    if heading.row == 0 {
        return plain(&heading.title);
    }
    let name = heading.id.clone().unwrap_or_else(|| address(heading.tab.as_deref(), &heading.row.to_string()));
    format!("{}  {}", style(plain(&name)).bold(), plain(&heading.title))
}

/// Ctrl-C, or the request to end that a CI runner or service manager sends.
pub struct Interrupts {
    #[cfg(unix)]
    signals: Vec<tokio::signal::unix::Signal>,
}

impl Interrupts {
    /// From now on these no longer end the process by themselves.
    pub fn catch() -> Self {
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            Self { signals: [SignalKind::interrupt(), SignalKind::terminate()].into_iter().flat_map(signal).collect() }
        }
        #[cfg(not(unix))]
        Self {}
    }

    pub async fn next(&mut self) {
        #[cfg(unix)]
        let caught = {
            let mut waits: futures::stream::FuturesUnordered<_> = self.signals.iter_mut().map(|s| s.recv()).collect();
            futures::StreamExt::next(&mut waits).await.is_some()
        };
        #[cfg(not(unix))]
        let caught = tokio::signal::ctrl_c().await.is_ok();
        if !caught {
            std::future::pending().await
        }
    }
}
