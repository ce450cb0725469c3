//! The blocks of a table, their order, and the way from a position to its bit.

use std::ops::Range;
use std::sync::OnceLock;

use super::orientations::QUOTIENT;
use super::rings::Oriented;
use super::{Block, Place, Rings, Shape, Sides, Spot};
use crate::game::Table;

/// What the positions of a unit have in common: all that the mover's moves cannot change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitKey {
    /// The opponent's points on the middle ring, in their least orientation.
    pattern: u8,
    /// The lesser of the opponent's counts on the outer and inner rings.
    lesser_count: u8,
}

/// A run of blocks with one [`UnitKey`]. The mover's moves lead from it only to positions with the
/// same key, seen from the other side. Those fit in the last-level cache, so a pass reads them from
/// memory only once.
#[derive(Clone, Debug)]
pub struct Unit {
    pub key: UnitKey,
    pub blocks: Range<usize>,
    pub strips: Range<usize>,
}

/// Something for each outer class and middle orbit. The sizes are powers of two, as are the fields
/// of [`Oriented`], so that indexing needs no bounds check.
type ByClassAndOrbit<T> = Box<[[T; 1024]; 64]>;

/// The layout of every table with the same counts on the board. Its order is part of the file format.
pub struct Layout {
    pub counts: Sides<u8>,
    pub rings: &'static Rings,
    /// By unit, then the opponent's and the mover's counts on the inner ring, then middle orbit.
    pub blocks: Vec<Block>,
    /// By key.
    pub units: Vec<Unit>,
    /// The number of the block, or of its mirror.
    numbers: ByClassAndOrbit<u16>,
    recoloured_starts: OnceLock<Vec<u32>>,
    bit_finder: OnceLock<BitFinder>,
}

static LAYOUTS: [[OnceLock<Layout>; Table::COUNTS]; Table::COUNTS] =
    [const { [const { OnceLock::new() }; Table::COUNTS] }; Table::COUNTS];

impl Layout {
    pub fn get(counts: Sides<u8>) -> &'static Layout {
        LAYOUTS[usize::from(counts.mover)][usize::from(counts.opponent)].get_or_init(|| Layout::new(counts))
    }

    pub fn of(table: Table) -> &'static Layout {
        Layout::get(Sides { mover: table.mover, opponent: table.opponent })
    }

    /// The layout with the colours exchanged.
    pub fn recoloured(&self) -> &'static Layout {
        Layout::get(self.counts.recoloured())
    }

    /// Our block that holds the positions of `block`, which is of the recoloured layout.
    pub fn counterpart(&self, block: &Block) -> &Block {
        let recoloured = block.recoloured(self.rings).block;
        self.block(recoloured.middle, recoloured.outer)
    }

    /// For each block, where its counterpart starts in a plane of the recoloured layout.
    pub fn recoloured_starts(&self) -> &[u32] {
        let start = |block| self.recoloured().counterpart(block).start;
        self.recoloured_starts.get_or_init(|| self.blocks.iter().map(start).collect())
    }

    /// The strips of a plane of one bit.
    pub fn strips(&self) -> usize {
        self.units.last().map_or(0, |unit| unit.strips.end)
    }

    /// The strips of the largest unit.
    pub fn largest_unit(&self) -> usize {
        self.units.iter().map(|unit| unit.strips.len()).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn blocks_of(&self, unit: &Unit) -> &[Block] {
        &self.blocks[unit.blocks.clone()]
    }

    /// The block that follows another.
    pub fn after(&self, block: &Block) -> Option<&Block> {
        self.blocks.get(usize::from(block.number) + 1)
    }

    /// The strips of the block that follows another, if one does.
    pub fn strips_after(&self, block: &Block) -> usize {
        self.after(block).map_or(0, |next| next.shape.strips())
    }

    pub fn unit(&self, key: UnitKey) -> Option<&Unit> {
        self.units.binary_search_by_key(&key, |unit| unit.key).ok().map(|index| &self.units[index])
    }

    /// The stored block of a middle orbit that has `class` as its outer or its inner class.
    #[inline(always)]
    pub fn block(&self, middle: u16, class: u8) -> &Block {
        &self.blocks[usize::from(self.numbers[usize::from(class % 64)][usize::from(middle % 1024)])]
    }

    /// One of the bits that hold the position with these points of the mover and the opponent.
    #[inline(always)]
    pub fn locate(&self, pieces: [u32; 2]) -> Place<'_> {
        let board = Classified::new(self.rings, pieces);
        Place {
            block: self.block(board.middle.orbit(), board.outer.class()),
            spot: Spot::new(board.outer.index(), board.inner.index(), board.bit()),
        }
    }

    pub fn bit_finder(&self) -> &BitFinder {
        self.bit_finder.get_or_init(|| BitFinder::new(self))
    }

    fn new(counts: Sides<u8>) -> Layout {
        let mut layout = Layout {
            counts,
            rings: Rings::get(),
            blocks: Vec::new(),
            units: Vec::new(),
            numbers: bytemuck::zeroed_box(),
            recoloured_starts: OnceLock::new(),
            bit_finder: OnceLock::new(),
        };
        let mut entries = layout.entries();
        entries.sort_by_cached_key(Entry::order);
        entries.iter().for_each(|entry| layout.push(entry));
        layout
    }

    /// Every stored block, in no order.
    fn entries(&self) -> Vec<Entry> {
        let rings = self.rings;
        let least_orientation = |points: u8| (0..8).map(|g| rings.orient(g, points)).min().unwrap_or(0);
        let patterns: Vec<u8> =
            rings.orbits.iter().map(|orbit| least_orientation(orbit.state.opponent)).collect();
        let mut entries = Vec::new();
        for middle_class in &rings.classes {
            for (outer, outer_class) in (0..).zip(&rings.classes) {
                let left = |all: u8, middle: u8, outer: u8| i32::from(all) - i32::from(middle + outer);
                let inner = rings.class_of(Sides {
                    mover: left(self.counts.mover, middle_class.counts.mover, outer_class.counts.mover),
                    opponent: left(
                        self.counts.opponent,
                        middle_class.counts.opponent,
                        outer_class.counts.opponent,
                    ),
                });
                let Some(inner) = inner.filter(|&inner| outer <= inner) else { continue };
                let inner_counts = rings.class(inner).counts;
                let lesser_count = outer_class.counts.opponent.min(inner_counts.opponent);
                entries.extend(middle_class.orbits().map(|middle| Entry {
                    unit: UnitKey { pattern: patterns[middle], lesser_count },
                    inner_counts,
                    middle: middle as u16,
                    outer,
                    inner,
                }));
            }
        }
        entries
    }

    fn push(&mut self, entry: &Entry) {
        let Entry { middle, outer, inner, .. } = *entry;
        let number = self.blocks.len();
        let start = self.strips();
        let shape = Shape { rows: self.rings.class(outer).size, columns: self.rings.class(inner).size };

        for class in [outer, inner] {
            self.numbers[usize::from(class)][usize::from(middle)] = number as u16;
        }
        let blocks = number..number + 1;
        let strips = start..start + shape.strips();
        match self.units.last_mut().filter(|unit| unit.key == entry.unit) {
            Some(unit) => {
                unit.blocks.end = blocks.end;
                unit.strips.end = strips.end;
            }
            None => self.units.push(Unit { key: entry.unit, blocks, strips }),
        }
        // There are 30 patterns, and at most 7 lesser counts.
        let unit = (self.units.len() - 1) as u8;
        self.blocks.push(Block {
            middle,
            outer,
            inner,
            shape,
            number: number as u16,
            unit,
            start: start as u32,
        });
    }
}

