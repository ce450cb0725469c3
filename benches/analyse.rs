//! Times `trilha analyse --json` on 1,000 seeded games between weak players, who make many mistakes,
//! and the review of one game of 10,000 plies that is full of repetitions.
//!
//! Run it as `cargo bench --features bench --bench analyse`, with the whole game solved in `TRILHA_TABLES`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use trilha::bench::AlphaBeta;
use trilha::{Depth, Game, Move, Position, Rules, Solver, Tablebase};

const GAMES: u64 = 1000;
const LONG_GAME: usize = 10_000;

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
    time_long_game()
}

fn time_long_game() -> anyhow::Result<()> {
    let directory = tempfile::tempdir()?;
    Solver::new(&directory, Rules::CLASSIC).pieces(6).depth(Depth::Dtm).run()?;
    let game = dither()?;
    let start = Instant::now();
    let review = Tablebase::open(&directory, Rules::CLASSIC)?.review(game)?;
    let seconds = start.elapsed().as_secs_f64();
    let mistakes = review.plies.iter().filter(|ply| ply.is_mistake()).count();
    Ok(writeln!(io::stdout(), "1 game, {} plies, {mistakes} mistakes: {seconds:.1} s", review.plies.len())?)
}

/// Three against three with no mill, taking each chance to repeat a position that does not draw.
fn dither() -> anyhow::Result<Game> {
    let mut game = Game::new(Position::parse("W: a4 d2 d1 B: c5 f4 d3 w", Rules::CLASSIC)?);
    let mut random = fastrand::Rng::with_seed(1);
    let mut counts = HashMap::from([(game.position(), 1)]);
    while game.moves().len() < LONG_GAME {
        let own_last = game.moves().iter().nth_back(1);
        let takes_back = |played: Move| own_last.is_some_and(|last| last.from() == Some(played.to()));
        let mut choices = Vec::new();
        for played in game.position().legal_moves().into_iter().filter(|played| !played.removes()) {
            choices.push((played, game.position().play(played)?.with_clock(0)?));
        }
        random.shuffle(&mut choices);
        let count = |next: &Position| counts.get(next).copied().unwrap_or(0);
        let allowed = choices.into_iter().filter(|(_, next)| count(next) < 2);
        let chosen = allowed.max_by_key(|(played, next)| (count(next), takes_back(*played)));
        let (played, next) = chosen.context("every move draws")?;
        *counts.entry(next).or_insert(0) += 1;
        game.play(played)?;
    }
    Ok(game)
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
