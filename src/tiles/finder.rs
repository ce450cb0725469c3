//! [`Layout::locate`] for those who want only the index of a bit in a plane, billions of times.
//!
//! It has no branch, no bounds check and only four look-ups, so a loop over positions is vectorised.

use std::sync::LazyLock;

use super::orientations::quotient;
use super::rings::Oriented;
use super::{Classified, Layout, Rings, Sides};

/// Something for every `u16`.
type ByU16<T> = [T; 1 << 16];

/// By the opponent's points on a ring, as the high byte, and the mover's.
static BY_POINTS: LazyLock<Box<ByU16<Oriented>>> = LazyLock::new(|| {
    let classify = |[mover, opponent]: [u8; 2]| Rings::get().classify(Sides { mover, opponent });
    let all: Vec<Oriented> = (0..=u16::MAX).map(u16::to_le_bytes).map(classify).collect();
    all.try_into().expect("there is one for every u16")
});

pub struct BitFinder {
    by_points: &'static ByU16<Oriented>,
    /// By [`block_key`].
    first_tiles: Box<ByU16<u32>>,
}

impl BitFinder {
    pub(super) fn new(layout: &Layout) -> BitFinder {
        let mut first_tiles: Box<ByU16<u32>> =
            vec![0; 1 << 16].try_into().expect("there is one for every u16");
        for block in &layout.blocks {
            first_tiles[block_key(block.outer, block.middle)] = 8 * block.start;
        }
        BitFinder { by_points: &BY_POINTS, first_tiles }
    }

    #[inline(always)]
    pub fn classify(&self, [mover, opponent]: [u32; 2]) -> Classified {
        let outer = mover & 0xff | opponent << 8 & 0xff00;
        let middle = mover >> 8 & 0xff | opponent & 0xff00;
        let inner = mover >> 16 & 0xff | opponent >> 8 & 0xff00;
        let rings = self.by_points;
        Classified::of_rings(rings[outer as usize], rings[middle as usize], rings[inner as usize])
    }

    /// The largest plane has 1.3 billion bits.
    #[inline(always)]
    pub fn bit(&self, pieces: [u32; 2]) -> u32 {
        let Classified { outer, middle, inner } = self.classify(pieces);
        let first_tile = self.first_tiles[block_key(outer.class(), middle.orbit())];
        let tile = first_tile + outer.index() as u32 * inner.tiles_in_row() + inner.index() as u32;
        let g = quotient(middle.orientation() as u32, outer.orientation() as u32);
        let h = quotient(middle.orientation() as u32, inner.orientation() as u32);
        64 * tile + 8 * g + h
    }
}

#[inline(always)]
fn block_key(outer_class: u8, middle_orbit: u16) -> usize {
    ((u32::from(outer_class) << 10 | u32::from(middle_orbit)) & 0xffff) as usize
}
