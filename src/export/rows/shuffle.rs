//! A seeded shuffle of `0..size` that takes no memory and can be read in both directions.
//!
//! It is a Feistel network on the next power of two. A result beyond `size` is sent through again
//! until it falls inside, which keeps the mapping one to one.

use twox_hash::XxHash3_64;

const ROUNDS: u64 = 6;

/// A network on fewer bits than this mixes unevenly.
const LEAST_BITS: u32 = 12;

pub struct SeededShuffle {
    size: u64,
    key: u64,
    /// The masks of the low and the high half of a number.
    halves: [u64; 2],
}

impl SeededShuffle {
    pub fn new(size: u64, seed: u64) -> SeededShuffle {
        let bits = size.next_power_of_two().ilog2().max(LEAST_BITS);
        let low = (1 << (bits / 2)) - 1;
        let high = ((1 << bits) - 1) ^ low;
        SeededShuffle { size, key: XxHash3_64::oneshot(&seed.to_le_bytes()), halves: [low, high] }
    }

    /// The number that comes at `place`.
    pub fn number_at(&self, place: u64) -> u64 {
        self.walk(place, 0..ROUNDS)
    }

    /// Where `number` comes.
    pub fn place_of(&self, number: u64) -> u64 {
        self.walk(number, (0..ROUNDS).rev())
    }

    fn walk(&self, mut number: u64, rounds: impl Iterator<Item = u64> + Clone) -> u64 {
        loop {
            for round in rounds.clone() {
                // One half changes by a hash of the other, so the same round also undoes it.
                let changed = self.halves[round as usize % 2];
                let kept = number & !changed | round << 56;
                number ^= XxHash3_64::oneshot_with_seed(self.key, &kept.to_le_bytes()) & changed;
            }
            if number < self.size {
                return number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_is_one_to_one() {
        for size in [1, 2, 24, 4096, 4097, 20_000] {
            let shuffle = SeededShuffle::new(size, size);
            for place in 0..size {
                let number = shuffle.number_at(place);
                assert!(number < size && shuffle.place_of(number) == place);
            }
        }
    }

    #[test]
    fn the_first_two_numbers_are_uniform_and_independent() {
        for size in [1000, 4096, 300_000_000_000] {
            let mut counts = [0.0f64; 64];
            for seed in 0..6400 {
                let eighth = |place| (SeededShuffle::new(size, seed).number_at(place) * 8 / size) as usize;
                counts[8 * eighth(0) + eighth(1)] += 1.0;
            }
            let chi_square: f64 = counts.iter().map(|count| (count - 100.0).powi(2) / 100.0).sum();
            // Chance exceeds this once in a thousand, with 63 degrees of freedom.
            assert!(chi_square < 103.4, "{size}: {chi_square}");
        }
    }
}
