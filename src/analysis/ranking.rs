//! Every legal move, judged and put in a fixed order.

use std::cmp::Reverse;

use super::judgement::{Judge, Judgement, Remark, judge};
use super::traps::{self, Traps};
use crate::error::{Error, Result};
use crate::game::{Game, Move, Point, Position, Value, Verdict};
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
    /// which the opponent is likeliest to go wrong first, and then the slowest losses.
    pub fn rank(&self, game: &Game) -> Result<Ranking> {
        assess(self, game).map(Ranking::from)
    }
}

/// As [`Tablebase::rank`], but much cheaper, as drawing moves are not told apart.
pub fn rank_without_traps(tablebase: &Tablebase, game: &Game) -> Result<Ranking> {
    assess_without_traps(&mut Judge::new(tablebase, game), game.position()).map(Ranking::from)
}

/// The first move of [`rank_without_traps`] in a position with no history, in fewer look-ups.
pub fn best_move(tablebase: &Tablebase, position: &Position) -> Result<Option<Move>> {
    let game = Game::new(*position);
    let mut judge = Judge::new(tablebase, &game);
    let verdict = judge.current()?.verdict;
    let mut candidates = Vec::new();
    for played in position.legal_moves() {
        let next = position.play_unchecked(played);
        let falls_short = verdict.value != Value::Loss && -tablebase.value(&next)? < verdict.value;
        if !falls_short || verdict.clock_ignored {
            candidates.push((played, next, judge.next(next)?));
        }
    }
    Ok(in_order(candidates, verdict, position.is_placing()).first().map(|choice| choice.played))
}

/// A ranking with its reasons. `T` is a move, or the point of a removal that is owed.
#[derive(Clone, Debug)]
pub struct Assessment<T> {
    /// Of the position itself.
    pub judgement: Judgement,
    /// Best first.
    pub choices: Vec<Choice<T>>,
}

/// One thing that the mover may do.
#[derive(Clone, Copy, Debug)]
pub struct Choice<T> {
    /// The move or the removal.
    pub played: T,
    /// The position that it leads to.
    pub next: Position,
    /// For the player who chooses, counting this ply. Its ending is that of `next`.
    pub judgement: Judgement,
    /// For a draw that goes on, unless a table that it takes is missing.
    pub traps: Option<Traps>,
    /// The DTZ of `next`, which tells equally quick removals apart.
    onward: Option<u16>,
}

/// Ranks the moves in the position that a game has reached.
pub fn assess<T: From<Move> + Ord + Copy>(tablebase: &Tablebase, game: &Game) -> Result<Assessment<T>> {
    let mut judge = Judge::new(tablebase, game);
    let mut assessment = assess_without_traps(&mut judge, game.position())?;
    for choice in &mut assessment.choices {
        choice.find_traps(&mut judge)?;
    }
    assessment.choices.sort_by_cached_key(Choice::sort_key);
    Ok(assessment)
}

/// Ranks the removals that a mill has earned, given with the positions that they lead to.
pub fn assess_removals<T: From<Point> + Ord + Copy>(
    tablebase: &Tablebase,
    removals: &[(Point, Position)],
    is_placement: bool,
) -> Result<Assessment<T>> {
    let mut judged = Vec::new();
    for &(point, next) in removals {
        judged.push((T::from(point), next, judge(tablebase, &Game::new(next))?));
    }
    // No table holds a position in mid-turn, so its verdict is that of the best removal.
    let mut choices = in_order(judged, Verdict::DRAW, is_placement);
    for choice in &mut choices {
        choice.find_traps(&mut Judge::new(tablebase, &Game::new(choice.next)))?;
    }
    choices.sort_by_cached_key(Choice::sort_key);
    let best = choices.first().ok_or_else(|| Error::invalid("there is no piece to remove"))?;
    Ok(Assessment { judgement: Judgement { ending: None, ..best.judgement }, choices })
}

fn assess_without_traps<T: From<Move> + Ord + Copy>(
    judge: &mut Judge,
    position: Position,
) -> Result<Assessment<T>> {
    let mut judgement = judge.current()?;
    if judgement.ending.is_some() {
        return Ok(Assessment { judgement, choices: Vec::new() });
    }
    let mut judged = Vec::new();
    for played in position.moves() {
        let next = position.play_unchecked(played);
        judged.push((T::from(played), next, judge.next(next)?));
    }
    let choices = in_order(judged, judgement.verdict, position.is_placing());
    // Values alone cannot see the limit coming, but on the last ply the moves can.
    if judgement.verdict.clock_ignored && choices[0].judgement.verdict.value == Value::Draw {
        judgement.verdict = Verdict::DRAW;
    }
    Ok(Assessment { judgement, choices })
}

