//! Simple walks over the strips of a block.

use super::{Kernel, Lanes, Simd, dispatch};
use crate::game::board::bits;
use crate::tiles::{Block, Rings, Rows, Shape, Spot, Strip};

impl Kernel {
    pub fn invert(self, strips: &mut [Strip]) {
        dispatch!(self, _simd => for tile in Strip::tiles_mut(strips) {
            *tile = !*tile;
        });
    }

    /// Clears the bits that are set in `others`.
    pub fn subtract(self, strips: &mut [Strip], others: &[Strip]) {
        dispatch!(self, _simd => for (tile, other) in Strip::tiles_mut(strips).iter_mut().zip(Strip::tiles(others)) {
            *tile &= !other;
        });
    }

    pub fn count(self, strips: &[Strip]) -> usize {
        dispatch!(self, _simd => {
            let mut count = 0;
            for tile in Strip::tiles(strips) {
                count += tile.count_ones() as usize;
            }
            count
        })
    }

    /// The rows and the columns that have a bit set, in a block with clear padding.
    pub fn occupied_lines(self, shape: Shape, strips: &[Strip]) -> [Rows; 2] {
        dispatch!(self, simd => {
            let (mut rows, mut by_strip) = (0, [0; size_of::<Rows>()]);
            for (row, strips) in strips.chunks_exact(shape.strips_in_row()).take(shape.rows.into()).enumerate() {
                let mut any = 0;
                for (strip, columns) in strips.iter().zip(&mut by_strip) {
                    let occupied = Lanes::load(simd, strip).occupied();
                    (any, *columns) = (any | occupied, *columns | occupied);
                }
                rows |= Rows::from(any != 0) << row;
            }
            [rows, Rows::from_le_bytes(by_strip)]
        })
    }

    /// The first copy of every position that is set in a block with clear padding, in order.
    pub fn list(self, block: &Block, strips: &[Strip]) -> Vec<Spot> {
        match self.count(strips) {
            0 => Vec::new(),
            most => dispatch!(self, simd => list(simd, block, strips, most)),
        }
    }
}

#[inline(always)]
fn list<S: Simd>(simd: S, block: &Block, strips: &[Strip], most: usize) -> Vec<Spot> {
    /// A tile's first few bits are written whether it has them or not, which beats a branch.
    const BLIND: usize = 4;
    let (rings, mut spots, mut length) = (Rings::get(), vec![Spot::default(); most + BLIND], 0);
    let stride = block.shape.strips_in_row();
    for (group, strips) in strips.chunks_exact(8).enumerate() {
        let mut occupied = 0u64;
        for (index, strip) in strips.iter().enumerate() {
            occupied |= u64::from(Lanes::load(simd, strip).occupied()) << (8 * index);
        }
        for tile in bits(occupied) {
            let strip = (8 * group + tile / 8) as u16;
            let (row, column) =
                (usize::from(strip / stride as u16), 8 * usize::from(strip % stride as u16) + tile % 8);
            let mut set = Strip::tiles(strips)[tile] & block.first_copies(rings, row, column);
            let (mut at, end) = (length, length + set.count_ones() as usize);
            while at < end {
                for spot in &mut spots[at..at + BLIND] {
                    *spot = Spot::new(block, row, column, set.trailing_zeros() as usize);
                    set &= set.wrapping_sub(1);
                }
                at += BLIND;
            }
            length = end;
        }
    }
    spots.truncate(length);
    spots
}

/// Asks for a cache line, so that it is there when the work gets to it. Any address will do.
#[inline(always)]
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), expect(unsafe_code))]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults or changes memory.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults or changes memory.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _address, options(nostack, preserves_flags, readonly));
    }
}
