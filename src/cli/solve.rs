//! `trilha solve`, and solving small tables on the spot for the other commands.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use serde_json::json;

use super::Options;
use super::memory::{default_budget, human_memory, parse_size};
use super::progress::{Bar, human_time};
use crate::game::Table;
use crate::kernels::Kernel;
use crate::solve::{Event, Forecast, Request, Scope, human_bytes};
use crate::storage::Stream;
use crate::storage::{Needed, Store};
use crate::verify;
use crate::{Depth, Error, Position, Tablebase, Value, Verdict};

/// The longest solve that a question starts without being asked to.
const SECONDS_ON_THE_SPOT: f64 = 3.0;

/// Solve the game and write its tables, skipping those that are there
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha solve
  trilha solve --rules twelve --dry-run
  trilha solve --rules classic --depth dtm --pieces 10")]
pub struct Arguments {
    #[command(flatten)]
    extent: Extent,

    /// Do one job of `trilha plan`, whose dependencies must be done
    #[arg(long, value_name = "NAME", conflicts_with = "repair")]
    job: Option<Table>,

    /// Memory budget, such as 1500M or 2G [default: what is free, up to 4G; 8G for DTM or more than nine men]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,

    /// Forecast time, memory and disk, and solve nothing
    #[arg(long)]
    dry_run: bool,

    /// Check the tables that are there, and make the damaged ones again
    #[arg(long)]
    repair: bool,
}

/// How much of the game to solve.
#[derive(clap::Args)]
pub struct Extent {
    /// Only the sliding tables with at most this many pieces on the board
    #[arg(long, value_name = "N")]
    pieces: Option<u8>,

    /// The distance to store: dtz (to the next removal), dtm (to the end; needs --limit none) or none [default: dtz]
    #[arg(long, value_parser = parse_depth)]
    depth: Option<Depth>,
}

fn parse_depth(text: &str) -> Result<Depth, String> {
    match text.to_ascii_lowercase().as_str() {
        "none" => Ok(Depth::None),
        "dtz" => Ok(Depth::Dtz),
        "dtm" => Ok(Depth::Dtm),
        _ => Err("expected dtz, dtm or none".to_owned()),
    }
}

