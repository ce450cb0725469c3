//! Views: one unit of a plane, with the mirror of each block beside it. That is all that the moves
//! of the unit can read.

use std::sync::LazyLock;

use super::memory::Buffer;
use super::{Block, Layout, Pool, Shape, Strip, Unit, score};
use crate::error::Result;

/// A block and its mirror, where a plane has them as they are and the view needs no copy.
pub type Borrowed<'a> = [Option<&'a [Strip]>; 2];

pub struct View<'a> {
    layout: &'static Layout,
    pub width: usize,
    /// The plane's strips before the unit.
    start: usize,
    /// `None` if every bit is set.
    strips: Option<Buffer>,
    /// For each block of the unit.
    pub borrowed: Vec<Borrowed<'a>>,
}

/// Enough for any block at any width.
static FULL: LazyLock<Vec<Strip>> = LazyLock::new(|| vec![Strip::FULL; score::BITS * Shape::MOST_STRIPS]);

impl View<'_> {
    /// A view with every bit set.
    pub fn full(layout: &'static Layout, width: usize) -> Self {
        View { layout, width, start: 0, strips: None, borrowed: Vec::new() }
    }

    /// A view that holds anything, until each of `blocks_mut` is written. Every unit of a layout
    /// asks for the same room, so that the pool can hand the same memory back.
    pub fn unwritten(
        pool: &Pool,
        layout: &'static Layout,
        unit: Option<&Unit>,
        width: usize,
    ) -> Result<Self> {
        let strips = Some(pool.take(View::strips(layout, width))?);
        Ok(View {
            layout,
            width,
            start: unit.map_or(0, |unit| unit.strips.start),
            strips,
            borrowed: Vec::new(),
        })
    }

    /// The room that a view takes.
    pub fn strips(layout: &Layout, width: usize) -> usize {
        2 * layout.largest_unit() * width
    }

    /// Each block of `unit` with its strips and its mirror's, which are unused if it is its own.
    pub fn blocks_mut(&mut self, unit: &Unit) -> Vec<(&'static Block, &mut [Strip], &mut [Strip])> {
        let (mut rest, width) = (self.strips.as_deref_mut().unwrap_or_default(), self.width);
        let split = |block: &'static Block| {
            let strips = block.shape.strips() * width;
            Some((block, rest.split_off_mut(..strips)?, rest.split_off_mut(..strips)?))
        };
        self.layout.blocks_of(unit).iter().map_while(split).collect()
    }

    /// The block, stored or mirrored, of a middle orbit and an outer class.
    #[inline(always)]
    pub fn block(&self, middle: u16, outer: u8) -> &[Strip] {
        let block = self.layout.block(middle, outer);
        let length = block.shape.strips() * self.width;
        let Some(strips) = &self.strips else { return &FULL[..length] };
        let mirrored = usize::from(block.outer != outer);
        let own =
            || &strips[2 * (block.start as usize - self.start) * self.width + mirrored * length..][..length];
        self.borrowed[usize::from(block.in_unit)][mirrored].unwrap_or_else(own)
    }
}
