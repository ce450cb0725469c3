//! The deep check of one table: its positions, and what its headers say about them.

use twox_hash::XxHash3_64;

use super::positions::{self, ClassOfImages};
use super::source::Source;
use super::successors::{self, Finding, Mismatch, in_words, longest};
use crate::error::{Error, Fault, Result};
use crate::game::board;
use crate::game::{Position, Rules, Table, Value, Verdict};
use crate::parallel;
use crate::storage::{Statistics, Store, Stream};

/// The drawn positions in memory at one time.
const BATCH: u64 = 1 << 22;

/// The drawn positions that a thread takes at once.
const CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub enum Coverage {
    /// One position of each class of symmetric ones.
    Full,
    Sample {
        positions: u64,
        seed: u64,
    },
}

/// A claim in a file that does not follow from the moves.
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
        let [stored, derived] = [stored, derived].map(String::clone);
        let fault = match self.position {
            Some(position) => Fault::WrongEntry { position: position.to_string(), stored, derived },
            None => Fault::WrongCounts { stored, derived },
        };
        store.refusal(&store.path(self.table, self.stream), fault)
    }
}

/// Why a check ends early.
pub enum Halt {
    Wrong(Wrong),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// The positions that passed, and the arrangements that they stand for.
#[derive(Clone, Copy, Default)]
struct Tally {
    positions: u64,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Tally {
    fn count(&mut self, value: Value, arrangements: u64) {
        self.positions += 1;
        match value {
            Value::Win => self.wins += arrangements,
            Value::Draw => self.draws += arrangements,
            Value::Loss => self.losses += arrangements,
        }
    }

    fn add(&mut self, other: Tally) {
        self.positions += other.positions;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// What a file's header says of its table. That of the values gives the longest DTZ.
#[derive(Clone, Copy)]
struct StatedFigures<'a> {
    stream: Stream,
    stats: &'a Statistics,
}

impl StatedFigures<'_> {
    fn longest(self, value: Value) -> Option<u16> {
        longest(self.stats, value).map(|longest| longest.plies)
    }

    /// A verdict's distance of the kind that this header has.
    fn distance(self, verdict: Verdict) -> Option<u16> {
        if self.stream == Stream::Dtm { verdict.dtm } else { verdict.dtz }
    }

    /// Its longest win or loss, against a verdict that contradicts it.
    fn mismatch(self, claim_about: Value, verdict: Verdict) -> Mismatch {
        let unit = if self.stream == Stream::Dtm { "DTM" } else { "DTZ" };
        Mismatch {
            stream: self.stream,
            stored: format!("a longest {claim_about} of {}", in_words(unit, self.longest(claim_about))),
            derived: format!("a {} with {}", verdict.value, in_words(unit, self.distance(verdict))),
        }
    }
}

pub struct TableCheck<'a> {
    pub rules: Rules,
    pub table: Table,
    pub source: &'a Source,
    /// Is told of positions as they pass.
    pub advance: &'a (dyn Fn(u64) + Sync),
}

impl TableCheck<'_> {
    /// Gives the number of positions that passed.
    pub fn run(&self, coverage: Coverage) -> Result<u64, Halt> {
        let passed = match coverage {
            Coverage::Full => self.in_full()?,
            Coverage::Sample { positions, seed } => self.sample(positions, seed)?,
        };
        self.longest_examples()?;
        Ok(passed)
    }

    fn in_full(&self) -> Result<u64, Halt> {
        let movers = board::least_subsets(self.table.mover);
        let tally = in_order(&movers, |&mover| self.each(positions::classes(self.table, mover)))?;
        let in_words = |wins, draws, losses| format!("{wins} wins, {draws} draws and {losses} losses");
        let stats = self.source.stats();
        if [stats.wins, stats.draws, stats.losses] == [tally.wins, tally.draws, tally.losses] {
            return Ok(tally.positions);
        }
        let stored = in_words(stats.wins, stats.draws, stats.losses);
        let derived = in_words(tally.wins, tally.draws, tally.losses);
        Err(self.wrong(None, Mismatch { stream: Stream::Values, stored, derived }))
    }

    fn sample(&self, count: u64, seed: u64) -> Result<u64, Halt> {
        // A table's sample does not depend on which others are checked with it, but for its size.
        let own_seed = XxHash3_64::oneshot_with_seed(seed, self.table.to_string().as_bytes());
        let mut random = fastrand::Rng::with_seed(own_seed);
        let check =
            |chunk: &&[[u32; 2]]| self.each(chunk.iter().map(|&pieces| ClassOfImages { pieces, size: 1 }));
        let mut passed = 0;
        while passed < count {
            let batch = BATCH.min(count - passed) as usize;
            let drawn = positions::drawn(self.rules, self.table, batch, &mut random);
            passed += in_order(&Vec::from_iter(drawn.chunks(CHUNK)), check)?.positions;
        }
        Ok(passed)
    }

    /// The headers' examples of the longest wins and losses must be as long as they say.
    fn longest_examples(&self) -> Result<(), Halt> {
        for header in self.headers() {
            for value in [Value::Win, Value::Loss] {
                let Some(example) = longest(header.stats, value) else { continue };
                let position = Position::in_table(self.rules, self.table, example.pieces);
                let verdict = self.one(position)?;
                let differs = header.distance(verdict).is_some_and(|plies| plies != example.plies);
                if verdict.value != value || differs {
                    return Err(self.wrong(Some(position), header.mismatch(value, verdict)));
                }
            }
        }
        Ok(())
    }

    fn each(&self, classes: impl Iterator<Item = ClassOfImages>) -> Result<Tally, Halt> {
        let mut tally = Tally::default();
        for class in classes {
            let verdict = self.one(Position::in_table(self.rules, self.table, class.pieces))?;
            tally.count(verdict.value, class.size);
        }
        (self.advance)(tally.positions);
        Ok(tally)
    }

    fn one(&self, position: Position) -> Result<Verdict, Halt> {
        let verdict = match successors::check(self.source, &position)? {
            Finding::Sound(verdict) => verdict,
            Finding::Unsound(mismatch) => return Err(self.wrong(Some(position), mismatch)),
        };
        // Look-ups with a running clock rely on no distance being longer than the header's longest.
        match self.headers().find(|header| header.distance(verdict) > header.longest(verdict.value)) {
            Some(header) => Err(self.wrong(Some(position), header.mismatch(verdict.value, verdict))),
            None => Ok(verdict),
        }
    }

    fn headers(&self) -> impl Iterator<Item = StatedFigures<'_>> {
        let of_mates = self.source.stats_of_mates().map(|stats| StatedFigures { stream: Stream::Dtm, stats });
        of_mates.into_iter().chain([StatedFigures { stream: Stream::Values, stats: self.source.stats() }])
    }

    fn wrong(&self, position: Option<Position>, Mismatch { stream, stored, derived }: Mismatch) -> Halt {
        Halt::Wrong(Wrong { table: self.table, stream, position, stored, derived })
    }
}

/// Checks all parts in parallel, and stops with the fault of the first part that has one.
fn in_order<T: Sync>(parts: &[T], check: impl Fn(&T) -> Result<Tally, Halt> + Sync) -> Result<Tally, Halt> {
    let mut total = Tally::default();
    for tally in parallel::try_map(parts, check)? {
        total.add(tally);
    }
    Ok(total)
}
