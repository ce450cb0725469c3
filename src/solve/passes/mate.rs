//! Distances to mate, as the scores of `tiles/score.rs`.
//!
//! For values, an exit settles a position at ply 1 or never. Here it may do so at any ply, since the
//! mate behind it has a distance of its own. So each position starts with the score of its best exit,
//! and a ply settles it by that exit or by a quiet move: a win by whichever comes first, and a loss by
//! whichever comes last.

use super::Workspace;
use super::cycle::{Cycle, Mates, Side};
use super::exits::{Fetch, Outcome};
use super::front::{Front, Goal, Listing};
use super::moves::Target;
use super::pass::{Causes, DueExits};
use super::reach::request_next_sources;
use super::stuck::Stuck;
use crate::error::{Error, Result};
use crate::game::Table;
use crate::kernels::{Lanes, Simd, dispatch};
use crate::parallel;
use crate::solve::profile::Stage;
use crate::tiles::{Layout, Place, Plane, Strip, Unit, Values, by_unit, score, sweep_units};

/// A unit's exits are listed once it has at most this many open bits for each of its strips. That is
/// about when its fronts become thin enough for sparse passes.
const FEW_OPEN_BITS: usize = 12;

pub struct SolvedScores {
    pub table: Table,
    pub scores: Plane,
}

/// The exits that are still to come due in one unit.
enum Agenda {
    /// They are too many to list while the unit has so many open bits. Dense passes find them.
    Unlisted { open_bits: usize },
    /// The open positions by the ply at which their best exit is due.
    Listed { by_ply: Vec<Vec<Place<'static>>> },
}

/// A side as seeding leaves it.
struct SeededSide {
    side: Side,
    /// The losses of ply 0.
    blocked: Front,
}

impl Workspace {
    /// The scores of `table`, and of its pair if it has one. Only a cyclic table needs its `values`.
    pub fn solve_scores(
        &self,
        table: Table,
        values: Fetch<'_, Values>,
        fetch: Fetch<'_, Plane>,
    ) -> Result<Vec<SolvedScores>> {
        if !table.is_cyclic(self.rules) {
            return Ok(vec![SolvedScores { table, scores: self.scores_of_best_exits(table, fetch)? }]);
        }
        let mut cycle = Cycle { sides: Vec::new() };
        let mut agendas = Vec::new();
        let mut fronts = Vec::new();
        for table in table.with_its_pair(self.rules) {
            let scores = self.scores_of_best_exits(table, fetch)?;
            let SeededSide { mut side, blocked } = self.open_side(table, scores, &*values(table)?)?;
            fronts.push(self.settle_listed(table, side.planes(Goal::Loss, 0).marks, &blocked));
            agendas.push(self.unlisted_agendas(&side));
            cycle.sides.push(side);
        }

        for ply in 1..=score::MOST_PLIES {
            self.check_stop()?;
            let before = std::mem::take(&mut fronts);
            for side in cycle.indices() {
                let front = &before[cycle.next(side)];
                fronts.push(self.mate_pass(&mut cycle, side, ply, front, &mut agendas[side])?);
            }
            if fronts.iter().all(Front::is_empty) && agendas.iter().flatten().all(Agenda::is_done) {
                let finish =
                    |side: Side| Some(SolvedScores { table: side.table, scores: side.mates?.scores });
                return Ok(cycle.sides.into_iter().filter_map(finish).collect());
            }
        }
        Err(mate_too_long(table))
    }

    /// The score that each position would have if it had to take an exit.
    fn scores_of_best_exits(&self, table: Table, fetch: Fetch<'_, Plane>) -> Result<Plane> {
        let layout = Layout::of(table);
        let is_cyclic = table.is_cyclic(self.rules);
        let no_move_draws = !is_cyclic && self.rules.blocked_draws();
        let exits = self.exits(table, fetch)?;
        let mut scores = self.plane(layout, score::BITS)?;
        let prepare = |unit| self.exit_moves(&exits, unit, score_target);
        self.stopwatch.time(if is_cyclic { Stage::Seeding } else { Stage::Placing }, || {
            sweep_units(layout, by_unit(layout, scores.part()), prepare, |moves, block, mut scores| {
                request_next_sources(moves, layout, block);
                self.reach(moves, block, block.shape.whole_grid(), &mut scores);
                dispatch!(self.kernel, simd => one_ply_earlier(simd, &mut scores, no_move_draws));
            })
        })?;
        Ok(scores)
    }

    /// Makes a side's won and lost positions open, and gives the others the score of a draw.
    fn open_side(&self, table: Table, mut scores: Plane, known: &Values) -> Result<SeededSide> {
        let layout = scores.layout;
        let step = table.moving_step(self.rules).expect("the mover of a cyclic table may move");
        let mut settled = Values::unwritten(&self.planes, layout)?;
        let mut may_win = self.plane(layout, 1)?;
        let mut may_lose = self.plane(layout, 1)?;
        let planes =
            [settled.lost.part(), settled.unwon.part(), may_win.part(), may_lose.part(), scores.part()];
        let prepare = |unit| self.any_quiet_move(table, step, unit);
        let mut stuck = self.stopwatch.time(Stage::Seeding, || {
            sweep_units(layout, by_unit(layout, planes), prepare, |quiet_moves, block, planes| {
                let [mut lost, mut unwon, mut may_win, mut may_lose, mut scores] = planes;
                lost.fill(Strip::EMPTY);
                unwon.fill(Strip::FULL);
                self.kernel.complement(known.unwon.block(block), &mut may_win);
                may_lose.copy_from_slice(known.lost.block(block));
                dispatch!(self.kernel, simd => score_draws(simd, &may_win, &may_lose, &mut scores));
                block.shape.clear_padding(&mut may_win);
                block.shape.clear_padding(&mut may_lose);
                self.stuck(table, quiet_moves, block, &may_lose)
            })
        })?;
        Ok(SeededSide {
            side: Side { table, values: settled, may_lose, mates: Some(Mates { may_win, scores }) },
            blocked: Stuck::gather(&mut stuck, |stuck| &mut stuck.lost),
        })
    }

