//! Judges every move of a game, and finds the one that decided it.

mod annotate;
mod plot;
mod words;

use std::collections::HashSet;

use super::judgement::{Remark, decided_without_limit, judge, unless_missing, unlimited_tablebase};
use super::ranking::{RankedMove, rank_without_traps};
use crate::error::{Error, Result};
use crate::game::{Colour, Ending, Game, Move, Position, Rules, Value};
use crate::notation::Record;
use crate::probe::Tablebase;

/// A game with each of its plies judged.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game as it was read.
    pub record: Record,
    /// The verdict on each move, in order.
    pub plies: Vec<Ply>,
    /// The value of the last position for White, if it is known.
    pub last_value: Option<Value>,
    /// Why the game is over, if it is.
    pub ending: Option<Ending>,
    /// The draws by rule that the record plays past, each after so many plies.
    pub passed_draws: Vec<(usize, Ending)>,
    /// The command that solves the first table that was missing.
    pub missing: Option<String>,
}

/// One move, judged for the player who made it. `None` is a value outside the solved tables.
#[derive(Clone, Debug)]
pub struct Ply {
    /// The ply's place in the game, from 1.
    pub number: usize,
    /// The player who moved.
    pub mover: Colour,
    /// The move that was played.
    pub played: Move,
    /// The value with best play before the move.
    pub before: Option<Value>,
    /// The value with best play after it.
    pub after: Option<Value>,
    /// The quickest win or the slowest loss. In a draw, the move played if it keeps the draw.
    pub best: Option<Move>,
    /// What the move threw away, if anything.
    pub fault: Option<Fault>,
    /// After a fault, every move that would have avoided it, best first.
    pub better: Vec<RankedMove>,
    /// The first of the better moves would have won the game on the spot.
    pub missed_win_in_one: bool,
    /// What there is to know about `after`.
    pub caveat: Option<Caveat>,
}

/// How a move fell short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A win became a loss.
    WinToLoss,
    /// A win became a draw.
    WinToDraw,
    /// A draw became a loss.
    DrawToLoss,
    /// The game is still won, but could have been over.
    SlowerWin,
}

/// A draw rule that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// A draw only because the clock is running.
    Clock,
    /// A draw only because of the repetition rule.
    Repetition,
    /// A draw only because there is a move limit.
    Limit,
    /// The search for repetitions gave up, so the value leaves the history out.
    RepetitionIgnored,
    /// The tables hold values alone, so the value leaves the clock out.
    ClockIgnored,
}

/// Reviews one game. A missing table is no error: its plies are unknown.
pub fn review(tablebase: &Tablebase, record: impl Into<Record>) -> Result<Review> {
    let record = record.into();
    Reviewer::new(tablebase, [record.game.position().rules()])?.review(record)
}

/// Reviews many games, from any thread, opening each rule set's tables once.
pub struct Reviewer<'a> {
    given: &'a Tablebase,
    /// The tables of other rules in the same directory.
    others: Vec<Tablebase>,
}

impl<'a> Reviewer<'a> {
    /// Prepares for games under each of `rules`, which may repeat.
    pub fn new(given: &'a Tablebase, rules: impl IntoIterator<Item = Rules>) -> Result<Reviewer<'a>> {
        let mut reviewer = Reviewer { given, others: Vec::new() };
        for rules in rules.into_iter().collect::<HashSet<_>>() {
            if reviewer.tablebase(rules).is_none() {
                reviewer.others.push(Tablebase::open(given.directory(), rules)?);
            }
            let unlimited = reviewer.tablebase(rules).map(unlimited_tablebase).transpose()?;
            reviewer.others.extend(unlimited.flatten());
        }
        Ok(reviewer)
    }

    /// Judges every ply. After a draw by rule it goes on as if the count had started again.
    pub fn review(&self, record: Record) -> Result<Review> {
        let start = record.game.positions()[0];
        let unprepared = || Error::invalid(format!("no tables were opened for {}", start.rules()));
        let mut walk = Walk {
            tablebase: self.tablebase(start.rules()).ok_or_else(unprepared)?,
            unlimited: self
                .tablebase(start.rules().with_limit(None)?)
                .filter(|_| start.rules().limit().is_some()),
            game: Game::new(start),
            missing: None,
        };
        let (mut plies, mut passed_draws) = (Vec::new(), Vec::new());
        // The ply at which `walk.game` starts.
        let mut first = 0;
        let mut value = walk.value()?.0;
        for (number, &played) in (1..).zip(record.game.moves()) {
            if let Some(draw) = walk.game.ending() {
                passed_draws.push((number - 1, from_start(draw, first)));
                let position = walk.game.position();
                walk.game =
                    Game::new(if draw == Ending::MoveLimit { position.without_clock() } else { position });
                (first, value) = (number - 1, walk.value()?.0);
            }
            let ply = walk.play(number, played, value)?;
            value = ply.after.map(|after| -after);
            plies.push(ply);
        }
        let last_value = value.map(|value| for_white(value, walk.game.position().turn()));
        let ending = walk.game.ending().map(|ending| from_start(ending, first));
        Ok(Review { record, plies, last_value, ending, passed_draws, missing: walk.missing })
    }

    fn tablebase(&self, rules: Rules) -> Option<&Tablebase> {
        [self.given].into_iter().chain(&self.others).find(|tablebase| tablebase.rules() == rules)
    }
}

/// A game on its way through the tables.
struct Walk<'a> {
    tablebase: &'a Tablebase,
    unlimited: Option<&'a Tablebase>,
    game: Game,
    missing: Option<String>,
}

