//! Whether the tables are right: which positions to derive from their successors, and the outcome.

use super::proof::Prover;
use super::record::ProofRecord;
use super::sample::Sampler;
use super::successors::{SuccessorFiles, successors_first};
use super::wrong::{Halt, Wrong};
use crate::error::{Error, RequestProblem, Result};
use crate::game::{Table, Value};
use crate::parallel;
use crate::probe::Tablebase;
use crate::stop::Stop;
use crate::storage::{Store, Stream};

/// Tables of up to this many arrangements, 3v3 among them, are always checked in full.
const SMALL: u64 = 3_000_000;

/// For the forecast: the nanoseconds of one core for a class of positions, and for a drawn position.
const PLACING_NANOS: u64 = 6;
const CYCLIC_NANOS: u64 = 20;
const BAN_NANOS: u64 = 55;
const DTM_NANOS: u64 = 18;
const DRAWN_NANOS: u64 = 6000;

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
    /// What is still to be checked of each table, in order.
    shares: Vec<(Table, Sample)>,
    record: Option<ProofRecord>,
    report: DeepReport,
}

#[derive(Default)]
pub struct DeepReport {
    /// The positions that passed. In a table checked in full, one stands for its class.
    pub positions: u64,
    pub in_full: usize,
    /// Those of them that had passed in a run that was stopped.
    pub resumed: usize,
    pub sampled: usize,
    /// Cyclic tables among those whose lack of DTZ leaves unproved that a win makes progress.
    pub values_only: usize,
    /// Tables that store no positions, and so have none to draw.
    pub derived: usize,
    /// Tables that cannot be checked, as a successor is missing.
    pub unchecked: Vec<Table>,
    /// The first of those successors.
    pub first_missing: Option<Error>,
    /// The first fault, at which the check stopped.
    pub wrong: Option<Wrong>,
}

