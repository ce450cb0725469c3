//! Whole blocks under a symmetry: of a ring, of the outer and inner rings, or of the colours.

use super::{Kernel, Lanes, Simd, dispatch, prefetch};
use crate::game::board::bits;
use crate::tiles::turns::BYTE_SOURCES;
use crate::tiles::{Block, Rings, Scratch, Shape, Strip, score};

impl Kernel {
    /// Writes the mirror of `from`, a block of `shape` at any width, to `to`.
    pub fn mirror(self, shape: Shape, from: &[Strip], to: &mut [Strip]) {
        for (from, to) in from.chunks_exact(shape.strips()).zip(to.chunks_exact_mut(shape.strips())) {
            dispatch!(self, simd => mirror::<_, false>(simd, shape, from, to));
        }
    }

    /// Raises each number of `to` to that of the mirror of `from`, a block of `shape`.
    pub fn merge_mirror(self, shape: Shape, from: &[Strip], to: &mut [Strip]) {
        if from.len() == shape.strips() {
            dispatch!(self, simd => mirror::<_, true>(simd, shape, from, to));
        } else {
            dispatch!(self, simd => merge_scores(simd, shape, from, to));
        }
    }

    /// Exchanges the colours on the outer ring of a block of `shape`, at any width. Row `o` of
    /// `to`, whose outer class is `class`, comes from the row of the twin of `o`. `turn` is the one
    /// that exchanging the middle ring's colours brings.
    pub fn recolour_rows(self, shape: Shape, class: u8, turn: u8, from: &[Strip], to: &mut [Strip]) {
        let (stride, orbits) = (shape.strips_in_row(), Rings::get().orbits_of(class));
        for (from, to) in from.chunks_exact(shape.strips()).zip(to.chunks_exact_mut(shape.strips())) {
            dispatch!(self, simd => for (to, orbit) in to.chunks_exact_mut(stride).zip(orbits) {
                let shuffle = simd.shuffle(BYTE_SOURCES[usize::from(turn)][orbit.twin.turn()]);
                for (to, from) in to.iter_mut().zip(&from[orbit.twin.index() * stride..]) {
                    *to = Lanes::load(simd, from).shuffle_bytes(shuffle).turn_bits(simd.turn(turn)).strip();
                }
            });
        }
    }

    /// Sets every copy of each position of which a block, at any width, has one copy set.
    pub fn spread_copies(self, block: &Block, strips: &mut [Strip]) {
        let (rings, shape) = (Rings::get(), block.shape);
        let middle = rings.symmetries(&rings.orbits[usize::from(block.middle)]);
        let mut mirrored = Scratch::unwritten(shape.strips());
        for digit in strips.chunks_exact_mut(shape.strips()) {
            self.spread_in_rows(shape, block.outer, middle, digit);
            self.mirror(shape, digit, &mut mirrored);
            self.spread_in_rows(shape.transposed(), block.inner, 1, &mut mirrored);
            if block.is_own_mirror() {
                digit.copy_from_slice(&mirrored);
                self.merge_mirror(shape, &mirrored, digit);
            } else {
                self.mirror(shape.transposed(), &mirrored, digit);
            }
        }
    }

    /// ORs each row with its images under the symmetries of its outer ring, and those in `middle`.
    fn spread_in_rows(self, shape: Shape, class: u8, middle: u8, strips: &mut [Strip]) {
        let rings = Rings::get();
        dispatch!(self, simd => for (row, orbit) in strips.chunks_exact_mut(shape.strips_in_row()).zip(rings.orbits_of(class)) {
            // The low byte has the turns `k` of the outer ring, and the high byte those `j` of the middle.
            for turn in bits(u16::from_le_bytes([rings.symmetries(orbit), middle]) & 0xfefe) {
                let (j, k) = if turn < 8 { (0, turn) } else { (turn % 8, 0) };
                let (shuffle, turn) = (simd.shuffle(BYTE_SOURCES[j][k]), simd.turn(j as u8));
                for strip in row.iter_mut() {
                    let lanes = Lanes::load(simd, strip);
                    *strip = (lanes | lanes.shuffle_bytes(shuffle).turn_bits(turn)).strip();
                }
            }
        });
    }
}

/// The mirror of the eight strips, one above the other, that start at `first`.
#[inline(always)]
fn mirror_square<S: Simd>(simd: S, strips: &[Strip], first: usize, stride: usize) -> [S::Vector; 8] {
    let (strips, mut square) = (&strips[first..][..7 * stride + 1], [simd.splat(0); 8]);
    for (row, vector) in square.iter_mut().enumerate() {
        *vector = simd.load(&strips[row * stride]);
    }
    simd.transpose(square)
}

#[inline(always)]
fn mirror<S: Simd, const MERGE: bool>(simd: S, shape: Shape, from: &[Strip], to: &mut [Strip]) {
    let (wide, high) = (shape.strips_in_row(), shape.transposed().strips_in_row());
    for down in 0..high {
        for across in 0..wide {
            // The processor does not foresee reading down columns. So each square asks for a share of the
            // next eight rows, which after the last ones are the start of the next block.
            let ahead = from.as_ptr().wrapping_add(8 * ((down + 1) * wide + across));
            (0..8).for_each(|strip| prefetch(ahead.wrapping_add(strip)));
            let square = mirror_square(simd, from, 8 * down * wide + across, wide);
            let to = &mut to[8 * across * high + down..][..7 * high + 1];
            for (row, &vector) in square.iter().enumerate() {
                let to = &mut to[row * high];
                *to = simd.store(if MERGE { simd.or(vector, simd.load(to)) } else { vector });
            }
        }
    }
}

#[inline(always)]
fn merge_scores<S: Simd>(simd: S, shape: Shape, from: &[Strip], to: &mut [Strip]) {
    let (wide, high) = (shape.strips_in_row(), shape.transposed().strips_in_row());
    let mut found = [[Lanes::filled(simd, false); score::BITS]; 8];
    for down in 0..high {
        for across in 0..wide {
            for (bit, from) in from.chunks_exact(shape.strips()).enumerate() {
                for (found, vector) in
                    found.iter_mut().zip(mirror_square(simd, from, 8 * down * wide + across, wide))
                {
                    found[bit].vector = vector;
                }
            }
            for (row, found) in found.iter().enumerate() {
                let at = (8 * across + row) * high + down;
                let mut held = Lanes::load_scores(simd, to, at);
                Lanes::greater(found, &held).replace(&mut held, found);
                Lanes::store_scores(&held, to, at);
            }
        }
    }
}
