//! Solving tables.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::game::{Depth, Rules};

/// Solves a game, or part of one, into a directory of tables.
pub struct Solver {
    directory: PathBuf,
    rules: Rules,
    depth: Depth,
    pieces: Option<u8>,
}

impl Solver {
    /// A solver for the whole game, with DTZ.
    pub fn new(directory: impl AsRef<Path>, rules: Rules) -> Solver {
        Solver { directory: directory.as_ref().to_owned(), rules, depth: Depth::Dtz, pieces: None }
    }

    /// Solves only the sliding tables with at most this many pieces on the board.
    pub fn pieces(self, pieces: u8) -> Solver {
        Solver { pieces: Some(pieces), ..self }
    }

    /// Chooses the distances to store.
    pub fn depth(self, depth: Depth) -> Solver {
        Solver { depth, ..self }
    }

    /// Solves and writes the tables that are not there yet.
    pub fn run(&self) -> Result<()> {
        Err(Error::invalid("the solver is not written yet"))
    }
}
