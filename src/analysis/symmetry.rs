//! Positions that are the same but for the way in which the board is turned.

use crate::game::Position;
use crate::game::board::SYMMETRIES;

/// The one position, without its clock, that stands for this one and all its images.
pub(super) fn class_of(position: Position) -> Position {
    let images = (0..SYMMETRIES).map(|symmetry| position.without_clock().transformed(symmetry));
    images.min_by_key(Position::pieces).unwrap_or(position)
}
