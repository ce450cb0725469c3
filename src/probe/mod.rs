//! Looking positions up in the tables.

mod batch;
mod cache;
mod files;
mod lookup;

use std::fmt;
use std::path::Path;

pub use cache::Tablebases;
use files::Files;

use crate::error::{Error, Result};
use crate::game::{Depth, Position, Rules, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::storage::{Stats, Store, Stream};

/// The tables of one set of rules.
///
/// Files are mapped when a look-up first needs them, and a look-up reads and checks only the pages
/// that it needs. Nothing is ever written. One tablebase serves any number of threads.
pub struct Tablebase {
    files: Files,
    kernel: Kernel,
}

impl Tablebase {
    /// Opens the tables for `rules` under a directory, which need not exist yet.
    pub fn open(directory: impl AsRef<Path>, rules: Rules) -> Result<Tablebase> {
        Ok(Tablebase { files: Files::new(Store::new(directory.as_ref(), rules)), kernel: Kernel::chosen()? })
    }

    /// The rules of these tables.
    pub fn rules(&self) -> Rules {
        self.files.store.rules()
    }

    /// The value for the mover, taking the clock into account: the fastest look-up.
    ///
    /// Tables with values alone cannot judge a running clock, and give the value at clock 0.
    /// [`probe`](Self::probe) tells when that is so.
    ///
    /// # Errors
    ///
    /// [`Error::Missing`] or [`Error::Damaged`] for a table that the answer needs, and
    /// [`Error::Invalid`] for a position under other rules.
    pub fn value(&self, position: &Position) -> Result<Value> {
        if let Some(verdict) = self.if_over(position)? {
            return Ok(verdict.value);
        }
        let value = self.table_value(position)?;
        let Some(plies_left) = plies_left(position).filter(|_| value != Value::Draw) else {
            return Ok(value);
        };
        let stats = self.files.values(position.table())?.stats();
        let longest = if value == Value::Win { stats.longest_win } else { stats.longest_loss };
        let too_long = longest.is_some_and(|longest| longest.plies > plies_left)
            && self.dtz(position, value)?.is_some_and(|dtz| dtz > plies_left);
        Ok(if too_long { Value::Draw } else { value })
    }

    /// The value and the distances for the mover, taking the clock into account.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn probe(&self, position: &Position) -> Result<Verdict> {
        if let Some(verdict) = self.if_over(position)? {
            return Ok(verdict);
        }
        let value = self.table_value(position)?;
        if value == Value::Draw {
            return Ok(Verdict::DRAW);
        }
        let dtz = if position.is_placing() { None } else { self.dtz(position, value)? };
        let dtm = if self.rules().limit().is_none() { self.dtm(position, value)? } else { None };
        Ok(match (plies_left(position), dtz) {
            (Some(plies_left), Some(dtz)) if dtz > plies_left => Verdict::DRAW,
            (plies_left, _) => {
                Verdict { value, dtz, dtm, clock_ignored: plies_left.is_some() && dtz.is_none() }
            }
        })
    }

    /// The rules that have tables under a directory.
    #[doc(hidden)]
    pub fn rule_sets(directory: impl AsRef<Path>) -> Result<Vec<Rules>> {
        Store::rule_sets(directory.as_ref())
    }

    /// Whether the mover wins, taking the clock into account. While placing, cheaper than `value`.
    pub(crate) fn is_won(&self, position: &Position) -> Result<bool> {
        if position.is_placing() && self.if_over(position)?.is_none() {
            return Ok(self.value_between(position, Value::Draw, Value::Win)? == Value::Win);
        }
        Ok(self.value(position)? == Value::Win)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.files.store
    }

    pub(crate) fn directory(&self) -> &Path {
        self.store().root()
    }

    /// The most that is solved of a table. A placing table has no DTZ, so `Depth::None` or `Dtm`.
    pub(crate) fn depth(&self, table: Table) -> Option<Depth> {
        self.store().depth(table)
    }

    pub(crate) fn stats(&self, table: Table) -> Result<Stats> {
        Ok(*self.files.values(table)?.stats())
    }

    /// The verdict of a finished game, which needs no table.
    fn if_over(&self, position: &Position) -> Result<Option<Verdict>> {
        if position.rules() != self.rules() {
            let (theirs, ours) = (position.rules(), self.rules());
            return Err(Error::invalid(format!(
                "the position has the rules \"{theirs}\", but the tables \"{ours}\""
            )));
        }
        let Some(ending) = position.ending() else { return Ok(None) };
        if ending.value() == Value::Draw {
            return Ok(Some(Verdict::DRAW));
        }
        // DTM shows only with DTM tables, and every solve of those includes the smallest.
        let has_dtm = self.rules().limit().is_none()
            && matches!(self.files.distances(Table::sliding(3, 3), Stream::Dtm), Ok(Some(_)));
        Ok(Some(Verdict {
            dtz: (!position.is_placing()).then_some(0),
            dtm: has_dtm.then_some(0),
            ..Verdict::plain(Value::Loss)
        }))
    }
}

/// The plies until the move limit, if the clock is running.
fn plies_left(position: &Position) -> Option<u16> {
    position
        .rules()
        .limit()
        .filter(|_| position.clock() > 0)
        .map(|limit| limit.saturating_sub(position.clock()))
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("directory", &self.directory())
            .field("rules", &self.rules())
            .finish()
    }
}
