//! The rows that a row's moves lead to.
//!
//! Take a move that leaves the inner ring alone. It changes the middle ring's representative `m`
//! into `j·m1`, and the outer ring's representative `o` into `k·o1`; for a ring that it does not
//! touch, that orientation is the identity. Position `(m, g·o, h·i)` becomes `(j·m1, g·k·o1, h·i)`,
//! and undoing `j` on the whole board gives
//!
//! ```text
//! bit (g, h) of row [m, o]   leads to   bit (j⁻¹·g·k, j⁻¹·h) of row [m1, o1]
//! ```
//!
//! in every column `i`. So one shuffle of bytes and one of the bits in each byte make the move for a
//! whole row. The moves that touch the inner ring are these same moves in the block's mirror.

use arrayvec::ArrayVec;

use crate::tiles::edits::{Change, Edit, EditLists, Edits, Mills, Points};
use crate::tiles::orientations::BYTE_SOURCES;
use crate::tiles::spoke_masks::{RowMask, SpokeMasks};
use crate::tiles::{Block, Lookup, Orbit, Owner, Rings, Shape, Strip, View};

const CORNERS: u8 = 0xaa;

/// Four pieces on a ring can each fly to the four other points.
const MOST_EDITS: usize = 16;

/// A kind of move, or of half a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveKind {
    /// Whose pieces change, in the colours of the view that is read.
    pub owner: Owner,
    /// [`Change::Slide`] includes the slides along a spoke between the outer and the middle ring.
    pub change: Change,
    /// A lift takes only [`Mills::NONE`] or [`Mills::ANY`].
    pub mills: Mills,
    pub rings: OnRings,
    /// The points of a ring that have spokes: its midpoints, and with diagonals its corners.
    pub spokes: u8,
}

impl MoveKind {
    /// The spokes on which a ring of this class may have a piece of the owner.
    #[inline(always)]
    fn spokes_with(self, class: u8) -> u8 {
        if Rings::get().class(class).counts.of(self.owner) > 0 { self.spokes } else { 0 }
    }

    /// A ring's class after a change, unless the ring has no room or no piece for it.
    #[inline(always)]
    pub(super) fn class_after(self, class: u8, change: Change) -> Option<u8> {
        match change {
            Change::Slide | Change::Fly => Some(class),
            Change::Drop => Rings::get().class(class).with_one_more.of(self.owner),
            Change::Lift => Rings::get().class(class).with_one_fewer.of(self.owner),
        }
    }
}

/// The rings on which a change is made. It does not limit the slides along spokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnRings {
    Outer,
    Middle,
    Both,
}

/// Where one move of every position in a row leads.
pub struct SourceRow<'a> {
    pub block: &'a [Strip],
    pub row: usize,
    /// `j⁻¹·g·k` in each byte `g`, for [`Simd::shuffle`](super::Simd::shuffle).
    pub bytes: u64,
    /// `j`, unless it is the identity.
    pub orientation: Option<u8>,
    /// Absent if the move counts in every position of the row.
    pub mask: Option<SpokeMask<'a>>,
}

impl SourceRow<'_> {
    /// The row, in a block of one bit whose rows have `stride` strips.
    #[inline(always)]
    pub fn strips(&self, stride: usize) -> &[Strip] {
        &self.block[self.row * stride..(self.row + 1) * stride]
    }
}

/// The positions in which a move counts, where that depends on whether it completes a spoke.
///
/// It completes one in `inner & bytes`, and counts in `(inner & bytes) ^ invert`.
pub struct SpokeMask<'a> {
    /// Where the inner ring has its piece of the spoke.
    pub inner: &'a RowMask,
    /// Where the third ring has its piece.
    pub bytes: u64,
    /// All ones to take the moves that complete no spoke, and 0 to take the others.
    pub invert: u64,
}

/// An edit of the middle ring alone, which leads to the same row of another block.
struct MiddleMove<'a> {
    block: &'a [Strip],
    edit: &'static Edit,
    /// Whether it counts or not by whether it completes a spoke.
    is_masked: bool,
}

/// The slides along one spoke: an edit of the middle ring, with each edit of the outer ring that
/// some orientation lines up with it.
struct SpokeMoves<'a> {
    block: &'a [Strip],
    middle_edit: &'static Edit,
    /// Of all the block's rows.
    outer_edits: &'static [Edit],
}

/// The edits of the outer ring alone, which lead to other rows of one block.
struct OuterMoves<'a> {
    block: &'a [Strip],
    /// Those that count in every position.
    unmasked: Option<EditChoice>,
    /// Those that count or not by whether they complete a spoke.
    masked: Option<EditChoice>,
}

#[derive(Clone, Copy)]
struct EditChoice {
    lists: &'static EditLists,
    mills: Mills,
}

