//! A position's distances, and what the clock makes of its value.
//!
//! The files store the DTZ of *deep* wins only, those that take neither 1 ply nor 3. Every other
//! DTZ follows from the position's moves.

use super::prober::{Prober, place_in};
use crate::error::Result;
use crate::game::{Move, Position, Span, Table, Value, Verdict};
use crate::kernels::dispatch;
use crate::storage::{Stream, TableFile, dtm, dtz};

/// The DTZ of a cyclic table, and that of the table that its quiet moves lead to.
#[derive(Clone, Copy)]
struct DtzFiles<'a> {
    own: &'a TableFile,
    next: &'a TableFile,
}

impl<'a> Prober<'a> {
    /// The value as far as the span tells, taking the clock into account.
    #[inline]
    pub fn value(&mut self, position: &Position, span: Span) -> Result<Value> {
        let value = self.table_value(position, span)?;
        self.with_clock(position, value)
    }

    /// What the clock makes of a position's value at clock 0.
    #[inline]
    pub fn with_clock(&mut self, position: &Position, value: Value) -> Result<Value> {
        let clock_may_matter = position.clock() > 0 && value != Value::Draw;
        Ok(if clock_may_matter && self.is_too_late(position, value)? { Value::Draw } else { value })
    }

    /// The value and the distances, taking the clock into account.
    pub fn verdict(&mut self, position: &Position) -> Result<Verdict> {
        let value = self.table_value(position, Span::VALUES)?;
        if value == Value::Draw {
            return Ok(Verdict::DRAW);
        }
        if position.ending().is_some() {
            return self.verdict_of_a_lost_game(position);
        }
        let dtz = if position.is_cyclic() { self.dtz(position, value)? } else { None };
        let dtm = if position.rules().has_limit() { None } else { self.dtm(position, value)? };
        let is_too_late = match dtz {
            Some(dtz) => plies_left(position).is_some_and(|plies_left| dtz > plies_left),
            None => self.is_too_late(position, value)?,
        };
        Ok(if is_too_late { Verdict::DRAW } else { Verdict { value, dtz, dtm } })
    }

    /// One of the distances of a win or a loss at clock 0, if the tables hold it.
    pub fn distance(&mut self, position: &Position, value: Value, stream: Stream) -> Result<Option<u16>> {
        match stream {
            _ if position.ending().is_some() => Ok(Some(0)),
            Stream::Dtm => self.dtm(position, value),
            _ => self.dtz(position, value),
        }
    }

    /// This needs no table, but shows a DTM only among verdicts that have one.
    fn verdict_of_a_lost_game(&self, position: &Position) -> Result<Verdict> {
        let has_dtm =
            !position.rules().has_limit() && self.files.distances(Table::SMALLEST, Stream::Dtm)?.is_some();
        let dtz = position.is_cyclic().then_some(0);
        Ok(Verdict { dtz, dtm: has_dtm.then_some(0), ..Verdict::plain(Value::Loss) })
    }

