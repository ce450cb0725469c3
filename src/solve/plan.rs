//! The jobs of a solve for other machines to run, each with nothing but the table directory.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::costs;
use super::jobs::{Job, Round, RoundOfJobs};
use super::machine::Threads;
use super::schedule::Schedule;
use super::solver::Solver;
use super::tasks::{WantedFiles, tasks_of};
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
pub fn plan(solver: &Solver) -> Result<Vec<PlannedJob>> {
    let all = Job::order(solver.rules, &solver.tables()?, &|_| false);
    let inputs: HashSet<Table> = all.iter().flat_map(|job| job.inputs()).collect();
    let stands_alone = |job: &Job| Store::keeps(solver.rules, job.name) || !inputs.contains(&job.name);
    all.into_iter().filter(stands_alone).map(|job| describe(solver, job)).collect()
}

fn describe(solver: &Solver, job: Job) -> Result<PlannedJob> {
    let rules = solver.rules;
    let kernel = Kernel::chosen()?;
    // The job itself, after the derived tables that it needs.
    let parts = Job::order(rules, &[job.name], &|_| true);
    let stored_inputs =
        parts.iter().flat_map(|part| part.inputs()).filter(|&input| Store::keeps(rules, input));
    let dependencies: BTreeSet<Table> = stored_inputs.map(|input| Job::making(rules, input).name).collect();

    let depth = solver.stored_depth();
    let mut rounds = Vec::new();
    if depth < Depth::Dtm || job.is_cyclic() {
        rounds.push(RoundOfJobs { round: Round::Values, jobs: parts.clone() });
    }
    if depth == Depth::Dtm {
        rounds.push(RoundOfJobs { round: Round::Scores, jobs: parts.clone() });
    }

    let store = solver.store();
    let tables: Vec<Table> = parts.iter().rev().flat_map(|part| part.tables()).collect();
    let files_of = |&table: &Table| store.streams(table, depth).map(move |stream| (table, stream));
    let files: WantedFiles = tables.iter().flat_map(files_of).collect();
    Ok(PlannedJob {
        name: job.name,
        tables,
        dependencies: dependencies.into_iter().collect(),
        memory: Schedule::new(&tasks_of(&rounds, &files), u64::MAX, Threads::current())?.memory,
        disk: files.iter().map(|&(table, stream)| costs::on_disk(rules, table, stream)).sum(),
        seconds: costs::seconds(&rounds, kernel),
        done: files.iter().all(|&(table, stream)| store.has(table, stream)),
    })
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
