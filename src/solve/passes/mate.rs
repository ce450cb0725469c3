//! Distances to mate of a sliding pair whose values are known.
//!
//! Mills now end the search at every ply, not only the first. So each position starts with the
//! score of its best mill, and a ply settles it by that mill or by a quiet move, whichever is due.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::front::{Front, Goal, Lists};
use super::moves::Target;
use super::side::{self, Side};
use super::sparse::Search;
use super::{Engine, Fetch};
use crate::error::{Error, Result};
use crate::game::Table;
use crate::kernels::{Kernel, Lanes, Mills, dispatch};
use crate::tiles::{Layout, Place, Plane, Spot, Strip, Values, score, sweep};

/// The mills still to come are listed once the open bits are down to one in this many.
const LISTED_SHARE: usize = 48;

/// What one side has left to do.
struct Pending {
    /// The open bits, until `mills` are listed.
    open_bits: usize,
    /// The open positions by the ply at which their best mill is due.
    mills: Option<BTreeMap<u16, Lists>>,
}

impl Engine {
    /// The scores of `table` and its pair.
    pub fn sliding_scores(
        &self,
        table: Table,
        values: Fetch<'_, Values>,
        scores: Fetch<'_, Plane>,
    ) -> Result<Vec<(Table, Plane)>> {
        let tables = table.solved_with();
        let seeded = tables.iter().map(|&table| self.seed_scores(table, values, scores));
        let (mut sides, mut pending): (Vec<Side>, Vec<Pending>) = seeded.collect::<Result<_>>()?;
        let mut fronts: Vec<Front> = tables.iter().map(|_| Front::default()).collect();
        for ply in 0..=score::MOST_PLIES {
            self.check_stop()?;
            let goal = if ply % 2 == 1 { Goal::Win } else { Goal::Loss };
            let before = std::mem::take(&mut fronts);
            for (side, pending) in pending.iter_mut().enumerate() {
                let (layout, next) = (Layout::of(tables[side]), side::next(&sides, side));
                if ply > 0
                    && pending.mills.is_none()
                    && pending.open_bits <= layout.strips() * 512 / LISTED_SHARE
                {
                    pending.mills = Some(self.list_mills(&sides[side], ply));
                }
                let due = pending.mills.as_mut().map(|mills| mills.remove(&ply).unwrap_or_default());
                let thin = before[next].is_thin(layout, goal, self.rules.flies(tables[side].mover, 0));
                fronts.push(if let Some(due) = due.filter(|_| thin) {
                    let search =
                        Search { goal, open: sides[side].open(goal), next_unwon: &sides[next].values.unwon };
                    let found = self.sparse_search(&search, &before[next].spots, &due);
                    self.settle(sides[side].ledger(goal, ply), &found)
                } else {
                    let (ledger, target) = side::ledger_and_target(&mut sides, side, goal, ply);
                    let front = self.dense_pass(
                        ledger,
                        if ply == 0 { Target::Full(1) } else { Target::Plane(target) },
                        false,
                    )?;
                    pending.open_bits -= front.bits;
                    front
                });
            }
            if fronts.iter().all(Front::is_empty)
                && pending.iter().all(|side| side.mills.as_ref().is_some_and(BTreeMap::is_empty))
            {
                return Ok(tables
                    .into_iter()
                    .zip(sides.into_iter().filter_map(|side| side.scores))
                    .collect());
            }
        }
        Err(Error::NoRoom(format!(
            "table {table} has a mate longer than the {} plies that DTM can hold",
            score::MOST_PLIES
        )))
    }

    fn seed_scores(
        &self,
        table: Table,
        values: Fetch<'_, Values>,
        scores: Fetch<'_, Plane>,
    ) -> Result<(Side, Pending)> {
        let layout = Layout::of(table);
        let removal = self.removal(table.after_removal().map(scores).transpose()?.as_deref(), score::BITS)?;
        let mut scores = self.plane(layout, score::BITS)?;
        let mills = |unit| self.moves(layout, unit, Mills::Only, removal.target());
        sweep(layout, [&mut scores], mills, |mills, block, [scores]| {
            self.reach(mills, block, None, scores);
            one_ply_earlier(self.kernel, scores);
        })?;
        drop(removal);

        let outcome = values(table)?;
        let [mut lost, mut unwon] = [self.plane(layout, 1)?, self.plane(layout, 1)?];
        let [mut may_win, mut may_lose] = [self.plane(layout, 1)?, self.plane(layout, 1)?];
        let planes = [&mut lost, &mut unwon, &mut may_win, &mut may_lose, &mut scores];
        let open_bits = sweep(
            layout,
            planes,
            |_| Ok(()),
            |(), block, [lost, unwon, may_win, may_lose, scores]| {
                lost.fill(Strip::EMPTY);
                unwon.fill(Strip::FULL);
                dispatch!(self.kernel, simd => for at in 0..lost.len() {
                    let lost = Lanes::load(simd, &outcome.lost.block(block)[at]);
                    let unwon = Lanes::load(simd, &outcome.unwon.block(block)[at]);
                    (may_win[at], may_lose[at]) = ((!unwon).strip(), lost.strip());
                    let mut held = Lanes::load_scores(simd, scores, at);
                    (unwon & !lost).replace(&mut held, &Lanes::number(simd, score::DRAW));
                    Lanes::store_scores(&held, scores, at);
                });
                block.shape.clear_padding(may_win);
                block.shape.clear_padding(may_lose);
                self.kernel.count(may_win) + self.kernel.count(may_lose)
            },
        )?;
        let side = Side { values: Values { lost, unwon }, may_win, may_lose, scores: Some(scores) };
        Ok((side, Pending { open_bits: open_bits.iter().flatten().sum(), mills: None }))
    }

    fn list_mills(&self, side: &Side, from_ply: u16) -> BTreeMap<u16, Lists> {
        let Some(scores) = &side.scores else { return BTreeMap::new() };
        let layout = scores.layout;
        let by_unit = layout.units.par_iter().map(|unit| {
            let mut by_ply: Vec<Vec<Spot>> = vec![Vec::new(); usize::from(score::MOST_PLIES) + 1];
            for block in layout.blocks_of(unit) {
                for (open, parity) in [(&side.may_win, 1), (&side.may_lose, 0)] {
                    for spot in self.kernel.list(block, open.block(block)) {
                        let (_, due) = score::meaning(scores.get(Place { block, spot }));
                        if let Some(ply) = due.filter(|&ply| ply >= from_ply && ply % 2 == parity) {
                            by_ply[usize::from(ply)].push(spot);
                        }
                    }
                }
            }
            by_ply
        });
        let mut mills = BTreeMap::new();
        for (unit, by_ply) in by_unit.collect::<Vec<_>>().into_iter().enumerate() {
            for (ply, spots) in (0..).zip(by_ply).filter(|(_, spots)| !spots.is_empty()) {
                mills.entry(ply).or_insert_with(|| vec![Vec::new(); layout.units.len()])[unit] = spots;
            }
        }
        mills
    }
}

/// Turns the best scores that a block's moves lead to into the scores of its own positions.
/// Inverting exchanges wins and losses, and a win then counts one more move.
pub fn one_ply_earlier(kernel: Kernel, scores: &mut [Strip]) {
    dispatch!(kernel, simd => for at in 0..scores.len() / score::BITS {
        let mut bits = Lanes::load_scores(simd, scores, at);
        let mut carry = bits[score::BITS - 1];
        for bit in &mut bits {
            (*bit, carry) = (!*bit ^ carry, !*bit & carry);
        }
        Lanes::store_scores(&bits, scores, at);
    });
}
