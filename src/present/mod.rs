//! Answers as the command line, the server and the library all give them: in words, JSON and pictures.

mod errors;
pub mod flags;
mod json;
#[cfg(feature = "cli")]
pub mod openings;
pub mod phrases;
pub mod picture;
#[cfg(feature = "cli")]
pub mod puzzles;
#[cfg(feature = "cli")]
mod query;
#[cfg(feature = "cli")]
pub mod report;
pub mod review;
pub mod words;

pub use json::{to_json, write_json};
pub use phrases::wrap;

#[cfg(feature = "cli")]
pub use query::{QueryJson, explain};
