//! Solves Trilha (Nine Men's Morris) and its variants, and answers any position from the tables.

#![warn(missing_docs)]

mod analysis;
mod error;
#[cfg(feature = "export")]
mod export;
mod game;
mod kernels;
mod notation;
mod probe;
mod solve;
mod storage;
mod tiles;
mod verify;

pub use analysis::{RankedMove, Ranking};
pub use error::{Error, Result};
pub use game::{Colour, Depth, Ending, FullBoard, Game, Move, Point, Position, Rules, Value, Verdict};
pub use probe::Tablebase;
pub use solve::Solver;

/// What the `trilha` binary and the benchmarks use beyond the API. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::{Table, outline};
    pub use crate::kernels::Kernel;
    pub use crate::storage::{Longest, Store, Stream, Summary};

    pub mod analysis {
        pub use crate::analysis::*;
    }
    #[cfg(feature = "export")]
    pub mod export {
        pub use crate::export::*;
    }
    pub mod notation {
        pub use crate::notation::*;
    }
    pub mod solve {
        pub use crate::solve::*;
    }
    pub mod verify {
        pub use crate::verify::*;
    }
}
