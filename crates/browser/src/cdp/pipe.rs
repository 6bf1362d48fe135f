//! The protocol over file descriptors 3 and 4, as JSON messages that each end in a zero byte.

use std::io;

use command_fds::{CommandFdExt, FdMapping};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::process::Command;

use super::Session;

const READ_BUFFER: usize = 1 << 16;

pub fn connect(command: &mut Command) -> io::Result<Session> {
    let (browser_reads, we_write) = io::pipe()?;
    let (we_read, browser_writes) = io::pipe()?;
    let ends = vec![
        FdMapping { parent_fd: browser_reads.into(), child_fd: 3 },
        FdMapping { parent_fd: browser_writes.into(), child_fd: 4 },
    ];
    command.arg("--remote-debugging-pipe").fd_mappings(ends).map_err(io::Error::other)?;
    let mut writer = Sender::from_owned_fd(we_write.into())?;
    let mut messages = BufReader::with_capacity(READ_BUFFER, Receiver::from_owned_fd(we_read.into())?).split(0);

    let (root, mut commands) = Session::root();
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while commands.recv_many(&mut batch, usize::MAX).await > 0 {
            let mut bytes = Vec::new();
            for call in batch.drain(..) {
                serde_json::to_writer(&mut bytes, &call)?;
                bytes.push(0);
            }
            writer.write_all(&bytes).await?;
        }
        io::Result::Ok(())
    });
    let session = root.clone();
    tokio::spawn(async move {
        while let Ok(Some(message)) = messages.next_segment().await {
            session.receive(&String::from_utf8_lossy(&message));
        }
        session.disconnect();
    });
    Ok(root)
}
