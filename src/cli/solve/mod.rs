//! `trilha solve`.

mod on_the_spot;
mod report;

use std::io::{self, Write};
use std::sync::Arc;

pub use on_the_spot::{SolvingFlag, cost_of, offer_to_solve};
pub use report::count_tables;
use report::{SolveDisplay, SolveSummary, print_forecast};

use super::memory::parse_size;
use super::signals::stop_on_signals;
use super::{Misuse, Options};
use crate::game::Table;
use crate::present::to_json;
use crate::solve::SolveScope;
use crate::{Depth, Error, Solver};

/// Solve the game and write its tables, skipping those that are there
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha solve
  trilha solve --rules twelve --dry-run
  trilha solve --rules classic --depth dtm --pieces 10
  trilha solve --rules lasker --table 3+1v3+1")]
pub struct SolveArguments {
    #[command(flatten)]
    extent: Extent,

    /// Do one job of `trilha plan`, whose dependencies must be done
    #[arg(long, value_name = "NAME", conflicts_with = "repair")]
    job: Option<Table>,

    /// Memory budget, such as 1500M or 2G [default: what is free, up to 4G; 8G for DTM, a ban or more than nine men]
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
    /// Only the tables with empty hands and at most this many pieces on the board
    #[arg(long, value_name = "N")]
    pieces: Option<u8>,

    /// Only this table, such as 6v4 or 4+5v3+5, and those that it leads to
    #[arg(long, value_name = "NAME", conflicts_with = "pieces")]
    table: Option<Table>,

    /// The distance to store: dtz (to the next removal), dtm (to the end; needs --limit none) or none [default: dtz]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    depth: Option<DepthName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DepthName {
    Dtz,
    Dtm,
    None,
}

impl Extent {
    pub fn solver(&self, options: &Options) -> crate::Result<Solver> {
        let rules = options.rules();
        let mut solver = Solver::new(options.directory()?, rules);
        if let Some(pieces) = self.pieces {
            solver = solver.pieces(pieces);
        }
        if let Some(table) = self.table {
            solver = solver.scope(SolveScope::Table(table.check(rules)?));
        }
        Ok(match self.depth {
            Some(DepthName::Dtz) => solver.depth(Depth::Dtz),
            Some(DepthName::Dtm) => solver.depth(Depth::Dtm),
            Some(DepthName::None) => solver.depth(Depth::None),
            None => solver,
        })
    }
}

impl SolveArguments {
    fn solver(&self, options: &Options) -> anyhow::Result<Solver> {
        let mut solver = self.extent.solver(options)?;
        if let Some(job) = self.job {
            let job = job.check(options.rules())?;
            if self.extent.pieces.is_some() && !solver.tables()?.contains(&job) {
                return Err(Misuse::because(format!("job {job} is not among those that --pieces selects")));
            }
            solver = solver.scope(SolveScope::Job(job));
        }
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        Ok(solver)
    }
}

pub fn run(arguments: &SolveArguments, options: &Options) -> anyhow::Result<()> {
    let solver = arguments.solver(options)?;
    match (arguments.dry_run, arguments.repair) {
        (true, true) => forecast_repair(&solver, options),
        (true, false) => print_forecast(&solver, solver.forecast()?, options),
        (false, _) => solve(solver, arguments, options),
    }
}

fn forecast_repair(solver: &Solver, options: &Options) -> anyhow::Result<()> {
    for stray in solver.store().strays()? {
        options.remark(&stray.error);
    }
    let mut display = SolveDisplay::new(solver, options);
    let forecast = solver.forecast_repair(move |progress| display.show(progress))?;
    print_forecast(solver, forecast, options)
}

fn solve(solver: Solver, arguments: &SolveArguments, options: &Options) -> anyhow::Result<()> {
    let stop = Arc::default();
    stop_on_signals(Arc::clone(&stop));
    let solver = solver.stop_flag(stop);

    let mut display = SolveDisplay::new(&solver, options);
    // The display goes with the closure, so that its bar is gone before the summary.
    let show = move |progress| display.show(progress);
    let outcome = if arguments.repair { solver.repair(show) } else { solver.run_with(show) };
    if let Err(Error::Interrupted) = outcome {
        anyhow::bail!("interrupted; finished tables are kept, and the same command goes on from them");
    }
    let solved = outcome?;

    let summary = SolveSummary::new(&solver, &solved)?;
    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", to_json(&summary.to_json()))?;
    } else if arguments.repair {
        summary.write(
            &mut out,
            "Nothing is damaged. A solve without --repair adds any tables that are missing.",
        )?;
    } else {
        summary.write(&mut out, "Nothing to solve: the tables are there.")?;
    }
    Ok(())
}
