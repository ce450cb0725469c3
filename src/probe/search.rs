//! The values of derived tables, by an alpha-beta search down to tables that are stored.
//!
//! Only a table that is on no cycle can be derived, so every search ends. It is usually two plies
//! deep, and its cost is that of its look-ups. So it tries the likeliest move first, and reads
//! several positions at a time wherever it will probably need them all.

use super::prober::Prober;
use crate::error::Result;
use crate::game::{Move, Position, Span, Value, Worth};
use crate::storage::{BATCH, Batch, Stream};

/// The successors that are read at first. One of them usually settles the matter, if any does.
const FIRST_BATCH: usize = 4;

impl Prober<'_> {
    /// The value of a finished game, or else the one at clock 0, as far as the span tells. That of a
    /// position with a ban is at its own clock.
    #[inline]
    pub fn table_value(&mut self, position: &Position, span: Span) -> Result<Value> {
        match self.stored_value(position)? {
            Some(value) => Ok(value),
            None => self.search(position, span),
        }
    }

    /// As [`table_value`](Self::table_value), for a game that goes on in a derived table or under a ban.
    pub fn search(&mut self, position: &Position, mut span: Span) -> Result<Value> {
        if position.has_ban() {
            return Ok(self.worth(position, span, Stream::Values)?.value());
        }
        let mut moves = self.hints.moves(position);
        let mut batch_size = FIRST_BATCH;
        // The moves to derived tables, which wait until those to stored ones have been tried.
        let mut waiting = Batch::new();
        let mut has_searched = false;
        loop {
            let batch: Batch<Move> = moves.by_ref().take(batch_size).collect();
            let successors: Batch<Position> =
                batch.iter().map(|&played| position.play_unchecked(played)).collect();
            for (&played, reply) in batch.iter().zip(self.stored_values(&successors)?) {
                match reply {
                    Some(reply) => self.consider(position, played, -reply, &mut span),
                    None => waiting.push(played),
                }
            }
            if !has_searched && !waiting.is_empty() && !span.is_closed() {
                // The likeliest move often settles the matter, and otherwise leaves a hint.
                self.search_move(position, waiting.remove(0), Value::Win, &mut span)?;
                has_searched = true;
            }
            if !waiting.is_empty() && !span.is_closed() {
                self.search_moves(position, &waiting, &mut span)?;
                waiting.clear();
            }
            if span.is_closed() || batch.len() < batch_size {
                return Ok(span.least.min(span.most).value());
            }
            batch_size = BATCH;
        }
    }

    /// Tries moves that lead to derived tables. Most moves are refuted by the opponent's likeliest
    /// reply, so those replies are read together, and only the moves that survive are searched.
    fn search_moves(&mut self, position: &Position, moves: &[Move], span: &mut Span) -> Result<()> {
        let after_likeliest_reply = |&played: &Move| {
            let next = position.play_unchecked(played);
            let reply = self.hints.moves(&next).next().expect("a game that is not over has a move");
            next.play_unchecked(reply)
        };
        let outcomes: Batch<Position> = moves.iter().map(after_likeliest_reply).collect();
        for (&played, outcome) in moves.iter().zip(self.stored_values(&outcomes)?) {
            self.search_move(position, played, outcome.unwrap_or(Value::Win), span)?;
        }
        Ok(())
    }

    /// Searches a move that is known to be worth `at_most` so much, if that could still matter.
    #[inline]
    fn search_move(
        &mut self,
        position: &Position,
        played: Move,
        at_most: Value,
        span: &mut Span,
    ) -> Result<()> {
        let narrowed = span.at_most(Worth::new(at_most, 0));
        if !narrowed.is_closed() {
            let reply = self.search(&position.play_unchecked(played), narrowed.for_opponent())?;
            self.consider(position, played, -reply, span);
        }
        Ok(())
    }

    #[inline]
    fn consider(&mut self, position: &Position, played: Move, value: Value, span: &mut Span) {
        let worth = Worth::new(value, 0);
        if worth > span.least {
            span.least = worth;
            self.hints.remember(position, played);
        }
    }
}
