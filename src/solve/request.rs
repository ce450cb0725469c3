//! What to solve, and the jobs and costs that follow from it and from what is on the disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::costs::{self, Forecast, human_bytes};
use super::jobs::Job;
use super::schedule::{Phase, Schedule};
use crate::error::{Error, Result};
use crate::game::{Depth, Rules, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};

/// Which tables to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// The sliding tables with at most this many pieces.
    Pieces(u8),
    /// One table and all that it depends on.
    Table(Table),
    /// One job of the plan, whose dependencies must be there.
    Job(Table),
    /// Only the damaged files, and what they depend on.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub directory: PathBuf,
    pub rules: Rules,
    pub depth: Depth,
    pub scope: Scope,
    /// Files to make again, though they are there.
    pub damaged: BTreeSet<(Table, Stream)>,
    /// In bytes; `None` for [`Request::memory_cap`].
    pub memory: Option<u64>,
    /// Setting it ends the solve with [`Error::Interrupted`].
    pub stop: Arc<AtomicBool>,
}

/// A request's jobs, with the files that they write.
pub struct Work {
    pub schedule: Schedule,
    pub files: BTreeSet<(Table, Stream)>,
    pub forecast: Forecast,
}

impl Request {
    pub fn new(directory: &Path, rules: Rules) -> Request {
        let (depth, scope) = (Depth::default(), Scope::Game);
        Request {
            directory: directory.to_owned(),
            rules,
            depth,
            scope,
            damaged: BTreeSet::new(),
            memory: None,
            stop: Arc::default(),
        }
    }

    /// The most that the default budget can be.
    pub fn memory_cap(&self) -> u64 {
        let has_dtm =
            self.depth == Depth::Dtm || self.damaged.iter().any(|&(_, stream)| stream == Stream::Dtm);
        if has_dtm || self.rules.men() > 9 { 8 << 30 } else { 4 << 30 }
    }

    /// What solving would take now, or the error with which it would be refused.
    pub fn forecast(&self) -> Result<Forecast> {
        Ok(self.work()?.forecast)
    }

    /// The tables that the request is for.
    pub fn tables(&self) -> Result<Vec<Table>> {
        if self.depth == Depth::Dtm
            && let Some(limit) = self.rules.limit()
        {
            return Err(Error::invalid(format!(
                "DTM needs rules with no move limit, but these have one of {limit} plies; add --limit none"
            )));
        }
        Ok(match self.scope {
            Scope::Game => Table::all(self.rules),
            Scope::Pieces(pieces @ ..6) => {
                return Err(Error::invalid(format!(
                    "no table has as few as {pieces} pieces; the smallest, 3v3, has 6"
                )));
            }
            Scope::Pieces(pieces) => Table::all(self.rules)
                .into_iter()
                .filter(|table| table.is_sliding() && table.on_board() <= pieces)
                .collect(),
            Scope::Table(table) | Scope::Job(table) => table.check(self.rules)?.solved_with(),
            Scope::Nothing => Vec::new(),
        })
    }

    pub(super) fn store(&self) -> Store {
        Store::new(&self.directory, self.rules)
    }

    pub(super) fn work(&self) -> Result<Work> {
        let store = self.store();
        let is_there = |table: Table, stream: Stream| {
            !self.damaged.contains(&(table, stream)) && store.has(table, stream)
        };
        let mut files = self.damaged.clone();
        for table in self.tables()? {
            for stream in Stream::of(self.rules, table, self.depth) {
                // Opening checks the header, so that a cut or foreign file does not pass for done.
                if !files.contains(&(table, stream)) && store.open(table, stream)?.is_none() {
                    files.insert((table, stream));
                }
            }
        }

        let mut phases = Vec::new();
        // Scores need their table's values, so they are planned first and run last.
        for (stream, depth) in [(Stream::Dtm, Depth::Dtm), (Stream::Values, self.depth.min(Depth::Dtz))] {
            let wanted = files
                .iter()
                .filter(|file| (file.1 == Stream::Dtm) == (stream == Stream::Dtm))
                .map(|file| file.0);
            let jobs = Job::order(wanted.collect(), &|table| is_there(table, stream));
            let made = jobs.iter().flat_map(|job| job.tables());
            let outputs = made
                .flat_map(|table| Stream::of(self.rules, table, depth).map(move |stream| (table, stream)));
            files.extend(outputs.filter(|&(table, stream)| !is_there(table, stream)));
            let has_dtz = stream == Stream::Values && files.iter().any(|file| file.1 == Stream::Dtz);
            phases.insert(0, Phase { stream: if has_dtz { Stream::Dtz } else { stream }, jobs });
        }
        if let Scope::Job(own) = self.scope
            && let Some(&(table, stream)) = files
                .iter()
                .find(|file| Store::keeps(self.rules, file.0) && Job::making(file.0) != Job::making(own))
        {
            return Err(store.missing(table, stream));
        }

        let schedule = Schedule::new(self.rules, &phases, self.memory.unwrap_or(self.memory_cap()))?;
        let (kernel, tables) = (Kernel::chosen()?, files.iter().map(|file| file.0).collect::<BTreeSet<_>>());
        let seconds = phases
            .iter()
            .flat_map(|phase| phase.jobs.iter().map(|job| job.seconds(self.rules, phase.stream, kernel)));
        let cores =
            std::thread::available_parallelism().map_or(1, usize::from).min(rayon::current_num_threads());
        let forecast = Forecast {
            tables: tables.len(),
            positions: tables.iter().map(|table| table.arrangements()).sum(),
            // Memory bandwidth does not grow with the cores.
            seconds: seconds.fold(0.0, |sum, seconds| sum + seconds) / (cores as f64).powf(0.9),
            memory: schedule.memory,
            disk: files.iter().map(|&(table, stream)| costs::on_disk(self.rules, table, stream)).sum(),
        };
        self.check_disk(forecast.disk + schedule.spill)?;
        Ok(Work { schedule, files, forecast })
    }

    fn check_disk(&self, needed: u64) -> Result<()> {
        let directory = std::path::absolute(self.store().directory()).map_err(Error::at(&self.directory))?;
        // A file system that cannot tell its free space is given the benefit of the doubt.
        match directory.ancestors().find_map(|existing| fs4::available_space(existing).ok()) {
            Some(free) if free < needed => Err(Error::NoRoom(format!(
                "this solve needs about {} of disk, but {} has only {} free",
                human_bytes(needed),
                self.directory.display(),
                human_bytes(free)
            ))),
            _ => Ok(()),
        }
    }
}
