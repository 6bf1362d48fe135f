//! `rowcall worker`, and the options that name a fleet.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use clap::Args;
use rowcall_app::{Access, App, Error, FleetChoice, Machine};
use rowcall_core::{Language, say};
use tokio_util::sync::CancellationToken;

use crate::Exit;
use crate::arguments::Browsing;
use crate::problem::Problem;
use crate::terminal::{self, Interrupts};

#[derive(Args)]
#[command(next_help_heading = "Fleet")]
pub struct Joining {
    /// The NATS server of a fleet: nats://HOST:PORT or tls://HOST:PORT
    #[arg(long, value_name = "URL", env = "ROWCALL_FLEET", hide_env_values = true)]
    fleet: Option<String>,
    /// The key that the fleet's host showed
    #[arg(long, value_name = "KEY", env = "ROWCALL_FLEET_KEY", hide_env_values = true)]
    fleet_key: Option<String>,
    /// A NATS credentials file
    #[arg(long, value_name = "FILE", env = "ROWCALL_FLEET_CREDS")]
    fleet_creds: Option<PathBuf>,
    /// The certificate of the authority that signed the server's
    #[arg(long, value_name = "FILE", env = "ROWCALL_FLEET_CA")]
    fleet_ca: Option<PathBuf>,
}

#[derive(Args)]
pub struct Hosting {
    #[command(flatten)]
    joining: Joining,
    /// Start nats-server here, and print the line that workers join with
    #[arg(long, value_name = "IP:PORT", num_args = 0..=1, require_equals = true, default_missing_value = "0.0.0.0:4222", help_heading = "Fleet")]
    host_fleet: Option<SocketAddr>,
}

#[derive(Args)]
pub struct Worker {
    /// Something that this machine has, which an environment may ask for
    #[arg(long, value_name = "TAG")]
    tag: Vec<String>,
    /// What the studio calls it [default: the machine's name]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    browsing: Browsing,
    #[command(flatten)]
    joining: Joining,
}

impl Joining {
    fn access(&self) -> Option<Access> {
        let url = self.fleet.clone().filter(|url| !url.is_empty())?;
        Some(Access {
            url,
            key: self.fleet_key.clone(),
            credentials: self.fleet_creds.clone(),
            authority: self.fleet_ca.clone(),
        })
    }
}

impl Hosting {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.joining.fleet_creds, &self.joining.fleet_ca].into_iter().filter_map(Option::as_deref)
    }

    pub fn choice(&self) -> Option<FleetChoice> {
        self.host_fleet.map(FleetChoice::Host).or_else(|| self.joining.access().map(FleetChoice::Join))
    }

    pub async fn print_join_line(&self, app: &App, language: Language) -> Result<(), Error> {
        if self.host_fleet.is_some()
            && let Some(line) = app.fleet_status().await?.join_line
        {
            terminal::print(&say!(language, "워커에서 실행: {line}", "On each worker, run: {line}"));
        }
        Ok(())
    }
}

pub async fn work(Worker { tag, name, browsing, joining }: Worker, language: Language) -> Result<Exit, Problem> {
    let access = joining.access().ok_or(Problem::Form { option: "--fleet", form: "nats://HOST:PORT" })?;
    let name = name.unwrap_or_else(|| gethostname::gethostname().to_string_lossy().into());
    let (stop, mut interrupts, address) = (CancellationToken::new(), Interrupts::catch(), access.address());
    let joined = |browser: &str, lanes| {
        terminal::print(&say!(
            language,
            "{address}에 합류했습니다. {browser}, 레인 {lanes}개 (Ctrl-C로 종료)",
            "Joined {address} with {browser}. Lanes: {lanes} (Ctrl-C leaves)"
        ));
    };
    let stopper = stop.clone();
    tokio::spawn(async move {
        interrupts.next().await;
        stopper.cancel();
    });
    rowcall_app::work_for_fleet(&access, browsing.machine(Machine::default()), name, tag, joined, stop).await?;
    Ok(Exit::Passed)
}
