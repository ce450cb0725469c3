//! The removal that a mill earns.
//!
//! Which piece is best to remove depends only on the board after the step, not on the step. So it is
//! worked out once for each such board, and a mill then leads to that plane as any other step leads to
//! the next table. In those colours the side that loses a piece is the mover.

use std::cell::LazyCell;

use arrayvec::ArrayVec;

use super::Workspace;
use super::loose::with_loose_pieces;
use super::reach::request_next_sources;
use super::results::Results;
use crate::error::Result;
use crate::game::board;
use crate::kernels::{MoveKind, Moves, OnRings, lookahead};
use crate::tiles::edits::{Change, Mills};
use crate::tiles::{Block, Grid, Layout, Owner, Plane, Rings, Rows, Scratch, Sides, Strip, View, sweep};

impl Workspace {
    /// For each board with `count` pieces of the mover more than in `after`, the greatest number that
    /// removing so many leads to.
    ///
    /// Boards on which the opponent has fewer mills through a point may hold anything. So may the blocks
    /// that are known to be empty: only [views](View) read these planes, and they skip those.
    pub fn best_removals<T: Results>(&self, after: &T, count: u8) -> Result<T> {
        // Protection is worked out afresh for each, so the removals before the last are one more each.
        (1..count).try_fold(after.with_one_more(self, count)?, |best, _| best.with_one_more(self, count))
    }

    pub(super) fn best_single_removals<const N: usize>(
        &self,
        after: [&Plane; N],
        mills: u8,
    ) -> Result<[Plane; N]> {
        let counts = after[0].layout.counts;
        let layout = Layout::get(Sides { mover: counts.mover + 1, ..counts });
        let spokes = self.rules.spokes();
        let planes: ArrayVec<Plane, N> =
            after.iter().map(|after| self.plane(layout, after.width)).collect::<Result<_>>()?;
        let mut best = planes.into_inner().unwrap_or_else(|_| unreachable!("there is one for each"));
        let empty_blocks = sweep(layout, best.each_mut().map(Plane::part), |block, mut best| -> [bool; N] {
            let needed = grid_with_opponents_mills(block, mills, spokes);
            let in_mills = LazyCell::new(|| with_loose_pieces(block, Owner::Mover, 0, spokes));
            std::array::from_fn(|plane| {
                request_next_sources(&self.lifts(after[plane], Mills::ANY), layout, block);
                lookahead::request_after(&best[plane], after[plane].width * layout.strips_after(block));
                self.remove_in_block(after[plane], block, needed, &in_mills, &mut best[plane])
            })
        });
        for (index, plane) in best.iter_mut().enumerate() {
            plane.note_empty_blocks(empty_blocks.iter().map(|of_each| of_each[index]).collect());
        }
        Ok(best)
    }

    fn lifts<'a>(&self, after: &'a Plane, mills: Mills) -> [Moves<'a>; 1] {
        let spokes = self.rules.spokes();
        let kind =
            MoveKind { owner: Owner::Mover, change: Change::Lift, mills, rings: OnRings::Both, spokes };
        [Moves { kind, view: View::Stored(after) }]
    }

    /// Tells whether the block is empty.
    fn remove_in_block(
        &self,
        after: &Plane,
        block: &Block,
        needed: Grid,
        all_in_mills: &LazyCell<Option<Scratch>, impl FnOnce() -> Option<Scratch>>,
        best: &mut [Strip],
    ) -> bool {
        let mills = if self.rules.unprotected_mills() { Mills::ANY } else { Mills::NONE };
        let uniform = self.reach_unless_uniform(&self.lifts(after, mills), block, needed, best);

        // Where every piece is in a mill, that found nothing, and any piece may go. Safe mills never ask.
        let protection_can_end = mills == Mills::NONE && !self.rules.safe_mills();
        let has_exceptions = protection_can_end && !needed.is_empty() && uniform != Some(Strip::FULL);
        let all_in_mills = if has_exceptions { all_in_mills.as_deref() } else { None };
        match uniform {
            Some(Strip::EMPTY) if all_in_mills.is_none() => return true,
            Some(strip) => best.fill(strip),
            None => {}
        }
        if let Some(all_in_mills) = all_in_mills {
            self.reach_again(&self.lifts(after, Mills::ANY), block, all_in_mills, best);
        }
        block.shape.is_empty(best)
    }
}

/// A grid that covers every position of a block in which the opponent has so many mills through one point.
fn grid_with_opponents_mills(block: &Block, mills: u8, spokes: u8) -> Grid {
    let rings = Rings::get();
    let middle = rings.orbit(block.middle).state.opponent;
    // Of several, only one can lie along a spoke.
    let along_ring = (mills - 1).max(1);
    // The rings of one class that can be in such a position, with some ring of the other class.
    let rows = |class: u8, other_class: u8| -> Rows {
        let other_count = rings.class(other_class).counts.opponent;
        if has_ring_mills(middle, along_ring) || other_count > 2 * along_ring {
            return (1 << rings.class(class).size) - 1;
        }
        let spoke_may_do = mills == 1 && other_count > 0 && middle & spokes != 0;
        let may_have_them =
            |points: u8| has_ring_mills(points, along_ring) || spoke_may_do && points & spokes != 0;
        let orbits = rings.orbits_of(class).iter().enumerate();
        orbits.map(|(row, orbit)| Rows::from(may_have_them(orbit.state.opponent)) << row).sum()
    };
    Grid { rows: rows(block.outer, block.inner), columns: rows(block.inner, block.outer) }
}

/// Whether a ring has one mill, or two that meet in a corner.
fn has_ring_mills(points: u8, count: u8) -> bool {
    let centres = points & points.rotate_left(1) & points.rotate_right(1) & board::spokes(false);
    if count == 1 { centres != 0 } else { centres & centres.rotate_left(2) != 0 }
}
