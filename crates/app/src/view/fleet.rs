use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Text;

/// Where the studio's runs go.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum FleetInput {
    /// This machine alone.
    Off,
    /// This machine starts the broker, and the workers join it.
    Host {
        /// Such as `0.0.0.0:4222`, which it is when absent.
        listen: Option<String>,
    },
    /// A broker that someone else runs.
    Join {
        #[schema(write_only)]
        url: String,
        #[schema(write_only)]
        key: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FleetStatus {
    /// The broker's address. Absent when runs stay on this machine.
    pub url: Option<String>,
    /// Where this machine is the host: the address that its broker listens on.
    pub listen: Option<String>,
    /// What a worker pastes to join, where this machine is the host. It holds the fleet's key.
    pub join_line: Option<String>,
    /// The command line chose it, and the studio cannot.
    pub is_fixed: bool,
    pub problem: Option<Text>,
    pub workers: Vec<WorkerStatus>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WorkerStatus {
    pub id: String,
    pub name: String,
    pub version: String,
    pub browser: String,
    pub tags: Vec<String>,
    pub lanes: u32,
    pub free_lanes: u32,
    pub health: Health,
}

/// `late`: it has missed a heartbeat. One that stays silent leaves the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ready,
    Late,
    OtherVersion,
    OtherKey,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Matrix {
    /// Each gets a run of its own.
    pub environments: Vec<u32>,
}
