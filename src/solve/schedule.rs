//! Decides, before any work starts, which tables stay in memory between jobs.
//!
//! All the jobs are known in advance, so this can follow Belady's rule, the best there is for a
//! cache: when something has to go, it is the table whose next use is furthest off. Stored tables go
//! before derived ones, since those have to be written to a temporary file first.

use std::collections::{BTreeSet, HashMap};

use super::jobs::{Job, Round};
use super::memory::{self, BASE_MEMORY, Overheads, Residence};
use crate::error::Result;
use crate::error::Shortage;
use crate::game::Table;
use crate::storage::Store;

/// Keeping a stored table only saves loading it again. That is worth this much more than the least
/// memory in which the solve could run, and the rest of the budget is left to other programs.
const WORTH_USING: f64 = 1.6;

/// The jobs of one round, in their order.
pub struct RoundOfJobs {
    pub round: Round,
    pub jobs: Vec<Job>,
}

pub struct ScheduledJob {
    pub job: Job,
    /// Tables that make room first. A derived one goes to a temporary file.
    pub evict: Vec<Table>,
    /// The tables in memory afterwards.
    pub keep: BTreeSet<Table>,
    /// Inputs that no later job reads.
    pub last_use: Vec<Table>,
}

pub struct ScheduledRound {
    pub round: Round,
    pub jobs: Vec<ScheduledJob>,
}

pub struct Schedule {
    pub rounds: Vec<ScheduledRound>,
    /// The peak, in bytes.
    pub memory: u64,
    /// The most bytes in temporary files at one time.
    pub spill: u64,
}

impl Schedule {
    pub fn new(rounds: &[RoundOfJobs], budget: u64) -> Result<Schedule> {
        let mut overheads = Overheads::default();
        let mut least_planes = 0;
        for &RoundOfJobs { round, ref jobs } in rounds {
            for job in jobs {
                // Allocators keep what they once had, so each overhead counts at its peak throughout.
                let own = job.overheads(round);
                overheads.sheets = overheads.sheets.max(own.sheets);
                overheads.heap = overheads.heap.max(own.heap);
                least_planes = least_planes.max(job.peak_of_planes(round, &|_| Residence::default()));
            }
        }
        let fixed = BASE_MEMORY + overheads.sheets + overheads.heap;
        let least = if least_planes == 0 { 0 } else { fixed + least_planes };
        if least > budget {
            return Err(Shortage::BudgetTooSmall { budget_bytes: budget, least_bytes: least }.into());
        }

        let room = budget.saturating_sub(fixed);
        let worth_using = ((WORTH_USING * least as f64) as u64).saturating_sub(fixed);
        let mut schedule = Schedule { rounds: Vec::new(), memory: fixed, spill: 0 };
        for RoundOfJobs { round, jobs } in rounds {
            let mut cache = Cache::new(*round, jobs, room, worth_using.min(room));
            let jobs = jobs.iter().enumerate().map(|(index, &job)| cache.schedule(index, job)).collect();
            schedule.rounds.push(ScheduledRound { round: *round, jobs });
            schedule.memory = schedule.memory.max(fixed + cache.peak);
            schedule.spill = schedule.spill.max(cache.peak_spilled);
        }
        Ok(schedule)
    }
}

/// The tables in memory, as the jobs of one round go by.
struct Cache {
    round: Round,
    /// The bytes that planes may take, and may take if any of them could be loaded again instead.
    room: u64,
    room_with_stored: u64,
    /// The jobs that read each table, by their place in the round.
    uses: HashMap<Table, Vec<usize>>,
    held: BTreeSet<Table>,
    spilled: BTreeSet<Table>,
    peak: u64,
    peak_spilled: u64,
}

impl Cache {
    fn new(round: Round, jobs: &[Job], room: u64, room_with_stored: u64) -> Cache {
        let mut uses: HashMap<Table, Vec<usize>> = HashMap::new();
        for (index, job) in jobs.iter().enumerate() {
            job.inputs().into_iter().for_each(|input| uses.entry(input).or_default().push(index));
        }
        let (held, spilled) = Default::default();
        Cache { round, room, room_with_stored, uses, held, spilled, peak: 0, peak_spilled: 0 }
    }

    fn schedule(&mut self, index: usize, job: Job) -> ScheduledJob {
        let inputs = job.inputs();
        let (used_again, last_use): (Vec<Table>, Vec<Table>) =
            inputs.iter().partition(|&&input| self.next_use(input, index + 1).is_some());
        let mut kept_inputs = BTreeSet::from_iter(used_again);

        let mut evict = Vec::new();
        while let Some(victim) = self.next_victim(index, job, &kept_inputs) {
            // An input is first given up after its use. Only if that is not enough does it go before.
            let is_derived = !Store::keeps(job.rules, victim);
            if kept_inputs.remove(&victim) && !is_derived {
                continue;
            }
            if self.held.remove(&victim) {
                evict.push(victim);
                self.spilled.extend(is_derived.then_some(victim));
            }
        }
        self.peak = self.peak.max(self.peak_during(job, &kept_inputs));
        let spilled_bytes = self.spilled.iter().map(|&table| memory::spilled(table, self.round)).sum();
        self.peak_spilled = self.peak_spilled.max(spilled_bytes);

        self.spilled.retain(|table| !last_use.contains(table));
        self.held.retain(|table| !inputs.contains(table));
        self.held.extend(kept_inputs);
        let outputs: Vec<Table> =
            job.tables().into_iter().filter(|&table| self.next_use(table, index + 1).is_some()).collect();
        self.held.extend(outputs);
        ScheduledJob { job, evict, keep: self.held.clone(), last_use }
    }

    /// The table to give up, if the job does not fit yet.
    fn next_victim(&self, index: usize, job: Job, kept_inputs: &BTreeSet<Table>) -> Option<Table> {
        let peak = self.peak_during(job, kept_inputs);
        if peak <= self.room_with_stored {
            return None;
        }
        let inputs = job.inputs();
        let is_stored = |table: &Table| Store::keeps(job.rules, *table);
        // Those that this job does not need, or that it could let go of sooner.
        let spare = || self.held.iter().filter(|table| !inputs.contains(table)).chain(kept_inputs).copied();
        let furthest = |tables: &mut dyn Iterator<Item = Table>| {
            tables.max_by_key(|&table| self.next_use(table, index + 1))
        };
        let stored = furthest(&mut spare().filter(is_stored));
        if stored.is_some() || peak <= self.room {
            return stored;
        }
        furthest(&mut spare()).or_else(|| self.held.first().copied())
    }

    fn peak_during(&self, job: Job, kept_inputs: &BTreeSet<Table>) -> u64 {
        let inputs = job.inputs();
        let others = self.held.iter().filter(|table| !inputs.contains(table));
        let residence = |input| Residence {
            is_held_before: self.held.contains(&input),
            is_held_after: kept_inputs.contains(&input),
        };
        others.map(|&table| memory::in_memory(table, self.round)).sum::<u64>()
            + job.peak_of_planes(self.round, &residence)
    }

    fn next_use(&self, table: Table, from: usize) -> Option<usize> {
        self.uses.get(&table)?.iter().copied().find(|&index| index >= from)
    }
}
