//! Looking positions up in the tables.
//!
//! A [`Tablebase`] keeps the files. For each question it makes a `Prober`, which reads the values
//! that are stored, searches for those that are not, and works out the distances.

mod bans;
mod batch;
mod cache;
mod files;
mod order;
mod prober;
mod reopening;
mod search;
#[cfg(test)]
mod tests;
mod verdict;

use std::fmt;
use std::path::Path;

pub use cache::Tablebases;
use order::Hints;
use prober::Prober;
use reopening::ReopeningFiles;

use crate::error::{RequestProblem, Result};
use crate::game::{Depth, FEWEST_MEN, Position, Rules, Span, Table, Value, Verdict, Worth};
use crate::kernels::Kernel;
use crate::storage::{Statistics, Store, Stream};

/// The tables of one set of rules.
///
/// Files are mapped when a look-up first needs them, and a look-up reads and checks only the pages
/// that it needs. Nothing is ever written. One tablebase serves any number of threads, and need not
/// be opened again after a solve has added tables or repaired them.
pub struct Tablebase {
    files: ReopeningFiles,
    kernel: Kernel,
}

impl Tablebase {
    /// Opens the tables for `rules` under a directory, which need not exist yet.
    pub fn open(directory: impl AsRef<Path>, rules: Rules) -> Result<Tablebase> {
        let files = ReopeningFiles::new(Store::new(directory.as_ref(), rules.check()?));
        Ok(Tablebase { files, kernel: Kernel::chosen()? })
    }

    /// The rules of these tables.
    pub fn rules(&self) -> Rules {
        self.store().rules()
    }

    /// The value for the mover, taking the clock into account: the fastest look-up.
    ///
    /// # Errors
    ///
    /// [`Missing`](crate::Error::Missing) or [`Damaged`](crate::Error::Damaged) for a table that the answer
    /// needs, and [`Invalid`](crate::Error::Invalid) for a position under other rules, if the difference could
    /// matter to it. Where the clock could run out before a win, the answer needs the table's DTZ.
    pub fn value(&self, position: &Position) -> Result<Value> {
        self.value_within(position, Span::VALUES)
    }

    /// The value and the distances for the mover, taking the clock into account.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn probe(&self, position: &Position) -> Result<Verdict> {
        let position = self.under_our_rules(position)?;
        self.ask(|prober| prober.verdict(&position))
    }

    /// Whether the mover wins, taking the clock into account. In a derived table this is cheaper
    /// than [`value`](Self::value).
    pub(crate) fn is_won(&self, position: &Position) -> Result<bool> {
        Ok(self.value_within(position, Span::WON_OR_NOT)? == Value::Win)
    }

    /// As [`is_won`](Self::is_won), for a loss.
    pub(crate) fn is_lost(&self, position: &Position) -> Result<bool> {
        Ok(self.value_within(position, Span::LOST_OR_NOT)? == Value::Loss)
    }

    /// The DTZ or the DTM of a position at clock 0 whose `value` is a win or a loss. It costs half of a
    /// [`probe`](Self::probe).
    pub(crate) fn distance(&self, position: &Position, value: Value, stream: Stream) -> Result<Option<u16>> {
        let position = self.under_our_rules(position)?;
        self.ask(|prober| prober.distance(&position, value, stream))
    }

    /// The value that a position would have with no ban; for [`Stream::Dtm`], with its DTM.
    pub(crate) fn worth_without_bans(&self, position: &Position, stream: Stream) -> Result<Worth> {
        let position = self.under_our_rules(position)?;
        self.ask(|prober| prober.worth_without_bans(&position, Span::VALUES, stream))
    }

    pub(crate) fn store(&self) -> &Store {
        self.files.store()
    }

    pub(crate) fn directory(&self) -> &Path {
        self.store().root()
    }

    /// The most that is solved of a table. Only a cyclic table has DTZ.
    pub(crate) fn depth(&self, table: Table) -> Option<Depth> {
        self.store().depth(table)
    }

    pub(crate) fn stats(&self, table: Table) -> Result<Statistics> {
        self.files.read(|files| Ok(*files.values(table)?.stats()))
    }

    #[inline]
    fn value_within(&self, position: &Position, span: Span) -> Result<Value> {
        let position = self.under_our_rules(position)?;
        self.ask(|prober| prober.value(&position, span))
    }

    #[inline]
    fn ask<T>(&self, mut question: impl FnMut(&mut Prober<'_>) -> Result<T>) -> Result<T> {
        self.files.read(|files| question(&mut Prober { files, kernel: self.kernel, hints: Hints::default() }))
    }

    #[inline]
    fn under_our_rules(&self, position: &Position) -> Result<Position> {
        if position.rules() == self.rules() { Ok(*position) } else { self.adopt(position) }
    }

    /// A position under other rules is one of ours if both sets of rules share its table.
    #[cold]
    fn adopt(&self, position: &Position) -> Result<Position> {
        let theirs = position.rules();
        let ours = self.rules();
        let table = position.table();
        // A side that is down to two men has lost, whatever a move out of a shared table has left.
        let is_shared =
            table.mover_men() < FEWEST_MEN || theirs.as_they_bear_on(table) == ours.as_they_bear_on(table);
        let bans_alike = !position.has_ban() || theirs.return_ban() == ours.return_ban();
        position
            .with_rules(ours)
            .ok()
            .filter(|_| is_shared && bans_alike)
            .ok_or_else(|| RequestProblem::OtherRules { position: theirs, tables: ours }.into())
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("directory", &self.directory())
            .field("rules", &self.rules())
            .finish()
    }
}
