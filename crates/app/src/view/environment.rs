use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// A further place or way in which the app is tested. The project's own has the id 0.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Environment {
    pub id: u32,
    pub name: String,
    pub url: String,
    pub locale: String,
    pub conditions: Conditions,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EnvironmentInput {
    /// Absent for a new one.
    pub id: Option<u32>,
    pub name: String,
    pub url: String,
    /// The project's when absent.
    pub locale: Option<String>,
    #[serde(default)]
    pub conditions: Conditions,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Conditions {
    /// An IANA name such as `Asia/Seoul`; the machine's when absent.
    pub time_zone: Option<String>,
    #[serde(default)]
    #[schema(required)]
    pub viewport: Viewport,
    /// Only cases that have passed without writing run here.
    #[serde(default)]
    #[schema(required)]
    pub read_only: bool,
    /// The role whose account is the default one here.
    pub role: Option<String>,
    /// On a fleet, only workers that have them all take its cases.
    #[serde(default)]
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    /// The browser presents itself as a phone's, with a touch screen.
    #[serde(default)]
    #[schema(required)]
    pub phone: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        let rowcall_core::Viewport { width, height, phone } = rowcall_core::Viewport::default();
        Self { width, height, phone }
    }
}

impl From<Viewport> for rowcall_core::Viewport {
    fn from(Viewport { width, height, phone }: Viewport) -> Self {
        Self { width, height, phone }
    }
}

/// What one sheet does otherwise than its project, in every environment. What is absent is the project's.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Overrides {
    /// The path of the page on which its cases start.
    pub start: Option<String>,
    /// The role of its default account.
    pub role: Option<String>,
    pub locale: Option<String>,
    pub any_order: Option<bool>,
    /// Added to the project's, or in the place of those with the same name.
    #[serde(default)]
    #[schema(required)]
    pub values: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct EnvironmentChoice {
    /// The project's own when absent.
    pub environment: Option<u32>,
}
