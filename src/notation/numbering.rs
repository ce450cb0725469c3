//! How other programs number the points.

use crate::game::Point;

/// Sanmill counts from the inner ring, each ring clockwise from its top middle.
pub fn sanmill_order() -> impl Iterator<Item = Point> {
    (0..24).map(|node| Point::from_bit(8 * (2 - node / 8) + node % 8))
}

/// MFEN and NMM_LLM count from the outer ring, each ring clockwise from its top left corner.
pub fn mfen_order() -> impl Iterator<Item = Point> {
    outer_ring_first(1)
}

/// Malom counts from the outer ring, each ring clockwise from its left middle.
pub fn malom_order() -> impl Iterator<Item = Point> {
    outer_ring_first(2)
}

/// OpenSpiel counts in reading order, from 0.
pub fn openspiel_point(number: usize) -> Option<Point> {
    Point::all().nth(number)
}

/// PlayOK counts in reading order, from 1.
pub fn playok_point(number: usize) -> Option<Point> {
    Point::all().nth(number.checked_sub(1)?)
}

/// Each ring starts `steps_back` points before its top middle, where the board's own bits start.
fn outer_ring_first(steps_back: usize) -> impl Iterator<Item = Point> {
    (0..24).map(move |index| Point::from_bit(index / 8 * 8 + (index + 8 - steps_back) % 8))
}
