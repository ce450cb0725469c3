//! Why a strategy cannot be made or read, or has no move to give.

use serde::Serialize;

use crate::game::{Colour, Move};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum StrategyProblem {
    #[error(
        "a strategy cannot have the rule {option}={value}: it is for the classic game with the same \
         3 to 9 men on each side, with or without flying"
    )]
    NotStrategyRules { option: &'static str, value: String },

    #[error("{loser} loses this game against best play, so no strategy is safe with both colours")]
    NoSafeStrategy { loser: Colour },

    #[error("the strategy can be led to the lost position {position}")]
    #[serde(rename = "strategy-loses")]
    Loses { position: String },

    #[error("this is not a strategy file")]
    NotAStrategy,

    #[error("the strategy file is damaged or cut short: it fails its checksum")]
    #[serde(rename = "damaged-strategy")]
    Damaged,

    #[error("the strategy file has format version {version}, which this reader does not know")]
    #[serde(rename = "newer-strategy")]
    Newer { version: u32 },

    #[error("the strategy file makes no sense")]
    #[serde(rename = "senseless-strategy")]
    Senseless,

    #[error("ply {ply}: the strategy plays {own}, not {played}, and knows nothing of the game from there")]
    LeftStrategy { ply: usize, played: Move, own: Move },
}
