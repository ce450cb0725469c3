//! Positions with a ban, which no table holds.
//!
//! A ban ends with its owner's next turn, so a search of two plies reaches the tables, unless a move on
//! the way starts another. And it can only hurt its owner, so the same position without it is a bound,
//! which settles most searches at once.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::prober::Prober;
use crate::error::Result;
use crate::game::{Position, Span, Value, Worth};
use crate::storage::Stream;

/// A few megabytes.
const MOST_REMEMBERED: usize = 1 << 16;

/// The worths of positions just after a ban has started. The look-ups of one ranking meet in them.
#[derive(Default)]
pub struct BanWorths(Mutex<HashMap<(Position, Stream), Worth>>);

impl BanWorths {
    fn recall(&self, key: (Position, Stream)) -> Option<Worth> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&key).copied()
    }

    fn remember(&self, key: (Position, Stream), worth: Worth) {
        let mut worths = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if worths.len() >= MOST_REMEMBERED {
            worths.clear();
        }
        worths.insert(key, worth);
    }
}

impl Prober<'_> {
    /// The worth of any position at its own clock: by its value alone, or for [`Stream::Dtm`] with its DTM.
    pub fn worth(&mut self, position: &Position, span: Span, stream: Stream) -> Result<Worth> {
        if position.is_opponent_banned() && position.ending().is_none() {
            return self.against_a_ban(position, span, stream);
        }
        let at_most = self.worth_without_bans(position, span, stream)?;
        if !position.has_ban() || position.ending().is_some() {
            return Ok(at_most);
        }
        // Moves that start a ban cost the most, and come last.
        let mills = || position.mill_moves().map(|played| position.play_unchecked(played));
        let quiet = position.quiet_moves().map(|played| position.play_unchecked(played));
        let plain = mills().filter(|next| !next.has_ban()).chain(quiet);
        let successors = plain.chain(mills().filter(Position::has_ban));
        span.at_most(at_most).best_of(successors, |next, span| self.worth(&next, span, stream))
    }

    fn against_a_ban(&mut self, position: &Position, span: Span, stream: Stream) -> Result<Worth> {
        let mut in_full = if stream == Stream::Dtm { Span::MATES } else { Span::VALUES };
        if !position.is_mover_banned() {
            let at_least = self.worth_without_bans(position, in_full, stream)?;
            if span.at_least(at_least).is_closed() {
                return Ok(at_least);
            }
            in_full = in_full.at_least(at_least);
        }
        if let Some(worth) = self.files.ban_worths.recall((*position, stream)) {
            return Ok(worth);
        }
        let guesses = in_full.by_guess(position, position.moves(), |next| {
            self.worth_without_bans(next, Span::VALUES, stream)
        })?;
        let found = guesses.search(|next, span| self.worth(next, span, stream))?;
        let worth = if stream == Stream::Dtm { found } else { Worth::new(found.value(), 0) };
        self.files.ban_worths.remember((*position, stream), worth);
        Ok(worth)
    }

    pub fn worth_without_bans(&mut self, position: &Position, span: Span, stream: Stream) -> Result<Worth> {
        let position = position.without_bans();
        let value = self.table_value(&position, Span::VALUES)?;
        // The clock can only make a draw of it, which is dear to find out.
        let is_beyond_a_draw = match value {
            Value::Win => span.most.value() <= Value::Draw,
            Value::Draw | Value::Loss => span.least.value() >= Value::Draw,
        };
        let value = if is_beyond_a_draw { value } else { self.with_clock(&position, value)? };
        if stream != Stream::Dtm || value == Value::Draw {
            return Ok(Worth::new(value, 0));
        }
        let plies = self.distance(&position, value, stream)?;
        Ok(Worth::new(value, plies.ok_or_else(|| self.files.store.missing(position.table(), stream))?))
    }
}