impl Walk<'_> {
    /// The value now, for the player to move.
    fn value(&mut self) -> Result<(Option<Value>, Option<Caveat>)> {
        if let Some(ending) = self.game.ending() {
            return Ok((Some(ending.value()), None));
        }
        let judgement = match judge(self.tablebase, &self.game) {
            Err(Error::Missing { command, .. }) => {
                self.missing.get_or_insert(command);
                return Ok((None, None));
            }
            judgement => judgement?,
        };
        let caveat = match (judgement.remark, self.unlimited) {
            (Some(Remark::DrawnByClock(_)), _) => Some(Caveat::Clock),
            (Some(Remark::DrawnByRepetition(_)), _) => Some(Caveat::Repetition),
            (Some(Remark::GaveUp), _) => Some(Caveat::RepetitionIgnored),
            (_, Some(unlimited)) if judgement.verdict.value == Value::Draw => {
                decided_without_limit(unlimited, &self.game.position())?.map(|_| Caveat::Limit)
            }
            _ => judgement.verdict.clock_ignored.then_some(Caveat::ClockIgnored),
        };
        Ok((Some(judgement.verdict.value), caveat))
    }

    fn play(&mut self, number: usize, played: Move, before: Option<Value>) -> Result<Ply> {
        let position = self.game.position();
        self.game.play(played)?;
        let (after, caveat) = self.value()?;
        let after = after.map(|value| -value);
        let mut ply = Ply {
            number,
            mover: position.turn(),
            played,
            before,
            after,
            best: None,
            fault: None,
            better: Vec::new(),
            missed_win_in_one: false,
            caveat,
        };
        match before.zip(after) {
            Some((Value::Draw, Value::Draw)) => ply.best = Some(played),
            Some((before, after)) => {
                self.game.undo();
                // Telling draws apart is dear, and matters only where they are offered as better.
                let ranking = if before == Value::Draw {
                    self.tablebase.rank(&self.game)
                } else {
                    rank_without_traps(self.tablebase, &self.game)
                };
                self.game.play(played)?;
                if let Some(ranking) = unless_missing(ranking)? {
                    ply.compare(position, after, ranking.moves);
                }
            }
            None => {}
        }
        Ok(ply)
    }
}

impl Ply {
    /// Whether the move changed the value.
    pub fn is_mistake(&self) -> bool {
        self.fault.is_some_and(|fault| fault != Fault::SlowerWin)
    }

    fn compare(&mut self, position: Position, after: Value, ranked: Vec<RankedMove>) {
        let wins_at_once = |played: Move| {
            position.play_unchecked(played).ending().is_some_and(|end| end.value() == Value::Loss)
        };
        let can_end = !wins_at_once(self.played) && ranked.iter().any(|other| wins_at_once(other.played));
        self.best = ranked.first().map(|best| best.played);
        let is_better =
            |other: &RankedMove| other.verdict.value > after || can_end && wins_at_once(other.played);
        self.better = ranked.into_iter().filter(is_better).collect();
        self.missed_win_in_one = can_end;
        self.fault = self.better.first().map(|best| match (best.verdict.value, after) {
            (_, Value::Win) => Fault::SlowerWin,
            (Value::Win, Value::Draw) => Fault::WinToDraw,
            (Value::Win, _) => Fault::WinToLoss,
            _ => Fault::DrawToLoss,
        });
    }
}

impl Review {
    /// The last mistake that left the game with the value that it has at the end.
    pub fn deciding_mistake(&self) -> Option<&Ply> {
        let decides = |ply: &&Ply| ply.after.map(|after| for_white(after, ply.mover)) == self.last_value;
        self.plies.iter().filter(|ply| ply.is_mistake()).rfind(decides)
    }

    /// White's value at the start and after each ply.
    fn values_for_white(&self) -> Vec<Option<Value>> {
        let of = |ply: &Ply, value: Option<Value>| value.map(|value| for_white(value, ply.mover));
        let start = self.plies.first().map_or(self.last_value, |ply| of(ply, ply.before));
        [start].into_iter().chain(self.plies.iter().map(|ply| of(ply, ply.after))).collect()
    }
}

fn for_white(value: Value, mover: Colour) -> Value {
    if mover == Colour::White { value } else { -value }
}

/// Renumbers a repetition that was counted from ply `first`.
fn from_start(ending: Ending, first: usize) -> Ending {
    match ending {
        Ending::Repetition(plies) => Ending::Repetition(plies.map(|ply| ply + first)),
        other => other,
    }
}
