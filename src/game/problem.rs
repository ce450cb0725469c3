//! Why rules, a position or a move are refused.
//!
//! A problem is a code with arguments. It becomes English only where it is displayed, and the page
//! gets it as JSON, such as `{"code": "point-taken", "point": "d6"}`, to put in its own language.

use serde::Serialize;

use super::{Colour, Ending, Move, PRESETS, Point, RuleOption, Table};

/// Why rules, a position or a move are refused. `?` turns it into an [`Error`](crate::Error).
#[expect(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum GameProblem {
    #[error("there are no rules called {name:?}; the presets are {}", preset_names())]
    UnknownPreset { name: String },

    #[error("there is no rule option called {name:?}; the options are {}", option_names())]
    UnknownOption { name: String },

    #[error("{option} is {expected}, not {value:?}")]
    BadOptionValue { option: &'static str, value: String, expected: String },

    #[error("rules with {one} cannot have {other} too")]
    OptionsClash { one: String, other: String, options: [&'static str; 2] },

    #[error("a side has from 3 to 12 men, not {men}")]
    MenOutOfRange { men: u8 },

    #[error("the move limit is at least 1 ply, or none")]
    LimitOfZero,

    #[error("{text:?} is not a point of the board")]
    NotAPoint { text: String },

    #[error("{text:?} is not a move; moves look like d6, d6xa1, d6-d5 or d6-d5xa1")]
    NotAMove { text: String },

    #[error("{text:?} is not a table; tables look like 6v4 or 4+5v3+5")]
    NotATable { text: String },

    #[error("a game of {men} men has no table {table}: {}", table_rule(*men, *hands_alternate))]
    NoSuchTable { table: Table, men: u8, hands_alternate: bool },

    #[error("the masks have a bit above the 24th, or a point in common")]
    BadMasks,

    #[error("the board has {cell} at point {point}, but a point is 1, -1 or 0")]
    BadCell { point: usize, cell: i8 },

    #[error("{}, but these rules give a side {men}", has_pieces(*colour, *on_board, *in_hand))]
    TooManyPieces { colour: Colour, on_board: u8, in_hand: u8, men: u8 },

    #[error(
        "{}, but a game ends when a side is down to two, with that side to move",
        has_pieces(*colour, *on_board, *in_hand)
    )]
    TooFewPieces { colour: Colour, on_board: u8, in_hand: u8 },

    #[error(
        "{mover} is to move with {own} in hand against {other}, but the mover has as many in hand as the \
         opponent, or one more"
    )]
    HandsOutOfStep { mover: Colour, own: u8, other: u8 },

    #[error(
        "{mover} is to move with {own} in hand against {other}, which placing in turn never gives when White \
         has {white_men} men and Black {black_men}"
    )]
    HandsOutOfStepAtOdds { mover: Colour, own: u8, other: u8, white_men: u8, black_men: u8 },

    #[error("the clock is {clock}, but it starts only when placing ends")]
    ClockWhilePlacing { clock: u16 },

    #[error("the position bans {step}, but these rules have no return ban")]
    BanWithoutRule { step: Move },

    #[error("{step} cannot be banned: the ban is on a piece that could go back and close a mill")]
    VoidBan { step: Move },

    #[error("{played} is illegal: {objection}")]
    IllegalMove { played: Move, objection: Objection },

    #[error("ply {ply}: {played} is illegal: {objection}")]
    IllegalPly { ply: usize, played: Move, objection: Objection },

    #[error("{remover} cannot be about to remove a piece: {cause}")]
    CountsOfRemoval { remover: Colour, cause: Box<GameProblem> },

    #[error("{remover} cannot be about to remove a piece: {remover} has no mill")]
    RemovalWithoutMill { remover: Colour },

    #[error("{remover} cannot be about to remove a piece: {} has no piece left to lose", !*remover)]
    NothingToRemove { remover: Colour },

    #[error("{remover} cannot owe {owed} removals: that takes as many mills, and a removal for each mill")]
    TooManyOwed { remover: Colour, owed: u8 },

    #[error("{played} is illegal: {}", must_remove(*remover, removable))]
    RemovalOwed { played: String, remover: Colour, removable: Vec<Point> },

    #[error("the position is in the middle of a turn: {}", must_remove(*remover, removable))]
    MidTurn { remover: Colour, removable: Vec<Point> },

    #[error("ply 1: x{point} is illegal: no mill has been closed")]
    RemovalBeforeAnyMove { point: Point },

    #[error("ply {ply}: {played}x{point} is illegal: {played} has made every removal that the rules give it")]
    SecondRemoval { ply: usize, played: Move, point: Point },

    #[error("ply {ply}: {played}x{point} is illegal: {played} earns no removal")]
    UnearnedRemoval { ply: usize, played: Move, point: Point },
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum Objection {
    #[error("the game is over ({ending})")]
    GameOver { ending: Ending },

    #[error("{colour} has no piece left to place")]
    NothingInHand { colour: Colour },

    #[error("{colour} must place while pieces are in hand")]
    MustPlace { colour: Colour },

    #[error("{colour} has no piece on {point}")]
    NoPieceThere { colour: Colour, point: Point },

    #[error("{point} is taken")]
    PointTaken { point: Point },

    #[error("{to} is not next to {from}, and {colour} cannot fly")]
    CannotFly { colour: Colour, from: Point, to: Point },

    #[error(
        "{colour} has just moved {to}-{from} to close a mill, and may not go straight back to close the one \
         on {to} again"
    )]
    StraightBack { colour: Colour, from: Point, to: Point },

    #[error("it closes {}, as in {example}", mills_and_removals(*example))]
    MustRemove { example: Move },

    #[error("it closes no mill, so it removes nothing")]
    NoMill,

    #[error("it removes {}, and no more", pieces(*earned))]
    TooManyRemovals { earned: u8 },

    #[error("all of {colour}'s pieces are in mills, which are safe under these rules")]
    MillsAreSafe { colour: Colour },

    #[error("{point} is in a mill, and {colour} has pieces that are not")]
    Protected { colour: Colour, point: Point },
}

fn preset_names() -> String {
    PRESETS.map(|preset| preset.name).join(", ")
}

fn option_names() -> String {
    RuleOption::ALL.map(RuleOption::name).join(", ")
}

fn table_rule(men: u8, hands_alternate: bool) -> String {
    if hands_alternate {
        format!(
            "each side has from 3 to {men} pieces, and the mover has as many in hand as the opponent, or one more"
        )
    } else {
        "each side has from 3 pieces to all its men, and hands that play can lead to".to_owned()
    }
}

fn pieces(count: u8) -> String {
    if count == 1 { "a piece".to_owned() } else { format!("{count} pieces") }
}

fn mills_and_removals(example: Move) -> String {
    let count = example.removal_count();
    format!("{}, so it must remove {}", if count == 1 { "a mill" } else { "several mills" }, pieces(count))
}

fn must_remove(remover: Colour, removable: &[Point]) -> String {
    let removals: Vec<String> = removable.iter().map(|point| format!("x{point}")).collect();
    format!("{remover} has closed a mill and must remove a piece ({})", removals.join(", "))
}

fn has_pieces(colour: Colour, on_board: u8, in_hand: u8) -> String {
    let total = u16::from(on_board) + u16::from(in_hand);
    format!("{colour} has {total} pieces ({on_board} on the board and {in_hand} in hand)")
}
