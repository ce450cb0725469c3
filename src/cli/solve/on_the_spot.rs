//! What the other commands do about a missing table: solve it if that is quick, or else offer to.

use super::report::{SolveDisplay, cost_in_words};
use crate::cli::Options;
use crate::solve::SolveScope;
use crate::{Depth, Error, Forecast, MissingTable, Solver, Tablebase};

/// The longest solve that a question starts without being asked to.
const MOST_SECONDS: f64 = 3.0;

#[derive(clap::Args)]
pub struct SolvingFlag {
    /// Do not solve a missing table, even if that takes seconds
    #[arg(long)]
    no_solve: bool,
}

impl SolvingFlag {
    /// Asks a question of the tables, and again after solving any that it misses, if that is quick.
    pub fn ask<T>(
        &self,
        options: &Options,
        tablebase: &Tablebase,
        mut question: impl FnMut() -> crate::Result<T>,
    ) -> anyhow::Result<T> {
        if self.no_solve { Ok(question()?) } else { solving_on_the_spot(options, tablebase, question) }
    }

    /// As [`ask`](Self::ask), and at a terminal it offers a solve that takes longer.
    pub fn ask_or_offer<T>(
        &self,
        options: &Options,
        tablebase: &Tablebase,
        mut question: impl FnMut() -> crate::Result<T>,
    ) -> anyhow::Result<T> {
        let outcome = self.ask(options, tablebase, &mut question);
        if let Some(Error::Missing(missing)) = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref)
            && !self.no_solve
            && offer_to_solve(missing, options)?
        {
            return Ok(question()?);
        }
        outcome
    }
}

/// Runs `answer`. If it lacks a table that takes seconds to solve, solves that and runs it again.
fn solving_on_the_spot<T>(
    options: &Options,
    tablebase: &Tablebase,
    mut answer: impl FnMut() -> crate::Result<T>,
) -> anyhow::Result<T> {
    loop {
        let missing = match answer() {
            Err(Error::Missing(missing)) => missing,
            other => return Ok(other?),
        };
        let needed = Some(&missing).filter(|needed| needed.rules == tablebase.rules());
        let Some(solver) = needed.and_then(quick_solver) else {
            return Err(Error::Missing(missing).into());
        };
        let mut display = SolveDisplay::new(&solver, options);
        match solver.run_with(move |progress| display.show(progress)) {
            Ok(_) => {}
            // On a read-only mount, what the user needs to hear is that the table is missing.
            Err(failure @ Error::Io { .. }) => {
                options.remark(format_args!("cannot solve it here: {failure}"));
                return Err(Error::Missing(missing).into());
            }
            Err(failure) => return Err(failure.into()),
        }
    }
}

/// What the command named by a missing-table error would take.
pub fn cost_of(missing: &MissingTable) -> Option<String> {
    advised_solver(missing).forecast().ok().map(cost_in_words)
}

/// At a terminal, asks whether to run the command that solves a table. Tells whether it has.
pub fn offer_to_solve(missing: &MissingTable, options: &Options) -> anyhow::Result<bool> {
    let solver = advised_solver(missing);
    let Some(forecast) = options.can_ask().then(|| solver.forecast().ok()).flatten() else {
        return Ok(false);
    };
    options.remark(format_args!("Tables are missing for these rules: {}.", missing.rules));
    if !options.confirms(format_args!("Run `{}` now ({})?", missing.command(), cost_in_words(forecast)))? {
        return Ok(false);
    }
    let mut display = SolveDisplay::new(&solver, options);
    solver.run_with(move |progress| display.show(progress))?;
    Ok(true)
}

/// The solve that a missing table's command runs.
fn advised_solver(needed: &MissingTable) -> Solver {
    match needed.table.in_hand() {
        0 => solver_for(needed, SolveScope::Pieces(needed.table.on_board())),
        _ => solver_for(needed, SolveScope::Game),
    }
}

/// The solve of just what is needed, if it would add something, and soon.
fn quick_solver(needed: &MissingTable) -> Option<Solver> {
    let is_quick = |forecast: Forecast| forecast.tables > 0 && forecast.seconds <= MOST_SECONDS;
    let solver = solver_for(needed, SolveScope::Table(needed.table));
    solver.forecast().is_ok_and(is_quick).then_some(solver)
}

fn solver_for(needed: &MissingTable, scope: SolveScope) -> Solver {
    let solver = Solver::new(&needed.directory, needed.rules);
    solver.scope(scope).depth(needed.depth.max(Depth::Dtz))
}
