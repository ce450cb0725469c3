//! The positions that one ply settles.

use crate::kernels::Kernel;
use crate::tiles::{Block, Layout, Plane, Spot, Strip};

/// What a pass looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    Loss,
}

impl Goal {
    /// Wins come at odd plies and losses at even ones, but for the few that go back to a player who
    /// is forced to take a losing exit.
    pub fn usual_at(ply: u16) -> Goal {
        if ply % 2 == 1 { Goal::Win } else { Goal::Loss }
    }

    pub fn opposite(self) -> Goal {
        match self {
            Goal::Win => Goal::Loss,
            Goal::Loss => Goal::Win,
        }
    }

    /// The most positions for each strip of a unit from which a sparse pass for this goal beats a
    /// dense one, as measured. A loss costs more, because all its other moves must be checked.
    pub fn sparse_density(self) -> f32 {
        match self {
            Goal::Win => 0.6,
            Goal::Loss => 0.25,
        }
    }
}

/// A block is listed if it is at most this many times as dense as a sparse pass can use, since the
/// other blocks of a unit may make up for it.
const WORTH_LISTING: f32 = 5.0;

/// Which of a dense pass's findings are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Those that the next pass may go back from, one by one.
    IfFew,
    /// All, because they are stored with their DTZ.
    All,
}

/// What one pass has settled in one block.
#[derive(Clone, Default)]
pub struct Settled {
    /// The first copy of each position. If there are `more`, only the lowest spot, as an example.
    pub spots: Vec<Spot>,
    pub more: bool,
    /// The bits that changed, copies included. Only a dense pass counts them.
    pub bits: usize,
}

impl Settled {
    pub fn listed(spots: Vec<Spot>) -> Settled {
        Settled { spots, ..Settled::default() }
    }

    /// From a block with a bit set for each position that has reached `goal`, and clear padding.
    pub fn from_bits(
        kernel: Kernel,
        block: &Block,
        strips: &[Strip],
        goal: Goal,
        listing: Listing,
    ) -> Settled {
        let bits = kernel.count(strips);
        let worth_listing = WORTH_LISTING * goal.opposite().sparse_density() * strips.len() as f32;
        let tiles = Strip::tiles(strips);
        let Some(first) = tiles.iter().position(|&tile| tile != 0) else { return Settled::default() };
        if listing == Listing::All || bits as f32 <= worth_listing {
            return Settled { spots: kernel.list(block, strips), more: false, bits };
        }
        let columns = 8 * block.shape.strips_in_row();
        let least = Spot::new(first / columns, first % columns, tiles[first].trailing_zeros() as usize);
        Settled { spots: vec![least], more: true, bits }
    }
}

/// What one pass has settled in a table.
#[derive(Default)]
pub struct Front {
    /// By block; or none at all, if nothing was settled.
    blocks: Vec<Settled>,
}

impl Front {
    pub fn new(blocks: Vec<Settled>) -> Front {
        if blocks.iter().all(|block| block.spots.is_empty()) { Front::default() } else { Front { blocks } }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn in_block(&self, block: &Block) -> &Settled {
        static NOTHING: Settled = Settled { spots: Vec::new(), more: false, bits: 0 };
        self.blocks.get(usize::from(block.number)).unwrap_or(&NOTHING)
    }

    /// The points of the front's least position.
    pub fn example(&self, layout: &Layout) -> Option<[u32; 2]> {
        let least_in =
            |block: &Block| Some(block.pieces(layout.rings, *self.in_block(block).spots.iter().min()?));
        layout.blocks.iter().find_map(least_in)
    }

    pub fn absorb(&mut self, other: Front) {
        self.blocks.resize(self.blocks.len().max(other.blocks.len()), Settled::default());
        for (own, other) in self.blocks.iter_mut().zip(other.blocks) {
            own.spots.extend(other.spots);
            own.more |= other.more;
            own.bits += other.bits;
        }
    }

    /// Sets every copy of its positions in a plane of one bit. The front must be listed in full.
    pub fn set_in(&self, plane: &mut Plane) {
        let layout = plane.layout;
        let mut strips = plane.part();
        for (block, settled) in layout.blocks.iter().zip(&self.blocks) {
            let tiles = Strip::tiles_mut(&mut strips[block.start as usize..]);
            for copies in settled.spots.iter().flat_map(|&spot| block.copies(layout.rings, spot).tiles) {
                tiles[copies.tile] |= copies.bits;
            }
        }
    }

    /// The spots by block, of a front that is listed in full.
    pub fn into_spots(self) -> Vec<Vec<Spot>> {
        debug_assert!(self.blocks.iter().all(|block| !block.more));
        self.blocks.into_iter().map(|block| block.spots).collect()
    }
}
