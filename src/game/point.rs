//! The 24 points and their names.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::{GameProblem, board};

const NAMES: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3", "d3",
    "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// Each point's bit in a mask, in reading order.
const BITS: [u8; 24] = [7, 0, 1, 15, 8, 9, 23, 16, 17, 6, 14, 22, 18, 10, 2, 21, 20, 19, 13, 12, 11, 5, 4, 3];

const BY_BIT: [Point; 24] = {
    let mut points = [Point::with_index(0); 24];
    let mut index = 0;
    while index < 24 {
        points[BITS[index] as usize] = Point::with_index(index as u8);
        index += 1;
    }
    points
};

/// A mask whose bit `i` is the point with index `i`, as a mask in the [`board`]'s numbering.
#[inline]
pub(super) fn from_reading_order(mask: u32) -> u32 {
    board::bits(mask).map(|index| 1 << BITS[index]).sum()
}

/// The inverse of [`from_reading_order`].
#[inline]
pub(super) fn in_reading_order(mask: u32) -> u32 {
    Point::each_in(mask).map(|point| 1 << point.index()).sum()
}

/// A point of the board, named from `a7` (top left) to `g1` (bottom right), and ordered as read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(NonZeroU8);

impl Point {
    /// Every point, in reading order.
    pub fn all() -> impl Iterator<Item = Point> + Clone {
        (0..24).map(Point::with_index)
    }

    /// The point's place in reading order, from 0 to 23.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// The index is kept plus 1, so that an `Option<Point>` takes one byte.
    const fn with_index(index: u8) -> Point {
        Point(NonZeroU8::MIN.saturating_add(index))
    }

    #[inline]
    pub(crate) fn from_bit(bit: usize) -> Point {
        BY_BIT[bit]
    }

    #[inline]
    pub(crate) fn mask(self) -> u32 {
        1 << BITS[self.index()]
    }

    pub(crate) fn each_in(mask: u32) -> impl Iterator<Item = Point> + Clone {
        board::bits(mask).map(Point::from_bit)
    }

    /// The same points in reading order.
    pub(crate) fn each_as_read(mask: u32) -> impl Iterator<Item = Point> {
        Point::all().filter(move |point| mask & point.mask() != 0)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self.index()]
    }
}

impl FromStr for Point {
    type Err = GameProblem;

    fn from_str(text: &str) -> Result<Point, GameProblem> {
        Point::all()
            .find(|point| point.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| GameProblem::NotAPoint { text: text.to_owned() })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As it is displayed.
impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
