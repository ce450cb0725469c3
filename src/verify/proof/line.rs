//! Tiles that differ in one ring only. A move that leaves that ring alone is the same move in them
//! all, and leads to another such line, so it is worked out once for the whole line.

use arrayvec::ArrayVec;

use super::tile::{INNER, OUTER, Tile};
use crate::tiles::{Block, Rings, Shape};

/// The most tiles in a line.
pub const LONGEST: usize = Shape::LARGEST.columns as usize;

/// Every move of a tile is made in just one of its lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// For the moves that leave the inner ring alone.
    Row,
    /// For the others that leave the outer ring alone.
    Column,
    /// One tile, for the flights between those two rings.
    Single,
}

impl Direction {
    /// That of the move which changes these points.
    #[inline(always)]
    pub fn of(points: u32) -> Direction {
        let changes = |ring: usize| points >> (8 * ring) & 0xff != 0;
        match (changes(OUTER), changes(INNER)) {
            (_, false) => Direction::Row,
            (false, true) => Direction::Column,
            (true, true) => Direction::Single,
        }
    }

    /// The ring in which the tiles differ.
    #[inline(always)]
    pub fn ring(self) -> usize {
        if self == Direction::Column { OUTER } else { INNER }
    }

    pub fn lines_in(self, block: &Block) -> usize {
        let [rows, columns] = [block.shape.rows, block.shape.columns].map(usize::from);
        match self {
            Direction::Row => rows,
            Direction::Column => columns,
            Direction::Single => rows * columns,
        }
    }
}

pub struct Line {
    pub direction: Direction,
    pub tiles: ArrayVec<Tile, LONGEST>,
    /// The place of the first tile in its block, and the distance to the next.
    pub start: usize,
    pub stride: usize,
}

impl Line {
    #[inline(always)]
    pub fn new(block: &Block, direction: Direction, number: usize) -> Line {
        let rings = Rings::get();
        let (outers, inners) = (rings.orbits_of(block.outer), rings.orbits_of(block.inner));
        let (row, column, varying, stride) = match direction {
            Direction::Row => (number, 0, inners, 1),
            Direction::Column => (0, number, outers, block.shape.tile(1, 0)),
            Direction::Single => {
                (number / inners.len(), number % inners.len(), &inners[number % inners.len()..][..1], 1)
            }
        };
        let [outer, middle, inner] =
            [outers[row].state, rings.orbit(block.middle).state, inners[column].state];
        let shift = 8 * direction.ring();
        let mover = u32::from_le_bytes([outer.mover, middle.mover, inner.mover, 0]) & !(0xff << shift);
        let opponent =
            u32::from_le_bytes([outer.opponent, middle.opponent, inner.opponent, 0]) & !(0xff << shift);
        let mut tiles = ArrayVec::new();
        for orbit in varying {
            tiles.push(Tile {
                mover: mover | u32::from(orbit.state.mover) << shift,
                opponent: opponent | u32::from(orbit.state.opponent) << shift,
            });
        }
        Line { direction, tiles, start: block.shape.tile(row, column), stride }
    }
}
