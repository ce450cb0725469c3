//! Rules that other programs have and we lack, so that they can be refused or warned of by name.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LackedRule {
    #[error("two removals for two mills")]
    TwoRemovals,
    #[error("no removal when all pieces are in mills")]
    NoRemovalFromMills,
    #[error("passing when blocked")]
    Passing,
    #[error("a removal when a player is blocked")]
    BlockedRemoval,
    #[error("a removal when the board is full")]
    FullBoardRemoval,
    #[error("a removal that no mill has earned")]
    RemovalWithoutMill,
    #[error("the ban on shuttling between two mills")]
    ShuttlingBan,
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
}

impl LackedRule {
    /// Whether a game with this rule can have a move that is illegal without it.
    pub fn allows_other_moves(self) -> bool {
        !matches!(self, LackedRule::ShuttlingBan | LackedRule::EarlyLoss | LackedRule::EndlessRepetition)
    }
}
