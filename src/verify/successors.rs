//! The tables that the check of another rests on: putting them first, and finding that they are there.

use std::collections::HashSet;

use super::deep::is_derived;
use super::proof::LAST_CLOCK;
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Store, Stream};

/// The tables in an order in which a fault is found where it starts. A derived table comes as late
/// as it can, so that it is still in memory when it is needed.
pub fn successors_first(store: &Store, tables: &[Table]) -> Result<Vec<Table>> {
    fn add(store: &Store, table: Table, left: &mut HashSet<Table>, order: &mut Vec<Table>) {
        if left.remove(&table) {
            table.inputs(store.rules()).for_each(|input| add(store, input, left, order));
            order.push(table);
        }
    }
    let mut by_turn = Vec::new();
    for &table in tables {
        by_turn.push((is_derived(store, table)?, table.plies_until_cyclic(store.rules()), table));
    }
    by_turn.sort();
    let mut left = tables.iter().copied().collect();
    let mut order = Vec::new();
    by_turn.into_iter().for_each(|(_, _, table)| add(store, table, &mut left, &mut order));
    Ok(order)
}

pub struct SuccessorFiles<'a> {
    store: &'a Store,
    /// The tables that have passed [`require_all_from`](Self::require_all_from), and whether with DTM.
    complete: HashSet<(Table, bool)>,
}

impl SuccessorFiles<'_> {
    pub fn new(store: &Store) -> SuccessorFiles<'_> {
        SuccessorFiles { store, complete: HashSet::new() }
    }

    /// Fails unless the files are there that the moves of a table and of its pair lead to.
    pub fn require(&mut self, table: Table, with_dtm: bool) -> Result<()> {
        let rules = self.store.rules();
        for side in table.with_its_pair(rules) {
            for edge in side.edges(rules) {
                let Some(next) = edge.leads_to else { continue };
                if side.starts_ban(rules, edge) {
                    self.require_all_from(next, with_dtm)?;
                }
                if self.store.require(next, Stream::Values)?.is_derived() {
                    self.require(next, with_dtm)?;
                }
                if with_dtm {
                    self.store.require(next, Stream::Dtm)?;
                }
            }
        }
        Ok(())
    }

    /// One ban may follow another, so the search behind the first can read any table that play reaches.
    fn require_all_from(&mut self, table: Table, with_dtm: bool) -> Result<()> {
        if self.complete.contains(&(table, with_dtm)) {
            return Ok(());
        }
        let rules = self.store.rules();
        for side in table.with_its_pair(rules) {
            self.require_behind_a_ban(side, with_dtm)?;
            for input in side.inputs(rules) {
                self.require_all_from(input, with_dtm)?;
            }
        }
        self.complete.insert((table, with_dtm));
        Ok(())
    }

    /// A ban ends at a clock above 0. If that leaves some wins or losses no time, only DTZ tells which.
    fn require_behind_a_ban(&self, table: Table, with_dtm: bool) -> Result<()> {
        let rules = self.store.rules();
        let longest = self.store.require(table, Stream::Values)?.stats().most_plies();
        let plies_left = table.limit(rules).map(|limit| limit.saturating_sub(LAST_CLOCK));
        if table.is_cyclic(rules) && plies_left.is_some_and(|plies| plies < longest) {
            self.store.require(table, Stream::Dtz)?;
            self.store.require(table.swapped(), Stream::Dtz)?;
        }
        if with_dtm {
            self.store.require(table, Stream::Dtm)?;
        }
        Ok(())
    }
}
