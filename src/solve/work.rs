//! The files, jobs and costs that follow from a request and from what is on the disk.

use std::collections::BTreeSet;

use super::costs::{self, Forecast};
use super::jobs::{Job, Round};
use super::request::{Request, Scope};
use super::schedule::{RoundOfJobs, Schedule};
use crate::error::Shortage;
use crate::error::{Error, Result};
use crate::game::{Depth, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};

/// Memory bandwidth does not grow with the cores, so speed grows as this power of their number.
const SCALING: f64 = 0.9;

/// One file of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName {
    pub table: Table,
    pub stream: Stream,
}

pub struct Work {
    pub schedule: Schedule,
    /// The files to write. A job may make others on the way, which are there already.
    pub files: BTreeSet<FileName>,
    pub forecast: Forecast,
}

impl Work {
    pub fn new(request: &Request) -> Result<Work> {
        let mut wanted = Wanted::new(request)?;
        // Scores need values, so they are planned first, and run last.
        let scores = wanted.round_of_scores();
        let values = wanted.round_of_values(&scores);
        wanted.check_scope()?;
        let rounds = [values, scores];

        let schedule = Schedule::new(&rounds, request.memory.unwrap_or(request.memory_cap()))?;
        let forecast = forecast(request, &rounds, &wanted.files, schedule.memory)?;
        check_disk(request, forecast.disk + schedule.spill)?;
        Ok(Work { schedule, files: wanted.files, forecast })
    }
}

/// The files that have to be written, as they come to light.
struct Wanted<'a> {
    request: &'a Request,
    store: Store,
    files: BTreeSet<FileName>,
}

impl Wanted<'_> {
    /// The damaged files, and those in the request's scope that are not there.
    fn new(request: &Request) -> Result<Wanted<'_>> {
        let store = request.store();
        let mut files: BTreeSet<_> =
            request.damaged.iter().map(|&(table, stream)| FileName { table, stream }).collect();
        for table in request.tables()? {
            for stream in store.streams(table, request.depth) {
                let file = FileName { table, stream };
                // Opening checks the header, so that a cut or foreign file does not pass for done.
                if !files.contains(&file) && store.open(table, stream)?.is_none() {
                    files.insert(file);
                }
            }
        }
        Ok(Wanted { request, store, files })
    }

    fn round_of_scores(&mut self) -> RoundOfJobs {
        let tables = self.tables_where(|file| file.stream == Stream::Dtm);
        let jobs = self.jobs_making(&tables, Round::Scores.stream(), Depth::Dtm);
        RoundOfJobs { round: Round::Scores, jobs }
    }

    /// A table with no cycle gets its values from its scores, so the round of scores does those.
    fn round_of_values(&mut self, scores: &RoundOfJobs) -> RoundOfJobs {
        let from_scores: BTreeSet<Table> =
            scores.jobs.iter().filter(|job| !job.is_cyclic()).map(|job| job.name).collect();
        let tables =
            self.tables_where(|file| file.stream != Stream::Dtm && !from_scores.contains(&file.table));
        let jobs = self.jobs_making(&tables, Stream::Values, self.request.depth.min(Depth::Dtz));
        let with_dtz = self.files.iter().any(|file| file.stream == Stream::Dtz);
        RoundOfJobs { round: Round::Values { with_dtz }, jobs }
    }

    fn tables_where(&self, test: impl Fn(&FileName) -> bool) -> Vec<Table> {
        self.files.iter().filter(|file| test(file)).map(|file| file.table).collect()
    }

    /// The jobs for some tables and for the inputs that lack their `stream`. All the files of their
    /// tables, up to `depth`, are then wanted too.
    fn jobs_making(&mut self, tables: &[Table], stream: Stream, depth: Depth) -> Vec<Job> {
        let jobs = Job::order(self.request.rules, tables, &|table| self.is_there(FileName { table, stream }));
        for table in jobs.iter().flat_map(|job| job.tables()) {
            let files = self.store.streams(table, depth).map(|stream| FileName { table, stream });
            let missing: Vec<FileName> = files.filter(|&file| !self.is_there(file)).collect();
            self.files.extend(missing);
        }
        jobs
    }

    fn is_there(&self, FileName { table, stream }: FileName) -> bool {
        !self.request.damaged.contains(&(table, stream)) && self.store.has(table, stream)
    }

    /// One job of a plan may make derived tables on its way, but no stored table of another job.
    fn check_scope(&self) -> Result<()> {
        let rules = self.request.rules;
        let Scope::Job(own) = self.request.scope else { return Ok(()) };
        let is_of_another_job = |file: &&FileName| {
            Store::keeps(rules, file.table) && Job::making(rules, file.table) != Job::making(rules, own)
        };
        self.files
            .iter()
            .find(is_of_another_job)
            .map_or(Ok(()), |file| Err(self.store.missing(file.table, file.stream)))
    }
}

fn forecast(
    request: &Request,
    rounds: &[RoundOfJobs],
    files: &BTreeSet<FileName>,
    memory: u64,
) -> Result<Forecast> {
    let kernel = Kernel::chosen()?;
    let tables: BTreeSet<Table> = files.iter().map(|file| file.table).collect();
    let mut on_one_core = 0.0;
    for RoundOfJobs { round, jobs } in rounds {
        jobs.iter().for_each(|job| on_one_core += job.seconds(*round, kernel));
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(rayon::current_num_threads());
    Ok(Forecast {
        tables: tables.len(),
        positions: tables.iter().map(|table| table.arrangements()).sum(),
        seconds: on_one_core / (cores as f64).powf(SCALING),
        memory,
        disk: files.iter().map(|file| costs::on_disk(request.rules, file.table, file.stream)).sum(),
    })
}

fn check_disk(request: &Request, needed: u64) -> Result<()> {
    let directory =
        std::path::absolute(request.store().directory()).map_err(Error::at(&request.directory))?;
    // A file system that cannot tell its free space is given the benefit of the doubt.
    match directory.ancestors().find_map(|existing| fs4::available_space(existing).ok()) {
        Some(free) if free < needed => {
            Err(Shortage::DiskTooSmall { needed_bytes: needed, free_bytes: free }.into())
        }
        _ => Ok(()),
    }
}
