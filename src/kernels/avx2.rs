//! AVX2: a strip is two registers, and orienting the bits of its bytes is two nibble look-ups.

#![expect(unsafe_code)]

use std::arch::x86_64::*;

use super::simd::{NIBBLE_ORIENTATIONS, SECOND_TILE, Simd};
use crate::tiles::Strip;

/// Exists only where [`detect`](Self::detect) has found the instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

type Halves = [__m256i; 2];

impl Avx2 {
    /// Looks for the features that `dispatch!` enables.
    pub fn detect() -> Option<Avx2> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Avx2(()))
    }

    /// Transposes four rows of four tiles, and each tile.
    ///
    /// Exchanging bits between two registers takes half the work of doing so within each. So the bits
    /// of `g` go one by one from a byte's place to the choice of a register, trade places there with
    /// a bit of `h`, and that goes into the byte's place. In bits of the row `r` and the column `c`:
    ///
    /// ```text
    ///                        register   half   byte in it     bit
    /// at first               r1 r0      c1     c0 g2 g1 g0    h2 h1 h0
    /// interleaved twice      c0 g2      c1     g1 g0 r1 r0    h2 h1 h0
    /// swapped, interleaved   c0 g1      c1     g0 r1 r0 h2    g2 h1 h0
    /// and twice more         c0 r1      c1     r0 h2 h1 h0    g2 g1 g0
    /// halves exchanged       c1 c0      r1     r0 h2 h1 h0    g2 g1 g0
    /// ```
    #[inline(always)]
    fn transpose_quarter(self, rows: [__m256i; 4]) -> [__m256i; 4] {
        let even_rows = self.interleave([rows[0], rows[2]]);
        let odd_rows = self.interleave([rows[1], rows[3]]);
        let mut columns = rows;
        for c0 in 0..2 {
            let mut pair = self.interleave([even_rows[c0], odd_rows[c0]]);
            pair = self.interleave(self.swap_bits::<4>(pair, 0x0f));
            pair = self.interleave(self.swap_bits::<2>(pair, 0x33));
            pair = self.interleave(self.swap_bits::<1>(pair, 0x55));
            // SAFETY: `self` proves AVX2.
            unsafe {
                columns[c0] = _mm256_permute2x128_si256::<0x20>(pair[0], pair[1]);
                columns[2 + c0] = _mm256_permute2x128_si256::<0x31>(pair[0], pair[1]);
            }
        }
        columns
    }

    /// Takes bytes from two registers in turn: those in the low eight of each half, and then the high.
    #[inline(always)]
    fn interleave(self, [first, second]: [__m256i; 2]) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(first, second), _mm256_unpackhi_epi8(first, second)] }
    }

    /// Exchanges the bits of the second register under `mask` with those of the first `SHIFT` places higher.
    #[inline(always)]
    fn swap_bits<const SHIFT: i32>(self, [first, second]: [__m256i; 2], mask: i8) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let differing = _mm256_xor_si256(_mm256_srli_epi16::<SHIFT>(first), second);
            let swapped = _mm256_and_si256(differing, _mm256_set1_epi8(mask));
            [_mm256_xor_si256(first, _mm256_slli_epi16::<SHIFT>(swapped)), _mm256_xor_si256(second, swapped)]
        }
    }
}

impl Simd for Avx2 {
    type Vector = Halves;
    type Shuffle = __m256i;
    /// The tables for the low and the high nibble.
    type Orientation = [__m256i; 2];
    const HOLDS_ANY_ROW: bool = false;

    #[inline(always)]
    fn load(self, strip: &Strip) -> Halves {
        bytemuck::must_cast(*strip)
    }

    #[inline(always)]
    fn store(self, vector: Halves) -> Strip {
        bytemuck::must_cast(vector)
    }

    #[inline(always)]
    fn splat(self, tile: u64) -> Halves {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_set1_epi64x(tile as i64); 2] }
    }

    #[inline(always)]
    fn and(self, a: Halves, b: Halves) -> Halves {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Halves, b: Halves) -> Halves {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn xor(self, a: Halves, b: Halves) -> Halves {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_xor_si256(a[0], b[0]), _mm256_xor_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn shuffle(self, sources: u64) -> __m256i {
        self.or(self.splat(sources), [bytemuck::must_cast([0, SECOND_TILE, 0, SECOND_TILE]); 2])[0]
    }

    #[inline(always)]
    fn shuffle_bytes(self, vector: Halves, shuffle: __m256i) -> Halves {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_shuffle_epi8(vector[0], shuffle), _mm256_shuffle_epi8(vector[1], shuffle)] }
    }

    #[inline(always)]
    fn orientation(self, orientation: u8) -> [__m256i; 2] {
        let [low, high]: [__m128i; 2] =
            bytemuck::must_cast(NIBBLE_ORIENTATIONS[usize::from(orientation % 8)]);
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_broadcastsi128_si256(low), _mm256_broadcastsi128_si256(high)] }
    }

    #[inline(always)]
    fn orient_bits(self, mut vector: Halves, [low, high]: [__m256i; 2]) -> Halves {
        for half in &mut vector {
            // SAFETY: `self` proves AVX2.
            unsafe {
                let nibble = _mm256_set1_epi8(15);
                let from_low = _mm256_shuffle_epi8(low, _mm256_and_si256(*half, nibble));
                let from_high =
                    _mm256_shuffle_epi8(high, _mm256_and_si256(_mm256_srli_epi16::<4>(*half), nibble));
                *half = _mm256_or_si256(from_low, from_high);
            }
        }
        vector
    }

    #[inline(always)]
    fn transpose(self, rows: [Halves; 8]) -> [Halves; 8] {
        // Spelt out, since a loop is not unrolled and then copies both arrays through memory.
        let [a, b, c, d, e, f, g, h] = rows;
        let upper_left = self.transpose_quarter([a[0], b[0], c[0], d[0]]);
        let lower_left = self.transpose_quarter([e[0], f[0], g[0], h[0]]);
        let upper_right = self.transpose_quarter([a[1], b[1], c[1], d[1]]);
        let lower_right = self.transpose_quarter([e[1], f[1], g[1], h[1]]);
        std::array::from_fn(|column| match column {
            0..4 => [upper_left[column], lower_left[column]],
            _ => [upper_right[column - 4], lower_right[column - 4]],
        })
    }

    #[inline(always)]
    fn nonzero_tiles(self, vector: Halves) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(
                vector[0],
                _mm256_setzero_si256(),
            )));
            let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(
                vector[1],
                _mm256_setzero_si256(),
            )));
            !(low | high << 4) as u8
        }
    }

    #[inline(always)]
    fn nonzero_bytes(self, vector: Halves) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector[0], zero));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector[1], zero));
            !(u64::from(low as u32) | u64::from(high as u32) << 32)
        }
    }

    #[inline(always)]
    fn shuffle_tile(self, tile: u64, sources: u64) -> u64 {
        // SAFETY: `self` proves AVX2, which includes SSSE3.
        unsafe {
            _mm_cvtsi128_si64(_mm_shuffle_epi8(
                _mm_cvtsi64_si128(tile as i64),
                _mm_cvtsi64_si128(sources as i64),
            )) as u64
        }
    }

    #[inline(always)]
    fn extract_bits(self, tile: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(tile, mask) }
    }

    #[inline(always)]
    fn deposit_bits(self, packed: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(packed, mask) }
    }
}
