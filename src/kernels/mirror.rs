//! Whole blocks under a symmetry: of a ring, of the outer and inner rings, or of the colours.

use super::{Kernel, Lanes, Simd, dispatch, lookahead};
use crate::game::board::bits;
use crate::tiles::orientations::BYTE_SOURCES;
use crate::tiles::{Block, Rings, Scratch, Shape, Strip, score};

/// The bit of the orientation that changes nothing, in a set of orientations.
const IDENTITY: u8 = 1;

impl Kernel {
    /// Writes the mirror of `from`, a block of `shape` at any width, to `to`.
    pub fn mirror(self, shape: Shape, from: &[Strip], to: &mut [Strip]) {
        let to = to.chunks_mut(shape.transposed().strips());
        for (from, to) in from.chunks(shape.strips()).zip(to) {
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

    /// Exchanges the colours of the outer and the middle ring in a block of `shape`, at any width.
    ///
    /// That is the same rearrangement as a move's: each outer representative of `class` becomes some
    /// `k·o1`, and the middle one `j·m1`, where `j` is `middle_orientation`.
    pub fn recolour_rows(
        self,
        shape: Shape,
        class: u8,
        middle_orientation: u8,
        from: &[Strip],
        to: &mut [Strip],
    ) {
        for (from, to) in from.chunks_exact(shape.strips()).zip(to.chunks_exact_mut(shape.strips())) {
            dispatch!(self, simd => recolour_rows(simd, shape, class, middle_orientation, from, to));
        }
    }

    /// Sets every copy of each position whose first copy is set in a block, at any width. `first` is
    /// all the block's first copies, and no other bit may be set.
    pub fn spread_first_copies(self, block: &Block, first: &[Strip], strips: &mut [Strip]) {
        let shape = block.shape;
        let middle_stabiliser = Rings::get().orbit(block.middle).stabiliser;
        let mut mirrored = Scratch::unwritten(shape.transposed().strips());
        for strips in strips.chunks_exact_mut(shape.strips()) {
            if strips.iter().all(|strip| *strip == Strip::EMPTY) {
                continue;
            }
            if strips == first {
                strips.fill(Strip::FULL);
                continue;
            }
            self.spread_in_rows(shape, block.outer, middle_stabiliser, strips);
            // The inner ring's copies are the outer ring's in the mirror.
            self.mirror(shape, strips, &mut mirrored);
            self.spread_in_rows(shape.transposed(), block.inner, IDENTITY, &mut mirrored);
            if block.is_own_mirror() {
                strips.copy_from_slice(&mirrored);
                self.merge_mirror(shape, &mirrored, strips);
            } else {
                self.mirror(shape.transposed(), &mirrored, strips);
            }
        }
    }

    /// ORs each row with its images under its outer ring's stabiliser and the middle ring's.
    fn spread_in_rows(self, shape: Shape, class: u8, middle_stabiliser: u8, strips: &mut [Strip]) {
        dispatch!(self, simd => spread_in_rows(simd, shape, class, middle_stabiliser, strips));
    }
}

#[inline(always)]
fn recolour_rows<S: Simd>(simd: S, shape: Shape, class: u8, j: u8, from: &[Strip], to: &mut [Strip]) {
    let stride = shape.strips_in_row();
    let orientation = simd.orientation(j);
    for (to, orbit) in to.chunks_exact_mut(stride).zip(Rings::get().orbits_of(class)) {
        let shuffle = simd.shuffle(BYTE_SOURCES[usize::from(j)][orbit.recoloured.orientation()]);
        for (to, from) in to.iter_mut().zip(&from[orbit.recoloured.index() * stride..]) {
            let shuffled = Lanes::load(simd, from).shuffle_bytes(shuffle);
            *to = if j == 0 { shuffled } else { shuffled.orient_bits(orientation) }.strip();
        }
    }
}

#[inline(always)]
fn spread_in_rows<S: Simd>(simd: S, shape: Shape, class: u8, middle_stabiliser: u8, strips: &mut [Strip]) {
    for (row, orbit) in strips.chunks_exact_mut(shape.strips_in_row()).zip(Rings::get().orbits_of(class)) {
        for k in bits(orbit.stabiliser & !IDENTITY) {
            let shuffle = simd.shuffle(BYTE_SOURCES[0][k % 8]);
            for strip in row.iter_mut() {
                let lanes = Lanes::load(simd, strip);
                *strip = (lanes | lanes.shuffle_bytes(shuffle)).strip();
            }
        }
    }
    for j in bits(middle_stabiliser & !IDENTITY) {
        let shuffle = simd.shuffle(BYTE_SOURCES[j % 8][0]);
        let orientation = simd.orientation(j as u8);
        for strip in strips.iter_mut() {
            let lanes = Lanes::load(simd, strip);
            *strip = (lanes | lanes.shuffle_bytes(shuffle).orient_bits(orientation)).strip();
        }
    }
}

/// A block is transposed in squares of 8 by 8 tiles: eight strips, one above the other. This is the
/// mirror of one of them. Where the block has no more rows, its last stands in, and ends up as padding.
#[inline(always)]
fn mirror_square<S: Simd>(
    simd: S,
    shape: Shape,
    strips: &[Strip],
    down: usize,
    across: usize,
) -> [S::Vector; 8] {
    let stride = shape.strips_in_row();
    let strips = &strips[8 * down * stride + across..];
    let last = (strips.len() - 1).min(7 * stride);
    let mut square = [simd.splat(0); 8];
    for (row, vector) in square.iter_mut().enumerate() {
        *vector = simd.load(&strips[last.min(row * stride)]);
    }
    simd.transpose(square)
}

/// With `MERGE`, the mirror is ORed into `to`.
#[inline(always)]
fn mirror<S: Simd, const MERGE: bool>(simd: S, shape: Shape, from: &[Strip], to: &mut [Strip]) {
    let squares_down = shape.transposed().strips_in_row();
    for down in 0..squares_down {
        for across in 0..shape.strips_in_row() {
            lookahead::advance(16);
            let square = mirror_square(simd, shape, from, down, across);
            let to = &mut to[8 * across * squares_down + down..];
            for (row, &vector) in square.iter().enumerate() {
                // The mirror has no rows for the columns that are padding.
                if let Some(to) = to.get_mut(row * squares_down) {
                    *to = simd.store(if MERGE { simd.or(vector, simd.load(to)) } else { vector });
                }
            }
        }
    }
}

#[inline(always)]
fn merge_scores<S: Simd>(simd: S, shape: Shape, from: &[Strip], to: &mut [Strip]) {
    let squares_down = shape.transposed().strips_in_row();
    // The scores of the eight strips of a mirrored square.
    let mut found = [[Lanes::filled(simd, false); score::BITS]; 8];
    for down in 0..squares_down {
        for across in 0..shape.strips_in_row() {
            for (bit, from) in from.chunks(shape.strips()).enumerate() {
                for (found, vector) in found.iter_mut().zip(mirror_square(simd, shape, from, down, across)) {
                    found[bit].vector = vector;
                }
            }
            for (row, found) in (8 * across..shape.columns.into()).zip(&found) {
                let at = row * squares_down + down;
                let mut held = Lanes::load_scores(simd, to, at);
                Lanes::greater(found, &held).replace(&mut held, found);
                Lanes::store_scores(&held, to, at);
            }
        }
    }
}
