//! The verdict on a position of a game: the tables' own, corrected for the game's history.

use super::history::History;
use super::repetition::{Metric, RepetitionSearch};
use crate::error::{Error, Result};
use crate::game::{Ending, Game, Position, Value, Verdict};
use crate::probe::Tablebase;

/// A verdict that takes the clock and the history into account, with the reasons for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// For the player to move.
    pub verdict: Verdict,
    /// Why the game is over, if it is.
    pub ending: Option<Ending>,
    /// What the clock or the history changed.
    pub remark: Option<Remark>,
}

impl Judgement {
    /// Whether it is a draw that goes on, and that has no remark.
    pub(super) fn is_plain_draw(&self) -> bool {
        self.verdict.value == Value::Draw && self.ending.is_none() && self.remark.is_none()
    }
}

/// What the rules that draw a game have changed in a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A draw only because the clock is running. This is the verdict at clock 0.
    DrawnByClock(Verdict),
    /// A draw only because the winner cannot avoid a third occurrence, or not in time. This is the
    /// verdict without the history.
    DrawnByRepetition(Verdict),
    /// A draw only because there is a move limit. This is the verdict without one.
    DrawnByLimit(Verdict),
    /// The winner has to go round a position that has occurred twice, which takes longer.
    Detour,
}

impl Remark {
    /// The win or the loss that the rule holds back.
    pub fn would_be(self) -> Option<Verdict> {
        match self {
            Remark::DrawnByClock(verdict)
            | Remark::DrawnByRepetition(verdict)
            | Remark::DrawnByLimit(verdict) => Some(verdict),
            Remark::Detour => None,
        }
    }
}

/// Judges the position that a game has reached, for the player to move.
pub fn judge(tablebase: &Tablebase, game: &Game) -> Result<Judgement> {
    Judge::new(tablebase, &History::of(game)).current()
}

/// For extras that an answer can do without: `None` if a table is missing or the value is unknown.
/// A damaged table is still an error.
pub(super) fn unless_missing<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Missing(_)) => Ok(None),
        other => unless_unknown(other),
    }
}

/// `None` if the search for repetitions has run out of memory.
pub fn unless_unknown<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_unknown_value() => Ok(None),
        other => other.map(Some),
    }
}

/// Judges a game's position and those just ahead of it, sharing one search between them.
pub(super) struct Judge<'a> {
    tablebase: &'a Tablebase,
    pub history: &'a History,
    dtz_search: RepetitionSearch<'a>,
    /// `None` if the caller reads no DTM.
    dtm_search: Option<RepetitionSearch<'a>>,
    /// See [`within`](Self::within).
    most_look_ups: usize,
}

