//! Scores: a value and its distance to mate as one number, which is greater the better the position
//! is for the player who moved to it. The best move is then the one to the greatest score.
//!
//! ```text
//! no move   win in 1, 3, 5 ...   draw   ... loss in 4, 2, 0
//!    0          1, 2, 3 ...      256    ...   509, 510, 511
//! ```

use std::cmp::Ordering;

pub const BITS: usize = 9;
pub const DRAW: u16 = 1 << (BITS - 1);
pub const GREATEST: u16 = (1 << BITS) - 1;

/// The longest distance that has a score.
pub const MOST_PLIES: u16 = 2 * DRAW - 3;

/// The score of a win in an odd number of plies, or of a loss in an even number.
pub const fn of_mate_in(plies: u16) -> u16 {
    if plies % 2 == 1 { plies.div_ceil(2) } else { GREATEST - plies / 2 }
}

/// The plies to mate, unless it is a draw.
pub fn plies_to_mate(score: u16) -> Option<u16> {
    match score.cmp(&DRAW) {
        Ordering::Less => Some((2 * score).saturating_sub(1)),
        Ordering::Equal => None,
        Ordering::Greater => Some(2 * (GREATEST - score)),
    }
}
