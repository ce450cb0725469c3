//! Writes solved tables in other programs' formats.
//!
//! A [`Selection`] gives rows, either all of them (`scan`) or a `sample`; `pipeline` encodes them on
//! all cores and hands them in order to a format's writer. Malom's format has an index instead of
//! rows, and its own path. No output depends on the number of threads.

mod board_key;
mod destination;
mod forecast;
mod format;
mod malom;
mod metadata;
mod numbering;
mod parquet;
mod pipeline;
mod plan;
mod row;
mod sample;
mod scan;
mod selection;
mod shuffle;
mod sqlite;
mod text;

pub use forecast::{Forecast, Rows};
pub use format::Format;
pub use plan::{Export, Request, Summary};
pub use selection::{Phase, Plies, Sample, Selection};

use crate::error::{Error, Result};

/// Follows an export, and may stop it.
pub trait Watcher: Sync {
    /// A stage begins that will take this much work.
    fn begin(&self, stage: &'static str, work: u64);

    /// Some of the stage's work is done.
    fn advance(&self, work: u64);

    /// Whether to give up, leaving nothing behind.
    fn wants_to_stop(&self) -> bool;
}

impl dyn Watcher + '_ {
    fn check(&self) -> Result<()> {
        if self.wants_to_stop() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// How many blocks of work to keep in memory at once: enough to even out the threads' loads.
fn blocks_in_flight() -> usize {
    (2 * rayon::current_num_threads()).min(128)
}
