//! The things that the mover may do, each with its judgement, and their order.

use std::cmp::Reverse;

use super::forced_end;
use super::history::History;
use super::judgement::{Judgement, Remark};
use super::limit::TablesWithoutLimit;
use super::sharpness::{self, Effort};
use super::traps::Traps;
use crate::error::Result;
use crate::game::{Action, Position, Turn, Value, Verdict};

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
pub(super) struct Successor<T> {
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

/// The forced ends that a caller needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    OfEveryMove,
    /// In a win only the quickest, which leaves the other moves out of order within each value.
    OfTheBest,
}

/// The choices at the end of a history, best first. `verdict` is that of the position, and only a
/// cyclic one has DTZ.
pub(super) fn in_order<T: Ord + Copy>(
    successors: Vec<Successor<T>>,
    history: &History,
    verdict: Verdict,
    is_cyclic: bool,
    wanted: Ends,
) -> Vec<Choice<T>> {
    let all_have = |distance: fn(Verdict) -> Option<u16>| {
        let mut verdicts = successors.iter().map(|successor| successor.after.verdict).chain([verdict]);
        verdicts.all(|verdict| verdict.value == Value::Draw || distance(verdict).is_some())
    };
    let known = KnownDistances {
        dtz: is_cyclic && all_have(|verdict| verdict.dtz),
        dtm: all_have(|verdict| verdict.dtm),
    };
    let mut choices: Vec<_> = successors.into_iter().map(|successor| Choice::new(successor, known)).collect();
    if !known.dtm {
        find_forced_ends(&mut choices, history, wanted);
    }
    sort(&mut choices);
    choices
}

/// Gives a DTM to the choices whose end is near enough to find without DTM tables.
fn find_forced_ends<T>(choices: &mut [Choice<T>], history: &History, wanted: Ends) {
    let only_wins = wanted == Ends::OfTheBest && choices.iter().any(|choice| choice.value() == Value::Win);
    let mut open = Vec::new();
    for Choice { next, judgement: Judgement { verdict, .. }, .. } in choices {
        match verdict.dtz {
            Some(dtz) if next.clock() > 0 && forced_end::is_last_stretch(*next) => verdict.dtm = Some(dtz),
            Some(dtz) if dtz > forced_end::HORIZON => {}
            _ if only_wins && verdict.value != Value::Win => {}
            _ => open.push((*next, verdict)),
        }
    }
    let searched = open.len();
    for plies in 1..=forced_end::HORIZON {
        open.retain_mut(|(next, verdict)| {
            verdict.dtm = forced_end::ends_in(plies, *next, verdict.value, history).then_some(plies);
            verdict.dtm.is_none()
        });
        if only_wins && open.len() < searched {
            break;
        }
    }
}

pub(super) fn sort<T: Ord + Copy>(choices: &mut [Choice<T>]) {
    choices.sort_by_cached_key(Choice::sort_key);
}

/// Orders the leading wins or losses by [`sharpness`], if no distance tells them apart. It is for
/// sorted choices of a position with pieces in hand.
pub(super) fn sharpen<T: Ord + Copy>(choices: &mut [Choice<T>], effort: Effort) {
    let Some(&Choice { judgement: best, next, .. }) = choices.first() else { return };
    let Some(winner) = best.verdict.value.winner(!next.turn()) else { return };
    if best.verdict.dtm.is_some() || best.ending.is_some() {
        return;
    }
    let leading = choices.iter().take_while(|choice| choice.judgement == best);
    let nexts: Vec<Position> = leading.map(|choice| choice.next).collect();
    if nexts.len() < 2 {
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

impl Choice<Action> {
    /// The removals that follow this one in the same turn, where the `turn` owes several.
    pub fn later_removals(&self, turn: &Turn) -> Vec<Action> {
        let (Some(pending), Action::Removal(first)) = (turn.pending(), self.played) else {
            return Vec::new();
        };
        pending.way_to(first, self.next).into_iter().skip(1).map(Action::Removal).collect()
    }
}

impl<T: Ord + Copy> Choice<T> {
    fn new(Successor { played, next, after }: Successor<T>, known: KnownDistances) -> Choice<T> {
        let earlier = |verdict| one_ply_earlier(verdict, next, known);
        let remark = after.remark.map(|remark| match remark {
            Remark::DrawnByClock(verdict) => Remark::DrawnByClock(earlier(verdict)),
            Remark::DrawnByRepetition(verdict) => Remark::DrawnByRepetition(earlier(verdict)),
            Remark::DrawnByLimit(verdict) => Remark::DrawnByLimit(earlier(verdict)),
            Remark::Detour => remark,
        });
        let judgement = Judgement { verdict: earlier(after.verdict), ending: after.ending, remark };
        Choice { played, next, judgement, traps: None, sharpness: None, onward: after.verdict.dtz }
    }

    /// Adds the remark, if this is a draw that only the move limit makes.
    pub(super) fn remark_on_limit(&mut self, unlimited: &TablesWithoutLimit) -> Result<()> {
        if self.judgement.is_plain_draw() {
            // A removal or a placement would always have DTZ 1, which says nothing of why it is too slow.
            let known = KnownDistances { dtz: self.next.clock() > 0, dtm: true };
            let remark = |verdict| Remark::DrawnByLimit(one_ply_earlier(verdict, self.next, known));
            self.judgement.remark = unlimited.decided(self.next)?.map(remark);
        }
        Ok(())
    }

    /// The least key is the best. It ends with the move, so no two are equal.
    fn sort_key(&self) -> impl Ord + use<T> {
        let Judgement { verdict, ending, remark } = self.judgement;
        let would_be = remark.and_then(Remark::would_be).unwrap_or(Verdict::DRAW);
        let goes_on = u16::from(ending.is_none());
        let opponents_pieces = self.next.table().mover;
        (
            standing(verdict),
            delay(verdict.value, goes_on),
            Reverse(self.sharpness),
            delay(verdict.value, self.onward.unwrap_or(0)),
            Reverse(self.traps.as_ref().map(|traps| traps.score)),
            standing(would_be),
            opponents_pieces,
            self.played,
        )
    }
}

/// The verdict on `next`, as the player who moves there sees it.
fn one_ply_earlier(verdict: Verdict, next: Position, known: KnownDistances) -> Verdict {
    let is_decided = verdict.value != Value::Draw;
    let dtz = if next.clock() == 0 { Some(0) } else { verdict.dtz };
    Verdict {
        value: -verdict.value,
        dtz: dtz.filter(|_| known.dtz && is_decided).map(|plies| plies + 1),
        dtm: verdict.dtm.filter(|_| known.dtm).map(|plies| plies + 1),
    }
}

/// Less for a better verdict. An end that is not in sight is further away than any that is.
fn standing(Verdict { value, dtz, dtm }: Verdict) -> (Reverse<Value>, [i32; 2]) {
    (Reverse(value), [dtm, dtz].map(|plies| delay(value, plies.unwrap_or(u16::MAX))))
}

/// Less for what the mover prefers: a winner wants fewer plies, and anyone else more.
fn delay(value: Value, plies: u16) -> i32 {
    if value == Value::Win { i32::from(plies) } else { -i32::from(plies) }
}
