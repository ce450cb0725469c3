//! The pull: each position takes the greatest number among those that its moves lead to.
//! For planes of one bit, that is an OR.

use super::sources::{Source, Sources, Step};
use super::{Kernel, Lanes, Simd, dispatch};
use crate::tiles::{Block, Rows, Scratch, Strip, View, score};

const ALL_ROWS: [u8; 128] = {
    let (mut rows, mut row) = ([0; 128], 0);
    while row < 128 {
        rows[row] = row as u8;
        row += 1;
    }
    rows
};

impl Kernel {
    /// Sets `rows` of a block to the greatest that the steps find in their views, inner-ring moves
    /// apart. The other rows may hold anything.
    pub fn pull<'a>(
        self,
        steps: &mut dyn Iterator<Item = (Step, &'a View<'a>)>,
        block: &Block,
        rows: Rows,
        out: &mut [Strip],
    ) {
        let (stride, mut mirrored) = (block.shape.strips_in_row(), None);
        let (mut list, mut has, mut count) = (ALL_ROWS, [true; 128], usize::from(block.shape.rows));
        // Skipping a few rows would lose more to wrong guesses at branches than it saves.
        if 4 * rows.count_ones() as usize <= 3 * count {
            count = 0;
            for row in 0..block.shape.rows {
                has[usize::from(row)] = rows >> row & 1 == 1;
                list[count] = row;
                count += usize::from(has[usize::from(row)]);
            }
        }
        for (index, (step, view)) in steps.enumerate() {
            let room = &mut mirrored;
            let sources = &Sources::new(step, block, view, |shape, stored| {
                let mirrored = room.insert(Scratch::unwritten(stored.len()));
                self.mirror(shape, stored, mirrored);
                mirrored
            });
            let rows = Work { rows: &list[..count], has: &has, afresh: index == 0 };
            if out.len() == block.shape.strips() {
                dispatch!(self, simd => pull_bits(simd, sources, stride, rows, out));
            } else {
                dispatch!(self, simd => pull_scores(simd, sources, stride, rows, out));
            }
        }
    }
}

/// The rows to pull.
#[derive(Clone, Copy)]
struct Work<'a> {
    rows: &'a [u8],
    has: &'a [bool; 128],
    /// Whether they start from 0, and not from what they hold.
    afresh: bool,
}

#[inline(always)]
fn pull_bits<S: Simd>(simd: S, sources: &Sources<'_>, stride: usize, rows: Work<'_>, out: &mut [Strip]) {
    let piece = match stride {
        _ if stride <= S::STRIPS_HELD => stride,
        _ if stride / 2 <= S::STRIPS_HELD && stride.is_multiple_of(2) => stride / 2,
        _ => 1,
    };
    for first in (0..stride).step_by(piece) {
        // A length known when compiling keeps the row in registers until its last move.
        match piece {
            1 => pull_strips::<S, 1>(simd, sources, stride, first, rows, out),
            2 if S::STRIPS_HELD >= 2 => pull_strips::<S, 2>(simd, sources, stride, first, rows, out),
            3 if S::STRIPS_HELD >= 3 => pull_strips::<S, 3>(simd, sources, stride, first, rows, out),
            4 if S::STRIPS_HELD / 4 == 1 => pull_strips::<S, 4>(simd, sources, stride, first, rows, out),
            5 if S::STRIPS_HELD >= 5 => pull_strips::<S, 5>(simd, sources, stride, first, rows, out),
            8 if S::STRIPS_HELD >= 8 => pull_strips::<S, 8>(simd, sources, stride, first, rows, out),
            10 if S::STRIPS_HELD >= 10 => pull_strips::<S, 10>(simd, sources, stride, first, rows, out),
            _ => unreachable!("no class of rings fills {stride} strips"),
        }
    }
}