impl<'a> DeepCheck<'a> {
    /// Plans the check of solved `tables`. Fails if that leaves nothing to do.
    pub fn new(store: &'a Store, tables: &[Table], sample: Sample) -> Result<DeepCheck<'a>> {
        let mut report = DeepReport::default();
        let mut candidates = Vec::new();
        let mut successors = SuccessorFiles::new(store);
        for table in successors_first(store, tables)? {
            if matches!(sample, Sample::Drawn { .. }) && is_derived(store, table)? {
                report.derived += 1;
                continue;
            }
            match successors.require(table, store.has(table, Stream::Dtm)) {
                Ok(()) => candidates.push(table),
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
        let shares = match sample {
            Sample::All => candidates.into_iter().map(|table| (table, Sample::All)).collect(),
            Sample::Drawn { positions, seed } => share_out(store, positions, seed, &candidates)?,
        };
        Ok(DeepCheck { store, shares, record: None, report })
    }

    /// Passes over the tables that are in the record, and will add the others to it. Gives how many are.
    pub fn resume(&mut self, mut record: ProofRecord) -> Result<usize> {
        for (table, share) in std::mem::take(&mut self.shares) {
            if record.has(self.store, table)? {
                self.report.count(self.store, table, Sample::All);
                self.report.resumed += 1;
            } else {
                self.shares.push((table, share));
            }
        }
        self.record = Some(record);
        Ok(self.report.resumed)
    }

    /// About how many nanoseconds the check takes on one core.
    pub fn work(&self) -> u64 {
        self.shares.iter().map(|&(table, share)| work(self.store, table, share)).fold(0, u64::saturating_add)
    }

    /// Runs the check on all threads, telling `advance` of the [`work`](Self::work) as it is done.
    pub fn run(mut self, stop: &Stop, advance: &(dyn Fn(u64) + Sync)) -> Result<DeepReport> {
        let store = self.store;
        let tablebase = Tablebase::open(store.root(), store.rules())?;
        let mut prover = Prover::new(store, stop)?;
        for (table, share) in self.shares {
            let outcome = match share {
                Sample::All => {
                    parallel::on_the_pool(|| prover.prove(table)).map(|()| advance(work(store, table, share)))
                }
                Sample::Drawn { positions, seed } => {
                    let sampler = Sampler { tablebase: &tablebase, table, stop };
                    sampler.check(positions, seed, &|passed| advance(passed * DRAWN_NANOS))
                }
            };
            match outcome {
                Ok(()) => self.report.count(store, table, share),
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Wrong(wrong)) => {
                    self.report.wrong = Some(wrong);
                    break;
                }
            }
            if let (Some(record), Sample::All) = (&mut self.record, share) {
                record.add(store, table)?;
            }
        }
        if let Some(record) = self.record {
            record.discard();
        }
        Ok(self.report)
    }
}

impl DeepReport {
    fn count(&mut self, store: &Store, table: Table, passed: Sample) {
        let (tables, positions) = match passed {
            Sample::All => (&mut self.in_full, table.classes()),
            Sample::Drawn { positions, .. } => (&mut self.sampled, positions),
        };
        *tables += 1;
        self.positions += positions;
        self.values_only += usize::from(table.is_cyclic(store.rules()) && !has_dtz(store, table));
    }
}

/// Whether the table is cyclic, and both it and its pair have their DTZ.
pub fn has_dtz(store: &Store, table: Table) -> bool {
    table.is_cyclic(store.rules()) && store.has(table, Stream::Dtz) && store.has(table.swapped(), Stream::Dtz)
}

/// Whether the limit may have made a draw of this value. Without DTZ, such a draw has to stand.
pub fn limit_may_hide(store: &Store, table: Table, value: Value) -> Result<bool> {
    let Some(limit) = table.limit(store.rules()).filter(|_| table.is_cyclic(store.rules())) else {
        return Ok(false);
    };
    let next = *store.require(table.swapped(), Stream::Values)?.stats();
    let longest = if value == Value::Win { next.longest_loss } else { next.longest_win };
    Ok(longest.is_some_and(|longest| longest.plies == limit))
}

pub fn is_derived(store: &Store, table: Table) -> Result<bool> {
    Ok(store.require(table, Stream::Values)?.is_derived())
}

/// Shares out so many positions by weight. A table is checked in full if that takes no more.
fn share_out(store: &Store, mut left: u64, seed: u64, tables: &[Table]) -> Result<Vec<(Table, Sample)>> {
    let weights: Vec<u64> = tables.iter().map(|&table| weight(store, table)).collect::<Result<_>>()?;
    let mut weight_left: u64 = weights.iter().sum();
    let mut shares = Vec::new();
    for (&table, weight) in tables.iter().zip(weights) {
        let positions = (u128::from(left) * u128::from(weight)).div_ceil(weight_left.max(1).into()) as u64;
        left -= positions;
        weight_left -= weight;
        if weight == 0 || positions >= table.classes() {
            shares.push((table, Sample::All));
        } else if positions > 0 {
            shares.push((table, Sample::Drawn { positions, seed }));
        }
    }
    Ok(shares)
}

/// A table's claim on the sample is its size, unless it is small and checked in full besides. But a
/// position whose successors are derived takes hundreds of look-ups instead of ten, and thousands
/// for its DTM, so fewer of those are drawn.
fn weight(store: &Store, table: Table) -> Result<u64> {
    let size = table.arrangements();
    if size <= SMALL {
        return Ok(0);
    }
    for input in table.inputs(store.rules()) {
        if is_derived(store, input)? {
            return Ok(if store.has(table, Stream::Dtm) { size / 64 } else { size / 8 });
        }
    }
    Ok(size)
}

fn work(store: &Store, table: Table, share: Sample) -> u64 {
    if let Sample::Drawn { positions, .. } = share {
        return positions.saturating_mul(DRAWN_NANOS);
    }
    let rules = store.rules();
    let of_values = match rules.return_ban() {
        _ if !table.is_cyclic(rules) => PLACING_NANOS,
        None => CYCLIC_NANOS,
        Some(_) => CYCLIC_NANOS + BAN_NANOS,
    };
    table.classes() * (of_values + if store.has(table, Stream::Dtm) { DTM_NANOS } else { 0 })
}
