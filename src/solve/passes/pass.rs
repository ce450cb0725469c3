//! One pass: the wins, or the losses, of one side at one ply.
//!
//! The quiet moves of a unit all lead to its counterpart in the next table, and no other unit's do. So
//! each unit is passed over by itself, in whichever way is cheaper there.
//!
//! A *dense* pass costs the same however little it finds. A *sparse* pass costs in proportion to
//! what the ply before has settled. A win needs only one move, so for wins the two can share a unit:
//! the dense pass takes the moves into some blocks, and the sparse one those into the others.

use super::Workspace;
use super::cycle::PassPlanes;
use super::front::{Front, Goal, Listing};
use super::marks::Marks;
use super::moves::Steps;
use super::sparse::{Retreat, Start};
use crate::error::Result;
use crate::game::{StepKind, Table};
use crate::kernels::dispatch;
use crate::parallel;
use crate::tiles::{
    Block, BundleList, Layout, Place, Plane, Split, Unit, UnitList, UnitPart, by_unit, sweep_bundles,
    sweep_units,
};

/// A side that flies has about this many times the moves, but its dense pass costs more too.
const FLYING_FACTOR: f32 = 3.0;

/// A win is mostly the cost of settling it, and writing its score takes nine more cache lines.
const SCORING_FACTOR: f32 = 2.0;

/// Once a unit has a dense pass, the moves into one more block add only this share of its usual cost.
const BESIDE_DENSE_FACTOR: f32 = 0.7;

/// Finding the moves into a block costs as much as following them for this many strips.
const STRIPS_FOR_ANY_BLOCK: usize = 10;

/// Why positions may reach the goal at this ply.
#[derive(Clone, Copy)]
pub struct Causes<'a> {
    /// What the ply before settled on the next side: losses when looking for wins, and wins for losses.
    pub front: &'a Front,
    pub exits: DueExits<'a>,
}

/// The positions whose best exit is due at this ply, which only distances to mate have.
#[derive(Clone, Copy)]
pub enum DueExits<'a> {
    None,
    /// By unit. Where a unit has no list, only a dense pass can find them.
    Listed(&'a [Option<Vec<Place<'static>>>]),
}

/// How one unit is passed over.
struct Tactic<'a> {
    /// What the sparse pass goes back from.
    start: Start<'a>,
    /// If there is a dense pass, the next side's blocks that it leaves out, by number.
    dense_without: Option<Vec<bool>>,
}

impl Workspace {
    /// Settles the open positions that reach the goal: wins that have a quiet move to `lost`, or
    /// losses that have none to `unwon`.
    pub(super) fn pass(&self, planes: PassPlanes<'_>, causes: Causes<'_>, listing: Listing) -> Result<Front> {
        let PassPlanes { table, marks, next } = planes;
        let layout = Layout::of(table);
        let retreat = self.retreat(table, marks.goal, next);
        let density = sparse_density(retreat.steps, &marks);
        let pass_over = |unit, (marks, tactic): (Marks<'_>, Tactic<'_>)| {
            let found = retreat.find(unit, &marks.open, &tactic.start);
            match &tactic.dense_without {
                Some(left_out) => self.dense_pass(&retreat, unit, marks, left_out, &found, listing),
                None => Ok(self.settle_in_unit(layout, unit, marks, &found)),
            }
        };

        let mut starts = starts_by_unit(layout, causes.front);
        let units = by_unit(layout, marks).into_iter().map(|UnitPart { number, unit, planes }| {
            let start = std::mem::take(&mut starts[number]);
            let tactic = Tactic::new(layout, number, start, planes.goal, causes, density);
            UnitPart { number, unit, planes: (planes, tactic) }
        });
        // Dense passes take memory for their sheets, so only a few are under way at once.
        let (dense, sparse): (Vec<_>, Vec<_>) = units.partition(|part| part.planes.1.dense_without.is_some());
        let (settled, sparsely) = parallel::join(
            || sweep_units(layout, dense, pass_over),
            || parallel::map(sparse, |part| (part.number, pass_over(part.unit, part.planes))),
        );
        let mut settled = settled?;
        for (number, list) in sparsely {
            settled[number] = list?;
        }
        Ok(Front::new(settled))
    }

    /// What a [`pass`](Self::pass) would settle, from a front that is listed in full. It changes nothing.
    pub(super) fn find_from(&self, planes: PassPlanes<'_>, front: &Front) -> Front {
        if front.is_empty() {
            return Front::default();
        }
        let PassPlanes { table, marks, next } = planes;
        let layout = Layout::of(table);
        let retreat = self.retreat(table, marks.goal, next);
        Front::new(parallel::map(layout.units.iter().zip(starts_by_unit(layout, front)), |(unit, start)| {
            retreat.find(unit, &marks.open[unit.strips.clone()], &start)
        }))
    }

