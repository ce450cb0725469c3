//! A whole turn: a placement, slide or flight, with the removals that it earns.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{GameProblem, Point};

/// A step completes at most three lines, where diagonals cross a ring.
pub const MOST_REMOVALS: usize = 3;

/// One ply, written `d6`, `d6xa1`, `d6-d5`, `d6-d5xa1` or, with a removal for each mill, `a7xe3xd6`.
///
/// Moves are ordered by their origin, their destination and their removals, each in reading order. Those
/// that remove the same pieces in another order are equal.
#[derive(Clone, Copy, Eq)]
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

    /// The same move, removing this piece too.
    ///
    /// # Panics
    ///
    /// If it removes three already.
    #[inline]
    pub fn removing(self, removed: Point) -> Move {
        self.try_removing(removed).expect("no move removes four pieces")
    }

    /// As [`removing`](Self::removing), for removals that nothing has counted yet.
    #[inline]
    pub(crate) fn try_removing(mut self, removed: Point) -> Option<Move> {
        *self.removals.iter_mut().find(|place| place.is_none())? = Some(removed);
        Some(self)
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

    /// Whether the two are the same but for their removals.
    #[inline]
    pub(crate) fn has_step_of(self, other: Move) -> bool {
        self.from == other.from && self.to == other.to
    }

    #[inline]
    pub(crate) fn removal_count(self) -> u8 {
        self.removals.iter().map(|removal| u8::from(removal.is_some())).sum()
    }

    /// The points that it removes, as a mask.
    #[inline(always)]
    pub(crate) fn removed(self) -> u32 {
        let mask = |removal: Option<Point>| removal.map_or(0, Point::mask);
        match self.removals {
            [first, None, _] => mask(first),
            [first, second, third] => mask(first) | mask(second) | mask(third),
        }
    }

    /// What tells it from other moves: a byte for each point, in the order in which they are compared.
    #[inline(always)]
    fn key(self) -> u64 {
        let byte = |point: Option<Point>| point.map_or(0, |point| point.index() as u8 + 1);
        let [first, second, third] =
            if self.removals[1].is_some() { self.sorted_removals() } else { self.removals };
        let to = Some(self.to);
        u64::from_be_bytes([0, 0, 0, byte(self.from), byte(to), byte(first), byte(second), byte(third)])
    }

    #[cold]
    fn sorted_removals(mut self) -> [Option<Point>; MOST_REMOVALS] {
        self.removals.sort_unstable_by_key(|removal| (removal.is_none(), *removal));
        self.removals
    }

    /// Whether it places or removes, neither of which can be undone.
    #[inline]
    pub(crate) fn resets_clock(self) -> bool {
        self.from.is_none() || self.removes()
    }
}

impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Move) -> bool {
        self.key() == other.key()
    }
}

impl Ord for Move {
    #[inline]
    fn cmp(&self, other: &Move) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Move {
    #[inline]
    fn partial_cmp(&self, other: &Move) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl FromStr for Move {
    type Err = GameProblem;

    fn from_str(text: &str) -> Result<Move, GameProblem> {
        let read = || {
            let mut parts = text.split(['x', 'X']);
            let step = parts.next()?;
            let step = match step.split_once('-') {
                Some((from, to)) => Move::step(Some(from.parse().ok()?), to.parse().ok()?),
                None => Move::step(None, step.parse().ok()?),
            };
            parts.try_fold(step, |played, removed| played.try_removing(removed.parse().ok()?))
        };
        read().ok_or_else(|| GameProblem::NotAMove { text: text.to_owned() })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_go_by_origin_then_destination_then_removals_in_any_order() {
        let read = |text: &str| text.parse::<Move>().unwrap();
        let in_order = "a7 a7xd7 a7xd7xg1xg7 a7xg1xd7 a7xg7 g1 a7-d7 a7-d7xg1 a7-a4 g1-g4";
        let moves: Vec<Move> = in_order.split(' ').map(read).collect();
        assert!(moves.is_sorted_by(|earlier, later| earlier < later), "{moves:?}");
        assert_eq!(read("a7xg1xd7"), read("a7xd7xg1"));
    }
}
