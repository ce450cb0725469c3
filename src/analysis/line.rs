//! Best play by both sides, to the end of the game.

use std::cmp::Reverse;

use super::ranking::{RankedMove, rank_without_traps};
use crate::error::{Error, Result};
use crate::game::{Game, Value};
use crate::probe::Tablebase;
use crate::storage::Stream;

/// Far more plies than a best line takes.
const LONGEST_LINE: usize = 10_000;

/// Plays a game on to its end. The winner hurries and the loser stalls; in a draw, both make for
/// a repetition, as it could otherwise wander for thousands of plies.
pub fn play_out(tablebase: &Tablebase, mut game: Game) -> Result<Game> {
    for _ in 0..LONGEST_LINE {
        let position = game.position();
        let moves = rank_without_traps(tablebase, &game)?.moves;
        let Some(&best) = moves.first() else { return Ok(game) };
        let chosen = if best.verdict.value == Value::Draw {
            let repeats = |ranked: &&RankedMove| {
                let takes_back = game.moves().iter().nth_back(1).is_some_and(|own| {
                    own.from == Some(ranked.played.to) && Some(own.to) == ranked.played.from
                });
                Reverse((game.occurrences(position.play_unchecked(ranked.played)).count(), takes_back))
            };
            let draws = moves.iter().filter(|ranked| ranked.verdict.value == Value::Draw);
            draws.min_by_key(repeats).unwrap_or(&best).played
        } else if best.verdict.dtz.is_none() && !position.is_placing() {
            // Values alone cannot guarantee progress.
            return Err(tablebase.store().missing(position.table(), Stream::Dtz));
        } else {
            best.played
        };
        game.play(chosen)?;
    }
    Err(Error::NoRoom(format!("the line does not end within {LONGEST_LINE} plies")))
}
