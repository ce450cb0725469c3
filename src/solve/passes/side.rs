//! The planes of a sliding table while it is being solved.

use super::front::Goal;
use crate::tiles::{Plane, Values};

pub struct Side {
    /// What is settled so far. Every other position reads as a draw.
    pub values: Values,
    /// The positions that a later ply may settle as wins, and as losses. Their padding is clear.
    pub may_win: Plane,
    pub may_lose: Plane,
    /// For distances to mate: each position's score, or until it is settled, that of its best mill.
    pub scores: Option<Plane>,
}

/// The planes that one pass changes.
pub struct Ledger<'a> {
    pub goal: Goal,
    /// Flipped where a position is settled: `unwon` for wins, `lost` for losses.
    pub known: &'a mut Plane,
    /// The positions that may yet reach the goal.
    pub open: &'a mut Plane,
    /// The scores, if there is a `score`, and otherwise the open positions of the other goal.
    pub rest: &'a mut Plane,
    /// What a position settled by this pass scores.
    pub score: Option<u16>,
}

impl Side {
    pub fn open(&self, goal: Goal) -> &Plane {
        if goal == Goal::Win { &self.may_win } else { &self.may_lose }
    }

    pub fn ledger(&mut self, goal: Goal, ply: u16) -> Ledger<'_> {
        self.split(goal, ply).0
    }

    /// The planes that a pass changes, and the one that the same pass of the other side reads.
    fn split(&mut self, goal: Goal, ply: u16) -> (Ledger<'_>, &Plane) {
        let Side { values: Values { lost, unwon }, may_win, may_lose, scores } = self;
        let (known, read, open, other_open) = match goal {
            Goal::Win => (unwon, lost, may_win, may_lose),
            Goal::Loss => (lost, unwon, may_lose, may_win),
        };
        let score = scores.is_some().then(|| crate::tiles::score::of_mate_in(ply));
        (Ledger { goal, known, open, rest: scores.as_mut().unwrap_or(other_open), score }, read)
    }
}

/// The index of the side that the quiet moves of `side` lead to: itself, if the counts are equal.
pub fn next(sides: &[Side], side: usize) -> usize {
    sides.len() - 1 - side
}

/// The planes that a dense pass over one side changes, and the plane of the next side that it reads.
pub fn ledger_and_target(sides: &mut [Side], side: usize, goal: Goal, ply: u16) -> (Ledger<'_>, &Plane) {
    let (first, others) = sides.split_at_mut(1);
    let (own, other) = match (&mut first[0], others.first_mut()) {
        (only, None) => return only.split(goal, ply),
        (first, Some(second)) if side == 0 => (first, second),
        (first, Some(second)) => (second, first),
    };
    (own.ledger(goal, ply), other.split(goal, ply).1)
}
