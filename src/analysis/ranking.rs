//! Every legal move, judged and put in a fixed order.
//!
//! The order is made in steps, so that a caller pays only for those that it needs: values and
//! distances; then sharpness, for wins and losses with pieces in hand; then traps, for draws.

use super::budget::Budget;
use super::choice::{self, Candidate, Choice};
use super::history::History;
use super::judgement::{Judge, Judgement, judge};
use super::sharpness::Effort;
use super::traps;
use crate::error::Result;
use crate::game::{Action, Game, Move, PendingRemoval, Position, Turn, Value, Verdict};
use crate::probe::Tablebase;

/// A position's verdict and its legal moves, all for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking {
    /// The verdict on the position, with its clock and history.
    pub verdict: Verdict,
    /// Every legal move, best first; none if the game is over.
    pub moves: Vec<RankedMove>,
    /// Positions have occurred twice, and the search for what they change had to give up. Some of
    /// these wins and losses may then be longer than stated, or be draws.
    pub repetition_ignored: bool,
}

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub played: Move,
    /// The verdict for the player who makes the move. Its distances count the move itself.
    pub verdict: Verdict,
}

impl Tablebase {
    /// Ranks the moves in the position that a game has reached, with its clock and history.
    ///
    /// The quickest wins come first, by DTM if the tables hold it. Then come the draws, those after
    /// which the opponent is likeliest to go wrong first, and then the slowest losses. Without DTM,
    /// a short search estimates which win or loss is quickest while pieces are in hand.
    ///
    /// For the values alone, [`move_values`](Self::move_values) is much faster.
    pub fn rank(&self, game: &Game) -> Result<Ranking> {
        assess(self, game).map(Ranking::from)
    }
}

/// A ranking with its reasons. `T` is a move, or an action of a turn in progress.
#[derive(Clone, Debug)]
pub struct Assessment<T> {
    /// Of the position itself.
    pub judgement: Judgement,
    /// Best first.
    pub choices: Vec<Choice<T>>,
}

/// Ranks the moves in the position that a game has reached.
pub fn assess<T: From<Move> + Ord + Copy>(tablebase: &Tablebase, game: &Game) -> Result<Assessment<T>> {
    let history = History::of(game);
    let budget = Budget::full();
    let mut judge = Judge::new(tablebase, &history, &budget);
    let mut assessment = Assessment::by_value(&mut judge)?;
    assessment.sharpen(game.position(), Effort::Thorough);
    assessment.find_traps(&mut judge)?;
    Ok(assessment)
}

/// Ranks the whole moves at the start of a turn, or the removals in the middle of one.
pub fn assess_turn(tablebase: &Tablebase, turn: &Turn) -> Result<Assessment<Action>> {
    let (pending, lead_up) = match turn {
        Turn::Step(game) => return assess(tablebase, game),
        Turn::Removal { pending, lead_up } => (pending, lead_up),
    };
    let mut assessment = removals_by_value(tablebase, pending)?;
    let before = lead_up.as_ref().map_or(assessment.choices[0].next, |lead_up| lead_up.game.position());
    assessment.sharpen(before, Effort::Thorough);
    let budget = Budget::full();
    for choice in &mut assessment.choices {
        find_traps(choice, &mut Judge::new(tablebase, &History::starting_at(choice.next, 0), &budget))?;
    }
    choice::sort(&mut assessment.choices);
    Ok(assessment)
}

/// The judgement of [`assess_turn`], without the cost of ranking.
pub fn judge_turn(tablebase: &Tablebase, turn: &Turn) -> Result<Judgement> {
    match turn {
        Turn::Step(game) => judge(tablebase, game),
        Turn::Removal { pending, .. } => Ok(removals_by_value(tablebase, pending)?.judgement),
    }
}