    /// By unit. From here on only dense passes settle positions in an unlisted unit, and they count them.
    fn unlisted_agendas(&self, side: &Side) -> Vec<Agenda> {
        let layout = Layout::of(side.table);
        let open_planes = [&side.mates().may_win, &side.may_lose];
        let open_in =
            |block| open_planes.iter().map(|plane| self.kernel.count(plane.block(block))).sum::<usize>();
        parallel::map(&layout.units, |unit| Agenda::Unlisted {
            open_bits: layout.blocks_of(unit).iter().map(open_in).sum(),
        })
    }

    fn mate_pass(
        &self,
        cycle: &mut Cycle,
        side: usize,
        ply: u16,
        front: &Front,
        agendas: &mut [Agenda],
    ) -> Result<Front> {
        let layout = Layout::of(cycle.sides[side].table);
        self.list_short_agendas(&cycle.sides[side], ply, agendas);
        let due: Vec<_> = agendas.iter_mut().map(|agenda| agenda.take_due(ply)).collect();
        let causes = Causes { front, exits: DueExits::Listed(&due) };
        let settled = self.pass(cycle.planes(side, Goal::usual_at(ply), ply), causes, Listing::IfFew)?;
        for (unit, agenda) in layout.units.iter().zip(agendas) {
            if let Agenda::Unlisted { open_bits } = agenda {
                *open_bits -=
                    layout.blocks_of(unit).iter().map(|block| settled.in_block(block).bits).sum::<usize>();
            }
        }
        Ok(settled)
    }

    /// Lists the exits of the units that have few positions left open.
    fn list_short_agendas(&self, side: &Side, from_ply: u16, agendas: &mut [Agenda]) {
        let layout = Layout::of(side.table);
        let is_short = |agenda: &Agenda, unit: &Unit| match *agenda {
            Agenda::Unlisted { open_bits } => open_bits <= unit.strips.len() * FEW_OPEN_BITS,
            Agenda::Listed { .. } => false,
        };
        let short: Vec<_> =
            agendas.iter_mut().zip(&layout.units).filter(|(agenda, unit)| is_short(agenda, unit)).collect();
        if !short.is_empty() {
            self.stopwatch.time(Stage::ListingExits, || {
                parallel::for_each(short, |(agenda, unit)| {
                    *agenda = self.listed_agenda(side, unit, from_ply)
                });
            });
        }
    }

    fn listed_agenda(&self, side: &Side, unit: &Unit, from_ply: u16) -> Agenda {
        let Mates { may_win, scores } = side.mates();
        let mut by_ply: Vec<Vec<Place<'static>>> = Vec::new();
        for block in scores.layout.blocks_of(unit) {
            for (goal, open) in [(Goal::Win, may_win), (Goal::Loss, &side.may_lose)] {
                for spot in self.kernel.list(block, open.block(block)) {
                    let place = Place { block, spot };
                    // A win's exit may well lose, and a loss's exit may lose too soon to matter.
                    let matters = |&ply: &u16| ply >= from_ply && Goal::usual_at(ply) == goal;
                    if let Some(ply) =
                        score::plies_to_mate(scores.get(place)).filter(matters).map(usize::from)
                    {
                        by_ply.resize(by_ply.len().max(ply + 1), Vec::new());
                        by_ply[ply].push(place);
                    }
                }
            }
        }
        Agenda::Listed { by_ply }
    }
}

impl Agenda {
    fn take_due(&mut self, ply: u16) -> Option<Vec<Place<'static>>> {
        let Agenda::Listed { by_ply } = self else { return None };
        Some(by_ply.get_mut(usize::from(ply)).map(std::mem::take).unwrap_or_default())
    }

    fn is_done(&self) -> bool {
        matches!(self, Agenda::Listed { by_ply } if by_ply.iter().all(Vec::is_empty))
    }
}

/// The longest win that has a score cannot be used: the loss before it would have the score of a draw.
pub fn mate_too_long(table: Table) -> Error {
    let most = score::MOST_PLIES;
    Error::NoRoom(format!("table {table} has a mate of {most} plies or more, which DTM cannot hold"))
}

fn score_target(outcome: &Outcome<Plane>) -> Option<Target<'_>> {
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
    use std::sync::Arc;

    use super::*;
    use crate::game::{FullBoard, Rules};
    use crate::kernels::Kernel;

    /// Here every position is settled at ply 0, and no pass ever finds anything.
    #[test]
    fn a_table_that_is_blocked_throughout_is_finished() {
        let rules = Rules::MORABARABA.with_full_board(FullBoard::Loss);
        let workspace = Workspace::new(rules, Kernel::chosen().unwrap(), Arc::default());
        let full = |table, width| {
            let mut plane = workspace.plane(Layout::of(table), width).unwrap();
            plane.part().fill(Strip::FULL);
            plane
        };
        let mut all_lost = |table| Ok(Arc::new(Values { lost: full(table, 1), unwon: full(table, 1) }));
        let mut inputs = |table| Ok(Arc::new(full(table, score::BITS)));
        let solved = workspace.solve_scores(Table::sliding(12, 12), &mut all_lost, &mut inputs).unwrap();
        let scores = &solved[0].scores;
        assert!(scores.layout.first_places().all(|place| scores.get(place) == score::of_mate_in(0)));
    }
}
