//! A pass that follows the quiet moves of every position in some units.

use super::Workspace;
use super::front::{Front, Listing, Settled, UnitFront};
use super::marks::Marks;
use super::moves::{Steps, Target};
use crate::error::Result;
use crate::kernels::{Moves, dispatch};
use crate::solve::profile::Stage;
use crate::tiles::{Block, Layout, Plane, Scratch, UnitPart, sweep_blocks, sweep_units};

impl Workspace {
    /// Settles as wins the open positions with a quiet move to `next`, or as losses those with none.
    pub(super) fn dense_pass(
        &self,
        steps: Steps,
        units: Vec<UnitPart<Marks<'_>>>,
        next: &Plane,
        listing: Listing,
    ) -> Result<Front> {
        if units.is_empty() {
            return Ok(Front::default());
        }
        let layout = Layout::of(steps.table);
        let settle_unit = |unit, marks| {
            let moves = self.moves(steps, unit, Target::Plane(next))?;
            let settled = sweep_blocks(layout, unit, marks, |block, marks: Marks<'_>| {
                marks.request_next_block(layout.strips_after(block));
                self.settle_densely(&moves, block, marks, listing)
            });
            Ok(UnitFront::of_blocks(unit, &settled))
        };
        self.stopwatch.time(Stage::DensePlies, || sweep_units(layout, units, settle_unit).map(Front::new))
    }

    fn settle_densely(
        &self,

        moves: &[Moves<'_>],
        block: &Block,
        mut marks: Marks<'_>,
        listing: Listing,
    ) -> Settled {
        let needed = self.kernel.occupied_grid(block.shape, &marks.open);
        if needed.is_empty() {
            return Settled::default();
        }
        let mut reached = Scratch::unwritten(block.shape.strips());
        self.reach(moves, block, needed, &mut reached);
        dispatch!(self.kernel, simd => marks.settle_block(simd, &mut reached));
        Settled::from_bits(self.kernel, block, &reached, marks.goal, listing)
    }
}
