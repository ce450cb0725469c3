//! NEON: a strip is four registers, and orienting the bits of its bytes is two nibble look-ups.

#![expect(unsafe_code)]

use std::arch::aarch64::*;

use super::simd::{NIBBLE_ORIENTATIONS, SECOND_TILE, Simd};
use crate::tiles::Strip;
use crate::tiles::orientations::{BitSwap, TRANSPOSE_SWAPS};

/// Exists only where [`detect`](Self::detect) has found the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

type Quarters = [uint8x16_t; 4];

#[inline(always)]
fn zip(a: Quarters, b: Quarters, combine: impl Fn(uint8x16_t, uint8x16_t) -> uint8x16_t) -> Quarters {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])]
}

impl Neon {
    pub fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }

    /// Transposes two rows of two tiles, and each tile.
    #[inline(always)]
    fn transpose_pair(self, upper: uint8x16_t, lower: uint8x16_t) -> [uint8x16_t; 2] {
        // SAFETY: `self` proves NEON.
        unsafe {
            let upper = vreinterpretq_u64_u8(upper);
            let lower = vreinterpretq_u64_u8(lower);
            [vzip1q_u64(upper, lower), vzip2q_u64(upper, lower)].map(|mut tiles| {
                for BitSwap { shift, mask } in TRANSPOSE_SWAPS {
                    let left = vdupq_n_s64(i64::from(shift));
                    let right = vdupq_n_s64(-i64::from(shift));
                    let swapped = vandq_u64(veorq_u64(tiles, vshlq_u64(tiles, right)), vdupq_n_u64(mask));
                    tiles = veorq_u64(tiles, veorq_u64(swapped, vshlq_u64(swapped, left)));
                }
                vreinterpretq_u8_u64(tiles)
            })
        }
    }
}

impl Simd for Neon {
    type Vector = Quarters;
    type Shuffle = uint8x16_t;
    /// The tables for the low and the high nibble.
    type Orientation = [uint8x16_t; 2];
    const HOLDS_ANY_ROW: bool = false;

    #[inline(always)]
    fn load(self, strip: &Strip) -> Quarters {
        bytemuck::must_cast(*strip)
    }

    #[inline(always)]
    fn store(self, vector: Quarters) -> Strip {
        bytemuck::must_cast(vector)
    }

    #[inline(always)]
    fn splat(self, tile: u64) -> Quarters {
        [bytemuck::must_cast([tile; 2]); 4]
    }

    #[inline(always)]
    fn and(self, a: Quarters, b: Quarters) -> Quarters {
        // SAFETY: `self` proves NEON.
        zip(a, b, |a, b| unsafe { vandq_u8(a, b) })
    }

    #[inline(always)]
    fn or(self, a: Quarters, b: Quarters) -> Quarters {
        // SAFETY: `self` proves NEON.
        zip(a, b, |a, b| unsafe { vorrq_u8(a, b) })
    }

    #[inline(always)]
    fn xor(self, a: Quarters, b: Quarters) -> Quarters {
        // SAFETY: `self` proves NEON.
        zip(a, b, |a, b| unsafe { veorq_u8(a, b) })
    }

    #[inline(always)]
    fn shuffle(self, sources: u64) -> uint8x16_t {
        bytemuck::must_cast([sources, sources | SECOND_TILE])
    }

    #[inline(always)]
    fn shuffle_bytes(self, vector: Quarters, shuffle: uint8x16_t) -> Quarters {
        // SAFETY: `self` proves NEON.
        zip(vector, [shuffle; 4], |tiles, sources| unsafe { vqtbl1q_u8(tiles, sources) })
    }

    #[inline(always)]
    fn orientation(self, orientation: u8) -> [uint8x16_t; 2] {
        bytemuck::must_cast(NIBBLE_ORIENTATIONS[usize::from(orientation % 8)])
    }

    #[inline(always)]
    fn orient_bits(self, vector: Quarters, [low, high]: [uint8x16_t; 2]) -> Quarters {
        // SAFETY: `self` proves NEON.
        vector.map(|bytes| unsafe {
            vorrq_u8(
                vqtbl1q_u8(low, vandq_u8(bytes, vdupq_n_u8(15))),
                vqtbl1q_u8(high, vshrq_n_u8::<4>(bytes)),
            )
        })
    }

    #[inline(always)]
    fn shuffle_tile(self, tile: u64, sources: u64) -> u64 {
        // SAFETY: `self` proves NEON.
        bytemuck::must_cast(unsafe { vtbl1_u8(vcreate_u8(tile), vcreate_u8(sources)) })
    }

    #[inline(always)]
    fn transpose(self, rows: [Quarters; 8]) -> [Quarters; 8] {
        let mut columns = rows;
        for down in 0..4 {
            for across in 0..4 {
                [columns[2 * across][down], columns[2 * across + 1][down]] =
                    self.transpose_pair(rows[2 * down][across], rows[2 * down + 1][across]);
            }
        }
        columns
    }
}
