//! The positions that one ply settles.

use crate::kernels::Kernel;
use crate::parallel;
use crate::tiles::{Block, BundleList, Layout, Spot, Strip, UnitList};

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
            Goal::Win => 0.55,
            Goal::Loss => 0.22,
        }
    }

    /// A block that has reached this goal is listed if it is at most this many times as dense as a sparse
    /// pass can use. Copies count here, and the other blocks of a unit may make up for it.
    fn worth_listing(self) -> f32 {
        match self {
            Goal::Win => 12.0,
            Goal::Loss => 4.0,
        }
    }
}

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

impl Listing {
    /// Adds the positions of a block that have reached `goal`. Its padding must be clear.
    pub fn add(self, kernel: Kernel, goal: Goal, block: &Block, reached: &[Strip], list: &mut BundleList) {
        if self == Listing::All {
            return kernel.append_list(block, reached, &mut list.spots);
        }
        let bits = kernel.count(reached);
        let strips = reached.len() + SMALL_BLOCK_ALLOWANCE;
        if bits as f32 > goal.worth_listing() * goal.opposite().sparse_density() * strips as f32 {
            list.spots.push(least_spot(block, Strip::tiles(reached)));
            list.abridge_block();
        } else if bits > 0 {
            kernel.append_list(block, reached, &mut list.spots);
        }
    }
}

/// The lowest bit that is set in a block, which is a first copy.
fn least_spot(block: &Block, tiles: &[u64]) -> Spot {
    let first = tiles.iter().take_while(|&&tile| tile == 0).count();
    let columns = 8 * block.shape.strips_in_row();
    Spot::new(first / columns, first % columns, tiles[first].trailing_zeros() as usize)
}

/// Some positions of a table. As a rule they are the first copies of what one pass has settled.
#[derive(Default)]
pub struct Front {
    /// By unit; or none at all, if there are no positions.
    units: Vec<UnitList>,
}

impl Front {
    pub fn new(units: Vec<UnitList>) -> Front {
        if units.iter().all(UnitList::is_empty) { Front::default() } else { Front { units } }
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// The positions in a block, or only some unless the block [is listed](Self::lists).
    pub fn in_block(&self, block: &Block) -> &[Spot] {
        self.units.get(usize::from(block.unit)).map_or(&[], |unit| unit.in_block(block))
    }

    /// Whether all the positions in a block are listed.
    pub fn lists(&self, block: &Block) -> bool {
        self.units.get(usize::from(block.unit)).is_none_or(|unit| unit.lists(block))
    }

    /// The points of the front's least position.
    pub fn example(&self, layout: &Layout) -> Option<[u32; 2]> {
        let first = self.units.iter().position(|unit| !unit.is_empty())?;
        let least_in = |block: &Block| Some(block.pieces(layout.rings, *self.in_block(block).iter().min()?));
        layout.blocks_of(&layout.units[first]).iter().find_map(least_in)
    }

    pub fn joined(self, other: Front) -> Front {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Front::new(parallel::map(self.units.into_iter().zip(other.units), |(own, other)| own.joined(other)))
    }

    /// The positions by unit.
    pub fn units(&self) -> &[UnitList] {
        &self.units
    }

    pub fn into_units(self) -> Vec<UnitList> {
        self.units
    }
}
