//! Values and DTZ. The ply at which a position is settled is its DTZ, and a move limit just stops
//! the iteration.

mod seed;

use super::Workspace;
use super::cycle::{Cycle, Side};
use super::exits::Fetch;
use super::front::{Front, Goal, Listing};
use super::marks::Marks;
use super::pass::{Causes, DueExits};
use super::stuck::Stuck;
use crate::error::Result;
use crate::game::Table;
use crate::parallel;
use crate::solve::profile::Stage;
use crate::storage::{DeepWins, Longest, is_deep};
use crate::tiles::{Layout, Strip, Values, sweep};

pub struct SolvedValues {
    pub table: Table,
    pub values: Values,
    pub distances: Distances,
}

/// What the plies of a cyclic table leave behind, besides its values.
#[derive(Default)]
pub struct Distances {
    pub longest_win: Option<Longest>,
    pub longest_loss: Option<Longest>,
    /// If asked for, the wins at each DTZ that is stored.
    pub deep_wins: Vec<DeepWins>,
}

/// Sees the values of the first table after each ply. The wins by an exit, which belong to ply 1,
/// already show at ply 0.
pub type Watch<'a> = &'a mut dyn FnMut(u16, &Values) -> Result<()>;

/// What one ply settled on one side.
#[derive(Default)]
struct Fronts {
    wins: Front,
    losses: Front,
}

/// What seeding leaves for ply 1 to settle on one side.
struct FirstPly {
    winning_exits: Front,
    /// The positions that have to take an exit, and have only losing ones.
    forced_out: Front,
}

impl Workspace {
    /// Solves `table`, and its pair if it has one.
    pub fn solve_values(
        &self,
        table: Table,
        keep_deep_wins: bool,
        fetch: Fetch<'_, Values>,
        watch: Watch<'_>,
    ) -> Result<Vec<SolvedValues>> {
        if table.is_cyclic(self.rules) {
            return self.solve_cycle(table, keep_deep_wins, fetch, watch);
        }
        let seeded = self.seed_values(table, fetch)?;
        let values = Values { lost: seeded.unsaved, unwon: seeded.unwon };
        Ok(vec![SolvedValues { table, values, distances: Distances::default() }])
    }

    fn solve_cycle(
        &self,
        table: Table,
        keep_deep_wins: bool,
        fetch: Fetch<'_, Values>,
        watch: Watch<'_>,
    ) -> Result<Vec<SolvedValues>> {
        let mut cycle = Cycle { sides: Vec::new() };
        let mut blocked = Vec::new();
        let mut first_ply = Vec::new();
        for table in table.with_its_pair(self.rules) {
            let seeded = self.seed_values(table, fetch)?;
            let layout = Layout::of(table);
            blocked.push(Stuck::gather(layout, &seeded.stuck, |stuck| &stuck.lost));
            let forced_out = Stuck::gather(layout, &seeded.stuck, |stuck| &stuck.forced_out);
            first_ply.push(FirstPly { winning_exits: seeded.winning_exits, forced_out });
            let mut lost = self.plane(layout, 1)?;
            self.stopwatch
                .time(Stage::Seeding, || sweep(layout, lost.part(), |_, mut lost| lost.fill(Strip::EMPTY)));
            let values = Values { lost, unwon: seeded.unwon };
            cycle.sides.push(Side { table, values, may_lose: seeded.unsaved, mates: None });
        }

        let mut distances: Vec<Distances> = cycle.indices().map(|_| Distances::default()).collect();
        let mut fronts: Vec<Fronts> = cycle.indices().map(|_| Fronts::default()).collect();
        for side in cycle.indices() {
            fronts[side].losses = self.settle_losses(&mut cycle, side, &blocked[side]);
        }
        for ply in 0.. {
            self.check_stop()?;
            watch(ply, &cycle.sides[0].values)?;
            let ran_dry =
                ply > 0 && fronts.iter().all(|fronts| fronts.wins.is_empty() && fronts.losses.is_empty());
            let is_last = ran_dry || Some(ply) == table.limit(self.rules);
            let mut next_fronts = Vec::new();
            if !is_last {
                let listing = if keep_deep_wins && is_deep(ply + 1) { Listing::All } else { Listing::IfFew };
                next_fronts = parallel::on_the_pool(|| self.ply(&mut cycle, ply + 1, &fronts, listing))?;
                // This empties the list, so only ply 1 finds anything in it.
                for (side, seeds) in first_ply.drain(..).enumerate() {
                    let layout = Layout::of(cycle.sides[side].table);
                    let forced_out = self.settle_losses(&mut cycle, side, &seeds.forced_out);
                    next_fronts[side].wins.absorb(layout, seeds.winning_exits);
                    next_fronts[side].losses.absorb(layout, forced_out);
                }
            }
            for (side, fronts) in std::mem::replace(&mut fronts, next_fronts).into_iter().enumerate() {
                distances[side].note(Layout::of(cycle.sides[side].table), ply, fronts, keep_deep_wins);
            }
            if is_last {
                break;
            }
        }
        for Side { values, .. } in &mut cycle.sides {
            values.lost.find_empty_blocks();
            values.unwon.find_empty_blocks();
        }
        let finish =
            |(side, distances): (Side, _)| SolvedValues { table: side.table, values: side.values, distances };
        Ok(cycle.sides.into_iter().zip(distances).map(finish).collect())
    }

