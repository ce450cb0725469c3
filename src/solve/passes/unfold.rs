//! Makes views: one unit of a plane, with its mirror blocks written out.

use rayon::prelude::*;

use super::Engine;
use crate::error::Result;
use crate::tiles::{Block, Borrowed, Layout, Plane, Scratch, Strip, Unit, View};

impl Engine {
    /// The view of the unit of `layout` that goes with `like`. `write` makes each block and its
    /// mirror, or says where one of them stands already.
    pub(super) fn view<'a>(
        &self,
        layout: &'static Layout,
        like: &Unit,
        width: usize,
        write: impl Fn(&Block, &mut [Strip], &mut [Strip]) -> Borrowed<'a> + Sync,
    ) -> Result<View<'a>> {
        let unit = layout.unit(like.key);
        let mut view = View::unwritten(&self.views, layout, unit, width)?;
        if let Some(unit) = unit {
            view.borrowed = view
                .blocks_mut(unit)
                .into_par_iter()
                .map(|(block, straight, mirror)| write(block, straight, mirror))
                .collect();
        }
        Ok(view)
    }

    /// A plane as it is.
    pub(super) fn unfold<'a>(&self, plane: &'a Plane, like: &Unit) -> Result<View<'a>> {
        self.view(plane.layout, like, plane.width, |block, _, mirror| {
            if !block.is_own_mirror() {
                self.kernel.mirror(block.shape, plane.block(block), mirror);
            }
            [Some(plane.block(block)), None]
        })
    }

    /// A plane as the previous mover sees it: with the colours exchanged.
    pub(super) fn unfold_recoloured<'a>(&self, plane: &'a Plane, like: &Unit) -> Result<View<'a>> {
        let (rings, kernel) = (plane.layout.rings, self.kernel);
        // Exchanging colours reorders the orbits only of a class with equal counts.
        let is_reordered = |class: u8| rings.class(class).twin == class;
        self.view(plane.layout.twin(), like, plane.width, |block, straight, mirror| {
            let middle = rings.orbits[usize::from(block.middle)].twin;
            let stored = plane.layout.block(middle.orbit(), rings.class(block.outer).twin);
            // The twin may be stored the other way round, and then it gives our mirror.
            let flipped = stored.outer != rings.class(block.outer).twin;
            let (block, first, second) =
                if flipped { (block.mirror(), mirror, straight) } else { (*block, straight, mirror) };
            let (stored, mut borrowed) = (plane.block(stored), [None, None]);
            if middle.turn() == 0 && !is_reordered(block.outer) && !is_reordered(block.inner) {
                borrowed[usize::from(flipped)] = Some(stored);
            } else {
                kernel.recolour_rows(block.shape, block.outer, middle.turn() as u8, stored, first);
            }
            // Rows are easy to reorder and columns are not, so those are put right in the mirror.
            if is_reordered(block.inner) {
                let mut mirrored = Scratch::unwritten(first.len());
                kernel.mirror(block.shape, first, &mut mirrored);
                kernel.recolour_rows(block.shape.transposed(), block.inner, 0, &mirrored, second);
                kernel.mirror(block.shape.transposed(), second, first);
            } else if !block.is_own_mirror() {
                kernel.mirror(block.shape, borrowed[usize::from(flipped)].unwrap_or(first), second);
            }
            borrowed
        })
    }
}
