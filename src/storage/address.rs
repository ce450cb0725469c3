//! Where the files of a table hold a position, found with as few cache misses as can be.
//!
//! `Layout::locate` reads a block's number and then the block, which leads to the block's first run:
//! three misses, each waiting for the last. But the position's own rings tell all that matters about
//! its block, except the first run. So here that is looked up directly, and a value needs no layout.

use std::sync::OnceLock;

use super::{RUN, TILES_IN_RUN};
use crate::game::Table;
use crate::kernels::prefetch;
use crate::tiles::{Block, Classified, Place, Rings, Shape, Sides, Spot, for_each_block};

/// The number of each block's first run, by its middle orbit and then its outer class. Most moves
/// leave the middle ring alone, so the successors of a position share a few cache lines.
type FirstRuns = [[u32; 48]; 1024];

/// By the mover's and the opponent's pieces on the board.
static FIRST_RUNS: [[OnceLock<Box<FirstRuns>>; Table::COUNTS]; Table::COUNTS] =
    [const { [const { OnceLock::new() }; Table::COUNTS] }; Table::COUNTS];

/// The first copy of a position. Its run's number may still be on its way from memory.
#[derive(Clone, Copy)]
pub struct Address {
    first_run: &'static u32,
    tile_in_block: u16,
    bit: u8,
}

impl Address {
    /// From the mover's and the opponent's points, which must have the table's counts.
    #[inline(always)]
    pub fn of(table: Table, pieces: [u32; 2]) -> Address {
        let rings = Rings::get();
        let board = Classified::new(rings, pieces);
        let Classified { outer, middle, inner } = board;
        let first_run = &first_runs(table)[usize::from(middle.orbit())][usize::from(outer.class())];
        prefetch(first_run);

        let block = &Block {
            middle: middle.orbit(),
            outer: outer.class(),
            inner: inner.class(),
            shape: Shape { rows: rings.class(outer.class()).size, columns: rings.class(inner.class()).size },
            // Where the block lies in a plane does not matter to a file.
            number: 0,
            unit: 0,
            start: 0,
        };
        let spot = Spot::new(outer.index(), inner.index(), board.bit());
        let place = Place { block, spot }.first_copy(rings);
        Address { first_run, tile_in_block: place.tile() as u16, bit: place.spot.bit() as u8 }
    }

    /// The number of the run in its file.
    #[inline(always)]
    pub fn run(self) -> usize {
        *self.first_run as usize + usize::from(self.tile_in_block) / TILES_IN_RUN
    }

    #[inline(always)]
    pub fn tile_in_run(self) -> usize {
        usize::from(self.tile_in_block) % TILES_IN_RUN
    }

    #[inline(always)]
    pub fn bit(self) -> usize {
        usize::from(self.bit) % 64
    }
}

/// The number of a block's first run in the files of a table.
#[inline(always)]
pub fn first_run(table: Table, block: &Block) -> usize {
    first_runs(table)[usize::from(block.middle)][usize::from(block.outer)] as usize
}

#[inline(always)]
fn first_runs(table: Table) -> &'static FirstRuns {
    FIRST_RUNS[usize::from(table.mover)][usize::from(table.opponent)].get_or_init(|| {
        let mut first_runs: Box<FirstRuns> = bytemuck::zeroed_box();
        let rings = Rings::get();
        let mut runs = 0;
        for_each_block(Sides { mover: table.mover, opponent: table.opponent }, |block| {
            first_runs[usize::from(block.middle)][usize::from(block.outer)] = runs;
            runs += block.shape(rings).strips_in_file().div_ceil(RUN) as u32;
        });
        first_runs
    })
}
