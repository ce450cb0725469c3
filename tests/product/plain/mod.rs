//! A plain solver to hold the real one against: one position at a time, with a board and rules of
//! its own. It uses nothing of `trilha`, and the standard library alone.

mod board;
mod game;
mod solver;
mod table;

pub use board::Board;
pub use game::{End, Game, Side, State};
pub use solver::{Metric, Outcome, Solver};
