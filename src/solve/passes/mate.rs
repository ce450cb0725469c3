//! Distances to mate, as the scores of `tiles/score.rs`.
//!
//! For values, an exit settles a position at ply 1 or never. Here it may do so at any ply, since the
//! mate behind it has a distance of its own. So each position starts with the score of its best exit,
//! and a ply settles it by that exit or by a quiet move: a win by whichever comes first, and a loss by
//! whichever comes last.

use super::Workspace;
use super::agenda::Agendas;
use super::cycle::{Cycle, Mates, Side};
use super::exits::{Exits, Outcome};
use super::front::{Front, Goal, Listing};
use super::moves::Target;
use super::pass::{Causes, DueExits};
use super::reach::request_next_sources;
use super::stuck::Stuck;
use crate::error::{Error, Result, Shortage};
use crate::game::Table;
use crate::kernels::{Lanes, Simd, dispatch, lookahead};
use crate::parallel;
use crate::tiles::{Layout, Part, Plane, Strip, Values, by_unit, score, sweep_blocks, sweep_units};

/// A side as seeding leaves it.
struct SeededSide {
    side: Side,
    /// The losses of ply 0.
    blocked: Front,
}

impl Workspace {
    /// The scores of a cyclic table, and of its pair if it has one, from those of their best exits.
    pub fn scores_of_cycle(&self, table: Table, exits: Vec<Plane>, values: &[&Values]) -> Result<Vec<Plane>> {
        let mut cycle = Cycle { sides: Vec::new() };
        let mut agendas = Vec::new();
        let mut fronts = Vec::new();
        for ((table, scores), values) in table.with_its_pair(self.rules).into_iter().zip(exits).zip(values) {
            let SeededSide { mut side, blocked } = self.open_side(table, scores, values)?;
            fronts.push(self.settle_listed(table, side.planes(Goal::Loss, 0).marks, &blocked));
            agendas.push(Agendas::new(Layout::of(table)));
            cycle.sides.push(side);
        }

        for ply in 1..=score::MOST_PLIES {
            self.stop.check()?;
            let due = parallel::map(cycle.sides.iter().zip(&mut agendas), |(side, agendas)| {
                agendas.take_due(self.kernel, side, ply)
            });
            // Each side's causes are the other's front.
            let causes = fronts
                .iter()
                .rev()
                .zip(&due)
                .map(|(front, due)| Causes { front, exits: DueExits::Listed(due) });
            let passes = cycle.passes(Goal::usual_at(ply), ply).into_iter().zip(causes);
            fronts = parallel::try_map(passes, |(planes, causes)| self.pass(planes, causes, Listing::IfFew))?;
            if fronts.iter().all(Front::is_empty) && agendas.iter().all(Agendas::are_done) {
                return Ok(cycle.sides.into_iter().filter_map(|side| Some(side.mates?.scores)).collect());
            }
        }
        Err(mate_too_long(table))
    }

    /// See [`Results::by_exits`](super::Results::by_exits). That finishes a table with no cycle.
    pub(super) fn scores_by_exits(&self, exits: &Exits<'_, Plane>, no_move_draws: bool) -> Result<Plane> {
        let layout = Layout::of(exits.table);
        let mut scores = self.plane(layout, score::BITS)?;
        let seed_unit = |unit, scores: Part<'_>| {
            let moves = self.exit_moves(exits, unit, score_target)?;
            sweep_blocks(layout, unit, scores, |block, mut scores| {
                request_next_sources(&moves.usual, layout, block);
                lookahead::request_after(&scores, score::BITS * layout.strips_after(block));
                self.follow(&moves, block, block.shape.whole_grid(), &mut scores);
                dispatch!(self.kernel, simd => one_ply_earlier(simd, &mut scores, no_move_draws));
            });
            Ok(())
        };
        sweep_units(layout, by_unit(layout, scores.part()), seed_unit)?;
        Ok(scores)
    }

    /// Makes a side's won and lost positions open, and gives the others the score of a draw.
    fn open_side(&self, table: Table, mut scores: Plane, known: &Values) -> Result<SeededSide> {
        let layout = scores.layout;
        let step = table.moving_step(self.rules).expect("the mover of a cyclic table may move");
        let mut settled = Values::unwritten(&self.pool, layout)?;
        let mut may_win = self.plane(layout, 1)?;
        let mut may_lose = self.plane(layout, 1)?;
        let planes =
            [settled.lost.part(), settled.unwon.part(), may_win.part(), may_lose.part(), scores.part()];
        let open_unit = |unit, planes: [Part<'_>; 5]| {
            let quiet_moves = self.any_quiet_move(table, step, unit)?;
            Ok(sweep_blocks(layout, unit, planes, |block, planes| {
                let [mut lost, mut unwon, mut may_win, mut may_lose, mut scores] = planes;
                lost.fill(Strip::EMPTY);
                unwon.fill(Strip::FULL);
                self.kernel.complement(known.unwon.block(block), &mut may_win);
                may_lose.copy_from_slice(known.lost.block(block));
                dispatch!(self.kernel, simd => score_draws(simd, &may_win, &may_lose, &mut scores));
                block.shape.clear_padding(&mut may_win);
                block.shape.clear_padding(&mut may_lose);
                self.stuck(table, &quiet_moves, block, &may_lose)
            }))
        };
        let stuck = sweep_units(layout, by_unit(layout, planes), open_unit)?;
        let stuck: Vec<Stuck> = stuck.into_iter().flatten().collect();
        Ok(SeededSide {
            side: Side { table, values: settled, may_lose, mates: Some(Mates { may_win, scores }) },
            blocked: Stuck::gather(layout, &stuck, |stuck| &stuck.lost),
        })
    }
}

