//! A table in memory, with those that the filters by moves look into. A value takes a few bits to
//! read there, while a look-up has to decode its way through a file.

use super::source::RowSource;
use crate::error::Result;
use crate::export::moves::ValueFinder;
use crate::export::tables::load_whole;
use crate::game::{Depth, Move, Position, Table, Value};
use crate::probe::Tablebase;
use crate::solve::WholeTable;

pub struct Neighbourhood<'a> {
    tablebase: &'a Tablebase,
    /// The table itself comes first.
    loaded: Vec<(Table, WholeTable)>,
}

impl<'a> Neighbourhood<'a> {
    pub fn load(source: RowSource<'a>, table: Table) -> Result<Self> {
        let RowSource { tablebase, selection, .. } = source;
        let rules = tablebase.rules();
        let mut wanted = vec![(table, source.depth)];
        if selection.only_move {
            for edge in table.edges(rules) {
                let starts_the_clock = rules.has_limit() && !edge.resets_clock();
                let depth = if starts_the_clock { Depth::Dtz } else { Depth::None };
                wanted.extend(edge.leads_to.map(|next| (next, depth)));
            }
        }
        if selection.zugzwang {
            wanted.push((table.swapped(), Depth::None));
        }

        let mut neighbourhood = Neighbourhood { tablebase, loaded: Vec::new() };
        for (table, depth) in wanted {
            if neighbourhood.find(table).is_none() {
                neighbourhood.loaded.push((table, load_whole(tablebase.store(), table, depth)?));
            }
        }
        Ok(neighbourhood)
    }

    /// The table that the others surround.
    pub fn centre(&self) -> &WholeTable {
        &self.loaded[0].1
    }

    fn find(&self, wanted: Table) -> Option<&WholeTable> {
        self.loaded.iter().find(|(table, _)| *table == wanted).map(|(_, whole)| whole)
    }

    /// `None` for what the tablebase has to judge: a ban, which no table holds, and a move limit that may
    /// come before a win or a loss.
    fn value_in_memory(&self, position: &Position) -> Option<Value> {
        if position.has_ban() {
            return None;
        }
        let verdict = self.find(position.table())?.get(position.pieces());
        let clock = position.clock();
        let is_in_time = |limit| verdict.dtz.is_some_and(|dtz| clock + dtz <= limit);
        let is_certain =
            clock == 0 || verdict.value == Value::Draw || position.limit().is_none_or(is_in_time);
        is_certain.then_some(verdict.value)
    }
}

impl ValueFinder for Neighbourhood<'_> {
    fn value(&self, position: &Position) -> Result<Value> {
        let known = position.ending().map(|ending| ending.value()).or_else(|| self.value_in_memory(position));
        known.map_or_else(|| self.tablebase.value(position), Ok)
    }

    fn moves_worth(&self, position: &Position, least: Value) -> impl Iterator<Item = Result<Move>> {
        position.legal_moves_iter().filter_map(move |played| {
            let reply = self.value(&position.play_unchecked(played));
            reply.map(|reply| (-reply >= least).then_some(played)).transpose()
        })
    }
}
