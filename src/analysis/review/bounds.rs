//! What the tables of other move limits prove about a game whose own tables are missing.
//!
//! More time never harms the winner. So a win under a shorter limit is a win under the game's own, and
//! a draw under a longer one, or under none, is a draw. Nothing else carries over.

use std::sync::Arc;

use crate::analysis::history::History;
use crate::analysis::judgement::unless_missing;
use crate::error::Result;
use crate::game::{Position, RuleOption, Rules, Value};
use crate::probe::{Tablebase, Tablebases};

/// The tables at hand that differ from a game's own only in their limits.
#[derive(Default)]
pub(super) struct OtherLimits {
    shorter: Vec<Arc<Tablebase>>,
    longer: Vec<Arc<Tablebase>>,
}

impl OtherLimits {
    /// For a game under the rules `own`, where the rules `at_hand` have tables.
    pub fn new(tablebases: &Tablebases, at_hand: &[Rules], own: Rules) -> Result<OtherLimits> {
        let mut bounds = OtherLimits::default();
        let mut tried = vec![own];
        for &solved in at_hand {
            let other = RuleOption::EndgameLimit.copied(solved, RuleOption::Limit.copied(solved, own));
            if tried.contains(&other) {
                continue;
            }
            tried.push(other);
            if is_no_longer(other, own) {
                bounds.shorter.push(tablebases.get(other)?);
            } else if is_no_longer(own, other) {
                bounds.longer.push(tablebases.get(other)?);
            }
        }
        Ok(bounds)
    }

    /// The value of the position that a game has reached, if it is proved.
    pub fn value(&self, history: &History) -> Result<Option<Value>> {
        // The quickest win never repeats itself, but it might lead through a position that stood twice.
        if history.seen_twice().len() == 0 {
            for tablebase in &self.shorter {
                if let Some(decided @ (Value::Win | Value::Loss)) = value_in(tablebase, history.position())? {
                    return Ok(Some(decided));
                }
            }
        }
        for tablebase in &self.longer {
            if value_in(tablebase, history.position())? == Some(Value::Draw) {
                return Ok(Some(Value::Draw));
            }
        }
        Ok(None)
    }
}

/// Whether `one` never allows more plies than `other`, in the endgame or before it.
fn is_no_longer(one: Rules, other: Rules) -> bool {
    let plies = |limit: Option<u16>| limit.map_or(u32::MAX, u32::from);
    let general = |rules: Rules| plies(rules.limit());
    let endgame = |rules: Rules| plies(rules.endgame_limit().or(rules.limit()));
    general(one) <= general(other) && endgame(one) <= endgame(other)
}

/// A position's value in other tables, with as nearly the plies that it has left as their limit allows.
fn value_in(tablebase: &Tablebase, position: Position) -> Result<Option<Value>> {
    let fresh = position.without_clock().with_rules(tablebase.rules())?;
    let clock = match (position.limit(), fresh.limit()) {
        (Some(own), Some(other)) if position.is_cyclic() => other.saturating_sub(own - position.clock()),
        _ => 0,
    };
    unless_missing(tablebase.value(&fresh.with_clock(clock)?))
}
