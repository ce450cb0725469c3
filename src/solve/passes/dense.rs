//! A ply as one pass over a whole table.

use super::Engine;
use super::front::{Front, Goal, Lister};
use super::moves::Target;
use super::side::Ledger;
use crate::error::Result;
use crate::kernels::{Lanes, Mills, Simd, dispatch};
use crate::tiles::{Scratch, Shape, Strip, sweep};

impl Engine {
    /// Settles the open positions that have a quiet move to `lost` (for wins) or none to `unwon`
    /// (for losses), whichever `target` is. With `list_all`, the front is complete at any size.
    pub(super) fn dense_pass(&self, ledger: Ledger<'_>, target: Target<'_>, list_all: bool) -> Result<Front> {
        let Ledger { goal, known, open, rest, score } = ledger;
        let layout = known.layout;
        let lister = Lister::new(self.kernel, layout, goal, list_all);
        let moves = |unit| self.moves(layout, unit, Mills::Without, target);
        let lists = sweep(layout, [known, open, rest], moves, |moves, block, [known, open, rest]| {
            let mut reached = Scratch::unwritten(open.len());
            if !self.reach(moves, block, Some(open), &mut reached) {
                return Vec::new();
            }
            if let Some(score) = score {
                dispatch!(self.kernel, simd => weigh_mills(simd, goal, score, open, rest, &mut reached));
            }
            let any =
                dispatch!(self.kernel, simd => settle(simd, goal, score, &mut reached, [known, open, rest]));
            if any { lister.list(block, &reached) } else { Vec::new() }
        })?;
        Ok(lister.finish(lists))
    }
}

/// The indices of some strips of a block. Listing them first, without a branch, lets the loop that
/// follows overlap its cache misses, and leaves the other strips in main memory.
struct Chosen {
    indices: [u16; Shape::MOST_STRIPS],
    count: usize,
}

impl Chosen {
    const NONE: Chosen = Chosen { indices: [0; Shape::MOST_STRIPS], count: 0 };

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

/// Adds the mills to what the quiet moves have `reached`: a win is reached by a mill that is due
/// now, and a loss is put off by a mill that is due later.
#[inline(always)]
fn weigh_mills<S: Simd>(
    simd: S,
    goal: Goal,
    now: u16,
    open: &[Strip],
    scores: &[Strip],
    reached: &mut [Strip],
) {
    let mut undecided = Chosen::NONE;
    for (at, (open, reached)) in open.iter().zip(&*reached).enumerate() {
        undecided.add_if_occupied(at, Lanes::load(simd, open) & !Lanes::load(simd, reached));
    }
    // Sooner wins and later losses both have the lower scores.
    let bound = Lanes::number(simd, if goal == Goal::Win { now + 1 } else { now });
    for at in undecided.iter() {
        let lower = Lanes::greater(&bound, &Lanes::load_scores(simd, scores, at));
        reached[at] = (Lanes::load(simd, &reached[at]) | lower).strip();
    }
}

/// Turns `reached` into the positions that it settles, enters them, and tells if there are any.
#[inline(always)]
fn settle<S: Simd>(
    simd: S,
    goal: Goal,
    score: Option<u16>,
    reached: &mut [Strip],
    [known, open, rest]: [&mut [Strip]; 3],
) -> bool {
    let (flip, mut changed) = (Lanes::filled(simd, goal == Goal::Loss), Chosen::NONE);
    for (at, (reached, open)) in reached.iter_mut().zip(&*open).enumerate() {
        let settled = (Lanes::load(simd, reached) ^ flip) & Lanes::load(simd, open);
        *reached = settled.strip();
        changed.add_if_occupied(at, settled);
    }
    for at in changed.iter() {
        let settled = Lanes::load(simd, &reached[at]);
        known[at] = (Lanes::load(simd, &known[at]) ^ settled).strip();
        open[at] = (Lanes::load(simd, &open[at]) ^ settled).strip();
        if let Some(score) = score {
            let mut scores = Lanes::load_scores(simd, rest, at);
            settled.replace(&mut scores, &Lanes::number(simd, score));
            Lanes::store_scores(&scores, rest, at);
        } else {
            rest[at] = (Lanes::load(simd, &rest[at]) & !settled).strip();
        }
    }
    changed.count > 0
}
