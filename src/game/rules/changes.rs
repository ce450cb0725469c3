//! Rules of which only some options are given, as by flags, a URL or the settings in a record.

use super::{RuleOption, Rules};
use crate::game::GameProblem;

/// Values for some options, each of them checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleChanges {
    /// Holds the value of each option that is `given`. Its other values mean nothing.
    values: Rules,
    given: Vec<RuleOption>,
}

impl RuleChanges {
    /// Gives an option a value, in place of any earlier one.
    pub fn set(&mut self, option: RuleOption, value: &str) -> Result<(), GameProblem> {
        self.values = option.set(self.values, value)?;
        if !self.gives(option) {
            self.given.push(option);
        }
        Ok(())
    }

    pub fn gives(&self, option: RuleOption) -> bool {
        self.given.contains(&option)
    }

    /// The options that have a value.
    pub fn given(&self) -> &[RuleOption] {
        &self.given
    }

    /// `base`, with these values in place of its own.
    pub fn applied_to(&self, base: Rules) -> Rules {
        self.given.iter().fold(base, |rules, option| option.copied(self.values, rules))
    }
}
