//! What follows from the tables for a game: ranked moves, lines, reviews and bots.

mod alpha_beta;
mod bot;
mod judgement;
mod line;
mod matches;
mod ranking;
mod repetition;
mod review;
mod traps;

pub use alpha_beta::AlphaBeta;
pub use bot::{Bot, equally_good};
pub use judgement::{Judgement, Remark, decided_without_limit, judge, unlimited_tablebase};
pub use line::play_out;
pub use matches::{Score, play_match};
pub use ranking::{
    Assessment, Choice, RankedMove, Ranking, assess, assess_removals, best_move, rank_without_traps,
};
pub use review::{Caveat, Fault, Ply, Review, Reviewer, review};
pub use traps::Traps;
