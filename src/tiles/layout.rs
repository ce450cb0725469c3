//! The blocks of a table, their order, and the way from a position to its bit.

use std::ops::Range;
use std::sync::OnceLock;

use super::rings::Rings;
use super::turns::QUOTIENT;
use super::{Block, Shape};
use crate::game::Table;

/// A run of blocks that the mover's moves never leave, because it holds all positions with the
/// same opponent's pattern on the middle ring and the same opponent's counts on the other two.
/// A unit fits in the last-level cache, so a pass reads its source from memory only once.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The least image of that pattern, and the lesser of those counts.
    pub key: [u8; 2],
    pub blocks: Range<usize>,
    pub strips: Range<usize>,
}

/// A bit within a unit. Spots are ordered by block, row, column and bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot(u32);

impl Spot {
    #[inline(always)]
    pub fn new(block: &Block, row: usize, column: usize, bit: usize) -> Spot {
        Spot(u32::from(block.in_unit) << 20 | (row << 13 | column << 6 | bit) as u32)
    }

    /// The place of the spot's block among its unit's.
    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 >> 20) as usize
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> 13) as usize % 128
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        (self.0 >> 6) as usize % 128
    }

    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0 as usize % 64
    }
}

/// A bit within a table.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub block: &'a Block,
    pub spot: Spot,
}

impl Place<'_> {
    /// The copy of the position that files hold.
    #[inline(always)]
    pub fn first_copy(self, rings: &Rings) -> Self {
        Place { block: self.block, spot: self.block.copies(rings, self.spot).0 }
    }

    /// The index of the tile in its block.
    #[inline(always)]
    pub fn tile(self) -> usize {
        self.block.shape.tile(self.spot.row(), self.spot.column())
    }

    /// The index of the bit in a plane of width 1.
    #[inline(always)]
    pub fn in_plane(self) -> usize {
        (self.block.start as usize * 8 + self.tile()) * 64 + self.spot.bit()
    }
}

/// The layout of every table with the same counts on the board.
pub struct Layout {
    /// The mover's and the opponent's pieces.
    pub counts: [u8; 2],
    pub rings: &'static Rings,
    /// By unit, then the opponent's and the mover's counts on the inner ring, then middle orbit.
    pub blocks: Vec<Block>,
    /// By key.
    pub units: Vec<Unit>,
    /// The number of the block, or of its mirror, for each outer class and middle orbit.
    numbers: Box<[[u16; 1024]; 64]>,
    twin_starts: OnceLock<Vec<u32>>,
}

static LAYOUTS: [[OnceLock<Layout>; 13]; 13] = [const { [const { OnceLock::new() }; 13] }; 13];

