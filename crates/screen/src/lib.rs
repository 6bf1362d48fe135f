//! Reads a raw observation as a person would see it, and finds what a tester's phrase means on it.
//!
//! Everything here is pure. Steps and claims share the one resolver, [`Screen::find`].

mod amount;
mod bar;
mod element;
mod field;
mod fingerprint;
mod fit;
mod focus;
mod hints;
mod layer;
mod list;
mod message;
mod names;
mod page;
mod pager;
mod phrase;
mod place;
mod present;
mod region;
mod resolve;
mod role;
mod row;
mod score;
mod screen;
mod section;
mod sign_in;
mod state;
mod territory;
mod ties;
pub mod words;

pub use amount::{Amount, Date, same_value};
pub use element::Element;
pub use fingerprint::Recognised;
pub use fit::{Fit, Name};
pub use focus::Focus;
pub use hints::Hint;
pub use layer::{Layer, LayerKind};
pub use list::List;
pub use message::{Message, Tone};
pub use pager::Pager;
pub use phrase::{Case, contains_phrase, find_phrase};
pub use region::Region;
pub use resolve::{Found, Match, Want};
pub use role::Role;
pub use row::Row;
pub use screen::Screen;
pub use section::Section;
pub use sign_in::SignInForm;
