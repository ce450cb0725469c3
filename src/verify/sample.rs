//! Some positions of a table: what a query says of each, against what it says after each move.

use twox_hash::XxHash3_64;

use super::deep::{has_dtz, limit_may_hide};
use super::wrong::{Halt, Wrong};
use crate::error::Result;
use crate::game::{Move, Position, Table, Value, Verdict};
use crate::parallel;
use crate::probe::Tablebase;
use crate::stop::Stop;
use crate::tiles::Layout;

/// The positions in memory at one time.
const BATCH: u64 = 1 << 22;

/// The positions that a thread takes at once.
const CHUNK: usize = 1024;

pub struct Sampler<'a> {
    pub tablebase: &'a Tablebase,
    pub table: Table,
    pub stop: &'a Stop,
}

impl Sampler<'_> {
    /// Checks so many positions, the same on any number of threads, and tells `advance` as they pass.
    pub fn check(&self, count: u64, seed: u64, advance: &(dyn Fn(u64) + Sync)) -> Result<(), Halt> {
        let (rules, table) = (self.tablebase.rules(), self.table);
        // A table's sample does not depend on which others are checked with it, but for its size.
        let own_seed = XxHash3_64::oneshot_with_seed(seed, table.to_string().as_bytes());
        let mut random = fastrand::Rng::with_seed(own_seed);
        let finder = Layout::of(table).bit_finder();
        let lacks_dtz = table.is_cyclic(rules) && !has_dtz(self.tablebase.store(), table);
        for done in (0..count).step_by(BATCH as usize) {
            let draw = |_| Position::random(rules, table, &mut random).pieces();
            let mut drawn: Vec<[u32; 2]> = (0..BATCH.min(count - done)).map(draw).collect();
            // In the order of their file, one position finds the last one's successors in the cache.
            drawn.sort_by_cached_key(|&pieces| finder.bit(pieces));
            parallel::try_map(drawn.chunks(CHUNK), |chunk| -> Result<(), Halt> {
                self.stop.check()?;
                for &pieces in chunk {
                    self.check_one(Position::in_table(rules, table, pieces), lacks_dtz)?;
                }
                advance(chunk.len() as u64);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn check_one(&self, position: Position, lacks_dtz: bool) -> Result<(), Halt> {
        let stored = self.tablebase.probe(&position)?;
        let derived = self.derive(&position, stored, lacks_dtz)?;
        if derived == stored {
            return Ok(());
        }
        let may_stand = lacks_dtz && stored.value == Value::Draw;
        if may_stand && limit_may_hide(self.tablebase.store(), self.table, derived.value)? {
            return Ok(());
        }
        Err(Wrong::entry(position, stored, derived).into())
    }

    /// The verdict that follows from the moves, with the distances that the `stored` one has.
    fn derive(&self, position: &Position, stored: Verdict, lacks_dtz: bool) -> Result<Verdict> {
        if let Some(ending) = position.ending() {
            return Ok(Verdict {
                value: ending.value(),
                dtz: stored.dtz.and(Some(0)),
                dtm: stored.dtm.and(Some(0)),
            });
        }
        // Without DTZ, a look-up cannot tell what the clock does.
        let after =
            |played| if lacks_dtz { position.successor(played) } else { position.play_unchecked(played) };
        let mut winning = Vec::new();
        for played in position.moves() {
            if self.tablebase.is_lost(&after(played))? {
                winning.push(played);
                let none_can_be_better =
                    stored.dtm.is_none() && (stored.dtz.is_none() || played.resets_clock());
                if none_can_be_better {
                    break;
                }
            }
        }
        if !winning.is_empty() {
            return self.decided(Value::Win, position, &winning, stored);
        }
        for played in position.moves() {
            if !self.tablebase.is_won(&after(played))? {
                return Ok(Verdict::DRAW);
            }
        }
        self.decided(Value::Loss, position, &Vec::from_iter(position.moves()), stored)
    }

    /// The winner takes the quickest of these moves, and the loser the slowest.
    fn decided(&self, value: Value, position: &Position, moves: &[Move], stored: Verdict) -> Result<Verdict> {
        let better_of = if value == Value::Win { u16::min } else { u16::max };
        let with = |best: Option<u16>, rest: Option<u16>| {
            [best, rest.map(|rest| rest + 1)].into_iter().flatten().reduce(better_of)
        };
        let mut verdict = Verdict::plain(value);
        for &played in moves {
            let needs_distances = stored.dtm.is_some() || stored.dtz.is_some() && !played.resets_clock();
            let next = if needs_distances {
                self.tablebase.probe(&position.successor(played))?
            } else {
                Verdict::DRAW
            };
            let dtz = if played.resets_clock() { Some(0) } else { next.dtz };
            verdict.dtz = stored.dtz.and(with(verdict.dtz, dtz));
            verdict.dtm = stored.dtm.and(with(verdict.dtm, next.dtm));
        }
        Ok(verdict)
    }
}
