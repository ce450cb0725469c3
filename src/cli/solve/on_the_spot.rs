//! What the other commands do about a missing table: solve it if that is quick, or say what it costs.

use super::report::{Display, cost_in_words};
use crate::cli::Options;
use crate::cli::memory::free_memory;
use crate::solve::Scope;
use crate::{Depth, Error, Forecast, MissingTable, Solver, Tablebase};

/// The longest solve that a question starts without being asked to.
const MOST_SECONDS: f64 = 3.0;

/// Runs `answer`. If it lacks a table that takes seconds to solve, solves that and runs it again.
pub fn solving_on_the_spot<T>(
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
        let mut display = Display::new(&solver, options);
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
pub fn cost_of(error: &Error) -> Option<String> {
    let Error::Missing(needed) = error else { return None };
    let as_advised = match needed.table.in_hand() {
        0 => Scope::Pieces(needed.table.on_board()),
        _ => Scope::Game,
    };
    solver_for(needed, as_advised).forecast().ok().map(cost_in_words)
}

/// The solve of just what is needed, if it would add something, and soon.
fn quick_solver(needed: &MissingTable) -> Option<Solver> {
    let is_quick = |forecast: Forecast| forecast.tables > 0 && forecast.seconds <= MOST_SECONDS;
    let solver = solver_for(needed, Scope::Table(needed.table));
    solver.forecast().is_ok_and(is_quick).then_some(solver)
}

fn solver_for(needed: &MissingTable, scope: Scope) -> Solver {
    let solver = Solver::new(&needed.directory, needed.rules);
    solver.scope(scope).depth(needed.depth.max(Depth::Dtz)).free_memory(free_memory())
}
