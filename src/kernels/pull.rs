//! The pull: each position takes the greatest number among those that its moves lead to.
//! For planes of one bit, that is an OR.
//!
//! `sources.rs` says which row each move of a row leads to, and how its bits are rearranged. This
//! file is the loops that read those rows.

use super::sources::{MoveKind, SourceRow, Sources};
use super::{Kernel, Lanes, Simd, dispatch, lookahead, prefetch};
use crate::tiles::spoke_masks::RowMask;
use crate::tiles::{Block, Lookup, Rows, Scratch, Shape, Strip, View, score};

/// A kind of move, and what it leads to.
pub struct Moves<'a> {
    pub kind: MoveKind,
    pub view: View<'a>,
}

impl Moves<'_> {
    /// Has the blocks fetched that these moves will read for `block`, which is in the view's colours.
    ///
    /// The edits of the outer and inner rings read their blocks in no order that the processor could
    /// foresee. Those of the middle ring go row by row.
    pub fn request_sources(&self, block: &Block) {
        if !matches!(self.view, View::Stored(_) | View::Unfolded { .. }) {
            return;
        }
        let inner = (!block.is_own_mirror()).then_some(block.inner);
        let classes = std::iter::once(block.outer).chain(inner);
        for class in classes.filter_map(|class| self.kind.class_after(class, self.kind.change)) {
            if let Lookup::Ready(strips) | Lookup::Mirror { strips, .. } =
                self.view.block(block.middle, class)
            {
                lookahead::request(strips);
            }
        }
    }
}

/// What a pull has left in the rows that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pulled {
    /// They would be all 0, and have not been written.
    Nothing,
    Something,
    /// They are all 1, so that no other move can add to them.
    Everything,
}

impl Kernel {
    /// Sets `rows` of `out`, which has the shape of `block`, to the greatest number that the moves
    /// lead to, or 0. Moves that touch the inner ring are left out. The other rows may hold anything.
    pub fn pull<'a>(
        self,
        moves: &mut dyn Iterator<Item = (MoveKind, &'a View<'a>)>,
        block: &Block,
        rows: Rows,
        out: &mut [Strip],
    ) -> Pulled {
        let shape = block.shape;
        let is_one_bit = out.len() == shape.strips();
        let rows = RowList::new(shape, rows);
        let mut pulled = Pulled::Nothing;
        for (kind, view) in moves {
            let mut transposed = None;
            let room = &mut transposed;
            let sources = &mut Sources::new(kind, block);
            sources.add_moves(block, view, |shape, stored| {
                let strips = room.insert(Scratch::unwritten(shape.strips_in_mirror(stored)));
                self.mirror(shape, stored, strips);
                strips
            });
            if sources.is_empty() {
                continue;
            }
            let work = RowsToPull {
                sources,
                rows: &rows,
                stride: shape.strips_in_row(),
                afresh: pulled == Pulled::Nothing,
            };
            pulled = Pulled::Something;
            if !is_one_bit {
                dispatch!(self, simd => pull_scores(simd, work, out));
                continue;
            }
            dispatch!(self, simd => pull_bits(simd, work, out));
            // The first tile alone tells most blocks apart.
            let is_full = |row| Strip::tiles(out)[shape.tile(row, 0)] == !0 && shape.row_is_all(out, row, !0);
            if rows.iter().all(is_full) {
                return Pulled::Everything;
            }
        }
        pulled
    }
}

/// Requested strips that are asked for with each strip that is pulled: enough to keep ahead.
const FETCHED_PER_STRIP: usize = 2;

const MOST_ROWS: usize = Rows::BITS as usize;

/// The rows to pull, both as a list and as a flag for each.
struct RowList {
    list: [u8; MOST_ROWS],
    length: usize,
    wanted: [bool; MOST_ROWS],
}

impl RowList {
    const EVERY_ROW: [u8; MOST_ROWS] = {
        let mut rows = [0; MOST_ROWS];
        let mut row = 0;
        while row < MOST_ROWS {
            rows[row] = row as u8;
            row += 1;
        }
        rows
    };

