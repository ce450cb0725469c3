//! Why a text is refused. Users' text in a problem is an [`excerpt`](super::text::excerpt).

use std::io;

use serde::Serialize;

use super::limits::{ACTIONS, GAMES, LINE_BYTES, NESTING, RECORD_BYTES, TAGS};
use super::position::PositionProblem;
use super::rules::RulesProblem;
use super::warning::Warning;
use crate::game::{self, Colour, RuleOption, Rules};

/// Why a text is refused. `?` turns it into an [`Error`](crate::Error).
#[expect(missing_docs, reason = "each message says what its variant means")]
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum TextProblem {
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Box<TextProblem> },

    /// A move or the start is illegal, and the rules that were applied may not be the game's.
    #[error("{cause} (by the rules \"{rules}\"{})", remedy_in_words(*legal_as_stated, legal_under, *legal_with))]
    UnderRules {
        cause: Box<TextProblem>,
        #[serde(serialize_with = "each_option")]
        rules: Rules,
        /// The record is legal under the rules that it states, which the user has set aside.
        legal_as_stated: bool,
        /// The presets under which the whole record is legal.
        legal_under: Vec<&'static str>,
        /// A switch with which it is legal under `rules`.
        #[serde(skip_serializing_if = "Option::is_none")]
        legal_with: Option<&'static str>,
    },

    #[error("{cause}")]
    Io {
        #[serde(skip)]
        kind: io::ErrorKind,
        cause: String,
    },

    #[error("this is not text; save it as text or CSV, in UTF-8")]
    NotText,

    #[error("longer than the limit of {LINE_BYTES} bytes")]
    LineTooLong,

    #[error("larger than the limit of {} MiB; split the file", RECORD_BYTES >> 20)]
    FileTooLarge,

    #[error("more games than the limit of {GAMES}; split the file")]
    TooManyGames,

    #[error("more tags than the limit of {TAGS}")]
    TooManyTags,

    #[error("the game is longer than the limit of {ACTIONS} moves and removals")]
    GameTooLong,

    #[error("variations nest deeper than the limit of {NESTING}")]
    NestedTooDeep,

    #[error("{cause} (a title needs a # in front)")]
    PerhapsATitle { cause: Box<TextProblem> },

    #[error("bad JSON: {cause}")]
    BadJson { cause: String },

    #[error("the object needs position, or board, turn, white_in_hand and black_in_hand")]
    ObjectWithoutPosition,

    #[error("the row has no {column}")]
    EmptyCell { column: &'static str },

    #[error("the row's {column} goes against another of its cells")]
    ColumnsDisagree { column: &'static str },

    #[error("the row has more cells than the header; put quotes around a cell that holds the separator")]
    MoreCellsThanColumns,

    #[error("the quote that opens a cell in this row is not closed")]
    OpenQuote,

    #[error("{clock} may be the clock or another column; put a space before a clock, or add a header")]
    ClockOrColumn { clock: u16 },

    #[error("this is not a file of Sanmill puzzles: {cause}")]
    NotPuzzles { cause: String },

    #[error("the input is empty, so there are no moves")]
    Empty,

    #[error("no moves were found; line {line} is {text:?}")]
    NoMoves { line: usize, text: String },

    #[error("the comment that opens here with {{ is never closed")]
    OpenComment,

    #[error("the variation that opens here with ( is never closed")]
    OpenVariation,

    #[error("a tag stands inside a variation; is a ) missing?")]
    TagInVariation,

    #[error("{text:?} is not a tag; tags look like [White \"Name\"]")]
    NotATag { text: String },

    #[error("{text:?} is not a move; put a comment in {{braces}}, or end the game before it with *")]
    ProseBetweenMoves { text: String },

    #[error("{number} is not a point; PlayOK's go from 1 to 24")]
    NotAPlayokPoint { number: usize },

    #[error("{text:?} is not one of OpenSpiel's actions, which go from 0 to 599")]
    NotAnOpenspielAction { text: String },

    #[error("a cell among the actions is empty; is an action missing?")]
    EmptyActionCell,

    #[error("move number {number} is out of step; is a move missing?")]
    MoveNumberOutOfStep { number: usize },

    #[error("the moves start at number {number}, but there is no position to start from")]
    StartsLate { number: usize },

    #[error("the text gives a move to {colour} on the other side's turn")]
    OutOfTurn { colour: Colour },

    #[error("{number} is neither a move nor the next move's number")]
    StrayNumber { number: usize },

    #[error("programs number the points differently, so write them as d6")]
    BareNumbers,

    #[error("the game is set up, but has no FEN tag")]
    SetUpWithoutFen,

    #[error("neither a move nor a result follows the tags")]
    OnlyTags,

    #[error("there is no whole turn after {position}")]
    NoWholeTurn { position: String },

    #[error("the moves are of more than one game")]
    SeveralGames,

    #[error("the list of moves holds a position")]
    PositionAmongMoves,

    /// What would be a warning in a record, in a list of moves, which has no way to warn.
    #[error("{doubt}")]
    DoubtfulMoves { doubt: Box<Warning> },

    #[error(transparent)]
    #[serde(untagged)]
    Position(#[from] PositionProblem),

    #[error(transparent)]
    #[serde(untagged)]
    Rules(#[from] RulesProblem),

    #[error(transparent)]
    #[serde(untagged)]
    Game(#[from] game::GameProblem),
}

impl TextProblem {
    /// The problem itself, without its line or what else is said about it.
    pub fn cause(&self) -> &TextProblem {
        match self {
            TextProblem::AtLine { cause, .. } | TextProblem::UnderRules { cause, .. } => cause.cause(),
            itself => itself,
        }
    }

    /// The same problem, with the number of the line that it is on.
    pub fn at(self, line: usize) -> TextProblem {
        TextProblem::AtLine { line, cause: Box::new(self) }
    }
}

fn remedy_in_words(as_stated: bool, presets: &[&str], switch: Option<&str>) -> String {
    match (presets, switch) {
        _ if as_stated => "; it is legal under its own rules".to_owned(),
        (_, Some(switch)) => format!("; it is legal with {switch}"),
        ([], None) => String::new(),
        (_, None) => format!("; it is legal under {}", presets.join(" or ")),
    }
}

fn each_option<S: serde::Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(RuleOption::ALL.map(|option| (option.name(), option.value(*rules))))
}
