//! What is known of the scores of a tile's positions, and how moves add to that.

use super::super::score::{Score, VALUES};
use super::super::tile::{EVERY_LANE, Lanes};
use super::node::Node;
use crate::game::Value;

/// A greater score is worse, so `at_best` is the lesser. From the bounder or the memo, the true score lies
/// between the two. In a search it may lie outside, and then nobody asks how far.
#[derive(Clone, Copy)]
pub struct Bounds<const N: usize> {
    pub at_best: Score<N>,
    pub at_worst: Score<N>,
}

impl<const N: usize> Bounds<N> {
    pub fn widest() -> Bounds<N> {
        Bounds { at_best: Score::of(Value::Win, 0), at_worst: Score::of(Value::Loss, 0) }
    }

    /// The overlap of the two. Where there is none, the lane is not open, and `at_worst` is the answer.
    pub fn within(self, other: Bounds<N>) -> Bounds<N> {
        Bounds {
            at_best: self.at_best.raised(other.at_best, EVERY_LANE),
            at_worst: self.at_worst.with(other.at_worst, self.at_worst.exceeds(other.at_worst)),
        }
    }

    /// Where there is room between the two.
    #[inline(always)]
    pub fn open(self) -> Lanes {
        self.at_worst.exceeds(self.at_best)
    }

    /// All that matters of the position after a move. To a mover who has a draw it is the same whether the
    /// opponent draws or wins there, and to one who cannot win, whether the opponent draws or loses.
    pub fn after_a_move(self) -> Bounds<N> {
        let (widest, draw) = (Bounds::widest(), Score::of(Value::Draw, 0));
        Bounds {
            at_best: widest.at_best.with(draw, !self.at_worst.lost()),
            at_worst: widest.at_worst.with(draw, !self.at_best.won()),
        }
    }
}

/// The moves of a node, as they are being weighed.
pub struct Weighing<const N: usize> {
    /// The lanes in which a move may yet do better.
    pub open: Lanes,
    pub bounds: Bounds<N>,
    /// The greatest score that a move is known to lead to, where that has narrowed the bounds. The root gives
    /// this back, since its caller wants the score a ply later than the bounds have it.
    pub best: Score<N>,
    /// The moves that their bounds do not settle.
    pub doubtful: Vec<Candidate<N>>,
}

/// A move that may be a gain in some lanes, with what is known of the node that it leads to.
pub struct Candidate<const N: usize> {
    pub next: Node,
    pub lanes: Lanes,
    pub bounds: Bounds<N>,
    /// Its values with no ban, if those were read for the bounds.
    pub guess: Option<Score<VALUES>>,
}

impl<const N: usize> Weighing<N> {
    pub fn new(lanes: Lanes, bounds: Bounds<N>) -> Weighing<N> {
        Weighing { open: lanes & bounds.open(), bounds, best: Score::NO_MOVE, doubtful: Vec::new() }
    }

    /// Where a move to this score would be a gain.
    #[inline(always)]
    pub fn gains(&self, next: Score<N>) -> Lanes {
        self.open & self.bounds.at_worst.exceeds(next.a_ply_earlier())
    }

    #[inline(always)]
    pub fn raise(&mut self, next: Score<N>, lanes: Lanes) {
        let gains = lanes & self.gains(next);
        self.best = self.best.with(next, gains);
        self.bounds.at_worst = self.bounds.at_worst.with(next.a_ply_earlier(), gains);
        self.open &= self.bounds.open();
    }
}
