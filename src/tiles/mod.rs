//! Where a position lives: the ring-tile layout of a table, and the bit planes laid out in it.
//!
//! Turn the board so that the middle ring is the representative `m` of its orbit under the square's
//! eight symmetries. The position is then `(m, g·o, h·i)`, with `o` and `i` the representatives of
//! the outer and inner rings. One `u64`, a *tile*, holds the 64 pairs `(g, h)` of an orbit triple:
//! byte `g`, bit `h`. `docs/algorithm.md` has the picture.

mod block;
pub mod edits;
mod layout;
mod memory;
mod plane;
mod rings;
pub mod score;
mod sweep;
#[cfg(test)]
mod tests;
pub mod turns;
mod view;

pub use block::{Block, Rows, Shape};
pub use layout::{Layout, Place, Spot, Unit};
pub use memory::Pool;
pub use plane::{Plane, Strip, Values};
pub use rings::Rings;
pub use sweep::{Scratch, crews, sweep, units_of};
pub use view::{Sheet, View};
