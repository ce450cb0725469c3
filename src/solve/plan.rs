//! The jobs of a solve for other machines to run, each with nothing but the table directory.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::costs;
use super::jobs::Job;
use super::request::Request;
use super::schedule::{Phase, Schedule};
use crate::error::Result;
use crate::game::{Depth, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};

pub struct PlannedJob {
    pub name: Table,
    /// The tables that it writes, with the headers of the derived ones that it makes on the way.
    pub tables: Vec<Table>,
    pub dependencies: Vec<Table>,
    /// With this budget in bytes, it evicts nothing.
    pub memory: u64,
    pub disk: u64,
    /// On one core.
    pub seconds: f64,
    pub done: bool,
}

/// The jobs, each after its dependencies. A derived table is no job if another job has to make it.
pub fn plan(request: &Request) -> Result<Vec<PlannedJob>> {
    let (store, kernel) = (request.store(), Kernel::chosen()?);
    let all = Job::order(request.tables()?, &|_| false);
    let read: HashSet<Table> = all.iter().flat_map(|job| job.inputs()).collect();
    let describe = |job: Job| {
        let parts = Job::order(vec![job.0], &|_| true);
        let tables: Vec<Table> = parts.iter().rev().flat_map(|part| part.tables()).collect();
        let stored_inputs =
            parts.iter().flat_map(|part| part.inputs()).filter(|&input| Store::keeps(request.rules, input));
        let streams = match request.depth {
            Depth::None => &[Stream::Values][..],
            Depth::Dtz => &[Stream::Dtz],
            Depth::Dtm => &[Stream::Dtz, Stream::Dtm],
        };
        let phases: Vec<Phase> =
            streams.iter().map(|&stream| Phase { stream, jobs: parts.clone() }).collect();
        let files = || {
            tables.iter().flat_map(|&table| {
                Stream::of(request.rules, table, request.depth).map(move |stream| (table, stream))
            })
        };
        Ok(PlannedJob {
            name: job.0,
            dependencies: stored_inputs
                .map(|input| Job::making(input).0)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            memory: Schedule::new(request.rules, &phases, u64::MAX)?.memory,
            disk: files().map(|(table, stream)| costs::on_disk(request.rules, table, stream)).sum(),
            seconds: streams
                .iter()
                .flat_map(|&stream| parts.iter().map(move |part| part.seconds(request.rules, stream, kernel)))
                .sum(),
            done: files().all(|(table, stream)| store.has(table, stream)),
            tables,
        })
    };
    all.into_iter()
        .filter(|job| Store::keeps(request.rules, job.0) || !read.contains(&job.0))
        .map(describe)
        .collect()
}

/// The chain of dependent jobs that takes the longest, first job first.
pub fn critical_path(jobs: &[PlannedJob]) -> Vec<&PlannedJob> {
    let mut chains: HashMap<Table, (f64, Vec<&PlannedJob>)> = HashMap::new();
    let longest = |a: &&(f64, _), b: &&(f64, _)| a.0.total_cmp(&b.0);
    for job in jobs {
        let (seconds, mut chain) =
            job.dependencies.iter().map(|name| &chains[name]).max_by(longest).cloned().unwrap_or_default();
        chain.push(job);
        chains.insert(job.name, (seconds + job.seconds, chain));
    }
    jobs.iter()
        .map(|job| &chains[&job.name])
        .max_by(longest)
        .map(|(_, chain)| chain.clone())
        .unwrap_or_default()
}