/// The longest win that has a score cannot be used: the loss before it would have the score of a draw.
pub fn mate_too_long(table: Table) -> Error {
    Shortage::MateTooLong { table, plies: score::MOST_PLIES }.into()
}

fn score_target<'a>(outcome: &Outcome<'a, Plane>) -> Option<Target<'a>> {
    match outcome {
        Outcome::Planes(scores) => Some(Target::Plane(scores)),
        Outcome::Lost => Some(Target::Full { width: score::BITS }),
        Outcome::Drawn => unreachable!("distances to mate are solved only without a limit"),
    }
}

/// Turns the best scores that a block's moves lead to into the scores of its own positions.
///
/// Inverting the bits exchanges wins and losses. What was a loss or a draw, with its top bit set,
/// then has 1 added: a win takes one move more than the loss that it leads to. A position with no
/// move has 0, and so becomes a loss in 0 plies, unless `no_move_draws`.
#[inline(always)]
fn one_ply_earlier<S: Simd>(simd: S, scores: &mut [Strip], no_move_draws: bool) {
    const TOP: usize = score::BITS - 1;
    for at in 0..scores.len() / score::BITS {
        let mut bits = Lanes::load_scores(simd, scores, at);
        if no_move_draws {
            let has_move = Lanes::greater(&bits, &Lanes::number(simd, 0));
            bits[TOP] = bits[TOP] | !has_move;
        }
        let mut carry = bits[TOP];
        for bit in &mut bits {
            let inverted = !*bit;
            *bit = inverted ^ carry;
            carry = inverted & carry;
        }
        Lanes::store_scores(&bits, scores, at);
    }
}

/// Gives the score of a draw to the positions that are neither won nor lost.
#[inline(always)]
fn score_draws<S: Simd>(simd: S, won: &[Strip], lost: &[Strip], scores: &mut [Strip]) {
    for (at, (won, lost)) in won.iter().zip(lost).enumerate() {
        let drawn = !(Lanes::load(simd, won) | Lanes::load(simd, lost));
        let mut held = Lanes::load_scores(simd, scores, at);
        drawn.replace(&mut held, &Lanes::number(simd, score::DRAW));
        Lanes::store_scores(&held, scores, at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{FullBoard, Rules};
    use crate::kernels::Kernel;

    /// Here every position is settled at ply 0, and no pass ever finds anything.
    #[test]
    fn a_table_that_is_blocked_throughout_is_finished() {
        let rules = Rules::TWELVE_UNLIMITED.with_full_board(FullBoard::Loss);
        let workspace = Workspace::new(rules, Kernel::chosen().unwrap(), Default::default());
        let full = |table, width| {
            let mut plane = workspace.plane(Layout::of(table), width).unwrap();
            plane.part().fill(Strip::FULL);
            plane
        };
        let table = Table::sliding(12, 12);
        let all_lost = Values { lost: full(table, 1), unwon: full(table, 1) };
        let exits = workspace.by_best_exits(&workspace.exits(table, &[&full(table, score::BITS)])).unwrap();
        let scores = &workspace.scores_of_cycle(table, vec![exits], &[&all_lost]).unwrap()[0];
        assert!(scores.layout.first_places().all(|place| scores.get(place) == score::of_mate_in(0)));
    }
}
