//! The moves of a unit, and what safe mills do to them.
//!
//! Where mills are safe, a step removes no more pieces than stand loose, outside mills. Hardly any
//! position has too few of those. So every position first gets the usual moves, and those few are then
//! done again, with the steps that would remove more counting as steps that remove just so many.

use super::Workspace;
use super::loose::with_loose_pieces;
use super::moves::{Steps, Target};
use crate::error::Result;
use crate::game::Table;
use crate::kernels::Moves;
use crate::tiles::edits::Mills;
use crate::tiles::{Block, Grid, Layout, Owner, Scratch, Strip, Unit};

pub struct UnitMoves<'a> {
    pub usual: Vec<Moves<'a>>,
    /// Those that take their place where the opponent has just so many loose pieces.
    instead: Vec<(u8, Vec<Moves<'a>>)>,
}

impl Workspace {
    /// The moves that make some steps in one unit of their table, each with what it leads to.
    pub(super) fn unit_moves<'a>(
        &self,
        table: Table,
        unit: &Unit,
        steps: &[(Steps, Target<'a>)],
    ) -> Result<UnitMoves<'a>> {
        let removing_at_most = |most: u8| -> Result<Vec<Moves<'a>>> {
            let mut moves = Vec::new();
            for &(steps, target) in steps.iter().filter(|(steps, _)| steps.mills.fewest <= most) {
                let mills = if steps.mills.fewest == most { Mills::at_least(most) } else { steps.mills };
                moves.extend(self.moves(Steps { mills, ..steps }, unit, target)?);
            }
            Ok(moves)
        };
        let mut instead = Vec::new();
        if self.rules.safe_mills() {
            let most_removals = table.edges(self.rules).map(|edge| edge.removals).max().unwrap_or(0);
            for loose in 0..most_removals {
                let has_some = |block| self.against_loose(block, loose).is_some();
                if Layout::of(table).blocks_of(unit).iter().any(has_some) {
                    instead.push((loose, removing_at_most(loose)?));
                }
            }
        }
        Ok(UnitMoves { usual: removing_at_most(u8::MAX)?, instead })
    }

    /// As [`reach`](Self::reach), for the moves of a unit.
    pub(super) fn follow(&self, moves: &UnitMoves<'_>, block: &Block, needed: Grid, out: &mut [Strip]) {
        if let Some(strip) = self.follow_unless_uniform(moves, block, needed, out) {
            out.fill(strip);
        }
    }

    /// As [`reach_unless_uniform`](Self::reach_unless_uniform), for the moves of a unit.
    pub(super) fn follow_unless_uniform(
        &self,
        moves: &UnitMoves<'_>,
        block: &Block,
        needed: Grid,
        out: &mut [Strip],
    ) -> Option<Strip> {
        let mut uniform = self.reach_unless_uniform(&moves.usual, block, needed, out);
        for (loose, moves) in &moves.instead {
            let Some(positions) = self.against_loose(block, *loose) else { continue };
            if let Some(strip) = uniform.take() {
                out.fill(strip);
            }
            self.reach_again(moves, block, &positions, out);
        }
        uniform
    }

    fn against_loose(&self, block: &Block, loose: u8) -> Option<Scratch> {
        with_loose_pieces(block, Owner::Opponent, loose, self.rules.spokes())
    }
}
