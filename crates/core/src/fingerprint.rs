//! An element as a person would know it again. It has no id, class or path through the markup.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fingerprint {
    pub role: Part,
    /// Its visible or accessible name. Empty for a bare icon, and for text whose words are the value to be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Text of the record whose row holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub row: Option<String>,
    /// The title of the dialog that holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dialog: Option<String>,
    /// The titles of the frames around it, outermost first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: Vec<String>,
    /// The words around it, nearest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nearby: Vec<String>,
    /// Its middle, in page pixels.
    pub x: i32,
    pub y: i32,
    /// How many others had the same role and name in the same place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twins: u32,
    /// How many of those came before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: u32,
}

/// What an element is for. A link that is rebuilt as a button is still the same control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    #[default]
    Control,
    Field,
    Toggle,
    Text,
}
