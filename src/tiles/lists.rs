//! Lists of positions, by block.

use std::cell::Cell;

use arrayvec::ArrayVec;

use super::{BLOCKS_IN_BUNDLE, Block, Place, Spot, Unit};

thread_local! {
    static SPARE_SPOTS: Cell<Vec<Spot>> = const { Cell::new(Vec::new()) };
}

/// Some spots of each block of a bundle, which are added block by block.
///
/// A solve lists tens of millions of blocks. An allocation for each would cost as much as filling it.
#[derive(Clone, Default)]
pub struct BundleList {
    /// Whatever is pushed here belongs to the first block that has not been ended.
    pub spots: Vec<Spot>,
    /// Where each block's spots end. The blocks after these have none.
    ends: ArrayVec<u32, BLOCKS_IN_BUNDLE>,
    /// By block, whether it has more spots than are listed. Its least is always among them.
    abridged: [bool; BLOCKS_IN_BUNDLE],
}

impl BundleList {
    /// The list that `fill` makes. It grows in a buffer that the thread keeps, and is copied out once.
    #[inline(always)]
    pub fn filled(fill: impl FnOnce(&mut BundleList)) -> BundleList {
        let mut list = BundleList { spots: SPARE_SPOTS.take(), ..BundleList::default() };
        fill(&mut list);
        let mut grown = std::mem::take(&mut list.spots);
        list.spots = grown.clone();
        grown.clear();
        SPARE_SPOTS.set(grown);
        list
    }

    /// Says that the current block has more spots than it lists.
    pub fn abridge_block(&mut self) {
        self.abridged[self.ends.len()] = true;
    }

    pub fn end_block(&mut self) {
        self.ends.push(self.spots.len() as u32);
    }

    #[inline(always)]
    fn in_block(&self, index: usize) -> &[Spot] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.spots[start as usize..end as usize]
    }
}

/// Some spots of each block of one unit.
#[derive(Clone, Default)]
pub struct UnitList {
    first_block: usize,
    /// None at all, if there are no spots.
    bundles: Vec<BundleList>,
}

impl UnitList {
    /// From the spots of each of the unit's blocks, in their order.
    pub fn new(unit: &Unit, by_block: &[impl AsRef<[Spot]>]) -> UnitList {
        let mut bundles = vec![BundleList::default(); by_block.len().div_ceil(BLOCKS_IN_BUNDLE)];
        for (index, spots) in by_block.iter().enumerate() {
            let list = &mut bundles[index / BLOCKS_IN_BUNDLE];
            list.spots.extend_from_slice(spots.as_ref());
            list.end_block();
        }
        UnitList::of_bundles(unit, bundles)
    }

    pub fn of_bundles(unit: &Unit, bundles: Vec<BundleList>) -> UnitList {
        if bundles.iter().all(|bundle| bundle.spots.is_empty()) {
            return UnitList::default();
        }
        UnitList { first_block: unit.blocks.start, bundles }
    }

    /// From groups of places of the unit, in any order.
    pub fn of_places(unit: &Unit, groups: &[Vec<Place<'_>>]) -> UnitList {
        let index = |place: &Place<'_>| usize::from(place.block.number) - unit.blocks.start;
        let mut ends = vec![0; unit.blocks.len()];
        groups.iter().flatten().for_each(|place| ends[index(place)] += 1);

        let mut bundles = Vec::new();
        for ends in ends.chunks_mut(BLOCKS_IN_BUNDLE) {
            let mut total = 0;
            for end in ends.iter_mut() {
                total += *end;
                *end = total;
            }
            let spots = vec![Spot::default(); total as usize];
            bundles.push(BundleList { spots, ends: ends.iter().copied().collect(), ..BundleList::default() });
        }
        // Each block is filled from its end.
        groups.iter().flatten().for_each(|place| {
            let unfilled = &mut ends[index(place)];
            *unfilled -= 1;
            bundles[index(place) / BLOCKS_IN_BUNDLE].spots[*unfilled as usize] = place.spot;
        });
        UnitList::of_bundles(unit, bundles)
    }

    pub fn is_empty(&self) -> bool {
        self.bundles.is_empty()
    }

    /// The spots of one of the unit's blocks, or only some unless it [is listed](Self::lists).
    #[inline(always)]
    pub fn in_block(&self, block: &Block) -> &[Spot] {
        self.bundle_of(block).map_or(&[], |(bundle, index)| bundle.in_block(index))
    }

    /// Whether all the spots of a block are listed.
    #[inline(always)]
    pub fn lists(&self, block: &Block) -> bool {
        self.bundle_of(block).is_none_or(|(bundle, index)| !bundle.abridged[index])
    }

    /// The numbers of the blocks that have spots, with those.
    pub fn by_block(&self) -> impl Iterator<Item = (usize, &[Spot])> {
        let firsts = (self.first_block..).step_by(BLOCKS_IN_BUNDLE);
        let bundles = firsts.zip(&self.bundles).filter(|(_, bundle)| !bundle.spots.is_empty());
        let blocks = bundles.flat_map(|(first, bundle)| {
            (0..BLOCKS_IN_BUNDLE).map(move |index| (first + index, bundle.in_block(index)))
        });
        blocks.filter(|(_, spots)| !spots.is_empty())
    }

    /// The spots of two lists of one unit.
    pub fn joined(mut self, other: UnitList) -> UnitList {
        if self.is_empty() {
            return other;
        }
        for (own, other) in self.bundles.iter_mut().zip(other.bundles) {
            if other.spots.is_empty() {
                continue;
            }
            let mut both = BundleList::default();
            for index in 0..BLOCKS_IN_BUNDLE {
                both.spots.extend_from_slice(own.in_block(index));
                both.spots.extend_from_slice(other.in_block(index));
                both.abridged[index] = own.abridged[index] || other.abridged[index];
                both.end_block();
            }
            *own = both;
        }
        self
    }

    /// A block's bundle, and its place there.
    #[inline(always)]
    fn bundle_of(&self, block: &Block) -> Option<(&BundleList, usize)> {
        let index = usize::from(block.number) - self.first_block;
        Some((self.bundles.get(index / BLOCKS_IN_BUNDLE)?, index % BLOCKS_IN_BUNDLE))
    }
}
