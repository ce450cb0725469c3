//! A whole turn: a placement, slide or flight, with the removal that it earns.

use std::fmt;
use std::str::FromStr;

use super::{Point, Problem};
use crate::error::Error;

/// One ply, written `d6`, `d6xa1`, `d6-d5` or `d6-d5xa1`.
///
/// Moves are ordered by their origin, their destination and their removal, each in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The point that the piece leaves, or `None` for a placement.
    pub from: Option<Point>,
    /// The point that the piece reaches.
    pub to: Point,
    /// The opponent's piece that a mill removes.
    pub removes: Option<Point>,
}

impl Move {
    /// Whether it places or removes, neither of which can be undone.
    #[inline]
    pub(crate) fn resets_clock(self) -> bool {
        self.from.is_none() || self.removes.is_some()
    }

    /// As `parse`, with a problem that is not yet in words.
    pub(crate) fn read(text: &str) -> Result<Move, Problem> {
        let point = |name: &str| name.parse().map_err(|_| Problem::NotAMove { text: text.to_owned() });
        let (step, removes) = match text.split_once(['x', 'X']) {
            Some((step, removed)) => (step, Some(point(removed)?)),
            None => (text, None),
        };
        Ok(match step.split_once('-') {
            Some((from, to)) => Move { from: Some(point(from)?), to: point(to)?, removes },
            None => Move { from: None, to: point(step)?, removes },
        })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move, Error> {
        Ok(Move::read(text)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = self.from.map(|point| format!("{point}-")).unwrap_or_default();
        let removes = self.removes.map(|point| format!("x{point}")).unwrap_or_default();
        f.pad(&format!("{from}{}{removes}", self.to))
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
