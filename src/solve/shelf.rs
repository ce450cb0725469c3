//! Where a job's inputs come from: memory, a table file or a temporary file.

use std::collections::HashMap;
use std::sync::Arc;

use super::passes::Engine;
use super::schedule::Step;
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Spilled, Store, Stream, TableFile, dtm, values};
use crate::tiles::{Plane, Values};

/// A solved table in memory: its values, or its scores.
pub trait Solved: Sized {
    /// Decodes the table from its files, which `open` gives.
    fn load(engine: &Engine, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Self>;

    /// Writes the files that `load` needs, values first.
    fn spill(&self, engine: &Engine, store: &Store, table: Table) -> Result<Vec<Spilled>>;
}

impl Solved for Values {
    fn load(engine: &Engine, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Values> {
        values::load(engine.kernel, &engine.planes, &open(Stream::Values)?)
    }

    fn spill(&self, engine: &Engine, store: &Store, table: Table) -> Result<Vec<Spilled>> {
        Ok(vec![store.spill(table, Stream::Values, &values::pack(engine.kernel, self, true))?])
    }
}

impl Solved for Plane {
    fn load(engine: &Engine, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Plane> {
        let (values, scores) = (open(Stream::Values)?, open(Stream::Dtm)?);
        scores.check_goes_with(&values)?;
        dtm::load(engine.kernel, &engine.planes, &scores, &values)
    }

    fn spill(&self, engine: &Engine, store: &Store, table: Table) -> Result<Vec<Spilled>> {
        let values = store.spill(table, Stream::Values, &values::pack_scores(engine.kernel, self))?;
        let scores =
            store.spill(table, Stream::Dtm, &dtm::pack(engine.kernel, self, &values.open()?, true))?;
        Ok(vec![values, scores])
    }
}

pub struct Shelf<'a, T> {
    engine: &'a Engine,
    store: &'a Store,
    held: HashMap<Table, Arc<T>>,
    spilled: HashMap<Table, Vec<Spilled>>,
}

impl<'a, T: Solved> Shelf<'a, T> {
    pub fn new(engine: &'a Engine, store: &'a Store) -> Self {
        Shelf { engine, store, held: HashMap::new(), spilled: HashMap::new() }
    }

    pub fn make_room(&mut self, step: &Step) -> Result<()> {
        for &table in &step.evict {
            if let Some(solved) = self.held.remove(&table)
                && !Store::keeps(self.store.rules(), table)
                && !self.spilled.contains_key(&table)
            {
                self.spilled.insert(table, solved.spill(self.engine, self.store, table)?);
            }
        }
        Ok(())
    }

    /// An input of `step`. `before_reading` is called if it has to come from its table file.
    pub fn take(
        &mut self,
        step: &Step,
        table: Table,
        before_reading: impl FnOnce() -> Result<()>,
    ) -> Result<Arc<T>> {
        let solved = match (self.held.remove(&table), self.spilled.get(&table)) {
            (Some(solved), _) => solved,
            (None, Some(files)) => {
                Arc::new(T::load(self.engine, &|stream| files[usize::from(stream == Stream::Dtm)].open())?)
            }
            (None, None) => {
                before_reading()?;
                Arc::new(T::load(self.engine, &|stream| self.store.require(table, stream))?)
            }
        };
        if step.last_use.contains(&table) {
            self.spilled.remove(&table);
        }
        self.put(step, table, Arc::clone(&solved));
        Ok(solved)
    }

    /// Holds a table if `step` keeps it.
    pub fn put(&mut self, step: &Step, table: Table, solved: Arc<T>) {
        if step.keep.contains(&table) {
            self.held.insert(table, solved);
        }
    }
}
