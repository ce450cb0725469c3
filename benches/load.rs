//! Loads `trilha serve` with ranked-move queries about played games, over loopback.
//!
//!     cargo bench --features bench --bench load -- --tables DIR

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/http.rs"]
mod http;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::Parser;
use trilha::bench::Bot;
use trilha::{Game, Position, Rules, Tablebase};

use http::Server;

/// The run is reported in this many parts, to show whether memory is steady.
const SAMPLES: u32 = 6;

#[derive(Parser)]
struct Arguments {
    /// Where the whole game is solved
    #[arg(long, env = "TRILHA_TABLES")]
    tables: PathBuf,
    #[arg(long, default_value_t = 9)]
    men: u8,
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..=512))]
    connections: u16,
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// Games between bots of all levels, whose positions are asked about
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// What one connection saw.
#[derive(Default)]
struct Tally {
    waits: Vec<Duration>,
    errors: usize,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let targets = targets(&arguments)?;
    let server = Server::start(&arguments.tables, &format!("--men {}", arguments.men));
    let mut out = io::stdout();
    let (games, connections) = (arguments.games, arguments.connections);
    writeln!(
        out,
        "{} positions of {games} games, each with its history; {connections} connections",
        targets.len()
    )?;

    let (started, length) = (Instant::now(), Duration::from_secs(arguments.seconds));
    let sent = AtomicUsize::new(0);
    let next = || {
        (started.elapsed() < length).then(|| &*targets[sent.fetch_add(1, Ordering::Relaxed) % targets.len()])
    };
    let tallies = std::thread::scope(|scope| {
        let clients: Vec<_> =
            (0..connections).map(|_| scope.spawn(|| ask(&server, std::iter::from_fn(next)))).collect();
        for _ in 0..SAMPLES {
            std::thread::sleep(length / SAMPLES);
            let (seconds, sent) = (started.elapsed().as_secs_f64(), sent.load(Ordering::Relaxed));
            writeln!(out, "{seconds:5.1} s: {sent:8} sent; server memory: {}", memory(server.process.id()))?;
        }
        clients
            .into_iter()
            .map(|client| client.join().expect("a client panicked"))
            .collect::<io::Result<Vec<_>>>()
    })?;
    let seconds = started.elapsed().as_secs_f64();

    let errors: usize = tallies.iter().map(|tally| tally.errors).sum();
    let mut waits: Vec<Duration> = tallies.into_iter().flat_map(|tally| tally.waits).collect();
    waits.sort_unstable();
    ensure!(!waits.is_empty(), "all {errors} queries failed");
    let [median, high, longest] = [50, 99, 100].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    writeln!(out, "{:.0} queries a second, {errors} errors", waits.len() as f64 / seconds)?;
    writeln!(out, "wait: median {median:.1?}, 99th percentile {high:.1?}, longest {longest:.1?}")?;
    ensure!(errors == 0, "{errors} queries failed");
    Ok(())
}

/// A query for every position in which a bot had to move, shuffled.
fn targets(arguments: &Arguments) -> trilha::Result<Vec<String>> {
    let rules = Rules::TRILHA.with_men(arguments.men)?;
    let tablebase = Tablebase::open(&arguments.tables, rules)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut targets = Vec::new();
    for _ in 0..arguments.games {
        let mut bot = || Bot::new(random.u8(1..=Bot::LEVELS), random.u64(..));
        let (mut bots, mut game) = ([bot()?, bot()?], Game::new(Position::start(rules)));
        let mut target = "/api/query?position=start&moves=".to_owned();
        while let Some(played) = bots[game.moves().len() % 2].choose(&tablebase, &game)? {
            targets.push(target.clone());
            target += &format!("{played}+");
            game.play(played)?;
        }
    }
    random.shuffle(&mut targets);
    Ok(targets)
}

fn ask<'a>(server: &Server, targets: impl Iterator<Item = &'a str>) -> io::Result<Tally> {
    let (mut tally, mut connection) = (Tally::default(), server.connect()?);
    for target in targets {
        let asked = Instant::now();
        match connection.get(target) {
            Ok(reply) if reply.status == 200 && reply.body.contains(r#""moves":[{"#) => {
                tally.waits.push(asked.elapsed())
            }
            _ => (tally.errors, connection) = (tally.errors + 1, server.connect()?),
        }
    }
    Ok(tally)
}

/// Only Linux tells a process's own memory from the pages of the tables that it has mapped.
fn memory(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let mebibytes = |field: &str| {
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"))?;
        Some(kibibytes.trim().parse::<f64>().ok()? / 1024.0)
    };
    match mebibytes("RssAnon:").zip(mebibytes("RssFile:")) {
        Some((own, mapped)) => format!("{own:.1} MiB, and {mapped:.0} MiB of mapped files"),
        None => "unknown".to_owned(),
    }
}
