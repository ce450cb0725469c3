//! Tells the draws that only the move limit makes, where the game is also solved without one.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError, RwLock};

use super::judgement::{Judgement, Remark, unless_missing};
use crate::error::Result;
use crate::game::{Position, Rules, Table, Value, Verdict};
use crate::probe::{Tablebase, Tablebases};

/// The tables of a game with a move limit, as solved without it.
pub struct TablesWithoutLimit {
    tablebase: Arc<Tablebase>,
    /// Finding a table missing takes system calls, which a batch would pay for each of its draws.
    missing: RwLock<HashSet<Table>>,
}

impl TablesWithoutLimit {
    /// `None` if the rules have no limit, or nothing is solved without it.
    pub fn open(tablebases: &Tablebases, rules: Rules) -> Result<Option<TablesWithoutLimit>> {
        if !rules.has_limit() {
            return Ok(None);
        }
        let tablebase = tablebases.get(rules.without_limits())?;
        Ok(tablebase
            .depth(Table::SMALLEST)
            .map(|_| TablesWithoutLimit { tablebase, missing: RwLock::default() }))
    }

    /// Adds the remark to a position's judgement, if it is a draw that only the limit makes.
    pub fn remark_on(&self, position: Position, judgement: &mut Judgement) -> Result<()> {
        if judgement.is_plain_draw() {
            judgement.remark = self.decided(position)?.map(Remark::DrawnByLimit);
        }
        Ok(())
    }

    /// The verdict without the limit, if its table is there and it is no draw.
    pub fn decided(&self, position: Position) -> Result<Option<Verdict>> {
        let TablesWithoutLimit { tablebase, missing } = self;
        if missing.read().unwrap_or_else(PoisonError::into_inner).contains(&position.table()) {
            return Ok(None);
        }
        let verdict = unless_missing(tablebase.probe(&position.with_rules(tablebase.rules())?))?;
        if verdict.is_none() {
            missing.write().unwrap_or_else(PoisonError::into_inner).insert(position.table());
        }
        Ok(verdict.filter(|verdict| verdict.value != Value::Draw))
    }
}
