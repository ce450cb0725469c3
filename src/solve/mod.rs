//! Solving tables: which jobs a request needs, in what order and memory, and running them.

mod costs;
mod held;
mod jobs;
mod memory;
mod passes;
mod plan;
mod profile;
mod progress;
mod repair;
mod request;
mod run;
mod schedule;

mod sizes;
mod solver;
mod whole;
mod work;
mod writer;

pub use costs::Forecast;

pub use plan::{PlannedJob, critical_path, plan};
pub use progress::{Progress, Solved};
pub use request::{Request, Scope};
pub use run::Event;
pub use solver::Solver;
pub use whole::WholeTable;
