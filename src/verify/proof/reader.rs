//! The scores of any tile of a table, from the stored tile that has the same positions.
//!
//! Let its rings be orientations `k`, `j` and `l` of those of the stored tile. Then its lane `(g, h)`,
//! with the whole board turned to undo `j`, is the stored lane `(j⁻¹·g·k, j⁻¹·h·l)`.

use std::sync::LazyLock;

use super::line::Direction;
use super::score::Score;
use super::tile::{INNER, MIDDLE, OUTER, Tile};
use crate::game::board::orient_point;
use crate::tiles::orientations::{EACH_BYTE, QUOTIENT, bytes_where, transpose};
use crate::tiles::{Layout, Oriented, Plane, Rings, Sides};

#[derive(Clone, Copy)]
pub struct Reader<'a, const N: usize> {
    layout: &'static Layout,
    scores: &'a [[u64; N]],
}

impl<'a, const N: usize> Reader<'a, N> {
    #[inline(always)]
    pub fn of(plane: &'a Plane) -> Self {
        Reader { layout: plane.layout, scores: plane.tiles().as_chunks().0 }
    }

    #[inline(always)]
    pub fn read(&self, tile: Tile) -> Score<N> {
        let mut read = [[0; N]];
        self.read_line(tile, Direction::Single, 0..1, &mut read);
        Score(read[0])
    }

    /// Reads some tiles, by their `indices`, of the line that begins with `first`.
    #[inline(always)]
    pub fn read_line(
        &self,
        first: Tile,
        direction: Direction,
        indices: impl Iterator<Item = usize>,
        read: &mut [[u64; N]],
    ) {
        let turning = Turning::of(self.layout.rings, first);
        let [row, middle, column] = turning.stored_rings();
        let block = self.layout.block(middle.orbit(), row.class());
        let in_row = column.tiles_in_row() as usize;
        let stored = &self.scores[8 * block.start as usize + row.index() * in_row + column.index()..];
        let stride = if (direction == Direction::Column) == turning.is_mirrored() { 1 } else { in_row };
        for (read, index) in read.iter_mut().zip(indices) {
            *read = stored[index.wrapping_mul(stride)];
        }
        turning.back(read.as_flattened_mut());
    }
}

/// How a tile lies beside the stored one.
pub struct Turning {
    rings: [Oriented; 3],
}

impl Turning {
    #[inline(always)]
    pub fn of(rings: &Rings, Tile { mover, opponent }: Tile) -> Turning {
        let state = |ring: usize| Sides { mover, opponent }.map(|points| (points >> (8 * ring)) as u8);
        Turning {
            rings: [
                rings.classify(state(OUTER)),
                rings.classify(state(MIDDLE)),
                rings.classify(state(INNER)),
            ],
        }
    }

    /// Then it is stored with its outer and inner rings exchanged.
    #[inline(always)]
    fn is_mirrored(&self) -> bool {
        self.rings[OUTER].class() > self.rings[INNER].class()
    }

    #[inline(always)]
    fn stored_rings(&self) -> [Oriented; 3] {
        let [outer, middle, inner] = self.rings;
        if self.is_mirrored() { [inner, middle, outer] } else { self.rings }
    }

    pub fn stored_tile(&self) -> Tile {
        let states = self.stored_rings().map(|ring| Rings::get().orbit(ring.orbit()).state);
        let board = |[outer, middle, inner]: [u8; 3]| u32::from_le_bytes([outer, middle, inner, 0]);
        Tile {
            mover: board(states.map(|state| state.mover)),
            opponent: board(states.map(|state| state.opponent)),
        }
    }

    /// The name that a point of the tile has in the stored one.
    pub fn stored_point(&self, point: usize) -> usize {
        let ring = point / 8;
        let undoing = QUOTIENT[self.rings[ring].orientation()][0];
        let stored_ring = if self.is_mirrored() { INNER - ring } else { ring };
        8 * stored_ring + orient_point(undoing.into(), point % 8)
    }

