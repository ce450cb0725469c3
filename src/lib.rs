//! Solves Trilha (Nine Men's Morris) and its variants, and answers any position from the tables.
//!
//! A [`Solver`] writes tables for some [`Rules`] into a directory, as `trilha solve` does. A
//! [`Tablebase`] maps them and answers for a [`Position`], or for a [`Game`] with its history.
//! Every value is for the player to move.
//!
//! ```
//! use trilha::{Game, Position, Rules, Solver, Tablebase, Value};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let (directory, rules) = (tempfile::tempdir()?, Rules::TRILHA);
//! // Only three against three. Without `pieces`, this solves the whole game.
//! Solver::new(&directory, rules).pieces(6).run()?;
//!
//! let tables = Tablebase::open(&directory, rules)?;
//! let position = Position::parse("W: a4 d2 d1 B: c5 f4 d3 w", rules)?;
//! let verdict = tables.probe(&position)?;
//! assert_eq!((verdict.value, verdict.dtz), (Value::Win, Some(3)));
//!
//! let best = tables.rank(&Game::new(position))?.moves[0].played;
//! assert_eq!(best.to_string(), "d2-a1");
//! assert_eq!(tables.value(&position.play(best)?)?, Value::Loss);
//!
//! // A table that is not there is an error, never a draw.
//! assert!(matches!(tables.value(&Position::start(rules)), Err(trilha::Error::Missing(_))));
//! # Ok(())
//! # }
//! ```
//!
//! The default feature `cli` builds the binary. A program that only solves and probes should turn
//! it off with `default-features = false`, which leaves out the server's and the exports' crates.

#![cfg_attr(not(any(feature = "bench", feature = "fuzz")), warn(missing_docs))]
// Modules that serve only the command line are left out without it, but a few helpers of the others
// then have no caller. Code that is dead with it too fails the lint of the default build.
#![cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
mod cli;
mod error;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod kernels;
mod notation;
mod parallel;
mod present;
mod probe;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod server;
mod solve;
mod stop;
mod storage;
mod strategy;
mod tiles;
#[cfg(feature = "cli")]
mod verify;

pub use analysis::{RankedMove, Ranking, Review, ReviewedMove};
#[cfg(feature = "cli")]
pub use cli::run_command;
pub use error::{Damage, Error, MissingTable, Problem, Result, Shortage};
pub use game::{
    Colour, Depth, Ending, FullBoard, Game, GameProblem, Move, PendingRemoval, Point, Position, Rules, Value,
    Verdict,
};
pub use notation::{Record, TextProblem, read_games};
pub use probe::Tablebase;
pub use solve::{Forecast, Progress, Solved, Solver};
pub use storage::{Longest, Statistics};
pub use strategy::Strategy;

/// Runs the examples of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

/// What the benchmarks use beyond the API. Any release may change it.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench {
    pub use crate::analysis::{AlphaBeta, Bot};
    pub use crate::game::board;
    pub use crate::protocol::referee::fixture::{Fixtures, Offence, seat};

    /// A position's points as [`board`] numbers them: the mover's, then the opponent's.
    pub fn masks(position: &crate::Position) -> [u32; 2] {
        position.pieces()
    }
}