    /// Settles one ply on every side, from what the ply `before` has settled.
    ///
    /// No pass may see what its own ply has settled, or a position would get too short a distance.
    /// Losses are found by reading `unwon`, so they go before the wins, which change it. A dense pass
    /// for wins reads `lost`, so at the odd plies, which have one, the [unusual](Goal::usual_at) losses
    /// are entered there only afterwards.
    fn ply(&self, cycle: &mut Cycle, ply: u16, before: &[Fronts], listing: Listing) -> Result<Vec<Fronts>> {
        let mut fronts: Vec<Fronts> = cycle.indices().map(|_| Fronts::default()).collect();
        let usual = Goal::usual_at(ply);
        for side in cycle.indices() {
            let front = &before[cycle.next(side)].wins;
            let mut planes = cycle.planes(side, Goal::Loss, ply);
            fronts[side].losses = if usual == Goal::Loss {
                self.pass(planes, Causes { front, exits: DueExits::None }, Listing::IfFew)?
            } else {
                // Not shown in `lost` until the end of this function.
                planes.marks.shown = None;
                self.pass_from_front(planes, front)
            };
        }
        for side in cycle.indices() {
            let front = &before[cycle.next(side)].losses;
            let planes = cycle.planes(side, Goal::Win, ply);
            fronts[side].wins = if usual == Goal::Win {
                self.pass(planes, Causes { front, exits: DueExits::None }, listing)?
            } else {
                self.pass_from_front(planes, front)
            };
        }
        if usual == Goal::Win {
            for (side, fronts) in cycle.sides.iter_mut().zip(&fronts) {
                fronts.losses.set_in(&mut side.values.lost);
            }
        }
        Ok(fronts)
    }

    fn settle_losses(&self, cycle: &mut Cycle, side: usize, losses: &Front) -> Front {
        let Side { table, values, may_lose, .. } = &mut cycle.sides[side];
        let marks =
            Marks { goal: Goal::Loss, open: may_lose.part(), shown: Some(values.lost.part()), scoring: None };
        self.settle_listed(*table, marks, losses)
    }
}

impl Distances {
    fn note(&mut self, layout: &Layout, plies: u16, Fronts { wins, losses }: Fronts, keep_deep_wins: bool) {
        let longest = |front: &Front| front.example(layout).map(|pieces| Longest { plies, pieces });
        self.longest_win = longest(&wins).or(self.longest_win);
        self.longest_loss = longest(&losses).or(self.longest_loss);
        if keep_deep_wins && is_deep(plies) && !wins.is_empty() {
            self.deep_wins.push(DeepWins { dtz: plies, by_unit: wins.into_lists() });
        }
    }
}
