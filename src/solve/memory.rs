//! The memory that a job takes.

use super::jobs::{Job, Round};
use super::sizes;
use crate::game::{StepKind, Table};
use crate::storage::{Store, Stream};
use crate::tiles::{self, Layout, Pool, Sheet, Strip, score};

/// The program, its look-up tables and layouts, and the files waiting to be written.
pub const BASE_MEMORY: u64 = 64 << 20;

/// A deep win takes about a byte in its file, and four in the lists that the file is made from.
const DEEP_WIN_BYTES_PER_FILE_BYTE: u64 = 6;

/// The lists of two plies' fronts, as a share of one plane. Distances to mate also list their exits.
const FRONTS_SHARE: f64 = 0.3;
const FRONTS_AND_EXITS_SHARE: f64 = 1.5;

/// A derived table in a temporary file, or on its way there, as a share of one plane.
const SPILLED_VALUES_SHARE: f64 = 0.8;
const SPILLED_SCORES_SHARE: f64 = 4.5;

/// Memory that a job needs besides whole planes.
#[derive(Clone, Copy, Default)]
pub struct Overheads {
    pub sheets: u64,
    /// Lists of positions, coded streams and mapped files.
    pub heap: u64,
}

/// Where one of a job's inputs is, apart from the time when a pass reads it.
#[derive(Clone, Copy, Default)]
pub struct Residence {
    pub is_held_before: bool,
    pub is_held_after: bool,
}

/// The bytes of one plane of one bit, before rounding up to whole pages.
pub fn plane_bytes(table: Table) -> f64 {
    (size_of::<Strip>() * Layout::of(table).strips()) as f64
}

/// The memory of a solved table: two planes of values, or one of scores.
pub fn in_memory(table: Table, round: Round) -> u64 {
    match round {
        Round::Values { .. } => 2 * plane_footprint(table, 1),
        Round::Scores => plane_footprint(table, score::BITS),
    }
}

/// The most that a derived table takes in a temporary file.
pub fn spilled(table: Table, round: Round) -> u64 {
    let share = if round == Round::Scores { SPILLED_SCORES_SHARE } else { SPILLED_VALUES_SHARE };
    (share * plane_bytes(table)) as u64
}

fn plane_footprint(table: Table, width: usize) -> u64 {
    Pool::footprint(Layout::of(table).strips() * width) as u64
}

/// Bytes in use as planes come and go, and the most that ever were.
#[derive(Default)]
struct Usage {
    now: u64,
    peak: u64,
}

impl Usage {
    fn take(&mut self, bytes: u64) {
        self.now += bytes;
        self.peak = self.peak.max(self.now);
    }

    fn free(&mut self, bytes: u64) {
        self.now -= bytes;
    }
}

impl Job {
    /// The most that the job has in planes at one time, its inputs included.
    ///
    /// This acts out what the passes take and free. A test holds it to what they really do.
    pub fn peak_of_planes(self, round: Round, residence: &dyn Fn(Table) -> Residence) -> u64 {
        let size = |table: Table| in_memory(table, round);
        let mut usage = Usage::default();
        usage
            .take(self.inputs().into_iter().filter(|&input| residence(input).is_held_before).map(size).sum());
        for table in self.tables() {
            // Each exit's planes stay until the table is seeded.
            let mut for_seeding = 0;
            for edge in table.exits(self.rules) {
                let Some(input) = edge.leads_to else { continue };
                let Residence { is_held_before, is_held_after } = residence(input);
                usage.take(if is_held_before { 0 } else { size(input) });
                let when_read = if is_held_after { 0 } else { size(input) };
                if edge.removes() {
                    let best_removals = size(table.after_step(edge.step));
                    usage.take(best_removals);
                    usage.free(when_read);
                    for_seeding += best_removals;
                } else {
                    for_seeding += when_read;
                }
            }
            usage.take(size(table));
            usage.free(for_seeding);

            let plane = plane_footprint(table, 1);
            match round {
                _ if !self.is_cyclic() => {}
                // `lost` joins the two planes that seeding has made.
                Round::Values { .. } => usage.take(plane),
                // The side has four planes besides its scores, made from two of values.
                Round::Scores => {
                    usage.take(6 * plane);
                    usage.free(2 * plane);
                }
            }
        }
        usage.peak
    }

