//! The verdict on a position of a game: the tables' own, corrected for the game's history.

use super::repetition::{self, Metric, Outcome, Search};
use crate::error::{Error, Result};
use crate::game::{Ending, Game, Position, Table, Value, Verdict};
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

/// Judges the position that a game has reached, for the player to move.
pub fn judge(tablebase: &Tablebase, game: &Game) -> Result<Judgement> {
    Judge::new(tablebase, game).current()
}

/// The same game's tables without a move limit, if it has a limit and any of those are solved.
pub fn unlimited_tablebase(tablebase: &Tablebase) -> Result<Option<Tablebase>> {
    if tablebase.rules().limit().is_none() {
        return Ok(None);
    }
    let unlimited = Tablebase::open(tablebase.directory(), tablebase.rules().with_limit(None)?)?;
    Ok(unlimited.depth(Table::sliding(3, 3)).map(|_| unlimited))
}

/// The verdict under `unlimited`'s rules, if its table is there and it is no draw.
pub fn decided_without_limit(unlimited: &Tablebase, position: &Position) -> Result<Option<Verdict>> {
    let verdict = unless_missing(unlimited.probe(&position.with_rules(unlimited.rules())?))?;
    Ok(verdict.filter(|verdict| verdict.value != Value::Draw))
}

/// For extras that an answer can do without. A damaged table is still an error.
pub(super) fn unless_missing<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Missing { .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// Judges a game's position and those just ahead of it, sharing one search between them.
pub(super) struct Judge<'a> {
    pub(super) tablebase: &'a Tablebase,
    game: &'a Game,
    seen_twice: Vec<Position>,
    /// One for each [`Metric`], started when it is first needed.
    searches: [Option<Search<'a>>; 2],
    budget: u32,
}

impl<'a> Judge<'a> {
    pub(super) fn new(tablebase: &'a Tablebase, game: &'a Game) -> Judge<'a> {
        // A position recurs after four plies at the earliest.
        let seen_twice = if game.moves().len() < 4 { Vec::new() } else { repetition::seen_twice(game) };
        Judge { tablebase, game, seen_twice, searches: [None, None], budget: repetition::BUDGET }
    }

    pub(super) fn current(&mut self) -> Result<Judgement> {
        self.judge(self.game.position(), self.game.ending())
    }

    /// Judges the position after a move, for the player who is then to move.
    pub(super) fn next(&mut self, next: Position) -> Result<Judgement> {
        let repetition = || {
            let mut latest = self.game.occurrences(next);
            let (second, first) = (latest.next()?, latest.next()?);
            Some(Ending::Repetition([first, second, self.game.moves().len() + 1]))
        };
        self.judge(next, next.ending().or_else(repetition))
    }

    /// Whether the mover wins a position two plies ahead, the first of which kept a draw.
    pub(super) fn is_won(&mut self, position: Position) -> Result<bool> {
        if !self.tablebase.is_won(&position)? || self.seen_twice.contains(&position.without_clock()) {
            return Ok(false);
        }
        Ok(self.outcome(position, Metric::Dtz)? != Some(Outcome::Drawn))
    }

    fn judge(&mut self, position: Position, ending: Option<Ending>) -> Result<Judgement> {
        if ending.is_some_and(|ending| ending.value() == Value::Draw) {
            return Ok(Judgement { verdict: Verdict::DRAW, ending, remark: None });
        }
        let verdict = match self.tablebase.probe(&position) {
            Err(missing @ Error::Missing { .. }) => on_the_last_point(position).ok_or(missing)?,
            other => other?,
        };
        let (verdict, remark) = match verdict.value {
            Value::Draw if position.clock() > 0 => {
                let fresh = self.tablebase.probe(&position.without_clock())?;
                (verdict, (fresh.value != Value::Draw).then_some(Remark::DrawnByClock(fresh)))
            }
            Value::Win | Value::Loss if ending.is_none() => self.with_history(position, verdict)?,
            _ => (verdict, None),
        };
        Ok(Judgement { verdict, ending, remark })
    }

    fn with_history(&mut self, position: Position, plain: Verdict) -> Result<(Verdict, Option<Remark>)> {
        let mut verdict = plain;
        for (metric, distance) in [(Metric::Dtz, &mut verdict.dtz), (Metric::Dtm, &mut verdict.dtm)] {
            if metric == Metric::Dtm && distance.is_none() {
                break;
            }
            match self.outcome(position, metric)? {
                None => break,
                Some(Outcome::Decided { plies }) => *distance = distance.and(Some(plies)),
                Some(Outcome::Drawn) => return Ok((Verdict::DRAW, Some(Remark::DrawnByRepetition(plain)))),
                Some(Outcome::GaveUp) => return Ok((plain, Some(Remark::GaveUp))),
            }
        }
        Ok((verdict, (verdict != plain).then_some(Remark::Detour)))
    }

    /// What the search finds, or `None` if no earlier position can recur.
    fn outcome(&mut self, position: Position, metric: Metric) -> Result<Option<Outcome>> {
        let pieces = |position: &Position| position.table().on_board();
        if self.seen_twice.first().map(pieces) != Some(pieces(&position)) {
            return Ok(None);
        }
        let search = match &mut self.searches[metric as usize] {
            Some(search) => search,
            none => none.insert(Search::new(self.tablebase, metric, &self.seen_twice, self.budget)?),
        };
        search.outcome(position).map(Some)
    }
}

/// The verdict where every placement ends the game. That needs no table, while the table of a
/// nearly full board needs most of the game.
fn on_the_last_point(position: Position) -> Option<Verdict> {
    let result = |played| position.play_unchecked(played).ending().map(|ending| -ending.value());
    let results: Vec<Value> = position.moves().map(result).collect::<Option<_>>()?;
    results.into_iter().max().filter(|_| position.is_placing()).map(Verdict::plain)
}

#[cfg(test)]
mod tests;
