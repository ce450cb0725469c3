//! What a block's moves lead to: a pull on the block, one on its mirror, and the two joined.

use super::Engine;
use crate::kernels::{Parts, Step};
use crate::tiles::edits::Owner;
use crate::tiles::{Block, Rings, Rows, Scratch, Strip, View};

impl Engine {
    /// Writes, for each position of a block, the greatest number that the steps lead to, or 0.
    /// With `needed`, a plane of one bit, the result is right only at the positions set there.
    /// Tells whether any is.
    pub(super) fn reach(
        &self,
        steps: &[(Step, View<'_>)],
        block: &Block,
        needed: Option<&[Strip]>,
        out: &mut [Strip],
    ) -> bool {
        let (kernel, rings, shape) = (self.kernel, Rings::get(), block.shape);
        let all = [shape.all_rows(), shape.transposed().all_rows()];
        let [rows, columns] = needed.map_or(all, |needed| kernel.occupied_lines(shape, needed));
        if rows == 0 {
            return false;
        }
        if steps[0].0.owner == Owner::Mover {
            let mirrored = self.pull_both_ways(steps, block, [rows, columns], out);
            kernel.merge_mirror(shape.transposed(), &mirrored, out);
            return true;
        }

        // The steps see the block with its colours exchanged, which may turn it and reorder its lines.
        let (twin, turn) = block.twin(rings);
        let lines = [rings.twin_rows(block.outer, rows), rings.twin_rows(block.inner, columns)];
        let mut unturned = (turn != 0 || twin.outer == block.outer).then(|| Scratch::unwritten(out.len()));
        let straight = unturned.as_deref_mut().unwrap_or(out);
        let mut mirrored = self.pull_both_ways(steps, &twin, lines, straight);
        if twin.inner == block.inner {
            // Rows are easy to reorder and columns are not, so those are put right in the mirror.
            let mut reordered = Scratch::unwritten(straight.len());
            kernel.merge_mirror(shape, straight, &mut mirrored);
            kernel.recolour_rows(shape.transposed(), block.inner, 0, &mirrored, &mut reordered);
            kernel.mirror(shape.transposed(), &reordered, straight);
        } else {
            kernel.merge_mirror(shape.transposed(), &mirrored, straight);
        }
        if let Some(unturned) = unturned {
            kernel.recolour_rows(shape, block.outer, turn, &unturned, out);
        }
        true
    }

    /// Pulls some rows of a block into `straight`, and gives the pull of some rows of its mirror.
    fn pull_both_ways(
        &self,
        steps: &[(Step, View<'_>)],
        block: &Block,
        [rows, columns]: [Rows; 2],
        straight: &mut [Strip],
    ) -> Scratch {
        let pull = |block: &Block, rows: Rows, out: &mut [Strip]| {
            // A move within the middle ring is its own mirror image, so the stored way round makes it.
            let stored = block.outer <= block.inner;
            let mut steps =
                steps.iter().filter(|(step, _)| stored || step.parts.outer).map(|(step, view)| {
                    (Step { parts: if stored { step.parts } else { Parts::OUTER }, ..*step }, view)
                });
            self.kernel.pull(&mut steps, block, rows, out);
        };
        pull(block, rows, straight);
        if block.is_own_mirror() {
            return Scratch::copy_of(straight);
        }
        let mut mirrored = Scratch::unwritten(straight.len());
        pull(&block.mirror(), columns, &mut mirrored);
        mirrored
    }
}
