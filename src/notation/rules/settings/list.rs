//! The rule settings that Sanmill has, and what each means here.

use std::ops::RangeInclusive;

use crate::game::{FEWEST_MEN, MOST_MEN, RuleOption, Rules};
use crate::notation::rules::lacked::LackedRule;
use crate::notation::text::name_key;

pub struct Setting {
    pub name: &'static str,
    /// What else it is called, besides its name in any case and with any spaces.
    alias: Option<&'static str>,
    pub kind: SettingKind,
}

pub enum SettingKind {
    /// One of our switches.
    Switch(RuleOption),
    /// A switch for Sanmill's reading of the return ban.
    ReturnBan,
    /// One of our numbers.
    Number(RuleOption, RangeInclusive<u16>),
    /// One of our limits, with 0 for none.
    Plies(RuleOption),
    /// The engine numbers the choices from 0, and the app's JSON names them.
    Choice(&'static [(&'static str, Meaning)]),
    /// A switch that we have in one state only.
    Only(bool, LackedRule),
    /// The fewest pieces with which a side plays on.
    FewestMen,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Sets(RuleOption, &'static str),
    Lacks(LackedRule),
    Usual,
}

const STALEMATE: [(&str, Meaning); 6] = [
    ("endWithStalemateLoss", Meaning::Sets(RuleOption::Blocked, "loss")),
    ("changeSideToMove", Meaning::Lacks(LackedRule::Passing)),
    ("removeOpponentsPieceAndMakeNextMove", Meaning::Lacks(LackedRule::BlockedRemoval)),
    ("removeOpponentsPieceAndChangeSideToMove", Meaning::Lacks(LackedRule::BlockedRemoval)),
    ("endWithStalemateDraw", Meaning::Sets(RuleOption::Blocked, "draw")),
    ("bothPlayersRemoveOpponentsPiece", Meaning::Lacks(LackedRule::BlockedRemoval)),
];

const BOARD_FULL: [(&str, Meaning); 5] = [
    // It is the first player who faces a full board, unless players may move before they have placed.
    ("firstPlayerLose", Meaning::Sets(RuleOption::FullBoard, "loss")),
    ("firstAndSecondPlayerRemovePiece", Meaning::Lacks(LackedRule::FullBoardRemoval)),
    ("secondAndFirstPlayerRemovePiece", Meaning::Lacks(LackedRule::FullBoardRemoval)),
    ("sideToMoveRemovePiece", Meaning::Lacks(LackedRule::FullBoardRemoval)),
    ("agreeToDraw", Meaning::Sets(RuleOption::FullBoard, "draw")),
];

const PLACING_MILL: [(&str, Meaning); 6] = [
    ("removeOpponentsPieceFromBoard", Meaning::Usual),
    ("removeOpponentsPieceFromHandThenOpponentsTurn", Meaning::Lacks(LackedRule::OtherPlacingMills)),
    ("removeOpponentsPieceFromHandThenYourTurn", Meaning::Lacks(LackedRule::OtherPlacingMills)),
    // Sanmill offers this one, but plays it as the first.
    ("opponentRemovesOwnPiece", Meaning::Usual),
    ("markAndDelayRemovingPieces", Meaning::Lacks(LackedRule::MarkedPoints)),
    ("removalBasedOnMillCounts", Meaning::Lacks(LackedRule::OtherPlacingMills)),
];

const fn named(name: &'static str, kind: SettingKind) -> Setting {
    Setting { name, alias: None, kind }
}

const fn aliased(name: &'static str, alias: &'static str, kind: SettingKind) -> Setting {
    Setting { name, alias: Some(alias), kind }
}

const fn only_off(rule: LackedRule) -> SettingKind {
    SettingKind::Only(false, rule)
}

pub static SETTINGS: [Setting; 23] = [
    aliased(
        "PiecesCount",
        "PieceCount",
        SettingKind::Number(RuleOption::Men, FEWEST_MEN as u16..=MOST_MEN as u16),
    ),
    aliased("flyPieceCount", "FlyPiecesCount", SettingKind::Number(RuleOption::FlyAt, 3..=4)),
    named("NMoveRule", SettingKind::Plies(RuleOption::Limit)),
    named("EndgameNMoveRule", SettingKind::Plies(RuleOption::EndgameLimit)),
    named("BoardFullAction", SettingKind::Choice(&BOARD_FULL)),
    named("StalemateAction", SettingKind::Choice(&STALEMATE)),
    aliased("HasDiagonalLines", "HasObliqueLines", SettingKind::Switch(RuleOption::Diagonals)),
    named("MayFly", SettingKind::Switch(RuleOption::Flying)),
    named("MayMoveInPlacingPhase", SettingKind::Switch(RuleOption::PlaceOrMove)),
    named("MayRemoveFromMillsAlways", SettingKind::Switch(RuleOption::UnprotectedMills)),
    named("ThreefoldRepetitionRule", SettingKind::Only(true, LackedRule::EndlessRepetition)),
    named("PiecesAtLeastCount", SettingKind::FewestMen),
    named("MillFormationActionInPlacingPhase", SettingKind::Choice(&PLACING_MILL)),
    named("MayRemoveMultiple", SettingKind::Switch(RuleOption::MultipleRemovals)),
    named("RestrictRepeatedMillsFormation", SettingKind::ReturnBan),
    named("OneTimeUseMill", only_off(LackedRule::OneTimeMills)),
    named("IsDefenderMoveFirst", only_off(LackedRule::BlackSlidesFirst)),
    named("StopPlacingWhenTwoEmptySquares", only_off(LackedRule::EarlyEndOfPlacing)),
    aliased("CustodianCaptureEnabled", "EnableCustodianCapture", only_off(LackedRule::CustodianCapture)),
    aliased(
        "InterventionCaptureEnabled",
        "EnableInterventionCapture",
        only_off(LackedRule::InterventionCapture),
    ),
    aliased("LeapCaptureEnabled", "EnableLeapCapture", only_off(LackedRule::LeapCapture)),
    named("HasBannedLocations", only_off(LackedRule::MarkedPoints)),
    named("MayOnlyRemoveUnplacedPieceInPlacingPhase", only_off(LackedRule::OtherPlacingMills)),
];

/// Switches of older versions: a name, then the newer setting with its value for on and for off.
const REPLACED: [(&str, &str, [&str; 2]); 2] = [
    ("IsWhiteLoseButNotDrawWhenBoardFull", "BoardFullAction", ["0", "4"]),
    ("IsLoseButNotChangeSideWhenNoWay", "StalemateAction", ["0", "1"]),
];

impl Meaning {
    pub fn holds_in(self, rules: Rules) -> bool {
        matches!(self, Meaning::Sets(option, value) if option.value(rules) == value)
    }
}

/// A setting's place in [`SETTINGS`], by any of its names.
pub fn place_of(name: &str) -> Option<usize> {
    let key = name_key(name);
    let is_meant = |name: &str| name.eq_ignore_ascii_case(&key);
    SETTINGS.iter().position(|setting| is_meant(setting.name) || setting.alias.is_some_and(is_meant))
}

/// For a switch of an older version: the newer setting's place, and its value for on and for off.
pub fn successor_of(name: &str) -> Option<(usize, [&'static str; 2])> {
    let key = name_key(name);
    let (_, newer, values) = REPLACED.into_iter().find(|(old, ..)| old.eq_ignore_ascii_case(&key))?;
    Some((place_of(newer)?, values))
}
