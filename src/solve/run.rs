//! Runs a request's jobs one after another, each on all threads.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::costs::Forecast;
use super::passes::Engine;
use super::request::{Request, Scope, Work};
use super::schedule::Step;
use super::shelf::{Shelf, Solved};
use super::writer::Writer;
use crate::error::{Error, Result};
use crate::game::Table;
use crate::kernels::Kernel;
use crate::storage::{Packed, Store, Stream, dtm, dtz, values};
use crate::tiles::{Layout, Plane, Values};

/// What a solve tells its caller.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Another solve has the directory.
    Waiting,
    Planned(Forecast),
    /// A job begins, with this share of the work behind it.
    Solving {
        table: Table,
        dtm: bool,
        done: f64,
    },
    /// The job, a sliding pair, has settled the values of this ply.
    Ply(u16),
}

/// The files of one job.
type Files = Vec<(Table, Stream, Packed)>;

struct Run<'a> {
    engine: &'a Engine,
    store: &'a Store,
    writer: Writer,
    report: &'a mut dyn FnMut(Event),
    /// The forecast seconds of all jobs, and of those that have begun.
    total: f64,
    done: f64,
    /// The files to write. A job may make others on the way, which are there already.
    wanted: &'a BTreeSet<(Table, Stream)>,
}

impl Request {
    /// Solves and writes what is not there yet, and gives the forecast that it started with.
    pub fn run(&self, report: &mut dyn FnMut(Event)) -> Result<Forecast> {
        let store = self.store();
        // Refuse before making a directory or waiting for one.
        let mut work = self.work()?;
        if work.files.is_empty() && store.prepare().is_err() {
            // All is there, in a directory that we cannot change.
            return Ok(work.forecast);
        }
        store.prepare()?;
        let mut lock = store.try_lock();
        // Single jobs and tables are meant to run beside other solves.
        if lock.is_none() && !matches!(self.scope, Scope::Job(_) | Scope::Table(_)) {
            report(Event::Waiting);
            while lock.is_none() {
                // Relaxed: the flag guards no other data.
                if self.stop.load(Ordering::Relaxed) {
                    return Err(Error::Interrupted);
                }
                std::thread::sleep(Duration::from_millis(50));
                lock = store.try_lock();
            }
            store.prepare()?;
            // The other solve may have done some of it.
            work = self.work()?;
        }

        let Work { schedule, files, forecast } = work;
        report(Event::Planned(forecast));
        let engine = Engine::new(self.rules, Kernel::chosen()?, Arc::clone(&self.stop));
        let steps =
            schedule.phases.iter().flat_map(|(stream, steps)| steps.iter().map(move |step| (*stream, step)));
        let total = steps.map(|(stream, step)| step.job.seconds(self.rules, stream, engine.kernel)).sum();
        let writer = Writer::new(store.clone());
        let mut run =
            Run { engine: &engine, store: &store, writer, report, total, done: 0.0, wanted: &files };
        for &(stream, ref steps) in &schedule.phases {
            match stream {
                Stream::Dtm => run.phase(stream, steps, Run::scores)?,
                _ => run.phase(stream, steps, Run::values)?,
            }
        }
        Ok(forecast)
    }
}

impl<'a> Run<'a> {
    fn phase<T: Solved>(
        &mut self,
        stream: Stream,
        steps: &[Step],
        solve: fn(&mut Self, &Step, &mut Shelf<'a, T>) -> Result<Files>,
    ) -> Result<()> {
        let mut shelf = Shelf::new(self.engine, self.store);
        for step in steps {
            (self.report)(Event::Solving {
                table: step.job.0,
                dtm: stream == Stream::Dtm,
                done: self.done / self.total,
            });
            self.done += step.job.seconds(self.engine.rules, stream, self.engine.kernel);
            shelf.make_room(step)?;
            let mut files = solve(self, step, &mut shelf)?;
            files.retain(|&(table, stream, _)| self.wanted.contains(&(table, stream)));
            // Whoever finds a table's values during a solve then finds its distances too.
            files.sort_by_key(|&(_, stream, _)| stream == Stream::Values);
            self.writer.start(files)?;
        }
        self.writer.finish()
    }

    fn values(&mut self, step: &Step, shelf: &mut Shelf<'a, Values>) -> Result<Files> {
        let (engine, table) = (self.engine, step.job.0);
        let with_dtz = step.job.tables().into_iter().any(|table| self.wanted.contains(&(table, Stream::Dtz)));
        let mut fetch = |input: Table| shelf.take(step, input, || self.writer.wait_for(input));
        let solved = if table.is_sliding() {
            engine.sliding_values(table, with_dtz, &mut fetch, &mut |ply, _| {
                (self.report)(Event::Ply(ply));
                Ok(())
            })?
        } else {
            vec![(table, engine.placing_values(table, &mut fetch)?, Default::default())]
        };
        self.writer.make_room()?;
        let mut files = Files::new();
        for (table, values, distances) in solved {
            let mut packed = values::pack(engine.kernel, &values, Store::keeps(engine.rules, table));
            (packed.stats.longest_win, packed.stats.longest_loss) =
                (distances.longest_win, distances.longest_loss);
            if with_dtz {
                files.push((
                    table,
                    Stream::Dtz,
                    dtz::pack(engine.kernel, Layout::of(table), &distances.deep_wins, &packed),
                ));
            }
            files.push((table, Stream::Values, packed));
            shelf.put(step, table, Arc::new(values));
        }
        Ok(files)
    }

    fn scores(&mut self, step: &Step, shelf: &mut Shelf<'a, Plane>) -> Result<Files> {
        let (engine, store, table) = (self.engine, self.store, step.job.0);
        let mut fetch = |input: Table| shelf.take(step, input, || self.writer.wait_for(input));
        let solved = if table.is_sliding() {
            let mut own_values =
                |table: Table| Values::load(engine, &|stream| store.require(table, stream)).map(Arc::new);
            engine.sliding_scores(table, &mut own_values, &mut fetch)?
        } else {
            vec![(table, engine.placing_scores(table, &mut fetch)?)]
        };
        self.writer.make_room()?;
        let mut files = Files::new();
        for (table, scores) in solved {
            let values = store.require(table, Stream::Values)?;
            files.push((
                table,
                Stream::Dtm,
                dtm::pack(engine.kernel, &scores, &values, Store::keeps(engine.rules, table)),
            ));
            shelf.put(step, table, Arc::new(scores));
        }
        Ok(files)
    }
}
