//! The things that the mover may do, each with its judgement, and their order.

use std::cmp::Reverse;

use super::judgement::{Judgement, Remark};
use super::sharpness::{self, Effort};
use super::traps::Traps;
use crate::game::{Position, Value, Verdict};

/// One thing that the mover may do. `T` is a move, or the removal that is owed.
#[derive(Clone, Debug)]
pub struct Choice<T> {
    /// The move or the removal.
    pub played: T,
    /// The position that it leads to.
    pub next: Position,
    /// For the player who chooses, counting this ply. Its ending is that of `next`.
    pub judgement: Judgement,
    /// For a draw that goes on, unless a table that it takes is missing.
    pub traps: Option<Traps>,
    /// For the best wins or losses while pieces are in hand; greater is better.
    pub(super) sharpness: Option<i32>,
    /// The DTZ of `next`, which tells equally quick removals apart.
    onward: Option<u16>,
}

/// A choice as the opponent sees it.
pub(super) struct Candidate<T> {
    pub played: T,
    pub next: Position,
    /// For the player to move in `next`.
    pub after: Judgement,
}

/// The distances that every win and loss among a position's choices has. Smaller tables may be solved
/// deeper than larger ones, but a distance for only some moves would rank them wrongly.
#[derive(Clone, Copy)]
struct KnownDistances {
    dtz: bool,
    dtm: bool,
}

/// The choices of a position with this verdict, best first. Only a cyclic position has DTZ.
pub(super) fn in_order<T: Ord + Copy>(
    candidates: Vec<Candidate<T>>,
    verdict: Verdict,
    is_cyclic: bool,
) -> Vec<Choice<T>> {
    let all_have = |distance: fn(Verdict) -> Option<u16>| {
        let mut verdicts = candidates.iter().map(|candidate| candidate.after.verdict).chain([verdict]);
        verdicts.all(|verdict| verdict.value == Value::Draw || distance(verdict).is_some())
    };
    let known = KnownDistances {
        dtz: is_cyclic && all_have(|verdict| verdict.dtz),
        dtm: all_have(|verdict| verdict.dtm),
    };
    let mut choices: Vec<_> = candidates.into_iter().map(|candidate| Choice::new(candidate, known)).collect();
    sort(&mut choices);
    choices
}

pub(super) fn sort<T: Ord + Copy>(choices: &mut [Choice<T>]) {
    choices.sort_by_cached_key(Choice::sort_key);
}

/// Orders the leading wins or losses by [`sharpness`], if no distance tells them apart. It is for
/// sorted choices of a position with pieces in hand.
pub(super) fn sharpen<T: Ord + Copy>(choices: &mut [Choice<T>], effort: Effort) {
    let Some(&Choice { judgement: best, next, .. }) = choices.first() else { return };
    let winner = match best.verdict {
        Verdict { value: Value::Draw, .. } | Verdict { dtm: Some(_), .. } => return,
        Verdict { value: Value::Win, .. } => !next.turn(),
        Verdict { value: Value::Loss, .. } => next.turn(),
    };
    let leading = choices.iter().take_while(|choice| choice.judgement == best);
    let nexts: Vec<Position> = leading.map(|choice| choice.next).collect();
    if nexts.len() < 2 || best.ending.is_some() {
        return;
    }
    for (choice, score) in choices.iter_mut().zip(sharpness::scores(&nexts, winner, effort)) {
        choice.sharpness = Some(score);
    }
    sort(&mut choices[..nexts.len()]);
}

impl<T> Choice<T> {
    /// The value for the player who chooses.
    pub fn value(&self) -> Value {
        self.judgement.verdict.value
    }

    /// Whether it wins the game on the spot.
    pub fn wins_at_once(&self) -> bool {
        self.value() == Value::Win && self.judgement.ending.is_some()
    }
}

impl<T: Ord + Copy> Choice<T> {
    fn new(Candidate { played, next, after }: Candidate<T>, known: KnownDistances) -> Choice<T> {
        let one_ply_earlier = |verdict: Verdict| {
            let is_decided = verdict.value != Value::Draw;
            let dtz = if next.clock() == 0 { Some(0) } else { verdict.dtz };
            Verdict {
                value: -verdict.value,
                dtz: dtz.filter(|_| known.dtz && is_decided).map(|plies| plies + 1),
                dtm: verdict.dtm.filter(|_| known.dtm).map(|plies| plies + 1),
                clock_ignored: verdict.clock_ignored,
            }
        };
        let remark = after.remark.map(|remark| match remark {
            Remark::DrawnByClock(verdict) => Remark::DrawnByClock(one_ply_earlier(verdict)),
            Remark::DrawnByRepetition(verdict) => Remark::DrawnByRepetition(one_ply_earlier(verdict)),
            Remark::Detour | Remark::GaveUp => remark,
        });
        let judgement = Judgement { verdict: one_ply_earlier(after.verdict), ending: after.ending, remark };
        Choice { played, next, judgement, traps: None, sharpness: None, onward: after.verdict.dtz }
    }

    /// The least key is the best. It ends with the move, so no two are equal.
    fn sort_key(&self) -> impl Ord + use<T> {
        let Judgement { verdict, ending, .. } = self.judgement;
        // A winner wants less of each of these, and anyone else more.
        let hurry = if verdict.value == Value::Win { 1 } else { -1 };
        let delay = |amount: Option<u16>| hurry * i32::from(amount.unwrap_or(0));
        let doubt = delay(Some(self.judgement.gave_up().into()));
        let goes_on = delay(Some(ending.is_none().into()));
        let opponents_pieces = self.next.table().mover;
        (
            Reverse(verdict.value),
            [doubt, delay(verdict.dtm), delay(verdict.dtz), goes_on],
            Reverse(self.sharpness),
            delay(self.onward),
            Reverse(self.traps.as_ref().map(|traps| traps.score)),
            opponents_pieces,
            self.played,
        )
    }
}