impl Extent {
    pub fn request(&self, options: &Options) -> crate::Result<Request> {
        let (scope, depth) = (self.pieces.map_or(Scope::Game, Scope::Pieces), self.depth.unwrap_or_default());
        Ok(Request { scope, depth, ..Request::new(&options.directory()?, options.rules()?) })
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let mut request = arguments.extent.request(options)?;
    if let Some(job) = arguments.job {
        if !request.tables()?.contains(&job.check(request.rules)?) {
            return Err(Error::Invalid(format!("job {job} is not among those that --pieces selects")).into());
        }
        request.scope = Scope::Job(job);
    }
    if arguments.repair {
        narrow_to_repair(&mut request, arguments, options)?;
    }
    request.memory = Some(arguments.memory.unwrap_or_else(|| default_budget(request.memory_cap())));
    if arguments.dry_run {
        return print_forecast(&request, request.forecast()?, options);
    }

    let stop = Arc::clone(&request.stop);
    // Relaxed: the flag guards no other data. Without a handler, Ctrl-C is a crash, which is safe too.
    let _ = ctrlc::set_handler(move || stop.store(true, Ordering::Relaxed));
    let started = Instant::now();
    let forecast = run_with_progress(&request, options).map_err(|error| match error {
        Error::Interrupted => {
            anyhow::anyhow!("interrupted; finished tables are kept, and the same command goes on from them")
        }
        error => error.into(),
    })?;
    print_summary(&request, forecast, started.elapsed().as_secs_f64(), arguments.repair, options)
}

/// Runs `answer`. If it lacks a table that takes seconds to solve, solves that and runs it again.
pub fn solving_on_the_spot<T>(
    options: &Options,
    tablebase: &Tablebase,
    mut answer: impl FnMut() -> crate::Result<T>,
) -> anyhow::Result<T> {
    loop {
        let missing = match answer() {
            Err(missing @ Error::Missing { .. }) => missing,
            other => return Ok(other?),
        };
        let quick = |(_, forecast): &(Request, Forecast)| {
            forecast.tables > 0 && forecast.seconds <= SECONDS_ON_THE_SPOT
        };
        let Some((request, _)) = request_for(&missing, options, false)
            .filter(|(request, _)| request.rules == tablebase.rules())
            .filter(quick)
        else {
            return Err(missing.into());
        };
        match run_with_progress(&request, options) {
            // On a read-only mount, what the user needs to hear is that the table is missing.
            Err(failure @ Error::Io { .. }) => {
                options.remark(format_args!("cannot solve it here: {failure}"));
                return Err(missing.into());
            }
            other => other?,
        };
    }
}

/// What the command named by a missing-table error would take.
pub fn cost_of(missing: &Error, options: &Options) -> Option<String> {
    request_for(missing, options, true).map(|(_, forecast)| in_words(forecast))
}

/// The solve of just a missing table, or with `as_advised`, of all that its error's command makes.
fn request_for(missing: &Error, options: &Options, as_advised: bool) -> Option<(Request, Forecast)> {
    let Needed { rules, table, depth } = Needed::by(missing)?;
    let scope = match (as_advised, table.is_sliding()) {
        (false, _) => Scope::Table(table),
        (true, true) => Scope::Pieces(table.on_board()),
        (true, false) => Scope::Game,
    };
    let mut request =
        Request { scope, depth: depth.max(Depth::Dtz), ..Request::new(&options.directory().ok()?, rules) };
    request.memory = Some(default_budget(request.memory_cap()));
    request.forecast().ok().map(|forecast| (request, forecast))
}

/// Puts strays away, adds the damaged files to a request, and keeps it from solving more than was
/// there before.
fn narrow_to_repair(request: &mut Request, arguments: &Arguments, options: &Options) -> crate::Result<()> {
    let (store, tables) = (Store::new(&request.directory, request.rules), Table::all(request.rules));
    for stray in store.strays()? {
        if arguments.dry_run {
            options.remark(&stray.error);
        } else {
            let target = store.put_away(&stray)?;
            options.remark(format_args!("Moved {} to {}", stray.path.display(), target.display()));
        }
    }
    for damage in verify::check_files(&store, &tables, &|_| ())?.damaged {
        options.remark(format_args!("{} is damaged", store.path(damage.table, damage.stream).display()));
        request.damaged.insert((damage.table, damage.stream));
    }
    for &table in &tables {
        // A file that is gone, though a deeper one of its table is there.
        let streams: Vec<Stream> = Stream::of(request.rules, table, Depth::Dtm).collect();
        let deepest = streams.iter().rposition(|&stream| store.has(table, stream)).unwrap_or(0);
        let gone = streams[..deepest].iter().filter(|&&stream| !store.has(table, stream));
        request.damaged.extend(gone.map(|&stream| (table, stream)));
    }
    let start = Table::start(request.rules);
    if arguments.extent.pieces.is_none() && !store.has(start, Stream::Values) {
        request.scope = Scope::Nothing;
    }
    // Small tables may be solved more deeply than the rest, so the last to be solved tell the depth.
    let in_scope = if request.scope == Scope::Nothing { tables } else { request.tables()? };
    let last_has = |stream: Stream| {
        let mut solved = in_scope.iter().filter(|&&table| store.has(table, Stream::Values));
        solved.rfind(|table| stream == Stream::Dtm || table.is_sliding()).map(|&last| store.has(last, stream))
    };
    request.depth = arguments.extent.depth.unwrap_or(match [Stream::Dtm, Stream::Dtz].map(last_has) {
        [Some(true), _] => Depth::Dtm,
        [_, Some(false)] => Depth::None,
        _ => Depth::Dtz,
    });
    Ok(())
}

fn run_with_progress(request: &Request, options: &Options) -> crate::Result<Forecast> {
    const STEPS: f64 = 10_000.0;
    let mut bar = None;
    request.run(&mut |event| match event {
        Event::Waiting => options.remark("Another solve is using this directory; waiting for it."),
        Event::Planned(forecast) if forecast.tables > 0 => {
            options.remark(format_args!(
                "Solving {} ({}): {}.",
                count_tables(forecast.tables),
                request.rules,
                in_words(forecast)
            ));
            bar = Some(Bar::new(options, STEPS as u64, ""));
        }
        Event::Planned(_) => {}
        Event::Ply(_) => bar.iter().for_each(|bar| bar.advance(0)),
        Event::Solving { table, dtm, done } => {
            bar.iter().for_each(|bar| {
                bar.reach((done * STEPS) as u64, format!("{table}{}", if dtm { " DTM" } else { "" }))
            });
        }
    })
}

pub fn count_tables(count: usize) -> String {
    format!("{count} table{}", if count == 1 { "" } else { "s" })
}

fn in_words(Forecast { seconds, memory, disk, .. }: Forecast) -> String {
    format!(
        "about {}, {} of memory and {} of disk",
        human_time(seconds),
        human_memory(memory),
        human_bytes(disk)
    )
}

fn print_forecast(request: &Request, forecast: Forecast, options: &Options) -> anyhow::Result<()> {
    let Forecast { tables, seconds, memory, disk, .. } = forecast;
    let (rules, kernel, threads) = (request.rules, Kernel::chosen()?.name(), rayon::current_num_threads());
    let mut out = io::stdout().lock();
    if options.json {
        let rules = rules.to_string();
        let report = json!({"rules": rules, "tables": tables, "seconds": seconds, "memory": memory, "disk": disk, "kernel": kernel, "threads": threads});
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "Rules:   {rules}\nTables:  {tables} to solve")?;
    writeln!(out, "Time:    about {} ({kernel} kernel, threads: {threads})", human_time(seconds))?;
    Ok(writeln!(out, "Memory:  about {}\nDisk:    about {}", human_memory(memory), human_bytes(disk))?)
}

fn print_summary(
    request: &Request,
    forecast: Forecast,
    seconds: f64,
    repairing: bool,
    options: &Options,
) -> anyhow::Result<()> {
    let (rules, store) = (request.rules, Store::new(&request.directory, request.rules));
    let start = match request.scope {
        Scope::Game => Some(Tablebase::open(&request.directory, rules)?.probe(&Position::start(rules))?),
        _ => None,
    };
    let files =
        Table::all(rules).into_iter().flat_map(|table| Stream::ALL.map(|stream| store.path(table, stream)));
    let bytes: u64 = files.filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    let (kernel, threads, directory) =
        (Kernel::chosen()?.name(), rayon::current_num_threads(), store.directory());
    let mut out = io::stdout().lock();
    if options.json {
        let report = json!({
            "rules": rules.to_string(), "start": start.map(|start| start.value.to_string()), "dtm": start.and_then(|start| start.dtm),
            "solved": forecast.tables, "positions": forecast.positions, "seconds": seconds, "bytes": bytes,
            "kernel": kernel, "threads": threads, "directory": directory.to_string_lossy(),
        });
        return Ok(writeln!(out, "{report}")?);
    }
    if forecast.tables == 0 && repairing {
        writeln!(out, "Nothing is damaged. A solve without --repair adds any tables that are missing.")?;
    } else if forecast.tables == 0 {
        writeln!(out, "Nothing to solve: the tables are there.")?;
    } else {
        let (tables, positions) = (count_tables(forecast.tables), forecast.positions as f64 / 1e9);
        writeln!(
            out,
            "Solved {tables}, {positions:.2} billion positions, in {seconds:.1} s ({kernel} kernel, threads: {threads})."
        )?;
    }
    writeln!(out, "Tables: {} in {}", human_bytes(bytes), directory.display())?;
    if request.depth == Depth::None && store.depth(Table::sliding(3, 3)) == Some(Depth::None) {
        writeln!(out, "These are values alone, which cannot guarantee progress or judge a running clock.")?;
    }
    if let Some(Verdict { value, dtm, .. }) = start {
        let side = if value == Value::Draw { "" } else { " for White" };
        let distance = dtm.map(|plies| format!(" in {plies} plies")).unwrap_or_default();
        writeln!(out, "The start is a {value}{side}{distance} ({rules}).")?;
    }
    Ok(())
}