    fn new(shape: Shape, rows: Rows) -> RowList {
        let mut all =
            RowList { list: RowList::EVERY_ROW, length: shape.rows.into(), wanted: [true; MOST_ROWS] };
        // Skipping a few rows would lose more to wrong guesses at branches than it saves.
        if 4 * rows.count_ones() as usize <= 3 * all.length {
            all.length = 0;
            let halves = [rows as u64, (rows >> 64) as u64];
            for row in 0..shape.rows {
                let is_wanted = halves[usize::from(row / 64 % 2)] >> (row % 64) & 1 == 1;
                all.wanted[usize::from(row)] = is_wanted;
                all.list[all.length] = row;
                all.length += usize::from(is_wanted);
            }
        }
        all
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.list[..self.length].iter().map(|&row| usize::from(row))
    }

    #[inline(always)]
    fn has(&self, row: usize) -> bool {
        self.wanted[row % MOST_ROWS]
    }
}

/// One kind of move, to be pulled into some rows of a block.
#[derive(Clone, Copy)]
struct RowsToPull<'a> {
    sources: &'a Sources<'a>,
    rows: &'a RowList,
    /// The strips in a row.
    stride: usize,
    /// Whether the rows start from 0, and not from what they hold.
    afresh: bool,
}

/// Unrolled loops need a width that is known when compiling, so there is a copy of them for each width
/// that the classes of rings give.
#[inline(always)]
fn pull_bits<S: Simd>(simd: S, work: RowsToPull<'_>, out: &mut [Strip]) {
    match work.stride {
        1 => pull_rows::<S, 1, 1>(simd, work, out),
        2 => pull_rows::<S, 2, 2>(simd, work, out),
        3 => pull_rows::<S, 3, 3>(simd, work, out),
        5 => pull_rows::<S, 5, 5>(simd, work, out),
        8 if S::HOLDS_ANY_ROW => pull_rows::<S, 8, 8>(simd, work, out),
        8 => pull_rows::<S, 8, 4>(simd, work, out),
        10 if S::HOLDS_ANY_ROW => pull_rows::<S, 10, 10>(simd, work, out),
        10 => pull_rows::<S, 10, 5>(simd, work, out),
        stride => unreachable!("no class of rings fills {stride} strips"),
    }
}

/// Pulls rows of `STRIDE` strips. A `PANEL` of them stays in the registers until its last move within
/// the rings is in.
#[inline(always)]
fn pull_rows<S: Simd, const STRIDE: usize, const PANEL: usize>(
    simd: S,
    work: RowsToPull<'_>,
    out: &mut [Strip],
) {
    let (out, _) = out.as_chunks_mut::<STRIDE>();
    for row in work.rows.iter() {
        lookahead::advance(FETCHED_PER_STRIP * STRIDE);
        for panel in 0..STRIDE / PANEL {
            let first = panel * PANEL;
            let out = &mut out[row][first..first + PANEL];
            let mut any = [Lanes::filled(simd, false); PANEL];
            if !work.afresh {
                for strip in 0..PANEL {
                    any[strip] = Lanes::load(simd, &out[strip]);
                }
            }
            work.sources.for_each_in_rings(
                row,
                #[inline(always)]
                |source| {
                    let reader = RowReader::new(simd, &source);
                    let strips = &source.strips(STRIDE)[first..first + PANEL];
                    for strip in 0..PANEL {
                        let found = reader.align(Lanes::load(simd, &strips[strip]));
                        any[strip] = any[strip] | reader.where_allowed(first + strip, found);
                    }
                },
            );
            for strip in 0..PANEL {
                out[strip] = any[strip].strip();
            }
        }
    }
    work.sources.for_each_along_spokes(
        #[inline(always)]
        |row, source| {
            if work.rows.has(row) {
                let reader = RowReader::new(simd, &source);
                for (out, strip) in out[row].iter_mut().zip(source.strips(STRIDE)) {
                    *out = (Lanes::load(simd, out) | reader.align(Lanes::load(simd, strip))).strip();
                }
            }
        },
    );
}

