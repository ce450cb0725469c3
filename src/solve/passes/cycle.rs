//! The planes of a cyclic pair while it is being solved.

use super::front::Goal;
use super::marks::{Marks, Scoring};
use crate::game::Table;
use crate::tiles::{Plane, Values, score};

/// One table of the pair: the positions with one of the two players to move.
pub struct Side {
    pub table: Table,
    /// What is settled so far. Every other position reads as a draw.
    pub values: Values,
    /// The positions that no exit saves, less those already settled as losses.
    pub may_lose: Plane,
    pub mates: Option<Mates>,
}

/// What a side has besides, for distances to mate. Its values are known by then, so only the
/// positions that are won are looked at for wins, and only those that are lost for losses.
pub struct Mates {
    /// The wins that are not settled yet.
    pub may_win: Plane,
    pub scores: Plane,
}

/// What a pass over one side works on.
pub struct PassPlanes<'a> {
    pub table: Table,
    pub marks: Marks<'a>,
    /// Of the side that its quiet moves lead to: `lost` when looking for wins, `unwon` for losses.
    pub next: &'a Plane,
}

impl Side {
    pub fn mates(&self) -> &Mates {
        self.mates.as_ref().expect("the side is being solved for mates")
    }

    /// The planes that a pass changes, and the one that the same pass over the other side reads.
    /// They never overlap, which is why a table can be its own pair.
    pub fn planes(&mut self, goal: Goal, ply: u16) -> PassPlanes<'_> {
        let Values { lost, unwon } = &mut self.values;
        let (may_win, scoring) = match &mut self.mates {
            Some(Mates { may_win, scores }) => {
                (Some(may_win), Some(Scoring { scores: scores.part(), now: score::of_mate_in(ply) }))
            }
            None => (None, None),
        };
        let table = self.table;
        match (goal, may_win) {
            // A lost position has no move to a loss, so any that is not won yet may count as open.
            (Goal::Win, None) => PassPlanes {
                table,
                marks: Marks { goal, open: unwon.part(), shown: None, scoring },
                next: lost,
            },
            (Goal::Win, Some(may_win)) => {
                let marks = Marks { goal, open: may_win.part(), shown: Some(unwon.part()), scoring };
                PassPlanes { table, marks, next: lost }
            }
            (Goal::Loss, _) => {
                let marks = Marks { goal, open: self.may_lose.part(), shown: Some(lost.part()), scoring };
                PassPlanes { table, marks, next: unwon }
            }
        }
    }
}

/// Two sides whose quiet moves lead to each other, or one whose quiet moves lead to itself.
pub struct Cycle {
    pub sides: Vec<Side>,
}

impl Cycle {
    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.sides.len()
    }

    /// For each side, what its pass works on. They can all run at once.
    pub fn passes(&mut self, goal: Goal, ply: u16) -> Vec<PassPlanes<'_>> {
        let mut passes: Vec<_> = self.sides.iter_mut().map(|side| side.planes(goal, ply)).collect();
        if let [first, second] = &mut passes[..] {
            std::mem::swap(&mut first.next, &mut second.next);
        }
        passes
    }
}
