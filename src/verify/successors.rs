//! Tests what a table stores about one position against its successors, by the rules of `game`.
//!
//! If every position passes, all values and distances are right: a win or a loss rests on a
//! successor that is strictly nearer the end, and a draw has no such successor.

use super::source::Source;
use crate::error::Result;
use crate::game::{Position, Value, Verdict};
use crate::storage::{Longest, Stats, Stream, is_deep};

/// A stored claim that the successors do not bear out.
pub struct Mismatch {
    pub stream: Stream,
    pub stored: String,
    pub derived: String,
}

/// The verdict, with those distances that were derived, if the files agree with it.
pub fn check(source: &Source, position: &Position) -> Result<Result<Verdict, Mismatch>> {
    let mismatch = |stream, stored, derived| Ok(Err(Mismatch { stream, stored, derived }));
    let value = source.value(position)?;
    let mut derived = Verdict::plain(value);
    if !position.is_placing() {
        (derived.value, derived.dtz) = slide(source, position, value)?;
    }
    let dtm = source.dtm(position, value)?;
    if position.is_placing() || dtm.is_some() && derived.value == value {
        // The narrowest window around the claim proves it, and only a fault needs the full one.
        let claim = score(value, dtm, 0);
        let mut best = best_move(source, position, 0, claim - 1, claim + 1)?;
        if best != claim {
            best = best_move(source, position, 0, -MATE - 1, MATE + 1)?;
        }
        derived.value = [Value::Loss, Value::Draw, Value::Win][(best.signum() + 1) as usize];
        derived.dtm = (best.abs() > 1).then(|| (MATE - best.abs()) as u16);
    }
    if derived.value != value {
        return mismatch(Stream::Values, format!("a {value}"), format!("a {}", derived.value));
    }
    if derived.dtm != dtm {
        return mismatch(Stream::Dtm, in_words("DTM", dtm), in_words("DTM", derived.dtm));
    }
    let deep = source.deep_dtz(position)?;
    if has_dtz(source) && deep != derived.dtz.filter(|&dtz| value == Value::Win && is_deep(dtz)) {
        let shallow = deep.is_none().then(|| "DTZ 1 or 3".to_owned());
        let derived = if value == Value::Win { in_words("DTZ", derived.dtz) } else { format!("a {value}") };
        return mismatch(Stream::Dtz, shallow.unwrap_or_else(|| in_words("a win in DTZ", deep)), derived);
    }
    Ok(Ok(derived))
}

/// Whether both tables of a sliding pair have their DTZ.
pub fn has_dtz(source: &Source) -> bool {
    source.dtz.is_some() && source.after_quiet().dtz.is_some()
}

pub fn in_words(unit: &str, plies: Option<u16>) -> String {
    plies.map_or(format!("no {unit}"), |plies| format!("{unit} {plies}"))
}

pub fn longest(stats: &Stats, value: Value) -> Option<Longest> {
    if value == Value::Win { stats.longest_win } else { stats.longest_loss }
}

/// The value and the DTZ of a sliding position. Without DTZ files, it cannot be told which wins
/// and losses the limit takes away, so there a `stored` draw stands if the limit may explain it.
fn slide(source: &Source, position: &Position, stored: Value) -> Result<(Value, Option<u16>)> {
    if let Some(ending) = position.ending() {
        return Ok((ending.value(), (ending.value() == Value::Loss).then_some(0)));
    }
    let mut value = best_mill(source, position)?;
    if value == Value::Win {
        return Ok((Value::Win, Some(1)));
    }
    let (next, with_dtz) = (source.after_quiet(), has_dtz(source));
    let mut quickest_loss = u16::MAX;
    for reply in position.quiet_moves().map(|played| position.successor(played)) {
        // A loser with a quiet move lasts two plies, so this one cannot do better.
        if quickest_loss <= 2 && reply.quiet_moves().next().is_some() {
            continue;
        }
        let reply_value = next.value(&reply)?;
        value = value.max(-reply_value);
        if reply_value == Value::Loss {
            quickest_loss = if with_dtz { loss_dtz(next, &reply, quickest_loss)? } else { 0 };
        }
    }
    let limit = position.rules().limit().unwrap_or(u16::MAX);
    if value == Value::Draw {
        return Ok((Value::Draw, None));
    } else if !with_dtz {
        let at_limit = longest(next.values.stats(), -value).is_some_and(|longest| longest.plies == limit);
        return Ok((if at_limit && stored == Value::Draw { stored } else { value }, None));
    }
    let dtz = if value == Value::Win { quickest_loss + 1 } else { loss_dtz(source, position, u16::MAX)? };
    Ok(if dtz <= limit { (value, Some(dtz)) } else { (Value::Draw, None) })
}

/// The best that a sliding mover gets from a mill, or a loss if there is none.
fn best_mill(source: &Source, position: &Position) -> Result<Value> {
    let mut best = Value::Loss;
    for played in position.mill_moves() {
        let Some(next) = source.after_removal() else { return Ok(Value::Win) };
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
    let next = source.after_quiet();
    let replies = || position.quiet_moves().map(|played| position.successor(played));
    let mut dtz = 1;
    for reply in replies() {
        dtz = dtz.max(1 + next.deep_dtz(&reply)?.unwrap_or(1));
        if dtz >= enough {
            return Ok(enough);
        }
    }
    // The wins with no stored DTZ were taken for wins in 1, which matters only if none is deeper.
    for reply in replies() {
        if dtz >= enough.min(4) {
            break;
        }
        let blocks = || reply.quiet_moves().any(|played| reply.successor(played).ending().is_some());
        if best_mill(next, &reply)? != Value::Win && next.deep_dtz(&reply)?.is_none() && !blocks() {
            dtz = 4;
        }
    }
    Ok(dtz.min(enough))
}

/// The score of a win at the root of a search. Later wins score less, and one of unknown length 1.
const MATE: i32 = 1 << 20;

fn score(value: Value, dtm: Option<u16>, ply: i32) -> i32 {
    (value as i32 - Value::Draw as i32) * dtm.map_or(1, |dtm| MATE - ply - i32::from(dtm))
}

/// The score of the best move if it lies between the bounds, and otherwise a bound on its side.
fn best_move(source: &Source, position: &Position, ply: i32, mut least: i32, most: i32) -> Result<i32> {
    let at_once = source.dtm.is_some().then_some(0);
    if let Some(ending) = position.ending() {
        return Ok(score(ending.value(), at_once, ply));
    }
    for played in position.moves() {
        let next = if played.removes.is_some() { source.after_removal() } else { Some(source.after_quiet()) };
        least = least.max(-match next {
            Some(next) => look_up(next, &position.successor(played), ply + 1, -most, -least)?,
            None => score(Value::Loss, at_once, ply + 1),
        });
        if least >= most {
            break;
        }
    }
    Ok(least)
}

/// As [`best_move`], but from the position's own table unless that is derived.
fn look_up(source: &Source, position: &Position, ply: i32, least: i32, most: i32) -> Result<i32> {
    if source.values.is_derived() {
        return best_move(source, position, ply, least, most);
    }
    let value = source.value(position)?;
    let beyond_bounds = if value == Value::Win { most <= 1 } else { least >= -1 };
    Ok(score(value, if beyond_bounds { None } else { source.dtm(position, value)? }, ply))
}
