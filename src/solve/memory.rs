//! The memory that items and tasks take.

use std::collections::BTreeSet;
use std::iter::Sum;
use std::ops::{Add, RangeInclusive, Sub};

use super::costs;
use super::jobs::Round;
use super::passes::{Memo, tables_behind_bans};
use super::tasks::{Form, Item, Task, TaskKind};
use crate::game::{StepKind, Table};
use crate::storage::Stream;
use crate::tiles::{self, Layout, Pool, Sheet, Strip, score};

/// A deep win takes about a byte in its file, and four in the lists that the file is made from. Those
/// outlive many other lists, which leave gaps between them.
const DEEP_WIN_BYTES_PER_FILE_BYTE: u64 = 7;

/// The lists of two plies' fronts, as a share of one plane. Distances to mate also list their exits.
const FRONTS_SHARE: f64 = 0.4;
const FRONTS_AND_EXITS_SHARE: f64 = 1.8;

/// A derived table in temporary files, as a share of one plane.
const SPILLED_VALUES_SHARE: f64 = 0.95;
const SPILLED_SCORES_SHARE: f64 = 5.4;

/// Chains of bans reach far, and a few look-ups map much of a file.
const PLIES_INTO_FILES: RangeInclusive<usize> = 4..=9;

/// Bytes of two kinds. The pool and the allocator both keep what they once had, so neither can use the other's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    /// Planes and sheets.
    pub pool: u64,
    /// Lists of positions, coded streams and mapped files.
    pub heap: u64,
}

impl Memory {
    fn of_pool(pool: u64) -> Memory {
        Memory { pool, heap: 0 }
    }

    fn of_heap(heap: u64) -> Memory {
        Memory { pool: 0, heap }
    }

    pub fn max(self, other: Memory) -> Memory {
        Memory { pool: self.pool.max(other.pool), heap: self.heap.max(other.heap) }
    }

    pub fn fits_in(self, limit: Memory) -> bool {
        self.pool <= limit.pool && self.heap <= limit.heap
    }

    pub fn total(self) -> u64 {
        self.pool + self.heap
    }
}

impl Add for Memory {
    type Output = Memory;

    fn add(self, other: Memory) -> Memory {
        Memory { pool: self.pool + other.pool, heap: self.heap + other.heap }
    }
}

impl Sub for Memory {
    type Output = Memory;

    fn sub(self, other: Memory) -> Memory {
        Memory { pool: self.pool - other.pool, heap: self.heap - other.heap }
    }
}

impl Sum for Memory {
    fn sum<Parts: Iterator<Item = Memory>>(parts: Parts) -> Memory {
        parts.fold(Memory::default(), Memory::add)
    }
}

/// The bytes of one plane of one bit, before rounding up to whole pages.
pub fn plane_bytes(table: Table) -> f64 {
    (size_of::<Strip>() * Layout::of(table).strips()) as f64
}

fn planes(count: u64, table: Table, width: usize) -> Memory {
    Memory::of_pool(count * Pool::footprint(Layout::of(table).strips() * width) as u64)
}

impl Item {
    pub fn memory(self) -> Memory {
        let solved = |table| match self.round {
            Round::Values => planes(2, table, 1),
            Round::Scores => planes(1, table, score::BITS),
        };
        let file = |stream: Stream| costs::on_disk(self.rules, self.table, stream);
        match self.form {
            Form::Seeded | Form::Solved => solved(self.table),
            Form::Removals { step, .. } => solved(self.table.after_step(step)),
            Form::Distances { with_deep_wins: true } => {
                Memory::of_heap(DEEP_WIN_BYTES_PER_FILE_BYTE * file(Stream::Dtz))
            }
            Form::Packed => Memory::of_heap(self.streams().iter().copied().map(file).sum()),
            Form::Distances { with_deep_wins: false } | Form::Spilled => Memory::default(),
        }
    }

    /// The most that the table takes in temporary files.
    pub fn spilled_bytes(self) -> u64 {
        let share = if self.round == Round::Scores { SPILLED_SCORES_SHARE } else { SPILLED_VALUES_SHARE };
        (share * plane_bytes(self.table)) as u64
    }

    fn solved(self, table: Table) -> Memory {
        Item { table, form: Form::Solved, ..self }.memory()
    }

    /// The planes between this table and the one with `count` more pieces of its mover.
    fn between_removals(self, count: u8) -> Memory {
        (1..count).map(|more| self.solved(Table { mover: self.table.mover + more, ..self.table })).sum()
    }

