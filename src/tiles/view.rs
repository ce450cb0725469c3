//! Views: the blocks that the moves of one unit read, either way round.

use super::memory::Buffer;
use super::{Block, Layout, Plane, Pool, Shape, Strip, Unit};
use crate::error::Result;

pub enum View<'a> {
    /// Every bit is set.
    Full { layout: &'static Layout, width: usize },
    /// A plane as it is stored. A drop or a lift reads each mirror once, so makes it on the way.
    Stored(&'a Plane),
    /// A plane, with its mirrors written out for moves that read each of them several times.
    /// The blocks that are `left_out`, by number, count as all 0.
    Unfolded { plane: &'a Plane, left_out: &'a [bool], mirrors: Sheet },
    /// Blocks and their mirrors, which need not agree.
    Written { straight: Sheet, mirrors: Sheet },
}

/// What a view has of a block.
pub enum Lookup<'a> {
    Ready(&'a [Strip]),
    /// The caller has to transpose this.
    Mirror {
        shape: Shape,
        strips: &'a [Strip],
    },
    /// It is all 0.
    Empty,
}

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
    pub fn block(&self, middle: u16, outer: u8) -> Lookup<'_> {
        let stored = self.layout().block(middle, outer);
        let is_straight = stored.outer == outer;
        match self {
            View::Full { width, .. } => {
                let way_round = if is_straight { WayRound::Straight } else { WayRound::Mirrored };
                Lookup::Ready(Strip::full(way_round.strips(stored) * width))
            }
            View::Stored(plane) if plane.is_known_empty(stored) => Lookup::Empty,
            View::Unfolded { left_out, .. } if stored.is_among(left_out) => Lookup::Empty,
            View::Stored(plane) | View::Unfolded { plane, .. } if is_straight => {
                Lookup::Ready(plane.block(stored))
            }
            View::Stored(plane) => Lookup::Mirror { shape: stored.shape, strips: plane.block(stored) },
            View::Written { straight, .. } if is_straight => Lookup::Ready(straight.block(stored)),
            View::Unfolded { mirrors, .. } | View::Written { mirrors, .. } => {
                Lookup::Ready(mirrors.block(stored))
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
    way_round: WayRound,
    /// The blocks of the unit.
    counterparts: &'static [Block],
    starts: &'static [u32],
    strips: Buffer,
}

/// Whether a sheet holds blocks as planes do, or their mirrors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WayRound {
    Straight,
    Mirrored,
}

impl Sheet {
    /// A sheet that holds anything, for the unit with the same key as `like`. Every unit asks for
    /// the same room, so that the pool can hand the same memory back.
    pub fn unwritten(
        pool: &Pool,
        layout: &'static Layout,
        like: &Unit,
        width: usize,
        way_round: WayRound,
    ) -> Result<Sheet> {
        let recoloured = layout.recoloured();
        Ok(Sheet {
            layout,
            width,
            way_round,
            counterparts: recoloured.unit(like.key).map_or(&[], |unit| recoloured.blocks_of(unit)),
            starts: &layout.sheet_layout().starts,
            strips: pool.take(Sheet::strips(layout, width))?,
        })
    }

    /// The room that a sheet takes.
    pub fn strips(layout: &Layout, width: usize) -> usize {
        layout.sheet_layout().strips * width
    }

    /// Each block, as it is stored, with its strips.
    pub fn blocks_mut(&mut self) -> Vec<(&'static Block, &mut [Strip])> {
        let mut rest = &mut self.strips[..];
        let cut = |counterpart: &Block| {
            let block = self.layout.counterpart(counterpart);
            let strips = rest.split_off_mut(..room_on_sheet(block) * self.width)?;
            Some((block, &mut strips[..self.way_round.strips(block) * self.width]))
        };
        self.counterparts.iter().map_while(cut).collect()
    }

    #[inline(always)]
    fn block(&self, block: &Block) -> &[Strip] {
        let start = self.starts[usize::from(block.number)] as usize;
        &self.strips[start * self.width..][..self.way_round.strips(block) * self.width]
    }
}

impl WayRound {
    #[inline(always)]
    fn strips(self, block: &Block) -> usize {
        if self == WayRound::Straight { block.shape.strips() } else { block.shape.transposed().strips() }
    }
}

/// Where the blocks of a layout lie on their sheets.
pub(super) struct SheetLayout {
    /// By block.
    starts: Vec<u32>,
    /// Of the largest sheet.
    strips: usize,
}

impl SheetLayout {
    pub(super) fn new(layout: &Layout) -> SheetLayout {
        let recoloured = layout.recoloured();
        let mut sheets = SheetLayout { starts: vec![0; layout.blocks.len()], strips: 0 };
        for unit in &recoloured.units {
            let mut start = 0;
            for block in recoloured.blocks_of(unit).iter().map(|block| layout.counterpart(block)) {
                sheets.starts[usize::from(block.number)] = start as u32;
                start += room_on_sheet(block);
            }
            sheets.strips = sheets.strips.max(start);
        }
        sheets
    }
}

/// Enough for either way round.
fn room_on_sheet(block: &Block) -> usize {
    block.shape.strips().max(block.shape.transposed().strips())
}
