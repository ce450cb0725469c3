//! Solving tables: which jobs a request needs, in what order and memory, and running them.

mod costs;
mod jobs;
mod passes;
mod plan;
mod request;
mod run;
mod schedule;
mod shelf;
mod sizes;
mod whole;
mod writer;

use std::path::Path;

pub use costs::{Forecast, human_bytes};
pub use plan::{PlannedJob, critical_path, plan};
pub use request::{Request, Scope};
pub use run::Event;
pub use whole::WholeTable;

use crate::error::Result;
use crate::game::{Depth, Rules};

/// Solves a game, or part of one, into a directory of tables.
///
/// The work runs on the current rayon thread pool.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver(Request);

impl Solver {
    /// A solver for the whole game, with DTZ.
    pub fn new(directory: impl AsRef<Path>, rules: Rules) -> Solver {
        Solver(Request::new(directory.as_ref(), rules))
    }

    /// Solves only the sliding tables with at most this many pieces on the board.
    pub fn pieces(self, pieces: u8) -> Solver {
        Solver(Request { scope: Scope::Pieces(pieces), ..self.0 })
    }

    /// Chooses the distances to store.
    pub fn depth(self, depth: Depth) -> Solver {
        Solver(Request { depth, ..self.0 })
    }

    /// Sets the memory budget in bytes. The default is 4 GiB, or 8 GiB for DTM or more than nine men.
    pub fn memory(self, bytes: u64) -> Solver {
        Solver(Request { memory: Some(bytes), ..self.0 })
    }

    /// Solves and writes the tables that are not there yet, after waiting for any other solve in
    /// the same directory under the same rules.
    ///
    /// # Errors
    ///
    /// [`Error::NoRoom`](crate::Error::NoRoom), before any work, if the memory budget or the disk
    /// is too small. Whatever fails later, finished tables are kept and no other can be read.
    pub fn run(&self) -> Result<()> {
        self.0.run(&mut |_| ()).map(drop)
    }
}
