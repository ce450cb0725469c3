//! What the files of a table and of its successors hold, with nothing derived.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Result;
use crate::game::{Move, Position, StepKind, Table, Value};
use crate::kernels::{Kernel, dispatch};
use crate::storage::{Statistics, Store, Stream, TableFile, dtm, dtz, values};
use crate::tiles::Place;

/// A win's DTZ rests on the loser's replies, and theirs on the winner's next moves.
const PLIES_FOR_DTZ: u8 = 3;

/// A table, with its successors as far as the check of the first table can get.
pub struct Source {
    kernel: Kernel,
    files: Arc<Files>,
    /// By whether a move places a piece, and then by whether it removes one.
    successors: [[Option<Box<Source>>; 2]; 2],
}

struct Files {
    values: TableFile,
    dtz: Option<TableFile>,
    dtm: Option<TableFile>,
}

impl Source {
    /// Opens a table with all that it takes to derive its positions.
    pub fn open(store: &Store, table: Table) -> Result<Source> {
        let with_dtm = store.has(table, Stream::Dtm);
        let mut opener = Opener { store, kernel: Kernel::chosen()?, with_dtm, opened: HashMap::new() };
        opener.source(table, if table.is_cyclic(store.rules()) { PLIES_FOR_DTZ } else { 1 })
    }

    /// The table that a move leads to, or `None` if its removal ends the game.
    pub fn after(&self, played: Move) -> Option<&Source> {
        self.successors[usize::from(played.from().is_none())][usize::from(played.removes())].as_deref()
    }

    /// The table that a cyclic table's quiet slides and flights lead to.
    pub fn next_on_cycle(&self) -> &Source {
        self.successors[0][0].as_ref().expect("a check stays within the tables that were opened for it")
    }

    pub fn is_derived(&self) -> bool {
        self.files.values.is_derived()
    }

    pub fn leads_to_a_derived_table(&self) -> bool {
        self.successors.as_flattened().iter().flatten().any(|next| next.is_derived())
    }

    /// Whether the table is cyclic, and both it and the next on its cycle have their DTZ.
    pub fn has_dtz(&self) -> bool {
        self.files.dtz.is_some() && self.next_on_cycle().files.dtz.is_some()
    }

    pub fn has_dtm(&self) -> bool {
        self.files.dtm.is_some()
    }

    /// The counts, with the longest wins and losses in DTZ.
    pub fn stats(&self) -> &Statistics {
        self.files.values.stats()
    }

    /// The same with the longest in DTM.
    pub fn stats_of_mates(&self) -> Option<&Statistics> {
        self.files.dtm.as_ref().map(TableFile::stats)
    }

    pub fn value(&self, position: &Position) -> Result<Value> {
        dispatch!(self.kernel, _simd => values::get(&self.files.values, self.place(position)))
    }

    /// The stored DTZ, which only wins in neither 1 nor 3 plies have.
    pub fn deep_dtz(&self, position: &Position) -> Result<Option<u16>> {
        let Some(file) = &self.files.dtz else { return Ok(None) };
        dispatch!(self.kernel, _simd => dtz::get(file, self.place(position)))
    }

    /// The stored DTM of a position with this value.
    pub fn dtm(&self, position: &Position, value: Value) -> Result<Option<u16>> {
        let Some(file) = self.files.dtm.as_ref().filter(|_| value != Value::Draw) else { return Ok(None) };
        dtm::get(self.kernel, file, &self.files.values, self.place(position), value).map(Some)
    }

    #[inline(always)]
    fn place(&self, position: &Position) -> Place<'static> {
        let layout = self.files.values.layout();
        layout.locate(position.pieces()).first_copy(layout.rings)
    }
}

struct Opener<'a> {
    store: &'a Store,
    kernel: Kernel,
    with_dtm: bool,
    /// A table can be reached in several ways, and its pages should be checked only once.
    opened: HashMap<Table, Arc<Files>>,
}

impl Opener<'_> {
    /// A table with its successors for so many plies along its cycle. A derived table always has
    /// its successors.
    fn source(&mut self, table: Table, plies: u8) -> Result<Source> {
        let files = self.files(table)?;
        let mut source = Source { kernel: self.kernel, files, successors: Default::default() };
        if plies == 0 && !source.is_derived() {
            return Ok(source);
        }
        for edge in table.edges(self.store.rules()) {
            let Some(next) = edge.leads_to else { continue };
            let plies_left = if edge.resets_clock() { 0 } else { plies.saturating_sub(1) };
            source.successors[usize::from(edge.step == StepKind::Place)][usize::from(edge.removes())] =
                Some(Box::new(self.source(next, plies_left)?));
        }
        Ok(source)
    }

    fn files(&mut self, table: Table) -> Result<Arc<Files>> {
        if let Some(files) = self.opened.get(&table) {
            return Ok(files.clone());
        }
        let store = self.store;
        let values = store.require(table, Stream::Values)?;
        let dtz = if table.is_cyclic(store.rules()) { store.open(table, Stream::Dtz)? } else { None };
        let dtm = self.with_dtm.then(|| store.require(table, Stream::Dtm)).transpose()?;
        dtz.iter().chain(&dtm).try_for_each(|file| file.check_goes_with(&values))?;
        let files = Arc::new(Files { values, dtz, dtm });
        self.opened.insert(table, files.clone());
        Ok(files)
    }
}
