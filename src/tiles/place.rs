//! A bit within a table.

use super::{Block, Rings, Spot};

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub block: &'a Block,
    pub spot: Spot,
}

impl Place<'_> {
    /// The copy of the position that files hold.
    #[inline(always)]
    pub fn first_copy(self, rings: &Rings) -> Self {
        Place { block: self.block, spot: self.block.copies(rings, self.spot).first }
    }

    /// The index of the tile in its block.
    #[inline(always)]
    pub fn tile(self) -> usize {
        self.block.tile(self.spot)
    }
}
