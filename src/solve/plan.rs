//! The jobs of a solve for other machines to run, each with nothing but the table directory.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::costs;
use super::jobs::{Job, Round};
use super::request::Request;
use super::schedule::{RoundOfJobs, Schedule};
use crate::error::Result;
use crate::game::{Depth, Table};
use crate::kernels::Kernel;
use crate::storage::Store;

pub struct PlannedJob {
    pub name: Table,
    /// The tables that it writes, with the headers of the derived ones that it makes on the way.
    pub tables: Vec<Table>,
    pub dependencies: Vec<Table>,
    /// With this budget in bytes, it spills nothing.
    pub memory: u64,
    pub disk: u64,
    /// On one core.
    pub seconds: f64,
    pub done: bool,
}

/// The jobs, each after its dependencies. A derived table is no job if another job has to make it.
pub fn plan(request: &Request) -> Result<Vec<PlannedJob>> {
    let all = Job::order(request.rules, &request.tables()?, &|_| false);
    let inputs: HashSet<Table> = all.iter().flat_map(|job| job.inputs()).collect();
    let stands_alone = |job: &Job| Store::keeps(request.rules, job.name) || !inputs.contains(&job.name);
    all.into_iter().filter(stands_alone).map(|job| describe(request, job)).collect()
}

fn describe(request: &Request, job: Job) -> Result<PlannedJob> {
    let rules = request.rules;
    let kernel = Kernel::chosen()?;
    // The job itself, after the derived tables that it needs.
    let parts = Job::order(rules, &[job.name], &|_| true);
    let stored_inputs =
        parts.iter().flat_map(|part| part.inputs()).filter(|&input| Store::keeps(rules, input));
    let dependencies: BTreeSet<Table> = stored_inputs.map(|input| Job::making(rules, input).name).collect();

    let mut rounds = Vec::new();
    if request.depth < Depth::Dtm || job.is_cyclic() {
        let round = Round::Values { with_dtz: request.depth >= Depth::Dtz };
        rounds.push(RoundOfJobs { round, jobs: parts.clone() });
    }
    if request.depth == Depth::Dtm {
        rounds.push(RoundOfJobs { round: Round::Scores, jobs: parts.clone() });
    }
    let seconds =
        |round: &RoundOfJobs| -> f64 { round.jobs.iter().map(|job| job.seconds(round.round, kernel)).sum() };

    let mut planned = PlannedJob {
        name: job.name,
        tables: parts.iter().rev().flat_map(|part| part.tables()).collect(),
        dependencies: dependencies.into_iter().collect(),
        memory: Schedule::new(&rounds, u64::MAX)?.memory,
        disk: 0,
        seconds: rounds.iter().map(seconds).sum(),
        done: true,
    };
    let store = request.store();
    for &table in &planned.tables {
        for stream in store.streams(table, request.depth) {
            planned.disk += costs::on_disk(rules, table, stream);
            planned.done &= store.has(table, stream);
        }
    }
    Ok(planned)
}

/// The longest chain of dependent jobs that ends with some job.
struct Chain<'a> {
    last: &'a PlannedJob,
    before_last: Option<Table>,
    seconds: f64,
}

/// The chain of dependent jobs that takes the longest, first job first.
pub fn critical_path(jobs: &[PlannedJob]) -> Vec<&PlannedJob> {
    let mut chains: HashMap<Table, Chain<'_>> = HashMap::new();
    let by_time = |a: &&Chain<'_>, b: &&Chain<'_>| a.seconds.total_cmp(&b.seconds);
    for job in jobs {
        let longest = job.dependencies.iter().map(|name| &chains[name]).max_by(by_time);
        let chain = Chain {
            last: job,
            before_last: longest.map(|chain| chain.last.name),
            seconds: longest.map_or(0.0, |chain| chain.seconds) + job.seconds,
        };
        chains.insert(job.name, chain);
    }
    let longest = jobs.iter().map(|job| &chains[&job.name]).max_by(by_time);
    let backwards = std::iter::successors(longest, |chain| chains.get(&chain.before_last?));
    let mut path: Vec<&PlannedJob> = backwards.map(|chain| chain.last).collect();
    path.reverse();
    path
}
