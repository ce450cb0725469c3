//! A strip in registers, with operators, so that kernels read like plain code.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Simd;
use crate::tiles::{Strip, score};

/// 512 bits, one for each position of a strip.
///
/// An array of them is 512 numbers, *sliced*: element `n` holds bit `n` of every number. Comparing
/// and replacing those takes a few operations for each bit, and none for each position.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    pub(super) simd: S,
    pub(super) vector: S::Vector,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn load(simd: S, strip: &Strip) -> Self {
        Lanes { simd, vector: simd.load(strip) }
    }

    /// All bits set, or none.
    #[inline(always)]
    pub fn filled(simd: S, set: bool) -> Self {
        Lanes::splat(simd, u64::from(set).wrapping_neg())
    }

    /// The same tile eight times.
    #[inline(always)]
    pub fn splat(simd: S, tile: u64) -> Self {
        Lanes { simd, vector: simd.splat(tile) }
    }

    /// Strip `at` of each bit of a block of scores, lowest first.
    #[inline(always)]
    pub fn load_scores(simd: S, scores: &[Strip], at: usize) -> [Self; score::BITS] {
        let strips = scores.len() / score::BITS;
        let mut bits = [Lanes::filled(simd, false); score::BITS];
        for (bit, lanes) in bits.iter_mut().enumerate() {
            *lanes = Lanes::load(simd, &scores[bit * strips + at]);
        }
        bits
    }

    #[inline(always)]
    pub fn store_scores(bits: &[Self; score::BITS], scores: &mut [Strip], at: usize) {
        let strips = scores.len() / score::BITS;
        for (bit, lanes) in bits.iter().enumerate() {
            scores[bit * strips + at] = lanes.strip();
        }
    }

    /// Where scores are those of a loss or a draw.
    #[inline(always)]
    pub fn unwon(scores: &[Self; score::BITS]) -> Self {
        scores[score::BITS - 1]
    }

    /// Where scores are those of a loss: above a draw's, which has only its top bit set.
    #[inline(always)]
    pub fn lost(scores: &[Self; score::BITS]) -> Self {
        let mut any_low_bit = scores[0];
        for &bit in &scores[1..score::BITS - 1] {
            any_low_bit = any_low_bit | bit;
        }
        Lanes::unwon(scores) & any_low_bit
    }

    /// The bits of a number that is the same everywhere.
    #[inline(always)]
    pub fn number<const N: usize>(simd: S, number: u16) -> [Self; N] {
        let mut bits = [Lanes::filled(simd, false); N];
        for (bit, lanes) in bits.iter_mut().enumerate() {
            *lanes = Lanes::filled(simd, number >> bit & 1 == 1);
        }
        bits
    }

    /// Where number `a` is greater than `b`: the highest bit in which they differ decides.
    #[inline(always)]
    pub fn greater<const N: usize>(a: &[Self; N], b: &[Self; N]) -> Self {
        let mut greater = a[0] & !b[0];
        for bit in 1..N {
            greater = (a[bit] ^ b[bit]).select(a[bit], greater);
        }
        greater
    }

    /// Overwrites the numbers in `held` with those in `new`, wherever this is set.
    #[inline(always)]
    pub fn replace<const N: usize>(self, held: &mut [Self; N], new: &[Self; N]) {
        for bit in 0..N {
            held[bit] = self.select(new[bit], held[bit]);
        }
    }

    /// Each bit from one of two others, by whether it is set here.
    #[inline(always)]
    pub fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ (self & (if_set ^ if_clear))
    }

    #[inline(always)]
    pub fn strip(self) -> Strip {
        self.simd.store(self.vector)
    }

    /// A bit for each tile that is not empty.
    #[inline(always)]
    pub fn occupied(self) -> u8 {
        self.simd.nonzero_tiles(self.vector)
    }

    /// A bit for each byte that is not 0.
    #[inline(always)]
    pub fn nonzero_bytes(self) -> u64 {
        self.simd.nonzero_bytes(self.vector)
    }

    #[inline(always)]
    pub fn compress_bytes(self, mask: u64, out: &mut [u8; 64]) {
        self.simd.compress_bytes(self.vector, mask, out);
    }

    #[inline(always)]
    pub fn expand_bytes(simd: S, packed: &[u8; 64], mask: u64) -> Self {
        Lanes { simd, vector: simd.expand_bytes(packed, mask) }
    }

    #[inline(always)]
    pub(super) fn shuffle_bytes(self, shuffle: S::Shuffle) -> Self {
        Lanes { vector: self.simd.shuffle_bytes(self.vector, shuffle), ..self }
    }

    #[inline(always)]
    pub(super) fn orient_bits(self, orientation: S::Orientation) -> Self {
        Lanes { vector: self.simd.orient_bits(self.vector, orientation), ..self }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Lanes { vector: self.simd.$instruction(self.vector, other.vector), ..self }
            }
        }
    )*};
}
operators!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Lanes::filled(self.simd, true)
    }
}
