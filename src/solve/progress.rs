//! What a [`Solver`](crate::Solver) tells its caller, on the way and at the end.

use std::path::PathBuf;
use std::time::Duration;

use super::Forecast;
use crate::game::Depth;

/// A report from a running solve or repair. Each comes on the thread that started the work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// A repair is checking the files that are there.
    #[non_exhaustive]
    Checking {
        /// The share of them that is done, from 0 to 1.
        done: f64,
    },

    /// A repair has given a file its name back, or has set it aside.
    #[non_exhaustive]
    Moved {
        /// Where it was.
        from: PathBuf,
        /// Where it is.
        to: PathBuf,
    },

    /// A repair has found a file that it will make again.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
    },

    /// Another solve is using the same folders, and this one waits for it to end.
    Waiting,

    /// The solve starts, and expects to take this much. It comes once.
    Planned(Forecast),

    /// A table, or a cyclic pair, is begun. Several may be under way at once.
    #[non_exhaustive]
    Solving {
        /// Its name, such as `6v4`.
        table: String,
        /// [`Depth::Dtm`] in the second round, in which the distances to mate are found.
        depth: Depth,
        /// The share of the forecast time that the finished tables make up, from 0 to 1.
        done: f64,
    },
}

/// What a solve or a repair has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The tables that got a new file. None do if all were there and sound.
    pub tables: usize,
    /// Their arrangements of pieces.
    pub positions: u64,
    /// How long it took, with any checking and waiting.
    pub elapsed: Duration,
}
