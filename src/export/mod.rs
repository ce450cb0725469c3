//! Writes solved tables in other programs' formats.
//!
//! ```text
//! Request --plan--> tables --rows--> Row --pipeline--> Record --formats--> draft --destination--> file
//! ```
//!
//! `rows` gives every selected position, a uniform sample, or positions from games. The `pipeline`
//! adds their `moves`, encodes them on all cores, and hands them in order to a format's writer.
//! Malom's format has an index in place of rows, and reads the tables by itself. No output depends
//! on the number of threads.

mod board_key;
mod classes;
mod destination;
mod distances;
pub mod earlier;
mod forecast;
mod formats;
mod moves;
mod pipeline;
mod plan;
mod plies;
mod record;
mod request;
mod rows;
mod selection;
mod tables;
mod watcher;

pub use distances::{Distribution, Distributions};
pub use forecast::{Forecast, Rows};
pub use plan::{Export, Summary};
pub use plies::Plies;
pub use record::Columns;
pub use request::{Format, Request};
pub use selection::{MOST_PLAYED_ROWS, Origin, Phase, Sample, Selection};
#[cfg(feature = "fuzz")]
pub use watcher::Unwatched;
pub use watcher::{Stage, Watcher};
