//! The ladder code, for numbers that are mostly small, any one of which can be read by counting bits.
//!
//! Each rung holds the next `2^width` numbers. It has a flag for every number that has climbed to
//! it, set if the number goes higher, and then the offsets of those that stay:
//!
//! ```text
//! numbers          0 3 1 0 2
//! rung 0 (0)       flags 0 1 1 0 1
//! rung 1 (1)       flags   1 0   1
//! rung 2 (2, 3)    flags   0     0    offsets 1 0
//! ```

use super::RUN;
use super::bitstream::{BitWriter, bits_at, ones};
use crate::game::board::bits;
use crate::kernels::{Lanes, Simd};
use crate::tiles::Strip;

/// They fit how fast the wins of a table thin out.
const RUNG_WIDTHS: [u32; 7] = [0, 0, 1, 2, 3, 5, 13];

/// Appends the ladder of at most a run's numbers, and uses them up.
#[inline(always)]
pub fn write<S: Simd>(simd: S, climbing: &mut Vec<u16>, out: &mut Vec<u8>) {
    let mut writer = BitWriter::new(out);
    let mut lowest = 0;
    // A word for every 64 numbers.
    let mut flags = [0u64; 8 * RUN];
    for width in RUNG_WIDTHS {
        let next_rung = lowest + (1 << width);
        for (higher, numbers) in flags.iter_mut().zip(climbing.chunks(64)) {
            *higher = at_least(simd, numbers, next_rung);
            writer.write(*higher, numbers.len() as u32);
        }
        let count = climbing.len();
        let mut kept = 0;
        for (start, &higher) in (0..count).step_by(64).zip(&flags) {
            if width > 0 {
                let present = u64::MAX >> (start + 64).saturating_sub(count);
                for bit in bits(present & !higher) {
                    writer.write(u64::from(climbing[start + bit] - lowest), width);
                }
            }
            for bit in bits(higher) {
                climbing[kept] = climbing[start + bit];
                kept += 1;
            }
        }
        climbing.truncate(kept);
        lowest = next_rung;
    }
    writer.finish();
}

/// A bit for each of at most 64 numbers, set if it is not below `bound`.
#[inline(always)]
fn at_least<S: Simd>(simd: S, numbers: &[u16], bound: u16) -> u64 {
    let mut answers = Strip::EMPTY;
    for (answer, &number) in bytemuck::bytes_of_mut(&mut answers).iter_mut().zip(numbers) {
        *answer = u8::from(number >= bound);
    }
    Lanes::load(simd, &answers).nonzero_bytes()
}

/// Number `index` of a ladder of `count`.
#[inline(always)]
pub fn get(ladder: &[u8], mut count: usize, mut index: usize) -> Option<u16> {
    let mut start = 0;
    let mut lowest = 0;
    for width in RUNG_WIDTHS {
        if index >= count {
            break;
        }
        let higher_before = ones(ladder, start, index);
        let offsets = start + count;
        if bits_at(ladder, start + index, 1) == 0 {
            let stayed_before = index - higher_before;
            return Some(lowest + bits_at(ladder, offsets + stayed_before * width as usize, width) as u16);
        }
        let higher = higher_before + ones(ladder, start + index, count - index);
        start = offsets + (count - higher) * width as usize;
        count = higher;
        index = higher_before;
        lowest += 1 << width;
    }
    None
}

/// Decodes a whole ladder, rung by rung.
#[inline(always)]
pub fn read_all(ladder: &[u8], numbers: &mut [u16]) {
    let mut climbing: Vec<usize> = (0..numbers.len()).collect();
    let mut next_flag = 0;
    let mut lowest = 0;
    for width in RUNG_WIDTHS {
        let mut next_offset = next_flag + climbing.len();
        let mut higher = Vec::new();
        for indices in climbing.chunks(64) {
            let flags = bits_at(ladder, next_flag, indices.len() as u32);
            higher.extend(bits(flags).map(|bit| indices[bit]));
            for bit in bits(!flags).take_while(|&bit| bit < indices.len()) {
                numbers[indices[bit]] = lowest + bits_at(ladder, next_offset, width) as u16;
                next_offset += width as usize;
            }
            next_flag += indices.len();
        }
        climbing = higher;
        next_flag = next_offset;
        lowest += 1 << width;
    }
}
