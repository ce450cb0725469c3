//! Solving, with progress and Ctrl-C.
//!
//! Python runs its signal handlers only on its main thread. So the solve runs elsewhere, while the
//! calling thread waits, passes the reports on, and looks for signals.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use trilha::{Depth, Progress};

use crate::errors::exception;
use crate::game::Rules;
use crate::threads::start_pool;

/// The longest that a signal goes unnoticed.
const POLL: Duration = Duration::from_millis(50);

#[pyclass(module = "trilha._native", frozen)]
pub struct Solver {
    solver: trilha::Solver,
    threads: Option<usize>,
}

/// The fields of Python's `Forecast`.
#[derive(IntoPyObject)]
struct ForecastFields {
    tables: usize,
    positions: u64,
    seconds: f64,
    memory: u64,
    disk: u64,
}

/// The fields of Python's `Solved`.
#[derive(IntoPyObject)]
struct SolvedFields {
    tables: usize,
    positions: u64,
    seconds: f64,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        directory: PathBuf,
        rules: &Rules,
        pieces: Option<u8>,
        table: Option<&str>,
        depth: Option<&str>,
        memory: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<Solver> {
        let mut solver = trilha::Solver::new(directory, rules.0);
        solver = match (pieces, table) {
            (None, None) => solver,
            (Some(pieces), None) => solver.pieces(pieces),
            (None, Some(table)) => solver.table(table).map_err(exception)?,
            (Some(_), Some(_)) => return Err(PyValueError::new_err("give pieces or table, not both")),
        };
        if let Some(depth) = depth {
            solver = solver.depth(depth_named(depth)?);
        }
        if let Some(bytes) = memory {
            solver = solver.memory(bytes);
        }
        if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            return Err(PyValueError::new_err("threads is from 1 to 1024"));
        }
        Ok(Solver { solver, threads })
    }

    fn forecast(&self, py: Python<'_>) -> PyResult<ForecastFields> {
        let pool = start_pool(self.threads)?;
        let forecast = py.detach(|| pool.install(|| self.solver.forecast())).map_err(exception)?;
        let trilha::Forecast { tables, positions, seconds, memory, disk, .. } = forecast;
        Ok(ForecastFields { tables, positions, seconds, memory, disk })
    }

    /// Calls `report` with the fields of Python's `Progress`. If that raises, the solve stops.
    fn run(&self, py: Python<'_>, repair: bool, report: &Bound<'_, PyAny>) -> PyResult<SolvedFields> {
        let stop = Arc::new(AtomicBool::new(false));
        let solver = self.solver.clone().stop_flag(stop.clone());
        let pool = start_pool(self.threads)?;
        let (sender, reports) = mpsc::channel();
        let solving = std::thread::Builder::new().spawn(move || {
            // Nobody listens after a Ctrl-C.
            let send = |progress| drop(sender.send(progress));
            pool.install(|| if repair { solver.repair(send) } else { solver.run_with(send) })
        })?;

        let watched = pass_on(py, reports, report);
        // Relaxed: no other data goes with the flag.
        stop.store(watched.is_err(), Ordering::Relaxed);
        let outcome = py.detach(|| solving.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        watched?;
        let solved = outcome.map_err(exception)?;
        Ok(SolvedFields {
            tables: solved.tables,
            positions: solved.positions,
            seconds: solved.elapsed.as_secs_f64(),
        })
    }
}

/// Returns when the solve has ended, or with the exception of a signal's handler or of `report`.
fn pass_on(py: Python<'_>, mut reports: Receiver<Progress>, report: &Bound<'_, PyAny>) -> PyResult<()> {
    loop {
        // Only a unique borrow of a receiver may pass to `detach`.
        let receiver = &mut reports;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(progress) => tell(report, progress)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}

fn tell(report: &Bound<'_, PyAny>, progress: Progress) -> PyResult<()> {
    let call = |stage: &str, done: f64, subject: String| report.call1((stage, done, subject)).map(drop);
    match progress {
        Progress::Waiting => call("waiting", 0.0, String::new()),
        Progress::Checking { done, .. } => call("checking", done, String::new()),
        Progress::Moved { from, to, .. } => {
            call("moved", 0.0, format!("{} to {}", from.display(), to.display()))
        }
        Progress::Damaged { path, .. } => call("damaged", 0.0, path.display().to_string()),
        Progress::Solving { table, done, .. } => call("solving", done, table),
        _ => Ok(()),
    }
}

fn depth_named(name: &str) -> PyResult<Depth> {
    match name {
        "none" => Ok(Depth::None),
        "dtz" => Ok(Depth::Dtz),
        "dtm" => Ok(Depth::Dtm),
        _ => Err(PyValueError::new_err(format!("depth is \"none\", \"dtz\" or \"dtm\", not {name:?}"))),
    }
}
