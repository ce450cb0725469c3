//! Whether the tables are right: which positions to derive from their successors, and the outcome.

use rayon::prelude::*;

use super::positions;
use super::source::Source;
use super::successors::{self, Mismatch, has_dtz, in_words, longest};
use crate::error::{Error, Result};
use crate::game::{Position, Table, Value, Verdict};
use crate::storage::{Stats, Store, Stream};

/// Tables of up to this many arrangements, 3v3 among them, are always checked in full.
const SMALL: u64 = 3_000_000;

/// The drawn positions in memory at one time, and those that a thread takes at once.
const BATCH: u64 = 1 << 22;
const CHUNK: usize = 1024;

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
    /// The tables, each with the positions to draw unless it is checked in full.
    shares: Vec<(Table, Option<u64>)>,
    seed: u64,
    report: DeepReport,
}

#[derive(Default)]
pub struct DeepReport {
    /// The stored positions that passed. In a table checked in full, one stands for its class.
    pub positions: u64,
    pub in_full: usize,
    pub sampled: usize,
    /// Sliding tables among those whose lack of DTZ leaves unproved that a win makes progress.
    pub values_only: usize,
    /// Tables that store no positions, and so have none to check.
    pub derived: usize,
    /// Tables that cannot be checked, as a successor is missing.
    pub unchecked: Vec<Table>,
    /// The first fault, at which the check stopped.
    pub wrong: Option<Wrong>,
}

#[derive(Debug)]
pub struct Wrong {
    pub table: Table,
    pub stream: Stream,
    /// `None` if the counts in the header are wrong.
    pub position: Option<Position>,
    pub stored: String,
    pub derived: String,
}

impl Wrong {
    /// Names the file, the position and the remedy.
    pub fn error(&self, store: &Store) -> Error {
        let Wrong { stored, derived, .. } = self;
        let reason = match self.position {
            Some(position) => format!("it has {stored} for \"{position}\", but the moves give {derived}"),
            None => format!("its header counts {stored}, but it holds {derived}"),
        };
        let remedy = format!(
            "this table or one that it leads to was solved wrongly, so remove {} and solve again, and \
             report a bug if that does not help",
            store.directory().display()
        );
        Error::Damaged { path: store.path(self.table, self.stream), reason, remedy }
    }
}

enum Stop {
    Wrong(Wrong),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

/// The positions that passed, and the arrangements that they stand for by their value.
#[derive(Clone, Copy, Default)]
struct Tally {
    positions: u64,
    by_value: [u64; 3],
}

impl Tally {
    fn plus(self, other: Tally) -> Tally {
        let by_value = [0, 1, 2].map(|value| self.by_value[value] + other.by_value[value]);
        Tally { positions: self.positions + other.positions, by_value }
    }
}

impl<'a> DeepCheck<'a> {
    /// Plans the check of solved `tables`, which should come after their successors, so that a
    /// fault is found where it starts. Fails if none that stores positions has its successors.
    pub fn new(store: &'a Store, tables: &[Table], sample: Sample) -> Result<DeepCheck<'a>> {
        let (mut report, mut stored, mut missing) = (DeepReport::default(), Vec::new(), None);
        for &table in tables {
            if store.require(table, Stream::Values)?.is_derived() {
                report.derived += 1;
                continue;
            }
            match Source::open(store, table) {
                Ok(source) => stored.push((table, weight(table, &source))),
                Err(error @ Error::Missing { .. }) => {
                    missing.get_or_insert(error);
                    report.unchecked.push(table);
                }
                Err(error) => return Err(error),
            }
        }
        if stored.is_empty() {
            return Err(missing.unwrap_or_else(|| {
                Error::invalid("there is nothing to check: a derived table stores no positions")
            }));
        }
        let (mut left, seed) = match sample {
            Sample::All => (u64::MAX, 0),
            Sample::Drawn { positions, seed } => (positions, seed),
        };
        let mut weight_left: u64 = stored.iter().map(|&(_, weight)| weight).sum();
        let share = |(table, weight): (Table, u64)| {
            if weight == 0 {
                return (table, None);
            }
            let share = (u128::from(left) * u128::from(weight)).div_ceil(u128::from(weight_left)) as u64;
            (left, weight_left) = (left - share, weight_left - weight);
            (table, (share < about_classes(table)).then_some(share))
        };
        let shares = stored.into_iter().map(share).filter(|&(_, share)| share != Some(0)).collect();
        Ok(DeepCheck { store, shares, seed, report })
    }

    /// About how many positions the check visits.
    pub fn positions(&self) -> u64 {
        self.shares.iter().map(|&(table, share)| share.unwrap_or(about_classes(table))).sum()
    }

    /// Runs the check on all threads, telling `advance` of positions as they pass.
    pub fn run(mut self, advance: &(dyn Fn(u64) + Sync)) -> Result<DeepReport> {
        for &(table, share) in &self.shares {
            let source = Source::open(self.store, table)?;
            let check = TableCheck { store: self.store, table, source: &source, advance };
            let outcome = share.map_or_else(|| check.in_full(), |count| check.sample(count, self.seed));
            match outcome.and_then(|positions| check.longest_examples().map(|()| positions)) {
                Ok(positions) => self.report.positions += positions,
                Err(Stop::Wrong(wrong)) => return Ok(DeepReport { wrong: Some(wrong), ..self.report }),
                Err(Stop::Failed(error)) => return Err(error),
            }
            self.report.in_full += usize::from(share.is_none());
            self.report.sampled += usize::from(share.is_some());
            self.report.values_only += usize::from(table.is_sliding() && !has_dtz(&source));
        }
        Ok(self.report)
    }
}

/// A table's claim on the sample: none if it is small, and otherwise its size. A position whose
/// successors are derived takes hundreds of look-ups instead of ten, so fewer of those are drawn.
fn weight(table: Table, source: &Source) -> u64 {
    match table.arrangements() {
        ..=SMALL => 0,
        size if source.after_quiet().values.is_derived() => size / 8,
        size => size,
    }
}

fn about_classes(table: Table) -> u64 {
    table.arrangements().div_ceil(16)
}

struct TableCheck<'a> {
    store: &'a Store,
    table: Table,
    source: &'a Source,
    advance: &'a (dyn Fn(u64) + Sync),
}

impl TableCheck<'_> {
    fn in_full(&self) -> Result<u64, Stop> {
        let movers = positions::least_movers(self.table);
        let tally = in_order(&movers, |&mover| self.each(positions::classes(self.table, mover)))?;
        let &Stats { wins, draws, losses, .. } = self.source.values.stats();
        if tally.by_value == [losses, draws, wins] {
            return Ok(tally.positions);
        }
        let [stored, derived] = [[losses, draws, wins], tally.by_value]
            .map(|[losses, draws, wins]| format!("{wins} wins, {draws} draws and {losses} losses"));
        Err(self.wrong(None, Mismatch { stream: Stream::Values, stored, derived }))
    }

