//! From a table's scores to its DTM stream.

use super::code::{self, BITS, Numbers, hash, plies};
use crate::game::Value;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::parallel;
use crate::storage::packed::{PackedBlock, ValuesSummary};
use crate::storage::{Longest, Packed, RUN, Stats};
use crate::tiles::{Block, Plane, Rings, Spot, Strip};

#[derive(Default)]
struct CodedBlock {
    packed: PackedBlock,
    longest_win: Option<Longest>,
    longest_loss: Option<Longest>,
}

/// Fingerprints a table's scores and, with `keep`, codes them, to go with its values.
pub fn pack(kernel: Kernel, scores: &Plane, values: ValuesSummary, keep: bool) -> Packed {
    let blocks = parallel::map(&scores.layout.blocks, |block| {
        let first = block.all_first_copies(Rings::get());
        let scores = scores.block(block);
        let hash = hash(kernel, scores, &first);
        let mut coded = dispatch!(kernel, simd => pack_block(simd, block, scores, &first, keep));
        coded.packed.hash = hash;
        coded
    });
    // Backwards, so that of several that are as long, the first is the example.
    let longest = |of: fn(&CodedBlock) -> Option<Longest>| {
        blocks.iter().rev().filter_map(of).max_by_key(|longest| longest.plies)
    };
    let stats = Stats {
        longest_win: longest(|block| block.longest_win),
        longest_loss: longest(|block| block.longest_loss),
        ..values.stats
    };
    Packed::new(blocks.into_iter().map(|block| block.packed).collect(), Some(values.fingerprint), stats)
}

#[inline(always)]
fn pack_block<S: Simd>(simd: S, block: &Block, scores: &[Strip], first: &[Strip], keep: bool) -> CodedBlock {
    let mut coded = CodedBlock::default();
    let mut run = [Numbers::NONE; RUN];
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
        strip.note_longest(simd, won, Value::Win, &mut coded.longest_win);
        strip.note_longest(simd, lost, Value::Loss, &mut coded.longest_loss);
        if !keep {
            continue;
        }

        let numbers = &mut run[at % RUN];
        numbers.decided = (won | lost).strip();
        let mut reach = Lanes::filled(simd, false);
        for bit in (0..BITS).rev() {
            reach = reach | moves[bit];
            numbers.bits[bit] = moves[bit].strip();
            numbers.reach[bit] = reach.strip();
        }
        if at % RUN == RUN - 1 || at == first.len() - 1 {
            code::write_run(simd, &run[..=at % RUN], &mut coded.packed.bytes);
            coded.packed.end_run();
        }
    }
    coded.packed.bytes.shrink_to_fit();
    coded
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
