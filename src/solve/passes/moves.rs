//! Whole moves, put together from the kernel's steps.
//!
//! Whoever moves is the *opponent* in the table that the move leads to. So these steps change the
//! opponent's pieces, read that table as it is, and leave exchanging the colours to the result.

use rayon::prelude::*;

use super::Engine;
use crate::error::Result;
use crate::kernels::{Mills, Parts, Step};
use crate::tiles::edits::{Change, Owner};
use crate::tiles::{Block, Layout, Plane, Scratch, Sheet, Strip, Unit, View};

/// Steps, each with the view that it reads, which together make up some moves of one unit.
pub type Moves<'a> = Vec<(Step, View<'a>)>;

/// Where some moves lead.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// To a plane of the next mover's table.
    Plane(&'a Plane),
    /// To the greatest number of this width, as when a mill ends the game.
    Full(usize),
}

impl Engine {
    /// The placements of the positions of `layout`.
    pub(super) fn placements<'a>(
        &self,
        layout: &Layout,
        mills: Mills,
        target: Target<'a>,
    ) -> (Step, View<'a>) {
        let view = match target {
            Target::Plane(plane) => View::Stored(plane),
            Target::Full(width) => View::Full(Layout::get([layout.counts[1], layout.counts[0] + 1]), width),
        };
        (self.step(Change::Drop, mills, Parts::BOTH), view)
    }

    /// The slides or flights of a unit of `layout`.
    pub(super) fn moves<'a>(
        &self,
        layout: &Layout,
        unit: &Unit,
        mills: Mills,
        target: Target<'a>,
    ) -> Result<Moves<'a>> {
        let after = match target {
            Target::Plane(plane) => self.unfold(plane, unit)?,
            Target::Full(width) => View::Full(layout.twin(), width),
        };
        if !self.rules.flies(layout.counts[0], 0) {
            return Ok(vec![(self.step(Change::Slide, mills, Parts::BOTH), after)]);
        }
        // A flight to another ring is a lift, then a drop on a ring that the piece did not leave.
        let (lifted, width) =
            (Layout::get([layout.counts[1], layout.counts[0] - 1]), after.layout_and_width().1);
        let drops_on = |parts: Parts, block: &Block, out: &mut [Strip]| {
            let step = self.step(Change::Drop, mills, parts);
            self.kernel.pull(&mut std::iter::once((step, &after)), block, block.shape.all_rows(), out);
        };
        let drops_on_inner_or = |parts: Parts| {
            let write = |block: &Block, out: &mut [Strip]| {
                let mut mirrored = Scratch::unwritten(out.len());
                drops_on(parts, block, out);
                drops_on(Parts::OUTER, &block.mirror(), &mut mirrored);
                self.kernel.merge_mirror(block.shape.transposed(), &mirrored, out);
            };
            let mirrors = self.sheet(lifted, unit, width, |block, out| write(&block.mirror(), out))?;
            self.sheet(lifted, unit, width, write).map(|straight| View::Written(straight, mirrors))
        };
        Ok(vec![
            (self.step(Change::Lift, Mills::Either, Parts::OUTER), drops_on_inner_or(Parts::MIDDLE)?),
            (self.step(Change::Lift, Mills::Either, Parts::MIDDLE), drops_on_inner_or(Parts::OUTER)?),
            (self.step(Change::Fly, mills, Parts::BOTH), after),
        ])
    }

    fn step(&self, change: Change, mills: Mills, parts: Parts) -> Step {
        Step { owner: Owner::Opponent, change, mills, parts, spokes: self.rules.spokes() }
    }

    fn unfold<'a>(&self, plane: &'a Plane, unit: &Unit) -> Result<View<'a>> {
        let mirrors = self.sheet(plane.layout, unit, plane.width, |block, mirror| {
            if !block.is_own_mirror() {
                self.kernel.mirror(block.shape, plane.block(block), mirror);
            }
        })?;
        Ok(View::Unfolded(plane, mirrors))
    }

    fn sheet(
        &self,
        layout: &'static Layout,
        unit: &Unit,
        width: usize,
        write: impl Fn(&Block, &mut [Strip]) + Sync,
    ) -> Result<Sheet> {
        let mut sheet = Sheet::unwritten(&self.sheets, layout, unit, width)?;
        sheet.blocks_mut().into_par_iter().for_each(|(block, strips)| write(block, strips));
        Ok(sheet)
    }
}
