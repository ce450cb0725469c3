//! Why the rules that a text asks for are refused.

use serde::Serialize;

use super::lacked::LackedRule;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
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

    #[error("the moves were played with {flags}, which is not among the rules that were chosen")]
    MovesUnderOtherRules { flags: String },
}
