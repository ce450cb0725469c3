//! What a record's `Variant` tag means for the rules.

use super::text::{plain, quoted};
use crate::error::{Error, Result};
use crate::game::Rules;

const NINE: &str = "Nine Men's Morris";
const TWELVE: &str = "Twelve Men's Morris";
const CUSTOM: &str = "Custom";

pub(super) const MORABARABA_WARNING: &str = "Morabaraba is judged as twelve men's morris, without its ban on \
    shuttling between two mills and its ten-move rule";

/// The rules for reading records, and which of them a `Variant` tag may not change.
#[derive(Clone, Copy, Debug)]
pub struct RuleChoice {
    /// The rules of a record without the tag.
    pub rules: Rules,
    /// The user has chosen the number of men.
    pub fixes_men: bool,
    /// The user has chosen whether there are diagonals.
    pub fixes_diagonals: bool,
}

impl RuleChoice {
    /// These rules, with the men and diagonals of each record's tag.
    pub fn by_tag(rules: Rules) -> RuleChoice {
        RuleChoice { rules, fixes_men: false, fixes_diagonals: false }
    }

    pub(super) fn for_variant(self, variant: Variant) -> Result<Rules> {
        let Some((men, diagonals)) = variant.board() else { return Ok(self.rules) };
        let diagonals = if self.fixes_diagonals { self.rules.diagonals() } else { diagonals };
        self.rules.with_diagonals(diagonals).with_men(if self.fixes_men { self.rules.men() } else { men })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Nine,
    Twelve,
    Morabaraba,
    Custom,
}

impl Variant {
    /// Reads Sanmill's names and ids, and our presets.
    pub fn read(name: &str) -> Result<Variant> {
        let key = plain(name).to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
        match key.as_str() {
            "ninemensmorris" | "standard9mm" | "trilha" | "classic" => Ok(Variant::Nine),
            "twelvemensmorris" | "twelve" => Ok(Variant::Twelve),
            "morabaraba" => Ok(Variant::Morabaraba),
            "custom" | "" => Ok(Variant::Custom),
            _ => Err(Error::invalid(format!(
                "variant not supported: {}; the supported ones are {NINE}, {TWELVE}, Morabaraba and {CUSTOM}",
                quoted(name)
            ))),
        }
    }

    pub fn name_for(rules: Rules) -> &'static str {
        match (rules.men(), rules.diagonals(), rules.flying()) {
            (9, false, true) => NINE,
            (12, true, true) => TWELVE,
            _ => CUSTOM,
        }
    }

    /// Whether the rules have this variant's men and diagonals.
    pub fn fits(self, rules: Rules) -> bool {
        self.board().is_none_or(|board| board == (rules.men(), rules.diagonals()))
    }

    fn board(self) -> Option<(u8, bool)> {
        match self {
            Variant::Nine => Some((9, false)),
            Variant::Twelve | Variant::Morabaraba => Some((12, true)),
            Variant::Custom => None,
        }
    }
}
