//! A position's value and DTM from its moves: a search of one ply, or more through derived tables.

use std::ops::Neg;

use super::source::Source;
use crate::error::Result;
use crate::game::{Ending, Position, Value};

/// A result for the mover as one number, where greater is better.
///
/// A draw is 0. A win is `MATE` less its plies from the root of the search, or 1 if its length is
/// not known. A loss is the negative of a win.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const MATE: i32 = 1 << 20;

impl Score {
    pub fn new(value: Value, dtm: Option<u16>) -> Score {
        let of_a_win = Score(dtm.map_or(1, |plies| MATE - i32::from(plies)));
        match value {
            Value::Win => of_a_win,
            Value::Draw => Score(0),
            Value::Loss => -of_a_win,
        }
    }

    pub fn value(self) -> Value {
        match self.0 {
            1.. => Value::Win,
            0 => Value::Draw,
            ..0 => Value::Loss,
        }
    }

    pub fn dtm(self) -> Option<u16> {
        (self.0.abs() > 1).then(|| (MATE - self.0.abs()) as u16)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// A search gives a score that lies between these, and otherwise only a bound on its side of them.
#[derive(Clone, Copy)]
struct ScoreWindow {
    least: Score,
    most: Score,
}

/// The score of the best move. The search is quickest if that is the one `claimed`.
pub fn best_score(source: &Source, position: &Position, claimed: Score) -> Result<Score> {
    let around_the_claim = ScoreWindow { least: Score(claimed.0 - 1), most: Score(claimed.0 + 1) };
    if search(source, position, 0, around_the_claim)? == claimed {
        return Ok(claimed);
    }
    search(source, position, 0, ScoreWindow { least: Score(-MATE - 1), most: Score(MATE + 1) })
}

/// The score of a position that is `ply` plies from the root, from its moves.
fn search(source: &Source, position: &Position, ply: u16, mut bounds: ScoreWindow) -> Result<Score> {
    let ends_at = |ply: u16| source.has_dtm().then_some(ply);
    if let Some(ending) = position.ending() {
        return Ok(Score::new(ending.value(), ends_at(ply)));
    }
    for played in position.moves() {
        let for_opponent = ScoreWindow { least: -bounds.most, most: -bounds.least };
        let score = match source.after(played) {
            Some(next) => -look_up(next, &position.play_unchecked(played), ply + 1, for_opponent)?,
            None => Score::new(Value::Win, ends_at(ply + 1)),
        };
        bounds.least = bounds.least.max(score);
        if bounds.least >= bounds.most {
            break;
        }
    }
    Ok(bounds.least)
}

/// As [`search`], but from the position's own table unless that is derived.
fn look_up(source: &Source, position: &Position, ply: u16, bounds: ScoreWindow) -> Result<Score> {
    // At odds, a limit of one ply draws the game at the first quiet slide.
    if source.is_derived() || position.clock() > 0 && position.ending() == Some(Ending::MoveLimit) {
        return search(source, position, ply, bounds);
    }
    let value = source.value(position)?;
    let of_unknown_length = Score::new(value, None);
    let length_matters =
        if value == Value::Win { of_unknown_length < bounds.most } else { of_unknown_length > bounds.least };
    let dtm = if length_matters { source.dtm(position, value)? } else { None };
    Ok(Score::new(value, dtm.map(|plies| ply + plies)))
}
