//! Values and DTZ of a sliding pair, ply by ply.

use super::front::{Front, Goal, Lists};
use super::moves::Target;
use super::seed::Seeds;
use super::side::{self, Side};
use super::sparse::Search;
use super::{Engine, Fetch};
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Longest, is_deep};
use crate::tiles::{Layout, Values};

/// What the plies of a sliding table leave behind, besides its values.
#[derive(Default)]
pub struct Distances {
    pub longest_win: Option<Longest>,
    pub longest_loss: Option<Longest>,
    /// If asked for, the wins at each DTZ that is stored.
    pub deep_wins: Vec<(u16, Lists)>,
}

/// What one ply settled in one table.
struct Fronts {
    wins: Front,
    losses: Front,
}

impl Engine {
    /// Solves `table` and its pair. `watch` sees the values of `table` after each ply, where the
    /// winning mills of ply 1 already show at ply 0.
    pub fn sliding_values(
        &self,
        table: Table,
        keep_deep_wins: bool,
        fetch: Fetch<'_, Values>,
        watch: &mut dyn FnMut(u16, &Values) -> Result<()>,
    ) -> Result<Vec<(Table, Values, Distances)>> {
        let tables = table.solved_with();
        let seeded = tables.iter().map(|&table| self.seed(table, fetch));
        let (mut sides, mut seeds): (Vec<Side>, Vec<Seeds>) = seeded.collect::<Result<_>>()?;
        let mut distances: Vec<Distances> = tables.iter().map(|_| Distances::default()).collect();
        let blocked = sides.iter_mut().zip(&mut seeds).map(|(side, seeds)| Fronts {
            wins: Front::none(),
            losses: self.settle(side.ledger(Goal::Loss, 0), &[std::mem::take(&mut seeds.blocked)]),
        });
        let mut fronts: Vec<Fronts> = blocked.collect();
        for ply in 0.. {
            self.check_stop()?;
            watch(ply, &sides[0].values)?;
            let ran_dry =
                ply > 0 && fronts.iter().all(|front| front.wins.is_empty() && front.losses.is_empty());
            let mut next_fronts = Vec::new();
            if !ran_dry && Some(ply) != self.rules.limit() {
                next_fronts = self.ply(ply + 1, &mut sides, &fronts, keep_deep_wins && is_deep(ply + 1))?;
                // Only the first ply finds any seeds left.
                for ((side, fronts), seeds) in sides.iter_mut().zip(&mut next_fronts).zip(seeds.drain(..)) {
                    fronts.wins.absorb(seeds.winning_mills);
                    fronts.losses.absorb(self.settle(side.ledger(Goal::Loss, 1), &[seeds.only_losing_mills]));
                }
            }
            for ((&table, distances), fronts) in tables.iter().zip(&mut distances).zip(fronts) {
                distances.note(Layout::of(table), ply, fronts, keep_deep_wins);
            }
            fronts = next_fronts;
            if fronts.is_empty() {
                break;
            }
        }
        Ok(tables
            .into_iter()
            .zip(sides)
            .zip(distances)
            .map(|((table, side), distances)| (table, side.values, distances))
            .collect())
    }

    /// Wins come at odd plies and losses at even ones, but for the few that go back to a forced
    /// losing mill. Those are found first and settled last, so that no pass sees its own ply.
    fn ply(&self, ply: u16, sides: &mut [Side], before: &[Fronts], list_wins: bool) -> Result<Vec<Fronts>> {
        let cause = |sides: &[Side], side: usize, goal: Goal| match goal {
            Goal::Win => &before[side::next(sides, side)].losses,
            Goal::Loss => &before[side::next(sides, side)].wins,
        };
        let search = |sides: &[Side], side: usize, goal: Goal| {
            let (open, next_unwon) = (sides[side].open(goal), &sides[side::next(sides, side)].values.unwon);
            self.sparse_search(&Search { goal, open, next_unwon }, &cause(sides, side, goal).spots, &[])
        };
        let (usual, rare) = if ply % 2 == 1 { (Goal::Win, Goal::Loss) } else { (Goal::Loss, Goal::Win) };
        let rare_found: Vec<_> = (0..sides.len()).map(|side| search(sides, side, rare)).collect();
        let mut usual_fronts = Vec::new();
        for side in 0..sides.len() {
            let layout = sides[side].may_win.layout;
            usual_fronts.push(
                if cause(sides, side, usual).is_thin(layout, usual, self.rules.flies(layout.counts[0], 0)) {
                    let found = search(sides, side, usual);
                    self.settle(sides[side].ledger(usual, ply), &found)
                } else {
                    let (ledger, target) = side::ledger_and_target(sides, side, usual, ply);
                    self.dense_pass(ledger, Target::Plane(target), list_wins && usual == Goal::Win)?
                },
            );
        }
        let both = sides.iter_mut().zip(usual_fronts).zip(rare_found).map(|((side, usual_front), found)| {
            let rare_front = self.settle(side.ledger(rare, ply), &found);
            let (wins, losses) =
                if usual == Goal::Win { (usual_front, rare_front) } else { (rare_front, usual_front) };
            Fronts { wins, losses }
        });
        Ok(both.collect())
    }
}

impl Distances {
    fn note(&mut self, layout: &Layout, plies: u16, Fronts { wins, losses }: Fronts, keep_deep_wins: bool) {
        let longest = |front: &Front| front.example(layout).map(|pieces| Longest { plies, pieces });
        self.longest_win = longest(&wins).or(self.longest_win);
        self.longest_loss = longest(&losses).or(self.longest_loss);
        if keep_deep_wins && is_deep(plies) && !wins.is_empty() {
            self.deep_wins.push((plies, wins.spots));
        }
    }
}
