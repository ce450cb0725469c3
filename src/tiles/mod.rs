//! Where a position lives: the ring-tile layout of a table, and the bit planes laid out in it.
//!
//! The board is three rings of eight points. The square's eight symmetries, here *orientations*,
//! act on each ring alike, and sort its states into *orbits*, each with a representative. Orient the
//! board so that the middle ring is its representative `m`. The position is then `(m, g·o, h·i)`:
//! the outer and inner rings are orientations `g` and `h` of their representatives `o` and `i`.
//!
//! ```text
//! tile    one u64: the 64 pairs (g, h) of one m, o and i, as byte g, bit h
//! strip   eight tiles side by side: one cache line
//! row     the tiles of one m and o, for every i with the same piece counts
//! block   the rows of one m, for every o with the same piece counts
//! bundle  sixteen blocks in a row: what a thread takes at a time
//! unit    the blocks with the same opponent's pieces, as far as blocks tell them apart
//! plane   every block of a table: one bit, or one number, for each position
//! ```
//!
//! `docs/algorithm.md` follows a position to its bit.

mod block;
mod copies;
pub mod edits;
mod finder;
mod layout;
mod lists;
mod mapping;
mod memory;
mod order;
pub mod orientations;
mod place;
mod plane;
mod rings;
pub mod score;
mod scratch;
mod shape;
mod sides;
pub mod spoke_masks;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

pub use block::{Block, Spot};
pub use finder::BitFinder;
pub use layout::{Classified, Layout, Unit};
pub use lists::{BundleList, UnitList};
pub use memory::Pool;
pub use order::for_each_block;
pub use place::Place;
pub use plane::{Part, Plane, Values};
pub use rings::{Orbit, Oriented, Rings};
pub use scratch::Scratch;
pub use shape::{Grid, Rows, Shape};
pub use sides::{Owner, Sides};
pub use strip::Strip;
pub use sweep::{
    BLOCKS_IN_BUNDLE, Split, UnitPart, by_unit, sweep, sweep_blocks, sweep_bundles, sweep_units,
    units_at_once,
};
pub use view::{Lookup, Sheet, View, WayRound};
