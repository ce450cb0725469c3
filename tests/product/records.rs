//! Game records and other programs' positions, through the binary and the public API.

use trilha::{Game, Position};

use crate::support::repository;

pub const SAMPLES: [&str; 4] = ["moves.txt", "sanmill.pgn", "playok.txt", "goldtoken.txt"];

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("data/games/sample.{name}"))).unwrap()
}

/// A seeded game of random moves, played to its end.
pub fn random_game(start: Position, seed: u64) -> Game {
    let mut game = Game::new(start);
    let mut random = fastrand::Rng::with_seed(seed);
    while game.ending().is_none() {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    game
}
