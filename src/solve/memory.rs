//! The memory that items and tasks take.

use std::iter::Sum;
use std::ops::{Add, Sub};

use super::costs;
use super::jobs::Round;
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
            Form::Removals(step) => solved(self.table.after_step(step)),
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

    /// The sheets for following the table's steps along the board to one plane.
    fn sheets(self, width: usize, threads: usize) -> u64 {
        // Slides need a sheet of mirrors, and flights four more for their drops.
        let for_each_unit = match self.table.moving_step(self.rules) {
            Some(StepKind::Fly) => 5,
            Some(_) => 1,
            None => return 0,
        };
        let sheet = Pool::footprint(Sheet::strips(Layout::of(self.table).recoloured(), width));
        (tiles::units_at_once(threads) * for_each_unit * sheet) as u64
    }
}

impl Task {
    /// The most that it takes while it runs, besides what it reads.
    pub fn memory(&self, threads: usize) -> Memory {
        let subject = self.subject;
        let is_scores = subject.round == Round::Scores;
        let made: Memory = self.makes.iter().map(|item| item.memory()).sum();
        match self.kind {
            TaskKind::Remove | TaskKind::Pack | TaskKind::Write => made,
            // A file of values stays mapped until all of it is decoded.
            TaskKind::Load if self.reads.is_empty() => {
                made + Memory::of_heap(costs::on_disk(subject.rules, subject.table, Stream::Values))
            }
            TaskKind::Load | TaskKind::Spill => made + Memory::of_heap(subject.spilled_bytes()),
            TaskKind::Seed => {
                let moving_exits = if subject.is_cyclic() { 1 } else { 2 };
                // Values have two planes for each exit, and one more target for finding the stuck positions.
                let (width, targets) =
                    if is_scores { (score::BITS, moving_exits) } else { (1, 2 * moving_exits + 1) };
                made + Memory::of_pool(targets * subject.sheets(width, threads))
            }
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
