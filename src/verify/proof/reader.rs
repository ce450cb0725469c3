//! The scores of any tile of a table, from the stored tile that has the same positions.
//!
//! Let its rings be orientations `k`, `j` and `l` of those of the stored tile. Then its lane `(g, h)`,
//! with the whole board turned to undo `j`, is the stored lane `(j⁻¹·g·k, j⁻¹·h·l)`.

use std::sync::LazyLock;

use super::line::Direction;
use super::score::Score;
use super::tile::{INNER, MIDDLE, OUTER, Tile};
use crate::game::board::orient_point;
use crate::tiles::orientations::{EACH_BYTE, bytes_where, transpose};
use crate::tiles::{Layout, Plane, Sides};

#[derive(Clone, Copy)]
pub struct Reader<'a, const N: usize> {
    layout: &'static Layout,
    scores: &'a [[u64; N]],
    shuffles: &'static [[Shuffle; 8]; 8],
}

impl<'a, const N: usize> Reader<'a, N> {
    pub fn of(plane: &'a Plane) -> Self {
        Reader { layout: plane.layout, scores: plane.tiles().as_chunks().0, shuffles: &SHUFFLES }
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
        let outer = self.layout.rings.classify(ring(first, OUTER));
        let middle = self.layout.rings.classify(ring(first, MIDDLE));
        let inner = self.layout.rings.classify(ring(first, INNER));
        // Then it is stored with its outer and inner rings exchanged.
        let is_mirrored = outer.class() > inner.class();
        let (row, column) = if is_mirrored { (inner, outer) } else { (outer, inner) };
        let block = self.layout.block(middle.orbit(), row.class());
        let in_row = column.tiles_in_row() as usize;
        let stored = &self.scores[8 * block.start as usize + row.index() * in_row + column.index()..];
        let stride = if (direction == Direction::Column) == is_mirrored { 1 } else { in_row };
        for (read, index) in read.iter_mut().zip(indices) {
            *read = stored[index.wrapping_mul(stride)];
        }

        let words = read.as_flattened_mut();
        if is_mirrored {
            for word in &mut *words {
                *word = transpose(*word);
            }
        }
        let shuffles = &self.shuffles[middle.orientation()];
        let (of_bytes, of_bits) =
            (&shuffles[outer.orientation()].of_bytes, &shuffles[inner.orientation()].of_bits);
        exchange::<{ 8 * DISTANCES[0] }>(words, of_bytes[0]);
        exchange::<{ 8 * DISTANCES[1] }>(words, of_bytes[1]);
        exchange::<{ 8 * DISTANCES[2] }>(words, of_bytes[2]);
        exchange::<{ DISTANCES[0] }>(words, of_bits[0]);
        exchange::<{ DISTANCES[1] }>(words, of_bits[1]);
        exchange::<{ DISTANCES[2] }>(words, of_bits[2]);
    }
}

#[inline(always)]
fn ring(tile: Tile, ring: usize) -> Sides<u8> {
    Sides { mover: (tile.mover >> (8 * ring)) as u8, opponent: (tile.opponent >> (8 * ring)) as u8 }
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
