//! The planes that a pass changes, and what settling a position does to them.

use super::front::Goal;
use crate::kernels::{Lanes, Simd, lookahead, prefetch};
use crate::tiles::{Block, Part, Place, Rings, Shape, Split, Spot, Strip, score};

/// Some blocks of the planes that a pass changes.
pub struct Marks<'a> {
    pub goal: Goal,
    /// The positions that may yet reach the goal, with the padding clear. Settling clears them.
    pub open: Part<'a>,
    /// The plane that the other side's next pass reads, unless that is `open` itself. Settling
    /// flips its bits.
    pub shown: Option<Part<'a>>,
    pub scoring: Option<Scoring<'a>>,
}

/// What a pass for distances to mate records.
pub struct Scoring<'a> {
    /// Each position's score; until it is settled, that of its best exit.
    pub scores: Part<'a>,
    /// The score of a position that this pass settles.
    pub now: u16,
}

impl Split for Marks<'_> {
    fn split_off(&mut self, strips: usize) -> Self {
        Marks {
            goal: self.goal,
            open: self.open.split_off(strips),
            shown: self.shown.split_off(strips),
            scoring: self.scoring.split_off(strips),
        }
    }
}

impl Split for Scoring<'_> {
    fn split_off(&mut self, strips: usize) -> Self {
        Scoring { scores: self.scores.split_off(strips), now: self.now }
    }
}

/// Settling a whole block. The marks are that block's.
impl Marks<'_> {
    /// Has the planes of one bit fetched for the next block, which has so many strips. Of the scores
    /// too few are needed, and which is not known yet.
    pub fn request_next_block(&self, strips: usize) {
        lookahead::request_after(&self.open, strips);
        if let Some(shown) = &self.shown {
            lookahead::request_after(shown, strips);
        }
    }

    /// Settles the open positions that are set in `reached`, for wins, or clear there, for losses.
    /// Overwrites `reached` with the positions that it has settled.
    #[inline(always)]
    pub fn settle_block<S: Simd>(&mut self, simd: S, reached: &mut [Strip]) {
        self.add_due_exits(simd, reached);
        let invert = Lanes::filled(simd, self.goal == Goal::Loss);
        let mut changed = ChosenStrips::NONE;
        for (at, (reached, open)) in reached.iter_mut().zip(self.open.iter()).enumerate() {
            let settled = (Lanes::load(simd, reached) ^ invert) & Lanes::load(simd, open);
            *reached = settled.strip();
            changed.add_if_occupied(at, settled);
        }
        for at in changed.iter() {
            let settled = Lanes::load(simd, &reached[at]);
            self.open[at] = (Lanes::load(simd, &self.open[at]) ^ settled).strip();
            if let Some(shown) = &mut self.shown {
                shown[at] = (Lanes::load(simd, &shown[at]) ^ settled).strip();
            }
            if let Some(Scoring { scores, now }) = &mut self.scoring {
                let mut held = Lanes::load_scores(simd, scores, at);
                settled.replace(&mut held, &Lanes::number(simd, *now));
                Lanes::store_scores(&held, scores, at);
            }
        }
    }

    /// For distances to mate, an exit counts like a quiet move that is `reached`: it wins if it is
    /// due now, and it puts a loss off if it is due later.
    #[inline(always)]
    fn add_due_exits<S: Simd>(&self, simd: S, reached: &mut [Strip]) {
        let Some(Scoring { scores, now }) = &self.scoring else { return };
        let top_bits = &scores[(score::BITS - 1) * reached.len()..];
        let mut undecided = ChosenStrips::NONE;
        for (at, (open, reached)) in self.open.iter().zip(&*reached).enumerate() {
            let mut positions = Lanes::load(simd, open) & !Lanes::load(simd, reached);
            if self.goal == Goal::Win {
                // Most have no winning exit at all, which their top bit shows without the other eight.
                positions = positions & !Lanes::load(simd, &top_bits[at]);
            }
            undecided.add_if_occupied(at, positions);
        }
        // Sooner wins and later losses both have the lower scores. So a win is due if its exit scores
        // at most `now`, and a loss is put off if its exit scores less.
        let bound = Lanes::number(simd, if self.goal == Goal::Win { now + 1 } else { *now });
        for at in undecided.iter() {
            let is_lower = Lanes::greater(&bound, &Lanes::load_scores(simd, scores, at));
            reached[at] = (Lanes::load(simd, &reached[at]) | is_lower).strip();
        }
    }
}

