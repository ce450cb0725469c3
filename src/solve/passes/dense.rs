//! A pass that follows the quiet moves of every position in some units.

use super::Workspace;
use super::front::{Front, Listing, Settled};
use super::marks::Marks;
use super::moves::{Steps, Target};
use crate::error::Result;
use crate::kernels::{Moves, dispatch};
use crate::solve::profile::Stage;
use crate::tiles::{Block, Layout, Plane, Scratch, UnitPart, sweep_units};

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
        self.stopwatch.time(Stage::DensePlies, || {
            let prepare = |unit| self.moves(steps, unit, Target::Plane(next));
            let settle = |moves: &Vec<_>, block, marks| self.settle_densely(moves, block, marks, listing);
            sweep_units(Layout::of(steps.table), units, prepare, settle).map(Front::new)
        })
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
