//! The removal that a mill earns.
//!
//! Which piece is best to remove depends only on the board after the step, not on the step. So it is
//! worked out once for each such board, and a mill then leads to that plane as any other step leads to
//! the next table. In those colours the side that loses a piece is the mover.

use std::cell::LazyCell;

use arrayvec::ArrayVec;

use super::Workspace;
use super::reach::request_next_sources;
use crate::error::Result;
use crate::game::board::{self, NO_SPOKES, bits};
use crate::kernels::{MoveKind, Moves, OnRings, lookahead};
use crate::tiles::edits::{Change, Mills};
use crate::tiles::{
    Block, Grid, Layout, Owner, Plane, Rings, Rows, Scratch, Shape, Sides, Strip, Values, View, sweep,
};

impl Workspace {
    /// For each board with one piece of the mover more than in `after`, the greatest number that
    /// removing one leads to. Boards on which the opponent has no mill may hold anything, and so may
    /// the blocks that are known to be empty: only [views](View) read this plane, and they skip those.
    pub fn best_removals(&self, after: &Plane) -> Result<Plane> {
        self.best_removals_of_each([after]).map(|[best]| best)
    }

    /// The same for both planes of a table's values.
    pub fn values_of_best_removals(&self, after: &Values) -> Result<Values> {
        self.best_removals_of_each([&after.lost, &after.unwon]).map(|[lost, unwon]| Values { lost, unwon })
    }

    fn best_removals_of_each<const N: usize>(&self, after: [&Plane; N]) -> Result<[Plane; N]> {
        let counts = after[0].layout.counts;
        let layout = Layout::get(Sides { mover: counts.mover + 1, ..counts });
        let spokes = self.rules.spokes();
        let planes: ArrayVec<Plane, N> =
            after.iter().map(|after| self.plane(layout, after.width)).collect::<Result<_>>()?;
        let mut best = planes.into_inner().unwrap_or_else(|_| unreachable!("there is one for each"));
        let empty_blocks = sweep(layout, best.each_mut().map(Plane::part), |block, mut best| -> [bool; N] {
            let needed = grid_with_opponents_mill(block, spokes);
            let in_mills = LazyCell::new(|| all_in_mills(block, spokes));
            std::array::from_fn(|plane| {
                request_next_sources(&self.lifts(after[plane], Mills::Either), layout, block);
                lookahead::request_after(&best[plane], after[plane].width * layout.strips_after(block));
                self.remove_in_block(after[plane], block, needed, &in_mills, &mut best[plane])
            })
        });
        for (index, plane) in best.iter_mut().enumerate() {
            plane.note_empty_blocks(empty_blocks.iter().map(|of_each| of_each[index]).collect());
        }
        Ok(best)
    }

    fn lifts<'a>(&self, after: &'a Plane, mills: Mills) -> [Moves<'a>; 1] {
        let spokes = self.rules.spokes();
        let kind =
            MoveKind { owner: Owner::Mover, change: Change::Lift, mills, rings: OnRings::Both, spokes };
        [Moves { kind, view: View::Stored(after) }]
    }

    /// Tells whether the block is empty.
    fn remove_in_block(
        &self,
        after: &Plane,
        block: &Block,
        needed: Grid,
        all_in_mills: &LazyCell<Option<Scratch>, impl FnOnce() -> Option<Scratch>>,
        best: &mut [Strip],
    ) -> bool {
        let mills = if self.rules.unprotected_mills() { Mills::Either } else { Mills::Without };
        let uniform = self.reach_unless_uniform(&self.lifts(after, mills), block, needed, best);

        // Where every piece is in a mill, that found nothing, and any piece may go.
        let has_exceptions = mills == Mills::Without && !needed.is_empty() && uniform != Some(Strip::FULL);
        let all_in_mills = if has_exceptions { all_in_mills.as_deref() } else { None };
        match uniform {
            Some(Strip::EMPTY) if all_in_mills.is_none() => return true,
            Some(strip) => best.fill(strip),
            None => {}
        }
        if let Some(all_in_mills) = all_in_mills {
            self.remove_from_mills(after, block, all_in_mills, best);
        }
        block.shape.is_empty(best)
    }

    /// Adds the removal of any piece, for the positions that are set in `all_in_mills`.
    fn remove_from_mills(&self, after: &Plane, block: &Block, all_in_mills: &[Strip], best: &mut [Strip]) {
        let mut any = Scratch::unwritten(best.len());
        self.reach(
            &self.lifts(after, Mills::Either),
            block,
            self.kernel.occupied_grid(block.shape, all_in_mills),
            &mut any,
        );
        let strips = block.shape.strips();
        for (best, any) in best.chunks_exact_mut(strips).zip(any.chunks_exact_mut(strips)) {
            self.kernel.intersect(any, all_in_mills);
            self.kernel.unite(best, any);
        }
    }
}

