//! One pass: the wins, or the losses, of one side at one ply.
//!
//! The quiet moves of a unit all lead to its counterpart in the next table, and no other unit's do. So
//! each unit is passed over by itself, in whichever way is cheaper there.
//!
//! A *dense* pass costs the same however little it finds. A *sparse* pass costs in
//! proportion to what the ply before has settled.

use super::Workspace;
use super::cycle::PassPlanes;
use super::front::{Front, Goal, Listing, UnitFront};
use super::marks::{Marks, UnitMarks};
use super::moves::Steps;
use super::sparse::{Search, Start};
use crate::error::Result;
use crate::game::{StepKind, Table};
use crate::parallel;
use crate::solve::profile::Stage;
use crate::tiles::{Block, Layout, Place, Unit, UnitList, UnitPart, by_unit};

/// A side that flies has about this many times the moves, but its dense pass costs more too.
const FLYING_FACTOR: f32 = 3.0;

/// A win is mostly the cost of settling it, and writing its score takes nine more cache lines.
const SCORING_FACTOR: f32 = 2.0;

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

impl Workspace {
    /// Settles the open positions that reach the goal: wins that have a quiet move to `lost`, or
    /// losses that have none to `unwon`.
    pub(super) fn pass(&self, planes: PassPlanes<'_>, causes: Causes<'_>, listing: Listing) -> Result<Front> {
        let PassPlanes { table, marks, next } = planes;
        let layout = Layout::of(table);
        let steps = self.quiet_steps(table);
        let mut density = marks.goal.sparse_density();
        if steps.kind == StepKind::Fly {
            density /= FLYING_FACTOR;
        }
        if marks.scoring.is_some() && marks.goal == Goal::Win {
            density /= SCORING_FACTOR;
        }

        let mut dense_units = Vec::new();
        let mut sparse_units = Vec::new();
        for (part, start) in with_sparse_starts(layout, marks, causes) {
            match start {
                Some(start) if start.is_empty() => {}
                Some(start) if start.positions() as f32 <= density * part.unit.strips.len() as f32 => {
                    sparse_units.push((part, start));
                }
                _ => dense_units.push(part),
            }
        }
        let mut front = self.dense_pass(steps, dense_units, next, listing)?;
        front.absorb(
            layout,
            self.sparse_pass(&Search { steps, spokes: self.rules.spokes(), next }, sparse_units),
        );
        Ok(front)
    }

    /// As [`pass`](Self::pass), but sparse throughout, so that it does not read `lost`. The front must
    /// be listed in full.
    pub(super) fn pass_from_front(&self, planes: PassPlanes<'_>, front: &Front) -> Front {
        if front.is_empty() {
            return Front::default();
        }
        let PassPlanes { table, marks, next } = planes;
        let layout = Layout::of(table);
        let units = with_sparse_starts(layout, marks, Causes { front, exits: DueExits::None }).into_iter();
        let units = units.map(|(part, start)| (part, start.expect("the front is listed in full"))).collect();
        self.sparse_pass(&Search { steps: self.quiet_steps(table), spokes: self.rules.spokes(), next }, units)
    }

    /// Settles those of the listed positions that are open, without looking at their moves.
    pub(super) fn settle_listed(&self, table: Table, marks: Marks<'_>, listed: &Front) -> Front {
        if listed.is_empty() {
            return Front::default();
        }
        let layout = Layout::of(table);
        let units = by_unit(layout, marks).into_iter().map(|part| (part, ())).collect();
        self.each_unit_sparsely(layout, units, |unit, marks, ()| {
            let settle_in = |block: &Block| -> Vec<_> {
                listed
                    .in_block(block)
                    .iter()
                    .filter_map(|&spot| marks.settle(Place { block, spot }))
                    .collect()
            };
            UnitList::new(unit, &layout.blocks_of(unit).iter().map(settle_in).collect::<Vec<_>>())
        })
    }

    /// The quiet steps of a cyclic table.
    fn quiet_steps(&self, table: Table) -> Steps {
        Steps::without_removal(
            table,
            table.moving_step(self.rules).expect("the mover of a cyclic table may move"),
        )
    }

    fn sparse_pass(&self, search: &Search<'_>, units: Vec<(UnitPart<Marks<'_>>, Start<'_>)>) -> Front {
        let layout = Layout::of(search.steps.table);
        self.each_unit_sparsely(layout, units, |unit, marks, start| {
            search.in_unit(self.kernel, unit, marks, &start)
        })
    }

    /// Gives each unit to one thread. `settle` tells what it settled there.
    fn each_unit_sparsely<T: Send>(
        &self,
        layout: &'static Layout,
        units: Vec<(UnitPart<Marks<'_>>, T)>,
        settle: impl Fn(&Unit, &mut UnitMarks<'_>, T) -> UnitList + Sync,
    ) -> Front {
        if units.is_empty() {
            return Front::default();
        }
        let settle_unit = |(UnitPart { number, unit, planes }, task): (UnitPart<Marks<'_>>, T)| {
            let mut marks = UnitMarks { marks: planes, start: unit.strips.start, rings: layout.rings };
            (number, settle(unit, &mut marks, task))
        };
        self.stopwatch.time(Stage::SparsePlies, || {
            let mut by_unit: Vec<UnitFront> = layout.units.iter().map(|_| UnitFront::default()).collect();
            for (number, settled) in parallel::map(units, settle_unit) {
                by_unit[number] = UnitFront::listed(settled);
            }
            Front::new(by_unit)
        })
    }
}

/// Cuts the marks into their units, each with its [`sparse_start`].
fn with_sparse_starts<'m, 'a>(
    layout: &'static Layout,
    marks: Marks<'m>,
    causes: Causes<'a>,
) -> Vec<(UnitPart<Marks<'m>>, Option<Start<'a>>)> {
    parallel::map(by_unit(layout, marks), |part| {
        let start = sparse_start(layout, &part, causes);
        (part, start)
    })
}

/// What a sparse pass over a unit would start from, if all of it is listed.
fn sparse_start<'a>(layout: &Layout, part: &UnitPart<Marks<'_>>, causes: Causes<'a>) -> Option<Start<'a>> {
    let due = match causes.exits {
        DueExits::None => &[],
        DueExits::Listed(by_unit) => by_unit[part.number].as_deref()?,
    };
    let mut start = Start { front: Vec::new(), due };
    if causes.front.is_empty() {
        return Some(start);
    }
    let next_layout = layout.recoloured();
    for block in layout.blocks_of(part.unit).iter().map(|block| next_layout.counterpart(block)) {
        match causes.front.in_block(block) {
            [] => {}
            spots if causes.front.lists(block) => start.front.push((block, spots)),
            _ => return None,
        }
    }
    Some(start)
}
