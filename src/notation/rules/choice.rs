//! The rules that a record is judged by: its own, unless the user chooses others.

use serde::Serialize;

use super::lacked::LackedRule;
use super::problem::RulesProblem;
use super::stated::StatedRules;
use crate::game::{RuleOption, Rules, Table};

/// All the rules of a game: those that we have, and any that we lack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FullRules {
    /// A record's own may have options that cannot go together.
    pub rules: Rules,
    /// With any of these, the tables say nothing about the game.
    pub lacked: Vec<LackedRule>,
}

/// What the user has said of the rules.
#[derive(Clone, Debug)]
pub struct RuleChoice {
    /// For whatever a record does not state.
    rules: Rules,
    /// The options of `rules` that outrank a record's own.
    chosen: Vec<RuleOption>,
}

/// Who has given the rules that a record is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RulesOrigin {
    Record,
    /// The record states none.
    Default,
    /// The user has chosen other rules than the record's.
    Choice,
}

/// An option's value in a record, and the one that the record is judged with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleDifference {
    pub option: &'static str,
    pub record: String,
    pub judged: String,
}

impl From<Rules> for FullRules {
    fn from(rules: Rules) -> FullRules {
        FullRules { rules, lacked: Vec::new() }
    }
}

impl FullRules {
    /// The rules, unless one that we lack is among them, or two cannot go together.
    pub fn exactly(&self) -> Result<Rules, RulesProblem> {
        match self.lacked.first() {
            Some(&rule) => Err(RulesProblem::LackedRule { rule }),
            None => Ok(self.rules.check()?),
        }
    }

    pub fn add_lacked(&mut self, rule: LackedRule) {
        if !self.lacked.contains(&rule) {
            self.lacked.push(rule);
        }
    }
}

/// These rules, for whatever a record does not state.
impl From<Rules> for RuleChoice {
    fn from(rules: Rules) -> RuleChoice {
        RuleChoice { rules, chosen: Vec::new() }
    }
}

impl RuleChoice {
    /// As `from`, and the `chosen` options hold whatever a record states. A preset chooses them all.
    pub fn new(rules: Rules, chosen: &[RuleOption]) -> RuleChoice {
        RuleChoice { rules, chosen: chosen.into() }
    }

    /// The rules that a record's game was played by.
    pub fn own_rules(&self, stated: &StatedRules) -> Result<FullRules, RulesProblem> {
        let mut own = stated.over(self.rules)?;
        // What a custom game leaves unsaid, the user may say.
        if stated.is_incomplete() && self.chosen.is_empty() {
            own.add_lacked(LackedRule::Unstated);
        }
        Ok(own)
    }

    /// The rules that a game is judged by. Only a whole set of rules sets aside those that we lack.
    pub fn judged_by(&self, own: &FullRules) -> FullRules {
        if RuleOption::ALL.iter().all(|option| self.chosen.contains(option)) {
            return self.rules.into();
        }
        let chosen = RuleOption::ALL.into_iter().filter(|&option| self.chooses(option));
        let rules = chosen.fold(own.rules, |rules, option| option.copied(self.rules, rules));
        FullRules { rules, lacked: own.lacked.clone() }
    }

    fn chooses(&self, option: RuleOption) -> bool {
        // Whoever sets the limit does not expect a shorter one to come with the record.
        let is_implied = option == RuleOption::EndgameLimit && self.chosen.contains(&RuleOption::Limit);
        is_implied || self.chosen.contains(&option)
    }
}

impl RuleDifference {
    /// Those that have a say in the game.
    pub fn all(own: Rules, judged: Rules) -> Vec<RuleDifference> {
        if own == judged {
            return Vec::new();
        }
        let difference = |option: RuleOption| RuleDifference {
            option: option.name(),
            record: option.value(own),
            judged: option.value(judged),
        };
        nearest_to(judged, own).differences(judged).map(difference).collect()
    }
}

/// The game of `rules`, with each option that has no say in it as in `base`. The full-board rule with
/// nine men is one.
pub(super) fn nearest_to(base: Rules, rules: Rules) -> Rules {
    if base == rules {
        return base;
    }
    base.differences(rules).fold(rules, |rules, option| {
        let reverted = option.copied(base, rules);
        if is_same_game(reverted, rules) { reverted } else { rules }
    })
}

/// All of a game follows from its first table.
pub(super) fn is_same_game(one: Rules, other: Rules) -> bool {
    let start = Table::start(one);
    start == Table::start(other) && one.as_they_bear_on(start) == other.as_they_bear_on(start)
}
