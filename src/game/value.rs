//! What the tables say about a position.

use std::fmt;
use std::ops::Neg;

use super::Colour;

/// The result under best play, for the player to move. A better result compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The mover loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The mover wins.
    Win,
}

impl Value {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Value::Loss => "loss",
            Value::Draw => "draw",
            Value::Win => "win",
        }
    }

    /// The side that wins, if this is the value for `mover`.
    #[inline]
    pub(crate) fn winner(self, mover: Colour) -> Option<Colour> {
        match self {
            Value::Win => Some(mover),
            Value::Draw => None,
            Value::Loss => Some(!mover),
        }
    }

    /// Turns a side's value into White's, or back.
    pub(crate) fn for_white(self, side: Colour) -> Value {
        if side == Colour::White { self } else { -self }
    }
}

/// The same result as the other player sees it.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value with its distances, in plies, with the winner hurrying and the loser stalling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verdict {
    /// The result for the player to move.
    pub value: Value,
    /// Plies up to and including the next removal, placement or the end of the game. `None` for
    /// draws, while a side has no choice but to place, and when the tables hold values alone.
    pub dtz: Option<u16>,
    /// Plies to the end of the game. `None` for draws and without DTM tables, except that a
    /// [ranking](crate::Tablebase::rank) finds the ends that are near.
    pub dtm: Option<u16>,
}

impl Verdict {
    pub(crate) const DRAW: Verdict = Verdict::plain(Value::Draw);

    /// A value with no distances.
    pub(crate) const fn plain(value: Value) -> Verdict {
        Verdict { value, dtz: None, dtm: None }
    }
}

/// Which distances a solve stores. Each includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Depth {
    /// Values alone, which cannot guarantee progress, nor judge a clock that may run out.
    None,
    /// Distance to zero: plies to the next removal or the end of the game.
    #[default]
    Dtz,
    /// Distance to mate: plies to the end of the game. Needs rules with no move limit.
    Dtm,
}

impl Depth {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Depth::None => "none",
            Depth::Dtz => "dtz",
            Depth::Dtm => "dtm",
        }
    }
}
