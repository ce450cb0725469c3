//! What `solve` says before, during and after its work.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use crate::cli::Options;
use crate::cli::memory::human_memory;
use crate::cli::progress::{Bar, human_time};
use crate::game::Table;
use crate::kernels::Kernel;
use crate::notation::defused;
use crate::present::phrases::{counted, human_bytes};
use crate::solve::SolveScope;
use crate::storage::Store;
use crate::{Depth, Forecast, Position, Progress, Rules, Solved, Solver, Tablebase, Value, Verdict};

/// Shows a solver's progress on stderr.
pub struct SolveDisplay<'a> {
    options: &'a Options,
    rules: Rules,
    bar: Option<Bar>,
}

impl<'a> SolveDisplay<'a> {
    pub fn new(solver: &Solver, options: &'a Options) -> SolveDisplay<'a> {
        SolveDisplay { options, rules: solver.rules, bar: None }
    }

    pub fn show(&mut self, progress: Progress) {
        match progress {
            Progress::Checking { done } => self.reach(done, "checking files".to_owned()),
            Progress::Moved { from, to } => self.say(format!("Moved {} to {}", from.display(), to.display())),
            Progress::Damaged { path } => self.say(format!("{} is damaged", path.display())),
            Progress::Waiting => {
                self.say("Another solve is using this directory; waiting for it.".to_owned())
            }
            Progress::Planned(Forecast { tables: 0, .. }) => {}
            Progress::Planned(forecast) => {
                let tables = count_tables(forecast.tables);
                self.say(format!("Solving {tables} ({}): {}.", self.rules, cost_in_words(forecast)));
            }
            Progress::Solving { table, depth: Depth::Dtm, done } => self.reach(done, format!("{table} DTM")),
            Progress::Solving { table, done, .. } => self.reach(done, table),
        }
    }

    /// A remark ends the stage that the bar was for.
    fn say(&mut self, remark: String) {
        self.bar = None;
        self.options.remark(remark);
    }

    fn reach(&mut self, done: f64, label: String) {
        self.bar.get_or_insert_with(|| Bar::by_shares(self.options)).reach(done, label);
    }
}

pub fn count_tables(count: usize) -> String {
    counted(count, "table", "tables")
}

fn count_positions(count: u64) -> String {
    match count {
        0..1_000_000 => counted(count as usize, "position", "positions"),
        1_000_000..1_000_000_000 => format!("{:.1} million positions", count as f64 / 1e6),
        _ => format!("{:.2} billion positions", count as f64 / 1e9),
    }
}

pub fn cost_in_words(forecast: Forecast) -> String {
    let time = human_time(forecast.seconds);
    let memory = human_memory(forecast.memory);
    let disk = human_bytes(forecast.disk);
    format!("about {time}, {memory} of memory and {disk} of disk")
}

pub fn print_forecast(solver: &Solver, forecast: Forecast, options: &Options) -> anyhow::Result<()> {
    let rules = solver.rules;
    let kernel = Kernel::chosen()?.name();
    let threads = rayon::current_num_threads();
    let mut out = io::stdout().lock();
    if options.json {
        let report = json!({
            "rules": rules.to_string(),
            "tables": forecast.tables,
            "seconds": forecast.seconds,
            "memory": forecast.memory,
            "disk": forecast.disk,
            "kernel": kernel,
            "threads": threads,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "Rules:   {rules}")?;
    writeln!(out, "Tables:  {} to solve", forecast.tables)?;
    writeln!(out, "Time:    about {} ({kernel} kernel, threads: {threads})", human_time(forecast.seconds))?;
    writeln!(out, "Memory:  about {}", human_memory(forecast.memory))?;
    writeln!(out, "Disk:    about {}", human_bytes(forecast.disk))?;
    Ok(())
}

/// The state of the tables after a solve.
pub struct SolveSummary<'a> {
    solved: &'a Solved,
    store: Store,
    /// Known only after a solve of the whole game.
    start: Option<Verdict>,
    bytes: u64,
    /// The folders that have some of the game's tables.
    folders: Vec<PathBuf>,
    values_alone: bool,
    kernel: &'static str,
}

impl<'a> SolveSummary<'a> {
    pub fn new(solver: &Solver, solved: &'a Solved) -> crate::Result<SolveSummary<'a>> {
        let store = solver.store();
        let rules = store.rules();
        let is_whole = solver.scope == SolveScope::Game && store.depth(Table::start(rules)).is_some();
        let probe_start = || Tablebase::open(store.root(), rules)?.probe(&Position::start(rules));
        Ok(SolveSummary {
            solved,
            start: is_whole.then(probe_start).transpose()?,
            bytes: store.total_bytes(),
            folders: store.folders_in_use(),
            values_alone: store.depth(Table::SMALLEST) == Some(Depth::None),
            kernel: Kernel::chosen()?.name(),
            store,
        })
    }

    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "rules": self.store.rules().to_string(),
            "start": self.start.map(|start| start.value),
            "dtm": self.start.and_then(|start| start.dtm),
            "solved": self.solved.tables,
            "positions": self.solved.positions,
            "seconds": self.solved.elapsed.as_secs_f64(),
            "bytes": self.bytes,
            "kernel": self.kernel,
            "threads": rayon::current_num_threads(),
            "directories": self.folders.iter().map(|folder| folder.to_string_lossy()).collect::<Vec<_>>(),
        })
    }

    /// `if_idle` is the first line if no table was solved.
    pub fn write(&self, out: &mut impl Write, if_idle: &str) -> io::Result<()> {
        if self.solved.tables == 0 {
            writeln!(out, "{if_idle}")?;
        } else {
            writeln!(
                out,
                "Solved {}, {}, in {:.1} s ({} kernel, threads: {}).",
                count_tables(self.solved.tables),
                count_positions(self.solved.positions),
                self.solved.elapsed.as_secs_f64(),
                self.kernel,
                rayon::current_num_threads(),
            )?;
        }
        let size = human_bytes(self.bytes);
        let directory = self.store.root().to_string_lossy();
        writeln!(out, "Tables: {size} in {}; `trilha tables` lists the games there.", defused(&directory))?;
        if self.values_alone {
            writeln!(
                out,
                "These are values alone, which cannot guarantee progress or judge a running clock."
            )?;
        }
        if let Some(Verdict { value, dtm, .. }) = self.start {
            let side = if value == Value::Draw { "" } else { " for White" };
            let distance = dtm.map(|plies| format!(" in {plies} plies")).unwrap_or_default();
            writeln!(out, "The start is a {value}{side}{distance} ({}).", self.store.rules())?;
        }
        Ok(())
    }
}