/// A block that has no place yet.
struct Entry {
    unit: UnitKey,
    inner_counts: Sides<u8>,
    middle: u16,
    outer: u8,
    inner: u8,
}

impl Entry {
    /// Most moves leave the inner ring alone, so within a unit this order finds their blocks in the
    /// cache. The fields are packed into one number because every process sorts them at its start.
    fn order(&self) -> u64 {
        let Entry { unit, inner_counts, middle, .. } = self;
        let [high, low] = middle.to_be_bytes();
        u64::from_be_bytes([
            0,
            0,
            unit.pattern,
            unit.lesser_count,
            inner_counts.opponent,
            inner_counts.mover,
            high,
            low,
        ])
    }
}

/// A position's three rings, the way round in which planes hold it.
#[derive(Clone, Copy)]
pub struct Classified {
    pub outer: Oriented,
    pub middle: Oriented,
    pub inner: Oriented,
}

impl Classified {
    #[inline(always)]
    pub fn new(rings: &Rings, [mover, opponent]: [u32; 2]) -> Classified {
        let ring =
            |shift: u32| rings.classify(Sides { mover, opponent }.map(|points| (points >> shift) as u8));
        let first = ring(0);
        let last = ring(16);
        Classified { outer: first.min(last), middle: ring(8), inner: first.max(last) }
    }

    /// Orienting the board so that the middle ring is its representative changes the other two alike.
    #[inline(always)]
    pub fn bit(&self) -> usize {
        let relative = &QUOTIENT[self.middle.orientation()];
        usize::from(relative[self.outer.orientation()] * 8 + relative[self.inner.orientation()]) % 64
    }
}

/// [`Layout::locate`] for those who want only the index of the bit in a plane, and want it billions
/// of times: it has no branch, and does not read the block.
pub struct BitFinder {
    rings: &'static Rings,
    first_tiles: ByClassAndOrbit<u32>,
    /// By inner class, padding included.
    tiles_in_row: [u8; 64],
}

impl BitFinder {
    fn new(layout: &Layout) -> BitFinder {
        let mut finder =
            BitFinder { rings: layout.rings, first_tiles: bytemuck::zeroed_box(), tiles_in_row: [0; 64] };
        for block in &layout.blocks {
            finder.first_tiles[usize::from(block.outer)][usize::from(block.middle)] = 8 * block.start;
            finder.tiles_in_row[usize::from(block.inner)] = 8 * block.shape.strips_in_row() as u8;
        }
        finder
    }

    /// The largest plane has 1.3 billion bits.
    #[inline(always)]
    pub fn bit(&self, pieces: [u32; 2]) -> u32 {
        let board = Classified::new(self.rings, pieces);
        let first_tile =
            self.first_tiles[usize::from(board.outer.class())][usize::from(board.middle.orbit())];
        let tiles_in_row = u32::from(self.tiles_in_row[usize::from(board.inner.class())]);
        let tile = first_tile + board.outer.index() as u32 * tiles_in_row + board.inner.index() as u32;
        64 * tile + board.bit() as u32
    }
}
