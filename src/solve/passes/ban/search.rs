//! The search of the few positions that a ban's bounds leave open.
//!
//! It finds nearly all that it needs in planes. Where one ban follows another it can go deeper than those,
//! and then reads the files.

use arrayvec::ArrayVec;

use super::super::results::Results;
use super::memo::Memo;
use crate::error::Result;
use crate::game::{Move, Position, Span, Table, Value, Worth, board};
use crate::probe::Tablebase;
use crate::tiles::Place;

/// The moves that are looked up together.
const BATCH: usize = 12;

/// A solved table in memory.
pub struct SolvedTable<'a, T> {
    pub results: &'a T,
    /// Up to this clock, every win and loss of it comes in time.
    pub last_clock: u16,
}

/// What is known of the positions behind a table's bans.
pub struct Search<'a, T> {
    pub solved: Vec<(Table, SolvedTable<'a, T>)>,
    /// By table and clock: the results by the moves that remove nothing. No ban forbids one of those.
    pub floors: Vec<((Table, u16), T)>,
    /// The results at clock 0 if the opponent then had only those moves.
    pub ceilings: Vec<(Table, T)>,
    pub tablebase: Tablebase,
    pub memo: Memo<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    AllMoves,
    /// The others are in the span's least already.
    Mills,
}

impl<T: Results> Search<'_, T> {
    /// The best of a position's moves. Those that start a ban cost the most, and come last.
    pub fn best(&self, position: &Position, among: Among, span: Span) -> Result<Worth> {
        let in_mills = board::in_mills(position.pieces()[0], position.rules().spokes());
        let leaves_a_mill = |played: &Move| played.from().is_some_and(|from| in_mills & from.mask() != 0);
        let mut starts_bans = false;
        let plain_mills = position.mill_moves().filter(|played| {
            starts_bans |= leaves_a_mill(played);
            !leaves_a_mill(played)
        });
        let mut best = self.best_of(position, plain_mills, span)?;
        if among == Among::AllMoves {
            best = self.best_of(position, position.quiet_moves(), span.at_least(best))?;
        }
        if !starts_bans {
            return Ok(best);
        }
        let (moves, span) = (position.mill_moves().filter(leaves_a_mill), span.at_least(best));
        if position.is_opponent_banned() {
            self.best_by_guess(position, moves, span)
        } else {
            self.best_of(position, moves, span)
        }
    }

    fn best_by_guess(
        &self,
        position: &Position,
        moves: impl Iterator<Item = Move>,
        span: Span,
    ) -> Result<Worth> {
        span.by_guess(position, moves, |next| self.without_bans(next))?
            .search(|next, span| self.worth(next, span))
    }

    /// Most moves fail by one look-up, which is nearly always a cache miss. So a few are looked up together.
    #[inline(always)]
    fn best_of(
        &self,
        position: &Position,
        mut moves: impl Iterator<Item = Move>,
        mut span: Span,
    ) -> Result<Worth> {
        while !span.is_closed() {
            let mut batch = ArrayVec::<_, BATCH>::new();
            while let Some(played) = if batch.is_full() { None } else { moves.next() } {
                batch.push((played, self.request_bound(position, played)));
            }
            let reply = |&(played, bound): &(Move, Option<(&T, Place<'_>)>), span: Span| match bound {
                Some((least, place)) if least.worth(place) >= span.most => Ok(span.most),
                _ => self.worth(&position.play_unchecked(played), span),
            };
            span = span.at_least(span.best_of(batch.iter(), reply)?);
            if !batch.is_full() {
                break;
            }
        }
        Ok(span.least.min(span.most))
    }

    /// Where to read the least that a move leaves to the opponent, if planes tell that.
    #[inline(always)]
    fn request_bound(&self, position: &Position, played: Move) -> Option<(&T, Place<'static>)> {
        let next = position.play_without_bans(played);
        let (table, clock) = (next.table(), next.clock());
        let holds =
            |solved: &&SolvedTable<'_, T>| clock <= solved.last_clock && !position.is_opponent_banned();
        let least = find(&self.floors, (table, clock))
            .or_else(|| Some(find(&self.solved, table).filter(holds)?.results))?;
        let place = least.layout().locate(next.pieces());
        least.request(place);
        if let Some(ceiling) = find(&self.ceilings, table) {
            ceiling.request(place);
        }
        Some((least, place))
    }

    fn worth(&self, position: &Position, mut span: Span) -> Result<Worth> {
        if let Some(ending) = position.ending() {
            return Ok(Worth::new(ending.value(), 0));
        }
        let floor =
            find(&self.floors, (position.table(), position.clock())).map(|floor| worth_in(floor, position));
        if position.is_opponent_banned() {
            return self.against_a_ban(position, floor, span);
        }
        match floor {
            Some(floor) => span = span.at_least(floor),
            None if !position.is_mover_banned() => return self.without_bans(position),
            None => {
                // These come first, since they lead to a table in memory.
                span = span.at_least(self.best_of(position, position.quiet_moves(), span)?);
                if !span.is_closed() {
                    span = span.at_most(self.without_bans(position)?);
                }
            }
        }
        if span.is_closed() { Ok(span.most) } else { self.best(position, Among::Mills, span) }
    }

    /// Many paths meet in the position after a removal, so its worth is found in full, and remembered.
    fn against_a_ban(&self, position: &Position, floor: Option<Worth>, span: Span) -> Result<Worth> {
        let ceiling = find(&self.ceilings, position.table()).map(|ceiling| worth_in(ceiling, position));
        let least = match floor {
            None if !position.is_mover_banned() => Some(self.without_bans(position)?),
            floor => floor,
        };
        let narrowed =
            |span| ceiling.into_iter().fold(least.into_iter().fold(span, Span::at_least), Span::at_most);
        if narrowed(span).is_closed() {
            return Ok(narrowed(span).most);
        }
        let search = || match position.is_mover_banned() {
            true => self.best_by_guess(position, position.moves(), narrowed(T::SPAN)),
            false => self.best(position, Among::AllMoves, narrowed(T::SPAN)),
        };
        self.memo.number_of(position, || search().map(T::number)).map(T::worth_of)
    }

    #[inline]
    fn without_bans(&self, position: &Position) -> Result<Worth> {
        if let Some(solved) = find(&self.solved, position.table()) {
            let worth = worth_in(solved.results, position);
            if position.clock() <= solved.last_clock || worth.value() == Value::Draw {
                return Ok(worth);
            }
        }
        self.tablebase.worth_without_bans(position, T::STREAM)
    }
}

#[inline(always)]
fn worth_in(results: &impl Results, position: &Position) -> Worth {
    results.worth(results.layout().locate(position.pieces()))
}

/// What a short list has for a key.
#[inline]
pub fn find<Key: PartialEq, Entry>(list: &[(Key, Entry)], key: Key) -> Option<&Entry> {
    list.iter().find(|(listed, _)| *listed == key).map(|(_, entry)| entry)
}
