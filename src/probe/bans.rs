//! Positions with a ban, which no table holds.
//!
//! A ban ends with its owner's next turn, so a search of two plies reaches the tables, unless a move on
//! the way starts another. And it can only hurt its owner, so the same position without it is a bound,
//! which settles most searches at once.

use super::prober::Prober;
use super::search::Window;
use crate::error::Result;
use crate::game::{Position, Span, Value, Worth};
use crate::storage::Stream;

impl Prober<'_> {
    /// The worth of any position at its own clock: by its value alone, or for [`Stream::Dtm`] with its DTM.
    pub fn worth(&mut self, position: &Position, mut span: Span, stream: Stream) -> Result<Worth> {
        if !position.has_ban() || position.ending().is_some() {
            return self.worth_without_bans(position, stream);
        }
        if !position.is_mover_banned() {
            span = span.at_least(self.worth_without_bans(position, stream)?);
        } else if !position.is_opponent_banned() {
            span = span.at_most(self.worth_without_bans(position, stream)?);
        }
        // Quiet moves come first, since they start no ban.
        let moves = position.quiet_moves().chain(position.mill_moves());
        span.best_of(moves, |played, span| self.worth(&position.play_unchecked(played), span, stream))
    }

    pub fn worth_without_bans(&mut self, position: &Position, stream: Stream) -> Result<Worth> {
        let position = position.without_bans();
        let value = self.value(&position, Window::ALL)?;
        if stream != Stream::Dtm || value == Value::Draw {
            return Ok(Worth::new(value, 0));
        }
        let plies = self.distance(&position, value, stream)?;
        Ok(Worth::new(value, plies.ok_or_else(|| self.files.store.missing(position.table(), stream))?))
    }

    /// The DTZ of a win or a loss, from those of its moves. `None` if they are not solved.
    pub fn dtz_under_ban(&mut self, position: &Position, value: Value) -> Result<Option<u16>> {
        let better_of = if value == Value::Win { u16::min } else { u16::max };
        let mut best = None;
        for played in position.moves() {
            let next = position.play_unchecked(played);
            if value == Value::Win && self.value(&next, Window::LOST_OR_NOT)? != Value::Loss {
                continue;
            }
            let rest =
                if played.resets_clock() { Some(0) } else { self.distance(&next, -value, Stream::Dtz)? };
            let Some(rest) = rest else { return Ok(None) };
            best = Some(best.map_or(rest, |best| better_of(best, rest)));
            if value == Value::Win && rest == 0 {
                break;
            }
        }
        Ok(best.map(|rest| rest + 1))
    }
}
