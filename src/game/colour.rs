//! The two sides.

use std::fmt;
use std::ops::Not;

/// A side. White moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The side that starts.
    White,
    /// The other side.
    Black,
}

impl Colour {
    pub(crate) const BOTH: [Colour; 2] = [Colour::White, Colour::Black];

    /// What a board in text shows on a point.
    pub(crate) fn letter_of(piece: Option<Colour>) -> char {
        match piece {
            Some(Colour::White) => 'W',
            Some(Colour::Black) => 'B',
            None => '.',
        }
    }
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::White => Colour::Black,
            Colour::Black => Colour::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::White => "White",
            Colour::Black => "Black",
        })
    }
}

/// Turns the mover's and the opponent's into White's and Black's, or back.
pub fn by_colour<T>(mover: Colour, [first, second]: [T; 2]) -> [T; 2] {
    match mover {
        Colour::White => [first, second],
        Colour::Black => [second, first],
    }
}
