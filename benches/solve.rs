//! Times a whole solve, step by step: `cargo bench --bench solve`.
//!
//! It solves the default game into the temporary directory, which needs 2 GB. After `--`, words
//! change that: a preset's name, `dtm`, `pieces=N`, or any rule option, such as `limit=100`.
//! `RAYON_NUM_THREADS` sets the threads.

use std::error::Error;
use std::io::{self, Write};

use trilha::{Depth, Rules, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let mut rules = Rules::TRILHA;
    let mut depth = Depth::Dtz;
    let mut pieces = None;
    for word in &words {
        match word.split_once('=') {
            Some(("pieces", count)) => pieces = Some(count.parse()?),
            Some((option, value)) => rules = rules.with_option(option, value)?,
            None if word == "dtm" => depth = Depth::Dtm,
            None => rules = Rules::preset(word)?,
        }
    }

    let directory = tempfile::tempdir()?;
    let mut solver = Solver::new(&directory, rules).depth(depth);
    if let Some(pieces) = pieces {
        solver = solver.pieces(pieces);
    }
    let forecast = solver.forecast()?;
    let solved = solver.run_with(|_| ())?;

    let seconds = solved.elapsed.as_secs_f64();
    let mut out = io::stdout().lock();
    writeln!(out, "{rules}; threads: {}", rayon::current_num_threads())?;
    writeln!(
        out,
        "{seconds:.1} s, {:.1} billion positions a second",
        solved.positions as f64 / seconds / 1e9
    )?;
    writeln!(out, "forecast: {:.1} s and {} MiB\n", forecast.seconds, forecast.memory >> 20)?;
    Ok(write!(out, "{}", solved.profile())?)
}
