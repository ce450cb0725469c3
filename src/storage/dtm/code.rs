//! The code of one run of distances to mate, which is made and read a tile and a bit plane at a time.
//!
//! A run starts with a byte, `plain`. Each tile then has the lowest `plain` bits of all its numbers.
//! For each higher bit it has a flag for the numbers that are still *going*, set if they have that
//! bit or a higher one; and, from the second such bit on, the bit below for those that go on. A
//! number that stops has its highest bit where its last flag was set.

use arrayvec::ArrayVec;

use crate::game::Value;
use crate::kernels::{Kernel, Simd};
use crate::storage::bitstream::{BitWriter, bits_at};
use crate::storage::values;
use crate::tiles::{Block, Strip, score};

/// The bits of a number of moves: a win's score, or a loss's inverted.
pub const BITS: usize = score::BITS - 1;

/// One strip's numbers, which are 0 wherever a position is drawn or not a first copy.
#[derive(Clone, Copy)]
pub struct Numbers {
    /// The positions that have a number.
    pub decided: Strip,
    pub bits: [Strip; BITS],
    /// Where this bit or a higher one is set.
    pub reach: [Strip; BITS],
}

impl Numbers {
    pub const NONE: Numbers =
        Numbers { decided: Strip::EMPTY, bits: [Strip::EMPTY; BITS], reach: [Strip::EMPTY; BITS] };
}

#[inline(always)]
pub fn write_run<S: Simd>(simd: S, run: &[Numbers], out: &mut Vec<u8>) {
    let Some(plain) = best_plain_bits(run) else { return };
    out.push(plain as u8);
    let mut writer = BitWriter::new(out);
    for numbers in run {
        for lane in 0..8 {
            let mut going = numbers.decided.0[lane];
            if going == 0 {
                continue;
            }
            for bit in 0..plain {
                writer.write(simd.extract_bits(numbers.bits[bit].0[lane], going), going.count_ones());
            }
            for bit in plain..BITS {
                writer.write(simd.extract_bits(numbers.reach[bit].0[lane], going), going.count_ones());
                going = numbers.reach[bit].0[lane];
                if going == 0 {
                    break;
                } else if bit > plain {
                    writer.write(simd.extract_bits(numbers.bits[bit - 1].0[lane], going), going.count_ones());
                }
            }
        }
    }
    writer.finish();
}

/// The `plain` that makes a run shortest, unless it has no number at all.
#[inline(always)]
fn best_plain_bits(run: &[Numbers]) -> Option<usize> {
    let mut decided = 0;
    let mut reaching = [0; BITS];
    for numbers in run {
        decided += count(&numbers.decided);
        for (reaching, reach) in reaching.iter_mut().zip(&numbers.reach) {
            *reaching += count(reach);
        }
    }
    let length = |plain: usize| {
        let flags: u32 = decided + reaching[plain..].iter().sum::<u32>();
        let bits_below: u32 = reaching[plain + 1..].iter().sum();
        plain as u32 * decided + flags + bits_below
    };
    (0..BITS).min_by_key(|&plain| length(plain)).filter(|_| decided > 0)
}

#[inline(always)]
fn count(strip: &Strip) -> u32 {
    strip.0.iter().map(|tile| tile.count_ones()).sum()
}

/// Reads the tiles of a run in turn.
pub struct RunReader<'a> {
    bytes: &'a [u8],
    plain: usize,
    /// The next bit to read.
    at: usize,
}

impl<'a> RunReader<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> RunReader<'a> {
        RunReader { bytes, plain: bits_at(bytes, 0, 8) as usize % BITS, at: 8 }
    }

    /// Passes over a tile with this many decided positions.
    #[inline(always)]
    pub fn skip(&mut self, mut going: u32) {
        self.at += self.plain * going as usize;
        for bit in self.plain..BITS {
            going = self.take(going).count_ones();
            if going == 0 {
                break;
            } else if bit > self.plain {
                self.at += going as usize;
            }
        }
    }

    /// The bits of the numbers of a tile, whose decided positions are `going`.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, mut going: u64) -> [u64; BITS] {
        let mut bits = [0; BITS];
        for bit in &mut bits[..self.plain] {
            *bit = self.take_for(simd, going);
        }
        for bit in self.plain..BITS {
            going = self.take_for(simd, going);
            if going == 0 {
                break;
            }
            // It is their highest bit, until the next flag says otherwise.
            bits[bit] = going;
            if bit > self.plain {
                bits[bit - 1] = bits[bit - 1] & !going | self.take_for(simd, going);
            }
        }
        bits
    }

    /// A bit for each of some positions, in their places.
    #[inline(always)]
    fn take_for<S: Simd>(&mut self, simd: S, positions: u64) -> u64 {
        simd.deposit_bits(self.take(positions.count_ones()), positions)
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> u64 {
        let bits = bits_at(self.bytes, self.at, count);
        self.at += count as usize;
        bits
    }
}

/// The plies of a win or a loss in so many of the winner's moves.
pub fn plies(moves: u16, value: Value) -> u16 {
    (2 * moves).saturating_sub(u16::from(value == Value::Win))
}

/// The hash of a block's scores.
pub fn hash(kernel: Kernel, block: &Block, scores: &[Strip]) -> u64 {
    values::hash(
        kernel,
        block,
        &scores.chunks(block.shape.strips()).collect::<ArrayVec<_, { score::BITS }>>(),
    )
}
