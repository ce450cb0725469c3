//! A strategy's file under a checksum that fits, and a game against whatever it then holds.
//!
//! The input is the file, with a seed for the opponent in the place of its checksum.

#![no_main]

mod common;

use common::accepted;
use trilha::{Move, Position, Strategy};

/// Enough for four men to be placed, and to slide and fly.
const PLIES: usize = 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    accepted(Strategy::new(bytes));
    let Some((checked, seed)) = bytes.split_last_chunk() else { return };
    let sealed = [checked, &crc32fast::hash(checked).to_le_bytes()].concat();
    if let Some(strategy) = accepted(Strategy::new(&sealed)) {
        play(&strategy, &mut fastrand::Rng::with_seed(u32::from_le_bytes(*seed).into()));
    }
});

/// The strategy may give up, but any move that it makes must be legal.
fn play(strategy: &Strategy, random: &mut fastrand::Rng) {
    let its_parity = random.usize(..2);
    let mut position = Position::start(strategy.rules());
    let mut moves: Vec<Move> = Vec::new();
    for ply in 0..PLIES {
        let is_its_turn = ply % 2 == its_parity;
        let next = if is_its_turn {
            accepted(strategy.choose(&moves))
        } else {
            random.choice(position.legal_moves())
        };
        let Some(played) = next else { return };
        position = position.play(played).unwrap();
        moves.push(played);
    }
}
