//! What follows from the tables for a game: ranked moves, lines, reviews, puzzles, openings and bots.
//!
//! Everything here is data. `present` puts it in words and pictures.

mod alpha_beta;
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
mod openings;
mod players;
mod puzzles;
mod ranking;
mod refutation;
mod repetition;
mod review;
mod sharpness;
mod symmetry;
mod tactics;
mod traps;
mod unsolved;

pub use alpha_beta::AlphaBeta;
pub use bot::{Bot, equally_good};
pub use choice::Choice;
pub use forced_end::best_by_forced_end;
pub use history::History;
pub use judgement::{Judgement, Remark, unless_unknown};
pub use limit::Unlimited;
pub use line::play_out;
pub use mistake::{MistakeKind, MoveFault};
pub use openings::{Opening, OpeningTree, Slip, TreeScope};
pub use players::{Decisions, Moment, PlayerTotals, Report};
pub use puzzles::{Miner, Puzzle, PuzzleFilter, PuzzleGoal, Theme, puzzles_in_games};
#[cfg(feature = "bench")]
pub use ranking::rank_by_value;
pub use ranking::{RankedMove, Ranking, assess_after, assess_turn, judge_turn};
pub use refutation::{Gain, Refutation};
pub use review::{Caveat, Review, ReviewedMove, Reviewer, review_move};
pub use tactics::Phase;
pub use traps::Traps;
pub use unsolved::Unsolved;
