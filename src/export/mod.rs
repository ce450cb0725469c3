//! Writes solved tables in other programs' formats.
//!
//! ```text
//! request --plan--> tables --rows--> Row --pipeline--> FullRow --formats--> draft --destination--> file
//! ```
//!
//! `rows` gives every selected position, a uniform sample, or positions from games. The `pipeline`
//! adds their `moves`, encodes them on all cores, and hands them in order to a format's writer.
//! Malom's format has an index in place of rows, and reads the tables by itself. No output depends
//! on the number of threads.

mod board_key;
mod columns;
mod counts;
mod destination;
mod distances;
mod forecast;
mod formats;
mod moves;
mod pattern;
mod pipeline;
mod plan;
mod plies;
mod progress;
mod request;
mod row;
mod rows;
mod selection;
mod tables;

pub use columns::OptionalColumns;
pub use counts::ValueCounts;
pub use distances::{Distribution, Distributions};
pub use forecast::{ExportForecast, RowCount};
pub use pattern::Pattern;
pub use plan::{Export, Exported};
pub use plies::Plies;
pub use progress::{ExportProgress, ExportStage};
pub use request::{ExportFormat, ExportRequest};
pub use row::position_of_row;
pub use selection::{MOST_PLAYED_ROWS, SampleOrigin, SampleRequest, Selection, TablePhase};