impl Layout {
    /// The layout for at most 12 pieces a side.
    pub fn get(counts: [u8; 2]) -> &'static Layout {
        LAYOUTS[usize::from(counts[0])][usize::from(counts[1])].get_or_init(|| Layout::new(counts))
    }

    pub fn of(table: Table) -> &'static Layout {
        Layout::get([table.mover, table.opponent])
    }

    /// The layout with the colours exchanged.
    pub fn twin(&self) -> &'static Layout {
        Layout::get([self.counts[1], self.counts[0]])
    }

    /// Our block that holds the positions of `block`, which is of the [`twin`](Self::twin).
    pub fn twin_of(&self, block: &Block) -> &Block {
        let (twin, _) = block.twin(self.rings);
        self.block(twin.middle, twin.outer)
    }

    /// For each block, where its twin starts in a plane of the [`twin`](Self::twin).
    pub fn twin_starts(&self) -> &[u32] {
        let twin = self.twin();
        self.twin_starts.get_or_init(|| self.blocks.iter().map(|block| twin.twin_of(block).start).collect())
    }

    pub fn strips(&self) -> usize {
        self.units.last().map_or(0, |unit| unit.strips.end)
    }

    pub fn largest_unit(&self) -> usize {
        self.units.iter().map(|unit| unit.strips.len()).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn blocks_of(&self, unit: &Unit) -> &[Block] {
        &self.blocks[unit.blocks.clone()]
    }

    pub fn unit(&self, key: [u8; 2]) -> Option<&Unit> {
        self.units.binary_search_by_key(&key, |unit| unit.key).ok().map(|index| &self.units[index])
    }

    /// The stored block of a middle orbit that has `class` as its outer or its inner class.
    #[inline(always)]
    pub fn block(&self, middle: u16, class: u8) -> &Block {
        &self.blocks[usize::from(self.numbers[usize::from(class % 64)][usize::from(middle % 1024)])]
    }

    /// One of the bits that hold the position with these points of the mover and the opponent.
    #[inline(always)]
    pub fn locate(&self, [mover, opponent]: [u32; 2]) -> Place<'_> {
        let ring = |shift: u32| self.rings.classify([(mover >> shift) as u8, (opponent >> shift) as u8]);
        let (first, middle, second) = (ring(0), ring(8), ring(16));
        let (outer, inner) = (first.min(second), first.max(second));
        let (block, relative) = (self.block(middle.orbit(), outer.class()), &QUOTIENT[middle.turn()]);
        let bit = relative[outer.turn()] * 8 + relative[inner.turn()];
        Place { block, spot: Spot::new(block, outer.index(), inner.index(), usize::from(bit % 64)) }
    }

    fn new(counts: [u8; 2]) -> Layout {
        let rings = Rings::get();
        let numbers = bytemuck::zeroed_box();
        let mut layout = Layout {
            counts,
            rings,
            blocks: Vec::new(),
            units: Vec::new(),
            numbers,
            twin_starts: OnceLock::new(),
        };
        let class_pairs: Vec<_> =
            rings.classes.iter().map(|middle| layout.class_pairs(middle.counts)).collect();
        let pattern = |points: u8| (0..8).map(|turn| rings.turn(turn, points)).min().unwrap_or(0);
        let mut middles: Vec<(u8, u16)> =
            rings.orbits.iter().map(|orbit| pattern(orbit.state[1])).zip(0..).collect();
        middles.sort_unstable();
        for alike in middles.chunk_by(|a, b| a.0 == b.0) {
            for lesser in 0..=6u8 {
                let mut unit = Vec::new();
                for &(_, middle) in alike {
                    let pairs = &class_pairs[usize::from(rings.orbits[usize::from(middle)].class)]
                        [usize::from(lesser)];
                    unit.extend(pairs.iter().map(|&[outer, inner]| {
                        let [mover, opponent] = rings.class(inner).counts;
                        ([opponent, mover], middle, [outer, inner])
                    }));
                }
                // Most moves leave the inner ring alone, so this order finds their blocks in the cache.
                unit.sort_unstable();
                for (_, middle, classes) in unit {
                    layout.push([alike[0].0, lesser], middle, classes);
                }
            }
        }
        layout
    }

    /// The outer and inner classes that go with a middle ring, by the opponent's lesser count.
    fn class_pairs(&self, middle: [u8; 2]) -> [Vec<[u8; 2]>; 7] {
        let mut pairs: [Vec<[u8; 2]>; 7] = Default::default();
        for (outer, class) in (0..).zip(&self.rings.classes) {
            let left = [0, 1]
                .map(|side| i32::from(self.counts[side]) - i32::from(middle[side] + class.counts[side]));
            if let Some(inner) = self.rings.class_of(left).filter(|&inner| outer <= inner) {
                pairs[usize::from(class.counts[1]).min(left[1] as usize)].push([outer, inner]);
            }
        }
        pairs
    }

    fn push(&mut self, key: [u8; 2], middle: u16, [outer, inner]: [u8; 2]) {
        let (number, start) = (self.blocks.len(), self.strips());
        if self.units.last().is_none_or(|unit| unit.key != key) {
            self.units.push(Unit { key, blocks: number..number, strips: start..start });
        }
        let shape = Shape { rows: self.rings.class(outer).size, columns: self.rings.class(inner).size };
        let last = self.units.len() - 1;
        let unit = &mut self.units[last];
        let (in_unit, number) = (unit.blocks.len() as u16, number as u16);
        self.blocks.push(Block {
            middle,
            outer,
            inner,
            shape,
            number,
            unit: last as u16,
            in_unit,
            start: start as u32,
        });
        unit.blocks.end += 1;
        unit.strips.end += shape.strips();
        for class in [outer, inner] {
            self.numbers[usize::from(class)][usize::from(middle)] = number;
        }
    }
}
