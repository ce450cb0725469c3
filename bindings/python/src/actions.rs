//! OpenSpiel's actions: a point to place on or to remove from, and then each pair of points.

use trilha::{Move, Point};

const POINTS: usize = 24;

pub const ACTIONS: usize = POINTS + POINTS * POINTS;

/// The action of a move's step, without its removals.
#[inline]
pub fn action_of(played: Move) -> usize {
    match played.from() {
        None => played.to().index(),
        Some(from) => POINTS + POINTS * from.index() + played.to().index(),
    }
}

/// The two points of an action that moves a piece.
#[inline]
pub fn step_of(action: i16) -> Option<(Point, Point)> {
    let pair = usize::try_from(action).ok()?.checked_sub(POINTS)?;
    Some((Point::all().nth(pair / POINTS)?, Point::all().nth(pair % POINTS)?))
}
