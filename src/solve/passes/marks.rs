//! The planes that a pass changes, and what settling a position does to them.

use super::flags::Flags;
use super::front::Goal;
use crate::kernels::{Lanes, Simd, lookahead, prefetch};
use crate::tiles::{Block, Part, Rings, Shape, Split, Spot, Strip, score};

/// The scores of a strip are asked for this many strips before they are compared.
const STRIPS_AHEAD: usize = 6;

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
    /// Has the planes of one bit fetched for the next block, which has so many strips. Of the scores, only
    /// the top bits of wins are sure to be needed.
    pub fn request_next_block(&self, strips: usize) {
        lookahead::request_after(&self.open, strips);
        if let Some(shown) = &self.shown {
            lookahead::request_after(shown, strips);
        }
        if let (Goal::Win, Some(Scoring { scores, .. })) = (self.goal, &self.scoring) {
            lookahead::request_beyond(scores, (score::BITS - 1) * strips..score::BITS * strips);
        }
    }

    /// Settles the open positions that are set in `reached`, for wins, or clear there, for losses.
    /// Overwrites `reached` with the positions that it has settled.
    #[inline(always)]
    pub fn settle_block<S: Simd>(&mut self, simd: S, reached: &mut [Strip]) {
        self.add_due_exits(simd, reached);
        let invert = Lanes::filled(simd, self.goal == Goal::Loss);
        let open = &self.open[..reached.len()];
        let changed = ChosenStrips::of(
            reached.len(),
            #[inline(always)]
            |at| {
                let settled = (Lanes::load(simd, &reached[at]) ^ invert) & Lanes::load(simd, &open[at]);
                reached[at] = settled.strip();
                settled.occupied() != 0
            },
        );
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
        let open = &self.open[..reached.len()];
        let undecided = ChosenStrips::of(
            reached.len(),
            #[inline(always)]
            |at| {
                let mut positions = Lanes::load(simd, &open[at]) & !Lanes::load(simd, &reached[at]);
                if self.goal == Goal::Win {
                    // Most have no winning exit at all, which their top bit shows without the other eight.
                    positions = positions & !Lanes::load(simd, &top_bits[at]);
                }
                positions.occupied() != 0
            },
        );
        // Sooner wins and later losses both have the lower scores. So a win is due if its exit scores
        // at most `now`, and a loss is put off if its exit scores less.
        let bound = Lanes::number(simd, if self.goal == Goal::Win { now + 1 } else { *now });
        let mut ahead = undecided.iter().skip(STRIPS_AHEAD);
        for at in undecided.iter() {
            if let Some(later) = ahead.next() {
                (0..score::BITS)
                    .for_each(|bit| prefetch(scores.as_ptr().wrapping_add(bit * reached.len() + later)));
            }
            let is_lower = Lanes::greater(&bound, &Lanes::load_scores(simd, scores, at));
            reached[at] = (Lanes::load(simd, &reached[at]) | is_lower).strip();
        }
    }
}

/// Some strips of a block. Choosing them first, without a branch, lets the loop that follows overlap its
/// cache misses, and leaves the other strips in main memory.
type ChosenStrips = Flags<{ Shape::MOST_STRIPS.div_ceil(64) }>;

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
