//! The pull: each position takes the greatest number among those that its moves lead to.
//! For planes of one bit, that is an OR.

use super::sources::{Source, Sources, Step};
use super::{Kernel, Simd, Task};
use crate::tiles::score::BITS as SCORE_BITS;
use crate::tiles::{Block, Rows, Strip, View};

impl Kernel {
    /// Raises `rows` of a block to the greatest that `step` finds in `view`, inner-ring moves apart.
    pub fn pull(self, step: Step, view: &View, block: &Block, rows: Rows, out: &mut [Strip]) {
        if view.width == 1 {
            self.run(PullBits(Pull { step, view, block, rows, out }));
        } else {
            self.run(PullScores(Pull { step, view, block, rows, out }));
        }
    }
}

struct Pull<'a> {
    step: Step,
    view: &'a View,
    block: &'a Block,
    rows: Rows,
    out: &'a mut [Strip],
}

struct PullBits<'a>(Pull<'a>);
struct PullScores<'a>(Pull<'a>);

impl Task for PullBits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let pull = &mut self.0;
        let (sources, strips) =
            (Sources::new(pull.step, pull.block, pull.view), pull.block.shape.strips_in_row());
        let piece = if S::HOLDS_ROW || strips <= 5 { strips } else { strips / 2 };
        for first in (0..strips).step_by(piece) {
            // A length known when compiling keeps the row in registers until its last move.
            match piece {
                1 => pull.bits::<S, 1>(simd, &sources, first),
                2 => pull.bits::<S, 2>(simd, &sources, first),
                3 => pull.bits::<S, 3>(simd, &sources, first),
                4 if !S::HOLDS_ROW => pull.bits::<S, 4>(simd, &sources, first),
                5 => pull.bits::<S, 5>(simd, &sources, first),
                8 if S::HOLDS_ROW => pull.bits::<S, 8>(simd, &sources, first),
                10 if S::HOLDS_ROW => pull.bits::<S, 10>(simd, &sources, first),
                _ => unreachable!("no class of rings fills {strips} strips"),
            }
        }
    }
}

impl Task for PullScores<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Pull { step, view, block, rows, out } = self.0;
        let (sources, stride, digit) =
            (Sources::new(step, block, view), block.shape.strips_in_row(), block.shape.strips());
        for row in each_row(rows) {
            for strip in 0..stride {
                let at = row * stride + strip;
                let mut best = [simd.splat(0); SCORE_BITS];
                for bit in 0..SCORE_BITS {
                    best[bit] = simd.load(&out[bit * digit + at]);
                }
                sources.for_each(
                    row,
                    #[inline(always)]
                    |source| {
                        let (reader, source_digit) =
                            (Reader::new(simd, &source), source.block.len() / SCORE_BITS);
                        let mut found = best;
                        for bit in 0..SCORE_BITS {
                            found[bit] =
                                reader.read(&source.block[bit * source_digit + source.row * stride + strip]);
                        }
                        let better = reader.where_allowed(strip, greater(simd, &found, &best));
                        for bit in 0..SCORE_BITS {
                            best[bit] = select(simd, better, found[bit], best[bit]);
                        }
                    },
                );
                for bit in 0..SCORE_BITS {
                    out[bit * digit + at] = simd.store(best[bit]);
                }
            }
        }
    }
}

impl Pull<'_> {
    /// Pulls `N` strips of each row, from its strip `first` on.
    #[inline(always)]
    fn bits<S: Simd, const N: usize>(&mut self, simd: S, sources: &Sources<'_>, first: usize) {
        let (stride, first) = if S::HOLDS_ROW { (N, 0) } else { (self.block.shape.strips_in_row(), first) };
        for row in each_row(self.rows) {
            let out = &mut self.out[row * stride + first..][..N];
            let mut any = [simd.splat(0); N];
            for strip in 0..N {
                any[strip] = simd.load(&out[strip]);
            }
            sources.for_each(
                row,
                #[inline(always)]
                |source| {
                    let (reader, strips) =
                        (Reader::new(simd, &source), &source.block[source.row * stride + first..][..N]);
                    for strip in 0..N {
                        any[strip] = simd
                            .or(any[strip], reader.where_allowed(first + strip, reader.read(&strips[strip])));
                    }
                },
            );
            for strip in 0..N {
                out[strip] = simd.store(any[strip]);
            }
        }
    }
}

/// A [`Source`] with its shuffles and masks in registers.
struct Reader<'a, S: Simd> {
    simd: S,
    shuffle: S::Shuffle,
    turn: Option<S::Turn>,
    mask: Option<(&'a [Strip; 10], S::Vector, S::Vector)>,
}

impl<'a, S: Simd> Reader<'a, S> {
    #[inline(always)]
    #[expect(clippy::manual_map, reason = "a closure would be compiled without the instruction set")]
    fn new(simd: S, source: &Source<'a>) -> Self {
        let turn = match source.turn {
            Some(turn) => Some(simd.turn(turn)),
            None => None,
        };
        let mask = match &source.mask {
            Some(mask) => Some((mask.inner, simd.splat(mask.bytes), simd.splat(mask.flip))),
            None => None,
        };
        Reader { simd, shuffle: simd.shuffle(source.bytes), turn, mask }
    }

    #[inline(always)]
    fn read(&self, strip: &Strip) -> S::Vector {
        let shuffled = self.simd.shuffle_bytes(self.simd.load(strip), self.shuffle);
        if let Some(turn) = self.turn { self.simd.turn_bits(shuffled, turn) } else { shuffled }
    }

    #[inline(always)]
    fn where_allowed(&self, strip: usize, vector: S::Vector) -> S::Vector {
        let (simd, Some((inner, bytes, flip))) = (self.simd, self.mask) else { return vector };
        simd.and(vector, simd.xor(simd.and(simd.load(&inner[strip]), bytes), flip))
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

#[inline(always)]
pub fn select<S: Simd>(simd: S, mask: S::Vector, if_set: S::Vector, if_clear: S::Vector) -> S::Vector {
    simd.xor(if_clear, simd.and(mask, simd.xor(if_set, if_clear)))
}

/// Where number `a` is greater than `b`: the highest bit in which they differ decides.
#[inline(always)]
pub fn greater<S: Simd>(simd: S, a: &[S::Vector; SCORE_BITS], b: &[S::Vector; SCORE_BITS]) -> S::Vector {
    let mut greater = simd.splat(0);
    for bit in 0..SCORE_BITS {
        greater = select(simd, simd.xor(a[bit], b[bit]), a[bit], greater);
    }
    greater
}