    /// Puts the lanes of the stored tile in the order of this one.
    #[inline(always)]
    pub fn back(&self, words: &mut [u64]) {
        self.mirror(words);
        let (of_bytes, of_bits) = self.masks();
        exchange::<{ 8 * DISTANCES[0] }>(words, of_bytes[0]);
        exchange::<{ 8 * DISTANCES[1] }>(words, of_bytes[1]);
        exchange::<{ 8 * DISTANCES[2] }>(words, of_bytes[2]);
        exchange::<{ DISTANCES[0] }>(words, of_bits[0]);
        exchange::<{ DISTANCES[1] }>(words, of_bits[1]);
        exchange::<{ DISTANCES[2] }>(words, of_bits[2]);
    }

    /// The other way.
    #[inline(always)]
    pub fn to_stored(&self, words: &mut [u64]) {
        let (of_bytes, of_bits) = self.masks();
        exchange::<{ DISTANCES[2] }>(words, of_bits[2]);
        exchange::<{ DISTANCES[1] }>(words, of_bits[1]);
        exchange::<{ DISTANCES[0] }>(words, of_bits[0]);
        exchange::<{ 8 * DISTANCES[2] }>(words, of_bytes[2]);
        exchange::<{ 8 * DISTANCES[1] }>(words, of_bytes[1]);
        exchange::<{ 8 * DISTANCES[0] }>(words, of_bytes[0]);
        self.mirror(words);
    }

    #[inline(always)]
    fn mirror(&self, words: &mut [u64]) {
        if self.is_mirrored() {
            for word in words {
                *word = transpose(*word);
            }
        }
    }

    #[inline(always)]
    fn masks(&self) -> (&'static [u64; 3], &'static [u64; 3]) {
        let [outer, middle, inner] = self.rings;
        let shuffles = &SHUFFLES[middle.orientation()];
        (&shuffles[outer.orientation()].of_bytes, &shuffles[inner.orientation()].of_bits)
    }
}

/// Exchanges the bits under `mask` with those that are `DISTANCE` higher.
#[inline(always)]
fn exchange<const DISTANCE: usize>(words: &mut [u64], mask: u64) {
    // For two words, a branch would cost more than the work.
    if words.len() <= 2 || mask != 0 {
        for word in words {
            let differing = (*word ^ *word >> DISTANCE) & mask;
            *word ^= differing ^ differing << DISTANCE;
        }
    }
}

/// Going from `g` to `j⁻¹·g·k` flips the bits 1 and 4 of every `g` or of none, and bit 2 by what those
/// two are. So three exchanges in this order do it.
const DISTANCES: [usize; 3] = [1, 4, 2];

/// The masks of those exchanges, for the outer ring and for the inner one.
struct Shuffle {
    of_bytes: [u64; 3],
    of_bits: [u64; 3],
}

/// By `j` and `k`.
static SHUFFLES: LazyLock<[[Shuffle; 8]; 8]> =
    LazyLock::new(|| std::array::from_fn(|j| std::array::from_fn(|k| Shuffle::new(j, k))));

impl Shuffle {
    fn new(j: usize, k: usize) -> Shuffle {
        let product = |a: usize, b: usize| [0, 1].map(|point| orient_point(a, orient_point(b, point)));
        let source = |g| (0..8).find(|&source| product(j, source) == product(g, k)).expect("it is a group");
        let moves_up = |g: usize, distance: usize| g & distance == 0 && source(g) & distance != 0;
        let bits = |distance| (0..8).filter(|&g| moves_up(g, distance)).map(|g| EACH_BYTE << g).sum();
        Shuffle {
            of_bytes: DISTANCES.map(|distance| bytes_where(|g| moves_up(g, distance))),
            of_bits: DISTANCES.map(bits),
        }
    }
}
