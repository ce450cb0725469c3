//! Where a job's inputs come from: memory, a table file or a temporary file.

use std::collections::HashMap;
use std::sync::Arc;

use super::passes::Workspace;
use super::profile::Stage;
use super::schedule::ScheduledJob;
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Spilled, Store, Stream, TableFile, dtm, values};
use crate::tiles::{Plane, Values};

/// A solved table in memory, as its values or as its scores, on its way to and from files.
pub trait Loadable: Sized {
    /// Decodes the table from its files, which `open` gives.
    fn load(workspace: &Workspace, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Self>;

    /// Writes the files that `load` needs to temporary ones.
    fn spill(&self, workspace: &Workspace, store: &Store, table: Table) -> Result<HashMap<Stream, Spilled>>;
}

impl Loadable for Values {
    fn load(workspace: &Workspace, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Values> {
        let file = open(Stream::Values)?;
        workspace.stopwatch.time(Stage::Loading, || values::load(workspace.kernel, &workspace.planes, &file))
    }

    fn spill(&self, workspace: &Workspace, store: &Store, table: Table) -> Result<HashMap<Stream, Spilled>> {
        let packed = values::pack(workspace.kernel, self, true);
        Ok(HashMap::from([(Stream::Values, store.spill(table, Stream::Values, &packed)?)]))
    }
}

impl Loadable for Plane {
    fn load(workspace: &Workspace, open: &dyn Fn(Stream) -> Result<TableFile>) -> Result<Plane> {
        let values = open(Stream::Values)?;
        let scores = open(Stream::Dtm)?;
        scores.check_goes_with(&values)?;
        workspace
            .stopwatch
            .time(Stage::Loading, || dtm::load(workspace.kernel, &workspace.planes, &scores, &values))
    }

    fn spill(&self, workspace: &Workspace, store: &Store, table: Table) -> Result<HashMap<Stream, Spilled>> {
        let values = values::pack_scores(workspace.kernel, self, true);
        let scores = dtm::pack(workspace.kernel, self, values.summary(), true);
        Ok(HashMap::from([
            (Stream::Values, store.spill(table, Stream::Values, &values)?),
            (Stream::Dtm, store.spill(table, Stream::Dtm, &scores)?),
        ]))
    }
}

/// The tables that are kept between jobs, as the schedule says.
pub struct Held<'a, T> {
    workspace: &'a Workspace,
    store: &'a Store,
    in_memory: HashMap<Table, Arc<T>>,
    spilled: HashMap<Table, HashMap<Stream, Spilled>>,
}

impl<'a, T: Loadable> Held<'a, T> {
    pub fn new(workspace: &'a Workspace, store: &'a Store) -> Self {
        Held { workspace, store, in_memory: HashMap::new(), spilled: HashMap::new() }
    }

    pub fn make_room(&mut self, scheduled: &ScheduledJob) -> Result<()> {
        for &table in &scheduled.evict {
            let has_a_file = Store::keeps(self.store.rules(), table) || self.spilled.contains_key(&table);
            if let Some(solved) = self.in_memory.remove(&table).filter(|_| !has_a_file) {
                let spill = || solved.spill(self.workspace, self.store, table);
                self.spilled.insert(table, self.workspace.stopwatch.time(Stage::Loading, spill)?);
            }
        }
        Ok(())
    }

    /// An input of a job. `before_reading` is called if it has to come from its table file.
    pub fn take(
        &mut self,
        scheduled: &ScheduledJob,
        table: Table,
        before_reading: impl FnOnce() -> Result<()>,
    ) -> Result<Arc<T>> {
        let solved = if let Some(solved) = self.in_memory.remove(&table) {
            solved
        } else if let Some(files) = self.spilled.get(&table) {
            Arc::new(T::load(self.workspace, &|stream| files[&stream].open())?)
        } else {
            self.workspace.stopwatch.time(Stage::WaitingForDisk, before_reading)?;
            Arc::new(T::load(self.workspace, &|stream| self.store.require(table, stream))?)
        };
        if scheduled.last_use.contains(&table) {
            self.spilled.remove(&table);
        }
        self.put(scheduled, table, Arc::clone(&solved));
        Ok(solved)
    }

    /// Holds a table if the schedule keeps it after this job.
    pub fn put(&mut self, scheduled: &ScheduledJob, table: Table, solved: Arc<T>) {
        if scheduled.keep.contains(&table) {
            self.in_memory.insert(table, solved);
        }
    }
}
