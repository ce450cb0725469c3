//! What the moves of a block lead to.
//!
//! A pull makes only the moves that leave the inner ring alone. The others are pulled in the block's
//! mirror, where the inner ring is outside, and the two results are joined. A move also passes the
//! turn, so its pulls are made in the colours of the table that it leads to, and the result is
//! recoloured at the end:
//!
//! ```text
//!                          .---- pull ----> straight -----.
//! block --> recoloured --<                                 >-- greater --> recolour --> out
//!                          `-> mirror, pull -> transpose -'
//! ```
//!
//! Recolouring is free for a ring with unequal counts, whose orbits are numbered so that it moves no
//! bit. With equal counts it reorders the rows (outer ring), reorders the columns (inner ring), or
//! orients every tile (middle ring).

use super::Workspace;
use crate::kernels::{MoveKind, Moves, OnRings, Pulled};
use crate::tiles::{Block, Grid, Layout, Owner, Rings, Rows, Scratch, Strip};

/// How the pulls of a block and of its mirror came out.
enum BothWays {
    /// The result is this strip throughout, and has not been written.
    Uniform(Strip),
    /// The straight pull is the whole result.
    Straight,
    /// The pull of the mirror, which is still to be joined to the straight one.
    Mirrored(Scratch),
}

/// Has what [`Workspace::reach`] will read for the block after `block` fetched in the meantime.
pub fn request_next_sources(moves: &[Moves<'_>], layout: &Layout, block: &Block) {
    let Some(next) = layout.after(block) else { return };
    for moves in moves {
        match moves.kind.owner {
            Owner::Mover => moves.request_sources(next),
            Owner::Opponent => moves.request_sources(&next.recoloured(layout.rings).block),
        }
    }
}

impl Workspace {
    /// Writes, for each position of a block, the greatest number that the moves lead to, or 0. The
    /// result is right only in the `needed` grid.
    pub(super) fn reach(&self, moves: &[Moves<'_>], block: &Block, needed: Grid, out: &mut [Strip]) {
        if let Some(strip) = self.reach_unless_uniform(moves, block, needed, out) {
            out.fill(strip);
        }
    }

    /// As [`reach`](Self::reach), but a result that is plainly one strip throughout is given instead.
    pub(super) fn reach_unless_uniform(
        &self,
        moves: &[Moves<'_>],
        block: &Block,
        needed: Grid,
        out: &mut [Strip],
    ) -> Option<Strip> {
        match moves.first().filter(|_| !needed.is_empty()).map(|moves| moves.kind.owner) {
            None => Some(Strip::EMPTY),
            Some(Owner::Mover) => self.reach_in_own_colours(moves, block, needed, out),
            Some(Owner::Opponent) => self.reach_and_recolour(moves, block, needed, out),
        }
    }

    /// Replaces what `out` holds for some `positions` with what these moves lead to.
    pub(super) fn reach_again(
        &self,
        moves: &[Moves<'_>],
        block: &Block,
        positions: &[Strip],
        out: &mut [Strip],
    ) {
        let mut reached = Scratch::unwritten(out.len());
        self.reach(moves, block, self.kernel.occupied_grid(block.shape, positions), &mut reached);
        let strips = block.shape.strips();
        for (out, reached) in out.chunks_exact_mut(strips).zip(reached.chunks_exact_mut(strips)) {
            self.kernel.intersect(reached, positions);
            self.kernel.subtract(out, positions);
            self.kernel.unite(out, reached);
        }
    }

    fn reach_in_own_colours(
        &self,
        moves: &[Moves<'_>],
        block: &Block,
        needed: Grid,
        out: &mut [Strip],
    ) -> Option<Strip> {
        match self.pull_both_ways(moves, block, needed, out) {
            BothWays::Uniform(strip) => return Some(strip),
            BothWays::Straight => {}
            BothWays::Mirrored(mirrored) => {
                self.kernel.merge_mirror(block.shape.transposed(), &mirrored, out)
            }
        }
        None
    }

    fn reach_and_recolour(
        &self,
        moves: &[Moves<'_>],
        block: &Block,
        needed: Grid,
        out: &mut [Strip],
    ) -> Option<Strip> {
        let kernel = self.kernel;
        let rings = Rings::get();
        let shape = block.shape;
        let recoloured = block.recoloured(rings);
        let needed = Grid {
            rows: rings.recoloured_rows(block.outer, needed.rows),
            columns: rings.recoloured_rows(block.inner, needed.columns),
        };
        // A class that recolours to itself has equal counts, and its orbits change places.
        let rows_change = recoloured.middle_orientation != 0 || recoloured.block.outer == block.outer;
        let columns_change = recoloured.block.inner == block.inner;

        let mut before_recolouring = rows_change.then(|| Scratch::unwritten(out.len()));
        let straight = before_recolouring.as_deref_mut().unwrap_or(out);
        let mirrored = match self.pull_both_ways(moves, &recoloured.block, needed, straight) {
            BothWays::Uniform(strip) => return Some(strip),
            BothWays::Straight => None,
            BothWays::Mirrored(mirrored) => Some(mirrored),
        };

        if columns_change {
            // Rows are easy to reorder and columns are not, so those are put right in the mirror.
            let mut mirrored = mirrored.unwrap_or_else(|| Scratch::empty(shape.strips_in_mirror(straight)));
            let mut reordered = Scratch::unwritten(mirrored.len());
            kernel.merge_mirror(shape, straight, &mut mirrored);
            kernel.recolour_rows(shape.transposed(), block.inner, 0, &mirrored, &mut reordered);
            kernel.mirror(shape.transposed(), &reordered, straight);
        } else if let Some(mirrored) = mirrored {
            kernel.merge_mirror(shape.transposed(), &mirrored, straight);
        }
        if let Some(joined) = before_recolouring {
            kernel.recolour_rows(shape, block.outer, recoloured.middle_orientation, &joined, out);
        }
        None
    }

    /// Pulls a block into `straight`, and its mirror too unless the result is plain without it.
    fn pull_both_ways(
        &self,
        moves: &[Moves<'_>],
        block: &Block,
        needed: Grid,
        straight: &mut [Strip],
    ) -> BothWays {
        let found = self.pull(moves, block, needed.rows, straight);
        if found == Pulled::Everything {
            return BothWays::Uniform(Strip::FULL);
        }
        let mut mirrored = Scratch::unwritten(block.shape.strips_in_mirror(straight));
        let found_in_mirror = if block.is_own_mirror() && needed.columns & !needed.rows == 0 {
            if found == Pulled::Something {
                mirrored.copy_from_slice(straight);
            }
            found
        } else {
            self.pull(moves, &block.mirror(), needed.columns, &mut mirrored)
        };
        match (found, found_in_mirror) {
            (_, Pulled::Everything) => BothWays::Uniform(Strip::FULL),
            (Pulled::Nothing, Pulled::Nothing) => BothWays::Uniform(Strip::EMPTY),
            (_, Pulled::Nothing) => BothWays::Straight,
            (Pulled::Nothing, _) => {
                self.kernel.mirror(block.shape.transposed(), &mirrored, straight);
                BothWays::Straight
            }
            _ => BothWays::Mirrored(mirrored),
        }
    }

    fn pull(&self, moves: &[Moves<'_>], block: &Block, rows: Rows, out: &mut [Strip]) -> Pulled {
        // A change of the middle ring alone is the same move either way round. It is made once, the
        // way round in which planes hold the block, and so hold the blocks that it leads to.
        let kind_here = |kind: MoveKind| match kind.rings {
            _ if block.is_stored() => Some(kind),
            OnRings::Middle => None,
            OnRings::Outer | OnRings::Both => Some(MoveKind { rings: OnRings::Outer, ..kind }),
        };
        let mut moves = moves.iter().filter_map(|moves| Some((kind_here(moves.kind)?, &moves.view)));
        self.kernel.pull(&mut moves, block, rows, out)
    }
}
