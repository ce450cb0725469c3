//! The rows that a row's moves lead to.
//!
//! A move that leaves the inner ring alone turns the middle ring `m` into `j·m1` and the outer
//! ring `o` into `k·o1`. Then, for a whole row at once,
//!
//! ```text
//! bit (g, h) of row [m, o]   leads to   bit (j⁻¹·g·k, j⁻¹·h) of row [m1, o1]
//! ```
//!
//! which is one shuffle of bytes and one turn of bits. The mirror block supplies the other moves.

use crate::tiles::edits::{Change, Edit, Edits, Owner};
use crate::tiles::turns::BYTE_SOURCES;
use crate::tiles::{Block, Rings, Shape, Strip, View};

const CORNERS: u8 = 0xaa;

/// A kind of move, or of half a move.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub owner: Owner,
    /// [`Change::Slide`] includes the slides along a spoke between the outer and the middle ring.
    pub change: Change,
    pub mills: Mills,
    pub parts: Parts,
    /// The points of a ring that have spokes.
    pub spokes: u8,
}

/// Which moves count, by whether the piece ends in a mill (or, for a lift, stood in one).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mills {
    Without,
    Only,
    Either,
}

/// The rings that a step changes.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub outer: bool,
    pub middle: bool,
}

impl Parts {
    pub const BOTH: Parts = Parts { outer: true, middle: true };
    pub const OUTER: Parts = Parts { outer: true, middle: false };
    pub const MIDDLE: Parts = Parts { outer: false, middle: true };
}

/// Where one move of every position in a row leads.
pub struct Source<'a> {
    pub block: &'a [Strip],
    pub row: usize,
    /// For [`Simd::shuffle`](super::Simd::shuffle).
    pub bytes: u64,
    /// `j`, unless it is known to be the identity.
    pub turn: Option<u8>,
    pub mask: Option<SpokeMask<'a>>,
}

/// The positions where the move counts: `(inner & bytes) ^ flip`. The first part is where it
/// completes a spoke, by the inner ring's bits and the other two rings' bytes.
pub struct SpokeMask<'a> {
    pub inner: &'a [Strip; 10],
    pub bytes: u64,
    pub flip: u64,
}

/// An edit of the middle ring, which leads to the same block for every row.
#[derive(Clone, Copy, Default)]
struct Across<'a> {
    block: &'a [Strip],
    turn: u8,
    point: u8,
    /// For a move within the ring, that it may complete a spoke. For one along a spoke, that the
    /// piece arrives on the outer ring.
    flag: bool,
}

/// A ring with three pieces has the most edits: 15 flights.
#[derive(Default)]
struct AcrossList<'a> {
    edits: [Across<'a>; 15],
    length: usize,
}

impl<'a> AcrossList<'a> {
    #[inline(always)]
    fn push(&mut self, block: &'a [Strip], edit: &Edit, flag: bool) {
        self.edits[self.length] = Across { block, turn: edit.turn, point: edit.point, flag };
        self.length += 1;
    }
}

/// All that the rows of one block have in common under a step.
pub struct Sources<'a> {
    rings: &'static Rings,
    edits: &'static Edits,
    step: Step,
    outer: u8,
    inner: usize,
    first_row: usize,
    /// Where the edits of the outer ring lead, if it has any.
    within_outer: Option<&'a [Strip]>,
    /// The owner's pieces on the middle ring that could be part of a spoke mill.
    middle_on_spokes: u8,
    within_middle: AcrossList<'a>,
    along_spokes: AcrossList<'a>,
}

