//! The square's eight symmetries, here called orientations, as a group. Orientation 0 is the identity.
//!
//! `g·h` is `h` and then `g`, and `g·ring` is a ring's points under `g`. [`orient_point`] says which
//! number is which.

use crate::game::board::orient_point;

/// `PRODUCT[g][h]` is `g·h`.
pub const PRODUCT: [[u8; 8]; 8] = {
    let mut product = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 8 {
        let g = entry / 64;
        let h = entry / 8 % 8;
        let candidate = entry % 8;
        // The images of two neighbouring points fix an orientation.
        if orient_point(candidate, 0) == orient_point(g, orient_point(h, 0))
            && orient_point(candidate, 1) == orient_point(g, orient_point(h, 1))
        {
            product[g][h] = candidate as u8;
        }
        entry += 1;
    }
    product
};

/// `QUOTIENT[j][g]` is `j⁻¹·g`: what `g` becomes when the board is oriented so as to undo `j`.
pub const QUOTIENT: [[u8; 8]; 8] = {
    let mut quotient = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 {
        let j = entry / 8;
        let h = entry % 8;
        quotient[j][PRODUCT[j][h] as usize] = h as u8;
        entry += 1;
    }
    quotient
};

/// [`QUOTIENT`] by arithmetic, which can be vectorised. Reflections add up, and rotations too, but
/// the other way round if `j` reflects.
#[inline(always)]
pub fn quotient(j: u32, g: u32) -> u32 {
    let rotation = if j & 4 == 0 { g.wrapping_sub(j) } else { j.wrapping_sub(g) };
    (j ^ g) & 4 | rotation & 3
}

/// `BYTE_SOURCES[j][k]` holds `j⁻¹·g·k` in byte `g`: the byte of a source tile that a move reads
/// when it takes the middle ring to `j·m` and the outer ring to `k·o`.
pub const BYTE_SOURCES: [[u64; 8]; 8] = {
    let mut sources = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 8 {
        let j = entry / 64;
        let k = entry / 8 % 8;
        let g = entry % 8;
        sources[j][k] |= (QUOTIENT[j][PRODUCT[g][k] as usize] as u64) << (8 * g);
        entry += 1;
    }
    sources
};

/// Bit 0 of every byte. Multiplying by it copies a byte to all eight.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The tile whose bytes `g` are full for the orientations that pass `test`, and empty for the others.
pub fn bytes_where(test: impl Fn(usize) -> bool) -> u64 {
    (0..8).filter(|&g| test(g)).map(|g| 0xff << (8 * g)).sum()
}

/// Exchanges the bits under `mask` with those `shift` places higher.
#[derive(Clone, Copy)]
pub struct BitSwap {
    pub shift: u32,
    pub mask: u64,
}

/// A tile is a matrix of 8 by 8 bits. These transpose its squares of 2 by 2 bits, then those
/// squares within each quarter, and then the quarters.
pub const TRANSPOSE_SWAPS: [BitSwap; 3] = [
    BitSwap { shift: 7, mask: 0x00aa_00aa_00aa_00aa },
    BitSwap { shift: 14, mask: 0x0000_cccc_0000_cccc },
    BitSwap { shift: 28, mask: 0x0000_0000_f0f0_f0f0 },
];

/// Exchanges `g` and `h` in a tile, which exchanges the outer and inner rings.
#[inline(always)]
pub fn transpose(mut tile: u64) -> u64 {
    for BitSwap { shift, mask } in TRANSPOSE_SWAPS {
        let differing = (tile ^ tile >> shift) & mask;
        tile ^= differing ^ differing << shift;
    }
    tile
}
