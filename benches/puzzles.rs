//! Times `trilha puzzles`, and lets each bot try the puzzles of each difficulty.
//!
//! `TRILHA_TABLES=DIR cargo bench --features bench --bench puzzles -- [COUNT]` needs the whole default game.

use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use trilha::bench::Bot;
use trilha::{Game, Position, Rules, Tablebase};

#[derive(serde::Deserialize)]
struct Puzzle {
    position: String,
    solution: Vec<String>,
    accepted: Vec<Vec<String>>,
    difficulty: u8,
}

fn main() -> anyhow::Result<()> {
    let count = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let tables = std::env::var_os("TRILHA_TABLES").context("set TRILHA_TABLES to the solved game")?;
    let tablebase = Tablebase::open(tables, Rules::TRILHA)?;

    let began = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_trilha"));
    let output = command
        .args(["puzzles", "--json", "--seed", "1", "--count", count.as_deref().unwrap_or("1000")])
        .output()?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let puzzles: Vec<Puzzle> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?;

    let mut out = io::stdout();
    writeln!(out, "{} puzzles in {seconds:.1} s", puzzles.len())?;
    writeln!(out, "difficulty, puzzles, and the share that each level from 1 to {} solves", Bot::LEVELS)?;
    for difficulty in 1..=5 {
        let group: Vec<&Puzzle> = puzzles.iter().filter(|puzzle| puzzle.difficulty == difficulty).collect();
        write!(out, "{difficulty} {:5}", group.len())?;
        for level in 1..=Bot::LEVELS {
            let mut solved = 0;
            for (seed, puzzle) in (0..).zip(&group) {
                solved += usize::from(solves(Bot::new(level, seed)?, &tablebase, puzzle)?);
            }
            ensure!(level < Bot::LEVELS || solved == group.len(), "the perfect bot failed a puzzle");
            write!(out, " {:4.0}%", 100.0 * solved as f64 / group.len() as f64)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn solves(mut bot: Bot, tablebase: &Tablebase, puzzle: &Puzzle) -> anyhow::Result<bool> {
    let mut game = Game::new(Position::parse(&puzzle.position, tablebase.rules())?);
    for (plies, accepted) in puzzle.solution.chunks(2).zip(&puzzle.accepted) {
        let chosen = bot.choose(tablebase, &game)?.context("a puzzle's game is over")?;
        if !accepted.contains(&chosen.to_string()) {
            return Ok(false);
        }
        for played in plies {
            game.play(played.parse()?)?;
        }
    }
    Ok(true)
}