    fn sheets_for_exits(self, threads: usize) -> Memory {
        let moving_exits = self.table.exits(self.rules).filter(|edge| edge.step != StepKind::Place).count();
        let moving_exits = moving_exits.max(1) as u64;
        // Values have two planes for each exit, and one more target for finding the stuck positions.
        let (width, targets) =
            if self.round == Round::Scores { (score::BITS, moving_exits) } else { (1, 2 * moving_exits + 1) };
        Memory::of_pool(targets * self.sheets(width, threads))
    }

    /// The bounds of the table's bans, what it takes to make one, and the files that their search maps.
    fn for_bans(self, threads: usize) -> Memory {
        let Item { rules, table, .. } = self;
        let behind = |plies| tables_behind_bans(rules, table, plies).into_iter();
        let bounds: Memory = behind(1).chain(behind(2)).map(|table| self.solved(table)).sum();
        let one_ply_back = |table: Table| {
            let removals = table.edges(rules).filter(|edge| edge.removes());
            let planes = removals.map(|edge| self.solved(table.after_step(edge.step))).sum::<Memory>();
            let sheets = Item { table, ..self }.sheets_for_exits(threads);
            planes + sheets + sheets
        };
        // Values at a later clock are made from two planes of late wins.
        let at_clock = |table: Table| match table.limit(rules) {
            Some(_) => self.solved(table) + self.solved(table),
            None => Memory::default(),
        };
        let for_bounds = behind(1).chain(behind(2)).map(|table| one_ply_back(table) + at_clock(table));
        let working = for_bounds.fold(self.solved(table) + one_ply_back(table), Memory::max);
        let looked_up: BTreeSet<Table> = PLIES_INTO_FILES.flat_map(behind).collect();
        let files =
            looked_up.into_iter().flat_map(|table| self.streams().iter().map(move |&stream| (table, stream)));
        let mapped: u64 = files.map(|(table, stream)| costs::on_disk(rules, table, stream)).sum();
        bounds + working + Memory { pool: Pool::footprint(Memo::strips(table)) as u64, heap: mapped }
    }

    /// The sheets for following the table's steps along the board to one plane.
    fn sheets(self, width: usize, threads: usize) -> u64 {
        // Slides need a sheet of mirrors, and flights four more for their drops.
        let for_each_unit = match self.table.moving_step(self.rules) {
            Some(StepKind::Fly) => 5,
            Some(_) => 1,
            None => return 0,
        };
        let sheet = Pool::footprint(Sheet::strips(Layout::of(self.table).recoloured(), width));
        // Against safe mills the moves are made once more, or twice if a step can close two.
        let times =
            1 + usize::from(self.rules.safe_mills()) * (1 + usize::from(self.rules.multiple_removals()));
        (tiles::units_at_once(threads) * for_each_unit * times * sheet) as u64
    }
}

impl Task {
    /// The most that it takes while it runs, besides what it reads.
    pub fn memory(&self, threads: usize) -> Memory {
        let subject = self.subject;
        let is_scores = subject.round == Round::Scores;
        let made: Memory = self.makes.iter().map(|item| item.memory()).sum();
        match self.kind {
            TaskKind::Remove { count: 1 } | TaskKind::Pack | TaskKind::Write => made,
            // The planes of the removals before the last may be larger than its own.
            TaskKind::Remove { count } => made + self.reads[0].between_removals(count),
            // A file of values stays mapped until all of it is decoded.
            TaskKind::Load if self.reads.is_empty() => {
                made + Memory::of_heap(costs::on_disk(subject.rules, subject.table, Stream::Values))
            }
            TaskKind::Load | TaskKind::Spill => made + Memory::of_heap(subject.spilled_bytes()),
            TaskKind::Seed if subject.starts_bans() => made + subject.for_bans(threads),
            TaskKind::Seed => made + subject.sheets_for_exits(threads),
            // The seeded planes become the solved ones. Values add a plane to each side, and scores four.
            TaskKind::Iterate { .. } => {
                let (added, lists) = if is_scores { (4, FRONTS_AND_EXITS_SHARE) } else { (1, FRONTS_SHARE) };
                let for_side = |side: &Item| {
                    let heap = (lists * plane_bytes(side.table)) as u64;
                    planes(added, side.table, 1) + Memory { pool: side.sheets(1, threads), heap }
                };
                let sides = self.reads.iter().filter(|item| item.form == Form::Seeded);
                Memory::of_heap(made.heap) + sides.map(for_side).sum()
            }
        }
    }
}
