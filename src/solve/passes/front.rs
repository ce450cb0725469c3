//! The positions that one ply settles.

use crate::kernels::Kernel;
use crate::tiles::{Block, Layout, Plane, Spot, Strip, Unit, UnitList};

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
            Goal::Win => 0.5,
            Goal::Loss => 0.18,
        }
    }
}

/// A block is listed if it is at most this many times as dense as a sparse pass can use, since the
/// other blocks of a unit may make up for it.
const WORTH_LISTING: f32 = 12.0;

/// One unlisted block makes its whole unit take a dense pass. Small blocks vary the most and cost the
/// least to list, so each counts as this many strips larger.
const SMALL_BLOCK_ALLOWANCE: usize = 100;

/// Which of a dense pass's findings are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Those that the next pass may go back from, one by one.
    IfFew,
    /// All, because they are stored with their DTZ.
    All,
}

/// What a dense pass has settled in one block.
#[derive(Default)]
pub struct Settled {
    /// The first copy of each position. If there are `more`, only the lowest spot, as an example.
    spots: Vec<Spot>,
    more: bool,
}

impl Settled {
    /// From a block with a bit set for each position that has reached `goal`, and clear padding.
    pub fn from_bits(
        kernel: Kernel,
        block: &Block,
        strips: &[Strip],
        goal: Goal,
        listing: Listing,
    ) -> Settled {
        if listing == Listing::All {
            return Settled { spots: kernel.list(block, strips), more: false };
        }
        let bits = kernel.count(strips);
        let worth_listing =
            WORTH_LISTING * goal.opposite().sparse_density() * (strips.len() + SMALL_BLOCK_ALLOWANCE) as f32;
        if bits == 0 {
            return Settled::default();
        } else if bits as f32 <= worth_listing {
            return Settled { spots: kernel.list(block, strips), more: false };
        }
        let tiles = Strip::tiles(strips);
        let first = tiles.iter().take_while(|&&tile| tile == 0).count();
        let columns = 8 * block.shape.strips_in_row();
        let least = Spot::new(first / columns, first % columns, tiles[first].trailing_zeros() as usize);
        Settled { spots: vec![least], more: true }
    }
}

impl AsRef<[Spot]> for Settled {
    fn as_ref(&self) -> &[Spot] {
        &self.spots
    }
}

/// What one pass has settled in one unit.
#[derive(Default)]
pub struct UnitFront {
    /// The first copy of each position, but for a block that is unlisted: that has one example.
    list: UnitList,
    /// The numbers of the blocks that have too many positions to list, in order.
    unlisted: Vec<u16>,
}

impl UnitFront {
    pub fn listed(list: UnitList) -> UnitFront {
        UnitFront { list, ..UnitFront::default() }
    }

    pub fn of_blocks(unit: &Unit, blocks: &[Settled]) -> UnitFront {
        let numbered = unit.blocks.clone().zip(blocks);
        UnitFront {
            list: UnitList::new(unit, blocks),
            unlisted: numbered.filter(|(_, block)| block.more).map(|(number, _)| number as u16).collect(),
        }
    }

    fn absorb(&mut self, layout: &Layout, unit: &Unit, other: UnitFront) {
        if self.list.is_empty() {
            *self = other;
        } else if !other.list.is_empty() {
            let both = |block| [self.list.in_block(block), other.list.in_block(block)].concat();
            self.list = UnitList::new(unit, &layout.blocks_of(unit).iter().map(both).collect::<Vec<_>>());
            self.unlisted.extend(other.unlisted);
            self.unlisted.sort_unstable();
        }
    }
}

/// What one pass has settled in a table.
#[derive(Default)]
pub struct Front {
    /// By unit; or none at all, if nothing was settled.
    units: Vec<UnitFront>,
}

impl Front {
    pub fn new(units: Vec<UnitFront>) -> Front {
        if units.iter().all(|unit| unit.list.is_empty()) { Front::default() } else { Front { units } }
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// The positions in a block, or only an example unless the block [is listed](Self::lists).
    pub fn in_block(&self, block: &Block) -> &[Spot] {
        self.units.get(usize::from(block.unit)).map_or(&[], |unit| unit.list.in_block(block))
    }

    /// Whether all the positions in a block are listed.
    pub fn lists(&self, block: &Block) -> bool {
        let unit = self.units.get(usize::from(block.unit));
        unit.is_none_or(|unit| unit.unlisted.binary_search(&block.number).is_err())
    }

    /// The points of the front's least position.
    pub fn example(&self, layout: &Layout) -> Option<[u32; 2]> {
        let first = self.units.iter().position(|unit| !unit.list.is_empty())?;
        let least_in = |block: &Block| Some(block.pieces(layout.rings, *self.in_block(block).iter().min()?));
        layout.blocks_of(&layout.units[first]).iter().find_map(least_in)
    }

    pub fn absorb(&mut self, layout: &Layout, other: Front) {
        self.units.resize_with(self.units.len().max(other.units.len()), UnitFront::default);
        for ((own, unit), other) in self.units.iter_mut().zip(&layout.units).zip(other.units) {
            own.absorb(layout, unit, other);
        }
    }

    /// Sets every copy of its positions in a plane of one bit. The front must be listed in full.
    pub fn set_in(&self, plane: &mut Plane) {
        if self.is_empty() {
            return;
        }
        let layout = plane.layout;
        let mut strips = plane.part();
        for block in &layout.blocks {
            let tiles = Strip::tiles_mut(&mut strips[block.start as usize..]);
            let spots = self.in_block(block).iter();
            for copies in spots.flat_map(|&spot| block.copies(layout.rings, spot).tiles) {
                tiles[copies.tile] |= copies.bits;
            }
        }
    }

    /// The positions by unit, of a front that is listed in full.
    pub fn into_lists(self) -> Vec<UnitList> {
        debug_assert!(self.units.iter().all(|unit| unit.unlisted.is_empty()));
        self.units.into_iter().map(|unit| unit.list).collect()
    }
}
