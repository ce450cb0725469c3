//! A table's values at a clock above 0, where a ban leaves off.

use super::super::Workspace;
use super::super::moves::{Steps, Target};
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Store, Stream, dtz};
use crate::tiles::{Layout, Part, Scratch, Values, by_unit, sweep_blocks, sweep_units};

/// The last clock at which all the wins and losses of a table come in time.
pub fn last_in_time(store: &Store, table: Table) -> Result<u16> {
    let Some(limit) = table.limit(store.rules()).filter(|_| table.is_cyclic(store.rules())) else {
        return Ok(u16::MAX);
    };
    Ok(limit.saturating_sub(store.require(table, Stream::Values)?.stats().most_plies()))
}

impl Workspace {
    /// The `values` of a table with the wins and losses drawn that the clock leaves no time for, unless it
    /// has none. A loss comes too late if a quiet move leads to a win that does.
    pub(in crate::solve::passes) fn values_at_clock(
        &self,
        store: &Store,
        table: Table,
        values: &Values,
        clock: u16,
    ) -> Result<Option<Values>> {
        let is_too_late = clock > last_in_time(store, table)?;
        let limit = table.limit(self.rules).filter(|_| is_too_late);
        let Some((limit, step)) = limit.zip(table.moving_step(self.rules)) else { return Ok(None) };
        let plies_left = limit - clock;

        let kernel = self.kernel;
        let wins_beyond =
            |table, plies| dtz::wins_beyond(kernel, &self.pool, &store.require(table, Stream::Dtz)?, plies);
        let late_wins = wins_beyond(table, plies_left)?;
        let late_replies = wins_beyond(table.swapped(), plies_left - 1)?;
        let layout = Layout::of(table);
        let of_unit = |unit, planes: [Part<'_>; 2]| {
            let moves =
                self.moves(Steps::without_removal(table, step), unit, Target::Plane(&late_replies))?;
            sweep_blocks(layout, unit, planes, |block, [mut lost, mut unwon]| {
                let mut late_losses = Scratch::unwritten(block.shape.strips());
                self.reach(&moves, block, block.shape.whole_grid(), &mut late_losses);
                kernel.difference(values.lost.block(block), &late_losses, &mut lost);
                unwon.copy_from_slice(values.unwon.block(block));
                kernel.unite(&mut unwon, late_wins.block(block));
            });
            Ok(())
        };
        let mut later = Values::unwritten(&self.pool, layout)?;
        sweep_units(layout, by_unit(layout, [later.lost.part(), later.unwon.part()]), of_unit)?;
        Ok(Some(later))
    }
}