/// A grid that covers every position of a block in which the opponent has a mill.
fn grid_with_opponents_mill(block: &Block, spokes: u8) -> Grid {
    let rings = Rings::get();
    let middle = rings.orbit(block.middle).state.opponent;
    let has_ring_mill = |points: u8| board::in_mills(points.into(), NO_SPOKES) != 0;
    // The rings of one class that can be in such a position, with some ring of the other class.
    let rows = |class: u8, other_class: u8| -> Rows {
        let other_count = rings.class(other_class).counts.opponent;
        if has_ring_mill(middle) || other_count >= 3 {
            return (1 << rings.class(class).size) - 1;
        }
        let spoke_may_be_full = other_count > 0 && middle & spokes != 0;
        let may_have_mill = |points: u8| has_ring_mill(points) || spoke_may_be_full && points & spokes != 0;
        let orbits = rings.orbits_of(class).iter().enumerate();
        orbits.map(|(row, orbit)| Rows::from(may_have_mill(orbit.state.opponent)) << row).sum()
    };
    Grid { rows: rows(block.outer, block.inner), columns: rows(block.inner, block.outer) }
}

/// The rings of a class, in every orientation.
const MOST_RINGS: usize = 8 * Shape::LARGEST.rows as usize;

/// An outer or inner ring that might leave no piece of the mover outside a mill.
struct MilledRing {
    /// Its row or column.
    index: u8,
    orientation: u8,
    points: u8,
    /// Those that are in no mill along the ring, and so need the other two rings on their spokes.
    loose: u8,
}

/// The positions of a block in which every piece of the mover is in a mill, if there are any.
/// They are rare, so each ring is sifted alone before the three are tried together.
fn all_in_mills(block: &Block, spokes: u8) -> Option<Scratch> {
    let middle = Rings::get().orbit(block.middle).state.mover;
    if loose_points(middle) & !spokes != 0 {
        return None;
    }
    let outers = candidates(block.outer, middle, spokes);
    if outers.is_empty() {
        return None;
    }
    let mut found: Option<Scratch> = None;
    for inner in candidates(block.inner, middle, spokes) {
        for outer in
            outers.iter().filter(|outer| outer.loose & !inner.points | inner.loose & !outer.points == 0)
        {
            let strips = found.get_or_insert_with(|| Scratch::empty(block.shape.strips()));
            let tile = block.shape.tile(outer.index.into(), inner.index.into());
            Strip::tiles_mut(strips)[tile] |= 1 << (8 * outer.orientation + inner.orientation);
        }
    }
    found
}

/// The rings of a class that share a spoke with the middle ring for each loose piece of either.
fn candidates(class: u8, middle: u8, spokes: u8) -> ArrayVec<MilledRing, MOST_RINGS> {
    let rings = Rings::get();
    let mut found = ArrayVec::new();
    for (index, orbit) in rings.orbits_of(class).iter().enumerate() {
        let loose = loose_points(orbit.state.mover);
        if loose & !spokes != 0 || loose.count_ones() > (middle & spokes).count_ones() {
            continue;
        }
        for orientation in bits(u8::MAX) {
            let points = rings.orient(orientation, orbit.state.mover);
            let loose = rings.orient(orientation, loose);
            if (loose | loose_points(middle)) & !(middle & points) == 0 {
                found.push(MilledRing { index: index as u8, orientation: orientation as u8, points, loose });
            }
        }
    }
    found
}

/// Those of a ring's points that are in no mill along the ring.
fn loose_points(ring: u8) -> u8 {
    ring & !(board::in_mills(ring.into(), NO_SPOKES) as u8)
}
