//! The parts that a record's lines are made of.

use super::lexer::Word;
use crate::notation::problem::TextProblem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// One of Sanmill's rule settings.
    Setting {
        name: String,
        value: String,
    },
    /// A line that is a position, from which a game starts.
    Position(String),
    /// A line of ordinary language, such as a title. It may name a move.
    Prose(String),
    Comment(String),
    /// A comment that looks like more moves, and the sign that made it a comment.
    CommentedMoves {
        sign: &'static str,
        text: String,
    },
    OpenVariation,
    CloseVariation,
    /// What follows is another game, though no result has said so.
    EndOfGame,
    /// Text that spoils its game, but not the others.
    Fault(TextProblem),
    Word(Word),
}
