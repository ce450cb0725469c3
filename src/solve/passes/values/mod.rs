//! Values and DTZ. The ply at which a position is settled is its DTZ, and a move limit just stops
//! the iteration.

mod seed;

pub use seed::{Seeded, Seeds};

use super::Workspace;
use super::cycle::{Cycle, Side};
use super::front::{Front, Goal, Listing};
use super::pass::{Causes, DueExits};
use super::stuck::Stuck;
use crate::error::Result;
use crate::parallel;
use crate::storage::{DeepWins, Longest, is_deep};
use crate::tiles::{Layout, Strip, Values, sweep};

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
pub type Watch<'a> = &'a mut dyn FnMut(u16, &Values);

/// What one ply settled on one side.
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
    /// Solves a cyclic table, with its pair if it has one.
    pub fn values_of_cycle(
        &self,
        sides: Vec<Seeded>,
        keep_deep_wins: bool,
        watch: Watch<'_>,
    ) -> Result<Vec<(Values, Distances)>> {
        let limit = sides[0].table.limit(self.rules);
        let mut cycle = Cycle { sides: Vec::new() };
        let mut blocked = Vec::new();
        let mut first_ply = Vec::new();
        for Seeded { table, unwon, unsaved, winning_exits, stuck } in sides {
            let layout = Layout::of(table);
            blocked.push(Stuck::gather(layout, &stuck, |stuck| &stuck.lost));
            let forced_out = Stuck::gather(layout, &stuck, |stuck| &stuck.forced_out);
            first_ply.push(FirstPly { winning_exits, forced_out });
            let mut lost = self.plane(layout, 1)?;
            sweep(layout, lost.part(), |_, mut lost| lost.fill(Strip::EMPTY));
            cycle.sides.push(Side { table, values: Values { lost, unwon }, may_lose: unsaved, mates: None });
        }

        let mut distances: Vec<Distances> = cycle.indices().map(|_| Distances::default()).collect();
        let mut fronts = Vec::new();
        for (side, blocked) in cycle.sides.iter_mut().zip(&blocked) {
            fronts.push(Fronts { wins: Front::default(), losses: self.settle(side, Goal::Loss, blocked) });
        }
        let mut first_ply = Some(first_ply);
        for ply in 0.. {
            self.stop.check()?;
            watch(ply, &cycle.sides[0].values);
            let ran_dry = ply > 0 && fronts.iter().all(Fronts::are_empty);
            let is_last = ran_dry || Some(ply) == limit;
            let listing = if keep_deep_wins && is_deep(ply + 1) { Listing::All } else { Listing::IfFew };
            let next_fronts = match first_ply.take() {
                _ if is_last => Vec::new(),
                Some(seeds) => self.first_ply(&mut cycle, &fronts, seeds)?,
                None => parallel::on_the_pool(|| self.ply(&mut cycle, ply + 1, &fronts, listing))?,
            };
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
        Ok(cycle.sides.into_iter().map(|side| side.values).zip(distances).collect())
    }

    /// Ply 1 is a ply like any other, and settles what seeding has left for it too.
    fn first_ply(&self, cycle: &mut Cycle, before: &[Fronts], seeds: Vec<FirstPly>) -> Result<Vec<Fronts>> {
        let by_quiet_moves = self.ply(cycle, 1, before, Listing::IfFew)?;
        let add_seeds = |((side, fronts), seeds): ((&mut Side, Fronts), FirstPly)| Fronts {
            wins: fronts.wins.joined(seeds.winning_exits),
            losses: fronts.losses.joined(self.settle(side, Goal::Loss, &seeds.forced_out)),
        };
        Ok(cycle.sides.iter_mut().zip(by_quiet_moves).zip(seeds).map(add_seeds).collect())
    }

    /// Settles one ply on every side, from what the ply `before` has settled.
    ///
    /// No pass may see what its own ply has settled, or a position would get too short a distance.
    /// The passes for one goal never read what they write. But each goal reads what the other writes,
    /// so the few positions of the [unusual](Goal::usual_at) one are found first, and settled last.
    fn ply(&self, cycle: &mut Cycle, ply: u16, before: &[Fronts], listing: Listing) -> Result<Vec<Fronts>> {
        let usual = Goal::usual_at(ply);
        let unusual = usual.opposite();
        let listing = if usual == Goal::Win { listing } else { Listing::IfFew };
        // For each side, the front of the next that leads it to a goal.
        let causes = |goal: Goal| before.iter().rev().map(move |fronts| fronts.of(goal.opposite()));

        let passes = cycle.passes(unusual, ply).into_iter().zip(causes(unusual));
        let found: Vec<Front> = passes.map(|(planes, front)| self.find_from(planes, front)).collect();

        let passes = cycle.passes(usual, ply).into_iter().zip(causes(usual));
        let settled = parallel::try_map(passes, |(planes, front)| {
            self.pass(planes, Causes { front, exits: DueExits::None }, listing)
        })?;

        let finish = |((side, found), settled): ((&mut Side, Front), Front)| match usual {
            Goal::Win => Fronts { wins: settled, losses: self.settle(side, Goal::Loss, &found) },
            Goal::Loss => Fronts { wins: self.settle(side, Goal::Win, &found), losses: settled },
        };
        Ok(cycle.sides.iter_mut().zip(found).zip(settled).map(finish).collect())
    }

    fn settle(&self, side: &mut Side, goal: Goal, listed: &Front) -> Front {
        let planes = side.planes(goal, 0);
        self.settle_listed(planes.table, planes.marks, listed)
    }
}

impl Fronts {
    fn of(&self, goal: Goal) -> &Front {
        if goal == Goal::Win { &self.wins } else { &self.losses }
    }

    fn are_empty(&self) -> bool {
        self.wins.is_empty() && self.losses.is_empty()
    }
}

impl Distances {
    fn note(&mut self, layout: &Layout, plies: u16, Fronts { wins, losses }: Fronts, keep_deep_wins: bool) {
        let longest = |front: &Front| front.example(layout).map(|pieces| Longest { plies, pieces });
        self.longest_win = longest(&wins).or(self.longest_win);
        self.longest_loss = longest(&losses).or(self.longest_loss);
        if keep_deep_wins && is_deep(plies) && !wins.is_empty() {
            self.deep_wins.push(DeepWins { dtz: plies, by_unit: wins.into_units() });
        }
    }
}
