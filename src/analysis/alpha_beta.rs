//! A fallible player: alpha-beta search to a fixed depth, without tables.

use super::lookahead::Evaluation;
use super::tactics::men;
use crate::game::{Game, Move, Position, Value, board};

/// The worth of a piece, in slides. No side ever has this many slides more than the other.
const PIECE: i32 = 32;

/// The worth of a won game, before the bonus for winning sooner.
const WON: i32 = 1000;

const INFINITY: i32 = 2 * WON;

/// Looks a number of plies ahead and counts pieces, then slides. Picks among equal moves at random.
pub struct AlphaBeta {
    depth: u8,
    random: fastrand::Rng,
}

impl AlphaBeta {
    /// A player that looks `depth` plies ahead. At depth 0 it plays at random.
    pub fn new(depth: u8, seed: u64) -> AlphaBeta {
        AlphaBeta { depth, random: fastrand::Rng::with_seed(seed) }
    }

    /// Its move, or `None` if the game is over.
    pub fn choose(&mut self, game: &Game) -> Option<Move> {
        let moves = if game.ending().is_none() { game.position().legal_moves() } else { Vec::new() };
        self.choose_among(game, moves)
    }

    /// Its favourite of some legal moves.
    pub fn choose_among(&mut self, game: &Game, mut moves: Vec<Move>) -> Option<Move> {
        self.random.shuffle(&mut moves);
        let Some(depth) = self.depth.checked_sub(1) else { return moves.pop() };
        let mut best = None;
        let mut best_score = -INFINITY;
        for candidate in moves {
            let next = game.position().play_unchecked(candidate);
            let repeats = next.clock() > 0 && game.occurrences(next).nth(1).is_some();
            let score =
                if repeats { 0 } else { -Material.search(next, depth.into(), -INFINITY, -best_score) };
            if score > best_score {
                best = Some(candidate);
                best_score = score;
            }
        }
        best
    }
}

/// Whether a search of `depth` plies, at least 1, scores one of the `right` moves above all others.
pub(super) fn is_sure_of(position: Position, right: &[Move], depth: u8) -> bool {
    let score = |played, alpha: i32, beta: i32| {
        -Material.search(position.play_unchecked(played), i32::from(depth) - 1, -beta, -alpha)
    };
    let best = right.iter().fold(-INFINITY, |best, &played| best.max(score(played, best, INFINITY)));
    let mut others = position.moves().filter(|played| !right.contains(played));
    others.all(|played| score(played, best - 1, best) < best)
}

/// Counts pieces, then slides.
struct Material;

impl Evaluation for Material {
    fn settled(&self, position: Position, depth: i32) -> Option<i32> {
        position.ending().map(|ending| if ending.value() == Value::Loss { -WON - depth } else { 0 })
    }

    fn estimate(&self, position: Position) -> i32 {
        let worth = |colour| {
            let room =
                board::neighbours(position.pieces_of(colour), position.rules().spokes()) & position.empty();
            PIECE * men(position, colour) + room.count_ones() as i32
        };
        worth(position.turn()) - worth(!position.turn())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::lookahead::minimax;
    use crate::game::Rules;

    #[test]
    fn pruning_never_changes_the_score_of_the_chosen_move() {
        let four_men = Rules::TRILHA.with_men(4).unwrap();
        let several = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
        let safe = four_men.with_option("safe-mills", "true").unwrap();
        for (seed, rules) in (1..).zip([Rules::TRILHA, Rules::TWELVE, four_men, several, safe]) {
            let mut game = Game::new(Position::start(rules));
            let mut wanderer = AlphaBeta::new(0, seed);
            while let Some(played) = wanderer.choose(&game) {
                let position = game.position();
                let chosen = AlphaBeta::new(3, seed).choose(&Game::new(position)).unwrap();
                let score = -minimax(&Material, position.play(chosen).unwrap(), 2);
                assert_eq!(score, minimax(&Material, position, 3), "{position}");
                game.play(played).unwrap();
            }
        }
    }
}
