//! The exits of a table: its edges to tables that are already solved, with what they lead to.
//!
//! A cyclic table's exits are its placements and removals. For any other table, every edge is one.

use super::Workspace;
use super::moves::{Steps, Target};
use crate::error::Result;
use crate::game::Table;
use crate::kernels::Moves;
use crate::tiles::Unit;
use crate::tiles::edits::Mills;

/// What the steps of an edge lead to: a table's values, or its scores.
pub enum Outcome<'a, T> {
    /// The next table; for a removal, with the best piece already chosen.
    Planes(&'a T),
    /// The removal leaves two pieces, so the next player has lost.
    Lost,
    /// The step runs the clock out.
    Drawn,
}

pub struct Exit<'a, T> {
    steps: Steps,
    outcome: Outcome<'a, T>,
}

impl Workspace {
    /// The exits of a table. `inputs` has the planes for each of [`Table::inputs`]; where the exit
    /// removes a piece, the [best removals](Self::best_removals).
    pub(super) fn exits<'a, T>(&self, table: Table, inputs: &[&'a T]) -> Vec<Exit<'a, T>> {
        let mut inputs = inputs.iter();
        let mut exits = Vec::new();
        for edge in table.exits(self.rules) {
            let steps = if edge.removes() {
                Steps { table, kind: edge.step, mills: Mills::Only }
            } else {
                Steps::without_removal(table, edge.step)
            };
            // At odds, one side may slide while the other still places. The clock then stands at 1 until
            // the next placement, which only the shortest limit can notice.
            let runs_clock_out = !edge.resets_clock() && table.limit(self.rules) == Some(1);
            let outcome = match edge.leads_to.map(|_| *inputs.next().expect("every input is given")) {
                None => Outcome::Lost,
                Some(_) if runs_clock_out => Outcome::Drawn,
                Some(planes) => Outcome::Planes(planes),
            };
            exits.push(Exit { steps, outcome });
        }
        // The steps without a removal are the most, and may leave nothing for the others to add.
        exits.reverse();
        exits
    }

    /// The moves of one unit's exits. `target` says what an outcome counts as, unless it counts as 0.
    pub(super) fn exit_moves<'a, T>(
        &self,
        exits: &[Exit<'a, T>],
        unit: &Unit,
        target: impl Fn(&Outcome<'a, T>) -> Option<Target<'a>>,
    ) -> Result<Vec<Moves<'a>>> {
        let mut moves = Vec::new();
        for exit in exits {
            if let Some(target) = target(&exit.outcome) {
                moves.extend(self.moves(exit.steps, unit, target)?);
            }
        }
        Ok(moves)
    }
}
