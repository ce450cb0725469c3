//! The proof of a table: every position has the score that its best move gives it.
//!
//! If that holds of all tables, every value and distance is right. For a win or a loss then rests on
//! successors that are strictly nearer the end, and a draw has no move to a loss and some move to a draw.
//!
//! Nothing here is shared with the solver's passes. It takes from `storage` only the decoding of a
//! block, from `tiles` only where a tile lies, and from `game` the neighbours and the table graph.
//!
//! ```text
//! tile     the rules, on 64 positions at once
//! score    their verdicts, and which of two is better
//! line     tiles that have a move in common
//! scores   a table's scores; `reader` finds those of any tile, and `memory` has the room for them
//! moves    the best move of every position of a table
//! cycle    the same with DTZ and the move limit
//! ban      the same for the moves that ban their way back
//! files    what the files claim
//! blame    which of the positions that fail is the wrong one
//! ```

mod ban;
mod blame;
mod cycle;
mod files;
mod line;
mod memory;
mod moves;
mod reader;
mod score;
mod scores;
#[cfg(test)]
mod tests;
mod tile;

use std::collections::HashSet;

pub use ban::LAST_CLOCK;
use blame::{Failures, blame};
use memory::{ScoreMemory, Stage};
use moves::End;
use score::{DTM, VALUES};
use scores::{Runner, Scores};
use tile::{Board, lanes_if};

use super::deep::{has_dtz, is_derived, limit_may_hide};
use super::wrong::Halt;
use crate::error::Result;
use crate::game::{Table, Value};
use crate::kernels::Kernel;
use crate::stop::Stop;
use crate::storage::{Store, Stream};

pub struct Prover<'a> {
    store: &'a Store,
    board: Board,
    runner: Runner,
    memory: ScoreMemory,
    proved: HashSet<Table>,
}

impl<'a> Prover<'a> {
    pub fn new(store: &'a Store, stop: &Stop) -> Result<Prover<'a>> {
        Ok(Prover {
            store,
            board: Board::new(store.rules()),
            runner: Runner { kernel: Kernel::chosen()?, stop: stop.clone() },
            memory: ScoreMemory::new(),
            proved: HashSet::new(),
        })
    }

    /// Proves all that the files of a table and of its pair claim, given the tables that they lead to.
    pub fn prove(&mut self, table: Table) -> Result<(), Halt> {
        if self.proved.contains(&table) {
            return Ok(());
        }
        let sides = table.with_its_pair(self.board.rules);
        let has_dtm = sides.iter().all(|&side| self.store.has(side, Stream::Dtm));
        if has_dtz(self.store, table) {
            self.prove_cycle(&sides)?;
        } else if !has_dtm {
            self.prove_by_all_moves::<VALUES>(&sides)?;
        }
        if has_dtm {
            self.prove_by_all_moves::<DTM>(&sides)?;
        }
        self.proved.extend(sides);
        Ok(())
    }

    /// For values and DTM, which the files hold for every position or for none.
    fn prove_by_all_moves<const N: usize>(&mut self, sides: &[Table]) -> Result<(), Halt> {
        let mut failures = Vec::new();
        let mut header_fault = Ok(());
        for &table in sides {
            if is_derived(self.store, table)? {
                let mut derived = self.derive::<N>(table)?;
                self.check_headers(table, &mut derived)?;
                self.memory.keep(Stage::fresh(table), &derived);
                continue;
            }
            let hides_wins = lanes_if(limit_may_hide(self.store, table, Value::Win)?);
            let hides_losses = lanes_if(limit_may_hide(self.store, table, Value::Loss)?);
            let best = self.best_moves::<N>(table, table.edges(self.board.rules))?;
            let mut claims = self.load::<N>(table)?;
            let (best, end) = (best.reader(), End::of(&self.board, table));
            failures.extend(claims.update(
                &self.runner,
                #[inline(always)]
                |tile, claim, failures: &mut Failures| {
                    let derived = end.or_else(tile, best.read(tile.swapped()).a_ply_earlier());
                    let excused =
                        claim.drawn() & (derived.won() & hides_wins | derived.lost() & hides_losses);
                    failures.add(table, tile, claim.differs_from(derived) & !excused, claim, derived);
                    claim
                },
            )?);
            header_fault = header_fault.and(self.check_headers(table, &mut claims));
        }
        blame(self.board.rules, failures).and(header_fault)
    }

    fn derive<const N: usize>(&mut self, table: Table) -> Result<Scores<N>, Halt> {
        let best = self.best_moves(table, table.edges(self.board.rules))?;
        Ok(self.a_ply_earlier(table, &best)?)
    }

    /// A table's scores as its files have them, or for a derived table, as its moves give them.
    fn scores<const N: usize>(&mut self, table: Table) -> Result<Scores<N>, Halt> {
        if let Some(scores) = self.memory.recall(Stage::fresh(table)) {
            return Ok(scores);
        }
        if !is_derived(self.store, table)? {
            return self.load(table);
        }
        let scores = self.derive(table)?;
        self.memory.keep(Stage::fresh(table), &scores);
        Ok(scores)
    }
}
