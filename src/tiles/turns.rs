//! The square's eight symmetries, here called turns, as a group. Turn 0 is the identity.

use crate::game::board::turn_point;

/// `PRODUCT[g][h]` is the turn that does `h` and then `g`.
pub const PRODUCT: [[u8; 8]; 8] = {
    let mut product = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 8 {
        let (g, h, candidate) = (entry / 64, entry / 8 % 8, entry % 8);
        // The images of two neighbouring points fix a turn.
        if turn_point(candidate, 0) == turn_point(g, turn_point(h, 0))
            && turn_point(candidate, 1) == turn_point(g, turn_point(h, 1))
        {
            product[g][h] = candidate as u8;
        }
        entry += 1;
    }
    product
};

/// `QUOTIENT[j][g]` is `j⁻¹·g`.
pub const QUOTIENT: [[u8; 8]; 8] = {
    let mut quotient = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 {
        let (j, h) = (entry / 8, entry % 8);
        quotient[j][PRODUCT[j][h] as usize] = h as u8;
        entry += 1;
    }
    quotient
};

/// `BYTE_SOURCES[j][k]` holds `j⁻¹·g·k` in byte `g`: the byte of a source tile that a move reads
/// when it takes the middle ring to `j·m` and the outer ring to `k·o`.
pub const BYTE_SOURCES: [[u64; 8]; 8] = {
    let mut sources = [[0; 8]; 8];
    let mut entry = 0;
    while entry < 8 * 8 * 8 {
        let (j, k, g) = (entry / 64, entry / 8 % 8, entry % 8);
        sources[j][k] |= (QUOTIENT[j][PRODUCT[g][k] as usize] as u64) << (8 * g);
        entry += 1;
    }
    sources
};

/// Bit 0 of every byte. Multiplying by it copies a byte to all eight.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The tile whose bytes `g` are full for the turns that pass `test`, and empty for the others.
pub fn bytes_where(test: impl Fn(usize) -> bool) -> u64 {
    (0..8).filter(|&g| test(g)).map(|g| 0xff << (8 * g)).sum()
}

/// Exchanges `g` and `h` in a tile, which exchanges the outer and inner rings.
#[inline(always)]
pub const fn transpose(mut tile: u64) -> u64 {
    let mut step = 0;
    while step < TRANSPOSE_STEPS.len() {
        let (shift, mask) = TRANSPOSE_STEPS[step];
        let swapped = (tile ^ tile >> shift) & mask;
        tile ^= swapped ^ swapped << shift;
        step += 1;
    }
    tile
}

/// Each step swaps the bits under its mask with those `shift` places higher.
pub const TRANSPOSE_STEPS: [(u32, u64); 3] =
    [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
