//! Bits packed into bytes, lowest first.

pub struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    pending: u64,
    /// The bits in `pending`, fewer than 64.
    held: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> BitWriter<'a> {
        BitWriter { bytes, pending: 0, held: 0 }
    }

    /// Appends `count` bits, at most 64. `bits` has no others set.
    #[inline(always)]
    pub fn write(&mut self, bits: u64, count: u32) {
        let joined = u128::from(self.pending) | u128::from(bits) << (self.held % 64);
        (self.pending, self.held) = (joined as u64, self.held + count);
        if self.held >= 64 {
            self.bytes.extend_from_slice(&self.pending.to_le_bytes());
            (self.pending, self.held) = ((joined >> 64) as u64, self.held - 64);
        }
    }

    /// Fills the last byte with zeros.
    pub fn finish(self) {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.held.div_ceil(8) as usize]);
    }
}

/// The `N` bytes from `start` on, with zeros for any beyond the end.
#[inline(always)]
pub fn bytes_at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let rest = bytes.get(start..).unwrap_or_default();
    match rest.first_chunk() {
        Some(chunk) => *chunk,
        None => {
            let mut padded = [0; N];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        }
    }
}

/// The `count` bits, at most 64, from bit `start` on, with zeros for any beyond the end.
#[inline(always)]
pub fn bits_at(bytes: &[u8], start: usize, count: u32) -> u64 {
    let window = (u128::from_le_bytes(bytes_at(bytes, start / 8)) >> (start % 8)) as u64;
    window & !u64::MAX.unbounded_shl(count)
}

/// How many of `count` bits, from bit `start` on, are set.
#[inline(always)]
pub fn ones(bytes: &[u8], start: usize, count: usize) -> usize {
    // A window of 56 bits is one load of eight bytes, wherever it starts.
    let window = |at: usize| u64::from_le_bytes(bytes_at(bytes, at / 8)) >> (at % 8);
    let (mut total, mut at) = (0, start);
    while at + 56 <= start + count {
        total += (window(at) << 8).count_ones();
        at += 56;
    }
    (total + (window(at) & ((1 << (start + count - at)) - 1)).count_ones()) as usize
}
