//! Why the text of a position is refused.

use serde::Serialize;

use crate::game::{self, Point};
use crate::notation::limits::POSITION_BYTES;
use crate::notation::rules::LackedRule;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum PositionProblem {
    #[error(
        "{text:?} is not a position; give \"start\", a board such as \"WW.B..B.......W......B.. w 0 0\", \
         points such as \"W: a7 d7 g4 B: b6 c5 a1 w\", a Sanmill FEN or an MFEN"
    )]
    NotAPosition { text: String },

    #[error("{text:?} is longer than a position's limit of {POSITION_BYTES} bytes")]
    PositionTooLong { text: String },

    #[error("the board has {letter:?} on {point}, not {}, {} or {}", allowed[0], allowed[1], allowed[2])]
    BadPiece { letter: char, point: Point, allowed: [char; 3] },

    #[error("the board has {count} points instead of 24")]
    BoardLength { count: usize },

    #[error("the board {text:?} is not three rings of 8 points")]
    NotThreeRings { text: String },

    #[error("the turn is {text:?}, not w or b")]
    BadTurn { text: String },

    #[error("{field}, {text:?}, is negative")]
    NegativeCount { field: Field, text: String },

    #[error("{field}, {text:?}, is too large")]
    CountTooLarge { field: Field, text: String },

    #[error("{field}, {text:?}, is not a whole number")]
    NotACount { field: Field, text: String },

    #[error("{field} is {text:?}, not one of {allowed:?}")]
    BadLetter { field: Field, text: String, allowed: &'static str },

    #[error("{placed} pieces are placed, but these rules give a side {men}")]
    TooManyPlaced { placed: u8, men: u8 },

    #[error(
        "the text counts {} white and {} black pieces on the board, but shows {} and {}",
        stated[0], stated[1], shown[0], shown[1]
    )]
    CountsDiffer { stated: [usize; 2], shown: [usize; 2] },

    #[error("{text:?} follows the position, and is no part of one")]
    TextAfterPosition { text: String },

    #[error("{rule} belongs to a variant that is not supported")]
    OtherVariant { rule: LackedRule },

    #[error(
        "the position says that its game is over, which the board does not show: it was drawn by rule, \
         agreed or resigned, and there is nothing left to judge"
    )]
    GameWasOver,

    #[error("a board with slashes is in MFEN's order, so give the whole line, from \"MFEN/1.0\" on")]
    BoardWithSlashes,

    #[error("after the board come the turn and White's and Black's pieces in hand, as in \"w 0 0\"")]
    NoHands,

    #[error("after the turn come White's and Black's pieces in hand and perhaps the clock, not {text:?}")]
    BadCounts { text: String },

    #[error("{text:?} is not a ban; bans come last, and look like ban:d6-d7")]
    NotABan { text: String },

    #[error("{point} is listed twice")]
    PointListedTwice { point: Point },

    #[error("the list of points does not say who is to move; end it with w or b")]
    NoTurn,

    #[error("a Sanmill FEN has 11, 12, 16 or 17 fields, but this has {count}")]
    FenLength { count: usize },

    #[error("the FEN has {text:?} where a number belongs")]
    FenNumber { text: String },

    #[error(
        "this FEN is from a Sanmill older than 1.0.5, in which Black moved first; exchange O with @ and w with b"
    )]
    FenWithBlackFirst,

    #[error("the FEN owes a removal, but its action is not r")]
    FenAction,

    #[error("an MFEN has 11 fields, from \"MFEN/1.0\" to the outcome; this has fewer")]
    MfenLength,

    #[error("{text:?} is not supported; only \"MFEN/1.0 mill24-state-v1\" is")]
    MfenVersion { text: String },

    #[error("the MFEN's action and its removals owed contradict each other")]
    MfenAction,

    #[error("a line from Malom has 38 values, but this has {count}")]
    MalomLength { count: usize },

    #[error("the line from Malom has {text:?} where True or False belongs")]
    MalomSwitch { text: String },

    #[error(
        "a board between bars is read as NMM_LLM's, BOARD|W or B|WHITE_PLACED|BLACK_PLACED, which this is not; \
         a table with bars between its columns needs its header"
    )]
    NotNmmLlm,

    #[error(
        "this may be NMM_LLM's line without its bars, or trilha's own, which is another position; \
         put | between the fields for NMM_LLM's, or the turn in lower case for trilha's"
    )]
    NmmLlmOrOwn,

    #[error("a line of the DEIS data set has 24 of M, E and O, four digits, and perhaps - and a move")]
    NotDeis,

    #[error(transparent)]
    #[serde(untagged)]
    Game(#[from] game::GameProblem),
}

/// A field of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum Field {
    #[error("White's count in hand")]
    WhiteInHand,
    #[error("Black's count in hand")]
    BlackInHand,
    #[error("White's count on the board")]
    WhiteOnBoard,
    #[error("Black's count on the board")]
    BlackOnBoard,
    #[error("the count of pieces placed")]
    Placed,
    #[error("the clock")]
    Clock,
    #[error("the count of plies")]
    Plies,
    #[error("the phase")]
    Phase,
    #[error("the action")]
    Action,
    #[error("the player")]
    Player,
}
