//! What the operations take and give. The API serves these types as they are, and the command line prints them.
//!
//! Whatever Rowcall says is a [`Text`] in both languages, and no view holds a project's password.

mod case;
mod dashboard;
mod data;
mod environment;
mod export;
mod fleet;
mod model;
mod playbook;
mod project;
mod question;
mod release;
mod result;
mod review;
mod routine;
mod run;
mod sheet;

pub use case::*;
pub use dashboard::*;
pub use data::*;
pub use environment::*;
pub use export::*;
pub use fleet::*;
pub use model::*;
pub use playbook::*;
pub use project::*;
pub use question::*;
pub use release::*;
pub use result::*;
pub use review::*;
pub use routine::*;
use rowcall_core::{Language, Say};
pub use run::*;
use serde::{Deserialize, Serialize};
pub use sheet::*;
use utoipa::ToSchema;

/// Something that Rowcall says, in Korean and English. It is plain text, never markup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Text {
    pub ko: String,
    pub en: String,
}

impl Text {
    pub fn of(thing: &impl Say) -> Self {
        Self::from_fn(|language| thing.say(language))
    }

    pub fn from_fn(say: impl Fn(Language) -> String) -> Self {
        Self { ko: say(Language::Ko), en: say(Language::En) }
    }
}

impl Say for Text {
    fn say(&self, language: Language) -> String {
        language.pick(&self.ko, &self.en).clone()
    }
}

/// Declares the API's copy of another crate's plain enum, so that the API document can describe it and a change to the
/// original is noticed here.
macro_rules! mirror {
    ($(#[$doc:meta])* $name:ident = $original:ty { $($variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($variant),+
        }

        impl From<$original> for $name {
            fn from(value: $original) -> Self {
                match value {
                    $(<$original>::$variant => Self::$variant),+
                }
            }
        }

        impl From<$name> for $original {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant),+
                }
            }
        }
    };
}
use mirror;
