//! The three bytes in which Malom holds a position: two signed keys, the first in the low bits.
//!
//! | First key | Second key | Meaning |
//! |---|---|---|
//! | `WIN` or `-WIN` | The plies to the end | The mover wins, or loses |
//! | 0 | 0 | A draw |
//! | 0 | `-1 - n` | A redirect: the value is in the slot of the image under operation `n` |

use crate::game::{Value, Verdict};

pub const SLOT_BYTES: usize = 3;

pub type MalomSlot = [u8; SLOT_BYTES];

pub const WIN: i32 = 299;

/// How a variant divides a slot's 24 bits.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    /// The width of the first key. The second has the rest.
    pub first_bits: u32,
}

impl Keys {
    /// `None` if the position is decided, and its DTM is unknown or does not fit.
    pub fn verdict(self, verdict: Verdict) -> Option<MalomSlot> {
        let first = match verdict.value {
            Value::Win => WIN,
            Value::Draw => return Some(self.slot(0, 0)),
            Value::Loss => -WIN,
        };
        let plies = i32::from(verdict.dtm?);
        let fits = plies < 1 << (23 - self.first_bits);
        fits.then(|| self.slot(first, plies))
    }

    pub fn redirect(self, operation: usize) -> MalomSlot {
        self.slot(0, -1 - operation as i32)
    }

    fn slot(self, first: i32, second: i32) -> MalomSlot {
        let first_mask = (1 << self.first_bits) - 1;
        let [slot @ .., _] = (first & first_mask | second << self.first_bits).to_le_bytes();
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_hold_what_fits_and_refuse_the_rest() {
        let slot = |first_bits, value, plies| {
            Keys { first_bits }.verdict(Verdict { dtm: Some(plies), ..Verdict::plain(value) })
        };
        assert_eq!(slot(12, Value::Win, 1), Some([0x2b, 0x11, 0]));
        assert_eq!(slot(12, Value::Loss, 2), Some([0xd5, 0x2e, 0]));
        assert_eq!(slot(14, Value::Win, 511), Some([0x2b, 0xc1, 0x7f]));
        assert_eq!(slot(14, Value::Loss, 512), None);
    }
}
