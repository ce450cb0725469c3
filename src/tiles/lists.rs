//! Lists of positions, by block.

use super::{Block, Place, Spot, Unit};

/// Some spots of each block of one unit.
///
/// A solve makes tens of millions of lists of a block. They share one allocation for each unit, since
/// allocating and freeing them singly cost as much as filling them.
#[derive(Clone, Default)]
pub struct UnitList {
    first_block: usize,
    spots: Vec<Spot>,
    /// Where each block's spots start, and then where the last ones end. Empty if there are no spots.
    starts: Vec<u32>,
}

impl UnitList {
    /// From the spots of each of the unit's blocks, in their order.
    pub fn new(unit: &Unit, by_block: &[impl AsRef<[Spot]>]) -> UnitList {
        let mut list = UnitList::with_room(unit, by_block.iter().map(|spots| spots.as_ref().len()));
        for spots in by_block {
            list.spots.extend_from_slice(spots.as_ref());
        }
        list
    }

    /// From places of the unit, in any order.
    pub fn of_places(unit: &Unit, places: &[Place<'_>]) -> UnitList {
        let index = |place: &Place<'_>| usize::from(place.block.number) - unit.blocks.start;
        let mut counts = vec![0; unit.blocks.len()];
        places.iter().for_each(|place| counts[index(place)] += 1);

        let mut list = UnitList::with_room(unit, counts.iter().copied());
        list.spots.resize(places.len(), Spot::default());
        for place in places {
            let unfilled = &mut counts[index(place)];
            *unfilled -= 1;
            list.spots[list.starts[index(place)] as usize + *unfilled] = place.spot;
        }
        list
    }

    pub fn is_empty(&self) -> bool {
        self.spots.is_empty()
    }

    /// The spots of one of the unit's blocks.
    #[inline(always)]
    pub fn in_block(&self, block: &Block) -> &[Spot] {
        if self.is_empty() {
            return &[];
        }
        let index = usize::from(block.number) - self.first_block;
        &self.spots[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    fn with_room(unit: &Unit, counts: impl Iterator<Item = usize>) -> UnitList {
        let mut starts = Vec::with_capacity(unit.blocks.len() + 1);
        let mut total = 0;
        for count in counts {
            starts.push(total as u32);
            total += count;
        }
        if total == 0 {
            return UnitList::default();
        }
        starts.push(total as u32);
        UnitList { first_block: unit.blocks.start, spots: Vec::with_capacity(total), starts }
    }
}