    /// Whether the move limit comes before a win or a loss. That takes the DTZ, unless even the
    /// table's longest is in time.
    fn is_too_late(&mut self, position: &Position, value: Value) -> Result<bool> {
        // An ending and the search under a ban have seen the clock already.
        let is_from_a_table = position.ending().is_none() && !position.has_ban();
        let Some(plies_left) = plies_left(position).filter(|_| is_from_a_table) else {
            return Ok(false);
        };
        let stats = self.files.values(position.table())?.stats();
        let longest = if value == Value::Win { stats.longest_win } else { stats.longest_loss };
        if longest.is_none_or(|longest| longest.plies <= plies_left) {
            return Ok(false);
        }
        let missing = || self.files.store.missing(position.table(), Stream::Dtz);
        if plies_left <= dtz::LONGEST_SHALLOW {
            return Ok(self.dtz(position, value)?.ok_or_else(missing)? > plies_left);
        }
        // With more time than that, only a deep win can be too late, or a loss that leads to one.
        let files = self.dtz_files(position.table())?.ok_or_else(missing)?;
        if value == Value::Win {
            return Ok(self.deep_dtz(files.own, position)? > Some(plies_left));
        }
        for played in moves_on_the_cycle(position) {
            if self.deep_dtz(files.next, &position.play_without_bans(played))? >= Some(plies_left) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The DTZ of a win or a loss that goes on in a cyclic table, if DTZ is solved.
    fn dtz(&mut self, position: &Position, value: Value) -> Result<Option<u16>> {
        let Some(files) = self.dtz_files(position.table())? else { return Ok(None) };
        if position.has_ban() {
            return self.distance_by_moves(position, value, Stream::Dtz);
        }
        if value == Value::Loss {
            return self.dtz_of_loss(files.next, position).map(Some);
        }
        match self.deep_dtz(files.own, position)? {
            Some(deep) => Ok(Some(deep)),
            None => self.shallow_dtz(position).map(Some),
        }
    }

    /// A move that resets the clock loses at once, and any other one ply before the win it allows.
    fn dtz_of_loss(&mut self, next: &TableFile, position: &Position) -> Result<u16> {
        let replies = || moves_on_the_cycle(position).map(|played| position.successor(played));
        let mut longest_win = 0;
        for reply in replies() {
            // A win that is not deep takes at least 1 ply.
            longest_win = longest_win.max(self.deep_dtz(next, &reply)?.unwrap_or(1));
        }
        // Whether it takes 3 costs more to tell, and matters only if no win is as long.
        for reply in replies() {
            if longest_win >= 3 {
                break;
            }
            if self.deep_dtz(next, &reply)?.is_none() {
                longest_win = longest_win.max(self.shallow_dtz(&reply)?);
            }
        }
        Ok(longest_win + 1)
    }

    /// The DTZ of a win that is not deep: 1 if a mill, a placement or a block wins, and otherwise 3.
    fn shallow_dtz(&mut self, position: &Position) -> Result<u16> {
        for played in position.moves() {
            let next = position.successor(played);
            let wins_at_once = if played.resets_clock() {
                self.table_value(&next, Span::LOST_OR_NOT)? == Value::Loss
            } else {
                next.ending().is_some_and(|ending| ending.value() == Value::Loss)
            };
            if wins_at_once {
                return Ok(1);
            }
        }
        Ok(3)
    }

    fn deep_dtz(&self, file: &TableFile, position: &Position) -> Result<Option<u16>> {
        dispatch!(self.kernel, _simd => dtz::get(file, place_in(file, position)))
    }

    /// `None` unless both are solved.
    fn dtz_files(&self, table: Table) -> Result<Option<DtzFiles<'a>>> {
        let Some(own) = self.files.distances(table, Stream::Dtz)? else { return Ok(None) };
        Ok(self.files.distances(table.swapped(), Stream::Dtz)?.map(|next| DtzFiles { own, next }))
    }

    /// The DTM of a win or a loss that goes on, if DTM is solved.
    fn dtm(&mut self, position: &Position, value: Value) -> Result<Option<u16>> {
        let table = position.table();
        let Some(file) = self.files.distances(table, Stream::Dtm)? else { return Ok(None) };
        if position.has_ban() {
            return Ok(self.worth(position, Span::MATES, Stream::Dtm)?.plies());
        }
        if file.is_derived() {
            return self.distance_by_moves(position, value, Stream::Dtm);
        }
        dtm::get(self.kernel, file, self.files.values(table)?, place_in(file, position), value).map(Some)
    }

    /// A distance that no file holds. The winner takes the quickest of the moves that win, and the loser
    /// the slowest of all.
    fn distance_by_moves(
        &mut self,
        position: &Position,
        value: Value,
        stream: Stream,
    ) -> Result<Option<u16>> {
        let better_of = if value == Value::Win { u16::min } else { u16::max };
        let mut best = None;
        for played in position.moves() {
            let next = position.play_unchecked(played);
            if value == Value::Win && self.value(&next, Span::LOST_OR_NOT)? != Value::Loss {
                continue;
            }
            let is_last = stream == Stream::Dtz && played.resets_clock();
            let rest = if is_last { Some(0) } else { self.distance(&next, -value, stream)? };
            let Some(rest) = rest else { return Ok(None) };
            best = Some(best.map_or(rest, |best| better_of(best, rest)));
            if value == Value::Win && rest == 0 {
                break;
            }
        }
        Ok(best.map(|rest| rest + 1))
    }
}

/// The slides and flights that remove nothing.
fn moves_on_the_cycle(position: &Position) -> impl Iterator<Item = Move> {
    position.quiet_moves().filter(|played| !played.resets_clock())
}

/// The plies until the move limit, if the clock is running. At odds it can stand at 1 in a table
/// that is on no cycle, but the mover then has to place, which resets it.
fn plies_left(position: &Position) -> Option<u16> {
    let is_running = position.clock() > 0 && position.is_cyclic();
    position.limit().filter(|_| is_running).map(|limit| limit.saturating_sub(position.clock()))
}
