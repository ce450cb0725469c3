//! The steps of the game, put together from the changes to rings that the kernels know.
//!
//! Whoever moves is the *opponent* in the table that the move leads to. So these moves change the
//! opponent's pieces, read that table as it is, and leave exchanging the colours to `reach.rs`.

use super::Workspace;
use crate::error::Result;
use crate::game::{Edge, StepKind, Table};
use crate::kernels::{MoveKind, Moves, OnRings, Pulled, lookahead};
use crate::parallel;
use crate::tiles::edits::{Change, Mills};
use crate::tiles::{
    BLOCKS_IN_BUNDLE, Block, Layout, Owner, Plane, Scratch, Sheet, Sides, Strip, Unit, View, WayRound,
};

/// Some of the steps of a table.
#[derive(Clone, Copy)]
pub struct Steps {
    pub table: Table,
    pub kind: StepKind,
    pub mills: Mills,
}

impl Steps {
    /// Those of an edge.
    pub fn along(table: Table, edge: Edge) -> Steps {
        let mills =
            if edge.is_fullest { Mills::at_least(edge.removals) } else { Mills::exactly(edge.removals) };
        Steps { table, kind: edge.step, mills }
    }

    /// Those that remove nothing. A mill against an empty board is one of them.
    pub fn without_removal(table: Table, kind: StepKind) -> Steps {
        Steps { table, kind, mills: if table.opponent == 0 { Mills::ANY } else { Mills::NONE } }
    }
}

/// What some steps lead to.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A plane in the layout that the steps lead to, before any removal.
    Plane(&'a Plane),
    /// The same for steps along the board, less the blocks that are `left_out`, by number.
    Blocks { plane: &'a Plane, left_out: &'a [bool] },
    /// The greatest number of this width, everywhere.
    Full { width: usize },
}

impl Workspace {
    /// The moves that make some steps in one unit of their table.
    pub(super) fn moves<'a>(&self, steps: Steps, unit: &Unit, target: Target<'a>) -> Result<Vec<Moves<'a>>> {
        let Steps { table, kind, mills } = steps;
        if kind != StepKind::Place && table.mover == 0 {
            return Ok(Vec::new());
        }
        let view = match target {
            Target::Full { width } => View::Full { layout: Layout::of(table.after_step(kind)), width },
            Target::Plane(plane) if kind == StepKind::Place => View::Stored(plane),
            Target::Plane(plane) => self.unfold(plane, plane.known_empty_blocks(), unit)?,
            Target::Blocks { plane, left_out } => self.unfold(plane, left_out, unit)?,
        };
        match kind {
            StepKind::Place => {
                Ok(vec![Moves { kind: self.move_kind(Change::Drop, mills, OnRings::Both), view }])
            }
            StepKind::Slide => {
                Ok(vec![Moves { kind: self.move_kind(Change::Slide, mills, OnRings::Both), view }])
            }
            StepKind::Fly => self.flights(unit, mills, view),
        }
    }

    /// A flight within a ring is one change. A flight to another ring is a lift, and then a drop on
    /// a ring that the piece did not leave; so what those drops lead to is written out first.
    fn flights<'a>(&self, unit: &Unit, mills: Mills, after: View<'a>) -> Result<Vec<Moves<'a>>> {
        let lift_then_drop = |lifted_from: OnRings, dropped_on: OnRings| {
            let kind = self.move_kind(Change::Lift, Mills::ANY, lifted_from);
            self.drops_on_inner_or(dropped_on, unit, mills, &after).map(|view| Moves { kind, view })
        };
        let from_outer = lift_then_drop(OnRings::Outer, OnRings::Middle)?;
        let from_middle = lift_then_drop(OnRings::Middle, OnRings::Outer)?;
        let within_rings = Moves { kind: self.move_kind(Change::Fly, mills, OnRings::Both), view: after };
        Ok(vec![from_outer, from_middle, within_rings])
    }

    /// For each position with a piece lifted, the best drop on the inner ring or on one other. That
    /// treats the outer and inner rings differently, so blocks and mirrors are written separately.
    fn drops_on_inner_or(
        &self,
        other: OnRings,
        unit: &Unit,
        mills: Mills,
        after: &View<'_>,
    ) -> Result<View<'static>> {
        let counts = after.layout().counts;
        let lifted = Layout::get(Sides { opponent: counts.opponent - 1, ..counts });
        let pull_drops = |rings: OnRings, block: &Block, out: &mut [Strip]| {
            let drops = (self.move_kind(Change::Drop, mills, rings), after);
            let rows = block.shape.whole_grid().rows;
            if self.kernel.pull(&mut std::iter::once(drops), block, rows, out) == Pulled::Nothing {
                out.fill(Strip::EMPTY);
            }
        };
        let write = |block: &Block, out: &mut [Strip]| {
            let mut on_inner = Scratch::unwritten(block.shape.strips_in_mirror(out));
            pull_drops(other, block, out);
            pull_drops(OnRings::Outer, &block.mirror(), &mut on_inner);
            self.kernel.merge_mirror(block.shape.transposed(), &on_inner, out);
        };
        let sheet = |way_round: WayRound| -> Result<Sheet> {
            let mut sheet = Sheet::unwritten(&self.pool, lifted, unit, after.width(), way_round)?;
            parallel::for_each(sheet.blocks_mut().chunks_mut(BLOCKS_IN_BUNDLE), |blocks| {
                for (block, out) in blocks {
                    write(&if way_round == WayRound::Straight { **block } else { block.mirror() }, out);
                }
            });
            Ok(sheet)
        };
        Ok(View::Written { mirrors: sheet(WayRound::Mirrored)?, straight: sheet(WayRound::Straight)? })
    }

    fn move_kind(&self, change: Change, mills: Mills, rings: OnRings) -> MoveKind {
        MoveKind { owner: Owner::Opponent, change, mills, rings, spokes: self.rules.spokes() }
    }

    /// A plane, with the mirrors that one unit's moves read.
    fn unfold<'a>(&self, plane: &'a Plane, left_out: &'a [bool], unit: &Unit) -> Result<View<'a>> {
        let mut mirrors = Sheet::unwritten(&self.pool, plane.layout, unit, plane.width, WayRound::Mirrored)?;
        let mut blocks = mirrors.blocks_mut();
        blocks.retain(|(block, _)| !block.is_own_mirror() && !block.is_among(left_out));
        parallel::for_each(blocks.chunks_mut(BLOCKS_IN_BUNDLE), |blocks| {
            for index in 0..blocks.len() {
                if let Some((next, its_mirror)) = blocks.get(index + 1) {
                    lookahead::request(plane.block(next));
                    lookahead::request(its_mirror);
                }
                let (block, mirror) = &mut blocks[index];
                self.kernel.mirror(block.shape, plane.block(block), mirror);
            }
        });
        Ok(View::Unfolded { plane, left_out, mirrors })
    }
}
