//! The exits of a table: its edges to tables that are already solved, with what they lead to.
//!
//! A cyclic table's exits are its placements and removals. For any other table, every edge is one.

use std::sync::Arc;

use super::Workspace;
use super::moves::{Steps, Target};
use crate::error::Result;
use crate::game::{Edge, Table};
use crate::kernels::Moves;
use crate::tiles::edits::Mills;
use crate::tiles::{Plane, Unit, Values};

/// Fetches a solved table when a pass needs it. The pass lets go of it as soon as it can.
pub type Fetch<'a, T> = &'a mut dyn FnMut(Table) -> Result<Arc<T>>;

/// A solved table in memory: its [`Values`], or its plane of scores.
pub trait Planes: Sized {
    fn map_planes(&self, change: impl Fn(&Plane) -> Result<Plane>) -> Result<Self>;
}

impl Planes for Values {
    fn map_planes(&self, change: impl Fn(&Plane) -> Result<Plane>) -> Result<Values> {
        Ok(Values { lost: change(&self.lost)?, unwon: change(&self.unwon)? })
    }
}

impl Planes for Plane {
    fn map_planes(&self, change: impl Fn(&Plane) -> Result<Plane>) -> Result<Plane> {
        change(self)
    }
}

/// What the steps of an edge lead to.
pub enum Outcome<T> {
    /// The next table; for a removal, with the best piece already chosen.
    Planes(Arc<T>),
    /// The removal leaves two pieces, so the next player has lost.
    Lost,
    /// The step runs the clock out.
    Drawn,
}

pub struct Exit<T> {
    steps: Steps,
    outcome: Outcome<T>,
}

impl Workspace {
    /// The exits of a table. The memory model in `solve/memory.rs` counts on the order in which they take and free planes.
    pub(super) fn exits<T: Planes>(&self, table: Table, fetch: Fetch<'_, T>) -> Result<Vec<Exit<T>>> {
        let mut exits = Vec::new();
        for edge in table.exits(self.rules) {
            let steps = if edge.removes() {
                Steps { table, kind: edge.step, mills: Mills::Only }
            } else {
                Steps::without_removal(table, edge.step)
            };
            exits.push(Exit { steps, outcome: self.outcome(table, edge, fetch)? });
        }
        // The steps without a removal are the most, and may leave nothing for the others to add.
        exits.reverse();
        Ok(exits)
    }

    /// The moves of one unit's exits. `target` says what an outcome counts as, unless it counts as 0.
    pub(super) fn exit_moves<'a, T>(
        &self,
        exits: &'a [Exit<T>],
        unit: &Unit,
        target: impl Fn(&'a Outcome<T>) -> Option<Target<'a>>,
    ) -> Result<Vec<Moves<'a>>> {
        let mut moves = Vec::new();
        for exit in exits {
            if let Some(target) = target(&exit.outcome) {
                moves.extend(self.moves(exit.steps, unit, target)?);
            }
        }
        Ok(moves)
    }

    fn outcome<T: Planes>(&self, table: Table, edge: Edge, fetch: Fetch<'_, T>) -> Result<Outcome<T>> {
        let Some(next) = edge.leads_to else { return Ok(Outcome::Lost) };
        let next = fetch(next)?;
        if edge.removes() {
            return Ok(Outcome::Planes(Arc::new(next.map_planes(|plane| self.best_removals(plane))?)));
        }
        // At odds, one side may slide while the other still places. The clock then stands at 1 until
        // the next placement, which only the shortest limit can notice.
        let runs_clock_out = !edge.resets_clock() && table.limit(self.rules) == Some(1);
        Ok(if runs_clock_out { Outcome::Drawn } else { Outcome::Planes(next) })
    }
}
