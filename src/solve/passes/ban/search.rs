//! The search of the few positions that a ban's bounds leave open.
//!
//! Its first three plies find what they need in planes. Where one ban follows another, the tablebase
//! takes over.

use super::super::results::Results;
use crate::error::Result;
use crate::game::{Position, Span, Table, Worth};
use crate::probe::Tablebase;
use crate::tiles::Layout;

/// What is known of the positions behind a table's bans.
pub struct Bounds<'a, T> {
    pub solved: &'a [(Table, &'a T)],
    /// By table and clock: the results by the moves that remove nothing. No ban forbids one of those.
    pub floors: Vec<((Table, u16), T)>,
    /// The results at clock 0 if the opponent then had only those moves.
    pub ceilings: Vec<(Table, T)>,
    pub tablebase: Tablebase,
}

impl<T: Results> Bounds<'_, T> {
    /// The best of a position's moves that remove, and of the least that the span has.
    pub fn best_mill(&self, position: &Position, span: Span) -> Result<Worth> {
        span.best_of(position.mill_moves(), |played, span| self.worth(&position.play_unchecked(played), span))
    }

    fn worth(&self, position: &Position, mut span: Span) -> Result<Worth> {
        if let Some(ending) = position.ending() {
            return Ok(Worth::new(ending.value(), 0));
        }
        let table = position.table();
        let clock = position.clock();
        let place = Layout::of(table).locate(position.pieces());
        let solved = find(self.solved, table).filter(|_| clock == 0 && !position.is_mover_banned());
        if let Some(solved) = solved {
            // The opponent's ban can only help.
            span = span.at_least(solved.worth(place));
            if span.is_closed() || !position.has_ban() {
                return Ok(span.least);
            }
            if let Some(ceiling) = find(&self.ceilings, table) {
                let reply = |played, span| self.worth(&position.play_unchecked(played), span);
                return span.at_most(ceiling.worth(place)).best_of(position.moves(), reply);
            }
        } else if let Some(floor) = find(&self.floors, (table, clock)) {
            span = span.at_least(floor.worth(place));
            if span.is_closed() {
                return Ok(span.least);
            }
            // Against a ban, the moves that remove nothing may be worth more than the floor.
            if !position.is_opponent_banned() {
                return self.best_mill(position, span);
            }
        }
        self.tablebase.worth(position, span, T::STREAM)
    }
}

/// What a short list has for a key.
#[inline]
pub fn find<Key: PartialEq, Entry>(list: &[(Key, Entry)], key: Key) -> Option<&Entry> {
    list.iter().find(|(listed, _)| *listed == key).map(|(_, entry)| entry)
}
