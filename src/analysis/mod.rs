//! What follows from the tables for a game: ranked moves, lines, reviews, puzzles, openings and bots.
//!
//! Everything here is data. `present` puts it in words and pictures.

#[cfg(feature = "cli")]
mod alpha_beta;
mod answer;
#[cfg(feature = "cli")]
mod bot;
mod budget;
mod choice;
mod forced_end;
mod history;
mod judgement;
mod limit;
mod line;
mod lookahead;
mod mistake;
#[cfg(feature = "cli")]
mod openings;
#[cfg(feature = "cli")]
mod players;
#[cfg(feature = "cli")]
mod puzzles;
mod ranking;
mod refutation;
mod repetition;
mod review;
mod sharpness;
#[cfg(feature = "cli")]
mod symmetry;
mod tactics;
mod traps;
#[cfg(feature = "cli")]
mod unsolved;

pub use answer::{Answer, BestLine, Oracle};
pub use choice::Choice;
pub use forced_end::best_by_forced_end;
pub use history::History;
pub use judgement::{Judgement, Remark};
pub use mistake::{MistakeKind, MoveFault};
pub use ranking::{RankedMove, Ranking, assess_after, assess_turn};
pub use refutation::{Gain, Refutation};
pub use review::{Caveat, Review, ReviewedMove, Reviewer, review_move};
pub use tactics::Phase;
pub use traps::Traps;

#[cfg(feature = "cli")]
pub use {
    alpha_beta::AlphaBeta,
    bot::{Bot, equally_good},
    openings::{Opening, OpeningTree, Slip, TreeScope},
    players::{Decisions, PlayerTotals, PlayersReport, WorstMoment},
    puzzles::{Miner, Puzzle, PuzzleFilter, PuzzleGoal, Theme, puzzles_in_games},
    unsolved::Unsolved,
};
