//! What a solve costs in time and disk. The rates are for AVX2, and are fitted to the CPU time of whole solves.

use super::jobs::{Job, Round, RoundOfJobs};
use super::memory::plane_bytes;
use super::passes::starts_bans;
use super::sizes;
use crate::game::{Rules, StepKind, Table};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};

/// The file of a derived table, which is a header alone.
const HEADER_BYTES: u64 = 90;

/// Opening, syncing and renaming a table's files, however small.
const SECONDS_FOR_ANY_TABLE: f64 = 0.001;

/// A pass over flights, against one over slides.
const FLYING_FACTOR: f64 = 4.0;

/// A step's edge for each removal after the first, against its two usual ones.
const FURTHER_REMOVAL_FACTOR: f64 = 0.6;

/// The bounds of a table's bans, against its usual exits.
const BAN_BOUNDS_FACTOR: f64 = 4.0;

/// The search of bans with diagonals, against the usual exits of a plane's byte. It is for each byte of the
/// values, which tells how close the game is, if the mover had any five points that are asked for.
const BAN_SEARCH_FACTOR: f64 = 90_000.0;

/// The ways to go from mill to mill without diagonals, against those with them.
const PLAIN_BOARDS_SHUTTLES: f64 = 64.0 / 176.0;

/// Nanoseconds on one core.
struct Rates {
    /// For each byte of a plane: following one kind of step to its exits, with loading and packing.
    exits: f64,
    /// For each byte of a plane: the plies that every cyclic table has.
    first_plies: f64,
    /// For each byte of the DTZ file. Its deep wins are what the later plies are spent on.
    later_plies: f64,
}

const FOR_VALUES: Rates = Rates { exits: 4.4, first_plies: 4.9, later_plies: 49.0 };
const FOR_SCORES: Rates = Rates { exits: 26.0, first_plies: 32.0, later_plies: 170.0 };

/// What a solve is expected to take: see [`Solver::forecast`](crate::Solver::forecast).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Forecast {
    /// The tables that get a new file.
    pub tables: usize,
    /// Their arrangements.
    pub positions: u64,
    /// The time, on as many threads as the current pool has.
    pub seconds: f64,
    /// The most memory at one time, in bytes.
    pub memory: u64,
    /// The bytes of the new files.
    pub disk: u64,
}

/// The size of a file.
pub fn on_disk(rules: Rules, table: Table, stream: Stream) -> u64 {
    if Store::keeps(rules, table) { sizes::expected(rules, table, stream) } else { HEADER_BYTES }
}

/// The seconds that some rounds take on one core.
pub fn seconds(rounds: &[RoundOfJobs], kernel: Kernel) -> f64 {
    rounds.iter().flat_map(|round| round.jobs.iter().map(|job| job.seconds(round.round, kernel))).sum()
}

/// What a table's bans cost, in bytes of a plane whose usual exits cost as much.
fn ban_work(rules: Rules, table: Table) -> f64 {
    if !starts_bans(rules, table) {
        return 0.0;
    }
    let has_five_points: f64 =
        (0..5).map(|had| f64::from(table.mover.saturating_sub(had)) / f64::from(24 - had)).product();
    let shuttles = if rules.diagonals() { has_five_points } else { has_five_points * PLAIN_BOARDS_SHUTTLES };
    let search = BAN_SEARCH_FACTOR * shuttles * sizes::expected(rules, table, Stream::Values) as f64;
    BAN_BOUNDS_FACTOR * plane_bytes(table) + search
}

impl Job {
    /// Seconds on one core.
    pub fn seconds(self, round: Round, kernel: Kernel) -> f64 {
        let rates = if round == Round::Scores { FOR_SCORES } else { FOR_VALUES };
        let weight = |step: StepKind| if step == StepKind::Fly { FLYING_FACTOR } else { 1.0 };
        let nanoseconds = |table: Table| {
            let further_removals = table.edges(self.rules).filter(|edge| edge.removals > 1).count() as f64;
            let steps = table.steps(self.rules).map(weight).sum::<f64>();
            let mut for_each_byte = rates.exits * (steps + FURTHER_REMOVAL_FACTOR * further_removals);
            if self.is_cyclic() {
                for_each_byte += rates.first_plies * table.moving_step(self.rules).map_or(0.0, weight);
            }
            let deep_wins = sizes::expected(self.rules, table, Stream::Dtz) as f64;
            for_each_byte * plane_bytes(table)
                + rates.later_plies * deep_wins
                + rates.exits * ban_work(self.rules, table)
        };
        let seconds = |table| SECONDS_FOR_ANY_TABLE + kernel.slowness() * nanoseconds(table) / 1e9;
        self.tables().into_iter().map(seconds).sum()
    }
}