impl<'a> Sources<'a> {
    /// `mirror` is called for a block that the view has only the other way round.
    pub fn new(
        step: Step,
        block: &Block,
        view: &'a View<'_>,
        mirror: impl FnOnce(Shape, &[Strip]) -> &'a [Strip],
    ) -> Sources<'a> {
        let (rings, edits, middle) = (Rings::get(), Edits::of(step.owner), usize::from(block.middle));
        let (owner, counts) = (step.owner as usize, rings.class(block.outer).counts.map(i32::from));
        let outer_with = |more: i32| {
            let mut counts = counts;
            counts[owner] += more;
            rings.class_of(counts)
        };
        let outer_after = |change: Change| match change {
            Change::Drop => outer_with(1),
            Change::Lift => outer_with(-1),
            Change::Slide | Change::Fly => Some(block.outer),
        };
        let across = |edit: &Edit, outer: u8| {
            view.block(edit.orbit, outer)
                .unwrap_or_else(|_| unreachable!("the step needs a view with mirrors"))
        };
        let mill_spokes = if rings.class(block.inner).counts[owner] > 0 { step.spokes } else { 0 };
        let mut sources = Sources {
            rings,
            edits,
            step,
            outer: block.outer,
            inner: usize::from(block.inner),
            first_row: usize::from(rings.class(block.outer).first),
            within_outer: None,
            middle_on_spokes: rings.orbits[middle].state[owner] & mill_spokes,
            within_middle: AcrossList::default(),
            along_spokes: AcrossList::default(),
        };
        if let Some(class) = outer_after(step.change).filter(|_| step.parts.outer) {
            sources.within_outer =
                Some(view.block(block.middle, class).unwrap_or_else(|(shape, stored)| mirror(shape, stored)));
        }
        let middle_edits = |change: Change| edits.all(&edits.lists(change)[middle]);
        for edit in if step.parts.middle { middle_edits(step.change) } else { &[] } {
            let may_complete_spoke = !edit.in_mill && counts[owner] > 0 && mill_spokes >> edit.point & 1 == 1;
            let masked = may_complete_spoke && step.mills != Mills::Either;
            if masked || step.mills.allows(edit.in_mill) {
                sources.within_middle.push(across(edit, block.outer), edit, masked);
            }
        }
        if step.change == Change::Slide {
            for (in_middle, in_outer) in [(Change::Drop, Change::Lift), (Change::Lift, Change::Drop)] {
                let (Some(class), outwards) = (outer_after(in_outer), in_outer == Change::Drop) else {
                    continue;
                };
                for edit in middle_edits(in_middle) {
                    if step.spokes >> edit.point & 1 == 1 && (outwards || step.mills.allows(edit.in_mill)) {
                        sources.along_spokes.push(across(edit, class), edit, outwards);
                    }
                }
            }
        }
        sources
    }

    /// Calls `take` for each move of a row within a ring. Every call passes options that are known when
    /// compiling, so an inlined `take` pays only for what that kind of move needs.
    #[inline(always)]
    pub fn for_each(&self, row: usize, mut take: impl FnMut(Source<'_>)) {
        let (edits, mills, orbit) = (self.edits, self.step.mills, self.first_row + row);
        let flip = if mills == Mills::Without { !0 } else { 0 };

        if let Some(block) = self.within_outer {
            let list = &edits.lists(self.step.change)[orbit];
            let (plain, masked) = match (mills, self.middle_on_spokes) {
                (Mills::Either, _) => (edits.all(list), &[][..]),
                (Mills::Without, 0) => (edits.by_mill(list, false), &[][..]),
                (Mills::Without, _) => (&[][..], edits.by_mill(list, false)),
                (Mills::Only, 0) => (edits.by_mill(list, true), &[][..]),
                (Mills::Only, points) if points & CORNERS == 0 => {
                    (edits.by_mill(list, true), edits.lined_up(list, 0, Some(false)))
                }
                (Mills::Only, _) => (edits.by_mill(list, true), edits.by_mill(list, false)),
            };
            for edit in plain {
                let bytes = BYTE_SOURCES[0][usize::from(edit.turn % 8)];
                take(Source { block, row: edit.row.into(), bytes, turn: None, mask: None });
            }
            let (inner, among) =
                (&edits.inner_at_image[self.inner], &edits.image_among[usize::from(self.middle_on_spokes)]);
            for edit in masked {
                let (bytes, point) =
                    (BYTE_SOURCES[0][usize::from(edit.turn % 8)], usize::from(edit.point % 8));
                let mask = Some(SpokeMask { inner: &inner[point], bytes: among[point], flip });
                take(Source { block, row: edit.row.into(), bytes, turn: None, mask });
            }
        }

        for across in &self.within_middle.edits[..self.within_middle.length] {
            let (block, turn, point) = (across.block, Some(across.turn), usize::from(across.point % 8));
            let bytes = BYTE_SOURCES[usize::from(across.turn % 8)][0];
            if across.flag {
                let covers = edits.covers
                    [usize::from(self.rings.orbits[orbit].state[self.step.owner as usize])][point];
                let mask = Some(SpokeMask { inner: &edits.inner_at[self.inner][point], bytes: covers, flip });
                take(Source { block, row, bytes, turn, mask });
            } else {
                take(Source { block, row, bytes, turn, mask: None });
            }
        }
    }

    /// Calls `take` with the row and the source of each slide along a spoke. A row has between none
    /// and a few for each edit of the middle ring, which no branch predictor could follow. One
    /// list for all rows has no such branches, and reads its source block from start to end.
    #[inline(always)]
    pub fn for_each_spoke(&self, mut take: impl FnMut(usize, Source<'_>)) {
        for across in &self.along_spokes.edits[..self.along_spokes.length] {
            let list =
                self.edits.class_list(if across.flag { Change::Drop } else { Change::Lift }, self.outer);
            // The piece leaves a gap in the spoke, so only mills along a ring count.
            let in_mill = match self.step.mills {
                Mills::Without if across.flag => Some(false),
                Mills::Only if across.flag => Some(true),
                _ => None,
            };
            let (block, turn) = (across.block, Some(across.turn));
            let turned = &BYTE_SOURCES[usize::from(across.turn % 8)];
            let elsewhere = &self.edits.not_aligned[usize::from(across.point % 8)];
            for edit in self.edits.lined_up(list, across.point, in_mill) {
                let bytes = turned[usize::from(edit.turn % 8)] | elsewhere[usize::from(edit.point % 8)];
                take(edit.old_row.into(), Source { block, row: edit.row.into(), bytes, turn, mask: None });
            }
        }
    }
}

impl Mills {
    #[inline(always)]
    fn allows(self, in_mill: bool) -> bool {
        self == Mills::Either || (self == Mills::Only) == in_mill
    }
}