/// Pulls `N` strips of each row, from its strip `first` on.
#[inline(always)]
fn pull_strips<S: Simd, const N: usize>(
    simd: S,
    sources: &Sources<'_>,
    stride: usize,
    first: usize,
    Work { rows, has, afresh }: Work<'_>,
    out: &mut [Strip],
) {
    let (stride, first) = if S::STRIPS_HELD >= 10 { (N, 0) } else { (stride, first) };
    for row in rows.iter().map(|&row| usize::from(row)) {
        let (out, mut any) = (&mut out[row * stride + first..][..N], [Lanes::filled(simd, false); N]);
        if !afresh {
            for strip in 0..N {
                any[strip] = Lanes::load(simd, &out[strip]);
            }
        }
        sources.for_each(
            row,
            #[inline(always)]
            |source| {
                let (reader, strips) =
                    (Reader::new(simd, &source), &source.block[source.row * stride + first..][..N]);
                for strip in 0..N {
                    any[strip] = any[strip]
                        | reader
                            .where_allowed(first + strip, reader.align(Lanes::load(simd, &strips[strip])));
                }
            },
        );
        for strip in 0..N {
            out[strip] = any[strip].strip();
        }
    }
    sources.for_each_spoke(
        #[inline(always)]
        |row, source| {
            if has[row % 128] {
                let (reader, out) = (Reader::new(simd, &source), &mut out[row * stride + first..][..N]);
                for (out, strip) in out.iter_mut().zip(&source.block[source.row * stride + first..][..N]) {
                    *out = (Lanes::load(simd, out) | reader.align(Lanes::load(simd, strip))).strip();
                }
            }
        },
    );
}

#[inline(always)]
fn pull_scores<S: Simd>(
    simd: S,
    sources: &Sources<'_>,
    stride: usize,
    Work { rows, has, afresh }: Work<'_>,
    out: &mut [Strip],
) {
    for row in rows.iter().map(|&row| usize::from(row)) {
        for strip in 0..stride {
            let mut best = if afresh {
                Lanes::number(simd, 0)
            } else {
                Lanes::load_scores(simd, out, row * stride + strip)
            };
            sources.for_each(
                row,
                #[inline(always)]
                |source| raise(simd, &mut best, &source, stride, strip),
            );
            Lanes::store_scores(&best, out, row * stride + strip);
        }
    }
    sources.for_each_spoke(
        #[inline(always)]
        |row, source| {
            for strip in 0..if has[row % 128] { stride } else { 0 } {
                let mut best = Lanes::load_scores(simd, out, row * stride + strip);
                raise(simd, &mut best, &source, stride, strip);
                Lanes::store_scores(&best, out, row * stride + strip);
            }
        },
    );
}

/// Raises the scores of one strip of a row to those that a move leads to.
#[inline(always)]
fn raise<S: Simd>(
    simd: S,
    best: &mut [Lanes<S>; score::BITS],
    source: &Source<'_>,
    stride: usize,
    strip: usize,
) {
    let reader = Reader::new(simd, source);
    let mut found = Lanes::load_scores(simd, source.block, source.row * stride + strip);
    for bit in &mut found {
        *bit = reader.align(*bit);
    }
    reader.where_allowed(strip, Lanes::greater(&found, best)).replace(best, &found);
}

/// A [`Source`] with its shuffles and masks in registers.
struct Reader<'a, S: Simd> {
    shuffle: S::Shuffle,
    turn: Option<S::Turn>,
    mask: Option<(&'a [Strip; 10], Lanes<S>, Lanes<S>)>,
}

impl<'a, S: Simd> Reader<'a, S> {
    #[inline(always)]
    #[expect(clippy::manual_map, reason = "a closure might be compiled without the instruction set")]
    fn new(simd: S, source: &Source<'a>) -> Self {
        let turn = match source.turn {
            Some(turn) => Some(simd.turn(turn)),
            None => None,
        };
        let mask = match &source.mask {
            Some(mask) => Some((mask.inner, Lanes::splat(simd, mask.bytes), Lanes::splat(simd, mask.flip))),
            None => None,
        };
        Reader { shuffle: simd.shuffle(source.bytes), turn, mask }
    }

    /// Moves each bit of a source strip to the position that leads to it.
    #[inline(always)]
    fn align(&self, lanes: Lanes<S>) -> Lanes<S> {
        let shuffled = lanes.shuffle_bytes(self.shuffle);
        if let Some(turn) = self.turn { shuffled.turn_bits(turn) } else { shuffled }
    }

    #[inline(always)]
    fn where_allowed(&self, strip: usize, lanes: Lanes<S>) -> Lanes<S> {
        let Some((inner, bytes, flip)) = self.mask else { return lanes };
        lanes & ((Lanes::load(lanes.simd, &inner[strip]) & bytes) ^ flip)
    }
}
