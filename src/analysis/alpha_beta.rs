//! A fallible player: alpha-beta search to a fixed depth, without tables.

use crate::game::{Game, Move, Position, Value, board};

/// The worth of a piece, in slides. No side ever has this many slides more than the other.
const PIECE: i32 = 32;

/// The worth of a piece to the positional player, in slides.
const POSITIONAL_PIECE: i32 = 5;

/// The worth of a won game, before the bonus for winning sooner.
const WON: i32 = 1000;

const INFINITY: i32 = 2 * WON;

/// Looks a number of plies ahead and counts pieces, then slides. Picks among equal moves at random.
pub struct AlphaBeta {
    depth: u8,
    is_positional: bool,
    random: fastrand::Rng,
}

impl AlphaBeta {
    /// A player that looks `depth` plies ahead. At depth 0 it plays at random.
    pub fn new(depth: u8, seed: u64) -> AlphaBeta {
        AlphaBeta { depth, is_positional: false, random: fastrand::Rng::with_seed(seed) }
    }

    /// A stronger player, which follows mills past its depth and gives up a piece for enough room.
    pub fn positional(depth: u8, seed: u64) -> AlphaBeta {
        AlphaBeta { is_positional: true, ..AlphaBeta::new(depth, seed) }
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
        let (mut best, mut best_score) = (None, -INFINITY);
        for candidate in moves {
            let next = game.position().play_unchecked(candidate);
            let repeats = next.clock() > 0 && game.occurrences(next).nth(1).is_some();
            let score =
                if repeats { 0 } else { -search(next, depth, -INFINITY, -best_score, self.is_positional) };
            if score > best_score {
                (best, best_score) = (Some(candidate), score);
            }
        }
        best
    }
}

/// The mover's score, held within `alpha..=beta` unless the search ends here.
fn search(position: Position, depth: u8, mut alpha: i32, beta: i32, is_positional: bool) -> i32 {
    if is_positional && depth == 0 && position.ending().is_none() {
        return follow_mills(position, alpha, beta);
    }
    if let Some(score) = settled(position, depth) {
        return score;
    }
    for played in position.moves() {
        alpha = alpha.max(-search(position.play_unchecked(played), depth - 1, -beta, -alpha, is_positional));
        if alpha >= beta {
            return beta;
        }
    }
    alpha
}

/// The positional player's score at its depth, where the mover may still close mills.
fn follow_mills(position: Position, mut alpha: i32, beta: i32) -> i32 {
    let [own, other] = position.pieces();
    let worth = |pieces: u32, in_hand: u8| {
        let slides = |bit: usize| {
            (board::neighbours(1 << bit, position.rules().spokes()) & !(own | other)).count_ones()
        };
        let slides: u32 = board::bits(pieces).map(slides).sum();
        POSITIONAL_PIECE * (pieces.count_ones() as i32 + i32::from(in_hand)) + slides as i32
    };
    let turn = position.turn();
    alpha = alpha.max(worth(own, position.in_hand(turn)) - worth(other, position.in_hand(!turn)));
    for played in position.mill_moves() {
        if alpha >= beta {
            break;
        }
        alpha = alpha.max(-search(position.play_unchecked(played), 0, -beta, -alpha, true));
    }
    alpha.min(beta)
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
    let [own, other] = position.pieces();
    let worth = |pieces: u32, in_hand: u8| {
        let room = board::neighbours(pieces, position.rules().spokes()) & !(own | other);
        PIECE * (pieces.count_ones() as i32 + i32::from(in_hand)) + room.count_ones() as i32
    };
    worth(own, position.in_hand(position.turn())) - worth(other, position.in_hand(!position.turn()))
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
