//! A position's value and distances at clock 0: read where they are stored, and otherwise derived
//! by a short search.

use super::Tablebase;
use crate::error::Result;
use crate::game::{Position, Table, Value};
use crate::kernels::dispatch;
use crate::storage::{Stream, TableFile, dtm, dtz, values};
use crate::tiles::Place;

#[inline(always)]
fn place_in(file: &TableFile, position: &Position) -> Place<'static> {
    let layout = file.layout();
    layout.locate(position.pieces()).first_copy(layout.rings)
}

impl Tablebase {
    /// The value at clock 0.
    pub(crate) fn table_value(&self, position: &Position) -> Result<Value> {
        self.value_between(position, Value::Loss, Value::Win)
    }

    /// The value at clock 0 if it lies between the bounds, and otherwise a bound on its side of them.
    pub(super) fn value_between(&self, position: &Position, mut least: Value, most: Value) -> Result<Value> {
        let table = position.table();
        if table.mover + table.mover_hand < 3 {
            return Ok(Value::Loss);
        }
        let file = self.files.values(table)?;
        if !file.is_derived() {
            return dispatch!(self.kernel, _simd => values::get(file, place_in(file, position)));
        }
        for played in position.moves() {
            least = least.max(-self.value_between(&position.successor(played), -most, -least)?);
            if least >= most {
                break;
            }
        }
        Ok(least)
    }

    /// The DTZ of a sliding position with this `value`, a win or a loss, if DTZ is solved.
    pub(super) fn dtz(&self, position: &Position, value: Value) -> Result<Option<u16>> {
        let Some([own, next]) = self.dtz_files(position.table())? else { return Ok(None) };
        if value == Value::Win {
            let deep = self.deep_dtz(own, position)?;
            return Ok(Some(if let Some(deep) = deep {
                deep
            } else if self.wins_at_once(position)? {
                1
            } else {
                3
            }));
        }
        if position.without_clock().ending().is_some() {
            return Ok(Some(0));
        }
        // Every move loses. A mill does so at once, and the others one ply before the win they allow.
        let (mut longest, mut shallow) = (0, Vec::new());
        for played in position.quiet_moves() {
            let reply = position.successor(played);
            match self.deep_dtz(next, &reply)? {
                Some(deep) => longest = longest.max(deep),
                None => shallow.push(reply),
            }
        }
        for reply in &shallow {
            if longest < 3 {
                longest = longest.max(if self.wins_at_once(reply)? { 1 } else { 3 });
            }
        }
        Ok(Some(longest + 1))
    }

    /// The DTZ files of a sliding table and of its pair, if both are there.
    pub(super) fn dtz_files(&self, table: Table) -> Result<Option<[&TableFile; 2]>> {
        let Some(own) = self.files.distances(table, Stream::Dtz)? else { return Ok(None) };
        Ok(self.files.distances(table.after_quiet(), Stream::Dtz)?.map(|next| [own, next]))
    }

    /// The DTM of a position with this `value`, a win or a loss, if DTM is solved.
    pub(super) fn dtm(&self, position: &Position, value: Value) -> Result<Option<u16>> {
        let table = position.table();
        if table.mover + table.mover_hand < 3 {
            return Ok(Some(0));
        }
        let Some(file) = self.files.distances(table, Stream::Dtm)? else { return Ok(None) };
        if !file.is_derived() {
            return dtm::get(self.kernel, file, self.files.values(table)?, place_in(file, position), value)
                .map(Some);
        }
        let mut best: Option<u16> = None;
        for reply in position.moves().map(|played| position.successor(played)) {
            if value == Value::Win && self.value_between(&reply, Value::Loss, Value::Draw)? != Value::Loss {
                continue;
            }
            let Some(plies) = self.dtm(&reply, -value)? else { return Ok(None) };
            best =
                Some(best.map_or(
                    plies,
                    |best| if value == Value::Win { best.min(plies) } else { best.max(plies) },
                ));
        }
        Ok(best.map(|plies| plies + 1))
    }

    fn deep_dtz(&self, file: &TableFile, position: &Position) -> Result<Option<u16>> {
        dispatch!(self.kernel, _simd => dtz::get(file, place_in(file, position)))
    }

    /// Whether a mill wins, or a slide blocks the opponent.
    fn wins_at_once(&self, position: &Position) -> Result<bool> {
        for played in position.mill_moves() {
            if self.table_value(&position.successor(played))? == Value::Loss {
                return Ok(true);
            }
        }
        Ok(position.quiet_moves().any(|played| position.successor(played).ending().is_some()))
    }
}
