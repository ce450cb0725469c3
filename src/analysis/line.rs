//! Best play by both sides, to the end of the game.

use std::cmp::Reverse;

use super::choice::{Choice, Ends};
use super::history::History;
use super::judgement::Judge;
use super::ranking::Assessment;
use super::sharpness::Effort;
use crate::error::{Result, Shortage};
use crate::game::{Game, Move, Value};
use crate::probe::Tablebase;
use crate::storage::Stream;

/// Far more plies than a best line takes.
const LONGEST_LINE: usize = 10_000;

/// Plays a game on to its end. The winner hurries and the loser stalls.
pub fn play_out(tablebase: &Tablebase, mut game: Game) -> Result<Game> {
    let mut history = History::of(&game);
    for _ in 0..LONGEST_LINE {
        let position = game.position();
        let mut assessment = Assessment::by_value(&mut Judge::new(tablebase, &history), Ends::OfTheBest)?;
        assessment.sharpen(position, Effort::Thorough);
        let Some(best) = assessment.choices.first() else { return Ok(game) };
        let chosen = if best.value() == Value::Draw {
            towards_repetition(&game, &assessment.choices).unwrap_or(best.played)
        } else if best.judgement.verdict.dtz.is_none() && position.is_cyclic() {
            // Values alone cannot guarantee progress.
            return Err(tablebase.store().missing(position.table(), Stream::Dtz));
        } else {
            best.played
        };
        game.play(chosen)?;
        history.play(chosen);
    }
    Err(Shortage::LineTooLong { plies: LONGEST_LINE }.into())
}

/// The draw that repeats the most, or else takes the mover's last move back. A drawn line could
/// otherwise wander for thousands of plies.
fn towards_repetition(game: &Game, choices: &[Choice<Move>]) -> Option<Move> {
    let own_last = game.moves().iter().nth_back(1);
    let promise = |choice: &&Choice<Move>| {
        let (from, to) = (choice.played.from(), choice.played.to());
        let takes_back = own_last.is_some_and(|last| last.from() == Some(to) && Some(last.to()) == from);
        Reverse((game.occurrences(choice.next).count(), takes_back))
    };
    let draws = choices.iter().filter(|choice| choice.value() == Value::Draw);
    draws.min_by_key(promise).map(|choice| choice.played)
}
