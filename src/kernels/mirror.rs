//! Whole blocks under a symmetry: of a ring, of the outer and inner rings, or of the colours.

use super::pull::{greater, select};
use super::{Kernel, Simd, Task};
use crate::game::board::bits;
use crate::tiles::score::BITS as SCORE_BITS;
use crate::tiles::turns::BYTE_SOURCES;
use crate::tiles::{Block, Rings, Scratch, Shape, Strip};

impl Kernel {
    /// Writes the mirror of `from`, a block of `shape` at any width, to `to`.
    pub fn mirror(self, shape: Shape, from: &[Strip], to: &mut [Strip]) {
        self.run(Mirror::<false> { shape, from, to });
    }

    /// Raises each number of `to` to that of the mirror of `from`, a block of `shape`.
    pub fn merge_mirror(self, shape: Shape, from: &[Strip], to: &mut [Strip]) {
        if from.len() == shape.strips() {
            self.run(Mirror::<true> { shape, from, to });
        } else {
            self.run(MergeScores { shape, from, to });
        }
    }

    /// Sets every copy of each position of which a block, at any width, has one copy set.
    pub fn spread_copies(self, block: &Block, strips: &mut [Strip]) {
        let middle = Rings::get().symmetries(&Rings::get().orbits[usize::from(block.middle)]);
        let mut mirrored = Scratch::unwritten(block.shape.strips());
        for digit in strips.chunks_exact_mut(block.shape.strips()) {
            self.run(SpreadInRows { shape: block.shape, class: block.outer, middle, strips: digit });
            self.mirror(block.shape, digit, &mut mirrored);
            self.run(SpreadInRows {
                shape: block.shape.transposed(),
                class: block.inner,
                middle: 1,
                strips: &mut mirrored,
            });
            if block.is_own_mirror() {
                digit.copy_from_slice(&mirrored);
                self.merge_mirror(block.shape, &mirrored, digit);
            } else {
                self.mirror(block.shape.transposed(), &mirrored, digit);
            }
        }
    }

    /// Exchanges the colours on the outer ring of a block of `shape`, at any width. Row `o` of
    /// `to`, whose outer class is `class`, comes from the row of the twin of `o`. `turn` is the one
    /// that exchanging the middle ring's colours brings.
    pub fn recolour_rows(self, shape: Shape, class: u8, turn: u8, from: &[Strip], to: &mut [Strip]) {
        self.run(RecolourRows { shape, class, turn, from, to });
    }
}

/// The eight strips, one above the other, that start at `first`.
#[inline(always)]
fn load_square<S: Simd>(simd: S, strips: &[Strip], first: usize, stride: usize) -> [S::Vector; 8] {
    let (strips, mut square) = (&strips[first..][..7 * stride + 1], [simd.splat(0); 8]);
    for row in 0..8 {
        square[row] = simd.load(&strips[row * stride]);
    }
    square
}

struct Mirror<'a, const MERGE: bool> {
    shape: Shape,
    from: &'a [Strip],
    to: &'a mut [Strip],
}

impl<const MERGE: bool> Task for Mirror<'_, MERGE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (wide, high, digit) =
            (self.shape.strips_in_row(), self.shape.transposed().strips_in_row(), self.shape.strips());
        for (from, to) in self.from.chunks_exact(digit).zip(self.to.chunks_exact_mut(digit)) {
            for down in 0..high {
                for across in 0..wide {
                    let square = simd.transpose(load_square(simd, from, 8 * down * wide + across, wide));
                    let to = &mut to[8 * across * high + down..][..7 * high + 1];
                    for row in 0..8 {
                        let to = &mut to[row * high];
                        *to =
                            simd.store(if MERGE { simd.or(square[row], simd.load(to)) } else { square[row] });
                    }
                }
            }
        }
    }
}

struct MergeScores<'a> {
    shape: Shape,
    from: &'a [Strip],
    to: &'a mut [Strip],
}

impl Task for MergeScores<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (wide, high, digit) =
            (self.shape.strips_in_row(), self.shape.transposed().strips_in_row(), self.shape.strips());
        let mut squares = [[simd.splat(0); 8]; SCORE_BITS];
        for down in 0..high {
            for across in 0..wide {
                for (bit, square) in squares.iter_mut().enumerate() {
                    *square = simd.transpose(load_square(
                        simd,
                        self.from,
                        bit * digit + 8 * down * wide + across,
                        wide,
                    ));
                }
                for row in 0..8 {
                    let at = (8 * across + row) * high + down;
                    let (mut found, mut held) = ([simd.splat(0); SCORE_BITS], [simd.splat(0); SCORE_BITS]);
                    for bit in 0..SCORE_BITS {
                        (found[bit], held[bit]) = (squares[bit][row], simd.load(&self.to[bit * digit + at]));
                    }
                    let better = greater(simd, &found, &held);
                    for bit in 0..SCORE_BITS {
                        self.to[bit * digit + at] = simd.store(select(simd, better, found[bit], held[bit]));
                    }
                }
            }
        }
    }
}

struct RecolourRows<'a> {
    shape: Shape,
    class: u8,
    turn: u8,
    from: &'a [Strip],
    to: &'a mut [Strip],
}

impl Task for RecolourRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (stride, digit, turn) = (self.shape.strips_in_row(), self.shape.strips(), simd.turn(self.turn));
        for (from, to) in self.from.chunks_exact(digit).zip(self.to.chunks_exact_mut(digit)) {
            for (to, orbit) in to.chunks_exact_mut(stride).zip(Rings::get().orbits_of(self.class)) {
                let shuffle =
                    simd.shuffle(BYTE_SOURCES[usize::from(self.turn)][usize::from(orbit.twin.turn)]);
                for (to, from) in to.iter_mut().zip(&from[usize::from(orbit.twin.index) * stride..]) {
                    *to = simd.store(simd.turn_bits(simd.shuffle_bytes(simd.load(from), shuffle), turn));
                }
            }
        }
    }
}

/// ORs each row with its images under the symmetries of its outer ring, and those in `middle`.
struct SpreadInRows<'a> {
    shape: Shape,
    class: u8,
    middle: u8,
    strips: &'a mut [Strip],
}

impl Task for SpreadInRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let rings = Rings::get();
        for (row, orbit) in
            self.strips.chunks_exact_mut(self.shape.strips_in_row()).zip(rings.orbits_of(self.class))
        {
            let outer_turns = bits(rings.symmetries(orbit) & !1).map(|k| (0, k));
            for (j, k) in outer_turns.chain(bits(self.middle & !1).map(|j| (j, 0))) {
                let (shuffle, turn) = (simd.shuffle(BYTE_SOURCES[j][k]), simd.turn(j as u8));
                for strip in row.iter_mut() {
                    let tiles = simd.load(strip);
                    *strip =
                        simd.store(simd.or(tiles, simd.turn_bits(simd.shuffle_bytes(tiles, shuffle), turn)));
                }
            }
        }
    }
}
