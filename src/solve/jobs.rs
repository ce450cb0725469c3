//! Jobs, and the one dependency graph that serves solving, resuming and the split over machines.

use std::collections::HashSet;

use crate::game::Table;
use crate::storage::Store;

/// A placing table, or a sliding pair named by the side with more pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job(pub Table);

impl Job {
    pub fn making(table: Table) -> Job {
        Job(if table.is_sliding() && table.mover < table.opponent { table.after_quiet() } else { table })
    }

    pub fn tables(self) -> Vec<Table> {
        self.0.solved_with()
    }

    /// The tables that the job reads, in the order in which it does.
    pub fn inputs(self) -> Vec<Table> {
        let after_removals = self.tables().into_iter().filter_map(Table::after_removal);
        after_removals.chain((!self.0.is_sliding()).then(|| self.0.after_quiet())).collect()
    }

    /// The jobs that make the `wanted` tables, each after those that it needs. An input is made too
    /// if it is not `on_disk`, or if only its header is.
    pub fn order(mut wanted: Vec<Table>, on_disk: &dyn Fn(Table) -> bool) -> Vec<Job> {
        // Between two stored plies lie two derived ones, which exist only in memory. Going depth
        // first along the stored ply uses each of those soon after it is made, and keeps few alive.
        wanted.sort_by_key(|table| {
            let (stage, derived_ply) = (table.in_hand().div_ceil(3), !table.in_hand().is_multiple_of(3));
            (
                stage,
                derived_ply,
                if table.is_sliding() { table.on_board() } else { 0 },
                table.opponent,
                table.mover,
            )
        });
        let (mut jobs, mut seen) = (Vec::new(), HashSet::new());
        for table in wanted {
            Job::making(table).append_to(&mut jobs, &mut seen, on_disk);
        }
        jobs
    }

    fn append_to(self, jobs: &mut Vec<Job>, seen: &mut HashSet<Job>, on_disk: &dyn Fn(Table) -> bool) {
        if seen.insert(self) {
            for input in self
                .inputs()
                .into_iter()
                .filter(|&input| !(Store::keeps(crate::Rules::TRILHA, input) && on_disk(input)))
            {
                Job::making(input).append_to(jobs, seen, on_disk);
            }
            jobs.push(self);
        }
    }
}
