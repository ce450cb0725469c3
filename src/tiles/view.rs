//! Views: the blocks that the moves of one unit read, either way round.

use std::sync::LazyLock;

use super::memory::Buffer;
use super::{Block, Layout, Plane, Pool, Shape, Strip, Unit, score};
use crate::error::Result;

pub enum View<'a> {
    /// Every bit is set, at this width.
    Full(&'static Layout, usize),
    /// A plane as it is stored. A drop or a lift reads each mirror once, so makes it on the way.
    Stored(&'a Plane),
    /// A plane, with its mirrors written out for moves that read each of them several times.
    Unfolded(&'a Plane, Sheet),
    /// Blocks and their mirrors, which need not agree.
    Written(Sheet, Sheet),
}

/// Enough for any block at any width.
static FULL: LazyLock<Vec<Strip>> = LazyLock::new(|| vec![Strip::FULL; score::BITS * Shape::MOST_STRIPS]);

impl View<'_> {
    #[inline(always)]
    pub fn layout_and_width(&self) -> (&'static Layout, usize) {
        match self {
            View::Full(layout, width) => (layout, *width),
            View::Stored(plane) | View::Unfolded(plane, _) => (plane.layout, plane.width),
            View::Written(sheet, _) => (sheet.layout, sheet.width),
        }
    }

    /// The block of a middle orbit and an outer class. If the view has it only the other way
    /// round, the error is that block with its shape.
    #[inline(always)]
    pub fn block(&self, middle: u16, outer: u8) -> Result<&[Strip], (Shape, &[Strip])> {
        let block = self.layout_and_width().0.block(middle, outer);
        match (self, block.outer == outer) {
            (View::Full(_, width), _) => Ok(&FULL[..block.shape.strips() * width]),
            (View::Stored(plane) | View::Unfolded(plane, _), true) => Ok(plane.block(block)),
            (View::Stored(plane), false) => Err((block.shape, plane.block(block))),
            (View::Written(sheet, _), true) | (View::Unfolded(_, sheet) | View::Written(_, sheet), false) => {
                Ok(sheet.block(block))
            }
        }
    }
}

/// Room for the blocks of a layout that its *opponent's* moves never leave: those whose twins
/// make up one unit. They lie as the twins do.
pub struct Sheet {
    layout: &'static Layout,
    width: usize,
    twins: &'static [Block],
    twin_starts: &'static [u32],
    strips: Buffer,
}

impl Sheet {
    /// A sheet that holds anything, for the twins' unit with the key of `like`. Every unit asks
    /// for the same room, so that the pool can hand the same memory back.
    pub fn unwritten(pool: &Pool, layout: &'static Layout, like: &Unit, width: usize) -> Result<Sheet> {
        let twin = layout.twin();
        Ok(Sheet {
            layout,
            width,
            twins: twin.unit(like.key).map_or(&[], |unit| twin.blocks_of(unit)),
            twin_starts: layout.twin_starts(),
            strips: pool.take(Sheet::strips(layout, width))?,
        })
    }

    /// The room that a sheet takes.
    pub fn strips(layout: &Layout, width: usize) -> usize {
        layout.twin().largest_unit() * width
    }

    /// Each block with its strips.
    pub fn blocks_mut(&mut self) -> Vec<(&'static Block, &mut [Strip])> {
        let (layout, mut rest) = (self.layout, &mut self.strips[..]);
        let split = |twin: &Block| {
            Some((layout.twin_of(twin), rest.split_off_mut(..twin.shape.strips() * self.width)?))
        };
        self.twins.iter().map_while(split).collect()
    }

    #[inline(always)]
    fn block(&self, block: &Block) -> &[Strip] {
        let start = self.twin_starts[usize::from(block.number)] - self.twins[0].start;
        &self.strips[start as usize * self.width..][..block.shape.strips() * self.width]
    }
}
