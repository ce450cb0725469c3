//! Tells the draws that only the move limit makes, where the game is also solved without one.

use std::sync::Arc;

use super::judgement::unless_missing;
use crate::error::Result;
use crate::game::{FEWEST_MEN, Position, Rules, Table, Value, Verdict};
use crate::probe::{Tablebase, Tablebases};

/// The tables of a game with a move limit, as solved without it.
pub struct Unlimited(Arc<Tablebase>);

impl Unlimited {
    /// `None` if the rules have no limit, or nothing is solved without it.
    pub fn open(tablebases: &Tablebases, rules: Rules) -> Result<Option<Unlimited>> {
        if !rules.has_limit() {
            return Ok(None);
        }
        let tablebase = tablebases.get(rules.without_limits())?;
        // Every solve includes the smallest table.
        let smallest = Table::sliding(FEWEST_MEN, FEWEST_MEN);
        Ok(tablebase.depth(smallest).map(|_| Unlimited(tablebase)))
    }

    /// The verdict without the limit, if its table is there and it is no draw.
    pub fn decided(&self, position: Position) -> Result<Option<Verdict>> {
        let Unlimited(tablebase) = self;
        let verdict = unless_missing(tablebase.probe(&position.with_rules(tablebase.rules())?))?;
        Ok(verdict.filter(|verdict| verdict.value != Value::Draw))
    }
}
