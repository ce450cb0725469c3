//! Whole moves, put together from the kernel's steps and the mirror.

use std::borrow::Borrow;

use super::Engine;
use crate::error::Result;
use crate::kernels::{Mills, Parts, Step};
use crate::tiles::edits::Change;
use crate::tiles::{Block, Layout, Plane, Scratch, Strip, Unit, View};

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
    pub(super) fn step(&self, change: Change, mills: Mills, parts: Parts) -> Step {
        Step { change, mills, parts, spokes: self.rules.spokes() }
    }

    /// The placements of a unit of `layout`.
    pub(super) fn placements<'a>(
        &self,
        layout: &Layout,
        unit: &Unit,
        mills: Mills,
        target: Target<'a>,
    ) -> Result<(Step, View<'a>)> {
        let after = Layout::get([layout.counts[0] + 1, layout.counts[1]]);
        Ok((self.step(Change::Drop, mills, Parts::BOTH), self.view_of(after, unit, target)?))
    }

    /// The slides or flights of a unit of `layout`.
    pub(super) fn moves<'a>(
        &self,
        layout: &'static Layout,
        unit: &Unit,
        mills: Mills,
        target: Target<'a>,
    ) -> Result<Moves<'a>> {
        let after = self.view_of(layout, unit, target)?;
        if !self.rules.flies_with(layout.counts[0]) {
            return Ok(vec![(self.step(Change::Slide, mills, Parts::BOTH), after)]);
        }
        // A flight to another ring is a lift, then a drop on a ring that the piece did not leave.
        let lifted = Layout::get([layout.counts[0] - 1, layout.counts[1]]);
        let drops_on = |parts: Parts, block: &Block, out: &mut [Strip]| {
            out.fill(Strip::EMPTY);
            self.kernel.pull(
                self.step(Change::Drop, mills, parts),
                &after,
                block,
                block.shape.all_rows(),
                out,
            );
        };
        let drops_on_inner_or = |parts: Parts| {
            self.view(lifted, unit, after.width, |block, straight, mirror| {
                for (block, out) in [(*block, straight), (block.mirror(), mirror)] {
                    let mut mirrored = Scratch::unwritten(out.len());
                    drops_on(parts, &block, out);
                    drops_on(Parts::OUTER, &block.mirror(), &mut mirrored);
                    self.kernel.merge_mirror(block.shape.transposed(), &mirrored, out);
                }
                [None, None]
            })
        };
        Ok(vec![
            (self.step(Change::Lift, Mills::Either, Parts::OUTER), drops_on_inner_or(Parts::MIDDLE)?),
            (self.step(Change::Lift, Mills::Either, Parts::MIDDLE), drops_on_inner_or(Parts::OUTER)?),
            (self.step(Change::Fly, mills, Parts::BOTH), after),
        ])
    }

    /// Writes, for each position of a block, the greatest number that the steps lead to, or 0.
    /// With `needed`, a plane of one bit, the result is right only at the positions set there.
    /// Tells whether any is.
    pub(super) fn reach<'a>(
        &self,
        steps: &[(Step, impl Borrow<View<'a>>)],
        block: &Block,
        needed: Option<&[Strip]>,
        out: &mut [Strip],
    ) -> bool {
        let (kernel, shape) = (self.kernel, block.shape);
        let rows = needed.map_or(shape.all_rows(), |needed| kernel.occupied_rows(shape, needed));
        if rows == 0 {
            return false;
        }
        out.fill(Strip::EMPTY);
        for (step, view) in steps {
            kernel.pull(*step, view.borrow(), block, rows, out);
        }
        if block.is_own_mirror() {
            kernel.merge_mirror(shape, &Scratch::copy_of(out), out);
            return true;
        }
        let columns = match needed {
            Some(needed) if needed.len() == out.len() => kernel.unreached_columns(shape, needed, out),
            _ => shape.transposed().all_rows(),
        };
        if columns == 0 {
            return true;
        }
        let mut mirrored = Scratch::empty(out.len());
        // A move within the middle ring is its own mirror image, so it has been made already.
        for (step, view) in steps.iter().filter(|(step, _)| step.parts.outer) {
            kernel.pull(
                Step { parts: Parts::OUTER, ..*step },
                view.borrow(),
                &block.mirror(),
                columns,
                &mut mirrored,
            );
        }
        kernel.merge_mirror(shape.transposed(), &mirrored, out);
        true
    }

    fn view_of<'a>(&self, layout: &'static Layout, unit: &Unit, target: Target<'a>) -> Result<View<'a>> {
        match target {
            Target::Plane(plane) => self.unfold_recoloured(plane, unit),
            Target::Full(width) => Ok(View::full(layout, width)),
        }
    }
}
