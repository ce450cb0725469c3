//! Jobs, and the one order of them that serves solving, resuming and the split over machines.

use std::collections::HashSet;

use super::passes::{starts_bans, tables_behind_bans};
use crate::game::{Rules, Table};
use crate::storage::{PLIES_TO_NEXT_KEPT, Store};

/// Solving one table, or both tables of a cyclic pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub rules: Rules,
    /// Of a pair, the table whose mover has more pieces on the board.
    pub name: Table,
}

/// What some jobs work out. Distances to mate take a round of their own, after the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Round {
    Values,
    Scores,
}

/// The jobs of one round, in their order.
pub struct RoundOfJobs {
    pub round: Round,
    pub jobs: Vec<Job>,
}

impl Job {
    pub fn making(rules: Rules, table: Table) -> Job {
        Job { rules, name: if table.is_cyclic(rules) { table.max(table.swapped()) } else { table } }
    }

    pub fn tables(self) -> Vec<Table> {
        self.name.with_its_pair(self.rules)
    }

    pub fn is_cyclic(self) -> bool {
        self.name.is_cyclic(self.rules)
    }

    /// The tables that the job reads, in the order in which it does.
    pub fn inputs(self) -> Vec<Table> {
        self.tables().into_iter().flat_map(|table| inputs_of(self.rules, table)).collect()
    }

    /// The jobs that make the `wanted` tables, each after those that it needs. An input is made too
    /// if it is not `on_disk`, or if only its header is.
    pub fn order(rules: Rules, wanted: &[Table], on_disk: &dyn Fn(Table) -> bool) -> Vec<Job> {
        let mut wanted = wanted.to_vec();
        wanted.sort_by_cached_key(|&table| Precedence::of(rules, table));
        let mut order = JobOrder { jobs: Vec::new(), seen: HashSet::new(), on_disk };
        for table in wanted {
            order.add(Job::making(rules, table));
        }
        order.jobs
    }
}

/// The tables that must be in memory to seed one.
pub fn inputs_of(rules: Rules, table: Table) -> Vec<Table> {
    if !starts_bans(rules, table) {
        return table.inputs(rules).collect();
    }
    // A ban is over after the removal, the reply and its owner's next move.
    let mut inputs = tables_behind_bans(rules, table, 3);
    // These serve where the opponent answers with a ban of its own, and so has removed a piece too.
    inputs.extend(
        tables_behind_bans(rules, table, 4).iter().filter(|next| next.mover_men() < table.mover_men()),
    );
    inputs.extend(table.inputs(rules));
    inputs.into_iter().collect()
}

/// The order in which tables are asked for. Each comes after its inputs whatever this says; it is
/// chosen so that a table is used soon after it is made, while it is still in memory.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    /// Between two stored plies of placing lie two derived ones, which exist only in memory. The
    /// three make a stage, and asking for the stored ply first goes through them depth first.
    stage: u8,
    is_derived_ply: bool,
    /// Of a cyclic table: the two hands, the larger first, and the pieces on the board.
    cyclic_counts: [u8; 3],
    opponent: u8,
    mover: u8,
}

impl Precedence {
    fn of(rules: Rules, table: Table) -> Precedence {
        let plies = table.plies_until_cyclic(rules);
        let larger_hand = table.mover_hand.max(table.opponent_hand);
        let smaller_hand = table.mover_hand.min(table.opponent_hand);
        Precedence {
            stage: plies.div_ceil(PLIES_TO_NEXT_KEPT),
            is_derived_ply: !plies.is_multiple_of(PLIES_TO_NEXT_KEPT),
            cyclic_counts: if plies == 0 { [larger_hand, smaller_hand, table.on_board()] } else { [0; 3] },
            opponent: table.opponent,
            mover: table.mover,
        }
    }
}

struct JobOrder<'a> {
    jobs: Vec<Job>,
    seen: HashSet<Job>,
    on_disk: &'a dyn Fn(Table) -> bool,
}

impl JobOrder<'_> {
    fn add(&mut self, job: Job) {
        if !self.seen.insert(job) {
            return;
        }
        for input in job.inputs() {
            let can_be_loaded = Store::keeps(job.rules, input) && (self.on_disk)(input);
            if !can_be_loaded {
                self.add(Job::making(job.rules, input));
            }
        }
        self.jobs.push(job);
    }
}
