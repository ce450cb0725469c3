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
    pub fn classify(&self, pieces: [u32; 2]) -> Classified {
        self.classify_rings(ring_points(pieces))
    }

    /// The largest plane has 1.3 billion bits.
    #[inline(always)]
    pub fn bit(&self, pieces: [u32; 2]) -> u32 {
        self.bit_of(self.classify(pieces))
    }

    /// [`bit`](Self::bit) for the first `count` positions.
    #[inline(always)]
    pub fn bits<const N: usize>(
        &self,
        movers: &[u32; N],
        opponents: &[u32; N],
        count: usize,
        bits: &mut [u32; N],
    ) {
        // Whole vectors save the slow loop for the rest, and any points will do.
        let count = count.next_multiple_of(16).min(N);
        // In one loop with the look-ups, these would become addresses of twice the width.
        let mut points = [[0; N]; 3];
        for index in 0..count {
            [points[0][index], points[1][index], points[2][index]] =
                ring_points([movers[index], opponents[index]]);
        }
        for index in 0..count {
            bits[index] =
                self.bit_of(self.classify_rings([points[0][index], points[1][index], points[2][index]]));
        }
    }

    #[inline(always)]
    fn classify_rings(&self, [first, middle, last]: [u16; 3]) -> Classified {
        let rings = self.by_points;
        Classified::of_rings(rings[usize::from(first)], rings[usize::from(middle)], rings[usize::from(last)])
    }

    #[inline(always)]
    fn bit_of(&self, Classified { outer, middle, inner }: Classified) -> u32 {
        let first_tile = self.first_tiles[block_key(outer.class(), middle.orbit())];
        let tile = first_tile + outer.index() as u32 * inner.tiles_in_row() + inner.index() as u32;
        let g = quotient(middle.orientation() as u32, outer.orientation() as u32);
        let h = quotient(middle.orientation() as u32, inner.orientation() as u32);
        64 * tile + 8 * g + h
    }
}

/// Each ring's index in [`BY_POINTS`].
#[inline(always)]
fn ring_points([mover, opponent]: [u32; 2]) -> [u16; 3] {
    let outer = mover & 0xff | opponent << 8;
    let middle = mover >> 8 & 0xff | opponent & 0xff00;
    let inner = mover >> 16 & 0xff | opponent >> 8 & 0xff00;
    [outer as u16, middle as u16, inner as u16]
}

#[inline(always)]
fn block_key(outer_class: u8, middle_orbit: u16) -> usize {
    ((u32::from(outer_class) << 10 | u32::from(middle_orbit)) & 0xffff) as usize
}
