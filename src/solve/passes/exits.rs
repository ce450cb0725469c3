//! The exits of a table: its edges to tables that are already solved, with what they lead to.
//!
//! A cyclic table's exits are its placements and removals. For any other table, every edge is one.

use super::Workspace;
use super::moves::{Steps, Target};
use super::safe_mills::UnitMoves;
use crate::error::Result;
use crate::game::{Edge, Table};
use crate::tiles::Unit;

/// What the steps of an edge lead to: a table's values, or its scores.
pub enum Outcome<'a, T> {
    /// The next table; for a removal, with the best pieces already chosen.
    Planes(&'a T),
    /// The removal leaves two pieces, so the next player has lost.
    Lost,
    /// The step runs the clock out.
    Drawn,
}

pub struct Exits<'a, T> {
    pub table: Table,
    outcomes: Vec<(Edge, Outcome<'a, T>)>,
}

impl Workspace {
    /// The exits of a table. `inputs` has the planes for each of [`Table::inputs`]; where the exit
    /// removes pieces, the [best removals](Self::best_removals).
    pub fn exits<'a, T>(&self, table: Table, inputs: &[&'a T]) -> Exits<'a, T> {
        self.exits_along(table, table.exits(self.rules), inputs)
    }

    /// The same for any of its edges, with planes for each that leads to a table.
    pub(super) fn exits_along<'a, T>(
        &self,
        table: Table,
        edges: impl Iterator<Item = Edge>,
        inputs: &[&'a T],
    ) -> Exits<'a, T> {
        let mut inputs = inputs.iter();
        let mut outcomes = Vec::new();
        for edge in edges {
            // At odds, one side may slide while the other still places. The clock then stands at 1 until
            // the next placement, which only the shortest limit can notice.
            let runs_clock_out = !edge.resets_clock() && table.limit(self.rules) == Some(1);
            let outcome = match edge.leads_to.map(|_| *inputs.next().expect("every input is given")) {
                None => Outcome::Lost,
                Some(_) if runs_clock_out => Outcome::Drawn,
                Some(planes) => Outcome::Planes(planes),
            };
            outcomes.push((edge, outcome));
        }
        // The steps without a removal are the most, and may leave nothing for the others to add.
        outcomes.reverse();
        Exits { table, outcomes }
    }

    /// The moves of one unit's exits. `target` says what an outcome counts as, unless it counts as 0.
    pub(super) fn exit_moves<'a, T>(
        &self,
        exits: &Exits<'a, T>,
        unit: &Unit,
        target: impl Fn(&Outcome<'a, T>) -> Option<Target<'a>>,
    ) -> Result<UnitMoves<'a>> {
        let with_target = |(edge, outcome): &(Edge, Outcome<'a, T>)| {
            Some((Steps::along(exits.table, *edge), target(outcome)?))
        };
        self.unit_moves(exits.table, unit, &Vec::from_iter(exits.outcomes.iter().filter_map(with_target)))
    }
}
