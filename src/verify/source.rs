//! What the files of a table and of its successors hold, with nothing derived.

use crate::error::Result;
use crate::game::{Position, Table, Value};
use crate::kernels::{Kernel, dispatch};
use crate::storage::{Store, Stream, TableFile, dtm, dtz, values};
use crate::tiles::Place;

pub struct Source {
    kernel: Kernel,
    pub values: TableFile,
    pub dtz: Option<TableFile>,
    pub dtm: Option<TableFile>,
    /// Both are opened as far as a search from the first table can get.
    after_quiet: Option<Box<Source>>,
    after_removal: Option<Box<Source>>,
}

impl Source {
    /// Opens a table with all that it takes to derive its positions.
    pub fn open(store: &Store, table: Table) -> Result<Source> {
        // A win's DTZ rests on the loser's replies, and theirs on the winner's mills.
        let plies = if table.is_sliding() { 3 } else { 1 };
        Source::with_successors(store, table, plies, store.has(table, Stream::Dtm))
    }

    fn with_successors(store: &Store, table: Table, plies: u8, with_dtm: bool) -> Result<Source> {
        let values = store.require(table, Stream::Values)?;
        let dtz = if table.is_sliding() { store.open(table, Stream::Dtz)? } else { None };
        let dtm = with_dtm.then(|| store.require(table, Stream::Dtm)).transpose()?;
        dtz.iter().chain(&dtm).try_for_each(|file| file.check_goes_with(&values))?;
        let successor = |next: Option<Table>, plies_left: u8| {
            let needed = next.filter(|_| plies > 0 || values.is_derived());
            needed.map(|next| Source::with_successors(store, next, plies_left, with_dtm).map(Box::new))
        };
        let after_quiet = successor(Some(table.after_quiet()), plies.saturating_sub(1)).transpose()?;
        let after_removal = successor(table.after_removal(), 0).transpose()?;
        Ok(Source { kernel: Kernel::chosen()?, values, dtz, dtm, after_quiet, after_removal })
    }

    pub fn after_quiet(&self) -> &Source {
        self.after_quiet.as_ref().expect("searches stay within the tables that were opened for them")
    }

    /// `None` where a removal ends the game.
    pub fn after_removal(&self) -> Option<&Source> {
        self.after_removal.as_deref()
    }

    pub fn value(&self, position: &Position) -> Result<Value> {
        dispatch!(self.kernel, _simd => values::get(&self.values, self.place(position)))
    }

    /// The stored DTZ, which only wins in neither 1 nor 3 plies have.
    pub fn deep_dtz(&self, position: &Position) -> Result<Option<u16>> {
        let Some(file) = &self.dtz else { return Ok(None) };
        dispatch!(self.kernel, _simd => dtz::get(file, self.place(position)))
    }

    /// The stored DTM of a position with this value.
    pub fn dtm(&self, position: &Position, value: Value) -> Result<Option<u16>> {
        let file = self.dtm.as_ref().filter(|_| value != Value::Draw);
        file.map(|file| dtm::get(self.kernel, file, &self.values, self.place(position), value)).transpose()
    }

    #[inline(always)]
    fn place(&self, position: &Position) -> Place<'static> {
        let layout = self.values.layout();
        layout.locate(position.pieces()).first_copy(layout.rings)
    }
}
