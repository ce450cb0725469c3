//! The verdicts of a tile's 64 positions, as numbers with a word for each bit.

use super::tile::{EVERY_LANE, Lanes, lanes_if};
use crate::game::{Value, Verdict};

/// The widths of a score, which also say what its distance is: none, a DTZ below 64 or below 1024,
/// or a DTM in whole moves, as files count it.
pub const VALUES: usize = 2;
pub const SHORT_DTZ: usize = 2 + 6;
pub const LONG_DTZ: usize = 2 + 10;
pub const DTM: usize = 2 + 8;

/// From the highest bit: whether the mover does not win, whether the mover loses, and the distance,
/// which is inverted for a loss and 0 for a draw.
///
/// So a greater score is worse for the mover, and the best move is the one to the greatest score.
#[derive(Clone, Copy)]
pub struct Score<const N: usize>(pub [u64; N]);

impl<const N: usize> Score<N> {
    /// Below the score that any move leads to.
    pub const NO_MOVE: Self = Score([0; N]);

    /// The greatest distance.
    pub const FARTHEST: u16 = (1 << (N - VALUES)) - 1;

    /// The same in every lane.
    #[inline(always)]
    pub fn of(value: Value, plies: u16) -> Self {
        let distance = if N == DTM { plies.div_ceil(2) } else { plies }.min(Self::FARTHEST);
        let lost = lanes_if(value == Value::Loss);
        Score(std::array::from_fn(|word| match word {
            0 => lanes_if(value != Value::Win),
            1 => lost,
            _ => lanes_if(distance >> (N - 1 - word) & 1 == 1) ^ lost,
        }))
    }

    pub fn verdict(self, lane: usize) -> Verdict {
        let bit = |lanes: Lanes| (lanes >> lane & 1) as u16;
        let distance = self.0[VALUES..].iter().fold(0, |high, word| 2 * high + bit(word ^ self.lost()));
        let value = match (bit(self.won()), bit(self.lost())) {
            (1, _) => Value::Win,
            (_, 1) => Value::Loss,
            _ => return Verdict::DRAW,
        };
        match N {
            VALUES => Verdict::plain(value),
            DTM => {
                Verdict { dtm: Some((2 * distance).saturating_sub(bit(self.won()))), ..Verdict::plain(value) }
            }
            _ => Verdict { dtz: Some(distance), ..Verdict::plain(value) },
        }
    }

    #[inline(always)]
    pub fn won(self) -> Lanes {
        !self.0[0]
    }

    #[inline(always)]
    pub fn lost(self) -> Lanes {
        self.0[1]
    }

    #[inline(always)]
    pub fn drawn(self) -> Lanes {
        !self.won() & !self.lost()
    }

    /// The same values at distance 0, in any width.
    #[inline(always)]
    pub fn values<const M: usize>(self) -> Score<M> {
        Score(std::array::from_fn(|word| self.0[word.min(1)]))
    }

    #[inline(always)]
    pub fn differs_from(self, other: Self) -> Lanes {
        (0..N).fold(0, |differing, word| differing | self.0[word] ^ other.0[word])
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Lanes {
        let mut greater = 0;
        for word in (0..N).rev() {
            // Where this bit differs, it overrules the lower ones.
            greater ^= (greater ^ self.0[word]) & (self.0[word] ^ other.0[word]);
        }
        greater
    }

    /// Where it is a win or a loss, as `value` says, and takes more than so many plies.
    #[inline(always)]
    pub fn takes_longer(self, value: Value, plies: u16) -> Lanes {
        let bound = Score::of(value, plies);
        if value == Value::Win { self.won() & self.exceeds(bound) } else { self.lost() & bound.exceeds(self) }
    }

    /// With `other` in those lanes.
    #[inline(always)]
    pub fn with(mut self, other: Self, lanes: Lanes) -> Self {
        for word in 0..N {
            self.0[word] ^= (self.0[word] ^ other.0[word]) & lanes;
        }
        self
    }

    /// With the greater of the two in those lanes.
    #[inline(always)]
    pub fn raised(self, other: Self, lanes: Lanes) -> Self {
        if N == VALUES {
            return Score(std::array::from_fn(|word| self.0[word] | other.0[word] & lanes));
        }
        self.with(other, lanes & other.exceeds(self))
    }

    /// Where there is a greater score.
    #[inline(always)]
    pub fn may_rise(self) -> Lanes {
        !self.0.iter().fold(EVERY_LANE, |greatest, word| greatest & word)
    }

    /// The score of a position whose best move leads to this one.
    #[inline(always)]
    pub fn a_ply_earlier(self) -> Self {
        let mut earlier = self;
        [earlier.0[0], earlier.0[1]] = [!self.lost(), self.won()];
        if N == VALUES {
            return earlier;
        }
        // A DTM counts only the winner's plies.
        let mut carry = if N == DTM { self.lost() } else { !self.drawn() };
        for word in (VALUES..N).rev() {
            let bit = self.0[word] ^ self.lost();
            earlier.0[word] = bit ^ carry ^ earlier.lost();
            carry &= bit;
        }
        // A distance that does not fit makes it both won and lost, which no file can claim.
        earlier.0[0] &= !carry;
        earlier.0[1] |= carry;
        earlier
    }
}
