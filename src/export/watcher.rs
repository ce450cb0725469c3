//! How a caller follows an export, and stops it.

use crate::error::{Error, Result};

/// A stretch of work with its own measure of progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Whole tables are written out.
    Exporting,
    /// The rows of a sample are drawn.
    Sampling,
    /// Whole tables are read for a sample's rows.
    Searching,
    /// SQLite sorts the rows.
    #[cfg(feature = "sqlite")]
    Indexing,
}

pub trait Watcher: Sync {
    /// A stage begins that will take this much work.
    fn begin(&self, stage: Stage, work: u64);

    /// Some of the stage's work is done.
    fn advance(&self, work: u64);

    /// Whether to give up, leaving nothing behind.
    fn wants_to_stop(&self) -> bool;

    /// Fails if the caller wants to stop.
    fn check(&self) -> Result<()> {
        if self.wants_to_stop() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

#[cfg(any(test, feature = "fuzz"))]
pub struct Unwatched;

#[cfg(any(test, feature = "fuzz"))]
impl Watcher for Unwatched {
    fn begin(&self, _stage: Stage, _work: u64) {}

    fn advance(&self, _work: u64) {}

    fn wants_to_stop(&self) -> bool {
        false
    }
}
