//! A player that never loses, in a file far smaller than the tables.
//!
//! The strategy makes the first move of a fixed `order` that does not lose. Its `file` has a
//! `section` for each table, which says only where that is not the very first move, and only for the
//! positions that the strategy's own games can reach. `make` finds those, and proves the result.
//! Throughout, *we* are the strategy and *they* are its opponent.

mod arrangement;
mod file;
#[cfg(feature = "cli")]
pub mod make;
mod order;
mod ribbon;
mod section;
#[cfg(all(test, feature = "cli"))]
mod tests;

use std::fmt;

use arrangement::Arrangement;
use file::Contents;

use crate::error::{Result, StrategyProblem};
use crate::game::{Colour, Game, Move, Position, RuleOption, Rules, Table};
use crate::kernels::Kernel;

/// A player that never loses a game that it has played from the start, with either colour and under
/// any move limit. It needs no tables, only the file of `trilha export --format strategy`.
///
/// It need not win every won game, and it knows nothing of positions outside its own games.
///
/// ```
/// use trilha::Strategy;
///
/// # let path = "tests/fixtures/four-men.strategy";
/// let strategy = Strategy::new(&std::fs::read(path)?)?;
/// let opening = "b4".parse()?;
/// let reply = strategy.choose(&[opening])?;
/// assert_ne!(reply, opening);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    rules: Rules,
    contents: Contents,
    kernel: Kernel,
}

impl Strategy {
    /// Reads the bytes of a file.
    ///
    /// # Errors
    ///
    /// If they are no strategy, are damaged, or have a newer format.
    pub fn new(bytes: &[u8]) -> Result<Strategy> {
        let contents = Contents::from_bytes(bytes)?;
        let rules = Rules::CLASSIC.with_flying(contents.flying).with_men(contents.men).ok();
        let rules = rules.filter(|&rules| check_rules(rules).is_ok()).ok_or(StrategyProblem::Senseless)?;
        Ok(Strategy { rules, contents, kernel: Kernel::chosen()? })
    }

    /// The rules of its game. They have no move limit, since any may be added.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The move for the side whose turn it is after `moves`, the whole game so far. A draw by
    /// repetition or by a move limit is for the caller to declare: the strategy plays on.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or if an earlier move of that side was not the strategy's.
    pub fn choose(&self, moves: &[Move]) -> Result<Move> {
        let us = Colour::BOTH[moves.len() % 2];
        let mut game = Game::new(Position::start(self.rules));
        for (ply, &played) in (1..).zip(moves) {
            let before = game.position();
            game.play_past_draws(played)?;
            if before.turn() == us {
                let own = self.move_in(&before)?;
                if own != played {
                    return Err(StrategyProblem::LeftStrategy { ply, played, own }.into());
                }
            }
        }
        self.move_in(&game.position())
    }

    /// The move in a position of one of its own games.
    fn move_in(&self, position: &Position) -> Result<Move> {
        // Only a file that was never proved can have led us to a loss.
        if position.ending().is_some() {
            return Err(StrategyProblem::Senseless.into());
        }
        let us = position.turn();
        let symmetry = Arrangement::of(position, us).symmetry_to_least();
        let image = |position: &Position| Arrangement::of(position, us).transformed(symmetry);
        let chosen = self.play(position.table(), &[image(position)])?[0];
        let leads_there = |played: &Move| image(&position.play_unchecked(*played)) == chosen;
        Ok(position.moves().find(leads_there).expect("the order has only legal moves"))
    }

    /// The arrangement after our move in each of some least images.
    fn play(&self, table: Table, positions: &[Arrangement]) -> Result<Vec<Arrangement>> {
        let section = self.contents.sections.get(&file::key_of(table)).ok_or(StrategyProblem::Senseless)?;
        section.play(self.kernel, self.rules, table, positions)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Fails, naming an option, unless a strategy can have these rules.
fn check_rules(rules: Rules) -> Result<()> {
    let men = rules.men_of(Colour::White).min(Rules::CLASSIC.men_of(Colour::White));
    let nearest = Rules::CLASSIC.with_men(men)?.with_flying(rules.flying());
    let refusal = |option: RuleOption| StrategyProblem::NotStrategyRules {
        option: option.name(),
        value: option.value(rules),
    };
    nearest.differences(rules).next().map_or(Ok(()), |option| Err(refusal(option).into()))
}
