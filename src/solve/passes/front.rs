//! The positions that one ply settles.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::kernels::Kernel;
use crate::tiles::{Block, Layout, Spot, Strip};

/// Spots by unit.
pub type Lists = Vec<Vec<Spot>>;

/// A sparse pass costs about as much for each position of the front as a dense pass does for
/// this many tiles, as measured on the large tables.
const TILES_PER_POSITION: usize = 40;

/// What a pass looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    Loss,
}

/// The positions that one pass has settled.
#[derive(Default)]
pub struct Front {
    /// A first copy of each position; if not `complete`, only some, but the least among them.
    pub spots: Lists,
    pub complete: bool,
    /// The bits that a dense pass has set.
    pub bits: usize,
}

impl Front {
    pub fn none() -> Front {
        Front { complete: true, ..Front::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.spots.iter().all(Vec::is_empty)
    }

    /// Whether un-moving from each position beats a pass over the whole table.
    pub fn is_thin(&self, layout: &Layout, flying: bool) -> bool {
        // A flying side has several times the moves.
        self.complete
            && self.spots.iter().map(Vec::len).sum::<usize>() <= thin(layout) / if flying { 4 } else { 1 }
    }

    /// The points of the front's least position.
    pub fn example(&self, layout: &Layout) -> Option<[u32; 2]> {
        let (unit, spot) = layout
            .units
            .iter()
            .zip(&self.spots)
            .find_map(|(unit, spots)| Some((unit, *spots.iter().min()?)))?;
        Some(layout.blocks_of(unit)[spot.block()].pieces(layout.rings, spot))
    }

    pub fn absorb(&mut self, other: Front) {
        self.spots.resize(self.spots.len().max(other.spots.len()), Vec::new());
        self.spots.iter_mut().zip(other.spots).for_each(|(own, other)| own.extend(other));
        self.complete &= other.complete;
        self.bits += other.bits;
    }
}

/// The most positions of a thin front.
fn thin(layout: &Layout) -> usize {
    layout.strips() * 16 / TILES_PER_POSITION
}

/// Lists what a dense pass settles, for as long as the front may still turn out thin.
pub struct Lister {
    kernel: Kernel,
    layout: &'static Layout,
    most_bits: usize,
    bits: AtomicUsize,
}

impl Lister {
    /// With `always`, it lists a front of any size.
    pub fn new(kernel: Kernel, layout: &'static Layout, always: bool) -> Lister {
        // Symmetric rings give a position one and a half bits, on average.
        let most_bits = if always { usize::MAX } else { thin(layout) * 3 / 2 };
        Lister { kernel, layout, most_bits, bits: AtomicUsize::new(0) }
    }

    /// `settled` must have its padding clear.
    pub fn list(&self, block: &Block, settled: &[Strip]) -> Vec<Spot> {
        self.kernel.vectorise(
            #[inline(always)]
            || {
                let tiles = Strip::tiles(settled);
                let bits = tiles.iter().map(|tile| tile.count_ones() as usize).sum::<usize>();
                if bits == 0 {
                    return Vec::new();
                }
                // Relaxed: only the sum matters, and it is read after the threads have joined.
                if self.bits.fetch_add(bits, Ordering::Relaxed) + bits > self.most_bits {
                    let first = tiles.iter().position(|&tile| tile != 0).unwrap_or(0);
                    let columns = 8 * block.shape.strips_in_row();
                    return vec![Spot::new(
                        block,
                        first / columns,
                        first % columns,
                        tiles[first].trailing_zeros() as usize,
                    )];
                }
                let mut spots = Vec::with_capacity(bits);
                block.for_each_set(
                    self.layout.rings,
                    settled,
                    #[inline(always)]
                    |spot| spots.push(spot),
                );
                spots
            },
        )
    }

    /// Takes the lists by unit and block.
    pub fn finish(self, lists: Vec<Vec<Vec<Spot>>>) -> Front {
        let bits = self.bits.into_inner();
        Front {
            spots: lists.into_par_iter().map(|blocks| blocks.concat()).collect(),
            complete: bits <= self.most_bits,
            bits,
        }
    }
}
