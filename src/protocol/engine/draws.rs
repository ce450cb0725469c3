//! The game as the client counts its draws.

use super::refusal::{EngineRefusal, RefusalCode};
use crate::game::Turn;

/// Which positions the client counts towards a draw by repetition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repetitions {
    /// Those after a quiet move, but not the one from which the quiet moves began.
    AfterQuietMoves,
    /// That one too, if its mover has nothing in hand.
    FromOrigin,
    NeverDraw,
}

/// The game with only the history that the client counts. So it is over exactly when the client's
/// is, and the advice sees the same repetitions coming.
pub fn as_the_client_counts(turn: &Turn, repetitions: Repetitions) -> Turn {
    let Turn::Step(game) = turn else { return turn.clone() };
    let plies = game.moves().len();
    let origin = game.moves().iter().rposition(|played| played.resets_clock()).map_or(0, |index| index + 1);
    let first = match repetitions {
        Repetitions::FromOrigin if !game.positions()[origin].is_placing() => origin,
        Repetitions::FromOrigin | Repetitions::AfterQuietMoves => plies.min(origin + 1),
        Repetitions::NeverDraw => plies,
    };
    game.since(first).into()
}

/// A client that is beyond a draw has other rules than it has set, and nothing says which.
pub fn check_stops_at_draws(counted: &Turn) -> Result<(), EngineRefusal> {
    let Turn::Step(game) = counted else { return Ok(()) };
    let now = game.position();
    let (draw, option) = match now.limit() {
        Some(limit) if now.clock() > limit => (format!("the move limit of {limit} plies"), "NMoveRule"),
        _ if game.occurrences(now).count() > 3 => {
            ("a draw by repetition".to_owned(), "ThreefoldRepetitionRule")
        }
        _ => return Ok(()),
    };
    let message = format!("the game has gone on past {draw}; set {option} to the rule that it is played by");
    Err(EngineRefusal::new(RefusalCode::RulesUnsupported, message))
}
