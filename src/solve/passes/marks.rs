//! The planes that a pass changes, and what settling a position does to them.

use super::front::Goal;
use crate::kernels::{Lanes, Simd, lookahead, prefetch};
use crate::tiles::{Block, Part, Rings, Shape, Split, Spot, Strip, score};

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

/// Settling a whole block, whose marks these are.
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

/// Settling single positions.
impl Marks<'_> {
    /// Asks for the memory that settling some spots will touch, in a block that starts so many strips in.
    #[inline(always)]
    pub fn prefetch(&self, start: usize, block: &Block, spots: &[Spot]) {
        for &spot in spots {
            let strip = block.tile(spot) / 8;
            prefetch(self.open.as_ptr().wrapping_add(start + strip));
            if let Some(shown) = &self.shown {
                prefetch(shown.as_ptr().wrapping_add(start + strip));
            }
            if let Some(Scoring { scores, .. }) = &self.scoring {
                for bit in 0..score::BITS {
                    let in_block = bit * block.shape.strips() + strip;
                    prefetch(scores.as_ptr().wrapping_add(score::BITS * start + in_block));
                }
            }
        }
    }

    /// Settles positions of the block whose marks these are, with all their copies, and appends the
    /// first copies to `settled`. It passes over those that are not open, and losses that an exit puts off.
    #[inline(always)]
    pub fn settle_spots(&mut self, block: &Block, spots: &[Spot], settled: &mut Vec<Spot>) {
        let rings = Rings::get();
        for &spot in spots {
            let is_open = Strip::tiles(&self.open)[block.tile(spot)] >> spot.bit() & 1 == 1;
            if is_open && !self.is_put_off(block, spot) {
                let copies = block.copies(rings, spot);
                let [own, across] = copies.tiles;
                self.settle_in_tile(own.tile, own.bits);
                if block.is_own_mirror() {
                    self.settle_in_tile(across.tile, across.bits);
                }
                settled.push(copies.first);
            }
        }
    }

    #[inline(always)]
    fn settle_in_tile(&mut self, tile: usize, bits: u64) {
        let open = Strip::tiles_mut(&mut self.open);
        // On a block's diagonal a tile comes twice, and a bit must not be flipped back.
        let settled = open[tile] & bits;
        open[tile] ^= settled;
        if let Some(shown) = &mut self.shown {
            Strip::tiles_mut(shown)[tile] ^= settled;
        }
        if let Some(Scoring { scores, now }) = &mut self.scoring {
            let scores = Strip::tiles_mut(scores);
            for bit in 0..score::BITS {
                let held = &mut scores[bit * open.len() + tile];
                *held = if *now >> bit & 1 == 1 { *held | settled } else { *held & !settled };
            }
        }
    }

    /// Whether the loser can hold out longer than this ply, by an exit.
    #[inline(always)]
    fn is_put_off(&self, block: &Block, spot: Spot) -> bool {
        let (Goal::Loss, Some(Scoring { scores, now })) = (self.goal, &self.scoring) else { return false };
        let tile = |bit| Strip::tiles(scores)[8 * bit * self.open.len() + block.tile(spot)];
        let held: u64 = (0..score::BITS).map(|bit| (tile(bit) >> spot.bit() & 1) << bit).sum();
        held < u64::from(*now)
    }
}
