//! The time of a probe from bit masks in Rust. `probe.c` does the same in C, and `run` compares them.
//!
//! Usage: probe TABLES < POSITIONS, with a board of a sliding position at the start of each line.

use std::error::Error;
use std::time::Instant;

use trilha::{Colour, Position, Rules, Tablebase, Value};

const ROUNDS: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let directory = std::env::args().nth(1).ok_or("usage: probe TABLES < POSITIONS")?;
    let tables = Tablebase::open(directory, Rules::TRILHA)?;
    let lines = std::io::read_to_string(std::io::stdin())?;
    let boards: Vec<[u32; 2]> = lines.lines().map(|line| [mask_of(line, 'W'), mask_of(line, 'B')]).collect();

    let mut best = f64::INFINITY;
    let mut wins = 0;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        for &masks in &boards {
            let position = Position::from_masks(tables.rules(), masks, Colour::White, [0, 0])?;
            wins += usize::from(tables.value(&position)? == Value::Win);
        }
        best = best.min(started.elapsed().as_secs_f64());
    }
    println!("{:.1} ns a probe, {} wins", 1e9 * best / boards.len() as f64, wins / ROUNDS);
    Ok(())
}

fn mask_of(line: &str, piece: char) -> u32 {
    line[..24].match_indices(piece).map(|(point, _)| 1 << point).sum()
}
