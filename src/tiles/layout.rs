//! The blocks of a table in a plane, and the way from a position to its bit.

use std::ops::Range;
use std::sync::OnceLock;

use super::order::{BlockKey, UnitKey, for_each_block};
use super::orientations::QUOTIENT;
use super::rings::Oriented;
use super::view::SheetLayout;
use super::{BitFinder, Block, Place, Rings, Sides, Spot};
use crate::game::Table;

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

/// The layout of every table with the same counts on the board.
pub struct Layout {
    pub counts: Sides<u8>,
    pub rings: &'static Rings,
    /// In the order of [`for_each_block`].
    pub blocks: Vec<Block>,
    /// By key.
    pub units: Vec<Unit>,
    /// The number of the block, or of its mirror.
    numbers: ByClassAndOrbit<u16>,
    sheet_layout: OnceLock<SheetLayout>,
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
        self.block(
            self.rings.orbit(block.middle).recoloured.orbit(),
            self.rings.class(block.outer).recoloured,
        )
    }

    pub(super) fn sheet_layout(&self) -> &SheetLayout {
        self.sheet_layout.get_or_init(|| SheetLayout::new(self))
    }

    /// The strips of a plane of one bit.
    pub fn strips(&self) -> usize {
        self.units.last().map_or(0, |unit| unit.strips.end)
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
        self.place_of(Classified::new(self.rings, pieces))
    }

    #[inline(always)]
    pub fn place_of(&self, board: Classified) -> Place<'_> {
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
            sheet_layout: OnceLock::new(),
            bit_finder: OnceLock::new(),
        };
        for_each_block(counts, |key| layout.push(key));
        layout
    }

    fn push(&mut self, key: BlockKey) {
        let BlockKey { middle, outer, inner, .. } = key;
        let number = self.blocks.len();
        let start = self.strips();
        let shape = key.shape(self.rings);

        for class in [outer, inner] {
            self.numbers[usize::from(class)][usize::from(middle)] = number as u16;
        }
        let blocks = number..number + 1;
        let strips = start..start + shape.strips();
        match self.units.last_mut().filter(|unit| unit.key == key.unit) {
            Some(unit) => {
                unit.blocks.end = blocks.end;
                unit.strips.end = strips.end;
            }
            None => self.units.push(Unit { key: key.unit, blocks, strips }),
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
        Classified::of_rings(ring(0), ring(8), ring(16))
    }

    #[inline(always)]
    pub(super) fn of_rings(first: Oriented, middle: Oriented, last: Oriented) -> Classified {
        Classified { outer: first.lesser(last), middle, inner: first.greater(last) }
    }

    /// Orienting the board so that the middle ring is its representative changes the other two alike.
    #[inline(always)]
    pub fn bit(&self) -> usize {
        let relative = &QUOTIENT[self.middle.orientation()];
        usize::from(relative[self.outer.orientation()] * 8 + relative[self.inner.orientation()]) % 64
    }
}
