//! This data folder as the host of a fleet, and this machine as a worker in one.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use rowcall_fleet::{Access, Broker, Fleet, Member, Worker};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::teaching::commands;
use crate::view::{FleetInput, FleetStatus, Health, Text, WorkerStatus};
use crate::{App, Error, Machine, Mistake, Result, diagnostics};

const FLEET_ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 4222);
const LATE: Duration = Duration::from_secs(5);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum FleetChoice {
    #[default]
    Off,
    Host(SocketAddr),
    Join(Access),
}

pub struct Joined {
    choice: FleetChoice,
    pub fleet: Fleet,
    broker: Option<Broker>,
}

impl App {
    pub async fn fleet_status(&self) -> Result<FleetStatus> {
        let choice = self.fleet_choice().await?;
        let listen = if let FleetChoice::Host(listen) = choice { Some(listen.to_string()) } else { None };
        let url = match choice {
            FleetChoice::Off => None,
            FleetChoice::Host(listen) => Some(format!("nats://{listen}")),
            FleetChoice::Join(access) => Some(access.address()),
        };
        let mut status = FleetStatus {
            url,
            listen,
            join_line: None,
            is_fixed: self.machine.fleet.is_some(),
            problem: None,
            workers: Vec::new(),
        };
        let listed = async {
            let Some(joined) = self.fleet().await? else { return Ok(()) };
            if let Some(broker) = &joined.broker {
                status.join_line =
                    Some(format!("rowcall worker --fleet {} --fleet-key {}", broker.url, self.fleet_key()));
                status.url = Some(broker.url.clone());
            }
            let members = joined.fleet.members().await.map_err(Error::Fleet)?;
            status.workers = members.into_iter().map(|member| worker_status(&joined.fleet, member)).collect();
            Ok::<_, Error>(())
        };
        let problem = listed.await.err().as_ref().map(Text::of);
        Ok(FleetStatus { problem, ..status })
    }

    /// It is stored only once it has been seen to work.
    pub async fn set_fleet(&self, input: FleetInput) -> Result<FleetStatus> {
        if self.machine.fleet.is_some() || self.queue.is_busy() {
            return Err(Error::FleetInUse);
        }
        let choice = match input {
            FleetInput::Off => FleetChoice::Off,
            FleetInput::Host { listen } => FleetChoice::Host(
                listen.map_or(Ok(FLEET_ADDRESS), |text| text.trim().parse()).map_err(|_| Mistake::Listen)?,
            ),
            FleetInput::Join { url, key } => FleetChoice::Join(Access {
                url: url.trim().into(),
                key: key.filter(|key| !key.is_empty()),
                ..Access::default()
            }),
        };
        self.join(choice.clone()).await?;
        self.store.set_fleet(&choice).await?;
        self.fleet_status().await
    }

    /// Takes up the runs that went on without this host. Starting the broker is part of that.
    pub async fn rejoin_fleet(&self) -> Result<()> {
        if self.fleet().await?.is_some() {
            for run in self.store.runs_left_on_the_fleet().await? {
                self.resume_run(run).await.inspect_err(|error| tracing::warn!(run, "{error}")).ok();
            }
        }
        Ok(())
    }

    pub(crate) async fn fleet(&self) -> Result<Option<Arc<Joined>>> {
        self.join(self.fleet_choice().await?).await
    }

    async fn fleet_choice(&self) -> Result<FleetChoice> {
        match self.machine.fleet.clone() {
            Some(choice) => Ok(choice),
            None => Ok(self.store.fleet().await?.unwrap_or_default()),
        }
    }

    fn fleet_key(&self) -> String {
        self.store.secret_for("fleet")[..32].into()
    }

    async fn join(&self, choice: FleetChoice) -> Result<Option<Arc<Joined>>> {
        let mut joined = self.joined.lock().await;
        // The old broker goes first, since the new one may need its port. If that fails, the next call starts the old again.
        joined.take_if(|joined| joined.choice != choice);
        let (broker, fleet) = match &choice {
            FleetChoice::Host(listen) if joined.is_none() => {
                let (broker, fleet) = Broker::start(&self.store.broker_folder(), *listen, &self.fleet_key())
                    .await
                    .map_err(Error::Fleet)?;
                (Some(broker), fleet)
            }
            FleetChoice::Join(access) if joined.is_none() => {
                (None, Fleet::connect(access).await.map_err(Error::Fleet)?)
            }
            _ => return Ok(joined.clone()),
        };
        Ok(Some(joined.insert(Joined { choice, fleet, broker }.into()).clone()))
    }
}

fn worker_status(fleet: &Fleet, member: Member) -> WorkerStatus {
    let health = match () {
        () if !member.has_our_version() => Health::OtherVersion,
        () if !fleet.shares_its_key_with(&member) => Health::OtherKey,
        () if member.silent_for > LATE => Health::Late,
        () => Health::Ready,
    };
    let Member { id, name, version, browser, tags, lanes, free_lanes, .. } = member;
    WorkerStatus { id, name, version, browser, tags, lanes: lanes as u32, free_lanes: free_lanes as u32, health }
}

/// A worker has no data folder. `on_joining` is told its browser and its number of lanes.
pub async fn work_for_fleet(
    access: &Access,
    machine: Machine,
    name: String,
    tags: Vec<String>,
    on_joining: impl FnOnce(&str, usize),
    stop: CancellationToken,
) -> Result<()> {
    let Machine { browser, headed, lanes, commands: file, .. } = machine;
    let declared = move || file.as_deref().map(commands::declared_in).transpose().map(Option::unwrap_or_default);
    declared()?;
    let fleet = Fleet::connect(access).await.map_err(Error::Fleet)?;
    let browser_name = rowcall_engine::browser_name(browser.clone()).await.map_err(Error::Fleet)?;
    let lanes = lanes.unwrap_or_else(rowcall_engine::lanes_for_this_machine);
    on_joining(&browser_name, lanes);
    let commands = Box::new(move || declared().inspect_err(|error| tracing::error!("{error}")).unwrap_or_default());
    fleet
        .work(
            Worker {
                name,
                tags,
                lanes,
                browser,
                browser_name,
                headed,
                commands,
                on_briefing: diagnostics::hide_secrets_of,
            },
            stop,
        )
        .await;
    Ok(())
}
