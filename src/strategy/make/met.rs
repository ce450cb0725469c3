//! The positions of a table that a walk has met, as a bit each.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::game::Table;
use crate::kernels::{Kernel, atomic_tiles, dispatch, prefetch};
use crate::strategy::arrangement::Arrangement;
use crate::tiles::{Layout, Strip};

/// Relaxed ordering is enough for the bits: they guard no other data, and however the threads race,
/// just one of them is the first to set each.
pub struct Met<'a> {
    layout: &'static Layout,
    tiles: &'a [AtomicU64],
}

impl<'a> Met<'a> {
    /// None yet, in the strips of a plane of the table, whose mover we are.
    pub fn new(table: Table, strips: &'a mut [Strip]) -> Met<'a> {
        strips.fill(Strip::EMPTY);
        Met { layout: Layout::of(table), tiles: atomic_tiles(strips) }
    }

    /// Meets some positions, and gives the least image of each that was not met before.
    ///
    /// A position with a symmetric ring has several bits, and that of its least image decides. But
    /// most positions were met before, and the bit that is nearest to hand says so for less.
    pub fn meet(&self, kernel: Kernel, positions: &[Arrangement]) -> Vec<Arrangement> {
        let finder = self.layout.bit_finder();
        dispatch!(kernel, _simd => {
            let mut bits = vec![0; positions.len()];
            for (bit, position) in bits.iter_mut().zip(positions) {
                *bit = finder.bit([position.ours(), position.theirs()]);
                prefetch(self.tile(*bit));
            }

            // Those not known to be met move to the front, with no branch to guess wrongly.
            let mut unknown = positions.to_vec();
            let mut count = 0;
            for (index, &position) in positions.iter().enumerate() {
                let bit = bits[index];
                (unknown[count], bits[count]) = (position, bit);
                count += usize::from(!self.has(bit));
            }
            unknown.truncate(count);
            for position in &mut unknown {
                *position = position.least();
            }

            let mut fresh = Vec::with_capacity(count);
            for (&least, &nearest_bit) in unknown.iter().zip(&bits) {
                let deciding_bit = finder.bit([least.ours(), least.theirs()]);
                if self.insert(deciding_bit) {
                    fresh.push(least);
                }
                if nearest_bit != deciding_bit {
                    self.insert(nearest_bit);
                }
            }
            fresh
        })
    }

    #[inline(always)]
    fn tile(&self, bit: u32) -> &AtomicU64 {
        &self.tiles[bit as usize / 64]
    }

    #[inline(always)]
    fn has(&self, bit: u32) -> bool {
        self.tile(bit).load(Ordering::Relaxed) >> (bit % 64) & 1 == 1
    }

    /// Sets a bit, and tells whether it was clear.
    #[inline(always)]
    fn insert(&self, bit: u32) -> bool {
        let mask = 1 << (bit % 64);
        self.tile(bit).fetch_or(mask, Ordering::Relaxed) & mask == 0
    }
}
