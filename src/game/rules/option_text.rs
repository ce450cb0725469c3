//! The values of rule options, as they are typed.

use std::num::NonZeroU16;

use super::{RuleOption, Rules, checked_limit};
use crate::game::GameProblem;

/// The values that an option takes, as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// `true` or `false`.
    Switch,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A number of plies, or `none`.
    Plies,
    /// One number for both sides, or White's and Black's with a comma between them.
    Men,
}

/// The text that an option is being set to.
#[derive(Clone, Copy)]
pub struct OptionText<'a> {
    pub option: RuleOption,
    pub value: &'a str,
}

impl OptionText<'_> {
    pub fn switch(self) -> Result<bool, GameProblem> {
        self.value.to_ascii_lowercase().parse().map_err(|_| self.refused())
    }

    /// The one of `meanings` that stands where the text does among the option's choices.
    pub fn choice<T: Copy>(self, meanings: &[T]) -> Result<T, GameProblem> {
        let OptionKind::Choice(words) = self.option.kind() else { return Err(self.refused()) };
        let index = words.iter().position(|word| word.eq_ignore_ascii_case(self.value));
        index.map(|index| meanings[index]).ok_or_else(|| self.refused())
    }

    pub fn plies(self) -> Result<Option<NonZeroU16>, GameProblem> {
        if self.value.eq_ignore_ascii_case("none") {
            return Ok(None);
        }
        checked_limit(Some(self.value.parse().map_err(|_| self.refused())?))
    }

    pub fn men(self, rules: Rules) -> Result<Rules, GameProblem> {
        let (white, black) = self.value.split_once(',').unwrap_or((self.value, self.value));
        let number = |digits: &str| digits.trim().parse().map_err(|_| self.refused());
        rules.with_men_each(number(white)?, number(black)?)
    }

    fn refused(self) -> GameProblem {
        let expected = match self.option.kind() {
            OptionKind::Switch => "true or false".to_owned(),
            OptionKind::Choice(words) => words.join(" or "),
            OptionKind::Plies => "from 1 to 65535, or none".to_owned(),
            OptionKind::Men => "from 3 to 12, or two such numbers as in 9,7".to_owned(),
        };
        GameProblem::BadOptionValue { option: self.option.name(), value: self.value.to_owned(), expected }
    }
}
