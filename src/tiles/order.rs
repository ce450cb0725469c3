//! Which blocks a table has, and their order. It is part of the file format.
//!
//! Blocks go by unit, then by the opponent's and the mover's counts on the inner ring, and then by
//! middle orbit. Most moves leave the inner ring alone, so within a unit this order finds their
//! blocks in the cache. The blocks are made in order, not sorted, since even a single query walks
//! through those of several tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Orbit, Rings, Shape, Sides};

/// What the positions of a unit have in common: all that the mover's moves cannot change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitKey {
    /// The opponent's points on the middle ring, in their least orientation.
    pattern: u8,
    /// The lesser of the opponent's counts on the outer and inner rings.
    lesser_count: u8,
}

/// A block that has no place yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockKey {
    pub unit: UnitKey,
    pub middle: u16,
    pub outer: u8,
    pub inner: u8,
}

impl BlockKey {
    pub fn shape(self, rings: &Rings) -> Shape {
        Shape { rows: rings.class(self.outer).size, columns: rings.class(self.inner).size }
    }
}

/// An orbit of the middle ring, with the mover's count on it.
#[derive(Clone, Copy)]
struct Middle {
    orbit: u16,
    mover: i32,
}

/// The middle orbits, in order, by [`UnitKey::pattern`].
static MIDDLES: LazyLock<BTreeMap<u8, Vec<Middle>>> = LazyLock::new(|| {
    let rings = Rings::get();
    let mut middles: BTreeMap<u8, Vec<Middle>> = BTreeMap::new();
    for (orbit, Orbit { state, .. }) in (0..).zip(&rings.orbits) {
        let middle = Middle { orbit, mover: state.mover.count_ones() as i32 };
        middles.entry(least_orientation(rings, state.opponent)).or_default().push(middle);
    }
    middles
});

/// Visits the stored blocks of the tables with these counts on the board.
pub fn for_each_block(counts: Sides<u8>, mut visit: impl FnMut(BlockKey)) {
    for (&pattern, middles) in MIDDLES.iter() {
        let Some(off_middle) = counts.opponent.checked_sub(pattern.count_ones() as u8) else { continue };
        for lesser_count in 0..=off_middle / 2 {
            let unit = UnitKey { pattern, lesser_count };
            let greater_count = off_middle - lesser_count;
            for_each_in_unit(unit, middles, counts, lesser_count, &mut visit);
            if greater_count != lesser_count {
                for_each_in_unit(unit, middles, counts, greater_count, &mut visit);
            }
        }
    }
}

/// Visits those of a unit's blocks in which the opponent has `inner_opponent` pieces on the inner ring.
fn for_each_in_unit(
    unit: UnitKey,
    middles: &[Middle],
    counts: Sides<u8>,
    inner_opponent: u8,
    visit: &mut impl FnMut(BlockKey),
) {
    let rings = Rings::get();
    let opponent = i32::from(inner_opponent);
    let outer_opponent = i32::from(counts.opponent) - opponent - unit.pattern.count_ones() as i32;
    for mover in 0..=i32::from(counts.mover) {
        let Some(inner) = rings.class_of(Sides { mover, opponent }) else { break };
        for &middle in middles {
            let outer_mover = i32::from(counts.mover) - mover - middle.mover;
            let outer = rings.class_of(Sides { mover: outer_mover, opponent: outer_opponent });
            // The others are mirrors, which are not stored.
            if let Some(outer) = outer.filter(|&outer| outer <= inner) {
                visit(BlockKey { unit, middle: middle.orbit, outer, inner });
            }
        }
    }
}

fn least_orientation(rings: &Rings, points: u8) -> u8 {
    (0..8).map(|orientation| rings.orient(orientation, points)).fold(points, u8::min)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::game::Table;

    /// Every block that there is, by its counts, in the order that the format's manual states.
    fn sorted_blocks() -> HashMap<[u8; 2], Vec<BlockKey>> {
        let rings = Rings::get();
        let counts_of = |class: u8| rings.class(class).counts;
        let mut tables: HashMap<[u8; 2], Vec<BlockKey>> = HashMap::new();
        for (middle, orbit) in (0..).zip(&rings.orbits) {
            let pattern = least_orientation(rings, orbit.state.opponent);
            let on_middle = orbit.state.map(|points| points.count_ones() as u8);
            for inner in 0..rings.classes.len() as u8 {
                for outer in 0..=inner {
                    let by_ring = [counts_of(outer), on_middle, counts_of(inner)];
                    let mover = by_ring.iter().map(|counts| counts.mover).sum();
                    let opponent = by_ring.iter().map(|counts| counts.opponent).sum();
                    let lesser_count = counts_of(outer).opponent.min(counts_of(inner).opponent);
                    let block = BlockKey { unit: UnitKey { pattern, lesser_count }, middle, outer, inner };
                    tables.entry([mover, opponent]).or_default().push(block);
                }
            }
        }
        for blocks in tables.values_mut() {
            blocks.sort_by_key(|block| {
                let inner = counts_of(block.inner);
                (block.unit, inner.opponent, inner.mover, block.middle)
            });
        }
        tables
    }

    #[test]
    fn blocks_come_as_sorting_all_of_them_would_give() {
        let sorted = sorted_blocks();
        for mover in 0..Table::COUNTS as u8 {
            for opponent in 0..Table::COUNTS as u8 {
                let mut made = Vec::new();
                for_each_block(Sides { mover, opponent }, |block| made.push(block));
                assert!(made == sorted[&[mover, opponent]], "{mover} against {opponent}");
            }
        }
    }
}
