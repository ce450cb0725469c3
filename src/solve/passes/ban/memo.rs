//! Remembers the results of positions whose mover plays against a ban.
//!
//! A slot holds a whole position and its result in one word, so threads need no lock, and one position is
//! never taken for another. A later position may push an earlier one out.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::game::board::{self, SYMMETRIES};
use crate::game::{Move, Position, Table};
use crate::kernels::atomic_tiles;
use crate::parallel;
use crate::tiles::{Strip, score};

/// What one thread clears at a time.
const STRIPS_IN_SHARE: usize = 1 << 15;

/// The bans of a table lead to at most about one position that needs a search for so many of its arrangements.
const ARRANGEMENTS_FOR_A_SLOT: u64 = 128;

/// More than the ways in which two hands can stand.
const FEWEST_SLOTS: u64 = 256;

/// A quarter of a gigabyte.
const MOST_SLOTS: u64 = 1 << 25;

/// The golden ratio in 64 bits. The top of a key times this is spread evenly.
const SPREADER: u64 = 0x9e37_79b9_7f4a_7c15;

const POWERS_OF_THREE: [u64; 25] = {
    let mut powers = [1; 25];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 3 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// A step, as the least of its images.
#[derive(Clone, Copy)]
struct StepClass {
    /// Below 64.
    number: u8,
    symmetry: u8,
}

/// By the bits of the origin and of the destination.
static STEP_CLASSES: LazyLock<[[StepClass; 24]; 24]> = LazyLock::new(|| {
    let mut least_images = Vec::new();
    let mut class_of = |from: usize, to: usize| {
        let image = |symmetry: usize| [from, to].map(|bit| board::transform(symmetry, 1 << bit));
        let symmetry = (0..SYMMETRIES).min_by_key(|&symmetry| image(symmetry)).unwrap_or(0);
        if !least_images.contains(&image(symmetry)) {
            least_images.push(image(symmetry));
        }
        let number = least_images.iter().take_while(|&&least| least != image(symmetry)).count();
        StepClass { number: number as u8, symmetry: symmetry as u8 }
    };
    std::array::from_fn(|from| std::array::from_fn(|to| class_of(from, to)))
});

pub struct Memo<'a> {
    slots: &'a [AtomicU64],
}

impl<'a> Memo<'a> {
    /// An empty memo in `room`, which has the [`strips`](Self::strips) of some table.
    pub fn new(room: &'a mut [Strip]) -> Memo<'a> {
        parallel::for_each(room.chunks_mut(STRIPS_IN_SHARE), |share| share.fill(Strip::EMPTY));
        Memo { slots: atomic_tiles(room) }
    }

    /// The room for the positions behind the bans of a table.
    pub fn strips(table: Table) -> usize {
        Memo::slots(table) as usize / 8
    }

    fn slots(table: Table) -> u64 {
        (table.arrangements() / ARRANGEMENTS_FOR_A_SLOT).clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two()
    }

    /// The number of a position at clock 0 in which the opponent has a ban, from `search` unless it is known.
    pub fn number_of(&self, position: &Position, search: impl FnOnce() -> Result<u16>) -> Result<u16> {
        let key = key_of(position);

        // The hands are not in the key, but with other hands the same key has another slot.
        let table = position.table();
        let hands = Table::COUNTS * usize::from(table.mover_hand) + usize::from(table.opponent_hand);
        let spread = key.wrapping_mul(SPREADER) >> (u64::BITS - self.slots.len().ilog2());
        let slot = &self.slots[spread as usize ^ hands];

        // Relaxed: the word is all that is shared, and whichever is read is true.
        let held = slot.load(Ordering::Relaxed);
        if held >> score::BITS == key {
            return Ok(held as u16 & score::GREATEST);
        }
        let number = search()?;
        slot.store(key << score::BITS | u64::from(number), Ordering::Relaxed);
        Ok(number)
    }
}

/// A number from 1 to 2^55 for the board and the bans, turned so that the opponent's ban is its least image.
fn key_of(position: &Position) -> u64 {
    let ends =
        |step: Move| [step.from(), Some(step.to())].map(|end| end.map_or(0, |point| point.mask().ilog2()));
    let [from, to] = position.banned_step(!position.turn()).map(ends).expect("the opponent has a ban");
    let class = STEP_CLASSES[from as usize][to as usize];
    let image = position.transformed(class.symmetry.into());
    // No step ends where it starts, so 0 can stand for none.
    let [from, to] = image.banned_step(image.turn()).map_or([0, 0], ends);
    let bans = (u64::from(class.number) * 24 + u64::from(from)) * 24 + u64::from(to);
    let [mover, opponent] =
        image.pieces().map(|pieces| board::bits(pieces).map(|bit| POWERS_OF_THREE[bit]).sum::<u64>());
    bans * POWERS_OF_THREE[24] + mover + 2 * opponent
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::game::Rules;

    #[test]
    fn a_key_fits_its_bits_and_stands_for_one_position_and_its_images() {
        assert!(STEP_CLASSES.as_flattened().iter().all(|class| class.number < 64));
        let mut random = fastrand::Rng::with_seed(1);
        let mut by_key = HashMap::new();
        let mut with_two_bans = 0;
        while with_two_bans < 200 {
            let mut position = Position::random(Rules::MORABARABA, Table::sliding(10, 10), &mut random);
            let banning = |from: Position| {
                from.moves()
                    .map(move |played| from.play_unchecked(played))
                    .filter(Position::is_opponent_banned)
            };
            while let Some(next) = random.choice(Vec::from_iter(banning(position))) {
                position = next;
                with_two_bans += usize::from(position.is_mover_banned());
                let images: Vec<Position> =
                    (0..SYMMETRIES).map(|symmetry| position.transformed(symmetry)).collect();
                for image in &images {
                    assert!(key_of(image) < 1 << (u64::BITS as usize - score::BITS));
                    assert!(images.contains(by_key.entry(key_of(image)).or_insert(*image)));
                }
            }
        }
    }
}
