//! Masks for what happens along a spoke, which depends on how the rings are oriented to each other.
//!
//! Points of the board are named as the middle ring has them, since it is never oriented. Point `t`
//! of the outer ring's representative then lies at `g(t)` in byte `g` of a tile.
//!
//! A piece completes a mill along a spoke if its owner has the spoke's points on the other two rings.
//! The outer ring's part in that is a choice of bytes, and the inner ring's a choice of bits:
//!
//! ```text
//! arriving at t of the outer ring     bytes: middle_holds_image[..][t]   bits: inner_holds_image[..][t]
//! arriving at s of the middle ring    bytes: outer_holds[..][s]          bits: inner_holds[..][s]
//! ```

use std::sync::LazyLock;

use super::orientations::{EACH_BYTE, bytes_where, transpose};
use super::{Owner, Rings, Shape, Strip};
use crate::game::board::orient_point;

/// A tile for each column of a block.
pub type RowMask = [Strip; Shape::MOST_STRIPS_IN_ROW];

pub struct SpokeMasks {
    /// `[s][t]`: the high bit of the bytes `g` with `g(t) ≠ s`, which makes a byte shuffle clear them.
    pub not_aligned: [[u64; 8]; 8],
    /// `[the owner's middle points][t]`: the bytes `g` with `g(t)` among those points.
    pub middle_holds_image: Vec<[u64; 8]>,
    /// `[the owner's outer points][s]`: the bytes `g` in which one of those points lies at `s`.
    pub outer_holds: Vec<[u64; 8]>,
    /// `[inner class][t]`: the bits `(g, h)` where the owner has `g(t)` on the inner ring `h·i`.
    pub inner_holds_image: Vec<[RowMask; 8]>,
    /// `[inner class][s]`: the bits where the owner has `s` on the inner ring `h·i`.
    pub inner_holds: Vec<[RowMask; 8]>,
}

static OF_MOVER: LazyLock<SpokeMasks> = LazyLock::new(|| SpokeMasks::new(Owner::Mover));
static OF_OPPONENT: LazyLock<SpokeMasks> = LazyLock::new(|| SpokeMasks::new(Owner::Opponent));

impl SpokeMasks {
    pub fn of(owner: Owner) -> &'static SpokeMasks {
        match owner {
            Owner::Mover => &OF_MOVER,
            Owner::Opponent => &OF_OPPONENT,
        }
    }

    fn new(owner: Owner) -> SpokeMasks {
        let rings = Rings::get();
        let outer_holds = by_points(|points, s, g| rings.orient(g, points) >> s & 1 == 1);
        // What the outer ring does to bytes, the inner ring does to bits.
        let holds = |points: u8, s: usize| transpose(outer_holds[usize::from(points)][s]);
        let holds_image =
            |points: u8, t: usize| (0..8).map(|g| holds(points, orient_point(g, t)) & 0xff << (8 * g)).sum();
        let not_aligned = |s, t| bytes_where(|g| orient_point(g, t) != s) & EACH_BYTE << 7;
        SpokeMasks {
            not_aligned: std::array::from_fn(|s| std::array::from_fn(|t| not_aligned(s, t))),
            middle_holds_image: by_points(|points, t, g| points >> orient_point(g, t) & 1 == 1),
            inner_holds_image: by_inner_class(rings, owner, holds_image),
            inner_holds: by_inner_class(rings, owner, holds),
            outer_holds,
        }
    }
}

/// For each set of points and each point, the bytes `g` that pass `test(points, point, g)`.
fn by_points(test: impl Fn(u8, usize, usize) -> bool) -> Vec<[u64; 8]> {
    (0..=255).map(|points| std::array::from_fn(|point| bytes_where(|g| test(points, point, g)))).collect()
}

/// For each class and point, the row of `tile(the owner's points, point)` over the class's orbits.
fn by_inner_class(rings: &Rings, owner: Owner, tile: impl Fn(u8, usize) -> u64) -> Vec<[RowMask; 8]> {
    let row = |class: u8, point: usize| {
        let mut strips = [Strip::EMPTY; Shape::MOST_STRIPS_IN_ROW];
        for (mask, orbit) in Strip::tiles_mut(&mut strips).iter_mut().zip(rings.orbits_of(class)) {
            *mask = tile(orbit.state.of(owner), point);
        }
        strips
    };
    (0..rings.classes.len() as u8).map(|class| std::array::from_fn(|point| row(class, point))).collect()
}