    fn sample(&self, count: u64, seed: u64) -> Result<u64, Stop> {
        // A table's sample does not depend on which others are checked with it, but for its size.
        let name = self.table.to_string();
        let mut random =
            fastrand::Rng::with_seed(twox_hash::XxHash3_64::oneshot_with_seed(seed, name.as_bytes()));
        let mut passed = 0;
        while passed < count {
            let batch = BATCH.min(count - passed) as usize;
            let drawn = positions::drawn(self.store.rules(), self.table, batch, &mut random);
            let chunks: Vec<_> = drawn.chunks(CHUNK).collect();
            passed +=
                in_order(&chunks, |chunk| self.each(chunk.iter().map(|&pieces| (pieces, 1))))?.positions;
        }
        Ok(passed)
    }

    /// The header's examples of the longest wins and losses must be as long as it says.
    fn longest_examples(&self) -> Result<(), Stop> {
        for (stream, stats) in self.headers() {
            for value in [Value::Win, Value::Loss] {
                let Some(example) = longest(stats, value) else { continue };
                let verdict = self.one(example.pieces)?;
                let plies = distance(verdict, stream);
                if verdict.value != value || plies.is_some_and(|plies| plies != example.plies) {
                    return Err(self.not_longest(
                        example.pieces,
                        stream,
                        value,
                        Some(example.plies),
                        verdict,
                    ));
                }
            }
        }
        Ok(())
    }

    fn each(&self, positions: impl Iterator<Item = ([u32; 2], u64)>) -> Result<Tally, Stop> {
        let mut tally = Tally::default();
        for (pieces, arrangements) in positions {
            tally.by_value[self.one(pieces)?.value as usize] += arrangements;
            tally.positions += 1;
        }
        (self.advance)(tally.positions);
        Ok(tally)
    }

    fn one(&self, pieces: [u32; 2]) -> Result<Verdict, Stop> {
        let position = Position::in_table(self.store.rules(), self.table, pieces);
        let verdict =
            successors::check(self.source, &position)?.map_err(|fault| self.wrong(Some(pieces), fault))?;
        // Look-ups with a running clock rely on no distance being longer than the header's longest.
        for (stream, stats) in self.headers() {
            let most = longest(stats, verdict.value).map(|longest| longest.plies);
            if distance(verdict, stream) > most {
                return Err(self.not_longest(pieces, stream, verdict.value, most, verdict));
            }
        }
        Ok(verdict)
    }

    fn headers(&self) -> impl Iterator<Item = (Stream, &Stats)> {
        let mates = self.source.dtm.iter().map(|file| (Stream::Dtm, file.stats()));
        mates.chain([(Stream::Values, self.source.values.stats())])
    }

    fn not_longest(
        &self,
        pieces: [u32; 2],
        stream: Stream,
        of: Value,
        most: Option<u16>,
        is: Verdict,
    ) -> Stop {
        let unit = if stream == Stream::Dtm { "DTM" } else { "DTZ" };
        let stored = format!("a longest {of} of {}", in_words(unit, most));
        let derived = format!("a {} with {}", is.value, in_words(unit, distance(is, stream)));
        self.wrong(Some(pieces), Mismatch { stream, stored, derived })
    }

    fn wrong(&self, pieces: Option<[u32; 2]>, Mismatch { stream, stored, derived }: Mismatch) -> Stop {
        let position = pieces.map(|pieces| Position::in_table(self.store.rules(), self.table, pieces));
        Stop::Wrong(Wrong { table: self.table, stream, position, stored, derived })
    }
}

/// The distance whose longest a stream's header gives.
fn distance(verdict: Verdict, stream: Stream) -> Option<u16> {
    if stream == Stream::Dtm { verdict.dtm } else { verdict.dtz }
}

/// Checks all parts in parallel, and stops with the fault of the first part that has one.
fn in_order<T: Sync>(parts: &[T], check: impl Fn(&T) -> Result<Tally, Stop> + Sync) -> Result<Tally, Stop> {
    let mut total = Tally::default();
    for round in parts.chunks(512 * rayon::current_num_threads()) {
        for tally in round.par_iter().map(&check).collect::<Vec<_>>() {
            total = total.plus(tally?);
        }
    }
    Ok(total)
}
