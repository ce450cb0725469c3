//! A whole turn: a placement, slide or flight, with the removal that it earns.

use std::fmt;
use std::str::FromStr;

use super::{GameProblem, Point};

/// A step completes at most three lines, where diagonals cross a ring.
const MOST_REMOVALS: usize = 3;

/// One ply, written `d6`, `d6xa1`, `d6-d5` or `d6-d5xa1`.
///
/// Moves are ordered by their origin, their destination and their removals, each in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    from: Option<Point>,
    to: Point,
    /// In the order in which they are made, with the unused places last.
    removals: [Option<Point>; MOST_REMOVALS],
}

impl Move {
    /// A slide or flight, or with no origin a placement, that removes nothing.
    #[inline]
    pub fn step(from: Option<Point>, to: Point) -> Move {
        Move { from, to, removals: [None; MOST_REMOVALS] }
    }

    /// The same step, removing this piece and no other.
    #[inline]
    pub fn removing(self, removed: Point) -> Move {
        Move { removals: [Some(removed), None, None], ..self }
    }

    /// The point that the piece leaves, or `None` for a placement.
    #[inline]
    pub fn from(self) -> Option<Point> {
        self.from
    }

    /// The point that the piece reaches.
    #[inline]
    pub fn to(self) -> Point {
        self.to
    }

    /// The opponent's pieces that it removes.
    #[inline]
    pub fn removals(self) -> impl Iterator<Item = Point> {
        self.removals.into_iter().flatten()
    }

    /// Whether it removes a piece.
    #[inline]
    pub fn removes(self) -> bool {
        self.first_removal().is_some()
    }

    #[inline]
    pub(crate) fn first_removal(self) -> Option<Point> {
        self.removals[0]
    }

    #[inline]
    pub(crate) fn without_removals(self) -> Move {
        Move::step(self.from, self.to)
    }

    /// Whether it places or removes, neither of which can be undone.
    #[inline]
    pub(crate) fn resets_clock(self) -> bool {
        self.from.is_none() || self.removes()
    }
}

impl FromStr for Move {
    type Err = GameProblem;

    fn from_str(text: &str) -> Result<Move, GameProblem> {
        let point = |name: &str| name.parse().map_err(|_| GameProblem::NotAMove { text: text.to_owned() });
        let step = |step: &str| match step.split_once('-') {
            Some((from, to)) => Ok(Move::step(Some(point(from)?), point(to)?)),
            None => Ok(Move::step(None, point(step)?)),
        };
        match text.split_once(['x', 'X']) {
            Some((before, removed)) => Ok(step(before)?.removing(point(removed)?)),
            None => step(text),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.map(|point| format!("{point}-")).unwrap_or_default();
        let removals: String = self.removals().flat_map(|point| ["x", point.name()]).collect();
        f.pad(&format!("{from}{}{removals}", self.to))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As it is displayed.
impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
