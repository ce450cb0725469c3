//! The verdict on a position of a game: the tables' own, corrected for the game's history.

use super::budget::Budget;
use super::history::History;
use super::repetition::{Metric, Outcome, Search};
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

/// How a verdict differs from that of the same position with clock 0 and no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A draw only because the clock is running. This is the verdict at clock 0.
    DrawnByClock(Verdict),
    /// A draw only because the winner cannot avoid a third occurrence, or not in time. This is the
    /// verdict without the history.
    DrawnByRepetition(Verdict),
    /// The winner has to go round a position that has occurred twice, which takes longer.
    Detour,
    /// The search for repetitions gave up, so the verdict leaves the history out.
    GaveUp,
}

impl Judgement {
    pub(super) fn gave_up(&self) -> bool {
        self.remark == Some(Remark::GaveUp)
    }
}

/// Judges the position that a game has reached, for the player to move.
pub fn judge(tablebase: &Tablebase, game: &Game) -> Result<Judgement> {
    Judge::new(tablebase, &History::of(game), &Budget::full()).current()
}

/// For extras that an answer can do without. A damaged table is still an error.
pub(super) fn unless_missing<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Missing(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// Judges a game's position and those just ahead of it, sharing one search between them.
pub(super) struct Judge<'a> {
    tablebase: &'a Tablebase,
    history: &'a History,
    budget: &'a Budget,
    /// The distances that are corrected for the history.
    metrics: &'static [Metric],
    /// One for each [`Metric`], started when it is first needed.
    searches: [Option<Search<'a>>; 2],
}

impl<'a> Judge<'a> {
    pub fn new(tablebase: &'a Tablebase, history: &'a History, budget: &'a Budget) -> Judge<'a> {
        Judge { tablebase, history, budget, metrics: &[Metric::Dtz, Metric::Dtm], searches: [None, None] }
    }

    /// For callers that read no DTM: its search is the longer one, and changes no value.
    pub fn ignoring_dtm(self) -> Judge<'a> {
        Judge { metrics: &[Metric::Dtz], ..self }
    }

    pub fn position(&self) -> Position {
        self.history.position()
    }

    pub fn current(&mut self) -> Result<Judgement> {
        self.judge(self.position(), self.history.ending())
    }

    /// Judges the position after a move, for the player who is then to move.
    pub fn next(&mut self, next: Position) -> Result<Judgement> {
        self.judge(next, self.history.ending_after(next))
    }

    /// Whether the mover wins a position that is one or two plies ahead of a drawn one.
    pub fn is_won(&mut self, position: Position) -> Result<bool> {
        self.budget.spend_look_up();
        if !self.tablebase.is_won(&position)? || self.history.has_seen_twice(position) {
            return Ok(false);
        }
        Ok(!self.can_repeat(position) || self.search(position, Metric::Dtz)? != Outcome::Drawn)
    }

    fn judge(&mut self, position: Position, ending: Option<Ending>) -> Result<Judgement> {
        if ending.is_some_and(|ending| ending.value() == Value::Draw) {
            return Ok(Judgement { verdict: Verdict::DRAW, ending, remark: None });
        }
        self.budget.spend_look_up();
        let verdict = match self.tablebase.probe(&position) {
            Err(missing @ Error::Missing(_)) => on_the_last_point(position).ok_or(missing)?,
            other => other?,
        };
        let mut judgement = Judgement { verdict, ending, remark: None };
        match verdict.value {
            Value::Draw if position.clock() > 0 && position.is_cyclic() && position.limit().is_some() => {
                let fresh = self.tablebase.probe(&position.without_clock())?;
                judgement.remark = (fresh.value != Value::Draw).then_some(Remark::DrawnByClock(fresh));
            }
            Value::Win | Value::Loss if ending.is_none() && self.can_repeat(position) => {
                judgement = self.with_history(position, verdict)?;
            }
            _ => {}
        }
        Ok(judgement)
    }

    /// Corrects the tables' win or loss for the positions that have occurred twice.
    fn with_history(&mut self, position: Position, plain: Verdict) -> Result<Judgement> {
        let judgement = |verdict, remark| Ok(Judgement { verdict, ending: None, remark });
        let mut verdict = plain;
        for &metric in self.metrics {
            let distance = match metric {
                Metric::Dtz => &mut verdict.dtz,
                Metric::Dtm => &mut verdict.dtm,
            };
            // Nothing can repeat within one ply. With values alone, the search for DTZ finds the value.
            if *distance == Some(1) || distance.is_none() && metric == Metric::Dtm {
                continue;
            }
            match self.search(position, metric)? {
                Outcome::Decided { plies } => *distance = distance.and(Some(plies)),
                Outcome::Drawn => return judgement(Verdict::DRAW, Some(Remark::DrawnByRepetition(plain))),
                Outcome::GaveUp => return judgement(plain, Some(Remark::GaveUp)),
            }
        }
        judgement(verdict, (verdict != plain).then_some(Remark::Detour))
    }

    /// Whether play from a position could reach one that has occurred twice.
    fn can_repeat(&self, position: Position) -> bool {
        let now = self.position().table();
        self.history.seen_twice().len() > 0 && [now, now.swapped()].contains(&position.table())
    }

    fn search(&mut self, position: Position, metric: Metric) -> Result<Outcome> {
        let search = match &mut self.searches[metric as usize] {
            Some(search) => search,
            None if !self.budget.covers_look_ups(self.history.seen_twice().len()) => {
                return Ok(Outcome::GaveUp);
            }
            none => none.insert(Search::new(self.tablebase, metric, self.history, self.budget)?),
        };
        search.outcome(position)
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
