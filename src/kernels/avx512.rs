//! AVX-512 with GFNI: a strip is one register, and orienting the bits of its bytes one instruction.

#![expect(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::simd::{SECOND_TILE, Simd};
use crate::tiles::Strip;
use crate::tiles::orientations::QUOTIENT;

/// Exists only where [`detect`](Self::detect) has found the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

/// For each orientation, the GFNI matrix whose byte `7 - h` picks the source of bit `h`.
const MATRICES: [u64; 8] = {
    let mut matrices = [0; 8];
    let mut entry = 0;
    while entry < 64 {
        let orientation = entry / 8;
        let h = entry % 8;
        matrices[orientation] |= 1 << QUOTIENT[orientation][h] << (8 * (7 - h));
        entry += 1;
    }
    matrices
};

impl Avx512 {
    /// Looks for the features that `dispatch!` enables.
    pub fn detect() -> Option<Avx512> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| found).map(Avx512)
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;
    type Shuffle = __m512i;
    type Orientation = __m512i;
    const HOLDS_ANY_ROW: bool = true;

    #[inline(always)]
    fn load(self, strip: &Strip) -> __m512i {
        bytemuck::must_cast(*strip)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Strip {
        bytemuck::must_cast(vector)
    }

    #[inline(always)]
    fn splat(self, tile: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi64(tile as i64) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn shuffle(self, sources: u64) -> __m512i {
        const PAIRS: Strip = Strip([0, SECOND_TILE, 0, SECOND_TILE, 0, SECOND_TILE, 0, SECOND_TILE]);
        self.or(self.splat(sources), self.load(&PAIRS))
    }

    #[inline(always)]
    fn shuffle_bytes(self, vector: __m512i, shuffle: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512BW.
        unsafe { _mm512_shuffle_epi8(vector, shuffle) }
    }

    #[inline(always)]
    fn orientation(self, orientation: u8) -> __m512i {
        self.splat(MATRICES[usize::from(orientation % 8)])
    }

    #[inline(always)]
    fn orient_bits(self, vector: __m512i, matrix: __m512i) -> __m512i {
        // SAFETY: `self` proves GFNI and AVX-512F.
        unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(vector, matrix) }
    }

    #[inline(always)]
    fn transpose(self, mut rows: [__m512i; 8]) -> [__m512i; 8] {
        // Each round interleaves the first four rows with the last four, and three sort the tiles.
        let low = self.load(&Strip([0, 8, 1, 9, 2, 10, 3, 11]));
        let high = self.load(&Strip([4, 12, 5, 13, 6, 14, 7, 15]));
        for _ in 0..3 {
            let before = rows;
            for pair in 0..4 {
                // SAFETY: `self` proves AVX-512F.
                unsafe {
                    rows[2 * pair] = _mm512_permutex2var_epi64(before[pair], low, before[pair + 4]);
                    rows[2 * pair + 1] = _mm512_permutex2var_epi64(before[pair], high, before[pair + 4]);
                }
            }
        }
        // A tile with its bytes reversed, used as the matrix on the eight unit vectors, transposes.
        let reverse = self.shuffle(0x0001_0203_0405_0607);
        let units = self.splat(0x8040_2010_0804_0201);
        for row in &mut rows {
            *row = self.orient_bits(units, self.shuffle_bytes(*row, reverse));
        }
        rows
    }

    #[inline(always)]
    fn nonzero_tiles(self, vector: __m512i) -> u8 {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_test_epi64_mask(vector, vector) }
    }

    #[inline(always)]
    fn nonzero_bytes(self, vector: __m512i) -> u64 {
        // SAFETY: `self` proves AVX-512BW.
        unsafe { _mm512_test_epi8_mask(vector, vector) }
    }

    #[inline(always)]
    fn compress_bytes(self, vector: __m512i, mask: u64, out: &mut [u8; 64]) {
        // SAFETY: `self` proves AVX-512 VBMI2.
        *out = bytemuck::must_cast(unsafe { _mm512_maskz_compress_epi8(mask, vector) });
    }

    #[inline(always)]
    fn expand_bytes(self, packed: &[u8; 64], mask: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512 VBMI2.
        unsafe { _mm512_maskz_expand_epi8(mask, bytemuck::must_cast(*packed)) }
    }

    #[inline(always)]
    fn shuffle_tile(self, tile: u64, sources: u64) -> u64 {
        self.0.shuffle_tile(tile, sources)
    }

    #[inline(always)]
    fn extract_bits(self, tile: u64, mask: u64) -> u64 {
        self.0.extract_bits(tile, mask)
    }

    #[inline(always)]
    fn deposit_bits(self, packed: u64, mask: u64) -> u64 {
        self.0.deposit_bits(packed, mask)
    }
}
