//! Remembers the results of positions whose mover plays against a ban.
//!
//! A slot holds a whole position and its result in one word, so threads need no lock, and one position is
//! never taken for another. A later position may push an earlier one out.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Result;
use crate::game::board::{self, SYMMETRIES};
use crate::game::{Point, Position, Table};
use crate::kernels::atomic_tiles;
use crate::parallel;
use crate::tiles::{Strip, score};

/// What one thread clears at a time.
const STRIPS_IN_SHARE: usize = 1 << 15;

/// The bans of a table lead to about one position that needs a search for so many of its arrangements.
const ARRANGEMENTS_FOR_A_SLOT: u64 = 512;

/// More than the ways in which two hands can stand.
const FEWEST_SLOTS: u64 = 256;

/// The golden ratio in 64 bits. The top of a key times this is spread evenly.
const SPREADER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A step, as the least of its images.
#[derive(Clone, Copy)]
struct StepClass {
    /// Below 128.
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
        (table.arrangements() / ARRANGEMENTS_FOR_A_SLOT).max(FEWEST_SLOTS).next_power_of_two()
    }

    /// The number of a position at clock 0 in which only the opponent has a ban, from `search` unless it is known.
    pub fn number_of(&self, position: &Position, search: impl FnOnce() -> Result<u16>) -> Result<u16> {
        let step = position.banned_step(!position.turn()).expect("the opponent has a ban");
        let bit = |point: Point| point.mask().ilog2() as usize;
        let class = STEP_CLASSES[step.from().map_or(0, bit)][bit(step.to())];
        let [mover, opponent] =
            position.pieces().map(|pieces| board::transform(class.symmetry.into(), pieces));
        let key = u64::from(class.number) << 48 | u64::from(mover) << 24 | u64::from(opponent);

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