/// Sorts the moves of a position with this verdict, each given with the position that it leads to
/// and the opponent's judgement there.
fn in_order<T: Ord + Copy>(
    judged: Vec<(T, Position, Judgement)>,
    verdict: Verdict,
    is_placing: bool,
) -> Vec<Choice<T>> {
    // Smaller tables may be solved deeper, but a distance for only some moves would rank them wrongly.
    let all_have = |distance: fn(Verdict) -> Option<u16>| {
        let mut verdicts = judged.iter().map(|(.., after)| after.verdict).chain([verdict]);
        verdicts.all(|verdict| verdict.value == Value::Draw || distance(verdict).is_some())
    };
    let known = (!is_placing && all_have(|verdict| verdict.dtz), all_have(|verdict| verdict.dtm));
    let mut choices: Vec<_> =
        judged.into_iter().map(|(played, next, after)| Choice::new(played, next, after, known)).collect();
    choices.sort_by_cached_key(Choice::sort_key);
    choices
}

impl<T: Ord + Copy> Choice<T> {
    /// Turns the opponent's judgement `after` the move into the mover's.
    fn new(played: T, next: Position, after: Judgement, (has_dtz, has_dtm): (bool, bool)) -> Choice<T> {
        let one_ply_earlier = |verdict: Verdict| {
            let is_decided = verdict.value != Value::Draw;
            let dtz = if next.clock() == 0 { Some(0) } else { verdict.dtz };
            Verdict {
                value: -verdict.value,
                dtz: dtz.filter(|_| has_dtz && is_decided).map(|plies| plies + 1),
                dtm: verdict.dtm.filter(|_| has_dtm).map(|plies| plies + 1),
                clock_ignored: verdict.clock_ignored,
            }
        };
        let remark = after.remark.map(|remark| match remark {
            Remark::DrawnByClock(verdict) => Remark::DrawnByClock(one_ply_earlier(verdict)),
            Remark::DrawnByRepetition(verdict) => Remark::DrawnByRepetition(one_ply_earlier(verdict)),
            Remark::Detour | Remark::GaveUp => remark,
        });
        let judgement = Judgement { verdict: one_ply_earlier(after.verdict), ending: after.ending, remark };
        Choice { played, next, judgement, traps: None, onward: after.verdict.dtz }
    }

    fn find_traps(&mut self, judge: &mut Judge) -> Result<()> {
        if self.judgement.verdict.value == Value::Draw && self.judgement.ending.is_none() {
            self.traps = traps::find(judge, self.next)?;
        }
        Ok(())
    }

    /// The least key is the best. It ends with the move, so no two are equal.
    fn sort_key(&self) -> impl Ord + use<T> {
        let Judgement { verdict, ending, remark } = self.judgement;
        let hurry = if verdict.value == Value::Win { 1 } else { -1 };
        // A win in doubt is worse than a sure one, and a loss in doubt better.
        let doubt = hurry * i32::from(remark == Some(Remark::GaveUp));
        let goes_on = Some(u16::from(ending.is_none()));
        let distances = [verdict.dtm, verdict.dtz, goes_on, self.onward];
        (
            Reverse(verdict.value),
            doubt,
            distances.map(|plies| hurry * i32::from(plies.unwrap_or(0))),
            Reverse(self.traps.map(|traps| traps.score)),
            self.next.table().mover,
            self.played,
        )
    }
}

impl From<Assessment<Move>> for Ranking {
    fn from(assessment: Assessment<Move>) -> Ranking {
        let ranked =
            |choice: &Choice<Move>| RankedMove { played: choice.played, verdict: choice.judgement.verdict };
        Ranking {
            verdict: assessment.judgement.verdict,
            moves: assessment.choices.iter().map(ranked).collect(),
            repetition_ignored: assessment.gave_up(),
        }
    }
}

impl<T> Assessment<T> {
    /// Whether the search for repetitions gave up on the position or on any move.
    pub fn gave_up(&self) -> bool {
        let mut judgements = self.choices.iter().map(|choice| &choice.judgement).chain([&self.judgement]);
        judgements.any(|judgement| judgement.remark == Some(Remark::GaveUp))
    }
}
