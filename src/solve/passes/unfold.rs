//! Makes views: one unit of a plane, with its mirror blocks written out.

use rayon::prelude::*;

use super::Engine;
use crate::error::Result;
use crate::tiles::{Block, Layout, Plane, Scratch, Strip, Unit, View};

impl Engine {
    /// The view of the unit of `layout` that goes with `like`. `write` makes each block and its mirror.
    pub(super) fn view(
        &self,
        layout: &'static Layout,
        like: &Unit,
        width: usize,
        write: impl Fn(&Block, &mut [Strip], &mut [Strip]) + Sync,
    ) -> Result<View> {
        let unit = layout.unit(like.key);
        let mut view = View::unwritten(&self.views, layout, unit, width)?;
        if let Some(unit) = unit {
            view.blocks_mut(unit)
                .into_par_iter()
                .for_each(|(block, straight, mirror)| write(block, straight, mirror));
        }
        Ok(view)
    }

    /// A plane as it is.
    pub(super) fn unfold(&self, plane: &Plane, like: &Unit) -> Result<View> {
        self.view(plane.layout, like, plane.width, |block, straight, mirror| {
            straight.copy_from_slice(plane.block(block));
            if !block.is_own_mirror() {
                self.kernel.mirror(block.shape, straight, mirror);
            }
        })
    }

    /// A plane as the previous mover sees it: with the colours exchanged.
    pub(super) fn unfold_recoloured(&self, plane: &Plane, like: &Unit) -> Result<View> {
        let (rings, kernel) = (plane.layout.rings, self.kernel);
        self.view(plane.layout.twin(), like, plane.width, |block, straight, mirror| {
            let middle = rings.orbits[usize::from(block.middle)].twin;
            let stored = plane.layout.block(middle.orbit, rings.class(block.outer).twin);
            // The twin may be stored the other way round, and then it gives our mirror.
            let (block, first, second) = if stored.outer == rings.class(block.outer).twin {
                (*block, straight, mirror)
            } else {
                (block.mirror(), mirror, straight)
            };
            kernel.recolour_rows(block.shape, block.outer, middle.turn, plane.block(stored), first);
            // Only a class with equal counts has its orbits reordered. As rows are easy to move and
            // columns are not, those of the inner ring are put right in the mirror.
            if rings.class(block.inner).twin == block.inner {
                let mut mirrored = Scratch::unwritten(first.len());
                kernel.mirror(block.shape, first, &mut mirrored);
                kernel.recolour_rows(block.shape.transposed(), block.inner, 0, &mirrored, second);
                kernel.mirror(block.shape.transposed(), second, first);
            } else if !block.is_own_mirror() {
                kernel.mirror(block.shape, first, second);
            }
        })
    }
}
