//! The vector interface: all that a new instruction set has to supply.

use crate::game::board::bits;
use crate::tiles::Strip;
use crate::tiles::orientations::{EACH_BYTE, QUOTIENT};

/// Operations on a strip held in registers. A value of an implementing type proves that the
/// processor has the instructions, which is what makes these methods safe.
pub trait Simd: Copy {
    type Vector: Copy;
    /// A prepared [`shuffle_bytes`](Self::shuffle_bytes).
    type Shuffle: Copy;
    /// A prepared [`orient_bits`](Self::orient_bits).
    type Orientation: Copy;
    /// Whether the registers hold even the longest row of a block, beside what a move needs.
    const HOLDS_ANY_ROW: bool;

    fn load(self, strip: &Strip) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Strip;
    fn splat(self, tile: u64) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Byte `g` of `sources` says which byte of a tile goes to `g`; with its high bit set, none.
    fn shuffle(self, sources: u64) -> Self::Shuffle;
    fn shuffle_bytes(self, vector: Self::Vector, shuffle: Self::Shuffle) -> Self::Vector;

    /// Bit `h` of every byte comes from bit `orientation⁻¹·h`.
    fn orientation(self, orientation: u8) -> Self::Orientation;
    fn orient_bits(self, vector: Self::Vector, orientation: Self::Orientation) -> Self::Vector;

    /// Transposes eight rows of eight tiles, and each tile as a matrix of bits.
    fn transpose(self, rows: [Self::Vector; 8]) -> [Self::Vector; 8];

    /// A bit for each tile that is not 0.
    #[inline(always)]
    fn nonzero_tiles(self, vector: Self::Vector) -> u8 {
        nonzero_in_tile(self.nonzero_bytes(vector))
    }

    /// A bit for each of the 64 bytes that is not 0.
    #[inline(always)]
    fn nonzero_bytes(self, vector: Self::Vector) -> u64 {
        u64::from_le_bytes(self.store(vector).0.map(nonzero_in_tile))
    }

    /// Moves the bytes under `mask` to the front of `out`, and leaves anything behind them.
    #[inline(always)]
    fn compress_bytes(self, vector: Self::Vector, mask: u64, out: &mut [u8; 64]) {
        let mut length = 0;
        for (tile, flags) in self.store(vector).0.into_iter().zip(mask.to_le_bytes()) {
            let packed = self.compress_tile(tile, flags);
            out[length..length + 8].copy_from_slice(&packed.to_le_bytes());
            length += flags.count_ones() as usize;
        }
    }

    /// Spreads the first bytes of `packed` over the places of `mask`, with 0 in the others.
    #[inline(always)]
    fn expand_bytes(self, packed: &[u8; 64], mask: u64) -> Self::Vector {
        let mut strip = Strip::EMPTY;
        let mut length = 0;
        for (tile, flags) in strip.0.iter_mut().zip(mask.to_le_bytes()) {
            let next = u64::from_le_bytes(bytemuck::pod_read_unaligned(&packed[length..length + 8]));
            *tile = self.expand_tile(next, flags);
            length += flags.count_ones() as usize;
        }
        self.load(&strip)
    }

    /// [`shuffle_bytes`](Self::shuffle_bytes) for a single tile.
    fn shuffle_tile(self, tile: u64, sources: u64) -> u64;

    /// The bytes of `tile` under `flags`, at the low end.
    #[inline(always)]
    fn compress_tile(self, tile: u64, flags: u8) -> u64 {
        self.shuffle_tile(tile, COMPRESS[usize::from(flags)])
    }

    /// The low bytes of `packed`, at the places of `flags`.
    #[inline(always)]
    fn expand_tile(self, packed: u64, flags: u8) -> u64 {
        self.shuffle_tile(packed, EXPAND[usize::from(flags)])
    }

    /// Gathers the bits of `tile` under `mask` at the low end.
    #[inline(always)]
    fn extract_bits(self, tile: u64, mask: u64) -> u64 {
        bits(mask).enumerate().fold(0, |packed, (to, from)| packed | (tile >> from & 1) << to)
    }

    /// Spreads the low bits of `packed` over the places of `mask`.
    #[inline(always)]
    fn deposit_bits(self, packed: u64, mask: u64) -> u64 {
        bits(mask).enumerate().fold(0, |tile, (from, to)| tile | (packed >> from & 1) << to)
    }
}

/// For each set of bytes, the shuffles that gather them at the low end and that put them back.
const COMPRESS: [u64; 256] = byte_moves(true);
const EXPAND: [u64; 256] = byte_moves(false);

const fn byte_moves(compress: bool) -> [u64; 256] {
    let mut shuffles = [0; 256];
    let mut flags = 0;
    while flags < 256 {
        let mut sources = [0x80u8; 8];
        let mut byte = 0;
        while byte < 8 {
            let packed = (flags as u32 & ((1 << byte) - 1)).count_ones() as usize;
            let (to, from) = if compress { (packed, byte) } else { (byte, packed) };
            if flags >> byte & 1 == 1 {
                sources[to] = from as u8;
            }
            byte += 1;
        }
        shuffles[flags] = u64::from_le_bytes(sources);
        flags += 1;
    }
    shuffles
}

/// The flags of the bytes of a tile that are not 0.
#[inline(always)]
fn nonzero_in_tile(tile: u64) -> u8 {
    // Adding 0x7f to the low seven bits of a byte carries into its high bit unless they are 0.
    let low_bits = 0x7f * EACH_BYTE;
    let high_bits = (tile | ((tile & low_bits) + low_bits)) & !low_bits;
    // The product has the flag of byte `n` in bit `56 + n`.
    ((high_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// `orient_bits` as two look-ups by byte shuffle: `[orientation][low or high nibble][its value]`.
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(dead_code))]
pub const NIBBLE_ORIENTATIONS: [[[u8; 16]; 2]; 8] = {
    let mut tables = [[[0; 16]; 2]; 8];
    let mut entry = 0;
    while entry < 8 * 2 * 16 * 8 {
        let orientation = entry / 256;
        let half = entry / 128 % 2;
        let nibble = entry / 8 % 16;
        let h = entry % 8;
        tables[orientation][half][nibble] |=
            ((nibble << (4 * half)) as u8 >> QUOTIENT[orientation][h] & 1) << h;
        entry += 1;
    }
    tables
};

/// Hardware shuffles index 16 bytes, so the second tile of each pair adds this to its sources.
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(dead_code))]
pub const SECOND_TILE: u64 = 0x0808_0808_0808_0808;
