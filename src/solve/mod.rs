//! Solving tables: which work a [`Solver`] has to do, in what order and memory, and doing it.
//!
//! ```text
//! solver, repair     what is asked for
//! work, jobs         the files that are missing, and the jobs that make them
//! tasks, memory      each job as a few tasks, with what they read, make and take
//! schedule           the tasks in a row, with the loads and spills that the budget forces
//! run, perform       running them, several at once; doing one, by the passes or by storage
//! passes             solving a table in memory
//! costs, sizes       the forecast
//! machine            the threads and the memory that there are
//! plan, whole        the jobs for other machines; a whole table for exports and checks
//! ```

mod costs;
mod jobs;
mod machine;
mod memory;
mod passes;
mod perform;
#[cfg(feature = "cli")]
mod plan;
mod progress;
mod repair;
mod run;
mod schedule;
mod sizes;
mod solver;
mod tasks;
#[cfg(feature = "cli")]
mod whole;
mod work;

pub use costs::Forecast;
#[cfg(feature = "cli")]
pub use machine::free_memory;
#[cfg(feature = "cli")]
pub use plan::{PlannedJob, critical_path, plan};
pub use progress::{Progress, Solved};
pub use solver::Solver;
pub use work::SolveScope;

#[cfg(feature = "cli")]
pub use whole::WholeTable;
