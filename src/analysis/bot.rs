//! Opponents of graded strength, from one that only takes what it is offered to perfect play.

use super::{AlphaBeta, Choice, RankedMove, assess, rank_without_traps};
use crate::error::{Error, Result};
use crate::game::{Game, Move, Position, Value};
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
        let no_such_level = || Error::invalid(format!("levels run from 1 to {}, not {level}", Bot::LEVELS));
        Ok(Bot { skill: *skill.ok_or_else(no_such_level)?, random: fastrand::Rng::with_seed(seed) })
    }

    /// Its move, or `None` if the game is over.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Option<Move>> {
        if game.ending().is_some() {
            return Ok(None);
        }
        let position = game.position();
        match self.skill {
            Skill::Search(depth) => Ok(self.search(depth, game, position.legal_moves())),
            Skill::Horizon(plies) => {
                let ranked = rank_without_traps(tablebase, game)?.moves;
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
    let is_opening = best.next.table().in_hand() + 2 >= 2 * best.next.rules().men();
    let merits = |choice: &Choice<T>| {
        let traps = choice.traps.filter(|_| !is_opening).map(|traps| traps.score);
        (choice.judgement, traps, choice.next.table())
    };
    match best.judgement.verdict.dtz {
        // The ranking has finer reasons than DTZ for the order of these.
        Some(_) => &choices[..1],
        None => &choices[..choices.iter().take_while(|choice| merits(choice) == merits(best)).count()],
    }
}

/// Each side's first move is left to chance, so that games differ.
fn is_first_turn(position: Position) -> bool {
    position.in_hand(position.turn()) == position.rules().men()
}

/// The moves that look best to a player who takes every result beyond `plies` for a draw.
fn within_horizon(position: Position, ranked: &[RankedMove], plies: u16) -> Vec<Move> {
    let apparent = |ranked: &RankedMove| {
        // Placing has no DTZ, so there the distance is to its end.
        let distance = ranked.verdict.dtz.unwrap_or(position.table().in_hand().into());
        if distance <= plies { ranked.verdict.value } else { Value::Draw }
    };
    let best = ranked.iter().map(apparent).max();
    // Once the result is in sight, only the same distance will do: anything else may never win.
    let dtz = |ranked: &RankedMove| ranked.verdict.dtz.filter(|_| best != Some(Value::Draw));
    let looks_best = ranked.iter().filter(|ranked| Some(apparent(ranked)) == best);
    let best_dtz = looks_best.clone().next().and_then(dtz);
    looks_best.filter(|ranked| dtz(ranked) == best_dtz).map(|ranked| ranked.played).collect()
}
