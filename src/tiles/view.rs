//! Views: the blocks that the moves of one unit read, either way round.

use std::sync::LazyLock;

use super::memory::Buffer;
use super::{Block, Layout, Plane, Pool, Shape, Strip, Unit, score};
use crate::error::Result;

pub enum View<'a> {
    /// Every bit is set.
    Full { layout: &'static Layout, width: usize },
    /// A plane as it is stored. A drop or a lift reads each mirror once, so makes it on the way.
    Stored(&'a Plane),
    /// A plane, with its mirrors written out for moves that read each of them several times.
    Unfolded { plane: &'a Plane, mirrors: Sheet },
    /// Blocks and their mirrors, which need not agree.
    Written { straight: Sheet, mirrors: Sheet },
}

/// What a view has of a block.
pub enum Found<'a> {
    Ready(&'a [Strip]),
    /// The caller has to transpose this.
    Mirror {
        shape: Shape,
        strips: &'a [Strip],
    },
    /// It is all 0.
    Empty,
}

/// Enough for any block at any width.
static FULL: LazyLock<Vec<Strip>> = LazyLock::new(|| vec![Strip::FULL; score::BITS * Shape::MOST_STRIPS]);

impl View<'_> {
    #[inline(always)]
    pub fn layout(&self) -> &'static Layout {
        match self {
            View::Full { layout, .. } => layout,
            View::Stored(plane) | View::Unfolded { plane, .. } => plane.layout,
            View::Written { straight, .. } => straight.layout,
        }
    }

    pub fn width(&self) -> usize {
        match self {
            View::Full { width, .. } => *width,
            View::Stored(plane) | View::Unfolded { plane, .. } => plane.width,
            View::Written { straight, .. } => straight.width,
        }
    }

    /// The block of a middle orbit and an outer class.
    #[inline(always)]
    pub fn block(&self, middle: u16, outer: u8) -> Found<'_> {
        let stored = self.layout().block(middle, outer);
        let is_straight = stored.outer == outer;
        match self {
            View::Full { width, .. } => Found::Ready(&FULL[..stored.shape.strips() * width]),
            View::Stored(plane) | View::Unfolded { plane, .. } if plane.is_known_empty(stored) => {
                Found::Empty
            }
            View::Stored(plane) | View::Unfolded { plane, .. } if is_straight => {
                Found::Ready(plane.block(stored))
            }
            View::Stored(plane) => Found::Mirror { shape: stored.shape, strips: plane.block(stored) },
            View::Written { straight, .. } if is_straight => Found::Ready(straight.block(stored)),
            View::Unfolded { mirrors, .. } | View::Written { mirrors, .. } => {
                Found::Ready(mirrors.block(stored))
            }
        }
    }
}

/// Room for the blocks that the moves of one unit lead to.
///
/// They belong to the next player's table, in which the side that moves is the opponent. So they are
/// no unit of their own layout, but the counterparts of a unit of the recoloured one. A sheet holds
/// them side by side, in the order of that unit.
pub struct Sheet {
    layout: &'static Layout,
    width: usize,
    /// The blocks of the unit.
    counterparts: &'static [Block],
    recoloured_starts: &'static [u32],
    strips: Buffer,
}

impl Sheet {
    /// A sheet that holds anything, for the unit with the same key as `like`. Every unit asks for
    /// the same room, so that the pool can hand the same memory back.
    pub fn unwritten(pool: &Pool, layout: &'static Layout, like: &Unit, width: usize) -> Result<Sheet> {
        let recoloured = layout.recoloured();
        Ok(Sheet {
            layout,
            width,
            counterparts: recoloured.unit(like.key).map_or(&[], |unit| recoloured.blocks_of(unit)),
            recoloured_starts: layout.recoloured_starts(),
            strips: pool.take(Sheet::strips(layout, width))?,
        })
    }

    /// The room that a sheet takes.
    pub fn strips(layout: &Layout, width: usize) -> usize {
        layout.recoloured().largest_unit() * width
    }

    /// Each block with its strips.
    pub fn blocks_mut(&mut self) -> Vec<(&'static Block, &mut [Strip])> {
        let mut rest = &mut self.strips[..];
        let cut = |counterpart: &Block| {
            let strips = rest.split_off_mut(..counterpart.shape.strips() * self.width)?;
            Some((self.layout.counterpart(counterpart), strips))
        };
        self.counterparts.iter().map_while(cut).collect()
    }

    #[inline(always)]
    fn block(&self, block: &Block) -> &[Strip] {
        let start = self.recoloured_starts[usize::from(block.number)] - self.counterparts[0].start;
        &self.strips[start as usize * self.width..][..block.shape.strips() * self.width]
    }
}
