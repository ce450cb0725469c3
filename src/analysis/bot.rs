//! Opponents of graded strength, from one that only takes what it is offered to perfect play.

use super::alpha_beta::AlphaBeta;
use super::choice::Choice;
use super::ranking::{RankedMove, assess, rank_by_value};
use crate::error::{RequestProblem, Result};
use crate::game::{Colour, Game, Move, Position, Value};
use crate::probe::Tablebase;

/// How a level finds its move.
#[derive(Clone, Copy)]
enum Skill {
    /// Searches this many plies, without tables.
    Search(u8),
    /// Knows each win and loss that is at most this many plies away, and searches among the rest.
    Horizon(u16),
    /// Plays the best move of the full ranking, so it sets traps.
    Perfect,
}

const SKILLS: [Skill; 6] = [
    Skill::Search(1),
    Skill::Search(2),
    Skill::Search(DEEPEST_SEARCH),
    Skill::Horizon(8),
    Skill::Horizon(14),
    Skill::Perfect,
];

const DEEPEST_SEARCH: u8 = 4;

/// An opponent for one or more games.
pub struct Bot {
    skill: Skill,
    random: fastrand::Rng,
}

impl Bot {
    /// Levels run from 1 to this one, which is perfect.
    pub const LEVELS: u8 = SKILLS.len() as u8;

    /// The highest level that plays without tables.
    pub const BEST_WITHOUT_TABLES: u8 = 3;

    /// A bot whose choices among equal moves follow from `seed`.
    pub fn new(level: u8, seed: u64) -> Result<Bot> {
        let skill = level.checked_sub(1).and_then(|index| SKILLS.get(usize::from(index)));
        let no_such_level = || RequestProblem::UnknownLevel { level, highest: Bot::LEVELS };
        Ok(Bot { skill: *skill.ok_or_else(no_such_level)?, random: fastrand::Rng::with_seed(seed) })
    }

    /// Its move, or `None` if the game is over.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Option<Move>> {
        if game.ending().is_some() {
            return Ok(None);
        }
        match self.choose_by_skill(tablebase, game) {
            // A bot has to move even where the value is unknown, and then plays by the tables alone.
            Err(error) if error.is_unknown_value() => {
                self.choose_by_skill(tablebase, &Game::new(game.position()))
            }
            chosen => chosen,
        }
    }

    fn choose_by_skill(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Option<Move>> {
        let position = game.position();
        match self.skill {
            Skill::Search(depth) => Ok(self.search(depth, game, position.legal_moves())),
            Skill::Horizon(plies) => {
                let ranked = rank_by_value(tablebase, game)?.moves;
                Ok(self.search(DEEPEST_SEARCH, game, within_horizon(position, &ranked, plies)))
            }
            Skill::Perfect => {
                let choices = assess::<Move>(tablebase, game)?.choices;
                Ok(self.random.choice(equally_good(&choices)).map(|choice| choice.played))
            }
        }
    }

    fn search(&mut self, depth: u8, game: &Game, moves: Vec<Move>) -> Option<Move> {
        let depth = if is_first_turn(game.position()) { 0 } else { depth };
        AlphaBeta::new(depth, self.random.u64(..)).choose_among(game, moves)
    }
}

/// The leading choices of a ranking that a perfect player picks among for variety.
pub fn equally_good<T>(choices: &[Choice<T>]) -> &[Choice<T>] {
    let Some(best) = choices.first() else { return choices };
    let placed = |colour| best.next.rules().men_of(colour) - best.next.in_hand(colour);
    let is_first_move = Colour::BOTH.into_iter().all(|colour| placed(colour) <= 1);
    let finer_merits =
        |choice: &Choice<T>| (choice.sharpness, choice.traps.as_ref().map(|traps| traps.score));
    let is_as_good = |choice: &&Choice<T>| {
        choice.judgement == best.judgement
            && choice.next.table() == best.next.table()
            && (is_first_move || finer_merits(choice) == finer_merits(best))
    };
    // The ranking has finer reasons than DTZ for the order of moves that have one.
    let has_dtz = best.judgement.verdict.dtz.is_some();
    if has_dtz && !is_first_move {
        &choices[..1]
    } else {
        &choices[..choices.iter().take_while(is_as_good).count()]
    }
}

/// Each side's first move is left to chance, so that games differ.
fn is_first_turn(position: Position) -> bool {
    position.in_hand(position.turn()) == position.rules().men_of(position.turn())
}

/// The moves that look best to a player who takes every result beyond `plies` for a draw.
fn within_horizon(position: Position, ranked: &[RankedMove], plies: u16) -> Vec<Move> {
    let apparent = |ranked: &RankedMove| {
        // A placement shows nothing, so a result is at least as far away as the end of placing.
        let distance = ranked.verdict.dtz.unwrap_or(0).max(position.table().in_hand().into());
        if distance <= plies { ranked.verdict.value } else { Value::Draw }
    };
    let best = ranked.iter().map(apparent).max();
    let mut looks_best: Vec<&RankedMove> =
        ranked.iter().filter(|ranked| Some(apparent(ranked)) == best).collect();
    // Once the result is in sight, only the same distance will do: anything else may never win.
    if let Some(&first) = looks_best.first().filter(|_| best != Some(Value::Draw)) {
        looks_best.retain(|ranked| ranked.verdict == first.verdict);
    }
    looks_best.iter().map(|ranked| ranked.played).collect()
}

#[cfg(test)]
mod tests;
