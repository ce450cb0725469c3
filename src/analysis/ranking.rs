//! Every legal move, judged and put in a fixed order.
//!
//! The order is made in steps, so that a caller pays only for those that it needs: values and
//! distances; then sharpness, for wins and losses with pieces in hand; then traps, for draws.

use std::collections::BTreeSet;

use super::choice::{self, Choice, Ends, Successor};
use super::history::History;
use super::judgement::{Judge, Judgement, judge};
use super::limit::TablesWithoutLimit;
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
    /// Every legal move but the `unknown` ones, best first; none if the game is over.
    pub moves: Vec<RankedMove>,
    /// The moves for which the search for repetitions ran out of memory. None is better than the
    /// first of `moves`.
    pub unknown: Vec<Move>,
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
    /// The quickest wins come first, by DTM and then by DTZ. Then come the draws, those after
    /// which the opponent is likeliest to go wrong first, and then the slowest losses. Without DTM
    /// tables, an end that is forced within 5 plies still has its DTM, and while pieces are in hand
    /// a short search estimates which of the other wins or losses is quickest.
    ///
    /// For the values alone, [`move_values`](Self::move_values) is much faster.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value). Repetition is worked out exactly, within 256 MiB of memory; past
    /// that the error [`is_unknown_value`](crate::Error::is_unknown_value).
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
    /// The moves that are not among the choices, as their values are unknown. None is better than the best.
    pub unknown: Vec<T>,
}

/// Ranks the moves in the position that a game has reached.
pub fn assess<T: From<Move> + Ord + Copy>(tablebase: &Tablebase, game: &Game) -> Result<Assessment<T>> {
    assess_after(tablebase, &History::of(game))
}

/// The same, for a caller that keeps the game's history from move to move.
pub fn assess_after<T: From<Move> + Ord + Copy>(
    tablebase: &Tablebase,
    history: &History,
) -> Result<Assessment<T>> {
    let mut judge = Judge::new(tablebase, history);
    let mut assessment = Assessment::by_value(&mut judge, Ends::OfEveryMove)?;
    assessment.sharpen(history.position(), Effort::Thorough);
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
    // Only its hands are read. A board that was set up in mid-turn has no position before it.
    let before = lead_up.as_ref().map_or(assessment.choices[0].next, |lead_up| lead_up.game.position());
    assessment.sharpen(before, Effort::Thorough);
    for choice in &mut assessment.choices {
        find_traps(choice, &mut Judge::new(tablebase, &History::starting_at(choice.next, 0)))?;
    }
    choice::sort(&mut assessment.choices);
    // Where several removals are owed, each first one stays with the best way of going on.
    let mut listed = BTreeSet::new();
    assessment.choices.retain(|choice| listed.insert(choice.played));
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
    let history = History::of(game);
    Assessment::by_value(&mut Judge::new(tablebase, &history), Ends::OfEveryMove).map(Ranking::from)
}

/// Each way of making the removals that are owed, named by its first, in the order of
/// their values and distances.
fn removals_by_value(tablebase: &Tablebase, pending: &PendingRemoval) -> Result<Assessment<Action>> {
    let mut successors = Vec::new();
    for (point, next) in pending.removals() {
        // A removal leaves no history.
        let after = judge(tablebase, &Game::new(next))?;
        successors.push(Successor { played: Action::Removal(point), next, after });
    }
    let is_cyclic = successors.iter().all(|successor| successor.next.is_cyclic());
    let history = History::starting_at(successors[0].next, 0);
    let choices = choice::in_order(successors, &history, Verdict::DRAW, is_cyclic, Ends::OfEveryMove);
    // No table holds a position in mid-turn, so its verdict is that of the best removal.
    Ok(Assessment {
        judgement: Judgement { ending: None, ..choices[0].judgement },
        choices,
        unknown: Vec::new(),
    })
}

impl<T: From<Move> + Ord + Copy> Assessment<T> {
    /// The judge's position, with its moves in the order of their values and distances.
    pub(super) fn by_value(judge: &mut Judge, wanted: Ends) -> Result<Assessment<T>> {
        let position = judge.position();
        let mut judgement = judge.current()?;
        let mut successors = Vec::new();
        let mut unknown = Vec::new();
        let successor = |played: Move, after| Successor {
            played: T::from(played),
            next: position.play_unchecked(played),
            after,
        };
        for played in position.legal_moves_iter().filter(|_| judgement.ending.is_none()) {
            match judge.next_if_known(position.play_unchecked(played))? {
                Some(after) => successors.push(successor(played, after)),
                None => unknown.push(played),
            }
        }
        // The proof of a verdict nearly always includes a best move, but one has to be known at any cost.
        let is_best = |known: &Successor<T>| -known.after.verdict.value == judgement.verdict.value;
        while !successors.iter().any(is_best)
            && let Some(played) = unknown.pop()
        {
            successors.push(successor(played, judge.next(position.play_unchecked(played))?));
        }
        unknown.sort_unstable();
        let unknown = unknown.into_iter().map(T::from).collect();
        let choices =
            choice::in_order(successors, judge.history, judgement.verdict, position.is_cyclic(), wanted);
        // Ordering the moves can find a forced end that the tables do not tell of.
        if let Some(best) = choices.first() {
            judgement.verdict.dtm = best.judgement.verdict.dtm;
        }
        Ok(Assessment { judgement, choices, unknown })
    }

    /// As [`by_value`](Self::by_value), and sharpened with the effort that suits work on many positions.
    pub(super) fn quick(judge: &mut Judge, wanted: Ends) -> Result<Assessment<T>> {
        let mut assessment = Assessment::by_value(judge, wanted)?;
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

    /// Marks the draws that only the move limit makes, and orders equal draws by what it holds back.
    pub fn remark_on_limit(&mut self, unlimited: &TablesWithoutLimit) -> Result<()> {
        for choice in &mut self.choices {
            choice.remark_on_limit(unlimited)?;
        }
        choice::sort(&mut self.choices);
        Ok(())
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
            unknown: assessment.unknown,
        }
    }
}
