//! Answers to yes-or-no questions in about a bit each, with no room spent on the questions.
//!
//! This is ribbon retrieval (Dillinger and Walzer, 2021). A question's hash picks a window of 128 bits
//! in the ribbon, and some bits in that window. The answer is their parity. To make a ribbon is to
//! solve these equations, which is quick because each is so narrow. A question that was not among
//! them gets an arbitrary answer.

use super::arrangement::Arrangement;

const WINDOW_BYTES: usize = 16;

#[derive(Clone, bincode::Encode, bincode::Decode)]
pub struct Ribbon(Vec<u8>);

/// One of the numbered questions about a position, as two hashes that together tell it from all others.
#[derive(Clone, Copy)]
pub struct Question {
    place: u32,
    pattern: u32,
}

impl Question {
    #[inline(always)]
    pub fn new(position: Arrangement, number: u8) -> Question {
        let ours = mix(u32::from(number) << 24 | position.ours());
        let pattern = mix(ours ^ position.theirs());
        Question { place: mix(ours.wrapping_add(pattern)), pattern }
    }

    /// The first byte of its window, in a ribbon of so many bytes.
    #[inline(always)]
    fn start(self, bytes: usize) -> usize {
        (self.place % (bytes - WINDOW_BYTES + 1) as u32) as usize
    }

    /// The bits of the window that count.
    #[inline(always)]
    fn mask(self) -> u128 {
        let word = |index: u32| u128::from(mix(self.pattern.wrapping_add(index.wrapping_mul(0x9e37_79b9))));
        word(1) | word(2) << 32 | word(3) << 64 | word(4) << 96
    }
}

/// The last step of MurmurHash3, which spreads every bit over all 32.
#[inline(always)]
fn mix(mut word: u32) -> u32 {
    word = (word ^ word >> 16).wrapping_mul(0x85eb_ca6b);
    word = (word ^ word >> 13).wrapping_mul(0xc2b2_ae35);
    word ^ word >> 16
}

impl Ribbon {
    pub fn is_well_formed(&self) -> bool {
        self.0.len() >= WINDOW_BYTES
    }

    #[inline(always)]
    pub fn answer(&self, question: Question) -> bool {
        let window = self.0[question.start(self.0.len())..].first_chunk().expect("windows end in the ribbon");
        is_odd(u128::from_le_bytes(*window) & question.mask())
    }

    /// A ribbon with these answers to these different questions, whose order does not matter.
    pub fn new(mut answers: Vec<(Question, bool)>) -> Ribbon {
        // A longer ribbon has more places at which windows crowd, and so needs more to spare.
        let spare_thousandths = 4 * answers.len().max(1).ilog2().saturating_sub(6) as usize;
        let bits = answers.len() + answers.len() / 1000 * spare_thousandths;
        let mut bytes = bits.div_ceil(8).max(WINDOW_BYTES);
        loop {
            // In this order the solving goes through memory only once.
            answers.sort_unstable_by_key(|(question, _)| question.start(bytes));
            if let Some(ribbon) = Ribbon::solve(&answers, bytes) {
                return ribbon;
            }
            // Another length gives every question another window.
            bytes += 1 + bytes / 200;
        }
    }

    /// Gaussian elimination. The bits that it leaves free are 0, which leaves just one solution.
    fn solve(answers: &[(Question, bool)], bytes: usize) -> Option<Ribbon> {
        // For each bit, the equation whose lowest bit it is: a mask from there on, and its parity.
        let mut masks = vec![0u128; 8 * bytes];
        let mut parities = vec![false; 8 * bytes];
        for &(question, answer) in answers {
            let (mut bit, mut mask, mut parity) = (8 * question.start(bytes), question.mask(), answer);
            while mask != 0 {
                bit += mask.trailing_zeros() as usize;
                mask >>= mask.trailing_zeros();
                if masks[bit] == 0 {
                    masks[bit] = mask;
                    parities[bit] = parity;
                }
                mask ^= masks[bit];
                parity ^= parities[bit];
            }
            if parity {
                return None;
            }
        }

        let mut ribbon = vec![0; bytes];
        let mut window = 0u128;
        for bit in (0..8 * bytes).rev() {
            window <<= 1;
            let is_set = is_odd(window & masks[bit]) != parities[bit];
            window |= u128::from(is_set);
            ribbon[bit / 8] |= u8::from(is_set) << (bit % 8);
        }
        Some(Ribbon(ribbon))
    }
}

#[inline(always)]
fn is_odd(bits: u128) -> bool {
    bits.count_ones() % 2 == 1
}