    /// Settles those of the listed positions that are open, without looking at their moves.
    pub(super) fn settle_listed(&self, table: Table, mut marks: Marks<'_>, listed: &Front) -> Front {
        let layout = Layout::of(table);
        let units = layout.units.iter().zip(listed.units());
        let parts = units.map(|(unit, list)| (unit, marks.split_off(unit.strips.len()), list));
        Front::new(parallel::map(parts, |(unit, marks, list)| self.settle_in_unit(layout, unit, marks, list)))
    }

    fn settle_in_unit(
        &self,
        layout: &'static Layout,
        unit: &Unit,
        marks: Marks<'_>,
        list: &UnitList,
    ) -> UnitList {
        if list.is_empty() {
            return UnitList::default();
        }
        let settle = |blocks, marks| dispatch!(self.kernel, _simd => settle_in_bundle(blocks, marks, list));
        UnitList::of_bundles(unit, sweep_bundles(layout, unit, marks, settle))
    }

    fn retreat<'a>(&self, table: Table, goal: Goal, next: &'a Plane) -> Retreat<'a> {
        let step = table.moving_step(self.rules).expect("the mover of a cyclic table may move");
        let steps = Steps::without_removal(table, step);
        let (spokes, safe_mills) = (self.rules.spokes(), self.rules.safe_mills());
        Retreat { kernel: self.kernel, steps, spokes, safe_mills, goal, next }
    }
}

impl<'a> Tactic<'a> {
    fn new(
        layout: &Layout,
        number: usize,
        mut start: Start<'a>,
        goal: Goal,
        causes: Causes<'a>,
        density: f32,
    ) -> Tactic<'a> {
        let unit = &layout.units[number];
        let due = match causes.exits {
            DueExits::None => Some(&[][..]),
            DueExits::Listed(by_unit) => by_unit[number].as_deref(),
        };
        let is_few = start.front.iter().all(|(block, _)| causes.front.lists(block))
            && start.positions() as f32 <= density * unit.strips.len() as f32;
        if let Some(due) = due.filter(|_| is_few) {
            return Tactic { start: Start { due, ..start }, dense_without: None };
        }
        if goal == Goal::Loss {
            return Tactic { start: Start::default(), dense_without: Some(Vec::new()) };
        }
        // Moves to the losses of earlier plies have been followed, so only the front's blocks matter.
        let mut left_out = vec![true; layout.recoloured().blocks.len()];
        start.front.retain(|&(block, spots)| {
            let most = BESIDE_DENSE_FACTOR * density * (block.shape.strips() + STRIPS_FOR_ANY_BLOCK) as f32;
            let is_sparse = is_few || causes.front.lists(block) && spots.len() as f32 <= most;
            left_out[usize::from(block.number)] = is_sparse;
            is_sparse
        });
        Tactic { start, dense_without: Some(left_out) }
    }
}

/// The most positions for each strip from which a sparse pass beats a dense one.
fn sparse_density(steps: Steps, marks: &Marks<'_>) -> f32 {
    let mut density = marks.goal.sparse_density();
    if steps.kind == StepKind::Fly {
        density /= FLYING_FACTOR;
    }
    if marks.scoring.is_some() && marks.goal == Goal::Win {
        density /= SCORING_FACTOR;
    }
    density
}

/// For each unit, all that is listed of the front where its moves lead.
fn starts_by_unit<'a>(layout: &Layout, front: &'a Front) -> Vec<Start<'a>> {
    let next_layout = layout.recoloured();
    let mut starts: Vec<Start<'a>> = layout.units.iter().map(|_| Start::default()).collect();
    // In the order of our own blocks, neighbours in the list have their candidates in the same ones.
    let mut by_counterpart = Vec::new();
    for (number, spots) in front.units().iter().flat_map(UnitList::by_block) {
        let block = &next_layout.blocks[number];
        by_counterpart.push((layout.counterpart(block).number, block, spots));
    }
    by_counterpart.sort_unstable_by_key(|&(counterpart, ..)| counterpart);
    for (counterpart, block, spots) in by_counterpart {
        starts[usize::from(layout.blocks[usize::from(counterpart)].unit)].front.push((block, spots));
    }
    starts
}

#[inline(always)]
fn settle_in_bundle(blocks: &[Block], mut marks: Marks<'_>, list: &UnitList) -> BundleList {
    for block in blocks {
        marks.prefetch((block.start - blocks[0].start) as usize, block, list.in_block(block));
    }
    BundleList::filled(
        #[inline(always)]
        |settled| {
            for block in blocks {
                marks.split_off(block.shape.strips()).settle_spots(
                    block,
                    list.in_block(block),
                    &mut settled.spots,
                );
                settled.end_block();
            }
        },
    )
}
