//! The positions that one ply settles.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::kernels::Kernel;
use crate::tiles::{Block, Layout, Spot, Strip};

/// Spots by unit.
pub type Lists = Vec<Vec<Spot>>;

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

    /// Whether un-moving from each position, in search of `goal`, beats a pass over the whole table.
    pub fn is_thin(&self, layout: &Layout, goal: Goal, flying: bool) -> bool {
        // A flying side has several times the moves.
        self.complete
            && self.spots.iter().map(Vec::len).sum::<usize>()
                <= thin(layout, goal) / if flying { 3 } else { 1 }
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

/// The most positions of a front that is thin for the pass that seeks `goal`: where the two kinds
/// of pass were measured to break even. A loss costs more, as every other move must be checked.
fn thin(layout: &Layout, goal: Goal) -> usize {
    layout.strips() / if goal == Goal::Win { 3 } else { 10 }
}

/// Lists what a dense pass settles, for as long as the front may still turn out thin.
pub struct Lister {
    kernel: Kernel,
    most_bits: usize,
    bits: AtomicUsize,
}

impl Lister {
    /// With `always`, it lists a front of any size.
    pub fn new(kernel: Kernel, layout: &Layout, goal: Goal, always: bool) -> Lister {
        let next_goal = if goal == Goal::Win { Goal::Loss } else { Goal::Win };
        // Symmetric rings give a position one and a half bits, on average.
        let most_bits = if always { usize::MAX } else { thin(layout, next_goal) * 3 / 2 };
        Lister { kernel, most_bits, bits: AtomicUsize::new(0) }
    }

    /// `settled` must have its padding clear.
    pub fn list(&self, block: &Block, settled: &[Strip]) -> Vec<Spot> {
        let (tiles, bits) = (Strip::tiles(settled), self.kernel.count(settled));
        // Relaxed: only the sum matters, and it is read after the threads have joined.
        if self.bits.fetch_add(bits, Ordering::Relaxed) + bits <= self.most_bits {
            return self.kernel.list(block, settled);
        }
        let columns = 8 * block.shape.strips_in_row();
        let first = tiles.iter().position(|&tile| tile != 0);
        first
            .map(|at| Spot::new(block, at / columns, at % columns, tiles[at].trailing_zeros() as usize))
            .into_iter()
            .collect()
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
