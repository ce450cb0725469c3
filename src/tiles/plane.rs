//! Planes, which hold a bit or a few for every position of a table.

use std::ops::{Deref, DerefMut};

use super::memory::Buffer;
use super::{Block, Layout, Place, Pool, Strip};
use crate::error::Result;
use crate::game::Value;
use crate::parallel;

/// A number of `width` bits for each position. A block's strips come `width` times over, lowest
/// bit first, so that the kernels handle each bit of the number as they would a plane of its own.
pub struct Plane {
    pub layout: &'static Layout,
    pub width: usize,
    strips: Buffer,
    /// By block, whether it is known to be all 0. Moves into such a block need not be followed.
    empty_blocks: Vec<bool>,
}

impl Plane {
    /// A plane that holds anything, until a sweep has written every block.
    pub fn unwritten(pool: &Pool, layout: &'static Layout, width: usize) -> Result<Plane> {
        Ok(Plane { layout, width, strips: pool.take(layout.strips() * width)?, empty_blocks: Vec::new() })
    }

    #[inline(always)]
    pub fn block(&self, block: &Block) -> &[Strip] {
        &self.strips[block.start as usize * self.width..][..block.shape.strips() * self.width]
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[u64] {
        Strip::tiles(&self.strips)
    }

    /// The number at a place.
    #[inline(always)]
    pub fn get(&self, place: Place<'_>) -> u16 {
        let tiles = Strip::tiles(self.block(place.block));
        let tiles_in_block = 8 * place.block.shape.strips();
        let tile = |bit: usize| tiles[bit * tiles_in_block + place.tile()];
        (0..self.width).map(|bit| ((tile(bit) >> place.spot.bit() & 1) as u16) << bit).sum()
    }

    /// The whole plane, to be changed.
    pub fn part(&mut self) -> Part<'_> {
        self.empty_blocks.clear();
        Part { strips: &mut self.strips, width: self.width }
    }

    /// Takes, for each block of the finished plane, whether it is [all 0](super::Shape::is_empty).
    pub fn note_empty_blocks(&mut self, empty_blocks: Vec<bool>) {
        self.empty_blocks = empty_blocks;
    }

    /// Finds that out, for a plane whose last pass did not see every block.
    pub fn find_empty_blocks(&mut self) {
        self.empty_blocks =
            parallel::map(&self.layout.blocks, |block| block.shape.is_empty(self.block(block)));
    }

    #[inline(always)]
    pub fn is_known_empty(&self, block: &Block) -> bool {
        block.is_among(&self.empty_blocks)
    }

    pub fn known_empty_blocks(&self) -> &[bool] {
        &self.empty_blocks
    }
}

/// Some whole blocks of a plane, which one thread may change.
pub struct Part<'a> {
    pub(super) strips: &'a mut [Strip],
    pub(super) width: usize,
}

impl Deref for Part<'_> {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        self.strips
    }
}

impl DerefMut for Part<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Strip] {
        self.strips
    }
}

/// A table's values as the two planes that a predecessor ORs over: it wins if some move leads to
/// `lost`, and does not lose if some move leads to `unwon`.
pub struct Values {
    pub lost: Plane,
    /// Lost or drawn.
    pub unwon: Plane,
}

impl Values {
    pub fn unwritten(pool: &Pool, layout: &'static Layout) -> Result<Values> {
        Ok(Values { lost: Plane::unwritten(pool, layout, 1)?, unwon: Plane::unwritten(pool, layout, 1)? })
    }

    pub fn get(&self, place: Place<'_>) -> Value {
        if self.unwon.get(place) == 0 {
            Value::Win
        } else if self.lost.get(place) == 0 {
            Value::Draw
        } else {
            Value::Loss
        }
    }
}