/// As [`Tablebase::rank`] by values and distances alone, which is much cheaper.
pub fn rank_by_value(tablebase: &Tablebase, game: &Game) -> Result<Ranking> {
    Assessment::by_value(&mut Judge::new(tablebase, &History::of(game), &Budget::full())).map(Ranking::from)
}

/// The removals that are owed, in the order of their values and distances.
fn removals_by_value(tablebase: &Tablebase, pending: &PendingRemoval) -> Result<Assessment<Action>> {
    let mut candidates = Vec::new();
    for (point, next) in pending.removals() {
        // A removal leaves no history.
        let after = judge(tablebase, &Game::new(next))?;
        candidates.push(Candidate { played: Action::Removal(point), next, after });
    }
    let is_cyclic = candidates.iter().all(|candidate| candidate.next.is_cyclic());
    let choices = choice::in_order(candidates, Verdict::DRAW, is_cyclic);
    // No table holds a position in mid-turn, so its verdict is that of the best removal.
    Ok(Assessment { judgement: Judgement { ending: None, ..choices[0].judgement }, choices })
}

impl<T: From<Move> + Ord + Copy> Assessment<T> {
    /// The judge's position, with its moves in the order of their values and distances.
    pub(super) fn by_value(judge: &mut Judge) -> Result<Assessment<T>> {
        let position = judge.position();
        let mut judgement = judge.current()?;
        if judgement.ending.is_some() {
            return Ok(Assessment { judgement, choices: Vec::new() });
        }
        let mut candidates = Vec::new();
        for played in position.moves() {
            let next = position.play_unchecked(played);
            candidates.push(Candidate { played: T::from(played), next, after: judge.next(next)? });
        }
        let choices = choice::in_order(candidates, judgement.verdict, position.is_cyclic());
        // Values alone cannot see the limit coming, but on the last ply the moves can.
        if judgement.verdict.clock_ignored && choices[0].value() == Value::Draw {
            judgement.verdict = Verdict::DRAW;
        }
        Ok(Assessment { judgement, choices })
    }

    /// As [`by_value`](Self::by_value), and sharpened with the effort that suits work on many positions.
    pub(super) fn quick(judge: &mut Judge) -> Result<Assessment<T>> {
        let mut assessment = Assessment::by_value(judge)?;
        assessment.sharpen(judge.position(), Effort::Quick);
        Ok(assessment)
    }

    /// Puts the sharpest win or the toughest defence first, if `position` has pieces in hand.
    pub(super) fn sharpen(&mut self, position: Position, effort: Effort) {
        if position.table().in_hand() > 0 {
            choice::sharpen(&mut self.choices, effort);
        }
    }

    /// Orders the draws by their traps.
    pub(super) fn find_traps(&mut self, judge: &mut Judge) -> Result<()> {
        for choice in &mut self.choices {
            find_traps(choice, judge)?;
        }
        choice::sort(&mut self.choices);
        Ok(())
    }
}

impl<T> Assessment<T> {
    /// Whether the search for repetitions gave up on the position or on any move.
    pub fn gave_up(&self) -> bool {
        self.judgement.gave_up() || self.choices.iter().any(|choice| choice.judgement.gave_up())
    }
}

fn find_traps<T>(choice: &mut Choice<T>, judge: &mut Judge) -> Result<()> {
    if choice.value() == Value::Draw && choice.judgement.ending.is_none() {
        choice.traps = traps::find(judge, choice.next)?;
    }
    Ok(())
}

impl From<&Choice<Move>> for RankedMove {
    fn from(choice: &Choice<Move>) -> RankedMove {
        RankedMove { played: choice.played, verdict: choice.judgement.verdict }
    }
}

impl From<Assessment<Move>> for Ranking {
    fn from(assessment: Assessment<Move>) -> Ranking {
        Ranking {
            verdict: assessment.judgement.verdict,
            moves: assessment.choices.iter().map(RankedMove::from).collect(),
            repetition_ignored: assessment.gave_up(),
        }
    }
}
