//! Times a whole solve, and its serial share: `cargo bench --bench solve`.
//!
//! It solves the default game into the temporary directory, which needs 2 GB. After `--`, words
//! change that: a preset's name, `dtm`, `pieces=N`, or any rule option, such as `limit=100`.
//! `RAYON_NUM_THREADS` sets the threads. `perf record` shows the time of each kernel, by its name.

use std::error::Error;
use std::io::{self, Write};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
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
    let cpu_before = cpu_seconds();
    let solved = solver.run_with(|_| ())?;
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| after - before);

    let seconds = solved.elapsed.as_secs_f64();
    let threads = rayon::current_num_threads().min(std::thread::available_parallelism()?.get());
    let mut out = io::stdout().lock();
    writeln!(out, "{rules}; threads: {threads}")?;
    writeln!(
        out,
        "{seconds:.1} s, {:.1} billion positions a second",
        solved.positions as f64 / seconds / 1e9
    )?;
    writeln!(out, "forecast: {:.1} s and {} MiB", forecast.seconds, forecast.memory >> 20)?;
    if let Some(cpu) = cpu.filter(|_| threads > 1) {
        // While one thread works alone, all the others are idle.
        let alone = (threads as f64 * seconds - cpu) / (threads - 1) as f64;
        writeln!(
            out,
            "{cpu:.1} s of CPU time; the idle time is that of a serial share of {:.1}%",
            100.0 * alone / seconds
        )?;
    }
    Ok(())
}

/// The CPU time of this process so far, on all its threads.
fn cpu_seconds() -> Option<f64> {
    let own = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    let with_cpu = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, with_cpu);
    Some(system.process(own)?.accumulated_cpu_time() as f64 / 1e3)
}
