//! The reply of `/api/bot`: the move of a bot of any level.

use serde::Serialize;

use super::parameters::Parameters;
use super::{Refusal, ServerProblem};
use crate::analysis::Bot;
use crate::game::Turn;
use crate::probe::Tablebases;
use crate::{Move, Rules};

#[derive(Serialize)]
pub struct BotJson {
    /// `None` if the game is over.
    r#move: Option<Move>,
}

pub fn answer(tablebases: &Tablebases, rules: Rules, parameters: &Parameters) -> Result<BotJson, Refusal> {
    let level = parameters.parsed("level", &format!("from 1 to {}", Bot::LEVELS))?;
    let seed = parameters.seed()?;
    let Turn::Step(game) = parameters.turn(rules)? else {
        return Err(ServerProblem::BotOwesRemoval.into());
    };
    let mut bot = Bot::new(level.unwrap_or(Bot::LEVELS), seed_at_ply(seed, game.moves().len()))?;
    let tablebase = tablebases.get(game.position().rules())?;
    Ok(BotJson { r#move: bot.choose(&tablebase, &game)? })
}

/// Each request has a new bot, which would otherwise throw the same dice at every ply.
fn seed_at_ply(seed: u64, ply: usize) -> u64 {
    let mut dice = fastrand::Rng::with_seed(seed);
    for _ in 0..ply {
        dice.u64(..);
    }
    dice.u64(..)
}
