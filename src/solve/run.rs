//! Runs a request's jobs one after another, each on all threads.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::costs::Forecast;
use super::held::{Held, Loadable};
use super::jobs::Round;
use super::passes::{SolvedScores, SolvedValues, Workspace, mate_too_long};
use super::profile::{Profile, Stage};
use super::request::{Request, Scope};
use super::schedule::{ScheduledJob, ScheduledRound};
use super::work::{FileName, Work};
use super::writer::{PackedFile, Writer};
use crate::error::{Error, Result};
use crate::game::Table;
use crate::kernels::Kernel;
use crate::storage::{Store, Stream, dtm, dtz, values};
use crate::tiles::{Layout, Plane, Values, score};

/// How often a solve that waits for another asks whether it has ended.
const LOCK_POLL: Duration = Duration::from_millis(50);

/// What a solve tells its caller.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Another solve has the directory.
    Waiting,
    Planned(Forecast),
    /// A job begins, with this share of the work behind it.
    Solving {
        table: Table,
        round: Round,
        done: f64,
    },
    /// The job, a cyclic one, has settled the values of another ply.
    Ply,
}

/// What a solve has done.
pub struct Finished {
    /// The forecast that it started with.
    pub forecast: Forecast,
    /// The time of each round.
    pub profiles: Vec<Profile>,
}

impl Request {
    /// What solving would take now, or the error with which it would be refused.
    pub fn forecast(&self) -> Result<Forecast> {
        Ok(Work::new(self)?.forecast)
    }

    /// Solves and writes what is not there yet.
    pub fn run(&self, report: &mut dyn FnMut(Event)) -> Result<Finished> {
        let store = self.store();
        // Refuse before making a directory or waiting for one.
        let mut work = Work::new(self)?;
        if work.files.is_empty() && store.prepare().is_err() {
            // All is there, in a directory that we cannot change.
            return Ok(Finished { forecast: work.forecast, profiles: Vec::new() });
        }
        store.prepare()?;
        let mut lock = store.try_lock();
        // Single jobs and tables are meant to run beside other solves.
        if lock.is_none() && !matches!(self.scope, Scope::Job(_) | Scope::Table(_)) {
            report(Event::Waiting);
            while lock.is_none() {
                // Relaxed: the flag guards no other data.
                if self.stop.is_requested() {
                    return Err(Error::Interrupted);
                }
                std::thread::sleep(LOCK_POLL);
                lock = store.try_lock();
            }
            store.prepare()?;
            // The other solve may have done some of it.
            work = Work::new(self)?;
        }
        report(Event::Planned(work.forecast));
        self.run_rounds(&store, &work, report)
    }

    fn run_rounds(&self, store: &Store, work: &Work, report: &mut dyn FnMut(Event)) -> Result<Finished> {
        let kernel = Kernel::chosen()?;
        let seconds = |ScheduledRound { round, jobs }: &ScheduledRound| -> f64 {
            jobs.iter().map(|scheduled| scheduled.job.seconds(*round, kernel)).sum()
        };
        let mut progress = Share { total: work.schedule.rounds.iter().map(seconds).sum(), begun: 0.0 };
        let mut profiles = Vec::new();
        for scheduled in work.schedule.rounds.iter().filter(|round| !round.jobs.is_empty()) {
            let workspace = &Workspace::new(self.rules, kernel, self.stop.clone());
            let mut run =
                Run { workspace, store, writer: Writer::new(store.clone()), wanted: &work.files, report };
            match scheduled.round {
                Round::Values { .. } => run.round(scheduled, &mut progress, Run::values)?,
                Round::Scores => run.round(scheduled, &mut progress, Run::scores)?,
            }
            profiles.push(workspace.stopwatch.profile());
        }
        Ok(Finished { forecast: work.forecast, profiles })
    }
}

/// The forecast seconds of all jobs, and of those that have begun.
struct Share {
    total: f64,
    begun: f64,
}

/// One round under way.
struct Run<'a> {
    workspace: &'a Workspace,
    store: &'a Store,
    writer: Writer,
    wanted: &'a BTreeSet<FileName>,
    report: &'a mut dyn FnMut(Event),
}

