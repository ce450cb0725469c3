//! Half a turn, or a whole one.

use std::fmt;

use super::{Move, Point};

/// What the player whose turn it is can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// A whole move, or a step whose removal is to follow.
    Move(Move),
    /// The removal that the step before it earned.
    Removal(Point),
}

impl Action {
    /// A placement, slide or flight, with no removal.
    pub fn step(from: Option<Point>, to: Point) -> Action {
        Action::Move(Move::step(from, to))
    }

    /// A move as its step, and then each of its removals.
    pub fn halves(played: Move) -> impl Iterator<Item = Action> {
        std::iter::once(played.without_removals().into()).chain(played.removals().map(Action::Removal))
    }
}

impl From<Move> for Action {
    fn from(played: Move) -> Action {
        Action::Move(played)
    }
}

impl From<Point> for Action {
    fn from(removed: Point) -> Action {
        Action::Removal(removed)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Move(played) => played.fmt(f),
            Action::Removal(point) => f.pad(&format!("x{point}")),
        }
    }
}

/// As it is displayed.
impl serde::Serialize for Action {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
