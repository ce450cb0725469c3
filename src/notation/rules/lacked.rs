//! Rules that other programs have and we lack, so that they can be named where an answer is refused.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum LackedRule {
    #[error("passing when blocked")]
    Passing,
    #[error("a removal when a player is blocked")]
    BlockedRemoval,
    #[error("a removal when the board is full")]
    FullBoardRemoval,
    #[error("a removal that no mill has earned")]
    RemovalWithoutMill,
    #[error("mills that score only once")]
    OneTimeMills,
    #[error("Black sliding first")]
    BlackSlidesFirst,
    #[error("another reward for a mill while placing")]
    OtherPlacingMills,
    #[error("marking a piece as out of play")]
    MarkedPoints,
    #[error("losing with three pieces or more")]
    EarlyLoss,
    #[error("an end to placing when two points are empty")]
    EarlyEndOfPlacing,
    #[error("capture by enclosing a piece")]
    CustodianCapture,
    #[error("capture by stepping between two pieces")]
    InterventionCapture,
    #[error("capture by leaping")]
    LeapCapture,
    #[error("repetition that does not draw")]
    EndlessRepetition,
    #[error("White losing a full board, whoever is to move")]
    WhiteLosesFullBoard,
    #[error("an endgame limit that starts at three pieces on the board, whatever is in hand")]
    EndgameByBoard,
    #[error("custom settings that the record does not give")]
    Unstated,
}

impl LackedRule {
    /// Its name in JSON and in our own tag, such as `one-time-mills`.
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().expect("a variant without fields is a string").to_owned()
    }

    pub fn with_code(code: &str) -> Option<LackedRule> {
        LackedRule::deserialize(StrDeserializer::<Error>::new(code)).ok()
    }

    /// Whether a game with this rule is known to have moves that are illegal without it.
    pub fn allows_other_moves(self) -> bool {
        !matches!(
            self,
            LackedRule::EarlyLoss
                | LackedRule::EndlessRepetition
                | LackedRule::WhiteLosesFullBoard
                | LackedRule::EndgameByBoard
                | LackedRule::Unstated
        )
    }
}