/// The indices of some strips of a block. Listing them first, without a branch, lets the loop that
/// follows overlap its cache misses, and leaves the other strips in main memory.
struct ChosenStrips {
    indices: [u16; Shape::MOST_STRIPS],
    count: usize,
}

impl ChosenStrips {
    const NONE: ChosenStrips = ChosenStrips { indices: [0; Shape::MOST_STRIPS], count: 0 };

    #[inline(always)]
    fn add_if_occupied<S: Simd>(&mut self, at: usize, lanes: Lanes<S>) {
        self.indices[self.count] = at as u16;
        self.count += usize::from(lanes.occupied() != 0);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.indices[..self.count].iter().map(|&at| usize::from(at))
    }
}

/// The marks of one unit, for settling single positions.
pub struct UnitMarks<'a> {
    pub marks: Marks<'a>,
    /// The strips of a plane before the unit.
    pub start: usize,
    pub rings: &'static Rings,
}

impl UnitMarks<'_> {
    /// Asks for the memory that settling a position will touch, but for its open bit.
    #[inline(always)]
    pub fn prefetch(&self, place: Place<'_>) {
        if let Some(shown) = &self.marks.shown {
            prefetch(&Strip::tiles(shown)[self.tile(place.block, place.tile())]);
        }
        if let Some(Scoring { scores, .. }) = &self.marks.scoring {
            for bit in 0..score::BITS {
                prefetch(&Strip::tiles(scores)[self.score_tile(place.block, place.tile(), bit)]);
            }
        }
    }

    /// Settles a position with all its copies, and gives the first. `None` if it is not open, or is
    /// a loss that an exit puts off.
    #[inline(always)]
    pub fn settle(&mut self, place: Place<'_>) -> Option<Spot> {
        let Place { block, spot } = place;
        let is_open = Strip::tiles(&self.marks.open)[self.tile(block, place.tile())] >> spot.bit() & 1 == 1;
        if !is_open || self.is_put_off(place) {
            return None;
        }
        let copies = block.copies(self.rings, spot);
        for copies in copies.tiles {
            let tile = self.tile(block, copies.tile);
            let open = &mut Strip::tiles_mut(&mut self.marks.open)[tile];
            // On a block's diagonal the two tiles are one, and a bit must not be flipped twice.
            let settled = *open & copies.bits;
            *open ^= settled;
            if let Some(shown) = &mut self.marks.shown {
                Strip::tiles_mut(shown)[tile] ^= settled;
            }
            if self.marks.scoring.is_some() && settled != 0 {
                self.write_score(block, copies.tile, settled);
            }
        }
        Some(copies.first)
    }

    /// Whether the loser can hold out longer than this ply, by an exit.
    #[inline(always)]
    fn is_put_off(&self, place: Place<'_>) -> bool {
        let (Goal::Loss, Some(Scoring { scores, now })) = (self.marks.goal, &self.marks.scoring) else {
            return false;
        };
        let tile = |bit| Strip::tiles(scores)[self.score_tile(place.block, place.tile(), bit)];
        let held: u64 = (0..score::BITS).map(|bit| (tile(bit) >> place.spot.bit() & 1) << bit).sum();
        held < u64::from(*now)
    }

    #[inline(always)]
    fn write_score(&mut self, block: &Block, tile: usize, positions: u64) {
        for bit in 0..score::BITS {
            let index = self.score_tile(block, tile, bit);
            let Some(Scoring { scores, now }) = &mut self.marks.scoring else { return };
            let held = &mut Strip::tiles_mut(scores)[index];
            *held = if *now >> bit & 1 == 1 { *held | positions } else { *held & !positions };
        }
    }

    /// The index of a block's tile in the unit's part of a plane of one bit.
    #[inline(always)]
    fn tile(&self, block: &Block, tile: usize) -> usize {
        8 * (block.start as usize - self.start) + tile
    }

    /// The same for one bit of the scores.
    #[inline(always)]
    fn score_tile(&self, block: &Block, tile: usize, bit: usize) -> usize {
        8 * ((block.start as usize - self.start) * score::BITS + bit * block.shape.strips()) + tile
    }
}
