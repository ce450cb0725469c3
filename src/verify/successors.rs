//! Tests what a table stores about one position against its successors, by the rules of `game`.
//!
//! If every position passes, all values and distances are right: a win or a loss rests on a
//! successor that is strictly nearer the end, and a draw has no such successor. Nothing here is
//! shared with `probe`, so that the two cannot be wrong in the same way.

use super::minimax::{self, Score};
use super::source::Source;
use crate::error::Result;
use crate::game::{Position, Value, Verdict};
use crate::storage::{Longest, Statistics, Stream, is_deep};

pub enum Finding {
    /// The files agree with this verdict, which has those distances that could be derived.
    Sound(Verdict),
    Unsound(Mismatch),
}

/// A stored claim that the successors do not bear out.
pub struct Mismatch {
    pub stream: Stream,
    pub stored: String,
    pub derived: String,
}

pub fn check(source: &Source, position: &Position) -> Result<Finding> {
    let unsound = |stream, stored, derived| Ok(Finding::Unsound(Mismatch { stream, stored, derived }));
    let value = source.value(position)?;
    let dtm = source.dtm(position, value)?;

    let mut derived =
        if position.is_cyclic() { derive_on_cycle(source, position, value)? } else { Verdict::plain(value) };
    let has_more_to_prove = !position.is_cyclic() || dtm.is_some();
    if has_more_to_prove && derived.value == value {
        let best = minimax::best_score(source, position, Score::new(value, dtm))?;
        derived.value = best.value();
        derived.dtm = best.dtm();
    }

    if derived.value != value {
        return unsound(Stream::Values, format!("a {value}"), format!("a {}", derived.value));
    }
    if derived.dtm != dtm {
        return unsound(Stream::Dtm, in_words("DTM", dtm), in_words("DTM", derived.dtm));
    }
    let stored_deep = source.deep_dtz(position)?;
    let derived_deep = derived.dtz.filter(|&dtz| value == Value::Win && is_deep(dtz));
    if source.has_dtz() && stored_deep != derived_deep {
        let stored = stored_deep.map_or("DTZ 1 or 3".to_owned(), |dtz| format!("a win in DTZ {dtz}"));
        let derived = if value == Value::Win { in_words("DTZ", derived.dtz) } else { format!("a {value}") };
        return unsound(Stream::Dtz, stored, derived);
    }
    Ok(Finding::Sound(derived))
}

pub fn in_words(unit: &str, plies: Option<u16>) -> String {
    plies.map_or(format!("no {unit}"), |plies| format!("{unit} {plies}"))
}

pub fn longest(stats: &Statistics, value: Value) -> Option<Longest> {
    if value == Value::Win { stats.longest_win } else { stats.longest_loss }
}

/// The value and the DTZ of a position in a cyclic table, for which the files have `stored`.
fn derive_on_cycle(source: &Source, position: &Position, stored: Value) -> Result<Verdict> {
    let decided = |value, dtz| Verdict { dtz: Some(dtz), ..Verdict::plain(value) };
    match position.ending().map(|ending| ending.value()) {
        Some(Value::Draw) => return Ok(Verdict::DRAW),
        Some(value) => return Ok(decided(value, 0)),
        None => {}
    }
    let mut value = best_reset(source, position)?;
    if value == Value::Win {
        return Ok(decided(Value::Win, 1));
    }

    let next = source.next_on_cycle();
    // The least DTZ among the replies that lose.
    let mut quickest_loss = u16::MAX;
    for reply in replies_on_cycle(position) {
        // A loser who can stay on the cycle lasts two plies, so this reply cannot be quicker.
        if quickest_loss <= 2 && replies_on_cycle(&reply).next().is_some() {
            continue;
        }
        let reply_value = next.value(&reply)?;
        value = value.max(-reply_value);
        if reply_value == Value::Loss {
            quickest_loss = if source.has_dtz() { loss_dtz(next, &reply, quickest_loss)? } else { 0 };
        }
    }
    if value == Value::Draw {
        return Ok(Verdict::DRAW);
    }

    let limit = position.limit().unwrap_or(u16::MAX);
    if !source.has_dtz() {
        // Which results the limit takes away cannot be told, so a stored draw stands if it may be one.
        let reaches_limit = longest(next.stats(), -value).is_some_and(|longest| longest.plies == limit);
        return Ok(Verdict::plain(if reaches_limit && stored == Value::Draw { stored } else { value }));
    }
    let dtz = if value == Value::Win { quickest_loss + 1 } else { loss_dtz(source, position, u16::MAX)? };
    Ok(if dtz <= limit { decided(value, dtz) } else { Verdict::DRAW })
}

/// The positions after the slides and flights that remove nothing, at clock 0.
fn replies_on_cycle(position: &Position) -> impl Iterator<Item = Position> {
    let on_cycle = position.quiet_moves().filter(|played| !played.resets_clock());
    on_cycle.map(|played| position.successor(played))
}

/// The best that the mover gets from a mill or a placement, or a loss if there is neither.
fn best_reset(source: &Source, position: &Position) -> Result<Value> {
    let placements = position.quiet_moves().take_while(|played| played.from().is_none());
    let mut best = Value::Loss;
    for played in position.mill_moves().chain(placements) {
        let Some(next) = source.after(played) else { return Ok(Value::Win) };
        best = best.max(-next.value(&position.successor(played))?);
        if best == Value::Win {
            break;
        }
    }
    Ok(best)
}

/// The DTZ of a position in which every move loses, or `enough` if that is less.
fn loss_dtz(source: &Source, position: &Position, enough: u16) -> Result<u16> {
    if position.ending().is_some() {
        return Ok(0);
    }
    let next = source.next_on_cycle();
    let mut dtz = 1;
    for reply in replies_on_cycle(position) {
        dtz = dtz.max(1 + next.deep_dtz(&reply)?.unwrap_or(1));
        if dtz >= enough {
            return Ok(enough);
        }
    }
    // The wins with no stored DTZ were taken for wins in 1, which matters only if none is deeper.
    for reply in replies_on_cycle(position) {
        if dtz >= enough.min(4) {
            break;
        }
        if !wins_at_once(next, &reply)? && next.deep_dtz(&reply)?.is_none() {
            dtz = 4;
        }
    }
    Ok(dtz.min(enough))
}

fn wins_at_once(source: &Source, position: &Position) -> Result<bool> {
    let is_blocked_and_lost = |reply: Position| reply.ending().is_some_and(|end| end.value() == Value::Loss);
    Ok(best_reset(source, position)? == Value::Win || replies_on_cycle(position).any(is_blocked_and_lost))
}
