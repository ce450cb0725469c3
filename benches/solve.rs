//! Times whole solves: four men beside the plain solver of the tests, then the default game.
//!
//! `cargo bench --bench solve` needs 2 GB in the temporary directory. `RAYON_NUM_THREADS` sets the threads.

#[path = "../tests/product/plain/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the tests read its answers")]
mod plain;

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use rayon::prelude::*;
use trilha::internal::solve::{Event, Request};
use trilha::internal::{Kernel, Layout, Table};
use trilha::{Rules, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{} kernel, threads: {}", Kernel::chosen()?.name(), rayon::current_num_threads())?;
    whole_game(&mut out)?;
    writeln!(out, "memory: all threads read {:.1} GB/s", read_bandwidth() / 1e9)?;
    beside_plain(&mut out)
}

fn whole_game(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (directory, start, mut events) = (tempfile::tempdir()?, Instant::now(), Vec::new());
    let forecast = Request::new(directory.path(), Rules::TRILHA)
        .run(&mut |event| events.push((start.elapsed().as_secs_f64(), event)))?;
    let seconds = start.elapsed().as_secs_f64();
    writeln!(
        out,
        "default game: {seconds:.1} s, {:.1} billion positions a second",
        forecast.positions as f64 / seconds / 1e9
    )?;

    let jobs = events.chunk_by(|_, (_, next)| matches!(next, Event::Ply(_))).collect::<Vec<_>>();
    for (job, next) in jobs.iter().zip(&jobs[1..]) {
        let (began, Event::Solving { table, .. }) = job[0] else { continue };
        if !table.is_sliding() {
            writeln!(out, "placing tables: {:.1} s", seconds - began)?;
            break;
        }
        let positions: u64 = table.solved_with().iter().map(|table| table.arrangements()).sum();
        let took = next[0].0 - began;
        writeln!(
            out,
            "  {table}: {:>6} million positions, {took:.3} s, {:.2} ns each",
            positions / 1_000_000,
            took * 1e9 / positions as f64
        )?;
        // Its plies 2 to 4 are dense. Each reads the source and rewrites three planes.
        if let (true, [_, _, (from, _), _, _, (to, _), ..]) = (table == Table::sliding(8, 8), job) {
            let (pass, bytes) = ((to - from) / 3.0, 7 * 64 * Layout::of(table).strips());
            writeln!(
                out,
                "    a dense pass: {:.0} ms, moving {:.1} GB/s",
                pass * 1e3,
                bytes as f64 / pass / 1e9
            )?;
        }
    }
    Ok(())
}

/// The best of five sweeps over a gigabyte, in bytes a second.
fn read_bandwidth() -> f64 {
    let words = vec![1u64; 1 << 27];
    let sweep = |_| {
        let start = Instant::now();
        black_box(words.par_chunks(1 << 20).map(|chunk| chunk.iter().fold(0, |any, word| any | word)).max());
        size_of_val(&words[..]) as f64 / start.elapsed().as_secs_f64()
    };
    (0..5).map(sweep).fold(0.0, f64::max)
}

fn beside_plain(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let (rules, directory) = (Rules::TRILHA.with_men(4)?, tempfile::tempdir()?);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let start = Instant::now();
    one_thread.install(|| Solver::new(&directory, rules).run())?;
    let ours = start.elapsed().as_secs_f64();

    let options: Vec<_> =
        Rules::option_names().map(|name| Ok((name, rules.option(name)?))).collect::<trilha::Result<_>>()?;
    let start = Instant::now();
    let mut solver = plain::Solver::new(plain::Game::new(&options), plain::Metric::Dtz);
    for table in Table::all(rules) {
        // Any position of a table stands for it.
        let mover = plain::Side { points: (1 << table.mover) - 1, hand: table.mover_hand };
        let opponent = plain::Side { points: ((1 << table.opponent) - 1) << 12, hand: table.opponent_hand };
        solver.solve(plain::State { mover, opponent });
    }
    let plain = start.elapsed().as_secs_f64();
    Ok(writeln!(
        out,
        "four men, one thread: {ours:.2} s; the plain solver {plain:.1} s, {:.0} times as long",
        plain / ours
    )?)
}
