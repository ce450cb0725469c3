//! A pass that follows the quiet moves of every position in a unit.

use super::Workspace;
use super::front::{Goal, Listing};
use super::marks::Marks;
use super::moves::Target;
use super::reach::request_next_sources;
use super::safe_mills::UnitMoves;
use super::sparse::Retreat;
use crate::error::Result;
use crate::kernels::dispatch;
use crate::tiles::{Block, BundleList, Layout, Scratch, Split, Strip, Unit, UnitList, sweep_bundles};

impl Workspace {
    /// Settles as wins the open positions with a quiet move to the next side's plane, or as losses
    /// those with none. Moves to the blocks that are `left_out` do not count. What a sparse pass has
    /// `found` is settled with the rest.
    pub(super) fn dense_pass(
        &self,
        retreat: &Retreat<'_>,
        unit: &Unit,
        marks: Marks<'_>,
        left_out: &[bool],
        found: &UnitList,
        listing: Listing,
    ) -> Result<UnitList> {
        let layout = Layout::of(retreat.steps.table);
        let target = Target::Blocks { plane: retreat.next, left_out };
        let moves = self.unit_moves(retreat.steps.table, unit, &[(retreat.steps, target)])?;
        let bundles = sweep_bundles(layout, unit, marks, |blocks, mut marks| {
            BundleList::filled(|list| {
                for block in blocks {
                    let mut marks = marks.split_off(block.shape.strips());
                    marks.request_next_block(layout.strips_after(block));
                    request_next_sources(&moves.usual, layout, block);
                    if let Some(settled) = self.settle_densely(&moves, block, &mut marks) {
                        listing.add(self.kernel, marks.goal, block, &settled, list);
                    }
                    let spots = found.in_block(block);
                    dispatch!(self.kernel, _simd => marks.settle_spots(block, spots, &mut list.spots));
                    list.end_block();
                }
            })
        });
        Ok(UnitList::of_bundles(unit, bundles))
    }

    /// Gives the positions that it has settled, unless there plainly are none.
    fn settle_densely(&self, moves: &UnitMoves<'_>, block: &Block, marks: &mut Marks<'_>) -> Option<Scratch> {
        let needed = self.kernel.occupied_grid(block.shape, &marks.open);
        if needed.is_empty() {
            return None;
        }
        let mut reached = Scratch::unwritten(block.shape.strips());
        match (self.follow_unless_uniform(moves, block, needed, &mut reached), marks.goal) {
            // With scores, an exit may still be due.
            (Some(Strip::EMPTY), Goal::Win) if marks.scoring.is_none() => return None,
            (Some(Strip::FULL), Goal::Loss) => return None,
            (Some(strip), _) => reached.fill(strip),
            (None, _) => {}
        }
        dispatch!(self.kernel, simd => marks.settle_block(simd, &mut reached));
        Some(reached)
    }
}