    pub fn overheads(self, round: Round) -> Overheads {
        let tables = self.tables();
        let for_one_unit = tables.iter().map(|&table| self.sheet_bytes(table, round)).max().unwrap_or(0);
        Overheads {
            sheets: tiles::units_at_once() as u64 * for_one_unit,
            heap: tables.iter().map(|&table| self.heap_bytes(table, round)).sum(),
        }
    }

    fn sheet_bytes(self, table: Table, round: Round) -> u64 {
        // Slides need a sheet of mirrors, and flights four more for their drops. Seeding makes them
        // for each moving exit; with values, for both planes and for finding the stuck positions.
        let for_each_target = match table.moving_step(self.rules) {
            Some(StepKind::Fly) => 5,
            Some(_) => 1,
            None => 0,
        };
        let moving_exits = if self.is_cyclic() { 1 } else { 2 };
        let (width, targets) =
            if round == Round::Scores { (score::BITS, moving_exits) } else { (1, 2 * moving_exits + 1) };
        let sheet = Pool::footprint(Sheet::strips(Layout::of(table).recoloured(), width)) as u64;
        sheet * for_each_target * targets
    }

    fn heap_bytes(self, table: Table, round: Round) -> u64 {
        let file = |stream: Stream| sizes::expected(self.rules, table, stream);
        let coded = match round {
            _ if !Store::keeps(self.rules, table) => spilled(table, round),
            Round::Scores => file(Stream::Dtm) + file(Stream::Values),
            Round::Values { with_dtz: true } => {
                DEEP_WIN_BYTES_PER_FILE_BYTE * file(Stream::Dtz) + file(Stream::Values)
            }
            Round::Values { with_dtz: false } => file(Stream::Values),
        };
        let lists = |share: f64| if self.is_cyclic() { (share * plane_bytes(table)) as u64 } else { 0 };
        match round {
            // The lists of fronts and exits are gone before the scores are coded.
            Round::Scores => coded.max(lists(FRONTS_AND_EXITS_SHARE)),
            Round::Values { .. } => coded + lists(FRONTS_SHARE),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::Rules;
    use crate::kernels::Kernel;
    use crate::solve::passes::Workspace;
    use crate::tiles::{Plane, Values};

    /// A plane that is all 0, or all 1.
    fn uniform(workspace: &Workspace, table: Table, width: usize, strip: Strip) -> Plane {
        let mut plane = workspace.plane(Layout::of(table), width).unwrap();
        plane.part().fill(strip);
        plane
    }

    #[test]
    fn the_model_has_the_peak_that_the_passes_reach() {
        let at_odds = Rules::CLASSIC.with_option("men", "4,6").unwrap();
        let cases = [
            (Rules::CLASSIC, "5v4"),
            (Rules::CLASSIC, "4+1v4+1"),
            (Rules::LASKER, "4+1v3+2"),
            (at_odds, "4+0v4+2"),
        ];
        for (rules, table) in cases {
            for round in [Round::Values { with_dtz: false }, Round::Scores] {
                let job = Job::making(rules, table.parse().unwrap());
                let workspace = Workspace::new(rules, Kernel::chosen().unwrap(), Default::default());
                let mut drawn = |table| {
                    let lost = uniform(&workspace, table, 1, Strip::EMPTY);
                    Ok(Arc::new(Values { lost, unwon: uniform(&workspace, table, 1, Strip::FULL) }))
                };
                let mut scores = |table| Ok(Arc::new(uniform(&workspace, table, score::BITS, Strip::EMPTY)));
                if round == Round::Scores {
                    workspace.solve_scores(job.name, &mut drawn, &mut scores).unwrap();
                } else {
                    workspace.solve_values(job.name, false, &mut drawn, &mut |_, _| Ok(())).unwrap();
                }
                let modelled = job.peak_of_planes(round, &|_| Residence::default());
                assert_eq!(workspace.planes.most_in_use() as u64, modelled, "{table}, {round:?}");
            }
        }
    }
}