impl<'a> Run<'a> {
    fn round<T: Loadable>(
        &mut self,
        ScheduledRound { round, jobs }: &ScheduledRound,
        progress: &mut Share,
        solve: fn(&mut Self, &ScheduledJob, &mut Held<'a, T>) -> Result<Vec<PackedFile>>,
    ) -> Result<()> {
        let mut held = Held::new(self.workspace, self.store);
        for scheduled in jobs {
            let done = progress.begun / progress.total;
            (self.report)(Event::Solving { table: scheduled.job.name, round: *round, done });
            progress.begun += scheduled.job.seconds(*round, self.workspace.kernel);
            held.make_room(scheduled)?;
            let mut files = solve(self, scheduled, &mut held)?;
            files.retain(|file| self.wanted.contains(&file.name));
            // Whoever finds a table's values during a solve then finds its distances too.
            let (values, distances): (Vec<_>, Vec<_>) =
                files.into_iter().partition(|file| file.name.stream == Stream::Values);
            self.writer.start(distances.into_iter().chain(values).collect())?;
        }
        self.workspace.stopwatch.time(Stage::WaitingForDisk, || self.writer.finish())
    }

    fn values(&mut self, scheduled: &ScheduledJob, held: &mut Held<'a, Values>) -> Result<Vec<PackedFile>> {
        let workspace = self.workspace;
        let stopwatch = &workspace.stopwatch;
        let wants_dtz = |table| self.wanted.contains(&FileName { table, stream: Stream::Dtz });
        let with_dtz = scheduled.job.tables().into_iter().any(wants_dtz);
        let mut fetch = |input: Table| held.take(scheduled, input, || self.writer.wait_for(input));
        let solved = workspace.solve_values(scheduled.job.name, with_dtz, &mut fetch, &mut |_, _| {
            (self.report)(Event::Ply);
            Ok(())
        })?;

        stopwatch.time(Stage::WaitingForDisk, || self.writer.make_room())?;
        let mut files = Vec::new();
        for SolvedValues { table, values, distances } in solved {
            let keep = Store::keeps(workspace.rules, table);
            let mut packed =
                stopwatch.time(Stage::PackingValues, || values::pack(workspace.kernel, &values, keep));
            packed.stats.longest_win = distances.longest_win;
            packed.stats.longest_loss = distances.longest_loss;
            if with_dtz {
                let pack =
                    || dtz::pack(workspace.kernel, Layout::of(table), distances.deep_wins, packed.summary());
                files.push(PackedFile::new(
                    table,
                    Stream::Dtz,
                    stopwatch.time(Stage::PackingDistances, pack),
                ));
            }
            files.push(PackedFile::new(table, Stream::Values, packed));
            held.put(scheduled, table, Arc::new(values));
        }
        Ok(files)
    }

    fn scores(&mut self, scheduled: &ScheduledJob, held: &mut Held<'a, Plane>) -> Result<Vec<PackedFile>> {
        let workspace = self.workspace;
        let stopwatch = &workspace.stopwatch;
        let store = self.store;
        let mut fetch = |input: Table| held.take(scheduled, input, || self.writer.wait_for(input));
        let mut own_values =
            |table| Values::load(workspace, &|stream| store.require(table, stream)).map(Arc::new);
        let solved = workspace.solve_scores(scheduled.job.name, &mut own_values, &mut fetch)?;

        stopwatch.time(Stage::WaitingForDisk, || self.writer.make_room())?;
        let mut files = Vec::new();
        for SolvedScores { table, scores } in solved {
            let keep = Store::keeps(workspace.rules, table);
            let name = FileName { table, stream: Stream::Values };
            let of_values = if !scheduled.job.is_cyclic() && self.wanted.contains(&name) {
                let packed = stopwatch
                    .time(Stage::PackingValues, || values::pack_scores(workspace.kernel, &scores, keep));
                let summary = packed.summary();
                files.push(PackedFile { name, packed });
                summary
            } else {
                store.require(table, Stream::Values)?.summary()
            };
            let packed = stopwatch
                .time(Stage::PackingDistances, || dtm::pack(workspace.kernel, &scores, of_values, keep));
            if packed.stats.longest_win.is_some_and(|longest| longest.plies >= score::MOST_PLIES) {
                return Err(mate_too_long(table));
            }
            files.push(PackedFile::new(table, Stream::Dtm, packed));
            held.put(scheduled, table, Arc::new(scores));
        }
        Ok(files)
    }
}
