//! Puzzles, mined from games so that each can be reached.
//!
//! A puzzle asks to win or to hold the draw. At each of the solver's turns just one step does that,
//! and the line ends where the point is clear (`solution`). Its difficulty and its themes are found
//! afterwards, apart from that search.

mod games;
mod miner;
mod solution;
mod themes;

use std::ops::RangeInclusive;

pub use games::puzzles_in_games;
pub use miner::Miner;
pub use themes::Theme;

use super::alpha_beta::is_sure_of;
use super::refutation::{Gain, Refutation};
use crate::game::{Game, Move, Position, Value};

/// The depths of the searches that measure difficulty.
const DEPTHS: [u8; 4] = [1, 2, 4, 6];

/// What the solver is to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleGoal {
    Win,
    Draw,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The game up to the puzzle's position.
    pub lead_up: Game,
    pub goal: PuzzleGoal,
    pub turns: Vec<SolverTurn>,
    /// What the last move of a win achieves.
    pub shows: Option<Gain>,
    /// For a draw, the most tempting of the wrong first moves.
    pub wrong_try: Option<WrongTry>,
    pub difficulty: u8,
    pub themes: Vec<Theme>,
}

#[derive(Clone, Debug)]
pub struct SolverTurn {
    pub position: Position,
    /// The one right step, with each removal that works. The line goes on from the first, and only
    /// its last turn has more than one.
    pub accepted: Vec<Move>,
    /// The opponent's answer, except on the last turn.
    pub reply: Option<Move>,
}

#[derive(Clone, Debug)]
pub struct WrongTry {
    pub played: Move,
    pub refutation: Refutation,
}

/// The puzzles that are wanted.
#[derive(Clone, Debug)]
pub struct PuzzleFilter {
    pub difficulties: RangeInclusive<u8>,
    /// Any one of these will do. With none, any puzzle does.
    pub themes: Vec<Theme>,
    pub goal: Option<PuzzleGoal>,
}

impl Default for PuzzleFilter {
    fn default() -> PuzzleFilter {
        PuzzleFilter { difficulties: Puzzle::DIFFICULTIES, themes: Vec::new(), goal: None }
    }
}

impl PuzzleGoal {
    fn value(self) -> Value {
        match self {
            PuzzleGoal::Win => Value::Win,
            PuzzleGoal::Draw => Value::Draw,
        }
    }
}

impl Puzzle {
    pub const DIFFICULTIES: RangeInclusive<u8> = 1..=1 + DEPTHS.len() as u8;

    pub fn position(&self) -> Position {
        self.lead_up.position()
    }

    /// Both sides' moves, of which the first and the last are the solver's.
    pub fn solution(&self) -> Vec<Move> {
        self.turns.iter().flat_map(|turn| [turn.accepted[0]].into_iter().chain(turn.reply)).collect()
    }
}

/// 1, and one more for each of the [`DEPTHS`] at which a search without tables is not sure of every
/// move of the solution.
fn difficulty(turns: &[SolverTurn]) -> u8 {
    let fails = |depth: &&u8| !turns.iter().all(|turn| is_sure_of(turn.position, &turn.accepted, **depth));
    1 + DEPTHS.iter().filter(fails).count() as u8
}
