//! Whether the tables are right: which positions to derive from their successors, and the outcome.

use super::source::Source;
use super::table_check::{Coverage, Halt, TableCheck, Wrong};
use crate::error::{Error, RequestProblem, Result};
use crate::game::Table;
use crate::storage::{Store, Stream};

/// Tables of up to this many arrangements, 3v3 among them, are always checked in full.
const SMALL: u64 = 3_000_000;

/// How much of the large tables to check.
#[derive(Clone, Copy)]
pub enum Sample {
    All,
    /// So many positions in all, shared out among the tables.
    Drawn {
        positions: u64,
        seed: u64,
    },
}

pub struct DeepCheck<'a> {
    store: &'a Store,
    shares: Vec<Share>,
    report: DeepReport,
}

/// What is checked of one table.
#[derive(Clone, Copy)]
struct Share {
    table: Table,
    coverage: Coverage,
}

/// A table that can be checked, with its claim on the sample.
struct Candidate {
    table: Table,
    /// 0 for a small table, which is checked in full besides the sample.
    weight: u64,
}

#[derive(Default)]
pub struct DeepReport {
    /// The stored positions that passed. In a table checked in full, one stands for its class.
    pub positions: u64,
    pub in_full: usize,
    pub sampled: usize,
    /// Cyclic tables among those whose lack of DTZ leaves unproved that a win makes progress.
    pub values_only: usize,
    /// Tables that store no positions, and so have none to check.
    pub derived: usize,
    /// Tables that cannot be checked, as a successor is missing.
    pub unchecked: Vec<Table>,
    /// The first of those successors.
    pub first_missing: Option<Error>,
    /// The first fault, at which the check stopped.
    pub wrong: Option<Wrong>,
}

impl<'a> DeepCheck<'a> {
    /// Plans the check of solved `tables`, which should come after their successors, so that a
    /// fault is found where it starts. Fails if none that stores positions has its successors.
    pub fn new(store: &'a Store, tables: &[Table], sample: Sample) -> Result<DeepCheck<'a>> {
        let mut report = DeepReport::default();
        let mut candidates = Vec::new();
        for &table in tables {
            if store.require(table, Stream::Values)?.is_derived() {
                report.derived += 1;
                continue;
            }
            match Source::open(store, table) {
                Ok(source) => candidates.push(Candidate { table, weight: weight(table, &source) }),
                Err(error @ Error::Missing(_)) => {
                    report.first_missing.get_or_insert(error);
                    report.unchecked.push(table);
                }
                Err(error) => return Err(error),
            }
        }
        if candidates.is_empty() {
            return Err(report.first_missing.unwrap_or_else(|| RequestProblem::NothingToCheck.into()));
        }
        let (positions, seed) = match sample {
            Sample::All => (u64::MAX, 0),
            Sample::Drawn { positions, seed } => (positions, seed),
        };
        Ok(DeepCheck { store, shares: share_out(positions, seed, &candidates), report })
    }

    /// About how many positions the check visits.
    pub fn positions(&self) -> u64 {
        let of_share = |share: &Share| match share.coverage {
            Coverage::Full => about_classes(share.table),
            Coverage::Sample { positions, .. } => positions,
        };
        self.shares.iter().map(of_share).sum()
    }

    /// Runs the check on all threads, telling `advance` of positions as they pass.
    pub fn run(mut self, advance: &(dyn Fn(u64) + Sync)) -> Result<DeepReport> {
        let rules = self.store.rules();
        for &Share { table, coverage } in &self.shares {
            let source = Source::open(self.store, table)?;
            match (TableCheck { rules, table, source: &source, advance }).run(coverage) {
                Ok(positions) => self.report.positions += positions,
                Err(Halt::Wrong(wrong)) => return Ok(DeepReport { wrong: Some(wrong), ..self.report }),
                Err(Halt::Failed(error)) => return Err(error),
            }
            match coverage {
                Coverage::Full => self.report.in_full += 1,
                Coverage::Sample { .. } => self.report.sampled += 1,
            }
            self.report.values_only += usize::from(table.is_cyclic(rules) && !source.has_dtz());
        }
        Ok(self.report)
    }
}

/// Shares out so many positions by weight. A table is checked in full if that takes no more.
fn share_out(mut positions_left: u64, seed: u64, candidates: &[Candidate]) -> Vec<Share> {
    let mut weight_left: u64 = candidates.iter().map(|candidate| candidate.weight).sum();
    let mut shares = Vec::new();
    for &Candidate { table, weight } in candidates {
        if weight == 0 {
            shares.push(Share { table, coverage: Coverage::Full });
            continue;
        }
        let positions = (u128::from(positions_left) * u128::from(weight)).div_ceil(weight_left.into()) as u64;
        positions_left -= positions;
        weight_left -= weight;
        if positions >= about_classes(table) {
            shares.push(Share { table, coverage: Coverage::Full });
        } else if positions > 0 {
            shares.push(Share { table, coverage: Coverage::Sample { positions, seed } });
        }
    }
    shares
}

/// A table's claim on the sample is its size. But a position whose successors are derived takes
/// hundreds of look-ups instead of ten, so fewer of those are drawn.
fn weight(table: Table, source: &Source) -> u64 {
    match table.arrangements() {
        ..=SMALL => 0,
        size if source.leads_to_a_derived_table() => size / 8,
        size => size,
    }
}

fn about_classes(table: Table) -> u64 {
    table.arrangements().div_ceil(16)
}
