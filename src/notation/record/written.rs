//! An action as it is written, which in some notations takes the board to understand.

use std::fmt;

use crate::game::{Action, Move, Point, Turn};
use crate::notation::numbering::openspiel_point;

/// What bare numbers mean. Every other notation is told by its looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// PlayOK's points, in a record that is recognisably PlayOK's.
    #[default]
    Auto,
    /// OpenSpiel's actions.
    OpenSpiel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Action(Action),
    /// OpenSpiel's placement, which is a removal when one is owed.
    Point(Point),
    /// Two points run together, as in the DEIS data set: a slide, or a placement and its removal.
    Pair(Point, Point),
    /// Sanmill's `p`.
    Pass,
}

impl Written {
    pub fn step(from: Option<Point>, to: Point) -> Written {
        Written::Action(Action::step(from, to))
    }

    pub fn removal(point: Point) -> Written {
        Written::Action(Action::Removal(point))
    }

    /// OpenSpiel's actions are the 24 points, and then 24 + 24 × from + to.
    pub fn from_openspiel(number: usize) -> Option<Written> {
        Some(match number.checked_sub(24) {
            None => Written::Point(openspiel_point(number)?),
            Some(slide) => Written::step(Some(openspiel_point(slide / 24)?), openspiel_point(slide % 24)?),
        })
    }

    /// Whether it takes a turn's place in the numbering of moves.
    pub fn starts_turn(self) -> bool {
        !matches!(self, Written::Action(Action::Removal(_)) | Written::Pass)
    }

    /// What it means on this board. A pass is no action.
    pub fn meaning(self, turn: &Turn) -> Option<Action> {
        let mover = turn.mover();
        Some(match self {
            Written::Action(action) => action,
            Written::Point(point) if turn.pending().is_some() => Action::Removal(point),
            Written::Point(point) => Action::step(None, point),
            Written::Pair(from, to) if turn.in_hand(mover) == 0 || turn.at(from) == Some(mover) => {
                Action::step(Some(from), to)
            }
            Written::Pair(to, removed) => Action::Move(Move::step(None, to).removing(removed)),
            Written::Pass => return None,
        })
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Written::Action(action) => action.fmt(f),
            Written::Point(point) => point.fmt(f),
            Written::Pair(first, second) => write!(f, "{first}{second}"),
            Written::Pass => f.write_str("p"),
        }
    }
}
