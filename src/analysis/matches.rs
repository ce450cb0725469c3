//! Seeded matches between two players.

use std::fmt;

use crate::error::Result;
use crate::game::{Game, Move, Position, Value};
use crate::parallel;

/// The first player's results in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Games that the first player won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games that the second player won.
    pub losses: u32,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.wins, self.draws, self.losses)
    }
}

/// Plays `games` games from `start` on all cores, the players taking turns to begin.
///
/// `first` and `second` make a player for one game from a seed, so that the score depends on `seed`
/// and not on the threads. A player is asked for a move only while the game goes on.
pub fn play_match<A, B>(
    start: Position,
    games: u32,
    seed: u64,
    first: impl Fn(u64) -> A + Sync,
    second: impl Fn(u64) -> B + Sync,
) -> Result<Score>
where
    A: FnMut(&Game) -> Result<Option<Move>>,
    B: FnMut(&Game) -> Result<Option<Move>>,
{
    let mut random = fastrand::Rng::with_seed(seed);
    let seeds: Vec<_> = (0..games).map(|_| [random.u64(..), random.u64(..)]).collect();
    let play = |(round, [one, other]): (usize, [u64; 2])| {
        if round % 2 == 0 {
            play_game(start, first(one), second(other))
        } else {
            play_game(start, second(other), first(one)).map(|value| -value)
        }
    };
    let values = parallel::try_map(seeds.into_iter().enumerate(), play)?;
    let count = |wanted| values.iter().filter(|&&value| value == wanted).count() as u32;
    Ok(Score { wins: count(Value::Win), draws: count(Value::Draw), losses: count(Value::Loss) })
}

/// The result for the player who begins.
fn play_game(
    start: Position,
    mut beginner: impl FnMut(&Game) -> Result<Option<Move>>,
    mut opponent: impl FnMut(&Game) -> Result<Option<Move>>,
) -> Result<Value> {
    let mut game = Game::new(start);
    loop {
        let beginners_turn = game.position().turn() == start.turn();
        if let Some(ending) = game.ending() {
            return Ok(if beginners_turn { ending.value() } else { -ending.value() });
        }
        let chosen = if beginners_turn { beginner(&game) } else { opponent(&game) }?;
        game.play(chosen.expect("a game that goes on has a move"))?;
    }
}
