//! Times `trilha analyse --json` on 1,000 seeded games between weak players, who make many mistakes.
//!
//! Run it as `cargo bench --bench analyse`, with the whole game solved in `TRILHA_TABLES`.

use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use trilha::internal::analysis::AlphaBeta;
use trilha::{Game, Position, Rules};

const GAMES: u64 = 1000;

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let games = (0..GAMES).into_par_iter().map(play).collect::<trilha::Result<Vec<String>>>()?;
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(games.join("\n").as_bytes())?;

    let start = Instant::now();
    let output =
        Command::new(env!("CARGO_BIN_EXE_trilha")).args(["analyse", "--json"]).arg(file.path()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let reply: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let games = reply["games"].as_array().context("the reply has no games")?;
    let plies: Vec<_> = games.iter().filter_map(|game| game["plies"].as_array()).flatten().collect();
    ensure!(plies.iter().all(|ply| ply["before"] != "unknown"), "the whole game is not solved");
    let mistakes = plies.iter().filter(|ply| !ply["mistake"].is_null()).count();
    writeln!(
        io::stdout(),
        "{} games, {} plies, {mistakes} mistakes: {seconds:.1} s",
        games.len(),
        plies.len()
    )?;
    Ok(())
}

/// Players that look from one to three plies ahead, in every pairing.
fn play(seed: u64) -> trilha::Result<String> {
    let mut players = [seed % 3, seed / 3 % 3].map(|depth| AlphaBeta::new(1 + depth as u8, 3 * seed + depth));
    let mut game = Game::new(Position::start(Rules::TRILHA));
    while game.ending().is_none()
        && let Some(chosen) = players[game.moves().len() % 2].choose(&game)
    {
        game.play(chosen)?;
    }
    Ok(game.to_pgn(&[]))
}
