//! Why the rules that a text asks for are refused.

use serde::Serialize;

use super::lacked::LackedRule;
use crate::game::{GameProblem, Rules};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum RulesProblem {
    #[error(
        "variant not supported: {name:?}; the supported ones are Nine Men's Morris, Twelve Men's Morris, \
         Morabaraba, Lasker Morris and Custom"
    )]
    UnknownVariant { name: String },

    #[error("{name} = {value} is not supported: expected true or false")]
    NotASwitch { name: &'static str, value: String },

    #[error("{name} = {value} is not supported: expected a number from {least} to {most}")]
    NumberOutOfRange { name: &'static str, value: String, least: u16, most: u16 },

    #[error("{name} = {value} is not supported: trilha lacks {rule}")]
    LackedSetting { name: &'static str, value: String, rule: LackedRule },

    #[error("the game's rules include {rule}, which trilha lacks")]
    LackedRule { rule: LackedRule },

    #[error("it states the rules \"{stated}\", but is asked under \"{asked}\"")]
    OtherRulesStated { stated: Rules, asked: Rules },

    #[error("the rules {text:?} are unknown to this version of trilha")]
    UnknownRules { text: String },

    #[error(transparent)]
    #[serde(untagged)]
    Game(#[from] GameProblem),
}
