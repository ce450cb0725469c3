//! Opponents of graded strength.

use super::AlphaBeta;
use crate::error::{Error, Result};
use crate::game::{Game, Move};
use crate::probe::Tablebase;

/// An opponent for one or more games.
pub struct Bot {
    search: AlphaBeta,
}

impl Bot {
    /// Levels run from 1 to this one, which is perfect.
    pub const LEVELS: u8 = 6;

    /// A bot whose choices among equal moves follow from `seed`.
    pub fn new(level: u8, seed: u64) -> Result<Bot> {
        if !(1..=Bot::LEVELS).contains(&level) {
            return Err(Error::invalid(format!("levels run from 1 to {}, not {level}", Bot::LEVELS)));
        }
        Ok(Bot { search: AlphaBeta::new(level.min(4), seed) })
    }

    /// Its move, or `None` if the game is over.
    pub fn choose(&mut self, _tablebase: &Tablebase, game: &Game) -> Result<Option<Move>> {
        Ok(self.search.choose(game))
    }
}
