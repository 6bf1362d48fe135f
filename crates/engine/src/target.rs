//! From the words for a target to an element in view: `lookup` looks at the screen, and `locate` changes it until it shows.

pub mod cover;
pub mod field;
pub mod locate;
pub mod lookup;
pub mod loose;
pub mod reveal;
pub mod row;
pub mod tie;
pub mod tools;
pub mod words;
