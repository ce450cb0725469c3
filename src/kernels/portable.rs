//! The kernel for any processor: shifts and masks on plain integers.

use super::Simd;
use crate::tiles::Strip;
use crate::tiles::orientations::{EACH_BYTE, QUOTIENT, transpose};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Simd for Portable {
    type Vector = Strip;
    type Shuffle = [u8; 8];
    type Orientation = [u8; 8];
    const HOLDS_ANY_ROW: bool = false;

    #[inline(always)]
    fn load(self, strip: &Strip) -> Strip {
        *strip
    }

    #[inline(always)]
    fn store(self, vector: Strip) -> Strip {
        vector
    }

    #[inline(always)]
    fn splat(self, tile: u64) -> Strip {
        Strip([tile; 8])
    }

    #[inline(always)]
    fn and(self, a: Strip, b: Strip) -> Strip {
        Strip(std::array::from_fn(|lane| a.0[lane] & b.0[lane]))
    }

    #[inline(always)]
    fn or(self, a: Strip, b: Strip) -> Strip {
        Strip(std::array::from_fn(|lane| a.0[lane] | b.0[lane]))
    }

    #[inline(always)]
    fn xor(self, a: Strip, b: Strip) -> Strip {
        Strip(std::array::from_fn(|lane| a.0[lane] ^ b.0[lane]))
    }

    #[inline(always)]
    fn shuffle(self, sources: u64) -> [u8; 8] {
        sources.to_le_bytes()
    }

    fn shuffle_bytes(self, vector: Strip, sources: [u8; 8]) -> Strip {
        gather(&vector, sources, 8, 0xff)
    }

    #[inline(always)]
    fn orientation(self, orientation: u8) -> [u8; 8] {
        QUOTIENT[usize::from(orientation)]
    }

    fn orient_bits(self, vector: Strip, sources: [u8; 8]) -> Strip {
        gather(&vector, sources, 1, EACH_BYTE)
    }

    #[inline(always)]
    fn shuffle_tile(self, tile: u64, sources: u64) -> u64 {
        let bytes = tile.to_le_bytes();
        u64::from_le_bytes(
            sources.to_le_bytes().map(|from| if from < 8 { bytes[usize::from(from)] } else { 0 }),
        )
    }

    fn transpose(self, rows: [Strip; 8]) -> [Strip; 8] {
        std::array::from_fn(|column| Strip(std::array::from_fn(|row| transpose(rows[row].0[column]))))
    }
}

/// In each tile, field `n` comes from field `sources[n]`. Fields are `mask` shifted by `step` bits.
#[inline(always)]
fn gather(vector: &Strip, sources: [u8; 8], step: usize, mask: u64) -> Strip {
    let mut gathered = Strip::EMPTY;
    for (to, from) in sources.into_iter().enumerate().filter(|&(_, from)| from < 8) {
        for (tile, source) in gathered.0.iter_mut().zip(&vector.0) {
            *tile |= (source >> (step * usize::from(from)) & mask) << (step * to);
        }
    }
    gathered
}
