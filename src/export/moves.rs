//! What an export says about a position's moves. Each function is given the position's value,
//! and makes as few look-ups as it can, since it runs for millions of rows.

use crate::analysis::best_by_forced_end;
use crate::error::Result;
use crate::game::{Move, Position, Value, Verdict};
use crate::probe::Tablebase;

/// Whether a move keeps the `value` that the position has.
fn keeps_value(tablebase: &Tablebase, position: &Position, value: Value, played: Move) -> Result<bool> {
    let next = position.play_unchecked(played);
    match value {
        Value::Win => tablebase.is_lost(&next),
        Value::Draw => Ok(!tablebase.is_won(&next)?),
        Value::Loss => Ok(true),
    }
}

/// The first of some moves that keeps the value.
pub fn first_keeping(
    tablebase: &Tablebase,
    position: &Position,
    value: Value,
    moves: &[Move],
) -> Result<Option<Move>> {
    for &played in moves {
        if keeps_value(tablebase, position, value, played)? {
            return Ok(Some(played));
        }
    }
    Ok(None)
}

/// Every move that keeps the value, in the order of [`Move`].
pub fn optimal(tablebase: &Tablebase, position: &Position, value: Value) -> Result<Vec<Move>> {
    if value == Value::Loss {
        return Ok(position.legal_moves());
    }
    let mut kept = tablebase.moves_worth(position, value).collect::<Result<Vec<Move>>>()?;
    kept.sort_unstable();
    Ok(kept)
}

/// Where the filters find the values of the positions around a row.
pub trait ValueFinder {
    fn value(&self, position: &Position) -> Result<Value>;

    /// The legal moves, in any order, that give the mover at least this value.
    fn moves_worth(&self, position: &Position, least: Value) -> impl Iterator<Item = Result<Move>>;
}

impl ValueFinder for Tablebase {
    fn value(&self, position: &Position) -> Result<Value> {
        Tablebase::value(self, position)
    }

    fn moves_worth(&self, position: &Position, least: Value) -> impl Iterator<Item = Result<Move>> {
        Tablebase::moves_worth(self, position, least)
    }
}

/// Whether exactly one move keeps the value, although there is a choice.
pub fn has_only_move(values: &impl ValueFinder, position: &Position, value: Value) -> Result<bool> {
    if value == Value::Loss {
        return Ok(false);
    }
    let mut keeping = values.moves_worth(position, value);
    let has_one = keeping.next().transpose()?.is_some() && keeping.next().transpose()?.is_none();
    Ok(has_one && position.legal_moves_iter().nth(1).is_some())
}

/// Whether the mover has a move, but would do better with the opponent to move. The position must
/// be one in which both sides may move.
pub fn is_zugzwang(values: &impl ValueFinder, position: &Position, value: Value) -> Result<bool> {
    if value == Value::Win || position.ending().is_some() {
        return Ok(false);
    }
    Ok(-values.value(&position.passed())? > value)
}

/// A move with the best value and distance, or `None` if the game is over.
///
/// This is the first move of a ranking, but for the ties that a ranking breaks by a search: among
/// draws, and with pieces in hand and no DTM.
pub fn best(tablebase: &Tablebase, position: &Position, verdict: Verdict) -> Result<Option<Move>> {
    let mut moves: Vec<Move> = position.legal_moves_iter().collect();
    // Ties go to a removal, and then to reading order.
    moves.sort_unstable_by_key(|played| (!played.removes(), *played));
    if verdict.dtm.is_none()
        && let Some(moves) = best_by_forced_end(*position, verdict, &moves)
    {
        return most_urgent(tablebase, position, verdict, &moves);
    }
    let ends_game = |played: &Move| position.play_unchecked(*played).ending().is_some();
    match (verdict.dtm, verdict.dtz) {
        (Some(_), _) => most_urgent(tablebase, position, verdict, &moves),
        (None, Some(1)) => {
            // Any other move has a DTZ of more than 1.
            moves.retain(|played| played.resets_clock() || ends_game(played));
            most_urgent(tablebase, position, verdict, &moves)
        }
        (None, Some(dtz)) => first_quiet_with_dtz(tablebase, position, verdict.value, dtz, &moves),
        (None, None) => {
            // A winner ends the game if possible, and a player who draws plays on.
            let (ending, going_on): (Vec<Move>, Vec<Move>) = moves.into_iter().partition(ends_game);
            let in_turn = if verdict.value == Value::Win { [ending, going_on] } else { [going_on, ending] };
            first_keeping(tablebase, position, verdict.value, &in_turn.concat())
        }
    }
}

/// The first slide or flight that brings the next removal one ply nearer. All such moves rank alike.
fn first_quiet_with_dtz(
    tablebase: &Tablebase,
    position: &Position,
    value: Value,
    dtz: u16,
    moves: &[Move],
) -> Result<Option<Move>> {
    for &played in moves.iter().filter(|played| !played.resets_clock()) {
        // Asking for the value first spares working out the DTZ of a bad move.
        if keeps_value(tablebase, position, value, played)?
            && tablebase.probe(&position.play_unchecked(played))?.dtz == Some(dtz - 1)
        {
            return Ok(Some(played));
        }
    }
    Ok(None)
}

/// How long the game lasts after a move. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Length {
    /// Left out unless the position itself has a DTM, since smaller tables may be solved deeper.
    dtm: Option<u16>,
    /// The plies after this one until the clock is reset.
    until_reset: Option<u16>,
    goes_on: bool,
    /// The DTZ of the next position, which tells equally quick removals apart.
    next_dtz: u16,
}

/// The first of the moves that wins soonest, or loses latest.
fn most_urgent(
    tablebase: &Tablebase,
    position: &Position,
    verdict: Verdict,
    moves: &[Move],
) -> Result<Option<Move>> {
    let mut best: Option<(Move, Length)> = None;
    for &played in moves {
        if !keeps_value(tablebase, position, verdict.value, played)? {
            continue;
        }
        let next = position.play_unchecked(played);
        let after = tablebase.probe(&next)?;
        let length = Length {
            dtm: verdict.dtm.and(after.dtm),
            until_reset: verdict.dtz.and(if played.resets_clock() { Some(0) } else { after.dtz }),
            goes_on: next.ending().is_none(),
            next_dtz: after.dtz.unwrap_or(0),
        };
        let improves_on =
            |so_far| if verdict.value == Value::Win { length < so_far } else { length > so_far };
        if best.is_none_or(|(_, so_far)| improves_on(so_far)) {
            best = Some((played, length));
        }
    }
    Ok(best.map(|(played, _)| played))
}
