//! From a table's scores to its DTM stream.

use arrayvec::ArrayVec;

use super::code::{self, BITS, Numbers, hash, plies};
use crate::game::Value;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::storage::packed::{PackedBundle, ValuesSummary, pack_bundles};
use crate::storage::{Longest, Packed, RUN, Statistics};
use crate::tiles::{Block, Plane, Rings, Spot, Strip};

#[derive(Default)]
struct LongestInBlock {
    longest_win: Option<Longest>,
    longest_loss: Option<Longest>,
}

/// Fingerprints a table's scores and, with `keep`, codes them, to go with its values.
pub fn pack(kernel: Kernel, scores: &Plane, values: ValuesSummary, keep: bool) -> Packed {
    let (bundles, blocks) = pack_bundles(scores.layout, &|block, bundle| {
        let scores = scores.block(block);
        bundle.hashes.push(hash(kernel, block, scores));
        dispatch!(kernel, simd => pack_block(simd, block, scores, keep, bundle))
    });
    // Backwards, so that of several that are as long, the first is the example.
    let longest = |of: fn(&LongestInBlock) -> Option<Longest>| {
        blocks.iter().rev().filter_map(of).max_by_key(|longest| longest.plies)
    };
    let stats = Statistics {
        longest_win: longest(|block| block.longest_win),
        longest_loss: longest(|block| block.longest_loss),
        ..values.stats
    };
    Packed::new(bundles, Some(values.fingerprint), stats)
}

#[inline(always)]
fn pack_block<S: Simd>(
    simd: S,
    block: &Block,
    scores: &[Strip],
    keep: bool,
    packed: &mut PackedBundle,
) -> LongestInBlock {
    let mut longest = LongestInBlock::default();
    let first = block.all_first_copies(Rings::get());
    let mut run = ArrayVec::<Numbers, RUN>::new();
    for (at, first_copies) in first.iter().enumerate() {
        let first_copies = Lanes::load(simd, first_copies);
        let scores = Lanes::load_scores(simd, scores, at);
        let won = first_copies & !Lanes::unwon(&scores);
        let lost = first_copies & Lanes::lost(&scores);
        let mut moves = [lost; BITS];
        for bit in 0..BITS {
            moves[bit] = (scores[bit] ^ lost) & first_copies;
        }
        let strip = MovesInStrip { block, at, moves: &moves };
        strip.note_longest(simd, won, Value::Win, &mut longest.longest_win);
        strip.note_longest(simd, lost, Value::Loss, &mut longest.longest_loss);
        if !keep {
            continue;
        }

        run.push(Numbers::NONE);
        let numbers = &mut run[at % RUN];
        numbers.decided = (won | lost).strip();
        let mut reach = Lanes::filled(simd, false);
        for bit in (0..BITS).rev() {
            reach = reach | moves[bit];
            numbers.bits[bit] = moves[bit].strip();
            numbers.reach[bit] = reach.strip();
        }
        if at % RUN == RUN - 1 || at == first.len() - 1 {
            code::write_run(simd, &run, &mut packed.bytes);
            packed.end_run();
            run.clear();
        }
    }
    // The rows that a file adds have no numbers, but may add runs.
    let runs_in_file = if keep { block.shape.strips_in_file().div_ceil(RUN) } else { 0 };
    (first.len().div_ceil(RUN)..runs_in_file).for_each(|_| packed.end_run());
    longest
}

/// The moves to mate of the positions in strip `at` of a block.
struct MovesInStrip<'a, S: Simd> {
    block: &'a Block,
    at: usize,
    moves: &'a [Lanes<S>; BITS],
}

impl<S: Simd> MovesInStrip<'_, S> {
    /// Replaces `longest` if there is a greater number `among` the positions with this `value`.
    #[inline(always)]
    fn note_longest(&self, simd: S, among: Lanes<S>, value: Value, longest: &mut Option<Longest>) {
        let mut found = among;
        if let Some(longest) = longest {
            found = found & Lanes::greater(self.moves, &Lanes::number(simd, longest.plies.div_ceil(2)));
        }
        if found.occupied() == 0 {
            return;
        }
        // From the highest bit down, keep those that have it, if any do.
        let mut most_moves = 0;
        for bit in (0..BITS).rev() {
            if (found & self.moves[bit]).occupied() != 0 {
                found = found & self.moves[bit];
                most_moves |= 1 << bit;
            }
        }
        let lane = found.occupied().trailing_zeros() as usize;
        let stride = self.block.shape.strips_in_row();
        let bit = found.strip().0[lane].trailing_zeros() as usize;
        let spot = Spot::new(self.at / stride, 8 * (self.at % stride) + lane, bit);
        *longest =
            Some(Longest { plies: plies(most_moves, value), pieces: self.block.pieces(Rings::get(), spot) });
    }
}