impl<'a> Judge<'a> {
    pub fn new(tablebase: &'a Tablebase, history: &'a History) -> Judge<'a> {
        let search = |metric| RepetitionSearch::new(tablebase, metric, history);
        Judge {
            tablebase,
            history,
            dtz_search: search(Metric::Dtz),
            dtm_search: Some(search(Metric::Dtm)),
            most_look_ups: usize::MAX,
        }
    }

    /// For callers that read no DTM: its search is the longer one, and changes no value.
    pub fn ignoring_dtm(self) -> Judge<'a> {
        Judge { dtm_search: None, ..self }
    }

    /// For callers that can do without the values of moves other than the best, and without DTM. Those
    /// that would take more look-ups than these are unknown.
    pub fn within(mut self, most_look_ups: usize) -> Judge<'a> {
        self.dtm_search.iter_mut().for_each(|search| search.most_look_ups = most_look_ups);
        Judge { most_look_ups, ..self }
    }

    /// The positions that its searches have looked up so far.
    pub fn look_ups(&self) -> usize {
        self.dtz_search.look_ups() + self.dtm_search.as_ref().map_or(0, RepetitionSearch::look_ups)
    }

    pub fn position(&self) -> Position {
        self.history.position()
    }

    /// Judges the position that the game has reached.
    pub fn current(&mut self) -> Result<Judgement> {
        self.judge(self.position(), self.history.ending())
    }

    /// Judges the position after a move, for the player who is then to move.
    pub fn next(&mut self, next: Position) -> Result<Judgement> {
        let judgement = self.judge(next, self.history.ending_after(next))?;
        // A move that ends the game by a rule still ranks by what the rule holds back.
        let remark = match judgement.ending {
            Some(Ending::MoveLimit) => self.decided_afresh(next)?.map(Remark::DrawnByClock),
            Some(Ending::Repetition(_)) => self.decided_afresh(next)?.map(Remark::DrawnByRepetition),
            _ => judgement.remark,
        };
        Ok(Judgement { remark, ..judgement })
    }

    /// As [`next`](Self::next), or `None` if that takes too much memory or too many look-ups.
    pub fn next_if_known(&mut self, next: Position) -> Result<Option<Judgement>> {
        self.dtz_search.most_look_ups = self.most_look_ups;
        let judgement = unless_unknown(self.next(next));
        self.dtz_search.most_look_ups = usize::MAX;
        judgement
    }

    /// Whether the mover wins a position that is one or two plies ahead of a drawn one.
    pub fn is_won(&mut self, position: Position) -> Result<bool> {
        if !self.tablebase.is_won(&position)? || self.history.has_seen_twice(position) {
            return Ok(false);
        }
        Ok(!self.can_repeat(position) || self.dtz_search.distance(position)?.is_some())
    }

    fn judge(&mut self, position: Position, ending: Option<Ending>) -> Result<Judgement> {
        if ending.is_some_and(|ending| ending.value() == Value::Draw) {
            return Ok(Judgement { verdict: Verdict::DRAW, ending, remark: None });
        }
        let verdict = match self.tablebase.probe(&position) {
            Err(missing @ Error::Missing(_)) => on_the_last_point(position).ok_or(missing)?,
            other => other?,
        };
        let mut judgement = Judgement { verdict, ending, remark: None };
        match verdict.value {
            Value::Draw if position.clock() > 0 && position.is_cyclic() && position.limit().is_some() => {
                judgement.remark = self.decided_afresh(position)?.map(Remark::DrawnByClock);
            }
            Value::Win | Value::Loss if ending.is_none() && self.can_repeat(position) => {
                judgement = self.with_history(position, verdict)?;
            }
            _ => {}
        }
        Ok(judgement)
    }

    /// The verdict at clock 0 and with no history, unless it is a draw.
    fn decided_afresh(&self, position: Position) -> Result<Option<Verdict>> {
        let verdict = self.tablebase.probe(&position.without_clock())?;
        Ok((verdict.value != Value::Draw).then_some(verdict))
    }

    /// Corrects the tables' win or loss for the positions that have occurred twice.
    fn with_history(&mut self, position: Position, plain: Verdict) -> Result<Judgement> {
        let judgement = |verdict, remark| Ok(Judgement { verdict, ending: None, remark });
        // Nothing can repeat within one ply. The search finds no distance if the win is gone.
        let dtz = if plain.dtz == Some(1) { plain.dtz } else { self.dtz_search.distance(position)? };
        if dtz.is_none() {
            return judgement(Verdict::DRAW, Some(Remark::DrawnByRepetition(plain)));
        }
        let dtm = match &mut self.dtm_search {
            // The value is proved by now, so it stands without its DTM.
            Some(search) if plain.dtm > Some(1) => unless_unknown(search.distance(position))?.flatten(),
            _ => plain.dtm,
        };
        let verdict = Verdict { value: plain.value, dtz: plain.dtz.and(dtz), dtm };
        judgement(verdict, (verdict.dtz > plain.dtz || verdict.dtm > plain.dtm).then_some(Remark::Detour))
    }

    /// Whether play from a position could reach one that has occurred twice.
    fn can_repeat(&self, position: Position) -> bool {
        let now = self.position().table();
        self.history.seen_twice().len() > 0 && [now, now.swapped()].contains(&position.table())
    }
}

/// The verdict where every placement ends the game. That needs no table, while the table of a
/// nearly full board needs most of the game.
fn on_the_last_point(position: Position) -> Option<Verdict> {
    let result = |played| position.play_unchecked(played).ending().map(|ending| -ending.value());
    let results: Vec<Value> = position.moves().map(result).collect::<Option<_>>()?;
    results.into_iter().max().filter(|_| !position.is_cyclic()).map(Verdict::plain)
}

#[cfg(test)]
mod tests;