/// All that the rows of one block have in common under a kind of move.
pub struct Sources<'a> {
    kind: MoveKind,
    masks: &'static SpokeMasks,
    /// The orbits of the rows, and the number of the first.
    rows: &'static [Orbit],
    first_orbit: usize,
    inner_class: usize,
    /// The owner's pieces on the middle ring that could be part of a mill along a spoke.
    middle_on_spokes: u8,
    on_outer: Option<OuterMoves<'a>>,
    on_middle: ArrayVec<MiddleMove<'a>, MOST_EDITS>,
    along_spokes: ArrayVec<SpokeMoves<'a>, 8>,
}

impl<'a> Sources<'a> {
    /// With no move yet. It is large, and so is filled where it lies.
    #[inline(always)]
    pub fn new(kind: MoveKind, block: &Block) -> Sources<'a> {
        let rings = Rings::get();
        Sources {
            kind,
            masks: SpokeMasks::of(kind.owner),
            rows: rings.orbits_of(block.outer),
            first_orbit: usize::from(rings.class(block.outer).first),
            inner_class: usize::from(block.inner),
            middle_on_spokes: rings.orbit(block.middle).state.of(kind.owner) & kind.spokes_with(block.inner),
            on_outer: None,
            on_middle: ArrayVec::new(),
            along_spokes: ArrayVec::new(),
        }
    }

    /// `transpose` is called, at most once, for a block that the view has only the other way round.
    #[inline(always)]
    pub fn add_moves(
        &mut self,
        block: &Block,
        view: &'a View<'_>,
        transpose: impl FnOnce(Shape, &[Strip]) -> &'a [Strip],
    ) {
        let kind = self.kind;
        if kind.rings != OnRings::Middle {
            self.add_outer_moves(block, view, transpose);
        }
        if kind.rings != OnRings::Outer {
            self.add_middle_moves(block, view, kind.spokes_with(block.outer) & kind.spokes_with(block.inner));
        }
        if kind.change == Change::Slide {
            self.add_spoke_moves(block, view, Change::Drop);
            self.add_spoke_moves(block, view, Change::Lift);
        }
    }

    /// Whether every move leads to a block that is all 0, or there is none.
    pub fn is_empty(&self) -> bool {
        self.on_outer.is_none() && self.on_middle.is_empty() && self.along_spokes.is_empty()
    }

    /// Calls `take` for each move of a row within a ring. Every call passes options that are known when
    /// compiling, so an inlined `take` pays only for what that kind of move needs.
    #[inline(always)]
    pub fn for_each_in_rings(&self, row: usize, mut take: impl FnMut(SourceRow<'_>)) {
        // An edit that counts as it stands has one mill too many with a spoke.
        let invert = |edit: &Edit| if edit.mills >= self.kind.mills.fewest { !0 } else { 0 };
        if let Some(OuterMoves { block, unmasked, masked }) = self.on_outer {
            let bytes = |edit: &Edit| BYTE_SOURCES[0][usize::from(edit.orientation % 8)];
            if let Some(EditChoice { lists, mills }) = unmasked {
                for edit in lists.get(self.first_orbit + row, mills) {
                    take(SourceRow {
                        block,
                        row: edit.new_row.into(),
                        bytes: bytes(edit),
                        orientation: None,
                        mask: None,
                    });
                }
            }
            if let Some(EditChoice { lists, mills }) = masked {
                let inner = &self.masks.inner_holds_image[self.inner_class];
                let middle = &self.masks.middle_holds_image[usize::from(self.middle_on_spokes)];
                for edit in lists.get(self.first_orbit + row, mills) {
                    let point = usize::from(edit.point % 8);
                    let mask =
                        Some(SpokeMask { inner: &inner[point], bytes: middle[point], invert: invert(edit) });
                    take(SourceRow {
                        block,
                        row: edit.new_row.into(),
                        bytes: bytes(edit),
                        orientation: None,
                        mask,
                    });
                }
            }
        }
        for &MiddleMove { block, edit, is_masked } in &self.on_middle {
            let bytes = BYTE_SOURCES[usize::from(edit.orientation % 8)][0];
            let orientation = unless_identity(edit.orientation);
            if is_masked {
                let point = usize::from(edit.point % 8);
                let outer_points = self.rows[row].state.of(self.kind.owner);
                let mask = SpokeMask {
                    inner: &self.masks.inner_holds[self.inner_class][point],
                    bytes: self.masks.outer_holds[usize::from(outer_points)][point],
                    invert: invert(edit),
                };
                take(SourceRow { block, row, bytes, orientation, mask: Some(mask) });
            } else {
                take(SourceRow { block, row, bytes, orientation, mask: None });
            }
        }
    }

    /// Calls `take` with the row and the source of each slide along a spoke. A row has between none
    /// and a few for each edit of the middle ring, which no branch predictor could follow. One
    /// list for all rows has no such branches, and reads its source block from start to end.
    #[inline(always)]
    pub fn for_each_along_spokes(&self, mut take: impl FnMut(usize, SourceRow<'_>)) {
        for &SpokeMoves { block, middle_edit, outer_edits } in &self.along_spokes {
            let orientation = unless_identity(middle_edit.orientation);
            let byte_sources = &BYTE_SOURCES[usize::from(middle_edit.orientation % 8)];
            // The slide exists only in the bytes where its two ends lie on the same spoke.
            let not_aligned = &self.masks.not_aligned[usize::from(middle_edit.point % 8)];
            for edit in outer_edits {
                let bytes = byte_sources[usize::from(edit.orientation % 8)]
                    | not_aligned[usize::from(edit.point % 8)];
                take(
                    edit.old_row.into(),
                    SourceRow { block, row: edit.new_row.into(), bytes, orientation, mask: None },
                );
            }
        }
    }

    fn add_outer_moves(
        &mut self,
        block: &Block,
        view: &'a View<'_>,
        transpose: impl FnOnce(Shape, &[Strip]) -> &'a [Strip],
    ) {
        let Some(class) = self.kind.class_after(block.outer, self.kind.change) else { return };
        let edits = Edits::of(self.kind.owner);
        let mills = self.kind.mills;
        let choice = |points, mills| EditChoice { lists: edits.by_orbit(self.kind.change, points), mills };
        let has_spokes = self.middle_on_spokes != 0;
        // Where only a full spoke makes an edit count, the points without one can be left out.
        let needs_midpoint = mills.is_open_ended() && self.middle_on_spokes & CORNERS == 0;
        let masked_points = if needs_midpoint { Points::Midpoints } else { Points::All };
        let masked =
            mills.left_to_the_spoke().filter(|_| has_spokes).map(|mills| choice(masked_points, mills));
        let unmasked = if has_spokes { mills.whatever_the_spoke() } else { Some(mills) };
        let unmasked = unmasked.map(|mills| choice(Points::All, mills));

        // Each mill along the ring takes two more pieces.
        let ring_mills = if has_spokes { mills.with_a_spoke().fewest } else { mills.fewest };
        if ring_mills > 0 && Rings::get().class(class).counts.of(self.kind.owner) < 2 * ring_mills + 1 {
            return;
        }
        let block = match view.block(block.middle, class) {
            Lookup::Ready(strips) => strips,
            Lookup::Mirror { shape, strips } => transpose(shape, strips),
            Lookup::Empty => return,
        };
        self.on_outer = Some(OuterMoves { block, unmasked, masked });
    }

    /// `usable_spokes` are those on which the other two rings may both have a piece of the owner.
    fn add_middle_moves(&mut self, block: &Block, view: &'a View<'_>, usable_spokes: u8) {
        let MoveKind { change, mills, .. } = self.kind;
        let in_ring = if usable_spokes != 0 { mills.with_a_spoke() } else { mills };
        let lists = Edits::of(self.kind.owner).by_orbit(change, Points::All);
        for edit in lists.get(usize::from(block.middle), in_ring) {
            let spoke_decides = mills.allow(edit.mills) != mills.allow(edit.mills + 1);
            let is_masked = spoke_decides && usable_spokes >> edit.point & 1 == 1;
            if (is_masked || mills.allow(edit.mills))
                && let Some(block) = ready(view.block(edit.orbit, block.outer))
            {
                self.on_middle.push(MiddleMove { block, edit, is_masked });
            }
        }
    }

    /// Adds the slides that arrive on the middle ring, for a drop there, or else those that leave it.
    fn add_spoke_moves(&mut self, block: &Block, view: &'a View<'_>, on_middle: Change) {
        // The piece leaves a gap in its spoke, so it can close a mill only along the ring that it reaches.
        let (on_outer, middle_mills, outer_mills) = match on_middle {
            Change::Drop => (Change::Lift, self.kind.mills, Mills::ANY),
            _ => (Change::Drop, Mills::ANY, self.kind.mills),
        };
        let Some(class) = self.kind.class_after(block.outer, on_outer) else { return };
        let edits = Edits::of(self.kind.owner);
        for (points, mask) in [(Points::Midpoints, !CORNERS), (Points::Corners, CORNERS)] {
            if self.kind.spokes & mask == 0 {
                continue;
            }
            let outer_edits = edits.by_class(on_outer, points).get(usize::from(block.outer), outer_mills);
            if outer_edits.is_empty() {
                continue;
            }
            for middle_edit in edits.by_orbit(on_middle, points).get(usize::from(block.middle), middle_mills)
            {
                if let Some(block) = ready(view.block(middle_edit.orbit, class)) {
                    self.along_spokes.push(SpokeMoves { block, middle_edit, outer_edits });
                }
            }
        }
    }
}

/// Orienting the bits is most of the work of a move, and many edits need none.
#[inline(always)]
fn unless_identity(orientation: u8) -> Option<u8> {
    (orientation != 0).then_some(orientation)
}

/// The block that an edit of the middle ring leads to, unless it is all 0.
fn ready(found: Lookup<'_>) -> Option<&[Strip]> {
    match found {
        Lookup::Ready(strips) => Some(strips),
        Lookup::Empty => None,
        Lookup::Mirror { .. } => {
            unreachable!("only a stored block edits its middle ring, unless the view has mirrors")
        }
    }
}
