//! The ways in which a game ends.

use std::fmt;

use super::{Colour, FullBoard, Value};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The mover has two pieces, and loses.
    TwoPieces,
    /// The mover has no move, which the rules make a loss or a draw.
    Blocked(Value),
    /// The board is full, which the rules make a draw or the mover's loss.
    FullBoard(FullBoard),
    /// The clock has reached the move limit: a draw.
    MoveLimit,
    /// The same position has occurred after these three plies, 0 being the start: a draw.
    Repetition([usize; 3]),
}

impl Ending {
    /// The name that JSON gives it: `two_pieces`, `blocked`, `full_board`, `move_limit` or `repetition`.
    pub fn kind(self) -> &'static str {
        match self {
            Ending::TwoPieces => "two_pieces",
            Ending::Blocked(_) => "blocked",
            Ending::FullBoard(_) => "full_board",
            Ending::MoveLimit => "move_limit",
            Ending::Repetition(_) => "repetition",
        }
    }

    /// The result for the player who would be next to move.
    pub fn value(self) -> Value {
        match self {
            Ending::Blocked(value) => value,
            Ending::TwoPieces | Ending::FullBoard(FullBoard::Loss) => Value::Loss,
            Ending::FullBoard(FullBoard::Draw) | Ending::MoveLimit | Ending::Repetition(_) => Value::Draw,
        }
    }

    /// The side that has won, if `mover` would be next to move.
    pub(crate) fn winner(self, mover: Colour) -> Option<Colour> {
        self.value().winner(mover)
    }
}

/// As its [`kind`](Ending::kind).
impl serde::Serialize for Ending {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.kind())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::TwoPieces => f.write_str("only two pieces are left"),
            Ending::Blocked(Value::Draw) => f.write_str("no piece can move, a draw under these rules"),
            Ending::Blocked(_) => f.write_str("no piece can move"),
            Ending::FullBoard(FullBoard::Draw) => {
                f.write_str("the board is full, a draw by the full-board rule")
            }
            Ending::FullBoard(FullBoard::Loss) => {
                f.write_str("the board is full, a loss by the full-board rule")
            }
            Ending::MoveLimit => f.write_str("the move limit is reached"),
            Ending::Repetition([first, second, third]) => {
                write!(
                    f,
                    "the same position has occurred three times, at plies {first}, {second} and {third}"
                )
            }
        }
    }
}
