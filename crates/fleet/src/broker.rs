//! The `nats-server` that a host starts for itself.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use rowcall_core::Reason;
use serde_json::json;
use tokio_util::task::AbortOnDropHandle;

use crate::link::{lost, outlasting};
use crate::{Access, Fleet};

const PROGRAM: &str = "nats-server";
const LONGEST_START: Duration = Duration::from_secs(5);
const BETWEEN_STARTS: Duration = Duration::from_secs(1);

/// Dropping it ends the server, if this process started that.
pub struct Broker {
    /// What a worker on another machine connects to.
    pub url: String,
    _keeper: AbortOnDropHandle<()>,
}

impl Broker {
    /// One that a killed host left running is taken as it is, with the run that it holds.
    pub async fn start(folder: &Path, listen: SocketAddr, key: &str) -> Result<(Self, Fleet), Reason> {
        let beside = std::env::current_exe().ok().and_then(|own| which::which_in(PROGRAM, own.parent(), ".").ok());
        // Debian puts it where only root's PATH looks.
        let program =
            beside.or_else(|| which::which(PROGRAM).or_else(|_| which::which_in(PROGRAM, Some("/usr/sbin"), ".")).ok());
        let own = SocketAddr::new(
            if listen.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { listen.ip() },
            listen.port(),
        );
        let access = Access { url: format!("nats://{own}"), key: Some(key.into()), ..Access::default() };
        let configuration = configure(folder, listen, &access).map_err(lost)?;
        let keeper =
            AbortOnDropHandle::new(tokio::spawn(keep_up(program.ok_or(Reason::BrokerMissing)?, configuration, own)));
        let fleet = outlasting(LONGEST_START, || Fleet::connect(&access)).await?;
        let outward = if listen.ip().is_unspecified() { outward_address().unwrap_or(own.ip()) } else { listen.ip() };
        Ok((Self { url: format!("nats://{}", SocketAddr::new(outward, listen.port())), _keeper: keeper }, fleet))
    }
}

/// In a file that only its owner can read, since anyone can read a command line.
fn configure(folder: &Path, listen: SocketAddr, access: &Access) -> std::io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let (mut file, path) = (tempfile::NamedTempFile::new_in(folder)?, folder.join("nats.conf"));
    let store = std::path::absolute(folder)?;
    let settings =
        json!({ "listen": listen, "jetstream": { "store_dir": store }, "authorization": { "token": access.token() } });
    file.write_all(format!("{settings:#}\n").as_bytes())?;
    Ok(file.persist(&path).map(|_| path)?)
}

async fn keep_up(program: PathBuf, configuration: PathBuf, address: SocketAddr) {
    loop {
        if tokio::net::TcpStream::connect(address).await.is_err() {
            let mut server = rowcall_process::command(&program);
            server.arg("-c").arg(&configuration).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            // Ctrl-C must reach the host alone, which still has a run to clear away.
            #[cfg(unix)]
            server.process_group(0);
            let ended = server.status().await;
            tracing::warn!("{PROGRAM} ended: {ended:?}");
        }
        tokio::time::sleep(BETWEEN_STARTS).await;
    }
}

fn outward_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    interfaces
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(|interface| interface.ip())
        .find(IpAddr::is_ipv4)
}
