//! Finds out what a repair has to make again, and gives the solver that does it.
//!
//! A repair destroys nothing that it could not make again. A file is written over only if it is a
//! damaged copy of its table; any other is first moved away, and one of a newer format stays.

use std::collections::BTreeSet;

use super::progress::Progress;
use super::{SolveScope, Solver};
use crate::error::{Error, Result};
use crate::game::{Depth, Table};
use crate::storage::{FileCheck, Store, Stream, greatest_depth};

pub struct Repair<'a> {
    asked: &'a Solver,
    store: Store,
    tables: Vec<Table>,
    to_make_again: BTreeSet<(Table, Stream)>,
    /// The refusal of the first file that has a newer format.
    newer: Option<Error>,
}

impl Repair<'_> {
    /// Refuses a request that makes no sense, before anything is moved.
    pub fn begin(asked: &Solver) -> Result<Repair<'_>> {
        asked.tables()?;
        Ok(Repair {
            asked,
            store: asked.store(),
            tables: Table::all(asked.rules),
            to_make_again: BTreeSet::new(),
            newer: None,
        })
    }

    pub fn put_strays_away(&mut self, report: &mut dyn FnMut(Progress)) -> Result<()> {
        for stray in self.store.strays()? {
            let to = self.store.put_away(&stray)?;
            self.to_make_again.extend(stray.leaves_a_gap);
            report(Progress::Moved { from: stray.path, to });
        }
        // A renamed file may have gone back to a place that another had taken.
        self.to_make_again.retain(|&(table, stream)| !self.store.has(table, stream));
        Ok(())
    }

    pub fn check_files(&mut self, report: &mut dyn FnMut(Progress)) -> Result<()> {
        let sizes: Vec<u64> = self.tables.iter().map(|&table| self.store.bytes(table)).collect();
        let total: u64 = sizes.iter().sum();
        let mut check = FileCheck::new(&self.store)?;
        let mut checked = 0;
        for (&table, size) in self.tables.iter().zip(sizes) {
            self.asked.stop.check()?;
            if size > 0 {
                report(Progress::Checking { done: checked as f64 / total as f64 });
            }
            check.add(table)?;
            checked += size;
            self.to_make_again.extend(self.lost_streams(table).into_iter().map(|stream| (table, stream)));
        }
        for damage in check.report.damaged {
            if self.store.is_newer(damage.table, damage.stream) {
                self.newer.get_or_insert(damage.error);
            } else {
                report(Progress::Damaged { path: self.store.path(damage.table, damage.stream) });
                self.to_make_again.insert((damage.table, damage.stream));
            }
        }
        Ok(())
    }

    /// The solver that mends what was found, and solves no more than was there or was asked for.
    pub fn solver(&self) -> Result<Solver> {
        let mut solver = self.asked.clone();
        solver.damaged.extend(&self.to_make_again);
        let was_whole = self.was_there(Table::start(solver.rules), Stream::Values);
        // Filling the gaps of a scope opens all its files, and would stop at a newer one.
        if self.newer.is_some() || solver.scope == SolveScope::Game && !was_whole {
            solver.scope = SolveScope::Nothing;
        }
        let tables =
            if solver.scope == SolveScope::Nothing { self.tables.clone() } else { solver.tables()? };
        solver.depth.get_or_insert_with(|| self.depth_found(&tables));
        Ok(solver)
    }

    /// Fails if a file had to be left as it is.
    pub fn finish(self) -> Result<()> {
        self.newer.map_or(Ok(()), Err)
    }

    /// The files of a table that are gone, though a deeper one is there.
    fn lost_streams(&self, table: Table) -> Vec<Stream> {
        let mut streams: Vec<Stream> =
            self.store.streams(table, greatest_depth(self.store.rules())).collect();
        let deepest = streams.iter().rposition(|&stream| self.was_there(table, stream));
        streams.truncate(deepest.unwrap_or(0));
        streams.retain(|&stream| !self.store.has(table, stream));
        streams
    }

    /// Small tables may be solved more deeply than the rest, so the last to be solved tell the depth.
    fn depth_found(&self, tables: &[Table]) -> Depth {
        let mut last_first =
            tables.iter().copied().rev().filter(|&table| self.was_there(table, Stream::Values));
        let last = last_first.clone().next();
        let last_cyclic = last_first.find(|table| table.is_cyclic(self.store.rules()));
        if last.is_some_and(|table| self.was_there(table, Stream::Dtm)) {
            greatest_depth(self.store.rules())
        } else if last_cyclic.is_some_and(|table| !self.was_there(table, Stream::Dtz)) {
            Depth::None
        } else {
            Depth::Dtz
        }
    }

    /// Whether a file is there, or something was in its place.
    fn was_there(&self, table: Table, stream: Stream) -> bool {
        self.store.has(table, stream) || self.to_make_again.contains(&(table, stream))
    }
}