/// The nine bits of a score fill the registers, so scores are pulled a strip at a time.
#[inline(always)]
fn pull_scores<S: Simd>(simd: S, work: RowsToPull<'_>, out: &mut [Strip]) {
    let RowsToPull { sources, rows, stride, afresh } = work;
    for row in rows.iter() {
        for strip in 0..stride {
            lookahead::advance(FETCHED_PER_STRIP * score::BITS);
            let at = row * stride + strip;
            let mut best = if afresh { Lanes::number(simd, 0) } else { Lanes::load_scores(simd, out, at) };
            sources.for_each_in_rings(
                row,
                #[inline(always)]
                |source| raise(simd, &mut best, &source, stride, strip),
            );
            Lanes::store_scores(&best, out, at);
        }
    }
    sources.for_each_along_spokes(
        #[inline(always)]
        |row, source| {
            if rows.has(row) {
                for strip in 0..stride {
                    let mut best = Lanes::load_scores(simd, out, row * stride + strip);
                    raise(simd, &mut best, &source, stride, strip);
                    Lanes::store_scores(&best, out, row * stride + strip);
                }
            }
        },
    );
}

/// Raises the scores of one strip of a row to those that a move leads to.
#[inline(always)]
fn raise<S: Simd>(
    simd: S,
    best: &mut [Lanes<S>; score::BITS],
    source: &SourceRow<'_>,
    stride: usize,
    strip: usize,
) {
    let reader = RowReader::new(simd, source);
    let allowed = reader.where_allowed(strip, Lanes::filled(simd, true));
    if source.mask.is_some() && allowed.occupied() == 0 {
        return;
    }
    let at = source.row * stride + strip;
    // The processor does not follow nine streams for each move, so ask for the next strip of each.
    for bit in 0..score::BITS {
        prefetch(source.block.as_ptr().wrapping_add(bit * (source.block.len() / score::BITS) + at + 1));
    }
    let mut found = Lanes::load_scores(simd, source.block, at);
    for bit in &mut found {
        *bit = reader.align(*bit);
    }
    (Lanes::greater(&found, best) & allowed).replace(best, &found);
}

/// A [`SourceRow`] with its shuffles and masks in registers.
struct RowReader<'a, S: Simd> {
    shuffle: S::Shuffle,
    orientation: Option<S::Orientation>,
    mask: Option<LoadedMask<'a, S>>,
}

/// A [`SpokeMask`](super::sources::SpokeMask) in registers.
struct LoadedMask<'a, S: Simd> {
    inner: &'a RowMask,
    bytes: Lanes<S>,
    invert: Lanes<S>,
}

impl<'a, S: Simd> RowReader<'a, S> {
    #[inline(always)]
    #[expect(clippy::manual_map, reason = "a closure might be compiled without the instruction set")]
    fn new(simd: S, source: &SourceRow<'a>) -> Self {
        let orientation = match source.orientation {
            Some(orientation) => Some(simd.orientation(orientation)),
            None => None,
        };
        let mask = match &source.mask {
            Some(mask) => Some(LoadedMask {
                inner: mask.inner,
                bytes: Lanes::splat(simd, mask.bytes),
                invert: Lanes::splat(simd, mask.invert),
            }),
            None => None,
        };
        RowReader { shuffle: simd.shuffle(source.bytes), orientation, mask }
    }

    /// Moves each bit of a source strip to the position that leads to it.
    #[inline(always)]
    fn align(&self, lanes: Lanes<S>) -> Lanes<S> {
        let shuffled = lanes.shuffle_bytes(self.shuffle);
        if let Some(orientation) = self.orientation { shuffled.orient_bits(orientation) } else { shuffled }
    }

    /// Clears the positions of a row's strip in which the move does not count.
    #[inline(always)]
    fn where_allowed(&self, strip: usize, lanes: Lanes<S>) -> Lanes<S> {
        let Some(mask) = &self.mask else { return lanes };
        let completes_spoke = Lanes::load(lanes.simd, &mask.inner[strip]) & mask.bytes;
        lanes & (completes_spoke ^ mask.invert)
    }
}
