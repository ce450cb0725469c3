//! The pull: each position takes the greatest number among those that its moves lead to.
//! For planes of one bit, that is an OR.

use super::sources::{Source, Sources, Step};
use super::{Kernel, Lanes, Simd, dispatch};
use crate::tiles::{Block, Rows, Strip, View};

impl Kernel {
    /// Raises `rows` of a block to the greatest that `step` finds in `view`, inner-ring moves apart.
    pub fn pull(self, step: Step, view: &View<'_>, block: &Block, rows: Rows, out: &mut [Strip]) {
        let (sources, stride) = (&Sources::new(step, block, view), block.shape.strips_in_row());
        if view.width == 1 {
            dispatch!(self, simd => pull_bits(simd, sources, stride, rows, out));
        } else {
            dispatch!(self, simd => pull_scores(simd, sources, stride, rows, out));
        }
    }
}

#[inline(always)]
fn pull_bits<S: Simd>(simd: S, sources: &Sources<'_>, stride: usize, rows: Rows, out: &mut [Strip]) {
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
    rows: Rows,
    out: &mut [Strip],
) {
    let (stride, first) = if S::STRIPS_HELD >= 10 { (N, 0) } else { (stride, first) };
    for row in each_row(rows) {
        let (out, mut any) = (&mut out[row * stride + first..][..N], [Lanes::filled(simd, false); N]);
        for strip in 0..N {
            any[strip] = Lanes::load(simd, &out[strip]);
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
}

#[inline(always)]
fn pull_scores<S: Simd>(simd: S, sources: &Sources<'_>, stride: usize, rows: Rows, out: &mut [Strip]) {
    for row in each_row(rows) {
        for strip in 0..stride {
            let mut best = Lanes::load_scores(simd, out, row * stride + strip);
            sources.for_each(
                row,
                #[inline(always)]
                |source| {
                    let reader = Reader::new(simd, &source);
                    let mut found = Lanes::load_scores(simd, source.block, source.row * stride + strip);
                    for bit in &mut found {
                        *bit = reader.align(*bit);
                    }
                    reader.where_allowed(strip, Lanes::greater(&found, &best)).replace(&mut best, &found);
                },
            );
            Lanes::store_scores(&best, out, row * stride + strip);
        }
    }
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

#[inline(always)]
fn each_row(mut rows: Rows) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let row = rows.trailing_zeros() as usize;
        rows &= rows.wrapping_sub(1);
        (row < 128).then_some(row)
    })
}
