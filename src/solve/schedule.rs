//! Decides, before any work starts, which tables stay in memory between jobs.

use std::collections::{BTreeSet, HashMap};

use super::costs::{self, BASE_MEMORY, Overheads};
use super::jobs::Job;
use crate::error::{Error, Result};
use crate::game::{Rules, Table};
use crate::storage::{Store, Stream};

/// Jobs of one kind in their order: `stream` is DTM for scores, or else the most that they write.
pub struct Phase {
    pub stream: Stream,
    pub jobs: Vec<Job>,
}

pub struct Step {
    pub job: Job,
    /// Tables that make room first. A derived one goes to a temporary file.
    pub evict: Vec<Table>,
    /// The tables in memory afterwards.
    pub keep: BTreeSet<Table>,
    /// Inputs that no later job reads.
    pub last_use: Vec<Table>,
}

pub struct Schedule {
    pub phases: Vec<(Stream, Vec<Step>)>,
    /// The peak, in bytes.
    pub memory: u64,
    /// The most bytes in temporary files at one time.
    pub spill: u64,
}

impl Schedule {
    pub fn new(rules: Rules, phases: &[Phase], budget: u64) -> Result<Schedule> {
        let jobs = || phases.iter().flat_map(|phase| phase.jobs.iter().map(|&job| (job, phase.stream)));
        // Allocators keep what they once had, so each overhead counts at its peak throughout.
        let most = |part: fn(Overheads) -> u64| {
            jobs().map(|(job, stream)| part(job.overheads(rules, stream))).max().unwrap_or(0)
        };
        let fixed = BASE_MEMORY + most(|overheads| overheads.sheets) + most(|overheads| overheads.heap);
        let least =
            jobs().map(|(job, stream)| fixed + job.planes(stream, &|_| false, &|_| false)).max().unwrap_or(0);
        if least > budget {
            let (budget, least) = (budget >> 20, least.div_ceil(1 << 20));
            return Err(Error::NoRoom(format!(
                "this solve does not fit in {budget} MiB of memory; the least that would do is {least} MiB (--memory {least}M)"
            )));
        }
        let mut schedule = Schedule { phases: Vec::new(), memory: fixed, spill: 0 };
        for phase in phases {
            let steps = schedule.lay_out(phase, fixed, budget.saturating_sub(fixed));
            schedule.phases.push((phase.stream, steps));
        }
        Ok(schedule)
    }

    fn lay_out(&mut self, &Phase { stream, ref jobs }: &Phase, fixed: u64, room: u64) -> Vec<Step> {
        let mut uses: HashMap<Table, Vec<usize>> = HashMap::new();
        for (index, job) in jobs.iter().enumerate() {
            job.inputs().into_iter().for_each(|input| uses.entry(input).or_default().push(index));
        }
        let next_use =
            |table: Table, from: usize| uses.get(&table)?.iter().copied().find(|&index| index >= from);
        let (mut held, mut spilled, mut steps) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for (index, &job) in jobs.iter().enumerate() {
            let inputs = job.inputs();
            // A stored table is quick to load again, so it stays only for a job that comes soon.
            let worth_keeping = |&table: &Table| {
                next_use(table, index + 1).is_some_and(|next| {
                    !Store::keeps(crate::Rules::TRILHA, table) || (!job.0.is_sliding() && next <= index + 3)
                })
            };
            let mut kept: BTreeSet<Table> = inputs.iter().copied().filter(worth_keeping).collect();
            let mut evict = Vec::new();
            loop {
                let others = held
                    .iter()
                    .filter(|table| !inputs.contains(table))
                    .map(|&table| costs::in_memory(table, stream));
                let peak = others.sum::<u64>()
                    + job.planes(stream, &|input| held.contains(&input), &|input| kept.contains(&input));
                // Belady's rule: the table whose next use is furthest off goes first.
                let furthest = held.union(&kept).copied().max_by_key(|&table| next_use(table, index));
                let Some(victim) = furthest.filter(|_| peak > room) else {
                    self.memory = self.memory.max(fixed + peak);
                    break;
                };
                kept.remove(&victim);
                if held.remove(&victim) {
                    evict.push(victim);
                    spilled.extend((!Store::keeps(crate::Rules::TRILHA, victim)).then_some(victim));
                }
            }
            self.spill = self.spill.max(spilled.iter().map(|&table| costs::spilled(table, stream)).sum());
            let last_use: Vec<Table> =
                inputs.iter().copied().filter(|&input| next_use(input, index + 1).is_none()).collect();
            spilled.retain(|table| !last_use.contains(table));
            held.retain(|table| !inputs.contains(table));
            held.extend(kept.into_iter().chain(job.tables().into_iter().filter(worth_keeping)));
            steps.push(Step { job, evict, keep: held.clone(), last_use });
        }
        steps
    }
}
