//! The sharpest win and the toughest defence while pieces are in hand, without distances.
//!
//! The tables say which moves win, but only DTM says how soon. What makes a win quick is plain to
//! see, though: the loser has few men and little room. So a short search for those, which reads no
//! table, chooses among the moves of the same value. `cargo bench --bench placing` measures how far
//! its choice is from DTM's.

use super::lookahead::{self, Evaluation};
use super::tactics::men;
use crate::game::{Colour, Move, Position, Value, board};

/// What each thing is worth to one side.
struct FeatureWeights {
    man: i32,
    /// An empty point beside a piece.
    free_point: i32,
    /// The same, on top, if no opposing piece is beside it.
    private_point: i32,
    /// The same, on top, for each of the first [`SCARCE`] of them.
    scarce_point: i32,
    /// A piece beside an empty point.
    free_piece: i32,
    /// An empty point that would complete a mill.
    open_mill: i32,
}

/// Both are rounded from a least-squares fit to the logarithm of the DTM.
const WINNER: FeatureWeights = FeatureWeights {
    man: 40,
    free_point: 4,
    private_point: 4,
    scarce_point: 8,
    free_piece: 7,
    open_mill: 14,
};
const LOSER: FeatureWeights = FeatureWeights {
    man: 47,
    free_point: 6,
    private_point: 5,
    scarce_point: 16,
    free_piece: 14,
    open_mill: 8,
};

/// A side with no more free points than this is close to being blocked.
const SCARCE: i32 = 3;

/// More than any sum of weights.
const WON: i32 = 10_000;
const INFINITY: i32 = 2 * WON;

/// The depth that orders all the moves. Deeper searches only look for the best one.
const ORDERING_DEPTH: i32 = 2;

/// The positions that the deeper searches may make, which take some 5 ms. Counting only those that
/// they visit would miss most of the work where a side flies, and most moves are cut off.
const MOST_POSITIONS: u32 = 50_000;

/// Room for the moves of most positions, so that their list seldom grows.
const USUAL_MOVES: usize = 32;

/// How hard to look for the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Four plies, for work on many positions.
    Quick,
    /// Six plies, which is about ten times the work.
    Thorough,
}

/// A score for each of the mover's moves, given as the positions that they lead to. All are won by
/// `winner`. The mover's best has the greatest score.
pub(super) fn scores(nexts: &[Position], winner: Colour, effort: Effort) -> Vec<i32> {
    let mut search = Sharpness { winner, positions_left: u32::MAX };
    let shallow = |&next| search.score_move(next, ORDERING_DEPTH, -INFINITY).unwrap_or(0);
    let mut scores: Vec<i32> = nexts.iter().map(shallow).collect();

    search.positions_left = MOST_POSITIONS;
    let depths: &[i32] = match effort {
        Effort::Quick => &[4],
        Effort::Thorough => &[4, 6],
    };
    for &depth in depths {
        let mut order: Vec<usize> = (0..nexts.len()).collect();
        order.sort_by_key(|&index| -scores[index]);
        // The favourite is searched first, so a search that is cut short can only improve on it.
        let mut best_score = -INFINITY;
        let mut best = order[0];
        for &index in &order {
            let Some(score) = search.score_move(nexts[index], depth, best_score) else { break };
            if score > best_score {
                best_score = score;
                best = index;
            }
        }
        scores[best] = scores[order[0]] + 1;
    }
    scores
}

struct Sharpness {
    winner: Colour,
    /// Once none is left, the search stops, and its scores mean nothing.
    positions_left: u32,
}

impl Sharpness {
    /// The score of the player who moved to `next`, exact only if it is above `to_beat`. `None` if the
    /// search has run out of positions.
    fn score_move(&mut self, next: Position, depth: i32, to_beat: i32) -> Option<i32> {
        let score = -self.search(next, depth - 1, -INFINITY, -to_beat);
        (self.positions_left > 0).then_some(score)
    }
}

impl Evaluation for Sharpness {
    const MILL_PLIES: i32 = 2;

    fn settled(&self, position: Position, depth: i32) -> Option<i32> {
        if self.positions_left == 0 {
            return Some(0);
        }
        let is_bad = position.ending()?.value() == Value::Loss || position.turn() == self.winner;
        Some(if is_bad { -WON - depth } else { WON })
    }

    fn estimate(&self, position: Position) -> i32 {
        let lead = worth(position, self.winner, &WINNER) - worth(position, !self.winner, &LOSER);
        if position.turn() == self.winner { lead } else { -lead }
    }

    /// The likeliest come first, where enough search follows to pay for that.
    fn moves_to_try(&mut self, position: Position, depth: i32) -> impl Iterator<Item = Move> + use<> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        moves.extend(lookahead::moves_to_try(position, depth));
        self.positions_left = self.positions_left.saturating_sub(moves.len() as u32);
        if depth >= 2 {
            moves.sort_by_cached_key(|&played| {
                let next = position.play_unchecked(played);
                let gift = if next.mill_points() == 0 { 0 } else { WINNER.man };
                self.estimate(next) + gift
            });
        }
        moves.into_iter()
    }
}

#[inline(always)]
fn worth(position: Position, colour: Colour, weights: &FeatureWeights) -> i32 {
    let count = |points: u32| points.count_ones() as i32;
    let spokes = position.rules().spokes();
    let pieces = position.pieces_of(colour);
    let empty = position.empty();
    let free_points = board::neighbours(pieces, spokes) & empty;
    let contested = board::neighbours(position.pieces_of(!colour), spokes);
    weights.man * men(position, colour)
        + weights.free_point * count(free_points)
        + weights.private_point * count(free_points & !contested)
        + weights.scarce_point * count(free_points).min(SCARCE)
        + weights.free_piece * count(board::neighbours(empty, spokes) & pieces)
        + weights.open_mill * count(board::completing(pieces, spokes) & empty)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn pruning_and_symmetries_never_change_a_score() {
        let mut random = fastrand::Rng::with_seed(1);
        let several = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
        let safe = Rules::TRILHA.with_option("safe-mills", "true").unwrap();
        for rules in [Rules::TRILHA, Rules::TWELVE, Rules::LASKER, several, safe] {
            let mut position = Position::start(rules);
            while position.is_placing() {
                position = position.play_unchecked(random.choice(position.legal_moves()).unwrap());
                let mut search = Sharpness { winner: Colour::White, positions_left: u32::MAX };
                let image = position.transformed(random.usize(..16));
                let pruned = search.search(image, 2, -INFINITY, INFINITY);
                assert_eq!(pruned, lookahead::minimax(&search, position, 2), "{position}");
            }
        }
    }
}
