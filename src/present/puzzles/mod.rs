//! Puzzles as JSON, as text, as a pack for Sanmill and as a sheet to print.

mod pack;
mod sheet;
mod words;

use serde::Serialize;

pub use pack::{check_for_sanmill, sanmill_pack};
pub use sheet::sheet;
pub use words::text;

use super::review::MoveVerdictJson;
use crate::analysis::{Gain, Puzzle, PuzzleGoal, Theme, review_move};
use crate::error::Result;
use crate::game::{Game, Move};
use crate::probe::Tablebase;

#[derive(Serialize)]
pub struct PuzzleJson {
    position: String,
    /// The game that led there, from `start`.
    moves: Vec<Move>,
    goal: PuzzleGoal,
    solution: Vec<Move>,
    difficulty: u8,
    themes: Vec<Theme>,
    /// For each of the solver's turns.
    accepted: Vec<Vec<Move>>,
    shows: Option<Gain>,
    start: String,
    rules: String,
}

impl From<&Puzzle> for PuzzleJson {
    fn from(puzzle: &Puzzle) -> PuzzleJson {
        PuzzleJson {
            position: puzzle.position().to_string(),
            moves: puzzle.lead_up.moves().to_vec(),
            goal: puzzle.goal,
            solution: puzzle.solution(),
            difficulty: puzzle.difficulty,
            themes: puzzle.themes.clone(),
            accepted: puzzle.turns.iter().map(|turn| turn.accepted.clone()).collect(),
            shows: puzzle.shows,
            start: puzzle.lead_up.positions()[0].to_string(),
            rules: puzzle.position().rules().to_string(),
        }
    }
}

/// What a solver's move leads to, with its refutation if it is wrong.
#[derive(Serialize)]
pub struct TryJson {
    #[serde(flatten)]
    verdict: MoveVerdictJson,
    comment: Option<String>,
}

/// Judges a move in the position that a game has reached.
pub fn judge_try(tablebase: &Tablebase, game: &Game, played: Move) -> Result<TryJson> {
    let ply = review_move(tablebase, game, played)?;
    Ok(TryJson { verdict: MoveVerdictJson::from(&ply), comment: ply.comment_after(None) })
}
