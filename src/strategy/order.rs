//! The order of our moves, which a reader computes with no data but a few weights.
//!
//! A move's score is a weighted sum of counts in the arrangement after it. The counts, and how ties
//! are broken, are part of the file format. The weights are in the file.

use super::arrangement::{Arrangement, SPOKES};
use crate::game::board::{ALL, anticlockwise, clockwise, in_mills, neighbours};
use crate::game::{FEWEST_MEN, Rules, StepKind, Table};
use crate::kernels::{Kernel, dispatch};

/// The number of things that are counted for each side.
pub const COUNTS: usize = 13;

/// Positions are sorted into this many grades, by the score of their first move.
pub const GRADES: usize = 64;

const SCORES_IN_GRADE: i64 = 8;

const MIDPOINTS: u32 = 0x55_5555;

/// The four points with four neighbours.
const CROSSINGS: u32 = 0x00_5500;

#[derive(Clone, Copy, Debug, bincode::Encode, bincode::Decode)]
pub struct Weights {
    pub ours: [i8; COUNTS],
    pub theirs: [i8; COUNTS],
}

/// The order of the moves in one table in which we are to move.
#[derive(Clone, Copy)]
pub struct Order {
    pub rules: Rules,
    pub table: Table,
    pub weights: Weights,
}

/// A move, as its score above the arrangement that it leads to. The greatest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove(i64);

impl ScoredMove {
    #[inline(always)]
    pub fn next(self) -> Arrangement {
        Arrangement::unpacked(self.0 as u64)
    }

    /// The worse that our first move looks, the likelier it is to lose. So a file that knows the
    /// grade needs fewer bits to say whether it does.
    #[inline(always)]
    pub fn grade(self) -> u8 {
        (self.0 >> Arrangement::BITS).div_euclid(SCORES_IN_GRADE).rem_euclid(GRADES as i64) as u8
    }
}

/// The moves of some positions.
pub struct MoveLists {
    moves: Vec<ScoredMove>,
    /// Where each position's moves start, and then where the last one's end.
    starts: Vec<usize>,
    /// Each position's first move.
    pub firsts: Vec<ScoredMove>,
}

impl MoveLists {
    /// All the moves of one of the positions, in order.
    pub fn sorted(&self, index: usize) -> Vec<ScoredMove> {
        let mut moves = self.moves[self.starts[index]..self.starts[index + 1]].to_vec();
        moves.sort_unstable_by(|one, other| other.cmp(one));
        moves
    }
}

impl Order {
    /// Lists the moves of each position, or gives one in which we have none.
    pub fn list(&self, kernel: Kernel, positions: &[Arrangement]) -> Result<MoveLists, Arrangement> {
        let step = step_in(self.table, self.rules);
        dispatch!(kernel, _simd => {
            let mut successors = Vec::with_capacity(16 * positions.len());
            let mut starts = Vec::with_capacity(positions.len() + 1);
            starts.push(0);
            for position in positions {
                position.after_our_moves(step, #[inline(always)] |next| successors.push(next));
                starts.push(successors.len());
            }
            // One loop over the moves of all the positions, which the compiler vectorises.
            let mut moves = vec![ScoredMove(0); successors.len()];
            for (scored, &next) in moves.iter_mut().zip(&successors) {
                *scored = self.scored(next);
            }
            let mut firsts = Vec::with_capacity(positions.len());
            for (&position, range) in positions.iter().zip(starts.windows(2)) {
                firsts.push(*moves[range[0]..range[1]].iter().max().ok_or(position)?);
            }
            Ok(MoveLists { moves, starts, firsts })
        })
    }

    /// A side's counts add up to less than 128, so a score fits in the 16 bits above an arrangement.
    #[inline(always)]
    fn scored(&self, next: Arrangement) -> ScoredMove {
        let our_hand = self.table.mover_hand.saturating_sub(1);
        let ours = counts(next.ours(), next.theirs(), self.goes_anywhere(next.ours(), our_hand));
        let their_hand = self.table.opponent_hand;
        let theirs = counts(next.theirs(), next.ours(), self.goes_anywhere(next.theirs(), their_hand));
        let score = weighted(ours, self.weights.ours) + weighted(theirs, self.weights.theirs);
        ScoredMove(i64::from(score) << Arrangement::BITS | next.number() as i64)
    }

    /// Whether a side places or flies on its next turn.
    #[inline(always)]
    fn goes_anywhere(&self, pieces: u32, in_hand: u8) -> bool {
        (in_hand > 0) | self.rules.flying() & (pieces.count_ones() <= u32::from(FEWEST_MEN))
    }
}

/// The one kind of step that the mover has, under the rules that a strategy can have.
pub fn step_in(table: Table, rules: Rules) -> StepKind {
    table.moving_step(rules).unwrap_or(StepKind::Place)
}

#[inline(always)]
fn weighted(counts: [u32; COUNTS], weights: [i8; COUNTS]) -> i32 {
    let mut sum = 0;
    for index in 0..COUNTS {
        sum += counts[index] as i32 * i32::from(weights[index]);
    }
    sum
}

/// What is counted for the side with these `pieces`, in the order of `docs/strategy.md`.
#[inline(always)]
pub fn counts(pieces: u32, enemies: u32, goes_anywhere: bool) -> [u32; COUNTS] {
    let empty = ALL & !(pieces | enemies);
    let watched = neighbours(enemies, SPOKES);
    let mills = in_mills(pieces, SPOKES);
    let room = neighbours(pieces, SPOKES) & empty;
    let gaps = gaps_beside(pieces, ALL);
    let threats = empty & if goes_anywhere { gaps } else { gaps_beside(pieces, pieces) };
    [
        pieces.count_ones(),
        (pieces & MIDPOINTS).count_ones(),
        (pieces & CROSSINGS).count_ones(),
        (pieces & neighbours(empty, SPOKES)).count_ones(),
        room.count_ones(),
        mills.count_ones(),
        (mills & watched).count_ones(),
        (gaps & empty).count_ones(),
        (gaps & enemies).count_ones(),
        threats.count_ones(),
        u32::from(threats & !watched != 0),
        (gaps_beside(pieces, room) & empty & !threats).count_ones(),
        (gaps_beside(pieces, mills) & empty).count_ones(),
    ]
}

/// The points that would complete a line of `pieces`, and that have one of the `feeders` as a
/// neighbour off that line. What it says of the points of `pieces` themselves means nothing.
#[inline(always)]
fn gaps_beside(pieces: u32, feeders: u32) -> u32 {
    let after_piece = clockwise(pieces) & MIDPOINTS;
    let before_piece = anticlockwise(pieces) & MIDPOINTS;
    let two_on_spoke = (pieces & pieces >> 8 | pieces & pieces >> 16 | (pieces & pieces >> 8) >> 8) & 0x55;

    let in_middle_of_side = after_piece & before_piece & (feeders << 8 | feeders >> 8);
    let at_end_of_side = clockwise(pieces & after_piece) & anticlockwise(feeders);
    let at_start_of_side = anticlockwise(pieces & before_piece) & clockwise(feeders);
    let on_spoke = (two_on_spoke * 0x01_0101) & (clockwise(feeders) | anticlockwise(feeders));
    in_middle_of_side | at_end_of_side | at_start_of_side | on_spoke
}
