//! A fallible player: alpha-beta search to a fixed depth, without tables.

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
            let score = if repeats { 0 } else { -search(next, depth, -INFINITY, -best_score) };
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
    let score =
        |played, alpha: i32, beta: i32| -search(position.play_unchecked(played), depth - 1, -beta, -alpha);
    let best = right.iter().fold(-INFINITY, |best, &played| best.max(score(played, best, INFINITY)));
    let mut others = position.moves().filter(|played| !right.contains(played));
    others.all(|played| score(played, best - 1, best) < best)
}

/// The mover's score, held within `alpha..=beta` unless the search ends here.
fn search(position: Position, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    if let Some(score) = settled(position, depth) {
        return score;
    }
    for played in position.moves() {
        alpha = alpha.max(-search(position.play_unchecked(played), depth - 1, -beta, -alpha));
        if alpha >= beta {
            return beta;
        }
    }
    alpha
}

/// The mover's score where the game or the search is at its end.
fn settled(position: Position, depth: u8) -> Option<i32> {
    match position.ending().map(|ending| ending.value()) {
        Some(Value::Loss) => Some(-WON - i32::from(depth)),
        Some(_) => Some(0),
        None => (depth == 0).then(|| evaluate(position)),
    }
}

fn evaluate(position: Position) -> i32 {
    let worth = |colour| {
        let room =
            board::neighbours(position.pieces_of(colour), position.rules().spokes()) & position.empty();
        PIECE * men(position, colour) + room.count_ones() as i32
    };
    worth(position.turn()) - worth(!position.turn())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn minimax(position: Position, depth: u8) -> i32 {
        settled(position, depth).unwrap_or_else(|| {
            let score = |played| -minimax(position.play(played).unwrap(), depth - 1);
            position.legal_moves().into_iter().map(score).max().unwrap()
        })
    }

    #[test]
    fn pruning_never_changes_the_score_of_the_chosen_move() {
        for (seed, rules) in [(1, Rules::TRILHA), (2, Rules::TWELVE), (3, Rules::TRILHA.with_men(4).unwrap())]
        {
            let mut game = Game::new(Position::start(rules));
            let mut wanderer = AlphaBeta::new(0, seed);
            while let Some(played) = wanderer.choose(&game) {
                let position = game.position();
                let chosen = AlphaBeta::new(3, seed).choose(&Game::new(position)).unwrap();
                assert_eq!(-minimax(position.play(chosen).unwrap(), 2), minimax(position, 3), "{position}");
                game.play(played).unwrap();
            }
        }
    }
}
